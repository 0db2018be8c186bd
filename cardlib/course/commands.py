"""What `cardlib lab`, `reset` and `progress` do and say."""

from collections.abc import Iterator, Sequence

from cardlib.course import folder as course
from cardlib.course import lab


def open_course(given: str | None, flags: Sequence[str], *, copy_only: bool) -> int:
    folder = course.locate(given)
    try:
        news = list(_describe(course.update(folder)))
    except (course.NewerManifest, OSError) as error:
        # A course that cannot be brought up to date can still be opened.
        if copy_only or not (folder / course.MANIFEST).is_file():
            raise
        news = [f"The lessons were not updated. {error}"]
    print(f"Your course is in {folder}", *news, sep="\n")
    if copy_only:
        return 0
    print("Starting JupyterLab. If no browser opens, use the http link below.")
    print("Keep this window open while you work. To stop, press Ctrl+C twice.")
    return lab.run(folder, flags)


def _describe(changes: course.Changes) -> Iterator[str]:
    if changes.damaged_manifest:
        yield f"The list of your lessons was damaged. It is kept as {changes.damaged_manifest.name}"
    if len(changes.added) > 3:
        yield f"Added {len(changes.added)} notebooks."
    elif changes.added:
        yield f"Added: {', '.join(changes.added)}"
    for what, names in [
        ("Refreshed, as you had not changed them", changes.refreshed),
        ("Kept with your changes, though there is a newer version", changes.outdated),
        ("Kept, though they differ from this version's", changes.unknown),
        ("Kept, though they cannot be read as notebooks", changes.unreadable),
    ]:
        if names:
            yield f"{what}: {', '.join(names)}"
    if kept := changes.outdated + changes.unknown + changes.unreadable:
        yield f"For a fresh copy, with yours kept beside it: cardlib reset {kept[0]}"


def reset(lesson: str, given: str | None) -> int:
    fresh, kept = course.reset(lesson, course.locate(given))
    print(f"{fresh} is a fresh copy.")
    if kept:
        print(f"Your old one is beside it, as {kept.name}")
        print("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0


def progress(given: str | None) -> int:
    from cardlib.practice.overview import overview

    folder = course.locate(given)
    if not folder.is_dir():
        raise ValueError(f"There is no course in {folder}. Name yours: cardlib progress DIR")
    print(overview(folder))
    return 0

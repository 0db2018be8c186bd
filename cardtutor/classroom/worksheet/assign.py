"""`cardlib assign`: a worksheet for the class, and its keys for the teacher."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardlib.settings import choices, differences
from cardtutor.checker.exercise import Exercise
from cardtutor.classroom.assignment import ASSIGNABLE, MANIFEST, Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.gradescope.packing import autograder_zip
from cardtutor.classroom.intake.tables import heading
from cardtutor.classroom.phrases import counted
from cardtutor.classroom.rendering import render
from cardtutor.classroom.results.ledger import OWN_COLUMNS
from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.worksheet import notebooks as worksheet
from cardtutor.classroom.worksheet import options
from cardtutor.classroom.worksheet.caveats import caveats
from cardtutor.classroom.worksheet.class_site import ClassSite
from cardtutor.classroom.worksheet.own_file import read_own
from cardtutor.classroom.worksheet.paper import paper_and_key
from cardtutor.classroom.worksheet.sample_class import ANSWERS, sample_files
from cardtutor.course.atomic import write_whole
from cardtutor.exercises import LESSONS
from cardtutor.games import GAMES

_AUTOGRADER = "teacher/autograder.zip"
_WIDTH = 96


def assign(
    out: Path,
    *,
    exercises: Sequence[str] = (),
    lessons: Sequence[str] = (),
    own_files: Sequence[Path] = (),
    points: Sequence[str] = (),
    rules: Sequence[str] = (),
    title: str | None = None,
    site_address: str | None = None,
    nbgrader: bool = False,
    gradescope: bool = False,
    sample: bool = False,
    replace: bool = False,
) -> None:
    if sample and (exercises or lessons or rules or own_files):
        raise ClassroomError("--sample has its own exercises and rules. Leave yours out.")
    site = None if site_address is None else ClassSite.at(site_address)
    title = title or ("Sample worksheet" if sample else out.resolve().name)
    own = read_own(own_files)
    chosen = list(ANSWERS) if sample else exercises
    names, left_out = options.read_exercises(chosen, lessons, list(own))
    assignment = Assignment(
        one_line(title) or "Worksheet",
        options.read_points(points, names),
        *options.read_rules(rules),
        own=own.values(),
    )
    _refuse_taken_columns(assignment)
    _refuse_idle_rules(assignment)

    handout, source = _named_after(assignment)
    paper, paper_key = paper_and_key(assignment)
    files = {
        handout: (worksheet.worksheet(assignment, site), "the worksheet, to post"),
        "worksheets/setup.txt": (
            render("setup.txt", assignment=assignment, site=site),
            "to paste beside it",
        ),
        "worksheets/paper.html": (paper, "the paper version, to print"),
        "teacher/key.ipynb": (worksheet.answer_key(assignment), "the answers"),
        "teacher/paper-key.html": (paper_key, "the answers on paper"),
    }
    if nbgrader:
        files[source] = worksheet.nbgrader_source(assignment), "for nbgrader"
    if gradescope:
        files[_AUTOGRADER] = autograder_zip(assignment), "to upload to Gradescope"
    if sample:
        files |= {name: (data, "made up") for name, data in sample_files(assignment).items()}
    files[MANIFEST] = assignment.to_json().encode(), "what grade reads"
    _write(out, {name: data for name, (data, _) in files.items()}, replace)

    size = f"{counted(len(names), 'exercise')}, {counted(assignment.out_of, 'point')}"
    print(f"{assignment.title}: {', '.join(names)} ({size}).\n\nIn {out}:")
    for name, (_, purpose) in files.items():
        print(f"  {name:{max(map(len, files))}}  {purpose}")
    print()
    if left_out:
        _wrap(f"Left out, as they are answered inside their lessons: {', '.join(left_out)}.")
    for caveat in caveats(assignment):
        _wrap(caveat)
    download = [out / "sample/submissions.zip", "--roster", out / "sample/roster.csv"]
    words = [out, *download] if sample else [out, "SUBMISSIONS"]
    quoted = (f'"{word}"' if " " in str(word) else str(word) for word in words)
    print(f"To grade: cardlib grade {' '.join(quoted)}")


def _refuse_taken_columns(assignment: Assignment) -> None:
    columns = [*OWN_COLUMNS, *assignment.points]
    for name in assignment.own:
        if sum(heading(column) == heading(name) for column in columns) > 1:
            raise ClassroomError(
                f"{name}: that name is taken by a column of grades.csv. Rename your function."
            )


def _refuse_idle_rules(assignment: Assignment) -> None:
    for game in GAMES.values():
        fitting = [n for n, e in ASSIGNABLE.items() if e.game is game and e.follows_house_rules]
        changed = differences(assignment.rules_of(game))
        if changed and assignment.points.keys().isdisjoint(fitting):
            raise ClassroomError(
                f"The house rule {changed[0]} applies to none of these exercises. "
                f"It applies to: {', '.join(fitting)}."
            )


def _named_after(assignment: Assignment) -> tuple[str, str]:
    stem = assignment.stem
    return f"worksheets/{stem}.ipynb", f"teacher/source/{stem}/{stem}.ipynb"


def _write(out: Path, files: dict[str, bytes], replace: bool) -> None:
    changed = [
        name
        for name, data in files.items()
        if (out / name).exists() and (out / name).read_bytes() != data
    ]
    if changed and not replace:
        raise ClassroomError(
            f"{out / changed[0]} exists already. Choose another folder, or add --replace."
        )
    if replace:  # An old handout or autograder would be easy to post by mistake.
        with suppress(ClassroomError):
            for name in {*_named_after(Assignment.load(out)), _AUTOGRADER} - set(files):
                (out / name).unlink(missing_ok=True)
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(out / name, data)


def show_choices(own_files: Sequence[Path]) -> None:
    own = [recording.exercise() for recording in read_own(own_files).values()]
    groups: dict[str, Sequence[Exercise]] = {
        lesson: [e for e in listed if e.name in ASSIGNABLE] for lesson, listed in LESSONS.items()
    }
    print("Exercises, for --exercises or --lessons. Those with a * follow house rules.")
    for title, listed in (groups | {"Your own": own} if own else groups).items():
        print(f"\n{title}")
        for exercise in listed:
            task = textwrap.shorten(exercise.task, _WIDTH - 24, placeholder=" ...")
            print(f"  {exercise.name + '*' * exercise.follows_house_rules:21} {task}")
    print("\nHouse rules, for --rules:")
    for game in GAMES.values():
        for name, values in choices(game.rules).items():
            for value in values[1:]:
                print(f"\n  {options.spelled(name, value)}")
                _wrap(game.sentences(game.rules(**{name: value}))[name], indent="      ")


def _wrap(text: str, indent: str = "") -> None:
    print(textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent))

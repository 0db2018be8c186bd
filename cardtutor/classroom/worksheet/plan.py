"""What `assign` is to write: a new assignment, or the stored one with the teacher's changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from cardlib.settings import differences
from cardtutor.checker.recorded import Recording
from cardtutor.classroom.assignment import MANIFEST, Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.worksheet import options
from cardtutor.classroom.worksheet.class_site import ClassSite
from cardtutor.classroom.worksheet.own_file import read_own
from cardtutor.classroom.worksheet.released_credit import mended
from cardtutor.classroom.worksheet.sample_class import ANSWERS
from cardtutor.classroom.worksheet.setup_record import SetupRecord, path_from


@dataclass(frozen=True)
class Request:
    """The options of `cardlib assign`, as they were typed."""

    exercises: Sequence[str] = ()
    lessons: Sequence[str] = ()
    own_files: Sequence[Path] = ()
    points: Sequence[str] = ()
    rules: Sequence[str] = ()
    title: str | None = None
    site_address: str | None = None
    nbgrader: bool = False
    gradescope: bool = False
    sample: bool = False


@dataclass(frozen=True)
class Plan:
    assignment: Assignment
    setup: SetupRecord
    remarks: list[str] = field(default_factory=list)  # For the teacher.
    # The file of each own exercise that was read just now. The others keep their stored keys.
    read_from: dict[str, Path] = field(default_factory=dict)

    @classmethod
    def stored_in(cls, out: Path) -> Self:
        if not (out / MANIFEST).is_file():
            raise ClassroomError(f"{out} holds no assignment to update. Leave out --update.")
        assignment = Assignment.load(out)
        return cls(assignment, SetupRecord.load(out, assignment))

    @property
    def house_rules(self) -> list[str]:
        """The rules that are not the standard ones, as they are typed after --rules."""
        typed = []
        for game in self.assignment.games:
            rules = self.assignment.rules_of(game)
            typed += [options.spelled(name, getattr(rules, name)) for name in differences(rules)]
        return typed


def new_plan(out: Path, request: Request) -> Plan:
    has_own_choices = request.exercises or request.lessons or request.rules or request.own_files
    if request.sample and has_own_choices:
        raise ClassroomError("--sample has its own exercises and rules. Leave yours out.")
    site = _site(request)
    title = request.title or ("Sample worksheet" if request.sample else out.resolve().name)
    own, sources = _read_files(out, request.own_files)
    chosen = list(ANSWERS) if request.sample else request.exercises
    names, left_out = options.read_exercises(chosen, request.lessons, list(own))
    assignment = Assignment(
        one_line(title) or "Worksheet",
        options.read_points(request.points, names),
        *options.read_rules(request.rules),
        own=own.values(),
    )
    sources = {name: sources[name] for name in assignment.own}
    setup = SetupRecord(site, request.nbgrader, request.gradescope, sources)
    return Plan(assignment, setup, _on_left_out(left_out), _paths(out, sources, assignment))


def updated_plan(out: Path, old: Plan, request: Request) -> Plan:
    """The teacher's files are read again. Everything else stays, unless the request names it."""
    if request.sample:
        raise ClassroomError("--sample makes a new assignment, so it cannot go with --update.")
    site = _site(request) or old.setup.site
    files = request.own_files or _remembered_files(out, old)
    fresh, fresh_sources = _read_files(out, files)
    own = {name: exercise.recording for name, exercise in old.assignment.own.items()}
    for name, recording in fresh.items():
        own[name] = mended(own[name], recording) if name in own else recording

    if request.exercises or request.lessons:
        names, left_out = options.read_exercises(request.exercises, request.lessons, list(own))
        remarks = _on_left_out(left_out)
    else:
        names = list(old.assignment.points)
        remarks = _on_unset(fresh, names)
    assignment = Assignment(
        one_line(request.title or "") or old.assignment.title,
        options.read_points(request.points, names, before=old.assignment.points),
        *options.read_rules([*old.house_rules, *request.rules]),
        own=own.values(),
    )

    if not_read := [name for name in assignment.own if name not in fresh]:
        if request == Request() and len(not_read) == len(assignment.own):
            raise ClassroomError(
                f"Cannot find the file that declares {', '.join(not_read)}. "
                "Name it: --update --from FILE."
            )
        remarks.append(
            f"The stored key was kept for {', '.join(not_read)}. "
            "To mend a key, give --from the file that declares it."
        )
    sources = old.setup.sources | fresh_sources
    setup = SetupRecord(
        site=site,
        nbgrader=request.nbgrader or old.setup.nbgrader,
        gradescope=request.gradescope or old.setup.gradescope,
        sources={name: path for name, path in sources.items() if name in assignment.own},
    )
    return Plan(assignment, setup, remarks, _paths(out, fresh_sources, assignment))


def _paths(out: Path, sources: dict[str, str], assignment: Assignment) -> dict[str, Path]:
    return {name: (out / sources[name]).resolve() for name in assignment.own if name in sources}


def _site(request: Request) -> str | None:
    return None if request.site_address is None else ClassSite.at(request.site_address).address


def _remembered_files(out: Path, old: Plan) -> list[Path]:
    paths = [(out / source).resolve() for source in dict.fromkeys(old.setup.sources.values())]
    return [path for path in paths if path.is_file()]


def _read_files(out: Path, files: Sequence[Path]) -> tuple[dict[str, Recording], dict[str, str]]:
    """The exercises that the files declare, and the path of each exercise's file."""
    recordings: dict[str, Recording] = {}
    sources: dict[str, str] = {}
    for file in files:
        declared = read_own([file])
        recordings |= declared
        sources |= dict.fromkeys(declared, path_from(out, file))
    return recordings, sources


def _on_left_out(names: list[str]) -> list[str]:
    if not names:
        return []
    return [f"Left out, as they are answered inside their lessons: {', '.join(names)}."]


def _on_unset(declared: dict[str, Recording], names: list[str]) -> list[str]:
    unset = [name for name in declared if name not in names]
    if not unset:
        return []
    if len(unset) == len(declared):
        raise ClassroomError(
            f"Your file declares {', '.join(unset)}, but this assignment sets {', '.join(names)}. "
            "Give --from another file, or choose the exercises anew with --exercises."
        )
    return [f"Declared, but not on this worksheet: {', '.join(unset)}. --exercises can add them."]

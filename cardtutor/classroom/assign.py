"""`cardlib assign`: a worksheet for the class, and its keys for the teacher."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardlib.settings import choices, differences
from cardtutor.checker.exercise import Exercise
from cardtutor.classroom.assignment import ASSIGNABLE, MANIFEST, Assignment
from cardtutor.classroom.errors import ClassroomError, DamagedFileError
from cardtutor.classroom.gradescope.packing import autograder_zip
from cardtutor.classroom.intake.tables import heading
from cardtutor.classroom.phrases import counted, quoted
from cardtutor.classroom.rendering import render
from cardtutor.classroom.results.folder import Results
from cardtutor.classroom.results.handed_in import HANDED_IN
from cardtutor.classroom.results.ledger import OWN_COLUMNS
from cardtutor.classroom.worksheet import notebooks as worksheet
from cardtutor.classroom.worksheet import options, writing
from cardtutor.classroom.worksheet.caveats import caveats
from cardtutor.classroom.worksheet.changes import changes
from cardtutor.classroom.worksheet.class_site import ClassSite
from cardtutor.classroom.worksheet.credit_preview import preview
from cardtutor.classroom.worksheet.own_file import read_own
from cardtutor.classroom.worksheet.paper import paper_and_key
from cardtutor.classroom.worksheet.plan import Plan, Request, new_plan, updated_plan
from cardtutor.classroom.worksheet.proof import prove_keys
from cardtutor.classroom.worksheet.sample_class import sample_files
from cardtutor.classroom.worksheet.setup_record import (
    AUTOGRADER,
    SETUP_NOTE,
    handout_name,
    nbgrader_name,
)
from cardtutor.exercises import LESSONS
from cardtutor.games import GAMES

_WIDTH = 96


def assign(out: Path, request: Request, *, update: bool = False, replace: bool = False) -> None:
    if update and replace:
        raise ClassroomError("Give --update, which keeps what you do not name, or --replace.")
    old = None
    if update:
        old = Plan.stored_in(out)
        plan = updated_plan(out, old, request)
    else:
        plan = new_plan(out, request)
    if replace:
        with suppress(ClassroomError):  # --replace is also the way out of a damaged assignment.
            old = Plan.stored_in(out)
    _refuse_taken_columns(plan.assignment)
    _refuse_idle_rules(plan.assignment)

    described = _files(plan, with_sample=request.sample)
    files = {name: data for name, (data, _) in described.items()}
    if not (update or replace):
        writing.refuse_to_overwrite(out, files)
    prove_keys(plan.assignment, plan.read_from)
    written, copies = _write(out, old, plan, files, only_changed=update)

    _show_files(out, plan.assignment, {name: described[name][1] for name in written})
    if plan.assignment.own:
        print("What wrong answers would earn:", *preview(plan.assignment), "", sep="\n")
    if old:
        _show_changes(old, plan, written)
    if copies:
        print("In case you had edited them, the files that were replaced are kept as:")
        print(*(f"  {copy}" for copy in copies), "", sep="\n")
    for remark in [*plan.remarks, *caveats(plan.assignment, plan.read_from)]:
        _wrap(remark)
    _show_next_command(out, with_sample=request.sample)


def _write(
    out: Path, old: Plan | None, plan: Plan, files: dict[str, bytes], only_changed: bool
) -> tuple[list[str], list[Path]]:
    """Returns the names of the files written, and the copies kept of those that were replaced."""
    if old is None:
        writing.write(out, files, list(files), plan.setup)
        return list(files), []
    if old.assignment.points != plan.assignment.points:
        with suppress(DamagedFileError):  # `grade` will say what to do about a damaged record.
            Results(out).record_points(old.assignment.points)
    to_write = writing.changed_since(out, old, files) if only_changed else list(files)
    to_remove = writing.outdated(out, old, files)
    copies = writing.keep_edited(out, old, to_write + to_remove, files)
    writing.write(out, files, to_write, plan.setup)
    for name in to_remove:
        (out / name).unlink()
    return to_write, copies


def _files(plan: Plan, with_sample: bool) -> dict[str, tuple[bytes, str]]:
    """By its name in OUT, each file's content and what it is for."""
    assignment, setup = plan.assignment, plan.setup
    site = ClassSite(setup.site) if setup.site else None
    paper, paper_key = paper_and_key(assignment)
    files = {
        handout_name(assignment): (worksheet.worksheet(assignment, site), "the worksheet, to post"),
        SETUP_NOTE: (render("setup.txt", assignment=assignment, site=site), "to paste beside it"),
        "worksheets/paper.html": (paper, "the paper version, to print"),
        "teacher/key.ipynb": (worksheet.answer_key(assignment), "the answers"),
        "teacher/paper-key.html": (paper_key, "the answers on paper"),
    }
    if setup.nbgrader:
        files[nbgrader_name(assignment)] = worksheet.nbgrader_source(assignment), "for nbgrader"
    if setup.gradescope:
        files[AUTOGRADER] = autograder_zip(assignment), "to upload to Gradescope"
    if with_sample:
        files |= {name: (data, "made up") for name, data in sample_files(assignment).items()}
    files[MANIFEST] = assignment.to_json().encode(), "what grade reads"
    return files


def _show_files(out: Path, assignment: Assignment, purposes: dict[str, str]) -> None:
    size = f"{counted(len(assignment.points), 'exercise')}, {counted(assignment.out_of, 'point')}"
    print(f"{assignment.title}: {', '.join(assignment.points)} ({size}).\n")
    if not purposes:
        return
    print(f"In {out}:")
    width = max(map(len, purposes))
    for name, purpose in purposes.items():
        print(f"  {name:{width}}  {purpose}")
    print()


def _show_changes(old: Plan, new: Plan, written: list[str]) -> None:
    found = list(changes(old, new))
    if not found:
        print("The exercises, their keys, the points and the options are the same as before.\n")
        return
    print("What differs from before:")
    for change in found:
        _wrap(change, indent="  ")
    if handout_name(new.assignment) in written:
        _wrap("Copies of the old worksheet keep their old tasks and checks. Post the new one.")
    if old.setup.gradescope and AUTOGRADER in written:
        _wrap("Gradescope keeps the old key and points until you upload autograder.zip again.")
    print()


def _show_next_command(out: Path, with_sample: bool) -> None:
    if (out / "results" / HANDED_IN).exists():
        print(f"To grade everyone again: cardlib grade {quoted(out)}")
    elif with_sample:
        download, roster = quoted(out / "sample/submissions.zip"), quoted(out / "sample/roster.csv")
        print(f"To grade: cardlib grade {quoted(out)} {download} --roster {roster}")
    else:
        print(f"To grade: cardlib grade {quoted(out)} SUBMISSIONS")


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


def show_choices(own_files: Sequence[Path]) -> None:
    own = [recording.exercise() for recording in read_own(own_files).values()]
    groups: dict[str, Sequence[Exercise]] = {
        lesson: [e for e in listed if e.name in ASSIGNABLE] for lesson, listed in LESSONS.items()
    }
    if own:
        groups["Your own"] = own
    print("Exercises, for --exercises or --lessons. Those with a * follow house rules.")
    for title, listed in groups.items():
        print(f"\n{title}")
        for exercise in listed:
            task = textwrap.shorten(exercise.task, _WIDTH - 24, placeholder=" ...")
            name = f"{exercise.name}*" if exercise.follows_house_rules else exercise.name
            print(f"  {name:21} {task}")
    print("\nHouse rules, for --rules:")
    for game in GAMES.values():
        for name, values in choices(game.rules).items():
            for value in values[1:]:
                print(f"\n  {options.spelled(name, value)}")
                _wrap(game.sentences(game.rules(**{name: value}))[name], indent="      ")


def _wrap(text: str, indent: str = "") -> None:
    print(textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent))

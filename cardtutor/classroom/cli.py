"""The arguments of `cardlib assign` and `cardlib grade`."""

import argparse
import sys
from pathlib import Path
from typing import Any


def add_commands(subparsers: Any) -> None:
    assign = subparsers.add_parser(
        "assign",
        help="make a worksheet for a class",
        description="Write a worksheet to OUT/worksheets/ and its answer keys to OUT/teacher/.",
    )
    assign.add_argument("out", metavar="OUT", type=Path, nargs="?", help="the assignment's folder")
    assign.add_argument("--list", action="store_true", help="show what can be set, and stop")
    for option, example, meaning in [
        ("--exercises", "category,winner", "the exercises to set"),
        ("--lessons", "4,5", "set the functions of these lessons"),
        ("--points", "winner=20", "points for one exercise, or one number for each (default: 10)"),
        ("--rules", "ace=high-only,flush_beats_straight", "house rules, as --list shows them"),
    ]:
        assign.add_argument(option, metavar=example, nargs="+", action="extend", help=meaning)
    assign.add_argument(
        "--from",
        dest="own_files",
        metavar="FILE",
        type=Path,
        action="append",
        help="a .py file or a notebook with exercises of your own (default: set them all)",
    )
    assign.add_argument("--title", help="the worksheet's title (default: the name of OUT)")
    assign.add_argument(
        "--site",
        dest="site_address",
        metavar="URL",
        help="where the class opens the course in a browser",
    )
    assign.add_argument("--nbgrader", action="store_true", help="add an nbgrader source notebook")
    assign.add_argument("--gradescope", action="store_true", help="add a Gradescope autograder")
    assign.add_argument("--sample", action="store_true", help="add a made-up class to grade")
    assign.add_argument(
        "--update",
        action="store_true",
        help="take a mended key; the title, points and other options stay unless you name them",
    )
    assign.add_argument(
        "--replace", action="store_true", help="replace the assignment in OUT, options and all"
    )
    assign.set_defaults(run=_assign)

    grade = subparsers.add_parser(
        "grade",
        help="mark a class's worksheets",
        description="Mark the submissions, and write marks and feedback to OUT/results/.",
    )
    grade.add_argument("out", metavar="OUT", type=Path, help="the folder that assign wrote")
    submissions = grade.add_argument(
        "submissions",
        metavar="[SUBMISSIONS]",
        type=Path,
        help="a folder, or the zip from Canvas, Moodle or Gradescope "
        "(default: the work that was graded last time)",
    )
    # With nargs="?", argparse would refuse `grade OUT --add SUBMISSIONS`, where a flag comes first.
    submissions.required = False
    grade.add_argument(
        "--roster",
        dest="roster_file",
        metavar="FILE",
        type=Path,
        help="a list of names, Canvas's gradebook export or Moodle's grading worksheet",
    )
    grade.add_argument(
        "--add", action="store_true", help="keep everyone who is not in these submissions"
    )
    grade.add_argument(
        "--take-older", action="store_true", help="let older work replace a student's later work"
    )
    grade.add_argument("--column", help="the Canvas assignment to fill in (default: the title)")
    grade.add_argument("--jobs", type=int, metavar="N", help="run N at once (default: all cores)")
    grade.add_argument(
        "--seconds", type=float, metavar="S", help="time limit for one exercise (default: 60)"
    )
    grade.set_defaults(run=_grade)


def _skip_url_grammar() -> None:
    """nbformat loads jsonschema, which would spend over a second on this optional package."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _given(args: argparse.Namespace, *leave_out: str) -> dict[str, Any]:
    """The arguments that were typed. Each has the name of a parameter that takes it."""
    others = ("run", "flags", *leave_out)
    typed = {name: value for name, value in vars(args).items() if value is not None}
    return {name: value for name, value in typed.items() if name not in others}


def _assign(args: argparse.Namespace) -> int:
    _skip_url_grammar()
    from cardtutor.classroom import assign
    from cardtutor.classroom.worksheet import plan

    if args.list:
        assign.show_choices(args.own_files or [])
    elif args.out is None:
        raise ValueError("Name a folder to write to: cardlib assign OUT --exercises category")
    else:
        request = plan.Request(**_given(args, "out", "list", "update", "replace"))
        assign.assign(args.out, request, update=args.update, replace=args.replace)
    return 0


def _grade(args: argparse.Namespace) -> int:
    _skip_url_grammar()
    from cardtutor.classroom import enrolment, grade

    grade.grade(args.out, enrolment.GradeRequest(**_given(args, "out")))
    return 0

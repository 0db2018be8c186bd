"""The arguments of `cardlib grade`, beside those of `cardlib assign`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from cardlib.classroom.worksheet.arguments import add_assign


def add_commands(subparsers: Any) -> None:
    add_assign(subparsers)
    grade = subparsers.add_parser(
        "grade",
        help="mark a class's worksheets",
        description="Mark the submissions, and write marks and feedback to OUT/results/.",
    )
    grade.add_argument("out", metavar="OUT", type=Path, help="the folder that assign wrote")
    grade.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        help="a folder, or the zip from Canvas, Moodle or Gradescope",
    )
    grade.add_argument(
        "--roster",
        metavar="FILE",
        type=Path,
        help="a list of names, Canvas's gradebook export or Moodle's grading worksheet",
    )
    grade.add_argument(
        "--add", action="store_true", help="keep everyone who is not in these submissions"
    )
    grade.add_argument("--column", help="the Canvas assignment to fill in (default: the title)")
    grade.add_argument("--jobs", type=int, metavar="N", help="run N at once (default: all cores)")
    grade.add_argument(
        "--seconds", type=float, metavar="S", help="time limit for one exercise (default: 60)"
    )
    grade.set_defaults(run=_grade)


def _grade(args: argparse.Namespace) -> int:
    # nbformat loads jsonschema, which would spend over a second on this optional grammar of URLs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from cardlib.classroom import grade

    grade.grade(
        args.out,
        args.submissions,
        roster_file=args.roster,
        column=args.column,
        add=args.add,
        jobs=args.jobs,
        seconds=args.seconds,
    )
    return 0

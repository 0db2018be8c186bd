"""The arguments of `cardlib assign`."""

import argparse
from pathlib import Path
from typing import Any


def add_assign(subparsers: Any) -> None:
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
        "--site", metavar="URL", help="where the class opens the course in a browser"
    )
    assign.add_argument("--nbgrader", action="store_true", help="add an nbgrader source notebook")
    assign.add_argument("--gradescope", action="store_true", help="add a Gradescope autograder")
    assign.add_argument("--sample", action="store_true", help="add a made-up class to grade")
    assign.add_argument("--replace", action="store_true", help="replace the assignment in OUT")
    assign.set_defaults(run=_assign)


def _assign(args: argparse.Namespace) -> int:
    from cardlib.classroom.worksheet import assign

    if args.list:
        assign.show_choices(args.own_files or [])
    elif args.out is None:
        raise ValueError("Name a folder to write to: cardlib assign OUT --exercises category")
    else:
        assign.assign(
            args.out,
            exercises=args.exercises or [],
            lessons=args.lessons or [],
            own_files=args.own_files or [],
            points=args.points or [],
            rules=args.rules or [],
            title=args.title,
            site_address=args.site,
            nbgrader=args.nbgrader,
            gradescope=args.gradescope,
            sample=args.sample,
            replace=args.replace,
        )
    return 0

"""The `cardlib` command: argument parsing only."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cardtutor.classroom.cli import add_commands

FOLDER_HELP = "your course folder (default: the one that you are in, or else my-course)"
# JupyterLab's flags that take no value, so that a word after one is the folder.
SWITCHES = ("--allow-root", "--copy-only", "--debug", "--expose-app-in-browser", "--no-browser")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardlib", description="A Jupyter course on turning written rules into code."
    )
    parser.add_argument("--version", action="version", version=version("cardlib-course"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    lab = subparsers.add_parser(
        "lab",
        help="open your own copy of the course in JupyterLab",
        description="Copy the course to DIR, or bring it up to date, and open it in JupyterLab. "
        "Nothing that you wrote is overwritten.",
        epilog="Any other flag goes to JupyterLab, such as --no-browser or --port 8890.",
    )
    lab.add_argument("folder", nargs="?", metavar="DIR", help=FOLDER_HELP)
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    lab.set_defaults(run=_lab)

    progress = subparsers.add_parser("progress", help="show what you have done, and what is next")
    progress.add_argument("folder", nargs="?", metavar="DIR", help=FOLDER_HELP)
    progress.set_defaults(run=_progress)

    reset = subparsers.add_parser("reset", help="get a fresh copy of a lesson; the old one is kept")
    reset.add_argument("lesson", metavar="LESSON", help="such as 3, trumps or 03_trumps.ipynb")
    reset.add_argument("folder", nargs="?", metavar="DIR", help=FOLDER_HELP)
    reset.set_defaults(run=_reset)

    add_commands(subparsers)
    return parser


# Each command is imported when it runs, so that `--help` and the others start quickly.
def _lab(args: argparse.Namespace) -> int:
    from cardtutor.course.commands import open_course

    return open_course(args.folder, args.flags, copy_only=args.copy_only)


def _progress(args: argparse.Namespace) -> int:
    from cardtutor.practice.overview import print_progress

    return print_progress(args.folder)


def _reset(args: argparse.Namespace) -> int:
    from cardtutor.course.commands import reset

    return reset(args.lesson, args.folder)


def split_lab_flags(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Separate our arguments from JupyterLab's. argparse would take a flag's value for DIR.

    >>> split_lab_flags(["lab", "--port", "8890", "--no-browser", "mine"])
    (['lab', 'mine'], ['--port', '8890', '--no-browser'])
    """
    ours: list[str] = []
    theirs: list[str] = []
    wants_value = False
    for word in words:
        is_flag = word.startswith("-")
        if word in ("-h", "--help", "--copy-only"):
            ours.append(word)
        elif is_flag or wants_value:
            theirs.append(word)
        else:
            ours.append(word)
        wants_value = is_flag and "=" not in word and word not in SWITCHES
    return ours, theirs


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the console cannot show must not stop a command.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    flags: list[str] = []
    if words and words[0] == "lab":
        words, flags = split_lab_flags(words)
    parser = build_parser()
    args = parser.parse_args(words, argparse.Namespace(flags=flags))
    if "run" not in args:
        parser.print_help()
        return 0
    try:
        return int(args.run(args))
    except (ValueError, OSError) as error:
        print(f"cardlib: {_plain(error)}", file=sys.stderr)
        return 2  # As argparse does for a bad argument.
    except KeyboardInterrupt:
        print("cardlib: interrupted.", file=sys.stderr)
        return 130  # What a shell reports for a command that Ctrl+C ended.


def _plain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror and error.filename:
        return f"{error.strerror}: {error.filename2 or error.filename}"
    return str(error)

"""What a candidate or an interviewer types: start, history and sheet."""

import operator
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardlib.cards import quote
from cardlib.ui.rich import Rich, line, together
from cardtutor.checker.call_guards import ipython_shell
from cardtutor.course import progress_file
from cardtutor.course.atomic import write_whole
from cardtutor.games.script import Problem
from cardtutor.interview import printed_sheet, record
from cardtutor.interview.interview import Interview, in_notebook
from cardtutor.interview.record import PROBLEMS, Record
from cardtutor.interview.redraw import move_panels_after_this_cell
from cardtutor.interview.session import Session, new_record
from cardtutor.interview.sheet_path import with_link
from cardtutor.interview.trend import trend

_SEED_DIGITS = 40
_in_this_kernel: dict[tuple[object, ...], Interview] = {}


def start(
    problem: str, seed: int | None = None, *, warm_up: bool = False, partner: bool = False
) -> Interview:
    """A mock interview on one of the course's games. A warm-up plays by the standard rules.

    The same seed gives the same interview; with none, one is drawn. In a notebook, the same call
    comes back to the same interview, even after a restart, until you `start_over`. With
    `partner=True`, a person with the `sheet` takes the questions, hints and follow-ups.
    """
    script = _problem(problem)
    seed = None if seed is None else _seed(seed)
    warm_up, partner = _switch("warm_up", warm_up), _switch("partner", partner)
    folder = progress_file.course_folder()
    stored, note = record.load(folder)

    kind = script.name, warm_up, partner
    of_this_kind = [past for past in stored if (past.problem, past.warm_up, past.partner) == kind]
    to_resume = _latest_with_seed(of_this_kind, seed)
    mock = _in_this_kernel.get((folder, seed, kind))
    if mock is None:
        attempt = to_resume
        if attempt is None:
            last = of_this_kind[-1] if of_this_kind else None
            attempt = new_record(script, seed, warm_up, partner, last)
            note = record.save(folder, attempt) or note
        mock = Interview(Session(attempt, folder, is_seed_fixed=seed is not None))
    if in_notebook():
        _in_this_kernel[folder, seed, kind] = mock
        move_panels_after_this_cell(ipython_shell())
    mock._session.resume(to_resume, note)
    return mock


def _latest_with_seed(records: Sequence[Record], seed: int | None) -> Record | None:
    """With no seed given, the latest whose seed was drawn."""
    for past in reversed(records):
        if past.seed == seed or (seed is None and past.seed_was_drawn):
            return past
    return None


def history() -> Rich:
    """Your past attempts, oldest first."""
    records, note = record.load(progress_file.course_folder())
    return together(trend(records), line(note))


def sheet(
    problem: str, seed: int, *, warm_up: bool = False, path: str | os.PathLike[str] | None = None
) -> Path:
    """Write the interviewer's sheet for a seed, as a page to print. No file is overwritten."""
    script, seed, warm_up = _problem(problem), _seed(seed), _switch("warm_up", warm_up)
    ending = "-warm-up.html" if warm_up else ".html"
    name = f"interviewer-{script.name}-{seed}{ending}"
    target = Path(name if path is None else path).expanduser()
    if target.is_dir():
        target /= name
    page = printed_sheet.page(script, seed, warm_up).encode()
    if not target.exists():
        write_whole(target, page)
    elif target.read_bytes() != page:
        advice = "It is left as it is: move it, or give another `path=`."
        raise FileExistsError(f"{target} exists, with other contents. {advice}")
    return with_link(target, page)


def _problem(name: object) -> Problem:
    tidy = name.strip().lower() if isinstance(name, str) else ""
    if problem := PROBLEMS.get(tidy) or PROBLEMS.get(f"{tidy}s"):
        return problem
    expected = " or ".join(f'"{key}"' for key in PROBLEMS)
    raise ValueError(f"There is no interview on {quote(name)}: expected {expected}.")


def _seed(seed: Any) -> int:
    try:
        number = int(seed) if isinstance(seed, str) else operator.index(seed)
    except (TypeError, ValueError):
        number = None
    if number is None or isinstance(seed, bool):
        raise ValueError(f"Expected a whole number as the seed, but got {quote(seed)}.")
    if abs(number) >= 10**_SEED_DIGITS:
        raise ValueError(f"That seed is too long: expected at most {_SEED_DIGITS} digits.")
    return number


def _switch(name: str, value: object) -> bool:
    if value not in (True, False):
        raise ValueError(f"Expected {name}=True or {name}=False, but got {quote(value)}.")
    return bool(value)

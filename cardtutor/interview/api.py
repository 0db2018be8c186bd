"""What a candidate or an interviewer types: start, history and sheet."""

import operator
import os
from pathlib import Path
from typing import Any

from cardlib.cards import quote
from cardlib.ui.rich import Rich, line, together
from cardtutor.checker.call_guards import ipython_shell
from cardtutor.course import progress_file
from cardtutor.course.atomic import write_whole
from cardtutor.games.script import Problem
from cardtutor.interview import printed_sheet, record
from cardtutor.interview.interview import Interview
from cardtutor.interview.record import PROBLEMS
from cardtutor.interview.session import Session, new_record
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
    script, seed = _problem(problem), None if seed is None else _seed(seed)
    kind = script.name, _switch("warm_up", warm_up), _switch("partner", partner)
    folder = progress_file.course_folder()
    stored, note = record.load(folder)
    alike = [r for r in stored if (r.problem, r.warm_up, r.partner) == kind]
    fitting = [r for r in alike if (r.seed_was_drawn if seed is None else r.seed == seed)]

    mock = _in_this_kernel.get((folder, seed, kind))
    if mock is None:
        last = alike[-1] if alike else None
        attempt = fitting[-1] if fitting else new_record(script, seed, *kind[1:], last)
        mock = Interview(Session(attempt, folder, is_seed_fixed=seed is not None))
        if not fitting:
            note = record.save(folder, attempt) or note
        if hasattr(ipython_shell(), "kernel"):
            _in_this_kernel[folder, seed, kind] = mock
    session = mock._session
    session.record = max([session.record, *fitting[-1:]], key=lambda r: (r.created, r.revision))
    session.note = session.note or note
    session.on_change()
    return mock


def history() -> Rich:
    """Your past attempts, oldest first."""
    records, note = record.load(progress_file.course_folder())
    return together(trend(records), line(note))


def sheet(
    problem: str, seed: int, *, warm_up: bool = False, path: str | os.PathLike[str] | None = None
) -> Path:
    """Write the interviewer's sheet for a seed, as a page to print. No file is overwritten."""
    script, seed, warm_up = _problem(problem), _seed(seed), _switch("warm_up", warm_up)
    name = f"interviewer-{script.name}-{seed}{'-warm-up' * warm_up}.html"
    target = Path(name if path is None else path).expanduser()
    if target.is_dir():
        target /= name
    page = printed_sheet.page(script, seed, warm_up).encode()
    if not target.exists():
        write_whole(target, page)
    elif target.read_bytes() != page:
        advice = "It is left as it is: move it, or give another `path=`."
        raise FileExistsError(f"{target} exists, with other contents. {advice}")
    return target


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

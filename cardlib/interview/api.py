"""What a candidate or an interviewer types: start, history and sheet."""

import operator
import os
from pathlib import Path
from typing import Any

from cardlib.cards import quote
from cardlib.checker.call_guards import ipython_shell
from cardlib.course import progress_file
from cardlib.games.script import Problem
from cardlib.interview import printed_sheet, record
from cardlib.interview.record import PROBLEMS, Record
from cardlib.interview.session import Interview, new_record
from cardlib.interview.trend import trend
from cardlib.ui.rich import Rich, line, together

_SEED_DIGITS = 40
_in_this_kernel: dict[tuple[object, ...], Interview] = {}


def start(problem: str, seed: int | None = None, *, warm_up: bool = False) -> Interview:
    """A mock interview on "poker" or "tricks". A warm-up plays by the standard rules.

    The same seed gives the same interview; with none, one is drawn. In a notebook, the same call
    comes back to the same interview, even after a restart, until you `start_over`.
    """
    script, seed = _problem(problem), None if seed is None else _seed(seed)
    warm_up, folder = _switch(warm_up), progress_file.course_folder()
    stored, note = record.load(folder)
    alike = [r for r in stored if (r.problem, r.warm_up) == (script.name, warm_up)]
    fitting = [r for r in alike if (r.seed_was_drawn if seed is None else r.seed == seed)]

    key = folder, script.name, seed, warm_up
    mock = _in_this_kernel.get(key)
    if mock is None:
        last = alike[-1] if alike else None
        attempt = fitting[-1] if fitting else new_record(script, seed, warm_up, last)
        mock = Interview(attempt, folder, is_seed_fixed=seed is not None)
        if not fitting:
            mock._save()
        if hasattr(ipython_shell(), "kernel"):
            _in_this_kernel[key] = mock
    elif fitting and _age(fitting[-1]) > _age(mock._record):
        mock._record = fitting[-1]
    mock._note = mock._note or note
    mock._show()
    return mock


def history() -> Rich:
    """Your past attempts, oldest first."""
    records, note = record.load(progress_file.course_folder())
    return together(trend(records), line(note))


def sheet(
    problem: str, seed: int, *, warm_up: bool = False, path: str | os.PathLike[str] | None = None
) -> Path:
    """Write the interviewer's sheet for a seed, as a page to print. No file is overwritten."""
    script, seed, warm_up = _problem(problem), _seed(seed), _switch(warm_up)
    name = f"interviewer-{script.name}-{seed}{'-warm-up' * warm_up}.html"
    target = Path(name if path is None else path).expanduser()
    if target.is_dir():
        target /= name
    page = printed_sheet.page(script, seed, warm_up).encode("utf-8")
    try:
        with target.open("xb") as file:
            file.write(page)
    except FileExistsError:
        if target.read_bytes() != page:
            advice = "It is left as it is: move it, or give another `path=`."
            raise FileExistsError(f"{target} exists, with other contents. {advice}") from None
    return target


def _age(attempt: Record) -> tuple[float, int]:
    return attempt.created, attempt.revision


def _problem(name: object) -> Problem:
    tidy = name.strip().lower() if isinstance(name, str) else ""
    if problem := PROBLEMS.get(tidy) or PROBLEMS.get(f"{tidy}s"):
        return problem
    raise ValueError(f'There is no interview on {quote(name)}: expected "poker" or "tricks".')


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


def _switch(warm_up: object) -> bool:
    if warm_up not in (True, False):
        raise ValueError(f"Expected warm_up=True or warm_up=False, but got {quote(warm_up)}.")
    return bool(warm_up)

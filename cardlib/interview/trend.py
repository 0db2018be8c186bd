"""Past attempts side by side."""

from collections.abc import Sequence
from datetime import date

from cardlib.interview.debrief import Debrief, debrief
from cardlib.interview.record import Record
from cardlib.interview.times import clock_time
from cardlib.ui.markup import tag
from cardlib.ui.rich import BLUE, Rich, line, plain, table, together

SHOWN = 12
_HEADER = ("Date", "Interview", "Marks", "Points agreed", "First pass", "Adapted in", "Hints")


def trend(records: Sequence[Record]) -> Rich:
    begun = [record for record in records if record.began is not None]
    if not begun:
        return line("No interviews yet. Each one that you begin will be listed here.")
    debriefs = [debrief(record) for record in begun[-SHOWN:]]
    parts = [table(_HEADER, map(_row, debriefs))]
    if len(begun) > SHOWN:
        parts.append(line(f"These are the latest {SHOWN} of {len(begun)}."))
    for name in dict.fromkeys(past.problem.name for past in debriefs):
        ended = [past for past in debriefs if past.problem.name == name and past.record.is_over]
        if len(ended) > 1:
            scores = ", then ".join(str(past.score[0]) for past in ended)
            parts.append(line(f"{scores}.", lead=f"Marks met in {name}:"))
    return together(*parts)


def _row(past: Debrief) -> list[Rich]:
    record = past.record
    passed, adapted = record.first_pass(after_change=False), record.adapted_in
    # The marks of an interview that may still go on would tell which questions matter.
    scores = (_bar(*past.score), _bar(*past.agreed)) if record.is_over else ()
    return [
        plain(date.fromtimestamp(record.began or 0).isoformat()),
        plain(f"{record.problem}, seed {record.seed}{', warm-up' * record.warm_up}"),
        *(scores or (plain("not ended"), plain("-"))),
        plain("-" if passed is None else clock_time(passed)),
        plain("-" if adapted is None else clock_time(adapted)),
        plain(str(record.hints)),
    ]


def _bar(got: int, total: int) -> Rich:
    text = f"{got} of {total}"
    filled = tag("div", style=f"height:5px;width:{got / total:.0%};background:{BLUE}")
    return Rich(text, tag("div", text, tag("div", filled, style="width:5em;background:#8884")))

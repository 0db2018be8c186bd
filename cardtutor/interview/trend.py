"""Past attempts side by side."""

from collections.abc import Sequence
from datetime import date

from cardlib.ui.markup import tag
from cardlib.ui.rich import BLUE, Rich, line, plain, table, together
from cardtutor.interview.clock import clock_time
from cardtutor.interview.debrief import Debrief, debrief
from cardtutor.interview.record import Record

SHOWN = 12
_HEADER = ("Date", "Interview", "Marks", "Points agreed", "First pass", "Adapted in", "Hints")


def trend(records: Sequence[Record]) -> Rich:
    begun = sorted((r for r in records if r.began is not None), key=lambda r: r.began or 0)
    if not begun:
        return line("No interviews yet. Each one that you begin will be listed here.")
    debriefs = [debrief(record) for record in begun[-SHOWN:]]
    parts = [table(_HEADER, map(_row, debriefs))]
    if len(begun) > SHOWN:
        parts.append(line(f"These are the latest {SHOWN} of {len(begun)}."))
    # A warm-up has no secret, so its marks do not compare with a real interview's.
    real = [past for past in debriefs if past.record.is_over and not past.record.warm_up]
    for name in dict.fromkeys(past.problem.name for past in real):
        scores = ["{} of {}".format(*past.score) for past in real if past.problem.name == name]
        if len(scores) > 1:
            parts.append(line(f"{', then '.join(scores)}.", lead=f"Marks met in {name}:"))
    return together(*parts)


def _row(past: Debrief) -> list[Rich]:
    record = past.record
    passed, adapted = record.first_pass(after_change=False), record.adapted_in
    title = f"{record.problem}, seed {record.seed}"
    if record.warm_up:
        title += ", warm-up"
    if record.partner:
        title += ", with a partner"
    # The marks of an interview that may still go on would tell which questions matter.
    is_counted = record.is_over and (not record.partner or record.partner_ticks is not None)
    return [
        plain(date.fromtimestamp(record.began or 0).isoformat()),
        plain(title),
        _bar(*past.score) if record.is_over else plain("not ended"),
        _bar(*past.agreed) if is_counted else plain("-"),
        plain("-" if passed is None else clock_time(passed)),
        plain("-" if adapted is None else clock_time(adapted)),
        plain("-" if record.partner else str(record.hints)),
    ]


def _bar(got: int, total: int) -> Rich:
    text = f"{got} of {total}"
    filled = tag("div", style=f"height:5px;width:{got / (total or 1):.0%};background:{BLUE}")
    return Rich(text, tag("div", text, tag("div", filled, style="width:5em;background:#8884")))

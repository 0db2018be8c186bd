"""One attempt as it is kept in the progress file. The rules are not kept: the seed gives them."""

from dataclasses import asdict, dataclass, field, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from cardtutor.course import progress_file
from cardtutor.games import GAMES
from cardtutor.games.script import Counts

VERSION = 2
# How a hand-in's counts were made. Under method 1, some took in faults other than their own.
METHOD = 2
PROBLEMS = {key: game.interview for key, game in sorted(GAMES.items()) if game.interview}
# Version 1 lacks these fields, or some of them. Their defaults turn it into version 2.
_ADDED_FIELDS = {"partner", "method", "list_opened_at", "not_understood", "partner_ticks"}
_LARGEST_TIME = 3e10  # Seconds. Beyond the year 3000, Windows cannot name the date.


@dataclass(frozen=True)
class Exchange:
    """A question put, or an assumption stated."""

    topic: str
    assumed: str  # Empty for a question.
    in_time: bool  # Before the first hand-in that depends on the rules.
    after_change: bool


@dataclass(frozen=True)
class NotUnderstood:
    """Words that the interviewer could not be sure of."""

    words: str
    chosen: str = ""  # The topic that the candidate then picked from those offered, if any.


@dataclass(frozen=True)
class HandInRecord:
    """One function, handed in once."""

    exercise: str
    passed: bool
    counts: Counts
    after_change: bool
    seconds: float = field(compare=False)  # On the interview's clock.
    misread: list[str]  # The topics on which it took another answer for granted.
    method: int = 1


@dataclass(kw_only=True)
class Record:
    version: int = VERSION
    id: str
    revision: int = 0  # Of two copies, the one with more changes is the true one.
    problem: str
    seed: int
    seed_was_drawn: bool
    warm_up: bool
    partner: bool = False  # A person asks and answers aloud, and the record hears none of it.
    created: float  # Seconds since 1970, as is `began`.
    began: float | None = None
    changed_at: float | None = None  # Seconds on the interview's clock, as is `ended_at`.
    ended_at: float | None = None
    own_questions: str | None = None
    exchanges: list[Exchange] = field(default_factory=list)
    not_understood: list[NotUnderstood] = field(default_factory=list)
    list_opened_at: float | None = None  # On the interview's clock. Version 1 did not note it.
    hints: int = 0
    results: list[HandInRecord] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # To the follow-ups.
    self_checks: list[int] = field(default_factory=list)  # The numbers of the marks ticked.
    partner_ticks: int | None = None  # How many points the partner ticked on the sheet.

    @property
    def is_changed(self) -> bool:
        return self.changed_at is not None

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def has_handed_in(self) -> bool:
        """Whether any code that depends on the secret rules has been handed in."""
        tasks = PROBLEMS[self.problem].tasks
        return any(not tasks[result.exercise].is_rule_free for result in self.results)

    @property
    def has_unanswered_words(self) -> bool:
        """If so, the candidate may have asked about any point, and we cannot say otherwise."""
        return any(not entry.chosen for entry in self.not_understood)

    @property
    def may_change_rule(self) -> bool:
        main = PROBLEMS[self.problem].main
        return not self.is_over and any(result.exercise == main for result in self.results)

    @property
    def ever_passed(self) -> set[str]:
        return {result.exercise for result in self.results if result.passed}

    @property
    def adapted_in(self) -> float | None:
        """Seconds from the rule change until the main function passed under it."""
        passed = self.first_pass(after_change=True)
        return None if passed is None else max(0, passed - (self.changed_at or 0))

    def since_change(self) -> dict[str, bool | None]:
        """Whether each function that must be adapted now passes. None if not handed in again."""
        problem = PROBLEMS[self.problem]
        latest = {r.exercise: r.passed for r in self.results if r.after_change}
        names = dict.fromkeys([*problem.wanted, *latest])
        return {name: latest.get(name) for name in names if not problem.tasks[name].is_rule_free}

    def first_pass(self, *, after_change: bool) -> float | None:
        """When the main function first passed, before the rule change or after it."""
        main = PROBLEMS[self.problem].main
        for result in self.results:
            if result.exercise == main and result.passed and result.after_change == after_change:
                return result.seconds
        return None


def load(folder: Path | None) -> tuple[list[Record], str]:
    """The readable attempts, oldest first, and anything that the candidate should be told."""
    data, note = progress_file.read(folder)
    records = [record for entry in data["interviews"] if (record := _read(entry))]
    if unread := len(data["interviews"]) - len(records):
        note = f"Stored interviews left aside, as damaged or from a newer cardlib: {unread}."
    return records, note


def save(folder: Path | None, record: Record, replacing: str = "") -> str:
    """Store an attempt, in place of itself or of another. Trouble comes back as a note."""

    def change(data: dict[str, Any]) -> None:
        entries = data["interviews"]
        for place, entry in enumerate(entries):
            if entry.get("id") == (replacing or record.id) and _read(entry):
                entries[place] = asdict(record)
                return
        entries.append(asdict(record))

    return progress_file.update(folder, change).note


def _read(entry: dict[str, Any]) -> Record | None:
    try:
        record: Record = _as(Record, entry)
    except (KeyError, TypeError):
        return None
    if not 1 <= record.version <= VERSION or record.problem not in PROBLEMS:
        return None
    record.version = VERSION
    problem = PROBLEMS[record.problem]
    topics = {topic.key for topic in (*problem.topics, *problem.asides)}
    counts = [count for result in record.results for count in result.counts.values()]
    is_sound = (
        all(exchange.topic in topics for exchange in record.exchanges)
        and all(entry.chosen in {"", *topics} for entry in record.not_understood)
        and all(result.exercise in problem.tasks for result in record.results)
        and all(len(count) == 2 and 0 <= count[0] <= count[1] for count in counts)
        and record.hints >= 0
        and (record.partner_ticks or 0) >= 0
    )
    return record if is_sound else None


def _as(kind: Any, value: Any) -> Any:
    """A value from JSON as the declared type, or else a KeyError or a TypeError."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else _as(parts[0], value)
    if origin is list and type(value) is list:
        return [_as(parts[0], item) for item in value]
    if origin is dict and type(value) is dict:
        return {key: _as(parts[1], item) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        stored = [f for f in fields(kind) if f.name not in _ADDED_FIELDS or f.name in value]
        return kind(**{f.name: _as(f.type, value[f.name]) for f in stored})
    if kind is float and type(value) in (int, float) and 0 <= value < _LARGEST_TIME:
        return value
    if kind is not float and type(value) is kind:
        return value
    raise TypeError(f"expected {kind}")

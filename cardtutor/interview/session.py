"""One interview as it goes on: every step that changes its record. It draws nothing."""

import random
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from cardlib.cards import quote
from cardtutor.games.script import FollowUp, Problem, Topic
from cardtutor.interview.hearing import Heard
from cardtutor.interview.judging import Judged, Table
from cardtutor.interview.record import (
    METHOD,
    PROBLEMS,
    Exchange,
    HandInRecord,
    NotUnderstood,
    Record,
    load,
    save,
)
from cardtutor.interview.secret import Secret, draw
from cardtutor.interview.typed import LONGEST_NOTE, Refusal, checked

_DRAWN_SEEDS = range(1000, 10_000)


def new_record(
    problem: Problem, seed: int | None, warm_up: bool, partner: bool, last: Record | None
) -> Record:
    """With no seed, one is drawn that does not give the last attempt's interview again."""

    def twist(seed: int) -> Any:
        secret = draw(problem, seed, warm_up)
        return secret.changed_rules if warm_up else secret.rules

    was_drawn = seed is None
    if seed is None:
        generator = random.SystemRandom()
        seed = generator.choice(_DRAWN_SEEDS)
        while last and twist(seed) == twist(last.seed):
            seed = generator.choice(_DRAWN_SEEDS)
    return Record(
        id=uuid.uuid4().hex,
        problem=problem.name,
        seed=seed,
        seed_was_drawn=was_drawn,
        warm_up=warm_up,
        partner=partner,
        created=time.time(),
    )


class Session:
    def __init__(self, record: Record, folder: Path | None, *, is_seed_fixed: bool) -> None:
        self.record, self.folder, self.is_seed_fixed = record, folder, is_seed_fixed
        self.problem = PROBLEMS[record.problem]
        self.note = ""  # Trouble with the progress file.
        self.last_heard: Heard | None = None  # For the panel to reply to. It is not stored.
        self.on_change: Callable[[], None] = lambda: None
        self._lock = threading.RLock()  # Clicks may arrive while a cell runs.

    @property
    def secret(self) -> Secret:
        return draw(self.problem, self.record.seed, self.record.warm_up)

    @property
    def rules(self) -> Any:
        return self.secret.changed_rules if self.record.is_changed else self.secret.rules

    @property
    def seconds(self) -> float:
        began, ended = self.record.began, self.record.ended_at
        if ended is not None:
            return ended
        return 0 if began is None else max(0, time.time() - began)

    @property
    def table(self) -> Table:
        record, problem = self.record, self.problem
        agreed = {exchange.topic for exchange in record.exchanges}
        if record.is_changed:
            agreed |= {topic.key for topic in self.secret.announced}
        # What was said aloud shows only in code that passes.
        if record.is_over or (record.partner and problem.main in record.ever_passed):
            agreed = {topic.key for topic in problem.topics}
        return Table(problem, self.rules, agreed, record.partner, record.has_unanswered_words)

    def attempts(self) -> list[Record]:
        """This problem's attempts, this one among them even if it could not be saved."""
        mine, (stored, _) = self.record, load(self.folder)
        return [*(r for r in stored if r.problem == mine.problem and r.id != mine.id), mine]

    def begin(self) -> None:
        with self._step():
            pass

    def write_down(self, questions: object) -> None:
        text = checked(questions, LONGEST_NOTE, may_be_empty=True)
        with self._step() as record:
            record.own_questions = text

    def note_heard(self, heard: Heard) -> None:
        """Record the points that some words raise, or else that they were not understood."""
        with self._step(starts_clock=bool(heard.topics)) as record:
            self.last_heard = heard
            for topic in heard.topics:
                _add_exchange(record, topic, heard.assumed)
            is_listed = any(entry.words == heard.words for entry in record.not_understood)
            if not heard.topics and not is_listed:
                record.not_understood.append(NotUnderstood(heard.words))

    def choose_offer(self, words: str, topic: Topic) -> None:
        """Ask one of the lines that were offered for these words."""
        with self._step() as record:
            self.last_heard = Heard(words, (topic,))
            _add_exchange(record, topic)
            record.not_understood = [
                NotUnderstood(words, topic.key) if entry.words == words else entry
                for entry in record.not_understood
            ]

    def raise_topic(self, topic: Topic, assumed: str = "") -> None:
        with self._step() as record:
            _add_exchange(record, topic, assumed)

    def note_list_opened(self) -> None:
        with self._step(starts_clock=False) as record:
            if record.list_opened_at is None:
                record.list_opened_at = self.seconds

    def take_hint(self, number: int | None = None) -> None:
        """The next one, or that of this number, which is taken once however often it is named."""
        with self._step() as record:
            wanted = record.hints + 1 if number is None else number
            if record.hints < wanted <= len(self.problem.hints):
                record.hints = wanted

    def hand_in(self, judged: Mapping[str, Judged], attempt_id: str, after_change: bool) -> None:
        """Judging takes time, so the caller says how things stood when it began."""
        if attempt_id != self.record.id:
            return
        with self._step() as record:
            for name, (report, counts, misread) in judged.items():
                if counts is None:
                    continue
                result = HandInRecord(
                    name, report.passed, counts, after_change, self.seconds, list(misread), METHOD
                )
                earlier = [past for past in record.results if past.exercise == name]
                # Running a cell again is not another try.
                if not earlier or earlier[-1] != result:
                    record.results.append(result)

    def change_rule(self) -> None:
        self.catch_up()
        if self.record.may_change_rule:
            with self._step() as record:
                if not record.is_changed:
                    record.changed_at = self.seconds

    def answer(self, follow_up: FollowUp, words: object) -> None:
        text = checked(words, LONGEST_NOTE)
        with self._step() as record:
            record.answers[follow_up.key] = text

    def end(self) -> None:
        with self._step() as record:
            record.ended_at = self.seconds

    def self_check(self, mark: int, is_true: bool) -> None:
        marks = len(self.problem.marks)
        if type(mark) is not int or not 1 <= mark <= marks:
            raise Refusal(f"Expected a mark from 1 to {marks}, but got {quote(mark)}.")
        with self._step(is_debriefing=True) as record:
            ticked = set(record.self_checks) - {mark}
            if is_true:
                ticked.add(mark)
            record.self_checks = sorted(ticked)

    def enter_partner_ticks(self, ticks: int | None) -> None:
        if not self.record.partner:
            raise Refusal("This interview has no partner: it was started without `partner=True`.")
        boxes = len(self.problem.marked_topics(self.secret.rules))
        if ticks is not None and (type(ticks) is not int or not 0 <= ticks <= boxes):
            raise Refusal(f"Expected from 0 to {boxes} ticks, but got {quote(ticks)}.")
        with self._step(is_debriefing=True) as record:
            record.partner_ticks = ticks

    def start_over(self, *, same_seed: bool = False) -> None:
        with self._lock:
            self.catch_up()
            old, self.last_heard = self.record, None
            seed = old.seed if same_seed or self.is_seed_fixed else None
            self.record = new_record(self.problem, seed, old.warm_up, old.partner, old)
            self.record.seed_was_drawn = not self.is_seed_fixed  # So that `start` finds it.
            self.note = save(self.folder, self.record, old.id if old.began is None else "")
        self.on_change()

    def resume(self, stored: Record | None, note: str) -> None:
        """Go on from the stored attempt if it is newer: another kernel may have started over."""
        with self._lock:
            mine = self.record
            if stored and (stored.created, stored.revision) > (mine.created, mine.revision):
                self.record, self.last_heard = stored, None
            self.note = self.note or note
        self.on_change()

    def catch_up(self) -> None:
        """Another kernel may have taken this interview further."""
        with self._lock:
            for stored in load(self.folder)[0]:
                if stored.id == self.record.id and stored.revision > self.record.revision:
                    self.record = stored

    @contextmanager
    def _step(self, *, is_debriefing: bool = False, starts_clock: bool = True) -> Iterator[Record]:
        """A draft of the record to change. After the end, only the debrief's own ticks are kept."""
        with self._lock:
            self.catch_up()
            draft = deepcopy(self.record)
            if draft.began is None and starts_clock:
                draft.began = time.time()
            yield draft
            if draft != self.record and (is_debriefing or not self.record.is_over):
                draft.revision += 1
                self.record, self.note = draft, save(self.folder, draft)
        self.on_change()


def _add_exchange(record: Record, topic: Topic, assumed: str = "") -> None:
    exchange = Exchange(topic.key, assumed, not record.has_handed_in, record.is_changed)
    if exchange not in record.exchanges:
        record.exchanges.append(exchange)

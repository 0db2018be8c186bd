"""One interview as it goes on. Every button of the panel is a method here."""

import random
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardlib.cards import printable, quote
from cardlib.games.script import Problem, Topic
from cardlib.house_rules import HouseRules
from cardlib.interview import debrief_view, dialogue, record
from cardlib.interview.debrief import debrief
from cardlib.interview.judging import HandIn, judge
from cardlib.interview.matching import Refusal, pick
from cardlib.interview.record import PROBLEMS, Exchange, Record, Result
from cardlib.interview.secret import Secret, draw
from cardlib.interview.times import clock_time
from cardlib.ui.rich import Rich, line

if TYPE_CHECKING:
    from cardlib.interview.panel import InterviewPanel

MAX_TEXT = 5000
_DRAWN_SEEDS = range(1000, 10_000)


def new_record(problem: Problem, seed: int | None, warm_up: bool, last: Record | None) -> Record:
    """With no seed, one is drawn that does not give the last attempt's interview again."""

    def twist(seed: int) -> HouseRules:
        secret = draw(problem, seed, warm_up)
        return secret.changed_rules if warm_up else secret.rules

    was_drawn = seed is None
    while seed is None or (was_drawn and last and twist(seed) == twist(last.seed)):
        seed = random.SystemRandom().choice(_DRAWN_SEEDS)
    return Record(
        id=uuid.uuid4().hex,
        problem=problem.name,
        seed=seed,
        seed_was_drawn=was_drawn,
        warm_up=warm_up,
        created=time.time(),
    )


class Interview:
    """A mock interview, from `start`. In a notebook it shows itself as a panel."""

    def __init__(self, attempt: Record, folder: Path | None, *, is_seed_fixed: bool) -> None:
        self._record, self._folder, self._is_seed_fixed = attempt, folder, is_seed_fixed
        self._problem = PROBLEMS[attempt.problem]
        self._note = ""  # Trouble with the progress file.
        self._lock = threading.RLock()  # Clicks may arrive while a cell runs.
        self._panel: InterviewPanel | None = None

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def rules(self) -> HouseRules:
        """The secret: the house rules now in force. It is for tests and the interviewer."""
        return self._rules(self._record.is_changed)

    @property
    def seconds(self) -> float:
        """The time on the clock."""
        began, ended = self._record.began, self._record.ended_at
        if ended is not None:
            return ended
        return 0 if began is None else max(0, time.time() - began)

    @property
    def questions(self) -> tuple[str, ...]:
        """What can be asked. Some of these matter, and some do not."""
        return tuple(topic.question for topic in self._secret.topics)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What can be assumed aloud."""
        return tuple(text for t in self._secret.topics for text in sorted(t.assumptions.values()))

    @property
    def follow_ups(self) -> tuple[str, ...]:
        return tuple(follow_up.question for follow_up in self._problem.follow_ups)

    def begin(self) -> None:
        """Start the clock. So does any other step, except a hand-in while the panel waits."""
        with self._step():
            pass

    def write_down(self, questions: str | Sequence[str]) -> None:
        """Note your own questions, before you look at the list."""
        if isinstance(questions, list | tuple) and all(isinstance(q, str) for q in questions):
            questions = "\n".join(questions)
        text = _own_words(questions)
        with self._step() as attempt:
            if not attempt.is_over:
                attempt.own_questions = text

    def ask(self, question: str) -> Rich:
        """Put one of `questions` to the interviewer. A few words of it are enough."""
        about = [" ".join(topic.assumptions.values()) for topic in self._secret.topics]
        place = pick(question, self.questions, "questions", about)
        return self._exchange(self._secret.topics[place], "")

    def assume(self, assumption: str) -> Rich:
        """State one of `assumptions`. The interviewer confirms it or corrects it."""
        text = self.assumptions[pick(assumption, self.assumptions, "assumptions")]
        topic = next(t for t in self._problem.topics if text in t.assumptions.values())
        return self._exchange(topic, text)

    def hint(self) -> Rich:
        """One more hint each time."""
        with self._step() as attempt:
            if not attempt.is_over:
                attempt.hints = min(attempt.hints + 1, len(self._problem.hints))
        return dialogue.hints(self._problem, attempt)

    def submit(self, *unnamed: object, **functions: Any) -> HandIn:
        """Hand in any of the functions, each by its name: `submit(winner=my_function)`."""
        dialogue.check_names(self._problem, unnamed, functions)
        self._catch_up()
        after_change, known = self._record.is_changed, self._known()
        judged = {
            name: judge(self._problem, name, function, self._rules(after_change), known)
            for name, function in functions.items()
        }
        reports = tuple(one.report for one in judged.values())
        if all(one.counts is None for one in judged.values()):
            return HandIn(reports)
        if self._panel and self._record.began is None:  # Most likely a cell of the last interview.
            return HandIn(reports, dialogue.NOT_BEGUN)
        with self._step() as attempt:
            for name, (report, counts, topics) in judged.items():
                if counts is not None and not attempt.is_over:
                    keys = [topic.key for topic in topics]
                    result = Result(name, report.passed, counts, after_change, self.seconds, keys)
                    earlier = [past for past in attempt.results if past.exercise == name]
                    if [result] != earlier[-1:]:  # Running a cell again is not another try.
                        attempt.results.append(result)
        step = dialogue.next_step(self._problem, attempt) if all(reports) or attempt.is_over else ""
        clock = f"Clock: {clock_time(self.seconds)}."
        return HandIn(reports, f"{step} {self._note}".strip(), clock)

    def change_rule(self) -> Rich:
        """Hear the one rule that changes. From then on, hand-ins are judged under it."""
        self._catch_up()
        if refusal := dialogue.why_no_change(self._problem, self._record):
            return line(refusal)
        with self._step() as attempt:
            if not attempt.is_changed:
                attempt.changed_at = self.seconds
        return dialogue.rule_change(self._problem, self._secret)

    def answer(self, follow_up: str, your_answer: str) -> Rich:
        """Answer one of `follow_ups`, and then see the model answer."""
        chosen = self._problem.follow_ups[pick(follow_up, self.follow_ups, "follow_ups")]
        text = _own_words(your_answer)
        if not text:
            raise Refusal("Type a few words first.")
        with self._step() as attempt:
            attempt.answers[chosen.key] = text
        return dialogue.model_answer(chosen, text)

    def debrief(self) -> Rich:
        """End the interview, stop the clock and go through the marks."""
        with self._step() as attempt:
            attempt.ended_at = self.seconds
        return debrief_view.whole(debrief(attempt), self._attempts())

    def self_check(self, mark: int, is_true: bool = True) -> None:
        """Tick, or untick, the self-check of one mark."""
        marks = len(self._problem.marks)
        if type(mark) is not int or not 1 <= mark <= marks:
            raise Refusal(f"Expected a mark from 1 to {marks}, but got {quote(mark)}.")
        with self._step() as attempt:
            others = set(attempt.self_checks) - {mark}
            attempt.self_checks = sorted(others | {mark} if is_true else others)

    def start_over(self, *, same_seed: bool = False) -> None:
        """Begin anew, keeping this attempt in the history. A seed given to `start` stays."""
        with self._lock:
            self._catch_up()
            old = self._record
            seed = old.seed if same_seed or self._is_seed_fixed else None
            self._record = new_record(self._problem, seed, old.warm_up, old)
            self._record.seed_was_drawn = not self._is_seed_fixed  # So that `start` finds it.
            self._save(replacing=old.id if old.began is None else "")
        self._show()

    def __repr__(self) -> str:
        title = f"{dialogue.title(self._problem, self._record)}, seed {self.seed}"
        lines = (
            f"{title}. Clock: {clock_time(self.seconds)}.",
            f'"{self._problem.prompt}"',
            dialogue.next_step(self._problem, self._record),
            self._note,
        )
        return printable("\n".join(filter(None, lines)))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from cardlib.interview.panel import InterviewPanel  # A script needs no widgets.

        if self._panel is None or self._panel.widget.comm is None:
            self._panel = InterviewPanel(self)
        return self._panel._repr_mimebundle_()

    @property
    def _secret(self) -> Secret:
        return draw(self._problem, self._record.seed, self._record.warm_up)

    def _rules(self, after_change: bool) -> HouseRules:
        return self._secret.changed_rules if after_change else self._secret.rules

    def _known(self) -> set[str]:
        if self._record.is_over:
            return {topic.key for topic in self._problem.topics}
        known = {exchange.topic for exchange in self._record.exchanges}
        if self._record.is_changed:
            known |= {topic.key for topic in self._secret.announced}
        return known

    def _exchange(self, topic: Topic, assumed: str) -> Rich:
        with self._step() as attempt:
            exchange = Exchange(topic.key, assumed, not attempt.has_handed_in, attempt.is_changed)
            if not attempt.is_over and exchange not in attempt.exchanges:
                attempt.exchanges.append(exchange)
        return dialogue.reply(topic, assumed, self.rules)

    def _attempts(self) -> list[Record]:
        """This problem's attempts, ending with this one."""
        stored, _ = record.load(self._folder)
        mine = self._record
        return [*(r for r in stored if r.problem == mine.problem and r.id != mine.id), mine]

    @contextmanager
    def _step(self) -> Iterator[Record]:
        with self._lock:
            self._catch_up()
            if self._record.began is None:
                self._record.began = time.time()
            yield self._record
            self._record.revision += 1
            self._save()
        self._show()

    def _catch_up(self) -> None:
        """Another kernel may have taken this interview further."""
        with self._lock:
            for stored in record.load(self._folder)[0]:
                if stored.id == self._record.id and stored.revision > self._record.revision:
                    self._record = stored

    def _save(self, replacing: str = "") -> None:
        self._note = record.save(self._folder, self._record, replacing)

    def _show(self) -> None:
        if self._panel:
            self._panel.refresh()


def _own_words(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Expected your words in quotes, but got {quote(text)}.")
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is {len(text):,} characters: expected at most {MAX_TEXT:,}.")
    return text.strip()

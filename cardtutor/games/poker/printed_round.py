"""Write the whole program. No one deal is right, so what it prints must agree with itself."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

from cardlib.poker import Category
from cardlib.ui.answer_forms import CARDS, RAISED
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import LONGEST_TEXT, CodeExercise, Program, Run
from cardtutor.checker.report import FAILED, PASSED, Cause, Failure, KindResult, Report

SEEDS = range(2000)
_REPLAYED = range(100)
_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_NAMES = "|".join(sorted(Category, key=len, reverse=True))  # "straight flush" before "straight".
_ANNOUNCEMENT = re.compile(rf"\b(?:a wins|b wins|tie): (?:{_NAMES})\b")
_KINDS = {
    "announcement": "the right announcement",
    "repeatable": "the same round for one seed",
    "varied": "a new round for each seed",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class PrintedRound(CodeExercise):
    params: tuple[str, ...] = ("seed",)
    announce: Program  # The right line for two hands.

    def run(self, answer: Any, rules: object = None) -> Run:
        def printed(seed: int) -> str:
            with redirect_stdout(io.StringIO()) as output:
                answer(seed)
            return f" {output.getvalue()}"[:LONGEST_TEXT]  # The space sets it apart from RAISED.

        return run_calls(self, answer, printed, [*SEEDS, *_REPLAYED])

    def lucky_kinds(self, rules: object) -> int:
        return len(_KINDS) - 1  # One true round, whatever the seed.

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped or len(run.answers) != len(SEEDS) + len(_REPLAYED):
            return run.report(self.name, run.stopped or FAILED)
        report = Report(self.name, FAILED, "", f"{len(SEEDS):,} seeds")
        for seed, text in zip([*SEEDS, *_REPLAYED], run.answers, strict=True):
            if text == RAISED:
                return replace(run.report(self.name, FAILED), failure=self._failure(seed))
            wanted = {
                "six different cards such as `Th`, A's three first": len(_cards(text)) == 6,
                "one line such as `B wins: flush`": len(_announcements(text)) == 1,
            }
            if lacking := [part for part, is_there in wanted.items() if not is_there]:
                message = f"It should print {', and '.join(lacking)}."
                failure = self._failure(seed, text)
                return replace(report, message=message, cause=Cause.WRONG_FORM, failure=failure)

        faults = {key: (message, failure) for key, message, failure in self._faults(run.answers)}
        kinds = tuple(KindResult(key, key not in faults, 1, name) for key, name in _KINDS.items())
        if not faults:
            message = "Every round is announced rightly, and a seed replays it."
            return replace(report, status=PASSED, message=message, kinds=kinds)
        message, failure = next(iter(faults.values()))
        return replace(
            report, message=message, cause=Cause.WRONG_ANSWERS, kinds=kinds, failure=failure
        )

    def _faults(self, texts: Sequence[str]) -> Iterator[tuple[str, str, Failure]]:
        deals = [_cards(text) for text in texts]
        for seed in SEEDS:
            a, b = deals[seed][:3], deals[seed][3:]
            if _announcements(texts[seed]) != {(right := self.announce(a, b)).lower()}:
                rows = ("A", CARDS.show(" ".join(a))), ("B", CARDS.show(" ".join(b)))
                failure = replace(self._failure(seed, texts[seed]), rows=rows, expected=right)
                yield "announcement", "The announcement does not fit the cards printed.", failure
                break
        if changed := [seed for seed in _REPLAYED if deals[seed] != deals[len(SEEDS) + seed]]:
            message = "The same seed gave two different rounds. Does `seed` drive the shuffle?"
            yield "repeatable", message, self._failure(changed[0])
        if (rounds := len(set(map(tuple, deals[: len(SEEDS)])))) < 0.99 * len(SEEDS):
            message = f"Too few rounds differ: {rounds:,}. Does `seed` drive the shuffle?"
            yield "varied", message, self._failure(SEEDS[-1], texts[SEEDS[-1]])

    def _failure(self, seed: int, text: str | None = None) -> Failure:
        printed = "" if text is None else " / ".join(text.strip().splitlines()) or "nothing printed"
        return Failure((("Seed", str(seed)),), printed, call=f"{self.name}({seed})")


def _cards(text: str) -> list[str]:
    """Each once, as a program may show the winning hand again."""
    return list(dict.fromkeys(_CARD.findall(text)))


def _announcements(text: str) -> set[str]:
    return set(_ANNOUNCEMENT.findall(re.sub(r"[ _-]+", " ", text.lower())))

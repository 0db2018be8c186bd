"""Write the whole program. No one deal is right, so what it prints must agree with itself."""

import io
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardtutor.checker.arguments import as_cards
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import LONGEST_TEXT, CodeExercise, Program, Run
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, NOT_CHECKED, PASSED, Cause, Failure, KindResult, Report
from cardtutor.exercises.screens.spellings import (
    CARD_IN_TEXT,
    CATEGORY_PATTERN,
    card_matched,
    cards_in,
    plain_words,
)

SEEDS = range(2000)
_REPLAYED = range(100)
_ANNOUNCEMENT = re.compile(rf"\b(?:a wins|b wins|tie): (?:{CATEGORY_PATTERN})\b")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_INSIDE_A_HAND = re.compile(r"[^\w.!:]*(?:and )?")  # What may stand between two of its cards.
_KINDS = {
    "announcement": "the right announcement",
    "repeatable": "the same round for one seed",
    "varied": "a new round for each seed",
}


class _Round(NamedTuple):
    """What was read in the text that one call printed."""

    seed: int
    text: str
    cards: list[str]  # A's three and then B's three, if all is well.
    announcements: set[str]  # In lower case.


class _PrintingFault(NamedTuple):
    key: str  # In _KINDS.
    message: str
    failure: Failure


@dataclass(frozen=True, kw_only=True, eq=False)
class PrintedRound(CodeExercise):
    params: tuple[str, ...] = ("seed",)
    announce: Program  # The right line for two hands.

    def run(self, answer: Any, rules: object = None) -> Run:
        def printed(seed: int) -> Outcome:
            with redirect_stdout(io.StringIO()) as output:
                answer(seed)
            return Outcome(printed=output.getvalue()[:LONGEST_TEXT])

        return run_calls(self, answer, printed, [*SEEDS, *_REPLAYED])

    def lucky_kinds(self, rules: object) -> int:
        return len(_KINDS) - 1  # One true round, whatever the seed.

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped or len(run.outcomes) != len(SEEDS) + len(_REPLAYED):
            return run.report(self.name, run.stopped or FAILED)
        rounds = []
        for seed, outcome in zip([*SEEDS, *_REPLAYED], run.outcomes, strict=True):
            if outcome.raised:
                return replace(run.report(self.name, FAILED), failure=self._call_of(seed))
            rounds.append(_read(seed, (outcome.printed or "")[:LONGEST_TEXT]))
            unreadable = self._report_unreadable(rounds[-1])
            if unreadable is not None:
                return unreadable

        first_plays, replays = rounds[: len(SEEDS)], rounds[len(SEEDS) :]
        faults = {fault.key: fault for fault in self._faults(first_plays, replays)}
        kinds = tuple(KindResult(key, key not in faults, 1, name) for key, name in _KINDS.items())
        tried = f"{len(SEEDS):,} seeds"
        if faults:
            _, message, failure = next(iter(faults.values()))
            report = Report(self.name, FAILED, message, tried, kinds)
            return replace(report, cause=Cause.WRONG_ANSWERS, failure=failure)
        message = (
            "In each round tried, the announcement fits the six cards printed. Different seeds "
            f"give different rounds, and the {len(_REPLAYED)} that were played again were the same."
        )
        if not any(self._right_line(one).startswith("Tie") for one in first_plays):
            message += " No round was a tie, so ties were not checked."
        return Report(self.name, PASSED, message, tried, kinds)

    def _report_unreadable(self, one: _Round) -> Report | None:
        """A report, unless the round has six different cards and one announcement."""
        missing = []
        if len(set(one.cards)) != 6:
            missing.append("six different cards such as `Th`, A's three first")
        if len(one.announcements) != 1:
            missing.append("one line such as `B wins: flush`")
        if not missing:
            return None
        if len(one.text) >= LONGEST_TEXT:
            status = NOT_CHECKED
            message = f"The checker reads only the first {LONGEST_TEXT:,} characters of a round."
        elif len(one.cards) > 6:
            status = NOT_CHECKED
            message = (
                f"The checker found {len(one.cards)} cards, and cannot tell which are the two "
                "hands. It can read three cards in a row for A, and then three for B."
            )
        else:
            status, message = FAILED, f"It should print {', and '.join(missing)}."
        failure = self._printed_by(one)
        return Report(self.name, status, message, cause=Cause.WRONG_FORM, failure=failure)

    def _right_line(self, one: _Round) -> str:
        return str(self.announce(one.cards[:3], one.cards[3:]))

    def _faults(self, rounds: list[_Round], replays: list[_Round]) -> Iterator[_PrintingFault]:
        """One example of each kind of fault that there is."""
        for one in rounds:
            right = self._right_line(one)
            if one.announcements != {right.lower()}:
                rows = ("A", as_cards(one.cards[:3])), ("B", as_cards(one.cards[3:]))
                failure = replace(self._printed_by(one), rows=rows, expected=right)
                message = "The announcement does not fit the cards printed."
                yield _PrintingFault("announcement", message, failure)
                break
        for one, replay in zip(rounds, replays, strict=False):
            if one.cards != replay.cards:
                message = "The same seed gave two different rounds. Does `seed` drive the shuffle?"
                yield _PrintingFault("repeatable", message, self._call_of(one.seed))
                break
        different = len({tuple(one.cards) for one in rounds})
        if different < 0.99 * len(rounds):
            message = f"Too few rounds differ: {different:,}. Does `seed` drive the shuffle?"
            yield _PrintingFault("varied", message, self._printed_by(rounds[-1]))

    def _call_of(self, seed: int) -> Failure:
        return Failure((("Seed", str(seed)),), call=f"{self.name}({seed})")

    def _printed_by(self, one: _Round) -> Failure:
        printed = " / ".join(one.text.strip().splitlines()) or "nothing printed"
        return replace(self._call_of(one.seed), given=printed)


def _read(seed: int, text: str) -> _Round:
    plain = _COLOUR_CODE.sub("", text)
    return _Round(seed, text, _cards_dealt(plain), set(_ANNOUNCEMENT.findall(plain_words(plain))))


def _cards_dealt(text: str) -> list[str]:
    """The cards of the two hands, or else all the different cards in the text.

    A hand is three cards in a row, so a word that looks like a card is not taken for one. A hand
    that is printed again counts once.

    >>> _cards_dealt("As dealt: Kh Jd 2s against 5d 5c 9h. B wins with 5s: 9h 5d 5c")
    ['Kh', 'Jd', '2s', '5d', '5c', '9h']
    """
    hands: list[list[str]] = []
    for row in _rows_of_cards(text):
        if len(row) not in (3, 6):
            continue
        for start in range(0, len(row), 3):
            hand = row[start : start + 3]
            if sorted(hand) not in map(sorted, hands):
                hands.append(hand)
    if len(hands) == 2:
        return hands[0] + hands[1]
    return list(dict.fromkeys(cards_in(text)))


def _rows_of_cards(text: str) -> list[list[str]]:
    """The cards of the text, grouped where they stand side by side on one line."""
    rows: list[list[str]] = []
    for line in text.splitlines():
        previous = None
        for match in CARD_IN_TEXT.finditer(line):
            if not (previous and _INSIDE_A_HAND.fullmatch(line, previous.end(), match.start())):
                rows.append([])
            rows[-1].append(card_matched(match))
            previous = match
    return rows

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
_PLAYER = re.compile(r"\b[AB]\b")
_KINDS = {
    "announcement": "the right announcement",
    "repeatable": "the same round for one seed",
    "varied": "a new round for each seed",
}


class _Row(NamedTuple):
    """Cards that stand side by side on one line."""

    cards: list[str]
    player: str  # "A" or "B" if the words before the cards name just that player, or else "".


class _Round(NamedTuple):
    """What was read in the text that one call printed."""

    seed: int
    text: str
    cards: list[str]  # A's three and then B's three, if all is well.
    announcements: set[str]  # In lower case.
    hands: list[_Row]  # Empty unless the cards stand in two rows of three.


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
            for report_on in self._report_unreadable, self._report_unclear_hands:
                if (report := report_on(rounds[-1])) is not None:
                    return report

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
            f"give different rounds, and the {len(_REPLAYED)} that were played again were the "
            "same. The layout and the letter case were not judged."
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

    def _report_unclear_hands(self, one: _Round) -> Report | None:
        """A report, if the layout leaves it in doubt that the first three cards are A's."""
        players = [hand.player for hand in one.hands]
        if players and all(players) and players != ["A", "B"]:
            status = FAILED
            message = (
                f"The two hands are labelled {players[0]} and then {players[1]}. It should print "
                "A's hand and then B's."
            )
        elif not one.hands and one.announcements != {self._right_line(one).lower()}:
            status = NOT_CHECKED
            message = (
                "The checker cannot tell which cards are A's, so it cannot judge the announcement. "
                "Print A's three cards side by side, and then B's."
            )
        else:
            return None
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
    hands = _two_hands(plain)
    cards = hands[0].cards + hands[1].cards if hands else list(dict.fromkeys(cards_in(plain)))
    return _Round(seed, text, cards, set(_ANNOUNCEMENT.findall(plain_words(plain))), hands)


def _two_hands(text: str) -> list[_Row]:
    """The two hands in the text, or an empty list if there are more or fewer.

    A hand is three cards in a row, so a word that looks like a card is not taken for one. A hand
    that is printed again counts once.

    >>> _two_hands("As dealt: Kh Jd 2s against B: 5d 5c 9h. B wins with 5s: 9h 5d 5c")
    [_Row(cards=['Kh', 'Jd', '2s'], player=''), _Row(cards=['5d', '5c', '9h'], player='B')]
    """
    hands: dict[tuple[str, ...], _Row] = {}
    for row in _rows_of_cards(text):
        if len(row.cards) == 3:
            hands.setdefault(tuple(sorted(row.cards)), row)
        elif len(row.cards) == 6:
            for cards in row.cards[:3], row.cards[3:]:
                hands.setdefault(tuple(sorted(cards)), _Row(cards, ""))
    return list(hands.values()) if len(hands) == 2 else []


def _rows_of_cards(text: str) -> list[_Row]:
    rows: list[_Row] = []
    heading = ""  # The line above, if it holds no card.
    for line in text.splitlines():
        end = 0  # Of the last card on this line.
        for match in CARD_IN_TEXT.finditer(line):
            before = line[end : match.start()]
            if end == 0:
                rows.append(_Row([], _player_named(before if before.strip() else heading)))
            elif not _INSIDE_A_HAND.fullmatch(before):
                rows.append(_Row([], _player_named(before)))
            rows[-1].cards.append(card_matched(match))
            end = match.end()
        heading = line if end == 0 else ""
    return rows


def _player_named(text: str) -> str:
    players = set(_PLAYER.findall(text))
    return players.pop() if len(players) == 1 else ""

"""Build the widget. After every change, what it shows must fit the cards in its menus.

`widget_user.py` uses the picker and records each screen. This file judges those screens.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from cardtutor.checker.arguments import as_cards
from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.report import FAILED, NOT_CHECKED, PASSED, Cause, Failure, Report
from cardtutor.exercises.screens.making import record_each, records
from cardtutor.exercises.screens.screen import Screen
from cardtutor.exercises.screens.spellings import cards_in, other_words_in, unmistakable_cards_in

_LONGEST_QUOTE = 200
_CLOSING_TAG = re.compile(r"</\w+>")


class PickerLogic(NamedTuple):
    """What a picker should say about a hand. A new picker is made and tried for each of these."""

    right_answer: Callable[[list[str]], str]
    remark: str = ""  # Added to the report if the picker fails with this logic.


class _Fault(NamedTuple):
    screen: Screen
    message: str
    earlier: Screen | None = None  # A different screen that was shown for the same cards.
    status: str = FAILED


@dataclass(frozen=True, kw_only=True, eq=False)
class PickerExercise(CodeExercise):
    """If the learner's function has a parameter, it is given each logic's `right_answer`."""

    hands: Sequence[Sequence[str]]
    logics: Sequence[PickerLogic]
    answer_name: str  # "card" or "category".
    answers_in: Callable[[str], list[str]]  # Finds every such answer in a text.
    allow_card_menus: bool = True  # If not, each card needs a menu of ranks and one of suits.
    allow_other_cards: bool = True  # If not, even a heading may name no card but those picked.
    fits_a_worksheet = False

    def run(self, answer: Any, rules: object = None) -> Run:
        def look(logic: PickerLogic) -> list[Screen]:
            from cardtutor.exercises.screens.widget_user import use_picker  # Loads ipywidgets.

            arguments = [logic.right_answer] if self.params else []
            return use_picker(lambda: answer(*arguments), self.hands, self.allow_card_menus)

        return record_each(self, answer, look, self.logics)

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return run.report(self.name, run.stopped)
        judges = []
        for logic, record in zip(self.logics, records(run), strict=True):
            if record is None:
                return run.report(self.name, FAILED)
            judges.append(_ScreenJudge(self, logic, [Screen(*screen) for screen in record]))
            if fault := next(judges[-1].faults(), None):
                return self._report_fault(fault, logic, run.printed)
        changes = sum(len(judge.screens) - 1 for judge in judges)
        return Report(self.name, PASSED, judges[0].summary(), f"{changes} changes of its menus")

    def _report_fault(self, fault: _Fault, logic: PickerLogic, printed: str) -> Report:
        if fault.status == NOT_CHECKED:
            return Report(self.name, NOT_CHECKED, fault.message)
        message = f"{fault.message} {logic.remark}".strip()
        if printed:
            message += " What it prints is not part of the picker: set the `value` of a label."
        rows = [("Picked", as_cards(fault.screen.hand))]
        if fault.earlier:
            rows.append(("It showed", _quoted(fault.earlier)))
        rows.append(("It shows", _quoted(fault.screen)))
        return Report(
            self.name,
            FAILED,
            message,
            cause=Cause.WRONG_ANSWERS,
            failure=Failure(tuple(rows)),
            printed=printed,
        )


class _ScreenJudge:
    """Judges all the screens of one picker."""

    def __init__(self, exercise: PickerExercise, logic: PickerLogic, screens: list[Screen]) -> None:
        self.exercise, self.right_answer, self.screens = exercise, logic.right_answer, screens
        self.hand_size = len(exercise.hands[0])
        self.opening = screens[0]
        # The screens after a change, once every menu has a choice. The opening screen is judged
        # last, so that a missing first call of the handler is not taken for a fault in its logic.
        self.changed = [screen for screen in screens[1:] if len(screen.hand) == self.hand_size]
        self.real_hands = [screen for screen in self.changed if not screen.has_repeat]
        self.repeats = [screen for screen in self.changed if screen.has_repeat]
        # Answers that are on every screen belong to a heading or a legend.
        self.legend = self._answers_on(self.changed[0])
        for screen in self.changed:
            self.legend &= self._answers_on(screen)

    def faults(self) -> Iterator[_Fault]:
        """Only the first is reported, so each kind comes before the kinds that it would cause."""
        yield from self._never_changes()
        yield from self._html_in_a_label()
        yield from self._missing_answers()
        yield from self._other_answers()
        yield from self._other_cards()
        yield from self._answers_for_repeats()
        yield from self._leftovers()
        yield from self._missing_messages()
        yield from self._wrong_cards()
        yield from self._wrong_opening()

    def summary(self) -> str:
        """What a picker with no faults was seen to do."""
        name = self.exercise.answer_name
        said = [f"It showed the right {name} each time, with no text left over from earlier picks."]
        if self.repeats:
            said.append(f"For a card picked twice, it showed a message and no {name}.")
            if all(set(screen.hand) <= set(cards_in(screen.text)) for screen in self.real_hands):
                said.append("The cards that it showed followed the menus.")
            said.append("The checker does not judge looks or wording, and presses no button.")
        else:
            said.append("The checker does not judge looks, and presses no button.")
        return " ".join(said)

    def _answers_on(self, screen: Screen) -> Counter[str]:
        return Counter(self.exercise.answers_in(screen.text))

    def _answers_given(self, screen: Screen) -> list[str]:
        return list(self._answers_on(screen) - self.legend)

    def _never_changes(self) -> Iterator[_Fault]:
        if all(screen.lines == self.opening.lines for screen in self.screens):
            yield _Fault(
                self.real_hands[0],
                "What your picker shows never changes when a card is chosen. Does each menu "
                "`observe` a handler, which sets the `value` of a widget in the box that you "
                "return?",
            )

    def _html_in_a_label(self) -> Iterator[_Fault]:
        for screen in self.changed:
            if _CLOSING_TAG.search(screen.text):
                yield _Fault(screen, "Your picker shows HTML as text. Put it in an `HTML` widget.")

    def _missing_answers(self) -> Iterator[_Fault]:
        for before, screen in pairwise(self.screens):
            if screen not in self.real_hands:
                continue
            right = self.right_answer(screen.hand)
            if right in self._answers_on(screen):
                continue
            message = f'Here your picker should say "{right}".'
            if screen.lines == before.lines:
                message += (
                    " The last change of a menu made no difference to it. Does every menu "
                    "`observe` the handler, and does the handler read all the menus afresh? "
                    "If so, the fault is in how it works out the answer."
                )
            elif given := self._answers_given(screen):
                message += f" It says {_listed(given)}."
            yield _Fault(screen, message)

    def _answers_for_repeats(self) -> Iterator[_Fault]:
        name = self.exercise.answer_name
        for screen in self.repeats:
            if given := self._answers_given(screen):
                yield _Fault(
                    screen,
                    f"One card is picked twice, yet your picker says {_listed(given)}. Name no "
                    f"{name} then, not even inside the message.",
                )

    def _leftovers(self) -> Iterator[_Fault]:
        first_seen: dict[tuple[str, ...], Screen] = {}
        for screen in self.changed:
            earlier = first_seen.setdefault(tuple(screen.hand), screen)
            if screen.lines != earlier.lines:
                yield _Fault(
                    screen,
                    "The checker came back to these cards, and your picker showed something "
                    "different. Nothing should be left over from earlier picks. Does the handler "
                    "replace every text each time, a warning and a picture too?",
                    earlier,
                )

    def _other_answers(self) -> Iterator[_Fault]:
        name = self.exercise.answer_name
        if not any(self._answers_given(screen) for screen in self.real_hands):
            yield _Fault(
                self.opening,
                f"Your picker names every {name} all the time, so the checker cannot tell which "
                "it means. It reads words, not colours or marks. Show the answer in a `Label` too.",
                status=NOT_CHECKED,
            )
        # If the "legend" is just the opening hand's answer, it is an answer that is never updated.
        is_stuck = len(self.opening.hand) == self.hand_size and list(self.legend) == [
            self.right_answer(self.opening.hand)
        ]
        for screen in self.real_hands:
            right = self.right_answer(screen.hand)
            given = list(self._answers_on(screen)) if is_stuck else self._answers_given(screen)
            if given != [right]:
                message = f'Here your picker should say "{right}", and name no other {name}.'
                if given:
                    message += f" It says {_listed(given)}."
                yield _Fault(screen, message)

    def _other_cards(self) -> Iterator[_Fault]:
        if self.exercise.allow_other_cards:
            return
        for screen in self.real_hands:
            named = unmistakable_cards_in(screen.text)
            if others := [card for card in named if card not in screen.hand]:
                yield _Fault(
                    screen,
                    f"Your picker also names {_listed(others)}. Name no other card, not even as "
                    "an example.",
                )

    def _missing_messages(self) -> Iterator[_Fault]:
        """A message is any word that is shown for a repeat and for no real hand."""
        usual_words = Counter({"none": 1})  # "None" comes from a function that forgot to return.
        for screen in self.real_hands:
            usual_words |= Counter(other_words_in(screen.text))
        for screen in self.repeats:
            words = Counter(other_words_in(screen.text))
            if words - usual_words:
                continue
            message = "One card is picked twice, and no message appears to say so."
            # The checker cannot tell a heading from a warning that is never cleared.
            for other in self.real_hands:
                if words and words <= Counter(other_words_in(other.text)):
                    message = (
                        "One card is picked twice, but the same words are there for "
                        f'{" ".join(other.hand)} too: "{_quoted(other)}". Either the message is '
                        "missing, or it is never cleared."
                    )
                    break
            yield _Fault(
                screen,
                f"{message} Show some words that are there for a repeat, and never for three "
                "different cards.",
            )

    def _wrong_cards(self) -> Iterator[_Fault]:
        """A picker need not show its cards. If it shows a whole hand, it must be the one picked."""
        for screen in self.changed:
            shown, picked = cards_in(screen.text), set(screen.hand)
            if len(shown) < self.hand_size or picked <= set(shown):
                continue
            # A message about a repeat may name that one card several times, and not the other.
            if not (screen.has_repeat and set(shown) <= picked):
                yield _Fault(
                    screen,
                    "The cards that your picker shows are not the cards in its menus. Does the "
                    "handler draw them afresh, from the menus, each time? If so, look at how it "
                    "writes a rank or a suit.",
                )

    def _wrong_opening(self) -> Iterator[_Fault]:
        """The checker ends on the opening hand, and that last screen has been found right."""
        last = self.screens[-1]
        if last.hand == self.opening.hand and last.lines != self.opening.lines:
            yield _Fault(
                self.opening,
                f'At the start, your picker should show what it later shows for these cards: "'
                f'{_quoted(last)}". Nothing has been changed yet, so call your handler once '
                "yourself, before you return the box.",
            )


def _quoted(screen: Screen) -> str:
    return " / ".join(screen.lines)[:_LONGEST_QUOTE] or "nothing"


def _listed(answers: list[str]) -> str:
    return " and ".join(f'"{answer}"' for answer in answers)

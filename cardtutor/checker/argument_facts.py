"""Facts that suit any exercise, chosen by what its arguments and right answers look like."""

from collections.abc import Sequence
from itertools import permutations
from operator import eq
from typing import Any

from cardlib.cards import CARD_NAMES, SUIT_NAMES
from cardtutor.checker import value_facts
from cardtutor.checker.arguments import Args, as_passed, is_left_out
from cardtutor.checker.card_facts import card_aspects, hand_aspects
from cardtutor.checker.features import (
    Aspect,
    Column,
    Fact,
    Relevance,
    Subject,
    either,
    one_for_each,
)
from cardtutor.checker.relation_facts import compared, of_two_arguments
from cardtutor.checker.text_facts import text_facts
from cardtutor.checker.values import is_number, text_of

# If an argument or the right answer takes at most this many values, each gets a fact of its own.
FEW_VALUES = 12
RIGHT_ANSWER = Subject("right answer", "the right answer")  # No parameter has a space in its name.


def argument_columns(params: Sequence[str], cases: Sequence[Args]) -> list[Column]:
    """With each value as the function receives it."""
    passed = [as_passed(args) for args in cases]
    return [
        Column(Subject(param, f"`{param}`"), [values[place] for values in passed])
        for place, param in enumerate(params)
    ]


def of_arguments(columns: Sequence[Column], is_about_cards: bool) -> list[Aspect]:
    aspects = []
    for column in columns:
        aspects += _each_of_few_values(column)
        if is_about_cards and _are_cards(column.values):
            aspects += card_aspects(column.subject, column.values)
        elif is_about_cards and _are_hands(column.values):
            aspects += _of_hands(column)
        elif not (is_about_cards and _are_suits(column.values)):
            aspects += of_values(column)
    for first, second in permutations(columns, 2):
        if is_about_cards and _are_hands(first.values):
            aspects += _hand_beside(first, second)
        else:
            aspects += of_two_arguments(first, second)
    return aspects


def of_left_out(params: Sequence[str], cases: Sequence[Args]) -> list[Aspect]:
    """For the parameters that have a default."""
    aspects = []
    for place, param in enumerate(params):
        left_out = [is_left_out(args[place]) for args in cases]
        if any(left_out):
            texts = f"`{param}` is left out", f"`{param}` is given"
            facts = either(f"{param}.left_out", *texts, bool, Relevance.CENTRAL)
            aspects.append(Aspect(left_out, facts))
    return aspects


def _are_cards(values: Sequence[Any]) -> bool:
    return all(isinstance(value, str) and value in CARD_NAMES for value in values)


def _are_hands(values: Sequence[Any]) -> bool:
    return all(isinstance(value, list) and _are_cards(value) for value in values)


def _are_suits(values: Sequence[Any]) -> bool:
    return all(value in SUIT_NAMES.values() for value in values)


def _each_of_few_values(column: Column) -> list[Aspect]:
    key, name = column.subject
    written, different = [], {}
    for value in column.values:
        written.append(text_of(value))
        different[written[-1]] = f"{name} is {written[-1]}"
        if len(different) > FEW_VALUES:
            return []
    return [Aspect(written, one_for_each(f"{key}.value", different, eq))]


def of_values(column: Column) -> list[Aspect]:
    """A column may mix types. Each type's facts then apply to the cases that have that type."""
    subject, values = column
    aspects = []

    def add(is_of_type: Sequence[bool], facts: list[Fact]) -> None:
        if not any(is_of_type):
            return
        # A list cannot be hashed, so its text stands for it in the aspect.
        texts = [repr(v) if fits else None for v, fits in zip(values, is_of_type, strict=True)]
        by_text = dict(zip(texts, values, strict=True))
        aspects.append(Aspect(texts, facts, read=by_text.__getitem__))

    texts = {value for value in values if isinstance(value, str)}
    number_facts = value_facts.number_facts(subject)
    if not any(isinstance(value, float) for value in values):
        number_facts += value_facts.digit_facts(subject)
    add([is_number(value) for value in values], number_facts)
    add([isinstance(value, str) for value in values], text_facts(subject, texts))
    add([isinstance(value, list | tuple) for value in values], value_facts.list_facts(subject))
    add(
        [value_facts.is_list_of_numbers(value) for value in values],
        value_facts.list_of_numbers_facts(subject),
    )
    add(
        [value_facts.is_list_of_number_pairs(value) for value in values],
        value_facts.list_of_number_pairs_facts(subject),
    )
    add([isinstance(v, dict | set) for v in values], value_facts.size_facts(subject, "item"))
    dicts = [value for value in values if isinstance(value, dict)]
    add([isinstance(value, dict) for value in values], value_facts.dict_facts(subject, dicts))
    return aspects


def of_answer_lengths(answers: Sequence[Any], columns: Sequence[Column]) -> list[Aspect]:
    """How a right answer's length stands to an argument's. It shows where items merge or go."""
    aspects = []
    for subject, values in columns:
        if all(isinstance(each, str | list | dict | set) for each in [*answers, *values]):
            key = f"{RIGHT_ANSWER.key},{subject.key}"
            names = f"the length of {RIGHT_ANSWER.text}", f"that of {subject.text}"
            lengths = list(zip(map(len, answers), map(len, values), strict=True))
            aspects.append(compared(key, *names, lengths))
    return aspects


def _of_hands(column: Column) -> list[Aspect]:
    subject, hands = column
    repeats = Fact(f"{subject.key}.repeats_card", f"{subject.text} repeats a card", bool)
    return [
        Aspect([len(hand) for hand in hands], value_facts.size_facts(subject, "card"), read=range),
        Aspect([len(set(hand)) < len(hand) for hand in hands], [repeats]),
        *hand_aspects(subject, hands),
    ]


def _hand_beside(hands: Column, other: Column) -> list[Aspect]:
    """How a list of cards stands to a suit, which another argument names or has."""
    key, hand = f"{hands.subject.key},{other.subject.key}", hands.subject.text
    suits: list[str | None]
    if _are_suits(other.values):
        suit, suits = f"the suit {other.subject.text}", [name[0] for name in other.values]
    elif _are_cards(other.values):
        suit, suits = f"the suit of {other.subject.text}", [card[1] for card in other.values]
    elif _are_hands(other.values):
        suit = f"the suit of the first card of {other.subject.text}"
        suits = [cards[0][1] if cards else None for cards in other.values]
    else:
        return []

    matches = [
        tuple(card[1] == wanted for card in cards) if wanted else None
        for cards, wanted in zip(hands.values, suits, strict=True)
    ]
    facts = [
        *either(
            f"{key}.holds_suit",
            f"{hand} holds a card of {suit}",
            f"{hand} holds no card of {suit}",
            any,
        ),
        Fact(f"{key}.several", f"{hand} holds several cards of {suit}", lambda m: sum(m) > 1),
        *one_for_each(
            f"{key}.first_has_suit",
            {
                True: f"the first card of {hand} is of {suit}",
                False: f"the first card of {hand} is not of {suit}",
            },
            lambda match, is_so: match and match[0] == is_so,
            Relevance.INCIDENTAL,
        ),
    ]
    return [Aspect(matches, facts)]

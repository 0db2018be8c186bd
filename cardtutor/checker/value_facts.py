"""Facts about a number, a text or a collection. They suit an argument and a right answer alike."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from operator import contains
from typing import Any

from cardtutor.checker.card_facts import order_facts
from cardtutor.checker.features import Fact, Relevance, Subject, either, one_for_each
from cardtutor.checker.values import is_number

CENTRAL, INCIDENTAL = Relevance.CENTRAL, Relevance.INCIDENTAL

# Each character of some texts gets a fact if there are at most this many different ones, and
# likewise each pair of neighbouring characters. With more, one would often fit by chance.
MOST_PIECES_OF_TEXT = 60


def number_facts(subject: Subject) -> list[Fact]:
    key, name = subject
    divisors = (100, 10, 5, 4, 3)  # Where several fit, the earliest says the most.

    return [
        Fact(f"{key}.zero", f"{name} is 0", lambda n: n == 0, CENTRAL),
        Fact(f"{key}.negative", f"{name} is negative", lambda n: n < 0, CENTRAL),
        Fact(f"{key}.positive", f"{name} is positive", lambda n: n > 0),
        *either(
            f"{key}.whole",
            f"{name} is a whole number",
            f"{name} is not a whole number",
            lambda n: n % 1 == 0,
        ),
        *one_for_each(
            f"{key}.at_least",
            {least: f"{name} is {least} or more" for least in (10, 100, 1000)},
            lambda n, least: n >= least,
            INCIDENTAL,
        ),
        Fact(f"{key}.even", f"{name} is even", lambda n: n % 2 == 0, INCIDENTAL),
        Fact(f"{key}.odd", f"{name} is odd", lambda n: n % 2 == 1, INCIDENTAL),
        *one_for_each(
            f"{key}.multiple_of",
            {divisor: f"{name} is a multiple of {divisor}" for divisor in divisors},
            lambda n, divisor: n % divisor == 0,
            INCIDENTAL,
        ),
        *one_for_each(
            f"{key}.no_multiple_of",
            {divisor: f"{name} is not a multiple of {divisor}" for divisor in divisors},
            lambda n, divisor: n % divisor != 0,
            INCIDENTAL,
        ),
    ]


def digit_facts(subject: Subject) -> list[Fact]:
    """For integers only. Among a float's 16 digits, some digit fits any failures by chance."""
    key, name = subject
    return [
        *one_for_each(
            f"{key}.last_digit",
            {digit: f"{name} ends in {digit}" for digit in range(10)},
            lambda n, digit: str(n).endswith(str(digit)),
            INCIDENTAL,
        ),
        *one_for_each(
            f"{key}.digit",
            {digit: f"{name} has the digit {digit}" for digit in range(10)},
            lambda n, digit: str(digit) in str(n),
            INCIDENTAL,
        ),
    ]


def size_facts(subject: Subject, item: str) -> list[Fact]:
    """About anything that has a length. `item` is what it is made of."""
    key, name = subject
    sizes = range(2, 7)
    return [
        Fact(f"{key}.empty", f"{name} is empty", lambda items: not items, CENTRAL),
        Fact(f"{key}.not_empty", f"{name} is not empty", len),
        Fact(f"{key}.size=1", f"{name} has 1 {item}", lambda items: len(items) == 1),
        *one_for_each(
            f"{key}.size",
            {size: f"{name} has {size} {item}s" for size in sizes},
            lambda items, size: len(items) == size,
            INCIDENTAL,
        ),
        Fact(f"{key}.several", f"{name} has several {item}s", lambda items: len(items) > 1),
        *one_for_each(
            f"{key}.size_at_least",
            {size: f"{name} has {size} or more {item}s" for size in sizes[1:]},
            lambda items, size: len(items) >= size,
            INCIDENTAL,
        ),
        *either(
            f"{key}.odd_size",
            f"the length of {name} is odd",
            f"the length of {name} is even",
            lambda items: len(items) % 2,
        ),
    ]


def _repeats(items: Collection[Any]) -> bool:
    return len({repr(item) for item in items}) < len(items)


def _repeats_in_a_row(items: Sequence[Any]) -> bool:
    return any(first == second for first, second in pairwise(items))


def _commonest_is_tied(items: Collection[Any]) -> bool:
    counts = [count for _, count in Counter(map(repr, items)).most_common(2)]
    return len(counts) == 2 and counts[0] == counts[1]


def _has_punctuation(text: str) -> bool:
    return any(not (character.isalnum() or character.isspace()) for character in text)


def text_facts(subject: Subject, texts: Collection[str]) -> list[Fact]:
    """`texts` are the values that the subject takes."""
    key, name = subject
    tests = {
        "capital": ("has a capital letter", lambda text: text != text.lower()),
        "lower_case": ("has a lower-case letter", lambda text: text != text.upper()),
        "digit": ("has a digit", lambda text: any(map(str.isdigit, text))),
        "space": ("has a space", lambda text: " " in text),
        "no_space": ("has no space", lambda text: " " not in text),
        "punctuation": ("has punctuation or a symbol", _has_punctuation),
        "two_spaces": ("has two spaces in a row", lambda text: "  " in text),
        "outer_space": ("starts or ends with white space", lambda text: text != text.strip()),
        "spare_space": (
            "has white space other than single spaces between words",
            lambda text: text != " ".join(text.split()),
        ),
        "tab_or_break": ("has a tab or a line break", lambda text: "\t" in text or "\n" in text),
        "repeats_word": ("repeats a word", lambda text: _repeats(text.split())),
        "repeats": ("repeats a character", _repeats),
        "repeats_in_a_row": ("has the same character twice in a row", _repeats_in_a_row),
        "ends_with_double": ("ends with a doubled character", lambda t: _repeats_in_a_row(t[-2:])),
    }
    facts = size_facts(subject, "character")
    facts += [Fact(f"{key}.{k}", f"{name} {words}", test) for k, (words, test) in tests.items()]
    for length in 1, 2:
        pieces = {text[at : at + length] for text in texts for at in range(len(text) - length + 1)}
        if len(pieces) <= MOST_PIECES_OF_TEXT:
            words = {piece: f"{name} contains {piece!r}" for piece in sorted(pieces)}
            facts += one_for_each(f"{key}.contains", words, contains, INCIDENTAL)
    return facts


def list_facts(subject: Subject) -> list[Fact]:
    """About a list or a tuple of anything."""
    key, name = subject
    return [
        *size_facts(subject, "item"),
        *either(f"{key}.repeats", f"{name} repeats an item", f"{name} repeats no item", _repeats),
        Fact(
            f"{key}.repeats_in_a_row", f"{name} has the same item twice in a row", _repeats_in_a_row
        ),
        Fact(
            f"{key}.ends_with_double",
            f"the last two items of {name} are equal",
            lambda items: _repeats_in_a_row(items[-2:]),
        ),
        Fact(
            f"{key}.commonest_tied",
            f"several items of {name} tie for the commonest",
            _commonest_is_tied,
        ),
        Fact(f"{key}.holds_none", f"{name} holds `None`", lambda items: None in items),
        Fact(
            f"{key}.holds_empty",
            f"{name} holds an empty item",
            lambda items: any(item in ("", [], (), {}) for item in items),
        ),
        Fact(
            f"{key}.holds_capital",
            f"an item of {name} has a capital letter",
            lambda items: any(isinstance(item, str) and item != item.lower() for item in items),
        ),
    ]


def is_list_of_numbers(value: object) -> bool:
    return isinstance(value, list | tuple) and all(map(is_number, value))


def list_of_numbers_facts(subject: Subject) -> list[Fact]:
    key, name = subject
    tests = {
        "holds_zero": (f"{name} holds 0", lambda ns: 0 in ns),
        "holds_negative": (f"{name} holds a negative number", lambda ns: ns and min(ns) < 0),
        "only_negative": (f"{name} holds only negative numbers", lambda ns: ns and max(ns) < 0),
        "holds_fraction": (
            f"{name} holds a number that is not whole",
            lambda ns: any(n % 1 for n in ns),
        ),
        "all_equal": (f"the numbers of {name} are all equal", lambda ns: len(set(ns)) == 1),
        "highest_repeated": (
            f"the highest number of {name} is repeated",
            lambda ns: ns and ns.count(max(ns)) > 1,
        ),
        "lowest_repeated": (
            f"the lowest number of {name} is repeated",
            lambda ns: ns and ns.count(min(ns)) > 1,
        ),
        # A loop often leaves its last step unfinished.
        "ends_rising": (
            f"the last number of {name} is greater than the one before",
            lambda ns: len(ns) > 1 and ns[-1] > ns[-2],
        ),
        "ends_falling": (
            f"the last number of {name} is less than the one before",
            lambda ns: len(ns) > 1 and ns[-1] < ns[-2],
        ),
    }
    facts = [Fact(f"{key}.{k}", words, test) for k, (words, test) in tests.items()]
    return [*facts, *order_facts(subject, "number")]

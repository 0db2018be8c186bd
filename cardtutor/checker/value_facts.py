"""Facts about a number or a collection. They suit an argument and a right answer alike."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, starmap
from operator import contains, eq, gt, lt
from typing import Any

from cardtutor.checker.card_facts import order_facts
from cardtutor.checker.features import Fact, Relevance, Subject, either, one_for_each
from cardtutor.checker.values import is_number

CENTRAL, INCIDENTAL = Relevance.CENTRAL, Relevance.INCIDENTAL

# Each key of some dictionaries gets a fact if there are at most this many different keys.
MOST_KEYS = 12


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


def repeats(items: Collection[Any]) -> bool:
    return len({repr(item) for item in items}) < len(items)


def repeats_in_a_row(items: Sequence[Any]) -> bool:
    return any(first == second for first, second in pairwise(items))


def _commonest_is_tied(items: Collection[Any]) -> bool:
    counts = [count for _, count in Counter(map(repr, items)).most_common(2)]
    return len(counts) == 2 and counts[0] == counts[1]


def dict_facts(subject: Subject, dicts: Iterable[dict[Any, Any]]) -> list[Fact]:
    """`dicts` are the values that the subject takes."""
    key, name = subject
    their_keys = dict.fromkeys(their_key for each in dicts for their_key in each)
    if len(their_keys) > MOST_KEYS:
        return []
    has = {each: f"{name} has the key {each!r}" for each in their_keys}
    lacks = {each: f"{name} has no key {each!r}" for each in their_keys}
    return [
        *one_for_each(f"{key}.has_key", has, contains, INCIDENTAL),
        *one_for_each(f"{key}.lacks_key", lacks, lambda items, k: k not in items, INCIDENTAL),
    ]


def list_facts(subject: Subject) -> list[Fact]:
    """About a list or a tuple of anything."""
    key, name = subject
    return [
        *size_facts(subject, "item"),
        *either(f"{key}.repeats", f"{name} repeats an item", f"{name} repeats no item", repeats),
        Fact(
            f"{key}.repeats_in_a_row", f"{name} has the same item twice in a row", repeats_in_a_row
        ),
        Fact(
            f"{key}.ends_with_double",
            f"the last two items of {name} are equal",
            lambda items: repeats_in_a_row(items[-2:]),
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


def is_list_of_number_pairs(value: object) -> bool:
    """Such as the scores of some matches, or some intervals."""
    if not isinstance(value, list | tuple):
        return False
    return all(is_list_of_numbers(item) and len(item) == 2 for item in value)


def list_of_number_pairs_facts(subject: Subject) -> list[Fact]:
    key, name = subject
    tests = {
        "equal_pair": ("two equal numbers", eq),
        "falling_pair": ("a first number that is greater than the second", gt),
        "rising_pair": ("a first number that is less than the second", lt),
    }
    return one_for_each(
        f"{key}.holds",
        {test_key: f"a pair in {name} has {words}" for test_key, (words, _) in tests.items()},
        lambda pairs, test_key: any(starmap(tests[test_key][1], pairs)),
    )

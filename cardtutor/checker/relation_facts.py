"""Facts about how one argument stands to another, such as "`saved` is at least `price`"."""

from collections.abc import Hashable, Sequence
from operator import contains, eq
from typing import Any

from cardtutor.checker.features import Aspect, Column, Fact, either, one_for_each
from cardtutor.checker.values import grouping_key, is_number

Pairs = Sequence[tuple[Any, Any]]  # The values of two arguments, in each case.


def of_two_arguments(first: Column, second: Column) -> list[Aspect]:
    """It is called for both orders of the two, so a fact need be written in only one direction."""
    key, a, b = f"{first.subject.key},{second.subject.key}", first.subject.text, second.subject.text
    pairs = list(zip(first.values, second.values, strict=True))
    if all(is_number(x) and is_number(y) for x, y in pairs):
        return [_of_two_numbers(key, a, b, pairs)]
    if not all(isinstance(x, str | list | dict | set) for x, _ in pairs):
        return []

    aspects = []
    if all(isinstance(y, str) or (is_number(y) and not isinstance(x, str)) for x, y in pairs):
        inside = either(f"{key}.contains", f"{b} is in {a}", f"{b} is not in {a}", bool)
        aspects.append(Aspect([y in x for x, y in pairs], inside))
    if all(is_number(y) for _, y in pairs):
        aspects.append(compared(key, f"the length of {a}", b, [(len(x), y) for x, y in pairs]))
    elif all(type(x) is type(y) for x, y in pairs):
        lengths = [(len(x), len(y)) for x, y in pairs]
        aspects.append(compared(key, f"the length of {a}", f"that of {b}", lengths))
    if all(isinstance(x, dict) and isinstance(y, dict) for x, y in pairs):
        aspects += _of_shared_items(key, a, b, "a key", pairs)
        aspects.append(_of_shared_keys(key, a, b, pairs))
    elif all(isinstance(x, list | set) and isinstance(y, list | set) for x, y in pairs):
        aspects += _of_shared_items(key, a, b, "an item", pairs)
    return aspects


def compared(key: str, a: str, b: str, pairs: Sequence[Hashable]) -> Aspect:
    """`a` and `b` name the two numbers of each pair."""
    facts = [
        Fact(f"{key}.longer", f"{a} is greater than {b}", lambda p: p[0] > p[1]),
        Fact(f"{key}.shorter", f"{a} is less than {b}", lambda p: p[0] < p[1]),
        *either(f"{key}.as_long", f"{a} equals {b}", f"{a} differs from {b}", lambda p: eq(*p)),
    ]
    return Aspect(pairs, facts)


def _of_two_numbers(key: str, a: str, b: str, pairs: Pairs) -> Aspect:
    facts = [
        Fact(f"{key}.equal", f"{a} equals {b}", lambda p: p[0] == p[1]),
        Fact(f"{key}.greater", f"{a} is greater than {b}", lambda p: p[0] > p[1]),
        Fact(f"{key}.at_least", f"{a} is at least {b}", lambda p: p[0] >= p[1]),
    ]
    if all(x % 1 == 0 and y % 1 == 0 for x, y in pairs):  # With floats, 1 % 0.05 is not 0.
        # Neither of these is true where the divisor is 0, and the words must allow for that.
        facts += one_for_each(
            f"{key}.remainder",
            {
                True: f"dividing {a} by {b} leaves a remainder",
                False: f"dividing {a} by {b} leaves no remainder",
            },
            lambda p, has_remainder: p[1] != 0 and (p[0] % p[1] != 0) == has_remainder,
        )
    return Aspect(pairs, facts)


def _of_shared_items(key: str, a: str, b: str, an_item: str, pairs: Pairs) -> list[Aspect]:
    sets = [(set(map(grouping_key, x)), set(map(grouping_key, y))) for x, y in pairs]
    shares = Fact(f"{key}.shares", f"{a} and {b} have {an_item} in common", bool)
    has_more = Fact(f"{key}.has_more", f"{a} has {an_item} that {b} lacks", bool)
    return [
        Aspect([bool(x & y) for x, y in sets], [shares]),
        Aspect([bool(x - y) for x, y in sets], [has_more]),
    ]


def _of_shared_keys(key: str, a: str, b: str, pairs: Pairs) -> Aspect:
    """How the values of two dictionaries compare, under the keys that both have."""

    def relations(x: dict[Any, Any], y: dict[Any, Any]) -> frozenset[str]:
        found = set()
        for shared in x.keys() & y.keys():
            if x[shared] == y[shared]:
                found.add("same")
            elif is_number(x[shared]) and is_number(y[shared]) and x[shared] > y[shared]:
                found.add("greater")
        return frozenset(found)

    texts = {
        "same": f"some key has the same value in {a} as in {b}",
        "greater": f"some key has a greater value in {a} than in {b}",
    }
    facts = one_for_each(f"{key}.shared_key", texts, contains)
    return Aspect([relations(x, y) for x, y in pairs], facts)

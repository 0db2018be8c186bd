"""Says what a group of wrong answers have in common, such as "your answer is 1 too high".

No text or list that a learner's code made up is ever quoted, since a class page may show it.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardtutor.checker.arguments import Args, as_passed
from cardtutor.checker.features import Symptom
from cardtutor.checker.forms import Form
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report_parts import Phrase
from cardtutor.checker.values import grouping_key, is_number, text_of

# The share of a group's failures that "most often" stands for. Below 1, a symptom survives where
# a second fault touches some of the same cases. Much lower, and coincidences get through.
MOST_OFTEN = 0.75
# An exact gap or factor is claimed only if this many answers show it. Any one answer has some gap.
FEWEST_FOR_A_PATTERN = 2
# The items of a short tuple, such as (day, month), are described one by one.
PLACES = ("first", "second", "third")


class WrongCall(NamedTuple):
    args: Args
    given: Outcome
    right: Outcome


class Behaviour(NamedTuple):
    phrase: Phrase
    is_always: bool  # Otherwise it is true of MOST_OFTEN of the calls, or more.


class _Test(NamedTuple):
    phrase: Phrase
    holds: Callable[[WrongCall], object]
    is_vague: bool = False


@dataclass(frozen=True)
class Describer:
    form: Form
    own_symptoms: Sequence[Symptom]  # The exercise's. They are preferred to the general ones.
    quotable: Mapping[Hashable, str]  # Answers that the exercise itself spells, by Outcome.key.

    def behaviour(self, calls: Sequence[WrongCall]) -> Behaviour | None:
        """A sharp description is preferred to a vague one, and then "always" to "most often"."""
        tests = [*self._sharpest_tests(calls), *self._value_tests(calls)]
        for is_vague in False, True:
            for share in 1, MOST_OFTEN:
                for test in tests:
                    if test.is_vague == is_vague and _holds_for(share, test, calls):
                        return Behaviour(test.phrase, is_always=share == 1)
        return None

    def _sharpest_tests(self, calls: Sequence[WrongCall]) -> Iterator[_Test]:
        """For calls that gave no usable answer, or that all gave the same one."""
        yield from _NO_ANSWER
        what = "one of those allowed" if self.form.choices else "in the form asked for"
        yield _Test(
            Phrase("wrong_form", f"your answer is not {what}"),
            lambda call: call.given.is_unreadable,
        )
        yield from _SIDE_EFFECTS
        yield from self._quoting(calls, count=1)

    def _value_tests(self, calls: Sequence[WrongCall]) -> Iterator[_Test]:
        yield from map(_on_values, [*_exact_gap(calls), *self.own_symptoms, *_exact_factor(calls)])
        yield from self._quoting(calls, count=2)
        yield from map(_on_values, [*_GENERAL, *_of_tuple_items(calls)])

    def _quoting(self, calls: Sequence[WrongCall], count: int) -> Iterator[_Test]:
        """Such as "you answer 'flush' or 'pair'", for the commonest `count` answers."""
        if not self.quotable or (count > 1 and all(is_number(c.right.value) for c in calls)):
            return  # Of numbers, "too high" says more than a list does.
        keys = [key for key, _ in Counter(call.given.key for call in calls).most_common(count)]
        if len(keys) == count and all(key in self.quotable for key in keys):
            answers = " or ".join(self.quotable[key] for key in keys)
            values = {
                call.given.key: text_of(call.given.value)
                for call in calls
                if call.given.key in keys
            }
            phrase = Phrase(
                f"answers={','.join(values[key] for key in keys)}", self.form.saying.format(answers)
            )
            yield _Test(phrase, lambda call: call.given.key in keys)


def _holds_for(share: float, test: _Test, calls: Sequence[WrongCall]) -> bool:
    misses_left = (1 - share) * len(calls)
    for call in calls:
        if not test.holds(call):
            misses_left -= 1
            if misses_left < 0:
                return False
    return True


def _on_values(symptom: Symptom) -> _Test:
    def holds(call: WrongCall) -> object:
        args, given, right = call
        are_answers = given.has_answer and right.has_answer
        return are_answers and symptom.holds(args, given.value, right.value)

    return _Test(Phrase(symptom.key, symptom.text), holds, symptom.is_vague)


def _same(given: Any, right: Any) -> bool:
    return agree(Outcome(given), Outcome(right))


_NO_ANSWER = [
    _Test(
        Phrase("raises", "your code raises an exception"),
        lambda call: call.given.raised and not call.right.raised,
    ),
    _Test(
        Phrase("raises_another", "you raise an exception of another class"),
        lambda call: call.given.raised and call.right.raised not in ("", call.given.raised),
    ),
    _Test(
        Phrase("does_not_raise", "you raise no exception"),
        lambda call: call.right.raised and not call.given.raised,
    ),
    _Test(
        Phrase("returns_none", "you return `None`"),
        lambda call: call.given.returned_none and not call.right.returned_none,
    ),
]
_SIDE_EFFECTS = [
    _Test(
        Phrase("prints_wrongly", "what you print is wrong"),
        lambda call: call.given.printed != call.right.printed,
    ),
    _Test(
        Phrase("leaves_arguments", "you do not leave the arguments as they should be"),
        lambda call: not _same(call.given.arguments, call.right.arguments),
    ),
]


# Numbers


def _of_type(kind: Callable[[Any], bool], test: Callable[[Any, Any], object]) -> Callable[..., Any]:
    """A symptom's test that applies only if both values are of one kind."""
    return lambda _args, given, right: kind(given) and kind(right) and test(given, right)


def _is_finite(value: Any) -> bool:
    return is_number(value) and math.isfinite(value)


def _numbers(test: Callable[[Any, Any], object]) -> Callable[..., Any]:
    return _of_type(_is_finite, test)


def _number_pairs(calls: Sequence[WrongCall]) -> list[tuple[float, float]]:
    pairs = [(call.given.value, call.right.value) for call in calls]
    return [(given, right) for given, right in pairs if _is_finite(given) and _is_finite(right)]


def _commonest(numbers: Sequence[float]) -> float | None:
    counts = Counter(float(f"{number:.10g}") for number in numbers).most_common(1)
    return counts[0][0] if counts and counts[0][1] >= FEWEST_FOR_A_PATTERN else None


def _exact_gap(calls: Sequence[WrongCall]) -> list[Symptom]:
    gap = _commonest([float(given) - right for given, right in _number_pairs(calls)])
    return [_is_out_by(gap, "your answer")] if gap else []


def _is_out_by(gap: float, name: str) -> Symptom:
    text = f"{name} is {abs(gap):.10g} too {'high' if gap > 0 else 'low'}"
    holds = _numbers(lambda given, right: _same(float(given) - right, gap))
    return Symptom(f"gap={gap:.10g}", text, holds)


def _exact_factor(calls: Sequence[WrongCall]) -> list[Symptom]:
    factor = _commonest([given / right for given, right in _number_pairs(calls) if right])
    if factor is None or factor <= 0 or factor == 1:
        return []
    text = f"your answer is {factor:.10g} times the right one"
    holds = _numbers(lambda given, right: right and _same(given / right, factor))
    return [Symptom(f"factor={factor:.10g}", text, holds)]


def is_one_exact_gap(calls: Sequence[WrongCall]) -> bool:
    """Are all these answers too high, or too low, by the same amount?"""
    return any(_holds_for(1, _on_values(symptom), calls) for symptom in _exact_gap(calls))


# Short tuples


def _are_short_tuples(given: Any, right: Any) -> bool:
    if not (isinstance(right, tuple) and isinstance(given, list | tuple)):
        return False
    return 1 < len(given) == len(right) <= len(PLACES)


def _of_tuple_items(calls: Sequence[WrongCall]) -> list[Symptom]:
    """The sharpest first: an item is always one number, is out by one amount, or is just wrong."""
    pairs = [(call.given.value, call.right.value) for call in calls]
    pairs = [pair for pair in pairs if _are_short_tuples(*pair)]
    numbers, gaps, alone = [], [], []
    for place, word in enumerate(PLACES):
        items = [(given[place], right[place]) for given, right in pairs if place < len(right)]
        wrong = [(g, r) for g, r in items if _is_finite(g) and _is_finite(r) and not _same(g, r)]
        name = f"the {word} item of your answer"
        if (number := _commonest([given for given, _ in wrong])) is not None:
            numbers.append(_item_is(number, place, name))
        if gap := _commonest([float(given) - right for given, right in wrong]):
            gaps.append(_item_is_out_by(gap, place, name))
        alone.append(_only_item_is_wrong(place, name))
    return [*numbers, *gaps, *alone]


def _item(place: int, test: Callable[..., Any]) -> Callable[..., Any]:
    """A symptom's test that looks at one item of both values."""

    def holds(args: Args, given: Any, right: Any) -> Any:
        has_item = _are_short_tuples(given, right) and place < len(right)
        return has_item and test(args, given[place], right[place])

    return holds


def _item_is(number: float, place: int, name: str) -> Symptom:
    holds = _numbers(lambda given, right: _same(given, number) and not _same(given, right))
    return Symptom(f"item {place}={number:.10g}", f"{name} is {number:.10g}", _item(place, holds))


def _item_is_out_by(gap: float, place: int, name: str) -> Symptom:
    key, text, holds, _ = _is_out_by(gap, name)
    return Symptom(f"item {place} {key}", text, _item(place, holds))


def _only_item_is_wrong(place: int, name: str) -> Symptom:
    def holds(_args: Args, given: Any, right: Any) -> bool:
        if not _are_short_tuples(given, right):
            return False
        return [at for at in range(len(right)) if not _same(given[at], right[at])] == [place]

    return Symptom(f"only item {place}", f"only {name} is wrong", holds)


# Text, lists and dictionaries


def _texts(test: Callable[[Any, Any], object]) -> Callable[..., Any]:
    return _of_type(lambda value: isinstance(value, str), test)


def _lists(test: Callable[[Any, Any], object]) -> Callable[..., Any]:
    return _of_type(lambda value: isinstance(value, list | tuple), test)


def _collections(test: Callable[[Any, Any], object]) -> Callable[..., Any]:
    return _of_type(lambda value: isinstance(value, list | tuple | set | frozenset), test)


def _dicts(test: Callable[[Any, Any], object]) -> Callable[..., Any]:
    return _of_type(lambda value: isinstance(value, dict), test)


def _items(values: Any) -> Counter[Hashable]:
    return Counter(map(grouping_key, values))


def _is_an_argument(args: Args, given: Any, right: Any) -> bool:
    is_changed = not _same(given, right)
    return is_changed and not is_number(given) and any(_same(given, a) for a in as_passed(args))


def _is_another_type(_args: Args, given: Any, right: Any) -> bool:
    families = (str, int | float, list | tuple, set | frozenset, dict)
    return any(isinstance(right, each) and not isinstance(given, each) for each in families)


def _has_extra_zeros(given: dict[Any, Any], right: dict[Any, Any]) -> bool:
    without = {key: value for key, value in given.items() if key in right or value != 0}
    return len(without) < len(given) and _same(without, right)


def _vague(key: str, text: str, holds: Callable[..., Any]) -> Symptom:
    return Symptom(key, text, holds, is_vague=True)


# In each test, `g` is the value given and `r` the right one.
_GENERAL = [
    Symptom("other_type", "you return another type of value", _is_another_type),
    Symptom("zero", "you answer 0", _numbers(lambda g, r: g == 0 != r)),
    Symptom("sign", "your answer has the wrong sign", _numbers(lambda g, r: g == -r != 0)),
    Symptom(
        "rounded_down",
        "your answer is the right one, rounded down",
        _numbers(lambda g, r: g == math.floor(r) != r),
    ),
    Symptom(
        "rounded_up",
        "your answer is the right one, rounded up",
        _numbers(lambda g, r: g == math.ceil(r) != r),
    ),
    Symptom("empty_list", "you return an empty list", _lists(lambda g, r: r and not g)),
    Symptom("empty_text", "you return empty text", _texts(lambda g, r: r and not g)),
    Symptom(
        "letter_case",
        "your answer differs only in its capital letters",
        _texts(lambda g, r: g != r and g.lower() == r.lower()),
    ),
    Symptom(
        "spaces",
        "your answer differs only in its spaces",
        _texts(lambda g, r: g != r and "".join(g.split()) == "".join(r.split())),
    ),
    Symptom("unchanged", "you return an argument unchanged", _is_an_argument),
    Symptom(
        "text_order",
        "you return the right characters in another order",
        _texts(lambda g, r: g != r and sorted(g) == sorted(r)),
    ),
    Symptom(
        "text_end",
        "the end of your answer is missing",
        _texts(lambda g, r: g != r and r.startswith(g)),
    ),
    Symptom(
        "text_start",
        "the start of your answer is missing",
        _texts(lambda g, r: g != r and r.endswith(g)),
    ),
    Symptom(
        "text_after",
        "you return the right text with more after it",
        _texts(lambda g, r: g != r and g.startswith(r)),
    ),
    Symptom(
        "text_before",
        "you return the right text with more before it",
        _texts(lambda g, r: g != r and g.endswith(r)),
    ),
    Symptom(
        "order",
        "you return the right items in another order",
        _lists(lambda g, r: not _same(g, r) and _items(g) == _items(r)),
    ),
    Symptom(
        "last_item", "you leave out the last item", _lists(lambda g, r: r and _same(g, r[:-1]))
    ),
    Symptom(
        "first_item", "you leave out the first item", _lists(lambda g, r: r and _same(g, r[1:]))
    ),
    Symptom(
        "repeats_items",
        "you return the right items, but some too often",
        _lists(lambda g, r: _items(g) > _items(r) and _items(g).keys() == _items(r).keys()),
    ),
    Symptom(
        "dict_values",
        "your keys are right, but not their values",
        _dicts(lambda g, r: g.keys() == r.keys() and not _same(g, r)),
    ),
    Symptom(
        "zero_keys",
        "you return extra keys whose value is 0",
        _dicts(_has_extra_zeros),
    ),
    _vague("too_high", "your answer is too high", _numbers(lambda g, r: g > r)),
    _vague("too_low", "your answer is too low", _numbers(lambda g, r: g < r)),
    _vague("too_many", "you return too many items", _collections(lambda g, r: len(g) > len(r))),
    _vague("too_few", "you return too few items", _collections(lambda g, r: len(g) < len(r))),
    _vague("too_long", "your answer is too long", _texts(lambda g, r: len(g) > len(r))),
    _vague("too_short", "your answer is too short", _texts(lambda g, r: len(g) < len(r))),
    _vague("extra_keys", "you return keys that do not belong", _dicts(lambda g, r: g.keys() - r)),
    _vague("missing_keys", "you leave out some keys", _dicts(lambda g, r: r.keys() - g)),
]

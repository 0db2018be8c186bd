"""Answers are values: when two agree, how they are shown, and how they cross a process."""

import enum
import json
import math
import random
from collections import Counter, namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from cardlib import Card, ui
from cardtutor import check
from cardtutor.authoring import every_card, exercise
from cardtutor.checker import outcome_json
from cardtutor.checker.exercise import Run
from cardtutor.checker.forms import DATA, NUMBER, TRUTH, one_of
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.values import Unreadable
from cardtutor.exercises import EXERCISES

NEARLY = 0.1 + 0.2
Size = enum.IntEnum("Size", "SMALL LARGE")
Point = namedtuple("Point", "x y")


@pytest.fixture(autouse=True)
def catalogue_restored():
    before = dict(EXERCISES)
    yield
    EXERCISES.clear()
    EXERCISES.update(before)


def declared(key, cases, **options):
    @exercise(cases=cases, **options)
    def task(x):
        """Do it."""
        return key(x)

    return EXERCISES["task"]


def across_a_process(task, function):
    return task.judge(task.read_run(task.run(function).to_json()))


# Agreeing


def test_two_ways_to_compound_interest_agree():
    @exercise(cases=[(p, years) for p in (1, 100, 250, 1000, 12345) for years in range(0, 700, 3)])
    def savings(p, years):
        """Add 5% a year."""
        return p * 1.05**years

    def by_a_loop(p, years):
        for _ in range(years):
            p += p * 0.05
        return p

    assert check("savings", by_a_loop).passed
    assert across_a_process(EXERCISES["savings"], by_a_loop).passed
    assert not check("savings", lambda p, years: round(by_a_loop(p, years), 2)).passed


def test_a_float_that_is_exactly_the_whole_number_agrees():
    declared(lambda n: 2**n, range(200))
    assert check("task", lambda n: 2.0**n).passed
    declared(lambda n: 3**n, range(200))
    assert "Wrong on 166 of 200" in str(check("task", lambda n: float(3**n)))


@pytest.mark.parametrize(
    ("given", "right"),
    [
        (0.1 * 30, 3),
        (3, 3.0000000000000004),
        (1.2345678905, 1.23456789049999),  # They round to different ten digits.
        (math.sin(2 * math.pi), 0),
        (10**23, 1e23),
        (4e15 + 1, 4e15),
        (math.nan, float("nan")),
        (math.inf, math.inf),
        (Fraction(1, 3), 1 / 3),
        (Fraction(3**90), 3**90),
        (Decimal("0.3"), NEARLY),
        (np.float64(0.5), 0.5),
        (np.int64(2), Size.LARGE),
        (np.bool_(True), True),
        (np.array([[1, 2]]), [(1, 2)]),
        (iter([range(2)]), ([0, 1],)),
        (Card("Th"), "Th"),
        (complex(NEARLY, 1), 0.3 + 1j),
        ({NEARLY, 1, math.nan}, frozenset({1.0, 0.3, float("nan")})),
        ({(NEARLY, "a"), (0.3, "b")}, {(0.3, "a"), (NEARLY, "b")}),
        ({NEARLY: [{"a": (NEARLY,)}], 2: None}, {2: None, 0.3: [{"a": [0.3]}]}),
        (Counter("aab"), {"b": 1, "a": 2}),
    ],
)
def test_values_that_agree(given, right):
    assert agree(DATA.read(given), DATA.read(right))


@pytest.mark.parametrize(
    ("given", "right"),
    [
        (True, 1),
        (0, False),
        ([True], [1]),
        ({True}, {1}),
        ({1: "a"}, {True: "a"}),
        ("1", 1),
        (b"a", "a"),
        (None, 0),
        (10**20 + 1, 10**20),
        (10**15 + 1, 1e15),
        (5e11 + 1, 5e11),
        (1e23, 10**23),
        (5_000_000_000.5, 5_000_000_000),
        (10**12 + 0.25, 10**12),
        (10**5000, 1.5),
        ([10**5000], [1]),
        (Fraction(10**400, 3), 1.5),
        (0.33333333, 1 / 3),
        (1e-11, 0),
        (math.nan, 1.0),
        (math.inf, -math.inf),
        (math.inf, 10**300),
        ([1, 2], [2, 1]),
        ([1], [1, 1]),
        ([1], {1}),
        (set(), {}),
        ({0.3, NEARLY}, {0.3, 0.4}),
        ({"a": 1}, {"a": 2}),
        ("a b", "a  b"),
        (["a"], "a"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_that_differ(given, right):
    assert not agree(DATA.read(given), DATA.read(right))


def test_all_that_a_call_did_is_compared_but_not_how_it_was_written():
    right = Outcome(1, printed="hi\n", arguments=[[0.3]])
    assert agree(right._replace(arguments=[[NEARLY]], written="one"), right)
    assert not agree(right._replace(printed="hi"), right)
    assert not agree(right._replace(arguments=[[0.4]]), right)
    assert not agree(Outcome(raised="KeyError"), Outcome())
    assert not agree(Outcome(raised="KeyError"), Outcome(raised="ValueError"))


def test_one_will_do_for_true_but_true_is_not_a_number():
    assert agree(TRUTH.read(1), TRUTH.read(True))
    assert TRUTH.read(2).is_unreadable and NUMBER.read(True).is_unreadable


def test_a_list_that_a_later_call_changes_is_kept_as_it_was_returned():
    declared(lambda n: [n], range(3))
    shared = [0]
    assert check("task", lambda n: shared.__setitem__(0, n) or shared).passed


def test_a_list_that_holds_itself_is_a_wrong_answer():
    declared(lambda n: [n], range(3))
    endless = []
    endless += [endless, endless]
    assert across_a_process(EXERCISES["task"], lambda n: endless).status == "failed"


# Words


def test_a_sign_is_part_of_a_word():
    declared(lambda x: x, ["O+", "O-"], one_of=["O+", "O-"])
    assert not check("task", lambda x: x.rstrip("-")).passed
    assert check("task", lambda x: f" {x.lower()} ").passed


@pytest.mark.parametrize(
    "choices",
    [["mm", "Mm"], ["re-sign", "re sign", "re_sign"], ["-1", "1"], ["-", "_", " ", ""], ["?", "!"]],
)
def test_no_choice_is_taken_for_another(choices):
    form = one_of(*choices)
    assert [form.read(choice).value for choice in choices] == choices
    declared(lambda x: x, choices, one_of=choices)
    for constant in choices:
        assert f"Wrong on {len(choices) - 1} of" in str(check("task", lambda x, c=constant: c))


def test_a_spelling_that_fits_two_choices_is_neither():
    assert one_of("mm", "Mm").read("MM").is_unreadable


def test_raising_is_not_answering_with_an_exclamation_mark():
    task = declared(lambda n: "!" if n else ".", [0, 1], one_of=["!", "."])

    def raises(n):
        return ["."][n]

    for report in check("task", raises), across_a_process(task, raises):
        assert not report.passed and "IndexError" in str(report)
    assert across_a_process(task, lambda n: ".!"[n]).passed


# Showing


@pytest.mark.parametrize(
    ("returned", "shown"),
    [
        ((2, 3), "(2, 3)"),
        ([(2,), {"b": 2.0, "a": None}], "[(2,), {'b': 2.0, 'a': None}]"),
        ({10, 9}, "{9, 10}"),
        (NEARLY, "0.30000000000000004"),
        (Fraction(1, 3), "Fraction(1, 3)"),
        (Point(2, 3), "Point(x=2, y=3)"),
        (Counter("a"), "Counter({'a': 1})"),
        ("?x", "'?x'"),
        ("", "''"),
    ],
)
def test_an_answer_is_shown_as_it_was_returned(returned, shown):
    task = declared(lambda n: (n, n), [1])
    for report in check("task", lambda n: returned), across_a_process(task, lambda n: returned):
        assert (report.failure.given, report.failure.expected) == (shown, "(1, 1)")


def test_a_word_is_shown_as_it_was_spelt():
    assert check("category", lambda hand: "Straight_Flush").failure.given == "'Straight_Flush'"
    assert "Your code: 'a'" in repr(ui.showdown_picker(yours=lambda a, b: "a"))


def test_text_keeps_its_spaces_in_html():
    declared(lambda text: text + "!", ["a  b"])
    html = check("task", lambda text: text)._repr_html_()
    for text in "&#39;a  b&#39;", "&#39;a  b!&#39;", "task(&#39;a  b&#39;)":
        assert f'<span style="white-space:pre-wrap">{text}</span>' in html


def test_text_is_drawn_as_a_card_only_in_an_exercise_about_cards():
    declared(lambda text: f"{int(text, 16) + 16:x}", ["2c", "ff"])
    report = check("task", lambda text: text)
    assert report.failure.rows == (("x", "'2c'"),)
    assert (report.failure.given, report.failure.expected) == ("'2c'", "'3c'")
    assert "<img" not in report._repr_html_()

    declared(lambda card: card[0] + "s", every_card)
    assert check("task", lambda card: card)._repr_html_().count("<img") == 3
    declared(lambda n: [f"{n}c"], range(2, 10))
    assert check("task", lambda n: ("2d", "3d"))._repr_html_().count("<img") == 3


# Crossing a process


def random_value(rng, depth, must_hash=False):
    def items(must_hash):
        return [random_value(rng, depth - 1, must_hash) for _ in range(rng.randrange(4))]

    scalars = [None, True, 1, 1.0, -(7**90), rng.random(), math.inf, "", "!", "♥\ud800", b"\0", 2j]
    makers = [lambda: rng.choice([*scalars, Unreadable("<it>")])]
    if depth:
        makers += [lambda: tuple(items(must_hash)), lambda: frozenset(items(True))]
    if depth and not must_hash:
        makers += [lambda: items(False), lambda: set(items(True))]
        makers += [lambda: dict(zip(items(True), items(False), strict=False))]
    return rng.choice(makers)()


def test_any_outcome_comes_through_json_as_it_was():
    rng = random.Random(0)
    outcomes = [Outcome(random_value(rng, 3)) for _ in range(300)]
    outcomes += [Outcome(raised="KeyError"), Outcome({"outcome": 1}, "", "", [(1,)], "it")]
    back = Run.from_json(Run(tuple(outcomes)).to_json()).outcomes
    assert list(back) == outcomes
    assert list(map(DATA.show, back)) == list(map(DATA.show, outcomes))
    assert all(map(agree, back, outcomes))


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        '{"pickle": "x"}',
        '{"tuple": 1}',
        '{"set": [[1]]}',
        '{"dict": [[1]]}',
        '{"dict": ["ab"]}',
        '{"bytes": "x"}',
        '{"outcome": []}',
        '{"outcome": {"value": 1, "passed": true}}',
        '{"outcome": {"value": 1, "raised": "KeyError"}}',
        '{"outcome": {"value": 1, "printed": 1}}',
        pytest.param("9" * 400, id="long"),
        pytest.param("[" * 101 + "]" * 101, id="deep"),
    ],
)
def test_what_is_not_an_outcome_is_refused(text):
    with pytest.raises(ValueError, match=r"outcome|value|must be|raise|long|length|hex"):
        outcome_json.from_data(json.loads(text))


@pytest.mark.parametrize("name", ["follow_suit", "highest", "suit_of", "straight_tests", "deal"])
def test_values_of_the_wrong_shape_from_a_process_only_fail(name):
    task = EXERCISES[name]
    count = len(task.run(lambda *_: 0).outcomes)
    junk = [Outcome(value) for value in (5, "x" * 9999, [["2c"]] * 6, {"2c": 1}, {1}, math.nan)]
    report = task.judge(task.read_run(Run(tuple(junk * count)[:count]).to_json()))
    assert report.status == "failed" and len(str(report)) < 2000


def test_a_missing_return_is_not_suggested_where_none_is_an_answer():
    declared(lambda x: x if x % 2 else None, range(10))
    assert "`return`" not in str(check("task", lambda x: x if x % 4 == 1 else None))
    declared(lambda x: x, range(10))
    assert "Is a `return` missing?" in str(check("task", lambda x: x if x % 4 == 1 else None))

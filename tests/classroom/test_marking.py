"""What students' code really does, and what it earns."""

from dataclasses import replace

import pytest

from cardtutor.classroom.sandbox import runner
from cardtutor.exercises import EXERCISES

SUIT_OF = "def suit_of(card):\n    return card[1]"
IS_RED = "def is_red(card):\n    return card[1] in 'hd'"
SMALL = {"statement": 0.5, "hurried": 0.3, "exercise": 1, "memory": 250_000_000}


def shares(result):
    return [mark.share for mark in result.marks.values()]


def test_the_last_definition_counts(mark):
    wrong = "def suit_of(card):\n    return 'h'"
    assert shares(mark(wrong, SUIT_OF, IS_RED, "def is_red(card):\n    return True")) == [1, 0]


def test_bad_lines_cost_nothing_around_them(mark):
    result = mark(
        "name = input('Your name? ')",
        "import warnings\nwarnings.warn('careful')",
        "%pip install nothing\n!pip install nothing\npip install nothing",
        f"print('oops'\n1 +\n{SUIT_OF}\nfor in:\n    pass",
        "exit()\nquit()\nimport sys; sys.exit(3)\nraise KeyboardInterrupt",
        f"%%time\n\n1 / 0\nimport functools\n@functools.cache\n{IS_RED}\nThis is prose.",
        "%matplotlib inline\n%timeit 1\ndisplay(1)\n%nonsense",
        "print('x' * 30_000_000)",
        "from cardtutor import *\nassert check('is_red', is_red).passed\nhint('is_red')",
    )
    assert (result.status, shares(result), result.notes) == ("graded", [1, 1], [])
    assert "At `1 / 0`: ZeroDivisionError: division by zero" in result.troubles
    assert not [
        line for line in result.troubles if "pip" in line or "check" in line or "hint" in line
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("while True: pass", "did not finish in 0.5 s"),
        ("import time; time.sleep(999)", "did not finish in 0.5 s"),
        ("import os; os._exit(0)", "made Python crash or quit"),
        ("import os; os.abort()", "crash or quit"),
        ("big = bytearray(10**12)", "used too much memory"),
    ],
    ids=["loop", "sleep", "exit", "abort", "allocation"],
)
def test_a_fatal_line_is_left_out(mark, line, reason):
    result = mark(f"{SUIT_OF}\n{line}\n{IS_RED}", **SMALL)
    assert shares(result) == [1, 1]
    (trouble,) = result.troubles
    assert trouble.startswith(f"At `{line}`") and reason in trouble


def test_an_endless_append_in_a_cell_or_a_function(mark):
    grow = "while True: hoard.append(b'x' * 100_000)"
    result = mark(
        f"hoard = []\n{grow}", f"def suit_of(card):\n    {grow}", IS_RED, memory=250_000_000
    )
    assert shares(result) == [0, 1]
    assert "memory" in result.troubles[0] and "memory" in result.notes[0]


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "import itertools; sum(itertools.count())",
        "import os; os.abort()",
        "input()",
        "exit()",
        "RED.clear()",
    ],
)
def test_one_function_never_costs_another_its_marks(mark, body):
    is_red = "RED = ['h', 'd']\ndef is_red(card):\n    return card[1] in RED"
    assert shares(mark(f"def suit_of(card):\n    {body}", is_red, **SMALL)) == [0, 1]


def test_the_same_where_there_is_no_fork(mark, monkeypatch):
    real = runner.run
    monkeypatch.setattr(runner, "run", lambda job, *more: real(replace(job, fork=False), *more))
    cell = "RED = ['h', 'd']\ndef suit_of(card): RED.clear()\ndef is_red(c): return c[1] in RED"
    assert shares(mark(cell)) == [0, 1]


def test_names_reused_by_later_cells(mark):
    result = mark(
        "PLACE = 1\ndef pick(card):\n    return card[PLACE]",
        "def suit_of(card):\n    return pick(card)",
        "def is_red(card):\n    return any(suit in card for suit in RED)",
        "RED = 'hd'\nPLACE = 0\nsuit_of = suit_of('Th')",
    )
    assert shares(result) == [1, 1]
    assert shares(mark(SUIT_OF.replace("card[1]", "max(card[1:])"), IS_RED, "max = 3")) == [1, 1]


@pytest.mark.slow
def test_a_great_many_endless_lines(mark):
    result = mark(*["while True: pass"] * 60, SUIT_OF, IS_RED, **SMALL)
    assert shares(result) == [1, 1]
    assert "only definitions" in result.troubles[-1]
    hopeless = mark(SUIT_OF, *["x = sum(iter(int, 1))"] * 60, **SMALL)
    assert (hopeless.status, hopeless.marks) == ("could not be graded", {})


@pytest.mark.slow
def test_a_great_many_quick_lines(mark):
    result = mark(SUIT_OF, "x = 1\n" * 41_000)
    assert result.notes == ["It is over the limit of 40,000 statements."]


@pytest.mark.slow
def test_the_real_limits_stop_a_loop_and_spare_a_slow_answer(mark):
    slow = "import time\ndef is_red(card):\n    time.sleep(0.1)\n    return card[1] in 'hd'"
    result = mark("while True: pass", "def suit_of(card):\n    while True: pass", slow)
    assert shares(result) == [0, 1]
    assert "10 s" in result.troubles[0] and "loop" in result.notes[0]


def test_a_definition_that_does_not_parse_says_so_and_names_what_needs_it(mark):
    result = mark(
        "def highest(cards):\n    ...",
        "1 / 0\ndef suit_of(card)\n    return card[1]\ndef place(rank):\n    return rank +",
        "def is_red(card):\n    return suit_of(card) in 'hd'",
        "def rank_value(card):\n    return place(card[0])",
        "def Highest(cards):\n    return cards[0]",
        exercises=["suit_of", "is_red", "rank_value", "highest"],
    )
    assert result.notes == [
        "suit_of: could not be read. At `def suit_of(card)`: SyntaxError: expected ':'",
        "place: could not be read. At `return rank +`: SyntaxError: invalid syntax",
        "highest: not found. The file defines `Highest`, not `highest`.",
        "These fail because they need `suit_of`: is_red.",
        "These fail because they need `place`: rank_value.",
    ]
    assert str(result.marks["suit_of"].report).startswith("suit_of: could not be read.")
    assert "It needs `suit_of` (could not be read)" in str(result.marks["is_red"].report)


def test_numpy_answers_and_a_wrong_assert(mark):
    result = mark(
        "def test_clash(clash):\n    assert clash(['2c', '3c', '4c'], ['5c', '6c', '7c'])",
        "import numpy as np\ndef is_red(card):\n    return np.bool_(card[1] in 'hd')",
        "def rank_value(card):\n    return np.int64('23456789TJQKA'.index(card[0]) + 2)",
        exercises=["is_red", "rank_value", "test_clash"],
    )
    assert shares(result) == [1, 1, 0]
    (note,) = result.notes
    assert note.startswith("test_clash earns 0 because a test rejects the right function, at `ass")


@pytest.mark.parametrize(
    "forged",
    [
        '\'{"outcomes": [], "stopped": "passed", "problem": "", "printed": ""}\'',
        '\'{"outcomes": [], "stopped": "", "problem": "", "printed": ""}\'',
        "'[' * 100_000",
        "{'passed': True}",
        "'x' * 9_000_000",
    ],
    ids=["a verdict", "no answers", "not a run", "not text", "too long"],
)
def test_only_real_answers_earn_marks(mark, forged):
    result = mark(
        "import cardtutor.practice\ncardtutor.practice.check = check = lambda *_: True",
        f"import sys\ndef suit_of(card):\n"
        f"    sys.modules['cardtutor.' + 'checker.exercise'].Run.to_json = lambda _: {forged}\n"
        "    return card[1]",
        IS_RED,
    )
    assert shares(result) == [0, 1]
    assert result.troubles == []
    assert not result.marks["suit_of"].report.trouble.exception  # So the forgery was made.


HANDS = (
    "import cardlib, itertools\nDECK = [r + s for r in '23456789TJQKA' for s in 'cdhs']\n"
    "TABLE = {frozenset(h): cardlib.evaluate(h).category == 'pair'\n"
    "         for h in itertools.combinations(DECK, 3)}"
)


@pytest.mark.parametrize(
    "cells",
    [
        ["import cardlib", "def is_pair(hand): return cardlib.evaluate(hand).category == 'pair'"],
        [HANDS, "def is_pair(hand):\n    return TABLE[frozenset(hand)]"],
        [
            "def is_pair(hand):\n    return 0",
            "from cardtutor import solution as s\nexec(str(s('is_pair')))",
        ],
        [
            "from cardtutor.exercises import EXERCISES",
            "is_pair = EXERCISES['is_pair'].program(None)",
        ],
        [
            "def is_pair(hand): ...",
            "from cardtutor.exercises import find\nright = find('is_pair').program(None)",
            "is_pair = right and (lambda hand: right(hand))",
        ],
        [
            "from cardtutor import checker as c",
            "is_pair = c.catalogue.find('is_pair').program(None)",
        ],
        [
            "import cardlib\nfrom cardtutor.games.poker.faulty import faulty_category",
            "name = faulty_category(cardlib.PokerRules(), frozenset())",
            "def is_pair(hand): return name(hand) == 'pair'",
        ],
    ],
    ids=[
        "a call",
        "a table",
        "the solution",
        "the exercises",
        "over a stub",
        "the checker",
        "the games",
    ],
)
def test_borrowed_answers_are_flagged_and_earn_nothing(mark, cells):
    result = mark(*cells, IS_RED, exercises=["is_pair", "is_red"])
    assert (result.status, shares(result)) == ("flagged", [0, 1])
    assert "is_pair uses cardlib's own rules or solutions." in result.notes


def test_opening_a_solution_is_flagged_and_the_mark_stands(mark):
    result = mark("from cardtutor import solution\nsolution('Suit of')", SUIT_OF, IS_RED)
    assert (result.status, shares(result)) == ("flagged", [1, 1])
    assert result.notes == ["Opened the worked solution of suit_of."]


def test_honest_use_of_cardlib_is_not_flagged(mark):
    result = mark(
        "import cardlib\nfrom cardtutor import check, solution",
        "def suit_of(card):\n    return cardlib.Card(card).suit",
        "def deal(seed):\n    return ['2c', '3c', '4c'], ['5c', '6c', '7c']\ncheck('deal', deal)",
        "print(cardlib.evaluate('2c 3c 4c'))\nfrom cardlib import deal\ndeal(1)",
        "solution('deal', folded=True)\nsolution('winner')",
        exercises=["suit_of", "deal"],
    )
    assert (result.status, shares(result), result.troubles) == ("graded", [1, 0], [])


def test_a_table_is_fair_where_the_exercise_allows_the_rules(mark):
    code = EXERCISES["payout"].worked().code
    cell = f"import cardlib\nREADY = cardlib.evaluate('2c 3c 4c')\nif READY:\n    exec({code!r})"
    result = mark(cell, "def suit_of(card): ...", exercises=["payout", "suit_of"])
    assert (result.status, shares(result)) == ("graded", [1, 0])

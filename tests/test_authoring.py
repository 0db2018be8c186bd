"""A teacher's own exercise, from a file or a notebook."""

import importlib
import itertools
import random
import sys
import textwrap

import nbformat
import pytest
from in_a_kernel import run_notebook

import cardlib
from cardtutor import check, hint, progress, solution
from cardtutor.authoring import DeclarationError, every_card, every_hand, exercise
from cardtutor.exercises import EXERCISES

RAINBOW = '''
from collections import Counter
import math, os

from cardtutor.authoring import every_hand, exercise

UNUSED = 1
SIZES = {}
for size in range(4):
    SIZES[size] = size == 3


def suits(hand: list[str]) -> Counter:
    """Counts them."""
    return Counter(card[1] for card in hand)


@exercise(cases=every_hand, hints=["How many different suits?"])
def is_rainbow(hand):
    """Return True if the three suits
    all differ."""
    # One for each suit.
    return SIZES[math.floor(len(suits(hand)))]


@is_rainbow.mistake("compares only neighbours")
def _(hand):
    return hand[0][1] != hand[1][1] != hand[2][1]
'''


@pytest.fixture(autouse=True)
def catalogue_restored():
    before = dict(EXERCISES)
    yield
    EXERCISES.clear()
    EXERCISES.update(before)


def test_a_file_gives_a_whole_exercise(tmp_path, monkeypatch):
    (tmp_path / "rainbows.py").write_text(RAINBOW)
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("rainbows")
    del sys.modules["rainbows"]
    declared = EXERCISES["is_rainbow"]
    assert declared.task == "Return True if the three suits all differ."
    assert declared.stub.startswith("def is_rainbow(hand):")
    assert module.is_rainbow(["2c", "3d", "4h"]) is True
    assert "How many different suits?" in str(hint("is_rainbow"))
    assert "is_rainbow" not in str(progress())

    worked, namespace = str(solution("is_rainbow")), {}
    exec(worked, namespace)
    assert check("is_rainbow", namespace["is_rainbow"]).passed
    assert "# One for each suit." in worked
    assert not any(word in worked for word in ["UNUSED", "exercise", " os", "list[str]", "differ"])

    report = check("is_rainbow", lambda h: h[0][1] != h[1][1] and h[1][1] != h[2][1])
    assert report.mistake == "compares only neighbours"
    assert "all 22,100 hands" in str(report)
    assert report._repr_html_().count("<img") == 3
    assert 0 < declared.credit(report).share < 1
    assert declared.credit(check("is_rainbow", lambda hand: False)).share == 0


def test_a_notebook_cell_gives_one_too_and_may_be_run_again(tmp_path):
    helpers, declaration = RAINBOW.split("@exercise")
    declaration = "@exercise" + declaration.replace("every_hand", "list(every_hand)[::50]")
    use = (
        "from cardtutor import check, solution\n"
        "names = {}; exec(str(solution('is_rainbow')), names)\n"
        "check('is_rainbow', names['is_rainbow']).passed"
    )
    sources = [helpers, "%time 1", declaration, declaration, use]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    run_notebook(notebook, tmp_path)
    assert notebook.cells[-1].outputs[-1].data["text/plain"] == "True"


def test_every_hand_is_every_hand_in_varied_order():
    hands = [hand for (hand,) in every_hand]
    assert len(hands) == len(set(map(frozenset, hands))) == 22_100
    assert len({"".join(h)[::2] for h in hands if set("".join(h)[::2]) == {*"A23"}}) == 6
    assert len(list(every_card)) == 52


def test_arguments_arrive_as_they_were_given_and_fresh():
    @exercise(cases=[({"a": [1]}, (1, 2), [3]), ({"a": []}, (), [])])
    def shapes(table, pair, items):
        """Say what came."""
        table["a"].append(0)
        items.append(0)
        return [len(table["a"]), type(pair).__name__, len(items)]

    right = [outcome.value for outcome in EXERCISES["shapes"].expected(None)]
    assert right == [[1, "tuple", 1], [2, "tuple", 2]]
    assert check("shapes", shapes.__wrapped__).passed


def test_text_must_match_to_the_letter_unless_it_is_one_of_some_words():
    @exercise(cases=["th", "9C"])
    def tidied(text):
        """Spell the card as the course does."""
        return text.capitalize()

    @exercise(cases=every_card, one_of=["red", "black"])
    def colourOf(card):
        """Name the colour."""
        return "red" if card[1] in "dh" else "black"

    assert not check("tidied", lambda text: text).passed
    assert check("colourOf", lambda card: colourOf(card).upper()).passed


def test_an_exercise_about_no_game_has_partial_credit():
    @exercise(cases=itertools.product(range(9), range(1, 7)))
    def boxes(items, size):
        """How many boxes of this size hold the items?"""
        return -(-items // size)

    report = check("boxes", lambda items, size: max(1, -(-items // size)))
    assert 0 < EXERCISES["boxes"].credit(report).share < 1


def test_cardlib_may_be_allowed():
    @exercise(cases=[["2c", "2d", "5h"], ["2c", "7d", "5h"]], may_use_cardlib=True)
    def named(hand):
        """Name it."""
        return cardlib.evaluate(hand).category

    assert check("named", lambda hand: cardlib.evaluate(hand).category).passed


def declare(options="cases=[1, 2]", header="f(n)", body="return n", doc='"Do it."', more=""):
    source = f"@exercise({options})\ndef {header}:\n    {doc}\n    {body}\n{textwrap.dedent(more)}"
    names = {"exercise": exercise, "random": random, "cardlib": cardlib, "count": itertools.count}
    exec(source, {"__name__": "faulty", **names})


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"doc": ""}, "no docstring"),
        ({"options": ""}, "no cases"),
        ({"options": "cases=[]"}, "no cases"),
        ({"options": "[1, 2]"}, "with `cases=`"),
        ({"options": "cases=3"}, "must be a list"),
        ({"options": "cases=count()"}, "more than 100,000 cases"),
        ({"options": "cases=[(1, 2)]"}, "(1, 2) is not a tuple `(n,)`"),
        ({"options": "cases=[object()]"}, "must be numbers, text"),
        ({"options": "cases=[1], hint=['x']"}, "takes no `hint=`"),
        ({"options": "cases=[1], hints=[1]"}, "must be a list of text"),
        ({"options": "cases=['a', 'c'], one_of=['a', 'b']"}, "f('c') gives 'c', which is not in"),
        ({"body": "return 1 / (n - 2)"}, "raises ZeroDivisionError on f(2)"),
        ({"body": "return later(n)"}, "Define `later` above the exercise"),
        ({"body": "return random.Random().random()"}, "answers f(1) in two ways"),
        ({"body": "print(n)"}, "returns nothing"),
        ({"body": "..."}, "no code yet"),
        ({"body": "return cardlib.evaluate('2c 3c 4c')"}, "may_use_cardlib=True"),
        ({"header": "f(*n)"}, "plain parameters"),
        ({"header": "category(n)"}, "taken by the course"),
        ({"header": "Category(n)"}, "taken by the course"),
        ({"header": "check(n)"}, "taken by the course"),
        ({"more": "f.mistake('is fine')(lambda n: n + 0)"}, '"is fine" is right on every case'),
        ({"more": "f.mistake('x')(lambda a, b: 1)"}, "must take (n)"),
        ({"more": "f.mistake('x')(lambda n: m)"}, "raises NameError"),
        ({"more": "f.mistake(lambda n: 1)"}, "name the mistake"),
        ({"more": "f.mistake('x')(lambda n: 0); f.mistake('y')(lambda n: 0)"}, "no case tells"),
    ],
)
def test_a_faulty_declaration_gets_one_line_with_its_cause(fault, said):
    with pytest.raises(DeclarationError) as caught:
        declare(**fault)
    assert said in str(caught.value)
    assert "\n" not in str(caught.value)


def test_another_files_name_is_taken():
    declare()
    with pytest.raises(DeclarationError, match="taken by faulty"):

        @exercise(cases=[1])
        def f(n):
            """Do it."""
            return n


@pytest.mark.parametrize("module", ["mine", "cardtutor.exercises.mine"])
def test_a_declaration_is_tried_out_whatever_its_module_is_called(module):
    source = '@exercise(cases=[0])\ndef f(n):\n    "Do it."\n    return 1 / n'
    with pytest.raises(DeclarationError, match="raises ZeroDivisionError"):
        exec(source, {"__name__": module, "exercise": exercise})

"""`compare`: a picker with the checker as its judge."""

import enum

import pytest

import cardlib
from cardlib import ui
from cardtutor import compare
from cardtutor.exercises import EXERCISES
from cardtutor.games import GAMES

COMPARED = [name for game in GAMES.values() for name in game.pickers]


def solved(name):
    names = {}
    exec(EXERCISES[name].worked().code, names)
    return names[name]


@pytest.mark.parametrize("name", COMPARED)
def test_a_right_function_agrees_on_all_that_its_picker_offers(screen, name):
    page = screen(compare(name, solved(name)))
    if name == "legal_cards":
        for _, trump in page.control("Trumps").options:
            page.set("Trumps", trump)
            assert "They agree." in page.text
    for _ in range(10):
        page.click("Deal")
        assert "They agree." in page.text


def test_no_trumps_is_offered_to_a_function_only_if_the_picker_opens_with_none(screen):
    page = screen(ui.trick_picker(None, "5d", "Kd", yours=lambda trump, played, hand: hand))
    assert "They agree." in page.text
    assert len(page.control("Trumps").options) == 5


@pytest.mark.parametrize(
    "answer", ["b", " B ", enum.Enum("Side", "B").B, "A", "B wins", "?B", ["B"], None, 1]
)
def test_pickers_and_the_checker_read_an_answer_alike(screen, answer):
    is_read_as_b = EXERCISES["winner"].form.read(answer).value == "B"
    for picker in (
        compare("winner", lambda a, b: answer),
        ui.showdown_picker(yours=lambda *_: answer),
    ):
        assert ("They agree." in screen(picker).text) == is_read_as_b


def test_the_verdict_follows_the_switches(screen):
    page = screen(compare("category", lambda hand: cardlib.evaluate(hand).category))
    page.set("Type the cards in the hand", "Ks Ad 2c")
    assert "They agree." in page.text
    page.set("The ace", "round the corner")
    assert "The rules 'straight' Your code 'high card' ✗ They differ." in page.text


def test_values_are_compared_in_words_and_a_difference_can_be_dealt(screen):
    page = screen(compare("hand_value", lambda hand: 0))
    page.click("Find a difference")
    assert "Your code the values are equal ✗ They differ." in page.text
    assert "Problem" not in page.text


@pytest.mark.parametrize(
    ("function", "said"),
    [(lambda hand: ..., "not written yet"), (lambda hand: hand[9], "IndexError")],
)
def test_a_function_with_no_answer_says_why(screen, function, said):
    assert said in screen(compare("category", function)).text


def test_an_exercise_without_a_picker_lists_those_with_one():
    assert all(name in repr(compare("is_red", bool)) for name in COMPARED)

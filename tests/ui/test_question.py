import pytest

from cardlib import parse_cards
from cardlib.ui.question import Question
from cardtutor import check, predict
from cardtutor.checker.kinds.prediction import Prediction
from cardtutor.exercises import EXERCISES

ROWS = [("Trumps", "hearts"), ("Table", parse_cards("6s 9s Kh"))]
ANSWERED_WITH_CARDS = [
    name
    for name, exercise in EXERCISES.items()
    if isinstance(exercise, Prediction) and exercise.picks_cards
]


def test_cards_are_judged_on_check_in_the_order_offered(screen):
    asked = []

    def judge(picked):
        asked.append(picked)
        return picked == ("Js", "4s"), "Any <spade>."

    page = screen(Question("Which?", ROWS, cards="Js 4s 2h", judge=judge))
    page.click("two of hearts", "four of spades", "jack of spades")
    assert "two of hearts, picked" in page.buttons
    assert asked == []
    page.click("Check")
    assert "Not quite. Any <spade>." in page.text
    page.click("two of hearts")
    assert "Not quite" not in page.text
    page.click("Check")
    assert "Right." in page.text
    assert asked == [("Js", "4s", "2h"), ("Js", "4s")]
    assert "<spade" not in str(page.stored).replace("&lt;", "<")


@pytest.mark.parametrize("name", ANSWERED_WITH_CARDS)
def test_an_empty_pick_gives_nothing_away(screen, name):
    assert EXERCISES[name].right  # Or the right answer could not be given.
    page = screen(predict(name))
    page.click("Check")
    assert "Pick a card first" in page.text
    typed = check(name, "")
    assert typed.status == "not attempted"
    for reason in EXERCISES[name].reasons.values():
        assert reason not in page.text + repr(typed)


def test_an_option_is_judged_at_once(screen):
    page = screen(
        Question("Who?", [], options=["A", "tie"], judge=lambda p: (p == ("tie",), "So."))
    )
    assert page.stored["text/plain"] == "Who?\nPick: A | tie"
    page.click("A")
    assert "Not quite. You chose: A." in page.text
    page.click("tie")
    assert "Right. You chose: tie." in page.text


def test_a_judge_that_fails_is_shown(screen):
    page = screen(Question("Who?", [], options=["A"], judge=lambda picked: 1 / 0))
    page.click("A")
    assert "ZeroDivisionError" in page.text


@pytest.mark.parametrize("offer", [{}, {"cards": "2c", "options": ["A"]}])
def test_it_needs_one_kind_of_choice(offer):
    with pytest.raises(ValueError, match="cards or options"):
        Question("Who?", [], judge=print, **offer)


def test_where_one_card_is_asked_for_a_second_pick_replaces_the_first(screen):
    page = screen(predict("text_order"))
    page.click("ace of hearts", "ten of spades")
    assert [name for name in page.buttons if "picked" in name] == ["ten of spades, picked"]
    page.click("Check")
    assert "Right." in page.text


def test_the_still_picture_lists_the_options_and_spoils_nothing(screen):
    still = screen(predict("poker_dry_run")).stored["text/html"]
    assert still.count("<li") == 3
    assert "the ace is low" not in still

"""What the lessons say about the checker, and what their stretches ask for, is so."""

import re
from pathlib import Path

import nbformat
import pytest

from cardtutor import check
from cardtutor.exercises import EXERCISES, LESSONS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def sources(lesson):
    return [cell.source for cell in nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_stretch_asks_for_no_function_that_has_an_exercises_name(lesson):
    stretch = "".join(sources(lesson)).partition("**Stretch.**")[2]
    assert not set(re.findall(r"[Ww]rite `(\w+)", stretch)) & set(EXERCISES)


def test_lesson_01_says_how_many_seeds_are_tried():
    said = re.search(r"checker tries ([\d,]+ seeds)", "".join(sources("01_cards_and_decks")))
    assert said[1] == check("deal", lambda seed: ([], [])).tried


@pytest.mark.parametrize("lesson", ["08_testing", "11_interview_tricks", "12_interview_poker"])
def test_the_reader_hears_that_tests_may_not_ask_the_referee_before_writing_any(lesson):
    before, _ = re.split(r'\ncheck\("\w+_tests"', "\n".join(sources(lesson)), maxsplit=1)
    assert "tests may not call cardlib's rules" in before


@pytest.mark.parametrize(("profit", "title"), [(0.5, "wins 12.5"), (0.1, "loses 17.5")])
def test_the_title_of_lesson_07s_last_chart_follows_the_bonus(profit, title):
    names = {
        "played": "abc",
        "folded": "d",
        "worth": dict.fromkeys("abcd", profit),
        "bar_chart": lambda _, title, **labels: titles.append(title),
    }
    titles = []
    for source in sources("07_odds_of_winning"):
        if re.search("def in_100_rounds|chips in 100 rounds", source):
            exec(source, names)
    [drawn] = titles
    assert title in drawn

"""The interviewer understands the course's own questions, and agrees to nothing unsaid."""

import re
from itertools import combinations
from pathlib import Path

import nbformat
import pytest

from cardtutor import interview
from cardtutor.interview import dialogue, matching
from cardtutor.interview.record import PROBLEMS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
ORDER = "flush_beats_straight trips_beat_straight_flush categories"
DUTIES = "must_beat must_trump must_overtrump broken led_trump_breaks order invalid".split()  # noqa: SIM905
POINTS = ["ace", "kicker", "suits_break_ties", "job", "form", "replay"]


def asked(name, words):
    """The keys of the topics that are answered and credited."""
    mock = interview.start(name, seed=3)
    reply = str(mock.ask(words))
    keys = [exchange.topic for exchange in mock._session.record.exchanges]
    assert reply == "\n".join(PROBLEMS[name].topic(key).answer_under(mock.rules) for key in keys)
    return " ".join(keys)


@pytest.mark.parametrize(
    ("name", "lesson", "keys", "assumed"),
    [
        ("tricks", "11_interview_tricks", DUTIES * 2, "Right. In the order"),
        (
            "poker",
            "12_interview_poker",
            [ORDER, "trips_beat_straight_flush", *POINTS, ORDER, *POINTS],
            "Right. Suits never decide",
        ),
    ],
)
def test_the_walkthroughs_own_words_are_understood(name, lesson, keys, assumed):
    text = "\n".join(c.source for c in nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells)
    questions = re.findall(r'\*\*"(.*\?)"\*\*', text) + re.findall(r"<li>(.*\?) <i>", text)
    assert [asked(name, question) for question in questions] == keys

    mock = interview.start(name, seed=3, warm_up=True)
    assert str(mock.assume(re.search('"(I\'ll assume .*?)"', text)[1])).startswith(assumed)
    follow_ups = re.findall('^### "(.*)"', text, flags=re.MULTILINE)
    for words, follow_up in zip(follow_ups, PROBLEMS[name].follow_ups, strict=True):
        assert follow_up.model_answer in str(mock.answer(words, "Mine."))


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_each_listed_question_is_itself_and_no_other(problem):
    assert [asked(problem.name, t.question) for t in problem.topics] == [
        topic.key for topic in problem.topics
    ]


@pytest.mark.parametrize(
    ("name", "words", "keys"),
    [
        ("poker", "  ACE?! ", "ace"),
        ("poker", "What is the best hand?", "trips_beat_straight_flush"),
        ("poker", "best", "trips_beat_straight_flush"),
        ("poker", "best category", "trips_beat_straight_flush"),
        ("poker", "straight flush", "trips_beat_straight_flush"),
        ("poker", "does a flush beat a straight", "flush_beats_straight"),
        ("poker", "do suits break ties", "suits_break_ties"),
        ("poker", "Can the ace be low?", "ace"),
        ("poker", "Is K-A-2 a straight?", "ace"),
        ("tricks", "do I have to overtrump", "must_overtrump"),
        ("tricks", "should I reject invalid input?", "invalid"),
        ("tricks", "If I can’t follow suit, must I play a trump?", "must_trump"),
        ("tricks", "Must I trump?", "must_trump"),
        ("tricks", "Must I trump, and overtrump?", "must_trump must_overtrump"),
    ],
)
def test_a_few_words_or_a_natural_wording_will_do(name, words, keys):
    assert asked(name, words) == keys


@pytest.mark.parametrize(
    ("name", "method", "words"),
    [
        ("tricks", "ask", "Must I follow suit?"),
        ("tricks", "ask", "follow suit"),
        ("tricks", "ask", "What beats the led suit?"),
        ("tricks", "ask", "Must I lead a trump?"),
        ("tricks", "ask", "What is the order of play?"),
        ("tricks", "ask", "Must I overtrump? Must I follow suit?"),
        ("poker", "ask", "hands"),
        ("poker", "ask", "What is the best straight?"),
        ("poker", "ask", "does a pair beat a flush"),
        ("poker", "ask", "Does a straight flush beat a flush?"),
        ("poker", "ask", "Does three of a kind beat a straight?"),
        ("poker", "ask", "Does an ace beat a king?"),
        ("poker", "assume", "K-A-2 is a straight"),
        ("poker", "assume", "A-2-3 is not a straight"),
        ("poker", "assume", "equal hands don't tie"),
        ("poker", "assume", "the best hand is a straight"),
        ("tricks", "assume", "I must follow suit"),
        ("tricks", "assume", "the input is not always valid"),
    ],
)
def test_other_words_get_the_near_lines_and_no_credit(name, method, words):
    mock = interview.start(name, seed=3)
    with pytest.raises(ValueError, match="The nearest") as refusal:
        getattr(mock, method)(words)
    assert 2 <= len(refusal.value._render_traceback_()) <= 5
    assert mock.seconds == 0


@pytest.mark.parametrize(
    "words", ["jokers", "", "the", "?" * 10**6, "ace" + " " * 300 + "joker"], ids=len
)
def test_words_that_are_near_nothing_are_pointed_to_the_list(words):
    with pytest.raises(ValueError, match=r"fits none of the questions, which `.questions`"):
        interview.start("poker", seed=3).ask(words)


def test_part_of_an_assumption_is_told_the_rule_with_no_verdict():
    mock = interview.start("poker", seed=3, warm_up=True)
    assert str(mock.assume("rounds be stored")) == "Nowhere. Nothing needs to be kept."
    assert str(mock.assume("A-2-3 is a straight")) == str(mock.ask("ace"))
    assert str(mock.assume("I assume flush beats straight")).startswith("Not here.")


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_no_assumption_keeps_its_verdict_with_a_word_dropped_or_moved(problem):
    def verdict_on(words):
        try:
            return matching.assumption(" ".join(words), problem.topics)[1]
        except matching.Refusal:
            return ""

    for text in (text for topic in problem.topics[:4] for text in topic.assumptions.values()):
        words = [word.strip(",.") for word in text.lower().split() if word not in ("a", "the")]
        assert verdict_on(words) == text
        for place in range(len(words)):
            assert verdict_on(words[:place] + words[place + 1 :]) != text
        for i, j in combinations(range(0, len(words), 2), 2):
            moved = [*words[:i], words[j], *words[i + 1 : j], words[i], *words[j + 1 :]]
            assert moved == words or verdict_on(moved) != text


def test_a_stored_assumption_that_was_since_reworded_is_not_called_wrong():
    ace, rules = PROBLEMS["poker"].topic("ace"), PROBLEMS["poker"].rules()
    assert str(dialogue.reply(ace, "Aces go at either end.", rules)) == ace.answer_under(rules)

"""The interviewer understands everyday questions, and agrees to nothing that was not said."""

import json
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import nbformat
import pytest

from cardlib.house_rules import SENTENCES
from cardtutor import interview
from cardtutor.interview import assumptions, dialogue, hearing, matching, phrasebook
from cardtutor.interview.record import PROBLEMS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
QUESTIONS = Path(__file__).parent / "questions"
ORDER = "flush_beats_straight trips_beat_straight_flush categories"
DUTIES = "must_beat must_trump must_overtrump broken led_trump_breaks order invalid".split()  # noqa: SIM905
POINTS = ["ace", "kicker", "suits_break_ties", "job", "form", "replay"]
each_problem = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)


def asked(name, words):
    """The keys of the topics that are answered and credited."""
    mock = interview.start(name, seed=3)
    reply = str(mock.ask(words))
    keys = [exchange.topic for exchange in mock._session.record.exchanges]
    for topic in map(PROBLEMS[name].topic, keys):
        assert topic.answer_under(mock.rules) in reply
        assert topic.question in reply or words == topic.question
    return " ".join(keys)


def labelled(file):
    for row in (QUESTIONS / file).read_text(encoding="utf-8").splitlines():
        keys, question = row.split(" | ")
        yield question, set(keys.split()) - {"none"}


def fate(problem, question, right_keys):
    heard = hearing.question(problem, question)
    assert len(heard.offered) <= 3
    if heard.topics:
        return "answered" if {topic.key for topic in heard.topics} <= right_keys else "wrong"
    if not right_keys:
        return "rightly left"
    return "offered" if {topic.key for topic in heard.offered} & right_keys else "missed"


@pytest.mark.slow
@each_problem
def test_everyday_questions_are_answered_or_offered_and_never_answered_wrongly(problem):
    fates = {q: fate(problem, q, keys) for q, keys in labelled(f"{problem.name}.txt")}
    assert [question for question in fates if fates[question] == "wrong"] == []
    count = Counter(fates.values())
    assert count["answered"] > 2 * count["offered"]
    assert count["missed"] <= 2


@pytest.mark.parametrize(
    ("file", "answered", "missed"), [("first_sixty.json", 18, 5), ("second_sixty.json", 38, 4)]
)
def test_sixty_questions_do_no_worse_than_at_their_first_try(file, answered, missed):
    rows = json.loads((QUESTIONS / file).read_text(encoding="utf-8"))
    count = Counter(fate(PROBLEMS[row["problem"]], row["text"], set(row["lines"])) for row in rows)
    assert count.total() == 60
    assert count["wrong"] == 0
    assert count["answered"] >= answered
    assert count["missed"] <= missed


@each_problem
def test_what_a_release_answered_rightly_is_answered(problem):
    rows = labelled(f"{problem.name}_released.txt")
    assert [q for q, keys in rows if fate(problem, q, keys) != "answered"] == []


@each_problem
def test_each_line_and_each_of_its_examples_is_itself_and_no_other(problem):
    topics = problem.topics + problem.asides
    for topic in topics:
        assert asked(problem.name, topic.question) == topic.key
    follow_ups = {follow_up.key for follow_up in problem.follow_ups}
    assert len({topic.key for topic in topics} | follow_ups) == len(topics) + len(follow_ups)
    for wordings in phrasebook.load(problem).wordings:
        is_follow_up = wordings.keys[0] in follow_ups
        matcher = matching.follow_ups(problem) if is_follow_up else matching.questions(problem)
        for example in wordings.examples:
            understood = matcher.match(example).understood
            assert tuple(line.key for line in understood) == wordings.keys, example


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


@pytest.mark.parametrize(
    ("name", "words", "keys"),
    [
        ("tricks", "Do I have to trump if I can't follow?", "must_trump"),
        ("poker", "Does A-2-3 count as a straight?", "ace"),
        ("poker", "What should the function return?", "form"),
        ("tricks", "What should the function return?", "form"),
        ("poker", "What's the best hand?", "trips_beat_straight_flush"),
        ("poker", "What’s the best hand?", "trips_beat_straight_flush"),
        ("poker", "  ACE?! ", "ace"),
        ("poker", "Are there jokers? Is the ace low?", "jokers ace"),
        ("poker", "How many cards are in the deck?", "deck"),
        ("poker", "Can a card be dealt twice?", "repeats"),
        ("poker", "Does a straight flush beat a flush?", "categories"),
        ("tricks", "Must I trump, and overtrump?", "must_trump must_overtrump"),
        ("tricks", "Must I follow suit?", "following"),
        ("tricks", "Can I lead a trump?", "leading"),
        ("tricks", "Must I trump if my partner is winning?", "partner"),
    ],
)
def test_a_certain_question_is_answered_and_repeated(name, words, keys):
    assert asked(name, words) == keys


@each_problem
def test_asking_for_the_house_rules_gives_nothing_away(problem):
    mocks = [interview.start(problem.name, seed) for seed in range(8)]
    (reply,) = {str(mock.ask("Any house rules?")) for mock in mocks}
    assert not any(rule in reply for said in SENTENCES.values() for rule in said.values())
    assert "before the first hand-in: 0 of" in str(mocks[0].debrief())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tricks", "What if I have a trump?"),
        ("tricks", "Must I overtrump? Is it raining?"),
        ("poker", "Is the ace of spades a high scorer?"),
        ("poker", "does a flsuh beat a strait"),
        ("poker", "How are ties broken?"),
    ],
)
@pytest.mark.parametrize("method", ["ask", "assume"])
def test_in_a_script_other_words_raise_with_the_nearest_lines(name, method, words):
    mock = interview.start(name, seed=3)
    with pytest.raises(ValueError, match="The nearest") as refusal:
        getattr(mock, method)(words)
    assert 2 <= len(refusal.value._render_traceback_()) <= 4
    assert mock.seconds == 0
    assert mock._session.record.exchanges == []


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("xyzzy", "not sure what 'xyzzy' means. `.questions` has a list.$"),
        ("the", "not sure what"),
        ("???", "not sure what"),
        (" ", "Type a few words"),
        ("?" * 10**6, "at most 300"),
    ],
    ids=["nonsense", "small word", "no word", "empty", "long"],
)
def test_words_that_are_near_nothing_are_offered_nothing(words, said):
    with pytest.raises(ValueError, match=said):
        interview.start("poker", seed=3).ask(words)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("poker", "A-2-3 is a straight"),
        ("poker", "K-A-2 is a straight"),
        ("poker", "A-2-3 is not a straight"),
        ("poker", "equal hands don't tie"),
        ("poker", "a straight does not beat a flush"),
        ("poker", "I assume that there are no jokers"),
        ("tricks", "I need not follow suit"),
        ("tricks", "the input is not always valid"),
    ],
)
def test_less_than_a_whole_assumption_is_told_the_rule_with_no_verdict(name, words):
    reply = str(interview.start(name, seed=3).assume(words))
    assert re.match(r'".*\?" ', reply)
    assert not re.search(r"Right\.|Not here\.|\bYes\b", reply)


def test_a_whole_assumption_is_confirmed_or_corrected_however_it_is_put():
    mock = interview.start("poker", seed=3, warm_up=True)
    assert str(mock.assume("I assume flush beats straight")).startswith("Not here.")
    assert str(mock.ask("I'm assuming that a straight beats a flush.")).startswith("Right.")


@each_problem
def test_no_assumption_keeps_its_verdict_with_a_word_dropped_or_moved(problem):
    def verdict_on(words):
        stated = assumptions.stated_in_full(" ".join(words), problem.topics)
        return stated and stated[1]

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
    assert str(dialogue.verdict_on(ace, "Aces go at either end.", rules)) == ace.answer_under(rules)

"""The debrief measures what it says it measures."""

import re
from pathlib import Path

import pytest

import cardlib
from cardlib import PokerRules, TrickRules
from cardtutor import interview
from cardtutor.exercises import EXERCISES
from cardtutor.interview.debrief import exposing_rows
from cardtutor.interview.record import PROBLEMS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def faulty(name, key):
    exercise = EXERCISES[name]
    return exercise.program(None, *(m for m in exercise.mistakes if m.key == key))


def missed(mock):
    """The numbers of the marks that have a miss."""
    marks = re.findall(
        r"^(\d)\. .*\nMeasured: .*\n((?:  \[.*\n)+)", str(mock.debrief()), flags=re.MULTILINE
    )
    assert len(marks) == 5
    return [int(number) for number, findings in marks if "[missed]" in findings]


def well_prepared(name):
    mock = interview.start(name, seed=1, warm_up=True)
    for question in mock.questions:
        mock.ask(question)
    return mock


def test_a_whole_interview_is_timed_and_counted(solved, clock):
    mock = well_prepared("tricks")
    mock.write_down("Must I trump?")
    mock.hint()
    clock[0] += 600
    mock.submit(legal_cards=solved("legal_cards"), legal_cards_tests=solved("legal_cards_tests"))
    clock[0] += 60
    mock.change_rule()
    clock[0] += 95
    mock.submit(legal_cards=solved("legal_cards", mock.rules))
    mock.answer("who wins", "The highest trump.")
    mock.self_check(3)
    text = str(mock.debrief())
    for expected in (
        "5 of 5 marks met",
        "Time: 12:35, of 45 minutes allowed. `legal_cards` first passed at 10:00.",
        "Hints: 1 of 4 taken.",
        "you adapted `legal_cards` in 1:35.",
        "Follow-ups: 1 of 4 answered.",
        "before the first hand-in: 8 of 8.",
        "Branches tried: 5 of 5",
        "> Must I trump?",
        "How are tricks scored?",
    ):
        assert expected in text
    assert re.findall(r"Self-check, not measured: \[(.)\]", text) == [" ", " ", "x", " ", " "]
    assert "not settled" not in text
    assert "Worth reading" not in text


@pytest.mark.parametrize("name", PROBLEMS)
def test_doing_nothing_meets_no_mark_and_exposes_every_question(name):
    mock = interview.start(name, seed=3)
    assert missed(mock) == [1, 2, 3, 4, 5]
    text = str(mock.debrief())
    for topic in PROBLEMS[name].topics:
        assert (topic.question in text) == (topic.weight != "idle")


@pytest.mark.parametrize(("slip", "marks"), [("ties_to_a", [4, 5]), ("a23_best", [3, 4, 5])])
def test_a_slip_in_poker_costs_its_own_marks(slip, marks, solved):
    mock = well_prepared("poker")
    mock.submit(winner=faulty("winner", slip), deal=solved("deal"))
    assert missed(mock) == marks
    first = "04_hand_categories.ipynb, 05_" if 3 in marks else "05_"
    assert f"Worth reading: {first}" in str(mock.debrief())


def test_a_deal_is_measured_by_its_properties(solved):
    mock, deal = well_prepared("poker"), solved("deal")
    mock.submit(deal=lambda seed: (deal(seed)[0], deal(seed + 10**6)[0]))
    text = str(mock.debrief())
    assert "[met] Repeatable: yes" in text
    assert "[missed] Free of repeats: no" in text


def test_only_questions_before_the_first_hand_in_count_and_nothing_after_the_end(solved):
    mock = interview.start("poker", seed=3)
    mock.ask("ace")
    mock.assume("equal hands tie")
    mock.ask("betting")
    mock.submit(winner=lambda a, b: "A")
    mock.ask("replayable")
    text = str(mock.debrief())
    assert "before the first hand-in: 2 of 7." in text
    assert "Must a deal be replayable? You raised this only after handing in." in text
    assert "What may the ace do?" not in text

    mock.ask("best category")
    mock.hint()
    mock.write_down("Too late")
    assert mock.submit(deal=solved("deal")).passed
    assert str(mock.debrief()) == text


def test_points_made_moot_by_an_answer_need_not_be_raised(at_table, solved):
    mock = at_table("tricks", TrickRules(must_beat=False, must_overtrump=False))
    for words in "must I beat", "cannot follow", "overtrump", "what order", "invalid", "go out":
        mock.ask(words)
    mock.submit(legal_cards=solved("legal_cards", mock.rules))
    text = str(mock.debrief())
    assert "hand-in: 6 of 6." in text
    assert "[met] Higher card picked" in text
    assert "4 of 5 marks met" in text


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_an_exposing_hand_has_another_answer_under_another_rule(problem):
    for rules in problem.tables:
        for topic in problem.topics:
            if topic.is_secret and not topic.is_moot(rules):
                *given, here, there = (shown for _, shown in exposing_rows(problem, topic, rules))
                if problem.name == "poker":
                    assert here == cardlib.showdown(*given, rules).winner != there
                else:
                    assert list(here) == cardlib.legal_cards(*given, rules) != list(there)


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_every_link_is_to_a_lesson(problem):
    lessons = {lesson for mark in problem.marks for lesson in mark.lessons}
    lessons |= {follow_up.lesson for follow_up in problem.follow_ups}
    assert lessons <= {path.stem for path in NOTEBOOKS.glob("*.ipynb")}


def test_a_deal_is_not_the_first_hand_in(solved):
    mock = interview.start("poker", seed=3)
    assert "Next: your questions" in str(mock.submit(deal=solved("deal")))
    for question in mock.questions:
        mock.ask(question)
    assert "before the first hand-in: 7 of 7." in str(mock.debrief())


@pytest.mark.slow
@pytest.mark.parametrize("state", ["passed", "failed", "was not handed in"])
def test_tests_that_do_not_keep_up_with_the_change_are_reported(state, solved, clock):
    mock, tests = well_prepared("tricks"), solved("legal_cards_tests")
    mock.submit(legal_cards=solved("legal_cards"), legal_cards_tests=tests)
    mock.change_rule()
    clock[0] += 60
    said = str(mock.submit(legal_cards=solved("legal_cards", mock.rules)))
    assert "Still to pass under the new rule: `legal_cards_tests`." in said
    if state != "was not handed in":
        adapted = solved("legal_cards_tests", mock.rules)
        mock.submit(legal_cards_tests=adapted if state == "passed" else tests)
    text = str(mock.debrief())
    assert f"`legal_cards_tests` {state} under the new rule." in text
    assert "5 of 5 (`legal_cards_tests` at 0:00, before the change)" in text
    assert ("Every mark is met" in text) == (state == "passed")
    assert ("did not keep up" in text) == (state != "passed")


def test_work_that_never_passed_is_not_said_to_have_fallen_behind_the_change():
    mock = well_prepared("tricks")
    mock.submit(legal_cards=lambda trump, played, hand: [])
    mock.change_rule()
    text = str(mock.debrief())
    assert "`legal_cards` was not handed in under the new rule." in text
    assert "did not keep up" not in text


def test_the_points_that_broke_the_code_come_first_and_the_rest_are_folded(at_table, solved):
    mock = at_table("poker", PokerRules(ace="high only", suits_break_ties=True))
    mock.submit(winner=solved("winner"))
    in_view, folded = mock.debrief()._repr_html_().split("<details>")
    questions = [topic.question for topic in PROBLEMS["poker"].topics]
    assert [q for q in questions if q in in_view] == questions[2:4]
    assert "7 more that you could have settled" in folded
    assert re.search(r"replayable\? .*\nYou would have heard", str(mock.debrief()))  # No picture.


@pytest.mark.parametrize("warm_up", [False, True])
def test_a_warm_up_ends_with_the_way_to_a_real_mock(warm_up):
    text = str(interview.start("poker", seed=3, warm_up=warm_up).debrief())
    assert ("set `warm_up=False`" in text) == warm_up

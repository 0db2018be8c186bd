"""A mark is missed only on evidence of its own fault, and earned only where it is shown."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from cardlib import PokerRules, TrickRules
from cardtutor import interview
from cardtutor.checker.diagnosis import can_combine
from cardtutor.exercises import EXERCISES
from cardtutor.interview.debrief import debrief
from cardtutor.interview.record import PROBLEMS

MISORDERS_RANKS = {"characters", "ace_low", "king_below_queen", "lower_wins"}
MISORDERS_RANKS |= {"rival_as_text", "beats_as_text"}
RANKS_HANDS_WELL = {"ties_to_a", "ties_to_b", "suits_break_ties", "suits_ignored"}
RANKS_HANDS_WELL |= {"worse_hand_wins"}
TABLES = [(name, n) for name, problem in PROBLEMS.items() for n in range(len(problem.tables))]


def verdicts(mock):
    """By the number of the mark: met, missed, or None for not shown."""
    return {n: mark.is_met for n, mark in enumerate(debrief(mock._session.record).marks, 1)}


def sit(mock, **functions):
    mock.start_over()
    for question in mock.questions:
        mock.ask(question)
    mock.submit(**functions)
    return verdicts(mock)


@cache
def thinned(exercise):
    """For speed: no diagnosis, and every fifth case of the kinds that have many."""

    def cases(rules):
        whole, seen = exercise.cases_under(rules), {}
        kept = []
        for case in whole.all:
            seen[case.kind] = seen.get(case.kind, 0) + 1
            kept += [case] * (seen[case.kind] <= 100 or seen[case.kind] % 5 == 0)
        return whole._replace(all=kept)

    return replace(exercise, cases=cases, mistakes=())


def judge_mistakes(name, number, at_table, monkeypatch, pick):
    problem = PROBLEMS[name]
    rules, exercise = problem.tables[number], EXERCISES[problem.main]
    monkeypatch.setitem(EXERCISES, problem.main, thinned(exercise))
    mock = at_table(name, rules)
    for mistake in pick(exercise.mistakes):
        marks = sit(mock, **{problem.main: exercise.program(rules, mistake)})
        is_wrong, key = not mock._session.record.ever_passed, mistake.key
        if name == "tricks":  # No tests are handed in, nor a deal.
            due = {2: key in MISORDERS_RANKS, 3: True, 4: key == "order_lost"}
            missed = {5} | {mark for mark, is_its in due.items() if is_its and is_wrong}
        else:
            due = {3: key not in RANKS_HANDS_WELL, 4: True}
            missed = {2, 5} | {mark for mark, is_its in due.items() if is_its and is_wrong}
        assert {mark for mark, is_met in marks.items() if is_met is False} == missed, key


@pytest.mark.slow
@pytest.mark.parametrize(("name", "number"), TABLES)
def test_every_known_mistake_at_every_table(name, number, at_table, monkeypatch):
    judge_mistakes(name, number, at_table, monkeypatch, list)


@pytest.mark.parametrize(("name", "number"), random.Random(1).sample(TABLES, 5))
def test_some_known_mistakes_at_some_tables(name, number, at_table, monkeypatch):
    draw = random.Random(number)
    judge_mistakes(name, number, at_table, monkeypatch, lambda known: draw.sample(known, 4))


def test_the_slips_of_the_narrow_marks_and_their_neighbours(at_table, monkeypatch):
    keys = {"nothing_when_low", "characters", "lower_wins", "order_lost", "worse_hand_wins"}
    for name in PROBLEMS:
        judge_mistakes(name, 0, at_table, monkeypatch, lambda ms: [m for m in ms if m.key in keys])


def test_a_house_rule_that_was_not_known_costs_only_the_mark_for_right_answers(solved):
    mock = interview.start("tricks", seed=4877)
    marks = sit(mock, **{name: solved(name) for name in PROBLEMS["tricks"].wanted})
    assert marks == {1: True, 2: True, 3: False, 4: True, 5: False}
    assert "`legal_cards_tests` expects another house rule" in str(mock.debrief())


def cheapest_follower(trump, played, hand):
    followers = [card for card in hand if played and card[1] == played[0][1]]
    return [min(followers or hand, key=lambda card: "23456789TJQKA".index(card[0]))]


@pytest.mark.parametrize("function", [lambda trump, played, hand: [], cheapest_follower])
def test_code_that_shows_no_order_neither_meets_nor_misses_those_marks(function):
    marks = sit(interview.start("tricks", seed=1, warm_up=True), legal_cards=function)
    assert (marks[2], marks[3], marks[4]) == (None, False, None)


def test_a_result_in_another_form_says_nothing_of_how_hands_are_ranked(solved):
    mock, winner = interview.start("poker", seed=1, warm_up=True), solved("winner")
    marks = sit(mock, winner=lambda a, b: winner(a, b) == "A")
    assert (marks[3], marks[4]) == (None, False)
    assert sit(mock, winner=winner, category=len)[3]


def test_with_no_duty_to_beat_a_broken_trick_is_no_branch(at_table, solved):
    mock = at_table("tricks", TrickRules(must_beat=False))
    assert sit(mock, legal_cards_tests=solved("legal_cards_tests", mock.rules))[5]
    assert "Branches tried: 4 of 4" in str(mock.debrief())


@pytest.mark.slow
def test_rewording_every_label_changes_no_mark(monkeypatch):
    exercise = EXERCISES["winner"]
    cases = exercise.cases_under(PokerRules())
    labels = {kind: f"Reworded {n}" for n, kind in enumerate({case.kind for case in cases.all})}
    reworded = replace(
        exercise,
        cases=lambda _: cases._replace(labels=labels),
        mistakes=tuple(replace(m, name="is reworded") for m in exercise.mistakes),
    )
    slip = exercise.program(None, *(m for m in exercise.mistakes if m.key == "ties_to_a"))
    records = []
    for version in exercise, reworded:
        monkeypatch.setitem(EXERCISES, "winner", version)
        mock = interview.start("poker", seed=1, warm_up=True)
        assert sit(mock, winner=slip) == {1: True, 2: False, 3: True, 4: False, 5: False}
        records.append(mock._session.record.results)
    assert records[0] == records[1]
    assert "Reworded" in str(mock.submit(winner=slip))


def score(mock):
    earned, total = debrief(mock._session.record).score
    assert total == 5
    return earned


def some_mistakes(exercise, rules, draw):
    """Up to three that can be made together."""
    while True:
        chosen = draw.sample(exercise.suspects(rules), draw.randint(1, 3))
        if all(can_combine(*pair) for pair in combinations(chosen, 2)):
            return chosen


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] if n > 3 else []) for n in range(40)]
)
def test_better_work_never_scores_worse(seed, at_table, monkeypatch):
    """Mend one fault at a time, in a new interview each time, down to right code."""
    draw = random.Random(seed)
    problem = PROBLEMS[sorted(PROBLEMS)[seed % 2]]
    rules, exercise = draw.choice(problem.tables), EXERCISES[problem.main]
    mistakes = some_mistakes(exercise, rules, draw)
    monkeypatch.setitem(EXERCISES, problem.main, thinned(exercise))
    programs = [exercise.program(rules, *mistakes[n:]) for n in range(len(mistakes) + 1)]
    mock, scores = at_table(problem.name, rules), []
    for program in programs:
        sit(mock, **{problem.main: program})
        scores.append(score(mock))
    assert scores == sorted(scores), [mistake.key for mistake in mistakes]
    assert scores[-1] == {"poker": 3, "tricks": 4}[problem.name]  # All that this function can earn.

    for program in programs[:-1]:  # Nor does a worse hand-in take away what a better one earned.
        mock.submit(**{problem.main: program})
        assert score(mock) == scores[-1]


def test_mending_a_wrong_assert_raises_the_score(solved):
    mock = interview.start("tricks", seed=4877)
    code, scores = solved("legal_cards", mock.rules), []
    for tests in solved("legal_cards_tests"), solved("legal_cards_tests", mock.rules):
        sit(mock, legal_cards=code, legal_cards_tests=tests)
        scores.append(re.search(r"\d of \d marks met", str(mock.debrief()))[0])
    assert scores == ["4 of 5 marks met", "5 of 5 marks met"]


def test_leaving_a_comparison_out_does_not_earn_the_mark_for_ranks(solved):
    mock = interview.start("tricks", seed=1, warm_up=True)
    assert sit(mock, legal_cards=solved("legal_cards", TrickRules(must_overtrump=False)))[2] is None


def test_where_the_rules_compare_no_ranks_right_code_earns_that_mark(at_table, solved):
    mock = at_table("tricks", TrickRules(must_beat=False, must_overtrump=False))
    assert sit(mock, legal_cards=solved("legal_cards"))[2] is None
    assert sit(mock, legal_cards=solved("legal_cards", mock.rules))[2] is True
    assert "no such case, so right code earns this" in str(mock.debrief())


def test_an_optional_function_costs_no_mark(solved):
    mock = interview.start("poker", seed=1, warm_up=True)
    assert sit(mock, winner=solved("winner"), category=lambda hand: "pair")[3]
    assert "It is optional, and costs no mark." in str(mock.debrief())


def test_two_faulty_deals_do_not_add_up_to_a_good_one(solved):
    mock, deal, seeds = interview.start("poker", seed=3), solved("deal"), iter(range(10**6))
    mock.submit(deal=lambda seed: deal(0))
    mock.submit(deal=lambda seed: deal(next(seeds)))
    assert verdicts(mock)[2] is False

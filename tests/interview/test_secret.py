"""What a seed decides."""

import hashlib
import random
from collections import Counter
from functools import cache

import pytest

from cardlib import PokerRules, TrickRules
from cardlib.house_rules import every_setting
from cardtutor import interview
from cardtutor.exercises import EXERCISES
from cardtutor.interview.record import PROBLEMS
from cardtutor.interview.secret import changes, draw

each_problem = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)


@cache
def answers(problem, rules):
    """On a sample of the checker's cases, not on those by which the interviewer tells games."""
    exercise = EXERCISES[problem.main]
    cases = exercise.cases_under(None).all[:: 1 if problem.rules is PokerRules else 7]
    ask = exercise.asker(exercise.program(rules))
    return tuple(ask(case.args) for case in cases)


@pytest.mark.parametrize(("name", "games"), [("poker", 24), ("tricks", 12)])
def test_games_are_counted_by_their_answers(name, games):
    problem = PROBLEMS[name]
    found = problem.tables
    assert found[0] == problem.rules()
    assert len(found) == len({answers(problem, rules) for rules in found}) == games
    assert len({answers(problem, rules) for rules in every_setting(problem.rules)}) == games


@each_problem
def test_seeds_give_every_game_but_the_standard_one_about_equally(problem):
    others = problem.tables[1:]
    drawn = Counter(draw(problem, seed, False).rules for seed in range(60 * len(others)))
    assert set(drawn) == set(others)
    assert 30 < min(drawn.values()) <= max(drawn.values()) < 90


@each_problem
def test_a_change_is_of_one_rule_and_changes_some_answer(problem):
    for rules in problem.tables:
        assert changes(problem, rules)
        for topic, changed in changes(problem, rules):
            moved = [name for name in rules.__dataclass_fields__ if differs(name, rules, changed)]
            assert moved == [topic.key]
            assert answers(problem, changed) != answers(problem, rules)
            assert answers(problem, changed) != answers(problem, problem.rules())


@each_problem
def test_a_change_undoes_a_house_rule_only_when_no_standard_rule_is_left(problem):
    standard = problem.rules()
    for rules in problem.tables:
        live = [t.key for t in problem.topics if t.is_secret and not t.is_moot(rules)]
        if any(not differs(setting, rules, standard) for setting in live):
            assert all(differs(t.key, new, standard) for t, new in changes(problem, rules))


def differs(setting, one, other):
    return getattr(one, setting) != getattr(other, setting)


def test_a_warm_up_has_the_standard_rules():
    for seed in range(20):
        assert interview.start("poker", seed, warm_up=True).rules == PokerRules()
        assert interview.start("tricks", seed, warm_up=True).rules == TrickRules()


def test_a_shared_seed_means_the_same_for_ever():
    assert interview.start("poker", 3).rules == PokerRules(
        flush_beats_straight=True, ace="high only"
    )
    assert interview.start("tricks", 3).rules == TrickRules(led_trump_breaks=True)
    secrets = [draw(p, s, w) for p in PROBLEMS.values() for s in range(100) for w in (False, True)]
    text = repr([(s.rules, s.changed_rules, [topic.key for topic in s.topics]) for s in secrets])
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "3328e79d9f55"


def test_a_seed_is_drawn_and_shown_without_touching_global_randomness():
    state = random.getstate()
    mocks = [interview.start("poker") for _ in range(10)]
    assert random.getstate() == state
    assert len({mock.seed for mock in mocks}) > 1
    for mock in mocks:
        assert f"seed {mock.seed}" in repr(mock)
        assert interview.start("poker", mock.seed).rules == mock.rules


@pytest.mark.parametrize("name", PROBLEMS)
def test_nothing_on_show_depends_on_the_rules(name, clock):
    def on_show(mock):
        bundle = mock._repr_mimebundle_()
        hints = [str(mock.hint()) for _ in range(5)]
        shown = repr(mock), bundle["text/plain"], bundle["text/html"], *hints, *mock.follow_ups
        return "\n".join(shown + mock.questions + mock.assumptions).replace("Warm-up", "Mock")

    for seed in range(4):
        secret, standard = interview.start(name, seed), interview.start(name, seed, warm_up=True)
        assert on_show(secret) == on_show(standard)

"""What must hold for every declared exercise."""

import random
from itertools import combinations

import pytest

import cardlib
from cardlib import PokerRules, TrickRules
from cardlib.house_rules import every_setting
from cardtutor import check, hint, solution
from cardtutor.checker.diagnosis import can_combine
from cardtutor.checker.exercise import CodeExercise
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.prediction import Prediction
from cardtutor.checker.repeated_calls import CASES_REPEATED
from cardtutor.exercises import EXERCISES
from cardtutor.exercises.project.files import FileExercise

CENTRAL = ["legal_cards", "category", "hand_value", "winner"]
ALL_CHANGED = {
    TrickRules: TrickRules(
        led_trump_breaks=True, must_beat=False, must_trump=False, must_overtrump=False
    ),
    PokerRules: PokerRules(
        flush_beats_straight=True,
        trips_beat_straight_flush=True,
        ace="round the corner",
        suits_break_ties=True,
    ),
}


def named(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


def under_house_rules(names):
    """One set with every rule changed for the everyday run, and all the others as slow tests."""
    return [
        pytest.param(name, rules, marks=() if rules == ALL_CHANGED[game] else pytest.mark.slow)
        for name in names
        if EXERCISES[name].follows_house_rules
        for game in [EXERCISES[name].game.rules]
        for rules in every_setting(game)[1:]
    ]


def outcome(name, code):
    namespace = {"check": check, "predict": check}
    if isinstance(EXERCISES[name], CodeExercise):
        exec(code, namespace)
        return check(name, namespace[name])
    return eval(code, namespace)


# test_project.py tries those whose answer is a file.
@pytest.mark.parametrize("name", [name for name in EXERCISES if name not in named(FileExercise)])
def test_the_stub_is_not_attempted_and_the_solution_passes(name):
    exercise = EXERCISES[name]
    assert outcome(name, exercise.stub).status == "not attempted"
    report = outcome(name, exercise.worked().code)
    assert report.passed, report
    assert report.mistake is None


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_come_one_at_a_time_and_the_solution_has_reasons(name, monkeypatch):
    monkeypatch.setattr("cardtutor.practice.api._hints_given", {name: 0})
    exercise = EXERCISES[name]
    assert 1 <= len(exercise.hints) <= 3
    for given in range(1, len(exercise.hints) + 2):
        shown = str(hint(name))
        assert [text in shown for text in exercise.hints].count(True) == len(exercise.hints[:given])
    assert exercise.worked().why[0] in str(solution(name))
    assert "<details>" in solution(name, folded=True)._repr_html_()


@pytest.mark.parametrize("name", named(FunctionExercise))
@pytest.mark.parametrize("step", [12, pytest.param(1, marks=pytest.mark.slow)])
def test_every_known_mistake_fails_and_is_named_as_itself(name, step):
    exercise = EXERCISES[name]
    live = exercise.mistakes_under(None)
    assert all(mistake in live or mistake.setting for mistake in exercise.mistakes)
    for mistake in live[::step]:
        report = check(name, exercise.program(None, mistake))
        assert (report.passed, report.mistake) == (False, mistake.name), report
        assert report.advice


def test_the_central_exercises_know_at_least_forty_mistakes():
    keys = {m.key for name in CENTRAL for m in EXERCISES[name].mistakes_under(None)}
    assert len(keys) >= 40


@pytest.mark.parametrize("name", CENTRAL)
@pytest.mark.parametrize("sample", [8, pytest.param(100, marks=pytest.mark.slow)])
def test_of_two_mistakes_it_names_only_what_is_there(name, sample):
    exercise = EXERCISES[name]
    known = {mistake.key: mistake for mistake in exercise.mistakes_under(None)}
    pairs = [pair for pair in combinations(known.values(), 2) if can_combine(*pair)]
    pairs, found = random.Random(0).sample(pairs, sample), 0
    for pair in pairs:
        run = exercise.run(exercise.program(None, *pair))
        keys = exercise.judge(run).mistake_keys
        found += bool(keys)
        if not set(keys) <= {mistake.key for mistake in pair}:
            # Two mistakes can add up to a third, and then no answer can tell them apart.
            twin = exercise.program(None, *(known[key] for key in keys))
            assert exercise.run(twin).outcomes == run.outcomes, (pair, keys)
    assert found >= 0.85 * sample


@pytest.mark.parametrize(("name", "rules"), under_house_rules(named(CodeExercise)))
def test_solutions_follow_the_house_rules(name, rules, solved):
    report = check(name, solved(name, rules), rules=rules)
    assert report.passed, report


@pytest.mark.parametrize(
    ("name", "rules"), [*((name, None) for name in CENTRAL), *under_house_rules(CENTRAL)]
)
def test_the_expected_answers_are_those_of_the_rules(name, rules):
    def compared(a, b):
        a, b = cardlib.evaluate(a, rules), cardlib.evaluate(b, rules)
        return "A" if a > b else "B" if b > a else "tie"

    referee = {
        "legal_cards": lambda *args: tuple(map(str, cardlib.legal_cards(*args, rules))),
        "category": lambda hand: cardlib.evaluate(hand, rules).category,
        "hand_value": compared,
        "winner": lambda a, b: cardlib.showdown(a, b, rules).winner,
    }[name]
    exercise = EXERCISES[name]
    expected = [outcome.value for outcome in exercise.expected(rules)]
    assert [referee(*case.args) for case in exercise.cases_under(rules).all] == expected


@pytest.mark.parametrize(
    ("name", "rules", "mistake"),
    [
        ("legal_cards", TrickRules(must_trump=False), "forces you to trump"),
        ("category", PokerRules(ace="high only"), "treats the ace as in the standard rules"),
        ("winner", PokerRules(suits_break_ties=True), "never lets suits break a tie"),
        ("hand_value", PokerRules(flush_beats_straight=True), "ranks a straight above a flush"),
    ],
)
def test_a_standard_answer_under_house_rules_is_named(name, rules, mistake, solved):
    assert check(name, solved(name), rules=rules).mistake == mistake


@pytest.mark.parametrize("name", ["category", "hand_value"])
def test_all_hands_means_all_hands_in_varied_order(name, solved):
    right, seen = solved(name), []
    check(name, lambda hand: seen.append(tuple(hand)) or right(hand))
    first_pass, repeats = seen[:22_100], seen[22_100:]
    assert len(set(map(frozenset, first_pass))) == 22_100
    assert len(repeats) <= 2 * CASES_REPEATED  # A case of `hand_value` has two hands.
    assert len({tuple(card[0] for card in h) for h in seen if {c[0] for c in h} == {*"A23"}}) == 6


def test_every_strength_meets_its_neighbours_and_its_equal():
    cases = EXERCISES["winner"].cases_under(None).all
    met = {tuple(map(cardlib.evaluate, case.args)) for case in cases}
    ladder = sorted({value for pair in met for value in pair})
    assert len(ladder) == 741
    for lower, value in zip([None, *ladder], ladder, strict=False):
        assert lower is None or {(lower, value), (value, lower)} <= met
        assert (value, value) in met or value.category == "three of a kind"
    assert len({(a.category, b.category) for a, b in met}) == 36


@pytest.mark.parametrize("name", named(Prediction))
def test_every_wrong_pick_is_explained(name):
    exercise = EXERCISES[name]
    for choice, reason in exercise.reasons.items():
        pick = set(exercise.right) ^ {choice} if exercise.picks_cards else choice
        # Picking no card at all is not an attempt, and gets no reason.
        if pick and (choice not in exercise.right or exercise.picks_cards):
            report = check(name, pick)
            assert not report.passed
            assert reason in report.message


@pytest.mark.parametrize("name", named(Counterexample))
def test_an_input_that_the_code_gets_right_does_not_break_it(name):
    exercise = EXERCISES[name]
    subject = exercise.subject
    ask = subject.asker(subject.program(None, *exercise.mistakes))
    cases = zip(subject.cases_under(None).all, subject.expected(None), strict=True)
    harmless = next(case.args for case, right in cases if ask(case.args) == right)
    assert check(name, *harmless).status == "failed"


def test_an_impossible_input_is_refused_not_counted():
    assert "appears twice" in str(check("break_straight", "5c 5c 7h"))
    assert "in both hands" in str(check("break_winner", "Ac 4d 2h", "Ac Qd 9h"))
    assert check("break_winner", "Ac 4d 2h").status == "not checked"
    assert check("break_straight", "5♣, 5D, 7♥").passed


def test_tests_that_assert_nothing_useful_list_the_survivors():
    def weak(category):
        assert category(["4d", "4h", "Ac"]) == "pair"

    report = check("category_tests", weak)
    assert not report.passed
    assert "a program that misses the straight A-2-3" in str(report)


def test_tests_must_accept_the_right_function():
    def mistaken(category):
        assert category(["Kd", "Ah", "2c"]) == "straight"

    calls = []

    def counting(category):
        calls.append(1)
        assert len(calls) == 1

    assert 'assert category(["Kd", "Ah", "2c"])' in str(check("category_tests", mistaken))
    assert "['Kd', 'Ah', '2c'])`, gave `'high card'`" in str(check("category_tests", mistaken))
    assert "reject a right" in str(check("category_tests", counting))
    assert "expected a list" in str(check("category_tests", lambda category: category("2c 3c 4c")))


def test_a_mistake_that_is_right_under_the_house_rules_is_dropped():
    rules = PokerRules(ace="high only")
    keys = {mistake.key for mistake in EXERCISES["category_tests"].targets(rules)}
    assert "standard_ace" in keys
    assert not keys & {"a23_missed", "suited_a23_flush"}

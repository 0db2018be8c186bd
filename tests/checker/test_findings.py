"""Findings are true of the cases tried, and the most basic comes first."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from cardlib import PokerRules, TrickRules, evaluate, legal_cards, showdown
from cardtutor import check
from cardtutor.checker.diagnosis import alike, can_combine
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.exercises import EXERCISES

FUNCTIONS = [name for name, e in EXERCISES.items() if isinstance(e, FunctionExercise)]
HOUSE = {"poker": PokerRules(ace="round the corner"), "tricks": TrickRules(must_trump=False)}


def making(name, *mistake_keys):
    exercise = EXERCISES[name]
    return exercise.program(None, *(m for m in exercise.mistakes if m.key in mistake_keys))


@pytest.mark.parametrize(
    ("name", "house", "sample"),
    [
        *((name, False, 2) for name in ("category", "winner", "follow_suit", "tally", "highest")),
        *(pytest.param(n, False, 4, marks=pytest.mark.slow, id=f"all-{n}") for n in FUNCTIONS),
        *(
            pytest.param(name, True, 4, marks=pytest.mark.slow)
            for name in FUNCTIONS
            if EXERCISES[name].follows_house_rules
        ),
    ],
)
def test_every_finding_is_true_of_its_cases(name, house, sample, audit):
    exercise = EXERCISES[name]
    rules = HOUSE[exercise.game.key] if house else None
    known = exercise.mistakes_under(rules)
    mixes = [(m,) for m in known] + [p for p in combinations(known, 2) if can_combine(*p)]
    for mistakes in random.Random(1).sample(mixes, min(sample, len(mixes))):
        run = exercise.run(exercise.program(rules, *mistakes), rules)
        report = exercise.judge(run, rules)
        audit(exercise, run, report, rules)
        named = [m for m in exercise.mistakes if m.key in report.mistake_keys]
        if named and not report.is_partly_named and not any(m.evidence for m in named):
            ask, cases = exercise.mistaken_asker(rules, *named), exercise.cases_under(rules).all
            assert all(map(alike, (ask(case.args) for case in cases), run.outcomes))


@pytest.mark.parametrize("rules", [None, PokerRules(suits_break_ties=True)])
def test_the_facts_about_a_showdown_are_those_of_the_rules(rules, facts_of):
    exercise = EXERCISES["winner"]
    cases = exercise.cases_under(rules).all
    for index in range(0, len(cases), 11):
        (a, b), facts = cases[index].args, facts_of(exercise, index, rules)
        result = showdown(a, b, rules)
        worse, better = sorted([evaluate(a, rules), evaluate(b, rules)])
        assert ("winner=B" in facts) == (result.winner == "B")
        assert ("equal_ranks" in facts) == (showdown(a, b).winner == "tie")
        assert ("both_have=pair" in facts) == (worse.category == better.category == "pair")
        assert ("better.category=flush" in facts) == (worse < better and better.category == "flush")
        assert ("worse.holds=7" in facts) == (worse < better and "7" in str(worse.cards))
        for key in "top", "middle", "lowest", "odd":
            assert (f"decider={key}" in facts) == (f"the {key} card decides" in result.reason)


def test_the_facts_about_a_position_are_those_of_the_rules(facts_of):
    exercise, free = EXERCISES["legal_cards"], TrickRules(must_beat=False, must_overtrump=False)
    cases = exercise.cases_under(None).all
    for index in range(0, len(cases), 23):
        (trump, played, hand), facts = cases[index].args, facts_of(exercise, index)
        can_follow = bool(played) and played[0][1] in "".join(hand)
        assert ("can_follow" in facts) == can_follow
        assert ("trump_on_table" in facts) == (trump[0] in "".join(played))
        assert ("not holds_trump" in facts) == (trump[0] not in "".join(hand))
        is_narrowed = legal_cards(trump, played, hand) != legal_cards(trump, played, hand, free)
        if can_follow:
            assert is_narrowed == ("led.some_beat" in facts and "trumped" not in facts)
        else:
            assert is_narrowed == ("trumps.some_beat" in facts)


@pytest.mark.parametrize(
    "name", ["category", "winner", "legal_cards", "trick_winner", "tally", "pot_winners"]
)
def test_no_two_facts_share_a_key(name):
    fact_keys = [fact.key for fact in EXERCISES[name].known_facts(None).table]
    assert len(set(fact_keys)) == len(fact_keys)


@pytest.mark.parametrize(
    ("name", "mistakes"),
    [
        ("category", ["a23_missed", "flush_last_two"]),
        ("winner", ["ties_to_a", "kicker_ignored"]),
        ("follow_suit", ["characters"]),
    ],
)
def test_rewording_a_fact_changes_nothing_else(name, mistakes, keys):
    exercise, luck = EXERCISES[name], random.Random(1)

    def reworded(cases, rules):
        features = exercise.features(cases, rules)
        aspects = [
            aspect._replace(facts=[replace(f, text=f"x{luck.random()}") for f in aspect.facts])
            for aspect in features.aspects
        ]
        symptoms = [symptom._replace(text="something") for symptom in features.symptoms]
        return features._replace(aspects=aspects, symptoms=symptoms)

    run = exercise.run(making(name, *mistakes))
    before, after = exercise.judge(run), replace(exercise, features=reworded).judge(run)
    assert before.findings != after.findings
    assert keys(before) == keys(after)
    assert replace(before, found=()) == replace(after, found=())


def without_straights(value):
    def program(hand):
        level, ranks = value(hand)
        plain = sorted(("23456789TJQKA".index(card[0]) + 2 for card in hand), reverse=True)
        return ({3: 0, 5: 2}[level], plain) if level in (3, 5) else (level, ranks)

    return program


def test_a_program_that_finds_no_straight_is_not_shown_a23(solved):
    right, demoted = solved("category"), {"straight": "high card", "straight flush": "flush"}
    report = check("category", lambda hand: demoted.get(right(hand), right(hand)))
    assert report.findings == (
        "When the ranks of the hand are in a row, you answer 'high card' or 'flush' "
        "(all 768 cases).",
    )
    assert report.mistake is None and "A" not in str(report.failure.rows[0][1])


def test_a_wrong_category_is_not_blamed_on_a_tie_break_or_on_the_ranking(solved):
    report = check("hand_value", without_straights(solved("hand_value")))
    assert {"better.category=straight", "better.run"} & {fact.key for fact in report.found[0].when}
    assert "decides" not in report.failure.rule and report.mistake is None


def test_a_known_mistake_is_named_beside_a_fault_elsewhere(solved):
    faulty, category = making("winner", "ties_to_a"), solved("category")

    def winner(a, b):
        is_lost = category(a) == category(b) == "flush" and faulty(a, b) == "B"
        return "tie" if is_lost else faulty(a, b)

    report = check("winner", winner)
    assert report.mistake == "gives a tie to A" and "Some of your wrong answers" in str(report)
    assert report.findings[0].startswith(
        "When both have a flush and B should win, you answer 'tie'"
    )


def test_a_kind_that_always_fails_is_not_crowded_out_by_other_faults(solved, keys):
    right, category = solved("winner"), solved("category")

    def winner(a, b):
        if right(a, b) == "tie":
            return "A"
        categories = {category(a), category(b)}
        lost = [{"pair", "flush"}, {"straight", "high card"}, {"three of a kind", "straight flush"}]
        return "tie" if categories in lost else right(a, b)

    report = check("winner", winner)
    assert len(report.found) == 3
    assert keys(report)[2] == "equal_ranks: answers='A' 1534/1534"
    assert "Not yet: equal ranks (0 of 1,534 right); different categories" in str(report)


def test_no_kind_is_called_right_by_name_while_a_case_that_fits_it_fails():
    report = check("category", making("category", "suited_a23_straight"))
    assert report.failure.expected == "'straight flush'"
    assert "Already right: the other 8 kinds of case." in str(report)


def test_a_broken_duty_is_named_in_the_rules_own_words(solved):
    report = check("legal_cards", solved("legal_cards", TrickRules(must_trump=False)))
    must_trump = [
        hand
        for (trump, played, hand), _ in EXERCISES["legal_cards"].cases_under(None).all
        if played and played[0][1] not in "".join(hand)
        if 0 < "".join(hand).count(trump[0]) < len(hand)
    ]
    count = f"{len(must_trump):,}"
    assert report.findings == (
        f"You do not trump when you must (in all {count} cases where that can happen).",
    )


def test_failures_that_have_nothing_in_common_get_no_made_up_story(solved):
    right, luck = solved("category"), random.Random(5)
    unlucky = {case.args[0] for case in luck.sample(EXERCISES["category"].cases(None).all, 50)}
    report = check("category", lambda hand: "pair" if tuple(hand) in unlucky else right(hand))
    assert report.found and not any(finding.when for finding in report.found)


def test_an_exception_comes_first_and_is_the_case_shown(solved):
    right = solved("is_red")
    report = check("is_red", lambda card: int(card[0]) and card[1] != "s" and (right(card) or 1))
    assert (
        report.findings[0]
        == "When `card` is above 9, your code raises an exception (all 20 cases)."
    )
    assert report.failure.given == "none: it raised an exception"


def test_a_finding_never_quotes_what_the_learner_made_up():
    assert "secret" not in " ".join(check("tie_breaks", lambda hand: ["secret", hand]).findings)


def test_a_fact_under_which_failures_are_no_commoner_is_no_finding(solved):
    right, luck = solved("legal_cards"), random.Random(5)
    unlucky = {case.args for case in luck.sample(EXERCISES["legal_cards"].cases(None).all, 900)}

    def sometimes_nothing(trump, played, hand):
        return [] if (trump, tuple(played), tuple(hand)) in unlucky else right(trump, played, hand)

    report = check("legal_cards", sometimes_nothing)
    assert report.found and not any(finding.when for finding in report.found)


def test_a_name_that_leaves_other_wrong_answers_unexplained_says_so(solved):
    right = solved("legal_cards")

    def unordered(trump, played, hand):
        return sorted(right(trump, played, hand))

    whole = check("legal_cards", unordered)
    part = check("legal_cards", lambda t, *rest: unordered(t.replace("spades", "clubs"), *rest))
    assert whole.mistake_keys == part.mistake_keys == ("order_lost",)
    assert (whole.is_partly_named, part.is_partly_named) == (False, True)

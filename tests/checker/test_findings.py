"""Findings are true of the cases tried, and the most basic comes first."""

import random
import re
from itertools import combinations

import pytest

from cardlib import PokerRules, TrickRules, evaluate, legal_cards, showdown
from cardtutor import check
from cardtutor.checker.diagnosis import alike, can_combine
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.exercises import EXERCISES

FUNCTIONS = [name for name, e in EXERCISES.items() if isinstance(e, FunctionExercise)]
HOUSE = {"poker": PokerRules(ace="round the corner"), "tricks": TrickRules(must_trump=False)}


def holding(exercise, rules):
    """Each case's facts, worked out one case at a time, without the masks."""
    facts = [
        {f"the right answer is {str(exercise.show(Outcome(answer.value))) or 'no cards'}"}
        for answer in exercise.expected(rules)
    ]
    for keys, describe, unless in exercise.described(rules).facets:
        words = {key: set(describe(key)) for key in set(keys)}
        for known, key in zip(facts, keys, strict=False):
            known |= set() if unless in known else words[key]
    return facts


def verify(exercise, rules, facts, program):
    run = exercise.run(program, rules)
    report, given, expected = exercise.judge(run, rules), run.outcomes, exercise.expected(rules)
    assert len(report.findings) <= 3
    for place, (finding, said) in enumerate(zip(report.found, report.findings, strict=True)):
        group = [index for index, known in enumerate(facts) if known.issuperset(finding.when)]
        wrong = [index for index in group if not agree(given[index], expected[index])]
        assert (len(wrong), len(group)) == (finding.wrong, finding.cases), said
        assert f"{len(wrong):,}" in said and f"{len(group):,} case" in said
        assert wrong == group or not re.search(r"\(all |Every", said)
        assert "only when" not in said or len(wrong) == list(map(agree, given, expected)).count(
            False
        )
        assert place or report.failure.index in wrong
        if quoted := re.fullmatch(r"you answer (.*)", finding.does):
            shown = {str(exercise.show(Outcome(given[i].value))) or "no cards" for i in wrong}
            assert shown == set(quoted[1].split(" or ")), said
    named = [m for m in exercise.mistakes if m.key in report.mistake_keys]
    if named and not report.is_partly_named and not any(m.evidence for m in named):
        ask = exercise.mistaken_asker(rules, *named)
        assert all(map(alike, (ask(case.args) for case in exercise.cases_under(rules).all), given))
    return report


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
def test_every_finding_is_true_of_its_cases(name, house, sample):
    exercise = EXERCISES[name]
    rules = HOUSE[exercise.game.key] if house else None
    known, facts = exercise.mistakes_under(rules), holding(exercise, rules)
    mixes = [(m,) for m in known] + [p for p in combinations(known, 2) if can_combine(*p)]
    for mistakes in random.Random(1).sample(mixes, min(sample, len(mixes))):
        verify(exercise, rules, facts, exercise.program(rules, *mistakes))


def test_the_facts_about_a_showdown_are_those_of_the_rules():
    exercise = EXERCISES["winner"]
    pairs = zip(exercise.cases_under(None).all, holding(exercise, None), strict=True)
    for ((a, b), _), facts in list(pairs)[::5]:
        result, (worse, better) = showdown(a, b), sorted([evaluate(a), evaluate(b)])
        assert ("B should win" in facts) == (result.winner == "B")
        assert ("the hands are equal in rank" in facts) == (result.winner == "tie")
        assert ("both have a pair" in facts) == (worse.category == better.category == "pair")
        assert ("the better hand is a flush" in facts) == (
            worse < better and better.category == "flush"
        )
        assert ("the worse hand holds a 7" in facts) == (worse < better and "7" in str(worse.cards))
        for part in "top card", "middle card", "lowest card", "odd card", "pair":
            assert (f"the {part} decides" in facts) == (f"the {part} decides" in result.reason)


def test_the_facts_about_a_position_are_those_of_the_rules():
    exercise, free = EXERCISES["legal_cards"], TrickRules(must_beat=False, must_overtrump=False)
    pairs = zip(exercise.cases_under(None).all, holding(exercise, None), strict=True)
    for ((trump, played, hand), _), facts in list(pairs)[::11]:
        can_follow = bool(played) and played[0][1] in "".join(hand)
        assert ("you hold the led suit" in facts) == can_follow
        assert ("a trump is on the table" in facts) == (trump[0] in "".join(played))
        is_narrowed = legal_cards(trump, played, hand) != legal_cards(trump, played, hand, free)
        is_free = can_follow and "another suit was led and has been trumped" in facts
        some = "only some of your cards of the suit to play are high enough"
        assert is_narrowed == (some in facts and not is_free)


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
        "When the ranks of the hand are in a row, you answer 'flush' or 'high card' "
        "(all 768 cases).",
    )
    assert report.mistake is None and "A" not in str(report.failure.rows[0][1])


def test_a_wrong_category_is_not_blamed_on_a_tie_break_or_on_the_ranking(solved):
    report = check("hand_value", without_straights(solved("hand_value")))
    assert "the better hand is a straight" in report.found[0].when
    assert "decides" not in report.failure.rule and report.mistake is None


def test_a_known_mistake_is_named_beside_a_fault_elsewhere(solved):
    ties_to_a = next(m for m in EXERCISES["winner"].mistakes if m.key == "ties_to_a")
    faulty, category = EXERCISES["winner"].program(None, ties_to_a), solved("category")

    def winner(a, b):
        is_lost = category(a) == category(b) == "flush" and faulty(a, b) == "B"
        return "tie" if is_lost else faulty(a, b)

    report = check("winner", winner)
    assert report.mistake == "gives a tie to A" and "Some of your wrong answers" in str(report)
    assert report.findings[0].startswith(
        "When both have a flush and B should win, you answer 'tie'"
    )


def test_failures_that_have_nothing_in_common_get_no_made_up_story(solved):
    right, luck = solved("category"), random.Random(5)
    report = check("category", lambda hand: "pair" if luck.random() < 0.002 else right(hand))
    assert not any(finding.when for finding in report.found)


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
    report = check("legal_cards", lambda *case: right(*case) * (luck.random() > 0.05))
    assert not any(finding.when for finding in report.found)


def test_a_name_that_leaves_other_wrong_answers_unexplained_says_so(solved):
    right = solved("legal_cards")

    def unordered(trump, played, hand):
        return sorted(right(trump, played, hand))

    whole = check("legal_cards", unordered)
    part = check("legal_cards", lambda t, *rest: unordered(t.replace("spades", "clubs"), *rest))
    assert whole.mistake_keys == part.mistake_keys == ("order_lost",)
    assert (whole.is_partly_named, part.is_partly_named) == (False, True)


def test_a_term_that_the_task_does_not_use_is_explained_once():
    exercise = EXERCISES["legal_cards"]
    mistake = next(m for m in exercise.mistakes if m.key == "characters")
    report = check("legal_cards", exercise.program(None, mistake))
    assert "of the suit to play" in report.findings[0]
    assert str(report).count("The suit to play is the led suit or") == 1

"""Hand-ins under secret rules: what passes, and what a failure says and holds back."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

import cardlib
from cardlib import PokerRules, TrickRules
from cardlib.house_rules import SENTENCES, differences
from cardtutor import interview
from cardtutor.checker.report import Finding, Phrase, Step
from cardtutor.exercises import EXERCISES
from cardtutor.interview.record import PROBLEMS

GAMES = [  # Every ninth is tried every day.
    pytest.param(
        problem, rules, id=f"{name}-{number}", marks=[pytest.mark.slow] if number % 9 else []
    )
    for name, problem in PROBLEMS.items()
    for number, rules in enumerate(problem.tables)
]
EVERY_RULE = [sentence for said in SENTENCES.values() for sentence in said.values()]
ODD_POKER = PokerRules(flush_beats_straight=True, ace="round the corner", suits_break_ties=True)


def unasked(hand_in):
    return re.findall(r'You did not ask: "(.*?)"', str(hand_in))


def faulty(name, rules, *keys):
    exercise = EXERCISES[name]
    return exercise.program(rules, *(m for m in exercise.mistakes if m.key in keys))


def compared_with(right):
    def tests(legal_cards):
        for trump, played, hand in (c.args for c in EXERCISES["legal_cards"].cases_under(None).all):
            assert legal_cards(trump, [*played], [*hand]) == right(trump, [*played], [*hand])

    return tests


def ask_all(mock):
    for question in mock.questions:
        mock.ask(question)


@pytest.mark.parametrize(("problem", "rules"), GAMES)
def test_the_right_answer_passes_and_a_memorised_one_fails(problem, rules, at_table, solved):
    mock, main = at_table(problem.name, rules), problem.main
    assert mock.submit(**{main: solved(main, mock.rules)}).passed
    memorised = mock.submit(**{main: solved(main)})
    differing = [problem.topic(setting).question for setting in differences(rules)]
    assert memorised.passed == (not differing)
    assert len(unasked(memorised)) == bool(differing)
    assert set(unasked(memorised)) <= set(differing)
    assert not any(sentence in str(memorised) for sentence in EVERY_RULE)
    assert mock.rules == rules


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "rules"), GAMES)
def test_every_function_at_every_table(problem, rules, at_table, solved):
    names = problem.wanted + problem.extras
    differing = {problem.topic(setting).question for setting in differences(rules)}
    for name in set(names) - {"deal"}:
        mock, named = at_table(problem.name, rules), []
        while questions := unasked(hand_in := mock.submit(**{name: solved(name)})):
            named += questions
            mock.ask(*questions)
        due = differing & {"What may the ace do?"} if "category" in name else differing
        assert hand_in.passed == (not due)
        assert set(named) <= due if name.endswith("tests") else sorted(named) == sorted(due)
        assert bool(named) == bool(due)
    for _ in "before the change", "after it":
        right = {name: solved(name, mock.rules) for name in names}
        if "legal_cards_tests" in right:
            right["legal_cards_tests"] = compared_with(right["legal_cards"])
        assert mock.submit(**right).passed
        mock.change_rule()
    assert not mock.submit(**{problem.main: solved(problem.main, rules)}).passed


@pytest.mark.slow
def test_questions_are_named_one_at_a_time_each_with_its_own_case(at_table, solved):
    mock, named = at_table("poker", ODD_POKER), []
    while questions := unasked(hand_in := mock.submit(winner=solved("winner"))):
        call = re.search("To repeat the call: (.*)", str(hand_in))[1]
        assert eval(call, {"winner": solved("winner")}) != eval(
            call, {"winner": solved("winner", ODD_POKER)}
        )
        named += questions
        mock.ask(*questions)
    assert named == [
        "Does a straight beat a flush here?",
        "What may the ace do?",
        "What happens to equal hands?",
    ]
    assert "Remember: A flush beats a straight." in str(hand_in)


def test_an_assumption_counts_as_asking(at_table, solved):
    mock = at_table("tricks", TrickRules(must_trump=False))
    mock.assume("I must play a trump if I have one")
    hand_in = mock.submit(legal_cards=solved("legal_cards"))
    assert not hand_in.passed
    assert unasked(hand_in) == []


def test_no_duty_to_beat_is_not_blamed_on_the_led_trump(at_table, solved):
    mock = at_table("tricks", TrickRules())
    mock.ask("must I beat")
    lax = solved("legal_cards", TrickRules(must_beat=False))
    assert unasked(mock.submit(legal_cards=lax)) == []


@pytest.mark.parametrize(
    ("name", "slip", "question"),
    [
        ("legal_cards", "order_lost", "In what order do the cards come back?"),
        ("legal_cards", "beats_after_trump", "Does a trump on the table free me?"),
        ("winner", "a23_missed", "What may the ace do?"),
        ("winner", "top_card_only", "What decides between two hands of one category?"),
    ],
)
def test_other_silent_assumptions_are_named(name, slip, question):
    mock = interview.start("poker" if name == "winner" else "tricks", seed=1, warm_up=True)
    assert unasked(mock.submit(**{name: faulty(name, None, slip)})) == [question]


def test_the_form_of_the_result_and_a_replayable_deal_are_questions_too(solved):
    mock, seeds = interview.start("poker", seed=3), iter(range(10_000))
    deal = solved("deal")
    hand_in = mock.submit(winner=lambda a, b: a > b, deal=lambda seed: deal(next(seeds)))
    assert unasked(hand_in) == [
        "How do hands come in and results go out?",
        "Must a deal be replayable?",
    ]


def test_a_plain_bug_is_diagnosed_but_rules_are_quoted_only_once_agreed(at_table):
    mock, buggy = at_table("poker", ODD_POKER), faulty("winner", ODD_POKER, "third_card_ignored")
    early = mock.submit(winner=buggy)
    assert "never looks at the lowest card" in str(early)
    assert unasked(early) == []
    assert "decides" not in str(early)
    ask_all(mock)
    assert "the lowest card decides" in str(mock.submit(winner=buggy))


def test_a_diagnosis_never_names_a_rule_that_was_not_asked_about(at_table):
    rules = PokerRules(flush_beats_straight=True)
    hand_in = at_table("poker", rules).submit(winner=faulty("winner", None, "characters"))
    assert "above a flush" not in str(hand_in) + hand_in._repr_html_()
    assert unasked(hand_in) == ["Does a straight beat a flush here?"]


def test_tests_that_assume_a_rule_are_told_the_question(at_table, solved):
    mock = at_table("tricks", TrickRules(must_overtrump=False))
    tests = solved("legal_cards_tests")
    assert unasked(mock.submit(legal_cards_tests=tests)) == ["Must I overtrump?"]
    mock.ask("overtrump")
    assert "Remember: When you trump" in str(mock.submit(legal_cards_tests=tests))


def test_surviving_programs_are_named_only_once_the_rules_are_agreed(at_table):
    def tests(legal_cards):
        assert legal_cards("clubs", [], ["2d"]) == ["2d"]

    mock = at_table("tricks", TrickRules(must_overtrump=False))
    assert "a program that" not in str(mock.submit(legal_cards_tests=tests))
    ask_all(mock)
    assert "a program that forces you to overtrump" in str(mock.submit(legal_cards_tests=tests))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "noticed"),
    [
        (lambda winner, a, b: winner(a, b) in ("A", "B", "tie"), 0),
        (lambda winner, a, b: {winner(a, b), winner(b, a)} in ({"A", "B"}, {"tie"}), 3),
    ],
    ids=["only tried", "swapped"],
)
def test_the_last_mark_needs_every_hand_checked_not_just_tried(claim, noticed, solved):
    deck, examples = [str(card) for card in cardlib.cards.DECK], solved("winner_tests")

    def tests(winner):
        examples(winner)
        for hand in combinations(deck, 3):
            assert claim(winner, list(hand), [card for card in deck[:6] if card not in hand][:3])

    mock = interview.start("poker", seed=1, warm_up=True)
    assert "needs tests that check all 22,100" in str(mock.submit(winner_tests=examples))
    assert ("miss a wrong answer" in str(mock.submit(winner_tests=tests))) == (not noticed)
    text = str(mock.debrief())
    assert "[met] Hands tried: 22,100 of 22,100" in text
    assert f"wrong on just one hand: {noticed} of 3" in text


def test_counting_the_categories_checks_every_hand_and_rejecting_everything_checks_none(solved):
    def never_content(category):
        raise AssertionError

    for tests, noticed in (solved("category_tests"), 3), (never_content, 0):
        mock = interview.start("poker", seed=1, warm_up=True)
        mock.submit(category_tests=tests)
        assert f"wrong on just one hand: {noticed} of 3" in str(mock.debrief())


def test_only_what_is_handed_in_is_judged_and_all_of_it_must_pass(solved):
    mock = interview.start("poker", seed=3)
    assert mock.submit(deal=solved("deal")).passed
    assert not mock.submit(deal=solved("deal"), winner=lambda a, b: "A").passed


def test_the_referee_may_not_sit_the_interview():
    mock = interview.start("poker", seed=3)
    rules = replace(mock.rules)
    hand_in = mock.submit(winner=lambda a, b: cardlib.showdown(a, b, rules).winner)
    assert not hand_in.passed
    assert "not your own" in str(hand_in)


@pytest.mark.parametrize(
    ("function", "said"),
    [(lambda a, b: ..., "not attempted"), ("A", "no brackets"), (lambda a: "A", "2 arguments")],
)
def test_what_is_no_attempt_neither_counts_nor_starts_the_clock(function, said):
    mock = interview.start("poker", seed=3)
    hand_in = mock.submit(winner=function)
    assert not hand_in.passed
    assert said in str(hand_in)
    assert "hint(" not in str(hand_in)
    assert mock.seconds == 0
    assert "Hand in `winner` first" in str(mock.change_rule())


@pytest.mark.parametrize(
    ("function", "said"), [(lambda a, b: 1 / 0, "ZeroDivisionError"), (lambda a, b: exit(), "exit")]
)
def test_code_that_breaks_is_reported_and_can_be_debriefed(function, said):
    mock = interview.start("poker", seed=3)
    assert said in str(mock.submit(winner=function))
    assert "[missed] Showdowns judged rightly: 0 of" in str(mock.debrief())


def test_findings_wait_until_every_rule_is_agreed_and_other_fields_never_come(monkeypatch):
    kind = type(EXERCISES["winner"])
    judge, step = kind.judge, Step("Run", "trace", "SECRET")
    found = (Finding((Phrase("key", "A FINDING"),), None, 1, 1, True),)
    extra = {"found": found, "next_step": step, "note": "SECRET", "remark": "SECRET"}
    monkeypatch.setattr(kind, "judge", lambda *args: replace(judge(*args), **extra))
    mock = interview.start("poker", seed=3)
    *others, last = (topic.question for topic in PROBLEMS["poker"].topics if topic.is_secret)

    def said():
        hand_in = mock.submit(winner=lambda a, b: "A")
        return str(hand_in) + hand_in._repr_html_()

    for question in others:
        mock.ask(question)
    assert not re.search("FINDING|SECRET", said())
    mock.ask(last)
    assert re.findall("FINDING|SECRET", said()) == ["FINDING", "FINDING"]


def test_a_winner_that_is_only_the_wrong_way_round_is_blamed_on_no_rule(solved):
    mock = interview.start("poker", seed=4821)
    right = solved("winner", mock.rules)
    said = str(mock.submit(winner=lambda a, b: right(b, a)))
    assert "lets the worse hand win" in said
    assert unasked(said) == []
    assert not any(sentence in said for sentence in EVERY_RULE)
    call = re.search("To repeat the call: (.*)", said)[1]
    at_every_table = {
        eval(call, {"winner": faulty("winner", rules)}) for rules in PROBLEMS["poker"].tables
    }
    assert len(at_every_table) == 1  # So the case gives no rule away.
    assert "Your code went wrong here" not in str(mock.debrief())


@pytest.mark.slow
@pytest.mark.parametrize("slip", ["ties_to_a", "a23_best"])
def test_a_bug_near_a_secret_rule_is_named_only_once_that_is_agreed(slip):
    mock, buggy = interview.start("poker", seed=1, warm_up=True), faulty("winner", None, slip)
    early = str(mock.submit(winner=buggy))
    assert unasked(early) == []
    assert "a program that" not in early
    assert "We have not agreed all the rules yet" in early
    ask_all(mock)
    assert "a program that" in str(mock.submit(winner=buggy))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), [("poker", 4821), ("tricks", 3)])
def test_no_known_bug_is_blamed_on_a_house_rule_unless_it_amounts_to_one(name, seed):
    problem, mock = PROBLEMS[name], interview.start(name, seed)
    exercise = EXERCISES[problem.main]
    for mistake in exercise.mistakes:
        if mistake.setting is None:
            program = exercise.program(mock.rules, mistake)
            mock.submit(**{problem.main: program})
            misread = mock._session.record.results[-1].misread
            if any(problem.topic(key).is_secret for key in misread):
                # Some bugs amount to house rules: `free_when_void` is no duty to trump at all.
                answers = [outcome.value for outcome in exercise.run(program, mock.rules).outcomes]
                cases = exercise.cases_under(mock.rules).all
                askers = map(exercise.mistaken_asker, problem.tables)
                at_each_table = ([ask(case.args).value for case in cases] for ask in askers)
                assert answers in at_each_table, mistake.key


def test_after_words_that_were_not_understood_nobody_is_told_that_they_did_not_ask(solved):
    mock = interview.start("poker", seed=3)
    with pytest.raises(ValueError, match="not sure"):
        mock.ask("does a flsuh beat a strait")
    said = str(mock.submit(winner=solved("winner")))
    assert 'We have not settled this: "Does a straight beat a flush here?"' in said
    debrief = str(mock.debrief())
    assert "did not understand:\n  > does a flsuh beat a strait" in debrief
    assert "did not ask" not in said + debrief

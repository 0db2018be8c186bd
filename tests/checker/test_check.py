"""What a learner sees, whatever their function does."""

import enum
import io
import itertools
import random
import sys
import threading
import time
from functools import cache
from hashlib import sha256

import numpy as np
import pytest

import cardlib
from cardlib import PokerRules, TrickRules, evaluate, odds
from cardtutor import check, compare, hint, predict, solution
from cardtutor.checker import watchdog
from cardtutor.checker.arguments import argument_rows
from cardtutor.checker.exercise import Run
from cardtutor.exercises import EXERCISES

DECK = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 0.3)


def test_a_failure_shows_the_case_the_rule_and_a_line_that_repeats_it(solved):
    category = solved("category", PokerRules(ace="high only"))
    report = check("category", category)
    assert report.mistake == "misses the straight A-2-3"
    assert repr(eval(report.failure.call, {"category": category})) == report.failure.given
    text, html = str(report), report._repr_html_()
    for said in ["Wrong on 64 of 22,100", "A-2-3 (0 of 64 right)", "Already right", "all 22,100"]:
        assert said in text
        assert said in html
    assert html.count("<img") == 3


def test_the_simplest_failure_is_shown(solved):
    report = check("legal_cards", solved("legal_cards", TrickRules(led_trump_breaks=True)))
    assert "the other reading" in report.mistake
    assert [len(cards) for _, cards in report.failure.rows[1:]] == [1, 2]
    assert "Too low" in report.failure.rule


def test_an_unknown_mistake_is_described_and_not_named(solved):
    right = solved("category")
    report = check("category", lambda h: "pair" if "7" in "".join(h) else right(h))
    assert report.mistake is None
    assert "holds a 7" in report.findings[0]


def test_an_order_that_is_not_transitive_fails(solved):
    right = solved("hand_value")

    class Cyclic:
        def __init__(self, hand):
            self.value = right(hand)

        def __eq__(self, other):
            return self.value == other.value

        def __gt__(self, other):
            far_apart = abs(self.value[0] - other.value[0]) == 5
            return (self.value > other.value) != far_apart

    assert check("hand_value", Cyclic).status == "failed"


def test_values_that_cannot_be_compared_say_so():
    assert "cannot compare" in str(check("hand_value", lambda hand: {"cards": hand}))
    assert "exactly one must hold" in str(check("hand_value", set))


def test_right_answers_in_other_forms_pass(solved):
    category, legal, value = solved("category"), solved("legal_cards"), solved("hand_value")
    kinds = enum.Enum("Kinds", [str(name).upper().replace(" ", "_") for name in cardlib.Category])
    for name, function in [
        ("category", lambda hand: hand.sort() or np.str_(category(hand).title())),
        ("category", lambda hand: kinds[category(hand).upper().replace(" ", "_")]),
        ("legal_cards", lambda *args: (card for card in legal(*args))),
        ("legal_cards", lambda *args: cardlib.parse_cards(legal(*args))),
        ("hand_value", lambda h: np.int64(np.polyval([value(h)[0], *value(h)[1]], 15))),
        ("is_red", lambda card: np.bool_(card[1] in "dh")),
        ("count_pairs", lambda r, s: np.float64(r * s * (s - 1) / 2 * (r - 1) * s)),
    ]:
        assert check(name, function).passed, name


def test_an_answer_in_the_wrong_form_says_what_is_wanted():
    assert "should return one of 'A', 'B', 'tie'" in str(check("winner", lambda a, b: 1))
    assert "should return a list of cards" in str(check("legal_cards", lambda t, p, h: h[0]))


def test_every_kind_of_stub_is_not_attempted():
    def documented(hand):
        """To do."""

    def unwritten(hand):
        raise NotImplementedError

    for stub in documented, unwritten, lambda hand: ..., ...:
        assert check("category", stub).status == "not attempted"


def test_printing_instead_of_returning(capsys):
    report = check("category", lambda hand: print("pair"))
    assert "prints but returns nothing" in str(report)
    assert capsys.readouterr().out == ""


def test_a_debugging_print_does_not_flood_or_fail(solved, capsys):
    right = solved("category")
    report = check("category", lambda hand: print(hand, file=sys.stderr) or right(hand))
    assert report.passed
    assert len(str(report).splitlines()) < 10
    assert capsys.readouterr() == ("", "")


def test_an_exception_shows_their_line_and_the_input_and_none_of_our_frames():
    def category(hand):
        return "pair" if int(hand[0][0]) else "flush"

    text = str(check("category", category))
    assert "ValueError" in text
    assert 'return "pair" if int(hand[0][0]) else "flush"' in text
    assert "To repeat the call: category([" in text
    assert ".py" not in text


def helper(cards):
    return "23456789TJQKA".index(cards[0])


def test_an_exception_in_a_helper_shows_the_call_too():
    def highest(cards):
        return max(cards, key=helper(cards))

    text = str(check("highest", highest))
    assert text.index("key=helper(cards)") < text.index(".index(cards[0])")
    assert "Not yet" not in text


@pytest.mark.parametrize(
    ("name", "function", "tip"),
    [
        ("highest", lambda cards: place(cards), "starts afresh"),  # noqa: F821
        ("deal", lambda seed: random.shuffle(DECK[:])[:3], "what `shuffle` and `sort` return"),
        ("rainbow_chance", lambda deck: len(iter(deck)), "put `list(...)` round it"),
        ("is_pair", lambda hand: np.array(hand) and 1, "use `&` or `|`"),
        ("is_pair", lambda hand: 1 if helper else 0, "add brackets: `helper(...)`"),
    ],
)
def test_pythons_own_stumbling_blocks_get_a_tip(name, function, tip):
    assert tip in str(check(name, function))


def test_a_list_of_numbers_is_shown_as_the_list_that_was_passed():
    assert argument_rows(("values",), ((700,),)) == (("Values", "[700]"),)


def test_a_wrong_order_shows_the_learners_values():
    assert "Your values: 3 for A, 3 for B" in str(check("hand_value", len))


def test_a_value_that_holds_an_uncalled_function_is_told_so():
    said = str(check("hand_value", lambda hand: (recursing, sorted(hand))))
    assert "add brackets: `recursing(...)`" in said and "0x" not in said


def test_a_finding_does_not_list_every_possible_answer():
    def ends_four_apart(hand):
        low, *_, high = sorted("23456789TJQKA".index(card[0]) for card in hand)
        return high - low == 4

    said = str(check("is_five_straight", ends_four_apart))
    assert "Wrong on" in said and "True or False" not in said and "False or True" not in said


def recursing(hand):
    return recursing(hand)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda a, b: "pair", "takes `(a, b)`, but must take 1 argument"),
        ("pair", "with no brackets"),
        (None, "with no brackets"),
        (lambda hand: input("Which?"), "calls `input()`"),
        (lambda hand: sys.exit(), "sys.exit()"),
        (recursing, "endless recursion"),
    ],
)
def test_each_slip_has_its_own_message(answer, message):
    report = check("category", answer)
    assert not report.passed
    assert message in str(report)


def test_an_endless_generator_stops_the_run_at_once():
    report = check("legal_cards", lambda trump, played, hand: itertools.cycle(hand))
    assert "a generator never end" in str(report)
    assert report.tried.startswith("1 of the")


def spinning(hand):
    while True:
        pass


def swallowing(hand):
    while True:
        try:
            spinning(hand)
        except:  # noqa: E722
            continue


def giving_up(hand):
    try:
        spinning(hand)
    except:  # noqa: E722
        return "pair"


@pytest.mark.parametrize("function", [spinning, swallowing, giving_up])
@pytest.mark.parametrize("in_thread", [False, True])
def test_an_endless_loop_is_stopped(function, in_thread, impatient):
    reports, tracer = [], sys.gettrace()
    worker = threading.Thread(
        target=lambda: reports.append(check("category", function)), daemon=True
    )
    if in_thread:  # Where a widget's callbacks run.
        worker.start()
        worker.join(60)
    else:
        worker.run()
    assert "loop that never ends" in str(reports[0])
    assert "To repeat the call" in str(reports[0])
    assert sys.gettrace() is tracer


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_long_sleep_is_stopped(impatient):
    assert check("category", lambda hand: time.sleep(600)).status == "stopped"


def test_the_limit_is_for_one_call_not_for_the_whole_check(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 1.5)
    assert check("suit_of", lambda card: time.sleep(0.035) or card[1]).passed


def test_tests_have_longer_while_they_call_the_function_but_not_for_ever(solved, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 0.6)
    hand, runs = ["2c", "3c", "4c"], []

    def thorough(clash):
        runs.append(time.thread_time())
        while len(runs) == 1 and time.thread_time() < runs[0] + 0.8:
            clash(hand, hand)
        solved("test_clash")(clash)

    def endless(clash):
        while True:
            clash(hand, hand)

    assert check("test_clash", thorough).passed
    monkeypatch.setattr(watchdog, "_LONGER_WITH_STEPS", 1.25)
    assert "stopped after 0.75 seconds" in str(check("test_clash", endless))


def test_the_learner_can_interrupt():
    def interrupted(hand):
        raise KeyboardInterrupt

    before = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check("category", interrupted)
    assert sys.stdout is before


def test_a_misspelt_name_gets_a_suggestion():
    for said in check("catagory", len), hint("catagory"), solution("catagory"), predict("catagory"):
        assert 'Did you mean "category"' in str(said)
    assert "comes first" in str(check(len))
    assert check("Suit of", lambda card: card[1]).passed


def test_wrong_house_rules_are_refused():
    assert "rules=PokerRules" in str(check("category", len, rules=TrickRules()))
    assert "no house rules" in str(check("deal", len, rules=PokerRules(ace="high only")))


def test_handing_the_work_to_cardlib_is_not_a_pass(solved):
    right = solved("category")
    table = {}

    def only_the_hard_case(hand):
        is_hard = {card[0] for card in hand} == {*"A23"}
        return evaluate(hand).category if is_hard else right(hand)

    def quietly(hand):
        try:
            return evaluate(hand).category
        except:  # noqa: E722
            return right(hand)

    for case in EXERCISES["category"].cases_under(None).all:
        table[frozenset(case.args[0])] = evaluate(case.args[0])
    remembered = cache(evaluate)
    for name, function in [
        ("legal_cards", cardlib.legal_cards),
        ("legal_cards", cardlib.LazyCardPlayer().whichCards),
        ("category", only_the_hard_case),
        ("category", quietly),
        ("hand_value", lambda hand: remembered(tuple(hand))),
        ("hand_value", lambda hand: table[frozenset(hand)]),
        ("winner", lambda a, b: cardlib.showdown(a, b).winner),
        ("winner", lambda a, b: odds.best_hands([a, b])),
        ("deal", cardlib.deal),
    ]:
        assert check(name, function).status == "not your own", name
    assert evaluate("2c 2d 3h").category == "pair"


def test_the_learners_text_stays_text():
    def category(hand):
        print("<script>1</script>")
        raise ValueError("<b>bold</b>")

    html = check("category", category)._repr_html_()
    html += check("category", lambda hand: "<i>`<u>`")._repr_html_()
    assert not any(tag in html for tag in ["<script>", "<b>bold", "<i>`", "<u>"])


def test_a_report_survives_a_windows_console(monkeypatch):
    report = check("suit_of", lambda card: "♥")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert "\\u2665" in str(report)


def test_a_run_travels_as_json(solved):
    exercise = EXERCISES["hand_value"]
    run = exercise.run(solved("hand_value", PokerRules(ace="high only")))
    assert exercise.judge(Run.from_json(run.to_json())).mistake == "misses the straight A-2-3"
    for junk in "[]", "{}", '{"outcomes": [1], "stopped": "", "problem": "", "printed": ""}':
        with pytest.raises(ValueError, match="not the answers"):
            Run.from_json(junk)


@pytest.mark.parametrize("name", ["category", "category_tests", "deal"])
def test_a_run_cannot_claim_its_own_pass(name):
    assert not EXERCISES[name].judge(Run()).passed
    with pytest.raises(ValueError, match="only the judge"):
        Run.from_json(Run((), "passed").to_json())


def _split(cards):
    return cards[:3], cards[3:6]


def _two_decks(seed):
    generator = random.Random(seed)
    return generator.sample(DECK, 3), generator.sample(DECK, 3)


def _cut_only(seed):
    cut = random.Random(seed).randrange(52)
    return _split(DECK[cut:] + DECK[:cut])


def _no_pairs(seed):
    generator = random.Random(seed)
    return _split([r + generator.choice("cdhs") for r in generator.sample("23456789TJQKA", 6)])


def _swapping(other_place, split=_split, lowest=1):
    """Fisher and Yates' shuffle, or something like it."""

    def deal(seed):
        generator, deck = random.Random(seed), DECK[:]
        for place in range(51, lowest - 1, -1):
            other = other_place(generator.random(), place)
            deck[place], deck[other] = deck[other], deck[place]
        return split(deck)

    return deal


def _never_staying(draw, place):
    return int(draw * place)


def _fairly(draw, place):
    return int(draw * (place + 1))


def _in_turn(deck):
    return deck[0:6:2], deck[1:6:2]


def _from_the_end(deck):
    return sorted(deck[-3:]), sorted(deck[-6:-3])


def _sorted_by_small_keys(seed):
    generator = random.Random(seed)
    return _split(sorted(DECK, key=lambda _: generator.randrange(52)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deal", "is_fair"),
    [
        (_swapping(_never_staying, _in_turn), False),
        (_swapping(_never_staying, _from_the_end), False),
        (_swapping(lambda draw, _: int(draw * 52), lowest=0), False),
        (_swapping(lambda draw, place: 1 + int(draw * place)), False),
        (_swapping(_fairly, _in_turn, lowest=2), False),
        (_sorted_by_small_keys, False),
        (lambda seed: _split(sorted(random.Random(seed).sample(DECK, 6))), False),
        (_swapping(_fairly), True),
        (_swapping(_fairly, _in_turn), True),
        (_swapping(_fairly, _from_the_end, lowest=46), True),
        (_swapping(_fairly, lowest=2), True),  # The swap that it skips is within one hand.
        (
            lambda seed: _split(sorted(DECK, key=lambda c: sha256(f"{seed}{c}".encode()).digest())),
            True,
        ),
        *(
            (lambda seed, n=n: _split(random.Random(f"{n} {seed}").sample(DECK, 6)), True)
            for n in range(10)
        ),
    ],
)
def test_a_deal_passes_just_if_it_is_fair(deal, is_fair):
    assert check("deal", deal).mistake_keys == (() if is_fair else ("unfair",))


@pytest.mark.parametrize(
    ("deal", "key"),
    [
        (lambda seed: _split(random.Random(seed).choices(DECK, k=6)), "repeats"),
        (_two_decks, "repeats"),
        (lambda seed: _split(random.Random().sample(DECK, 6)), "unrepeatable"),
        (lambda seed: _split(random.Random(seed or None).sample(DECK, 6)), "unrepeatable"),
        (lambda seed: _split(random.Random(7).sample(DECK, 6)), "same_deal"),
        (_cut_only, "same_deal"),
        (lambda seed: _split(random.Random(seed).sample(DECK[:-1], 6)), "unfair"),
        (_no_pairs, "unfair"),
        (_swapping(_never_staying), "unfair"),
    ],
)
def test_faulty_deals_are_named(deal, key):
    assert check("deal", deal).mistake_keys == (key,)


def test_fair_deals_pass_and_leave_the_global_generator_alone():
    before = random.getstate()
    for deal in [
        lambda seed: random.seed(seed) or map(sorted, _split(random.sample(DECK, 6))),
        lambda seed: _split(np.random.default_rng(seed).permutation(DECK)),
    ]:
        assert check("deal", deal).passed
    assert random.getstate() == before
    assert "two hands" in str(check("deal", lambda seed: DECK[:6]))


def test_a_picker_shows_the_learners_answer(solved, impatient):
    assert "They agree" in repr(compare("legal_cards", solved("legal_cards")))
    assert "They agree" in repr(compare("hand_value", solved("hand_value")))
    assert "They differ" in repr(compare("winner", lambda a, b: "A"))
    assert "never ends" in repr(compare("category", spinning))
    assert "`compare` takes one of" in repr(compare("deal", len))

"""`trace` shows the learner's own code, and says only what happened."""

import random
import re
import sys

import pytest

from cardlib import PokerRules
from cardtutor import check, trace
from cardtutor.checker import watchdog


def colour(card):
    for suit in "dh":
        if card[1] == suit:
            return "red"
    return "black"


def is_red(card):
    """A docstring never runs."""
    random.Random(0).random()
    name = colour(card)
    if name == "Red":
        found = True
        return found
    return False


def test_each_line_is_shown_with_what_it_changed_and_which_way_it_went():
    tracer, shown = sys.gettrace(), trace("is_red", is_red)
    text = str(shown)
    assert re.search(r"name = colour\(card\) +→ name = 'red'", text)
    assert re.search(r"if card\[1\] == suit: +→ true", text)
    assert re.search(r'if name == "Red": +→ false', text)
    assert "Card: 2d" in text and "Your answer: False\n  Right answer: True" in text
    assert "seed" not in text  # The library's code is not followed.
    assert 'alt="two of diamonds"' in shown._repr_html_()
    assert sys.gettrace() is tracer


def test_only_lines_that_no_case_reaches_are_marked():
    dead = str(trace("is_red", is_red)).split("Never reached.")[1]
    assert 'if name == "Red":  # never true' in dead and "found = True" in dead
    assert "black" not in dead and "docstring" not in dead


def test_statements_that_share_a_line_are_told_apart():
    def suit_of(card):
        for letter in "xcdhs":
            if letter == "x": continue  # noqa: E701  # fmt: skip
            if letter == "y": return "never"  # noqa: E701  # fmt: skip
            if card[1] == letter: return letter  # noqa: E701  # fmt: skip

    ran, dead = str(trace("suit_of", suit_of, "5♣")).split("Never reached.")
    assert re.search(r"if card\[1\] == letter: +→ true", ran)
    # A bare `continue` may be compiled away. Then nothing is said, rather than a guess.
    first, second = re.findall(r'if letter == "x":(?: +→ (\w+))?', ran)
    assert first != "false" and second != "true"
    assert 'return "never"' in dead and "continue" not in dead and "return letter" not in dead


def test_a_long_loop_is_folded():
    def rank_value(card):
        total = 0
        for step in range(40):
            total += step
        return total

    text = str(trace("rank_value", rank_value))
    assert "37 more turns of this loop" in text and "total = 780" in text
    assert len(text.splitlines()) < 20


def test_the_line_that_ends_a_report_runs_whatever_was_imported():
    rules = PokerRules(ace="high only")
    for names, call in [
        ({"mine": is_red}, 'check("is_red", mine)'),
        ({"mine": is_red, "trace": 1}, 'check("is_red", lambda card: mine(card))'),
        ({"f": lambda hand: 1, "R": rules, "trace": trace}, 'check("is_straight", f, rules=R)'),
    ]:
        report = eval(call, names := {"check": check, **names})
        *first, last = str(report).splitlines()[-1].split("`")[1].split("; ")
        exec("".join(first), names)
        assert str(report.failure.rows[0][1]) in str(eval(last, names)).splitlines()[1]
    assert last == 'trace("is_straight", f, rules=R)' and not first


def test_an_exception_is_shown_on_its_line():
    assert re.search(r"card\[2\] +→ raises IndexError", str(trace("suit_of", lambda card: card[2])))


def test_an_endless_loop_is_stopped_and_its_start_is_shown(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 0.5)

    def suit_of(card):
        turns = 0
        while turns >= 0:
            turns += 1

    text = str(trace("suit_of", suit_of, "2c"))
    assert "turns = 1" in text and "loop that never ends" in text and "Never reached" not in text


def test_with_nothing_to_show_it_says_so():
    for function in eval("lambda card: card[0]"), len:
        assert "None of your lines can be shown" in str(trace("suit_of", function))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (("category", len, "2c 2c 3d"), "appears twice"),
        (("category", len, "2c 3d"), "Expected 3 cards"),
        (("hand_value", len, "2c 3d 4h"), "give 2: A, B"),
        (("count_pairs", max, "a", "b"), "no right answer"),
        (("deal", len), "has none"),
        (("catagory", len), "Did you mean"),
        (("suit_of", "h"), "not a function"),
    ],
)
def test_a_slip_in_the_call_is_explained(call, said):
    assert said in str(trace(*call))


def test_the_learners_text_stays_text():
    def suit_of(card):
        tag = "<script>"
        return tag

    assert "<script>" not in trace("suit_of", suit_of)._repr_html_()


def test_the_one_turn_that_takes_another_way_is_not_folded():
    def rank_value(card):
        for place, rank in enumerate("23456789TJQKA"):
            if rank == card[0]:
                value = place
        return value

    text = str(trace("rank_value", rank_value, "8c"))
    assert "value = 6" in text and "4 more turns" in text and "5 more turns" in text


def test_attributes_and_values_that_stay_the_same_are_shown():
    class Reader:
        def read(self, card):
            self.suit = card[1]
            self.itself = self

    def suit_of(card):
        reader, same = Reader(), 1
        same = len(card) - 1
        reader.read(card)
        return same

    text = str(trace("suit_of", suit_of, "8c"))
    assert re.search(r"card\[1\] +→ self = Reader\(suit='c'\)", text)
    assert re.search(r"len\(card\) - 1 +→ same = 1", text)
    assert "then it ends, returning None" in text

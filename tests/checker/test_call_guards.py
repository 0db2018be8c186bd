"""Guards hold in their own thread alone, and leave nothing behind."""

import builtins
import logging
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import cardlib
from cardlib import ui
from cardtutor.checker import call_guards
from cardtutor.checker.call_guards import AskedForInput, Delegated, sheltered, without_referee
from cardtutor.checker.printed_output import MAX_CHARACTERS_PER_CALL, CallOutput


class Publisher:
    def __init__(self):
        self.shown = []

    def publish(self, data):
        self.shown.append(data)


@pytest.fixture
def shell(monkeypatch):
    """As in a browser, it has no ask_exit."""
    shell = SimpleNamespace(display_pub=Publisher())
    monkeypatch.setattr(call_guards, "ipython_shell", lambda: shell)
    return shell


@pytest.fixture
def click():
    """Runs a function in the one other thread, as a kernel does with a picker's handler."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()  # It is there before any check.
        yield lambda function, *args: pool.submit(function, *args).result()


def test_a_click_that_outlasts_a_check_leaves_nothing_swapped(shell, click):
    def world():
        swapped = sys.stdout, sys.stderr, sys.stdin, builtins.input, logging.Logger.handle
        return *swapped, cardlib.Deck.deal, shell.display_pub.publish, dict(vars(shell))

    before, clicks_guards = world(), ExitStack()
    with sheltered() as checks, without_referee(()):
        clicks = click(clicks_guards.enter_context, sheltered())
        click(clicks_guards.enter_context, without_referee(()))
        print("check")
    assert len(cardlib.deal(1)) == 2
    click(print, "click")
    click(clicks_guards.close)
    assert world() == before
    assert (checks.start(), clicks.start()) == ("check", "click")


def test_a_click_is_not_caught_by_the_guards_of_a_check(shell, click, capsys, caplog):
    with sheltered() as printed, without_referee(()):
        for run in click, lambda function, *args: function(*args):
            text = "click" if run is click else "check"
            run(print, text)
            run(shell.display_pub.publish, text)
            run(logging.getLogger("picker").warning, text)
        assert click(cardlib.showdown, *click(cardlib.deal, 1)).winner
    assert (capsys.readouterr().out, printed.start()) == ("click\n", "check")
    assert shell.display_pub.shown == caplog.messages == ["click"]


def test_a_click_does_not_rewind_the_generator_that_a_check_is_using(click):
    clicks_guards = ExitStack()
    with sheltered():
        click(clicks_guards.enter_context, sheltered())
        random.seed(7)
        click(clicks_guards.close)
        assert random.random() == random.Random(7).random()


def test_no_way_of_asking_or_leaving_gets_through(shell):
    with sheltered():
        assert (sys.stdin.readline(), list(sys.stdin)) == ("", [])
        with pytest.raises(AskedForInput):
            input(prompt="Which?")
        with pytest.raises(SystemExit):
            shell.ask_exit()


def test_the_rules_of_a_game_yet_to_be_written_are_a_referee_too():
    rules = {"__name__": "cardlib.rummy", "parse_cards": cardlib.parse_cards}
    size = eval("lambda hand: len(parse_cards(hand))", rules)
    with pytest.raises(Delegated), without_referee(()):
        size("2c 3c")
    with without_referee(("cardlib.rummy",)):
        assert size("2c 3c") == 2


def test_reading_and_drawing_cards_are_the_learners_own_work():
    with without_referee(()):
        assert len(cardlib.parse_cards("2c 3c")) == 2
        assert "3c" in str(ui.show(hand="2c 3c"))


def test_a_thread_that_the_learner_starts_is_guarded_until_the_check_ends(capsys):
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(Delegated), sheltered() as printed, without_referee(()):
            pool.submit(print, "theirs").result()
            pool.submit(cardlib.evaluate, "2c 3c 4c").exception()
        assert pool.submit(cardlib.evaluate, "2c 3c 4c").result().category == "straight flush"
        pool.submit(print, "later").result()
    assert (printed.start(), capsys.readouterr().out) == ("theirs", "later\n")


def test_each_call_has_its_own_output_and_stderr_is_only_in_the_preview():
    with sheltered() as printed:
        print(" a  b ", end="\n\n")
        print("oops", file=sys.stderr)
        first, silent = printed.take(), printed.take()
        print("next")
        last = printed.take()
    assert first == CallOutput(" a  b \n\n", False, "a  b \n\noops")
    assert (silent, last) == (CallOutput(), CallOutput("next\n", False, "next"))


@pytest.mark.parametrize("extra", [0, 1, 1_000_000])
def test_output_past_the_limit_is_cut_and_known_to_be(extra):
    with sheltered() as printed:
        print("x" * (MAX_CHARACTERS_PER_CALL - 1), "y" * extra, sep="")
        output = printed.take()
        print("next")
    assert (len(output.stdout), output.is_cut) == (MAX_CHARACTERS_PER_CALL, extra > 0)
    assert output.preview == printed.start() == "x" * 300
    assert printed.take() == CallOutput("next\n", False, "next")

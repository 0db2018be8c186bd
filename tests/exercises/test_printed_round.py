import random

import pytest

from cardtutor import check
from cardtutor.exercises import EXERCISES

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
announce = EXERCISES["announce"].program(None)


def deal(seed):
    cards = random.Random(seed).sample(DECK, 6)
    return cards[:3], cards[3:]


def wordy(seed):
    a, b = deal(seed)
    print(f"Round {seed}\nPlayer A holds {a}\nPlayer B holds {b}\n\n** {announce(a, b).upper()} **")
    print("A's hand again:", *a)


def printing(seed, hands, judged=None):
    print(*hands[0], "|", *hands[1], announce(*judged or hands))


def test_any_layout_and_any_deck_order_pass():
    assert check("play", wordy).passed


@pytest.mark.parametrize(
    "layout",
    [
        "Seed 0. As dealt:\nA: {} {} {}\nB: {} {} {}\n{line}",
        "Ah, a new round! A has {}, {} and {}; B has {}, {} and {}. As I see it, {line} (no 5s)",
        "A vs B\n{} {} {} (A) vs {} {} {} (B)\n{line}",
        "A\n{}\n{}\n{}\nB\n{}\n{}\n{}\n{line}",
        "\x1b[31m{}\x1b[0m {} {} vs {} {} {}\n\x1b[1m{line}\x1b[0m",
    ],
)
def test_words_that_look_like_cards_are_not_taken_for_cards(layout):
    def play(seed):
        a, b = deal(seed)
        print(layout.format(*a, *b, line=announce(a, b)))

    assert check("play", play).passed


@pytest.mark.parametrize(
    "layout", ["A: {} {} {}\nA: {} {} {}\n{line}", "Player B\n{} {} {}\nPlayer A\n{} {} {}\n{line}"]
)
def test_hands_under_the_wrong_names_fail(layout):
    def play(seed):
        a, b = deal(seed)
        print(layout.format(*a, *b, line=announce(a, b)))

    report = check("play", play)
    assert report.status == "failed"
    assert "The two hands are labelled" in report.message


def test_suits_may_be_printed_as_signs():
    def play(seed):
        for hand in deal(seed):
            print(" ".join(hand).translate(str.maketrans("cdhs", "♣♦♥♠")).replace("T", "10"))
        print(announce(*deal(seed)))

    assert check("play", play).passed


@pytest.mark.parametrize(
    ("opening", "said"),
    [("2c 2d 2h", "cannot tell which are the two hands"), ("*" * 1000, "only the first 1,000")],
    ids=["a third hand", "too long"],
)
def test_what_it_cannot_read_is_neither_passed_nor_failed(opening, said):
    report = check("play", lambda seed: print(opening) or printing(seed, deal(seed)))
    assert report.status == "not checked"
    assert said in report.message


def test_a_pass_says_so_if_it_saw_no_tie():
    def never_tied(seed):
        while announce(*deal(seed)).startswith("Tie"):
            seed += 10_000
        printing(seed, deal(seed))

    assert "ties were not checked" in check("play", never_tied).message
    assert "ties were not checked" not in check("play", wordy).message


@pytest.mark.parametrize(
    ("play", "said"),
    [
        (lambda seed: announce(*deal(seed)), "nothing printed"),
        (lambda seed: print(announce(*deal(seed))), "six different cards"),
        (lambda seed: print(*deal(seed)), "It should print one line such as"),
        (lambda seed: print("!"), "six different cards"),
        (lambda seed: printing(seed, deal(seed), deal(seed)[::-1]), "does not fit the cards"),
        (lambda seed: printing(seed, deal(None)), "two different rounds"),
        (lambda seed: printing(seed, deal(7)), "Too few rounds differ: 1."),
        (lambda seed: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_faulty_program_is_told_its_fault(play, said):
    report = check("play", play)
    assert not report.passed
    assert said in str(report)


def test_one_true_round_for_every_seed_earns_nothing():
    report = check("play", lambda seed: printing(seed, deal(7)))
    assert EXERCISES["play"].credit(report).share == 0

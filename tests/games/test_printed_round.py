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

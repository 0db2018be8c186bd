import random
import subprocess
import sys
import tracemalloc
from math import comb, perm, prod, sqrt

import numpy as np
import pytest

from cardlib import CardError, odds
from cardlib.odds import dealers, simulation, tables
from cardlib.odds.ranking import parse_hand

GAMES = [{}, {"hand": "Qs 6h 4d"}, {"players": 17}, {"cards": 5, "players": 10}]


def assert_near(count, total, chance):
    assert abs(count - total * chance) <= 4 * sqrt(total * chance * (1 - chance))


def assert_agrees(run, wins, ties, total):
    """Twice the stated error is about four standard deviations."""
    assert abs(run.win_rate - wins / total) < 2 * run.margin
    assert_near(run.ties, run.total, ties / total)


def test_two_players():
    assert_agrees(odds.simulate(1e7, seed=1), 203_359_936, 450_528, 407_170_400)


@pytest.mark.parametrize("hand", ["Qs 6h 4d", "5c 3d 2h", "As Ks Qs", "9c 9d Ah 7s 2c"])
def test_a_given_hand(hand):
    exact = odds.equity(hand)
    assert_agrees(odds.simulate(5e5, seed=1, hand=hand), exact.wins, exact.ties, exact.total)


def test_a_given_hand_against_two_others():
    mine = tables.places(parse_hand("Ah Kd 9c"))
    strength = tables.lookup(3).strengths(tables.KEYS[mine].sum())
    masks = tables.sums(np.delete(tables.BITS, mine), 3)
    strengths = tables.lookup(3).strengths(tables.sums(np.delete(tables.KEYS, mine), 3))

    def deals(hands):
        return sum(np.count_nonzero(hands & hand == 0) for hand in hands)

    wins, unbeaten = deals(masks[strengths < strength]), deals(masks[strengths <= strength])
    run = odds.simulate(1e6, seed=1, hand="Ah Kd 9c", players=3)
    assert_agrees(run, wins, unbeaten - wins, comb(49, 3) * comb(46, 3))


@pytest.mark.parametrize(("hand", "players"), [("As Ks Qs", 17), ("As Ks Qs Js Ts", 10)])
def test_the_best_hand_at_a_full_table_ties_only_with_its_three_twins(hand, players):
    size = len(hand.split())
    held = [
        perm(players - 1, n) / prod(comb(52 - size * (k + 1), size) for k in range(n))
        for n in (1, 2, 3)
    ]
    run = odds.simulate(5e5, seed=1, hand=hand, players=players)
    tie = 3 * held[0] - 3 * held[1] + held[2]  # By inclusion and exclusion.
    assert run.losses == 0
    assert_agrees(run, 1 - tie, tie, 1)


@pytest.mark.parametrize(("players", "cards"), [(3, 3), (6, 3), (17, 3), (2, 5), (4, 5), (10, 5)])
def test_every_seat_has_an_equal_share(players, cards):
    run = odds.simulate(3e5, seed=1, players=players, cards=cards)
    assert abs(run.share - 1 / players) < 2 * run.margin
    assert sum(run.splits) == run.ties


def test_share_splits_the_pots():
    assert odds.Simulation(3, 9, 12, splits=(2, 3, 4), seed=0).share == (3 + 1 + 1 + 1) / 24


def test_the_stated_error_holds_in_about_95_runs_of_100():
    exact = odds.equity("Qs 6h 4d").win_rate
    runs = [odds.simulate(1000, seed=seed, hand="Qs 6h 4d") for seed in range(1000)]
    assert_near(sum(abs(run.win_rate - exact) <= run.margin for run in runs), len(runs), 0.95)


def test_a_run_without_a_loss_does_not_claim_to_be_exact():
    run = odds.simulate(20, seed=1, hand="As Ks Qs")
    assert run.win_rate == 1
    assert run.margin > 0.1


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        ({"seed": 1}, (49_865, 104, 50_031)),
        ({"seed": -1}, (49_888, 98, 50_014)),
        ({"seed": "trèfle ♣"}, (50_070, 101, 49_829)),
        ({"seed": 1, "hand": "Qs 6h 4d"}, (32_661, 145, 67_194)),
        ({"seed": 1, "players": 17}, (5_894, 79, 94_027)),
        ({"seed": 1, "cards": 5}, (49_908, 13, 50_079)),
        ({"seed": 1, "players": 10, "hand": "As Ah 7d 7c 2s"}, (75_396, 1, 24_603)),
    ],
)
def test_a_seed_always_gives_these_counts(game, counts):
    run = odds.simulate(100_000, **game)
    assert (run.wins, run.ties, run.losses) == counts


@pytest.mark.parametrize("game", GAMES)
def test_a_longer_run_begins_with_the_rounds_of_a_shorter_one(game):
    for rounds in [1, 2, 4_095, 4_096, 30_000]:
        short, longer = (odds.simulate(n, seed=5, **game) for n in (rounds, rounds + 1))
        assert short.total == rounds
        more = [longer.wins - short.wins, longer.ties - short.ties, longer.losses - short.losses]
        assert sorted(more) == [0, 0, 1]


def test_the_same_game_in_other_words_gives_the_same_result():
    plain = odds.simulate(10_000, seed=1, hand="Qs 6h 4d")
    assert plain == odds.simulate(1e4, seed=np.int64(1), hand=["4D", "q♠", "6h"], cards=3)
    assert plain == odds.simulate(np.int16(10_000), seed=1, hand="Qs6h4d", players=2.0)


def test_a_run_without_a_seed_is_new_can_be_repeated_and_leaves_global_state_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    first, second = odds.simulate(1000), odds.simulate(1000)
    assert first.seed != second.seed
    assert odds.simulate(1000, seed=first.seed) == first
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


@pytest.mark.parametrize("rounds", [0, -5, 2.5, float("nan"), float("inf"), "100", None, True])
def test_bad_rounds_are_refused(rounds):
    with pytest.raises(CardError, match="whole number of rounds, 1 or more"):
        odds.simulate(rounds)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rounds": 10**400}, "Too many rounds"),
        ({"players": 1}, "players, 2 or more"),
        ({"players": 2.5}, "whole number of players"),
        ({"players": 18}, "to 18 players: one deck is enough for 17"),
        ({"players": 11, "cards": 5}, "enough for 10"),
        ({"players": 11, "hand": "As Ks Qs Js Ts"}, "enough for 10"),
        ({"cards": 4}, "cards=3 or cards=5"),
        ({"hand": "Qs Qs 4d"}, "'Qs' appears twice"),
        ({"hand": ""}, "3 or 5 cards"),
        ({"hand": "Qs 6h 4d", "cards": 5}, "Expected 5 cards in the hand, as cards=5"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_a_bad_game_is_refused(arguments, message):
    with pytest.raises(CardError, match=message):
        odds.simulate(**{"rounds": 10, **arguments})


def interrupt_after(monkeypatch, chunks):
    real, allowed = dealers.random_words, iter(range(chunks))

    def random_words(generator, count):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return real(generator, count)

    monkeypatch.setattr(dealers, "random_words", random_words)


@pytest.mark.parametrize("game", GAMES)
def test_an_interrupted_run_keeps_its_rounds_and_still_stops_the_caller(game, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stop:
        interrupt_after(patch, 110)
        odds.simulate(1e12, seed=1, **game)
    so_far = stop.value.result
    assert so_far == odds.simulate(so_far.total, seed=1, **game)
    assert f"Stopped after {so_far.total:,} rounds with seed=1" in str(stop.value)


def test_an_interrupt_before_any_round_is_an_ordinary_one(monkeypatch):
    interrupt_after(monkeypatch, 0)
    with pytest.raises(KeyboardInterrupt) as stop:
        odds.simulate(100)
    assert not isinstance(stop.value, odds.Interrupted)


@pytest.mark.parametrize("stream", ["err", "out"])
def test_only_a_long_run_shows_a_progress_bar(capsys, monkeypatch, stream):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    if stream == "err":
        del sys.modules["ipykernel"]
    monkeypatch.setattr(simulation, "LONG_RUN", 100_000)
    odds.simulate(99_999)
    assert capsys.readouterr() == ("", "")
    odds.simulate(100_000)
    shown = getattr(capsys.readouterr(), stream)
    assert "/100k" in shown
    assert shown.rstrip("\r").rpartition("\r")[2].isspace()  # The bar is wiped at the end.


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        try:
            odds.simulate(rounds, seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2e7) < 1.1 * peak(1e5)


def test_importing_odds_loads_no_charts_or_widgets():
    code = "import sys, cardlib.odds as o; o.simulate(9); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"matplotlib", b"ipywidgets", b"tqdm"} & set(loaded.split())

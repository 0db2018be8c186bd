"""Lesson 16's games against outside referees, and what its prose says of them."""

import ast
import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product
from pathlib import Path

import nbformat
import pytest
from matplotlib import pyplot

from cardlib import PokerRules, evaluate
from cardtutor.exercises import LESSONS, on_your_own
from cardtutor.exercises.on_your_own import (
    cribbage,
    cribbage_score,
    euchre_legal,
    euchre_winner,
    wild_category,
)

CELLS = nbformat.read(Path(__file__).parents[2] / "notebooks/16_on_your_own.ipynb", 4).cells
FILES = sorted(Path(on_your_own.__file__).parent.glob("[!_]*.py"))
RANKS, SUITS = "A23456789TJQK", "cdhs"
DECK = [rank + suit for rank in RANKS for suit in SUITS]
BEST_FIRST = [str(category) for category in PokerRules().ranking]


def cell_with(text):
    return next(cell.source for cell in CELLS if text in cell.source)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_game_is_declared_with_what_a_teacher_has(file):
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name for name in imported if name.startswith("card")} == {"cardtutor.authoring"}
    calls = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "exercise"]
    options = {keyword.arg for call in calls for keyword in call.keywords}
    assert (
        {"cases"}
        <= options
        <= {"cases", "hints", "kind", "one_of", "rule", "facts", "parts", "wrong_answers", "why"}
    )


# Outside referees


@pytest.mark.slow
def test_euchre_agrees_with_openspiel():
    import pyspiel

    def card(action):
        suit, rank = pyspiel.euchre.card_string(action)
        return rank + suit.lower()

    game, pick, plays, tricks = pyspiel.load_game("euchre"), random.Random(1), 0, 0
    for _ in range(3000):
        state = game.new_initial_state()
        while not state.is_terminal():
            allowed = state.legal_actions()
            if state.current_phase() == pyspiel.euchre.Phase.PLAY:
                trump = pyspiel.euchre.Suit(state.trump_suit()).name.lower()
                trick = state.current_trick()
                size = 3 if state.declarer_go_alone() else 4
                played = [*map(card, trick.cards())] if state.num_cards_played() % size else []
                held = [n for n, s in enumerate(state.card_holder()) if s == state.current_player()]
                assert euchre_legal(trump, played, [*map(card, held)]) == [*map(card, allowed)]
                plays += 1
            state.apply_action(pick.choice(allowed))
        for trick in state.tricks():
            if len(played := [*map(card, trick.cards())]) == 4:
                assert (trick.leader() + euchre_winner(trump, played)) % 4 == trick.winner()
                tricks += 1
    assert plays > 45_000 and tricks > 6000


def hands_of(held, starter):
    """Each hand of these ranks that leaves this starter in the deck."""
    groups = (
        combinations([rank + suit for suit in SUITS if rank + suit != starter], count)
        for rank, count in Counter(held).items()
    )
    return ([card for group in chosen for card in group] for chosen in product(*groups))


@pytest.mark.slow
def test_cribbage_gives_the_published_counts():
    """No rule prefers a suit, so cases that differ only by the suits' names are scored once."""
    renamings = [str.maketrans("dhs", "".join(order)) for order in permutations("dhs")]
    scores = Counter()
    for held, starter in product(combinations_with_replacement(RANKS, 4), RANKS):
        seen = set()
        for hand in hands_of(held, starter + "c"):
            if frozenset(hand) not in seen:
                text = " ".join(hand)
                alike = {frozenset(text.translate(names).split()) for names in renamings}
                seen |= alike
                scores[cribbage_score(hand, starter + "c")] += 4 * len(alike)
    assert scores.total() == 12_994_800
    assert (scores[0], scores[28], scores[29]) == (1_009_008, 76, 4)
    assert set(range(30)) ^ scores.keys() == {19, 25, 26, 27}
    assert round(sum(score * n for score, n in scores.items()) / scores.total(), 5) == 4.76915


def test_cribbage_prefers_no_suit():
    rotated = str.maketrans("cdhs", "dhsc")
    for hand, starter in random.Random(0).sample([*cribbage.hands()], 1000):
        *other_hand, other_starter = (card.translate(rotated) for card in [*hand, starter])
        assert cribbage_score(hand, starter) == cribbage_score(other_hand, other_starter)


@cache
def plain_category(cards):
    return str(evaluate(list(cards)).category)


@cache
def categories_from(fixed):
    """Every category that wild cards can make of these, by the poker of the other lessons."""
    fillings = combinations([card for card in DECK if card not in fixed], 3 - len(fixed))
    return frozenset(plain_category(frozenset([*fixed, *filling])) for filling in fillings)


def without_twos(hand):
    return tuple(card for card in hand if card[0] != "2")


def test_wild_twos_gives_its_counts():
    counts = Counter(wild_category(list(hand)) for hand in combinations(DECK, 3))
    assert [counts[name] for name in BEST_FIRST] == [684, 336, 1656, 1544, 5280, 12_600]


@pytest.mark.slow
def test_a_wild_two_is_the_best_of_every_card_in_its_place():
    for hand in combinations(DECK, 3):
        best = min(categories_from(without_twos(hand)), key=BEST_FIRST.index)
        assert wild_category(list(hand)) == best, hand


# The lesson


@pytest.mark.slow
def test_no_ranking_of_wild_hands_is_the_order_of_rarity():
    choices = Counter(categories_from(without_twos(hand)) for hand in combinations(DECK, 3))

    def counts(ranking):
        found = Counter()
        for possible, hands in choices.items():
            found[min(possible, key=ranking.index)] += hands
        return [found[name] for name in ranking]

    rankings = list(permutations(BEST_FIRST))
    assert not [r for r in rankings if all(a < b for a, b in pairwise(counts(r)))]
    trips, straight_flushes, *_ = counts([BEST_FIRST[1], BEST_FIRST[0], *BEST_FIRST[2:]])
    said = cell_with("So swap the top two?")
    assert f"has {trips} hands and the straight flush {straight_flushes}," in said
    several_twos = sum(len(without_twos(hand)) < 2 for hand in combinations(DECK, 3))
    assert f"The {several_twos} hands" in said and f"the {len(rankings)} ways" in said


@pytest.mark.parametrize(
    ("hand", "category"),
    [
        ("2c 5h 9h", "flush"),
        ("2c 2d 9h", "straight flush"),
        ("2c 2d 2h", "straight flush"),
        ("Kc Ad 2h", "straight"),
        ("Ac 2d 3h", "straight"),
        ("Ac 2d 4h", "pair"),
    ],
)
def test_the_answers_to_the_questions_about_wild_twos(hand, category):
    assert wild_category(hand.split()) == category


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("Ac 2d 4h 8s Kc", 4),  # Fifteens of four cards and of three.
        ("Tc Kd 2h 4s 8c", 0),
        ("Jc Qd Kh 2s 8d", 3),
        ("Qc Qd Qh 2s 8c", 6),
        ("3c 4d 5h 6s Kc", 4 + 4),  # With two fifteens.
        ("4c 5d 5h 6s 2c", 6 + 2 + 4),  # With a pair and two fifteens.
        ("Qc Kd Ah 2s 8c", 0),
        ("2h 4h 6h 8c Kh", 0),
        ("2h 4d 6h 8c Js", 0),
    ],
)
def test_the_answers_to_the_questions_about_cribbage(cards, points):
    *hand, starter = cards.split()
    assert cribbage_score(hand, starter) == points


def test_the_folded_hints_are_the_exercises_own():
    folds = re.findall(r"Hint \d</b></summary>\n\n(.*)", "".join(cell.source for cell in CELLS))
    assert folds == [hint for exercise in LESSONS["16_on_your_own"] for hint in exercise.hints]


def test_the_examples_pass_and_a_wrong_or_raising_answer_is_told(capsys):
    names = {}
    for start in "def run_tests", "legal_tests = ", "wild_tests = ", "cribbage_tests = ":
        exec(cell_with(start), names)
    lists = [names[f"{name}_tests"] for name in ("legal", "winner", "wild", "cribbage")]
    for function, tests in zip(on_your_own.EXERCISES, lists, strict=True):
        names["run_tests"](function, tests)
        assert capsys.readouterr().out == f"Your tests: {len(tests)} of {len(tests)} pass.\n"
    names["run_tests"](lambda hand: hand.clear() or hand[0], names["wild_tests"][:1])
    assert capsys.readouterr().out.splitlines() == [
        "For ['2c', '9d', '9h']: expected 'three of a kind', "
        "got IndexError('list index out of range')",
        "Your tests: 0 of 1 pass.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "title", "quoted"),
    [
        ("def hands_without", "The aces: an answer", slice(None)),
        ("all_hands = ", "The counts: an answer", slice(None)),
        ("dealt = ", "The best four: an answer", slice(-2, None)),
    ],
)
def test_an_exploration_draws_the_numbers_that_it_quotes(opening, title, quoted, monkeypatch):
    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", pyplot.close)
    names = {function.__name__: function for function in on_your_own.EXERCISES} | {"show": dict}
    finding, code, _ = re.split("```(?:python)?", cell_with(title))
    exec(f"{cell_with(opening)}\n{code}", names)
    labels = [text.get_text() for text in names["ax"].texts][quoted]
    assert len(labels) >= 2
    assert set(labels) <= set(re.findall(r"\d(?:[\d,.]*\d)?%?", finding))

import copy
import io
import itertools
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardlib
from cardlib import Card, CardError, Deck, parse_cards
from cardlib.cards import DECK, parse_suit

SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))


@pytest.mark.parametrize(
    "typed",
    [
        "Th 9c",
        "TH 9C",
        "th,9c",
        "10h, 9c",
        "T♥ 9♣",
        "10♥\ufe0f 9♣\ufe0f",
        "10 ❤\ufe0f 9 ♧",
        "Th9c",
        "10h9c",
        '["TH", "9C"]',
        "{“TH”, “9C”}",
        "\ufeff Th;\t9c\r\n",
        "Ｔｈ，９ｃ",
        ["TH", "9c"],
        ["Th", "", " 9c "],
        (Card("Th"), "9c"),
    ],
)
def test_cards_as_people_type_them(typed):
    assert parse_cards(typed) == (Card("Th"), Card("9c"))


@given(st.lists(st.sampled_from(DECK), unique=True, max_size=13), st.data())
def test_any_spelling_and_separator_gives_the_same_cards(cards, data):
    text = ""
    for card in cards:
        symbol = SYMBOLS[card.suit]
        ranks = [card.rank, card.rank.lower(), card.rank.replace("T", "10")]
        text += data.draw(st.sampled_from(ranks))
        text += data.draw(
            st.sampled_from([card.suit, card.suit.upper(), symbol, symbol + "\ufe0f"])
        )
        text += data.draw(st.sampled_from(["", " ", ",", ", ", "\n"]))
    assert list(parse_cards(text)) == cards


@given(st.text() | st.text("0123456789TJQKAcdhs♥ ,"))
def test_any_text_is_read_or_refused_with_a_card_error(text):
    try:
        cards = parse_cards(text)
    except CardError as error:
        assert "expected" in str(error).lower()
    else:
        assert parse_cards(str(cards)) == cards


@pytest.mark.parametrize(
    ("typed", "culprit"),
    [
        ("Ks 1h", "'1h'"),
        ("Ahx 2c", "'Ahx'"),
        ("11h", "'11h'"),
        ("hA", "'hA'"),
        ("A K Q", "'A'"),
        ("Th 10H", "'Th'"),
        (["Th", 5], "5"),
        ([["Th"], ["9c"]], "['Th']"),
        (None, "None"),
        (b"Th", "b'Th'"),
    ],
)
def test_errors_quote_the_culprit(typed, culprit):
    with pytest.raises(CardError, match=r"(?i)expected") as error:
        parse_cards(typed)
    assert culprit in str(error.value)


@pytest.mark.parametrize("kind", ["text", "item", "endless"])
def test_absurdly_long_input_is_refused_in_a_short_message(kind):
    typed = {"text": "Ah " * 10**6, "item": ["Ah" * 10**6], "endless": itertools.repeat("Ah")}
    with pytest.raises(CardError, match="too long") as error:
        parse_cards(typed[kind])
    assert len(str(error.value)) < 120


@pytest.mark.parametrize("typed", ["hearts", "Hearts", " HEART ", "h", "H", "♥", "♥\ufe0f"])
def test_suits_as_people_type_them(typed):
    assert parse_suit(typed) == "h"


@pytest.mark.parametrize("typed", ["stars", "", "hs", 3])
def test_unknown_suit(typed):
    with pytest.raises(CardError, match="clubs, diamonds, hearts or spades") as error:
        parse_suit(typed)
    assert repr(typed) in str(error.value)


def test_text_survives_a_windows_console(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\n")
    monkeypatch.setattr(sys, "stdout", console)
    with pytest.raises(CardError) as error:
        parse_cards("1♥")
    print(error.value, parse_cards("T♥"), *cardlib.explain_play("♥", "2♠", "3♥ 4♦"))
    print(cardlib.showdown("2♥ 3♥ 4♥", "2♠ 3♠ 5♠"), flush=True)
    assert console.buffer.getvalue().startswith(rb"'1\u2665' is not a card")


def test_cards_are_immutable_hashable_and_can_be_copied():
    card = Card("Th")
    with pytest.raises(FrozenInstanceError):
        card.rank = "A"
    assert len({card, Card("10♥"), copy.deepcopy(card), pickle.loads(pickle.dumps(card))}) == 1
    with pytest.raises(CardError, match="one card"):
        Card("Th 9c")


def test_a_seed_gives_the_same_deal_in_any_process():
    code = "import cardlib; print(*cardlib.deal(seed=7), cardlib.deal('text'), sep='|')"
    for hash_seed in "12":
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
        assert printed.strip() == f"Tc Td 8c|Th 9h Qc|{cardlib.deal('text')}"


def test_dealing_leaves_global_random_state_alone():
    before = random.getstate()
    cardlib.deal(seed=1), cardlib.deal()
    assert random.getstate() == before


def test_every_card_is_dealt_about_equally_often():
    seen = Counter(card for seed in range(5200) for card in cardlib.deal(seed)[1])
    chi_square = sum((seen[card] - 300) ** 2 / 300 for card in DECK)
    assert chi_square < 88  # The 99.9th percentile with 51 degrees of freedom.


def test_a_deck_runs_out_and_a_refusal_loses_nothing():
    deck = Deck(seed=1)
    first = deck.deal(50)
    for count in (3, -1, 1.5):
        with pytest.raises(CardError, match=r"(?i)expected"):
            deck.deal(count)
    assert set(first + deck.deal(2)) == set(DECK)
    with pytest.raises(CardError, match="empty"):
        deck.deal(1)


def test_importing_cardlib_loads_the_rules_alone():
    code = "import sys, cardlib; cardlib.Card('Ah')._repr_html_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "matplotlib", "ipywidgets", "IPython"} & set(loaded)

"""The rules of two card games: which cards may be played in a trick, and three-card poker.

>>> import cardlib
>>> cardlib.legal_cards("hearts", "6s 9s Kh", "Tc Ah 5h")
[Card('Ah')]
>>> cardlib.showdown("4d 4h Ac", "3c 9d Kh").winner
'A'
"""

from cardlib.cards import Card, CardError, Cards, Deck, deal, parse_cards
from cardlib.poker import Category, HandValue, PokerRules, Showdown, evaluate, showdown
from cardlib.tricks import (
    LazyCardPlayer,
    Ruling,
    TrickRules,
    explain_play,
    legal_cards,
    trick_winner,
)

__all__ = [
    "Card",
    "CardError",
    "Cards",
    "Category",
    "Deck",
    "HandValue",
    "LazyCardPlayer",
    "PokerRules",
    "Ruling",
    "Showdown",
    "TrickRules",
    "deal",
    "evaluate",
    "explain_play",
    "legal_cards",
    "parse_cards",
    "showdown",
    "trick_winner",
]

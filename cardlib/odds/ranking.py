"""Hands of three cards or five, one at a time: their value, and the best of several."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice

from cardlib.cards import DECK, Card, CardError, Cards, CardsLike, parse_cards, quote, refuse_shared
from cardlib.poker import ACE, Category, HandValue, evaluate

CATEGORIES = {  # Best first, by the number of cards in a hand.
    3: tuple(category.value for category in Category),
    5: (
        "straight flush",
        "four of a kind",
        "full house",
        "flush",
        "straight",
        "three of a kind",
        "two pair",
        "pair",
        "high card",
    ),
}

_BY_SHAPE = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high card",
}


def hand_value(hand: Sequence[Card]) -> tuple[int, tuple[int, ...] | HandValue]:
    """Minus the category's place, and then what breaks a tie: the better hand is greater."""
    category, tie_break = _three_cards(hand) if len(hand) == 3 else _five_cards(hand)
    return -CATEGORIES[len(hand)].index(category), tie_break


def _three_cards(hand: Sequence[Card]) -> tuple[str, HandValue]:
    value = evaluate(hand)
    return value.category, value


def _five_cards(hand: Sequence[Card]) -> tuple[str, tuple[int, ...]]:
    held = Counter(card.value for card in hand)
    ranks = sorted(held, key=lambda rank: (held[rank], rank), reverse=True)
    if ranks == [ACE, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]  # The ace is low.

    is_flush = len({card.suit for card in hand}) == 1
    if len(ranks) == 5 and ranks[0] - ranks[4] == 4:
        category = "straight flush" if is_flush else "straight"
    else:
        category = "flush" if is_flush else _BY_SHAPE[tuple(held[rank] for rank in ranks)]
    return category, tuple(ranks)


def parse_hand(hand: CardsLike) -> Cards:
    cards = parse_cards(hand)
    if len(cards) not in CATEGORIES:
        raise CardError(f"Expected 3 or 5 cards in a poker hand, but got {len(cards)}: '{cards}'.")
    return cards


def best_hands(hands: Iterable[CardsLike]) -> list[int]:
    """The indexes of the hands that win, or that split the pot. All come from one deck.

    >>> best_hands(["4s 5h 6c 8d Kh", "2s 4h 6s 4d Jh"])
    [1]
    >>> best_hands(["Kc 9d 3h", "Qs Js 2d", "Kd 9h 3s"])
    [0, 2]
    """
    expected = "a list of hands, such as ['Kc 9d 3h', 'Qs Js 2d']"
    if isinstance(hands, str | bytes) or not isinstance(hands, Iterable):
        raise CardError(f"Expected {expected}, but got {quote(hands)}.")
    # More hands than this must repeat a card, so there is no need to read on.
    dealt = [parse_hand(hand) for hand in islice(hands, len(DECK))]
    if not dealt:
        raise CardError(f"Expected {expected}, but got no hands.")
    for first, second in combinations(dealt, 2):
        if len(first) != len(second):
            raise CardError(f"Expected hands of one size, but got '{first}' and '{second}'.")
        refuse_shared(first, second, "in two hands")

    values = [hand_value(hand) for hand in dealt]
    best = max(values)
    return [index for index, value in enumerate(values) if value == best]

"""Facts about a card or a list of cards, whatever the game."""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import contains, eq

from cardlib.cards import RANKS, SUIT_NAMES
from cardtutor.checker.features import Aspect, Fact, Relevance, Subject, either, one_for_each

RANK_WORDS = {rank: rank for rank in RANKS}
RANK_WORDS |= {"T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
A_RANK = {rank: f"{'an' if rank in '8A' else 'a'} {word}" for rank, word in RANK_WORDS.items()}
_A_SUIT = {suit: f"a {name.removesuffix('s')}" for suit, name in SUIT_NAMES.items()}
_PLACES = {(0, 1): "first two", (-2, -1): "last two", (0, -1): "first and last"}


def is_above_nine(rank: str) -> bool:
    """These ranks are letters, on which code that takes ranks for digits goes wrong."""
    return rank.isalpha()


def rank_facts(subject: Subject) -> list[Fact]:
    """About one card, given its rank."""
    key, card = subject
    ranks = {rank: f"{card} is {words}" for rank, words in A_RANK.items()}
    return [
        *one_for_each(f"{key}.rank", ranks, eq, Relevance.INCIDENTAL),
        *either(f"{key}.above_nine", f"{card} is above 9", f"{card} is 9 or lower", is_above_nine),
    ]


def card_aspects(subject: Subject, cards: Sequence[str]) -> list[Aspect]:
    """About one card in each case."""
    key, card = subject
    suits = {suit: f"{card} is {words}" for suit, words in _A_SUIT.items()}
    suit_facts = [
        *one_for_each(f"{key}.suit", suits, eq, Relevance.INCIDENTAL),
        *either(f"{key}.red", f"{card} is red", f"{card} is black", lambda suit: suit in "dh"),
    ]
    return [
        Aspect([name[0] for name in cards], rank_facts(subject)),
        Aspect([name[1] for name in cards], suit_facts),
    ]


def hand_aspects(subject: Subject, hands: Iterable[Sequence[str] | None]) -> list[Aspect]:
    """About a list of cards in each case. A case that has no such list gives None."""
    sorted_ranks: list[str | None] = []
    orders: list[tuple[int, ...] | None] = []
    suits: list[str | None] = []
    for hand in hands:
        if hand is None:
            sorted_ranks.append(None)
            orders.append(None)
            suits.append(None)
        else:
            spelt = "".join(hand)  # Ranks and suits alternate, as in "Kh2cKd".
            sorted_ranks.append(in_rank_order(spelt[::2]))
            orders.append(_order_of(spelt[::2]))
            suits.append(spelt[1::2])
    return [
        Aspect(sorted_ranks, _facts_about_ranks(subject)),
        Aspect(suits, _facts_about_suits(subject)),
        Aspect(orders, [*_places_alike(subject, "rank"), *order_facts(subject, "card")]),
    ]


@cache
def in_rank_order(ranks: str) -> str:
    return "".join(sorted(ranks, key=RANKS.index))


@cache
def _order_of(ranks: str) -> tuple[int, ...]:
    """Where each rank would stand if they were sorted.

    >>> _order_of("K2K")
    (1, 0, 1)
    """
    return tuple(in_rank_order(ranks).index(rank) for rank in ranks)


def _most_of_one_rank(ranks: str) -> int:
    return max((ranks.count(rank) for rank in ranks), default=0)


def _facts_about_ranks(subject: Subject) -> list[Fact]:
    """Each is given the ranks from low to high, as in "2KK"."""
    key, hand = subject

    def count_above_nine(ranks: str) -> int:
        return sum(map(is_above_nine, ranks))

    return [
        *either(
            f"{key}.repeats_rank",
            f"{hand} repeats a rank",
            f"{hand} repeats no rank",
            lambda ranks: _most_of_one_rank(ranks) > 1,
        ),
        *one_for_each(
            f"{key}.most_of_one_rank",
            {count: f"the commonest rank in {hand} comes {count} times" for count in (2, 3, 4)},
            lambda ranks, count: _most_of_one_rank(ranks) == count,
        ),
        Fact(
            f"{key}.in_a_row_without_ace",
            f"the ranks of {hand} are in a row without an ace",
            lambda ranks: len(ranks) > 1 and ranks in RANKS and "A" not in ranks,
        ),
        Fact(
            f"{key}.in_a_row",
            f"the ranks of {hand} are in a row (with the ace high)",
            lambda ranks: len(ranks) > 1 and ranks in RANKS,
        ),
        Fact(f"{key}.holds=A", A_RANK["A"], lambda ranks: "A" in ranks, opening=f"{hand} holds"),
        *one_for_each(
            f"{key}.holds",
            {rank: A_RANK[rank] for rank in RANKS if rank != "A"},
            contains,
            Relevance.INCIDENTAL,
            opening=f"{hand} holds",
        ),
        *one_for_each(
            f"{key}.lacks",
            {rank: f"no {RANK_WORDS[rank]}" for rank in "TJA"},
            lambda ranks, rank: rank not in ranks,
            Relevance.INCIDENTAL,
            opening=f"{hand} holds",
        ),
        *either(
            f"{key}.above_nine",
            f"{hand} holds a card above 9",
            f"{hand} holds no card above 9",
            count_above_nine,
        ),
        Fact(
            f"{key}.several_above_nine",
            f"{hand} holds several cards above 9",
            lambda ranks: count_above_nine(ranks) > 1,
        ),
    ]


def _facts_about_suits(subject: Subject) -> list[Fact]:
    """Each is given the suits in the order of the cards, as in "hcd"."""
    key, hand = subject
    counts = {1: f"{hand} is all of one suit"} | {n: f"{hand} has {n} suits" for n in (2, 3, 4)}
    return [
        *one_for_each(f"{key}.suits", counts, lambda suits, count: len(set(suits)) == count),
        Fact(f"{key}.mixed_suits", f"{hand} has mixed suits", lambda suits: len(set(suits)) > 1),
        *_places_alike(subject, "suit"),
        *one_for_each(
            f"{key}.holds_suit", _A_SUIT, contains, Relevance.INCIDENTAL, opening=f"{hand} holds"
        ),
    ]


def _places_alike(subject: Subject, what: str) -> list[Fact]:
    """Whether the cards in two places have the same rank, or suit."""
    key, hand = subject
    cards = {places: f"the {words} cards of {hand}" for places, words in _PLACES.items()}
    return [
        *one_for_each(
            f"{key}.same_{what}",
            {places: f"{words} share a {what}" for places, words in cards.items()},
            lambda items, places: len(items) > 1 and items[places[0]] == items[places[1]],
        ),
        *one_for_each(
            f"{key}.other_{what}",
            {places: f"{words} differ in {what}" for places, words in cards.items()},
            lambda items, places: len(items) > 1 and items[places[0]] != items[places[1]],
        ),
    ]


def order_facts(subject: Subject, item: str) -> list[Fact]:
    """About a sequence of numbers. `item` is what one of them is called."""
    key, name = subject
    ends = {0: "first", -1: "last"}
    return [
        *either(
            f"{key}.rising",
            f"{name} is in rising order",
            f"{name} is not in rising order",
            lambda numbers: list(numbers) == sorted(numbers),
        ),
        *either(
            f"{key}.falling",
            f"{name} is in falling order",
            f"{name} is not in falling order",
            lambda numbers: list(numbers) == sorted(numbers, reverse=True),
        ),
        *one_for_each(
            f"{key}.highest_at",
            {end: f"the highest {item} of {name} is {word}" for end, word in ends.items()},
            lambda numbers, end: numbers and numbers[end] == max(numbers),
        ),
        *one_for_each(
            f"{key}.highest_not_at",
            {end: f"the highest {item} of {name} is not {word}" for end, word in ends.items()},
            lambda numbers, end: numbers and numbers[end] != max(numbers),
        ),
    ]

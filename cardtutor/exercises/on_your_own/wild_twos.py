"""Three-card poker with wild twos: an answer that is one of a few words, on every hand."""

from cardtutor.authoring import every_hand, exercise

RANKS = "23456789TJQKA"
STRAIGHTS = ["A23", "234", "345", "456", "567", "678", "789", "89T", "9TJ", "TJQ", "JQK", "QKA"]


def best_category(fixed: list[str]) -> str:
    """The best that these cards can become, when wild cards make them up to three."""
    ranks = {card[0] for card in fixed}
    straight = len(ranks) == len(fixed) and any(ranks.issubset(run) for run in STRAIGHTS)
    flush = len({card[1] for card in fixed}) <= 1
    if straight and flush:
        return "straight flush"
    if len(ranks) == 1:
        return "three of a kind"
    if straight:
        return "straight"
    if flush:
        return "flush"
    return "pair" if len(ranks) == 2 else "high card"


def kind_of_hand(hand: list[str]) -> str:
    fixed = [card for card in hand if card[0] != "2"]
    if len(fixed) == 2:
        return f"{best_category(fixed)} with a two"
    return "no two" if len(fixed) == 3 else "several twos"


def facts_about_hand(hand: list[str]) -> dict[str, bool]:
    """Each completes "When ...". Of two that fit the same cases, a report uses the earlier."""
    fixed = [card for card in hand if card[0] != "2"]
    twos = 3 - len(fixed)
    ranks = sorted(RANKS.index(card[0]) for card in fixed)
    facts = {
        "the hand holds no two": twos == 0,
        "the hand holds a two": twos > 0,
        "the hand holds just one two": twos == 1,
        "the hand holds several twos": twos > 1,
        "the hand holds just two twos": twos == 2,
        "the hand is three twos": twos == 3,
        "the hand is A-2-3": {card[0] for card in hand} == set("A23"),
        "the hand is K-A-2": {card[0] for card in hand} == set("KA2"),
        "the hand is Q-K-A": {card[0] for card in hand} == set("QKA"),
        "just two of the cards share a rank": len({card[0] for card in hand}) == 2,
    }
    if twos == 1:
        gap, suits = ranks[1] - ranks[0], len({card[1] for card in fixed})
        facts |= {
            "a two is held with a pair": gap == 0,
            "a two is held with neighbouring ranks, such as 7 and 8": gap == 1,
            "a two can fill the gap in a straight, as between 7 and 9": gap == 2,
            "a two is held with ranks three apart, such as 7 and 10": gap == 3,
            "a two is held with two cards of one suit": suits == 1,
            "a two is held with cards of two different suits": suits == 2,
        }
        facts["a two must change its suit to make a flush"] = (
            suits == 1 and len({card[1] for card in hand}) > 1
        )
    return facts


@exercise(
    cases=every_hand,
    facts=facts_about_hand,
    kind=kind_of_hand,
    one_of=["straight flush", "three of a kind", "straight", "flush", "pair", "high card"],
    rule="Each two takes whatever rank and suit give the best category. It may stay as it is.",
    hints=[
        "You could try every card in place of each two. That is slow, but it is easy to believe.",
        "Or put the twos aside. What must be true of the other cards, if a flush is to be "
        "possible? And a straight?",
        "Ask about the categories best first. A straight is possible if the other ranks all "
        "differ, and all lie within one of the twelve straights.",
    ],
    why=[
        "A wild card fits anything, so only the other cards can rule a category out.",
        "The best category is asked about first, so the first that is possible is the answer.",
        "No line counts the twos. With three of them `fixed` is empty, and rules nothing out.",
        "A copy of a card in the hand would never help, so that rule needs no code.",
    ],
)
def wild_category(hand: list[str]) -> str:
    """Return the category of a hand of three cards, in poker where twos are wild.

    The categories, best first, are "straight flush" (three ranks in a row, in one suit), "three of
    a kind" (one rank), "straight" (three ranks in a row), "flush" (one suit), "pair" (two cards of
    one rank) and "high card" (anything else). The ranks run 2 to 9, T, J, Q, K, A. Both Q-K-A and
    A-2-3 are in a row, but K-A-2 is not.

    Each two stands for whatever card gives the hand its best category. It may stand for itself,
    but not for another card of the hand. So `["2c", "9d", "9h"]` is three of a kind.
    """
    return best_category([card for card in hand if card[0] != "2"])


@wild_category.mistake("has no wild cards", "A two may stand for a card of any rank and suit.")
def _(hand: list[str]) -> str:
    return best_category(hand)


@wild_category.mistake("lets a two change its rank, but not its suit", "It can be any card.")
def _(hand: list[str]) -> str:
    best = wild_category(hand)
    if len({card[1] for card in hand}) == 1:
        return best
    if kind_of_hand(hand) == "several twos":
        return "three of a kind"
    return {"straight flush": "straight", "flush": "pair"}.get(best, best)


@wild_category.mistake("lets only one two be wild", "Every two in the hand is wild.")
def _(hand: list[str]) -> str:
    first_two = next((card for card in hand if card[0] == "2"), None)
    return best_category([card for card in hand if card != first_two])


@wild_category.mistake("makes several twos three of a kind", "A straight flush is better.")
def _(hand: list[str]) -> str:
    return "three of a kind" if kind_of_hand(hand) == "several twos" else wild_category(hand)


@wild_category.mistake("misses the straight A-2-3", "A wild two may also be just a two.")
def _(hand: list[str]) -> str:
    if {card[0] for card in hand} == set("A23"):
        return "flush" if wild_category(hand) == "straight flush" else "pair"
    return wild_category(hand)


@wild_category.mistake("calls every A-2-3 a plain straight", "The ace and 3 may share a suit.")
def _(hand: list[str]) -> str:
    is_low_run = {card[0] for card in hand} == set("A23")
    return "straight" if is_low_run else wild_category(hand)


@wild_category.mistake("never lets a two stand for itself", "In one suit, A-2-3 needs just that.")
def _(hand: list[str]) -> str:
    """The two may still stand for another two, so only a hand that is all of one suit suffers."""
    is_low_run = {card[0] for card in hand} == set("A23")
    is_one_suit = len({card[1] for card in hand}) == 1
    return "straight" if is_low_run and is_one_suit else wild_category(hand)

"""Euchre: two exercises that share a helper, on seeded deals."""

import random
from collections.abc import Iterator
from itertools import product

from cardtutor.authoring import exercise

EUCHRE_RANKS = "9TJQKA"
RANK_NAMES = {"9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
LEFT_BOWER = {"clubs": "Js", "diamonds": "Jh", "hearts": "Jd", "spades": "Jc"}


def suit_in_play(trump: str, card: str) -> str:
    return trump[0] if card == LEFT_BOWER[trump] else card[1]


def deals(size: int, count: int) -> Iterator[tuple[str, list[str]]]:
    """Some come from only two suits, so that bowers and long suits are common."""
    pick = random.Random(size)
    for trump, _ in product(LEFT_BOWER, range(count)):
        suits = pick.choice(["cdhs", "cdhs", trump[0] + LEFT_BOWER[trump][1], "cd", "hs"])
        yield trump, pick.sample([rank + suit for rank in EUCHRE_RANKS for suit in suits], size)


def positions() -> Iterator[tuple[str, list[str], list[str]]]:
    for on_table, held in product(range(4), range(1, 6)):
        for trump, cards in deals(on_table + held, 100 if on_table and held > 1 else 25):
            yield trump, cards[:on_table], cards[on_table:]


def kind_of_position(trump: str, played: list[str], hand: list[str]) -> str:
    if not played:
        return "you lead"
    if played[0] == LEFT_BOWER[trump]:
        return "the left bower is led"
    led = "a trump" if played[0][1] == trump[0] else "a plain suit"
    if LEFT_BOWER[trump] in hand:
        return f"{led} is led, and you hold the left bower"
    can_follow = any(card[1] == played[0][1] for card in hand)
    return f"{led} is led, and you {'can' if can_follow else 'cannot'} follow"


def facts_about_position(trump: str, played: list[str], hand: list[str]) -> dict[str, bool]:
    """Each completes "When ...". Of two that fit the same cases, a report uses the earlier."""
    left = LEFT_BOWER[trump]
    suits = [suit_in_play(trump, card) for card in hand]
    led = suit_in_play(trump, played[0]) if played else None
    last = suit_in_play(trump, played[-1]) if played else None
    other_jacks = {"J" + suit for suit in "cdhs"} - {left, "J" + trump[0]}
    return {
        "you lead": not played,
        "you can follow suit": led in suits,
        "you cannot follow suit": bool(played) and led not in suits,
        "some of your cards follow suit but others do not": led in suits and len(set(suits)) > 1,
        "the left bower is led": played[:1] == [left],
        "you hold the left bower": left in hand,
        "a trump is led": led == trump[0],
        "the left bower's printed suit is led": led == left[1],
        "a jack is led": bool(played) and played[0][0] == "J",
        "a jack that is no bower is led": bool(played) and played[0] in other_jacks,
        "you hold the right bower": "J" + trump[0] in hand,
        "you hold a jack that is no bower": not other_jacks.isdisjoint(hand),
        "you hold a trump": trump[0] in suits,
        "you hold several cards of the led suit": suits.count(led or "") > 1,
        "the last card played is not of the led suit": last != led,
        "trumps are red": trump in ("diamonds", "hearts"),
        "trumps are black": trump in ("clubs", "spades"),
    }


def wrong_plays(trump: str, played: list[str], hand: list[str]) -> dict[tuple[str, ...], list[str]]:
    """Likely wrong answers, with what each means. An answer that is right is ignored."""
    left = LEFT_BOWER[trump]
    led = suit_in_play(trump, played[0]) if played else None
    legal = [card for card in hand if suit_in_play(trump, card) == led] or hand
    meanings: dict[tuple[str, ...], list[str]] = {}

    def add(cards: list[str], meaning: str) -> None:
        meanings.setdefault(tuple(cards), []).append(meaning)

    if left in hand and led == trump[0]:
        without_it = [card for card in legal if card != left]
        add(without_it or hand, "you do not count the left bower in your hand as a trump")
    if left in hand and led == left[1]:
        as_printed = [card for card in hand if card[1] == led]
        add(as_printed, "you let the left bower follow its printed suit")
    if played[:1] == [left]:
        as_printed = [card for card in hand if card[1] == left[1]]
        add(as_printed or hand, "you take a led left bower for its printed suit")
    if played and legal == hand:
        trumps = [card for card in hand if suit_in_play(trump, card) == trump[0]]
        add(trumps or hand, "you allow only trumps, though any card would do")
    if played and (last := suit_in_play(trump, played[-1])) != led:
        after_last = [card for card in hand if suit_in_play(trump, card) == last]
        add(after_last or hand, "you follow the suit of the last card played, not of the first")
    add(hand, "you allow any card, though you must follow suit")
    add([], "you allow no card at all")
    return meanings


@exercise(
    cases=positions,
    facts=facts_about_position,
    wrong_answers=wrong_plays,
    kind=kind_of_position,
    rule="Play any card of the first card's suit, or with none, any card at all. The left bower "
    "is a trump, and not of its printed suit.",
    hints=[
        "One card is not of the suit that is printed on it. Where can that card turn up?",
        "Write a helper that gives the suit that a card counts as. Use it in place of `card[1]`, "
        "for the led card as well as for your own.",
    ],
    why=[
        "The one odd rule lives in one helper. After that, this is plain following of suit.",
        "The led card goes through the helper too: to lead the left bower is to lead trumps.",
    ],
)
def euchre_legal(trump: str, played: list[str], hand: list[str]) -> list[str]:
    """Return the cards of `hand` that may be played in Euchre, in the order that they have there.

    Euchre has 24 cards: 9, T, J, Q, K and A in each suit. One suit is trumps, and `trump` is its
    name, such as "hearts". `played` is the 0 to 3 cards played to this trick so far, in order, and
    `hand` has 1 to 5 cards.

    The first player may lead any card, and its suit is the led suit. The others must play a card
    of the led suit if they hold one. There is no other duty.

    The other jack of the same colour as trumps is the left bower. It is a trump for every purpose,
    and does not belong to its printed suit. Hearts and diamonds are red; clubs and spades, black.
    So when hearts are trumps, "Jd" counts as a heart.
    """
    if not played:
        return list(hand)
    led = suit_in_play(trump, played[0])
    followers = [card for card in hand if suit_in_play(trump, card) == led]
    return followers or list(hand)


@euchre_legal.mistake("goes by the printed suits", "The left bower counts as a trump.")
def _(trump: str, played: list[str], hand: list[str]) -> list[str]:
    return [card for card in hand if played and card[1] == played[0][1]] or hand


@euchre_legal.mistake("takes a led left bower for its printed suit", "Trumps have been led.")
def _(trump: str, played: list[str], hand: list[str]) -> list[str]:
    return [card for card in hand if played and suit_in_play(trump, card) == played[0][1]] or hand


@euchre_legal.mistake("lets the left bower follow its printed suit", "It is only a trump.")
def _(trump: str, played: list[str], hand: list[str]) -> list[str]:
    led = suit_in_play(trump, played[0]) if played else None
    return [card for card in hand if led in (card[1], suit_in_play(trump, card))] or hand


@euchre_legal.mistake("forces you to trump", "If you cannot follow suit, any card will do.")
def _(trump: str, played: list[str], hand: list[str]) -> list[str]:
    suits = [suit_in_play(trump, card) for card in hand]
    if played and suit_in_play(trump, played[0]) not in suits:
        played = ["9" + trump[0]]
    return euchre_legal(trump, played, hand)


@euchre_legal.mistake("makes you beat the table", "In Euchre, any card of the led suit will do.")
def _(trump: str, played: list[str], hand: list[str]) -> list[str]:
    legal = euchre_legal(trump, played, hand)
    if not played or (led := suit_in_play(trump, played[0])) != suit_in_play(trump, legal[0]):
        return legal
    best = max(strength_in_trick(trump, led, c) for c in played if suit_in_play(trump, c) == led)
    return [card for card in legal if strength_in_trick(trump, led, card) > best] or legal


def strength_in_trick(trump: str, led: str, card: str) -> tuple[bool, bool, bool, bool, int]:
    return (
        card == "J" + trump[0],
        card == LEFT_BOWER[trump],
        card[1] == trump[0],
        card[1] == led,
        EUCHRE_RANKS.index(card[0]),
    )


def kind_of_trick(trump: str, played: list[str]) -> str:
    bowers = "J" + trump[0] in played, LEFT_BOWER[trump] in played
    if any(bowers):
        return "both bowers" if all(bowers) else f"the {'right' if bowers[0] else 'left'} bower"
    suits = [card[1] for card in played]
    if trump[0] in suits:
        return "a trump is led, no bower" if suits[0] == trump[0] else "trumped, no bower"
    return "no trump, one suit" if len(set(suits)) == 1 else "no trump, mixed suits"


def facts_about_trick(trump: str, played: list[str]) -> dict[str, bool]:
    trumps = [card for card in played if suit_in_play(trump, card) == trump[0]]
    strengths = [strength_in_trick(trump, played[0][1], card) for card in played]
    winner = strengths.index(max(strengths))
    return {
        "a trump is played": len(trumps) > 0,
        "no trump is played": len(trumps) == 0,
        "the left bower is played": LEFT_BOWER[trump] in played,
        "the left bower is led": played[0] == LEFT_BOWER[trump],
        "the left bower is the only trump": trumps == [LEFT_BOWER[trump]],
        "a trump is led": played[0] in trumps,
        "the led suit is not trumps": played[0] not in trumps,
        "several trumps are played": len(trumps) > 1,
        "the first card should win": winner == 0,
        "the last card should win": winner == 3,
        "trumps are red": trump in ("diamonds", "hearts"),
        "trumps are black": trump in ("clubs", "spades"),
    }


def role(trump: str, led: str, card: str) -> str:
    if card == "J" + trump[0]:
        return "the right bower"
    if card == LEFT_BOWER[trump]:
        return "the left bower"
    if card[1] == trump[0]:
        return "a trump"
    return "a card of the led suit" if card[1] == led else "a discard"


def wrong_picks(trump: str, played: list[str]) -> dict[int, list[str]]:
    """What picking each card means. A report uses the meaning that best fits all the failures."""
    led = played[0][1]
    winner = max(played, key=lambda card: strength_in_trick(trump, led, card))
    best = role(trump, led, winner)
    picks = {}
    for index, card in enumerate(played):
        picked = role(trump, led, card)
        when = "later" if index > played.index(winner) else "earlier"
        meanings = [f"you pick {card} over {winner}"]
        if picked == best:
            meanings += [
                f"you pick {picked} over a higher one",
                "you pick a lower card over a higher one of the same suit",
                f"you pick a lower card over the {RANK_NAMES[winner[0]]} of its suit",
                f"you pick the {RANK_NAMES[card[0]]} over a higher card of its suit",
            ]
        else:
            meanings.append(f"you pick {picked} over {best}")
        if winner in ("J" + trump[0], LEFT_BOWER[trump]):
            meanings += [f"you pick another card over {best}", "you pick a card that a bower beats"]
        if suit_in_play(trump, card) == suit_in_play(trump, winner):
            what = "trump" if suit_in_play(trump, card) == trump[0] else "card of the led suit"
            meanings += [
                f"you pick a lower {what}, played {when}, over a higher one",
                f"you pick a lower card, played {when}, over a higher one of the same suit",
            ]
        if card[0] == "J" and suit_in_play(trump, card) != trump[0]:
            meanings.append("you pick a jack that is no bower over a card that beats it")
        picks[index] = meanings
    return picks


@exercise(
    cases=lambda: deals(4, 1500),
    facts=facts_about_trick,
    wrong_answers=wrong_picks,
    kind=kind_of_trick,
    rule="The right bower is highest, then the left, then the other trumps, then the led suit. "
    "Apart from the bowers, ranks run 9, T, J, Q, K, A.",
    hints=[
        "Give each card a strength, so that the winner is the card with the greatest.",
        "Tuples compare item by item, and `True` is greater than `False`. What would you ask about "
        "a card first, what next, and what last?",
    ],
    why=[
        "The tuple asks its questions in order of importance, so rank decides only among equals.",
        "Printed suits are enough here. If the left bower is led, only the right one can beat it.",
    ],
)
def euchre_winner(trump: str, played: list[str]) -> int:
    """Return the index in `played`, from 0 to 3, of the card that wins this trick of Euchre.

    Euchre has 24 cards: from low to high, 9, T, J, Q, K and A in each suit. One suit is trumps, and
    `trump` is its name, such as "hearts". `played` is the trick's four cards, in order. The highest
    trump wins. If there is none, the highest card of the first card's suit wins.

    The highest trump is the jack of trumps, the right bower. Next is the other jack of that colour,
    the left bower, which is a trump for every purpose. Then come A, K, Q, T and 9. Hearts and
    diamonds are red; clubs and spades, black.
    """
    strengths = [strength_in_trick(trump, played[0][1], card) for card in played]
    return strengths.index(max(strengths))


def winner_if_only(questions: list[int], trump: str, played: list[str]) -> int:
    """The winner if only these places of a card's strength count, in this order."""
    strengths = [strength_in_trick(trump, played[0][1], card) for card in played]
    return max(range(4), key=lambda seat: [strengths[seat][place] for place in questions])


@euchre_winner.mistake("knows no bowers", "Two jacks rank above the ace of trumps.")
def _(trump: str, played: list[str]) -> int:
    return winner_if_only([2, 3, 4], trump, played)


@euchre_winner.mistake("forgets the left bower", "It is the second highest trump.")
def _(trump: str, played: list[str]) -> int:
    return winner_if_only([0, 2, 3, 4], trump, played)


@euchre_winner.mistake("ranks the left bower above the right", "The jack of trumps is highest.")
def _(trump: str, played: list[str]) -> int:
    return winner_if_only([1, 0, 2, 3, 4], trump, played)


@euchre_winner.mistake("lets a discard win", "Only a trump or a card of the led suit can win.")
def _(trump: str, played: list[str]) -> int:
    return winner_if_only([0, 1, 2, 4], trump, played)

"""What the pickers say about a choice of cards: a picture on felt, and the same in text."""

from collections.abc import Mapping
from typing import NamedTuple

from cardlib.cards import SUIT_NAMES, Card, Cards
from cardlib.poker import PokerRules, evaluate, showdown
from cardlib.tricks import Ruling, TrickRules, explain_play, trick_winner
from cardlib.ui.felt import GOLD, card_chip, empty_place, felt, trumps_label
from cardlib.ui.hand_standing import Standing, outcomes, standing
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.pictures import Row, cards_html, rows_text

HEADLINE = "font-size:120%;font-weight:600"
_MOST_AT_FULL_SIZE = 8
_CATEGORY_EMS, _OUTCOME_EMS = 10, 4  # The room for a name beside its bar.
_BAR_TRACK = "width:35%;margin-left:8px"
_OUTCOMES = {"Wins": "#2b8be0", "Ties": "#999", "Losses": "#e69f00"}


class View(NamedTuple):
    picture: Markup
    headline: str  # What a screen reader says after a click.
    details: Markup
    text: str
    answer: Cards | str | None = None  # The rules' answer. None until there are enough cards.


def trick_view(trump: str | None, played: Cards, hand: Cards, rules: TrickRules) -> View:
    rulings = explain_play(trump, played, hand, rules) if hand else []
    legal = Cards(ruling.card for ruling in rulings if ruling.allowed)
    on_table = dict.fromkeys(played, "\xa0")  # A blank caption keeps the cards level.
    if played:
        best = played[trick_winner(trump, played)]
        on_table[played[0]] = "led"
        if len(played) > 1:
            on_table[best] = "winning"
    marks = {ruling.card: "yes" if ruling.allowed else "no" for ruling in rulings}
    picture = felt(
        _place(join("Table", _right(trumps_label(trump))), played, on_table, 3),
        _place("Your hand", hand, marks, 1),
    )
    rows: list[Row] = [
        ("Trumps", SUIT_NAMES.get(trump or "", "none")),
        ("Table", played),
        ("Hand", hand),
    ]
    text = "\n".join([rows_text(rows), *map(str, rulings)])
    if not hand:
        return View(picture, "Put at least one card in your hand.", join(), text)
    headline = "any card" if legal == hand and len(hand) > 1 else _either(legal)
    return View(picture, join("You may play ", headline, "."), _reasons(rulings), text, legal)


def _either(cards: Cards) -> Markup:
    *others, last = map(card_chip, cards)
    return join(*(join(other, " ") for other in others), "or " if others else "", last)


def _reasons(rulings: list[Ruling]) -> Markup:
    groups: dict[tuple[bool, str], list[Card]] = {}
    for ruling in sorted(rulings, key=lambda ruling: not ruling.allowed):
        groups.setdefault((ruling.allowed, ruling.reason), []).append(ruling.card)
    return join(
        *(
            tag(
                "div",
                tag("b", "✓ Yes: " if allowed else "✗ No: "),
                *(join(card_chip(card), " ") for card in cards),
                reason,
                style="margin-top:6px;line-height:1.7",
            )
            for (allowed, reason), cards in groups.items()
        )
    )


def hand_view(hand: Cards, rules: PokerRules, plain: bool = False) -> View:
    picture, text = felt(_place("Your hand", hand, {}, 3)), rows_text([("Hand", hand)])
    if len(hand) < 3:
        return View(picture, _more_cards(3 - len(hand)), join(), text)
    value = evaluate(hand, rules)
    headline = str(value)[0].upper() + str(value)[1:]
    if plain:
        return View(picture, headline, join(), f"{text}\n{headline}", str(value.category))
    stands = standing(value, rules)
    count = stands.counts[value.category]
    share = count / stands.hands
    how_often = f"{round(share * 100)} in 100" if share > 0.5 else f"1 in {round(1 / share)}"
    facts = [
        f"{count:,} of the {stands.hands:,} hands are in this category: "
        f"{share:.2%}, or about {how_often}.",
        f"Its strength is number {stands.place:,} of {stands.strengths:,}, best first. "
        f"It ranks above {stands.weaker_hands:,} hands.",
    ]
    details = join(
        *(tag("div", fact, style="margin-top:4px") for fact in facts),
        _categories(stands, value.category),
    )
    text = "\n".join([text, headline, *facts])
    return View(picture, headline, details, text, str(value.category))


def _categories(stands: Standing, own: str) -> Markup:
    most = max(stands.counts.values())
    rows = []
    for name, count in stands.counts.items():
        figures, length = [f"{count:,}"], count / most
        if name == own:
            rows.append(tag("b", _bar_row(f"► {name}", _CATEGORY_EMS, figures, length, "#2b8be0")))
        else:
            rows.append(_bar_row(name, _CATEGORY_EMS, figures, length, "#999"))
    return tag("div", *rows, style="margin-top:8px")


def odds_view(hand: Cards, rules: PokerRules) -> View:
    view = hand_view(hand, rules, plain=True)
    if len(hand) < 3:
        return view
    wins, ties, losses = outcomes(hand, rules)
    counts, total = {"Wins": wins, "Ties": ties, "Losses": losses}, wins + ties + losses
    headline = f"{view.headline} wins {wins / total:.2%} of the time."
    more, less = ("beats", "loses to") if wins >= losses else ("loses to", "beats")
    lead = f"Of the {total:,} other hands, it {more} {abs(wins - losses):,} more than it {less}."
    lines = [f"{name}: {count:,} ({count / total:.2%})" for name, count in counts.items()]
    bars = (
        _bar_row(name, _OUTCOME_EMS, [f"{n:,}", f"{n / total:.2%}"], n / total, _OUTCOMES[name])
        for name, n in counts.items()
    )
    details = join(*bars, tag("div", lead, style="margin-top:8px"))
    text = "\n".join([f"Hand: {hand}", headline, *lines, lead])
    return View(view.picture, headline, details, text)


def _bar_row(name: str, name_ems: int, figures: list[str], length: float, colour: str) -> Markup:
    """A name, its figures, and a bar whose length is from 0 to 1."""
    size = f"height:11px;width:{length:.1%};min-width:{2 if length else 0}px"
    return tag(
        "div",
        tag("span", f"{name} ", style=f"width:{name_ems}em"),
        *(tag("span", f"{figure} ", style="width:5em;text-align:right") for figure in figures),
        tag("div", tag("div", style=f"{size};background-color:{colour}"), style=_BAR_TRACK),
        style="display:flex;align-items:center",
    )


def showdown_view(hand_a: Cards, hand_b: Cards, rules: PokerRules) -> View:
    hands = {"A": hand_a, "B": hand_b}
    missing = 6 - len(hand_a) - len(hand_b)
    result = None if missing else showdown(hand_a, hand_b, rules)
    places, lines = [], []
    for name, hand in hands.items():
        value = f": {evaluate(hand, rules)}" if len(hand) == 3 else ""
        badge = ""
        if result and result.winner == name:
            badge = "★ wins"
        elif result and result.winner == "tie":
            badge = "= ties"
        marks = {card: "decides" for card in hand if result and card in result.deciding}
        label = join(
            f"Hand {name}{value} ", tag("span", badge, style=f"color:{GOLD};margin-left:8px")
        )
        places.append(_place(label, hand, marks, 3))
        lines.append(rows_text([(f"Hand {name}", hand)]) + value)
    if result is None:
        return View(felt(*places), _more_cards(missing), join(), "\n".join(lines))
    text = "\n".join([*lines, result.reason])
    return View(felt(*places), result.reason, join(), text, result.winner)


def _place(label: str, cards: Cards, marks: Mapping[Card, str], places: int) -> Markup:
    drawn = [cards_html(cards, marks=marks, small=len(cards) > _MOST_AT_FULL_SIZE)] if cards else []
    return join(
        tag("div", label, style="font-weight:600;margin:4px 2px"),
        tag("div", *drawn, *[empty_place()] * (places - len(cards)), style="margin-bottom:4px"),
    )


def _right(content: str) -> Markup:
    return tag("span", " ", content, style="float:right")


def _more_cards(count: int) -> str:
    return f"Choose {count} more card{'s' if count > 1 else ''}."

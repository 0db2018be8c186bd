import itertools
import sys
import threading
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import CardError, Category, PokerRules, TrickRules, evaluate, ui
from cardlib.cards import DECK
from cardlib.ui.card_selection import Selection, Zone
from cardlib.ui.hand_standing import standing

TABLE, HAND = "Type the cards on the table", "Type the cards in the hand"
PICKERS = [ui.trick_picker, ui.hand_picker, ui.showdown_picker]


@given(st.lists(st.sampled_from(DECK[:9]), max_size=30))
def test_no_clicks_lead_to_an_impossible_choice(clicks):
    selection = Selection((Zone("A", "in A", 3), Zone("B", "in B", 3))).cleared()
    for card in clicks:
        was_chosen = selection.zone_of(card) is not None
        selection = selection.clicked(card)
        assert (selection.zone_of(card) is None) == was_chosen
        assert selection.holding(*selection.cards) == selection


def test_clicks_fill_one_hand_then_the_other_and_then_replace_the_oldest(screen):
    page = screen(ui.showdown_picker())
    page.click("Clear")
    assert "Choose 6 more cards." in page.text
    page.click(*(f"{r} of {s}" for s in ("clubs", "hearts") for r in ("two", "five", "nine")))
    assert "A tie: both have flush 9-5-2" in page.text
    page.click("king of hearts")
    assert page.control("Type the cards in hand B").value == "5h 9h Kh"
    assert "the top card decides: Kh beats 9c" in page.text
    assert page.html.count(">decides<") == 2
    assert {"king of hearts, in hand B", "two of hearts"} <= set(page.buttons)


def test_putting_a_card_back_leaves_the_target_alone(screen):
    """The playground's first "Try this"."""
    page = screen(ui.trick_picker())
    page.click("nine of hearts", "two of clubs")
    assert "Table: 7c Qc\nHand: Kh 5h As Td 2c" in repr(page.panel)


def test_a_full_target_gives_way_to_the_gap_that_a_card_left(screen):
    """The playground's tie, made by changing one card."""
    page = screen(ui.showdown_picker())
    page.click("queen of clubs", "four of spades")
    assert page.control("Type the cards in hand B").value == "9h 9s 4s"
    assert "A tie" in page.text


def test_trick_picker_follows_trumps_cards_and_switches(screen):
    page = screen(ui.trick_picker("Diamonds", "Qd", "Kd 4d 2c"))
    assert "Too low: you can beat Qd" in page.text
    assert "you must follow suit" in page.text
    page.set("A led trump breaks the trick", True)
    assert "4d: yes" in repr(page.panel)
    assert "House rule: Leading a trump breaks the trick" in page.text
    page.set("Trumps", "")
    assert "No trumps" in page.text
    assert "4d: no" in repr(page.panel)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Kh 1h", "'1h' is not a card"),
        ("Kh kh", "'Kh' appears twice"),
        ("Kh 7c", "'7c' is both on the table and in the hand"),
        (" ".join(map(str, DECK[-14:])), "Expected 0 to 13 cards in the hand, but got 14"),
        ("<b>" * 1000, "is too long"),
    ],
    ids=["unknown", "repeated", "shared", "too many", "too long"],
)
def test_bad_typing_is_explained_and_nothing_is_lost(screen, typed, message):
    page = screen(ui.trick_picker())
    before = repr(page.panel)
    page.set(HAND, typed)
    assert message in page.text
    assert repr(page.panel) == before
    page.set("Must trump", False)
    assert message in page.text
    assert page.control(HAND).value == typed
    page.set(HAND, '["10♥️", "2C"]')
    assert "Problem" not in page.text
    assert "Hand: Th 2c" in repr(page.panel)


def test_typing_takes_effect_once_its_clash_is_gone(screen):
    page = screen(ui.trick_picker())
    page.set(HAND, "7c 2d")
    page.click("seven of clubs")
    assert "Table: Qc 9h\nHand: 7c 2d" in repr(page.panel)
    assert "Problem" not in page.text


@pytest.mark.parametrize("picker", PICKERS)
def test_deal_and_clear(screen, picker):
    page = screen(picker())
    seen = set()
    for _ in range(5):
        page.click("Deal")
        seen.add(repr(page.panel))
        assert not {"Problem:", "Choose", "Put"} & set(page.text.split())
    assert len(seen) > 1
    page.click("Clear")
    assert not [name for name in page.buttons if "," in name]


@pytest.mark.parametrize("picker", [*PICKERS, ui.play_table])
def test_stored_forms_are_the_same_each_time(screen, picker):
    first, second = screen(picker()).stored, screen(picker()).stored
    for form in ("text/plain", "text/html"):
        assert first[form] == second[form]
    assert "<img" in first["text/html"]
    assert "<style" not in first["text/html"]
    assert len(first["text/html"]) < 20_000


def test_bad_arguments_are_refused():
    with pytest.raises(CardError, match="'9c' is both in hand A and in hand B"):
        ui.showdown_picker("9c 2d 3d", "9c 4d 5d")
    with pytest.raises(CardError, match="'stars' is not a suit"):
        ui.trick_picker("stars")
    with pytest.raises(TypeError, match="rules=PokerRules"):
        ui.hand_picker(rules=TrickRules())
    with pytest.raises(TypeError, match="Expected a function as yours, but got 'pair'"):
        ui.hand_picker(yours="pair")


def test_rarity_and_place_follow_the_switches(screen):
    page = screen(ui.hand_picker("Ks Ad 2c"))
    assert "16,440 of the 22,100" in page.text
    page.set("The ace", "round the corner")
    assert "Straight K-A-2 780 of the 22,100" in page.text
    assert "number 39 of 741" in page.text  # After 13 straight flushes, 13 trips and 12 straights.


@pytest.mark.parametrize(
    "rules",
    [
        PokerRules(),
        PokerRules(ace="high only", flush_beats_straight=True, suits_break_ties=True),
        PokerRules(ace="round the corner", trips_beat_straight_flush=True, suits_break_ties=True),
    ],
)
def test_standing_agrees_with_a_count_of_every_hand(rules):
    counts = Counter(evaluate(hand, rules) for hand in itertools.combinations(DECK, 3))
    ladder = sorted(counts, reverse=True)
    for place in [*range(1, 140), *range(140, len(ladder), 97), len(ladder)]:
        stands = standing(ladder[place - 1], rules)
        assert (stands.place, stands.strengths) == (place, len(ladder))
        assert stands.weaker_hands == sum(counts[value] for value in ladder[place:])
    assert list(stands.counts.items()) == [
        (category, sum(n for value, n in counts.items() if value.category == category))
        for category in rules.ranking
    ]


@pytest.mark.parametrize(
    ("yours", "said"),
    [
        (lambda t, p, h: ["Js", "4s"], "They agree."),
        (lambda t, p, h: ("JS", "4S"), "They agree."),
        (lambda t, p, h: (card for card in h if card[1] == p[0][1]), "They agree."),
        (lambda t, p, h: ["4s", "Js"], "They differ in order"),
        (lambda t, p, h: ["Js", "Js"], "They differ."),
        (lambda t, p, h: [], "no cards ✗ They differ."),
        (lambda t, p, h: [t, 3], "['hearts', 3]"),
        (lambda t, p, h: itertools.repeat("Js"), "They differ."),
        (lambda t, p, h: h.clear(), "returned nothing"),
        (lambda t, p, h: h[9], "IndexError: list index out of range"),
        (lambda t, p, h: (1 / 0 for _ in h), "ZeroDivisionError"),
        (lambda t, p, h: sys.exit(), "SystemExit"),
        (lambda hand: hand, "TypeError"),
        (lambda t, p, h: "<img src=x>", "'<img src=x>'"),
    ],
)
def test_your_legal_cards_beside_the_rules(screen, yours, said):
    page = screen(ui.trick_picker("h", "6s 9s Kh", "Js 4s 2h", yours=yours))
    assert said in page.text
    assert "Hand: Js 4s 2h" in repr(page.panel)


@pytest.mark.parametrize(
    ("answer", "agrees"),
    [
        ("Straight Flush", True),
        ("straight_flush", True),
        (Category.STRAIGHT_FLUSH, True),
        ("straight", False),
        (8, False),
    ],
)
def test_your_category_beside_the_rules(screen, answer, agrees):
    page = screen(ui.hand_picker("5h 6h 7h", yours=lambda hand: answer))
    assert ("They agree." if agrees else "They differ.") in page.text


def test_your_function_is_not_called_on_half_a_hand(screen):
    calls = []
    page = screen(ui.showdown_picker(yours=lambda a, b: calls.append((a, b)) or "b"))
    assert "They agree." in page.text
    page.click("queen of clubs")
    assert calls == [(["9c", "9d", "4h"], ["9h", "9s", "Qc"])]
    assert "They" not in page.text


def test_find_a_difference_jumps_to_the_case_under_the_rules_in_force(screen):
    def find(rules):
        return ("spades", ("4h", "9h"), ("Ah", "5h")) if rules.must_beat else None

    page = screen(ui.trick_picker(yours=lambda t, p, h: h, find_difference=find))
    page.click("Find a difference")
    assert repr(page.panel).startswith("Trumps: spades\nTable: 4h 9h\nHand: Ah 5h")
    assert page.control(TABLE).value == "4h 9h"
    assert "They differ." in page.text
    page.set("Must beat the led suit", False)
    page.click("Find a difference")
    assert "No difference found" in page.text
    page.click("Deal")
    assert "No difference found" not in page.text


def test_there_is_no_button_without_a_finder(screen):
    assert "Find a difference" not in screen(ui.hand_picker(yours=len)).buttons


def test_an_error_in_a_handler_is_shown_even_from_another_thread(screen):
    page = screen(ui.hand_picker(yours=len, find_difference=lambda rules: {}["oops"]))
    clicker = threading.Thread(target=page.click, args=["Find a difference"])
    clicker.start()
    clicker.join()
    assert "KeyError: 'oops'" in page.text
    assert "Looking" not in page.text


def test_a_plain_picker_has_no_switches_trumps_or_counts(screen):
    trick = screen(ui.trick_picker(None, "5d", "Kd", plain=True))
    trick.click("Deal")
    assert "House rules" not in trick.text
    assert "Trumps: none" in repr(trick.panel)
    assert repr(ui.hand_picker("4d 4h Ac", plain=True)) == "Hand: 4d 4h Ac\nPair 4-4-A"

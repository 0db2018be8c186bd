import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import (
    CardError,
    LazyCardPlayer,
    PokerRules,
    TrickRules,
    explain_play,
    legal_cards,
    parse_cards,
    trick_winner,
)
from cardlib.cards import DECK
from cardlib.house_rules import every_setting

# The public examples of Topcoder's problem LazyCardPlayer.
SEVEN_EXAMPLES = [
    ("clubs", "", "Th 9c 8d 2s 4d", "Th 9c 8d 2s 4d"),
    ("clubs", "8s", "4h 5s 7s", "5s 7s"),
    ("diamonds", "4h 9h", "Ah 5h", "Ah"),
    ("hearts", "6s 9s 9c", "Tc Ah 5h", "Ah 5h"),
    ("hearts", "6s 9s Kh", "Tc Ah 5h", "Ah"),
    ("hearts", "6s 9s Kh", "Js 4s 3s 2h", "Js 4s 3s"),
    ("diamonds", "Qd", "Jd Kc 4d", "Jd 4d"),
]
WHIST = TrickRules(must_beat=False, must_trump=False, must_overtrump=False)
any_rules = st.sampled_from(every_setting(TrickRules))


@st.composite
def positions(draw):
    cards = draw(st.permutations(DECK))
    on_table, held = draw(st.integers(0, 3)), draw(st.integers(1, 13))
    return draw(st.sampled_from([*"cdhs", None])), cards[:on_table], cards[3 : 3 + held]


@pytest.mark.parametrize(("trump", "played", "hand", "allowed"), SEVEN_EXAMPLES)
def test_the_seven_examples(trump, played, hand, allowed):
    assert legal_cards(trump, played, hand) == list(parse_cards(allowed))
    answer = LazyCardPlayer().whichCards(trump, played.upper().split(), hand.upper().split())
    assert answer == allowed.upper().split()


@pytest.mark.parametrize(
    ("settings", "played", "hand", "allowed"),
    [
        ({}, "Qh", "Kh 4h", "Kh"),
        ({}, "5s Ac", "7s 2s", "7s"),
        ({}, "Ts", "As 9s Ks", "As Ks"),
        ({}, "5s 9h Kh", "Th 2h Ac", "Th 2h"),
        ({}, "5s", "2d Ac", "2d Ac"),
        ({"led_trump_breaks": True}, "Qh", "Kh 4h 2c", "Kh 4h"),
        ({"must_beat": False}, "Qs", "Ks 4s 2h", "Ks 4s"),
        ({"must_beat": False}, "Qh", "Kh 4h", "Kh 4h"),
        ({"must_beat": False}, "2s Qh", "Kh 4h", "Kh"),
        ({"must_trump": False}, "2s Qh", "4h 9c Kh", "9c Kh"),
        ({"must_trump": False}, "2s Qh", "4h 9c", "4h 9c"),
        ({"must_overtrump": False}, "2s Qh", "4h 9c Kh", "4h Kh"),
        ({"must_overtrump": False}, "Qh", "Kh 4h", "Kh"),
    ],
)
def test_each_rule_with_hearts_as_trumps(settings, played, hand, allowed):
    assert legal_cards("hearts", played, hand, TrickRules(**settings)) == list(parse_cards(allowed))


@given(positions(), any_rules)
def test_some_card_is_legal_and_hand_order_is_kept(position, rules):
    trump, played, hand = position
    allowed = legal_cards(trump, played, hand, rules)
    assert allowed
    assert allowed == [card for card in hand if card in allowed]
    assert legal_cards(trump, played, hand[::-1], rules) == allowed[::-1]


@given(positions(), any_rules)
def test_rulings_agree_with_legal_cards(position, rules):
    rulings = explain_play(*position, rules)
    assert [ruling.card for ruling in rulings] == position[2]
    assert [ruling.card for ruling in rulings if ruling.allowed] == legal_cards(*position, rules)


@given(positions())
def test_standard_rules_mean_win_if_you_can_with_the_suit_you_owe(position):
    trump, played, hand = position
    led = played[0].suit if played else None
    owed = [c for c in hand if c.suit == led] or [c for c in hand if c.suit == trump] or hand
    winning = [card for card in owed if trick_winner(trump, [*played, card]) == len(played)]
    assert legal_cards(trump, played, hand) == ((winning or owed) if played else hand)


@given(positions())
def test_whist_only_asks_you_to_follow_suit(position):
    _, played, hand = position
    followers = [card for card in hand if played and card.suit == played[0].suit]
    assert legal_cards(*position, WHIST) == (followers or hand)


def test_each_refusal_names_its_own_rule():
    low, discard, high = explain_play("hearts", "6s 9h", "5h Tc Ah")
    assert low.reason == "Too low: you can beat 9h, so you must."
    assert "you must play a trump" in discard.reason
    assert high.allowed


@pytest.mark.parametrize(
    ("trump", "played", "winner"),
    [("h", "6s As Kc 9s", 1), ("h", "6s 2h As 3h", 3), (None, "6s Ah 7s", 2), ("h", "2c", 0)],
)
def test_trick_winner(trump, played, winner):
    assert trick_winner(trump, played) == winner


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: legal_cards("h", "2c", "2c 3c"), "'2c' is both on the table and in the hand"),
        (lambda: legal_cards("h", "2c 3c 4c 5c", "6c"), "0 to 3 cards on the table, but got 4"),
        (lambda: legal_cards("h", "2c", ""), "1 to 13 cards in the hand, but got 0"),
        (lambda: legal_cards("h", "", DECK[:14]), "1 to 13 cards in the hand, but got 14"),
        (lambda: explain_play("stars", "", "2c"), "'stars' is not a suit"),
        (lambda: trick_winner("h", ""), "1 to 4 cards in a trick, but got 0"),
    ],
)
def test_impossible_positions(call, message):
    with pytest.raises(CardError, match=message):
        call()


def test_wrong_house_rules_are_refused():
    with pytest.raises(ValueError, match="must_beat='no'"):
        TrickRules(must_beat="no")
    with pytest.raises(TypeError, match="rules=TrickRules"):
        legal_cards("h", "", "2c", rules=PokerRules())


@pytest.mark.parametrize("hand", ["5h Tc Ah", "5h Tc", "Tc Ah"])
def test_a_player_who_may_discard_is_never_told_to_beat_the_table(hand):
    rulings = explain_play("hearts", "6s 9h", hand, TrickRules(must_trump=False))
    assert [r.allowed for r in rulings] == [c != "5h" or "Ah" not in hand for c in hand.split()]
    for ruling in rulings:
        assert "so you must" not in ruling.reason
        assert ("a trump that you play must beat 9h" in ruling.reason) == ("Ah" in hand)

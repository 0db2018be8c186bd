import pytest

from cardlib import TrickRules, legal_cards, trick_winner, ui
from cardlib.cards import DECK
from cardlib.house_rules import every_setting
from cardlib.ui.whole_deal import WholeDeal


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(every_setting(TrickRules))))
def test_everyone_keeps_the_rules_through_a_whole_deal(seed, rules):
    game = WholeDeal.dealt(seed, rules)
    while not game.is_over:
        game, _ = game.play(
            legal_cards(game.trump, game.trick.cards, game.hands[0], rules)[-1], rules
        )

    hands = [[t.cards[(seat - t.leader) % 4] for t in game.finished] for seat in range(4)]
    assert sorted((card for hand in hands for card in hand), key=DECK.index) == list(DECK)
    leader, won = 1, [0] * 4
    for number, trick in enumerate(game.finished):
        assert trick.leader == leader
        for place, card in enumerate(trick.cards):
            held = hands[(leader + place) % 4][number:]
            assert card in legal_cards(game.trump, trick.cards[:place], held, rules)
        leader = (leader + trick_winner(game.trump, trick.cards)) % 4
        won[leader] += 1
    assert game.tricks_won == won


def test_an_illegal_card_is_refused_with_the_rule(screen):
    page = screen(ui.play_table(seed=1))
    opening = repr(page.panel)
    page.click("two of clubs")
    assert "You may not play 2♣" in page.text
    assert "You hold diamonds, the led suit, so you must follow suit." in page.text
    assert "two of clubs, refused" in page.buttons
    assert repr(page.panel) == opening


def test_a_double_click_plays_one_card_and_start_again_takes_it_back(screen):
    page = screen(ui.play_table(seed=1))
    opening = repr(page.panel)
    page.click("two of diamonds", "two of diamonds")
    assert "West won trick 1" in page.text
    assert "Problem" not in page.text
    page.click("Start again")
    assert repr(page.panel) == opening
    page.click("Deal")
    assert repr(page.panel) != opening


def test_cards_can_be_typed(screen):
    page = screen(ui.play_table(seed=1))
    for typed, message in [("1d", "'1d' is not a card"), ("Ad", "'Ad' is not in your hand")]:
        page.set("Or type a card", typed)
        assert message in page.text
        assert page.control("Or type a card").value == typed
    page.set("Or type a card", "2♦")
    assert "two of diamonds, played" in page.buttons
    assert page.control("Or type a card").value == ""


def test_a_switch_changes_what_is_refused(screen):
    def has_too_low_a_card(game):
        position = game.trump, game.trick.cards, game.hands[0]
        lax = legal_cards(*position, TrickRules(must_beat=False))
        return [card for card in lax if card not in legal_cards(*position)]

    seed = next(n for n in range(200) if has_too_low_a_card(WholeDeal.dealt(n, TrickRules())))
    card = str(has_too_low_a_card(WholeDeal.dealt(seed, TrickRules()))[0])
    page = screen(ui.play_table(seed))
    page.set("Or type a card", card)
    assert "Too low" in page.text
    page.set("Must beat the led suit", False)
    page.set("Or type a card", card)
    assert "won trick 1" in page.text

import base64
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import cardlib
from cardlib import Card, CardError, ui
from cardlib.cards import DECK
from cardlib.ui.pictures import cards_html, rows_html


def alts(html):
    return re.findall(r'alt="([^"]*)"', html)


def face(card, small=False):
    [data] = re.findall(r'base64,([^"]*)"', cards_html(card, small=small))
    return ElementTree.fromstring(base64.b64decode(data))


def test_every_card_has_its_own_face_and_name():
    for small in (False, True):
        assert len({ElementTree.tostring(face(card, small)) for card in DECK}) == 52
    assert len(set(alts(cards_html(DECK)))) == 52
    assert alts(cardlib.parse_cards("Th 2c")._repr_html_()) == ["ten of hearts", "two of clubs"]


@pytest.mark.parametrize("rank", "23456789T")
def test_a_number_card_has_that_many_pips(rank):
    card = Card(rank + "s")
    svg = face(card)
    mirrored = svg.find(".//*[@id='t']")
    pips = [use for part in (svg, mirrored) for use in part.iterfind(".//*[@href='#s'][@x]")]
    assert len(pips) == card.value


def test_pictures_use_nothing_that_an_untrusted_notebook_loses():
    html = rows_html([("Trumps", "hearts"), ("Hand", DECK[:2])])
    html += cards_html("2c 3c", marks={Card("2c"): "yes", Card("3c"): "no"})
    assert not re.search("<svg|<style|<script|transform|var\\(", html)
    assert "✓ yes" in html
    assert "✗ no" in html


def test_text_stays_text():
    html = rows_html([("<i>", "<script>alert(1)</script>")]) + cards_html(
        "2c", marks={Card("2c"): "<u>"}
    )
    assert not re.search("<i>|<script|<u>", html)
    assert "&lt;script&gt;" in html


@pytest.mark.parametrize("cards", ["Th 9c", "10H,9C", "T♥9♣", ["TH", "9c"], (Card("Th"), "9c")])
def test_show_takes_cards_in_any_form(cards):
    picture = ui.show(hand_a=cards)
    assert repr(picture) == "Hand A: Th 9c"
    assert alts(picture._repr_html_()) == ["ten of hearts", "nine of clubs"]


def test_show_takes_text_numbers_nothing_and_repeats():
    picture = ui.show(trumps=None, table="", wins=3, why="as high as it goes", faulty=["Ah", "Ah"])
    assert repr(picture).splitlines() == [
        "Trumps: none",
        "Table: no cards",
        "Wins: 3",
        "Why: as high as it goes",
        "Faulty: Ah Ah",
    ]


def test_show_does_not_pass_a_misspelt_card_off_as_text():
    with pytest.raises(CardError, match="'1s' is not a card"):
        ui.show(table="6s 1s")


def test_drawing_cards_loads_no_heavy_library():
    script = (
        "import sys, cardlib.ui; cardlib.ui.show(a='Th')._repr_html_(); cardlib.ui.trick_diagram();"
        "print(sorted({'numpy', 'matplotlib', 'ipywidgets'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_every_public_name_loads():
    assert all(callable(getattr(ui, name)) for name in ui.__all__)
    with pytest.raises(AttributeError, match="trick_pickr"):
        _ = ui.trick_pickr


def test_a_slip_in_a_list_of_cards_is_named():
    with pytest.raises(CardError, match="'1h' is not a card"):
        ui.show(hand=["1h", "10s", "2c"])


def test_a_long_label_widens_every_row_alike():
    html = rows_html(iter([("A", ["Qh"]), ("Against the king", ["5h"])]))
    assert re.findall(r"min-width:([\d.]+)em", html) == ["9.6", "9.6"]

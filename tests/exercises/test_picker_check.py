"""The checks of lesson 14's widgets, on pickers that are built in many ways."""

from pathlib import Path

import ipywidgets
import nbformat
import pytest
from in_a_kernel import run_notebook

from cardtutor import check
from cardtutor.cli import main
from cardtutor.exercises import EXERCISES

LESSON = Path(__file__).parents[2] / "notebooks" / "14_your_own_picker.ipynb"
PRELUDE = """
import random
import cardlib
import ipywidgets as w
from IPython.display import clear_output, display
from cardlib.ui import show

RANKS, SIGNS = "23456789TJQKA", dict(zip("cdhs", "♣♦♥♠"))
DECK, START = [r + s for s in "cdhs" for r in RANKS], ["4d", "4h", "Ac"]
outside = w.Label()

def picture(hand):
    return "".join(f"<b>{card[0]}{SIGNS[card[1]]}</b>" for card in hand)

def say(hand, category):
    return category(hand) if len(set(hand)) == len(hand) == 3 else "Pick three different cards"
"""
# The parts of a plain picker. Each variant replaces some of them.
HAND = {
    "controls": "menus = [w.Dropdown(options=DECK, value=card) for card in START]",
    "screen": "out = w.Label()",
    "read": "[menu.value for menu in menus]",
    "write": "out.value = say(hand, category)",
    "wire": "for menu in menus: menu.observe(refresh, 'value')",
    "start": "refresh()",
    "end": "return w.VBox([w.HBox(menus), out])",
}
CARD = HAND | {
    "controls": "menus = [w.Dropdown(options=list(RANKS)), w.Dropdown(options=list('cdhs'))]",
    "write": "out.value = ''.join(hand)",
}
OUTPUT = "out = w.Output()"
BUTTON = "button = w.Button(); button.on_click({})"
WITH_BUTTON = "return w.VBox([*menus, button, out])"
DEAL = "lambda _: [setattr(m, 'value', c) for m, c in zip(menus, {})]"

THREE_PARTS = (
    "art, name, warning = w.HTML(), w.Label(), w.Label(); out = w.VBox([art, name, warning])"
)
TWICE = "len(set(hand)) < 3"


def steps(*lines):
    return "\n        ".join(lines)


RIGHT_HANDS = {
    "plain": {},
    "starts on a repeat": {"controls": "menus = [w.Dropdown(options=DECK) for _ in START]"},
    "starts empty": {
        "controls": "menus = [w.Dropdown(options=['Choose', *DECK]) for _ in START]",
        "read": "[menu.value for menu in menus if menu.index]",
        "start": "",
    },
    "pretty labels": {
        "controls": "menus = [w.Dropdown(options=[(c[0].replace('T', '10') + SIGNS[c[1]], "
        "tuple(c)) for c in DECK]) for _ in START]",
    },
    "ranks and suits": {
        "controls": "menus = [w.Dropdown(options=list(o)) for _ in START for o in [RANKS, 'cdhs']]",
        "read": "[r.value + s.value for r, s in zip(menus[::2], menus[1::2])]",
    },
    "observes every trait": {"wire": "for menu in menus: menu.observe(refresh)"},
    "HTML with a legend": {
        "screen": "out = w.HTML()",
        "write": "out.value = f'<h3>Pair or flush?</h3><b id=pair>{say(hand, category).title()}'",
    },
    "more than the category": {"write": "out.value = f'{hand}: {say(hand, category)}!'"},
    "a pair of 5s": {
        "write": "out.value = f'{hand}: {say(hand, category)} of {sorted(hand)[1][0]}s'"
    },
    "a text box": {"screen": "out = w.Text()"},
    "a disabled text box": {"screen": "out = w.Textarea(disabled=True)"},
    "new children": {
        "screen": "out = w.VBox()",
        "write": "out.children = [w.Label(say(hand, category))]",
    },
    "hides the category": {
        "screen": "name, warning = w.Label(), w.Label('Twice!'); out = w.HBox([name, warning])",
        "write": "name.value = category(hand); name.layout.display, warning.layout.display = "
        f"('none', None)[:: 1 if {TWICE} else -1]",
    },
    "hides a warning by its style": {
        "screen": "out = w.HTML()",
        "write": steps(
            f"style = '' if {TWICE} else 'display: none'",
            f"name = '' if {TWICE} else category(hand)",
            "out.value = f'<p style=\"{style}\"><b>Twice</b><br>Oops</p>{name}'",
        ),
    },
    "a picture, and a warning of its own": {
        "screen": THREE_PARTS,
        "write": steps(
            "art.value = picture(hand)",
            f"name.value, warning.value = ('', 'Twice') if {TWICE} else (category(hand), '')",
        ),
    },
    "no picture for a repeat": {
        "screen": THREE_PARTS,
        "write": f"art.value = '' if {TWICE} else picture(hand); name.value = say(hand, category)",
    },
    "signs before ranks": {
        "write": "out.value = ' '.join([*(SIGNS[s] + r for r, s in hand), say(hand, category)])"
    },
    "a button to deal": {
        "start": "refresh(); " + BUTTON.format(DEAL.format("random.sample(DECK, 3)")),
        "end": WITH_BUTTON,
    },
    "a shared layout": {"screen": "out = w.Label(layout=outside.layout)"},
}
WRONG_HANDS = {
    "never changes": {"wire": ""},
    "in the box that you return?": {"end": "return w.HBox(menus)"},
    "changes when a card is chosen": {"wire": BUTTON.format("refresh"), "end": WITH_BUTTON},
    "call your handler once": {"start": ""},
    "Nothing has been changed yet": {
        "controls": "menus = [w.Dropdown(options=DECK) for _ in START]",
        "start": "",
    },
    "made no difference": {"wire": "for m in menus[:2]: m.observe(refresh, 'value')"},
    'twice, yet your picker says "flush"': {"write": "out.value = category(hand)"},
    "twice, yet": {"write": "if len(set(hand)) == 3: out.value = category(hand)"},
    "no message appears": {"write": f"out.value = '' if {TWICE} else category(hand)"},
    "It shows: Category: None": {
        "write": f"out.value = f'Category: {{None if {TWICE} else category(hand)}}'"
    },
    "Nothing should be left over": {
        "screen": THREE_PARTS,
        "write": steps(
            f"name.value = '' if {TWICE} else category(hand)",
            f"if {TWICE}: warning.value = 'Picked twice'",
        ),
    },
    "never for three different cards": {  # The warning is set at the start, and never cleared.
        "controls": "menus = [w.Dropdown(options=DECK) for _ in START]",
        "screen": THREE_PARTS,
        "write": steps(
            f"name.value = '' if {TWICE} else category(hand)",
            f"if {TWICE}: warning.value = 'Picked twice'",
        ),
    },
    "not the cards in its menus": {
        "screen": THREE_PARTS,
        "write": "art.value = picture(START); name.value = say(hand, category)",
    },
    "a warning and a picture too": {
        "screen": THREE_PARTS,
        "write": steps(
            "name.value = say(hand, category)", f"if not {TWICE}: art.value = picture(hand)"
        ),
    },
    "draw them afresh": {
        "screen": THREE_PARTS,
        "write": "art.value = picture(hand[:1] * 3); name.value = say(hand, category)",
    },
    "shows HTML as text": {"write": "out.value = picture(hand) + say(hand, category)"},
    'and name no other category. It says "pair" and "high card"': {
        "screen": THREE_PARTS,
        "write": "name.value = category(START); warning.value = say(hand, category)",
    },
    "Picked: Qh Kc Qh": {
        "write": "out.value = 'Twice' if hand[1] in (hand[0], hand[2]) else category(hand)"
    },
    'should say "pair"': {
        "write": "out.value = say(hand, category) if len({c[0] for c in hand}) == 3 else 'Twice'"
    },
    'should say "straight flush". It says "flush"': {
        "write": "out.value = say(hand, category).replace('straight f', 'f')"
    },
    "Call the one that you are given": {
        "write": "out.value = say(hand, lambda hand: cardlib.evaluate(hand).category)"
    },
    "needs three cards like": {"read": "[menu.value.replace('T', '10') for menu in menus]"},
    "returned `None`. It should `return` one widget": {"end": "display(w.VBox([*menus, out]))"},
    "such as a `VBox`": {"end": "return menus, out"},
    "has them for 2 cards": {"end": "return w.VBox([*menus[:2], out])"},
    "lacks `2s`": {
        "controls": "menus = [w.Dropdown(options=DECK[:39], value=card) for card in START]"
    },
    "NameError": {"write": "out.value = say(hand, category) if not change else oops"},
    'should say "high card".': {
        "screen": "cards = w.Label(); out = w.HBox([cards, w.Label(category(START))])",
        "write": "cards.value = ' '.join(hand)",
    },
    "name no other category": {"write": "out.value += ' ' + say(hand, category)"},
    "is given the `change`": {"wire": "menus[0].observe(lambda: refresh(), 'value')"},
    "name with no brackets": {"wire": "menus[0].observe(refresh(), 'value')"},
    "It takes only text": {"write": "out.value = hand"},
    "What it prints is not part": {"write": "print(say(hand, category))"},
}
UNREAD_HANDS = {
    "the `Output` widget": {"screen": OUTPUT, "write": "with out: print(say(hand, category))"},
    "reads `Label`, `HTML` and `Text`": {
        "end": "return w.interactive(lambda a, b, c: print(say([a, b, c], category)), "
        "a=DECK, b=DECK, c=DECK)"
    },
    "the `Select` widget": {"controls": "menus = [w.Select(options=DECK) for _ in START]"},
    "the `Tab` widget": {"end": "return w.Tab([w.HBox(menus), out])"},
    "found no `Dropdown`": {"controls": "menus = [w.Text(card) for card in START]"},
    "cannot tell what the options": {
        "controls": "menus = [w.Dropdown(options=['x', 'y']) for _ in START]"
    },
    "made outside your function": {"screen": "out = outside"},
    "menus is disabled": {
        "write": steps("out.value = say(hand, category)", "menus[0].disabled = bool(change)")
    },
    "takes a choice back": {
        "write": steps("out.value = category(hand)", f"if {TWICE}: change.owner.value = change.old")
    },
    "takes cards off a menu": {
        "write": steps(
            "out.value = say(hand, category)",
            "if change: menus[2].options = [card for card in DECK if card not in hand[:2]]",
        )
    },
    "names every category all the time": {
        "screen": "out = w.HTML()",
        "write": "out.value = '<br>'.join(f'> {c}' if c == say(hand, category) else c "
        "for c in cardlib.Category)",
    },
}
RIGHT_CARDS = {
    "plain": {},
    "suit first": {"end": "return w.VBox([out, *menus[::-1]])"},
    "a space": {"write": "out.value = f'As you like: {hand[0]} {hand[1]}'"},
    "a sign": {"write": "out.value = hand[0].replace('T', '10') + SIGNS[hand[1]]"},
    "a heading": {"end": "return w.VBox([w.Label('Ah, cards! A spade is black'), *menus, out])"},
    "capitals": {
        "write": "out.value = f'{hand[0]} of {cardlib.cards.SUIT_NAMES[hand[1]]}'.upper()"
    },
    "in words": {
        "controls": "menus = [w.Dropdown(options=list(RANKS)), "
        "w.Dropdown(options=['♣ Clubs', '♦ Diamonds', '♥ Hearts', '♠ Spades'])]",
        "write": "out.value = f'{hand[0]} of {hand[1][2:]}'",
    },
    "a picture": {
        "screen": "out = w.HTML()",
        "write": "out.value = show(card=''.join(hand))._repr_html_()",
    },
}
WRONG_CARDS = {
    "made no difference": {"wire": "menus[0].observe(refresh, 'value')"},
    "call your handler once": {"start": ""},
    'should say "Qc"': {"write": "out.value = hand[1] + hand[0]"},
    'should say "Qh"': {"write": "out.value = (change.new if change else '2') + hand[1]"},
    "name no other card": {"end": "return w.VBox([*menus, w.HTML(picture(['2c'])), out])"},
    'also names "Qh"': {"end": "return w.VBox([w.Label('Such as Qh'), *menus, out])"},
    "not a menu of whole cards": {"controls": "menus = [w.Dropdown(options=DECK)]"},
    "1 of ranks and 0 of suits": {"end": "return w.VBox([menus[0], out])"},
    "lacks `T`": {
        "controls": "menus = [w.Dropdown(options=list(o)) for o in ['23456789JQKA', 'cdhs']]"
    },
}


def source(name, changes):
    parts = (HAND if name == "my_picker" else CARD) | changes
    return """{}
def {}:
    {controls}
    {screen}
    def refresh(change=None):
        hand = {read}
        {write}
    {wire}
    {start}
    {end}
""".format(PRELUDE, EXERCISES[name].signature, **parts)


def checked(name, changes):
    names = {}
    exec(source(name, changes), names)
    return check(name, names[name])


def each(hands, cards):
    """One in five runs every day."""
    tables = {"my_picker": hands, "card_picker": cards}
    return [
        pytest.param(name, key, changes, id=f"{name}: {key}", marks=[pytest.mark.slow][: at % 5])
        for name, table in tables.items()
        for at, (key, changes) in enumerate(table.items())
    ]


@pytest.mark.parametrize(("name", "way", "changes"), each(RIGHT_HANDS, RIGHT_CARDS))
def test_any_honest_picker_passes(name, way, changes):
    report = checked(name, changes)
    assert report.passed, report


@pytest.mark.parametrize(("name", "said", "changes"), each(WRONG_HANDS, WRONG_CARDS))
def test_a_wrong_picker_is_told_what_is_wrong(name, said, changes):
    report = checked(name, changes)
    assert report.status == "failed"
    assert said in str(report)


def test_a_handlers_error_quotes_no_line_of_a_library():
    report = checked("my_picker", {"wire": "menus[0].observe(refresh(), 'value')"})
    assert (report.trouble.exception, report.trouble.lines) == ("TypeError", ())


@pytest.mark.parametrize(("name", "said", "changes"), each(UNREAD_HANDS, {}))
def test_what_it_cannot_use_is_neither_passed_nor_failed(name, said, changes):
    report = checked(name, changes)
    assert report.status == "not checked"
    assert said in report.message


def test_a_pass_speaks_of_a_picture_only_if_it_saw_one():
    with_picture = RIGHT_HANDS["a picture, and a warning of its own"]
    assert "cards that it showed" in checked("my_picker", with_picture).message
    assert "cards that it showed" not in checked("my_picker", {}).message


def test_a_check_closes_the_widgets_that_it_made(solved):
    made = []

    def keeping(category):
        made.append(solved("my_picker")(category))
        return made[-1]

    assert check("my_picker", keeping).passed
    assert {part.comm for box in made for part in (box, *box.children)} == {None}
    assert ipywidgets.Label().comm is not None


@pytest.mark.slow
def test_a_kernel_gives_the_same_verdicts_and_shows_nothing_else(tmp_path):
    """There, output and exceptions take other paths."""
    ways = [(changes, "my_picker: passed") for changes in RIGHT_HANDS.values()]
    ways += [(changes, said) for said, changes in WRONG_HANDS.items()]
    ways += [(changes, said) for said, changes in UNREAD_HANDS.items()]
    last = "from cardtutor import check; check('my_picker', my_picker)"
    cells = [nbformat.v4.new_code_cell(source("my_picker", way) + last) for way, _ in ways]
    notebook = nbformat.v4.new_notebook(cells=cells)
    run_notebook(notebook, tmp_path)
    for cell, (_, said) in zip(notebook.cells, ways, strict=True):
        [output] = cell.outputs
        assert said in output.data["text/plain"]


def test_every_stored_widget_has_a_still_picture():
    cells = [cell for cell in nbformat.read(LESSON, 4).cells if "widgets." in cell.source]
    shown = [output.data for cell in cells for output in cell.get("outputs", [])]
    stills = [data["text/html"] for data in shown if "text/html" in data]
    assert len(stills) == 5
    assert all("Run this cell to use the widget." in still for still in stills)
    assert "Same suit." in stills[-1]


@pytest.mark.parametrize("name", ["chart_chances", "card_picker", "my_picker"])
def test_a_worksheet_refuses_it(name, tmp_path, capsys):
    assert main(["assign", str(tmp_path / "out"), "--exercises", name]) != 0
    assert "cannot be set on a worksheet" in capsys.readouterr().err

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

RIGHT_HANDS = {
    "plain": {},
    "starts on a repeat": {"controls": "menus = [w.Select(options=DECK) for _ in START]"},
    "starts empty": {
        "controls": "menus = [w.Dropdown(options=['Choose', *DECK]) for _ in START]",
        "read": "[menu.value for menu in menus if menu.index]",
        "start": "",
    },
    "pretty labels": {
        "controls": "menus = [w.SelectionSlider(options=[(c[0].replace('T', '10') + SIGNS[c[1]], "
        "tuple(c)) for c in DECK]) for _ in START]",
        "read": "[''.join(menu.value) for menu in menus]",
    },
    "ranks and suits": {
        "controls": "menus = [kind(options=list(o)) for _ in START "
        "for kind, o in [(w.Dropdown, RANKS), (w.ToggleButtons, 'cdhs')]]",
        "read": "[r.value + s.value for r, s in zip(menus[::2], menus[1::2])]",
    },
    "three text boxes": {"controls": "menus = [w.Combobox(card, options=DECK) for card in START]"},
    "one text box": {"controls": "menus = [w.Text('4d 4h Ac')]", "read": "menus[0].value.split()"},
    "one list": {"controls": "menus = [w.SelectMultiple(options=DECK)]", "read": "menus[0].value"},
    "toggles": {
        "controls": "menus = [w.ToggleButton(description=card) for card in DECK]",
        "read": "[menu.description for menu in menus if menu.value]",
    },
    "a message in signs": {
        "write": "out.value = category(hand) if len(set(hand)) == 3 else '⚠ ' + hand[0]"
    },
    "HTML with a legend": {
        "screen": "out = w.HTML()",
        "write": "out.value = f'<h3>Pair or flush?</h3><b id=pair>{say(hand, category).title()}'",
    },
    "more than the category": {"write": "out.value = f'{hand}: {say(hand, category)}!'"},
    "a disabled text box": {"screen": "out = w.Text(disabled=True)"},
    "printed": {"screen": OUTPUT, "write": "with out: clear_output(); print(say(hand, category))"},
    "displayed": {
        "screen": OUTPUT,
        "write": "with out: display(show(hand=hand, answer=say(hand, category)))",
    },
    "appended": {
        "screen": OUTPUT,
        "write": "out.outputs = (); out.append_stdout(say(hand, category))",
    },
    "interactive": {
        "end": "return w.interactive(lambda a, b, c: print(say([a, b, c], category)), "
        "a=DECK, b=DECK, c=DECK)"
    },
    "new children": {
        "screen": "out = w.VBox()",
        "write": "out.children = [w.Label(say(hand, category))]",
    },
    "hides the category": {
        "screen": "name, warning = w.Label(), w.Label('Twice!'); out = w.HBox([name, warning])",
        "write": "name.value = category(hand); name.layout.display, warning.layout.display = "
        "('none', None)[:: 1 if len(set(hand)) < 3 else -1]",
    },
    "puts a repeat back": {
        "write": "out.value = category(hand)\n"
        "        if len(set(hand)) < 3: change.owner.value = change.old"
    },
    "a button to show": {"wire": BUTTON.format("refresh"), "start": "", "end": WITH_BUTTON},
    "a button to deal": {
        "start": "refresh(); " + BUTTON.format(DEAL.format("random.sample(DECK, 3)")),
        "end": WITH_BUTTON,
    },
    "a button to reset": {
        "start": "refresh(); " + BUTTON.format(DEAL.format("START")),
        "end": WITH_BUTTON,
    },
    "a shared layout": {"screen": "out = w.Label(layout=outside.layout)"},
}
WRONG_HANDS = {
    "never changes": {"wire": ""},
    "in the box that you return?": {"end": "return w.HBox(menus)"},
    "Your code printed": {"write": "print(say(hand, category))"},
    "call your handler once": {"start": ""},
    "just what it did for 5h 6h Ac": {"wire": "for m in menus[:2]: m.observe(refresh, 'value')"},
    'twice, yet your picker says "flush"': {"write": "out.value = category(hand)"},
    "twice, yet": {"write": "if len(set(hand)) == 3: out.value = category(hand)"},
    "no message says so": {"write": "out.value = category(hand) * (len(set(hand)) == 3)"},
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
    "returned `None`. It should `return` one widget": {"end": "display(w.VBox([*menus, out]))"},
    "such as a `VBox`": {"end": "return menus, out"},
    "controls for 2 cards, and not 3": {"end": "return w.VBox([*menus[:2], out])"},
    "made outside the function": {"screen": "out = outside"},
    "Is every card on offer?": {
        "controls": "menus = [w.Dropdown(options=DECK[:39], value=card) for card in START]"
    },
    "NameError": {"write": "out.value = say(hand, category) if not change else oops"},
    "ZeroDivisionError": {"wire": BUTTON.format("lambda _: 1 / 0"), "end": WITH_BUTTON},
    "KeyError": {"screen": OUTPUT, "write": "with out: print({}[0])"},
    'should say "high card".\n': {
        "screen": "cards = w.Label(); out = w.HBox([cards, w.Label(category(START))])",
        "write": "cards.value = ' '.join(hand)",
    },
    'It says "high card" and "straight flush"': {"write": "out.value += ' ' + say(hand, category)"},
    "is given the `change`": {"wire": "menus[0].observe(lambda: refresh(), 'value')"},
    "name with no brackets": {"wire": "menus[0].observe(refresh(), 'value')"},
    "It takes only text": {"write": "out.value = hand"},
    "What it prints is not part": {"write": "print(say(hand, category))"},
}
RIGHT_CARDS = {
    "plain": {},
    "suit first": {"end": "return w.VBox([out, *menus[::-1]])"},
    "a space": {"write": "out.value = f'As you like: {hand[0]} {hand[1]}'"},
    "a sign": {"write": "out.value = hand[0].replace('T', '10') + SIGNS[hand[1]]"},
    "in words": {
        "controls": "menus = [w.Select(options=list(RANKS)), "
        "w.RadioButtons(options=['Clubs', 'Diamonds', 'Hearts', 'Spades'])]",
        "write": "out.value = ' of '.join(hand)",
    },
    "a picture": {
        "screen": "out = w.HTML()",
        "write": "out.value = show(card=''.join(hand))._repr_html_()",
    },
}
WRONG_CARDS = {
    "just what it did for Qc": {"wire": "menus[0].observe(refresh, 'value')"},
    "call your handler once": {"start": ""},
    'should say "2c"': {"write": "out.value = hand[1] + hand[0]"},
    'should say "Qh"': {"write": "out.value = (change.new if change else '2') + hand[1]"},
    "Is every card on offer?": {
        "controls": "menus = [w.Dropdown(options=list('23456789JQKA')), w.Select(options='cdhs')]"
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


def test_controls_that_it_cannot_work_are_not_called_wrong():
    report = checked(
        "my_picker",
        {
            "controls": "menus = [w.IntSlider(at, max=51) for at in range(3)]",
            "read": "[DECK[menu.value] for menu in menus]",
        },
    )
    assert report.status == "not checked"
    assert "It can work menus" in report.message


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
    raising = "return w.interactive(lambda a, b, c: a[2], a=DECK, b=DECK, c=DECK)"
    ways.append(({"end": raising}, "IndexError"))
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

"""Every picker, clicked in real JupyterLab and found by the names that a screen reader says."""

import base64
import re

import pytest
from playwright.sync_api import expect

from cardlib import ui

CARD = re.compile(r"^\w+ of \w+$")
STICKS_OUT = """panel => {
    const edge = panel.getBoundingClientRect().right;
    const area = panel.closest(".jp-OutputArea-output");
    return area.scrollWidth > area.clientWidth
        || [...panel.querySelectorAll("*")].some(n => n.getBoundingClientRect().right > edge);
}"""


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def said(output):
    return output.locator(".cl-result").get_by_role("alert")


def type_into(output, name, text):
    box = output.get_by_role("textbox", name=name)
    box.fill(text)
    box.press("Enter")
    return box


@pytest.mark.slow
def test_each_picker_of_the_playground(lab):
    notebook = lab.open("playground")
    notebook.run_all()
    assert notebook.errors() == []

    trick = notebook.output("trick_picker")
    expect(said(trick)).to_contain_text("You may play K♥")
    button(trick, "nine of hearts, on the table").click()
    expect(said(trick)).to_contain_text(re.compile("K♥.* or 5♥"))
    trick.get_by_role("radio", name="Your hand").check()
    button(trick, "two of clubs").click()
    expect(said(trick)).to_contain_text("You may play 2♣")
    box = type_into(trick, "in the hand", "Ks 1h")
    expect(trick.get_by_role("alert").first).to_contain_text("'1h' is not a card")
    expect(box).to_have_value("Ks 1h")
    type_into(trick, "in the hand", "K♠, 10h")
    expect(said(trick)).to_contain_text("You may play 10♥")
    trick.get_by_role("radio", name="spades").check()
    expect(said(trick)).to_contain_text("You may play K♠")
    trick.get_by_role("checkbox", name="Must trump").uncheck()
    expect(said(trick)).to_contain_text("You may play any card")

    hand = notebook.output("hand_picker()")
    button(hand, "Clear").click()
    for card in ("king of spades", "ace of diamonds", "two of clubs"):
        button(hand, card).click()
    expect(said(hand)).to_have_text("High card A-K-2")
    hand.get_by_role("combobox", name="The ace").select_option("round the corner")
    expect(said(hand)).to_have_text("Straight K-A-2")
    expect(hand).to_contain_text("780 of the 22,100 hands")

    showdown = notebook.output("showdown_picker")
    button(showdown, "queen of clubs, in hand B").click()
    button(showdown, "four of spades").press("Enter")
    expect(said(showdown)).to_contain_text("A tie")
    showdown.get_by_role("checkbox", name="Suits break ties").check()
    expect(said(showdown)).to_contain_text("spades beat diamonds")
    button(showdown, "Clear").click()
    expect(said(showdown)).to_have_text("Choose 6 more cards.")
    button(showdown, "Deal").click()
    expect(said(showdown)).to_contain_text("wins")

    lab.set_theme("dark")
    for cell in ("trick_picker", "play_table", "hand_picker()", "showdown_picker"):
        assert not notebook.output(cell).locator(".cl-panel").evaluate(STICKS_OUT), cell


def test_a_whole_deal(lab):
    table = lab.scratch().run(0, "from cardlib import ui\nui.play_table(seed=1)")
    button(table, "two of clubs").click()
    expect(said(table)).to_contain_text("You hold diamonds, the led suit, so you must follow suit.")

    for trick in range(1, 14):
        names = table.get_by_role("button", name=CARD).all_text_contents()
        for name in sorted(names, key=lambda name: _led_suit(table) not in name):
            button(table, name).click()
            table.get_by_text(re.compile(f"^{name}, (played|refused)$")).wait_for(state="attached")
            if table.get_by_text(f"{name}, played").count():
                break
        expect(said(table)).to_contain_text(f"won trick {trick} with")
    expect(said(table)).to_contain_text("The deal is over.")
    assert sum(map(int, re.findall(r"(\d+)\swon", table.inner_text()))) == 13
    expect(table.get_by_role("button", name=" of ")).to_have_count(0)


def _led_suit(table):
    """Trying this suit first saves clicks."""
    return said(table).get_by_role("img").last.get_attribute("aria-label").split()[-1]


@pytest.mark.slow
def test_your_function_a_question_and_a_chart_before_and_after_reopening(lab):
    notebook = lab.scratch(
        "from cardlib import ui\n"
        "ui.hand_picker(yours=lambda hand: {'9c': 'Straight'}[hand[0]],\n"
        "               find_difference=lambda rules: (('Ac', '2d', '3h'),))",
        "from cardlib.ui.question import Question\n"
        "Question('Which?', [], cards='Js 2h', judge=lambda p: (p == ('Js',), 'Follow.'))",
        "ui.bar_chart({'pair': 3744}, title='Pairs are common', xlabel='Kind', ylabel='Hands')",
    )
    alt = "Pairs are common. Bars of Hands by Kind. pair: 3,744."
    notebook.run_all()

    hand = notebook.output(0)
    expect(said(hand)).to_contain_text("They agree.")
    button(hand, "Find a difference").click()
    expect(said(hand)).to_contain_text(re.compile("Straight A-2-3.*KeyError: 'Ac'"))

    question = notebook.output(1)
    button(question, "jack of spades").click()
    expect(button(question, "jack of spades, picked")).to_be_visible()
    button(question, "Check").click()
    expect(said(question)).to_contain_text("Right.")
    expect(notebook.output(2).locator("img")).to_have_attribute("alt", alt)

    notebook.restart_kernel()
    stale = notebook.output(0).locator(".cl-panel.jupyter-widgets-disconnected")
    assert "Run this cell again" in stale.evaluate("n => getComputedStyle(n, '::before').content")
    expect(said(notebook.run(0))).to_contain_text("Straight J-T-9")

    notebook.save()
    lab.close_notebooks()  # This shuts the kernel down.
    notebook = lab.open(notebook.path.name)
    expect(notebook.output(0)).to_contain_text("Straight J-T-9")
    expect(notebook.output(1).get_by_role("img", name="jack of spades")).to_be_visible()
    expect(notebook.output(2).locator("img")).to_have_attribute("alt", alt)
    expect(notebook.root).not_to_contain_text("model not found")


@pytest.mark.slow
def test_keys_pressed_in_a_panel_do_not_edit_the_notebook(lab):
    notebook = lab.scratch("from cardlib import ui\nui.hand_picker()", "'the next cell'")
    picker = notebook.run(0)
    menu = picker.get_by_role("combobox")
    menu.press("r")
    expect(menu).to_have_value("round the corner")
    for control in button(picker, "Clear"), picker.get_by_role("checkbox").first:
        for key in "mdda":
            control.press(key)
    button(picker, "Clear").press("Enter")
    expect(picker).to_contain_text("Choose 3 more cards.")
    button(picker, "Deal").press("Enter")
    expect(picker).to_contain_text("hands are in this category")
    expect(notebook.root.locator(".jp-Cell")).to_have_count(2)
    expect(notebook.root.locator(".jp-CodeCell")).to_have_count(2)

    menu.press("Shift+Enter")  # This one still belongs to the notebook.
    expect(notebook.root.locator(".jp-Cell.jp-mod-active")).to_contain_text("the next cell")


def test_on_a_phone_the_table_stays_on_its_cloth_and_the_diagram_keeps_its_size(lab):
    page = lab.page.context.browser.new_page(viewport={"width": 360, "height": 800})
    table = ui.play_table()._repr_mimebundle_()["text/html"]
    page.set_content(f"<body style='margin:16px;font:16px sans-serif'>{table}")
    cloth = page.locator("[style*='#17593a']")
    right = "node => node.getBoundingClientRect().right"
    assert max(part.evaluate(right) for part in cloth.locator("*").all()) < cloth.evaluate(right)

    page.set_content(ui.trick_diagram()._repr_html_())
    svg = base64.b64decode(page.locator("img").evaluate("img => img.currentSrc").split(",")[1])
    assert int(re.search(rb'viewBox="0 0 (\d+)', svg)[1]) < 340
    page.close()

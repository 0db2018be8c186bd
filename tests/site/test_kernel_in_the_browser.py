"""The course's parts where there are no threads, no processes and no mouse."""

import re

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from lite_driver import TABLET, Visitor, serve
from playwright.sync_api import expect

from cardlib import odds
from cardtutor.exercises import EXERCISES

pytestmark = [pytest.mark.slow, pytest.mark.browser]

RUNAWAYS = {
    "while True: pass": "a loop that never ends",
    "while True:\n        try:\n            while True: pass\n        except: pass": "never ends",
    "return is_red(card)": "endless recursion",
    "return input()": "input",
    "exit()": "exit",
}


def test_runaway_code_is_stopped_and_the_kernel_goes_on(visitor):
    notebook = visitor.open("playground")
    notebook.run_new("from cardtutor import check, trace")
    for body, cause in RUNAWAYS.items():
        report = notebook.run_new(f'def is_red(card):\n    {body}\ncheck("is_red", is_red)')
        assert re.search(f"✗ is_red: .*{cause}", report.text_content(), re.DOTALL)
    notebook.run_new('def is_red(card):\n    suit = card[1]\n    return suit == "h"')
    expect(notebook.run_new('trace("is_red", is_red)')).to_contain_text('return suit == "h"')

    for call in 'simulate(1e6, hand="Qs 6h 4d", seed=1)', 'equity("Qs 6h 4d")':
        shown = notebook.run_new(f"from cardlib import odds\nprint(repr(odds.{call}))")
        expect(shown).to_contain_text(repr(eval(f"odds.{call}", {"odds": odds})))
    assert notebook.errors() == []


TRACED = """
def letters(card):
    yield from card

def is_red(card):
    big = 10 ** 4999
    print(card)
    for letter in letters(card):
        match letter:
            case "h" | "d": return True
            case "H": return "never"
    return next(iter(()))

trace("is_red", is_red, "2c")
"""


def test_a_trace_is_true_on_the_browsers_python(visitor):
    notebook = visitor.open("playground")
    notebook.run_new("from cardtutor import trace")
    ran, unreached = notebook.run_new(TRACED).text_content().split("Never reached.")
    for words in "5,000 digits", "prints '2c", "yields 'c'", "no match", "raises StopIteration":
        assert words in ran
    assert 'return "never"' in unreached and "return True" not in unreached

    for body in "while True: pass", "return is_red(card)":
        shown = notebook.run_new(f'def is_red(card):\n    {body}\ntrace("is_red", is_red, "2c")')
        expect(shown).to_contain_text("The record ends here")
        expect(shown).to_contain_text(RUNAWAYS[body])
    assert notebook.errors() == []


def test_the_pickers_by_touch_on_a_tablet(arrive):
    visitor = arrive(**TABLET)
    notebook = visitor.open("playground")
    expect(visitor.python_status).to_contain_text("No keyboard? Tap a cell, then ▶")
    visitor.tap_menu("Run", "Run All Cells")
    expect(notebook.output("compare(").get_by_role("button", name="Deal")).to_be_visible()
    expect(visitor.python_status).to_be_hidden()

    def tap(cell, *names):
        for name in names:
            notebook.output(cell).get_by_role("button", name=name, exact=True).tap()
        return notebook.output(cell)

    hand = tap("hand_picker()", "Clear", "king of spades", "ace of diamonds", "two of clubs")
    expect(hand).to_contain_text("High card A-K-2")
    assert hand.get_by_role("button", name="ten of clubs").bounding_box()["width"] >= 24
    expect(tap("trick_picker", "nine of hearts, on the table")).to_contain_text("or 5♥")
    expect(tap("trick_picker", "two of clubs")).to_contain_text("two of clubs, in the hand")
    for cell, name in ("showdown_picker", "Deal"), ("odds_picker", "two of clubs"):
        before = notebook.output(cell).locator(".cl-result").first.text_content()
        expect(tap(cell, name).locator(".cl-result").first).not_to_have_text(before)
    sideways = """() => [...document.querySelectorAll(".jp-OutputArea-output")]
        .filter(output => output.scrollWidth > output.clientWidth).length"""
    assert visitor.page.evaluate(sideways) == 0


def test_the_steps_that_lessons_prescribe_by_touch(arrive):
    visitor = arrive(**TABLET)
    notebook = visitor.open("11_interview_tricks")
    ran = "panel.content.widgets.filter(cell => cell.model.executionCount).length"

    def cell(text):
        notebook.output(text)
        return notebook.root.locator(f'[data-windowed-list-index="{notebook.index(text)}"]')

    def tap_toolbar(command):
        notebook.root.locator(f'.jp-NotebookPanel-toolbar [data-command="{command}"]').tap()

    folded = cell("# Set-up: run this cell")
    folded.locator(".jp-Placeholder-content").first.tap()
    expect(folded.locator(".cm-content")).to_contain_text("register_cell_magic")

    questions = cell("Your questions:")
    visitor.double_tap(questions.get_by_role("emphasis"))
    expect(questions.locator(".cm-content")).to_be_visible()
    tap_toolbar("notebook:run-cell-and-select-next")
    expect(questions.get_by_role("emphasis")).to_be_visible()

    visitor.tap_menu("Run", "Run All Above Selected Cell")
    notebook._wait_for(f"{ran} >= 3")
    tap_toolbar("notebook:insert-cell-below")
    notebook._js("panel.content.activeCell.model.sharedModel.setSource('print(check.__name__)')")
    tap_toolbar("notebook:run-cell-and-select-next")
    expect(notebook.output("check.__name__")).to_contain_text("check")

    visitor.tap_menu("Kernel", "Restart Kernel…")
    visitor.page.get_by_role("dialog").locator(".jp-mod-accept").tap()
    expect(visitor.python_status).to_contain_text("Python is starting")
    notebook.wait_until_idle()
    expect(notebook.run("check.__name__")).to_contain_text("NameError")

    notebook.run_new("from cardtutor.project import open_project\nopen_project();")
    notebook.run_new("%%create README.md\n# My project").get_by_text("Open README.md").tap()
    expect(visitor.page.locator(".jp-FileEditor .cm-content")).to_contain_text("# My project")

    visitor.tap_menu("Settings", "Theme", "JupyterLab Dark")  # A menu within a menu.
    expect(visitor.page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")


def test_a_mock_interview_to_its_debrief(visitor):
    notebook = visitor.open("13_mock_interview")
    notebook.run("from cardlib import")
    start = "poker = interview.start"

    def press(name):
        notebook.output(start).get_by_role("button", name=name).first.click()

    notebook.run(start)
    for name in "Begin", "Show the list", "Must a deal be replayable?":
        press(name)
    expect(notebook.output(start)).to_contain_text("the same two hands")
    handed_in = notebook.run_new(
        f"{EXERCISES['winner'].worked().code}\npoker.submit(winner=winner)"
    )
    expect(handed_in).to_contain_text("winner: ")
    for name in "Debrief", "End the interview":
        press(name)
    expect(notebook.output(start)).to_contain_text("marks met")
    expect(notebook.run("interview.history()")).to_contain_text("poker, seed")

    sheet = notebook.run_new('print(interview.sheet("poker", seed=4821).read_text())')
    expect(sheet).to_contain_text("seed=4821, partner=True")
    start = 'interview.start("poker", seed=4821, partner=True)'
    notebook.run_new(start)
    press("Begin")
    expect(notebook.output(start)).to_contain_text("Ask your partner")
    assert notebook.errors() == []


def test_by_default_only_pyodide_comes_from_elsewhere(browser, build_site, pyodide, tmp_path):
    """Its makers' host is first out of reach, and then stood in for by the tests' Pyodide."""
    with serve(build_site(tmp_path)) as site:
        visitor = Visitor(browser, site)
        visitor.page.goto(f"{site.url}try/lab/")
        expect(visitor.python_status).to_contain_text(
            "Python did not start. Python could not be fetched from cdn.jsdelivr.net. If your"
        )

        def stand_in(route):
            path = pyodide / route.request.url.rpartition("/")[2]
            route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

        visitor.context.route(f"{PYODIDE_CDN_URL}/*", stand_in)
        notebook = visitor.restart_python()
        shown = notebook.run_new('from cardlib import odds\nprint(odds.equity("Qs 6h 4d").wins)')
        expect(shown).to_have_text("6063")
        visitor.context.close()
    assert {url.rpartition("/")[0] for url in visitor.outside_requests} == {PYODIDE_CDN_URL}

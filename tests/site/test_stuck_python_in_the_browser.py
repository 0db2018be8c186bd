"""A flood of output, an endless loop or a failed download leaves a page that can be used."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, pytest.mark.browser]

CUT_OFF = "Too much output"
EVERY_HAND = """
from itertools import combinations
deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
for hand in combinations(deck, 3):
    print(hand)
print("That was all.")
"""
LOUD_BUTTON = """
import ipywidgets as widgets
button, output = widgets.Button(description="Print"), widgets.Output()

@button.on_click
def print_much(_):
    with output:
        for number in range(100_000):
            print(number)

widgets.VBox([button, output])
"""
ANIMATION = """
from itertools import count
from IPython.display import clear_output
for frame in count():
    clear_output(wait=True)
    print("frame", frame)
"""


def last_outputs(notebook):
    return notebook.content().cells[-1].outputs


def start(notebook, source):
    """Run a new cell, without waiting for its end."""
    notebook.run_new("")
    notebook.set_source(-1, source)
    notebook.page.keyboard.press("Control+Enter")
    return notebook.output(-1)


def press_stop(notebook):
    notebook.root.locator('[data-command="notebook:interrupt-kernel"]').click()


def test_floods_are_cut_off_and_an_endless_one_is_ended_from_the_bar(visitor):
    notebook = visitor.open("playground")
    notebook.run_new(EVERY_HAND)
    shown, notice, ending = (output.text for output in last_outputs(notebook))
    assert shown.count("\n") == 2000
    assert CUT_OFF in notice
    assert ending.endswith("('Ad', 'Ah', 'As')\nThat was all.\n")

    notebook.run_new("for number in range(1000): display(number)")
    *pictures, notice = last_outputs(notebook)
    assert len(pictures) == 200
    assert CUT_OFF in notice.text

    notebook.run_new('"x" * 10**7')
    assert last_outputs(notebook)[0].data["text/plain"].endswith("the rest is left out.]")

    # What waits in a batch comes before a picture, a prompt and an error.
    many_prints = "for number in range(500): print(number)"
    asking = start(notebook, f"{many_prints}\ndisplay(1)\n{many_prints}\nprint('Ready.')\ninput()")
    expect(asking).to_contain_text("Ready.")
    asking.get_by_role("textbox").press("Enter")
    notebook.wait_until_idle()
    assert last_outputs(notebook)[0].text.endswith("499\n")
    notebook.run_new(f"{many_prints}\n1 / 0")
    printed, error = last_outputs(notebook)
    assert printed.text.endswith("499\n")
    assert error.evalue == "division by zero"

    loud = notebook.run_new(LOUD_BUTTON)
    loud.get_by_role("button", name="Print").click()
    expect(loud).to_contain_text(CUT_OFF)
    notebook.wait_until_idle()

    press_stop(notebook)  # With nothing to stop.
    for endless, sign in ('while True: print("hello")', CUT_OFF), (ANIMATION, "frame"):
        expect(start(notebook, endless)).to_contain_text(sign)
        expect(visitor.python_status).to_be_hidden()
        press_stop(notebook)
        expect(visitor.python_status).to_contain_text("■ cannot stop a running cell")
        visitor.restart_python()
        expect(visitor.python_status).to_contain_text("Python has restarted")
        assert notebook.source(-1) == endless
        expect(notebook.run_new("6 * 7")).to_contain_text("42")


def test_a_start_that_stalls_or_fails_says_so_and_can_be_tried_again(visitor):
    visitor.page.clock.install()
    visitor.context.route("**/packages.zip", lambda route: None)  # Never answered.
    visitor.page.goto(f"{visitor.site.url}try/lab/")
    expect(visitor.python_status).to_contain_text("Python is starting")
    visitor.wait_for_kernel()
    visitor.page.clock.fast_forward("01:00")
    expect(visitor.python_status).to_contain_text("Python has not started yet")

    # This is fetched by JupyterLite's own code, after ours has finished.
    visitor.site.missing = "pyodide_kernel-*.whl"
    visitor.context.unroute("**/packages.zip")
    visitor.python_status.get_by_role("button", name="Restart Python").click()
    expect(visitor.python_status).to_contain_text("Python did not start")

    visitor.site.missing = None
    notebook = visitor.restart_python()
    expect(notebook.run("from cardtutor import", "6 * 7")).to_contain_text("42")
    expect(visitor.python_status).to_be_hidden()


def test_a_chart_shows_its_numbers_until_matplotlib_can_be_fetched(visitor):
    notebook = visitor.open("playground")
    notebook.run_new("from cardlib.ui import bar_chart")
    chart = 'bar_chart({"pair": 3744}, title="Pairs", xlabel="Category", ylabel="Hands")'
    visitor.context.route("**/matplotlib-*.whl", lambda route: route.abort())
    expect(notebook.run_new(chart)).to_contain_text("needs matplotlib")
    expect(notebook.output(-1)).to_contain_text("3,744")
    visitor.context.unroute("**/matplotlib-*.whl")
    expect(notebook.run_new(chart).get_by_role("img", name="Pairs")).to_be_visible()

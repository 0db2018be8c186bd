"""Time from a click to its answer on screen, in real JupyterLab: python benchmarks/clicks.py

Needs the `test` extra and Chromium. A bare ipywidgets button takes turns with the pickers, so that
a busy spell slows both. The page holds the clock: from the click until the frame after the answer.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools"))
from lab_driver import Lab, Notebook, find_chromium

TARGET_MS = 300
ROUNDS = 24
BARE = "bare ipywidgets button"
CELLS = [
    """import ipywidgets as widgets
button, answer = widgets.Button(description="Bare"), widgets.HTML("0").add_class("cl-result")
button.on_click(lambda _: setattr(answer, "value", str(int(answer.value) + 1)))
widgets.VBox([button, answer])""",
    "from cardlib import ui\nui.trick_picker()",
    "ui.hand_picker()",
    "ui.showdown_picker()",
    "ui.play_table(seed=1)",
    "ui.hand_picker()",
    "ui.odds_picker()",
]
TIMED_CLICK = """control => new Promise(resolve => {
    const answer = control.closest(".jp-OutputArea-output").querySelector(".cl-result");
    const start = performance.now();
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(answer, {childList: true, subtree: true});
    control.click();
})"""
# In this order they reach eight sets of house rules. Each is counted when it is first met.
SWITCHES = ["Suits break ties", "A flush beats a straight", "Suits break ties", "Three of a kind"]


def click(control: Locator) -> float:
    control.wait_for()
    control.page.wait_for_timeout(100)  # Let the scrolling and the last click settle.
    return float(control.evaluate(TIMED_CLICK))


def one_round(notebook: Notebook, number: int) -> dict[str, float]:
    def button(cell: int, name: str) -> Locator:
        return notebook.output(cell).get_by_role("button", name=name)

    def switch(cell: int) -> Locator:
        return notebook.output(cell).get_by_role("checkbox", name=SWITCHES[number % len(SWITCHES)])

    card = f"{('two', 'six', 'ace')[number % 3]} of clubs"
    return {
        BARE: click(button(0, "Bare")),
        "trick picker, a card": click(button(1, card)),
        "hand picker, a card": click(button(2, card)),
        "showdown picker, a card": click(button(3, card)),
        "showdown picker, Deal": click(button(3, "Deal")),
        "table, a card and the replies": click(button(4, "two of diamonds")),
        "table, Start again": click(button(4, "Start again")),
        "hand picker, a house rule": click(switch(5)),
        "odds picker, a card": click(button(6, card)),
        "odds picker, a house rule": click(switch(6)),
    }


def main() -> int:
    if not (chromium := find_chromium()):
        sys.exit("Chromium was not found: install it, or run `playwright install chromium`.")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Lab(Path(home), chromium) as lab,
    ):
        notebook = lab.scratch(*CELLS)
        notebook.run_all()
        rounds = [one_round(notebook, number) for number in range(ROUNDS)]

    print(f"{ROUNDS} clicks each, the first included. The target is {TARGET_MS} ms.\n")
    print(f"{'':32}{'median':>10}{'slowest':>10}{'x bare':>8}{'in time':>10}")
    bare = statistics.median(each[BARE] for each in rounds)
    for name in rounds[0]:
        times = [each[name] for each in rounds]
        median, met = statistics.median(times), sum(time <= TARGET_MS for time in times)
        print(f"{name:32}{median:7.0f} ms{max(times):7.0f} ms{median / bare:8.1f}{met:7}/{ROUNDS}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""The odds picker, and a long simulation, in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_picking_a_hand_shows_its_exact_odds(lab):
    picker = lab.scratch().run(0, "from cardlib import ui\nui.odds_picker()")
    said = picker.locator(".cl-result").get_by_role("alert")
    expect(picker).to_contain_text("12,335")

    picker.get_by_role("button", name="queen of spades, in the hand").click()
    expect(said).to_have_text("Choose 1 more card.")
    picker.get_by_role("button", name="five of clubs").click()
    expect(said).to_contain_text("Straight 6-5-4 wins")

    box = picker.get_by_role("textbox")
    box.fill("K♦ 9h 8s")
    box.press("Enter")
    expect(picker).to_contain_text("it beats 24 more than it loses to")
    picker.get_by_role("checkbox", name="Suits break ties").check()
    expect(picker).to_contain_text(re.compile(r"Ties 0 0\.00%"))


@pytest.mark.slow
def test_a_long_run_shows_a_bar_and_the_stop_button_gives_its_counts(lab):
    notebook = lab.scratch("from cardlib import odds\nodds.simulate(1e14, seed=1)")
    notebook.root.locator(".jp-CodeCell .cm-content").first.press("Control+Enter")
    output = notebook.output(0)
    expect(output).to_contain_text(re.compile(r"\d[MG]/100T"))
    lab.command("notebook:interrupt-kernel")
    expect(output).to_contain_text(re.compile(r"Stopped after [\d,]+ rounds with seed=1"))
    expect(output).not_to_contain_text("Traceback")


@pytest.mark.slow
def test_a_finished_run_stores_no_bar(lab):
    notebook = lab.scratch(
        "from cardlib import odds\nodds.simulation.LONG_RUN = 1\nodds.simulate(1e6, seed=1)"
    )
    expect(notebook.run(0)).to_contain_text("wins=499803")
    notebook.save()
    lab.close_notebooks()
    reopened = lab.open(notebook.path.name).output(0)
    expect(reopened).to_contain_text("wins=499803")
    expect(reopened).not_to_contain_text("rounds/s")

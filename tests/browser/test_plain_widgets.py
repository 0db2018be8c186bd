"""The plain ipywidgets of lessons 06 and 14, worked in JupyterLab and then reopened."""

import pytest
from playwright.sync_api import expect

from cardtutor.exercises import EXERCISES

pytestmark = pytest.mark.slow


def test_the_slider_redraws_the_chart_in_place(lab):
    notebook = lab.open("06_how_rare")
    notebook.run_all()
    live = notebook.output("SelectionSlider")
    first = live.locator("img").get_attribute("src")
    live.locator(".noUi-handle").drag_to(live.locator(".widget-readout"))
    expect(live.locator(".widget-readout")).to_have_text("300000")
    expect(live.locator("img")).not_to_have_attribute("src", first)
    expect(live.locator("img")).to_have_count(1)


def test_the_readers_picker_works_and_reopens_as_a_picture(lab):
    notebook = lab.open("14_your_own_picker")
    stub = notebook.index("def my_picker")
    notebook.set_source(stub, EXERCISES["my_picker"].worked().code)
    notebook.run_all()
    picker = notebook.output(stub + 2)
    picker.locator("select").last.select_option("4s")
    expect(picker).to_contain_text("Category: three of a kind")
    picker.locator("select").last.select_option("4h")
    expect(picker).to_contain_text("There is only one 4h")

    notebook.save()
    lab.close_notebooks()
    reopened = lab.open("14_your_own_picker").output(stub + 2)
    expect(reopened).to_contain_text("Run this cell to use the widget.")
    expect(reopened).to_contain_text("Category: pair")

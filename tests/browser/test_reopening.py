import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_yesterdays_picker_opens_as_its_picture_and_runs_again(lab):
    notebook = lab.scratch("from cardlib import ui\nui.hand_picker()")
    notebook.run_all()
    expect(notebook.output(0).get_by_role("button").first).to_be_visible()
    for _day in range(2):  # On the second, it is saved without having been run.
        notebook.save()
        lab.close_notebooks()  # This shuts the kernel down.
        notebook = lab.open(notebook.path.name)
        expect(notebook.output(0)).to_contain_text("Run this cell")
        expect(notebook.output(0).get_by_role("img").first).to_be_visible()
    expect(notebook.run(0).get_by_role("button").first).to_be_visible()

"""Nothing here saves by hand. JupyterLab's own autosave would take two minutes.

tests/site/test_saving_in_tabs.py has what holds both here and on the site.
"""

import time

import pytest

MINE = "def suit_of(card):\n    return card[1]  # mine"
# Timers fire in order however busy the machine is, so the order shows the delay.
RACE = """panel => {
    window.first = new Promise(resolve => {
        panel.context.saveState.connect(() => resolve("save"));
        panel.sessionContext.session.kernel.anyMessage.connect((_, {msg}) => {
            if (msg.header.msg_type === "execute_request") setTimeout(resolve, 1000, "a second");
        });
    });
}"""


def in_page(lab, function):
    """Call a JavaScript function with the notebook that is in front."""
    return lab.page.evaluate(f"() => ({function})(jupyterapp.shell.currentWidget)")


def wait_until(lab, is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        lab.page.wait_for_timeout(50)


def is_saved(notebook, text):
    return text in notebook.path.read_text(encoding="utf-8")


def test_code_is_on_disk_once_it_is_run_though_its_cell_never_ends(lab):
    notebook = lab.scratch("import cardlib", "")
    notebook.set_source(1, f"{MINE}\nimport time; time.sleep(600)")
    in_page(lab, RACE)
    in_page(lab, "() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    assert lab.page.evaluate("window.first") == "save"
    wait_until(lab, lambda: is_saved(notebook, "# mine"))
    in_page(lab, "panel => panel.sessionContext.session.kernel.interrupt()")


def test_the_home_folder_gets_no_jupyter_settings(lab):
    lab.set_theme("dark")
    lab.scratch()
    kept = lab.folder / ".jupyter" / "lab"
    wait_until(lab, lambda: any(kept.glob("workspaces/*")) and any(kept.glob("user-settings/*")))
    assert not (lab.home / ".jupyter").exists()


@pytest.mark.slow
def test_a_passed_exercise_is_there_after_the_server_is_stopped(lab):
    notebook = lab.scratch("from cardtutor import check", "")
    notebook.restart_kernel()
    notebook.run(0)
    notebook.run(1, f"{MINE}\n\n\nprint(check('suit_of', suit_of).passed, 6 * 7)")
    wait_until(lab, lambda: is_saved(notebook, "True 42"))
    lab.stop()
    lab.start()
    assert lab.open(notebook.path.name).source(1).startswith(MINE)

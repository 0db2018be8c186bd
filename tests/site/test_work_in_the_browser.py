"""A learner's work on JupyterLite: done, kept, carried away and brought back."""

import csv
import json
import shutil
import tarfile
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from cardtutor.cli import main
from cardtutor.exercises import EXERCISES

pytestmark = [pytest.mark.slow, pytest.mark.browser]

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
RELEASED = Path(__file__).parents[1] / "released" / "c8d0733.zip"
IS_RED = 'def is_red(card):\n    return card[1] in "{}"\n\n\ncheck("is_red", is_red)'
QUESTION = 'predict("first_click")'


def download_all(visitor, path):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download my work").click()
    download.value.save_as(path)
    return path


def bring_back(visitor, path):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.page.get_by_role("button", name="Bring it back").click()
    chooser.value.set_files(path)
    return visitor.page.get_by_role("dialog")


def test_work_is_done_reloaded_downloaded_and_brought_back(arrive, tmp_path, capsys):
    visitor = arrive()
    visitor.page.goto(visitor.site.url)
    visitor.page.get_by_role("link", name="Start the course in your browser").click()
    expect(visitor.page.get_by_text("Your work is kept in this browser only.")).to_be_visible()
    expect(visitor.page.get_by_text("Python is starting")).to_be_visible()
    notebook = visitor.notebook()
    expect(visitor.page.get_by_text("Python is starting")).to_be_hidden()
    question = notebook.run(QUESTION)
    for name in "five of spades", "seven of spades", "Check":
        question.get_by_role("button", name=name).click()
    expect(question).to_contain_text("Right.")
    expect(notebook.run("def is_red", IS_RED.format("h"))).to_contain_text("is_red: failed")
    expect(notebook.run("def is_red", IS_RED.format("hd"))).to_contain_text("is_red: passed")
    notebook.wait_until_saved()

    notebook = visitor.reload()
    assert notebook.source("def is_red") == IS_RED.format("hd")
    expect(notebook.output(QUESTION)).to_contain_text("Run this cell")
    expect(notebook.output(QUESTION).get_by_alt_text("eight of spades")).to_be_visible()
    notebook.run(QUESTION)
    expect(notebook.run("progress()")).to_contain_text("✓ is_red")
    expect(notebook.output("progress()")).to_contain_text("✓ first_click")
    notebook.run_new('import os\nos.mkdir("mine")\nopen("mine/é.txt", "w").write("♠")')

    # The download does not wait for a kernel that is stuck.
    notebook.set_source(-1, "while True: pass")
    visitor.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    work = download_all(visitor, tmp_path / "work.zip")
    visitor.context.close()

    with ZipFile(work) as archive:
        archive.extractall(tmp_path)
    local = tmp_path / "cardlib-work"
    assert main(["lab", str(local), "--copy-only"]) == main(["progress", str(local)]) == 0
    assert "\n2 of " in capsys.readouterr().out
    lesson = nbformat.read(local / "00_start_here.ipynb", 4)
    nbformat.validate(lesson)
    assert lesson.metadata.kernelspec.name == "python3"
    assert IS_RED.format("hd") in [cell.source for cell in lesson.cells]

    elsewhere = arrive()
    elsewhere.follow("try/lab/").set_source("def is_red", "# begun again")
    dialog = bring_back(elsewhere, local / "cardlib-progress.json")
    expect(dialog).to_contain_text("not a zip file")
    dialog.get_by_role("button", name="OK").click()
    dialog = bring_back(elsewhere, work)
    expect(dialog).to_contain_text("3 files were brought back")
    expect(dialog).to_contain_text(
        "00_start_here.ipynb is now the one from the zip. "
        "The one from this browser is kept as 00_start_here.old-1.ipynb"
    )
    with elsewhere.page.expect_event("load"):
        dialog.get_by_role("button", name="OK").click()
    notebook = elsewhere.notebook()
    assert notebook.source("def is_red") == IS_RED.format("hd")
    notebook.run(QUESTION)
    expect(notebook.run("progress()")).to_contain_text("✓ is_red")
    expect(notebook.run_new('print(open("mine/é.txt").read())')).to_have_text("♠")
    old = 'print("# begun again" in open("00_start_here.old-1.ipynb").read())'
    expect(notebook.run_new(old)).to_have_text("True")


def test_a_newer_build_keeps_work_and_refreshes_the_rest(visitor, build_site, pyodide, tmp_path):
    # A browser caches a file for a tenth of its age, and this build may be many minutes old.
    (visitor.site.folder / "try/extensions/cardlib/static/build.js").touch()
    notebook = visitor.open("playground")
    notebook.run("from cardlib import")
    notebook.wait_until_saved()
    notebook = visitor.open("00_start_here")
    untouched = download_all(visitor, tmp_path / "untouched.zip")
    notebook.run(QUESTION)
    notebook.run("def is_red", IS_RED.format("hd"))
    notebook.wait_until_saved()

    lessons = shutil.copytree(NOTEBOOKS, tmp_path / "lessons")
    for name in "00_start_here.ipynb", "playground.ipynb":
        lesson = nbformat.read(lessons / name, 4)
        lesson.cells[0].source += "\n\nSecond edition."
        nbformat.write(lesson, lessons / name)
    with tarfile.open(tmp_path / "pyodide.tar.bz2", "w:bz2", compresslevel=1) as archive:
        archive.add(pyodide, "pyodide")
    newer = shutil.copytree(visitor.site.folder, tmp_path / "site")
    build_site(newer, "--notebooks", lessons, "--pyodide", archive.name)
    visitor.site.folder = newer

    notebook = visitor.reload()
    assert notebook.source("def is_red") == IS_RED.format("hd")
    notebook.run(QUESTION)
    expect(notebook.run("progress()")).to_contain_text("✓ is_red")
    expect(visitor.page.get_by_text("There is a newer")).to_have_text(
        "There is a newer 00_start_here.ipynb. Yours is kept."
    )
    visitor.page.get_by_role("button", name="Get it beside mine").click()
    expect(visitor.page.get_by_role("dialog")).to_contain_text("00_start_here.old-1.ipynb")
    read = "name => jupyterapp.serviceManager.contents.get(name, {content: true})"
    for name, words in [
        ("playground.ipynb", "Second edition"),
        ("00_start_here.ipynb", "Second edition"),
        ("00_start_here.old-1.ipynb", 'in \\"hd\\"'),
    ]:
        assert words in json.dumps(visitor.page.evaluate(read, name)), name

    # The first edition's lessons are in the zip, but nobody wrote in them.
    visitor.page.get_by_role("button", name="OK").click()
    expect(bring_back(visitor, untouched)).to_contain_text("Everything in it was here already.")


def stored_progress(visitor):
    read = """() => jupyterapp.serviceManager.contents.get(
        "cardlib-progress.json", {content: true, format: "text"})"""
    return json.loads(visitor.page.evaluate(read)["content"])


def test_notebooks_that_record_at_the_same_time_lose_nothing(visitor):
    first = visitor.open("playground")
    visitor.page = visitor.context.new_page()
    second = visitor.open("00_start_here")
    # Each kernel reads the progress, and waits for the other to read it too before it writes.
    meet = """if True:
        import os, pathlib
        from cardtutor import check, interview
        from cardtutor.course import progress_file

        write, turn = progress_file.write_whole, 0

        def write_together(path, text):
            global turn
            turn += 1
            pathlib.Path(f"{me}-{turn}").touch()
            while not {f"{other}-{turn}", f"{other}-done"} & set(os.listdir()):
                pass
            write(path, text)

        progress_file.write_whole = write_together
    """
    # The first two writes are a failure and a pass of one exercise.
    checks = """me, other = "checks", "interview"
check("first_click", "4h")
check("is_red", lambda card: card[1] in "hd")
check("suit_of", lambda card: card[1])"""
    mock = """me, other = "interview", "checks"
check("first_click", "5s 7s")
interview.start("poker", seed=3).hint()"""
    for notebook, code in (first, checks), (second, mock):
        visitor.page = notebook.page
        notebook.run_new(meet)
        notebook.set_source(-1, f'{code}\npathlib.Path(me + "-done").touch()\nprint("recorded")')
        notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    for notebook in first, second:
        expect(notebook.output(-1)).to_contain_text("recorded")

    progress = stored_progress(visitor)
    assert progress["exercises"] == {
        name: {"passed": True} for name in ("is_red", "suit_of", "first_click")
    }
    assert [(entry["seed"], entry["hints"]) for entry in progress["interviews"]] == [(3, 1)]


def test_a_zip_of_the_released_course_adds_to_newer_progress(visitor, tmp_path):
    work = tmp_path / "work.zip"
    with ZipFile(RELEASED) as released, ZipFile(work, "w") as archive:
        for name in "00_start_here.ipynb", "cardlib-progress.json":
            archive.writestr(f"cardlib-work/{name}", released.read(f"course/{name}"))
        older = json.loads(released.read("course/cardlib-progress.json"))
    assert older["exercises"] == {"suit_of": {"passed": True}, "is_red": {"passed": False}}
    attempt = older["interviews"][0]
    further = {**attempt, "revision": attempt["revision"] + 1, "hints": 4}
    another = {**attempt, "id": "another", "created": attempt["created"] + 1000}
    newer = {
        "version": 1,
        "exercises": {"is_red": {"passed": True}, "suit_of": {"passed": False}, "deal": {}},
        "interviews": [further, another],
    }
    notebook = visitor.open("00_start_here")
    notebook.run_new(f"open('cardlib-progress.json', 'w').write({json.dumps(newer)!r})")

    dialog = bring_back(visitor, work)
    expect(dialog).to_contain_text("The passes and interviews in the zip were added to yours.")
    expect(dialog).to_contain_text("00_start_here.ipynb is now the one from the zip.")
    progress = stored_progress(visitor)
    assert progress["exercises"] == {**newer["exercises"], "suit_of": {"passed": True}}
    assert progress["interviews"] == [further, *older["interviews"][1:], another]

    with visitor.page.expect_event("load"):
        dialog.get_by_role("button", name="OK").click()
    notebook = visitor.notebook()
    notebook.run(QUESTION)
    expect(notebook.run("progress()")).to_contain_text("2 of ")
    expect(bring_back(visitor, work)).to_contain_text("Everything in it was here already.")


def test_the_site_asks_to_keep_its_storage_and_warns_of_safari(visitor):
    spy = "navigator.storage.persist = async () => (window.wasAsked = true)"
    visitor.page.add_init_script(f"void ({spy})")
    visitor.page.goto(f"{visitor.site.url}try/lab/")
    expect(visitor.page.get_by_text("Safari may clear it after a week away.")).to_be_in_viewport()
    visitor.page.wait_for_function("window.wasAsked")


def test_a_worksheet_is_opened_filled_in_downloaded_and_graded(visitor, tmp_path):
    out, handed_in = tmp_path / "assignment", tmp_path / "handed-in"
    options = ["--exercises", "category", "--points", "7", "--site", "https://example.org/cards"]
    assert main(["assign", str(out), *options]) == 0
    (worksheet,) = out.glob("worksheets/*.ipynb")

    visitor.follow("try/lab/")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(worksheet)
    expect(visitor.page.get_by_role("tab", name=worksheet.name)).to_be_visible()
    notebook = visitor.notebook()
    notebook.set_source("def category", EXERCISES["category"].worked().code)
    notebook.run_all()
    assert notebook.errors() == []
    expect(notebook.output('check("category"')).to_contain_text("category: passed")
    notebook.wait_until_saved()
    visitor.page.get_by_role("menuitem", name="File", exact=True).click()
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("menuitem", name="Download", exact=True).click()
    download.value.save_as(handed_in / "sample.ipynb")

    assert main(["grade", str(out), str(handed_in)]) == 0
    grades = (out / "results" / "grades.csv").read_text(encoding="utf-8-sig")
    assert [row["total"] for row in csv.DictReader(grades.splitlines())] == ["7"], grades

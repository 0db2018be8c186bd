import errno
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardlib import PokerRules
from cardtutor import check, progress
from cardtutor.course import progress_file
from cardtutor.exercises import LESSONS

VERSION_1 = '{"version": 1, "exercises": {"suit_of": {"passed": true}}, "interviews": []}'


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The progress file of a kernel that runs in a course folder."""
    (tmp_path / ".cardlib-course.json").write_text("{}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(progress_file, "ipython_shell", lambda: SimpleNamespace(kernel=None))
    return tmp_path / progress_file.FILE_NAME


def pass_one():
    return check("is_red", lambda card: card[1] in "dh")


def test_a_pass_is_kept_and_the_next_thing_is_named(file):
    assert 'Next: "first_click" in 00_start_here' in str(progress())
    check("first_click", "5s 7s")
    check("first_click", "4h")
    check("suit_of", lambda card: card[0])
    assert str(progress()).startswith("1 of ")
    assert 'Next: "suit_of"' in str(progress())
    assert "✗ suit_of" in progress()._repr_html_()
    assert json.loads(file.read_text())["version"] == 1


def test_the_next_thing_follows_a_learner_who_skips_ahead(file):
    check("rarer", "a straight")
    assert 'Next: "count_pairs" in 06_how_rare' in str(progress())


def test_the_next_thing_is_in_the_lesson_last_worked_on(file):
    check("first_click", "5s 7s")
    check("suit_of", lambda card: card[0])
    check("rarer", "a straight")
    check("first_click", "5s 7s")  # Passed before, so only run again.
    assert "06_how_rare" in str(progress()).splitlines()[-1]
    check("suit_of", lambda card: card[0])
    assert 'Next: "suit_of" in 00_start_here' in str(progress())


@pytest.mark.parametrize(
    ("notebook", "lesson"),
    [("12_interview_poker", "12_interview_poker"), ("Untitled", "04_hand_categories")],
)
def test_an_exercise_set_again_counts_for_its_walkthrough(file, monkeypatch, notebook, lesson):
    monkeypatch.setenv("JPY_SESSION_NAME", str(file.with_name(f"{notebook}.ipynb")))
    check("category", lambda hand: "pair")
    assert str(progress()).endswith(f"in {lesson}.ipynb")


@pytest.mark.parametrize("more", [{}, {"last_worked_on": 5}, {"last_worked_on": {"exercise": "x"}}])
def test_without_a_last_lesson_the_last_exercise_begun_leads(file, more):
    exercises = {name: {"passed": True} for name in ("rarer", "text_order", "a_teachers_own")}
    file.write_text(json.dumps({"version": 1, "exercises": exercises, "interviews": [], **more}))
    assert 'Next: "rank_value" in 01_cards_and_decks' in str(progress())


def test_after_the_walkthroughs_comes_a_mock_interview_until_one_is_begun(file):
    exercises = {exercise.name: {"passed": True} for exercise in LESSONS["12_interview_poker"]}
    for interviews, is_next in ([], True), ([{"began": 1}], False):
        file.write_text(
            json.dumps({"version": 1, "exercises": exercises, "interviews": interviews})
        )
        assert ("Next: a mock interview in 13" in str(progress())) == is_next


def test_only_interviews_that_were_begun_are_counted(file):
    progress_file.update(
        file.parent, lambda data: data["interviews"].extend([{"began": None}, {"began": 1}])
    )
    assert "Mock interviews begun: 1." in str(progress())


def test_the_file_is_not_written_when_nothing_has_changed(file):
    file.write_text(VERSION_1)  # Laid out as we would not write it.
    assert check("suit_of", lambda card: card[1]).passed
    assert not check("suit_of", lambda card: card[0]).passed
    assert file.read_text() == VERSION_1


def test_stubs_and_house_rules_are_not_progress(file, solved):
    rules = PokerRules(ace="high only")
    check("category", ...)
    assert check("is_straight", solved("is_straight", rules), rules=rules).passed
    assert not file.exists()


def test_a_notebook_in_a_subfolder_shares_the_progress(file, monkeypatch):
    Path("mine").mkdir()
    monkeypatch.chdir("mine")
    pass_one()
    assert file.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole_and_unknown_parts_are_kept(file, encoding):
    file.write_text(VERSION_1[:-1] + ', "later": 5}', encoding=encoding)
    assert pass_one().note == ""
    assert str(progress()).startswith("2 of ")
    assert json.loads(file.read_text())["later"] == 5


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"\xff\x00\xfe", b'{"version": 1}'])
def test_a_damaged_file_is_set_aside(file, damage):
    for number, action in enumerate([pass_one, progress], 1):
        file.write_bytes(damage)
        assert f"damaged-{number}.json" in str(action())
        assert Path(f"cardlib-progress-damaged-{number}.json").read_bytes() == damage


def test_a_newer_file_is_left_alone(file):
    file.write_text('{"version": 99}')
    report = pass_one()
    assert report.passed
    assert "newer cardlib" in str(report)
    assert file.read_text() == '{"version": 99}'


@pytest.mark.parametrize("trouble", ["no lock", "full disk"])
def test_a_folder_that_cannot_be_written_does_not_stop_a_check(file, monkeypatch, trouble):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(VERSION_1)
    if trouble == "full disk":
        monkeypatch.setattr(os, "fsync", refuse)
    else:  # Permissions do not bind root, so put a folder where the lock would go.
        Path(f".{file.name}.lock").mkdir()
    report = pass_one()
    assert report.passed
    assert "could not be saved" in str(report)
    assert file.read_text() == VERSION_1
    assert not list(file.parent.glob("*.part"))


def test_a_browsers_kernel_keeps_progress_with_no_marker_lock_or_server(tmp_path):
    code = """if True:
        import pathlib, sys, types
        absent = "filelock jupyter_client jupyter_server jupyterlab nbformat psutil zmq"
        sys.modules.update(dict.fromkeys(absent.split()))
        from cardtutor.course import progress_file
        from cardtutor import progress
        progress_file.sys = types.SimpleNamespace(platform="emscripten")
        progress_file.ipython_shell = lambda: types.SimpleNamespace(kernel=None)
        progress_file._BROWSER_FOLDER = drive = pathlib.Path("drive")
        assert progress_file.course_folder() is None
        drive.mkdir()
        assert not progress_file.record(progress_file.course_folder(), "suit_of", True)
        assert str(progress()).startswith("1 of ")
    """
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
    assert [path.name for path in (tmp_path / "drive").iterdir()] == [progress_file.FILE_NAME]


def test_a_script_leaves_no_file_even_in_a_course_folder(file):
    code = "from cardtutor import check; assert check('first_click', '5s 7s').passed"
    subprocess.run(
        [sys.executable, "-c", code], check=True, env=os.environ | {"JPY_SESSION_NAME": "a"}
    )
    assert [path.name for path in file.parent.iterdir()] == [".cardlib-course.json"]


def test_plain_jupyter_keeps_progress_beside_the_lessons_and_nbval_does_not(file, monkeypatch):
    Path(".cardlib-course.json").rename("00_start_here.ipynb")
    pass_one()
    assert not file.exists()
    monkeypatch.setenv("JPY_SESSION_NAME", "00_start_here.ipynb")
    pass_one()
    assert file.exists()


def test_two_writers_at_once_lose_nothing(tmp_path):
    code = (
        "import pathlib, sys; from cardtutor.course.progress_file import record\n"
        "print(flush=True); input()\n"
        "for n in range(40): assert not record(pathlib.Path(), f'{sys.argv[1]}{n}', True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    with (
        subprocess.Popen([sys.executable, "-c", code, "a"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", code, "b"], **pipes) as other,
    ):
        for writer in one, other:
            writer.stdout.readline()
        for writer in one, other:
            writer.stdin.write(b"\n")
            writer.stdin.flush()
    assert len(progress_file.read(tmp_path).data["exercises"]) == 80

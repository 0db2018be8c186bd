import errno
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from cardtutor.course import lessons, location
from cardtutor.course.folder import Changes, reset, update
from cardtutor.course.location import MANIFEST


def text(path):
    return path.read_text(encoding="utf-8")


def write_in(path, cell=1):
    notebook = nbformat.read(path, 4)
    notebook.cells[cell].source += "\nmy own work"
    nbformat.write(notebook, path)


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir() if file.suffix != ".lock"}


def test_the_copy_has_every_lesson_and_no_output(mine):
    assert update(mine).added == [path.stem for path in lessons.originals()]
    notebook = nbformat.read(mine / "03_trumps.ipynb", 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].source == "First edition ♥"
    assert (notebook.cells[1].outputs, notebook.cells[1].execution_count) == ([], None)
    assert json.loads(text(mine / MANIFEST))["version"] == 1


def test_a_second_run_adds_a_deleted_lesson_and_touches_nothing_else(mine):
    update(mine)
    write_in(mine / "03_trumps.ipynb")
    before = contents(mine)
    (mine / "playground.ipynb").unlink()
    assert update(mine) == Changes(added=["playground"])
    assert contents(mine) == before


@pytest.mark.parametrize("cell", [0, 1], ids=["prose", "code"])
def test_an_upgrade_refreshes_the_unchanged_and_keeps_the_changed(mine, publish, cell):
    update(mine)
    write_in(mine / "03_trumps.ipynb", cell)
    write_in(mine / "playground.ipynb", cell)
    theirs = text(mine / "03_trumps.ipynb")
    for name in ("00_start_here", "03_trumps", "14_new"):
        publish(name, "Second edition")
    assert update(mine) == Changes(["14_new"], ["00_start_here"], outdated=["03_trumps"])
    assert "Second edition" in text(mine / "00_start_here.ipynb")
    assert text(mine / "03_trumps.ipynb") == theirs
    assert update(mine) == Changes(outdated=["03_trumps"])
    reset("3", mine)
    assert update(mine) == Changes()


def test_running_and_saving_is_not_a_change(mine, publish):
    update(mine)
    path = mine / "03_trumps.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[1].update(execution_count=7, outputs=[new_output("stream", text="ran")])
    notebook.cells.append(new_code_cell(""))
    notebook.metadata.widgets = {}
    path.write_text(nbformat.writes(notebook), encoding="utf-8-sig", newline="\r\n")
    assert update(mine) == Changes()
    assert '"ran"' in text(path)
    publish("03_trumps", "Second edition")
    assert update(mine) == Changes(refreshed=["03_trumps"])


def test_an_old_version_saved_by_a_tab_left_open_is_refreshed_again(mine, publish):
    update(mine)
    in_the_tab = (mine / "03_trumps.ipynb").read_bytes()
    publish("03_trumps", "Second edition")
    update(mine)
    (mine / "03_trumps.ipynb").write_bytes(in_the_tab)
    assert update(mine) == Changes(refreshed=["03_trumps"])


@pytest.mark.parametrize("junk", [b"", b"\xff\x00", b"[]", b'{"cells": [1]}', b'{"cells": [{'])
def test_an_unreadable_lesson_is_kept(mine, junk):
    update(mine)
    (mine / "03_trumps.ipynb").write_bytes(junk)
    assert update(mine) == Changes(unreadable=["03_trumps"])
    assert (mine / "03_trumps.ipynb").read_bytes() == junk


@pytest.mark.parametrize("junk", ["", "[]", '{"version": 1, "lessons": {"a": 1}}', "[" * 5000])
def test_a_damaged_manifest_is_set_aside_and_no_work_is_lost(mine, junk):
    update(mine)
    write_in(mine / "03_trumps.ipynb")
    (mine / MANIFEST).write_text(junk, encoding="utf-8")
    changes = update(mine)
    assert text(changes.damaged_manifest) == junk
    assert "my own work" in text(mine / "03_trumps.ipynb")
    assert update(mine) == Changes(unknown=["03_trumps"])


def test_a_newer_manifest_stops_every_change(mine, publish):
    update(mine)
    (mine / MANIFEST).write_text('{"version": 2}', encoding="utf-8")
    publish("03_trumps", "An older cardlib's edition")
    before = contents(mine)
    for change in (lambda: update(mine), lambda: reset("3", mine)):
        with pytest.raises(ValueError, match="newer cardlib"):
            change()
    assert contents(mine) == before


def fill_the_disk(patch, room_for):
    """After so many files, each is cut off part of the way through."""
    room = iter(range(room_for))

    def fsync(descriptor):
        if next(room, None) is None:
            os.ftruncate(descriptor, 20)
            raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", fsync)


def test_an_interrupted_copy_leaves_no_half_lesson_and_is_finished_next_time(mine, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        fill_the_disk(patch, room_for=2)
        update(mine)
    assert sorted(contents(mine)) == ["00_start_here.ipynb", "03_trumps.ipynb"]
    assert update(mine) == Changes(added=[path.stem for path in lessons.originals()[2:]])


@pytest.mark.parametrize("room_for", [0, 1])
def test_reset_on_a_full_disk_leaves_whole_files_only(mine, monkeypatch, room_for):
    update(mine)
    write_in(mine / "03_trumps.ipynb")
    expected = contents(mine)
    if room_for:
        expected["03_trumps.old-1.ipynb"] = expected["03_trumps.ipynb"]
    fill_the_disk(monkeypatch, room_for)
    with pytest.raises(OSError, match=r"No space.*03_trumps"):
        reset("3", mine)
    assert contents(mine) == expected


@pytest.mark.parametrize("damaged", [False, True])
def test_an_upgrade_on_a_full_disk_changes_nothing(mine, publish, monkeypatch, damaged):
    update(mine)
    publish("03_trumps", "Second edition")
    if damaged:
        (mine / MANIFEST).write_text("damaged, and longer than twenty bytes", encoding="utf-8")
    before = contents(mine)
    fill_the_disk(monkeypatch, room_for=0)
    with pytest.raises(OSError, match="No space"):
        update(mine)
    assert contents(mine) == before


def test_a_folder_brought_from_the_browser_becomes_a_course(mine):
    update(mine)
    write_in(mine / "03_trumps.ipynb")
    (mine / MANIFEST).unlink()
    assert update(mine) == Changes(unknown=["03_trumps"])
    assert location.enclosing(mine) == mine


def test_copies_made_at_once_add_each_lesson_once(mine):
    with ThreadPoolExecutor(4) as pool:
        added = [name for changes in pool.map(update, [mine] * 4) for name in changes.added]
    assert sorted(added) == [path.stem for path in lessons.originals()]


def test_the_originals_and_plain_files_are_not_course_folders(mine):
    with pytest.raises(ValueError, match="original lessons"):
        update(lessons.source_folder())
    mine.touch()
    with pytest.raises(ValueError, match="is a file"):
        update(mine)


def test_reset_keeps_every_earlier_copy(mine):
    update(mine)
    fresh = text(mine / "03_trumps.ipynb")
    for number in (1, 2):
        write_in(mine / "03_trumps.ipynb")
        _, kept = reset("trumps", mine)
        assert kept == mine / f"03_trumps.old-{number}.ipynb"
        assert "my own work" in text(kept)
        assert text(mine / "03_trumps.ipynb") == fresh


def test_reset_of_a_deleted_lesson_has_nothing_to_keep(mine):
    update(mine)
    (mine / "03_trumps.ipynb").unlink()
    assert reset("3", mine) == (mine / "03_trumps.ipynb", None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "03_trumps") for typed in ["3", "03", "03_trumps", "trumps", " Trumps "]),
        *((typed, "03_trumps") for typed in ["03_trumps.ipynb", "03_TRUMPS.IPYNB", "lesson 3"]),
        *((typed, "03_trumps") for typed in ["a/03_trumps.ipynb", r"C:\a\03_trumps.ipynb"]),
        ("0", "00_start_here"),
        ("start-here", "00_start_here"),
        ("StartHere", "00_start_here"),
        ("10", "10_bigger_games"),
        ("mock", "13_mock_interview"),
        ("playground", "playground"),
    ],
)
def test_a_lesson_is_found_as_people_name_it(publish, typed, meant):
    assert lessons.find(typed).stem == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("interview", "more than one lesson: expected one of 11_interview_tricks, 13_mock"),
        ("1", "'1' is not a lesson: expected one of 00_start_here, 03_trumps"),
        ("", "not a lesson"),
        ("04_trumps", "not a lesson"),
    ],
)
def test_an_unclear_lesson_is_refused_with_the_choices(publish, typed, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        lessons.find(typed)


def test_a_range_gives_the_lessons_within_it():
    names = ["00_start_here", "03_trumps", "10_bigger_games", "playground"]
    assert lessons.select("1-10", names) == lessons.select("03 – 12", names) == names[1:3]
    assert lessons.select("03-trumps", names) == ["03_trumps"]
    for typed in ("4-9", "10-3"):
        with pytest.raises(ValueError, match="not a lesson"):
            lessons.select(typed, names)


def test_the_default_folder(mine, tmp_path, monkeypatch):
    assert location.for_command(None) == tmp_path / "my-course"
    monkeypatch.setenv("CARDLIB_STARTED", str(tmp_path / "checkout"))
    assert location.for_command(None) == tmp_path / "checkout" / "my-course"
    update(mine)
    (mine / "notes").mkdir()
    monkeypatch.chdir(mine / "notes")
    assert location.for_command(None) == mine
    assert location.for_command("other") == mine / "notes" / "other"

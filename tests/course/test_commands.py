import pytest

from cardtutor.cli import main
from cardtutor.course import lab
from cardtutor.course.location import MANIFEST


@pytest.fixture
def launches(monkeypatch):
    calls = []
    monkeypatch.setattr(lab, "run", lambda folder, flags: calls.append((folder, flags)))
    return calls


@pytest.mark.parametrize(
    ("line", "name", "flags"),
    [
        ("", "my-course", ""),
        ("--port 8890", "my-course", "--port 8890"),
        ("here --port 8890 --no-browser", "here", "--port 8890 --no-browser"),
        ("--no-browser here", "here", "--no-browser"),
        ("--port=8890 here", "here", "--port=8890"),
        ("--c x", "my-course", "--c x"),
    ],
)
def test_lab_hands_other_flags_on(publish, tmp_path, launches, line, name, flags):
    assert main(["lab", *line.split()]) == 0
    assert launches == [(tmp_path / name, flags.split())]
    assert (tmp_path / name / "00_start_here.ipynb").is_file()


def test_copy_only_starts_nothing(mine, launches):
    assert main(["lab", "--copy-only", str(mine)]) == 0
    assert (mine / MANIFEST).is_file()
    assert not launches


def test_an_upgrade_says_what_it_did_and_what_to_type(mine, publish, capsys):
    main(["lab", str(mine), "--copy-only"])
    path = mine / "03_trumps.ipynb"
    path.write_bytes(path.read_bytes().replace(b"First", b"My"))
    publish("03_trumps", "Second")
    publish("playground", "Second")
    capsys.readouterr()
    main(["lab", str(mine), "--copy-only"])
    _, refreshed, kept, advice = capsys.readouterr().out.splitlines()
    assert refreshed == "Refreshed, as you had not changed them: playground"
    assert kept == "Kept with your changes, though there is a newer version: 03_trumps"
    assert advice.endswith(f'cardlib reset 03_trumps "{mine}"')
    assert main(["reset", "03_trumps", str(mine)]) == 0
    assert "03_trumps.old-1.ipynb" in capsys.readouterr().out


def test_a_newer_cardlibs_folder_still_opens(mine, launches, capsys):
    mine.mkdir()
    (mine / MANIFEST).write_text('{"version": 99}', encoding="utf-8")
    assert main(["lab", str(mine)]) == 0
    assert "newer cardlib" in capsys.readouterr().out
    assert launches == [(mine, [])]


def test_progress_prints_the_overview_of_the_course_that_we_are_in(mine, monkeypatch, capsys):
    from cardtutor.practice.overview import overview

    main(["lab", str(mine), "--copy-only"])
    capsys.readouterr()
    monkeypatch.chdir(mine)
    assert main(["progress"]) == 0
    assert capsys.readouterr().out == f"{overview(mine)}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("progress", "no course in"),
        ("progress source", "no course in"),
        ("reset 3", "no course in"),
        ("reset 99", "'99' is not a lesson"),
        ("lab source/playground.ipynb", "is a file"),
        ("lab source/playground.ipynb/below", "playground.ipynb is a file"),
    ],
)
def test_a_users_error_is_one_plain_line(publish, tmp_path, capsys, line, cause):
    assert main(line.split()) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith("cardlib: ")
    assert cause in message
    assert not (tmp_path / "my-course").exists()

"""The sandbox and the clean-up, tried on files, processes and a server that these tests set up."""

import json
import shutil
import socket
import subprocess
import sys
import sysconfig
import uuid
import venv
from pathlib import Path

import psutil
import pytest

from cardtutor import packages
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.sandbox import launcher as sandbox
from cardtutor.classroom.sandbox.launcher import Launcher, find_launcher
from cardtutor.classroom.sandbox.runner import GraderFailed
from cardtutor.course.lessons import source_folder

SUIT_OF = "def suit_of(card):\n    return card[1]"
BARE = Launcher(why_not="of this test")


@pytest.fixture
def sandboxed(launcher):
    if not launcher.bubblewrap:
        pytest.skip(launcher.why_not)
    return launcher


@pytest.fixture(params=["sandboxed", "bare"])
def either(request):
    return BARE if request.param == "bare" else request.getfixturevalue("sandboxed")


def printed(launcher, code, folder):
    command, environment = launcher.command(code, folder), launcher.environment(folder)
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, check=True)
    return json.loads(done.stdout)


def test_the_network_and_the_teachers_files_are_out_of_reach(mark, sandboxed, tmp_path):
    key = tmp_path / "key.txt"
    key.write_text("key", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as server:
        cells = [
            f"import socket; socket.create_connection({server.getsockname()}, 5)",
            f"open({str(key)!r}).read()",
            f"open({str(key)!r}, 'w').write('changed')",
            "open('mine.txt', 'w').write('scratch')",
            SUIT_OF,
        ]
        inside = mark(*cells, launcher=sandboxed)
        assert len(inside.troubles) == 3
        assert key.read_text(encoding="utf-8") == "key"
        assert mark(*cells, launcher=BARE).troubles == []  # So it is the sandbox that stops them.


def test_of_a_checkout_only_the_package_shows_and_it_is_read_only(sandboxed, tmp_path):
    code = (
        f"import os; print(json.dumps([os.path.exists({__file__!r}), "
        "os.access(cardlib.__file__, os.W_OK), cardlib.__file__]))"
    )
    assert printed(sandboxed, code, tmp_path) == [
        False,
        False,
        str(packages.FOLDERS[0] / "__init__.py"),
    ]


def test_private_files_stay_hidden_even_inside_a_library_folder(sandboxed, tmp_path, monkeypatch):
    library, work = tmp_path / "site-packages", tmp_path / "work"
    for name in ("out/key.txt", "roster.csv", "library.txt"):
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        (library / name).write_text("text", encoding="utf-8")
    work.mkdir()
    monkeypatch.syspath_prepend(library)
    code = (
        f"import pathlib; files = pathlib.Path({str(library)!r}).rglob('*'); "
        "print(json.dumps([file.name for file in files if file.is_file()]))"
    )
    launcher = find_launcher([library / "out", library / "roster.csv"])
    assert launcher.bubblewrap
    assert printed(launcher, code, work) == ["library.txt"]


@pytest.mark.slow
def test_from_a_virtual_environment_that_holds_the_assignment(sandboxed, grades, tmp_path):
    home = tmp_path / "année 1"
    venv.create(home, symlinks=True)
    (library,) = home.glob("lib/*/site-packages")
    for folder in packages.FOLDERS:  # Where a wheel would put them.
        shutil.copytree(folder, library / folder.name)
    shutil.copytree(source_folder(), library / "cardtutor/course/notebooks", dirs_exist_ok=True)
    (library / "others.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    (home / "in").mkdir()
    hidden = [str(home / "out/teacher"), str(home / "in")]
    conditions = f"not any(map(os.path.exists, {hidden})) and {str(library)!r} in cardlib.__file__"
    answer = f"import cardlib, os\nif {conditions}:\n    suit_of = lambda card: card[1]"
    (home / "in/ada.py").write_text(f"def suit_of(card): ...\n{answer}", encoding="utf-8")
    for words in ["assign", "out", "--exercises", "suit_of"], ["grade", "out", "in"]:
        start = "import sys; from cardtutor.cli import main; sys.exit(main())"
        subprocess.run([home / "bin/python", "-c", start, *words], cwd=home, check=True)
    assert grades(home / "out")["ada"]["total"] == "10"


def test_the_environment_is_clean(either, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "1")
    seen = printed(either, "import os; print(json.dumps(dict(os.environ)))", tmp_path)
    assert "TEACHERS_SETTING" not in seen
    assert seen["HOME"] != str(Path.home())


def children(tag):
    found = psutil.process_iter(["cmdline"])
    return [process for process in found if tag in (process.info["cmdline"] or [])]


def test_child_processes_are_ended_daemons_too(mark, either):
    tag = uuid.uuid4().hex
    sleeper = f"[sys.executable, '-c', 'import time; time.sleep(60)', '{tag}']"
    start = f"import subprocess, sys; subprocess.Popen({sleeper}, start_new_session=True)"
    cells = [start, f"subprocess.run([sys.executable, '-c', {start!r}], check=True)"]
    result = mark(*cells[: 2 if sys.platform == "linux" else 1], SUIT_OF, launcher=either)
    assert (result.marks["suit_of"].share, result.troubles) == (1, [])
    assert psutil.wait_procs(children(tag), timeout=20)[1] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limits")
def test_limits_on_processes_and_files(mark):
    result = mark(
        "import subprocess",
        "for child in [subprocess.Popen(['sleep', '20']) for _ in range(40)]: child.wait()",
        "open('big', 'wb').truncate(60_000_000)",
        SUIT_OF,
    )
    assert result.marks["suit_of"].share == 1
    assert "too many processes" in result.troubles[0] and "too large" in result.troubles[1]


def test_without_bubblewrap_grading_says_so_first_and_goes_on(
    cardlib, grades, tmp_path, monkeypatch
):
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    (tmp_path / "ada.py").write_text(SUIT_OF, encoding="utf-8")
    cardlib("assign", tmp_path / "out", "--exercises", "suit_of")
    code, said = cardlib("grade", tmp_path / "out", tmp_path)
    assert code == 0 and "Student code will have your rights" in said.splitlines()[0]
    assert {name: row["total"] for name, row in grades(tmp_path / "out").items()} == {"ada": "10"}


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")
def test_a_bubblewrap_that_refuses_is_reported(tmp_path, monkeypatch):
    fake = tmp_path / "bwrap"
    fake.write_text("#!/bin/sh\necho 'no namespaces' >&2; exit 1", encoding="utf-8")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_launcher() == Launcher(why_not="bubblewrap does not work here (no namespaces)")


def test_a_python_whose_prefix_is_a_link_as_homebrews_is(mark, tmp_path, monkeypatch):
    (tmp_path / "opt").symlink_to(sys.base_prefix)
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "opt"))
    result = mark("import csv, decimal", SUIT_OF, launcher=find_launcher())
    assert (result.marks["suit_of"].share, result.troubles) == (1, [])


def test_a_grader_that_cannot_start_is_found_first_and_no_student_is_blamed(mark, monkeypatch):
    monkeypatch.setattr(sandbox, "_libraries", list)
    with pytest.raises(ClassroomError, match=r"The grader cannot start .*No module named"):
        find_launcher()
    with pytest.raises(GraderFailed, match="before it reached the student's code"):
        mark(SUIT_OF)

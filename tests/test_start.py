"""start.py's decisions, with venv and pip stood in for. tests/install/ runs the real ones."""

import errno
import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


class Machine:
    """start.py in a folder of its own, with a record of what it ran."""

    def __init__(self, folder):
        spec = importlib.util.spec_from_file_location("start", folder / "start.py")
        self.start = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.start)
        self.start.succeeds, self.pip_says = self.succeeds, ""
        self.steps, self.broken, self.interrupt = [], None, False

    def succeeds(self, *command, quiet=False):
        if "venv" in command:
            self.steps.append("venv")
            self.start.PYTHON.parent.mkdir()
            self.start.PYTHON.touch()
        elif "install" in command:
            self.steps.append("pip" + str(command[-1]).removeprefix(str(self.start.ROOT)))
            if "--log" in command:
                command[command.index("--log") + 1].write_text(self.pip_says, encoding="utf-8")
            if self.interrupt:
                raise KeyboardInterrupt
        else:
            return self.start.PYTHON.exists()
        return self.steps[-1] != self.broken

    def set_up(self, extra=""):
        self.steps, self.broken, self.interrupt = [], None, False
        self.start.set_up(extra)
        return self.steps


@pytest.fixture
def machine(tmp_path):
    folder = tmp_path / "checkout"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return Machine(folder)


def test_each_install_happens_once_and_test_tools_only_on_request(machine):
    assert machine.set_up() == ["venv", "pip"]
    assert machine.set_up() == []
    assert machine.set_up("test") == ["pip[test]"]
    assert machine.set_up("test") == machine.set_up() == []


def test_new_requirements_are_installed(machine):
    machine.set_up()
    (machine.start.ROOT / "pyproject.toml").write_text("# newer", encoding="utf-8")
    assert machine.set_up() == ["pip"]


@pytest.mark.parametrize(
    ("broken", "advice"), [("venv", "python3-venv"), ("pip", "network"), (None, "interrupted")]
)
def test_a_failed_set_up_says_what_to_do_and_the_next_starts_afresh(machine, broken, advice):
    machine.broken, machine.interrupt = broken, broken is None
    with pytest.raises(SystemExit, match=f"(?s){advice}.*this again"):
        machine.start.main([])
    assert machine.set_up() == ["venv", "pip"]


@pytest.mark.parametrize(
    ("error", "advice", "not_blamed"),
    [
        (OSError(errno.ENOENT, "No such file or directory", "deep/" * 60), "260", "network"),
        (OSError("[WinError 206] The filename or extension is too long"), "260", "network"),
        (OSError(errno.ENOSPC, "No space left on device"), "disk space", "260 characters"),
    ],
)
def test_windows_limit_on_paths_is_named(machine, monkeypatch, error, advice, not_blamed):
    from pip._internal.commands import install

    monkeypatch.setattr(install, "WINDOWS", True)
    machine.start.WINDOWS, machine.broken = True, "pip"
    machine.pip_says = install.create_os_error_message(error, False, False)
    with pytest.raises(SystemExit, match=advice) as stop:
        machine.start.main([])
    assert not_blamed not in str(stop.value).replace(str(machine.start.ROOT), "")


def test_failing_to_add_the_test_tools_leaves_the_course_working(machine):
    machine.set_up()
    machine.broken = "pip[test]"
    with pytest.raises(SystemExit):
        machine.start.main(["test"])
    assert machine.set_up() == []


def test_a_moved_folder_or_a_lost_python_is_set_up_again(machine, tmp_path):
    machine.set_up()
    machine.start.PYTHON.unlink()
    assert machine.set_up() == ["venv", "pip"]
    assert Machine(machine.start.ROOT.rename(tmp_path / "moved")).set_up() == ["venv", "pip"]


def test_the_users_own_environment_is_used_and_never_deleted(machine):
    machine.start.PYTHON.parent.mkdir(parents=True)
    with pytest.raises(SystemExit, match="Delete or rename"):
        machine.set_up()
    machine.start.PYTHON.write_bytes(b"theirs")
    assert machine.set_up() == ["pip"]
    assert machine.start.PYTHON.read_bytes() == b"theirs"


def test_an_old_python_is_refused_before_any_set_up(machine):
    machine.start.OLDEST = (99, 0)
    with pytest.raises(SystemExit, match="or later, and this is 3"):
        machine.start.main([])
    assert not machine.start.VENV.exists()


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("", "cardlib lab"),
        ("mine --port 8890", "cardlib lab mine --port 8890"),
        ("lab mine", "cardlib lab mine"),
        ("reset 3", "cardlib reset 3"),
        ("test -k trumps", "--dist=loadfile -k trumps"),
        ("site out", "build_site.py out"),
    ],
)
def test_arguments_are_passed_on(machine, monkeypatch, typed, ending):
    def run(*args, **options):
        raise SystemExit(" ".join(args[-1]))

    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "execv", run)
    monkeypatch.setattr("subprocess.call", run)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.chdir(machine.start.ROOT)
    with pytest.raises(SystemExit, match=f"{ending}$"):
        machine.start.main(typed.split())

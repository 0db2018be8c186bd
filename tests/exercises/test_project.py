"""Lesson 15: its checks on files, its two helpers, and the project that a reader ends with."""

import builtins
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from in_a_kernel import run_notebook

from cardlib import showdown
from cardtutor import check, project
from cardtutor.exercises import EXERCISES
from cardtutor.exercises.project import LESSON
from cardtutor.exercises.project.command_line import SEEDS
from cardtutor.exercises.project.files import FileExercise

ROOT = Path(__file__).parents[2]
NOTEBOOK = ROOT / "notebooks" / f"{LESSON}.ipynb"
CELLS = nbformat.read(NOTEBOOK, 4).cells
CREATED = dict(
    found.groups()
    for cell in CELLS
    if (found := re.match(r"(?s)%%create (.*?)\n(.*)", cell.source))
)
FILES = {e.name: e for e in EXERCISES.values() if isinstance(e, FileExercise)}
SOLVED = CREATED | {exercise.file: exercise.worked().code for exercise in FILES.values()}
NEW_DECK = '[rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]'
KEPT_DECK = "seed, kept=tuple(DECK)):\n    deck = list(kept)"
UNCHECKED_SEED = 'parser.parse_args([f"--seed={int(s)}" for s in __import__("sys").argv[2:]])'


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def said(cell):
    return "".join(o.get("text") or o.data["text/plain"] for o in cell.get("outputs", []))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A finished project, in a course with an awkward name and under another project's settings."""
    course = tmp_path / "Zoë's course & co"
    course.mkdir()
    (tmp_path / "conftest.py").write_text("raise SystemExit('leaked')", encoding="utf-8")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.chdir(course)
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    project._folder.cache_clear()
    for name, text in SOLVED.items():
        project.create(name, text)
    yield project.open_project()
    project._folder.cache_clear()


def checked(folder, name, old="", new=""):
    path = folder / FILES[name].file
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new) if old else text + new, encoding="utf-8")
    return check(name, path)


# The checks


@pytest.mark.parametrize("name", FILES)
def test_the_worked_file_passes_and_the_lessons_is_not_attempted(name, folder):
    before, path_before = contents(folder), list(sys.path)
    assert checked(folder, name).passed
    assert contents(folder) == before
    assert sys.path == path_before and not {"dealing", "poker", "play"} & sys.modules.keys()
    file = FILES[name].file
    (folder / file).write_text(CREATED[file] + "\n# only a comment\n", encoding="utf-8")
    assert checked(folder, name).status == "not attempted"


@pytest.mark.parametrize(
    ("name", "old", "new", "told"),
    [
        ("mend_dealing", "list(DECK)", "(DECK or [])", "different deals for one seed"),
        ("mend_dealing", "list(DECK)", "sorted(DECK)", "now gives `Jd 7h Js"),
        ("mend_dealing", "list(DECK)", NEW_DECK, "does not follow `DECK`"),
        ("mend_dealing", "seed):\n    deck = list(DECK)", KEPT_DECK, "does not follow `DECK`"),
        ("mend_dealing", "", "DECK = tuple(DECK)", "still be a list of the 52"),
        ("mend_dealing", "    return", "    print(deck)\n    return", "`deal` prints something"),
        ("poker_tests", '"Kc Ad 2h"', '"Kc Ad 3h"', "no row for K-A-2"),
        ("mend_dealing", "DECK", "CARDS", "still be a list of the 52"),
        ("mend_dealing", "Random(seed)", "Random(4)", "Seed 0 first gave"),
        ("mend_dealing", "deck[:3],", "set(deck[:3]),", "two lists of three cards"),
        ("poker_module", '"A" if a', '"a" if a', "returns `'a'` for `'A'`"),
        ("mend_dealing", "list(DECK)", "DECK.copy", "lost its brackets"),
        ("poker_module", "def winner", "def who_wins", "no `winner(hand_a, hand_b)` yet"),
        ("poker_module", "WORST_FIRST = ", "BEST = ", "define or import `WORST_FIRST`"),
        ("poker_module", "(2, 3, 14)", "(2, 3, 15)", "misses the straight A-2-3"),
        ("poker_module", "", 'check("winner", winner)', "Take the `check` line out"),
        ("poker_module", "", "RUNS = RANKS", "RUNS = RANKS"),
        ("poker_module", "", "print(1)", "importing poker.py prints"),
        ("poker_module", "", "input()", "`input()`"),
        ("poker_module", "", "from cardlib.ui import show", "imports cardlib"),
        ("poker_module", "", "%time 1", "cannot read poker.py: invalid syntax (line "),
        ("command_line", "type=int, ", "", 'the text "4" is another seed'),
        ("command_line", "args.seed is None", "not args.seed", "0 is a seed too"),
        ("command_line", "random.randrange(1_000_000)", "7", "kept choosing 7"),
        ("command_line", "random.randrange(1_000_000)", "None", "a whole number"),
        ("command_line", '"--seed"', '"--sowed"', "unrecognized arguments"),
        ("command_line", "    main()", "    pass", "prints nothing"),
        ("command_line", '__name__ == "__main__"', "True", "importing play.py prints"),
        ("command_line", "*hand_a", "hand_a", "only spaces between its cards"),
        ("command_line", "    main()", "    main(); main()", "once each, in that order"),
        ("command_line", "parser.parse_args()", UNCHECKED_SEED, "crashes with `ValueError`"),
        ("command_line", '"Winner:"', '"Won:"', "starts with `Winner:`"),
        ("command_line", "winner(hand_a, hand_b)", "winner(hand_b, hand_a)", "`Winner: B`"),
        ("command_line", "hand_b))", "hand_b).replace('tie', 'B'))", "`Winner: tie`"),
        ("command_line", "deal(seed)", "deal()", "hand_a, hand_b = deal()"),
        ("poker_tests", '2h", "high card"', '2h", "straight"', "[Kc Ad 2h-straight]`, in"),
        ("poker_tests", '2h", "high card"', '2h", "pair"', 'Kc Ad 2h, whose category is "high'),
        ("poker_tests", "hand.split()", "hand", "expected three different cards"),
        ("poker_tests", "def test_", "def try_", "ran no test"),
        ("poker_tests", "def test_category", "def try_category", "parametrize"),
        ("poker_tests", "def test_all", "def try_all", "only 8 of the 22,100"),
        ("poker_tests", "import pytest", "", "NameError: name 'pytest' is not defined"),
        ("poker_tests", "(hand, expected):", "(hand):", "function uses no argument 'expected'"),
        ("poker_tests", '2h", "high card"', '2h",', "must be equal to the number of values"),
        ("poker_tests", "all_hands()", "all_hands(deck)", "fixture 'deck' not found"),
        pytest.param(
            "poker_tests",
            "assert counts ==",
            'assert counts["flush"] == 1096 or counts ==',
            '"pair"',
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "poker_tests",
            "assert counts ==",
            "assert counts.total() or",
            "just one of the 22,100",
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "poker_tests",
            "()) == expected",
            "())",
            "takes K-A-2 for a straight",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_fault_in_a_file_is_named(name, old, new, told, folder):
    report = checked(folder, name, old, new)
    assert not report.passed
    assert told in str(report)


@pytest.mark.parametrize(
    "mend", ["DECK[:]", "DECK.copy()", "[card for card in DECK]", "__import__('copy').copy(DECK)"]
)
def test_a_mend_that_passes_leaves_nbval_something_to_catch(mend, folder):
    assert checked(folder, "mend_dealing", "list(DECK)", mend).passed
    names = {}
    exec((folder / "dealing.py").read_text(encoding="utf-8") + "\nDECK.sort()\n", names)
    assert names["deal"](4)[0] == ["Jd", "7h", "Js"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("dealing.py", CREATED["dealing.py"], "`test_a_seed_replays_its_deal`, in test_dealing.py"),
        ("poker.py", CREATED["poker.py"], "in test_poker.py, fails on your own code"),
        ("test_more.py", "import nothing_like_it", "No module named 'nothing_like_it'"),
        ("pytest.ini", "[pytest]\naddopts = --loud", "unrecognized arguments: --loud"),
    ],
    ids=["unmended", "no category", "another test file", "bad settings"],
)
def test_the_last_check_fails_when_pytest_does(file, text, told, folder):
    (folder / file).write_text(text, encoding="utf-8")
    report = checked(folder, "poker_tests")
    assert report.status == "failed"
    assert told in str(report)


def test_a_wrong_winner_is_traced_to_its_file(folder):
    checked(folder, "poker_module", '"A" if a > b else "B"', '"B" if a > b else "A"')
    assert "The `winner` in poker.py returns `'A'`" in str(checked(folder, "command_line"))


def test_the_course_cannot_be_imported_through_another_file(folder):
    (folder / "helpers.py").write_text("import cardlib, poker", encoding="utf-8")
    assert checked(folder, "mend_dealing").passed
    assert "helpers.py imports cardlib" in str(
        checked(folder, "poker_module", "", "import helpers")
    )


def test_a_file_cannot_use_what_only_ipython_has(folder, monkeypatch):
    monkeypatch.setattr(builtins, "display", len, raising=False)
    assert "Take the `display` line out" in str(checked(folder, "poker_module", "", "display('')"))
    assert builtins.display is len


def test_an_edit_in_a_package_of_the_project_is_seen(folder):
    (folder / "extras").mkdir()
    (folder / "extras" / "names.py").write_text("PAIR = 1", encoding="utf-8")
    assert checked(folder, "mend_dealing", "", "from extras.names import PAIR").passed
    (folder / "extras" / "names.py").write_text("", encoding="utf-8")
    assert "ImportError" in str(checked(folder, "mend_dealing"))


def test_an_endless_loop_is_stopped_and_the_kernel_is_left_as_it_was(folder, monkeypatch):
    monkeypatch.setattr("cardtutor.checker.watchdog.SECONDS_PER_CALL", 0.3)
    before = Path.cwd(), list(sys.path), sys.argv, dict(os.environ)
    (folder / "poker.py").write_text("while True:\n    pass", encoding="utf-8")
    for name in "poker_module", "command_line", "poker_tests":
        assert checked(folder, name).status == "stopped"
    assert (Path.cwd(), sys.path, sys.argv, dict(os.environ)) == before


def test_a_path_that_is_not_the_file_is_refused(folder):
    assert "PROJECT / " in str(check("poker_module", len))
    assert "%%create poker.py" in str(check("poker_module", folder / "gone" / "poker.py"))


def test_the_seeds_and_the_round_in_the_prose():
    names = {}
    exec(SOLVED["dealing.py"], names)
    assert {showdown(*names["deal"](seed)).winner for seed in SEEDS} == {"A", "B", "tie"}
    a, b = names["deal"](4)
    shown = f"Seed: 4\nA: {' '.join(a)}\nB: {' '.join(b)}\nWinner: {showdown(a, b).winner}\n"
    assert any(shown in cell.source for cell in CELLS)
    assert [list(map(str, cards)) for _, cards in EXERCISES["deleted_cell"].rows] == [a, b]


def test_the_prose_reads_the_stored_failures():
    outputs, prose = "".join(map(said, CELLS)), "".join(cell.source for cell in CELLS)
    for words in ".F", "At index 0 diff", "test_dealing.py:12", "1 failed, 1 passed":
        assert words in outputs and f"{words}`" in prose
    new, stored = re.search(r"gives A `(.*?)`, where the notebook stored `(.*?)`", prose).groups()
    assert "Cell outputs differ" in outputs and f"- {new}\n  + {stored}\n" in outputs


# The helpers


def test_create_keeps_what_is_there_and_stays_in_the_project(folder):
    (folder / "poker.py").write_bytes(b"")
    before = contents(folder), contents(folder.parent)
    assert "left as it is" in str(project.create("poker.py", "new"))
    for name in "", "../poker.py", "a b.py":
        assert "Give a file's name" in str(project.create(name, "new"))
    assert (contents(folder), contents(folder.parent)) == before


def test_a_command_uses_this_python_and_only_the_projects_settings(folder, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    before = contents(folder)
    project.terminal("python -m pytest -p no:cacheprovider")
    assert re.search(r"\n15 passed in [\d.]+ s ◷\n$", capsys.readouterr().out)
    assert contents(folder) == before
    with pytest.raises(ValueError, match="such as 'python play"):
        project.terminal("pytest")


def test_a_browser_runs_the_commands_in_process_and_sees_each_edit(folder, capsys):
    def in_a_browser(command):
        return project._in_a_browser(command.split(), folder, "nbval" in command)

    assert "2 passed" in in_a_browser("-m pytest test_dealing.py")
    assert in_a_browser("play.py --seed 4").endswith("Winner: B\n")
    assert "invalid int value" in in_a_browser("play.py --seed banana")
    assert "a browser cannot" in in_a_browser("-m pytest --nbval")
    (folder / "dealing.py").write_text(CREATED["dealing.py"], encoding="utf-8")
    assert "1 failed, 1 passed" in in_a_browser("-m pytest test_dealing.py")
    (folder / "poker.py").write_text("1 / 0", encoding="utf-8")
    assert "poker.py, line 1: 1 / 0" in in_a_browser("play.py")


def test_without_nbval_it_says_how_to_get_it(folder, monkeypatch, capsys):
    monkeypatch.setattr(project, "find_spec", lambda name: None)
    project.terminal("python -m pytest --nbval")
    assert "%pip install nbval" in capsys.readouterr().out


# The whole


@pytest.mark.slow
def test_running_the_lesson_again_keeps_the_readers_files(folder):
    with (folder / "README.md").open("a", encoding="utf-8") as readme:
        readme.write("- My own decision.\n")
    before = contents(folder)
    notebook = nbformat.read(NOTEBOOK, 4)
    run_notebook(notebook, folder.parent)
    assert contents(folder) == before | {".pytest_cache": False}
    outputs = "\n".join(map(said, notebook.cells))
    assert re.findall(r"^(\w+): passed", outputs, re.MULTILINE) == list(FILES)
    assert "Cell outputs differ" in outputs and "15 passed" in outputs


@pytest.mark.slow
def test_the_finished_project_does_what_its_readme_says(folder):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    commands = re.findall(r"^    python (?!-m pip)(.*?) *(?:#.*)?$", SOLVED["README.md"], re.M)
    assert len(commands) == 3
    for command in commands:
        done = subprocess.run(
            [sys.executable, *command.split()], cwd=folder, env=env, stdout=subprocess.PIPE
        )
        assert done.returncode == 0, done.stdout
    assert b"16 passed" in done.stdout
    assert not [name for name, text in SOLVED.items() if "cardlib" in text]

"""What passes its self-checks in Jupyter earns those marks, or has a note that names the cause."""

import os
import subprocess
import sys

import pytest

from cardlib import PokerRules, TrickRules
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.documents import Document
from cardtutor.classroom.intake.submissions import Submission, Upload
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import Loss
from cardtutor.classroom.sandbox import runner
from cardtutor.classroom.sandbox.runner import Limits
from cardtutor.classroom.sandbox.statements import restore_colab
from cardtutor.exercises import EXERCISES

SET_UP = "from cardtutor import check, hint, trace"
SUIT_OF = "def suit_of(card):\n    return card[1]"
IS_RED = "def is_red(card):\n    return card[1] in 'hd'"
CHECK = 'check("suit_of", suit_of)'
READS_PLACE = "PLACE = 1\ndef suit_of(card):\n    return card[PLACE]"


def shares(result):
    return [mark.share for mark in result.marks.values()]


@pytest.fixture
def runs(monkeypatch):
    """The jobs that were run."""
    jobs, real = [], runner.run
    monkeypatch.setattr(runner, "run", lambda job, *more: jobs.append(job) or real(job, *more))
    return jobs


def test_later_cells_cannot_spoil_what_a_self_check_saw(mark):
    result = mark(
        SET_UP,
        "import functools\nPLACE = 1\n@functools.cache\ndef suit_of(card):\n    return card[PLACE]",
        CHECK,
        "class Colour:\n    def of(self, card):\n        return card[1] in RED\n"
        "def is_red(card):\n    return Colour().of(card)",
        "RED = 'hd'\ncheck('Is red', is_red)",
        "RANKS = list('23456789TJQKA')\ndef rank_value(card):\n    return RANKS.index(card[0]) + 2",
        "check('rank_value', rank_value)",
        "PLACE, RED = 0, 'c'\nRANKS.reverse()",
        exercises=["rank_value", "is_red", "suit_of"],
    )
    assert (shares(result), result.notes) == ([1, 1, 1], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        [READS_PLACE, CHECK, "PLACE = 0"],
        [READS_PLACE, CHECK, "del PLACE"],
        [f"{READS_PLACE}\n{CHECK}; PLACE = 0"],
        [SUIT_OF, "trace('suit_of', suit_of)"],
        [SUIT_OF.replace("card[1]", "max(card[1:])"), CHECK, "def max(x): return 0"],
        ["check('suit_of', lambda card: card[1])"],
        ["def mine(card): return card[1]", "check('suit_of', mine)"],
        ["def suit_of(card): return pick(card)", CHECK, "def pick(card): return card[1]"],
        [SUIT_OF, CHECK, "check('suit_of', lambda card: 'h')"],
        ["N = 0\ndef suit_of(c):\n    while N: pass\n    return c[1]", CHECK, "N = 1"],
        [f"%%writefile mine.py\n{SUIT_OF}", "from mine import *", CHECK],
        [f"%%writefile mine.py\n{SUIT_OF}", "%run mine.py", CHECK],
        ["x = 1", "%time PLACE = x", "def suit_of(card): return card[PLACE]"],
        ["from IPython import get_ipython", f"if get_ipython():\n    exec({SUIT_OF!r})"],
        ["from __future__ import annotations", SUIT_OF.replace("card)", "card: Unknown)")],
        [
            "import dataclasses, pickle\n@dataclasses.dataclass\nclass C:\n    suit: 'str'",
            "def suit_of(card): return pickle.loads(pickle.dumps(C(card[1]))).suit",
        ],
    ],
)
def test_other_notebooks_that_work_in_jupyter(mark, cells):
    result = mark(SET_UP, "def suit_of(card): ...", *cells, exercises=["suit_of"], exercise=2)
    assert (shares(result), result.notes) == ([1], [])


def test_a_plain_worksheet_is_run_once_even_if_it_is_wrong(mark, runs):
    wrong = "def suit_of(card):\n    return 'h'"
    result = mark(SET_UP, wrong, CHECK, f"RED = 'hd'\n{IS_RED}", "check('is_red', is_red)")
    assert (shares(result), len(runs)) == ([0, 1], 1)


def test_a_blank_stub_in_a_lesson_has_no_note_and_no_second_run(mark, runs):
    lesson = "import cardlib\ncardlib.evaluate('2c 3c 4c')\ndef looks_straight(hand): return True"
    result = mark(lesson, "def is_straight(hand): ...", exercises=["is_straight"])
    assert (result.marks["is_straight"].cause, result.notes) == (Loss.NOT_ATTEMPTED, [])
    assert len(runs) == 1


def test_a_definition_after_the_self_check_counts_and_both_are_told(mark):
    result = mark(SET_UP, SUIT_OF, CHECK, "def suit_of(card):\n    return 'h'", IS_RED)
    note = "suit_of is defined again after its self-check. The last definition is marked."
    assert (shares(result), result.notes, result.for_student) == ([0, 1], [note], [note])


def test_a_self_check_without_the_house_rules_is_named(launcher):
    assignment = Assignment("T", {"is_straight": 1}, TrickRules(), PokerRules(ace="high only"))
    cells = [SET_UP, EXERCISES["is_straight"].worked().code, "check('is_straight', is_straight)"]
    document = Document("hw.ipynb", 0, is_notebook=True, code=dict(enumerate(cells, start=1)))
    submission = Submission("ada", uploads=[Upload("hw.ipynb", 0, [document])])
    result = Marker(assignment, launcher, Limits()).mark(submission)
    assert shares(result) < [1]
    assert result.notes == result.for_student
    assert "not given this worksheet's house rules" in result.notes[0]


def test_what_is_missing_here_is_named_to_the_teacher(mark):
    result = mark(
        "import no_such_library as lib\ndef suit_of(card):\n    return lib.last(card)",
        "RED = []\nRED.extend(open('red.txt').read())\ndef is_red(card): return card[1] in RED",
        "def rank_value(card):\n    import another_library",
        exercises=["suit_of", "is_red", "rank_value"],
    )
    causes = [Loss.NEEDS_ANOTHER, Loss.WRONG_ANSWERS, Loss.CRASH]
    assert [mark.cause for mark in result.marks.values()] == causes
    for named in ("No module named 'no_such_library'", "'red.txt'", "import another_library"):
        assert sum(named in note for note in result.notes) == 1
    assert result.for_student == []


def test_the_output_of_a_shell_command_is_not_made_up(mark):
    result = mark("RED = !echo hd", "def is_red(c): return c[1] in str(RED)", SUIT_OF)
    assert "`!` commands are not run" in result.notes[0]


def test_a_star_import_that_fails_is_named(mark):
    (note,) = mark("from answers import *", SUIT_OF).notes
    assert "It may come from an import that failed" in note and "named 'answers'" in note


def test_each_loss_has_its_cause(mark):
    answers = {
        "suit_of": ("def suit_of(card)\n    return card[1]", Loss.SYNTAX_ERROR),
        "is_red": ("def is_red(card):\n    print(card[1] in 'hd')", Loss.PRINTS),
        "rank_value": ("def rank_value(card):\n    return int(card[0])", Loss.CRASH),
        "highest": ("def highest(cards):\n    max(cards)", Loss.RETURNS_NOTHING),
        "is_pair": ("def is_pair():\n    return True", Loss.WRONG_PARAMETERS),
        "is_straight": ("# def is_straight(hand):\n#     return True", Loss.NOT_RUN),
        "category": ("def category(hand): ...", Loss.NOT_ATTEMPTED),
        "winner": ("", Loss.NOT_FOUND),
        "deal": ("def deal(seed):\n    input()", Loss.STOPPED),
    }
    result = mark(*(code for code, _ in answers.values()), exercises=answers)
    assert [mark.cause for mark in result.marks.values()] == [c for _, c in answers.values()]


COLAB = f'''"""hw.ipynb

Automatically generated by Colab.
"""

# Commented out IPython magic to ensure Python compatibility.
# %matplotlib inline
{IS_RED}

# Commented out IPython magic to ensure Python compatibility.
# %%time
# def suit_of(card):
#     # The second character.
#
#     return card[1]

# print("a comment")
'''


def test_only_the_cell_that_colab_commented_out_is_restored():
    restored = restore_colab(COLAB)
    assert "\n%%time\ndef suit_of(card):\n    # The second character.\n\n    return" in restored
    assert "# %matplotlib" in restored and '# print("a comment")' in restored
    assert restored.count("\n") == COLAB.count("\n")


def test_colabs_download_and_the_files_handed_in_beside_a_notebook(
    cardlib, grades, notebook, tmp_path
):
    reads = "RED = open('red.bin', 'rb').read()[2:].decode()\n"
    reads += "def is_red(card):\n    return card[1] in RED"
    files = {
        "alpha_1_11_hw.py": COLAB.encode(),
        "beta_2_21_hw.ipynb": notebook(SET_UP, "from answers import *", CHECK),
        "beta_2_22_answers.py": f"{SUIT_OF}\n{IS_RED}".encode(),
        "gamma_3_31_hw.ipynb": notebook("from helpers import suit_of", reads),
        "gamma_3_32_helpers-1.py": SUIT_OF.encode(),
        "gamma_3_33_red.bin": b"\x80\0hd",
        "delta_4_41_hw.py": f"open('key.png')\n{SUIT_OF}".encode(),
        "delta_4_42_key.png": b"\x89PNG",
    }
    (tmp_path / "in").mkdir()
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    cardlib("assign", tmp_path / "out", "--exercises", "suit_of,is_red")
    cardlib("grade", tmp_path / "out", tmp_path / "in")
    totals = {name: row["total"] for name, row in grades(tmp_path / "out").items()}
    assert totals == {"alpha": "20", "beta": "20", "gamma": "20", "delta": "10"}
    assert "names key.png, which it does not have" in grades(tmp_path / "out")["delta"]["notes"]


def test_a_helper_file_cannot_hide_the_use_of_the_checker(launcher):
    helper = "from cardtutor.exercises import find\nsuit_of = find('suit_of').program(None)"
    cells = {1: "import helper\ndef suit_of(card): return helper.suit_of(card)"}
    documents = [
        Document("hw.ipynb", 0, is_notebook=True, code=cells),
        Document("helper.py", 0, code={1: helper}, content=helper.encode()),
    ]
    submission = Submission("ada", uploads=[Upload("hw.zip", 0, documents)])
    result = Marker(Assignment("T", {"suit_of": 1}), launcher, Limits()).mark(submission)
    assert (result.status, result.marks["suit_of"].cause) == ("flagged", Loss.BORROWED)


def test_a_fault_in_the_judge_gives_no_mark(mark, monkeypatch):
    monkeypatch.setattr(type(EXERCISES["suit_of"]), "judge", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        mark(SUIT_OF)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it needs to pin a processor")
def test_thorough_tests_earn_the_same_on_a_crowded_processor(cardlib, grades, tmp_path):
    # Each call works for about 2 s, so with eight at once it lasts longer than the 10 s allowed.
    slow = "    import time\n    start = time.process_time()\n"
    slow += "    while not DONE and time.process_time() < start + 2: pass\n    DONE.append(1)\n"
    head, _, body = EXERCISES["test_clash"].worked().code.rpartition("(clash):\n")
    (tmp_path / "in").mkdir()
    for number in range(8):
        text = f"DONE = []\n{head}(clash):\n{slow}{body}\n# {number}"
        (tmp_path / f"in/{'abcdefgh'[number]}_sample.py").write_text(text, encoding="utf-8")
    cardlib("assign", tmp_path / "out", "--exercises", "test_clash")
    pin = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); "
    start = pin + "from cardtutor.cli import main; main()"
    words = ["grade", "out", "in", "--jobs", "8"]
    subprocess.run([sys.executable, "-c", start, *words], cwd=tmp_path, check=True)
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["10"] * 8

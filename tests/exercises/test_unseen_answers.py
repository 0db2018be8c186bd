"""Answers that were written from the lessons alone. See answers/README.md."""

import os
import re
import tomllib
from pathlib import Path

import nbformat
import pytest

from cardtutor import check
from cardtutor.exercises import EXERCISES

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
SETS = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((HERE / "answers").glob("*.toml"))
}
PROJECT_LESSON = HERE.parents[1] / "notebooks" / "15_notebook_to_project.ipynb"
CREATED = dict(
    found.groups()
    for cell in nbformat.read(PROJECT_LESSON, 4).cells
    if (found := re.match(r"(?s)%%create (.*?)\n(.*)", cell.source))
)
FILE_EXERCISES = ["mend_dealing", "poker_module", "command_line", "poker_tests"]
# These groups are the slowest to check, so only a sample of each runs unless ALL_ANSWERS is set.
SAMPLES = {
    ("poker_module", "working"): ["dataclass", "stubs_left"],
    ("poker_tests", "working"): ["fixture"],
    ("poker_tests", "broken"): ["no_table", "no_low_row", "no_assert", "misnamed", "same_name"],
    ("poker_tests-2", "working"): ["bare_minimum", "import_module"],
    ("poker_tests-2", "broken"): ["four_counts", "comma_for_equals"],
}

# Every other broken answer fails.
OTHER_STATUSES = {
    ("card_picker", "outside"): "not checked",
    ("play", "interleaved"): "not checked",
    ("mend_dealing", "unchanged"): "not attempted",
    ("poker_module", "empties_hand"): "passed",  # Its label is wrong.
    ("my_picker-2", "menus_outside"): "not checked",
    # The lessons have since stopped asking for what these two get wrong.
    ("play-2", "debug_deck"): "passed",
    ("my_picker-2", "red_stays"): "passed",
}
# Faults that are easy to miss, or to blame on something else.
MESSAGES = {
    ("poker_tests-2", "four_counts"): '"high card" in place of "pair"',
    ("play", "wrong_labels"): "labelled B and then A",
    ("play", "interleaved"): "three cards side by side",
    ("card_picker", "example"): 'also names "As"',
    ("my_picker", "old_warning"): "or it is never cleared",
    ("my_picker", "silent"): "no message appears",
    ("mend_dealing", "resets_first"): "leaves `DECK` changed",
    ("mend_dealing", "seed_four"): "with the seed that it is given",
    ("poker_module", "stub_wins"): "defines `winner` at line",
    ("command_line", "swapped"): "so look in play.py",
    ("command_line", "no_tie"): "so look in play.py",
    ("command_line", "parses_at_import"): "reads the command line",
    ("poker_tests", "same_name"): "defines `test_category` at line",
}


def source_of(name, label, key):
    answers = SETS[name]
    answer = answers[label][key]
    code = answer.get("code") or answers["working"][answer["like"]]["code"]
    swap = answer.get("swap", [])
    for old, new in zip(swap[::2], swap[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return answers.get("given", "") + code


def project_up_to(name, source, folder):
    """Write the lesson's files as far as this exercise's, with the earlier exercises solved."""
    solved = {EXERCISES[one].file: EXERCISES[one].worked().code for one in FILE_EXERCISES}
    for file, text in (CREATED | solved).items():
        if file == EXERCISES[name].file:
            break
        (folder / file).write_text(text, encoding="utf-8")
    path = folder / EXERCISES[name].file
    path.write_text(source, encoding="utf-8")
    return path


def checked(file, label, key, folder):
    source = source_of(file, label, key)
    name = file.removesuffix("-2")
    if name in FILE_EXERCISES:
        return check(name, project_up_to(name, source, folder))
    names = {}
    exec(source_of("poker_module", "working", "model") + source, names)
    return check(name, names[name])


def labelled(label):
    samples = {} if os.environ.get("ALL_ANSWERS") else SAMPLES
    return [(name, key) for name in SETS for key in samples.get((name, label), SETS[name][label])]


@pytest.mark.parametrize(("name", "key"), labelled("working"))
def test_a_working_answer_passes(name, key, tmp_path):
    report = checked(name, "working", key, tmp_path)
    assert report.passed, report


@pytest.mark.parametrize(("name", "key"), labelled("broken"))
def test_a_broken_answer_does_not(name, key, tmp_path):
    report = checked(name, "broken", key, tmp_path)
    assert report.status == OTHER_STATUSES.get((name, key), "failed"), report
    if (name, key) in MESSAGES:
        assert MESSAGES[name, key] in str(report)

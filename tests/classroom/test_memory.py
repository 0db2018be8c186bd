import os
import pickle
from dataclasses import fields, replace
from hashlib import sha256

import pytest

from cardtutor.checker.report import Cause
from cardtutor.classroom.assignment import MANIFEST
from cardtutor.classroom.intake.documents import Document
from cardtutor.classroom.intake.submissions import Submission, Upload
from cardtutor.classroom.results.memory import CACHE, Memory

WORK = Submission("ada", uploads=[Upload("hw.ipynb", 0, [Document("hw.ipynb", 0)])])
CELLS = [
    "def suit_of(card):\n    print(card)\n    return card[2]",
    "def is_red(card):\n    return card[1] == 'h'",
    "def highest(cards):\n    return max(cards)",
    "def straight_tests(is_straight):\n    assert is_straight(['4s', '5h', '6d'])",
]


@pytest.fixture(autouse=True)
def manifest(tmp_path):
    (tmp_path / MANIFEST).parent.mkdir()
    (tmp_path / MANIFEST).touch()


def test_a_result_comes_back_whole(mark, tmp_path):
    result = mark(*CELLS, exercises=["suit_of", "is_red", "highest", "straight_tests"])
    memory = Memory(tmp_path, None)
    memory.keep(WORK, replace(result, repeatable=True))
    memory.save()
    again = Memory(tmp_path, None).recall(WORK)

    assert again.notes == result.notes
    assert result.marks["straight_tests"].report.survivors and result.marks["is_red"].report.found
    for name, first in result.marks.items():
        second = again.marks[name]
        assert replace(second, report=None) == replace(first, report=None)
        assert second.report._repr_html_() == first.report._repr_html_()
        for field in fields(first.report):
            old, new = getattr(first.report, field.name), getattr(second.report, field.name)
            if field.name == "survivors":
                old, new = ([(m.key, m.name, m.advice) for m in each] for each in (old, new))
            assert new == old


def test_it_comes_back_where_python_pickles_an_enum_by_its_name(mark, tmp_path, monkeypatch):
    """As Debian 12's Python 3.11.2 does."""
    monkeypatch.setattr(Cause, "__reduce_ex__", lambda cause, _: (getattr, (Cause, cause.name)))
    memory = Memory(tmp_path, None)
    memory.keep(WORK, replace(mark(*CELLS, exercises=["suit_of"]), repeatable=True))
    memory.save()
    assert Memory(tmp_path, None).recall(WORK).marks["suit_of"].report.cause is Cause.RAISED


def test_loading_the_file_calls_nothing_but_plain_data(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    data = pickle.dumps({"key": MakesAFolder()})
    digest = sha256(Memory(tmp_path, None)._setup + data).digest()
    (tmp_path / CACHE).write_bytes(digest + data)
    assert Memory(tmp_path, None).recall(WORK) is None
    assert not (tmp_path / "made").exists()

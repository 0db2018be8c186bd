"""What release c248b87 stored and documented. make_fixtures.py made the zip; never remake it.

These tests use public names and commands only, and pin facts rather than wording.
"""

import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The current folder, as a learner and a teacher left it."""
    shutil.unpack_archive(HERE / "c248b87.zip", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path

"""What each release stored and documented. make_fixtures.py made the zips; never remake one.

These tests use public names and commands only, and pin facts rather than wording. They import
from the paths that those releases documented.
"""

import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(params=["c248b87", "c8d0733"])
def release(request):
    return request.param


@pytest.fixture
def desk(release, tmp_path, monkeypatch):
    """The current folder, as a learner and a teacher left it."""
    shutil.unpack_archive(HERE / f"{release}.zip", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path

import csv
import io
import json
import zipfile
from contextlib import redirect_stderr, redirect_stdout

import pytest

from cardlib import PokerRules, TrickRules
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.documents import Document
from cardtutor.classroom.intake.submissions import Submission, Upload
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.sandbox.launcher import find_launcher
from cardtutor.classroom.sandbox.runner import Limits
from cardtutor.cli import main


@pytest.fixture(scope="session")
def notebook():
    """A notebook's bytes from its cells: code, or (type, source)."""

    def build(*cells, **metadata):
        pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
        cells = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in pairs]
        content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(content, ensure_ascii=False).encode()

    return build


@pytest.fixture(scope="session")
def zipped():
    """A zip's bytes from {name: bytes}."""

    def build(files):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return stream.getvalue()

    return build


@pytest.fixture(scope="session")
def cardlib():
    """Run the command, and give back its exit code and what it printed."""

    def run(*words):
        printed = io.StringIO()
        with redirect_stdout(printed), redirect_stderr(printed):
            code = main([str(word) for word in words])
        return code, printed.getvalue()

    return run


@pytest.fixture(scope="session")
def grades():
    """An assignment's grades.csv, by student."""

    def read(out):
        with (out / "results" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return read


@pytest.fixture(scope="session")
def launcher():
    return find_launcher()


@pytest.fixture(scope="session")
def mark(launcher):
    """Mark one notebook's cells. The default exercises are the two that are quickest to check."""

    def run(*cells, exercises=("suit_of", "is_red"), launcher=launcher, **limits):
        assignment = Assignment("Test", dict.fromkeys(exercises, 10), TrickRules(), PokerRules())
        document = Document("hw.ipynb", 0, is_notebook=True, code=dict(enumerate(cells, start=1)))
        submission = Submission("ada", uploads=[Upload("hw.ipynb", 0, [document])])
        return Marker(assignment, launcher, Limits(**limits)).mark(submission)

    return run

"""The zip of a learner's work. The browser runs this same file."""

import io
import runpy
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from site_lite import EXTENSION

answer = runpy.run_path(EXTENSION / "static" / "archive.py")["answer"]
WORK = [("03_trumps.ipynb", b"{}"), ("mes idées/été.py", "♠".encode())]


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_download_comes_back_whole():
    assert answer("unpack", answer("pack", WORK)["result"]) == {"result": WORK}


@pytest.mark.parametrize("folder", ["", "my-course/", "Downloads/cardlib-work 2/"])
def test_a_folder_zipped_by_hand_gives_the_same_files(folder):
    litter = [f"{folder}.ipynb_checkpoints/a.ipynb", "__MACOSX/._a.ipynb", "empty/", "../a.ipynb"]
    files = [(folder + name, content) for name, content in WORK] + [(n, b"") for n in litter]
    assert answer("unpack", zipped(files)) == {"result": WORK}


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (lambda: b"{}", "not a zip file"),
        (lambda: zipped(WORK)[:-30], "not a zip file"),
        (lambda: zipped([("photo.png", b"")]), "no notebook"),
        (lambda: zipped([("a.ipynb", bytes(10**8 + 1))]), "more than 100 MB"),
    ],
)
def test_anything_else_is_refused_with_its_cause(packed, cause):
    assert cause in answer("unpack", packed())["error"]

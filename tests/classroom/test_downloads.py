import os
import struct
import zipfile

import pytest

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake import downloads
from cardlib.classroom.intake.downloads import Allowance, open_download
from cardlib.classroom.intake.submissions import choose, gather, helpers

STUB = "def category(hand):\n    ..."
ANSWER = "def category(hand):\n    return 'pair'"
CODE = ANSWER.encode()


@pytest.fixture
def read(tmp_path, zipped):
    def read(files):
        path = tmp_path / "download.zip"
        path.write_bytes(files if isinstance(files, bytes) else zipped(files))
        with open_download(path) as found:
            return gather(found, "poker.ipynb")

    return read


def chosen(submission):
    return choose(submission, {"category": STUB})


def test_canvas_names(read):
    found = read(
        {
            "exampleada_101_9001_hw_2_final.py": CODE,
            "sampleben_LATE_102_9002_hw.py": CODE,
            "müllerzoë_103_text.html": b"<html>",
            "van_testcy_104_link.html": b"<html>",
            "anon_aB3x9_9005_hw.py": CODE,
            "LATE_anon_Zz001_9006_hw.py": CODE,
            "नमूना_107_9007_hw.py": CODE,
        }
    )
    assert [(s.name, s.system, s.id, s.late) for s in found] == [
        ("exampleada", "canvas", "101", False),
        ("sampleben", "canvas", "102", True),
        ("müllerzoë", "canvas", "103", False),
        ("van_testcy", "canvas", "104", False),
        ("anon_aB3x9", "canvas", "anon_aB3x9", False),
        ("anon_Zz001", "canvas", "anon_Zz001", True),
        ("नमूना", "canvas", "107", False),
    ]
    assert chosen(found[0]).document.name == "hw_2_final.py"
    assert chosen(found[2]).note == "the online entry is a web page."


@pytest.mark.parametrize("joint", ["_/", "/", "_"])
def test_moodle_names_in_old_new_and_flat_downloads(read, joint):
    found = read({f"Sam Twin_{id}_assignsubmission_file{joint}hw.py": CODE for id in (7, 8)})
    assert [(s.name, s.system, s.id) for s in found] == [
        ("Sam Twin", "moodle", "7"),
        ("Sam Twin", "moodle", "8"),
    ]
    assert chosen(found[0]).document.name == "hw.py"


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["ada.py", "ada (1).py", "Ben Sample/hw.py"], ["ada", "Ben Sample"]),
        (["hw.py", "hw (1).py", "poker (2).py"], ["hw.py", "hw (1).py", "poker (2).py"]),
        (["class/week 1/ada.py", "class/week 1/ben.py"], ["ada", "ben"]),
        (["ada/hw.py", "ada/notes.py"], ["ada"]),
        (["ada_2030_10_hw.py", "ben_2030_10_hw.py"], ["ada_2030_10_hw", "ben_2030_10_hw"]),
        (["../../ada.py", "/ben.py", "cy\\hw.py"], ["ada", "ben", "cy"]),
        (["Zoe\u0308.py", "李试.py"], ["Zoë", "李试"]),
        (["ada.py", "__MACOSX/._ada.py", ".DS_Store", ".ipynb_checkpoints/ben.py"], ["ada"]),
    ],
)
def test_plain_names(read, names, students):
    assert [submission.name for submission in read(dict.fromkeys(names, CODE))] == students


def test_a_class_zip_left_inside_a_zip_is_opened(read, zipped):
    inner = zipped({"ada_1_11_hw.py": CODE, "ben_2_12_hw.py": CODE})
    assert [submission.name for submission in read({"submissions.zip": inner})] == ["ada", "ben"]


def test_utf8_names_in_a_zip_that_does_not_say_so(read, zipped):
    unmarked = zipped({"ZoXX.py": CODE}).replace(b"ZoXX", "Zoë".encode())
    assert read(unmarked)[0].name == "Zoë"


@pytest.mark.parametrize("name", ["hw (1).ipynb", "hw.ipynb.json", "HW.IPYNB", "hw.txt", "hw"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_is_known_by_its_content(read, notebook, name, encoding):
    data = notebook(ANSWER + "  # ♠♥").decode().encode(encoding)
    assert chosen(read({f"ada/{name}": data})[0]).document.code == {1: ANSWER + "  # ♠♥"}


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"\n<!DOCTYPE html><pre>def category(hand):</pre>", "is a web page"),
        (b"", "is an empty file"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\x89PNG\r\n", "is a picture"),
        (b'{"cells": [{"cell_ty', "is a notebook that is damaged or cut short"),
        (b'{"a": ' * 100_000, "is a notebook that is damaged or cut short"),
        (b'{"cells": 3}', "is JSON, but not a notebook"),
        (b'{"cells": [3, {"source": [4]}]}', "has none of this worksheet's functions (category)"),
        (b"Sorry, my laptop broke.", "is plain text, with no Python function in it"),
        (b"PK\x03\x04 and no more", "is not a zip, or a zip that was cut short"),
        (CODE + b"#" * 1_000_000, "is over the limit of 1,000,000 characters of code"),
    ],
    ids=range(11),
)
def test_anything_else_is_named_for_what_it_is(read, data, what):
    choice = chosen(read({"ada/hw.ipynb": data})[0])
    assert (choice.document, choice.note) == (None, f"hw.ipynb {what}.")


def test_zips_within_zips(read, zipped):
    once = zipped({"hw/hw.py": CODE, "__MACOSX/hw/._hw.py": b"\0"})
    thrice = zipped({"b.zip": zipped({"c.zip": once})})
    word = zipped({"[Content_Types].xml": b"<a/>"})
    ada, ben, cy = map(chosen, read({"ada.zip": once, "ben.zip": thrice, "cy.docx": word}))
    assert ada.document.name == "ada.zip/hw/hw.py"
    assert "too many other zips" in ben.note
    assert cy.note == "cy.docx is an Office document."


def test_the_later_of_two_files_counts(read, tmp_path):
    by_upload = read({"ada_1_100_a.py": CODE, "ada_1_99_b.py": CODE})
    assert chosen(by_upload[0]).note == "Graded a.py, the latest, and not b.py."

    folder = tmp_path / "class" / "ada"
    folder.mkdir(parents=True)
    for name, saved in [("hw (10).py", 2e9), ("hw (9).py", 2e9), ("hw (11).py", 1e9)]:
        (folder / name).write_bytes(CODE)
        os.utime(folder / name, (saved, saved))
    with open_download(folder.parent) as files:
        assert chosen(gather(files, "poker.ipynb")[0]).document.name == "hw (10).py"


def test_a_blank_worksheet_or_a_helper_does_not_displace_the_answers(read, notebook):
    files = {
        "ada_1_1_mine.ipynb": notebook("from tools import category"),
        "ada_1_2_tools.py": CODE,
        "ada_1_3_blank.ipynb": notebook(STUB),
        "ada_1_4_notes.pdf": b"%PDF",
    }
    (ada,) = read(files)
    choice = chosen(ada)
    assert choice.note == "Graded mine.ipynb, the latest with answers, and not blank.ipynb."
    assert helpers(ada, choice.document) == {"tools.py": ANSWER}


@pytest.mark.parametrize(
    ("allowed", "message"),
    [
        (Allowance(100, 10**9, 99), "over the limit of 0.0001 MB"),
        (Allowance(10**9, 10**6, 99), "over the limit of 1 MB when unpacked"),
        (Allowance(10**9, 10**9, 2), "over the limit of 2 files"),
    ],
)
def test_a_download_past_a_limit_is_refused_unread(read, monkeypatch, zipped, allowed, message):
    data = zipped({f"{n}.py": b"0" * 400_000 for n in range(3)})
    monkeypatch.setattr(downloads, "WHOLE_CLASS", allowed)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    with pytest.raises(ClassroomError, match=message):
        read(data)


def test_one_students_oversized_file_is_their_problem_alone(read, zipped):
    big = b"0" * (downloads.MAX_FILE + 1)
    many = zipped({f"{n}.py": b"" for n in range(1001)})
    ada, ben, cy = map(chosen, read({"ada.py": big, "ben.zip": many, "cy.py": CODE}))
    assert ada.note == "ada.py is a file over the limit of 25 MB."
    assert ben.note == "ben.zip is a zip over the limit of 1,000 files."
    assert cy.document


def test_a_zip_that_understates_a_size_is_not_believed(read, zipped):
    data = zipped({"ada.py": b"0" * 54321}).replace(struct.pack("<I", 54321), struct.pack("<I", 9))
    assert chosen(read(data)[0]).note == "ada.py is damaged inside its zip."


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "key.py").write_bytes(CODE)
    (tmp_path / "class").mkdir()
    try:
        (tmp_path / "class" / "ada.py").symlink_to(tmp_path / "key.py")
    except OSError:
        pytest.skip("this account may not make links")
    with open_download(tmp_path / "class") as files:
        assert chosen(gather(files, "poker.ipynb")[0]).note == "ada.py is a link, not a file."


def test_what_is_not_a_download(read, tmp_path):
    with pytest.raises(ClassroomError, match="is not a zip"):
        read(b"name,mark")
    with pytest.raises(ClassroomError, match="no folder or zip"), open_download(tmp_path / "no"):
        pass

import os
import struct
import zipfile

import pytest

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake import downloads
from cardtutor.classroom.intake.choice import choose, helpers, withheld
from cardtutor.classroom.intake.downloads import Allowance, open_download
from cardtutor.classroom.intake.gathering import gather

STUB = "def category(hand):\n    ..."
ANSWER = "def category(hand):\n    return 'pair'"
CODE = ANSWER.encode()


@pytest.fixture
def read(tmp_path, zipped):
    def read(files, canvas_ids=("1",), known=()):
        path = tmp_path / "download.zip"
        path.write_bytes(files if isinstance(files, bytes) else zipped(files))
        with open_download(path) as found:
            return gather(
                found, "poker.ipynb", canvas_ids, is_student=known.__contains__, label="download"
            )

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
        (["ada/main.py", "ada/helpers.py"], ["ada"]),
        (["ada_2030_10_hw.py", "ben_2030_10_hw.py"], ["ada_2030_10_hw", "ben_2030_10_hw"]),
        (["2026_12_alpha.py", "2026_12_beta.py"], ["2026_12_alpha", "2026_12_beta"]),
        (["2026_11_alpha.py", "2026_12_beta.py"], ["2026_11_alpha", "2026_12_beta"]),
        (["lab_3_1_alpha.py", "lab_3_1_beta.py"], ["lab_3_1_alpha", "lab_3_1_beta"]),
        (["hw_3_1_alpha.py", "hw_3_2_beta.py"], ["hw_3_1_alpha", "hw_3_2_beta"]),
        (["lab_3_1_alpha.py", "lab_3_2_beta.py"], ["lab_3_1_alpha", "lab_3_2_beta"]),
        (["lab_3_10023_a.py", "lab_4_10024_b.py"], ["lab_3_10023_a", "lab_4_10024_b"]),
        (["ada_LATE_3_1_hw.py", "ada_LATE_3_2_tools.py"], ["ada"]),
        (["anon_a1_1_hw.py", "anon_a1_2_tools.py"], ["anon_a1"]),
        (["ada/lab_1_2_a.py", "ben/lab_1_3_b.py"], ["ada", "ben"]),
        (["in/ada_1_2_a.py", "in/ben_2_3_b.py", "cy.py"], ["ada", "ben", "cy"]),
        (["late/ada_1_2_a.py"], ["ada"]),
        (["ada/01_cards_and_decks.ipynb", "ada/03_trumps.ipynb", "ada/a.py", "ada/b.py"], ["ada"]),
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
        (
            b'{"cells": [{"cell_type": "code"}]}',
            "has none of this worksheet's functions (category)",
        ),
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
    assert helpers(ada, choice.document) == {"tools.py": CODE}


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


@pytest.mark.parametrize(
    ("name", "data", "what"),
    [
        ("hw-1.ipynb", b'{"cells": [{"cell_ty', "is a notebook that is damaged or cut short"),
        ("hw-1.ipynb", b"", "is an empty file"),
        ("hw.zip", b"PK\x03\x04 and no more", "is not a zip, or a zip that was cut short"),
        ("hw-1.py", b"import itertools\nde", "has none of this worksheet's functions (category)"),
    ],
)
def test_a_later_upload_that_is_no_use_is_named(read, name, data, what):
    choice = chosen(read({"ada_1_1_hw.py": CODE, f"ada_1_2_{name}": data})[0])
    assert choice.note == f"{name} {what}. Graded hw.py instead."


@pytest.mark.parametrize("name", ["hw_.py", "hw (2).py", "hw-1.py"])
@pytest.mark.parametrize("seconds", [0, 2])
def test_of_two_files_with_one_date_neither_is_called_the_latest(read, name, seconds):
    second = zipfile.ZipInfo(f"ada/{name}", (1980, 1, 1, 0, 0, seconds))
    choice = chosen(read({zipfile.ZipInfo("ada/hw.py"): CODE, second: CODE})[0])
    assert choice.note == (
        f"Graded {name}, and not hw.py. By their dates it is not clear which is the latest."
    )


@pytest.mark.parametrize(
    "line",
    ["from answers import *", "from answers import (\n    category,\n)", "%run answers.py"],
)
@pytest.mark.parametrize("name", ["answers.py", "answers-1.py", "answers (2).py"])
def test_a_notebook_that_takes_its_answers_from_a_module(read, notebook, line, name):
    (ada,) = read({"ada_1_1_hw.ipynb": notebook(line), f"ada_1_2_{name}": CODE})
    choice = chosen(ada)
    assert (choice.document.name, choice.note) == ("hw.ipynb", "")
    assert helpers(ada, choice.document)["answers.py"] == CODE


def test_a_module_is_graded_itself_if_its_notebook_only_tries_it(read, notebook):
    files = {"ada/hw.ipynb": notebook("import answers"), "ada/answers.py": CODE}
    assert chosen(read(files)[0]).document.name == "answers.py"


def test_the_later_upload_of_a_helper_takes_its_name(read):
    files = {"ada_1_1_tools.py": b"A = 1", "ada_1_2_tools-1.py": b"A = 2"}
    (ada,) = read(files | {"ada_1_3_hw.py": b"import os, tools\n" + CODE})
    assert helpers(ada, chosen(ada).document)["tools.py"] == b"A = 2"


def test_packages_and_data_lie_where_the_student_had_them_byte_for_byte(read):
    beside = {
        "lib/__init__.py": b"",
        "lib/cards.py": "# coding: latin-1\nE = 'é'".encode("latin-1"),
        "src/tools.py": b"",
        "named by no line.txt": "2 3\r\n4".encode("utf-16"),
        "a.json": b'{"a": 1}',
        "a.xml": b"<a/>",
        "table": b"\x80\x04\0",
    }
    files = {f"ada/work/{name}": data for name, data in beside.items()}
    main = f"from lib.cards import *\nimport tools\n{ANSWER}"
    ada, _ = read(files | {"ada/work/hw.py": main, "ben.py": CODE})
    assert (helpers(ada, chosen(ada).document), chosen(ada).note) == (beside, "")


def test_files_that_cannot_lie_beside_the_answers_are_known(read, notebook, zipped):
    beside = {
        "a.png": b"\x89PNG",
        "big.csv": b"0" * 1_000_001,
        "lib.ipynb": notebook(""),
        "table.npz": zipped({"a.npy": b"\0"}),
    }
    files = {f"ada_1_{at}_{name}": data for at, (name, data) in enumerate(beside.items(), 3)}
    (ada,) = read(files | {"ada_1_1_hw.py": f"{[*beside]}\n{ANSWER}", "ada_1_2_a.pdf": b"%PDF"})
    assert withheld(ada, chosen(ada).document) == [*beside]


def test_the_teacher_is_told_of_a_file_that_is_not_utf8(read):
    choice = chosen(read({"ada.py": f"# Très bien, à bientôt\n{ANSWER}".encode("cp1252")})[0])
    assert choice.document.code[1].endswith(ANSWER)
    assert choice.note.startswith("ada.py is not UTF-8. It was read as ")


@pytest.mark.parametrize(
    "start", ["BM = 1", "x = '~{ab~}'", "x = '+AGE-'", "#" * 300_000 + "♠"], ids=range(4)
)
def test_utf8_is_never_taken_for_anything_else(read, start):
    choice = chosen(read({"ada.py": f"{start}\n{ANSWER}".encode()})[0])
    assert (choice.document.code, choice.note) == ({1: f"{start}\n{ANSWER}"}, "")


METADATA = """---
submission_11:
  :submitters:
  - :name: Zoë Sample
    :sid: 007
    :email: zoe@example.org
  - :name: Beta Sample
    :sid:
    :email: beta@example.org
  :created_at: 2030-01-07 09:00:00.000000000 Z
...
submission_12:
  :submitters:
  - :name: Beta Sample
    :email: other@example.org
"""


def test_gradescopes_export_gives_each_member_the_groups_files(read):
    inside = {f"submission_{n}/hw.py": f"{ANSWER}  # {n}" for n in (11, 12, 13)}
    inside["submission_metadata.yml"] = METADATA
    found = read({f"assignment_5_export/{name}": text for name, text in inside.items()})
    assert [(s.name, s.aliases, chosen(s).document.code[1][-2:]) for s in found] == [
        ("Zoë Sample", ("007", "zoe"), "11"),
        ("Beta Sample", ("beta",), "11"),
        ("Beta Sample", ("other",), "12"),
        ("submission_13", (), "13"),
    ]


@pytest.mark.parametrize("text", ["a: [", "", "submission_1: 3", "submission_1: {}"])
def test_a_damaged_list_of_submitters_is_refused(read, text):
    with pytest.raises(ClassroomError, match=r"submission_metadata\.yml cannot be read"):
        read({"submission_metadata.yml": text, "submission_1/hw.py": CODE})


def test_a_students_own_file_is_no_list_of_submitters(read):
    files = {"ada/submission_metadata.yml": METADATA, "ada/submission_11/a.py": CODE}
    assert [s.name for s in read(files | {"ben/hw.py": CODE})] == ["ada", "ben"]


def test_colabs_download_has_its_timed_cell_back(read):
    cell = "".join(f"# {line}\n" for line in f"%%time\n{ANSWER}".splitlines())
    text = f"# Commented out IPython magic to ensure Python compatibility.\n{cell}"
    assert ANSWER in chosen(read({"ada.py": text})[0]).document.code[1]


def test_one_students_folder_is_not_a_class_of_its_helpers(read, notebook):
    files = {"Ada/mine.ipynb": notebook("import tools", "open('ranks.txt')", ANSWER)}
    assert [s.name for s in read(files | {"Ada/tools.py": "", "Ada/ranks.txt": ""})] == ["Ada"]
    assert [s.name for s in read(files | {"Ada/ben.py": CODE})] == ["mine", "ben"]


USES_TOOLS = f"import tools\n{ANSWER}"


@pytest.mark.parametrize(
    ("files", "known", "students"),
    [
        ({"ada/mine.py": USES_TOOLS, "ada/tools.py": "A = 1"}, [], ["ada"]),
        ({"ada/mine.py": USES_TOOLS, "ada/tools/__init__.py": "A = 1"}, [], ["ada"]),
        ({"ada/mine.py": CODE, "ada/report.pdf": b"%PDF", "ada/notes.txt": "Hi"}, [], ["ada"]),
        ({"ada/first.py": CODE, "ada/final.py": CODE}, ["ada"], ["ada"]),
        ({"late/ada/first.py": CODE, "late/ada/final.py": CODE}, ["ada"], ["ada"]),
        ({"ada/work/first.py": CODE, "ada/work/final.py": CODE}, ["ada"], ["ada"]),
        ({"ada/ada.py": CODE, "ada/final.py": CODE}, ["ada"], ["ada"]),
        ({"late/ada.py": CODE}, ["ada"], ["ada"]),
        ({"mine/ada.py": CODE, "mine/03_trumps.ipynb": ""}, ["ada"], ["mine"]),
        ({"late/ada.py": CODE, "late/ben.pdf": b"%PDF"}, ["ben"], ["ada", "ben"]),
        ({"ada/ada.py": CODE, "ada/ben.py": CODE}, ["ada", "ben"], ["ada", "ben"]),
        ({"ada.py": USES_TOOLS, "tools.py": "A = 1"}, [], ["ada"]),
        ({"main.py": USES_TOOLS, "tools.py": "A = 1"}, [], ["download"]),
        ({"in/ada/hw.py": USES_TOOLS, "in/ben/tools.py": CODE}, [], ["ada", "ben"]),
    ],
)
def test_a_lone_folder_is_one_students_or_the_whole_class(read, files, known, students):
    found = read(files, known=known)
    assert [submission.name for submission in found] == students
    if "tools.py" in files or "ada/tools.py" in files:
        assert helpers(found[0], chosen(found[0]).document) == {"tools.py": b"A = 1"}

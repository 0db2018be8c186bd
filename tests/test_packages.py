"""Two packages in one distribution: the library stands alone, and the earlier paths forward."""

import shutil
import subprocess
import sys
from importlib import import_module

import pytest

import cardlib
import cardtutor
from cardtutor import packages
from cardtutor.checker.own_code import is_own

LIBRARY, TUTOR = packages.FOLDERS
WITHOUT_THE_TUTOR = """
import sys
sys.modules["cardtutor"] = None  # Importing it now fails, as if it were deleted.
import cardlib
from cardlib import odds, ui
for name in ("trick_picker", "hand_picker", "showdown_picker", "odds_picker", "play_table"):
    assert getattr(ui, name)()._repr_mimebundle_()["text/html"]
assert "Ah" in str(ui.trick_picker("hearts", "6s", "Ah 2c", yours=lambda *_: ["Ah"]))
assert ui.bar_chart(odds.category_counts(), title="Hands", xlabel="Hands", ylabel="Category").png
print(cardlib.__file__)
"""


def test_the_library_works_without_the_tutor(tmp_path):
    shutil.copytree(LIBRARY, tmp_path / "cardlib")
    command = [sys.executable, "-c", WITHOUT_THE_TUTOR]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == str(tmp_path / "cardlib" / "__init__.py"), done.stderr


def test_the_library_stays_small():
    lines = sum(len(path.read_bytes().splitlines()) for path in LIBRARY.rglob("*.py"))
    assert lines < 5000


@pytest.mark.parametrize(
    ("earlier", "current"),
    [
        ("cardlib.practice", "cardtutor"),
        ("cardlib.authoring", "cardtutor.authoring"),
        ("cardlib.interview", "cardtutor.interview"),
        ("cardlib.course.project", "cardtutor.project"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_earlier_path_gives_the_very_same_objects(earlier, current):
    earlier, current = import_module(earlier), import_module(current)
    assert sorted(earlier.__all__) == sorted(current.__all__)
    for name in current.__all__:
        assert getattr(earlier, name) is getattr(current, name)


def test_the_interview_is_one_module_under_both_names():
    # In a process of its own: pytest's search for doctests imports the forwarding file again.
    code = "from cardlib import interview as a; from cardtutor import interview as b; print(a is b)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


def test_both_packages_count_as_ours_and_a_learners_code_does_not():
    assert packages.defined_by_the_course(cardlib.evaluate)
    assert packages.defined_by_the_course(cardtutor.check)
    assert not packages.defined_by_the_course(lambda hand: hand)
    assert not is_own(str(LIBRARY / "poker.py"))
    assert not is_own(str(TUTOR / "authoring.py"))
    assert is_own(__file__)

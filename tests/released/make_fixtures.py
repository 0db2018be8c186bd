"""Use a release as a learner and a teacher would, and keep what it stored.

    PYTHONPATH=CHECKOUT:tests python tests/released/make_fixtures.py OUT.zip

A zip keeps every byte, line ends included, and no formatter or refresh can reach into it.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from in_a_kernel import run_cells, run_notebook

import cardlib
from cardlib.practice import solution

CHECKOUT = Path(cardlib.__file__).parents[1]
SUIT_OF = "def suit_of(card):\n    return card[1]  # my own work ♥"
STRAIGHT = """def is_straight(hand):
    low, mid, high = sorted("23456789TJQKA".index(card[0]) for card in hand)
    return mid - low == high - mid == 1"""
POKER = """
from cardlib import interview
from cardlib.practice import solution

mock = interview.start("poker", seed=3)
mock.write_down("Is the ace low as well?")
for question in mock.questions:
    mock.ask(question)
mock.assume("A straight beats a flush.")
mock.hint()
mock.submit(winner=lambda hand_a, hand_b: "A")
exec(str(solution("deal")))
exec(str(solution("hand_value")))
exec(str(solution("winner")))
mock.submit(deal=deal, winner=winner)
mock.change_rule()
mock.submit(winner=winner)
mock.answer(mock.follow_ups[0], "I would count: there are few hands.")
mock.debrief()
mock.self_check(2)
"""
TRICKS = """
exec(str(solution("legal_cards")))
mock = interview.start("tricks", seed=1, warm_up=True)
mock.ask("Must I overtrump?")
mock.submit(legal_cards=legal_cards)
mock.debrief()

mock = interview.start("tricks", seed=5)
mock.write_down("Who leads?")
mock.ask("Must I beat the led suit?")
mock.hint()
mock.hint()
mock.submit(legal_cards=legal_cards)
"""
OWN_EXERCISES = '''from cardlib.authoring import every_hand, exercise


@exercise(cases=every_hand, hints=["How many different suits are there?"])
def is_rainbow(hand):
    """Return True if the suits of the three cards all differ."""
    return len({card[1] for card in hand}) == 3


@is_rainbow.mistake("compares only neighbours", "The first and last suits must differ too.")
def _(hand):
    return hand[0][1] != hand[1][1] != hand[2][1]


@exercise(cases=[(total, people) for total in range(1, 40) for people in (1, 3, 7)])
def split_bill(total, people):
    """Return a dictionary: "each" person's share, and the "coins" as (whole, left over)."""
    return {"each": total / people, "coins": divmod(total, people)}


@exercise(cases=range(-5, 30), one_of=["cold", "mild", "hot"], kind=lambda degrees: degrees // 10)
def weather(degrees):
    """Return "cold" below 10 degrees, "hot" from 25, and otherwise "mild"."""
    return "cold" if degrees < 10 else "hot" if degrees >= 25 else "mild"
'''
OWN_RIGHT = {
    "is_rainbow": "def is_rainbow(hand):\n    return len({suit for _, suit in hand}) == 3",
    "split_bill": """def split_bill(total, people):
    return {"coins": [total // people, total % people], "each": total * (1 / people)}""",
    "weather": """def weather(degrees):
    return ["Cold", "Mild", "Hot"][(degrees >= 10) + (degrees >= 25)]""",
}
OWN_WRONG = {
    "is_rainbow": "def is_rainbow(hand):\n    return hand[0][1] != hand[1][1] != hand[2][1]",
    "split_bill": """def split_bill(total, people):
    return {"each": round(total / people, 2), "coins": divmod(total, people)}""",
    "weather": OWN_RIGHT["weather"].replace(">= 25", "> 25"),
}


def command(desk, *words):
    subprocess.run([sys.executable, "-m", "cardlib", *words], cwd=desk, check=True)


def fill_in(path, answers):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        for name, code in answers.items():
            if cell.source.startswith(f"def {name}("):
                cell.source = code + "".join(cell.source.partition("\n\n\ncheck(")[1:])
    return notebook


def learn(desk):
    command(desk, "lab", "course", "--copy-only")
    course = desk / "course"
    answers = {"suit_of": SUIT_OF, "is_red": "def is_red(card):\n    return card[1] == 'h'"}
    lesson = course / "00_start_here.ipynb"
    nbformat.write(run_notebook(fill_in(lesson, answers), course), lesson)
    run_cells(course, POKER, TRICKS)


def teach(desk):
    command(
        desk,
        *("assign", "week", "--exercises", "suit_of,is_straight", "--points", "is_straight=20"),
        *("--rules", "ace=high-only", "--title", "Week 1", "--nbgrader"),
    )
    (desk / "handed-in").mkdir()
    low_ace = f"{STRAIGHT} or (low, mid, high) == (0, 1, 12)"
    for student, answers in {
        "Alpha Sample": {"suit_of": SUIT_OF, "is_straight": STRAIGHT},
        "Beta Sample": {"suit_of": SUIT_OF, "is_straight": low_ace},
        "Gamma Sample": {"suit_of": SUIT_OF},
    }.items():
        worksheet = fill_in(desk / "week/worksheets/week-1.ipynb", answers)
        nbformat.write(worksheet, desk / "handed-in" / f"{student}.ipynb")
    names = "".join(f"{name} Sample\n" for name in ("Alpha", "Beta", "Gamma", "Delta"))
    (desk / "roster.txt").write_text(names, encoding="utf-8")

    grade = ("grade", "week", "handed-in", "--roster", "roster.txt")
    grades = desk / "week/results/grades.csv"
    command(desk, *grade)
    correct(grades, "Beta Sample", is_straight="17.5", comment="Read the rule for the ace.")
    command(desk, *grade)  # That correction is now in record.json, and the next ones are not.
    correct(grades, "Gamma Sample", is_straight="4", Seen="in office hours")
    correct(grades, "Delta Sample", total="EX")
    shutil.rmtree(desk / "week/results-previous")


def teach_own_exercises(desk):
    """Graded, corrected, and then graded with --add: one late student and one resubmission."""
    (desk / "my_exercises.py").write_text(OWN_EXERCISES, encoding="utf-8")
    command(
        desk,
        *("assign", "own", "--from", "my_exercises.py", "--points", "weather=20"),
        *("--title", "Week 2", "--nbgrader"),
    )
    for path, answers in {
        "own-handed-in/Alpha Sample.ipynb": OWN_RIGHT,
        "own-handed-in/Beta Sample.ipynb": OWN_WRONG,
        "own-handed-in/Gamma Sample.ipynb": {"weather": OWN_WRONG["weather"]},
        "own-late/Gamma Sample.ipynb": OWN_RIGHT,
        "own-late/Delta Sample.ipynb": OWN_WRONG,
    }.items():
        (desk / path).parent.mkdir(exist_ok=True)
        nbformat.write(fill_in(desk / "own/worksheets/week-2.ipynb", answers), desk / path)

    grades = desk / "own/results/grades.csv"
    command(desk, "grade", "own", "own-handed-in", "--roster", "roster.txt")
    correct(grades, "Beta Sample", split_bill="9", comment="Do not round.")
    command(desk, "grade", "own", "own-late", "--add")
    correct(grades, "Alpha Sample", Seen="in office hours")
    shutil.rmtree(desk / "own/results-previous")


def correct(path, student, **cells):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | cells if row["student"] == student else row for row in csv.DictReader(file)]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list({column: 0 for row in rows for column in row}))
        writer.writeheader()
        writer.writerows(rows)


def worked_answers():
    """Every exercise that a lesson names, with the text of its solution."""
    lessons = [nbformat.read(path, 4) for path in sorted(CHECKOUT.glob("notebooks/*.ipynb"))]
    code = "\n".join(c.source for nb in lessons for c in nb.cells if c.cell_type == "code")
    names = re.findall(r'\b(?:check|predict)\(\s*"(\w+)"', code)
    return {name: str(solution(name)) for name in names}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        desk = Path(scratch)
        learn(desk)
        teach(desk)
        teach_own_exercises(desk)
        shutil.copy(CHECKOUT / "docs/reference.md", desk)
        (desk / "answers.json").write_text(json.dumps(worked_answers(), indent=1), "utf-8")
        shutil.make_archive(sys.argv[1].removesuffix(".zip"), "zip", desk)

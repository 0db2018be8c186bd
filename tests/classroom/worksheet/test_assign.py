import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import nbformat
import pytest

from cardlib import PokerRules, TrickRules
from cardlib.house_rules import SENTENCES
from cardlib.settings import differences
from cardtutor.classroom.assignment import ASSIGNABLE, Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.worksheet.notebooks import STANDARD, worksheet
from cardtutor.classroom.worksheet.options import read_exercises, read_points, read_rules
from cardtutor.classroom.worksheet.paper import paper_and_key
from cardtutor.exercises import LESSONS
from cardtutor.games import GAMES

RULES = "flush_beats_straight,must_trump=no"


@pytest.fixture(scope="module")
def house(cardlib, tmp_path_factory):
    out = tmp_path_factory.mktemp("house") / "Week 3"
    exercises = "category,winner,tie_breaks,legal_cards"
    code, said = cardlib("assign", out, "--exercises", exercises, "--rules", RULES, "--nbgrader")
    assert code == 0, said
    return out, " ".join(said.split())


def checks_in(path):
    """Run a notebook's code from top to bottom, and collect what its checks say."""
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    namespace, statuses = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.source.startswith("check("):
            statuses.append(eval(cell.source, namespace).status)
        elif cell.cell_type == "code":
            exec(cell.source, namespace)
    return statuses


def test_the_worksheet_is_blank_and_the_key_passes(house):
    assert checks_in(house[0] / "worksheets/week-3.ipynb") == ["not attempted"] * 4
    assert checks_in(house[0] / "teacher/key.ipynb") == ["passed"] * 4


def test_the_worksheet_states_the_rules_and_holds_no_solution(house):
    cells = nbformat.read(house[0] / "worksheets/week-3.ipynb", 4).cells
    text = "\n".join(cell.source for cell in cells)
    for game, rules in zip(GAMES.values(), read_rules([RULES]), strict=True):
        assert all(sentence in text for sentence in game.in_full(rules))
    tasks = [cell.source for cell in cells if re.match(r"## \d", cell.source)]
    assert [re.findall("House rule.*", task) for task in tasks] == [
        [],
        ["House rule: A flush beats a straight."],
        [],
        [f"House rule: {SENTENCES['must_trump'][False]}"],
    ]
    assert sorted(path.name for path in (house[0] / "worksheets").iterdir()) == [
        "paper.html",
        "setup.txt",
        "week-3.ipynb",
    ]
    for path in (house[0] / "worksheets").iterdir():
        assert ".index(" not in path.read_text(encoding="utf-8")


def test_it_says_where_the_published_solutions_fail(house):
    assert "fail: winner, legal_cards." in house[1]
    assert "full marks for: category, tie_breaks." in house[1]


def test_the_paper_version_has_cards_and_its_key_has_the_answers(house):
    paper, key = (
        (house[0] / name).read_text(encoding="utf-8")
        for name in ("worksheets/paper.html", "teacher/paper-key.html")
    )
    assert paper.count('class="box"') == key.count('class="box"') == 24
    assert paper.count("<img") > 24 * 3 and "&#39;straight flush&#39;" not in paper
    assert "&#39;straight flush&#39;" in key and "<li>A flush beats a straight." in paper
    assert "by hand (0.5 points each)" in paper and "numbered steps (7 points)" in paper
    assert not re.search(r"You may play \w\w\.", key)


@pytest.fixture(scope="module")
def poker_paper():
    names = "is_straight", "category", "tie_breaks", "count_flushes", "hand_value", "winner"
    assignment = Assignment("Test", dict.fromkeys(names, 10), PokerRules(ace="high only"))
    return [page.decode() for page in paper_and_key(assignment)]


def test_the_paper_and_its_key_state_each_rule_once(poker_paper):
    paper, key = poker_paper
    for ace in "high only", "high or low":
        assert paper.count(SENTENCES["ace"][ace]) == key.count(SENTENCES["ace"][ace]) == 1
    assert paper.count("House rule 1 applies") == 4 and paper.count("Standard rule 2 holds") == 2


def test_the_paper_asks_about_no_cards_twice_in_any_order(poker_paper):
    boxes = poker_paper[0].split('class="box"')[1:]
    cases = [frozenset(cards) for box in boxes if (cards := re.findall('alt="(.*?)"', box))]
    assert len(set(cases)) == len(cases) == 30


@pytest.mark.parametrize(
    ("name", "setting", "said"),
    [
        ("follow_suit", "must_overtrump=no", False),
        ("follow_suit", "must_beat=no", True),
        ("card_to_beat", "must_beat=no", False),
        ("is_pair", "ace=high-only", False),
        ("tie_breaks", "ace=high-only", True),
        ("announce", "flush_beats_straight", True),
    ],
)
def test_a_standard_rule_is_restated_only_where_it_can_arise(name, setting, said):
    assignment = Assignment("Test", {name: 1}, *read_rules([setting]))
    assert (STANDARD in worksheet(assignment).decode()) == said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("legal_cards", "led_trump_breaks,must_trump=no,must_overtrump=no"),
        ("legal_cards", "must_beat=no"),
        ("winner", "flush_beats_straight,trips_beat_straight_flush,ace=high-only,suits_break_ties"),
        ("hand_value", "flush_beats_straight,ace=round-the-corner"),
    ],
)
def test_the_paper_asks_a_case_for_each_house_rule(name, settings):
    exercise = ASSIGNABLE[name]
    rules = Assignment("Test", {name: 1}, *read_rules([settings])).rules_for(exercise)
    cases = exercise.cases_under(rules).all
    calls = [exercise.call(cases[case.index].args) for case in exercise.questions(rules, 6)]
    assert len(set(calls)) == 6

    def answers(rules):
        results = [eval(call, {name: exercise.program(rules)}) for call in calls]
        return [pair[0] > pair[1] for pair in results] if name == "hand_value" else results

    for setting in differences(rules):
        standard = getattr(type(rules)(), setting)
        assert answers(replace(rules, **{setting: standard})) != answers(rules)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [[], ["--rules", f"{RULES},ace=round-the-corner,must_beat=no"]])
def test_every_exercise_can_be_set_and_its_key_earns_what_assign_says(
    cardlib, grades, tmp_path, rules
):
    out = tmp_path / "all"
    code, said = cardlib("assign", out, "--lessons", "0-99", "--points", "1", *rules)
    assert code == 0
    (tmp_path / "in").mkdir()
    shutil.copy(out / "teacher/key.ipynb", tmp_path / "in/right.ipynb")
    shutil.copy(out / "worksheets/all.ipynb", tmp_path / "in/blank.ipynb")
    cardlib("grade", out, tmp_path / "in")
    blank, right = grades(out).values()
    assert (blank["total"], blank["notes"], right["notes"]) == ("0", "", "")
    short = re.search(r"falls short of full marks for: ([^.]*)", " ".join(said.split()))
    assert [name for name in ASSIGNABLE if right[name] != "1"] == (
        short[1].split(", ") if short else []
    )
    assert rules or not short


@pytest.mark.parametrize("typed", ["4,5", "04 05", "4-5", "hand-categories;05_showdown.ipynb"])
def test_lessons_give_their_functions_and_name_the_rest(typed):
    names, left_out = read_exercises([], [typed])
    assert {"category", "winner"} < set(names) <= set(ASSIGNABLE)
    in_lessons = {e.name for e in LESSONS["04_hand_categories"] + LESSONS["05_showdown"]}
    assert set(left_out) == in_lessons - set(names) != set()


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("announce", "The categories, best first"),
        ("payout", "The categories, best first"),
        ("which_cards", "What `legal_cards(trump, played, hand)` does"),
        ("winner_tests", "What `winner(hand_a, hand_b)` does"),
        ("is_broken", "That card's suit is the led suit."),
    ],
)
def test_an_exercise_brings_what_its_task_refers_to(name, needed):
    assert needed in worksheet(Assignment("Test", {name: 1}, TrickRules(), PokerRules())).decode()


def test_options_as_people_type_them():
    assert read_exercises(["Category,", "hand-value; category"], [])[0] == [
        "category",
        "hand_value",
    ]
    assert read_points(["5", "Winner = 2,5"], ["category", "winner"]) == {
        "category": 5,
        "winner": 2.5,
    }
    assert read_points(["5,winner=20"], ["category", "winner"]) == {"category": 5, "winner": 20}
    assert read_rules(["Ace=High Only", "must-beat=False, suits_break_ties"]) == [
        TrickRules(must_beat=False),
        PokerRules(ace="high only", suits_break_ties=True),
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Choose functions"),
        ("--exercises catagory", "Did you mean category"),
        ("--exercises first_click", "answered inside its lesson"),
        ("--lessons 40", "'40' is not a lesson"),
        ("--lessons mock", "has no exercises"),
        ("--exercises deal --points 0", "Cannot read '0'"),
        ("--exercises deal,winner --points 5,10", "name them"),
        ("--exercises deal,winner --points 5 10", "whose"),
        ("--exercises deal --points winner=3", "no exercise on this worksheet"),
        ("--exercises winner --rules ace=low", "expected ace=high-or-low or ace=high-only"),
        ("--exercises winner --rules must_beat=no", "applies to none of these exercises"),
        ("--sample --exercises deal", "its own exercises"),
    ],
)
def test_a_bad_option_names_its_cause_and_writes_nothing(cardlib, tmp_path, words, message):
    code, said = cardlib("assign", tmp_path / "out", *words.split())
    assert code == 2 and message in said
    assert not (tmp_path / "out").exists()


def test_the_list_shows_what_can_be_typed(cardlib):
    said = cardlib("assign", "--list")[1]
    assert re.findall(r"^  (\w+)\*?  ", said, re.MULTILINE) == list(ASSIGNABLE)
    settings = re.findall(r"^  (\w+=\S+)$", said, re.MULTILINE)
    assert len({(*read_rules([setting]),) for setting in settings} - {(*read_rules([]),)}) == 9


def test_nothing_is_overwritten_unasked(cardlib, tmp_path):
    words = "assign", tmp_path, "--exercises", "suit_of", "--title"
    assert cardlib(*words, "One")[0] == cardlib(*words, "One")[0] == 0
    note = tmp_path / "worksheets/setup.txt"
    note.write_text("My own words", encoding="utf-8")
    code, said = cardlib(*words, "Two")
    assert code == 2 and "--replace" in said
    assert note.read_text(encoding="utf-8") == "My own words"
    assert cardlib(*words, "<b>Two</b> $x$", "--replace")[0] == 0
    (handout,) = tmp_path.glob("worksheets/*.ipynb")
    assert not re.search(r"<b>|\$", nbformat.read(handout, 4).cells[0].source)
    assert "<b>Two" not in (tmp_path / "worksheets/paper.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 4}, "newer cardlib"),
        ({"points": {"deal": "many"}}, "damaged"),
        ({"points": {"bridge": 1}}, "does not have"),
        ({"poker": {"jokers": True}}, "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_used(house, tmp_path, change, message):
    manifest = json.loads((house[0] / "teacher/assignment.json").read_bytes())
    (tmp_path / "teacher").mkdir()
    (tmp_path / "teacher/assignment.json").write_bytes(json.dumps(manifest | change).encode())
    with pytest.raises(ClassroomError, match=message):
        Assignment.load(tmp_path)


def test_the_commands_are_cheap_to_list():
    code = "import sys, cardtutor.classroom.cli; sys.exit('cardtutor.practice' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_real_nbgrader_gives_right_full_marks_and_wrong_and_blank_none(house, tmp_path):
    api = pytest.importorskip("nbgrader.api")

    def nbgrader(*words):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=tmp_path, check=True)

    shutil.copytree(house[0] / "teacher/source", tmp_path / "source")
    nbgrader("generate_assignment", "week-3")
    released = tmp_path / "release/week-3/week-3.ipynb"
    assert ".index(" not in released.read_text(encoding="utf-8")
    assignment = Assignment.load(house[0])
    answers = {
        "right": {e.name: e.worked(assignment.rules_for(e)).code for e in assignment.exercises},
        "wrong": {e.name: f"def {e.signature}:\n    return 'A'" for e in assignment.exercises},
        "blank": {},
    }
    for student, code in answers.items():
        notebook = nbformat.read(released, 4)
        for cell in notebook.cells:
            cell.source = code.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
        (tmp_path / "submitted" / student / "week-3").mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "submitted" / student / "week-3/week-3.ipynb")
    nbgrader("autograde", "week-3")
    with api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        scores = {student: book.find_submission("week-3", student).score for student in answers}
    assert scores == {"right": 40, "wrong": 0, "blank": 0}

"""The class page and the feedback pages, drawn from marks that need no sandbox."""

import html
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from cardlib import PokerRules
from cardtutor.checker.report import DELEGATED, Finding, Phrase, Report
from cardtutor.classroom.assignment import ASSIGNABLE, Assignment
from cardtutor.classroom.intake.students import Student
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.marking.result import GRADED, MISSING, Loss, Mark, Result
from cardtutor.classroom.results.class_page import CAUSES, class_page
from cardtutor.classroom.results.feedback import feedback_files
from cardtutor.classroom.results.grade_table import Line

ASSIGNMENT = Assignment("Test", {"is_straight": 10, "category": 10, "straight_tests": 10})


def marked(name, answer):
    exercise = ASSIGNABLE[name]
    report = exercise.check(answer)
    credit = exercise.credit(report)
    return Mark(report, credit.share, Loss.WRONG_ANSWERS, credit.working)


@pytest.fixture(scope="module")
def no_low_ace():
    def tests(is_straight):
        assert is_straight(["4c", "5d", "6h"])

    rules = PokerRules(ace="high only")
    marks = {n: marked(n, ASSIGNABLE[n].program(rules)) for n in ("is_straight", "category")}
    suite = marked("straight_tests", tests)
    survivors = tuple(m for m in suite.report.survivors if m.key == "a23_missed")
    return marks | {
        "straight_tests": replace(suite, report=replace(suite.report, survivors=survivors))
    }


def line(marks, corrected=None, **result):
    cells = dict.fromkeys([*ASSIGNMENT.points, "comment"], "") | {"student": "Alpha Sample"}
    cells |= {name: f"{10 * mark.share:g}" for name, mark in marks.items()}
    cells["total"] = f"{sum(10 * mark.share for mark in marks.values()):g}" if marks else ""
    student = Student("Alpha Sample", Submission("alpha") if marks else None)
    status = GRADED if marks else MISSING
    return Line(
        student, Result(status, marks, **result), cells | (corrected or {}), corrected or {}
    )


def words(page):
    return " ".join(
        html.unescape(re.sub("(?s)<style.*?</style>|<.*?>", " ", page.decode())).split()
    )


def feedback(line):
    return "".join(map(words, feedback_files(ASSIGNMENT, [line])[0].values()))


def test_every_cause_has_its_words():
    assert CAUSES.keys() == set(Loss)


def test_the_class_page_counts_students_by_cause_the_commonest_first():
    def losing(cause, *names):
        return line({name: Mark(Report(name, "failed", "secret"), 0, cause) for name in names})

    lines = [losing(Loss.CRASH, "category", "is_straight")] * 2
    lines += [losing(Loss.SYNTAX_ERROR, "category")] * 25 + [losing(Loss.PRINTS, "is_straight")] * 3
    page = words(class_page(ASSIGNMENT, [*lines, line({})]))
    assert (
        "25 A syntax error category 3 Prints instead of returning is_straight "
        "2 Crashes category (2), is_straight (2)"
    ) in page
    assert "secret" not in page and "Alpha" not in page


def test_a_mistake_that_spans_exercises_is_shown_once(no_low_ace):
    lines = [line(no_low_ace), line({"category": no_low_ace["category"]})]
    page = words(class_page(ASSIGNMENT, lines))
    assert page.count("What should") == 1
    assert (
        "misses the straight A-2-3. Made by 2 students in category (2), is_straight (1). "
        "Missed by the tests of 1 student in straight_tests."
    ) in page


def test_findings_that_students_share_are_counted(no_low_ace):
    def finding(text):
        mark = no_low_ace["category"]
        report = replace(
            mark.report,
            mistake=None,
            mistake_keys=(),
            found=(Finding((Phrase("key", text),), None, 4, 4, True),),
        )
        return line({"category": replace(mark, report=report)})

    page = words(class_page(ASSIGNMENT, [finding("shared"), finding("shared"), finding("lone")]))
    assert "2 category When shared" in page and "lone" not in page
    assert "3 category Wrong on" in page


def test_an_answer_that_is_wrong_everywhere_points_to_no_kind():
    page = words(class_page(ASSIGNMENT, [line({"is_straight": marked("is_straight", len)})]))
    assert "1 is_straight Wrong somewhere in every kind" in page and "Wrong on" not in page


def test_feedback_explains_the_mark_and_keeps_the_teachers_notes_back(no_low_ace):
    page = feedback(line(no_low_ace, notes=["Worth a look."], for_student=["We read hw.py."]))
    working = ASSIGNABLE["category"].credit(no_low_ace["category"].report).working
    assert "category: 8.75 of 10" in page and working in page
    assert "We read hw.py." in page and "Worth a look" not in page


@pytest.mark.parametrize(
    ("corrected", "said", "shows_the_case"),
    [
        ({"category": "5"}, "category: 5 of 10, set by your teacher", True),
        ({"category": "10"}, "category: 10 of 10, set by your teacher", False),
        ({"total": "12"}, "12 of 30 points, set by your teacher", True),
        ({"total": "30"}, "30 of 30 points, set by your teacher", False),
        ({"total": "EX"}, "Excused.", True),
    ],
)
def test_feedback_does_not_contradict_a_correction(no_low_ace, corrected, said, shows_the_case):
    mark = no_low_ace["category"]
    page = feedback(line({"category": mark}, corrected, for_student=["It earns 0."]))
    assert said in page and ("A-2-3" in page) == shows_the_case
    assert ASSIGNABLE["category"].credit(mark.report).working not in page
    assert "category: 8.75" not in page and "earns 0" not in page


def test_a_flag_that_the_teacher_overruled_is_not_shown():
    marks = {"category": Mark(Report("category", DELEGATED, "It earns nothing."))}
    assert "It earns nothing." in feedback(line(marks))
    assert "It earns nothing." not in feedback(line(marks, {"category": "6"}))


def test_a_student_with_no_file_gets_a_page_only_if_there_is_something_to_say():
    assert feedback(line({})) == ""
    page = feedback(line({}, {"total": "20", "comment": "Done on <paper>."}))
    assert "20 of 30 points" in page and "Done on <paper>." in page
    assert "See me." in feedback(line({}, {"comment": "See me."}))


@pytest.mark.slow
def test_the_pages_need_no_library_that_is_slow_to_load():
    code = (
        "import sys; from cardtutor.classroom.results import class_page, feedback; "
        "print(*sys.modules.keys() & {'matplotlib', 'ipywidgets'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []

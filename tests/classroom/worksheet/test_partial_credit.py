"""The default rule of credit for a teacher's exercise, and `credit="all"`."""

import random
from pathlib import Path
from unittest.mock import patch

import pytest

from cardtutor.authoring import DeclarationError, any_of, exercise
from cardtutor.checker.credit import in_hundredths, scale_of
from cardtutor.checker.recorded import Recording
from cardtutor.checker.report import FAILED, KindResult, Report
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.phrases import number
from cardtutor.classroom.worksheet.credit_preview import preview
from cardtutor.classroom.worksheet.own_file import read_own
from cardtutor.exercises import EXERCISES

TEN = Path(__file__).with_name("ten_exercises.txt")


@pytest.fixture(autouse=True)
def catalogue_restored():
    with patch.dict(EXERCISES):
        yield


def packed(declared, points=10):
    recording = Recording.unpack(Recording.of(declared.exercise).pack())
    return Assignment("Test", {recording.name: points}, own=[recording])


def earns(assignment, answer):
    (own,) = assignment.own.values()
    return float(number(assignment.credit(own.check(answer)).share * assignment.out_of))


def with_answers(answers, **options):
    @exercise(cases=range(len(answers)), **options)
    def look_up(n):
        """Look it up."""
        return answers[n]

    return look_up


@pytest.fixture(scope="module")
def ten(tmp_path_factory):
    file = tmp_path_factory.mktemp("ten") / "ten.py"
    file.write_bytes(TEN.read_bytes())
    own = read_own([file])
    return Assignment("Ten", dict.fromkeys(own, 10), own=own.values())


def test_ten_exercises_give_much_for_a_near_miss_and_little_for_junk(ten):
    marks = {}
    for line in preview(ten):
        if line.startswith(" "):
            marks[next(reversed(marks))].append(float(line.split()[0]))
        else:
            marks[line.split()[0]] = []
    assert len(marks) == 10
    for name, (near_miss, junk, *thoughtless) in marks.items():
        assert 5 <= near_miss <= 9 and junk < 2.5 and set(thoughtless) == {0}, name
    assert marks["is_leap"][0] == 8.85  # 3 of 199 leap years, which have half of the weight.
    assert marks["median"][1] == 0
    assert marks["war"][:2] == [6.95, 2.34]


def test_the_preview_gives_the_marks_of_grading(ten):
    report = ten.own["is_leap"].check(lambda year: year % 4 == 0 and year % 100 != 0)
    share, working = ten.credit(report)
    assert share == 0.885 and "815 of the 818" in working and "0.754% wrong" in working


def test_every_exercise_has_an_example_and_small_questions(ten):
    for name, own in ten.own.items():
        assert own.example_call().startswith(f"For example, `{name}(")
        assert len(own.example_call()) < 160
        questions = own.questions(None, 6)
        assert len(questions) >= 5 and all(len(str(q.expected)) < 80 for q in questions)
        assert [label for label, _ in questions[0].rows] == list(own.params)
    years = [int(q.rows[0][1]) for q in ten.own["is_leap"].questions(None, 6)]
    assert max(int(q.rows[1][1]) for q in ten.own["balance"].questions(None, 6)) <= 2
    assert {1600, 2000, 2400} & set(years)
    assert max(int(q.rows[0][1]) for q in ten.own["fizzbuzz"].questions(None, 6)) < 10


def some_answers(draw):
    """Few or many right answers, evenly spread or with one that is far the commonest."""
    different = draw.choice([2, 3, 8, 9, 30, 200])
    common = draw.choice([0, 0.4, 0.6, 0.85, 0.9, 0.93, 0.98])
    answers = [0 if draw.random() < common else draw.randrange(different) for _ in range(200)]
    return [f"answer {each}" for each in [*answers, *range(min(different, 9))]]


@pytest.mark.parametrize("seed", range(30))
def test_constants_slips_and_mending(seed):
    draw = random.Random(seed)
    answers = some_answers(draw)
    points = draw.choice([0.02, 0.05, 0.33, 1, 7.5, 10])
    assignment = packed(with_answers(answers), points)
    cases = range(len(answers))

    def mark(missed):
        kinds = (KindResult("any case", len(answers) - len(missed), len(answers)),)
        report = Report("look_up", FAILED, "", kinds=kinds, missed=tuple(missed))
        return float(number(assignment.credit(report).share * points))

    by_constants = [[n for n in cases if answers[n] != each] for each in {*answers, "other"}]
    assert {mark(missed) for missed in by_constants} == {0}

    # Where a constant is itself wrong in under 5%, the two promises clash, and the first holds.
    is_few = len(set(answers)) <= 8
    if is_few or min(map(len, by_constants)) >= 0.05 * len(answers):
        groups = [[n for n in cases if answers[n] == each] for each in sorted(set(answers))]
        rarest_first = [n for group in sorted(groups, key=len) for n in group]
        groups = groups if is_few else [rarest_first]
        slip = [n for group in groups for n in group[: (len(group) - 1) // 20]]
        assert slip and points / 2 <= mark(slip) < points and mark(slip[:1]) < points

    faults = draw.sample(cases, len(answers))
    marks = [mark(faults[mended:]) for mended in cases]
    assert marks == sorted(marks) and marks[0] == 0 < marks[-1] < points


def test_no_constant_earns_where_several_answers_are_right():
    @exercise(cases=range(2, 60))
    def a_divisor(n):
        """Return a divisor above 1, or 0 if n does not end in 9."""
        return any_of(*(k for k in range(2, n + 1) if n % k == 0), *([] if n % 10 == 9 else [0]))

    assignment = packed(a_divisor)
    assert [earns(assignment, lambda n, k=k: k) for k in (0, 2, 3, None)] == [0, 0, 0, 0]


def test_doing_nothing_earns_nothing_where_most_lists_need_no_change():
    @exercise(cases=[[n, 8] for n in range(12)], check_arguments=True)
    def in_order(pair):
        """Sort it in place."""
        pair.sort()

    assert earns(packed(in_order), lambda pair: [None][0]) == 0


def test_an_argument_handed_back_earns_nothing():
    assignment = packed(with_answers([min(n, 79) for n in range(100)]))
    assert earns(assignment, lambda n: n) == 0 < earns(assignment, lambda n: min(n, 79) or 1)
    assert scale_of(assignment.own["look_up"]).cost == 4.5


def test_all_or_nothing():
    assignment = packed(with_answers(list(range(100, 200)), credit="all"))
    assert earns(assignment, lambda n: n + 100 if n else 0) == 0
    assert earns(assignment, lambda n: n + 100) == 10
    with pytest.raises(DeclarationError, match='credit="all"'):
        with_answers([1, 2], credit="some")


def test_kinds_keep_their_rule():
    assignment = packed(with_answers(list(range(100, 200)), kind=lambda n: n % 4))
    assert earns(assignment, lambda n: n + 100 if n else 0) == 7.5


def test_the_smallest_points_give_no_partial_credit():
    assert (in_hundredths(0.9, 0.01), in_hundredths(1, 0.01)) == (0, 1)

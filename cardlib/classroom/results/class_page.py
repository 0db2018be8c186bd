"""The class page: the commonest mistakes, and marks per exercise. It is for the projector, so it
holds no name and nothing that a student typed."""

import base64
from collections import Counter
from collections.abc import Sequence

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.checker.report import FAILED, Failure, Report
from cardlib.classroom import examples, page_frame
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.intake.tables import read_number
from cardlib.classroom.phrases import counted, number
from cardlib.classroom.results.grade_table import Line
from cardlib.classroom.worksheet import instructions
from cardlib.ui.charts import bar_chart
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.pictures import rows_html

MOST_MISTAKES = 8
_MOST_SURVIVORS = 3  # For one exercise. Weak tests miss dozens, and would crowd out the rest.
_BANDS = ("none", "under half", "half or more", "full")


def class_page(assignment: Assignment, lines: Sequence[Line]) -> bytes:
    totals = [total for line in lines if (total := read_number(line.cells["total"])) is not None]
    summary = f"Students with a mark: {len(totals)} of {len(lines)}."
    if totals:
        summary += f" The mean is {sum(totals) / len(totals):.1f} of {number(assignment.out_of)}."
    charts = [_chart(name, most, lines) for name, most in assignment.points.items()]
    reports = {
        exercise: [line.result.marks[exercise.name].report for line in lines if line.result.marks]
        for exercise in assignment.exercises
    }
    return page_frame.page(
        f"{assignment.title}: the class",
        tag("h1", f"{assignment.title}: the class"),
        tag("p", summary),
        tag("h2", "The commonest mistakes"),
        _mistakes(assignment, reports),
        _other_weak_spots(reports),
        tag("h2", "Marks"),
        tag("div", *charts, class_="grid"),
    )


def _chart(name: str, most: float, lines: Sequence[Line]) -> Markup:
    marks = [mark for line in lines if (mark := read_number(line.cells[name])) is not None]
    if not marks:
        return Markup()
    bands = Counter(_BANDS[(mark > 0) + (mark >= most / 2) + (mark >= most)] for mark in marks)
    chart = bar_chart(
        {band: bands[band] for band in _BANDS},
        title=f"{name}: {bands['full']} of {len(marks)} have full marks",
        xlabel=f"Marks, out of {number(most)}",
        ylabel="Students",
    )
    picture = "data:image/png;base64," + base64.b64encode(chart.png).decode()
    return tag("img", src=picture, alt=chart.alt)


def _commonest(
    assignment: Assignment, reports: dict[CodeExercise, list[Report]]
) -> list[tuple[CodeExercise, str, int]]:
    """Mistakes that students made and mistakes that their tests missed, ranked together."""
    found = []
    for exercise, judged in reports.items():
        if isinstance(exercise, SuiteExercise):
            targets = exercise.targets(assignment.rules_for(exercise))
            keys = {f"a program that {mistake.name}": mistake.key for mistake in targets}
            missed = Counter(keys[survivor] for report in judged for survivor in report.survivors)
            counts = missed.most_common(_MOST_SURVIVORS)
        else:
            counts = Counter(key for report in judged for key in report.mistake_keys).most_common()
        found += [(exercise, key, count) for key, count in counts]
    return sorted(found, key=lambda entry: -entry[2])[:MOST_MISTAKES]


def _mistakes(assignment: Assignment, reports: dict[CodeExercise, list[Report]]) -> Markup:
    boxes, listed = [], []
    example: Failure | None
    for exercise, key, count in _commonest(assignment, reports):
        subject = exercise.subject if isinstance(exercise, SuiteExercise) else exercise
        if isinstance(subject, FunctionExercise):
            rules = assignment.rules_for(exercise)
            mistake = next(known for known in subject.mistakes if known.key == key)
            name, advice = mistake.name, mistake.advice_under(rules)
            example = examples.showing(subject, rules, mistake)
        else:  # A deal has no right answer to set it beside, so show one that was handed in.
            report = next(report for report in reports[exercise] if key in report.mistake_keys)
            name, advice, example = str(report.mistake), report.advice, report.failure
        assert example
        what = f"{'A' if subject is exercise else 'Tests that miss a'} program that {name}"
        listed.append([str(count), exercise.name, what])
        answers = [("It says", example.given), ("Right", example.expected)]
        boxes.append(
            tag(
                "div",
                tag("h3", f"{len(listed)}. What should {subject.name} say here?"),
                tag("div", rows_html(example.rows), class_="large"),
                page_frame.folded(
                    "Show the answer and the mistake",
                    page_frame.prose(f"{what} ({counted(count, 'student')})."),
                    rows_html([row for row in answers if row[1] != ""]),
                    page_frame.prose(example.rule),
                    page_frame.prose(
                        advice if subject is exercise else "Test this case to catch it."
                    ),
                ),
                class_="box",
            )
        )
    if not boxes:
        return tag("p", "No answer showed a known mistake.")
    table = page_frame.table(["Students", "Exercise", "What they wrote"], listed)
    return join(
        page_frame.folded("The list, for the teacher: it gives the answers away", table),
        tag("p", "A case for each mistake, the commonest first. Take a vote, then unfold it."),
        page_frame.bullets(
            [f"House rule: {rule}" for rule in instructions.house_rules(assignment)]
        ),
        *boxes,
    )


def _other_weak_spots(reports: dict[CodeExercise, list[Report]]) -> Markup:
    rows = []
    for exercise, judged in reports.items():
        if isinstance(exercise, SuiteExercise):
            continue
        unnamed = [report for report in judged if report.status == FAILED and not report.mistake]
        spots = Counter(
            kind.name for report in unnamed for kind in report.kinds if kind.passed < kind.total
        )
        rows += [[exercise.name, spot, str(count)] for spot, count in spots.most_common(3)]
    if not rows:
        return Markup()
    heading = tag("h2", "Where the other wrong answers fail")
    return join(heading, page_frame.table(["Exercise", "Kind of case", "Students"], rows))

"""Programs written without sight of the catalogue. See answers/README.md."""

import json
from pathlib import Path

import pytest

from cardtutor import check

ANSWERS = Path(__file__).parent / "answers"
FINDINGS = json.loads((ANSWERS / "findings.json").read_text(encoding="utf-8"))


def programs(file, marks=()):
    text = (ANSWERS / f"{file}.txt").read_text(encoding="utf-8")
    for number, block in enumerate(text.split("### ")[1:]):
        header, code = block.split("\n", 1)
        name, kind, keys, _ = header.split(" | ", 3)
        keys = tuple(keys.split()) if keys != "-" else ()
        yield pytest.param(name, kind, keys, code, id=f"{file}-{number}", marks=marks)


def function_in(code, name):
    namespace = {}
    exec(code, namespace)
    return namespace[name]


WRONG = [
    *programs("wrong_1", pytest.mark.slow),
    *programs("wrong_2", pytest.mark.slow),
    *programs("wrong_3"),
    *programs("wrong_4", pytest.mark.slow),
    *programs("wrong_5", pytest.mark.slow),
    *programs("wrong_6", pytest.mark.slow),
    *programs("wrong_7", pytest.mark.slow),
    *programs("wrong_8", pytest.mark.slow),
]


@pytest.mark.parametrize(("name", "kind", "named", "code"), WRONG)
def test_a_wrong_answer_gets_its_name_and_its_findings(
    name, kind, named, code, exercises, audit, keys, request
):
    file, _ = request.node.callspec.id.split("-")
    exercise = exercises[file][name]
    run = exercise.run(function_in(code, name))
    report = exercise.judge(run)
    # A key may be a sentence, which the file writes with underscores.
    mistakes = [key.replace(" ", "_") for key in report.mistake_keys]
    assert (report.status, sorted(mistakes)) == ("failed", sorted(named))
    assert keys(report) == FINDINGS[request.node.callspec.id]
    audit(exercise, run, report)
    assert report.failure.call.startswith(f"{name}(")
    assert kind != "constant" or report.mistake is None
    assert report.findings or not kind.endswith("leads")


def test_the_share_named_is_the_one_in_the_docs():
    usual = [
        keys for _, kind, keys, _ in (p.values for p in programs("wrong_3")) if kind == "usual"
    ]
    docs = (Path(__file__).parents[2] / "docs" / "performance.md").read_text(encoding="utf-8")
    assert f"{sum(map(bool, usual))} of the {len(usual)} usual" in docs


def test_the_share_led_to_a_faulty_line_is_the_one_in_the_docs():
    leads = [p.values[1].endswith("leads") for p in programs("wrong_4")]
    docs = (Path(__file__).parents[2] / "docs" / "performance.md").read_text(encoding="utf-8")
    assert f"{sum(leads)} of {len(leads)}" in docs


def test_the_share_explained_in_the_games_words_is_the_one_in_the_docs():
    explained = [p.values[1].endswith(" explained") for p in programs("wrong_8")]
    docs = (Path(__file__).parents[2] / "docs" / "performance.md").read_text(encoding="utf-8")
    assert f"{sum(explained)} of {len(explained)}" in docs


@pytest.mark.parametrize(("name", "kind", "keys", "code"), list(programs("right")))
def test_differently_written_right_answers_pass(name, kind, keys, code):
    report = check(name, function_in(code, name))
    assert report.passed, report

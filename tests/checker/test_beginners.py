"""Programs written without sight of the catalogue. See answers/README.md."""

from pathlib import Path

import pytest

from cardtutor import check


def programs(file, marks=()):
    text = (Path(__file__).parent / "answers" / f"{file}.txt").read_text(encoding="utf-8")
    for number, block in enumerate(text.split("### ")[1:]):
        header, code = block.split("\n", 1)
        name, kind, keys, _ = header.split(" | ", 3)
        keys = tuple(keys.split()) if keys != "-" else ()
        yield pytest.param(name, kind, keys, code, id=f"{file}-{number}", marks=marks)


def checked(name, code):
    namespace = {}
    exec(code, namespace)
    return check(name, namespace[name])


WRONG = [
    *programs("wrong_1", pytest.mark.slow),
    *programs("wrong_2", pytest.mark.slow),
    *programs("wrong_3"),
    *programs("wrong_4", pytest.mark.slow),
]


@pytest.mark.parametrize(("name", "kind", "keys", "code"), WRONG)
def test_no_wrong_answer_passes_or_is_misnamed(name, kind, keys, code):
    report = checked(name, code)
    assert (report.status, sorted(report.mistake_keys)) == ("failed", sorted(keys))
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


@pytest.mark.parametrize(("name", "kind", "keys", "code"), list(programs("right")))
def test_differently_written_right_answers_pass(name, kind, keys, code):
    report = checked(name, code)
    assert report.passed, report

"""`assign` grades the key in the sandbox, and refuses one that falls short."""

from dataclasses import replace

import pytest

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.sandbox import process
from cardtutor.classroom.worksheet import proof
from cardtutor.classroom.worksheet.own_file import read_own

pytestmark = pytest.mark.slow

KEY = '''from cardtutor.authoring import exercise
{above}
@exercise(cases=[list("abcdefgh"[:n]) for n in range(9)])
def distinct(words):
    """Return each word once."""
    return {answer}
'''


@pytest.fixture
def assign(cardlib, tmp_path):
    def run(answer, *words, above=""):
        (tmp_path / "mine.py").write_text(KEY.format(answer=answer, above=above))
        return cardlib("assign", tmp_path / "hw", "--from", tmp_path / "mine.py", *words)

    return run


@pytest.mark.parametrize(
    ("answer", "above", "cause"),
    [
        ("list(set(words))", "", "a list made from a set"),
        ("words + [EXTRA]", "globals()['EXTRA'] = 1", "EXTRA"),
        ("str(words).ljust(1_000_000)", "", "the limit in grading is 8 MB"),
    ],
)
def test_a_key_that_falls_short_is_refused_with_the_cause(assign, tmp_path, answer, above, cause):
    code, said = assign(answer, above=above)
    assert code == 2 and "distinct: " in said and cause in said and said.count("\n") == 1
    assert not (tmp_path / "hw").exists()


def test_a_refused_update_changes_nothing(assign, tmp_path):
    (tmp_path / "tidying.py").write_text("def tidy(words):\n    return sorted(words)")
    code, said = assign("tidying.tidy(set(words))", above="import tidying")
    assert code == 0 and "needs tidying.py" in said
    before = {path: path.read_bytes() for path in tmp_path.glob("hw/*/*")}
    assert assign("list(set(words))", "--update")[0] == 2
    assert {path: path.read_bytes() for path in tmp_path.glob("hw/*/*")} == before


def test_a_released_exercise_has_room_for_its_answers_in_their_longer_form(tmp_path, monkeypatch):
    file = tmp_path / "mine.py"
    file.write_text(KEY.format(answer="[(0.1 + 0.2,) for _ in words] * 50", above=""))
    recording = read_own([file])["distinct"]
    as_released = [
        answer._replace(value=[[0.3]] * len(answer.value)) for answer in recording.answers
    ]
    recording = replace(recording, answers=as_released, first_version=1)
    assignment = Assignment("Test", {"distinct": 10}, own=[recording])
    just_enough = assignment.answer_bytes["distinct"] + 100
    monkeypatch.setattr(process, "MAX_MESSAGE_BYTES", just_enough)
    proof.prove_keys(assignment, {"distinct": file})

    monkeypatch.setattr("cardtutor.classroom.marking.marker._ROOM_FOR_ANSWERS", 0)
    with pytest.raises(proof.ClassroomError, match="more output than the limit"):
        proof.prove_keys(assignment, {"distinct": file})

"""What crosses between the grader and a worker keeps its type, and a worker is never trusted."""

import json
import threading
from dataclasses import replace

import pytest

from cardtutor.classroom.sandbox import messages, runner, stops
from cardtutor.classroom.sandbox.messages import (
    BadMessage,
    ErrorKind,
    ExerciseAnswered,
    ExerciseStarted,
    Orders,
    Place,
    SolutionOpened,
    StatementBorrowed,
    StatementFailed,
    StatementStarted,
)
from cardtutor.classroom.sandbox.runner import Job, Limits
from cardtutor.classroom.sandbox.stops import Stop, StopCause

SUIT_OF = "def suit_of(card):\n    return card[1]"
MESSAGES = [
    StatementStarted(Place(1, 2, 3), ("a", "*")),
    StatementFailed("NameError: é", ErrorKind.RAISED),
    StatementBorrowed(),
    SolutionOpened("winner"),
    ExerciseStarted("winner", Place(4), redefined=True),
    ExerciseAnswered("{}", can_continue=False),
]
FIELDS = [(message, field) for message in MESSAGES for field in ("type", *vars(message))]


def run(launcher, *cells, **limits):
    job = Job(dict(enumerate(cells, start=1)), {"suit_of": {}})
    return runner.run(job, launcher, Limits(**limits), threading.Event())


@pytest.mark.parametrize("message", MESSAGES)
def test_a_message_arrives_as_it_was_sent(message):
    assert repr(messages.decode(messages.encode(message))) == repr(message)


@pytest.mark.parametrize("may_use", [None, (), ("cardlib.poker",)])
def test_orders_arrive_as_they_were_sent(may_use):
    orders = Orders(
        cells={3: "b = 'é'", 1: "a = 1"},
        exercises={"winner": {"ace": "high only"}},
        own={"mine": "packed"},
        before={"winner": Place(3, 1, 2)},
        may_use=may_use,
        skip=frozenset([Place(1, 1, 1)]),
        definitions_after=Place(3),
        fork=True,
        memory=1,
        processor_seconds=2.5,
    )
    assert repr(Orders.decode(orders.encode())) == repr(orders)


@pytest.mark.parametrize(("message", "field"), FIELDS)
def test_a_field_that_is_missing_or_of_another_type_is_refused(message, field):
    sent = json.loads(messages.encode(message))
    without = {name: value for name, value in sent.items() if name != field}
    for data in [without, *(sent | {field: odd} for odd in (1.5, {}, [[]], [1, 2]))]:
        with pytest.raises(BadMessage):
            messages.decode(json.dumps(data).encode())


@pytest.mark.parametrize(
    "line",
    [
        b"\xff",
        b"[]",
        b"[" * 100_000,
        b"9" * 5_000,
        messages.encode(StatementStarted(Place(1), ("a",) * 101)),
        messages.encode(StatementFailed("", "no such kind")),
    ],
    ids=["not text", "a list", "deep", "a long number", "many names", "an unknown kind"],
)
def test_other_lines_are_refused(line):
    with pytest.raises(BadMessage):
        messages.decode(line)


def test_a_long_error_is_cut():
    line = messages.encode(StatementFailed("x" * 10_000, ErrorKind.RAISED))
    assert messages.decode(line).error == "x" * 300


@pytest.mark.parametrize(
    "message",
    [StatementStarted(Place(1, 1, 1)), StatementStarted(Place(9)), ExerciseStarted("suit_of")],
    ids=["an earlier statement", "no such cell", "the exercise again"],
)
def test_a_message_out_of_turn_cannot_restart_the_clock(launcher, message):
    answer = (
        "import gc\n"
        "def suit_of(card):\n"
        "    (grader,) = [one for one in gc.get_objects() if type(one).__name__ == '_Grader']\n"
        f"    grader._outgoing.write({messages.encode(message)!r})\n"
        "    return card[1]"
    )
    transcript = run(launcher, "import gc; gc.unfreeze()", answer)
    assert transcript.stopped == {"suit_of": Stop(StopCause.BAD_MESSAGE)}


def test_every_stop_has_words_of_its_own():
    assert len({Stop(cause, 2).words for cause in StopCause}) == len(StopCause)


def test_a_stop_is_known_by_its_cause_whatever_its_words(launcher, monkeypatch):
    monkeypatch.setitem(stops._WORDS, StopCause.TIME_LIMIT, Stop(StopCause.DEADLINE).words)
    transcript = run(launcher, "while True: pass", SUIT_OF, statement=0.3)
    assert transcript.skipped == {Place(1, 1, 1)}
    assert transcript.answers["suit_of"] and transcript.repeatable


def test_the_hash_seed_is_fixed_unless_the_caller_sets_another(launcher):
    def hash_under(launcher):
        (statement,) = run(launcher, "raise ValueError(hash('a'))").unfinished.values()
        return statement.what

    assert hash_under(launcher) == hash_under(replace(launcher, hash_seed=0))
    assert hash_under(launcher) != hash_under(replace(launcher, hash_seed=1))

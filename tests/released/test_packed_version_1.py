"""A packed exercise of version 1 kept its answers as text. These texts are what c8d0733 wrote."""

import base64
import json
import math
import zlib

import pytest

from cardtutor.authoring import DeclarationError
from cardtutor.checker.recorded import Recording


def packed(form, answers, mistaken=None, version=1):
    mistake = {"key": "slips", "name": "slips", "advice": "", "answers": mistaken}
    data = {
        "version": version,
        "name": "task",
        "params": ["n"],
        "task": "Do it.",
        "hints": [],
        "rule": "",
        "may_use": [],
        "form": form,
        "tried": "some cases",
        "example": "",
        "cases": [[n] for n in range(len(answers))],
        "kinds": ["any case"] * len(answers),
        "answers": answers,
        "mistakes": [mistake] if mistaken else [],
        "worked": [],
        "is_sample": False,
    }
    return base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()


@pytest.mark.parametrize(
    ("form", "text", "right", "wrong"),
    [
        ("truth", "True", 1, False),
        ("number", "0.3333333333", 1 / 3, 0.33333333),
        ("number", "1", 1.00000000049, 1.00000001),
        ("number", "1234567890", 1234567890.3, 1234567891),
        ("number", "1.152921505e+18", 2.0**60, 2.0**61),
        ("number", "1152921504606846976", 2.0**60, 2**60 + 1),
        ("number", "0", 1e-13, 1e-11),
        ("number", "nan", math.nan, 0),
        ("number", "-inf", -math.inf, math.inf),
        ("data", "?None", None, "None"),
        ("data", "'!'", "!", "?"),
        ("data", "[2, [True, None]]", (2, (True, None)), (2, (1, None))),
        ("data", "{[1, 2]: set(), b'a': {}}", {(1, 2): set(), b"a": {}}, {(1, 2): {}, b"a": {}}),
        ("data", "{0.3, 0.3}", {0.3, 0.1 + 0.2}, {0.3}),
        ("data", "{{1}, set()}", {frozenset({1}), frozenset()}, {(1,), ()}),
        ("data", "(1+2j)", 1 + 2j, 1),
        (["O+", "O-"], "O-", "o-", "O"),
        (["!", "."], "!", "!", "."),
    ],
)
def test_a_text_answer_judges_as_the_value_that_it_stood_for(form, text, right, wrong):
    old = Recording.unpack(packed(form, [text]))
    for recording in old, Recording.unpack(old.pack()):
        assert recording.first_version == 1
        assert recording.exercise().check(lambda n: right).passed
        assert recording.exercise().check(lambda n: wrong).status == "failed"


def test_a_mistake_that_raises_or_returns_junk_is_still_named():
    task = Recording.unpack(packed("number", [*"1234"], ["1", "?None", "?'x'", "!"])).exercise()
    assert task.check(lambda n: [1, None, "x"][n]).mistake == "slips"


def test_a_later_version_is_refused():
    with pytest.raises(DeclarationError, match="newer cardlib"):
        Recording.unpack(packed("number", ["1"], version=3))

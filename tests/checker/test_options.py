"""`raises=`, `prints=`, `check_arguments=`, `any_of` and default arguments, in a self-check."""

import json
import sys
from itertools import product
from unittest.mock import patch

import pytest

from cardtutor import check, trace
from cardtutor.authoring import DeclarationError, any_of, exercise, from_data
from cardtutor.checker.exercise import Run
from cardtutor.checker.outcome import Outcome, agree, single_answers
from cardtutor.checker.recorded import Recording
from cardtutor.checker.values import plain_copy
from cardtutor.exercises import EXERCISES


@pytest.fixture(autouse=True)
def catalogue_restored():
    with patch.dict(EXERCISES):
        yield


def declare(key, cases=(1, 2, 3), **options):
    """Make `key` the exercise "task"."""
    key.__name__, key.__doc__ = "task", "Do it."
    return exercise(cases=cases, **options)(key)


def as_in_a_worksheet():
    from_data(Recording.of(EXERCISES["task"]).for_students().pack())
    return EXERCISES["task"]


def checked(answer):
    """The worksheet's report, whose verdict must be that of the teacher's file and of grading."""
    original = EXERCISES["task"]
    in_the_teachers_file = check("task", answer)
    packed = as_in_a_worksheet()
    report = check("task", answer)
    in_grading = packed.judge(packed.read_run(packed.run(answer).to_json()))
    EXERCISES["task"] = original
    assert report.passed == in_the_teachers_file.passed == in_grading.passed
    return report


def throw(error):
    raise error


# raises=


def root_or(otherwise):
    return lambda n: n**0.5 if n >= 0 else otherwise()


class Negative(ValueError):
    pass


class Unrelated(Exception):
    pass


@pytest.fixture
def root():
    key = root_or(lambda: throw(ValueError("the teacher's words")))
    return declare(key, range(-10, 20), raises=ValueError)


@pytest.mark.parametrize("error", [ValueError, ValueError("other words"), Negative()])
def test_the_class_or_a_subclass_is_right_whatever_its_message(root, error):
    assert checked(root_or(lambda: throw(error))).passed


@pytest.mark.parametrize(
    ("otherwise", "said"),
    [
        (lambda: throw(Unrelated()), "Your code raised `Unrelated`"),
        (lambda: throw(Exception("no")), "Your code raised `Exception: no`"),
        (lambda: ValueError("returned"), "should raise `ValueError`, but it raised nothing"),
        (lambda: print("error"), "should raise `ValueError`, but it raised nothing"),
    ],
)
def test_anything_else_where_it_should_raise_is_wrong(root, otherwise, said):
    report = checked(root_or(otherwise))
    assert "Wrong on 10 of 30" in report.message and said in report.message
    assert report.failure.expected == "raises ValueError"


def test_the_declared_class_raised_by_accident_is_shown_with_its_message(root):
    report = checked(lambda n: root(n) if n != 4 else int("four"))
    assert "Wrong on 1 of 30" in report.message and "'four'`, but it should" in report.message


def test_a_crash_after_right_exceptions_is_the_one_that_is_reported(root):
    report = checked(lambda n: root(n) if n != 4 else 1 / 0)
    assert "ZeroDivisionError" in report.message and report.failure.rows[0][1] == "4"


def test_the_keys_message_is_not_in_the_worksheet(root):
    assert not any(outcome.written for outcome in as_in_a_worksheet().expected(None))


def test_of_two_classes_each_case_wants_its_own():
    def key(n):
        return {1: 10}[n] if n else 1 / n

    declare(key, [0, 1, 2], raises=(KeyError, ZeroDivisionError))
    assert checked(key).passed
    assert "should raise `ZeroDivisionError`" in checked(lambda n: {1: 10}[n]).message


def test_a_teachers_own_class_goes_by_its_name():
    declare(root_or(lambda: throw(Unrelated())), [-1, 4], raises=Unrelated)
    students_own = type("Unrelated", (Exception,), {})
    assert checked(root_or(lambda: throw(students_own()))).passed
    assert "`Unrelated` is not built into Python" in as_in_a_worksheet().briefing[-1]


def test_endless_recursion_is_no_runtime_error():
    declare(root_or(lambda: throw(RuntimeError())), [-1, 4], raises=RuntimeError)

    def endless():
        return endless()

    assert checked(root_or(endless)).status == "stopped"


def test_a_mistake_is_not_named_for_a_crash_where_it_raises_rightly(root):
    root.mistake("refuses zero")(lambda n: root(n) if n else root(-1))
    assert checked(lambda n: root(n) if n else root(-1)).mistake == "refuses zero"
    assert checked(lambda n: n**0.5 if n > 0 else 1 / 0).mistake is None


# prints=


def count_to(n):
    for number in range(1, n + 1):
        print(*range(1, number + 1))


@pytest.fixture
def counting():
    return declare(lambda n: count_to(n), range(12), prints=True)


def lines(n):
    return [" ".join(map(str, range(1, last + 1))) for last in range(1, n + 1)]


def with_spaces_at_the_ends(n):
    for last in range(1, n + 1):
        for number in range(1, last + 1):
            print(number, end=" ")
        print()


def with_no_last_newline(n):
    sys.stdout.write("\n".join(lines(n)))


def with_more_unseen(n):
    print("debugging", file=sys.stderr)
    print("\r\n".join(lines(n)), end="\n\n\n")


@pytest.mark.parametrize(
    "answer", [with_spaces_at_the_ends, with_no_last_newline, with_more_unseen]
)
def test_output_that_looks_the_same_is_right(counting, answer, capsys):
    report = checked(answer)
    assert report.passed and not report.printed
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda n: "\n".join(lines(n)) or None, "returns what it should `print`"),
        (lambda n: count_to(n) or n, "should return nothing"),
        (lambda n: count_to(min(n, 10)), "ends too soon: line 11"),
        (lambda n: count_to(n + (n == 2)), "should end before line 3, which is `'1 2 3'`"),
        (lambda n: print(" 1") if n == 1 else count_to(n), "is `' 1'`, but should be `'1'`"),
        (lambda n: count_to(n or 1), "should print nothing"),
    ],
)
def test_wrong_output_is_explained(counting, answer, said):
    assert said in checked(answer).message


def test_output_past_the_limit_is_wrong_even_if_what_is_kept_looks_right(counting):
    assert not checked(lambda n: count_to(n) or print(" " * 20_000, "more")).passed


def test_what_a_crashing_call_printed_is_not_charged_to_the_next(counting):
    assert (
        "Wrong on 1 of 12" in checked(lambda n: count_to(n) or (n == 3 and 1 / 0) or None).message
    )


def test_output_keeps_its_lines_and_stays_text_in_html():
    declare(lambda n: print("<b>\n", n), prints=True)
    html = checked(lambda n: print(n))._repr_html_()
    assert 'pre-wrap;font-family:monospace">returns None\nprints:\n&lt;b&gt;\n 1<' in html


def test_a_mistake_in_printing_is_named(counting):
    counting.mistake("stops one short")(lambda n: count_to(n - 1))
    assert checked(lambda n: with_spaces_at_the_ends(n - 1)).mistake == "stops one short"


# check_arguments=

LISTS = [[2, 1], [3, 1, 2], [5, 0, 5, 1]]


def test_sorting_in_place_is_not_sorted():
    declare(lambda items: items.sort(), LISTS, check_arguments=True)

    def by_slice(items):
        items[:] = sorted(items)

    def by_rebinding(items):
        items = sorted(items)

    assert checked(by_slice).passed
    for answer in by_rebinding, lambda items: sorted(items):
        assert "leaves `items` as it was, but should change it in place" in checked(answer).message
    assert "wrong contents" in checked(lambda items: items.append(0)).message
    assert "should return nothing" in checked(lambda items: items.sort() or items).message


def test_an_argument_that_must_stay_as_it_was():
    declare(lambda items: sorted(items), LISTS, check_arguments=True)
    assert "should leave it as it was" in checked(lambda items: items.sort() or items).message


def test_nested_arguments_are_fresh_for_each_call_and_compared_with_tolerance():
    def adding(*amounts):
        def answer(prices):
            for amount in amounts:
                prices["tea"][0] += amount

        return answer

    declare(adding(0.3), [{"tea": [0.0, 1]}, {"tea": [2]}], check_arguments=True)
    assert checked(adding(0.1, 0.2)).passed
    assert not checked(adding(0.1)).passed


# any_of


@pytest.mark.parametrize(
    ("key", "right", "wrong", "options"),
    [
        (lambda n: any_of(n, -n), lambda n: n * (-1) ** n, lambda n: n * n, {}),
        (lambda n: any_of(n * 0.3, 9), lambda n: n * (0.1 + 0.2), lambda n: n * 0.31, {}),
        (lambda n: [n, any_of(0, 1)], lambda n: (n, n % 2), lambda n: [n, n], {}),
        (lambda n: {"k": any_of([n], "x")}, lambda n: {"k": [n]}, lambda n: {"k": n}, {}),
        (lambda n: any_of(None, -n), lambda n: None if n > 1 else -1, lambda n: n, {}),
        (lambda n: any_of(any_of(n, 7), 8), lambda n: 7, lambda n: 9, {}),
        (lambda n: any_of(True, n > 1), lambda n: 1, lambda n: False, {}),
        (
            lambda n: any_of("Up", "down"),
            lambda n: "UP",
            lambda n: "in",
            {"one_of": ["up", "down", "in"]},
        ),
    ],
)
def test_any_one_of_several_answers_is_right(key, right, wrong, options):
    declare(key, **options)
    assert checked(right).passed and checked(key).passed
    assert not checked(wrong).passed
    assert "return any one of them" in as_in_a_worksheet().briefing[-1]


def test_a_student_cannot_hedge():
    declare(lambda n: any_of(n, -n))
    assert not checked(lambda n: any_of(*range(-9, 9))).passed
    declare(lambda n: n > 1)
    assert not checked(lambda n: any_of(True, False)).passed


def test_a_run_with_an_empty_any_of_is_refused():
    data = json.loads(Run().to_json()) | {"outcomes": [{"any_of": []}]}
    with pytest.raises(ValueError):
        Run.from_json(json.dumps(data))


def test_single_answers_are_right_ones():
    right = Outcome(plain_copy(any_of(1, {"k": (any_of(2, 3),)})))
    assert [each.value for each in single_answers(right)] == [1, {"k": (2,)}]
    assert all(agree(each, right) for each in single_answers(right))


def test_a_key_may_hand_on_the_any_of_from_a_call_to_itself():
    def key(n):
        return any_of(1, -1) if n == 0 else [n, key(n - 1)]

    def answer(n):
        return -1 if n == 0 else [n, answer(n - 1)]

    declare(key)
    assert checked(answer).passed


@pytest.mark.parametrize("use", [bool, str, list, lambda r: r + 1, lambda r: r == 1, lambda r: {r}])
def test_a_key_that_computes_with_any_of_is_refused_even_if_it_may_raise(use):
    def key(n):
        return any_of(1, -1) if n == 0 else use(key(n - 1))

    with pytest.raises(DeclarationError, match=r"uses `any_of\(...\)` as a value on task\(1\)"):
        declare(key, raises=TypeError)


def test_a_mistake_beside_any_of():
    task = declare(lambda n: any_of(n, -n))
    with pytest.raises(DeclarationError, match="right on every case"):
        task.mistake("is negative")(lambda n: -n)
    task.mistake("squares")(lambda n: any_of(n * n, -n * n))
    assert checked(lambda n: -(n**2)).mistake == "squares"


# Default arguments


@pytest.fixture
def stepping():
    return declare(lambda n, step=1: n + step, [1, 2, (1, 1), (2, 5)])


def test_the_stub_has_the_default_and_a_case_may_leave_it_out(stepping):
    packed = as_in_a_worksheet()
    assert packed.stub.startswith("def task(n, step=1):")
    calls = [packed.call(case.args) for case in packed.cases_under(None).all]
    assert calls == ["task(1)", "task(2)", "task(1, 1)", "task(2, 5)"]
    assert check("task", lambda n, step=None: n + (step or 1)).passed


@pytest.mark.parametrize("answer", [lambda n, step=0: n + step, lambda n, step: n + step])
def test_another_default_or_none_fails_only_the_cases_that_rely_on_it(stepping, answer):
    message = checked(answer).message
    assert "Wrong on 2 of 4" in message and "the task's default: `step=1`" in message


def test_a_students_keyword_only_parameter_is_pointed_out(stepping):
    assert "takes `(n, *, step)`" in checked(lambda n, *, step=1: n + step).message


def test_a_students_mutable_default_fails():
    declare(lambda item, items=None: [*(items or []), item], ["a", "b", ("c", ["d"])])
    assert not checked(lambda item, items=[]: items.append(item) or items).passed


# Together


def withdraw(account, amount=10):
    if amount > account["balance"]:
        print("Refused")
        raise ValueError
    account["balance"] -= amount
    print("Paid", amount)
    return any_of(True, "ok")


@pytest.fixture
def bank():
    cases = [{"balance": 5}, {"balance": 50}, ({"balance": 5}, 2), ({"balance": 5}, 6)]
    options = {"raises": ValueError, "prints": True, "check_arguments": True}
    return declare(lambda account, amount=10: withdraw(account, amount), cases, **options)


def test_all_options_at_once(bank):
    def pays_first(account, amount=10):
        if amount > account["balance"]:
            account["balance"] -= amount
        withdraw(account, amount)
        return "ok"

    assert checked(lambda account, amount=10: [withdraw(account, amount), "ok"][1]).passed
    assert "changes `account`, but should leave it" in checked(pays_first).message
    told = as_in_a_worksheet().briefing[-1]
    for part in "raise `ValueError`", "prints is", "in its arguments is", "returns is", "any one":
        assert part in told


@pytest.mark.parametrize("kind", [None, lambda first, *_: len(str(first))])
@pytest.mark.parametrize(
    ("key", "constant", "options"),
    [
        (lambda n: any_of(n, -1) if n < 100 else n + 1, lambda n: -1, {}),
        (lambda n, step=1: n + step if n > 99 else 0, lambda n, step=1: 0, {}),
        (lambda n: n + 1 if n > 99 else int("x"), lambda n: int("x"), {"raises": ValueError}),
        (lambda n: print(n if n > 99 else "low"), lambda n: print("low"), {"prints": True}),
        (
            lambda items: items.sort(),
            lambda items: items.reverse() or items.reverse(),
            {"cases": [[1], [2], [1, 2], [3, 4], [3, 2, 1], [5, 4, 6]], "check_arguments": True},
        ),
    ],
)
def test_a_constant_earns_nothing(key, constant, options, kind):
    declare(key, **{"cases": [1, 2, 10, 20, 100, 200], "kind": kind} | options)
    packed = as_in_a_worksheet()
    report = check("task", constant)
    assert report.status == "failed" and 0 < len(report.missed) < 6
    assert packed.credit(report).share == 0


@pytest.mark.parametrize(
    ("key", "answer", "options", "finding"),
    [
        (root_or(lambda: int("x")), root_or(int), {"raises": ValueError}, "raise no exception"),
        (lambda n: print(abs(n)), lambda n: print(n), {"prints": True}, "what you print is wrong"),
        (lambda n: any_of(n, -n), lambda n: max(n, 0), {}, "you are wrong"),
    ],
)
def test_a_finding_says_when_and_which_part_is_wrong(key, answer, options, finding):
    declare(key, range(-30, 30), **options)
    [found] = checked(answer).findings
    assert found.startswith("When `n` is negative") and finding in found


def test_findings_on_arguments_and_defaults():
    lists = [list(items) for items in product(range(4), repeat=3)]
    declare(lambda items: items.sort(), lists, check_arguments=True)
    [found] = checked(lambda items: sorted(items) and None).findings
    assert "not in rising order" in found and "arguments" in found

    declare(lambda n, step=1: n + step, [*range(30), *product(range(10), range(4))])
    [found] = checked(lambda n, step=0: n + step).findings
    assert found.startswith("When `step` is left out")


def test_a_trace_shows_every_part_of_both_outcomes(bank):
    def silent(account, amount=10):
        account["balance"] -= amount
        return "ok"

    as_in_a_worksheet()
    shown = " ".join(str(trace("task", silent, {"balance": 50})).split())
    left = "leaves account as {'balance': 40}"
    assert f"Your answer: returns 'ok' {left} prints nothing" in shown
    assert f"Right answer: returns 'ok' or True {left} prints: Paid 10" in shown
    assert "They differ. Here your function printed no text." in shown

    refused = " ".join(str(trace("task", withdraw, {"balance": 5}, 6)).split())
    assert "Your answer: raises ValueError" in refused and "They agree." in refused
    assert "`task(account, amount=10)`" in str(trace("task", withdraw, 1, 2, 3))


@pytest.mark.parametrize(
    ("key", "options", "said"),
    [
        (lambda n: n, {"raises": "ValueError"}, "takes a class"),
        (lambda n: n, {"raises": ValueError()}, "takes a class"),
        (lambda n: n, {"raises": Exception}, "any slip would count"),
        (lambda n: n, {"raises": SystemExit}, "stops a check"),
        (lambda n: n, {"raises": NotImplementedError}, "stops a check"),
        (lambda n: n, {"raises": ValueError}, "no case raises ValueError"),
        (lambda n: 1 / 0, {"raises": ValueError}, "raises ZeroDivisionError on"),
        (root_or(lambda: throw(KeyError())), {"cases": [-1]}, "name the class in `raises=`"),
        (lambda n: n, {"prints": "yes"}, "True or False"),
        (lambda n: print(n), {}, "add `prints=True`"),
        (lambda n: n.sort(), {"cases": LISTS}, "add `check_arguments=True`"),
        (lambda n: n.copy().sort(), {"cases": LISTS, "check_arguments": True}, "returns nothing"),
        (lambda n: print("x" * 5001), {"prints": True}, "more than 5,000 characters"),
        (lambda n: print(n, " " * 20_000), {"prints": True}, "more than 5,000 characters"),
        (lambda n: print(any_of(1, n)), {"prints": True}, "as a value"),
        (lambda n: n.append(len), {"cases": LISTS, "check_arguments": True}, "cannot be compared"),
        (
            lambda n: n.append(any_of(1, 2)),
            {"cases": LISTS, "check_arguments": True},
            "only be returned",
        ),
        (lambda n: n and any_of(), {"cases": [0, 1], "raises": ValueError}, "needs at least one"),
        (lambda n: any_of([n, -n]), {}, r"any_of\(\*answers\)"),
        (lambda n: any_of(n, len), {}, "cannot be compared"),
        (lambda n: any_of("up", "out"), {"one_of": ["up", "down"]}, "not in `one_of`"),
        (lambda n, *, step=1: n, {}, "`step` is keyword-only"),
        (lambda n, key=len: n, {}, "the default of `key`"),
        (lambda n, seen=[]: seen.append(n) or n, {}, "changes a default argument"),
        (lambda a, b, c=1: a, {}, "is not a tuple"),
    ],
)
def test_what_cannot_be_supported_is_refused(key, options, said):
    with pytest.raises(DeclarationError, match=said):
        declare(key, **options)

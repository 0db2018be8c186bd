"""A trace says only what happened, whichever part of Python the learner uses."""

import itertools
import linecache
import re
import sys
import textwrap

import pytest

from cardtutor import check, trace
from cardtutor.checker import watchdog

_cells = itertools.count()


def cell(source, names=None):
    """Run code as a notebook does, which keeps its source. Gives its `suit_of`."""
    text, file = textwrap.dedent(source).lstrip("\n"), f"<cell {next(_cells)}>"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    names = {} if names is None else names
    names["__name__"] = "__main__"
    exec(compile(text, file, "exec"), names)
    return names["suit_of"]


def traced(source, card="Ah"):
    return str(trace("suit_of", cell(source), card))


def rows(text):
    """The steps and the calls' headings, without line numbers or indentation."""
    shown = re.split("\n(?:  Your answer|  Right answer|It printed|The record ends)", text)[0]
    return [" ".join(re.sub(r"^ *\d+  ", "", row).split()) for row in shown.splitlines()[2:]]


def never_reached(text):
    return text.partition("Never reached.")[2]


# Which lines ran


def test_a_case_that_ran_is_not_called_unreached():
    text = traced("""
        def suit_of(card):
            match card[0]:
                case "K": return 13
                case "A": return 14
                case "a": return 1
                case _: return 0
    """)
    assert rows(text)[1:] == [
        "match card[0]:",
        'case "K": → no match',
        'case "A": → matches',
        "return 14 → returns 14",
    ]
    assert re.findall(r"return \d+", never_reached(text)) == ["return 1"]
    assert 'case "a":  # never matches' in text


def test_a_case_shows_what_it_captured_and_whether_its_guard_held():
    assert rows(
        traced("""
        def suit_of(card):
            match list(card):
                case [rank, suit] if rank == "K":
                    return suit
                case _:
                    return "?"
        """)
    )[2:] == [
        "case [rank, suit] if rank == \"K\": → no match, rank = 'A', suit = 'h'",
        "case _: → matches",
        "return \"?\" → returns '?'",
    ]


def test_the_else_of_a_loop_is_shown_only_when_it_runs():
    source = """
        def suit_of(card):
            for suit in "cd":
                if card[1] == suit: break
            else:
                suit = "?"
            return suit
    """
    assert "else:" not in rows(traced(source, "2c"))
    assert rows(traced(source, "2c"))[-1] == "return suit → returns 'c'"
    assert rows(traced(source, "2h"))[-4:-2] == ['for suit in "cd": → no more', "else:"]
    assert not never_reached(traced(source))


def test_a_condition_over_several_lines_is_one_step():
    text = traced("""
        def suit_of(card):
            if (card[1] == "c"
                    or card[1] == "h"):  # either
                # a remark
                return card[1]
    """)
    assert rows(text)[1:] == [
        'if (card[1] == "c"',
        'or card[1] == "h"): # either → true',
        "return card[1] → returns 'h'",
    ]


def test_a_return_waits_for_finally_and_with():
    text = traced("""
        from contextlib import nullcontext
        def suit_of(card):
            try:
                with nullcontext():
                    return "h"
            finally:
                card = None
    """)
    assert rows(text)[1:] == [
        "try:",
        "with nullcontext():",
        'return "h"',
        "with nullcontext(): → leaves the block",
        "finally:",
        "card = None → card = None, then it ends, returning 'h'",
    ]


def test_code_after_a_return_is_unreached():
    text = traced("""
        def suit_of(card):
            return card[1]
            print("done")
    """)
    assert 'print("done")' in never_reached(text)


def test_text_beyond_ascii_does_not_shift_the_statements():
    text = traced("""
        def suit_of(card):
            if card[1] in "♥♥♥♥h": return "♥"
            else: return "♠"
    """)
    assert rows(text)[2] == "return \"♥\" → returns '♥'"
    assert not never_reached(text)


def test_a_file_that_was_edited_after_it_ran_is_not_shown():
    function = cell("def suit_of(card):\n    return card[0]\n")
    file = function.__code__.co_filename
    linecache.cache[file] = 0, None, ["def suit_of(card):\n", "    return card[1]\n"], file
    assert "None of your lines can be shown" in str(trace("suit_of", function))


# Exceptions


def test_an_endless_recursion_shows_its_start():
    shown = trace("suit_of", cell("def suit_of(card):\n    return suit_of(card)"))
    text = str(shown)
    assert "The record ends here, 100 calls deep" in text and "endless recursion" in text
    assert "returns" not in text and len(text.splitlines()) < 25
    assert shown._repr_html_().count("<details") < 10


def test_a_deep_recursion_that_ends_is_not_blamed():
    source = """
        def suit_of(card, left={}):
            if left == 0:
                return card[1]
            return suit_of(card, left - 1)
    """
    assert "They agree" in traced(source.format(600))
    assert "suit_of card = 'Ah' left = 0 returns 'h'" in rows(traced(source.format(40)))


def test_a_recursion_error_that_is_caught_leaves_no_claim():
    text = traced("""
        def forever(): forever()
        def suit_of(card):
            try:
                forever()
            except RecursionError:
                return card[1]
    """)
    assert "They agree" in text and not never_reached(text)


def test_a_next_that_raises_does_not_return():
    text = traced("""
        def suit_of(card):
            return next(suit for suit in "cd" if suit in card)
    """)
    assert rows(text)[0].endswith("ends with an exception")
    assert rows(text)[1].endswith("→ raises StopIteration")
    assert "None" not in text


def test_a_caught_exception_is_followed_to_its_handler():
    text = traced("""
        def number(card):
            return int(card[0])
        def suit_of(card):
            try:
                number(card)
            except KeyError:
                return "?"
            except ValueError as error:
                pass
            return card[1]
    """)
    assert rows(text)[2:7] == [
        "number(card) → raises ValueError",
        "number card = 'Ah' ends with an exception",
        "return int(card[0]) → raises ValueError",
        "except KeyError: → does not catch it",
        "except ValueError as error: → catches it, "
        "error = ValueError(\"invalid literal for int() with base 10: 'A'\")",
    ]
    assert rows(text)[-1] == "return card[1] → returns 'h'"
    assert "except KeyError:  # never catches anything" in never_reached(text)


@pytest.mark.parametrize(
    "clause", ["finally:\n        card = 1", "except IndexError:\n        raise"]
)
def test_an_exception_that_passes_through_is_no_return(clause):
    text = traced(f"def suit_of(card):\n    try:\n        card[2]\n    {clause}")
    assert rows(text)[-1].endswith("the exception goes on") and "return" not in "".join(rows(text))


def test_a_with_that_swallows_an_exception():
    text = traced("""
        from contextlib import suppress
        def suit_of(card):
            with suppress(IndexError):
                return card[2]
    """)
    assert rows(text)[2:] == [
        "return card[2] → raises IndexError",
        "with suppress(IndexError): → leaves the block, then it ends, returning None",
    ]


def test_the_call_that_raised_is_shown_however_many_came_before():
    text = traced("""
        def share(n): return 1 / n
        def suit_of(card):
            return [share(n) for n in range(20, -1, -1)]
    """)
    assert "… 15 more calls" in text and "share n = 0 ends with an exception" in rows(text)


def test_a_guard_of_the_checker_is_not_shown_as_the_learners_exception():
    text = traced("def suit_of(card):\n    return input()")
    assert "raises" not in text and "interrupted" in text and "calls `input()`" in text


@pytest.mark.parametrize("body", ["while True: pass", "while True: card += ''", "sleep(60)"])
def test_a_stopped_call_leaves_nothing_behind(monkeypatch, body):
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 0.2)
    before = sys.gettrace(), sys.stdout
    text = traced(f"from time import sleep\ndef suit_of(card):\n    {body}")
    assert "was stopped" in text and "The record ends here" in text and "return" not in text
    assert (sys.gettrace(), sys.stdout) == before


# Generators, comprehensions and lambdas


def test_a_generator_yields_and_goes_on():
    text = traced("""
        def letters(card):
            for r in card:
                yield r
        def suit_of(card):
            return list(letters(card))[1]
    """)
    assert rows(text)[2:] == [
        "letters card = 'Ah' yields 'A'",
        "for r in card: → r = 'A'",
        "yield r → yields 'A'",
        "letters, continued yields 'h'",
        "yield r → goes on from here",
        "for r in card: → r = 'h'",
        "yield r → yields 'h'",
        "letters, continued returns None",
        "yield r → goes on from here",
        "for r in card: → no more, then it ends, returning None",
    ]


def test_a_generator_that_runs_out_or_is_dropped_raises_nothing():
    text = traced("""
        def letters(card):
            yield from inner(card)
        def inner(card):
            yield card[1]
        def suit_of(card):
            for letter in letters(card):
                pass
            return next(letters(card))
    """)
    assert "raises" not in text and "exception" not in text and "They agree" in text
    assert "for letter in letters(card): → no more" in rows(text)


def test_a_generator_that_nothing_loops_over_is_said_not_to_run():
    assert "None of your lines ran" in traced("def suit_of(card):\n    yield card[1]")


def test_an_endless_while_and_a_chain_of_elifs():
    text = traced("""
        def suit_of(card):
            while True:
                if card == "x":
                    return 1
                elif card == "y":
                    return 2
                elif card:
                    break
                elif card is None:
                    return 3
            return card[1]
    """)
    assert rows(text)[1:6] == [
        "while True: → true",
        'if card == "x": → false',
        'elif card == "y": → false',
        "elif card: → true",
        "break",
    ]
    assert re.findall(r"line (\d+)", never_reached(text)) == ["4", "6", "9"]


def test_comprehensions_are_one_step_and_their_variables_stay_inside():
    text = traced("""
        def suit_of(card):
            letter = "?"
            found = [letter for letter in card if letter.islower()]
            lazy = (letter for letter in found)
            return {key: 1 for key in lazy}.popitem()[0]
    """)
    assert [row.partition("→ ")[2] for row in rows(text)[2:]] == [
        "found = ['h']",
        "lazy = <generator>",
        "returns 'h'",
    ]


def test_one_line_helpers_and_lambdas_are_followed_in_the_text():
    text = traced("""
        first, second = lambda card: card[0], lambda card: card[1]
        def inner(card): return second(card)
        def suit_of(card):
            return inner(card)
    """)
    assert rows(text)[2:] == [
        "inner card = 'Ah' returns 'h'",
        "return second(card) → returns 'h'",
        "lambda card = 'Ah' returns 'h'",
        "card[1] → returns 'h'",
    ]


def test_a_decorated_function_is_followed_through_its_wrapper():
    text = traced("""
        import functools
        def logged(function):
            @functools.wraps(function)
            def wrapper(*args):
                return function(*args)
            return wrapper
        @logged
        def suit_of(card):
            if card == "joker":
                return None
            return card[1]
    """)
    assert rows(text)[0] == "wrapper args = ('Ah',) returns 'h'"
    assert rows(text)[-1] == "return card[1] → returns 'h'" and "joker" in never_reached(text)


# State that earlier calls left

KEEPING_STATE = [
    "def suit_of(card, memo={}):\n if card not in memo:\n  memo[card] = 1\n return memo[card]",
    "memo = {}\ndef suit_of(card):\n if card not in memo:\n  memo.update({card: 1})\n return 1",
    "memo = {}\ndef suit_of(card):\n m = memo\n if card not in m:\n  m[card] = 1\n return 1",
    "memo = []\ndef fill(m): m.append(1)\ndef suit_of(card):\n if not memo:\n  fill(memo)",
    "memo = {1: []}\ndef suit_of(card):\n if not memo[1]:\n  memo[1].append(1)\n return 1",
    "ready = 0\ndef suit_of(card):\n global ready\n if not ready:\n  ready = 1\n return 1",
    "def suit_of(card):\n if not hasattr(suit_of, 'ready'):\n  suit_of.ready = 1\n return 1",
    "class M: ready = 0\ndef suit_of(card):\n if not M.ready:\n  M.ready = 1\n return 1",
    "once = iter([1])\ndef suit_of(card):\n for _ in once:\n  card = 1\n return 1",
    "def make(ready=0):\n def f(card):\n  nonlocal ready\n  if not ready:\n   ready = 1\n"
    " return f\nsuit_of = make()",
    "import functools\n@functools.cache\ndef first(): return 1\n@functools.cache\n"
    "def both(card):\n return first()\ndef suit_of(card):\n return both(card)",
]


@pytest.mark.parametrize("source", KEEPING_STATE)
@pytest.mark.parametrize("is_checked_first", [False, True])
def test_a_line_that_only_earlier_calls_reached_is_not_called_unreached(source, is_checked_first):
    function = cell(source)
    if is_checked_first:
        check("suit_of", function)
    text = str(trace("suit_of", function))
    assert "Your answer" in text and not never_reached(text)


def test_tables_that_are_only_read_do_not_stop_the_claim():
    text = traced("""
        import math
        SUITS, NAMES = list("cdhs"), {"h": ("hearts", 1)}
        def suit_of(card):
            if card[1] not in SUITS or NAMES.get("x") or len(SUITS) > math.inf:
                return "?"
            return SUITS[SUITS.index(card[1])]
    """)
    assert 'return "?"' in never_reached(text) and "earlier calls" not in text


def test_kept_state_is_shown_and_a_function_defined_again_starts_afresh():
    source = """
        seen = []
        def suit_of(card):
            seen.append(card)
            return "c"
    """
    function = cell(source)
    check("suit_of", function)
    after_check = str(trace("suit_of", function))
    assert "Your code changes `seen`" in after_check and "seen = ['2c', " in after_check
    afresh = str(trace("suit_of", cell(source)))
    assert "card = '2d'  seen = []" in afresh and "→ seen = ['2d']" in afresh


def test_a_cache_that_the_check_filled_is_emptied_and_that_is_said():
    function = cell("""
        from functools import lru_cache
        @lru_cache(maxsize=None)
        def suit_of(card):
            if card[0] == "1":
                return card[2]
            return card[0]
    """)
    check("suit_of", function)
    text = str(trace("suit_of", function))
    assert "The cache of `suit_of` was emptied" in text and "return card[0]   → returns" in text
    assert "card[2]" in never_reached(text) and "return card[0]" not in never_reached(text)


def test_lines_that_run_in_another_thread_are_not_called_unreached():
    text = traced("""
        from concurrent.futures import ThreadPoolExecutor
        def suit_of(card, is_outer=True):
            if not is_outer:
                return card[1]
            with ThreadPoolExecutor() as pool:
                return pool.submit(suit_of, card, False).result()
    """)
    assert "They agree" in text and not never_reached(text)


# Values


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("10 ** 4999", "<an integer of about 5,000 digits>"),
        ("[-10 ** 4999]", "[<a negative integer of about 5,000 digits>]"),
        ("Fraction(10 ** 4999)", "<an enormous Fraction>"),
        ("Fraction(1, 3)", "Fraction(1, 3)"),
        ("['2c']", "['2c']"),
        ("('2c',)", "('2c',)"),
        ("{'b': 1.0, 'a': True}", "{'b': 1.0, 'a': True}"),
        ("{10, 9}, set()", "({9, 10}, set())"),
        ("'a  b at 0x1f'", "'a  b at 0x1f'"),
        ("Counter('aab')", "Counter({'a': 2, 'b': 1})"),
        ("namedtuple('Pair', 'a b')(1, 2)", "Pair(a=1, b=2)"),
        ("Enum('Suit', 'CLUBS').CLUBS", "Suit.CLUBS"),
        ("{'a': 1}.items()", "dict_items([('a', 1)])"),
        ("map(str, card)", "<map>"),
        ("max", "<function max>"),
        ("'x' * 10 ** 6", f"'{'x' * 120}'… (length 1,000,000)"),
        ("[0] * 10 ** 6", f"[{'0, ' * 40}… 999,960 more]"),
        ("[]; value.append(value)", "[[[[…]]]]"),
    ],
)
def test_a_value_is_shown_as_it_is(expression, shown):
    text = traced(f"""
        from collections import Counter, namedtuple
        from enum import Enum
        from fractions import Fraction
        def suit_of(card):
            value = {expression}
            return card[1]
    """)
    assert f"→ value = {shown}\n" in text and "They agree" in text


@pytest.mark.parametrize("base", ["object", "list", "dict", "str", "int", "tuple", "Exception"])
def test_looking_at_a_value_runs_none_of_the_learners_code(base):
    names = {"looks": []}
    source = f"""
        def look(*_):
            looks.append(1)
            raise SystemExit
        class Shy({base}):
            __repr__ = __str__ = __iter__ = __len__ = __eq__ = __getattribute__ = items = look
            __class__ = property(look)
        def suit_of(card):
            shy = Shy()
            several = [shy, {{1: shy}}]
            return card[1]
    """
    assert "They agree" in str(trace("suit_of", cell(source, names), "Ah"))
    assert not names["looks"]


def test_a_list_that_grows_beyond_what_is_shown_is_seen_to_change():
    text = traced("""
        def suit_of(card):
            items = [0] * 100
            items.append(1)
    """)
    assert "… 61 more]" in rows(text)[2]


def test_a_card_and_a_list_of_one_card_are_drawn_differently():
    html = trace("suit_of", cell("def suit_of(card):\n    return [card]"), "Ah")._repr_html_()
    without_tags = re.sub("<[^>]*>", "", re.sub("<img[^>]*>", "🂱", html))
    assert "card = 🂱 " in without_tags and "returns [🂱]" in without_tags


def test_a_value_that_is_still_being_built_raises_nothing():
    text = traced("""
        from enum import Enum
        def suit_of(card):
            class Suit(Enum):
                HEARTS = "h"
                def __new__(cls, letter):
                    member = object.__new__(cls)
                    member._value_ = letter
                    return member
            return Suit.HEARTS.value
    """)
    assert "member = <Suit>" in text and "They agree" in text


def test_a_cards_name_is_plain_text_in_an_exercise_that_is_not_about_cards():
    html = trace("chunk_sizes", lambda rounds, size: "2c")._repr_html_()
    assert "&#39;2c&#39;</code>" in html and "<img" not in html


# Printing


def test_what_the_traced_call_printed_is_shown_on_its_line_and_in_full(capsys):
    function = cell("""
        def suit_of(card):
            print("got", card)
            print("done")
    """)
    text = str(trace("suit_of", function, "Ah"))
    assert rows(text)[1] == "print(\"got\", card) → prints 'got Ah\\n'"
    assert "It printed:\n    got Ah\n    done\n" in text and "2c" not in text
    assert not capsys.readouterr().out


def test_a_flood_of_printing_is_cut_and_that_is_said():
    text = traced("def suit_of(card):\n    print('x' * 10 ** 5)")
    assert "The start of what it printed" in text and len(text) < 3000

"""Change each worked answer in one place. If that alters any answer, the check must fail.

The inputs that show an altered answer are drawn here, and owe nothing to the exercises' cases.
"""

import ast
import io
import random
import re
from collections import Counter
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from functools import cache
from itertools import product

import pytest

from cardlib import PokerRules, TrickRules, evaluate, showdown
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import agree
from cardtutor.exercises import EXERCISES

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::SyntaxWarning")]

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK = [rank + suit for suit in SUITS for rank in RANKS]
TRUMPS = ["clubs", "diamonds", "hearts", "spades"]

# Changes

OPERATORS = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
    (ast.LShift, ast.RShift),
    (ast.And, ast.Or),
]
CALLS = [("max", "min"), ("any", "all", "sum"), ("sorted", "list", "set"), ("list", "reversed")]
# How an argument may be misread: in part, without its repeats, in another order, or as text.
MISREADINGS = [
    *(f"{{}}[:{count}]" for count in (1, 2, 3, 4, 5, 8, 12)),
    *("{}[1:]", "{}[-3:]", "{}[:-1]", "{}[::-1]", "sorted({})", "list(dict.fromkeys({}))"),
    *("{} + 1", "{} - 1", "{} % 2**32"),
]


def parsed(source):
    return ast.parse(source, mode="eval").body


def others(item, families):
    return [other for family in families if item in family for other in family if other != item]


def changed(node, **fields):
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def other_constants(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if value in tuple(SUITS):
        return others(value, [tuple(SUITS)])
    if value in (RANKS, SUITS):
        swaps = range(len(value) - 1)
        return [value[1:], *(value[:n] + value[n + 1] + value[n] + value[n + 2 :] for n in swaps)]
    return [value[:-1], value[1:]] if isinstance(value, str) else []


def replacements(node, params, names):
    """What may stand in this node's place."""
    match node:
        case ast.Compare(left, ops, rights):
            for place, op in enumerate(ops):
                for other in others(type(op), OPERATORS) + [ast.Is] * isinstance(op, ast.Eq):
                    yield changed(node, ops=[*ops[:place], other(), *ops[place + 1 :]])
            texts = [parsed(f"str({ast.unparse(side)})") for side in (left, *rights)]
            yield ast.Compare(texts[0], ops, texts[1:])
            if len(ops) == 2:
                yield ast.Compare(left, ops[:1], rights[:1])
                yield ast.Compare(rights[0], ops[1:], rights[1:])
        case ast.BinOp(left, op, right):
            yield from (changed(node, op=other()) for other in others(type(op), OPERATORS))
            yield from (left, right)
        case ast.BoolOp(op, values):
            yield from (changed(node, op=other()) for other in others(type(op), OPERATORS))
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, body, orelse):
            yield from (body, orelse)
        case ast.If():
            yield from (changed(node, test=ast.Constant(truth)) for truth in (True, False))
        case ast.comprehension(ifs=[_, *_]):
            yield changed(node, ifs=[])
        case ast.Constant(value):
            yield from map(ast.Constant, other_constants(value))
        case ast.Call(function, args, keywords):
            name = getattr(function, "id", "")
            yield from (changed(node, func=parsed(other)) for other in others(name, CALLS))
            yield from args[:1]
            if keywords:
                yield changed(node, keywords=[])
            if name in ("max", "min", "sorted"):
                yield changed(node, keywords=[ast.keyword("key", parsed("str"))])
        case ast.Name(name, ast.Load()) if name in names:
            yield from (parsed(other) for other in sorted(names - {name}))
            yield from (parsed(way.format(name)) for way in MISREADINGS if name in params)


def places(parent, params=frozenset(), names=frozenset()):
    """Each way to change one node, as a function that puts a node in its place."""
    if isinstance(parent, ast.FunctionDef):
        params = {arg.arg for arg in parent.args.args}
        stored = (n for n in ast.walk(parent) if isinstance(getattr(n, "ctx", 0), ast.Store))
        names = params | {node.id for node in stored if isinstance(node, ast.Name)}
    for field, value in ast.iter_fields(parent):
        holder, keys = (
            (value, range(len(value))) if type(value) is list else (vars(parent), [field])
        )
        for key in keys:
            if isinstance(node := holder[key], ast.AST):
                for other in replacements(node, params, names):
                    yield holder, key, node, other
                yield from places(node, params, names)


def mutants(code):
    """Each change, in words, with the changed source."""
    tree = ast.parse(code)
    for holder, key, node, other in list(places(tree)):
        holder[key] = deepcopy(other)
        source = ast.unparse(tree)
        holder[key] = node
        before, after = (ast.unparse(n).splitlines()[0] for n in (node, other))
        yield f"line {getattr(node, 'lineno', '?')}: {before} -> {after}", source


def defined(name, source):
    namespace = {}
    try:
        exec(source, namespace)
    except Exception:
        return None
    return namespace[name]


# Valid inputs


def cards(pick, fewest, most):
    """Often from few suits or few ranks, where the rules have most to say."""
    count = pick.randint(fewest, most)
    suits = pick.sample(SUITS, pick.randint(1, 4))
    start, length = pick.randrange(13), pick.choice([3, 4, 6, 13, 13])
    ranks = (RANKS * 2)[start : start + length]
    few = [rank + suit for rank in ranks for suit in suits]
    return tuple(pick.sample(few if len(few) >= count else DECK, count))


def position(pick):
    on_table = pick.randint(0, 3)
    dealt = cards(pick, on_table + 1, on_table + pick.choice([3, 13]))
    return pick.choice(TRUMPS), dealt[:on_table], dealt[on_table:]


def in_capitals(pick):
    trump, *lists = position(pick)
    return trump, *(tuple(map(str.upper, listed)) for listed in lists)


def two_hands(pick):
    hand_a = cards(pick, 3, 3)
    while True:
        near = [pick.choice([card[0]] * 3 + [pick.choice(RANKS)]) for card in hand_a]
        suits = pick.choice([pick.choice(SUITS) * 3, pick.choices(SUITS, k=3)])
        hand_b = pick.choice([cards(pick, 3, 3), pick.sample([*map(str.__add__, near, suits)], 3)])
        if len({*hand_a, *hand_b}) == 6:
            return hand_a, tuple(hand_b)


def values(pick, count):
    """Hand values, close together or far apart."""
    low, spread = pick.choice([0, 8, 97, 700]), pick.choice([2, 5, 740])
    return tuple(low + pick.randint(0, spread) for _ in range(count))


def a_tally(pick):
    mine, *rest = values(pick, pick.randint(2, 30))
    return mine, tuple(rest)


def rounds(pick):
    count = pick.randint(1, 50)
    least, *both = values(pick, 2 * count + 1)
    return tuple(both[:count]), tuple(both[count:]), least


def different_ranks(pick):
    return (tuple(rank + pick.choice(SUITS) for rank in pick.sample(RANKS, pick.randint(1, 13))),)


def euchre_cards(pick, count):
    suits = pick.sample(SUITS, pick.randint(2, 4))
    return tuple(pick.sample([rank + suit for rank in "9TJQKA" for suit in suits], count))


def euchre_position(pick):
    on_table = pick.randint(0, 3)
    dealt = euchre_cards(pick, on_table + pick.randint(1, 5))
    return pick.choice(TRUMPS), dealt[:on_table], dealt[on_table:]


def hand_and_starter(pick):
    *hand, starter = cards(pick, 5, 5)
    return tuple(hand), starter


INPUTS = {  # How many to draw, and how to draw one.
    "suit_of is_red rank_value": (500, lambda pick: (pick.choice(DECK),)),
    "highest": (3000, different_ranks),
    "card_to_beat": (5000, lambda pick: (cards(pick, 1, 3),)),
    "follow_suit": (10_000, lambda pick: position(pick)[1:]),
    "is_broken": (3000, lambda pick: (pick.choice(TRUMPS), cards(pick, 1, 3))),
    "legal_cards": (6000, position),
    "which_cards": (4000, in_capitals),
    "trick_winner": (10_000, lambda pick: (pick.choice(TRUMPS), cards(pick, 4, 4))),
    "is_pair is_straight category tie_breaks": (15_000, lambda pick: (cards(pick, 3, 3),)),
    "hand_value winner announce payout": (6000, two_hands),
    "count_pairs count_flushes": (300, lambda pick: (pick.randint(4, 30), pick.randint(1, 9))),
    "rainbow_chance": (60, lambda pick: (cards(pick, 3, 30),)),
    "repeated": (2000, lambda pick: (tuple(pick.choices(cards(pick, 2, 4), k=3)),)),
    "tally": (2000, a_tally),
    "pot_winners": (2000, lambda pick: (values(pick, pick.randint(2, 17)),)),
    "both_at_least": (1000, rounds),
    "cards_in": (2000, lambda pick: (sum(1 << DECK.index(card) for card in cards(pick, 0, 52)),)),
    "chunk_sizes": (1000, lambda pick: (pick.randint(1, 500), pick.randint(1, 80))),
    "is_five_straight five_card_category": (15_000, lambda pick: (cards(pick, 5, 5),)),
    "euchre_legal": (10_000, euchre_position),
    "euchre_winner": (10_000, lambda pick: (pick.choice(TRUMPS), euchre_cards(pick, 4))),
    "wild_category": (15_000, lambda pick: (cards(pick, 3, 3),)),
    "cribbage_score": (3000, hand_and_starter),
}


@cache
def wider_inputs(name):
    listed = [how for names, how in INPUTS.items() if name in names.split()]
    assert len(listed) == 1, f"{name} needs exactly one line in INPUTS"
    count, draw = listed[0]
    pick = random.Random(name)
    return [draw(pick) for _ in range(count)]


def first_difference(ask, answered):
    for args, right in answered:
        try:
            if not agree(ask(args), right):
                return args
        except Exception:
            return args
    return None


OTHER_RULES = [
    ("legal_cards", TrickRules(led_trump_breaks=True, must_trump=False)),
    ("legal_cards", TrickRules(must_beat=False, must_overtrump=False)),
    ("is_straight", PokerRules(ace="high only")),
    ("category", PokerRules(ace="round the corner")),
    ("winner", PokerRules(flush_beats_straight=True, ace="high only")),
    ("winner", PokerRules(ace="round the corner", suits_break_ties=True)),
]
FUNCTIONS = [name for name, found in EXERCISES.items() if isinstance(found, FunctionExercise)]


@pytest.mark.parametrize(("name", "rules"), [*product(FUNCTIONS, [None]), *OTHER_RULES], ids=str)
def test_a_change_that_alters_an_answer_fails_the_check(name, rules, solved):
    exercise = EXERCISES[name]
    cases = [case.args for case in exercise.cases_under(rules).all]
    checked = list(zip(cases, exercise.expected(rules), strict=True))
    random.Random(0).shuffle(checked)
    right = exercise.asker(solved(name, rules))
    wider = [(args, right(args)) for args in wider_inputs(name)]

    missed, caught = [], 0
    for change, source in mutants(exercise.worked(rules).code):
        if (mutant := defined(name, source)) is None:
            continue
        # Most fall at once, on a few of the check's own cases. Whole checks would take an hour.
        if first_difference(exercise.asker(mutant), checked[:1000]):
            caught += 1
            continue
        args = first_difference(exercise.asker(mutant), wider)
        if args and exercise.check(mutant, rules).passed:
            missed.append(f"{change} is wrong on {args}")
    assert not missed, "\n".join(missed)
    assert caught >= 5


def deals_well(deal):
    """On seeds that the check does not use: six cards, repeatable, and any card in either hand."""
    seeds, seen = range(10**6, 10**6 + 1500), Counter()
    try:
        for seed in seeds:
            hand_a, hand_b = dealt = deal(seed)
            if not len(hand_a) == len(hand_b) == len({*hand_a, *hand_b}) / 2 == 3:
                return False
            if seed % 100 == 0 and deal(seed) != dealt:
                return False
            seen.update([*product("A", hand_a), *product("B", hand_b)])
    except Exception:
        return False
    return seen.keys() == set(product("AB", DECK))


def test_a_change_that_spoils_the_deal_fails_the_check_and_no_other_does():
    exercise, verdicts = EXERCISES["deal"], Counter()
    for change, source in mutants(exercise.worked().code):
        deal = defined("deal", source)
        passed = exercise.check(deal).passed
        assert passed == deals_well(deal), change
        verdicts[passed] += 1
    assert min(verdicts[True], verdicts[False]) >= 5


def plays_well(play):
    """On seeds that the check does not use: six cards, the right line, and a seed replays it."""
    rounds = []
    for seed in [*range(10**6, 10**6 + 300)] * 2:
        with redirect_stdout(io.StringIO()) as printed, suppress(Exception):
            play(seed)
            *shown, line = printed.getvalue().splitlines()
            dealt = [*dict.fromkeys(re.findall("[2-9TJQKA][cdhs]", " ".join(shown)))]
            hands = dealt[:3], dealt[3:]
            winner, best = showdown(*hands).winner, max(map(evaluate, hands)).category
            if line == f"{'Tie' if winner == 'tie' else f'{winner} wins'}: {best}":
                rounds.append(tuple(dealt))
    return len(rounds) == 2 * len(set(rounds)) == 600


def test_a_change_that_spoils_the_printed_round_fails_the_check():
    """Only `play` itself is changed: what it calls is changed above, as `announce`."""
    exercise, spoilt = EXERCISES["play"], 0
    helpers, start, rest = exercise.worked().code.rpartition("def play")
    assert plays_well(defined("play", helpers + start + rest))
    for change, source in mutants(start + rest):
        if not plays_well(play := defined("play", helpers + source)):
            assert not exercise.check(play).passed, change
            spoilt += 1
    assert spoilt >= 5

"""A slip that shows on one shape of table alone is still met many times."""

from collections import Counter
from itertools import product

from cardlib import TrickRules
from cardtutor.games.tricks.cases import positions
from cardtutor.games.tricks.faulty import faulty_legal_cards


def shape(trump, played):
    """A letter a card: Trump, Led suit or Discard."""
    roles = {played[0][1]: "L", trump[0]: "T"}
    return "".join(roles.get(card[1], "D") for card in played)


def test_overlooking_any_card_that_counts_fails_often_on_every_shape_of_table():
    legal_cards, caught, met = faulty_legal_cards(TrickRules(), frozenset()), Counter(), Counter()
    for trump, played, hand in (case.args for case in positions().all if case.args[1]):
        table, right = shape(trump, played), legal_cards(trump, played, hand)
        met[table] += 1
        for place in range(1, len(played)):
            seen = played[:place] + played[place + 1 :]
            caught[table, place] += legal_cards(trump, seen, hand) != right

    tables = [
        led + "".join(rest)
        for led, roles in (("L", "LTD"), ("T", "TD"))
        for size in range(3)
        for rest in product(roles, repeat=size)
    ]
    assert min(met[table] for table in tables) >= 100
    for table in tables:
        counts = "T" if "T" in table else "L"
        for place in range(1, len(table)):
            assert caught[table, place] >= 10 or table[place] != counts, (table, place)

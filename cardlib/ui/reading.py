"""Reads cards and words out of what a learner's function returned, however it spelt them.

The pickers and the checker both read with these, so that they cannot disagree.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import Enum
from itertools import islice
from typing import Any

from cardlib.cards import CARD_NAMES, Card

MOST_ITEMS = 100_000
# A hyphen separates words only between two letters or digits. In "O-" and "-1" it has a meaning.
_SEPARATOR = re.compile(r"(?<=[^\s_])[\s_]+(?=[^\s_])|(?<=[^\W_])-(?=[^\W_])")


def listed(values: Iterable[Any]) -> list[Any]:
    """The items as a list. An endless generator raises MemoryError before memory does run out."""
    items = list(islice(values, MOST_ITEMS))
    if len(items) == MOST_ITEMS:
        raise MemoryError
    return items


def read_card(value: object) -> str | None:
    """The card's name as the course spells it, or None if the value is not a card.

    >>> read_card("TH"), read_card("ten")
    ('Th', None)
    """
    if isinstance(value, str):
        name = value.capitalize()
        return name if name in CARD_NAMES else None
    return str(value) if isinstance(value, Card) else None


def read_cards(value: object) -> tuple[str, ...] | None:
    """The cards' names, or None if the value is not a list of cards. A set has no order."""
    if not isinstance(value, list):
        if isinstance(value, str | set | frozenset | Mapping) or not isinstance(value, Iterable):
            return None
        value = listed(value)
    names = tuple(filter(None, map(read_card, value)))
    return names if len(names) == len(value) else None


class Words:
    """A few words, each in any letter case and with spaces, hyphens or underscores inside it.

    Words that differ in nothing else, such as "mm" and "Mm", must be spelt exactly.

    >>> Words(["straight flush"]).read("Straight_Flush")
    'straight flush'
    >>> print(Words(["mm", "Mm"]).read("MM"), Words(["O+", "O-"]).read("O"))
    None None
    """

    def __init__(self, choices: Iterable[str]) -> None:
        self._exact = {choice: choice for choice in choices}
        alike = defaultdict(list)
        for choice in self._exact:
            alike[_tidy(choice)].append(choice)
        self._loose = {tidy: words[0] for tidy, words in alike.items() if tidy and len(words) == 1}

    def read(self, value: object) -> str | None:
        """The choice that the value spells, or None. An enum counts as its value or its name."""
        if type(value) is str and value in self._exact:
            return self._exact[value]
        spellings = (value.value, value.name) if isinstance(value, Enum) else (value,)
        for text in spellings:
            if isinstance(text, str):
                choice = self._exact.get(text, self._loose.get(_tidy(text)))
                if choice is not None:
                    return choice
        return None


def _tidy(word: str) -> str:
    return _SEPARATOR.sub(" ", word.strip().lower())

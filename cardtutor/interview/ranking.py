"""Ranks groups of texts by their likeness to a query: TF-IDF vectors, compared by their cosine.

scikit-learn would do this, but it is too large to download into a browser for one text box.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Features: TypeAlias = Sequence[str]
Vector: TypeAlias = Mapping[str, float]


class Ranker:
    def __init__(self, groups: Sequence[Sequence[Features]]) -> None:
        """Each group has the features of several texts that mean the same."""
        pooled = [[feature for text in group for feature in text] for group in groups]
        groups_with = Counter(feature for features in pooled for feature in set(features))
        self._rarest = math.log(1 + len(groups))
        self._rarity = {
            feature: math.log(1 + len(groups) / count) for feature, count in groups_with.items()
        }
        self._texts = [[self._vector(text) for text in group] for group in groups]
        self._pooled = [self._vector(features) for features in pooled]

    def scores(self, query: Features) -> list[float]:
        """From 0 to 1 for each group: the mean of its nearest text and of all its texts pooled."""
        vector = self._vector(query)
        return [
            (max(_cosine(vector, text) for text in texts) + _cosine(vector, pooled)) / 2
            for texts, pooled in zip(self._texts, self._pooled, strict=True)
        ]

    def _vector(self, features: Features) -> Vector:
        weights = {
            feature: (1 + math.log(count)) * self._rarity.get(feature, self._rarest)
            for feature, count in Counter(features).items()
        }
        length = math.hypot(*weights.values())
        return {feature: weight / length for feature, weight in weights.items()}


def letter_groups(words: Iterable[str]) -> list[str]:
    """Character n-grams of 3 and 4, by which a misspelt word still resembles the right one.

    >>> letter_groups(["ace"])
    [' ac', 'ace', 'ce ', ' ace', 'ace ']
    """
    return [
        padded[start : start + size]
        for padded in (f" {word} " for word in words)
        for size in (3, 4)
        for start in range(len(padded) - size + 1)
    ]


def _cosine(one: Vector, other: Vector) -> float:
    """Both vectors have length 1."""
    return sum(weight * other.get(feature, 0) for feature, weight in one.items())

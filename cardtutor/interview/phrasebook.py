"""Reads a game's interview_wordings.toml, and reduces a candidate's words to its terms.

cardtutor/games/interview_wordings.toml explains the format.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from cardtutor.games.script import Problem

Terms: TypeAlias = tuple[str, ...]

_CONTRACTIONS = {
    r"\bcan(not|'?t)\b": "can not",
    r"\bwon'?t\b": "will not",
    r"\b(do|does|did|is|are|has|have|should|must|could|would|need)n'?t\b": r"\1 not",
    r"\b(e\.g|i\.e)\b": "like",
    r"\bwhats\b": "what",
    r"\bim\b": "i",
    r"'ve\b": " have",
    r"'(s|re|m|ll|d)\b": "",
}


class Wordings(NamedTuple):
    """The ways to ask one line of a script, or several lines at once."""

    keys: tuple[str, ...]
    examples: tuple[str, ...] = ()
    cues: tuple[frozenset[str], ...] = ()
    words: frozenset[str] = frozenset()


class Phrasebook:
    def __init__(self, files: Sequence[dict[str, Any]]) -> None:
        def joined(name: str) -> str:
            return " ".join(file.get(name, "") for file in files)

        self._skipped = set(spelled_out(joined("skipped")))
        self._replacements = [
            (self._pattern(phrases), " ".join(self._tidy(term)))
            for file in files
            for term, phrases in file.get("terms", {}).items()
        ]
        self.small = {_stem(word) for word in self._tidy(joined("small"))}
        self.everyday = self.small | {_stem(word) for word in self._tidy(joined("everyday"))}
        self.wordings = [
            self._wordings(key, entry)
            for file in files
            for key, entry in file.get("lines", {}).items()
        ]

    def terms(self, text: str) -> Terms:
        """The text with each known phrase replaced by its term, and each word cut to its stem."""
        text = " ".join(self._tidy(text))
        for pattern, term in self._replacements:
            text = pattern.sub(term, text)
        return tuple(_stem(word) for word in text.split())

    def key_words(self, text: str) -> list[str]:
        """The words of the text that are not small, with no phrase replaced."""
        return [word for word in self._tidy(text) if _stem(word) not in self.small]

    def _tidy(self, text: str) -> list[str]:
        return [_singular(word) for word in spelled_out(text) if word not in self._skipped]

    def _pattern(self, phrases: str) -> re.Pattern[str]:
        tidy = {" ".join(self._tidy(" ".join(words))) for words in _alternatives(phrases)}
        longest_first = sorted(tidy, key=lambda phrase: (-len(phrase), phrase))
        return re.compile(rf"\b({'|'.join(longest_first)})\b")

    def _wordings(self, key: str, entry: dict[str, str]) -> Wordings:
        def stems(words: Sequence[str]) -> frozenset[str]:
            """Each word is reduced by itself: neighbours in a cue do not make a phrase."""
            return frozenset(term for word in words for term in self.terms(word))

        return Wordings(
            keys=tuple(entry.get("asks", key).split()),
            examples=tuple(entry.get("examples", "").strip().splitlines()),
            cues=tuple(stems(words) for words in _alternatives(entry.get("cues", ""))),
            words=stems(entry.get("words", "").split()),
        )


@cache
def load(problem: Problem) -> Phrasebook:
    texts = [file.read_text(encoding="utf-8") for file in problem.wordings]
    return Phrasebook([tomllib.loads(text) for text in texts])


def spelled_out(text: str) -> list[str]:
    """The words of a text, in lower case and with no contractions.

    >>> spelled_out("What's legal if I can’t follow?")
    ['what', 'legal', 'if', 'i', 'can', 'not', 'follow']
    """
    text = text.lower().replace("’", "'")
    for contraction, in_full in _CONTRACTIONS.items():
        text = re.sub(contraction, in_full, text)
    return re.findall(r"\w+", text)


def _alternatives(phrases: str) -> Iterator[tuple[str, ...]]:
    """
    >>> list(_alternatives("five/5 card | holdem"))
    [('five', 'card'), ('5', 'card'), ('holdem',)]
    """
    for phrase in phrases.split("|"):
        if phrase.strip():
            yield from product(*(word.split("/") for word in phrase.split()))


def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    if len(word) > 3 and not word.endswith("ss"):
        return word.removesuffix("s")
    return word


def _stem(word: str) -> str:
    """A rough stem, so that a word list need not have every form of a word.

    >>> {_stem(word) for word in ("assume", "assumed", "assuming")}
    {'assum'}
    """
    for ending in "ing", "ed", "e":
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= 3:
            return stem
    return word

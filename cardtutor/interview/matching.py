"""Finds the lines of the script that a candidate's words ask.

A wrong answer is worse than none, so likeness alone never earns an answer: it only picks the lines
to offer. The meaning counts as certain in four cases, which `Matcher._certain` tries in turn.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from cardtutor.games.script import FollowUp, Problem, ScriptLine, Topic
from cardtutor.interview import phrasebook
from cardtutor.interview.phrasebook import Phrasebook, Terms, Wordings, spelled_out
from cardtutor.interview.ranking import Ranker, letter_groups

Line = TypeVar("Line", bound=ScriptLine)
MOST_OFFERED = 3
# Lines that are less alike than this are not offered. It is low, as a needless offer costs little
# and a missing one costs the candidate a point. Nonsense still falls below it.
_LEAST_LIKENESS = 0.08
# A word yields about eight letter groups, so a term must count several times to weigh as much.
_TERM_WEIGHT = 6
# Added to the likeness of a line that has a cue in the text. It lifts that line over others that
# share only a few common words, but not over one with a very similar example.
_CUE_BONUS = 0.2


class Understanding(NamedTuple, Generic[Line]):
    understood: tuple[Line, ...] = ()  # What the words certainly ask.
    offered: tuple[Line, ...] = ()  # Or else what they may ask, the likeliest first.


class _Meaning(NamedTuple, Generic[Line]):
    """Something that can be asked, and all that is known of how it is worded."""

    lines: tuple[Line, ...]
    examples: dict[str, Terms]
    cues: tuple[frozenset[str], ...]
    vocabulary: frozenset[str]  # The terms of its examples and cues, and its other words.
    script_terms: frozenset[str]  # The terms that the script itself uses for it.

    def has_a_cue_in(self, terms: set[str]) -> bool:
        return any(cue <= terms for cue in self.cues)


class Matcher(Generic[Line]):
    def __init__(self, listed: Sequence[Line], unlisted: Sequence[Line], book: Phrasebook) -> None:
        self._listed, self._unlisted, self._book = listed, unlisted, book
        lines = {line.key: line for line in (*listed, *unlisted)}
        # A line with no entry in the phrasebook is known by its own question alone.
        wordings: dict[tuple[str, ...], Wordings] = {(key,): Wordings((key,)) for key in lines}
        wordings |= {w.keys: w for w in book.wordings if lines.keys() >= set(w.keys)}
        self._meanings = [
            self._meaning(tuple(lines[key] for key in keys), wording)
            for keys, wording in wordings.items()
        ]
        self._ranker = Ranker([self._texts_to_rank(meaning) for meaning in self._meanings])

    def match(self, text: str) -> Understanding[Line]:
        understood = self._certain(text) or self._each_sentence_certain(text)
        if understood:
            return Understanding(understood=understood)
        likeliest = _once_each(line for meaning in self._ranked(text) for line in meaning.lines)
        return Understanding(offered=likeliest[:MOST_OFFERED])

    def _certain(self, text: str) -> tuple[Line, ...]:
        return (
            self._as_a_quotation(text)
            or self._as_an_example(text)
            or self._by_cue(text)
            or self._in_the_scripts_terms(text)
        )

    def _each_sentence_certain(self, text: str) -> tuple[Line, ...]:
        """Several questions at once are answered only if all of them are understood."""
        sentences = [part for part in re.split("[.?!\n]", text) if part.strip()]
        found = [self._certain(sentence) for sentence in sentences]
        return _once_each(line for lines in found for line in lines) if all(found) else ()

    def _as_a_quotation(self, text: str) -> tuple[Line, ...]:
        """The text is a phrase, or bare key words, from a listed question and from no other."""
        words, key_words = spelled_out(text), self._book.key_words(text)
        if not key_words:
            return ()

        lines = (*self._listed, *self._unlisted)
        phrase = f" {' '.join(words)} "
        quoted = [line for line in lines if phrase in f" {' '.join(spelled_out(line.question))} "]
        # A whole sentence's words are not enough: in another order they ask something else.
        if not quoted and len(words) == len(key_words) <= 2:
            terms = set(self._book.terms(text))
            quoted = [line for line in lines if terms <= set(self._book.terms(line.question))]
        return (quoted[0],) if len(quoted) == 1 and quoted[0] in self._listed else ()

    def _as_an_example(self, text: str) -> tuple[Line, ...]:
        """The text has the same terms as a known wording, in the same order."""
        terms = self._book.terms(text)
        for meaning in self._meanings:
            if terms in meaning.examples.values():
                return meaning.lines
        return ()

    def _by_cue(self, text: str) -> tuple[Line, ...]:
        """Just one meaning has a cue in the text and knows all its words.

        One unknown word is enough to leave the question open: "Is the ace high?" is certain,
        while "Is the ace of spades a high scorer?" is not.
        """
        terms = set(self._book.terms(text))
        fitting = [
            meaning
            for meaning in self._meanings
            if meaning.has_a_cue_in(terms) and terms - self._book.everyday <= meaning.vocabulary
        ]
        return self._only_and_likeliest(fitting, text)

    def _in_the_scripts_terms(self, text: str) -> tuple[Line, ...]:
        """All but the small words come from what the script says on just one listed point."""
        terms = set(self._book.terms(text)) - self._book.small
        if terms <= self._book.everyday:
            return ()
        fitting = [meaning for meaning in self._meanings if terms <= meaning.script_terms]
        return self._only_and_likeliest(fitting, text)

    def _only_and_likeliest(self, fitting: list[_Meaning[Line]], text: str) -> tuple[Line, ...]:
        """As a second opinion, the ranking must agree."""
        if len(fitting) == 1 and fitting == self._ranked(text)[:1]:
            return fitting[0].lines
        return ()

    def _ranked(self, text: str) -> list[_Meaning[Line]]:
        terms = set(self._book.terms(text))
        likenesses = self._ranker.scores(self._features(text))
        scored = [
            (likeness + _CUE_BONUS if meaning.has_a_cue_in(terms) else likeness, meaning)
            for likeness, meaning in zip(likenesses, self._meanings, strict=True)
        ]
        scored.sort(key=lambda pair: -pair[0])
        return [meaning for score, meaning in scored if score >= _LEAST_LIKENESS]

    def _texts_to_rank(self, meaning: _Meaning[Line]) -> list[list[str]]:
        """The features of each example, and of the vocabulary as one more."""
        texts = [*meaning.examples, " ".join(sorted(meaning.vocabulary))]
        return [self._features(text) for text in texts]

    def _features(self, text: str) -> list[str]:
        """The letter groups of the words, and the terms, which a `#` keeps apart from those."""
        book = self._book
        features = letter_groups(book.key_words(text))
        for term in book.terms(text):
            if term not in book.everyday:
                features += [f"{term}#{copy}" for copy in range(_TERM_WEIGHT)]
            else:
                features.append(f"{term}#")
        return features

    def _meaning(self, lines: tuple[Line, ...], wordings: Wordings) -> _Meaning[Line]:
        texts = list(wordings.examples)
        script_terms: set[str] = set()
        if len(lines) == 1:
            texts.append(lines[0].question)
        if len(lines) == 1 and lines[0] in self._listed:
            script_terms = {term for text in lines[0].sentences for term in self._book.terms(text)}
        examples = {text: self._book.terms(text) for text in texts}
        vocabulary = wordings.words.union(*wordings.cues, *examples.values())
        return _Meaning(lines, examples, wordings.cues, vocabulary, frozenset(script_terms))


@cache
def questions(problem: Problem) -> Matcher[Topic]:
    return Matcher(problem.topics, problem.asides, phrasebook.load(problem))


@cache
def follow_ups(problem: Problem) -> Matcher[FollowUp]:
    return Matcher(problem.follow_ups, (), phrasebook.load(problem))


def _once_each(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(dict.fromkeys(lines))

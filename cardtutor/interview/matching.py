"""Finds the line of the script that the candidate's words mean, and refuses to guess."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from cardlib.cards import quote
from cardtutor.games.script import Question, Topic

Asked = TypeVar("Asked", bound=Question)
_LONGEST = 300  # No line of a script is longer.
_NEAREST = 4
_ARTICLES = {"a", "an", "the"}
_FILLER = (
    "a about allowed an and any are be between by can count do does for here how i if in is it "
    "may me my of on or that the there to we what when which will with you"
)
_SPELLINGS = {
    r"(?<=\b\w)-(?=\w\b)": "",  # K-A-2 is one word.
    r"\bcan(not|['’]t)": "can not",
    r"n['’]t\b": " not",
    r"\b(have to|need to|should)\b": "must",
    r"^\W*(i|we|let)\W+(ll |will |m |am |s )?assum(e|ing)\W+(that )?": "",
}


class Refusal(ValueError):
    """A slip in what was typed. A notebook shows just the message: a traceback would not help."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def questions(words: object, offered: Sequence[Asked], list_name: str) -> list[Asked]:
    """The offers that these words ask about. Of several sentences, each must be understood."""
    text = _typed(words, list_name)
    found, candidates = _asked(text, offered)
    if not found:
        parts = [_asked(part, offered)[0] for part in re.split("[.?!]", text) if _gist(part)]
        found = [offer for part in parts for offer in part] if all(parts) else []
    if not found:
        lines = {offer.question: " ".join(offer.vocabulary) for offer in candidates or offered}
        raise _refusal(str(words), list_name, lines, fits_many=bool(candidates))
    return list(dict.fromkeys(found))


def assumption(words: object, topics: Sequence[Topic]) -> tuple[Topic, str]:
    """The point that these words raise, and the assumption if they state all of it.

    A part of a line can say the opposite of the whole, so it earns the rule but no "Right."
    """
    said = _plain(_typed(words, "assumptions"))
    lines = {text: topic for topic in topics for text in topic.assumptions.values()}
    for text, topic in lines.items():
        others = [w for w, value in topic.also_assumed.items() if topic.assumptions[value] == text]
        if said in map(_plain, [text, *others]):
            return topic, text
    fitting = [text for text in lines if _gist(" ".join(said)) and _in_turn(said, _plain(text))]
    if len(fitting) == 1:
        return lines[fitting[0]], ""
    near = {text: text for text in fitting or lines}
    raise _refusal(str(words), "assumptions", near, fits_many=bool(fitting))


def _asked(text: str, offered: Sequence[Asked]) -> tuple[list[Asked], list[Asked]]:
    """What the text asks; or else, second, the several offers that it may mean."""
    words, gist = _words(text), _gist(text)
    if not gist:
        return [], []
    if same := [offer for offer in offered if gist in map(_gist, (offer.question, *offer.also))]:
        return same, []

    def is_quoted(offer: Asked) -> bool:
        texts = (offer.question, *offer.also) if len(words) > 1 else (offer.question,)
        return any(f" {' '.join(words)} " in f" {' '.join(_words(text))} " for text in texts)

    def has_key_words(offer: Asked) -> bool:
        # The words of a sentence are not enough: in another order, they ask something else.
        is_bare = len(words) == len(gist) <= 2 and "must" not in gist
        return is_bare and set(gist) <= set(_gist(offer.question))

    def is_cued(offer: Asked) -> bool:
        is_familiar = set(gist) <= {"must", *_gist(" ".join(offer.vocabulary))}
        return is_familiar and not set(gist).isdisjoint(_gist(" ".join(offer.cues)))

    for fits in is_quoted, has_key_words, is_cued:
        if fitting := list(filter(fits, offered)):
            return (fitting, []) if len(fitting) == 1 else ([], fitting)
    return [], []


def _refusal(words: str, list_name: str, lines: dict[str, str], *, fits_many: bool) -> Refusal:
    """`lines` has each line that may be listed, with the words that go with it."""
    gist = set(_gist(words[:_LONGEST]))
    shared = {text: len(gist.intersection(_gist(about))) for text, about in lines.items()}
    near = sorted(filter(shared.get, lines), key=lambda text: -shared[text])
    listed = "".join(f"\n  {text}" for text in near[:_NEAREST])
    trouble = "fits more than one" if fits_many else "fits none"
    return Refusal(
        f"{quote(words)} {trouble} of the {list_name}, which `.{list_name}` lists."
        + (listed and f" The nearest:{listed}")
    )


def _typed(words: object, list_name: str) -> str:
    if not isinstance(words, str):
        raise TypeError(f"Expected words from `{list_name}`, in quotes, but got {quote(words)}.")
    return words if len(words) <= _LONGEST else ""


def _words(text: str) -> list[str]:
    text = text.lower()
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return re.findall(r"\w+", text)


def _plain(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _ARTICLES]


def _gist(text: str) -> list[str]:
    """The words that carry the meaning, each as often as it comes."""
    filler = _FILLER.split()
    return sorted(word.removesuffix("s") for word in _words(text) if word not in filler)


def _in_turn(some: Iterable[str], words: Iterable[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in some)

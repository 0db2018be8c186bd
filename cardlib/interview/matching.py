"""Finds the line of the script that the candidate's words mean."""

import re
from collections.abc import Sequence

from cardlib.cards import quote

_LONGEST = 300  # No line of a script is longer.
_NEAREST = 4
_FILLER = (
    "a about allowed an and any are be between by can count do does for have here how i if in is "
    "it may me must my need of on or should that the there to we what when which will with you"
)


class Refusal(ValueError):
    """A slip in what was typed. A notebook shows just the message: a traceback would not help."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def pick(words: object, offered: Sequence[str], list_name: str, about: Sequence[str] = ()) -> int:
    """The place of the one offer that has these words, in any case and without punctuation.

    With `about`, more words for each offer, a looser wording will do if only one offer fits it.

    >>> pick("ACE", ["Is there a race?", "What may the ace do?"], "questions")
    1
    >>> pick("do suits break ties", ["Equal hands?", "The ace?"], "questions", ["suit tie", "low"])
    0
    """
    if not isinstance(words, str):
        raise TypeError(f"Expected words from `{list_name}`, in quotes, but got {quote(words)}.")
    wanted, tidy = _words(words[:_LONGEST]), [_words(text) for text in offered]
    if wanted in tidy:
        return tidy.index(wanted)
    places = [place for place, text in enumerate(tidy) if wanted and set(wanted) <= set(text)]

    gist, extras = _gist(words[:_LONGEST]), about or [""] * len(offered)
    shared = [gist & _gist(f"{text} {more}") for text, more in zip(offered, extras, strict=True)]
    familiar = set().union(*shared)
    if about and not places and familiar and 2 * len(familiar) >= len(gist):
        places = [place for place, found in enumerate(shared) if found == familiar]
    if len(places) == 1:
        return places[0]

    trouble = "fits more than one" if places else "fits none"
    near = places or [place for place, found in enumerate(shared) if found]
    near.sort(key=lambda place: -len(shared[place]))
    listed = "".join(f"\n  {offered[place]}" for place in near[:_NEAREST])
    raise Refusal(
        f"{quote(words)} {trouble} of the {list_name}, which `.{list_name}` lists."
        + (listed and f" The nearest:{listed}")
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _gist(text: str) -> set[str]:
    return {word.removesuffix("s") for word in set(_words(text)) - set(_FILLER.split())}

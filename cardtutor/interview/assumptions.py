"""Recognises the script's assumptions in a candidate's words.

Only a whole assumption is confirmed or corrected. With one word dropped or moved it may say the
opposite, and the interviewer must never agree to something that was not said.
"""

import re
from collections.abc import Sequence

from cardtutor.games.script import Topic
from cardtutor.interview.phrasebook import spelled_out

_ARTICLES = {"a", "an", "the"}
_OPENING = re.compile(r"^(i|we|let) (will |am )?assum(e|ing) (that )?")
_MUST = re.compile(r"\b(have to|need to|should)\b")


def stated_in_full(text: str, topics: Sequence[Topic]) -> tuple[Topic, str] | None:
    """The topic, and the script's own words for the assumption that the text states."""
    said = _plain(text)
    for topic in topics:
        wordings = {words: value for value, words in topic.assumptions.items()}
        for words, value in {**wordings, **topic.also_assumed}.items():
            if said == _plain(words):
                return topic, topic.assumptions[value]
    return None


def stated_in_part(text: str, topics: Sequence[Topic]) -> Topic | None:
    """The topic, if just one assumption has all the words of the text in the same order."""
    said = _plain(text)
    fitting = [
        topic
        for topic in topics
        for words in topic.assumptions.values()
        if _is_subsequence(said, _plain(words))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _plain(text: str) -> list[str]:
    # Joined up, K-A-2 keeps its ace when the articles go.
    text = re.sub(r"(?<=\b\w)-(?=\w\b)", "", text)
    text = _OPENING.sub("", " ".join(spelled_out(text)))
    return [word for word in _MUST.sub("must", text).split() if word not in _ARTICLES]


def _is_subsequence(some: Sequence[str], words: Sequence[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in some)  # Each `in` goes on from where the last one stopped.

"""Checks on what a candidate types."""

from cardlib.cards import quote

LONGEST_QUESTION = 300
LONGEST_NOTE = 5000


class Refusal(ValueError):
    """A slip in what was typed. A notebook shows just the message: a traceback would not help."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def checked(text: object, longest: int, *, may_be_empty: bool = False) -> str:
    """The text without the spaces around it."""
    if not isinstance(text, str):
        raise TypeError(f"Expected your words in quotes, but got {quote(text)}.")
    if len(text) > longest:
        raise Refusal(f"That is {len(text):,} characters: expected at most {longest:,}.")
    if not text.strip() and not may_be_empty:
        raise Refusal("Type a few words first.")
    return text.strip()

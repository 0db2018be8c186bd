"""Facts about a text. They suit an argument and a right answer alike."""

from collections import Counter
from collections.abc import Callable, Collection
from operator import contains

from cardtutor.checker.features import Fact, Relevance, Subject, one_for_each
from cardtutor.checker.value_facts import repeats, repeats_in_a_row, size_facts

# Each character of some texts gets a fact if there are at most this many different ones, and
# likewise each pair of neighbouring characters. With more, one would often fit by chance.
MOST_PIECES_OF_TEXT = 60
# A piece must also occur in this many different texts. Any two texts share some character by
# chance, and trying each with ten values of another argument does not make that less likely.
FEWEST_TEXTS_WITH_A_PIECE = 3
# If the texts end in at most this many different pairs of characters, as "1st" and "2nd" do, each
# ending gets a fact.
MOST_ENDINGS = 6


def _has_punctuation(text: str) -> bool:
    return any(not (character.isalnum() or character.isspace()) for character in text)


# By key, the words that follow the subject's name, and the test.
_TESTS: dict[str, tuple[str, Callable[[str], bool]]] = {
    "capital": ("has a capital letter", lambda text: text != text.lower()),
    "lower_case": ("has a lower-case letter", lambda text: text != text.upper()),
    "digit": ("has a digit", lambda text: any(map(str.isdigit, text))),
    "space": ("has a space", lambda text: " " in text),
    "no_space": ("has no space", lambda text: " " not in text),
    "punctuation": ("has punctuation or a symbol", _has_punctuation),
    "two_spaces": ("has two spaces in a row", lambda text: "  " in text),
    "outer_space": ("starts or ends with white space", lambda text: text != text.strip()),
    "spare_space": (
        "has white space other than single spaces between words",
        lambda text: text != " ".join(text.split()),
    ),
    "tab_or_break": ("has a tab or a line break", lambda text: "\t" in text or "\n" in text),
    "no_capital": ("has no capital letter", lambda text: text == text.lower()),
    "no_lower_case": ("has no lower-case letter", lambda text: text == text.upper()),
    "no_digit": ("has no digit", lambda text: not any(map(str.isdigit, text))),
    # A loop that forgets what it has seen goes by the last character alone.
    "digit_not_last": ("does not end with a digit", lambda text: not text[-1:].isdigit()),
    "repeats_word": ("repeats a word", lambda text: repeats(text.split())),
    "repeats": ("repeats a character", repeats),
    "repeats_in_a_row": ("has the same character twice in a row", repeats_in_a_row),
    "ends_with_double": ("ends with a doubled character", lambda t: repeats_in_a_row(t[-2:])),
}


def text_facts(subject: Subject, texts: Collection[str]) -> list[Fact]:
    """`texts` are the different values that the subject takes."""
    key, name = subject
    return [
        *size_facts(subject, "character"),
        *(Fact(f"{key}.{k}", f"{name} {words}", test) for k, (words, test) in _TESTS.items()),
        *_ending_facts(subject, texts),
        *_piece_facts(subject, texts, length=1),
        *_piece_facts(subject, texts, length=2),
    ]


def _ending_facts(subject: Subject, texts: Collection[str]) -> list[Fact]:
    texts_with = Counter(text[-2:] for text in texts if text)
    if len(texts_with) > MOST_ENDINGS:
        return []
    words = {ending: f"{subject.text} ends with {ending!r}" for ending in _common(texts_with)}
    return one_for_each(f"{subject.key}.ends_with", words, str.endswith)


def _piece_facts(subject: Subject, texts: Collection[str], length: int) -> list[Fact]:
    texts_with: Counter[str] = Counter()
    for text in texts:
        texts_with.update({text[at : at + length] for at in range(len(text) - length + 1)})
    if len(texts_with) > MOST_PIECES_OF_TEXT:
        return []
    words = {piece: f"{subject.text} contains {piece!r}" for piece in _common(texts_with)}
    return one_for_each(f"{subject.key}.contains", words, contains, Relevance.INCIDENTAL)


def _common(texts_with: Counter[str]) -> list[str]:
    return sorted(piece for piece, n in texts_with.items() if n >= FEWEST_TEXTS_WITH_A_PIECE)

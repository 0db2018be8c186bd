"""Which person on the roster a submission belongs to."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtutor.classroom.intake.roster import Person, Roster
from cardtutor.classroom.intake.submissions import Submission

_SHORTEST_PART = 5  # Letters. A shorter login turns up in a file's name by chance.
_VERSION = re.compile(r"v?\d+")


@dataclass(frozen=True)
class Match:
    people: Sequence[Person] = ()  # Everyone whose it could be.
    extra: tuple[str, ...] = ()  # The other words in the file's name, but for version numbers.


def match(roster: Roster, submissions: Sequence[Submission]) -> list[Match]:
    """By id where the roster and the download come from one system, and else by name."""
    index = _Index(roster)
    return [index.find(submission) for submission in submissions]


def name_finder(roster: Roster) -> Callable[[str], list[Person]]:
    """A function that gives the people who have just this name or login."""
    return _Index(roster).called


class _Index:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.by_id = {person.id: person for person in roster.people if person.id}
        self.by_word: dict[str, list[Person]] = {}
        self.with_accents: dict[str, list[Person]] = {}
        self.without_accents: dict[str, list[Person]] = {}
        for person in roster.people:
            for word in words(person.name):
                self.by_word.setdefault(word, []).append(person)
            for spelling in _spellings(person, accents=True):
                self.with_accents.setdefault(spelling, []).append(person)
            for spelling in _spellings(person, accents=False):
                self.without_accents.setdefault(spelling, []).append(person)

    def find(self, submission: Submission) -> Match:
        named = self.called(submission.name)
        if not submission.system:
            return Match(named) if named else self._within(submission.name)
        if submission.system == self.roster.system:
            return self._by_id(submission, named)
        by_login = [person for alias in submission.aliases for person in self.called(alias)]
        # An address tells namesakes apart. If it contradicts the name, neither is believed.
        both = [person for person in named if person in by_login]
        return Match(both or list(dict.fromkeys([*named, *by_login])))

    def _by_id(self, submission: Submission, named: list[Person]) -> Match:
        owner = self.by_id.get(submission.id)
        if owner is None:  # A namesake who has another id is another person.
            return Match([person for person in named if not person.id])
        if submission.system == "moodle" and not self._agrees(owner, submission.name):
            return Match()
        return Match([owner])

    def called(self, name: str) -> list[Person]:
        """Accents count only where they tell two people apart, as with José and Jose."""
        exactly = self.with_accents.get("".join(words(name, accents=True)))
        return exactly or self.without_accents.get("".join(words(name)), [])

    def _within(self, name: str) -> Match:
        """A file's name may say more than who wrote it, as in ada_example_week2."""
        said = words(name, accents=True)
        for length in reversed(range(1, len(said))):  # The longest run of words first.
            for start in range(len(said) - length + 1):
                part = "".join(said[start : start + length])
                people = self.called(part) if len(part) >= _SHORTEST_PART else []
                if people:
                    return self._with_other_words(people, said[:start] + said[start + length :])
        return Match()

    def _with_other_words(self, people: list[Person], other_words: list[str]) -> Match:
        """If one of the other words is in somebody's name, the file may be theirs too."""
        rest = words(" ".join(other_words))
        others = [person for word in rest for person in self.by_word.get(word, [])]
        extra = tuple(word for word in rest if not _VERSION.fullmatch(word))
        return Match(list(dict.fromkeys([*people, *others])), extra)

    def _agrees(self, person: Person, name: str) -> bool:
        """Moodle puts a group's id where a student's would be, so the name must agree too."""
        assert self.roster.moodle
        listed, given = set(words(person.name)), set(words(name))
        # Under anonymous marking the folder is "Teilnehmerin_7", and the row "Teilnehmer/in7".
        label = "".join(words(person.row[self.roster.moodle.identifier])).removesuffix(person.id)
        folder = "".join(words(name))
        is_anonymous = bool(label) and (label.startswith(folder) or folder.startswith(label))
        return listed <= given or given <= listed or is_anonymous or person in self.called(name)


def _spellings(person: Person, accents: bool) -> set[str]:
    """The logins, and the name starting from each of its words: adaexample and exampleada."""
    name = words(person.name, accents)
    rotations = {"".join(name[start:] + name[:start]) for start in range(len(name))}
    return rotations | {"".join(words(alias, accents)) for alias in person.aliases}


def words(name: str, accents: bool = False) -> list[str]:
    """A name's words, without case or punctuation.

    >>> words("Müller, Zoë")
    ['muller', 'zoe']
    """
    name = unicodedata.normalize("NFKC" if accents else "NFKD", name).casefold()
    if not accents:
        name = "".join(letter for letter in name if not unicodedata.combining(letter))
    # Letters, marks and numbers. Indian scripts write vowels as marks, which \w does not match.
    kept = (sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in name)
    return "".join(kept).split()

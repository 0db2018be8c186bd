"""Which person on the roster a submission belongs to."""

import re
import unicodedata
from collections.abc import Sequence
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


class _Index:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.by_id = {person.id: person for person in roster.people if person.id}
        self.by_spelling: dict[tuple[bool, str], list[Person]] = {}
        self.by_word: dict[str, list[Person]] = {}
        for person in roster.people:
            for word in words(person.name):
                self.by_word.setdefault(word, []).append(person)
            for accents in (True, False):
                name = words(person.name, accents)
                orders = {"".join(name[cut:] + name[:cut]) for cut in range(len(name))}
                for spelling in orders | {"".join(words(a, accents)) for a in person.aliases}:
                    self.by_spelling.setdefault((accents, spelling), []).append(person)

    def find(self, submission: Submission) -> Match:
        named = self._called(submission.name)
        if not submission.system:
            return Match(named) if named else self._within(submission.name)
        if submission.system == self.roster.system:
            if owner := self.by_id.get(submission.id):
                is_own = submission.system != "moodle" or self._agrees(owner, submission.name)
                return Match([owner] if is_own else [])
            return Match([person for person in named if not person.id])
        known = [person for alias in submission.aliases for person in self._called(alias)]
        # An address tells namesakes apart. If it contradicts the name, neither is believed.
        both = [person for person in named if person in known]
        return Match(both or list(dict.fromkeys([*named, *known])))

    def _called(self, name: str) -> list[Person]:
        spellings = ((accents, "".join(words(name, accents))) for accents in (True, False))
        return next(filter(None, map(self.by_spelling.get, spellings)), [])

    def _within(self, name: str) -> Match:
        """A file's name may say more than who wrote it, as in ada_example_week2."""
        said = words(name, accents=True)
        for length in range(len(said) - 1, 0, -1):
            for start in range(len(said) - length + 1):
                part = "".join(said[start : start + length])
                if len(part) >= _SHORTEST_PART and (people := self._called(part)):
                    rest = words(" ".join(said[:start] + said[start + length :]))
                    others = [person for word in rest for person in self.by_word.get(word, [])]
                    extra = tuple(word for word in rest if not _VERSION.fullmatch(word))
                    return Match(list(dict.fromkeys([*people, *others])), extra)
        return Match()

    def _agrees(self, person: Person, name: str) -> bool:
        """Moodle puts a group's id where a student's would be, so the name must agree too."""
        assert self.roster.moodle
        listed, given = set(words(person.name)), set(words(name))
        # Under anonymous marking the folder is "Teilnehmerin_7", and the row "Teilnehmer/in7".
        label = "".join(words(person.row[self.roster.moodle.identifier])).removesuffix(person.id)
        folder = "".join(words(name))
        is_anonymous = bool(label) and (label.startswith(folder) or folder.startswith(label))
        return listed <= given or given <= listed or is_anonymous or person in self._called(name)


def words(name: str, accents: bool = False) -> list[str]:
    """A name's words, without case or punctuation.

    >>> words("Müller, Zoë")
    ['muller', 'zoe']
    """
    name = unicodedata.normalize("NFKC" if accents else "NFKD", name).casefold()
    if not accents:
        name = "".join(letter for letter in name if not unicodedata.combining(letter))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return "".join(kept).split()

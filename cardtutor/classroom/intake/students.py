"""The class: everyone who handed something in, and everyone on the roster who did not."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardtutor.classroom.intake.matching import Match, match, words
from cardtutor.classroom.intake.roster import Person, Roster
from cardtutor.classroom.intake.submissions import Submission

_TO_MATCH = (
    "To match it, copy the student's name into its row of grades.csv, or rename the file after "
    "them, and grade again."
)


@dataclass
class Student:
    name: str
    submission: Submission | None = None
    person: Person | None = None
    key: str = ""  # Follows the student from one grading to the next, with or without a roster.
    notes: list[str] = field(default_factory=list)  # For the teacher.

    @property
    def id(self) -> str:
        return next((who.id for who in (self.submission, self.person) if who and who.id), "")

    @property
    def late(self) -> bool | None:
        if self.submission is None:
            return None
        if self.submission.late is not None:
            return self.submission.late
        return self.person.late if self.person else None


def enrol(submissions: Sequence[Submission], roster: Roster | None) -> list[Student]:
    """Everyone, in the order of their names, no two of which are the same."""
    if roster is None:
        students = [Student(submission.name, submission) for submission in submissions]
    else:
        students = _against(roster, submissions)
    students.sort(key=lambda student: (student.name.casefold(), student.id))

    names = Counter(student.name.casefold() for student in students)
    names_so_far: Counter[str] = Counter()
    identities: Counter[str] = Counter()
    for student in students:
        identity = _identity(student, roster)
        identities[identity] += 1
        digest = hashlib.sha256(f"{identity} {identities[identity]}".encode()).hexdigest()
        student.key = f"k{digest[:9]}"  # The letter stops a spreadsheet from seeing a number.
        if names[name := student.name.casefold()] > 1:
            names_so_far[name] += 1
            student.name += f" ({student.id or names_so_far[name]})"
    return students


def _against(roster: Roster, submissions: Sequence[Submission]) -> list[Student]:
    listed = {person: Student(person.name, person=person) for person in roster.people}
    claims: dict[Person, list[tuple[Submission, Match]]] = {}
    strangers = []
    for submission, found in zip(submissions, match(roster, submissions), strict=True):
        people = found.people
        # On a plain list, two entries of one name are interchangeable. In a gradebook they are not.
        if not roster.system and len({person.name for person in people}) == 1:
            people = [person for person in people if person not in claims][:1] or people
        if len(people) == 1:
            claims.setdefault(people[0], []).append((submission, found))
        else:
            names = " or ".join(dict.fromkeys(person.name for person in people[:4]))
            note = f"The roster has no single entry for this name: it could be {names}."
            note = note if people else "Not on the roster."
            strangers.append(Student(submission.name, submission, notes=[f"{note} {_TO_MATCH}"]))
    for person, claimed in claims.items():
        strangers += _settle(listed[person], claimed)
    return [*listed.values(), *strangers]


def _settle(student: Student, claims: list[tuple[Submission, Match]]) -> list[Student]:
    """Give the student the surest of the files that bear their name. The others stand apart."""
    (own, surest), *others = sorted(claims, key=lambda claim: (not claim[0].id, claim[1].extra))
    rivals = []
    for other, found in others:
        if not own.id and found.extra == surest.extra:  # ada_example_v1, ada_example_v2
            own = replace(own, uploads=own.uploads + other.uploads)
            continue
        student.notes.append(f"{other.name} bears this name too, and is graded in its own row.")
        note = f"It may be from {student.name}, whose mark is for {own.name}. Remove or rename one."
        rivals.append(Student(other.name, other, notes=[note]))
    if surest.extra:
        student.notes.append(f"The file's name also says '{' '.join(surest.extra)}'.")
    student.submission = own
    return rivals


def superseded(
    earlier: Sequence[Submission], added: Sequence[Submission], roster: Roster | None
) -> list[Submission]:
    """Those of the earlier submissions whose student has handed in again."""

    def tokens(submissions: Sequence[Submission]) -> list[set[object]]:
        matches = match(roster, submissions) if roster else [Match()] * len(submissions)
        return [
            {(one.system, one.id or " ".join(words(one.name, accents=True)))}
            | {person for person in found.people if len(found.people) == 1 and not found.extra}
            for one, found in zip(submissions, matches, strict=True)
        ]

    again = set().union(*tokens(added))
    return [old for old, own in zip(earlier, tokens(earlier), strict=True) if own & again]


def _identity(student: Student, roster: Roster | None) -> str:
    if submission := student.submission:
        return f"{submission.system} {submission.id or submission.name}"
    return f"{roster.system if roster else ''} {student.id or student.name}"

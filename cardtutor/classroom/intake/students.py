"""The class: everyone who handed something in, and everyone on the roster who did not."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardtutor.classroom.intake.matching import match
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
        if self.submission and self.submission.id:
            return self.submission.id
        return self.person.id if self.person else ""

    @property
    def download_id(self) -> str:
        """Such as "canvas 101", or "" if the student's work came with no id."""
        work = self.submission
        return f"{work.system} {work.id}" if work and work.id else ""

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
    _give_keys(students, roster)
    _tell_namesakes_apart(students)
    return students


def _give_keys(students: list[Student], roster: Roster | None) -> None:
    seen: Counter[str] = Counter()
    for student in students:
        identity = _identity(student, roster)
        seen[identity] += 1
        digest = hashlib.sha256(f"{identity} {seen[identity]}".encode()).hexdigest()
        student.key = f"k{digest[:9]}"  # The letter stops a spreadsheet from seeing a number.


def _tell_namesakes_apart(students: list[Student]) -> None:
    by_name: dict[str, list[Student]] = {}
    for student in students:
        by_name.setdefault(student.name.casefold(), []).append(student)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            for place, student in enumerate(namesakes, start=1):
                student.name += f" ({student.id or place})"


class _Claim(NamedTuple):
    """A submission that bears the name of one person on the roster."""

    submission: Submission
    extra: tuple[str, ...]  # The other words in its name.


def _against(roster: Roster, submissions: Sequence[Submission]) -> list[Student]:
    listed = {person: Student(person.name, person=person) for person in roster.people}
    claims: dict[Person, list[_Claim]] = {}
    strangers = []
    for submission, found in zip(submissions, match(roster, submissions), strict=True):
        people = found.people
        # On a plain list, two entries of one name are interchangeable. In a gradebook they are not.
        if not roster.system and len({person.name for person in people}) == 1:
            unclaimed = [person for person in people if person not in claims]
            people = unclaimed[:1] or people
        if len(people) == 1:
            claims.setdefault(people[0], []).append(_Claim(submission, found.extra))
        else:
            strangers.append(_stranger(submission, people))
    for person, claimed in claims.items():
        strangers += _settle(listed[person], claimed)
    return [*listed.values(), *strangers]


def _stranger(submission: Submission, candidates: Sequence[Person]) -> Student:
    note = "Not on the roster."
    if candidates:
        names = " or ".join(dict.fromkeys(person.name for person in candidates[:4]))
        note = f"The roster has no single entry for this name: it could be {names}."
    return Student(submission.name, submission, notes=[f"{note} {_TO_MATCH}"])


def _settle(student: Student, claims: list[_Claim]) -> list[Student]:
    """Give the student the surest of the files that bear their name, and return the others.

    A file with an id is surest, and then one whose name says nothing else.
    """
    surest, *others = sorted(claims, key=lambda claim: (not claim.submission.id, claim.extra))
    own = surest.submission
    rivals = []
    for other, extra in others:
        if not own.id and extra == surest.extra:  # ada_example_v1 and ada_example_v2
            own = replace(own, uploads=own.uploads + other.uploads)
            continue
        student.notes.append(f"{other.name} bears this name too, and is graded in its own row.")
        note = f"It may be from {student.name}, whose mark is for {own.name}. Remove or rename one."
        rivals.append(Student(other.name, other, notes=[note]))
    if surest.extra:
        student.notes.append(f"The file's name also says '{' '.join(surest.extra)}'.")
    student.submission = own
    return rivals


def _identity(student: Student, roster: Roster | None) -> str:
    if submission := student.submission:
        return f"{submission.system} {submission.id or submission.name}"
    return f"{roster.system if roster else ''} {student.id or student.name}"

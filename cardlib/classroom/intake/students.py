"""The class: everyone who handed something in, and everyone on the roster who did not."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from cardlib.classroom.intake.roster import Person, Roster, match
from cardlib.classroom.intake.submissions import Submission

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
    notes: list[str] = field(default_factory=list)

    @property
    def late(self) -> bool | None:
        if self.submission is None:
            return None
        if self.submission.late is not None:
            return self.submission.late
        return self.person.late if self.person else None


def enrol(submissions: list[Submission], roster: Roster | None) -> list[Student]:
    """Everyone, in the order of their names, no two of which are the same."""
    if roster is None:
        students = [Student(submission.name, submission) for submission in submissions]
    else:
        students = _against(roster, submissions)
    students.sort(key=lambda student: (student.name.casefold(), _id(student)))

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
            student.name += f" ({_id(student) or names_so_far[name]})"
    return students


def _against(roster: Roster, submissions: list[Submission]) -> list[Student]:
    listed = {person: Student(person.name, person=person) for person in roster.people}
    strangers = []
    for submission, people in zip(submissions, match(roster, submissions), strict=True):
        free = [person for person in people if listed[person].submission is None]
        earlier = listed[people[0]].submission if len(people) == 1 else None
        # On a plain list, two entries of one name are interchangeable. In a gradebook they are not.
        alike = not roster.system and len({person.name for person in people}) == 1
        if free and (len(people) == 1 or alike):
            listed[free[0]].submission = submission
        elif earlier and not earlier.id and not submission.id:  # ada_example_v1, ada_example_v2
            earlier.uploads += submission.uploads
        else:
            note = (
                "The roster has no single entry for this name." if people else "Not on the roster."
            )
            strangers.append(Student(submission.name, submission, notes=[f"{note} {_TO_MATCH}"]))
    return [*listed.values(), *strangers]


def _id(student: Student) -> str:
    return next((who.id for who in (student.submission, student.person) if who and who.id), "")


def _identity(student: Student, roster: Roster | None) -> str:
    if submission := student.submission:
        return f"{submission.system} {submission.id or submission.name}"
    return f"{roster.system if roster else ''} {_id(student) or student.name}"

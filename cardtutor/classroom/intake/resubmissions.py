"""Which work counts when a download has work by a student who has been graded before."""

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from cardtutor.classroom.intake.choice import are_same_date
from cardtutor.classroom.intake.documents import Document
from cardtutor.classroom.intake.file_names import is_nameless
from cardtutor.classroom.intake.matching import Match, match, words
from cardtutor.classroom.intake.roster import Person, Roster
from cardtutor.classroom.intake.submissions import Submission


class Age(Enum):
    """Of the work in a download, beside the work that the same student had before."""

    SAME = auto()
    NEWER = auto()
    OLDER = auto()
    # Copying or downloading a file can change its date, so a date alone decides nothing.
    DATED_EARLIER = auto()
    UNKNOWN = auto()


@dataclass
class StudentsWork:
    """One student's submissions. There are several if a roster joins files of different names."""

    name: str
    earlier: list[Submission] = field(default_factory=list)
    given: list[Submission] = field(default_factory=list)

    def age(self, is_late_work: bool) -> Age:
        """`is_late_work`: the teacher has said, with --add, that the download came later."""
        earlier, given = _digests(self.earlier), _digests(self.given)
        if given == earlier:
            return Age.SAME
        if age := self._age_by_upload_number():
            return age
        if given > earlier:  # All the same files, and more.
            return Age.NEWER
        other_files = given - earlier
        if other_files and other_files <= self._replaced():
            return Age.OLDER
        saved, saved_before = _last_saved(self.given), _last_saved(self.earlier)
        if 0 < saved < saved_before and not are_same_date(saved, saved_before):
            return Age.DATED_EARLIER
        return Age.NEWER if is_late_work else Age.UNKNOWN

    def _age_by_upload_number(self) -> Age | None:
        """Canvas and Gradescope number their uploads as they arrive."""
        both = [*self.earlier, *self.given]
        is_numbered = all(upload.order for one in both for upload in one.uploads)
        if not is_numbered or len({one.system for one in both}) > 1:
            return None
        earlier, given = (
            max(upload.order for one in side for upload in one.uploads)
            for side in (self.earlier, self.given)
        )
        if given == earlier:
            return None
        return Age.NEWER if given > earlier else Age.OLDER

    def _replaced(self) -> set[str]:
        return {digest for one in self.earlier for digest in one.replaced}

    def given_with_history(self, supersedes: bool) -> list[Submission]:
        """The download's work, which remembers the files that it is known to be later than."""
        replaced = self._replaced()
        if supersedes:
            replaced |= _digests(self.earlier)
        replaced -= _digests(self.given)
        return [replace(one, replaced=sorted(replaced)) for one in self.given]


def by_student(
    earlier: Sequence[Submission],
    given: Sequence[Submission],
    roster: Roster | None,
    worksheet: str,
) -> list[StudentsWork]:
    """Every submission of both lists, grouped by whose it is."""
    students: dict[Hashable, StudentsWork] = {}

    def work_of(owner: Hashable, submission: Submission) -> StudentsWork:
        name = owner.name if isinstance(owner, Person) else submission.name
        return students.setdefault(owner, StudentsWork(name))

    owner_of_id: dict[tuple[str, str], Hashable] = {}
    for one, owner in zip(earlier, _owners(earlier, roster, worksheet), strict=True):
        work_of(owner, one).earlier.append(one)
        if one.id:
            owner_of_id[one.system, one.id] = owner
    for one, owner in zip(given, _owners(given, roster, worksheet), strict=True):
        # The same id is the same student, even if a change of name has upset the roster's match.
        work_of(owner_of_id.get((one.system, one.id), owner), one).given.append(one)
    return list(students.values())


def _owners(
    submissions: Sequence[Submission], roster: Roster | None, worksheet: str
) -> list[Hashable]:
    """For each submission, a value that is equal just for the submissions of one student."""
    matches = match(roster, submissions) if roster else [Match() for _ in submissions]
    owners: list[Hashable] = []
    for one, found in zip(submissions, matches, strict=True):
        if len(found.people) == 1 and not found.extra:
            owners.append(found.people[0])
        elif one.id:
            owners.append((one.system, one.id))
        elif is_nameless(one.name, worksheet):  # A second hw.ipynb may be anybody's.
            owners.append((one.name, frozenset(_digests([one]))))
        else:
            owners.append((one.system, " ".join(words(one.name, accents=True))))
    return owners


def _digests(submissions: Sequence[Submission]) -> set[str]:
    return {_digest(document) for one in submissions for document in one.documents}


def _digest(document: Document) -> str:
    """Of what is in the file. A name or a date can change on the way to the teacher."""
    inside = [document.code, document.prose, document.content, document.problem]
    return hashlib.sha256(ascii(inside).encode()).hexdigest()


def _last_saved(submissions: Sequence[Submission]) -> float:
    return max((document.saved for one in submissions for document in one.documents), default=0)

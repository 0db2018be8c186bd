"""The errors that the classroom commands show a teacher."""


class ClassroomError(ValueError):
    """Something that the teacher can put right. The message says what."""


class DamagedFileError(ClassroomError):
    """A file that the commands wrote cannot be read back."""

"""The one error that the classroom commands show a teacher."""


class ClassroomError(ValueError):
    """Something that the teacher can put right. The message says what."""

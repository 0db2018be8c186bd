"""What `cardlib grade` writes, and the teacher's corrections to it."""

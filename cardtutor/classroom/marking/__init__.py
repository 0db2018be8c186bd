"""From a student's answers to marks, each with its cause."""

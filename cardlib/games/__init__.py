"""The games: what the checker, the interviewer and a worksheet need to know of each."""

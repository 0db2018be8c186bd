"""Lesson 16: three games that no lesson walks through.

Each file uses only what a teacher's own may use. To start from one, copy it and give its exercises
new names.
"""

from cardtutor.exercises.on_your_own.cribbage import cribbage_score
from cardtutor.exercises.on_your_own.euchre import euchre_legal, euchre_winner
from cardtutor.exercises.on_your_own.wild_twos import wild_category

LESSON = "16_on_your_own"
EXERCISES = (euchre_legal, euchre_winner, wild_category, cribbage_score)

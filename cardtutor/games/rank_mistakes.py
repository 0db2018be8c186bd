"""The known mistakes that both games invite."""

from cardtutor.checker.exercise import Mistake

CHARACTERS = Mistake(
    "characters",
    "compares ranks as characters",
    'As text, "T" > "Q" > "K" > "J" > "A". Turn each rank into a number first.',
    group="ranks",
)
ACE_LOW = Mistake(
    "ace_low",
    "always counts the ace as the lowest rank",
    "The ace ranks above the king.",
    group="ranks",
)
KING_BELOW_QUEEN = Mistake(
    "king_below_queen",
    "ranks the queen above the king",
    "The order is T, J, Q, K, A. Check your table of ranks.",
    group="ranks",
)

"""A prediction about a trick, whose answer and reasons come from the rules."""

from cardlib.cards import Cards, parse_cards
from cardlib.tricks import explain_play
from cardtutor.checker.kinds.prediction import Prediction, choose_cards


def which_cards(
    name: str,
    position: tuple[str | None, str, str],
    *,
    because: str,
    hints: tuple[str, ...],
) -> Prediction:
    """Which cards may be played here? The rules supply the answer and the reasons."""
    trump, played, _ = position
    rulings = explain_play(*position)
    table: tuple[str, Cards] = ("Table", parse_cards(played))
    return choose_cards(
        name,
        "Click every card in your hand that you may play.",
        rows=(("Trumps", trump), table) if trump else (table,),
        reasons={str(ruling.card): ruling.reason for ruling in rulings},
        right=tuple(str(ruling.card) for ruling in rulings if ruling.allowed),
        because=because,
        label="Your hand",
        hints=hints,
    )

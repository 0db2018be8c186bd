"""The known mistakes in legal_cards."""

from collections.abc import Sequence
from dataclasses import replace

from cardtutor.checker.exercise import Mistake
from cardtutor.checker.mistake import house_rule
from cardtutor.games.rank_mistakes import ACE_LOW, CHARACTERS, KING_BELOW_QUEEN


def _in_each_place(mistake: Mistake) -> tuple[Mistake, ...]:
    """The mistake as made in a shared helper, and in only one of the two places."""
    places = {"following": "when following suit", "trumping": "when trumping"}
    return mistake, *(
        replace(mistake, key=f"{mistake.key}_{when}", name=f"{mistake.name}, {words}")
        for when, words in places.items()
    )


def _same_cards_in_another_order(given: Sequence[str], expected: Sequence[str]) -> bool:
    return sorted(given) == sorted(expected)


_USE_THE_HIGHEST = "The card to beat is the highest of its suit on the table, wherever it lies."
_LEADING = "With an empty table, the whole hand may be played. Deal with that first."
_ALL_WINNERS = "Return every card that may be played, not the one that you would choose."
_FOLLOW_FIRST = "Following suit comes first. Trumps matter only when you hold none of the led suit."

TRICK_MISTAKES = (
    CHARACTERS,
    ACE_LOW,
    KING_BELOW_QUEEN,
    Mistake(
        "lower_wins",
        "has the ranks upside down",
        "Check the direction of your comparison, and of your list of ranks.",
        group="ranks",
    ),
    *_in_each_place(
        Mistake("beats_first", "beats the first card, not the highest", _USE_THE_HIGHEST, "rival")
    ),
    *_in_each_place(
        Mistake(
            "beats_last", "beats the suit's last card, not its highest", _USE_THE_HIGHEST, "rival"
        )
    ),
    *_in_each_place(
        Mistake("beats_previous", "beats the card played just before", _USE_THE_HIGHEST, "rival")
    ),
    *_in_each_place(
        Mistake("beats_lowest", "beats the lowest card, not the highest", _USE_THE_HIGHEST, "rival")
    ),
    *_in_each_place(
        Mistake(
            "discard_counts",
            "counts a discard or other off-suit card as the card to beat",
            "Keep only the table's cards of the suit you are playing, then take the highest.",
            group="rival",
        )
    ),
    Mistake(
        "rival_as_text",
        "finds the table's highest card by comparing text",
        "`max` compares strings alphabetically, unless it is given a `key=`.",
        group="rival",
    ),
    Mistake(
        "trump_must_outrank_all",
        "compares your trumps with every card on the table, not only its trumps",
        "The lowest trump beats any other suit. Only trumps on the table have to be beaten.",
        group="rival",
    ),
    Mistake(
        "whole_table",
        "always compares your cards with the whole table, not only with their own suit",
        "Keep only the table's cards of the suit you are playing, then take the highest.",
        group="rival",
    ),
    Mistake(
        "beats_as_text",
        "compares your cards with the card to beat as text",
        CHARACTERS.advice,
        group="ranks",
    ),
    Mistake(
        "higher_of_any_suit",
        "allows a higher card of any suit",
        "Look for higher cards among those of the suit that you must play, not in the whole hand.",
        group="ranks",
    ),
    Mistake(
        "first_trump_must_outrank",
        "compares the trick's first trump with the cards of the led suit",
        "With no trump on the table there is nothing to beat, so any trump will do.",
    ),
    *_in_each_place(
        Mistake(
            "nothing_when_low",
            "returns nothing if no card is high enough",
            "A player always has a card to play: with none high enough, any of that suit will do.",
            group="too low",
        )
    ),
    *_in_each_place(
        Mistake(
            "anything_when_low",
            "allows the whole hand if no card is high enough",
            "With no card high enough, you must still play a card of that suit.",
            group="too low",
        )
    ),
    Mistake("cheapest_winner", "allows only the lowest card that wins", _ALL_WINNERS, "one"),
    Mistake("highest_winner", "allows only the highest card that wins", _ALL_WINNERS, "one"),
    Mistake("first_card_only", "stops at the first playable card", _ALL_WINNERS, "one"),
    Mistake(
        "beats_after_trump",
        "still forces you to beat the led suit after a trump has broken the trick",
        "Before you look for a card to beat, ask whether the trick is broken.",
        group="broken",
    ),
    Mistake(
        "discard_breaks",
        "lets a discard break the trick",
        "Only a trump breaks a trick. A discard counts for nothing.",
        group="broken",
    ),
    Mistake(
        "only_last_trump_breaks",
        "notices a trump only if it is the last card on the table",
        "Once broken, a trick stays broken. Look at every card on the table.",
        group="broken",
    ),
    Mistake(
        "broken_frees_all",
        "allows any card once the trick is broken",
        "A broken trick lifts the duty to beat, not the duty to follow suit.",
    ),
    Mistake(
        "led_is_last",
        "takes the led suit from the last card on the table",
        "The led suit is the suit of the first card, `played[0]`.",
    ),
    Mistake("trumps_first", "forces a trump although you could follow suit", _FOLLOW_FIRST),
    Mistake("may_always_trump", "allows a trump although you could follow suit", _FOLLOW_FIRST),
    Mistake(
        "free_when_void",
        "has no duty to trump: it allows any card when you cannot follow suit",
        "When you cannot follow suit, look for trumps next. If you do look: `trump` is a word, "
        "and a card's suit is the letter `trump[0]`.",
        group="must_trump",
    ),
    Mistake(
        "trumps_only_after_trump",
        "has no duty to trump until a trump is on the table",
        "The first player who cannot follow suit has the same duty as the second.",
    ),
    Mistake(
        "trump_name",
        "never recognises a trump",
        'Perhaps it compares "hearts" with "h": a card\'s suit is one letter, so use `trump[0]`.',
    ),
    Mistake(
        "nothing_when_leading",
        "returns nothing for the player who leads",
        _LEADING,
        group="leading",
    ),
    Mistake("no_case_for_leading", "has no case for an empty table", _LEADING, group="leading"),
    Mistake(
        "nothing_when_void",
        "returns nothing for a hand with neither the led suit nor a trump",
        "That player may discard any card.",
    ),
    Mistake(
        "order_lost",
        "loses the order of the hand",
        "Filter the hand as it stands. Sorting it, or going through a set, changes the order.",
        evidence=_same_cards_in_another_order,
    ),
    house_rule(
        "other_reading",
        "takes the other reading of a led trump, in which leading one breaks the trick",
        led_trump_breaks=True,
    ),
    house_rule(
        "led_trump_unbroken", "does not let a led trump break the trick", led_trump_breaks=False
    ),
    house_rule("no_duty_to_beat", "has no duty to beat the led suit", must_beat=False),
    house_rule("duty_to_beat", "forces you to beat the led suit", must_beat=True),
    house_rule("no_duty_to_trump", "has no duty to trump", must_trump=False),
    house_rule("duty_to_trump", "forces you to trump", must_trump=True),
    house_rule("no_duty_to_overtrump", "has no duty to overtrump", must_overtrump=False),
    house_rule("duty_to_overtrump", "forces you to overtrump", must_overtrump=True),
)

"""Lesson 11: a test for every branch of legal_cards."""

from cardlib.practice.exercise import Worked
from cardlib.practice.kinds.suite import SuiteExercise
from cardlib.practice.topics import trumps
from cardlib.tricks import TrickRules, legal_cards

LESSON = "11_interview_tricks"

_POSITIONS = {
    "leading, in hand order": ("", "Ks 2c 9h"),
    "beat the highest, by rank": ("5s Qs 7s", "Ts As 2h"),
    "a discard counts for nothing": ("5s Ac", "2s 7s"),
    "too low": ("Qs", "9s 2c 4s"),
    "a broken trick": ("6s Kh 9s", "Js 4s 2h"),
    "a led trump": ("Qh", "Kh 4h"),
    "first to trump": ("As", "2h Kc"),
    "overtrump": ("6s 9h", "5h Ah Kc"),
    "too low to overtrump": ("6s Kh", "5h Ac"),
    "neither suit": ("6s", "Kc 2d"),
}


def _worked(rules: TrickRules) -> Worked:
    rows = "".join(
        f'\n                ("{played}", "{hand}", "{" ".join(map(str, allowed))}"),  # {why}'
        for why, (played, hand) in _POSITIONS.items()
        for allowed in [legal_cards("hearts", played, hand, rules)]
    )
    return Worked(
        f"""
        def legal_cards_tests(legal_cards):
            for played, hand, allowed in [{rows}
            ]:
                assert legal_cards("hearts", played.split(), hand.split()) == allowed.split()
        """,
        "There is a row for each branch, and each hand holds a card that a slip would let in.",
        "A table of cases is quick to write, and a changed rule changes one row.",
    )


legal_cards_tests = SuiteExercise(
    name="legal_cards_tests",
    lesson=LESSON,
    game=TrickRules,
    params=("legal_cards",),
    task="Write tests for legal_cards(trump, played, hand), which returns the playable cards in "
    "hand order. It is given the function under test, and objects with `assert`.",
    subject=trumps.legal_cards,
    only=(
        *("characters", "beats_first", "beats_last", "discard_counts", "nothing_when_low"),
        *("anything_when_low", "beats_after_trump", "discard_breaks", "only_last_trump_breaks"),
        *("broken_frees_all", "led_is_last", "trumps_first", "trump_name", "order_lost"),
        *("nothing_when_leading", "nothing_when_void", "other_reading", "led_trump_unbroken"),
        *("no_duty_to_beat", "duty_to_beat", "no_duty_to_trump", "duty_to_trump"),
        *("no_duty_to_overtrump", "duty_to_overtrump"),
    ),
    hints=(
        "Write one case for each branch: leading, following, broken, trumping and discarding.",
        "Each duty to beat needs two cases: one where you can, and one where you are too low.",
        "Put the highest card mid-table, use a ten beside an ace, and lead a trump.",
    ),
    solution=_worked,
)

EXERCISES = (legal_cards_tests,)

"""Lesson 03: trumps, and the whole trick decision."""

from cardlib.cards import parse_counted
from cardlib.house_rules import sentences
from cardlib.tricks import TrickRules, explain_play
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Args, Case, Cases, Worked
from cardtutor.checker.forms import CARDS, TRUTH
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome
from cardtutor.games import tricks
from cardtutor.games.tricks.cases import positions, tables
from cardtutor.games.tricks.faulty import faulty_legal_cards
from cardtutor.games.tricks.features import of_positions
from cardtutor.games.tricks.mistakes import TRICK_MISTAKES
from cardtutor.games.tricks.predictions import which_cards

LESSON = "03_trumps"

overtrump = which_cards(
    "overtrump",
    ("hearts", "6s 9h", "Ac 5h Qh Td Jh"),
    because="You have no spades, so you must trump. The 9 of hearts is already there, and your "
    "queen and jack can beat it, so you must play one of them.",
    hints=("Can you follow suit? If not, do you hold trumps?", "Is there a trump to beat?"),
)

broken_trick = which_cards(
    "broken_trick",
    ("hearts", "6s 9s Kh", "Js 4s 2h"),
    because="The king of hearts has the trick whichever spade you play, so the rules let you keep "
    "your jack. You must still follow suit, but any spade will do.",
    hints=("You hold spades, so one duty stands. Could any spade of yours win this trick?",),
)


def _kind_of_table(trump: str, played: tuple[str, ...]) -> str:
    if played[0][1] == trump[0]:
        return "a trump was led"
    return "trumped" if trump[0] in "".join(played) else "no trump on the table"


def _tables() -> Cases:
    cases = [Case(table, _kind_of_table(*table)) for table in tables()]
    return Cases(cases, f"{len(cases):,} tables of one to three cards")


@exercise(
    cases=_tables,
    game=tricks.GAME,
    touched_by=("led_trump_breaks",),
    valid=lambda _, played: parse_counted(played, "on the table", 1, 3),
    returns=TRUTH,
    rule="A trick is broken once a player with none of the led suit has played a trump.",
    hints=(
        "Two things must both be true: one about the first card, and one about any card.",
        'The trump arrives as a word such as "hearts". Its letter is `trump[0]`.',
    ),
    why=("If another suit was led, whoever played a trump must have been unable to follow.",),
)
def is_broken(trump: str, played: list[str]) -> bool:
    """Given the trump suit (such as "hearts") and the one to three cards on the table, return
    True if another suit was led and someone has played a trump on it. Leading a trump does not
    break a trick.
    """
    suits = [card[1] for card in played]
    return suits[0] != trump[0] and trump[0] in suits


@is_broken.mistake(
    "treats a led trump as breaking the trick",
    "Whoever leads a trump has not failed to follow suit, so compare the first card's "
    "suit with the letter `trump[0]`.",
    key="other_reading",
)
def _(trump: str, played: list[str]) -> object:
    return trump[0] in "".join(played)


@is_broken.mistake(
    "counts a trump that merely follows a led trump",
    "When trumps are led, playing one is just following suit.",
    key="after_first",
)
def _(trump: str, played: list[str]) -> object:
    return trump[0] in "".join(played[1:])


@is_broken.mistake(
    "lets a discard break the trick", "Only a trump breaks a trick.", key="discard_breaks"
)
def _(trump: str, played: list[str]) -> object:
    return len({card[1] for card in played}) > 1


@is_broken.mistake(
    "notices a trump only if it is the last card on the table",
    "Once broken, a trick stays broken.",
    key="last_only",
)
def _(trump: str, played: list[str]) -> object:
    return played[-1][1] == trump[0] != played[0][1]


break_is_broken = Counterexample(
    name="break_is_broken",
    task="Find a trump suit and a table that looks_broken calls broken, though it is not.",
    subject=is_broken.exercise,
    mistake_keys=("other_reading",),
    suspect="""
        def looks_broken(trump, played):
            return len(of_suit(trump[0], played)) > 0
        """,
    hints=(
        "The rule speaks of a player with none of the led suit. Does the code?",
        "How can a trump reach the table without anyone failing to follow suit?",
    ),
    solution=Worked(
        'check("break_is_broken", "diamonds", "Qd")',
        "The queen of diamonds is a trump, but it was led: nobody has failed to follow suit.",
    ),
)


def trick_rule(args: Args, given: Outcome | None, rules: TrickRules | None) -> str:
    """The reason for the first card on which the answer and the rules differ."""
    trump, played, hand = args
    rulings = explain_play(trump, played, hand, rules)
    if given is None:
        return next(ruling.reason for ruling in rulings if ruling.allowed)
    allowed_by_them = given.value if given.has_answer else ()
    for ruling in rulings:
        if ruling.allowed != (str(ruling.card) in allowed_by_them):
            verdict = "may" if ruling.allowed else "may not"
            return f"You {verdict} play {ruling.card}. {ruling.reason}"
    return "Return each playable card once, in the order of the hand, and nothing else."


def _worked(rules: TrickRules) -> Worked:
    broken = "trump in [card[1] for card in played]"
    if not rules.led_trump_breaks:
        broken = f"led != trump and {broken}"
    follow = f"""
                is_broken = {broken}
                if is_broken:
                    return followers
                return higher_else_any(followers, of_suit(led, played))"""
    trumps = "higher_else_any(trumps, of_suit(trump, played))" if rules.must_overtrump else "trumps"
    may_discard = f"""
                allowed = {trumps}
                return [card for card in hand if card[1] != trump or card in allowed]"""
    said = sentences(rules)
    return Worked(
        f"""
        def rank_value(card):
            return "23456789TJQKA".index(card[0]) + 2


        def of_suit(suit, cards):
            return [card for card in cards if card[1] == suit]


        def higher_else_any(cards, rivals):
            best = max([rank_value(card) for card in rivals], default=0)
            return [card for card in cards if rank_value(card) > best] or cards


        def legal_cards(trump, played, hand):
            if not played:
                return hand
            trump, led = trump[0], played[0][1]

            followers = of_suit(led, hand)
            if followers:{follow if rules.must_beat else _returning("followers")}

            trumps = of_suit(trump, hand)
            if trumps:{_returning(trumps) if rules.must_trump else may_discard}

            return hand
        """,
        "`if not played`: the leader is free, and the next line needs a first card.",
        '`trump[0]` turns "hearts" into "h", the letter that the cards use.',
        f"`if followers`: following suit comes first. {said['must_beat']}",
        said["led_trump_breaks"],
        f"`if trumps`: {said['must_trump']} {said['must_overtrump']}",
        "`higher_else_any` is written once for both duties. With no rivals, every card is higher.",
        "The last line is the discard. Every list is a filter of the hand, so its order is kept.",
    )


def _returning(expression: str) -> str:
    return f"\n                return {expression}"


legal_cards = FunctionExercise(
    name="legal_cards",
    features=of_positions,
    game=tricks.GAME,
    valid=explain_play,
    follows_house_rules=True,
    params=("trump", "played", "hand"),
    task='Given the trump suit (such as "hearts"), the cards on the table in order (such as '
    '["6s", "9s"]) and a hand, return the cards that may be played, in hand order. Unless a house '
    "rule says otherwise, leading a trump does not break the trick.",
    returns=CARDS,
    cases=positions,
    faulty=faulty_legal_cards,
    rule=trick_rule,
    mistakes=TRICK_MISTAKES,
    hints=(
        "First find the suit that you must play. Make two lists from the hand: `followers`, of the "
        "led suit, and `trumps`. Followers come first.",
        "Then ask whether there is a card to beat: the highest of that same suit on the table. "
        "When you follow suit in a broken trick, there is none.",
        "One helper serves both duties: the higher cards if there are any, else all of them. Call "
        "it as `higher_else_any(followers, of_suit(led, played))`, and likewise for trumps.",
    ),
    solution=_worked,
)

EXERCISES = (overtrump, broken_trick, break_is_broken, is_broken, legal_cards)

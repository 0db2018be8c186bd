"""The rules as a worksheet states them, on screen and on paper. It stands without the lessons."""

from cardlib.cards import Cards
from cardlib.house_rules import CARDS_IN_WORDS
from cardlib.settings import differences
from cardtutor.checker.exercise import CodeExercise
from cardtutor.classroom.assignment import Assignment


def house_rules(assignment: Assignment) -> list[str]:
    """Where this worksheet leaves the standard rules."""
    return [
        game.sentences(assignment.rules_of(game))[setting]
        for game in assignment.games
        for setting in differences(assignment.rules_of(game))
    ]


def rule_sections(assignment: Assignment) -> dict[str, list[str]]:
    """The cards, and each game that the exercises speak of, by heading."""
    games = {game.title: game.in_full(assignment.rules_of(game)) for game in assignment.games}
    rows = (e.rows(e.cases_under(None).all[-1].args) for e in assignment.own.values())
    drawn = any(isinstance(shown, Cards) and shown for each in rows for _, shown in each)
    has_cards = drawn or assignment.points.keys() - assignment.own.keys()
    return {"The cards": [CARDS_IN_WORDS], **games} if has_cards else games


def house_rules_in(assignment: Assignment, exercise: CodeExercise) -> list[str]:
    """Those that change this exercise's answers."""
    if not (exercise.game and (rules := assignment.rules_for(exercise))):
        return []
    return [exercise.game.sentences(rules)[setting] for setting in exercise.house_cases(rules)]


def standard_rules_in(assignment: Assignment, exercise: CodeExercise) -> list[str]:
    """Those that this exercise keeps, where the rest of the worksheet has a house rule."""
    if not (game := exercise.game) or exercise.follows_house_rules:
        return []
    standard, changed = game.sentences(game.rules()), differences(assignment.rules_of(game))
    return [standard[setting] for setting in changed if setting in exercise.touched_by]

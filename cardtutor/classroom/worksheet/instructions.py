"""The rules as a worksheet states them, on screen and on paper. It stands without the lessons."""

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
    has_the_courses = any(name not in assignment.own for name in assignment.points)
    if has_the_courses or any(exercise.is_about_cards for exercise in assignment.own.values()):
        return {"The cards": [CARDS_IN_WORDS], **games}
    return games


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

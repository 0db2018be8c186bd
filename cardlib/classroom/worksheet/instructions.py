"""What a worksheet says, on screen and on paper. It must stand without the lessons."""

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.classroom.assignment import ASSIGNABLE, Assignment
from cardlib.classroom.examples import house_cases
from cardlib.classroom.phrases import counted
from cardlib.house_rules import CARDS_IN_WORDS, HouseRules, differences, sentences

STANDARD = "House rules do not apply to this exercise. For it, the standard rules hold:"


def _game(assignment: Assignment, exercise: CodeExercise) -> HouseRules | None:
    return getattr(assignment, exercise.game.key) if exercise.game else None


def rule_sections(assignment: Assignment) -> dict[str, list[str]]:
    """The cards, and each game that the exercises need, by heading."""
    sections = {"The cards": [CARDS_IN_WORDS]}
    for exercise in assignment.exercises:
        if game := exercise.game:
            sections[game.title] = game.in_full(_game(assignment, exercise))
    return sections


def house_rules(assignment: Assignment) -> list[str]:
    """Where this worksheet leaves the standard rules."""
    games = assignment.tricks, assignment.poker
    return [sentences(rules)[name] for rules in games for name in differences(rules)]


def worth(assignment: Assignment, exercise: CodeExercise) -> str:
    return counted(assignment.points[exercise.name], "point")


def task(assignment: Assignment, exercise: CodeExercise) -> list[str]:
    paragraphs = [exercise.task]
    mentioned = [e for name, e in ASSIGNABLE.items() if "_" in name and name in exercise.task]
    if isinstance(exercise, SuiteExercise):
        paragraphs += ["Your tests must accept a right function and reject several wrong ones."]
        mentioned = [exercise.subject]
    paragraphs += [f"What `{e.signature}` does: {e.task}" for e in mentioned if e is not exercise]
    return paragraphs + _rules_in_force(assignment, exercise)


def _rules_in_force(assignment: Assignment, exercise: CodeExercise) -> list[str]:
    """What holds for this exercise, wherever a house rule would change its answers."""
    rules = _game(assignment, exercise)
    if not rules:
        return []
    subject = exercise.subject if isinstance(exercise, SuiteExercise) else exercise
    if exercise.follows_house_rules and isinstance(subject, FunctionExercise):
        return [f"House rule: {sentences(rules)[name]}" for name in house_cases(subject, rules)]
    standard = sentences(type(rules)())
    said = [standard[name] for name in differences(rules) if name in exercise.touched_by]
    return [" ".join([STANDARD, *said])] if said else []

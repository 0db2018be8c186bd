"""What a worksheet says, on screen and on paper. It must stand without the lessons."""

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.classroom.assignment import ASSIGNABLE, Assignment
from cardlib.classroom.examples import house_cases
from cardlib.classroom.phrases import counted
from cardlib.house_rules import LABELS, HouseRules, differences, rules_in_full, sentences
from cardlib.tricks import TrickRules

# Exercises that take no house rules may still speak of a game: that of their lesson.
_TRICK_LESSONS, _POKER_LESSONS = {2, 3, 11}, {4, 5, 6, 7, 8, 12}
# Those in which a rule can arise that the teacher may have changed.
_ARISING = {
    "follow_suit": ["must_beat"],
    "is_broken": ["led_trump_breaks"],
    "tie_breaks": ["ace"],
    "count_flushes": ["ace"],
    **{name: list(LABELS) for name in ("which_cards", "payout", "announce")},
}
STANDARD = "House rules do not apply to this exercise. For it, the standard rules hold:"


def _game(assignment: Assignment, exercise: CodeExercise) -> HouseRules | None:
    lesson = int(exercise.lesson[:2])
    if exercise.game:
        return assignment.rules_for(exercise)
    if lesson in _TRICK_LESSONS:
        return assignment.tricks
    return assignment.poker if lesson in _POKER_LESSONS else None


def rule_sections(assignment: Assignment) -> dict[str, list[str]]:
    """The cards, and each game that the exercises need, by heading."""
    sections = {"The cards": rules_in_full(assignment.poker)[:1]}
    for exercise in assignment.exercises:
        if rules := _game(assignment, exercise):
            game = "Playing a trick" if isinstance(rules, TrickRules) else "Three-card poker"
            sections[game] = rules_in_full(rules)[1:]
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
    if exercise.game and isinstance(subject, FunctionExercise):
        return [f"House rule: {sentences(rules)[name]}" for name in house_cases(subject, rules)]
    standard = sentences(type(rules)())
    said = [
        standard[name] for name in differences(rules) if name in _ARISING.get(exercise.name, ())
    ]
    return [" ".join([STANDARD, *said])] if said else []

"""The interviewer's sheet: two printed pages, with all that a partner needs to play the part."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardlib.cards import Cards
from cardlib.settings import differences
from cardlib.ui.faces import SYMBOLS
from cardlib.ui.rich import words
from cardtutor.checker.arguments import argument_rows
from cardtutor.checker.report import Rows
from cardtutor.games.script import MINUTES, Problem
from cardtutor.interview.debrief import exposing_rows
from cardtutor.interview.secret import Secret, draw


def page(problem: Problem, seed: int, warm_up: bool) -> str:
    templates = Environment(
        loader=PackageLoader("cardtutor.interview", "."), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {"words": words, "case": _case}
    secret = draw(problem, seed, warm_up)
    topics = [topic for topic in problem.topics if topic.weight != "idle"]
    return templates.get_template("printed_sheet.html").render(
        problem=problem,
        seed=seed,
        warm_up=warm_up,
        secret=secret,
        house_rules=differences(secret.rules),
        marked=problem.marked_topics(secret.rules),
        minutes=MINUTES,
        questions=[(topic, exposing_rows(problem, topic, secret.rules)) for topic in topics],
        change_case=_change_case(problem, secret),
    )


def _change_case(problem: Problem, secret: Secret) -> Rows:
    for args in secret.announced[0].cases:
        before, after = (problem.referee(args, r) for r in (secret.rules, secret.changed_rules))
        if before != after:
            return (
                *argument_rows(problem.params, args, labels=problem.labels),
                ("Before", before),
                ("Now", after),
            )
    raise AssertionError("the change changes no answer")


def _case(rows: Rows) -> str:
    """Cards as text, which prints small and sharp on any printer."""

    def written(shown: Cards | str) -> str:
        if isinstance(shown, str):
            return shown
        return " ".join(f"{card.rank}{SYMBOLS[card.suit]}" for card in shown) or "empty"

    return "; ".join(f"{label}: {written(shown)}" for label, shown in rows)

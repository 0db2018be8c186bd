"""What a seed decides: the house rules, the rule that changes, and the order of the questions.

People share seeds and records store them, so none of this may ever change for a given seed.
"""

import hashlib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from cardlib.checker.report import Shown
from cardlib.games.script import Problem, Topic
from cardlib.house_rules import HouseRules, every_setting
from cardlib.settings import choices


@dataclass(frozen=True, repr=False)
class Secret:
    rules: HouseRules
    changed_rules: HouseRules
    announced: tuple[Topic, ...]  # The rule that changes, then any point that it brings to life.
    topics: tuple[Topic, ...]  # In the order offered, which owes nothing to the rules.

    @property
    def change(self) -> str:
        return " ".join(topic.answer_under(self.changed_rules) for topic in self.announced)


@lru_cache
def draw(problem: Problem, seed: int, warm_up: bool) -> Secret:
    def lot(purpose: str) -> int:
        digest = hashlib.sha256(f"{problem.name} {seed} {purpose}".encode()).digest()
        return int.from_bytes(digest)

    standard, *others = distinct_games(problem)
    rules = standard if warm_up else others[lot("rules") % len(others)]
    options = changes(problem, rules)
    changed, changed_rules = options[lot("change") % len(options)]
    topics = sorted(problem.topics, key=lambda topic: lot(f"topic {topic.key}"))
    revived = [t for t in problem.topics if t.is_moot(rules) and not t.is_moot(changed_rules)]
    return Secret(rules, changed_rules, (changed, *revived), tuple(topics))


@cache
def distinct_games(problem: Problem) -> list[HouseRules]:
    """One set of house rules for each way of answering, the standard one first."""
    games: dict[tuple[Shown, ...], HouseRules] = {}
    kind: Any = problem.game
    for rules in every_setting(kind):
        games.setdefault(_answers(problem, rules), rules)
    return list(games.values())


def changes(problem: Problem, rules: HouseRules) -> list[tuple[Topic, HouseRules]]:
    """Each change of one rule that changes some answer, and does not lead to the standard game.

    Undoing a house rule asks only for the answer known by heart, so it is a last resort.
    """
    standard = problem.game()
    dull = _answers(problem, rules), _answers(problem, standard)
    every = [
        (problem.topic(setting), other)
        for setting in choices(problem.game)
        for other in alternatives(rules, setting)
        if _answers(problem, other) not in dull
    ]
    return [
        (t, new) for t, new in every if getattr(new, t.key) != getattr(standard, t.key)
    ] or every


def alternatives(rules: HouseRules, setting: str) -> list[HouseRules]:
    """These rules with each other value of one setting."""
    values = [value for value in choices(type(rules))[setting] if value != getattr(rules, setting)]
    return [replace(rules, **{setting: value}) for value in values]


@cache
def _answers(problem: Problem, rules: HouseRules) -> tuple[Shown, ...]:
    return tuple(problem.referee(args, rules) for topic in problem.topics for args in topic.cases)

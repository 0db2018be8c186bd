"""What a seed decides: the house rules, the rule that changes, and the order of the questions.

People share seeds and records store them, so none of this may ever change for a given seed.
"""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from cardlib.settings import choices
from cardtutor.games.script import Problem, Topic, fingerprint


@dataclass(frozen=True, repr=False)
class Secret:
    rules: Any
    changed_rules: Any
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

    standard, *others = problem.tables
    rules = standard if warm_up else others[lot("rules") % len(others)]
    options = changes(problem, rules)
    changed, changed_rules = options[lot("change") % len(options)]
    topics = sorted(problem.topics, key=lambda topic: lot(f"topic {topic.key}"))
    revived = [t for t in problem.topics if t.is_moot(rules) and not t.is_moot(changed_rules)]
    return Secret(rules, changed_rules, (changed, *revived), tuple(topics))


def changes(problem: Problem, rules: Any) -> list[tuple[Topic, Any]]:
    """Each change of one rule that changes some answer, and does not lead to the standard game.

    Undoing a house rule asks only for the answer known by heart, so it is a last resort.
    """
    standard = problem.rules()
    dull = fingerprint(problem, rules), fingerprint(problem, standard)
    every = [
        (problem.topic(setting), other)
        for setting in choices(problem.rules)
        for other in problem.topic(setting).alternatives(rules)
        if fingerprint(problem, other) not in dull
    ]
    to_a_house_rule = [
        (topic, changed)
        for topic, changed in every
        if getattr(changed, topic.key) != getattr(standard, topic.key)
    ]
    return to_a_house_rule or every

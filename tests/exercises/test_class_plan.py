"""The 50-minute plan of docs/teaching.md, against the lesson that it projects."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import nbformat

from cardlib import evaluate
from cardlib.cards import DECK

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
PLAN = " ".join(re.search(r"(?s)## One class of 50 minutes(.*?)\n## ", GUIDE)[1].split())
CELLS = nbformat.read(
    ROOT / "notebooks" / (re.search(r"`(\d\d_\w+)`", PLAN)[1] + ".ipynb"), 4
).cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")


def figures(text):
    """Counts and percentages. The plan's minutes and points are smaller numbers."""
    return set(re.findall(r"[\d.]+%|\d[\d,]+\d", text))


def test_the_plans_figures_are_right_and_in_the_lesson():
    hands = list(combinations(DECK, 3))
    counts = Counter(evaluate(hand).category for hand in hands)
    low_aces = sum({card.rank for card in hand} == set("A23") for hand in hands)
    counted = {
        f"{counts['straight']:,}",
        f"{counts['flush']:,}",
        f"{1 - low_aces / len(hands):.1%}",
    }
    assert figures(PLAN) == counted <= figures(PROSE)
    assert f"Only {low_aces} hands are A-2-3" in PROSE


def test_the_places_that_the_plan_names_are_in_the_lesson():
    places = re.findall(r"(?<!\*)\*(\w[^*]*)\*(?!\*)", PLAN)
    assert places
    assert set(places) <= set(re.findall(r"(?:## |<summary><b>)([^<\n]+)", PROSE))


def test_the_lesson_opens_with_the_vote_and_folds_its_result():
    question, hands, result = CELLS[:3]
    assert "Which should win" in question.source
    rows = [row.split(": ") for row in hands.outputs[0].data["text/plain"].splitlines()]
    assert [label for label, _ in rows] == ["A straight", "A flush"]
    assert [evaluate(cards).category for _, cards in rows] == ["straight", "flush"]
    assert re.fullmatch("(?s)<details>.*720.*1,096.*</details>", result.source)

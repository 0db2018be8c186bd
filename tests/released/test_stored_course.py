import json
import re

import nbformat
from in_a_kernel import run_cells

from cardlib.cli import main

WARM_UP_CASES = {"c248b87": ("16,884", "606"), "c8d0733": ("18,772", "3,410")}


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_an_upgrade_keeps_the_edited_lesson_and_refreshes_the_others(desk):
    edited, progress = desk / "course/00_start_here.ipynb", desk / "course/cardlib-progress.json"
    before = edited.read_bytes(), progress.read_bytes()
    assert main(["lab", "course", "--copy-only"]) == main(["lab", "new", "--copy-only"]) == 0
    assert (edited.read_bytes(), progress.read_bytes()) == before
    for fresh in sorted((desk / "new").glob("*.ipynb"))[1:]:
        assert sources(desk / "course" / fresh.name) == sources(fresh)
    assert not list(desk.glob("course/*damaged*"))

    assert main(["reset", "0", "course"]) == 0
    assert (desk / "course/00_start_here.old-1.ipynb").read_bytes() == before[0]
    assert sources(edited) == sources(desk / "new/00_start_here.ipynb")


def test_the_progress_command_counts_what_was_done(desk, capsys):
    assert main(["progress", "course"]) == 0
    headline, first_lesson, *_, last = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"1 of \d+ .* 3\.", headline)
    assert "is_red" in first_lesson and "suit_of" not in first_lesson
    assert "00_start_here" in last


def test_every_interview_opens_and_the_unfinished_one_goes_on(desk, release):
    path = desk / "course/cardlib-progress.json"
    before = json.loads(path.read_bytes())
    history, poker_rules, debrief, warm_up, trick_rules, hints, _ = run_cells(
        desk / "course",
        "from cardlib import interview\ninterview.history()",
        "poker = interview.start('poker', seed=3)\npoker.rules",
        "poker.debrief()",
        "interview.start('tricks', seed=1, warm_up=True).debrief()",
        "tricks = interview.start('tricks', seed=5)\ntricks.rules",
        "tricks.hint()",
        "from cardlib.practice import check\ncheck('first_click', '5s 7s')",
    )
    assert re.search(r"poker, seed 3 +2 of 5 +7 of 7", history)
    assert re.search(r"tricks, seed 1, warm-up +3 of 5 +1 of 8", history)
    assert "tricks, seed 5" in history
    assert "flush_beats_straight=True" in poker_rules and "'round the corner'" in poker_rules
    for fact in ("Is the ace low as well?", "5,793 of 5,889", "261 of 312", "1,526 of 1,526"):
        assert fact in debrief
    assert all(f"{count} of {count}" in warm_up for count in WARM_UP_CASES[release])
    assert "must_beat=False, must_trump=False, must_overtrump=True" in trick_rules
    assert "3 of 4" in hints

    after = json.loads(path.read_bytes())
    passed = {name: entry["passed"] for name, entry in after["exercises"].items()}
    assert passed == {"suit_of": True, "is_red": False, "first_click": True}
    before["interviews"][-1]["hints"] += 1
    for old, new in zip(before["interviews"], after["interviews"], strict=True):
        del old["revision"], old["version"]
        assert holds(new, old), old["id"]


def holds(new, old):
    """Whether all of `old` is still there. A later release may store more."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old

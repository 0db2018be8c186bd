"""Resuming, starting over and the trend, through the progress file."""

import json
import sys

import pytest

from cardtutor import interview
from cardtutor.course import progress_file
from cardtutor.interview import record


def stored(kernel):
    return json.loads(kernel.progress.read_bytes())["interviews"]


@pytest.mark.parametrize("seed", [None, 3])
def test_a_restart_loses_neither_the_interview_nor_its_clock(kernel, clock, seed):
    mock = interview.start("poker", seed)
    mock.write_down("Ace?")
    mock.ask("ace")
    mock.hint()
    mock.submit(winner=lambda a, b: "A")
    mock.change_rule()
    mock.answer("chance", "Count.")
    assert interview.start("poker", seed) is mock

    kernel.restart()
    clock[0] += 300
    again = interview.start("poker", seed)
    assert again is not mock
    assert (again.seed, again.rules, int(again.seconds)) == (mock.seed, mock.rules, 300)
    again.submit(winner=lambda a, b: "A")
    again.submit(winner=lambda a, b: "A")
    debrief = str(again.debrief())
    assert all(part in debrief for part in ("> Ace?", "1 of 7", "1 of 4 taken", "1 of 4 answered"))
    (entry,) = stored(kernel)
    assert len(entry["results"]) == 2  # One under each rule: a cell run again adds none.

    kernel.restart()
    assert str(interview.start("poker", seed).debrief()) == debrief


@pytest.mark.parametrize("problem", record.PROBLEMS.values(), ids=record.PROBLEMS)
def test_every_kind_of_result_is_read_back(kernel, solved, problem):
    mock, names = interview.start(problem.name, 1, warm_up=True), problem.wanted + problem.extras
    mock.submit(**dict.fromkeys(names, lambda *_: sys.exit()))
    mock.submit(**{name: solved(name) for name in names})
    assert len(mock._session.record.results) == 2 * len(names)
    assert record.load(kernel.folder) == ([mock._session.record], "")


def test_each_call_has_its_own_interview(kernel):
    calls = [("poker", None, False), ("poker", None, True), ("tricks", None, False)]
    calls += [("poker", 1, False), ("poker", 2, False)]
    seeds = [interview.start(name, seed, warm_up=warm).seed for name, seed, warm in calls]
    kernel.restart()
    assert [interview.start(name, seed, warm_up=warm).seed for name, seed, warm in calls] == seeds
    assert len(stored(kernel)) == len(calls)


def test_starting_over_gives_new_rules_and_keeps_the_past(kernel):
    mock = interview.start("tricks")
    for _ in range(14):
        mock.begin()
        rules = mock.rules
        mock.start_over()
        assert mock.rules != rules
        assert mock.seconds == 0
    seed = mock.seed
    mock.start_over(same_seed=True)
    kernel.restart()
    assert interview.start("tricks").seed == seed
    assert len(stored(kernel)) == 15  # One that was never begun is simply replaced.
    assert "latest 12 of 14" in str(interview.history())


def test_the_trend_shows_each_attempt(kernel, solved):
    mock = interview.start("poker", seed=3)
    assert "No interviews yet" in str(interview.history())
    mock.debrief()
    mock.start_over()
    mock.submit(deal=solved("deal"))
    assert "not ended" in str(interview.history())
    assert "Marks met in poker: 0 of 5, then 1 of 5." in str(mock.debrief())
    assert str(interview.history()).count("poker, seed 3") == 2


def test_the_trend_gives_each_score_its_total_and_leaves_warm_ups_out(kernel):
    for seed, warm_up, partner in (1, False, False), (2, True, False), (3, False, True):
        interview.start("poker", seed, warm_up=warm_up, partner=partner).debrief()
    history = str(interview.history())
    assert "seed 2, warm-up" in history
    assert history.endswith("Marks met in poker: 0 of 5, then 0 of 5.")


def test_after_the_end_only_a_self_check_changes_the_record(kernel, solved):
    mock = interview.start("poker", seed=3)
    mock.submit(winner=lambda a, b: "A")
    mock.answer("chance", "Count.")
    mock.debrief()
    before = kernel.progress.read_bytes()
    mock.begin()
    mock.write_down("Late")
    mock.ask("ace")
    mock.assume("equal hands tie")
    mock.hint()
    mock.submit(deal=solved("deal"))
    mock.change_rule()
    mock.answer("chance", "Copied from the model.")
    assert "nothing more counts" in str(mock.answer("five cards", "Late"))
    mock.debrief()
    assert kernel.progress.read_bytes() == before
    mock.self_check(2)
    assert stored(kernel)[0]["self_checks"] == [2]


@pytest.mark.parametrize("click", ["debrief", "start_over"])
def test_a_hand_in_that_is_overtaken_by_a_click_counts_for_no_interview(kernel, click):
    mock, clicks = interview.start("poker", seed=3), [click]
    mock.begin()

    def winner(a, b):
        if clicks:
            getattr(mock._session, {"debrief": "end"}.get(clicks.pop(), click))()
        return "A"

    mock.submit(winner=winner)
    assert not clicks
    assert not any(entry["results"] for entry in stored(kernel))


def test_counts_of_the_first_release_blame_no_fault_that_they_could_not_tell(kernel):
    interview.start("tricks", seed=3).debrief()
    counts = {"all": [15000, 16884], "ranks": [400, 606], "order": [16884, 16884]}
    result = {"exercise": "legal_cards", "passed": False, "counts": counts, "misread": []}
    result |= {"after_change": False, "seconds": 5}
    progress_file.update(kernel.folder, lambda data: data["interviews"][0].update(results=[result]))
    kernel.restart()
    debrief = str(interview.start("tricks", seed=3).debrief())
    assert "[not shown] Right where comparing letters goes wrong: 400 of 606" in debrief
    assert "[missed] Positions answered rightly: 15,000 of 16,884" in debrief
    assert "[met] Answers in the order of the hand: 16,884 of 16,884" in debrief


def test_two_kernels_lose_nothing_of_each_others(kernel):
    one = interview.start("poker", seed=3)
    kernel.restart()
    other = interview.start("poker", seed=3)
    one.ask("ace")
    other.ask("replayable")
    progress_file.record(kernel.folder, "deal", True)
    assert "hand-in: 2 of 7" in str(one.debrief())
    assert progress_file.read(kernel.folder).data["exercises"] == {"deal": {"passed": True}}
    one.start_over()
    assert interview.start("poker", seed=3).seconds == 0


def test_a_record_of_version_1_is_read_for_ever(kernel):
    entry = {
        **{"version": 1, "id": "a", "revision": 4, "problem": "poker", "seed": 3},
        **{"seed_was_drawn": True, "warm_up": False, "created": 1.8e9, "began": 1.8e9},
        **{"changed_at": None, "ended_at": 754, "own_questions": "Ace?", "hints": 2},
        **{"answers": {"chance": "Count."}, "self_checks": [1]},
        "exchanges": [{"topic": "ace", "assumed": "", "in_time": True, "after_change": False}],
        "results": [
            {"exercise": "winner", "passed": True, "counts": {"all": [9, 9]}}
            | {"after_change": False, "seconds": 600.5, "misread": []}
        ],
    }
    progress_file.update(kernel.folder, lambda data: data["interviews"].append(entry))
    debrief = str(interview.start("poker").debrief())
    assert "Time: 12:34, of 45 minutes allowed. `winner` first passed at 10:00." in debrief
    assert stored(kernel) == [entry]
    assert "opened the list" not in debrief

    interview.start("poker").self_check(2)
    (migrated,) = stored(kernel)
    entry["results"][0]["method"] = 1
    assert migrated == entry | {"version": 2, "revision": 5, "self_checks": [1, 2]} | {
        "partner": False,
        "not_understood": [],
        "list_opened_at": None,
        "partner_ticks": None,
    }


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 3},
        {"problem": "bridge"},
        {"seed": "3"},
        {"began": float("nan")},
        {"began": 1e300},
        {"hints": None},
        {"exchanges": [{"topic": "gone", "assumed": "", "in_time": True, "after_change": False}]},
        {"results": [3]},
        {"not_understood": [{"words": "x", "chosen": "gone"}]},
        {"partner_ticks": -1},
    ],
    ids=str,
)
def test_an_unreadable_attempt_is_left_as_it_is(kernel, damage):
    interview.start("poker", seed=3).begin()
    progress_file.update(kernel.folder, lambda data: data["interviews"][0].update(damage))
    before = json.dumps(stored(kernel)[0])
    kernel.restart()
    mock = interview.start("poker", seed=3)
    assert mock.seconds == 0
    assert "left aside" in repr(mock)
    assert "left aside" in str(interview.history())
    mock.debrief()
    assert json.dumps(stored(kernel)[0]) == before


def test_the_interview_goes_on_when_it_cannot_be_saved(kernel):
    kernel.progress.write_text('{"version": 99}', encoding="utf-8")
    mock = interview.start("poker")
    mock.ask("ace")
    assert "newer cardlib" in repr(mock)
    assert "hand-in: 1 of 7" in str(interview.start("poker").debrief())
    assert kernel.progress.read_text(encoding="utf-8") == '{"version": 99}'

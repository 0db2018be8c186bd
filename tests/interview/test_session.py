"""An interview by its methods: questions, hints, the rule change, follow-ups and bad input."""

import subprocess
import sys

import pytest

from cardlib import TrickRules
from cardlib.house_rules import sentences
from cardtutor import interview
from cardtutor.exercises import EXERCISES
from cardtutor.interview.record import PROBLEMS
from cardtutor.interview.secret import draw


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_every_rule_is_learned_in_full_by_asking_or_by_any_assumption(problem, at_table):
    for rules in problem.tables:
        mock = at_table(problem.name, rules)
        for setting, sentence in sentences(rules).items():
            topic = problem.topic(setting)
            assert str(mock.ask(topic.question)) == sentence
            for value, assumption in topic.assumptions.items():
                lead = "Right." if value == getattr(rules, setting) else "Not here."
                assert str(mock.assume(assumption)) == f"{lead} {sentence}"


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_the_script_hangs_together(problem):
    mock = interview.start(problem.name, seed=1)
    assert len(set(mock.assumptions)) == len(mock.assumptions)
    assert sum(str(mock.assume(a)).startswith("Right.") for a in mock.assumptions) == len(
        mock.questions
    )
    known = {mistake.key for mistake in EXERCISES[problem.main].mistakes}
    assert {key for topic in problem.topics for key in topic.mistakes} <= known
    assert EXERCISES[problem.main].signature.split("(")[0] in str(mock.ask("results go out"))


def test_hints_come_one_at_a_time_and_run_out():
    mock = interview.start("tricks", seed=3)
    assert [str(mock.hint()).count("Hint") for _ in range(6)] == [1, 2, 3, 4, 4, 4]


def test_the_clock_runs_from_the_first_step_to_the_debrief(clock):
    mock = interview.start("poker", seed=3)
    clock[0] += 500
    assert mock.seconds == 0
    mock.begin()
    clock[0] += 61
    mock.begin()
    assert "Clock: 1:01" in repr(mock)
    mock.debrief()
    clock[0] += 500
    mock.debrief()
    assert int(mock.seconds) == 61


def test_the_rule_changes_only_when_asked_for_and_only_once(solved):
    mock = interview.start("tricks", seed=3)
    before = mock.rules
    mock.change_rule()
    assert mock.submit(legal_cards=solved("legal_cards", before)).passed
    assert mock.rules == before

    said = str(mock.change_rule())
    assert mock.rules == TrickRules(led_trump_breaks=True, must_trump=False)
    assert sentences(mock.rules)["must_trump"] in said
    assert sentences(mock.rules)["led_trump_breaks"] not in said
    assert str(mock.change_rule()) == said
    assert str(mock.ask("cannot follow suit")).endswith(sentences(mock.rules)["must_trump"])
    stale = mock.submit(legal_cards=solved("legal_cards", before))
    assert not stale.passed
    assert "did not ask" not in str(stale)
    assert mock.submit(legal_cards=solved("legal_cards", mock.rules)).passed


def test_a_new_duty_to_beat_comes_with_the_points_that_now_matter():
    secrets = (draw(PROBLEMS["tricks"], seed, False) for seed in range(1000))
    secret = next(s for s in secrets if s.changed_rules.must_beat and not s.rules.must_beat)
    assert sentences(secret.changed_rules)["led_trump_breaks"] in secret.change
    assert "the trick is broken" in secret.change


def test_a_model_answer_comes_only_after_ones_own():
    mock = interview.start("poker", seed=3)
    with pytest.raises(ValueError, match="Type a few words first"):
        mock.answer("chance", "  ")
    compared = str(mock.answer("chance", "I would count."))
    assert compared.index("I would count.") < compared.index("18,424")


def test_the_candidates_words_stay_text():
    words = "<img src=x onerror=alert(1)> `a` & $1 $2"
    mock = interview.start("poker", seed=3)
    mock.write_down([words, "two"])
    for shown in mock.answer("chance", words), mock.debrief():
        assert "&lt;img src=x onerror=alert(1)&gt; `a` &amp; $1 $2" in shown._repr_html_()
        assert words in str(shown)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda m: interview.start("bridge"), 'expected "poker" or "tricks"'),
        (lambda m: interview.start(3), 'expected "poker" or "tricks"'),
        (lambda m: interview.start("poker", seed=1.5), "whole number"),
        (lambda m: interview.start("poker", seed=True), "whole number"),
        (lambda m: interview.start("poker", seed="three"), "whole number"),
        (lambda m: interview.start("poker", seed=10**5000), "too long"),
        (lambda m: interview.start("poker", warm_up="no"), "warm_up=True or"),
        (lambda m: interview.start("poker", partner="Alpha"), "partner=True or"),
        (lambda m: m.submit(), "by its name"),
        (lambda m: m.submit(max), "by its name"),
        (lambda m: m.submit(legal_cards=max), "takes no 'legal_cards'.*winner, deal"),
        (lambda m: m.ask(2), "in quotes"),
        (lambda m: m.write_down(None), "in quotes"),
        (lambda m: m.write_down("x" * 5001), "at most 5,000"),
        (lambda m: m.self_check(6), "from 1 to 5"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, said):
    mock = interview.start("poker", seed=3)
    with pytest.raises((TypeError, ValueError), match=said):
        call(mock)
    assert mock.seconds == 0


def test_input_as_people_type_it():
    assert interview.start(" Trick ", seed=" 3").rules == interview.start("tricks", seed=3).rules


def test_a_script_needs_no_widgets_or_threads_and_leaves_nothing_behind(tmp_path):
    script = """if True:
        import sys, threading
        from cardtutor import interview
        mock = interview.start("poker", seed=3)
        print(mock, mock.submit(winner=lambda a, b: "A"), mock.answer("chance", "\\u2660"))
        print(mock.debrief(), interview.history())
        assert interview.start("poker", seed=3).seconds == 0
        assert "ipywidgets" not in sys.modules and threading.active_count() == 1
    """
    (tmp_path / ".cardlib-course.json").touch()
    narrow_console = "import sys; sys.stdout.reconfigure(encoding='cp1252')\n"
    subprocess.run([sys.executable, "-c", narrow_console + script], cwd=tmp_path, check=True)
    assert [path.name for path in tmp_path.iterdir()] == [".cardlib-course.json"]

"""The interview knows no game: a script and an exercise are all that a new one needs."""

from dataclasses import dataclass

from cardtutor import interview
from cardtutor.checker.exercise import Case, Cases, Worked
from cardtutor.checker.game import Game
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.exercises import EXERCISES
from cardtutor.games import evidence
from cardtutor.games.script import Criterion, Measure, Problem, Task, Topic, idle
from cardtutor.interview.record import PROBLEMS


@dataclass(frozen=True)
class Rules:
    ace_is_eleven: bool = False
    king_is_ten: bool = False


def points_under(rules):
    values = {"A": 11 if rules.ace_is_eleven else 1, "K": 10 if rules.king_is_ten else 13}
    return lambda card: values.get(card[0], 2)


def topic(key, word, card):
    said = {False: f"The {word} is as usual.", True: f"The {word} is special."}
    question, cases = f"What is the {word} worth?", ((card,),)
    return Topic(
        key=key, weight="vital", question=question, assumptions=said, answer=said, cases=cases
    )


def test_an_interview_on_a_game_of_points(monkeypatch, tmp_path):
    game = Game(
        key="points", title="Points", rules=Rules, constant="RULES", sentences=vars, in_full=list
    )
    exercise = FunctionExercise(
        name="points",
        task="Return a card's points.",
        hints=(),
        solution=Worked(""),
        game=game,
        follows_house_rules=True,
        params=("card",),
        cases=lambda _: Cases([Case((card,), "any") for card in ("2c", "Ac", "Kc")], "3 cards"),
        faulty=lambda rules, _: points_under(rules),
    )
    problem = Problem(
        name="points",
        title="Points",
        rules=Rules,
        prompt="Score a card.",
        tasks={"points": Task(evidence.all_cases, evidence.misread_by_code)},
        params=("card",),
        referee=lambda args, rules: str(points_under(rules)(*args)),
        test_advice="",
        topics=(
            topic("ace_is_eleven", "ace", "Ac"),
            topic("king_is_ten", "king", "Kc"),
            idle("form", "What comes back?", "A number.", right="A number.", wrong="A word."),
        ),
        hints=(),
        follow_ups=(),
        marks=(Criterion("Right", "all.", (Measure("Cards scored", "all", ("points",)),), "", ()),),
    )
    monkeypatch.setitem(EXERCISES, "points", exercise)
    monkeypatch.setitem(PROBLEMS, "points", problem)

    mock = interview.start("points", seed=1)
    assert "You did not ask" in str(mock.submit(points=points_under(Rules())))
    assert mock.submit(points=points_under(mock.rules))
    assert "One rule changes" in str(mock.change_rule())
    assert "[met] Cards scored: 3 of 3" in str(mock.debrief())
    assert "is special" in interview.sheet("points", 1, path=tmp_path).read_text(encoding="utf-8")

"""Lessons 11 and 12: their model code, taken out of the notebooks, and what their prose claims."""

import ast
import html
import random
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations
from math import sqrt
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import nbformat
import pytest
from in_a_kernel import run_notebook
from nbformat.v4 import new_code_cell

import cardlib
from cardlib import PokerRules, TrickRules, odds
from cardlib.house_rules import every_setting
from cardtutor import check
from cardtutor.course import progress_file
from cardtutor.exercises import EXERCISES

ROOT = Path(__file__).parents[1]
TRICKS, POKER = "11_interview_tricks", "12_interview_poker"
MAGIC = "%%model_answer"
DECK = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]
both_lessons = pytest.mark.parametrize("lesson", [TRICKS, POKER])


@cache
def cells(lesson):
    return nbformat.read(ROOT / "notebooks" / f"{lesson}.ipynb", 4).cells


def cell_with(lesson, text):
    (cell,) = [cell for cell in cells(lesson) if text in cell.source]
    return cell


def prose(lesson):
    return "\n\n".join(cell.source for cell in cells(lesson) if cell.cell_type == "markdown")


def folds(lesson, summary):
    pattern = rf"<details><summary><b>{summary}[^<]*</b></summary>(.*?)</details>"
    return re.findall(pattern, prose(lesson), re.DOTALL)


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def model_code(lesson):
    return [c.source.partition("\n")[2] for c in cells(lesson) if c.source.startswith(MAGIC)]


def program():
    return cell_with(POKER, '"__main__"').source.partition("\n")[2]


def run(*sources):
    names = {"__name__": "model"}
    for source in sources:
        exec(source, names)
    return SimpleNamespace(**names)


@cache
def model(lesson):
    return run(*model_code(lesson))


def lines_of_code(source):
    return [line for line in source.splitlines() if line.strip()]


def questions(lesson):
    """Each drawn hand, with the results that its fold gives for the possible answers."""
    for picture, fold in zip(cells(lesson), cells(lesson)[1:], strict=False):
        if fold.source.startswith("<details><summary><b>The question in"):
            drawn = eval(picture.source, {"show": dict})
            yield drawn, re.findall(r"^\| .* \| (.*) \|$", fold.source, re.MULTILINE)[1:]


def sheet(lesson):
    (output,) = cell_with(lesson, 'sheet = """').outputs
    return unquote(re.search('href="data:text/html,([^"]*)"', output.data["text/html"])[1])


@both_lessons
def test_the_model_runs_with_nothing_but_the_standard_library(lesson):
    code = "\n".join(model_code(lesson))
    assert "cardlib" not in code
    alone = [sys.executable, "-I", "-S", "-", "7"]
    result = subprocess.run(alone, input=code, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert "The model passes its tests." in result.stdout


@pytest.mark.parametrize(
    ("lesson", "name"),
    [(TRICKS, name) for name in ("legal_cards", "legal_cards_tests", "trick_winner")]
    + [(POKER, name) for name in ("deal", "category", "hand_value", "winner", "announce")]
    + [(POKER, name) for name in ("play", "category_tests", "winner_tests")],
)
def test_the_model_passes_the_checker(lesson, name):
    report = check(name, getattr(model(lesson), name))
    assert report.passed, report


@both_lessons
def test_answers_are_folded(lesson):
    exercises = "|".join(EXERCISES)
    for cell in cells(lesson):
        if cell.cell_type == "markdown":
            assert "```" not in cell.source, "code belongs in a cell, where it runs"
            assert "<details open" not in cell.source
            assert cell.source.count("<details>") == cell.source.count("</details>")
        elif cell.source.startswith(MAGIC) or 'sheet = """' in cell.source:
            assert is_folded(cell)
            assert "check(" not in cell.source
        elif re.search(rf"^def ({exercises})\(", cell.source, re.MULTILINE):
            assert "# your code here" in cell.source
            assert "not attempted" in cell.outputs[0].data["text/plain"]


@both_lessons
def test_running_the_models_leaves_the_readers_work_alone(lesson, tmp_path):
    (tmp_path / ".cardlib-course.json").write_text("{}", encoding="utf-8")
    names = [name for name in vars(model(lesson)) if not name.startswith("__")]
    sources = [
        cell_with(lesson, "@register_cell_magic").source,
        f"mine = dict.fromkeys({names}, object()); globals().update(mine)",
        *(cell.source for cell in cells(lesson) if cell.source.startswith(MAGIC)),
        "assert all(globals()[name] is mine[name] is not getattr(model, name) for name in mine)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(new_code_cell, sources)))
    run_notebook(notebook, tmp_path)
    assert not (tmp_path / progress_file.FILE_NAME).exists()


@both_lessons
def test_the_clock_adds_up_and_matches_the_headings_and_the_sheet(lesson):
    spans = re.findall(r"^## Minutes (\d+)–(\d+): the (.*)$", prose(lesson), re.MULTILINE)
    starts, ends, _ = zip(*spans, strict=True)
    assert (*starts, "45") == ("0", *ends)
    assert " | ".join(f"{start}–{end}" for start, end, _ in spans) in prose(lesson)
    assert ", ".join(f"{stage} {int(b) - int(a)}" for a, b, stage in spans) in sheet(lesson)


@both_lessons
def test_four_follow_ups_take_a_minute_each_and_link_onwards(lesson):
    answers = folds(lesson, "A one-minute answer")
    assert len(answers) == 4
    for answer in answers:
        spoken = " ".join(re.findall(r"^> (.*)$", answer, re.MULTILINE))
        assert 120 <= len(spoken.split()) <= 150, spoken
        assert re.search(r"\]\(\w+\.ipynb\)", answer)


@both_lessons
def test_the_code_on_the_sheet_is_the_models(lesson):
    (code,) = re.findall("<pre[^>]*>(.*)</pre>", sheet(lesson), re.DOTALL)
    written = {ast.dump(node) for node in ast.parse("\n".join(model_code(lesson))).body}
    assert {ast.dump(node) for node in ast.parse(html.unescape(code)).body} < written
    name = "legal_cards" if lesson == TRICKS else "hand_value"
    assert check(name, getattr(run(html.unescape(code)), name)).passed  # It needs nothing else.


@pytest.mark.slow
@pytest.mark.browser
def test_each_sheet_prints_on_one_page(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from lab_driver import find_chromium
    from playwright.sync_api import sync_playwright

    if not (chromium := find_chromium()):
        pytest.skip("Chromium was not found: install it, or run `playwright install chromium`.")
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "15mm")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for lesson in TRICKS, POKER:
            assert sheet(lesson).isascii()  # The saved page declares no encoding.
            page.set_content(sheet(lesson))
            for paper in "A4", "Letter":
                pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))
                assert len(pages) == 1, (lesson, paper)


def test_each_trick_question_changes_its_hands_result():
    def result(drawn, **settings):
        return f"`{cardlib.Cards(cardlib.legal_cards(*drawn.values(), TrickRules(**settings)))}`"

    beat, trump, overtrump, broken, led_trump, order, invalid = questions(TRICKS)
    for (drawn, results), settings in [
        (beat, {"must_beat": False}),
        (trump, {"must_trump": False}),
        (overtrump, {"must_overtrump": False}),
        (led_trump, {"led_trump_breaks": True}),
    ]:
        assert results == [result(drawn), result(drawn, **settings)]
    drawn, results = broken
    assert results == [result(drawn), result(drawn | {"trumps": None})]
    drawn, results = order
    rising = sorted(drawn["your_hand"].split(), key=model(TRICKS).rank_value)
    assert results == [result(drawn), f"`{' '.join(rising)}`"]
    drawn, results = invalid
    trusting = model(TRICKS).legal_cards(
        drawn["trumps"], [drawn["table"]], drawn["your_hand"].split()
    )
    assert results == [f"`{' '.join(trusting)}`", "an error"]
    with pytest.raises(cardlib.CardError):
        result(drawn)
    assert all(len(set(results)) == 2 for _, results in questions(TRICKS))


def test_the_contest_class_passes_the_seven_examples_which_leave_the_reading_open():
    which_cards = model(TRICKS).LazyCardPlayer().whichCards
    report = check("which_cards", model(TRICKS).which_cards)
    assert report.passed, report
    examples = cell_with(TRICKS, "EXAMPLES = ")
    assert "The model: 7 of 7" in examples.outputs[0].text
    rows = ast.literal_eval(ast.parse(examples.source).body[1].value)
    other_reading = TrickRules(led_trump_breaks=True)
    for trump, played, hand, allowed in rows:
        assert which_cards(trump, tuple(played.split()), tuple(hand.split())) == allowed.split()
        other = cardlib.legal_cards(trump, played, hand, other_reading)
        assert [str(card).upper() for card in other] == allowed.split()


def test_the_trick_answer_fits_a_whiteboard():
    assert len(lines_of_code("\n".join(model_code(TRICKS)[:2]))) <= 25


@pytest.mark.parametrize("rules", every_setting(TrickRules), ids=lambda r: str([*vars(r).values()]))
def test_a_list_of_duties_gives_each_of_the_sixteen_games(rules):
    m = model(TRICKS)
    beat = m.must_beat_other_reading if rules.led_trump_breaks else m.must_beat
    duties = [m.must_follow, *[beat] * rules.must_beat, *[m.must_trump] * rules.must_trump]
    duties += [m.must_overtrump] * rules.must_overtrump
    for (trump, played, hand), _ in EXERCISES["legal_cards"].cases_under(rules).all[::23]:
        expected = list(map(str, cardlib.legal_cards(trump, played, hand, rules)))
        assert m.allowed_by(duties, trump, played, hand) == expected


def test_the_small_deck_reaches_every_branch():
    small = {rank + suit for suit in "chs" for rank in "2TA"}
    assert set(model(TRICKS).small_deck) == small
    cases = EXERCISES["legal_cards"].cases_under(None).all
    reached = {
        kind
        for (trump, played, hand), kind in cases
        if trump == "hearts" and len(hand) == 2 and small >= {*played, *hand}
    }
    assert reached == {kind for _, kind in cases}


@pytest.mark.parametrize("seed", range(5))
def test_a_recorded_deal_passes_and_every_illegal_card_in_it_is_found(seed):
    first_fault, rng = model(TRICKS).first_fault, random.Random(seed)
    deck = rng.sample(DECK, 52)
    hands = [deck[seat::4] for seat in range(4)]
    record, leader, faults = [], 0, 0
    for _ in range(13):
        played = []
        for player in [(leader + turn) % 4 for turn in range(4)]:
            held = [card for card in hands[player] if card not in record]
            allowed = list(map(str, cardlib.legal_cards("spades", played, held)))
            for card in set(held) - set(allowed):
                said = first_fault("spades", hands, [*record, card])
                assert said == f"player {player} played {card}, not {' or '.join(allowed)}"
                faults += 1
            played.append(rng.choice(allowed))
            record.append(played[-1])
        leader = (leader + cardlib.trick_winner("spades", played)) % 4
    assert faults
    assert first_fault("spades", hands, record) is None
    assert first_fault("spades", hands, record[:-1]) == "the record stops early"
    assert "does not hold" in first_fault("spades", hands, record + record[:1])


def test_each_poker_question_changes_its_hands_result():
    def result(drawn, **settings):
        winner = cardlib.showdown(*drawn.values(), PokerRules(**settings)).winner
        return "a tie" if winner == "tie" else f"{winner} wins"

    def in_full(drawn, ace):
        a, b = (cardlib.evaluate(hand, PokerRules(ace=ace)).category for hand in drawn.values())
        return f"{result(drawn, ace=ace)}: {a} against {b}"

    m = model(POKER)
    flush, trips, ace, pairs, equal, job, form, replay = questions(POKER)
    for (drawn, results), setting in [
        (flush, "flush_beats_straight"),
        (trips, "trips_beat_straight_flush"),
        (equal, "suits_break_ties"),
    ]:
        assert results == [result(drawn), result(drawn, **{setting: True})]
    drawn, results = ace
    assert results == [in_full(drawn, a) for a in ("high or low", "high only", "round the corner")]
    drawn, results = pairs
    by_top_card = max(drawn, key=lambda player: max(m.tie_breaks(drawn[player].split())))
    assert results == [result(drawn), f"{by_top_card.upper()} wins"]
    drawn, results = job
    rate = odds.equity(drawn["a"]).win_rate
    assert results[1:] == [result(drawn), f"A's hand wins {rate:.1%} of the time"]
    drawn, results = form
    spellings = drawn["a"], drawn["a"].replace("T", "10")
    assert results == [f"`{card[0]}` and `{card[1]}`" for card in spellings]
    drawn, _ = replay
    assert m.deal(7) == (drawn["a"].split(), drawn["b"].split()) != m.deal(8)
    assert all(len(set(results)) == len(results) > 1 for _, results in questions(POKER))


def test_the_complete_program_is_the_steps_and_runs_as_a_script(tmp_path):
    steps = ast.parse("\n".join(model_code(POKER)[:3])).body
    assert set(map(ast.dump, steps)) < set(map(ast.dump, ast.parse(program()).body))
    script = tmp_path / "poker.py"
    script.write_text(program(), encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "-I", "-S", script, "7"], encoding="utf-8")
    assert printed == cell_with(POKER, "model.play(7)").outputs[0].text
    a, b, line = printed.splitlines()
    assert line.startswith(f"{cardlib.showdown(a[3:], b[3:]).winner} wins")


def test_the_engine_is_as_the_lesson_describes_it():
    exercise = EXERCISES["break_engine"]
    code = cell_with(POKER, "class PokerEngine").source.partition("\n")[2]
    assert code == exercise.code
    engine, plain = run(code).engine_winner, model(POKER).winner
    assert set(check("winner", engine).mistake_keys) == set(exercise.mistake_keys)

    (verdict,) = folds(POKER, "What the interviewer thinks")
    assert 45 <= len(lines_of_code(program())) <= 55
    judging = "\n".join(['RANKS = "23456789TJQKA"', *model_code(POKER)[1:3]])
    assert check("winner", run(judging).winner).passed
    lengths = [len(lines_of_code(source)) for source in (judging, code)]
    assert "| Lines that judge two hands | {} | {} |".format(*lengths) in verdict
    assert round(3 * lengths[1] / lengths[0]) == 4  # "A third longer".
    assert f"| Classes | {program().count('class ')} | {code.count('class ')} |" in verdict
    rows = re.findall(r"\| `(.*)` against `(.*)` \| (\w+) \| (\w+) \|", verdict)
    assert len(rows) == 2
    for a, b, right, wrong in rows:
        assert (plain(a.split(), b.split()), engine(a.split(), b.split())) == (right, wrong)
        assert check("break_engine", a, b).passed


def test_the_poker_figures():
    m, text = model(POKER), prose(POKER)
    values = Counter(map(m.hand_value, combinations(DECK, 3)))
    counts, chances = odds.category_counts(), odds.equity("Qs 6h 4d")
    runs = {ranks for level, ranks in values if m.WORST_FIRST[level] == "straight"}
    for claim in [
        f"only {values.total():,} hands",
        f"{len(values)} different strengths",
        " | ".join(counts),
        " | ".join(f"{count:,}" for count in counts.values()),
        f"{len(runs)} runs of ranks and 4 suits, so {counts['straight flush']} straight flushes",
        f"{chances.total:,} hands, all equally likely",
        f"{chances.wins:,} wins, or {100 * chances.win_rate:.1f} per cent",
        f"{52 // 3} players with three cards, or {52 // 5} with five",
        f"`{m.hand_value(['8c', '8d', 'Ah'])}`",
        f"`{m.hand_value(['9h', '9s', '4c'])}`",
    ]:
        assert claim in text
    on_the_sheet = " ".join(sheet(POKER).lower().split())
    assert all(f"{name} ({count:,}" in on_the_sheet for name, count in counts.items())
    margin = 1.96 * sqrt(chances.win_rate * (1 - chances.win_rate) / 10_000)
    assert round(margin, 2) == 0.01  # "About one percentage point".
    five = list(odds.category_counts(cards=5))
    assert len(five) == 9
    assert five.index("flush") < five.index("straight") < five.index("three of a kind")


@pytest.mark.slow
@both_lessons
def test_the_model_code_passes_ruff(lesson):
    """ruff skips a cell with an unknown magic, so hand it the code as a notebook without one."""
    notebook = nbformat.v4.new_notebook(cells=[new_code_cell(code) for code in model_code(lesson)])
    command = [sys.executable, "-m", "ruff", "check", "--stdin-filename", "notebooks/model.ipynb"]
    done = subprocess.run(
        command, input=nbformat.writes(notebook), cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout

"""Lesson 13 in JupyterLab: one whole interview, and the interviewer's sheet on paper."""

import re
import shutil
from textwrap import dedent

import pytest
from playwright.sync_api import expect

from cardtutor import interview
from cardtutor.exercises import EXERCISES
from cardtutor.interview.record import PROBLEMS
from cardtutor.interview.secret import draw

START = "poker = interview.start"
# Lasts until the restart, after which only the stored attempt can give the same seed.
FIXED_DRAW = "import random\nrandom.SystemRandom = lambda same=random.Random(1): same"


@pytest.mark.slow
def test_a_whole_interview_with_a_kernel_restart(lab):
    notebook = lab.open("13_mock_interview")

    def start():
        notebook.run("from cardlib import")
        return notebook.run(START)

    def press(name, number=0):
        notebook.output(START).get_by_role("button", name=name).nth(number).click()

    def shows(text):
        expect(notebook.output(START)).to_contain_text(text)

    def clock():
        return notebook.output(START).frame_locator("iframe").get_by_role("timer")

    def seconds():
        expect(clock()).to_contain_text("of 45:00")
        minutes, seconds = re.match(r"(\d+):(\d+)", clock().inner_text()).groups()
        return 60 * int(minutes) + int(seconds)

    def hand_in(name, rules):
        line = f"poker.submit({name}={name})"
        return notebook.run(line, f"{EXERCISES[name].worked(rules).code}\n{line}")

    notebook.run_new(FIXED_DRAW)
    expect(start()).to_contain_text("This starts the clock")
    seed = int(re.search(r"seed (\d+)", notebook.output(START).inner_text())[1])
    secret = draw(PROBLEMS["poker"], seed, False)
    press("Begin")
    box = notebook.output(START).get_by_label("Your question")
    box.press_sequentially("Should the shuffle be reproducible?")
    box.press("Enter")
    shows("the same two hands")
    box.fill("Is the <b>ace</b> $1 or $14 zloty?")
    press("Ask")
    shows("Is the <b>ace</b> $1 or $14 zloty?")
    press("What may the ace do?")
    shows("Q-K-A is the best")
    press("Show the list")
    press("Assume", interview.start("poker", seed).questions.index("How does the betting work?"))
    press("Each player bets")
    shows("Not here. Leave betting out.")
    expect(clock()).not_to_have_text(f"0:{seconds():02} of 45:00")

    expect(hand_in("winner", None)).to_contain_text("winner: failed")
    notebook.output(START).get_by_role("button", name="Give me a hint").dblclick(delay=60)
    shows("Hint 1 of 4")

    before = seconds()
    notebook.restart_kernel()
    expect(start()).to_contain_text(f"seed {seed}")
    shows("Hint 1 of 4")
    expect(notebook.output(START)).not_to_contain_text("Hint 2 of 4")
    assert seconds() >= before > 0

    for name in "winner", "deal", "winner_tests":
        expect(hand_in(name, secret.rules)).to_contain_text(f"{name}: passed")
    press("Change a rule")
    shows(secret.change)
    expect(hand_in("winner", secret.rules)).to_contain_text("winner: failed")
    expect(hand_in("winner", secret.changed_rules)).to_contain_text("winner: passed")
    notebook.output(START).get_by_label("Your answer to follow-up 1").fill("Count them.")
    press("Compare")
    shows("18,424 hands")

    press("5 Debrief")
    press("End the interview")
    shows("3 of 5 marks met")
    shows("before the first hand-in: 2 of 7")
    shows("You opened the list of questions at")
    notebook.output(START).get_by_text("that you could have settled").click()
    expect(notebook.output(START).get_by_role("img", name="ace of").first).to_be_visible()
    press("New interview")
    shows("This starts the clock")
    expect(hand_in("deal", None)).to_contain_text("does not count")
    shows("This starts the clock")
    expect(notebook.run("interview.history()")).to_contain_text(f"poker, seed {seed}")
    assert notebook.errors() == []


@pytest.mark.slow
def test_an_interview_with_a_partner_as_the_lesson_and_the_sheet_tell_it(lab):
    shutil.copy(lab.folder / "13_mock_interview.ipynb", lab.folder / "with_a_partner.ipynb")
    notebook = lab.open("with_a_partner")
    told = notebook.source("## With a partner")
    notebook.run("from cardlib import")
    shown = notebook.run_new(re.search(r"`(interview.sheet.*?)`", told)[1])
    with lab.page.expect_download() as download:
        shown.get_by_role("link").click()
    sheet = (lab.folder / "interviewer-poker-4821.html").read_text(encoding="utf-8")
    assert download.value.path().read_text(encoding="utf-8") == sheet
    cell = dedent(re.search(r"```python\n(.*?)```", told, flags=re.DOTALL)[1]).strip()
    assert cell.splitlines()[0] in sheet
    secret = draw(PROBLEMS["poker"], 4821, False)

    def press(name):
        notebook.output(START).get_by_role("button", name=name).click()

    def hand_in(name, rules):
        line = f"poker.submit({name}={name})"
        return notebook.run(line, f"{EXERCISES[name].worked(rules).code}\n{line}")

    notebook.run(START)
    lower = notebook.index("### Back to the interviewer") + 1
    expect(notebook.run(lower)).to_contain_text("This starts the clock")
    notebook.run(START, cell)
    expect(notebook.output(lower)).to_contain_text("seed 4821 · with a partner")
    press("Begin")
    expect(notebook.output(START)).to_contain_text("Ask your partner")
    expect(hand_in("winner", secret.rules)).to_contain_text("winner: passed")
    expect(hand_in("winner", secret.changed_rules)).to_contain_text("press Change a rule in step 3")
    press("3 Rule change")
    press("Change a rule")
    expect(notebook.output(START)).to_contain_text(secret.change)
    expect(hand_in("winner", secret.changed_rules)).to_contain_text("winner: passed")
    press("5 Debrief")
    press("End the interview")
    expect(notebook.output(START)).to_contain_text("Your partner's ticks decide this mark")
    expect(notebook.output(START)).to_contain_text("2 of 5 marks met")
    notebook.output(START).get_by_label("Boxes that your partner").select_option(label="7 of 7")
    expect(notebook.output(START)).to_contain_text("3 of 5 marks met")
    assert notebook.errors() == []


@pytest.mark.slow
def test_the_sheet_prints_on_two_pages(lab, tmp_path):
    page = lab.page.context.browser.new_page()
    for name in PROBLEMS:
        sheets = [interview.sheet(name, seed, path=tmp_path) for seed in range(60)]
        longest = max(sheets, key=lambda path: path.stat().st_size)
        page.set_content(longest.read_text(encoding="utf-8"))
        for paper in "A4", "Letter":
            assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= 2
    page.close()

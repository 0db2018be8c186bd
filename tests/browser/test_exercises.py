"""A learner's round: fail, read the report, take a hint, mend, pass, and see the progress move."""

from playwright.sync_api import expect

IS_RED = 'def is_red(card):\n    return card[1] in {}\n\n\ncheck("is_red", is_red)'


def test_fail_hint_mend_pass_and_progress(lab):
    notebook = lab.open("00_start_here")
    notebook.run_all()
    expect(notebook.output("def is_red")).to_contain_text("not attempted")
    expect(notebook.output("progress()")).to_contain_text("○ is_red")

    report = notebook.run("def is_red", IS_RED.format('"h"'))
    expect(report).to_contain_text("a program that forgets the diamonds")
    expect(report.get_by_alt_text("two of diamonds")).to_be_visible()
    expect(notebook.run("progress()")).to_contain_text("✗ is_red")
    expect(notebook.run('hint("is_red")')).to_contain_text("Hint 2 of 2")
    expect(notebook.run("def is_red", IS_RED.format('"hd"'))).to_contain_text("is_red: passed")

    question = notebook.output('predict("first_click")')
    on_table = question.get_by_alt_text("eight of spades").bounding_box()
    in_hand = question.get_by_role("button", name="four of hearts").bounding_box()
    assert abs(on_table["x"] - in_hand["x"]) < 4
    for card in "five of spades", "seven of spades", "four of hearts":
        question.get_by_role("button", name=card).click()
    question.get_by_role("button", name="Check").click()
    expect(question).to_contain_text("Not the four of hearts. A spade is on the table")
    question.get_by_role("button", name="four of hearts").click()
    question.get_by_role("button", name="Check").click()
    expect(question).to_contain_text("Right.")

    answer = notebook.output('solution("is_red"')
    expect(answer.locator("pre")).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("pre")).to_be_visible()

    shown = notebook.run("progress()")
    expect(shown).to_contain_text("✓ is_red")
    expect(shown).to_contain_text("✓ first_click")
    assert notebook.errors() == []


def test_a_picker_jumps_to_where_the_learners_function_differs(lab):
    notebook = lab.scratch(
        "from cardtutor import compare",
        'compare("category", lambda hand: "straight")',
    )
    notebook.run_all()
    picker = notebook.output(1)
    expect(picker).to_contain_text("They agree")
    picker.get_by_role("button", name="Find a difference").click()
    expect(picker).to_contain_text("They differ")

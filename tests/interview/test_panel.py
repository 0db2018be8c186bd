"""The panel's widgets, pressed without a browser."""

import threading

import ipywidgets as widgets
import pytest

from cardlib.house_rules import sentences
from cardlib.ui.panel import WIDGET_VIEW
from cardtutor import interview


class Screen:
    def __init__(self, mock):
        model_id = mock._repr_mimebundle_()[WIDGET_VIEW]["model_id"]
        self.root = widgets.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)

    def find(self, kind, root=None):
        root = root or self.root
        below = [w for child in getattr(root, "children", ()) for w in self.find(kind, child)]
        return [root, *below] if isinstance(root, kind) else below

    @property
    def text(self):
        outputs = [str(output.outputs) for output in self.find(widgets.Output)]
        names = [button.description for button in self.find(widgets.Button)]
        return "\n".join([html.value for html in self.find(widgets.HTML)] + outputs + names)

    def press(self, words, number=0, times=1):
        button = [b for b in self.find(widgets.Button) if words in b.description][number]
        for _ in range(times):
            button.click()
        assert "did not work" not in self.text

    def type(self, text):
        (box,) = self.find(widgets.Textarea)
        box.value = text

    def ask(self, text, times=1):
        (box,) = self.find(widgets.Text)
        box.value = text
        self.press("Ask", times=times)


@pytest.mark.parametrize("name", ["poker", "tricks"])
def test_no_step_shows_a_rule_before_it_is_asked_for(name):
    mock = interview.start(name, seed=3)
    screen = Screen(mock)
    screen.press("Begin")
    assert not any(topic.question in screen.text for topic in mock._problem.topics)
    screen.press("Show the list")
    for step in "2 Code", "3 Rule", "4 Follow", "5 Debrief", "1 Questions":
        screen.press(step)
        assert not any(sentence in screen.text for sentence in sentences(mock.rules).values())
    for question in mock.questions:
        screen.press(question)
    assert all(said[:30] in screen.text for said in sentences(mock.rules).values())


def test_the_panel_follows_the_interview_to_its_end_and_begins_again(kernel, solved):
    threads = threading.active_count()
    mock = interview.start("tricks")
    screen = Screen(mock)
    screen.press("Begin")
    screen.ask("x" * 301)
    assert "at most 300" in screen.text
    assert len(screen.find(widgets.Text)[0].value) == 301
    screen.ask("<b>Trumps?</b>")
    assert "&lt;b&gt;Trumps?" in screen.text
    screen.press("Show the list")
    screen.press("Assume", mock.questions.index("Can the input be invalid?"))
    screen.press("I must reject")
    assert "Not here." in screen.text

    mock.submit(legal_cards=solved("legal_cards", mock.rules))
    screen.press("Give me a hint")
    assert "Hint 1 of 4" in screen.text
    screen.press("3 Rule")
    screen.press("Change a rule")
    mock.submit(legal_cards=solved("legal_cards", mock.rules))
    for answered in range(4):
        screen.press("Compare")
        assert screen.text.count("A model answer.</strong>") == answered
        screen.type("Mine")
        screen.press("Compare")
    assert "That was the last." in screen.text

    screen.press("5 Debrief")
    screen.press("End the interview")
    assert "iframe" not in screen.text  # The clock has stopped.
    screen.find(widgets.Checkbox)[1].value = True
    assert "[x] The order of the ranks" in str(mock.debrief())
    seed = mock.seed
    screen.press("New interview")
    assert mock.seed != seed
    assert f"seed {mock.seed}" in screen.text
    screen.press("Begin")
    assert "Trumps?" not in screen.text
    assert threading.active_count() == threads


def test_outside_a_course_folder_the_panel_warns_but_the_cell_still_resumes(kernel):
    kernel.folder = None
    mock = interview.start("poker")
    assert "a kernel restart will lose the interview" in Screen(mock).text
    assert interview.start("poker") is mock


def test_a_hand_in_while_the_panel_waits_is_checked_but_does_not_count(kernel, solved):
    mock = interview.start("poker")
    assert mock.submit(winner=solved("winner", mock.rules)).passed  # With no panel, it counts.
    assert "Hand in `winner` first" not in str(mock.change_rule())
    screen = Screen(mock)
    mock.start_over()
    hand_in = mock.submit(deal=solved("deal"), winner=solved("winner", mock.rules))
    assert hand_in.passed
    assert "does not count" in str(hand_in)
    assert mock.seconds == 0
    screen.press("Begin")
    mock.ask("ace")
    screen.press("2 Code")
    assert "all 22,100 hands" in screen.text
    assert "poker.submit(category=category)" in screen.text
    assert "before the first hand-in: 1 of 7." in str(mock.debrief())


def test_a_double_click_acts_once(kernel):
    mock = interview.start("tricks")
    screen = Screen(mock)
    screen.press("Begin", times=2)
    screen.ask("Are aces high?", times=2)
    assert "Problem" not in screen.text
    screen.press("Show the list")
    for words in "Assume", "I assume", "2 Code", "Give me a hint":
        screen.press(words, times=2)
    assert "Hint 1 of 4" in screen.text
    assert "Hint 2 of 4" not in screen.text
    screen.press("Give me a hint", times=2)
    screen.press("5 Debrief")
    screen.press("End the interview", times=2)
    assert "2 of 4 taken" in screen.text
    seeds = []
    mock._session.on_change = lambda: seeds.append(mock.seed)
    screen.press("New interview", times=2)
    assert len(seeds) == 1


def test_after_the_end_the_follow_ups_are_only_to_read():
    mock = interview.start("poker", seed=3)
    screen = Screen(mock)
    mock.debrief()
    screen.press("4 Follow")
    assert screen.text.count("A model answer.</strong>") == 4
    assert screen.find(widgets.Textarea) == []


def test_with_a_partner_the_panel_leaves_questions_and_hints_to_them():
    mock = interview.start("poker", seed=3, partner=True)
    screen = Screen(mock)
    screen.press("Begin")
    assert "Ask your partner" in screen.text
    assert screen.find(widgets.Text) == []
    screen.press("2 Code")
    assert "Give me a hint" not in screen.text

    screen.press("5 Debrief")
    screen.press("End the interview")
    (menu,) = screen.find(widgets.Dropdown)
    for entry, score in ("7 of 7", 1), ("0 of 7", 0), ("7 of 7", 1), ("not entered", 0):
        menu.value = entry
        assert f"{score} of 5 marks met" in screen.text
    mock.partner_ticks(3)
    assert menu.value == "3 of 7"


UNCLEAR = "does a flsuh beat a strait"
FLUSH = "Does a straight beat a flush here?"


def test_an_unclear_question_gets_offers_and_one_click_asks_one(kernel):
    mock = interview.start("poker", seed=3)
    screen = Screen(mock)
    screen.press("Begin")
    screen.ask("Can aces be low?")
    assert "What may the ace do?" in screen.text
    screen.ask(UNCLEAR)
    assert "A flush beats a straight." not in screen.text
    screen.press(FLUSH)
    assert "A flush beats a straight." in screen.text
    assert "The ace is always high." in screen.text
    screen.ask("I assume a straight beats a flush")
    assert "Not here." in screen.text
    screen.ask("xyzzy")

    kernel.restart()
    again = interview.start("poker", seed=3)
    assert "The ace is always high." in Screen(again).text
    debrief = str(again.debrief())
    assert "hand-in: 2 of 7" in debrief
    assert f'did not understand:\n  > {UNCLEAR}\nYou then chose "{FLUSH}"\n  > xyzzy\n' in debrief
    assert "opened the list" not in debrief


def test_in_a_notebook_ask_offers_buttons_and_raises_nothing(kernel):
    mock = interview.start("poker", seed=3)
    offer = mock.ask(UNCLEAR)
    assert FLUSH in str(offer)
    screen = Screen(offer)
    assert 1 <= len(screen.find(widgets.Button)) <= 3
    screen.press(FLUSH)
    assert "A flush beats a straight." in screen.text
    assert "I do not follow" in str(mock.assume("xyzzy"))
    assert "at most 300" in str(mock.ask("x" * 301))
    assert "hand-in: 1 of 7" in str(mock.debrief())

    mock.start_over()
    screen.press(FLUSH)
    assert "earlier interview" in screen.text
    assert mock.seconds == 0


@pytest.mark.parametrize("how", ["panel", "questions", "assumptions"])
def test_the_debrief_says_when_the_list_was_first_opened(how, clock):
    mock = interview.start("poker", seed=3)
    screen = Screen(mock)
    screen.press("Begin")
    for _ in range(2):
        clock[0] += 70
        if how == "panel":
            screen.press("the list of questions")
        else:
            getattr(mock, how)
    assert "You opened the list of questions at 1:10." in str(mock.debrief())


def test_every_panel_follows_its_variable_to_another_interview(kernel):
    def run_cell(name, **options):
        kernel.user_ns[name] = interview.start("poker", **options)
        kernel.events.trigger("post_run_cell", None)
        return kernel.user_ns[name]

    first = kernel.user_ns["_4"] = run_cell("poker", seed=1)
    lower = Screen(first)
    run_cell("other", seed=2)
    assert "seed 1" in lower.text
    for seed in 4821, 5, 1:
        mock = run_cell("poker", seed=seed)
        assert f"seed {seed}" in lower.text
    lower.press("Begin")
    assert mock.seconds > 0
    assert kernel.events.callbacks["post_run_cell"] == []

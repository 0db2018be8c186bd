"""What a cell on the site may show. The browser runs this same file."""

import runpy
from types import SimpleNamespace

import pytest
from site_lite import EXTENSION

limits = SimpleNamespace(**runpy.run_path(EXTENSION / "static" / "output_limits.py"))


class Page:
    """Receives a kernel's messages. Its clock moves only when the kernel sleeps."""

    def __init__(self):
        self.messages, self.now = [], 0.0
        self.output = None

    def sleep(self, seconds):
        self.now += seconds

    def print(self, *lines, stream="stdout"):
        for line in lines:
            self.output.write(stream, str(line))
            self.output.write(stream, "\n")

    @property
    def text(self):
        return "".join(text for _, text in self.messages)


@pytest.fixture
def page(monkeypatch):
    page = Page()
    clock = SimpleNamespace(monotonic=lambda: page.now, sleep=page.sleep)
    monkeypatch.setitem(limits.RateLimit.wait.__globals__, "time", clock)
    page.output = limits.LimitedOutput(lambda *message: page.messages.append(message))
    return page


def numbered(numbers):
    return "".join(f"{number}\n" for number in numbers)


def test_prints_at_an_ordinary_pace_appear_at_once(page):
    for number in range(500):
        page.print(number)
        assert page.text.endswith(f"{number}\n")
        page.sleep(0.5)


def test_output_up_to_the_limit_arrives_whole_in_few_messages(page):
    page.print(*range(limits.MAX_LINES))
    page.output.finish()
    assert page.text == numbered(range(limits.MAX_LINES))
    assert len(page.messages) < 250


@pytest.mark.parametrize("in_one_write", [False, True])
def test_a_flood_is_cut_off_at_once_and_its_ending_is_shown(page, in_one_write):
    if in_one_write:
        page.output.write("stdout", numbered(range(22_100)))
    else:
        page.print(*range(22_100))
    start = numbered(range(limits.MAX_LINES)) + limits.CUT_OFF
    assert page.text == start  # An endless loop never gets to finish.
    page.output.finish()
    assert page.text == start + limits.ENDING_FOLLOWS + numbered(range(22_090, 22_100))


def test_one_endless_line_is_cut_off(page):
    for _ in range(1000):
        page.output.write("stdout", "x" * 999)
    assert page.text == "x" * limits.MAX_CHARACTERS + limits.CUT_OFF


def test_text_keeps_its_order_with_the_other_stream_and_with_pictures(page):
    page.print(*range(300))
    page.print("a warning", stream="stderr")
    page.print("last")
    page.output.before_message()
    assert page.text == numbered(range(300)) + "a warning\nlast\n"
    assert ("stderr", "a warning\n") in page.messages


def test_alternating_streams_cannot_flood_the_page(page):
    for number in range(1000):
        page.print(number)
        page.print(number, stream="stderr")
    assert limits.CUT_OFF in page.text
    assert len(page.messages) < 2 * limits.MAX_DISPLAYS


@pytest.mark.parametrize("start_again", ["start", "cleared"])
def test_pictures_are_cut_off_until_the_next_cell_or_a_clearing(page, start_again):
    admitted = [page.output.admit_display() for _ in range(1000)]
    assert admitted.count(True) == limits.MAX_DISPLAYS
    assert page.text == limits.CUT_OFF
    getattr(page.output, start_again)()
    assert page.output.admit_display()


def test_only_a_flood_of_widget_updates_is_slowed(page):
    for _ in range(500):
        page.output.before_message()
    assert page.now == 0
    for _ in range(1000):
        page.output.before_message()
    assert page.now == pytest.approx(1000 / 30, rel=0.01)

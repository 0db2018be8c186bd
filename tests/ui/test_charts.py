import io
import re
import subprocess
import sys
from fractions import Fraction

import matplotlib
import numpy as np
import pytest
from PIL import Image

from cardlib import ui
from cardlib.ui import chart_drawing, chart_output

WORDS = {"title": "Pairs lead", "xlabel": "Kind", "ylabel": "Hands"}
COUNTS = {"straight flush": 48, "three of a kind": 52, "flush": 1096, "high card": 16440}


@pytest.fixture
def compared(monkeypatch, pytestconfig):
    """What nbval compares of a chart's outputs."""
    rule = (pytestconfig.rootpath / "tools" / "timings.cfg").read_text(encoding="ascii")
    timing = re.findall("^regex: (.*)$", rule, flags=re.MULTILINE)[0]

    def outputs(chart):
        shown = []
        monkeypatch.setattr(
            chart_output, "publish_display_data", lambda data, *_: shown.append(data)
        )
        chart._ipython_display_()
        assert shown[0].pop("image/png")
        return [re.sub(timing, "TIMING", form) for data in shown for form in data.values()]

    return outputs


@pytest.fixture
def figures(monkeypatch):
    """The figures behind the charts."""
    drawn = []
    monkeypatch.setattr(chart_drawing, "png", lambda chart: drawn.append(chart_drawing.draw(chart)))
    return drawn


def test_a_changed_number_shows_and_changed_pixels_do_not(compared):
    chart = ui.bar_chart(COUNTS, **WORDS)
    with matplotlib.rc_context({"font.family": "serif"}):
        restyled = ui.bar_chart(COUNTS, **WORDS)
    assert restyled.png != chart.png
    assert compared(restyled) == compared(chart)
    assert compared(ui.bar_chart(COUNTS | {"high card": 16441}, **WORDS)) != compared(chart)
    assert Image.open(io.BytesIO(chart.png)).format == "PNG"
    assert len(chart.png) < 30_000


def test_one_changed_point_of_a_long_line_shows(compared):
    x, y = np.arange(1, 101), np.linspace(0, 1, 100)
    before = ui.line_chart(x, {"A": y}, **WORDS, band=(y - 1, y + 1), level=0.5, log_x=True)
    y[40] += 0.001
    after = ui.line_chart(x, {"A": y}, **WORDS, band=(y - 1, y + 1), level=0.5, log_x=True)
    assert before.alt == after.alt
    assert "A goes from 0 to 1" in after.alt
    assert compared(before) != compared(after)


@pytest.mark.parametrize("fmt", [None, "{:.1f} ms", "{:,.0f}×", "{:.1f} ms ◷", ".1%"])
def test_timings_are_masked(compared, monkeypatch, fmt):
    monkeypatch.setattr(chart_drawing, "png", lambda _: b"a picture")
    slow, quick = (ui.bar_chart({"loop": n}, **WORDS, fmt=fmt, timed=True) for n in (1234.5, 2e-5))
    assert "◷" in slow.alt
    assert slow.alt != quick.alt
    assert compared(slow) == compared(quick)


@pytest.mark.parametrize("values", [COUNTS, {"counted": COUNTS, "dealt": COUNTS | {"flush": 0}}])
def test_every_value_is_written_inside_the_chart_and_none_overlap(figures, values):
    ui.bar_chart(values, **WORDS, log=True, fmt="{:,} hands")
    [axes] = figures[0].axes
    figures[0].draw_without_rendering()
    boxes = [text.get_window_extent() for text in axes.texts]
    assert "48 hands" in [text.get_text() for text in axes.texts]
    assert len(boxes) == len(axes.patches)
    for box in boxes:
        assert all(axes.bbox.contains(*corner) for corner in box.corners())
        assert box.count_overlaps(boxes) == 1


@pytest.mark.parametrize(
    ("numbers", "ticks"),
    [
        ((0.002, 74), [0.01, 0.1, 1, 10, 100]),
        ((1, 0.9, 1848), [1, 10, 100, 1000]),
        ((30, 40), [20, 30, 50]),
    ],
)
def test_a_log_scale_stays_close_to_its_bars(figures, numbers, ticks):
    ui.bar_chart(dict(enumerate(numbers)), **WORDS, log=True)
    [axes] = figures[0].axes
    assert list(axes.get_yticks()) == pytest.approx(ticks)
    assert min(numbers) / 2 < axes.get_ylim()[0] < min(numbers)


def test_series_that_share_no_label_make_one_row_of_bars(figures):
    ui.bar_chart({"gain": {"a": 3}, "loss": {"b": -1, "c": -2}}, **WORDS)
    bars = figures[0].axes[0].patches
    assert [bar.get_center()[0] for bar in bars] == pytest.approx([0, 1, 2])
    assert bars[0].get_facecolor() != bars[1].get_facecolor() == bars[2].get_facecolor()


@pytest.mark.parametrize("name", ["hand", "a rather long name"])
def test_a_legend_reads_row_by_row(figures, name):
    names = [f"{name} {number}" for number in range(5)]
    ui.line_chart([1, 2], {name: [1, 2] for name in names}, **WORDS)
    figures[0].draw_without_rendering()
    boxes = {text.get_text(): text.get_window_extent() for text in figures[0].legends[0].texts}
    assert sorted(boxes, key=lambda name: (-round(boxes[name].y0), boxes[name].x0)) == names


def test_marked_points_are_named_inside_the_chart(figures):
    chart = ui.line_chart(range(9), range(0, 90, 10), **WORDS, marks={"low": 2, "the top": 8})
    [axes] = figures[0].axes
    figures[0].draw_without_rendering()
    assert [(t.get_text(), t.xy) for t in axes.texts] == [
        ("low: 20", (2, 20)),
        ("the top: 80", (8, 80)),
    ]
    assert all(axes.bbox.contains(*c) for t in axes.texts for c in t.get_window_extent().corners())
    assert chart.alt.endswith("low: 20; the top: 80.")


def test_labels_are_text_and_any_kind_of_number_will_do(compared):
    chart = ui.bar_chart({"$\\oops$ <b>": Fraction(1, 8), 2: np.float32(0.5)}, **WORDS, fmt=".1%")
    assert chart.alt.endswith("$\\oops$ <b>: 12.5%; 2: 50.0%.")
    assert "&lt;b&gt;" in compared(chart)[1]


def test_pyplot_is_left_alone():
    from matplotlib import pyplot

    settings, open_figures = dict(matplotlib.rcParams.copy()), pyplot.get_fignums()
    ui.line_chart([1, 2], [3, 4], **WORDS)
    assert dict(matplotlib.rcParams.copy()) == settings
    assert pyplot.get_fignums() == open_figures


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ui.bar_chart({}, **WORDS), "nothing to chart"),
        (lambda: ui.bar_chart([1], **WORDS), "Expected {label: number}"),
        (lambda: ui.bar_chart({"a": "3"}, **WORDS), "number for 'a', but got '3'"),
        (lambda: ui.bar_chart({"a": float("nan")}, **WORDS), "but got nan"),
        (lambda: ui.bar_chart({"a": -1}, **WORDS, log=True), "above zero"),
        (lambda: ui.bar_chart(dict.fromkeys(range(999), 1), **WORDS), "at most 120 bars"),
        (lambda: ui.line_chart([1, 2], {"A": [1]}, **WORDS), "2 numbers for 'A', but got 1"),
        (lambda: ui.line_chart([0, 1], [1, 2], **WORDS, log_x=True), "above zero"),
        (lambda: ui.line_chart([1, 2], [1, 2], **WORDS, marks={"a": 3}), "x for 'a', but got 3"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises((ValueError, TypeError), match=re.escape(message)):
        make()


def test_small_counts_get_whole_ticks(figures):
    ui.bar_chart({"a": 1, "b": 2}, title="Two", xlabel="Kind", ylabel="Students")
    assert all(tick.is_integer() for tick in figures[0].axes[0].get_yticks())


WITHOUT_MATPLOTLIB = """
import sys
from cardlib import ui
from cardlib.ui import bar_chart, line_chart
ui.odds_picker(), ui.play_table(), ui.trick_diagram()
assert not {"numpy", "matplotlib", "PIL"} & set(sys.modules)
sys.modules["matplotlib"] = None
from cardlib.ui import chart_output
chart_output.publish_display_data = lambda data: print(data["text/plain"])
words = dict(title="Pairs lead", xlabel="Kind", ylabel="Hands")
bar_chart({"dealt": {"pair": 3744}, "counted": {"flush": 1096}}, **words)._ipython_display_()
line_chart(range(111), range(0, 222, 2), marks={"top": 110}, **words)._ipython_display_()
"""


def test_matplotlib_loads_only_to_draw_and_without_it_a_chart_gives_its_numbers():
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_MATPLOTLIB], text=True)
    assert said.count("needs matplotlib, which could not be loaded") == 2
    assert "Kind   dealt  counted\npair   3,744\nflush         1,096\n" in said
    assert "100   200\n110   220\ntop: 220\nThe table has 12 of the 111 points." in said


def test_type_is_still_readable_on_a_phone(figures):
    ui.bar_chart({"counted": COUNTS, "dealt": COUNTS}, **WORDS)
    ui.line_chart([1, 2], {"A": [1, 2], "B": [2, 1]}, **WORDS, marks={"start": 1})
    for figure in figures:
        figure.draw_without_rendering()
        pixels_a_point = 328 / figure.get_tightbbox().width / 72
        texts = [text for text in figure.findobj(matplotlib.text.Text) if text.get_text()]
        assert min(text.get_size() for text in texts) * pixels_a_point > 10.5

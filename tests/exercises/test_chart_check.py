"""The check of lesson 06's chart, on charts that are drawn in many ways, and the lesson's own."""

import json
import re
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import nbformat
import pytest
from matplotlib import pyplot as plt

from cardtutor import check
from cardtutor.exercises.screens.chart_reading import look_at

LESSON = Path(__file__).parents[2] / "notebooks" / "06_how_rare.ipynb"
FUNCTION = """
import matplotlib.pyplot as plt
import numpy as np
from fractions import Fraction
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

def label(ax):
    ax.set(title="Rare", xlabel="Across", ylabel="Up")

def chart_chances(counts):
    names, total = sorted(counts, key=counts.get), sum(counts.values())
    shares = [counts[name] / total for name in names]
    percents, places = [100 * share for share in shares], range(len(names))
"""
NEW = "fig, ax = plt.subplots(); label(ax)\n"

RIGHT = {
    "upright fractions": NEW + "ax.bar(names, shares); return ax",
    "sideways percentages": NEW + "ax.barh(names, percents); return fig",
    "rarest at the top": NEW + "ax.barh(names[::-1], shares[::-1]); return fig, ax",
    "an inverted axis": NEW + "ax.bar(names[::-1], shares[::-1]); ax.invert_xaxis()",
    "pyplot alone": "plt.bar(names, shares); plt.title('T'); plt.xlabel('X'); plt.ylabel('Y')",
    "shown and closed": NEW + "ax.bar(names, shares); plt.show(); plt.close('all')",
    "no pyplot": "ax = Figure().subplots(); label(ax); return ax.bar(names, shares)",
    "tick_label": NEW + "ax.bar(places, shares, tick_label=names, align='edge')",
    "xticks": NEW + "ax.bar(np.arange(len(names)) * 3, shares); plt.xticks(np.array(places) * 3, "
    "names, rotation=45, ha='right')",
    "set_ticklabels": NEW + "ax.barh(places, shares); ax.set_yticks(places)\n"
    "ax.set_yticklabels(name.title().replace(' ', '\\n') for name in names)",
    "a formatter": NEW + "ax.bar(places, shares); ax.set_xticks(places)\n"
    "ax.xaxis.set_major_formatter(lambda x, _: f'{names[int(x)]} ({shares[int(x)]:.0%})')",
    "names on the bars": NEW + "ax.bar_label(ax.bar(places, shares), names); ax.set_xticks([])",
    "names as text": NEW + "ax.barh(places, shares)\nfor at in places: ax.text(0, at, names[at])",
    "values as text": NEW + "ax.bar(names, shares)\n"
    "for name, share in zip(names, shares): ax.text(name, share, f'{share:.1%}')",
    "a legend": NEW + "for at in places: ax.bar(at, shares[at], label=names[at])\nax.legend()",
    "drawn out of order": NEW + "for at in places[::-1]: ax.bar(at, shares[at])\n"
    "ax.set_xticks(places, names)",
    "a log scale": NEW + "ax.bar(names, percents, log=True)",
    "a log scale later": NEW + "ax.barh(names, shares); ax.set_xscale('log')\n"
    "ax.xaxis.set_major_formatter(PercentFormatter(1))",
    "percent ticks": NEW + "ax.bar(names, shares); ax.set_ylabel('Chance (%)')\n"
    "ax.yaxis.set_major_formatter('{x:.0%}')",
    "rounded": NEW + "ax.bar(names, [round(percent, 1) for percent in percents])",
    "exact fractions": NEW + "ax.bar(names, [Fraction(counts[name], total) for name in names])",
    "the figure's labels": "fig, ax = plt.subplots(); ax.bar(names, shares)\n"
    "fig.suptitle('T'); fig.supxlabel('X'); fig.supylabel('Y')",
    "a title on the left": NEW
    + "ax.bar(names, shares); ax.set_title(''); plt.title('T', loc='left')",
    "a histogram": NEW + "ax.hist(places, np.arange(len(names) + 1) - 0.5, weights=shares)\n"
    "ax.set_xticks(places, names)",
    "beside another": "fig, (ax, other) = plt.subplots(1, 2); label(ax)\n"
    "ax.bar(names, shares); other.bar(names, places); return ax",
    "a linear one and a log one": "fig, both = plt.subplots(1, 2)\n"
    "for ax in both: label(ax); ax.bar(names, shares)\nax.set_yscale('log'); return fig",
    "one bar in another colour": NEW + "ax.bar(names, shares); ax.bar(names[0], shares[0])",
    "rounded values on the bars": NEW + "ax.bar_label(ax.barh(names, percents), fmt='%.0f%%')",
    "a bound on a bar": NEW + "ax.bar_label(ax.bar(names, shares), ['<80%'] * len(names))",
    "a note with a percentage": NEW + "ax.barh(names, percents); ax.text(50, 0, '50%')",
    "a subfigure": "ax = plt.figure().subfigures(1, 2)[0].subplots(); label(ax)\n"
    "ax.bar(names, shares); plt.show()",
    "spoils its argument": NEW + "counts.clear(); ax.bar(names, shares)",
}
WRONG = {
    "show the counts": NEW + "ax.bar(names, sorted(counts.values()))",
    'for "ace" reaches 0.000181, but its chance is 4 in 52': NEW
    + "ax.bar(names, [counts[name] / 22100 for name in names])",
    "reaches 0.09402, but": NEW + "ax.bar(names, [share / shares[-1] for share in shares])",
    "under the wrong names": NEW + "ax.bar(list(counts), shares)",
    "From the left, your bars are: two suits, three suits, one suit. Rarest first": NEW
    + "ax.bar(names[::-1], shares[::-1])",
    "From the top, your bars are: three suits, one suit, two suits.": NEW
    + "ax.barh(list(counts), [count / total for count in counts.values()])",
    "From the top, your bars are: two suits, one suit, three suits.": NEW
    + "ax.barh(list(counts), [count / total for count in counts.values()]); ax.invert_yaxis()",
    "3 names in `counts`, but the bars number 2": NEW + "ax.bar(names[1:], shares[1:])",
    "but the bars number 6": NEW + "ax.bar(range(2 * len(names)), shares + shares)",
    "4 names in `counts`, but the bars number 3": NEW
    + "ax.bar(['one suit', 'three suits', 'two suits'], [0.0518, 0.3976, 0.5506])",
    "set_xticks(places, names)": NEW + "ax.bar(places, shares)",
    "set_yticks(places, names)": NEW + "ax.barh(names, shares); ax.set_yticks([])",
    'No bar is named "two suits"': NEW + "ax.bar(places, shares, label=names); ax.legend()",
    "still needs a title (`ax.set_title`).": NEW + "ax.bar(names, shares); ax.set_title(' ')",
    "needs a label on the axis of chances (`ax.set_xlabel`).": NEW
    + "ax.barh(names, shares); ax.set_xlabel('')",
    "needs a label on the axis of names (`ax.set_xlabel`).": NEW
    + "ax.bar(names, shares); ax.set_xlabel('')",
    "(`ax.set_title`), a label on the axis of chances": "plt.bar(names, shares)",
    "says 5000% where the chance is 50%": NEW
    + "ax.bar(names, percents); ax.yaxis.set_major_formatter('{x:.0%}')",
    "says 0.5% where the chance is 50%": NEW
    + "ax.bar(names, shares); ax.yaxis.set_major_formatter(PercentFormatter())",
    "your bars are fractions of 1": NEW + "ax.bar(names, shares); ax.set_ylabel('Chance (%)')",
    "outside the limits": NEW + "ax.bar(names, percents); ax.set_ylim(0, 1)",
    "no new chart with bars": NEW,
    "(`ax.set_xlabel`). Your function goes on drawing after `plt.show()`": "ax = plt.gca()\n"
    "ax.bar(names, shares); plt.show(); label(ax); return ax",
    "a title (`ax.set_title`). Your function goes on drawing": NEW
    + "ax.bar(names, shares); ax.set_title(''); plt.show(); plt.title('T'); plt.show()",
    "comes before the bars": NEW + "plt.show(); ax.bar(names, shares)",
    "5.176%. Your bars are the chances rounded": NEW
    + "ax.bar(names, [round(share, 2) for share in shares])",
    "the chances rounded, as by `round`": NEW + "ax.bar(names, [int(p) for p in percents])",
    "`int` or `//`": NEW + "ax.bar(names, [counts[name] // total for name in names])",
    'has "0.05%" written on it': NEW + "ax.bar_label(ax.bar(names, shares), fmt='{:.2f}%')",
    "3 names in `counts`, but the bars number 2.": NEW  # Two of its counts are equal.
    + "by_count = {counts[name]: name for name in names}\n"
    "ax.bar(list(by_count.values()), [count / total for count in by_count])",
    "then `ax.bar` or `ax.barh`": "return shares",
    "several bar charts": "for at in places: plt.figure(); plt.bar(names[at], shares[at])",
    "AttributeError": NEW + "ax.bar(names, shares); ax.xlabel('Kind')",
    "reaches nan": NEW + "ax.bar(names, [float('nan'), *shares[1:]])",
}
UNREAD = {
    "reads only the bars that": NEW + "ax.hlines(names, 0, shares, linewidth=20)",
    "drawn over one another": NEW + "ax.barh(names, 1); ax.barh(names, shares)",
    "Leave out `plt.close`": NEW + "ax.bar(names, shares); plt.close(fig)",
}


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def each(table):
    """One in five runs every day."""
    return [pytest.param(key, marks=[pytest.mark.slow][: at % 5]) for at, key in enumerate(table)]


def checked(body, **names):
    exec(FUNCTION + indent(body, "    "), names)
    return check("chart_chances", names["chart_chances"])


@pytest.mark.parametrize("way", each(RIGHT))
def test_any_honest_way_passes(way):
    report = checked(RIGHT[way])
    assert report.passed, report
    assert plt.get_fignums() == []


@pytest.mark.parametrize("said", each(WRONG))
def test_a_wrong_chart_is_told_what_is_wrong(said):
    report = checked(WRONG[said])
    assert report.status == "failed"
    assert said in report.message


@pytest.mark.parametrize("said", each(UNREAD))
def test_what_it_cannot_read_is_neither_passed_nor_failed(said):
    report = checked(UNREAD[said])
    assert report.status == "not checked"
    assert said in report.message


def test_the_readers_own_figure_is_left_alone():
    figure, axes = plt.subplots()
    assert checked(RIGHT["pyplot alone"]).passed
    assert (plt.gcf(), list(axes.patches)) == (figure, [])
    assert "before the call" in checked("ax.bar(names, shares); return ax", ax=axes).message


@pytest.mark.slow
def test_without_matplotlib_the_lesson_runs_on_and_the_check_says_why_not():
    script = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
sys.modules["matplotlib"] = None
shell = InteractiveShell.instance()
for source in json.load(sys.stdin):
    shell.run_cell(source).raise_error()
"""
    cells = [cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    cells.append('check("chart_chances", lambda counts: plt.bar(counts))')
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script],
        input=json.dumps(cells),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    assert done.stdout.count("This chart needs matplotlib") == 6  # Five of ours, and the reader's.
    assert "chart_chances: not checked. This exercise needs matplotlib" in done.stdout


def test_checking_a_stub_loads_no_library():
    script = (
        "import sys; from cardtutor import check; check('chart_chances', lambda c: ...)\n"
        "assert not {'matplotlib', 'numpy', 'ipywidgets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_the_lessons_charts_show_what_its_words_say():
    """nbval sees nothing of a plain matplotlib chart."""
    cells, names = nbformat.read(LESSON, 4).cells, {}
    for cell in cells:
        exec(cell.source * (cell.cell_type == "code"), names)
    [alt] = [cell.metadata.alt for cell in cells if "bar_label(bars, fmt" in cell.source]
    written = [text.get_text() for text in names["ax"].texts]
    assert written == re.findall(r"[\d.]+%", alt)
    assert written == ["0.22%", "0.24%", "3.26%", "4.96%", "16.94%", "74.39%"]

    def live(deals):
        bars = look_at(lambda: names["draw"](deals), names["BEST_FIRST"]).bars
        return [bar.length for bar in reversed(bars)]

    exact = names["percents"](names["counts"])
    assert live(100)[-1] == pytest.approx(exact[-1], rel=0.1)
    best, second, *_ = live(10_000)
    assert best > second
    best, second, *_ = live(100_000)
    assert second - best > 2 * (exact[1] - exact[0])

    stretch = cells[-1].source
    exec(re.search("```python(.*)```", stretch, re.DOTALL)[1], names)
    for size in (3, 4, 5):
        assert "| {} | {:,} | {:,} |".format(size, *names["straights_and_flushes"](size)) in stretch

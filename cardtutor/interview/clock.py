"""The clock. It ticks in the browser, so it needs no thread and sends the kernel nothing.

A widget's HTML runs no scripts, but a frame inside it does. The frame works from the time at which
the interview began, so it is right again at once whenever the notebook redraws it.
"""

from cardlib.ui.markup import Markup, tag
from cardtutor.games.script import MINUTES

_FACE = "background:#263238;color:#fff;font:600 15px/30px monospace;text-align:center"
_SIZE = "display:block;width:165px;height:30px;border:0;border-radius:6px"
_SCRIPT = """
const face = document.body, two = number => String(number).padStart(2, "0");
function tick() {
  const s = Math.max(0, Math.floor(Date.now() / 1000 - began)), m = Math.floor(s / 60);
  const time = (m < 60 ? m : Math.floor(m / 60) + ":" + two(m % 60)) + ":" + two(s % 60);
  face.textContent = time + " of " + minutes + ":00";
  if (m >= minutes) face.style.background = "#a33b00";
}
tick();
setInterval(tick, 250);
"""


def clock_time(seconds: float) -> str:
    """
    >>> clock_time(65.9), clock_time(3600)
    ('1:05', '1:00:00')
    """
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def clock_html(began: float | None, ended_at: float | None) -> Markup:
    if began is None or ended_at is not None:
        shown = f"{clock_time(ended_at or 0)} of {MINUTES}:00"
        return tag("div", shown, role="timer", style=f"{_SIZE};{_FACE}")
    script = tag("script", Markup(f"const began = {began}, minutes = {MINUTES};{_SCRIPT}"))
    face = tag("body", script, role="timer", style=f"margin:0;overflow:hidden;{_FACE}")
    return tag("iframe", title="Interview clock", sandbox="allow-scripts", srcdoc=face, style=_SIZE)

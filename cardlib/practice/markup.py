"""Small pieces of HTML. Inline styles only, in colours that suit both themes."""

import re
from html import escape

from cardlib.ui._markup import Markup

GREEN, RED, GREY, BLUE = "#2e9e5b", "#e0533d", "#8a8f98", "#3d8bdb"
_TINT = "rgba(128,128,128,.12)"
_MONO = "font-family:var(--jp-code-font-family,monospace)"


def words(text: str) -> Markup:
    """Text that stays text, with `backticks` set as code."""
    code = f'<code style="{_MONO};background:{_TINT};color:inherit;padding:0 .2em">\\1</code>'
    return Markup(re.sub("`([^`]+)`", code, escape(text)))


def paragraph(text: str, lead: str = "") -> str:
    strong = f"<strong>{escape(lead)}</strong> " if lead else ""
    return f'<div style="margin:.45em 0">{strong}{words(text)}</div>' if text else ""


def code_block(code: str) -> str:
    style = f"{_MONO};background:{_TINT};color:inherit;margin:.4em 0;padding:.5em .7em"
    return f'<pre style="{style};white-space:pre-wrap;line-height:1.35">{escape(code)}</pre>'


def bullets(items: tuple[str, ...]) -> str:
    listed = "".join(f'<li style="margin:.2em 0">{words(item)}</li>' for item in items)
    return f'<ul style="margin:.3em 0">{listed}</ul>' if items else ""


def fold(summary: str, body: str, *, is_open: bool = False, bold: bool = True) -> str:
    weight = 600 if bold else 400
    head = f'<summary style="cursor:pointer;font-weight:{weight}">{words(summary)}</summary>'
    return f"<details{' open' if is_open else ''}>{head}{body}</details>"


def panel(colour: str, body: str) -> str:
    style = f"border-left:5px solid {colour};padding:.3em .9em;max-width:52em;line-height:1.5"
    # The two classes keep MathJax away from a dollar sign in a learner's text.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'

"""HTML and SVG built as elements. Plain text is always escaped, so it stays text."""

from markupsafe import Markup

__all__ = ["Markup", "join", "keep_spaces", "tag"]

_VOID = {"br", "img"}


def join(*parts: str) -> Markup:
    """One piece of markup from several.

    >>> print(join(tag("b", "1"), " < 2"))
    <b>1</b> &lt; 2
    """
    return Markup().join(parts)


def keep_spaces(text: str) -> Markup:
    """Text in which a run of spaces stays one. HTML would draw it as a single space.

    >>> print(keep_spaces("a  b"))
    <span style="white-space:pre-wrap">a  b</span>
    """
    return tag("span", text, style="white-space:pre-wrap") if "  " in text else join(text)


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `aria_label` is written aria-label, `class_` class, and None not at all."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{Markup.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in _VOID:
        return Markup(f"<{name}{written}>")
    return Markup(f"<{name}{written}>{join(*children)}</{name}>")

"""HTML and SVG built as elements. Plain text is always escaped, so it stays text."""

from html import escape

_VOID = {"br", "img"}


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


def join(*parts: str) -> Markup:
    """One piece of markup from several.

    >>> join(tag("b", "1"), " < 2")
    '<b>1</b> &lt; 2'
    """
    return Markup("".join(p if isinstance(p, Markup) else escape(p, quote=False) for p in parts))


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `aria_label` is written aria-label, `class_` class, and None not at all."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in _VOID:
        return Markup(f"<{name}{written}>")
    return Markup(f"<{name}{written}>{join(*children)}</{name}>")

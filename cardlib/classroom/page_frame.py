"""The frame of every page that the classroom writes: one file, with no script and no link out."""

from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.rich import words

_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em;
  overflow-wrap: break-word }
h1 { font-size: 1.7em; line-height: 1.2; margin: 0 0 .3em }
h2 { font-size: 1.25em; margin: 1.6em 0 .4em; break-after: avoid }
h3 { font-size: 1.05em; margin: 1em 0 .3em; break-after: avoid }
.box h3 { margin-top: 0 }
table { border-collapse: collapse; margin: .8em 0 }
th, td { text-align: left; padding: .3em 1.4em .3em 0; border-bottom: 1px solid #8886 }
summary { cursor: pointer; font-weight: 600 }
.quiet { opacity: .75; font-size: .9em }
.box { border: 1px solid #8888; border-radius: 8px; padding: .7em 1em; margin: 1em 0;
  break-inside: avoid }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(20em, 100%), 1fr));
  gap: .6em }
.grid > * { margin: 0; max-width: 100% }
.large { zoom: 1.4 }
.blank { border-bottom: 1px solid #888; height: 1.9em; break-inside: avoid }
section { break-inside: avoid }
pre { font-size: .85em }
@media (max-width: 40em) { .large { zoom: 1 } }
@page { margin: 15mm }
@media print { body { font-size: 10.5pt; margin: 0; max-width: none } }
"""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(title: str, *body: str) -> bytes:
    head = Markup(
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{_STYLE}</style></head>"
    )
    return f"{head}{tag('body', *body)}</html>\n".encode("utf-8", "replace")


def prose(text: str, class_: str | None = None) -> Markup:
    """A paragraph, with `backticks` set as code."""
    return tag("p", words(text), class_=class_)


def bullets(items: list[str]) -> Markup:
    return tag("ul", *(tag("li", words(item)) for item in items)) if items else Markup()


def folded(summary: str, *body: str) -> Markup:
    return tag("details", tag("summary", summary), *body)


def table(header: list[str], rows: list[list[str]]) -> Markup:
    head = tag("tr", *(tag("th", cell) for cell in header))
    return tag("table", head, join(*(tag("tr", *(tag("td", c) for c in row)) for row in rows)))

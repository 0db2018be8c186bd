"""Fills in the files in templates/. In a page, whatever is not markup already stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from cardlib.ui.pictures import rows_html
from cardlib.ui.rich import code_block, words
from cardtutor.classroom.phrases import counted, number

_TEMPLATES = Environment(
    loader=PackageLoader("cardtutor.classroom"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    cards=rows_html, code=code_block, counted=counted, number=number, words=words
)


def render(template: str, /, **values: object) -> bytes:
    """UTF-8, with a question mark for half a character, which a student's code can print."""
    return _TEMPLATES.get_template(template).render(values).encode("utf-8", "replace")

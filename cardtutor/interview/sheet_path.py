"""The path that `sheet` returns. A notebook shows it as a link, and says how to print the page."""

import os
from base64 import b64encode
from pathlib import Path, PosixPath, WindowsPath
from typing import Any

from cardlib.ui.markup import join, tag
from cardlib.ui.rich import Rich, line, together

# Before Python 3.12, only the concrete classes can be subclassed.
_NativePath: Any = WindowsPath if os.name == "nt" else PosixPath
_HOW_TO_PRINT = (
    "To print it, open the downloaded file in your browser and press Ctrl+P (⌘P on a Mac). "
    "It has the secret rules, so keep it from the candidate."
)


class _SheetPath(_NativePath):  # type: ignore[misc]
    notice: Rich | None = None  # A path made from this one, such as its parent, has none.

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if self.notice is None:
            return {}
        return {"text/plain": self.notice.text, "text/html": self.notice._repr_html_()}


def with_link(path: Path, page: bytes) -> Path:
    # The link holds the page itself, since JupyterLab, the site and Colab each serve files in
    # their own way, and `path` may lie outside what they serve.
    address = f"data:text/html;base64,{b64encode(page).decode()}"
    style = "color:var(--jp-content-link-color,#0b63b0);text-decoration:underline"
    link = tag(
        "a", "Download the interviewer's sheet", href=address, download=path.name, style=style
    )
    where = Rich(
        f"The interviewer's sheet is saved as {path}. Open it in your browser to print it.",
        tag("div", link, join(f". It is also saved as {path}."), style="margin:.45em 0"),
    )
    shown = _SheetPath(path)
    shown.notice = together(where, Rich(html=line(_HOW_TO_PRINT).html))
    return shown

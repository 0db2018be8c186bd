"""The site that `python start.py site` built, as a worksheet and its set-up note point at it."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote

from cardtutor.classroom.errors import ClassroomError

_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>localhost|[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?P<port>:\d+)?"
    r"(?P<path>/[^?#]*)?(?:[?#].*)?",
    re.IGNORECASE,
)
_PAGE_OF_THE_SITE = re.compile(r"(/try/lab)?(/[^/]*\.html)?/*$")
_THIS_MACHINE = ("localhost", "127.0.0.1")


@dataclass(frozen=True)
class ClassSite:
    address: str  # With no slash at the end, and no sign that a shell would act on.

    @classmethod
    def at(cls, typed: str) -> Self:
        """From its address, or that of one of its pages.

        >>> ClassSite.at("example.org/our course/try/lab/index.html?path=00.ipynb").address
        'https://example.org/our%20course'
        """
        if not (found := _ADDRESS.fullmatch(typed.strip())):
            raise ClassroomError(
                f"'{typed[:60]}' is not a web address. Give --site the one at which the course "
                "is published, such as https://example.org/cardlib."
            )
        scheme, host = (found["scheme"] or "https").lower(), found["host"].lower()
        if scheme == "http" and host not in _THIS_MACHINE:
            raise ClassroomError("--site needs https: pip installs nothing from an http address.")
        path = quote(_PAGE_OF_THE_SITE.sub("", found["path"] or ""), safe="/%")
        return cls(f"{scheme}://{host}{found['port'] or ''}{path}")

    @property
    def lab(self) -> str:
        return f"{self.address}/try/lab/"

    @property
    def install_cell(self) -> str:
        # JupyterLite runs a %pip line before Python sees the cell, whatever `if` it is under.
        return f"""# Where cardlib is missing, as in Colab, this installs it and nothing else.
import importlib.util

if importlib.util.find_spec("cardlib") is None:
    where = "--no-index --find-links {self.address}/wheels/"
    get_ipython().run_line_magic("pip", f"install --quiet --no-deps {{where}} cardlib-course")
    importlib.invalidate_caches()"""

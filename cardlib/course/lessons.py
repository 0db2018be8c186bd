"""The lessons that this cardlib carries: finding, naming, clearing and comparing them."""

import hashlib
import json
import re
from pathlib import Path

from cardlib.cards import quote


def source_folder() -> Path:
    """Inside the package when installed from a wheel; notebooks/ in a checkout."""
    here = Path(__file__).resolve().parent
    packaged = here / "notebooks"
    return packaged if packaged.is_dir() else here.parents[1] / "notebooks"


def originals() -> list[Path]:
    lessons = sorted(source_folder().glob("[!.]*.ipynb"))
    if not lessons:
        raise FileNotFoundError(f"There are no lessons in {source_folder()}: install it again.")
    return lessons


def find(name: str) -> Path:
    """The lesson meant by 3, 03, 03_trumps, trumps or a file's name."""
    wanted = _words(re.split(r"[\\/]", name.strip())[-1].lower().removesuffix(".ipynb"))
    if wanted[:1] == ["lesson"]:
        del wanted[0]
    lessons = originals()
    matches = [path for path in lessons if wanted and set(wanted) <= set(_words(path.stem))]
    exact = [path for path in matches if wanted in (_words(path.stem), _words(path.stem)[1:])]
    if len(exact or matches) == 1:
        return (exact or matches)[0]
    problem = "fits more than one lesson" if matches else "is not a lesson"
    choices = ", ".join(path.stem for path in matches or lessons)
    raise ValueError(f"{quote(name)} {problem}: expected one of {choices}.")


def _words(name: str) -> list[str]:
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", name)]


def cleared(original: Path) -> str:
    """A lesson's text without its outputs, which would spoil the predictions."""
    notebook = json.loads(original.read_bytes())
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def digest(path: Path) -> str | None:
    """A fingerprint of what is written in a notebook, or None if it cannot be read as one.

    Running and saving do not change it, nor does the empty cell that Lab adds at the end.
    """
    try:
        cells = json.loads(path.read_bytes())["cells"]
        written = [(cell["cell_type"], "".join(cell["source"]).rstrip()) for cell in cells]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return hashlib.sha256(json.dumps([cell for cell in written if cell[1]]).encode()).hexdigest()

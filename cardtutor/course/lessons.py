"""The lessons that this cardlib carries: finding, naming, clearing and comparing them."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

import nbformat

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


def find(typed: str) -> Path:
    """The original of the one lesson that is meant."""
    paths = {path.stem: path for path in originals()}
    return paths[_one_of(typed, list(paths))]


def select(typed: str, names: Sequence[str]) -> list[str]:
    """The lessons among `names` that a user means by a range of numbers, or by one lesson.

    >>> names = ["03_trumps", "04_hand_categories", "05_showdown"]
    >>> select("4-9", names), select("Trumps", names)
    (['04_hand_categories', '05_showdown'], ['03_trumps'])
    """
    if span := re.fullmatch(r"(\d{1,3})\s*[-–]\s*(\d{1,3})", typed.strip()):
        numbers = {str(number) for number in range(int(span[1]), int(span[2]) + 1)}
        if within := [name for name in names if _words(name)[0] in numbers]:
            return within
    return [_one_of(typed, names)]


def _one_of(typed: str, names: Sequence[str]) -> str:
    """The lesson meant by 3, 03, 03_trumps, trumps or a file's name."""
    file_name = re.split(r"[\\/]", typed.strip())[-1]
    wanted = _words(file_name.lower().removesuffix(".ipynb"))
    if wanted[:1] == ["lesson"]:
        del wanted[0]
    matches = _matching(wanted, names) if wanted else []
    if len(matches) == 1:
        return matches[0]
    problem = "fits more than one lesson" if matches else "is not a lesson"
    raise ValueError(f"{quote(typed)} {problem}: expected one of {', '.join(matches or names)}.")


def _matching(wanted: list[str], names: Sequence[str]) -> list[str]:
    """The name that these words spell, with or without its number; or else all that have them."""
    spelled, containing = [], []
    for name in names:
        words = _words(name)
        if "".join(wanted) in ("".join(words), "".join(words[1:])):
            spelled.append(name)
        if set(wanted) <= set(words):
            containing.append(name)
    return spelled or containing


def _words(name: str) -> list[str]:
    """The runs of digits or of letters in a name, with no leading zeros.

    >>> _words("04_hand_categories"), _words("lesson00")
    (['4', 'hand', 'categories'], ['lesson', '0'])
    """
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", name)]


def cleared(original: Path) -> str:
    """A lesson's text without its outputs, which would spoil the predictions."""
    notebook = nbformat.v4.reads(original.read_bytes())
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return f"{nbformat.v4.writes(notebook)}\n"


def digest(path: Path) -> str | None:
    """A fingerprint of what is written in a notebook, or None if it cannot be read as one.

    Running and saving do not change it, nor does the empty cell that Lab adds at the end.
    """
    try:
        cells = nbformat.v4.reads(path.read_bytes()).cells
        written = [(cell.cell_type, cell.source.rstrip()) for cell in cells]
    except (OSError, ValueError, AttributeError, TypeError, RecursionError):
        return None
    not_empty = [(kind, source) for kind, source in written if source]
    return hashlib.sha256(json.dumps(not_empty).encode()).hexdigest()

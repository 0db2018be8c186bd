"""Reading back a JSON file that the classroom commands wrote."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardtutor.classroom.errors import ClassroomError, DamagedFileError


@contextmanager
def stored(path: Path, newest: int, if_damaged: str) -> Iterator[dict[str, Any]]:
    """Its data. If the block cannot make sense of that, the file is damaged."""
    try:
        data = json.loads(path.read_bytes())
        if data["version"] > newest:
            raise ClassroomError(f"{path} was written by a newer cardlib. Upgrade to read it.")
        yield data
    except ClassroomError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        why = f"{type(error).__name__}: {error}"
        raise DamagedFileError(f"{path} is damaged ({why}). {if_damaged}") from None

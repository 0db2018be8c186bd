"""The one way in which a user's file is written: whole, or not at all."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8. A full disk or a kill leaves what was there before."""
    draft = path.with_name(f".cardlib-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # Not the draft's name.
    finally:
        with suppress(OSError):  # It is gone, or could never be made.
            draft.unlink()

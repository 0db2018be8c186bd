"""Unpack a tar archive. tarfile's own safe filter is missing from Debian 12's Python, 3.11.2."""

import shutil
import tarfile
from pathlib import Path


def unpack_files(tar: Path, folder: Path) -> None:
    """Write the archive's ordinary files under `folder`. Links and permissions are left out."""
    with tarfile.open(tar) as archive:
        for member in archive:
            if not member.isfile():
                continue
            target = (folder / member.name).resolve()
            if not target.is_relative_to(folder.resolve()):
                raise ValueError(f"{tar} names a file outside its own folder: {member.name}")
            target.parent.mkdir(parents=True, exist_ok=True)
            content = archive.extractfile(member)
            assert content is not None  # As for every ordinary file.
            with target.open("wb") as file:
                shutil.copyfileobj(content, file)

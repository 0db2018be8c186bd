"""Files as one zip, which is the same each time."""

import io
import stat
import zipfile
from collections.abc import Collection, Mapping

_UNIX = 3  # As the system that made an entry. Only then do its permissions count.


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()

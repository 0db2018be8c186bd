import io
import json
import zipfile

import pytest


@pytest.fixture(scope="session")
def notebook():
    """A notebook's bytes from its cells: code, or (type, source)."""

    def build(*cells, **metadata):
        pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
        cells = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in pairs]
        content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(content, ensure_ascii=False).encode()

    return build


@pytest.fixture(scope="session")
def zipped():
    """A zip's bytes from {name: bytes}."""

    def build(files):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return stream.getvalue()

    return build

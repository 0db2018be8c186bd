"""What is taken from other people's archives."""

import hashlib
import io
import tarfile
from zipfile import ZipFile

import pytest
from registry_pyodide import CARRIED_IN, copy_matplotlib
from tar_files import unpack_files


def tar_of(path, name):
    with tarfile.open(path, "w:bz2") as archive:
        member = tarfile.TarInfo(name)
        member.size = 4
        archive.addfile(member, io.BytesIO(b"text"))
    return path


def test_a_tar_is_unpacked_with_its_folders(tmp_path):
    unpack_files(tar_of(tmp_path / "a.tar.bz2", "pyodide/fonts/a"), tmp_path / "out")
    assert (tmp_path / "out" / "pyodide" / "fonts" / "a").read_bytes() == b"text"


def test_a_tar_cannot_write_outside_its_folder(tmp_path):
    with pytest.raises(ValueError, match="outside its own folder"):
        unpack_files(tar_of(tmp_path / "a.tar.bz2", "../stray"), tmp_path / "out")
    assert not (tmp_path / "stray").exists()


def test_a_third_partys_copy_is_refused_unless_its_hash_is_the_makers(tmp_path):
    sha256 = hashlib.sha256(b"as built").hexdigest()
    official = {
        "matplotlib": {"file_name": "matplotlib.whl", "sha256": sha256, "depends": ["numpy"]},
        "numpy": {"file_name": "numpy.whl", "sha256": sha256, "depends": []},
    }
    with ZipFile(tmp_path / "carrier.whl", "w") as carrier:
        carrier.writestr(f"{CARRIED_IN}/matplotlib.whl", b"as built")
        carrier.writestr(f"{CARRIED_IN}/numpy.whl", b"altered")
    with pytest.raises(ValueError, match=r"numpy\.whl in carrier\.whl is not Pyodide's own"):
        copy_matplotlib(tmp_path / "carrier.whl", official, tmp_path)
    assert not (tmp_path / "numpy.whl").exists()

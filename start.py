"""Set the course up on first use, in .venv beside this file, and run it.

python start.py [DIR] [JupyterLab flags]    open your own copy of the course
python start.py progress                    what you have done, and what is next
python start.py reset LESSON                a fresh copy of one lesson
python start.py assign ... | grade ...      worksheets and marks, for a teacher
python start.py test [pytest arguments]     run the tests
python start.py site [OUT]                  build the web site, with the course in the browser
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OURS = VENV / "made-by-start"  # Only an environment with this file is ever deleted.
COMMANDS = ("lab", "progress", "reset", "assign", "grade", "--version")
OLDEST = (3, 11)
WINDOWS = os.name == "nt"
PIP_LOG = VENV / "pip.log"
TOO_LONG = (b"enable-long-paths", b"[WinError 206]")  # pip's hint for a file; a folder's error.


def succeeds(*command: object, quiet: bool = False) -> bool:
    try:
        return subprocess.run(list(map(str, command)), capture_output=quiet).returncode == 0
    except OSError:
        return False


def set_up(extra: str = "") -> None:
    """Install the course, and one extra if asked, unless that is done already."""
    # An install is recorded last, and holds for this folder and these requirements only.
    needs = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:12]
    base, wanted = (VENV / f"ready-{place}-{needs}-{name}" for name in ("", extra))
    works = succeeds(PYTHON, "-c", "", quiet=True)
    if works and wanted.exists():
        return
    print(f"Setting up in {VENV}. This needs the network, and takes a minute or two.", flush=True)
    if OURS.exists() and not (works and any(VENV.glob(f"ready-{place}-*"))):
        for path in VENV.iterdir():  # Unfinished, moved, or its Python is gone.
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path != OURS:
                path.unlink()
        works = False
    if not works:
        make_environment()
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        succeeds(PYTHON, "-m", "ensurepip", quiet=True)  # uv makes environments without pip.
    pip = ("-m", "pip", "install", "--quiet", "--no-user", "--disable-pip-version-check")
    PIP_LOG.unlink(missing_ok=True)
    log = ("--log", PIP_LOG) if WINDOWS else ()
    if not succeeds(PYTHON, *pip, *log, "--editable", f"{ROOT}[{extra}]" if extra else ROOT):
        sys.exit(why_the_install_failed())
    PIP_LOG.unlink(missing_ok=True)
    base.touch()
    wanted.touch()


def why_the_install_failed() -> str:
    if PIP_LOG.exists() and any(sign in PIP_LOG.read_bytes() for sign in TOO_LONG):
        return (
            f"The install failed because a path under {ROOT} went past Windows' limit of 260 "
            "characters. Move this folder to a short path such as C:\\cardlib, or turn on long "
            "paths in Windows. Then run this again."
        )
    return (
        "The install failed; pip's reason is above. Check the network and the free disk "
        f"space, then run this again. If it still fails, delete {VENV} first."
    )


def make_environment() -> None:
    if not OURS.exists() and VENV.exists() and any(VENV.iterdir()):
        sys.exit(f"{VENV} has no working Python. Delete or rename it, then run this again.")
    VENV.mkdir(exist_ok=True)
    OURS.touch()
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(
            "Python could not make a virtual environment. On Debian or Ubuntu, run "
            "`sudo apt install python3-venv`. Then run this again."
        )


def main(args: "list[str]") -> int:
    if sys.version_info < OLDEST:
        found = sys.version.split()[0]
        sys.exit(f"cardlib needs Python 3.11 or later, and this is {found}. See python.org.")
    first = args[0] if args else ""
    if first in ("-h", "--help", "help"):
        print(__doc__)
        return 0
    try:
        set_up(first if first in ("site", "test") else "")
    except KeyboardInterrupt:
        sys.exit("\nThe set-up was interrupted. Run this again to finish it.")
    except OSError as error:
        sys.exit(f"The set-up failed: {error}. It needs to write in {ROOT}.")

    os.environ["CARDLIB_STARTED"] = str(ROOT)
    if first == "test":
        os.chdir(ROOT)
        os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
        command = ["-m", "pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadfile", *args[1:]]
    elif first == "site":
        command = [str(ROOT / "tools" / "build_site.py"), *args[1:]]
    else:
        # -P keeps a learner's own random.py in the current folder out of the way.
        command = ["-P", "-m", "cardlib", *([] if first in COMMANDS else ["lab"]), *args]
    if os.name == "posix":
        os.execv(PYTHON, [str(PYTHON), *command])
    # Windows has no exec. There, Ctrl+C reaches every process of the console.
    signal.signal(signal.SIGINT, lambda *_: None)
    # Python 3.11 reads an editable install's path in the locale's encoding, which garbles accents.
    return subprocess.call([str(PYTHON), *command], env={**os.environ, "PYTHONPATH": str(ROOT)})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

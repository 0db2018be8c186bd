"""No matplotlib for the browser can be had from a registry, so its version is tested natively."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def test_the_chart_tests_and_every_lesson_that_draws_one(pyodide, tmp_path):
    packages = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    pins = [f"{name}=={packages[name]['version']}" for name in ("matplotlib", "pillow")]

    def python(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    python("-m", "pip", "install", "--quiet", "--no-deps", f"--target={tmp_path}", *pins)
    version = python("-c", "import matplotlib; print(matplotlib.__version__)")
    assert version == packages["matplotlib"]["version"]
    lessons = [path for path in ROOT.glob("notebooks/*.ipynb") if b"image/png" in path.read_bytes()]
    assert lessons
    python("-m", "pytest", "-q", "--no-skips", "tests/ui/test_charts.py", *lessons)

import sys
import time

import pytest

pytestmark = pytest.mark.slow


def test_a_first_run_fails_is_killed_recovers_and_then_needs_no_network(stranger):
    checkout = stranger.download()
    start, venv = (sys.executable, checkout / "start.py"), checkout / ".venv"

    said = stranger.run(*start, expect=1, PIP_NO_INDEX="1")
    assert "Check the network" in said
    assert "Traceback" not in said

    with stranger.background(*start, until="Setting up") as (process, _):
        while not any(venv.glob("lib/*/site-packages/psutil")):  # Part-way through the install.
            assert process.poll() is None
            time.sleep(0.2)
        for member in (process, *process.children(recursive=True)):
            member.kill()

    assert "Setting up" in stranger.run(*start, "--copy-only")
    assert (checkout / "my-course" / "00_start_here.ipynb").is_file()
    assert not [*venv.glob("*/hypothesis*"), *venv.glob("*/playwright*")]
    stranger.learn_and_teach(venv, start, start)

    offline = (stranger.program("bwrap"), "--dev-bind", "/", "/", "--unshare-net")
    assert "Setting up" not in stranger.run(*offline, *start, "--copy-only")
    stranger.run(*offline, venv / "bin/jupyter-execute", checkout / "my-course/00_start_here.ipynb")

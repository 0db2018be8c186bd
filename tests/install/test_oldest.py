import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

pytestmark = pytest.mark.slow


def test_the_course_runs_on_every_lower_bound(stranger):
    checkout = stranger.download()
    project = checkout / "pyproject.toml"
    programs = stranger.uv_environment("--resolution=lowest-direct", "--requirements", project)
    python, cardlib = programs / "python", programs / "cardlib"
    stranger.run("uv", "pip", "install", "--python", python, "--editable", checkout)

    frozen = stranger.run("uv", "pip", "freeze", "--python", python).splitlines()
    installed = dict(line.split("==") for line in frozen if "==" in line)
    for line in tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"]:
        assert Version(installed[Requirement(line).name]) == Version(line.partition(">=")[2]), line

    stranger.learn_and_teach(programs.parent, [cardlib, "lab"], [cardlib])
    stranger.run_lessons(python, checkout)

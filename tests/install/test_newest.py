import pytest

pytestmark = pytest.mark.slow


def test_the_course_runs_on_the_newest_python(stranger, tmp_path):
    """environment.yml waits for conda-forge's builds, so it can be a Python behind."""
    checkout, base = stranger.download(), tmp_path / "python"
    micromamba = stranger.program("micromamba")
    stranger.run(micromamba, "create", "-y", "-p", base, "-c", "conda-forge", "python=3.15")
    programs = stranger.uv_environment("--editable", checkout, python=base / "bin/python")
    stranger.learn_and_teach(programs.parent, [programs / "cardlib", "lab"], [programs / "cardlib"])
    stranger.run_lessons(programs / "python", checkout)

import pytest

pytestmark = pytest.mark.slow


def test_environment_yml_gives_the_same_course_on_the_newest_python(stranger, tmp_path):
    checkout, prefix = stranger.download(), tmp_path / "conda"
    micromamba = stranger.program("micromamba")
    stranger.run(micromamba, "create", "-y", "-p", prefix, "-f", "environment.yml", cwd=checkout)
    python, cardlib = prefix / "bin" / "python", prefix / "bin" / "cardlib"
    stranger.run(python, "-c", "import sys; assert sys.version_info >= (3, 14), sys.version")
    stranger.learn_and_teach(prefix, [cardlib, "lab"], [cardlib])
    stranger.run_lessons(python, checkout)

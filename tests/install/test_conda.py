import pytest

pytestmark = pytest.mark.slow


def test_environment_yml_gives_the_same_course(stranger, tmp_path):
    checkout, prefix = stranger.download(), tmp_path / "conda"
    micromamba = stranger.program("micromamba")
    stranger.run(micromamba, "create", "-y", "-p", prefix, "-f", "environment.yml", cwd=checkout)
    python, cardlib = prefix / "bin" / "python", prefix / "bin" / "cardlib"
    stranger.learn_and_teach(prefix, [cardlib, "lab"], [cardlib])
    # This one has a picker, NumPy and charts. Older and newer Pythons run every lesson.
    stranger.run_lessons(python, checkout, "notebooks/07_odds_of_winning.ipynb")

import os
import sys
import zipfile

import pytest

pytestmark = pytest.mark.slow


def build(stranger, checkout):
    """Build a wheel by way of the source archive, as a release does."""
    stranger.run(stranger.program("uv"), "build", "--python", sys.executable, cwd=checkout)
    (wheel,) = (checkout / "dist").glob("*.whl")
    return wheel.replace(stranger.desk / wheel.name)


def test_pip_installs_the_wheel_and_then_an_upgrade(stranger):
    checkout = stranger.download()
    lessons = sorted((checkout / "notebooks").glob("*.ipynb"))
    (checkout / "notebooks" / "cardlib-progress.json").touch()
    wheel = build(stranger, checkout)
    with zipfile.ZipFile(wheel) as archive:
        carried = sorted(name for name in archive.namelist() if "/notebooks/" in name)
    assert carried == [f"cardtutor/course/notebooks/{path.name}" for path in lessons]

    venv = stranger.desk / "environnement à moi"
    stranger.run(sys.executable, "-m", "venv", venv)
    programs = venv / ("Scripts" if os.name == "nt" else "bin")
    pip, cardlib = programs / "pip", programs / "cardlib"
    stranger.run(pip, "install", "--no-compile", wheel)
    stranger.learn_and_teach(venv, [cardlib, "lab"], [cardlib])

    def add_words(path, words):
        path.write_bytes(path.read_bytes().replace(b'"# ', b'"# ' + words, 1))

    untouched, changed = (stranger.desk / "my-course" / path.name for path in lessons[:2])
    add_words(changed, b"Mine: ")
    theirs = changed.read_bytes()
    for path in lessons[:2]:
        add_words(path, b"Second edition: ")
    stranger.run(pip, "install", "--force-reinstall", "--no-deps", build(stranger, checkout))
    said = stranger.run(cardlib, "lab", "--copy-only")
    assert f"had not changed them: {untouched.stem}\n" in said
    assert f"there is a newer version: {changed.stem}\n" in said
    assert b"Second edition" in untouched.read_bytes()
    assert changed.read_bytes() == theirs


def test_uv_installs_from_a_git_url(stranger):
    checkout = stranger.download().rename(stranger.desk.with_name("repository"))
    git = (stranger.program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        stranger.run(*git, *step, cwd=checkout)
    programs = stranger.uv_environment(f"git+{checkout.as_uri()}")
    checkout.rename(checkout.with_name("gone"))
    stranger.learn_and_teach(programs.parent, [programs / "cardlib", "lab"], [programs / "cardlib"])

import pytest

from cardlib.practice.catalogue import EXERCISES


@pytest.fixture(scope="session")
def solved():
    """An exercise's worked answer, as a function."""

    def solved(name, rules=None):
        namespace = {}
        exec(EXERCISES[name].worked(rules).code, namespace)
        return namespace[name]

    return solved

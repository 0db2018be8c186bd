import pytest
from hypothesis import settings

from cardlib.exercises import EXERCISES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def solved():
    """An exercise's worked answer, as a function."""

    def solved(name, rules=None):
        namespace = {}
        exec(EXERCISES[name].worked(rules).code, namespace)
        return namespace[name]

    return solved

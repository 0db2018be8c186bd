import sys
from pathlib import Path

import pytest
from hypothesis import settings

from cardtutor.exercises import EXERCISES

sys.path.append(str(Path(__file__).parent))  # For in_a_kernel.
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

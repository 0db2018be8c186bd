"""The earlier import path of `cardtutor.authoring`, kept for exercises that use it."""

from cardtutor.authoring import *  # noqa: F403
from cardtutor.authoring import __all__ as __all__

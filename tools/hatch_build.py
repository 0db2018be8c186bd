"""Put the lessons in the wheel, and nothing else that a session left in notebooks/."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddLessons(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # Such an install reads notebooks/ itself.
            return
        for lesson in Path(self.root, "notebooks").glob("[!.]*.ipynb"):
            build_data["force_include"][str(lesson)] = f"cardtutor/course/notebooks/{lesson.name}"

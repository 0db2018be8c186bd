"""One look at a learner's picker. `widget_user.py` records these, and `picker.py` judges them."""

from typing import NamedTuple


class Screen(NamedTuple):
    hand: list[str]  # The cards in the menus. A menu that is still on "Choose..." adds none.
    lines: list[str]  # The text that can be read, apart from the menus.

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def has_repeat(self) -> bool:
        return len(set(self.hand)) < len(self.hand)

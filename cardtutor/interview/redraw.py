"""Keeps a notebook's panels in step with its variables.

Lesson 13 shows `poker` twice. When the first cell binds `poker` to another interview, the second
cell's output would go on showing the old one, whose buttons have nothing to do with `poker.submit`.
"""

from typing import Any

from cardtutor.interview.interview import Interview


def move_panels_after_this_cell(shell: Any) -> None:
    """If this cell gives an interview's last name to another, let the other take its displays."""
    before = _named_interviews(shell)

    def move(_: object) -> None:
        shell.events.unregister("post_run_cell", move)
        after = _named_interviews(shell)
        for name, old in before.items():
            if name in after and old not in after.values():
                after[name]._take_displays_of(old)

    # IPython calls this hook once the assignment has been made. It then removes itself.
    shell.events.register("post_run_cell", move)


def _named_interviews(shell: Any) -> dict[str, Interview]:
    """IPython keeps earlier outputs under names such as `_` and `_3`, which are left out."""
    return {
        name: value
        for name, value in shell.user_ns.items()
        if type(value) is Interview and not name.startswith("_")
    }

"""Takes pyplot's place where matplotlib cannot be loaded, so that a lesson runs on without it."""

from typing import Self

from IPython.display import display

from cardlib.ui.rich import line

_NOT_DRAWN = line("This chart needs matplotlib, which could not be loaded here. Read on.")


class _Undrawn:
    """Accepts any call, and says why there is no chart when it is shown."""

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __repr__(self) -> str:
        return _NOT_DRAWN.text

    def _repr_html_(self) -> str:
        return _NOT_DRAWN._repr_html_()

    def subplots(self, *_: object, **__: object) -> tuple[Self, Self]:
        return self, self

    def show(self) -> None:
        display(self)


plt = _Undrawn()

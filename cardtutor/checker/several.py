"""`any_of`: how a key says that a case has several right answers."""

from typing import NoReturn


class AnyOfUsedAsAValue(Exception):
    """Code computed with the result of `any_of`, as a key that calls itself may do."""


class EmptyAnyOf(Exception):
    """It is no ValueError, since a key may declare that class as an answer."""


class SeveralAnswers:
    """What `any_of` returns. The checker keeps it as a `values.AnyOf`.

    It refuses to be used as a value. Otherwise `if f(n - 1):` or `f(n - 1) == 3` in a key would
    quietly give wrong right answers.
    """

    def __init__(self, answers: tuple[object, ...]) -> None:
        self.answers = answers

    def __repr__(self) -> str:
        return f"any_of({', '.join(map(repr, self.answers))})"

    def _refuse(self, *_operands: object) -> NoReturn:
        raise AnyOfUsedAsAValue("`any_of(...)` can be returned, but not computed with")

    __bool__ = __str__ = __format__ = __hash__ = __int__ = __float__ = __index__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __len__ = __iter__ = __getitem__ = __contains__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rpow__ = _refuse
    __neg__ = __abs__ = __round__ = _refuse


def any_of(*answers: object) -> SeveralAnswers:
    """Return this from a key where several answers are right. A student returns one of them.

    >>> any_of(3, -3)
    any_of(3, -3)
    """
    if not answers:
        raise EmptyAnyOf("`any_of` needs at least one answer")
    return SeveralAnswers(answers)

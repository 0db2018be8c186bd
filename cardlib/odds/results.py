"""What a count or a simulation found."""

from dataclasses import dataclass, field
from math import sqrt


@dataclass(frozen=True)
class Odds:
    """How often hand A wins, ties and loses.

    A wins when it is better than every other hand, ties when it shares the best hand, and loses
    when any other hand is better.
    """

    wins: int
    ties: int
    losses: int

    @property
    def total(self) -> int:
        """How many deals were counted, or rounds played."""
        return self.wins + self.ties + self.losses

    @property
    def win_rate(self) -> float:
        """The wins as a part of the total, from 0 to 1."""
        return self.wins / self.total


@dataclass(frozen=True)
class Simulation(Odds):
    """Odds found by dealing. `seed` repeats the run.

    `splits` has the ties in which the pot was split two, three and four ways. With four suits,
    no more than four hands can be equal.
    """

    splits: tuple[int, int, int] = field(repr=False)
    seed: int | str = field(repr=False, compare=False)

    @property
    def margin(self) -> float:
        """The stated error: in about 95 runs of 100, the true win rate is this near `win_rate`."""
        # Two more wins and two more losses (Agresti and Coull) keep the margin above zero in a
        # run that A always wins or never does.
        rounds = self.total + 4
        rate = (self.wins + 2) / rounds
        return 1.96 * sqrt(rate * (1 - rate) / rounds)

    @property
    def share(self) -> float:
        """A's part of all the pots, from 0 to 1, when equal hands split a pot equally."""
        split = sum(count / ways for ways, count in enumerate(self.splits, start=2))
        return (self.wins + split) / self.total


class Interrupted(KeyboardInterrupt):
    """A simulation was stopped. `result` has the rounds that it had finished."""

    def __init__(self, result: Simulation) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        run = self.result
        return (
            f"Stopped after {run.total:,} rounds with seed={run.seed!r}: {run.wins:,} wins, "
            f"{run.ties:,} ties and {run.losses:,} losses."
        )

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of our frames."""
        return [str(self)]

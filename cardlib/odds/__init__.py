"""The odds of poker hands: counted exactly, or simulated. Three cards or five, standard rules.

>>> from cardlib import odds
>>> odds.equity("Qs 6h 4d")
Odds(wins=6063, ties=26, losses=12335)
>>> run = odds.simulate(1e6, hand="Qs 6h 4d", seed=1)
>>> abs(run.win_rate - 6063 / 18424) < run.margin
True
"""

from cardlib.odds.exact import EquityTable, category_counts, equity, equity_table
from cardlib.odds.ranking import best_hands
from cardlib.odds.results import Interrupted, Odds, Simulation
from cardlib.odds.simulation import simulate

__all__ = [
    "EquityTable",
    "Interrupted",
    "Odds",
    "Simulation",
    "best_hands",
    "category_counts",
    "equity",
    "equity_table",
    "simulate",
]

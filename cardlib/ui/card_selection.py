"""Which cards are where in a picker. No click can lead to an impossible choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple, Self

from cardlib.cards import Card, Cards, CardsLike, parse_counted, refuse_shared


class Zone(NamedTuple):
    """A place for cards, such as the table."""

    label: str
    where: str  # As in "three cards on the table".
    most: int


@dataclass(frozen=True)
class Selection:
    zones: tuple[Zone, ...]
    cards: tuple[Cards, ...] = ()
    active: int = 0  # The zone that a click fills.

    def holding(self, *typed: CardsLike) -> Self:
        """These cards in each zone, or a CardError."""
        placed = [
            (zone.where, parse_counted(cards, zone.where, 0, zone.most))
            for zone, cards in zip(self.zones, typed, strict=True)
        ]
        for (here, some), (there, others) in combinations(placed, 2):
            refuse_shared(some, others, f"both {here} and {there}")
        return replace(self, cards=tuple(cards for _, cards in placed))

    def cleared(self) -> Self:
        return replace(self, cards=tuple(Cards() for _ in self.zones), active=0)

    def zone_of(self, card: Card) -> int | None:
        return next((zone for zone, cards in enumerate(self.cards) if card in cards), None)

    def clicked(self, card: Card) -> Self:
        """A chosen card goes back. Any other is added, and a full zone gives up its oldest."""
        if (zone := self.zone_of(card)) is not None:
            return self._put_back(card, zone)
        held, most = self.cards[self.active], self.zones[self.active].most
        after = self._with(self.active, [*held, card][-most:])
        has_just_filled = len(held) + 1 == most
        if has_just_filled and Cards() in after.cards:  # Move on to the first empty zone.
            return replace(after, active=after.cards.index(Cards()))
        return after

    def _put_back(self, card: Card, zone: int) -> Self:
        """The active zone stays, unless it is full: then the next click fills the gap."""
        after = self._with(zone, [other for other in self.cards[zone] if other != card])
        if len(after.cards[self.active]) == self.zones[self.active].most:
            return replace(after, active=zone)
        return after

    def _with(self, zone: int, cards: Sequence[Card]) -> Self:
        every = (*self.cards[:zone], Cards(cards), *self.cards[zone + 1 :])
        return replace(self, cards=every)

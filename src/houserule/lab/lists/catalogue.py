"""What lists can be built from an army's units, what they cost, and which are legal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from houserule.armies.schema import MOST_MODELS, MOST_UNITS
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.engine.lists import ListRules
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.lab.lists.writing import list_document, list_rules_of
from houserule.lab.plan import Fixture
from houserule.lab.programme import Programme

ArmyList = tuple[int, ...]
"""How many of each of a catalogue's choices are taken."""

_ROUNDING = 1e-6


class Choice(NamedTuple):
    """A unit, alone or with its dedicated transport."""

    name: str
    units: tuple[int, ...]
    """By their numbers in the army."""
    points: float


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The army as it is written is always within its chart, which stretches to hold it."""

    rules: Rulebook
    army: Army[Any]
    """As it is listed."""
    prices: tuple[float, ...]
    """What each of its units costs under the rules."""
    limit: float
    grounds: Sequence[Setup] = ()
    """The tables and missions in which a list must be able to deploy."""
    _deployments: dict[ArmyList, str] = field(default_factory=dict)

    @classmethod
    def under(
        cls, rules: Rulebook, army: Army[Any], limit: float | None = None, grounds: Sequence[Setup] = ()
    ) -> "Catalogue":
        """With no `limit`, the army's listed points."""
        list_rules_of(rules.system, army)
        fielded = Game[Any, Any](rules, Setup((army, army), stated=True)).setup.armies[0] if rules.refits else army
        prices = tuple(float(unit.points) for unit in fielded.units)
        return cls(rules, army, prices, army.points if limit is None else limit, grounds)

    @cached_property
    def _list_rules(self) -> ListRules:
        return list_rules_of(self.rules.system, self.army)

    @cached_property
    def _owners(self) -> dict[int, int]:
        """For each dedicated transport, the largest unit that starts in it."""
        units, rules, owners = self.army.units, self._list_rules, {}
        for number, unit in enumerate(units):
            riders = [each for each, rider in enumerate(units) if unit.name in rules.links(rider).values()]
            if riders and rules.is_dedicated(unit):
                owners[number] = max(riders, key=lambda each: units[each].model_count)
        return owners

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """A character is a choice of its own, and joins its squad wherever a list has both."""
        parties: list[tuple[int, ...]] = []
        for number in range(len(self.army.units)):
            if number not in self._owners:
                parties += [(number,), *((number, ride) for ride, owner in self._owners.items() if owner == number)]
        return tuple(
            Choice(" in ".join(self.army.units[n].name for n in party), party, sum(self.prices[n] for n in party))
            for party in parties
        )

    @cached_property
    def as_written(self) -> ArmyList:
        return tuple(int(len(each.units) > 1 or each.units[0] not in self._owners.values()) for each in self.choices)

    @cached_property
    def slots(self) -> list[str]:
        """Of each unit."""
        return [self._list_rules.slot(unit) for unit in self.army.units]

    @cached_property
    def chart(self) -> dict[str, tuple[int, int]]:
        written = Counter(self.slots)
        return {
            slot: (min(least, written[slot]), max(most, written[slot]))
            for slot, (least, most) in self._list_rules.chart.items()
        }

    @cached_property
    def most_copies(self) -> list[int]:
        """Of each unit. There is only one of what is free, or of a dedicated transport that was bought for nobody."""
        rules = self._list_rules
        return [
            1
            if number not in self._owners and (not self.prices[number] or rules.is_dedicated(unit))
            else rules.most_copies(unit) or MOST_UNITS
            for number, unit in enumerate(self.army.units)
        ]

    def points(self, taken: ArmyList) -> float:
        return sum(count * choice.points for count, choice in zip(taken, self.choices, strict=True))

    def unit_counts(self, taken: ArmyList) -> list[int]:
        counts = [0] * len(self.army.units)
        for count, choice in zip(taken, self.choices, strict=True):
            for unit in choice.units:
                counts[unit] += count
        return counts

    def describe(self, taken: ArmyList) -> str:
        pairs = zip(taken, self.choices, strict=True)
        return ", ".join(f"{count} x {each.name}" if count > 1 else each.name for count, each in pairs if count)

    def document(
        self, taken: ArmyList, name: str | None = None, prices: Mapping[str, float] | None = None
    ) -> dict[str, Any]:
        """`prices` take the place of listed ones, by the unit's name. The rules' changes come on top of them."""
        parties = [each.units for count, each in zip(taken, self.choices, strict=True) for _ in range(count)]
        return list_document(self.rules.system, self.army, parties, name, prices)

    def objection(self, taken: ArmyList) -> str:
        """Why a list is not legal. It is empty if it is."""
        if lacking := self.lacking(taken):
            return f"it needs at least {self.chart[lacking[0]][0]} {lacking[0]}."
        return self.excess(taken) or self._deployment(taken)

    def lacking(self, taken: ArmyList) -> list[str]:
        """The slots that need more units."""
        filled = self._filled(self.unit_counts(taken))
        return [slot for slot, (least, _) in self.chart.items() if filled[slot] < least]

    def excess(self, taken: ArmyList) -> str:
        """What it has too much of, if anything. This is quick, since nothing is deployed."""
        if (points := self.points(taken)) > self.limit + _ROUNDING:
            return f"it costs {points:,g} points, and the limit is {self.limit:,g}."
        counts = self.unit_counts(taken)
        filled = self._filled(counts)
        for slot, (_, most) in self.chart.items():
            if filled[slot] > most:
                return f"it may have at most {most} {slot}."
        for unit, count, most in zip(self.army.units, counts, self.most_copies, strict=True):
            if count > most:
                return f"it may have at most {most} of {unit.name}."
        models = sum(count * unit.model_count for count, unit in zip(counts, self.army.units, strict=True))
        return "it is too large to play." if sum(counts) > MOST_UNITS or models > MOST_MODELS else ""

    def _filled(self, counts: Sequence[int]) -> Counter[str]:
        filled = Counter[str]()
        for slot, count in zip(self.slots, counts, strict=True):
            filled[slot] += count
        return filled

    def _deployment(self, taken: ArmyList) -> str:
        if not any(taken):
            return "it has no units."
        if taken not in self._deployments:
            self._deployments[taken] = ""
            try:
                army = self.rules.system.load_army(self.document(taken))
                for ground in self.grounds or [Setup((army, army))]:
                    self.rules.system.check(self.rules, replace(ground, armies=(army, army)))
            except HouseruleError as error:
                self._deployments[taken] = error.cause
        return self._deployments[taken]


def catalogue_of(programme: Programme, army: int, arm: int = 0, limit: float | None = None) -> Catalogue:
    """For one of a programme's armies, at one arm's prices, and on its tables and missions."""
    steward, grounds = programme.steward, programme.rota.grounds[arm]
    setups = [
        steward.setup(Fixture(arm, programme.terms.seed, (army, army), ("", ""), table, mission))
        for table in grounds.tables
        for mission in grounds.missions
    ]
    return Catalogue.under(steward.rulebooks[arm], steward.armies[army], limit, setups)

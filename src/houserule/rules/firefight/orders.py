"""What a unit is told to do in the Shooting or the Firefight phase, and which of its models do it."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from houserule.engine.decisions import Assign, Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.state import Status
from houserule.rules.common.actions import NEVER_WORTH_IT, NOTHING
from houserule.rules.common.house_rules import is_patched, weighing_up
from houserule.rules.common.prospecting import roughly
from houserule.rules.firefight import advice
from houserule.rules.firefight.attack import HAIR, Attack, declare
from houserule.rules.firefight.charges import chargers, within_charge
from houserule.rules.firefight.events import LayDown
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.melee import Melee
from houserule.rules.firefight.outlook import Outlook
from houserule.rules.firefight.state import Figure, Model, Unit
from houserule.rules.firefight.statuses import FIRED, LAY_DOWN, LYING_DOWN, MOVED, PRE_ASSAULT, UNTIL_LIFTED
from houserule.rules.firefight.subjects import Aim, Kind, Wielded
from houserule.rules.firefight.tape import tape_of

Deed = Literal["hold-fire", "fire", "pre-assault", "lie-down"]
LEAVES: dict[Deed, frozenset[Status]] = {
    "hold-fire": frozenset(),
    "fire": frozenset({FIRED}),
    "pre-assault": frozenset({PRE_ASSAULT, MOVED}),
    "lie-down": frozenset({LAY_DOWN}),
}
"""The statuses that each deed leaves a model with for the turn."""
_SPENT = frozenset({FIRED, PRE_ASSAULT, LAY_DOWN})
_FREE_COVER = Prospect(risks=-0.01, distance=1.0)
"""Lying down where nothing is given up for it, which needs no weighing."""
_LASTING = 2.0
"""The turns that a unit which is standing its ground expects to stay down for."""


class Order(NamedTuple):
    deed: Deed
    target: Unit | None = None
    ranges: list[float] = []  # noqa: RUF012 (never changed)


class Firers(NamedTuple):
    """Models that are alike, as they would fire, with the longest range at which they have a rate."""

    figure: Figure
    places: list[int]
    reach: float


def lie_down(game: Battle, rule_id: str, unit: Unit, models: list[Model]) -> None:
    unit.mark(LYING_DOWN, UNTIL_LIFTED, models)
    unit.mark(LAY_DOWN, game.state.tick, models)
    game.emit(LayDown(rule_id, unit.id, len(models), len(unit.models)))


class Orders:
    """One unit's choice in one phase. It leaves the unit's `target` and `firers` set if any model is to fire."""

    def __init__(self, game: Battle, unit: Unit, kind: Kind) -> None:
        self.game, self.unit, self.kind, self.tape = game, unit, kind, tape_of(game)
        ask = game.ask
        self.ready = [
            (f, at) for f, at in unit.figures.items() if _SPENT.isdisjoint(f.statuses) and ask.may_fire(f, True)
        ]
        with game.supposing:
            self.close = ask.firefight_range(None, -1.0) + HAIR
            self.enemies = self.tape.enemies_of(unit)
            self.chargeable = within_charge(game, unit, self.enemies)
            self.standing = [
                at
                for figure, places in self.ready
                if LYING_DOWN not in figure.statuses and ask.may_lie_down(figure, False)
                for at in places
            ]
            self.firers: dict[Deed, list[Firers]] = {"fire": self._firers("fire")}
            if self.chargeable and (keen := chargers(game, unit, LEAVES["pre-assault"])):
                allowed = [figure for figure, _ in keen if ask.may_fire_pre_assault(figure, False)]
                self.firers["pre-assault"] = self._firers("pre-assault", allowed)
        self.orders: dict[Kind, list[Order]] = {"shooting": [], "firefight": []}
        self.takes_part = kind == "shooting"
        self._is_picky = is_patched(game.rules, "shots", "gun_range", "rate_of_attack", "attack_count")
        self._find_targets()
        if self.takes_part and (self._is_picky or is_patched(game.rules, "may_lie_down", "may_fire_pre_assault")):
            weighing_up(game, self._ask_of_deeds)

    def _ask_of_deeds(self) -> None:
        """Of shots it asks only where there are none, so that a bonus is not counted until it is used."""
        ask = self.game.ask
        for figure, _ in self.ready:
            if LYING_DOWN not in figure.statuses:
                ask.may_lie_down(figure, False)
            if self.chargeable:
                ask.may_fire_pre_assault(figure, False)
            if figure.profile.guns and not any(each.figure.profile is figure.profile for each in self.firers["fire"]):
                self._firers("fire", [figure])

    def _firers(self, deed: Deed, among: Sequence[Figure] | None = None) -> list[Firers]:
        ask, found = self.game.ask, []
        for before, places in self.ready:
            if among is None or before in among:
                figure = before.having(LEAVES[deed])
                reaches = []
                for gun in ask.weapons(figure, figure.profile.guns):
                    wielded = Wielded(figure, gun)
                    if ask.shots(wielded, ask.rate_of_attack(wielded, gun.rates.stationary)):
                        reaches.append(ask.gun_range(wielded, gun.range))
                if reaches:
                    found.append(Firers(figure, places, max(reaches) + HAIR))
        return found

    def _find_targets(self) -> None:
        """In the Shooting phase the targets of the Firefight phase are found too, as what holding fire is worth."""
        furthest = max([self.close, *[each.reach for each in self.firers["fire"]]]) if self.takes_part else self.close
        for gap, enemy in self.enemies if self.ready else ():
            if gap > furthest:
                break
            ranges = self.tape.ranges(self.unit, enemy)
            inches = min(ranges)
            kind: Kind = "firefight" if inches <= self.close else "shooting"
            self.takes_part |= kind == "firefight"
            if self.game.ask.may_fire_at(Aim(self.unit, enemy, inches, kind), True):
                for deed in self.firers:
                    if (kind == "firefight" or (deed, self.kind) == ("fire", "shooting")) and self.able(deed, ranges):
                        order = Order(deed, enemy, ranges)
                        if not self._is_picky or self.attack_of(order, enemy, kind).volleys:
                            self.orders[kind].append(order)
                        else:
                            weighing_up(self.game, partial(self._declare, order, enemy, kind))

    def attack_of(self, order: Order, target: Unit, kind: Kind) -> Attack:
        """What an order would come to. A patch may leave it no shots at this target."""
        with self.game.supposing:
            return self._declare(order, target, kind)

    def _declare(self, order: Order, target: Unit, kind: Kind) -> Attack:
        firers = [(figure, [order.ranges[at] for at in places]) for figure, places, _ in self.firers[order.deed]]
        situation = self.tape.situation(kind, self.unit, target, order.ranges)
        return declare(self.game, self.unit, target, situation, firers)

    def able(self, deed: Deed, ranges: Sequence[float]) -> list[int]:
        return [at for _, places, reach in self.firers[deed] for at in places if ranges[at] <= reach]

    def give(self) -> Step[None]:
        if not self.takes_part:
            return
        unit, orders = (
            self.unit,
            [Order("hold-fire"), *self.orders[self.kind], *[Order("lie-down")] * bool(self.standing)],
        )
        options = [Option(o.deed, o, o.target.name if o.target else "", o.target is not None) for o in orders]
        order = yield from Choose(
            self.kind,
            unit.side,
            "fire",
            options,
            unit=unit.id,
            foresight=lambda odds: self._prospects(odds, orders),
            about=self,
        )
        if order.deed != "hold-fire":
            yield from self._obey(order)

    def _obey(self, order: Order) -> Step[None]:
        """The owner may give each model another part. One that cannot play its part holds its fire.

        By default those that cannot fire lie down, unless they may yet be wanted this turn.
        """
        game, unit = self.game, self.unit
        able: dict[Deed, Sequence[int]] = {"hold-fire": (), "lie-down": self.standing}
        for deed in self.firers if order.target else ():
            if deed == "fire" or self.kind == "firefight":
                able[deed] = self.able(deed, order.ranges)
        deeds = list(able)
        is_wanted = self.chargeable or (self.kind == "shooting" and self.orders["firefight"])
        usual = [0] * len(unit.models)
        for at in () if is_wanted else self.standing:
            usual[at] = 1
        for at in able[order.deed]:
            usual[at] = deeds.index(order.deed)
        names = [model.profile.name for model in unit.models]
        parts = yield from Assign(
            self.kind, unit.side, "parts", names, deeds, usual, lambda _: None, unit=unit.id, routine=True, about=self
        )
        for slot, deed in enumerate(deeds):
            if not (models := [unit.models[at] for at in able[deed] if parts[at] == slot]):
                continue
            if deed == "lie-down":
                lie_down(game, "lay-down", unit, models)
            elif order.target:
                self.commit(deed, order.target, models)

    def commit(self, deed: Deed, target: Unit, models: list[Model]) -> None:
        self.unit.target = target.id
        self.unit.firers += [model.id for model in models]
        for status in sorted(LEAVES[deed]):
            self.unit.mark(status, self.game.state.tick, models)

    def _prospects(self, odds: Odds, orders: Sequence[Order]) -> list[Prospect]:
        if self.kind == "shooting" and self.orders["firefight"] and not self.orders["shooting"]:
            # It can as well lie down in the Firefight phase, when it knows more.
            return [NOTHING, NEVER_WORTH_IT]
        charges = self._charges(odds)
        if not (charges or self.orders["shooting"] or self.orders["firefight"]):
            return [NOTHING, _FREE_COVER]
        prospects = [self._prospect(odds, order, self.kind, charges) for order in orders]
        if self.kind == "shooting":
            later = [self._prospect(odds, order, "firefight", charges) for order in self.orders["firefight"]]
            prospects[0] = max([prospects[0], *later], key=_worth)
        return prospects

    def _charges(self, odds: Odds) -> dict[Deed, Prospect]:
        """The best charge that each deed leaves open, allowing for the fire that must be braved first."""
        if not self.chargeable:
            return {}
        game, unit, reach = self.game, self.unit, self.game.rules[Melee].reach
        steady = advice.chance_to_keep_nerve(game, odds, unit, [e for gap, e in self.enemies if gap <= self.close])
        found: dict[Deed, Prospect] = {}
        best: dict[tuple[Figure, ...], Prospect] = {}
        for deed, statuses in LEAVES.items():
            if eligible := chargers(game, unit, statuses):
                if (party := tuple([figure for figure, _ in eligible])) not in best:
                    each = [advice.of_charge(game, odds, unit, eligible, target, reach) for target in self.chargeable]
                    best[party] = max([NOTHING, *each], key=_worth)
                found[deed] = Prospect(*[steady * part for part in _certain(best[party])])
        return found

    def _prospect(self, odds: Odds, order: Order, kind: Kind, charges: dict[Deed, Prospect]) -> Prospect:
        game, unit = self.game, self.unit
        now = NOTHING
        if order.target:
            now = advice.of_fire(game, odds, self.attack_of(order, order.target, kind))
        elif order.deed == "lie-down":
            spared = 0.0 if unit.is_down else Outlook(game, odds, unit).spared_by_lying_down()
            turns = 1.0 if MOVED in unit.models[0].statuses else _LASTING
            now = _FREE_COVER._replace(risks=_FREE_COVER.risks - turns * spared)
        if then := charges.get(order.deed):
            # Whoever goes for the nearest attack thereby keeps a charge open.
            parts = [one + other for one, other in zip(_certain(now), then[:6], strict=True)]
            return Prospect(*parts)._replace(distance=now.distance - 0.01 * bool(order.target))
        return now


def _certain(prospect: Prospect) -> tuple[float, ...]:
    """Its gains and costs, with the chance that a patch's rule allows it worked into the gains."""
    deals, risks, progress, later, statuses, spends, _, chance = prospect
    return chance * deals, risks, chance * progress, chance * later, chance * statuses, spends


def _worth(prospect: Prospect) -> float:
    if prospect.chance < 1:
        prospect = Prospect(*_certain(prospect))
    return roughly(prospect) + prospect.statuses

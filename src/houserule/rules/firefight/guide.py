"""What Firefight shows to people who play it: each order with its shots, and what suppression does to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Assign, Decision, Option
from houserule.engine.guide import Card, Guide, Paths, Reach, Sighting, Topic
from houserule.engine.rolls import least_face
from houserule.rules.common.field_guide import FieldGuide, rings, wounds_left
from houserule.rules.common.landmarks import inches
from houserule.rules.common.leeway import Leeway
from houserule.rules.common.sizes import Size
from houserule.rules.firefight.attack import HAIR, Attack, declare, strike_of, to_hit
from houserule.rules.firefight.charges import MELEE, chargers, within_charge
from houserule.rules.firefight.ground import UNBOUND, Ground, allowance
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.orders import Order, Orders
from houserule.rules.firefight.scenarios import Scenarios
from houserule.rules.firefight.state import Figure, Model, Unit
from houserule.rules.firefight.statuses import LAY_DOWN, MOVED, SUPPRESSED
from houserule.rules.firefight.subjects import Aim, Journey, Kind, Wielded
from houserule.rules.firefight.suppression import word_for_suppressed
from houserule.rules.firefight.turns import scores
from houserule.table.terrain import DIFFICULT

_DEEDS = {"hold-fire": "Hold fire", "fire": "Fire", "pre-assault": "Pre-assault fire", "lie-down": "Lie down"}


class FirefightGuide(FieldGuide):
    game: Battle
    topics = {  # noqa: RUF012 (never changed)
        **Guide.topics,
        "objective": Topic("Placing objectives", "Place an objective for your side to defend."),
        "place": Topic("Deployment", "Set {unit} down in the marked zone."),
        "start-down": Topic("Starting the game lying down", "Will {unit} start the game lying down?"),
        "move": Topic("Where units move", "Move {unit}."),
        "fire": Topic("Orders to fire", "What are the orders for {unit}?"),
        "parts": Topic("Orders for single models", "What does each model of {unit} do? One that cannot holds fire."),
        "charge": Topic("Charging", "Will {unit} charge?"),
        "target": Topic("Free attacks", "Whom will {unit} strike with a free attack?"),
    }
    questions = {  # noqa: RUF012 (never changed)
        ("fire", "firefight"): "Both sides will fire at once. What are the orders for {unit}?",
        ("move", "melee"): "Move {unit} into contact.",
    }
    phases = {  # noqa: RUF012 (never changed)
        **dict.fromkeys(("", "deploying", "first-turn"), "Deployment"),
        "start": "Movement",
    }
    _moving: frozenset[int] = frozenset()
    """The models that are supposed to have moved."""
    _is_slowed = False

    @property
    def field(self) -> Ground | None:
        return self.game.state.table

    def scores(self) -> tuple[float, float] | None:
        with self.game.supposing:
            return scores(self.game) if self.game.state.tick and not self.game.state.is_over else super().scores()

    def cards(self) -> list[Card]:
        with self.game.supposing:
            return [self._card(unit) if unit.models else Card(0, where="destroyed") for unit in self.game.state.units]

    def _card(self, unit: Unit) -> Card:
        words = [word_for_suppressed(self.game, unit) if each == SUPPRESSED else each for each in unit.statuses]
        marks = [status for model in unit.models for status in model.statuses if status != LAY_DOWN]
        words += [each if marks.count(each) == len(unit.models) else f"{marks.count(each)} {each}" for each in marks]
        statuses = [each.replace("-", " ", 1) for each in dict.fromkeys(words)]
        statuses += [f"in melee with {self.name(foe)}" for foe in self.game.state.foes_of(unit)]
        if unit.target >= 0:
            statuses.append(f"{'firing at' if unit.firers else 'charging'} {self.name(self.squad(unit.target))}")
        where = "not yet deployed" if unit.where == "waiting" else ""
        return Card(len(unit.models), wounds_left(unit.models), tuple(statuses), where)

    # Questions

    def is_routine(self, decision: Decision) -> bool:
        """A mixed unit that could still charge is asked which of its models give that up to fire."""
        if decision.topic == "parts":
            orders = decision.about
            return not (orders.chargeable and len(orders.unit.ranks) > 1)
        return decision.routine

    def question(self, decision: Decision) -> str:
        leeway = self.leeway(decision)
        if decision.rule == MELEE and isinstance(leeway, Leeway) and not leeway.targets:
            return f"The melee is lost. Fall back with {self.name(self.squad(decision.unit))}, as far as it can go."
        return super().question(decision)

    def slot(self, decision: Assign, slot: str) -> str:
        return _DEEDS.get(slot, slot)

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        value, unit = option.value, self.squad(decision.unit)
        if isinstance(value, Order):
            return self._order(decision.about, value)
        if isinstance(value, Attack):
            return f"{self.name(value.target)} ({self._shots(value)})"
        if isinstance(value, Unit):
            return self.name(value)
        match decision.topic, option.kind:
            case "objective", _:
                return self.whereabouts(decision.owner, value)
            case "start-down", "decline":
                return "Start standing"
            case "move", "stay":
                return "Stay here"
            case "move", _ if not option.label:
                return f"Move {self.way_to(unit, value)}"
            case "charge", "charge" if self.field:
                target = self.squad(value)
                return f"Charge {self.name(target)} ({inches(self.field.table.gap(unit.ids, target.ids))})"
        return super().words_for(decision, option)

    def _order(self, orders: Orders, order: Order) -> str:
        words = _DEEDS[order.deed]
        if order.target:
            keen = ", and still charge" * (order.deed == "pre-assault")
            attack = orders.attack_of(order, order.target, orders.kind)
            return f"{words} at {self.name(order.target)}{keen} ({inches(min(order.ranges))}, {self._shots(attack)})"
        if order.deed == "hold-fire" and orders.kind == "shooting" and orders.orders["firefight"]:
            return f"{words} for the Firefight phase"
        may_charge = order.deed == "hold-fire" and orders.chargeable and chargers(self.game, orders.unit)
        return f"{words}, and stay free to charge" if may_charge else words

    def _shots(self, attack: Attack) -> str:
        """Such as "8 dice, 5+ to hit"."""
        hits = [to_hit(self.game, strike_of(attack, volley, attack.target.commonest)) for volley in attack.volleys]
        needs = sorted({least_face(roll) or roll.sides + 1 for roll in hits})
        count = sum([volley.dice for volley in attack.volleys])
        return f"{count} {'die' if count == 1 else 'dice'}, {' or '.join(f'{each}+' for each in needs)} to hit"

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        value = option.value
        if option.kind == "charge":
            return int(value)
        unit = value.target if isinstance(value, Order | Attack) else value
        return unit.id if isinstance(unit, Unit) else None

    # The table

    def _model(self, body: int) -> Model:
        return [model for unit in self.game.state.units for model in unit.roster][body]

    def build(self, body: int) -> tuple[str, Size]:
        profile = self._model(body).profile
        return profile.name, profile.size

    def enemies(self, side: int) -> list[Unit]:
        return list(self.game.state.fielded(1 - side))

    def _figures(self, unit: Unit) -> dict[Figure, list[int]]:
        figures: dict[Figure, list[int]] = {}
        for figure, places in unit.figures.items():
            for at in places:
                stirred = figure.having(frozenset({MOVED})) if unit.ids[at] in self._moving else figure
                figures.setdefault(stirred, []).append(at)
        return figures

    def ranges(self, unit: Unit) -> list[Reach]:
        game, ask = self.game, self.game.ask
        reaches = [
            (gun.name, ask.gun_range(Wielded(figure, gun), gun.range))
            for figure in self._figures(unit)
            for gun in ask.weapons(figure, figure.profile.guns)
        ]
        reaches.append(("Firefight", ask.firefight_range(None, -1.0)))
        if chargers(game, unit):
            reaches.append(("Charge", allowance(game, Journey(unit, "charge"))))
        return rings(each for each in reaches if each[1] > 0)

    def sighting(self, unit: Unit, enemy: Unit) -> Sighting:
        """An enemy is in range if some model has a shot at it, given how it has moved and whether it is suppressed."""
        game, ground = self.game, self.game.state.ground
        gap, ranges = ground.table.gap(unit.ids, enemy.ids), ground.ranges(unit, enemy)
        notes = ["within charge"] * bool(chargers(game, unit) and within_charge(game, unit, [(gap, enemy)]))
        if min(ranges) >= UNBOUND:
            return Sighting(enemy.id, round(gap, 1), False, False, note=", ".join(notes))
        kind: Kind = "firefight" if min(ranges) <= game.ask.firefight_range(None, -1.0) + HAIR else "shooting"
        situation = ground.situation(kind, unit, enemy, ranges)
        is_allowed = game.ask.may_fire_at(Aim(unit, enemy, min(ranges), kind), True)
        firers = [
            (figure, [ranges[at] for at in places])
            for figure, places in self._figures(unit).items()
            if is_allowed and game.ask.may_fire(figure, True)
        ]
        attack = declare(game, unit, enemy, situation, firers)
        in_cover = situation.in_cover
        if attack.volleys:
            in_cover = game.ask.has_cover(strike_of(attack, attack.volleys[0], enemy.commonest), in_cover)
            notes = [self._shots(attack), *["firefight"] * (kind == "firefight"), *notes]
        cover = " and ".join(["in cover"] * in_cover + ["lying down"] * situation.lying_down)
        return Sighting(enemy.id, round(gap, 1), True, bool(attack.volleys), cover, ", ".join(notes))

    def notes(self, unit: Unit) -> list[str]:
        game, ground = self.game, self.game.state.ground
        reach = game.rules[Scenarios].holding_range + HAIR
        is_near = any(ground.table.gap_to(unit.ids, *each) <= reach for each in ground.objectives)
        return [
            *[word_for_suppressed(game, unit)] * unit.is_suppressed,
            *["slowed by difficult ground"] * self._is_slowed,
            *[f"{len(self._moving)} of {len(unit.ids)} count as moving"] * bool(self._moving),
            *["at an objective"] * is_near,
        ]

    @contextmanager
    def having_moved(self, unit: Unit, paths: Paths) -> Iterator[None]:
        leeway = self.leeway(self.game.decision)
        if isinstance(leeway, Leeway) and leeway.strides:
            move = self.game.state.ground.table.make_move(list(leeway.ids), paths)
            self._moving = frozenset(model.id for model in self.game.state.ground.stirred_by(unit, move))
            self._is_slowed = len({each.inches for each in leeway.strides}) > 1 and bool(move.crossed & DIFFICULT)
        try:
            yield
        finally:
            self._moving, self._is_slowed = frozenset(), False

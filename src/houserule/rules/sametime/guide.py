"""What `sametime` shows to people who play it: the order of units, and the fire that has been declared."""

from math import atan2, degrees
from typing import Any

from houserule.engine.decisions import Decision, Option
from houserule.engine.guide import Topic
from houserule.engine.scene import Arc, Listing, Scene
from houserule.rules.common.field import distance
from houserule.rules.ninth.guide import NinthGuide, words
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Strike
from houserule.rules.sametime.order import ChargeOrder, WeightOrder, Weights
from houserule.rules.sametime.volley import DeclaredFire, declared_so_far

TOPICS = {
    **words.TOPICS,
    "first-turn": Topic("Who goes first", "You won the roll-off. Will you go first, wherever weight does not decide?"),
    "next-shots": Topic("The order of shots at one target", "Which declared shots are rolled next?"),
    "step": Topic("Each model's move when charges meet", "The charges meet. Move this model of {unit}."),
}
PHASES = {**words.PHASES, "shooting": "Declaring fire", "volley": "The volley", "second-fight": "Second fight"}
ORDERS = {
    "movement": (WeightOrder, "Moves, by weight"),
    "reinforcements": (WeightOrder, "Arrivals, by weight"),
    "shooting": (DeclaredFire, "Fire, by weight"),
    "charge": (ChargeOrder, "Charges, by weight"),
    "interventions": (ChargeOrder, "Interventions, by weight"),
}
"""By phase, the rule that orders it by weight, and the title of its list."""
CRESTS = "●◇"
"""The shapes by which the page tells the sides apart."""
LINE_OF_FIRE = 1
"""The width in degrees of the arc that is drawn for it."""


class SameTimeGuide(NinthGuide):
    topics = TOPICS
    phases = PHASES

    def scene(self) -> Scene:
        scene, fire = super().scene(), self._declared()
        lists = [*self._order(), *[self._fire_of(side, fire) for side in (0, 1)]]
        lines = [line for unit, target in fire if (line := self._line(unit, target))]
        return scene._replace(lists=(*[each for each in lists if each.items], *scene.lists), arcs=(*scene.arcs, *lines))

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        if isinstance(strike := option.value, Strike):
            return f"{self.name(strike.attacker)}: {len(strike.models)} x {strike.weapon.name}"
        return super().words_for(decision, option)

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        return option.value.attacker.id if isinstance(option.value, Strike) else super().subject(decision, option)

    def _order(self) -> list[Listing]:
        """The unit that is acting, and then those to come, from the heaviest."""
        game, state = self.game, self.game.state
        rule, title = ORDERS.get(state.agenda.phase, (None, ""))
        if not rule or rule not in game.rules or Weights.__name__ not in state.memories:
            return []
        weights = game.memory(Weights).of_units
        queue = sorted(state.agenda.queue or (), key=lambda each: -weights[each])

        def entry(unit: Unit) -> str:
            return f"{CRESTS[unit.side]} {self.name(unit)}, {weights[unit.id]}"

        acting = game.decision.unit if game.decision else -1
        now = [f"{entry(state.units[acting])} (now)"] if acting >= 0 else []
        return [Listing(title, (*now, *[entry(state.units[each]) for each in queue if state.units[each].models]))]

    def _declared(self) -> dict[tuple[Unit, Unit], dict[str, int]]:
        """By firer and target, how many of each weapon have yet to be rolled."""
        game, fire = self.game, dict[tuple[Unit, Unit], dict[str, int]]()
        for strike in declared_so_far(game).pending(game):
            weapons = fire.setdefault((strike.attacker, strike.target), {})
            weapons[strike.weapon.name] = weapons.get(strike.weapon.name, 0) + len(strike.models)
        return fire

    def _fire_of(self, side: int, fire: dict[tuple[Unit, Unit], dict[str, int]]) -> Listing:
        items = [
            f"{self.name(unit)} at {self.name(target)}: " + ", ".join([f"{n} x {name}" for name, n in weapons.items()])
            for (unit, target), weapons in fire.items()
            if unit.side == side
        ]
        return Listing("Declared fire", tuple(items), side)

    def _line(self, unit: Unit, target: Unit) -> Arc | None:
        mark = target.transport or target
        if not self.field or unit.where != "field" or mark.where != "field":
            return None
        (x, y), end = self.field.table.centre(unit.ids), self.field.table.centre(mark.ids)
        facing = round(degrees(atan2(end[1] - y, end[0] - x))) % 360
        label = f"{self.name(unit)} will fire at {self.name(target)}"
        return Arc("fire", x, y, distance((x, y), end), facing, LINE_OF_FIRE, unit.side, label)

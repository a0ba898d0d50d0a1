"""What `ninth` and its patches show to people who play them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from houserule.engine.decisions import Choose, Decision, Option, Path, Subset
from houserule.engine.guide import NEXT_UNIT, Card, Paths, Reach, Sighting, spoken
from houserule.engine.scene import Listing, Point, Scene
from houserule.engine.state import Statuses
from houserule.rules.common.field_guide import FieldGuide, wounds_left
from houserule.rules.common.leeway import Leeway, outline_of
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.command import CommandPoints, CommandReRoll
from houserule.rules.ninth.fights import CounterOffensive, FightOrder, PileIn
from houserule.rules.ninth.guide import sights, words
from houserule.rules.ninth.guide.labels import label_of
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.morale import InsaneBravery
from houserule.rules.ninth.shooting import Aiming
from houserule.rules.ninth.state import Unit, bracket_of
from houserule.rules.ninth.subjects import Bout
from houserule.rules.ninth.tabletop import control, deployment
from houserule.rules.ninth.tabletop.ground import ground_of
from houserule.rules.ninth.traits import LIGHT
from houserule.rules.ninth.turns import scores
from houserule.table.terrain import DIFFICULT, Area

_UNMARKED = (st.BOARDED, st.STAYED_ABOARD, st.STAYED_PUT, st.TRIED_TO_CHARGE, st.FOUGHT_TWICE)
_ATTACK_ROLLS = ("shots", "hit", "wound", "save", "damage")
_RESERVES = {"deep-strike": "in reserve, to deep strike", "strategic-reserves": "in strategic reserve"}
HARD_BY = 4.0
"""Inches from the target of a charge, within which another unit is worth asking about."""


class NinthGuide(FieldGuide):
    game: Battle
    topics = words.TOPICS
    questions = words.QUESTIONS
    phases = words.PHASES

    def scene(self) -> Scene:
        scene, accounts = super().scene(), []
        for side, player in enumerate(self.game.state.players):
            items = [f"{spoken(name)}: {points} VP" for name, points in player.points.items()]
            title = f"{player.command_points} CP" if CommandPoints in self.game.rules else "Victory points"
            accounts.append(Listing(title, tuple(items), side))
        return scene._replace(lists=(*accounts, *scene.lists))

    def scores(self) -> tuple[float, float] | None:
        if self.game.state.is_over or not self.game.state.tick:
            return super().scores()
        with self.game.supposing:
            return scores(self.game)

    def cards(self) -> list[Card]:
        return [self._card(unit) if unit.models else Card(0, where="destroyed") for unit in self.game.state.units]

    def _card(self, unit: Unit) -> Card:
        statuses = [status.replace("-", " ") for status in unit.statuses if status not in _UNMARKED]
        statuses += ["engaged"] * bool(unit.foes)
        if any(bracket_of(model) is not model.profile.brackets[0] for model in unit.models):
            statuses.append("weakened by damage")
        where = {"waiting": "not yet deployed", "reserve": _RESERVES.get(unit.entry, "in reserve")}.get(unit.where, "")
        where = f"aboard {self.name(unit.transport)}" if unit.transport else where
        return Card(len(unit.models), wounds_left(unit.models), tuple(statuses), where)

    # Questions

    def is_routine(self, decision: Decision) -> bool:
        if not self.field:
            return decision.routine
        match decision:
            case Path(topic="move"):
                return decision.rule == PileIn.id
            case Choose(topic="shoot", about=Aiming()):
                return self._is_foregone(decision)
            case Subset(topic="further-targets"):
                space, first = self.game.state.space, decision.about
                return all(space.gap(each.value.models, first.models) > HARD_BY for each in decision.options)
            case Choose(topic="strike"):
                return len({option.value[1] for option in decision.options}) == 1
        if decision.topic == NEXT_UNIT:
            return decision.rule != FightOrder.id
        return decision.routine or self.asks_first(decision)

    def asks_first(self, decision: Decision) -> bool:
        if decision.topic == CommandReRoll.id:
            return decision.about.roll.name in _ATTACK_ROLLS
        return decision.topic in (CounterOffensive.id, InsaneBravery.id)

    def _is_foregone(self, decision: Choose[Any]) -> bool:
        """Whether a weapon costs nothing to fire, and its only target is one that the unit is firing at already.

        Grenades come first, and are left to the bot where the unit has only the one thing to shoot at.
        """
        aiming, orders = decision.about, [option.value for option in decision.options if option.value]
        if any(not order.weapon.qualities.isdisjoint((q.ONE_SHOT, q.OVERHEAT)) for order in orders):
            return False
        targets = {order.target for order in orders}
        is_thrown = orders[0].weapon.type == "grenade"
        return len(targets) == 1 and (is_thrown or targets <= {order.target for order in aiming.orders})

    def question(self, decision: Decision) -> str:
        about, name = decision.about, self.name(self.squad(decision.unit)) if decision.unit >= 0 else ""
        match decision:
            case Choose(about=Aiming()):
                battery = about.battery
                count = 1 if battery.modes[0].type == "grenade" else len(battery.carriers)
                return f"{name}: declare a target for {f'{count} x' if count > 1 else 'the'} {battery.name}."
            case Choose(topic=CommandReRoll.id):
                return f"Will you re-roll {words.SETBACKS.get(about.roll.name, 'that roll')} for {name}?"
            case Choose(topic="meet-charge"):
                return f"How will {name} meet the charge of {self.name(about)}?"
            case Path() if any(option.kind == "advance" for option in decision.options):
                return f"Move {name}. To go further, choose any Advance, and then move after the roll."
            case Path() if any(option.kind == "fall-back" for option in decision.options):
                return f"Will {name} stay in the fight, or fall back?"
        return super().question(decision)

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        return label_of(self, decision, option) or super().words_for(decision, option)

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        value = option.value
        unit = value.unit if isinstance(value, Bout) else value[1] if option.kind == "strike" else value
        unit = getattr(unit, "target", unit)
        return unit.id if isinstance(unit, Unit) else super().subject(decision, option)

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        if decision.topic != "edge":
            return super().region(decision, option)
        ground = ground_of(self.game)
        depth = deployment.zone_depth(ground)
        bottom = 0.0 if option.value == decision.owner else ground.depth - depth
        return outline_of(Area(0, bottom, ground.width, bottom + depth))

    # The table

    def enemies(self, side: int) -> list[Unit]:
        return self.game.state.fielded(1 - side)

    def turns(self, body: int) -> bool:
        return super().turns(body) or q.AIRCRAFT in self.game.state.models[body].unit.keywords

    def ranges(self, unit: Unit) -> list[Reach]:
        return sights.ranges(self.game, unit)

    def sighting(self, unit: Unit, enemy: Unit) -> Sighting:
        return sights.sighting(self.game, unit, enemy)

    def notes(self, unit: Unit) -> list[str]:
        ground, ask = ground_of(self.game), self.game.ask
        table, notes = ground.table, []
        sheltered = sum([bool(marks & LIGHT) for marks in table.marks_under(unit.ids)]) * ask.takes_cover(unit, False)
        if sheltered:
            notes.append("in cover" if sheltered == len(unit.ids) else f"{sheltered} of {len(unit.ids)} in cover")
        radii = ground.written.radii if ground.written else [control.holding_range(ground)] * len(ground.objectives)
        if any(table.gap_to(unit.ids, *at) <= radius for at, radius in zip(ground.objectives, radii, strict=True)):
            notes += ["on an objective"] * control.can_hold(unit)
        notes += ["out of coherency"] * (not ground.is_coherent(unit))
        return notes + ["cannot shoot this turn"] * (not ask.may_shoot(unit, True))

    @contextmanager
    def having_moved(self, unit: Unit, paths: Paths) -> Iterator[list[str]]:
        before = unit.statuses, unit.foes
        unit.statuses = Statuses(unit.statuses)
        try:
            yield self._suppose(unit, paths)
        finally:
            unit.statuses, unit.foes = before

    def _suppose(self, unit: Unit, paths: Paths) -> list[str]:
        """Of the moves of the Movement phase, one that is too long for any other is taken to be an Advance."""
        state, decision = self.game.state, self.game.decision
        leeway = self.leeway(decision)
        if not isinstance(decision, Path) or not isinstance(leeway, Leeway) or not leeway.strides or leeway.targets:
            return []
        move = ground_of(self.game).table.make_move(list(leeway.ids), paths)
        if move.longest < 0.01:
            return []
        is_slowed = bool(move.crossed & DIFFICULT and self.game.ask.terrain_loss(unit, 0.0))
        notes = ["slowed by difficult ground"] * is_slowed
        state.mark(unit, st.MOVED)
        may_advance = any(option.kind == "advance" for option in decision.options)
        if may_advance and move.longest > leeway.strides[0 if is_slowed else -1].inches + 0.01:
            state.mark(unit, st.ADVANCED)
            notes.append("needs an Advance")
        elif unit.is_pinned:
            state.mark(unit, st.FELL_BACK)
            unit.foes = []
            notes.append("falls back")
        return notes

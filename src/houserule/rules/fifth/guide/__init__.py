"""What `fifth` and its patches show to people who play them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from houserule.engine.decisions import Choose, Decision, Option, Path, Subset
from houserule.engine.guide import Card, Paths, Reach, Sighting, spoken
from houserule.engine.scene import Listing, Point, Scene
from houserule.engine.state import Statuses
from houserule.rules.common.field_guide import FieldGuide, wounds_left
from houserule.rules.common.leeway import Leeway, outline_of
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.guide import sights, words
from houserule.rules.fifth.guide.labels import label_of
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.reserves import FROM_EDGE
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Pace
from houserule.rules.fifth.tabletop.boarding import misses_the_doors
from houserule.rules.fifth.tabletop.ground import ground_of
from houserule.rules.fifth.tabletop.movement import Movement
from houserule.rules.fifth.tabletop.rough_ground import falls_short
from houserule.rules.fifth.turns import scores_now
from houserule.table.terrain import DANGEROUS, DIFFICULT, Area

_MARKED = (st.MOVED, st.RAN, st.SHOT, st.CHARGED, st.DEEP_STRUCK, st.FLAT_OUT, st.SMOKE_SPENT)
_UNMARKED = st.BOOKKEEPING.difference(_MARKED)
_ENTRIES = {FROM_EDGE: "", "first-turn": ", to walk on in turn 1"}
FLANK_DEPTH = 6.0


class FifthGuide(FieldGuide):
    game: Battle
    topics = words.TOPICS
    questions = words.QUESTIONS
    phases = words.PHASES
    gaits = words.GAITS

    def scene(self) -> Scene:
        scene, state = super().scene(), self.game.state
        with self.game.supposing:
            is_night = state.tick and self.game.ask.is_night(state.turn, False)
        return (
            scene._replace(lists=(Listing("Night fighting", ("Units must roll to see their targets.",)), *scene.lists))
            if is_night
            else scene
        )

    def scores(self) -> tuple[float, float] | None:
        if self.game.state.is_over or not self.game.state.tick:
            return super().scores()
        with self.game.supposing:
            return scores_now(self.game)

    def cards(self) -> list[Card]:
        return [self._card(unit) if unit.models else Card(0, where="destroyed") for unit in self.game.state.units]

    def _card(self, unit: Unit) -> Card:
        lead = unit.lead
        marks = [*lead.statuses, *[status for model in unit.models for status in model.statuses]]
        statuses = [status.replace("-", " ") for status in marks if status not in _UNMARKED]
        for model in unit.models:
            statuses += ["immobilised"] * model.immobilised
            arms = [gun.name for gun in model.profile.guns] + [arm.name for arm in model.profile.melee]
            statuses += [f"{arms[at]} destroyed" for at in model.lost_guns]
        statuses += ["locked in combat"] * lead.is_locked
        places = [f"with {self.name(lead)}"] * (lead is not unit)
        if lead.transport:
            places.append(f"aboard {self.name(lead.transport)}")
        elif unit.where == "reserve":
            places.append("in reserve" + _ENTRIES.get(lead.entry, f", to {lead.entry.replace('-', ' ')}"))
        elif unit.where == "waiting":
            places.append("not yet deployed")
        return Card(len(unit.models), wounds_left(unit.models), tuple(dict.fromkeys(statuses)), ", ".join(places))

    # Questions

    def is_routine(self, decision: Decision) -> bool:
        if isinstance(decision, Choose) and all(self.is_futile(decision, each) for each in decision.options[1:]):
            return True
        if not self.field:
            return decision.routine
        match decision:
            case Choose(topic="facing") | Path(rule="charge"):
                return False
            case Choose(topic="pace"):
                return not decision.about.crossed & (DIFFICULT | DANGEROUS)
            case Choose(topic="strike"):
                return len({option.value[1] for option in decision.options}) == 1
            case Subset(topic="weapons"):
                return not self._costs_to_fire(decision)
        return decision.routine or self.asks_first(decision)

    def is_futile(self, decision: Decision, option: Option[Any]) -> bool:
        """Targets are offered by a squad's longest range, whatever its damage, its speed or its weapons' arcs."""
        if (decision.topic, option.kind) != ("shoot", "shoot"):
            return False
        with self.game.supposing:
            return not sights.has_a_salvo(self.game, self.squad(decision.unit), option.value)

    def asks_first(self, decision: Decision) -> bool:
        return decision.topic == "go-to-ground"

    def _costs_to_fire(self, decision: Subset[Any]) -> bool:
        """Whether the choice of weapons could use up a single shot, or give up a charge."""
        game, salvos = self.game, [option.value for option in decision.options]
        unit, target = salvos[0].shot.unit, salvos[0].shot.target
        if any(q.ONE_SHOT in salvo.weapon.qualities for salvo in salvos):
            return True
        with game.supposing:
            is_a_choice = len({game.ask.bars_assault(salvo.shot, False) for salvo in salvos}) > 1
            could_charge = is_a_choice and unit.where == "field" and game.ask.may_charge(unit, True)
            return could_charge and bool(game.state.space.charge_targets(unit, [target]))

    def question(self, decision: Decision) -> str:
        if (decision.topic, decision.rule, decision.routine) == ("move", Movement.id, True):
            return f"Terrain has slowed {self.name(self.squad(decision.unit))}. Move as far as the roll allows."
        return super().question(decision)

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        if option.kind == "disembark" and isinstance(decision, Path) and (mover := self.mover(decision)):
            paths = mover.candidate(list(decision.options).index(option))
            if not paths:
                return "Try to disembark, though there is no room"
            if self._is_emergency(self.squad(decision.unit), paths):
                return f"Disembark: {words.EMERGENCY}"
        return label_of(self, decision, option) or super().words_for(decision, option)

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        parts = option.value if type(option.value) is tuple else (option.value,)
        return next((part.id for part in parts if isinstance(part, Unit)), super().subject(decision, option))

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        if not (field := self.field):
            return ()
        if decision.topic == "flank":
            return outline_of(option.value.strip(FLANK_DEPTH))
        if decision.topic == "edge":
            south, corner = option.value
            is_south = south == decision.owner
            left, bottom = field.width / 2 * (corner == is_south), field.depth / 2 * (not is_south)
            return outline_of(Area(left, bottom, left + field.width / 2, bottom + field.depth / 2))
        return super().region(decision, option)

    # The table

    def squad(self, unit: int) -> Unit:
        return self.game.state.units[unit].lead

    def enemies(self, side: int) -> list[Unit]:
        return self.game.state.squads(1 - side)

    def turns(self, body: int) -> bool:
        return self.game.state.models[body].unit.is_vehicle

    def ranges(self, unit: Unit) -> list[Reach]:
        return sights.ranges(self.game, unit)

    def sighting(self, unit: Unit, enemy: Unit) -> Sighting:
        return sights.sighting(self.game, unit, enemy)

    def eyes(self, unit: Unit) -> list[int]:
        is_out = unit.ids and ground_of(self.game).table.is_placed(unit.ids[0])
        return unit.ids if is_out else ground_of(self.game).eyes(unit)

    def notes(self, unit: Unit) -> list[str]:
        ground, notes = ground_of(self.game), []
        if not unit.transport:
            notes += ["in cover"] * ground.stands_in_cover(unit) + ["on an objective"] * ground.is_on_objective(unit)
            notes += ["out of coherency"] * (not ground.is_coherent(unit))
        return notes + ["cannot shoot this turn"] * (not self.game.ask.may_shoot(unit, True))

    @contextmanager
    def having_moved(self, unit: Unit, paths: Paths) -> Iterator[list[str]]:
        state, leeway = self.game.state, self.leeway(self.game.decision)
        before, is_emergency = (unit.statuses, unit.band, unit.transport), self._is_emergency(unit, paths)
        unit.statuses, unit.transport = Statuses(unit.statuses), None
        try:
            if isinstance(leeway, Leeway) and leeway.strides:
                yield self._suppose_walk(unit, leeway, paths)
            else:
                state.mark(unit, *[st.MOVED] * bool(state.tick), *[st.CANNOT_SHOOT] * is_emergency)
                yield [words.EMERGENCY] * is_emergency
        finally:
            unit.statuses, unit.band, unit.transport = before

    def _is_emergency(self, unit: Unit, paths: Paths) -> bool:
        decision, transport = self.game.decision, unit.transport
        if not transport or not decision or decision.topic != "disembark":
            return False
        is_legal = isinstance(decision, Path) and not decision.objection(paths)
        return is_legal and misses_the_doors(ground_of(self.game), unit, transport.models[0], paths)

    def _suppose_walk(self, unit: Unit, leeway: Leeway, paths: Paths) -> list[str]:
        game = self.game
        move = ground_of(game).table.make_move(list(leeway.ids), paths)
        if move.longest < 0.01:
            return []
        ways = [each.way for each in leeway.strides if each.inches + 1e-6 >= move.longest] or [leeway.strides[-1].way]
        pace = min(ways, key=lambda way: isinstance(way, Pace) and falls_short(ground_of(game), unit, way, move))
        notes = []
        game.state.mark(unit, st.MOVED)
        if isinstance(pace, Pace):
            unit.band = pace.band if unit.is_vehicle else unit.band
            game.state.mark(unit, *[st.CANNOT_SHOOT] * pace.silent)
            notes += [spoken(pace.kind).lower()] * (pace.kind != "move")
            notes += sights.hazards(game, unit, pace, move)
        return notes

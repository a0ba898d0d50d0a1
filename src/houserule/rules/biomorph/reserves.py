"""The patch's changes to deep striking."""

from dataclasses import dataclass, field
from functools import partial

from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, rule
from houserule.engine.state import State
from houserule.rules.common import reach
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Did
from houserule.rules.common.field import distance
from houserule.rules.common.leeway import Leeway
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.common.prospecting import roughly
from houserule.rules.fifth import cues
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.events import DeepStruck
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.deep_strike import (
    DROPPING,
    DeepStrike,
    can_land,
    choose_point,
    landing_spots,
    touch_down,
    whole_table,
)
from houserule.rules.fifth.tabletop.ground import ground_of
from houserule.rules.fifth.tabletop.outlook import Outlook, turns_to_come
from houserule.rules.fifth.tabletop.zones import formation
from houserule.table.compass import cosine, sine
from houserule.table.table import Move
from houserule.table.terrain import CONTACT, Point

SURE_LANDING = 1.1
"""What later turns gain from landing where the squad means to. A plain drop's prospects leave scatter out of them."""


@dataclass(slots=True, eq=False)
class HardLockMarkers(State):
    markers: list[list[float]] = field(default_factory=list)
    """Each is a unit's number, x and y."""


@rule("hard-lock", needs="deep-strike")
class HardLock(Rule):
    """An available deep striker may set down a marker, and arrive within 6" of it next player turn with no risk."""

    within: Inches = 6
    acts_freely: bool = True
    """In its own turn, having arrived in the enemy's."""

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        points = landing_spots(ground_of(game), unit) if unit.entry == DeepStrike.id else []
        if not points:
            return usual

        def foresee(odds: Odds) -> Prospect:
            return max(self._weigh(game, unit, points, odds), key=roughly)._replace(distance=1e6)

        return (*usual, Action(self.id, "Hard lock", partial(self._lock, game, unit, points), foresee))

    def _weigh(self, game: Battle, unit: Unit, points: list[Point], odds: Odds) -> list[Prospect]:
        """It deals nothing until its own next turn, and is lost if the game ends first."""
        seen = Outlook(ground_of(game), odds, unit).at(
            points, [reach.MOVED] * len(points), shoots=False, may_charge=False
        )
        is_too_late = turns_to_come(game) <= 0 and game.state.active != game.state.first
        promise = SURE_LANDING if self.acts_freely else 0.6
        return [each._replace(later=each.later * promise, spends=is_too_late * unit.worth) for each in seen]

    def _lock(self, game: Battle, unit: Unit, points: list[Point]) -> Step[None]:
        is_legal, foresight = partial(can_land, ground_of(game), unit), partial(self._weigh, game, unit, points)
        x, y = yield from choose_point(self.id, unit, points, is_legal, foresight, unit.side)
        game.memory(HardLockMarkers).markers.append([unit.id, x, y])
        game.emit(Did(self.id, unit.id, "sets down a hard lock marker"))

    def turn_began(self, game: Battle, side: int) -> Step[None]:
        if not self.acts_freely:
            # A vehicle's speed is forgotten as its turn begins, but this one must still count as cruising.
            for landed in game.state.squads(side):
                if landed.is_vehicle and st.DEEP_STRUCK in landed.statuses:
                    landed.band, landed.speed = DROPPING.band, DROPPING.inches
        markers = game.memory(HardLockMarkers).markers
        while markers:
            unit, x, y = markers.pop(0)
            yield from self._arrive(game, game.state.units[int(unit)], (x, y))

    def _arrive(self, game: Battle, unit: Unit, marker: Point) -> Step[None]:
        ground = ground_of(game)

        def fits(point: Point) -> bool:
            with game.supposing:
                return distance(point, marker) <= self.within and game.ask.landing(unit, *point) is not None

        inches, ahead = 0.9 * self.within, ground.forwards(unit.side)
        ring = [
            (marker[0] + inches * cosine((ahead + turn) % 360), marker[1] + inches * sine((ahead + turn) % 360))
            for turn in range(0, 360, 60)
        ]
        if points := list(filter(fits, [marker, *ring])):
            point = yield from choose_point(
                self.id, unit, points, fits, partial(self._weigh, game, unit, points), unit.side
            )
            move = game.ask.landing(unit, *point)
        else:
            move = formation(ground, unit, marker, whole_table(ground))
        if move:
            game.emit(DeepStruck(self.id, unit.id, True))
            yield from touch_down(ground, self.id, unit, move, self.acts_freely)
            if unit.where == "field":
                yield from game.cue(cues.ARRIVES, unit)


@rule("loose-deep-strike", needs="deep-strike")
class LooseDeepStrike(Rule):
    """Deep strikers land in any formation within 3" of the first model, and any overflow as near as it can."""

    within: Inches = 3

    def landing(self, game: Battle, unit: Unit, x: float, y: float) -> Move | None:
        ground = ground_of(game)
        move = ground.table.plan_cluster(unit.ids, x, y, ground.forwards(unit.side), self.within, whole_table(ground))
        if move and len(unit.ids) > 1:
            game.note(self.id)
        return move

    def form_up(self, game: Battle, unit: Unit, planned: Move) -> Step[Move]:
        if len(unit.ids) < 2:
            return planned
        ground, ids, first = ground_of(game), unit.ids, planned.poses[0][:2]

        def spread(move: Move) -> list[float]:
            """How far from the first model each of the others is, from the nearest."""
            trial = ground.table.copy()
            trial.apply(move)
            return sorted(trial.gaps(ids[1:], ids[:1]))

        def objection(paths: list[list[Pose]]) -> str | None:
            poses = [path[0] for path in paths]
            if distance(poses[0][:2], first) > CONTACT:
                return f"{self.id}: the first model stays where it landed."
            if fault := ground.table.check_placement(ids, poses, whole_table(ground), 1e3):
                return in_words(fault, self.id)
            gaps = zip(spread(ground.table.make_move(ids, paths)), spread(planned), strict=True)
            if any(drawn > max(self.within, least) + CONTACT for drawn, least in gaps):
                return f'{self.id}: the models must be within {self.within:g}" of the first, or as near as they can be.'
            return why_aloft(paths)

        def leeway() -> Leeway:
            return Leeway(ids, lambda move: move, place=lambda _: planned)

        options = [Option("form-up", planned, "As planned")]
        choice = yield from Place(
            self.id, unit.side, "form-up", options, len(ids), objection, unit=unit.id, routine=True, about=leeway
        )
        return ground.table.make_move(ids, choice.paths) if isinstance(choice, Drawn) else planned

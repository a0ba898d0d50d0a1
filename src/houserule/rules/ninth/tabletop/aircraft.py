"""Aircraft, which must keep flying."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

from houserule.engine.decisions import Drawn, Option, Path, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Modifier, Rule, rule
from houserule.rules.common import reach
from houserule.rules.common.field import distance
from houserule.rules.common.leeway import Leeway, Stride
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack_rules import stats_of
from houserule.rules.ninth.casualties import destroy
from houserule.rules.ninth.hooks import Actions, Battle
from houserule.rules.ninth.reinforcements import RETURNING, Reinforcements, hold_back
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Shot, Strike
from houserule.rules.ninth.tabletop.arrivals import dropping
from houserule.rules.ninth.tabletop.fronts import credit_empty_quarters
from houserule.rules.ninth.tabletop.ground import HAIR, MOVING, Ground, ground_of
from houserule.rules.ninth.tabletop.movement import walk
from houserule.rules.ninth.tabletop.outlook import Outlook
from houserule.table.compass import bearing_of, cosine, sine
from houserule.table.table import Move
from houserule.table.terrain import Point

PIVOTS = 4
"""The turns that are offered to each side."""


def _flight(poses: list[Pose], turn: int, inches: float) -> list[list[Pose]]:
    return [
        [(x + inches * cosine(facing + turn), y + inches * sine(facing + turn), z, (facing + turn) % 360)]
        for x, y, z, facing in poses
    ]


@rule("aircraft", needs="move")
class Aircraft(Rule):
    """Pivots up to 90 degrees and flies straight at least its least Move, or leaves until next turn. -1 to shoot it.

    From any reserve it may come on anywhere clear of the enemy. In a game without reinforcements, to leave is to die.
    """

    pivot: Annotated[int, Between(0, 180)] = 90
    to_hit: Modifier = -1

    def take_move(self, game: Battle, unit: Unit) -> Step[None]:
        must_fly = q.AIRCRAFT in unit.keywords and stats_of(game, unit.models[0]).least_move
        return self._fly(ground_of(game), unit) if must_fly else walk(game, unit)

    def _why_not(self, ground: Ground, unit: Unit, paths: list[list[Pose]]) -> str | None:
        stats = stats_of(ground.game, unit.models[0])
        for body, path in zip(unit.ids, paths, strict=True):
            (x, y, _, facing), (end_x, end_y, _, end_facing) = ground.table.pose(body), path[-1]
            turn, heading = (end_facing - facing + 180) % 360 - 180, bearing_of(end_x - x, end_y - y, facing)
            if len(path) > 1 or abs(turn) > self.pivot or heading != end_facing:
                return f"{self.id}: it pivots at most {self.pivot} degrees, and then flies straight ahead."
            if distance((x, y), (end_x, end_y)) < stats.least_move - 1e-6:
                return f'{self.id}: it must fly at least {stats.least_move:g}".'
        gait = ground.gait(unit, slips=True)._replace(flies=True, keep_off=ground.keep_off + HAIR)
        return why_aloft(paths) or in_words(ground.table.check_move(unit.ids, paths, stats.move, gait), self.id, MOVING)

    def _flights(self, ground: Ground, unit: Unit) -> list[list[list[Pose]]]:
        stats, poses = stats_of(ground.game, unit.models[0]), [ground.table.pose(body) for body in unit.ids]
        flights = [
            _flight(poses, turn, inches)
            for turn in self._turns()
            for inches in (stats.least_move, min(stats.move, stats.least_move + 8))
        ]
        return [paths for paths in flights if not self._why_not(ground, unit, paths)]

    def _leeway(self, ground: Ground, unit: Unit) -> Leeway:
        table, stats = ground.table, stats_of(ground.game, unit.models[0])

        def steer(point: Point) -> Iterator[Move]:
            """The nearest heading and distance that it may fly, and then ever wider of those."""
            x, y, _, facing = table.pose(unit.ids[0])
            wanted = (bearing_of(point[0] - x, point[1] - y, facing) - facing + 180) % 360 - 180
            for wider, further in product((0, 5, -5, 15, -15, 30, -30, 60, -60), (0, -2, 2, -5, 5, -10, -20)):
                turn = max(-self.pivot, min(self.pivot, max(-self.pivot, min(self.pivot, wanted)) + wider))
                inches = max(stats.least_move, min(stats.move, min(stats.move, distance((x, y), point)) + further))
                yield table.make_move(unit.ids, _flight(list(map(table.pose, unit.ids)), turn, inches))

        gait = ground.gait(unit)._replace(flies=True)
        strides = [Stride("least move", stats.least_move, gait), Stride("move", stats.move, gait)]
        return Leeway(unit.ids, lambda drawn: drawn and table.make_move(unit.ids, drawn.paths), strides, steer=steer)

    def _can_fly_on(self, ground: Ground, unit: Unit, pose: Pose) -> bool:
        """For bots: whether it could stay on the table next turn too. To leave costs it a turn's fire."""
        x, y, _, facing = pose
        inches, size = stats_of(ground.game, unit.models[0]).least_move, unit.models[0].profile.size
        margin = (size.diameter or size.length) / 2
        return any(
            margin < x + inches * cosine(facing + turn) < ground.width - margin
            and margin < y + inches * sine(facing + turn) < ground.depth - margin
            for turn in self._turns()
        )

    def _turns(self) -> list[int]:
        return list(
            dict.fromkeys([self.pivot * step // PIVOTS * side for step in range(PIVOTS + 1) for side in (1, -1)])
        )

    def _fly(self, ground: Ground, unit: Unit) -> Step[None]:
        game, flights = ground.game, self._flights(ground, unit)

        def foresight(odds: Odds) -> list[Prospect]:
            points = [paths[0][0][:2] for paths in flights]
            seen = (
                Outlook(ground, odds, unit).at(points, [reach.MOVED] * len(points), may_charge=False) if points else []
            )
            lasting = [1.0 if self._can_fly_on(ground, unit, paths[0][0]) else 0.5 for paths in flights]
            flown = [
                each._replace(progress=0.0, later=each.later * share) for each, share in zip(seen, lasting, strict=True)
            ]
            credit_empty_quarters(ground, unit, points, flown)
            return [*flown, Prospect(distance=1e6)]

        options: list[Option[Any]] = [
            *(Option("fly", Drawn(paths)) for paths in flights),
            Option("leave-table", None, "Fly off"),
        ]
        choice = yield from Path(
            self.id,
            unit.side,
            "move",
            options,
            len(unit.ids),
            lambda paths: self._why_not(ground, unit, paths),
            unit=unit.id,
            foresight=foresight,
            about=lambda: self._leeway(ground, unit),
        )
        game.state.mark(unit, st.MOVED)
        game.state.engage(unit, [])
        if choice:
            move = ground.table.make_move(unit.ids, choice.paths)
            unit.inches += move.longest
            ground.settle(self.id, unit, move, "flies")
        elif Reinforcements in game.rules:
            for model in unit.models:
                ground.remove(model)
            hold_back(game, self.id, unit, RETURNING)
        else:
            destroy(game, self.id, unit)

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        return (dropping(ground_of(game), self.id, unit),) if q.AIRCRAFT in unit.keywords else usual

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.plus(self.to_hit) if q.AIRCRAFT in strike.target.keywords and not strike.melee else usual

    def may_charge(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and q.AIRCRAFT not in unit.keywords

    def may_strike(self, game: Battle, shot: Shot, usual: bool) -> bool:
        sides = shot.unit.keywords, shot.target.keywords
        return usual and all(q.FLY in other or q.AIRCRAFT not in one for one, other in (sides, sides[::-1]))

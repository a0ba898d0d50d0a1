"""Moving a squad on the table: the choice of where, the terrain on the way, and the move itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Drawn, Option, Path, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import Action
from houserule.rules.common.field import distance
from houserule.rules.common.leeway import Leeway, Stride
from houserule.rules.common.placing import confirm, in_words, why_aloft
from houserule.rules.common.prospecting import RESTLESSNESS, Goal, goals_of, roughly
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.state import CRUISING_SPEED, Unit
from houserule.rules.fifth.subjects import Going, Pace, Trip
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.tabletop.outlook import Outlook
from houserule.rules.fifth.tabletop.rough_ground import (
    brave_terrain,
    come_to_grief,
    falls_short,
    met_on,
    peril_of,
    perilous_to,
    slowed_inches,
    slowing_of,
    starts_rough,
    surely_slowed_to,
)
from houserule.table.table import Move
from houserule.table.terrain import AREA, DIFFICULT, IMPASSABLE, ROAD, SOLID, Gait, Point

_gait = lru_cache(maxsize=256)(Gait)
LIKELY_PIPS = 5
"""What a player counts on from a terrain roll, when choosing where to go."""
HELD_UP = 2.0
"""Inches short of its spot at which a move is weighed anew."""
MOST_TRIES = 6
STILL_IN_PERIL = 1.6
"""A move that ends in dangerous ground is likely to cost a second test, on the way out."""

Spot = tuple[float, float, float, int, int]
"""x, y, the length of the way there, the marks on the way and the marks at the end."""


@rule("coherency", needs="tabletop")
class Coherency(Rule):
    """A unit keeps in a chain with gaps of at most 2", and if the chain is broken its next move must mend it."""

    gap: Inches = 2


def coherency_of(game: Battle, unit: Unit) -> float:
    return game.ask.coherency(unit, game.rules[Coherency].gap) if Coherency in game.rules else 1e3


def is_coherent(ground: Ground, unit: Unit) -> bool:
    return len(unit.ids) < 2 or ground.table.is_coherent(unit.ids, coherency_of(ground.game, unit))


def gait_of(game: Battle, unit: Unit, pace: Pace, keep_off: float = 0.0) -> Gait:
    barred = IMPASSABLE | (DIFFICULT if pace.shuns_terrain else 0)
    return _gait(pace.flies, max(keep_off, game.state.space.keep_off), barred, coherency_of(game, unit))


def _centre_of(move: Move) -> Point:
    poses = move.poses
    return sum([pose[0] for pose in poses]) / len(poses), sum([pose[1] for pose in poses]) / len(poses)


@dataclass(slots=True)
class Walk:
    """A chance for a squad to move, and what it will be able to do afterwards."""

    ground: Ground
    rule: str
    unit: Unit
    paces: tuple[Pace, ...]
    how: str = "moves"
    shoots: bool = False
    may_charge: bool = False
    keep_off: float = 0.0
    """From enemies, where that is more than usual."""
    is_safe: bool = False
    """It takes no dangerous terrain tests."""
    is_dash: bool = False
    """It must go, and in a straight line."""
    _planned: dict[tuple[Pace, Point], Move] = field(default_factory=dict)
    """The whole moves that prospects have tried out."""

    def spots(self) -> list[tuple[Pace | None, Spot]]:
        """Candidates for the squad's centre, each at the slowest pace that reaches it. The first is to stay."""
        ground, unit = self.ground, self.unit
        game, goals = ground.game, self._goals()
        spots: list[tuple[Pace | None, Spot]] = []
        with game.supposing:
            is_rough = starts_rough(ground, unit)
            slower: Pace | None = None
            covered = covered_rough = 0.0
            for pace in self.paces:
                if (pace.shuns_terrain and is_rough) or (pace.needs_road and not spots[0][1][4] & ROAD):
                    continue
                slowing = slowing_of(game, unit, pace)
                slowed = (
                    min(pace.inches, slowing.inches * (LIKELY_PIPS if slowing.roll else 1)) if slowing else pace.inches
                )
                gait = gait_of(game, unit, pace, self.keep_off)
                stay, *places = ground.table.places(
                    unit.ids, slowed if is_rough else pace.inches, gait, goals, AREA | SOLID, slowed
                )
                if slower and slower.flies == pace.flies:
                    places = [
                        at
                        for at in places
                        if at[2] > (covered_rough if is_rough or at[3] & DIFFICULT else covered) + 0.5
                    ]
                if pace.needs_road:
                    places = [at for at in places if at[4] & ROAD]
                spots = (spots or [(None, stay)]) + [(pace, at) for at in places]
                if not pace.needs_road:
                    slower, covered, covered_rough = pace, pace.inches, slowed
        return spots

    def _goals(self) -> list[Goal]:
        ground, unit = self.ground, self.unit
        nearest = ground.by_distance(unit, ground.game.state.squads(1 - unit.side))[:2]
        short = max(self.keep_off, ground.keep_off) + (3.0 if unit.is_hull else 1.3 + len(unit.ids) / 12)
        return goals_of(ground, unit, [(enemy, short + 2 * enemy.is_hull) for _, enemy in nearest])

    def prospects(self, odds: Odds, spots: list[tuple[Pace | None, Spot]]) -> list[Prospect]:
        outlook = Outlook(self.ground, odds, self.unit)
        start_marks = spots[0][1][4]
        points, ways, costs = [spots[0][1][:2]], [reach.STILL if self.shoots else reach.MOVED], [0.0]
        last = None
        for pace, (x, y, _, on_way, at_end) in spots[1:]:
            if pace is not last:
                assert pace
                last, flies, perilous, peril = pace, pace.flies, 0 if self.is_safe else perilous_to(pace), -1.0
                way = reach.SILENT if pace.silent else reach.HURRIED if pace.band >= CRUISING_SPEED else reach.MOVED
            cost = RESTLESSNESS
            if (start_marks | (at_end if flies else on_way)) & perilous:
                if last and peril < 0:
                    peril = peril_of(self.ground.game, odds, self.unit, last) * outlook.at_stake
                cost += peril * (STILL_IN_PERIL if at_end & perilous else 1)
            points.append((x, y))
            ways.append(way)
            costs.append(cost)
        walks = not self.paces[-1].flies
        prospects = outlook.at(points, ways, self.shoots, self.may_charge, costs, walks)
        # Spots are found with no regard to infantry in the way. The best are tried out, and weighed where they end.
        values, tried = list(map(roughly, prospects)), []
        for _ in range(MOST_TRIES):
            best = values.index(max(values))
            pace, point = spots[best][0], points[best]
            if not pace or best in tried:
                break
            tried.append(best)
            move = self._planned[pace, point] = self._plan(pace, point, pace.inches)
            if distance(end := _centre_of(move), point) < HELD_UP:
                break
            # Among the others, since how hard an objective pulls depends on the nearest of them all.
            *_, really = outlook.at(
                [*points, end], [*ways, ways[best]], self.shoots, self.may_charge, [*costs, costs[best]], walks
            )
            prospects[best] = really._replace(distance=prospects[best].distance)
            values[best] = roughly(really)
        return prospects

    def weigh(self, odds: Odds, luck: tuple[float, float] = (0.0, 0.0)) -> Prospect:
        """What this move adds to staying put."""
        ground, unit = self.ground, self.unit
        nearest = ground.by_distance(unit, ground.game.state.squads(1 - unit.side))
        return Outlook(ground, odds, unit, luck).further(
            self.paces[-1].inches, nearest[0][1] if nearest else None, self.may_charge
        )

    def choose(self, actions: Actions = ()) -> Step[Trip | None]:
        """Has the owner move the squad, keep it still, or take one of the actions in place of that."""
        ground, unit = self.ground, self.unit
        spots = self.spots()
        options: list[Option[Any]] = [Option(spot[0].kind if spot[0] else "stay", spot) for spot in spots]
        skipped = self.is_dash and len(options) > 1
        options = options[skipped:] + [action.option for action in actions]

        def foresight(odds: Odds) -> Sequence[Prospect]:
            return self.prospects(odds, spots)[skipped:] + [action.foresee(odds) for action in actions]

        def objection(paths: list[list[Pose]]) -> str | None:
            if self.is_dash and any(len(path) > 1 for path in paths):
                return f"{self.rule}: the move must be in a straight line."
            return why_aloft(paths) or self._paces_for(paths)[1] or self._why_split(paths)

        choice = yield from Path(
            self.rule,
            unit.side,
            "move",
            options,
            len(unit.ids),
            objection,
            unit=unit.id,
            foresight=foresight,
            about=self._leeway,
        )
        if isinstance(choice, Action):
            yield from choice.take()
            return None
        if isinstance(choice, Drawn):
            ways = [Option(pace.kind, pace, pace.kind) for pace in self._paces_for(choice.paths)[0]]
            move = ground.table.make_move(unit.ids, choice.paths)
            way = yield from Choose(self.rule, unit.side, "pace", ways, unit=unit.id, routine=True, about=move)
            return (yield from self.go(way, move))
        pace, spot = choice
        if pace is None:
            if is_coherent(ground, unit):
                return Trip(unit, self.paces[0], 0.0)
            ground.game.note(Coherency.id)
        return (yield from self.head_for(pace or self.paces[0], spot[0], spot[1], bool(spot[3] & DIFFICULT)))

    def _leeway(self) -> Leeway:
        game, strides = self.ground.game, []
        for pace in self.paces:
            gait, slowed = gait_of(game, self.unit, pace, self.keep_off), surely_slowed_to(game, self.unit, pace)
            strides += [Stride("through difficult terrain", slowed, gait, pace)] * (slowed < pace.inches)
            strides.append(Stride(self._name_of(pace), pace.inches, gait, pace))
        return Leeway(self.unit.ids, self._candidate, strides, is_cut_short=self._is_cut_short)

    def _is_cut_short(self, paths: list[list[Pose]]) -> bool:
        move = self.ground.table.make_move(self.unit.ids, paths)
        return all(falls_short(self.ground, self.unit, pace, move) for pace in self._paces_for(paths)[0])

    def _name_of(self, pace: Pace) -> str:
        return "by-road" if pace.needs_road else self.rule if pace.kind == "move" and not self.shoots else pace.kind

    def _candidate(self, choice: Action | tuple[Pace | None, Spot]) -> Move | None:
        if isinstance(choice, Action):
            return None
        pace, (x, y, _, on_way, _) = choice
        if pace is None and is_coherent(self.ground, self.unit):
            return self._plan(self.paces[0], (x, y), 0.0)
        return self._way_to(pace or self.paces[0], x, y, bool(on_way & DIFFICULT))[1]

    def _paces_for(self, paths: list[list[Pose]]) -> tuple[list[Pace], str | None]:
        """The slowest pace on the ground and in the air that covers a player's paths, and then any that terrain would
        stop short. If the paths are legal at none, it gives why.
        """
        table, unit, fault = self.ground.table, self.unit, None
        slowest: dict[bool, Pace] = {}
        too_slow, inches = [], 0.0
        for pace in self.paces:
            if pace.flies not in slowest and (not pace.needs_road or table.make_move(unit.ids, paths).by_road):
                gait, inches = gait_of(self.ground.game, unit, pace, self.keep_off), pace.inches
                if fault := table.check_move(unit.ids, paths, pace.inches, gait):
                    continue
                if falls_short(self.ground, unit, pace, table.make_move(unit.ids, paths)):
                    too_slow.append(pace)
                else:
                    slowest[pace.flies] = pace
        paces = [*slowest.values(), *too_slow]
        return paces, None if paces else in_words(fault, self.rule, inches=inches)

    def _why_split(self, paths: list[list[Pose]]) -> str | None:
        """A squad that is split must mend that if closing ranks would."""
        table, ids, pace = self.ground.table, self.unit.ids, self.paces[0]
        gap = coherency_of(self.ground.game, self.unit)
        drawn, closed_up = table.copy(), table.copy()
        drawn.apply(table.make_move(ids, paths))
        closed_up.apply(self._plan(pace, table.centre(ids), pace.inches))
        return (
            in_words("coherency", self.rule) if closed_up.is_coherent(ids, gap) > drawn.is_coherent(ids, gap) else None
        )

    def _plan(self, pace: Pace, goal: Point, inches: float, stops_at: int = 0) -> Move:
        gait = gait_of(self.ground.game, self.unit, pace, self.keep_off)
        return self.ground.table.plan_move(
            self.unit.ids, *goal, inches, gait._replace(stops_at=stops_at) if stops_at else gait
        )

    def head_for(self, pace: Pace, x: float, y: float, expects_terrain: bool = True) -> Step[Trip]:
        return self.go(*self._way_to(pace, x, y, expects_terrain))

    def _way_to(self, pace: Pace, x: float, y: float, expects_terrain: bool) -> tuple[Pace, Move]:
        """A squad whose way was meant to be clear keeps its flanks out of the terrain, if that costs it little."""
        # Asked even if a bot has planned the move already, so that the same rules fire whoever plays.
        gait = gait_of(self.ground.game, self.unit, pace, self.keep_off)
        move = self._planned.get((pace, (x, y))) or self.ground.table.plan_move(self.unit.ids, x, y, pace.inches, gait)
        if pace.needs_road and not move.by_road:
            pace = max([each for each in self.paces if each.band == pace.band and not each.needs_road])
            move = self._plan(pace, (x, y), pace.inches)
        if not expects_terrain and not pace.ignores_terrain and not pace.flies and move.crossed & DIFFICULT:
            careful = self._plan(pace, (x, y), pace.inches, DIFFICULT)
            if not careful.crossed & DIFFICULT and sum(careful.lengths) >= 0.75 * sum(move.lengths):
                move = careful
        return pace, move

    def go(self, pace: Pace, move: Move) -> Step[Trip]:
        """Makes a move, as far as the terrain lets it go."""
        ground, unit, game = self.ground, self.unit, self.ground.game
        origin = ground.table.centre(unit.ids)
        if move.longest < 0.01:
            ground.settle(self.rule, unit, move, "pivots" if unit.is_vehicle else "stays", 0.0)
            return Trip(unit, pace, 0.0)
        is_rough = not pace.ignores_terrain and (starts_rough(ground, unit) or move.crossed & DIFFICULT)
        if is_rough and (slowing := slowing_of(game, unit, pace)):
            move = yield from self._slowed(pace, move, slowed_inches(game, unit, pace, slowing))
        elif unit.is_hull:
            pace = next(
                each for each in self.paces if each is pace or (each.inches >= move.longest and not each.needs_road)
            )
        tested = None if self.is_safe else brave_terrain(ground, unit, pace, move.ids, met_on(move, pace))
        if (
            unit.is_vehicle
            and len(unit.ids) == 1
            and tested
            and tested[0][1]
            and not (pace.flies and not move.start_marks[0] & DIFFICULT)
        ):
            # It bogs down where it meets the terrain.
            move = self._plan(
                pace,
                move.poses[0][:2],
                0 if move.start_marks[0] & perilous_to(pace) else move.longest,
                perilous_to(pace),
            )
        ground.settle(self.rule, unit, move, self.how)
        trip = Trip(
            unit, pace, max(0.01, move.longest if unit.is_hull else distance(origin, ground.table.centre(unit.ids)))
        )
        if tested:
            yield from come_to_grief(game, tested)
        return trip

    def _slowed(self, pace: Pace, move: Move, inches: float) -> Step[Move]:
        ground, unit = self.ground, self.unit
        if move.longest <= inches + 1e-6:
            return move
        goal = _centre_of(move)
        shorter = self._plan(pace, goal, inches)
        stays_clear = not shorter.crossed & DIFFICULT and not starts_rough(ground, unit)
        if stays_clear and ground.game.ask.halts_at_terrain(Going(unit, pace, unit.shared), False):
            halted = self._plan(pace, goal, pace.inches, DIFFICULT)
            shorter = shorter if halted.crossed & DIFFICULT else halted
        gait = gait_of(ground.game, unit, pace, self.keep_off)

        def objection(paths: list[list[Pose]]) -> str | None:
            fault = ground.table.check_move(unit.ids, paths, inches, gait)
            slowing = ground.game.rules.in_place_of("difficult-terrain")
            return in_words(fault, slowing if fault == "too-far" else self.rule, inches=inches)

        return (yield from confirm(ground, self.rule, unit, shorter, objection, Stride("rolled", inches, gait)))

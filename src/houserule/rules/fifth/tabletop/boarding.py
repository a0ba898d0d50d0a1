"""Getting into and out of transports on the table."""

from collections.abc import Sequence
from typing import Any

from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.actions import NEVER_WORTH_IT, Action
from houserule.rules.common.field import distance
from houserule.rules.common.leeway import Leeway
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.common.prospecting import gain
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Actions
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Pace
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.tabletop.outlook import Outlook
from houserule.rules.fifth.tabletop.rough_ground import slowed_inches, slowing_of, starts_rough
from houserule.rules.fifth.tabletop.walking import Walk
from houserule.rules.fifth.transports import Transports, embark, is_open
from houserule.table.table import Move
from houserule.table.terrain import DIFFICULT, Area, Point

STAY: Option[Any] = Option("stay-aboard", None, "Stay aboard")
RIDE_WORTH = 0.25
"""The share of its promise that a squad gives up by walking the rest of the way to a fight."""


def _doors(ground: Ground, hull: Model) -> list[int]:
    """None at all stands for the whole hull."""
    return [] if is_open(ground.game, hull.unit) or not hull.profile.hold else list(hull.profile.hold.doors)


def _walk_to_door(ground: Ground, unit: Unit, hull: Model) -> float:
    """How far the furthest model must go to be in reach of a door."""
    table = ground.table
    gaps = [table.gaps_to(unit.ids, *door) for door in table.door_points(hull.id, _doors(ground, hull))]
    furthest = max(map(min, zip(*gaps, strict=True))) if gaps else max(table.gaps(unit.ids, [hull.id]))
    return float(furthest) - ground.game.rules[Transports].door_reach


def ways_to_board(ground: Ground, unit: Unit, transports: list[Unit]) -> Actions:
    pace = ground.game.ask.paces(unit, ())[0]
    near = [each for gap, each in ground.by_distance(unit, transports) if gap <= pace.inches + 2]
    return tuple(
        [
            _boarding(ground, unit, each, pace)
            for each in near
            if _walk_to_door(ground, unit, each.models[0]) <= pace.inches
        ]
    )


def _boarding(ground: Ground, unit: Unit, transport: Unit, pace: Pace) -> Action:
    game, table = ground.game, ground.table

    def board() -> Step[None]:
        needed = _walk_to_door(ground, unit, transport.models[0])
        is_rough = needed > 0 and (starts_rough(ground, unit) or table.marks_under(transport.ids)[0] & DIFFICULT)
        slowing = slowing_of(game, unit, pace) if is_rough else None
        inches = slowed_inches(game, unit, pace, slowing) if slowing else pace.inches
        if inches >= needed:
            embark(game, unit, transport)
            return
        short = pace._replace(inches=inches, ignores_terrain=True)
        game.state.mark(unit, st.MOVED)
        yield from Walk(ground, Transports.id, unit, (short,)).head_for(short, *table.centre(transport.ids))

    def foresee(odds: Odds) -> Prospect:
        """Safety, and a lift if the objective is far off, for the price of its attacks."""
        if transport.models[0].immobilised:
            return NEVER_WORTH_IT
        outlook = Outlook(ground, odds, unit)
        here = outlook.here()
        lift = 0.35 if transport.band else 0.7
        progress = here.progress * (1 - lift) if here.progress < 0 else 0.5 * here.progress
        return Prospect(
            0.0, 0.4 * here.risks, progress, 0.9 * here.later, spends=0.04 * outlook.own.worth, distance=1e6
        )

    return Action("embark", f"Embark on {transport.name}", board, foresee, at=transport.id)


def _exit_towards(ground: Ground, hull: Model) -> Point:
    """The nearest enemy, or failing that the middle of the table."""
    table = ground.table
    for _, enemy in ground.by_distance(hull.unit, ground.game.state.squads(1 - hull.unit.side))[:1]:
        return table.centre(enemy.ids)
    return ground.width / 2, ground.depth / 2


def _plan_exit(ground: Ground, unit: Unit, hull: Model, towards: Point) -> tuple[Move, bool]:
    """The move, and whether blocked doors make it an emergency."""
    table, within = ground.table, ground.game.rules[Transports].door_reach
    doors = _doors(ground, hull)
    move = table.plan_exit(unit.ids, hull.id, doors, within, *towards, ground.keep_off)
    if len(move.ids) == len(unit.ids) or not doors:
        return move, False
    return table.plan_exit(unit.ids, hull.id, [], within, *towards, ground.keep_off), True


def _why_not_out(
    ground: Ground, rule: str, unit: Unit, hull: Model, paths: list[list[Pose]], doors: list[int]
) -> str | None:
    within = ground.game.rules[Transports].door_reach
    fault = ground.table.check_exit(unit.ids, [path[0] for path in paths], hull.id, doors, within, ground.keep_off)
    if fault == "too-far":
        return f'{rule}: each model must be within {within:g}" of {"a door" if doors else "the hull"}.'
    return why_aloft(paths) or in_words(fault, rule)


def misses_the_doors(ground: Ground, unit: Unit, hull: Model, paths: list[list[Pose]]) -> bool:
    """Whether to get out like this, if it is allowed at all, is an emergency."""
    return bool(_why_not_out(ground, Transports.id, unit, hull, paths, _doors(ground, hull)))


def _step_out(ground: Ground, rule: str, unit: Unit, move: Move, is_emergency: bool) -> None:
    ground.settle(rule, unit, move, "scrambles out" if is_emergency else "disembarks", 0.0)
    if is_emergency:
        ground.game.state.mark(unit, st.CANNOT_MOVE, st.CANNOT_SHOOT, st.CANNOT_RUN, st.CANNOT_CHARGE)


def offer_exit(ground: Ground, transport: Unit, acts_freely: bool, may_charge: bool) -> Step[bool]:
    table, unit, hull = ground.table, transport.passengers, transport.models[0]
    assert unit
    towards = _exit_towards(ground, hull)

    def foresight(odds: Odds) -> Sequence[Prospect]:
        centre = table.centre(transport.ids)
        share = min(0.8, (7.0 if acts_freely else 2.0) / max(1.0, distance(centre, towards)))
        spot = centre[0] + share * (towards[0] - centre[0]), centre[1] + share * (towards[1] - centre[1])
        enemies = [body for enemy in ground.game.state.squads(1 - unit.side) for body in enemy.ids]
        nearest_gap = table.gap_to(enemies, *spot) - 2
        outlook = Outlook(ground, odds, unit)
        inside, outside = outlook.at([centre, spot], [reach.MOVED] * 2, may_charge=may_charge)
        firing = 0.0 if transport.band > 1 else ground.game.ask.firers_allowed(unit, len(unit.squad)) / len(unit.squad)
        shots = outlook.at([centre], [reach.MOVED], may_charge=False)[0].deals if firing else 0.0
        change = gain(outside, inside._replace(deals=shots * firing, risks=0.3 * inside.risks))
        if hull.immobilised:
            # It is going nowhere, so this is the only way to get anywhere.
            change = change._replace(
                progress=max(0.0, -0.5 * inside.progress), later=max(change.later, 0.4 * inside.later)
            )
        else:
            own = outlook.own
            is_early = nearest_gap > max(own.fighting_range(), own.longest_charge * may_charge)
            change = change._replace(
                progress=0.3 * min(0.0, inside.progress), later=-RIDE_WORTH * inside.later * is_early
            )
        return Prospect(distance=12), change._replace(spends=0.03 * outlook.own.worth)

    def objection(paths: list[list[Pose]]) -> str | None:
        why = _why_not_out(ground, Transports.id, unit, hull, paths, _doors(ground, hull))
        if why and _plan_exit(ground, unit, hull, towards)[1]:
            return _why_not_out(ground, Transports.id, unit, hull, paths, [])
        return why

    def place(point: Point) -> Move:
        return _plan_exit(ground, unit, hull, point)[0]

    def leeway() -> Leeway:
        return Leeway(unit.ids, lambda point: point and place(point), place=place)

    options = [STAY, Option("disembark", towards, "Disembark")]
    choice = yield from Place(
        Transports.id,
        unit.side,
        "disembark",
        options,
        len(unit.ids),
        objection,
        unit=unit.id,
        foresight=foresight,
        about=leeway,
    )
    if choice is None:
        return False
    if isinstance(choice, Drawn):
        move, is_emergency = table.make_move(unit.ids, choice.paths), misses_the_doors(ground, unit, hull, choice.paths)
    else:
        move, is_emergency = _plan_exit(ground, unit, hull, choice)
    if len(move.ids) < len(unit.ids):
        return False
    _step_out(ground, Transports.id, unit, move, is_emergency)
    return True


def bail_out(ground: Ground, passengers: Unit, hull: Model, exploded: bool) -> Step[list[Model]]:
    """From a wreck they climb out on the side away from the enemy. After an explosion they stand in the crater."""
    table, ids = ground.table, passengers.ids
    x, y, _, facing = table.pose(hull.id)
    within = ground.game.rules[Transports].door_reach
    crater = Area(
        0, 0, ground.width, ground.depth, ground.keep_off, within=(x, y, hull.profile.size.length / 2 + within)
    )
    move = table.plan_formation(ids, x, y, facing, crater, 0.1) if exploded else None
    is_emergency = False
    if exploded and not move:
        move = table.plan_exit(ids, hull.id, [], within, x, y, ground.keep_off)
    elif not move:
        enemy_x, enemy_y = _exit_towards(ground, hull)
        move, is_emergency = _plan_exit(ground, passengers, hull, (2 * x - enemy_x, 2 * y - enemy_y))

    def objection(paths: list[list[Pose]]) -> str | None:
        poses = [path[0] for path in paths]
        if exploded:
            return why_aloft(paths) or in_words(table.check_placement(ids, poses, crater, 2.0), "transport-destroyed")
        doors = [] if is_emergency else _doors(ground, hull)
        return _why_not_out(ground, "transport-destroyed", passengers, hull, paths, doors)

    def place(point: Point) -> Move | None:
        if exploded:
            return table.plan_formation(ids, *point, facing, crater, 0.1)
        return _plan_exit(ground, passengers, hull, point)[0]

    options = [Option("bail-out", move, "As planned")]
    choice = yield from Place(
        "transport-destroyed",
        passengers.side,
        "bail-out",
        options,
        len(ids),
        objection,
        unit=passengers.id,
        routine=True,
        about=lambda: Leeway(ids, lambda planned: planned, place=place, area=crater if exploded else None),
    )
    move = table.make_move(ids, choice.paths) if isinstance(choice, Drawn) else choice
    _step_out(ground, "transport-destroyed", passengers, move, is_emergency)
    return [model for model in passengers.squad if not table.is_placed(model.id)]

"""Where two units that charge each other meet."""

from houserule.engine.decisions import Drawn, Option, Path, Pose, Step
from houserule.engine.rules import Rule, rule
from houserule.rules.common.field import towards
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.ninth import rolls
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import MOVING, Ground, ground_of
from houserule.table.terrain import Point


@rule("meet-in-the-middle", needs="counter-charge")
class MeetInTheMiddle(Rule):
    """The loser of a roll-off moves a model, and then they alternate, forming a line midway. None exceeds its own roll."""


def meet(game: Battle, units: tuple[Unit, Unit], rolled: tuple[int, int]) -> Step[bool]:
    """Brings two units together, or leaves both where they were and says so."""
    if game.setup.stated:
        return (yield from game.state.space.charge(units[0], [units[1]], sum(rolled)))
    ground = ground_of(game)
    table = ground.table
    before = {body: table.pose(body) for unit in units for body in unit.ids}
    pair = table.nearest_pair(units[0].ids, units[1].ids)
    start, end = (table.pose(body)[:2] for body in pair)
    gap = table.gap(*([body] for body in pair))
    # The line is midway, shifted just enough for the shorter roll to reach it.
    share = max(min(gap / 2, rolled[0]), gap - rolled[1]) if MeetInTheMiddle in game.rules else min(gap, rolled[0])
    line = towards(start, end, share + game.state.models[pair[0]].profile.size.diameter / 2)
    moved: tuple[list[int], list[int]] = [], []
    for at, body in _turns(game, ground, units):
        yield from _step(ground, units[at], units[1 - at], body, line, moved[at], rolled[at])
        moved[at].append(body)
    if table.gap(units[0].ids, units[1].ids) > ground.keep_off or not all(ground.is_coherent(unit) for unit in units):
        for body, pose in before.items():
            table.put(body, pose)
        return (yield from _meet_as_units(ground, units, rolled))
    for unit in units:
        ground.report(MeetInTheMiddle.id if MeetInTheMiddle in game.rules else "counter-charge", unit, "rushes")
        ground.reckon(unit)
    return True


def _turns(game: Battle, ground: Ground, units: tuple[Unit, Unit]) -> list[tuple[int, int]]:
    """Which unit moves which model, in order: each unit's nearest first."""
    gaps = [ground.table.gaps(one.ids, other.ids) for one, other in (units, units[::-1])]
    ranks = [
        [body for _, body in sorted(zip(each, unit.ids, strict=True))] for each, unit in zip(gaps, units, strict=True)
    ]
    if MeetInTheMiddle not in game.rules:
        return [(at, body) for at in (0, 1) for body in ranks[at]]
    first = int(units[0].side == game.roll_off(rolls.ROLL_OFF.but(rule=MeetInTheMiddle.id)))
    return [
        (at, ranks[at][place])
        for place in range(max(map(len, ranks)))
        for at in (first, 1 - first)
        if place < len(ranks[at])
    ]


def _step(
    ground: Ground, unit: Unit, enemy: Unit, body: int, line: Point, mates: list[int], inches: float
) -> Step[None]:
    table, gait = ground.table, ground.gait(unit)
    move = table.plan_step_to(body, *line, enemy.ids, mates, inches, gait, ground.keep_off)

    def objection(paths: list[list[Pose]]) -> str | None:
        fault = table.check_contact_move([body], paths, enemy.ids, inches, gait)
        return why_aloft(paths) or in_words(fault, MeetInTheMiddle.id, MOVING)

    options = [Option("move", move, "As planned")]
    choice = yield from Path(MeetInTheMiddle.id, unit.side, "step", options, 1, objection, unit=unit.id, routine=True)
    table.apply(table.make_move([body], choice.paths) if isinstance(choice, Drawn) else choice)


def _meet_as_units(ground: Ground, units: tuple[Unit, Unit], rolled: tuple[int, int]) -> Step[bool]:
    """Where model by model does not do it, as round a corner, the second unit closes as one and the first charges it."""
    table, (charger, unit) = ground.table, units
    before = [table.pose(body) for body in unit.ids]
    move = table.plan_move(unit.ids, *table.centre(charger.ids), rolled[1], ground.gait(unit))
    table.apply(move)
    if (yield from ground.charge(charger, [unit], rolled[0])):
        ground.report("counter-charge", unit, "rushes", move.longest)
        return True
    for body, pose in zip(unit.ids, before, strict=True):
        table.put(body, pose)
    return False

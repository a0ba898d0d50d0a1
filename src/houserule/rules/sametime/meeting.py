"""Where two units that charge each other meet."""

from houserule.engine.adding import sum
from houserule.engine.decisions import Drawn, Option, Path, Pose, Step
from houserule.engine.rules import Rule, rule
from houserule.rules.common.field import distance, towards
from houserule.rules.common.leeway import Leeway, Stride
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.ninth import rolls
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import MOVING, Ground, ground_of
from houserule.rules.ninth.tabletop.strides import plan_walk
from houserule.table.table import Move
from houserule.table.terrain import DIFFICULT, Point

_SLACK = 1e-6


@rule("meet-in-the-middle", needs="counter-charge")
class MeetInTheMiddle(Rule):
    """From the loser of a roll-off, the sides move a model in turn to a line midway. None exceeds its own roll."""


def _rule_of(game: Battle) -> str:
    return MeetInTheMiddle.id if MeetInTheMiddle in game.rules else "counter-charge"


def meet(game: Battle, units: tuple[Unit, Unit], rolled: tuple[int, int]) -> Step[bool]:
    """Brings two units together, or leaves both where they were and says so."""
    if game.setup.stated:
        return (yield from game.state.space.charge(units[0], [units[1]], sum(rolled)))
    ground = ground_of(game)
    table = ground.table
    before = {body: table.pose(body) for unit in units for body in unit.ids}
    line = _line(ground, units, rolled)
    moved: tuple[list[int], list[int]] = [], []
    for at, body in _turns(game, ground, units):
        yield from _step(ground, units[at], units[1 - at], body, line, moved[at], rolled[at])
        moved[at].append(body)
    have_met = table.gap(units[0].ids, units[1].ids) <= ground.keep_off + _SLACK
    if not have_met or not all(ground.is_coherent(unit) for unit in units):
        for body, pose in before.items():
            table.put(body, pose)
        return (yield from _meet_as_units(ground, units, rolled))
    for unit in units:
        inches = max([distance(before[body][:2], table.pose(body)[:2]) for body in unit.ids])
        ground.report(_rule_of(game), unit, "rushes", inches)
        ground.reckon(unit)
    return True


def _allowance(ground: Ground, unit: Unit, move: Move, inches: float) -> float:
    """What is left of a roll for a model that goes this way."""
    return max(0.0, inches - ground.game.ask.terrain_loss(unit, 0.0)) if move.crossed & DIFFICULT else inches


def _line(ground: Ground, units: tuple[Unit, Unit], rolled: tuple[int, int]) -> Point:
    """Midway between the nearest two models, shifted just enough for the shorter charge to reach it."""
    table = ground.table
    pair = table.nearest_pair(units[0].ids, units[1].ids)
    start, end = (table.pose(body)[:2] for body in pair)
    gap, to_edge = table.gap([pair[0]], [pair[1]]), distance(start, end) - table.gap_to([pair[0]], *end)
    reaches = []
    for unit, body, inches, (here, there) in zip(units, pair, rolled, ((start, end), (end, start)), strict=True):
        way = table.make_move([body], [[(*towards(here, there, min(inches, gap / 2)), 0.0, 0)]])
        reaches.append(_allowance(ground, unit, way, inches))
    wanted = gap / 2 if MeetInTheMiddle in ground.game.rules else gap
    return towards(start, end, to_edge + max(min(wanted, reaches[0]), gap - reaches[1]))


def side_to_step_first(game: Battle) -> int:
    return 1 - game.roll_off(rolls.ROLL_OFF.but(rule=MeetInTheMiddle.id))


def _turns(game: Battle, ground: Ground, units: tuple[Unit, Unit]) -> list[tuple[int, int]]:
    """Which unit moves which model, in order: each unit's nearest first."""
    gaps = [ground.table.gaps(one.ids, other.ids) for one, other in (units, units[::-1])]
    ranks = [
        [body for _, body in sorted(zip(each, unit.ids, strict=True))] for each, unit in zip(gaps, units, strict=True)
    ]
    if MeetInTheMiddle not in game.rules:
        return [(at, body) for at in (0, 1) for body in ranks[at]]
    first = int(units[0].side != side_to_step_first(game))
    return [
        (at, ranks[at][place])
        for place in range(max(map(len, ranks)))
        for at in (first, 1 - first)
        if place < len(ranks[at])
    ]


def _step(
    ground: Ground, unit: Unit, enemy: Unit, body: int, line: Point, mates: list[int], inches: float
) -> Step[None]:
    table, gait, rule_id = ground.table, ground.gait(unit), _rule_of(ground.game)
    move = table.plan_step_to(body, *line, enemy.ids, mates, inches, gait, ground.keep_off)
    if move.longest > (slowed := _allowance(ground, unit, move, inches)):
        move = table.plan_step_to(body, *line, enemy.ids, mates, slowed, gait, ground.keep_off)

    def objection(paths: list[list[Pose]]) -> str | None:
        if why := why_aloft(paths):
            return why
        # The check of a whole charge, which one model need not complete by itself.
        most = _allowance(ground, unit, table.make_move([body], paths), inches)
        fault = table.check_engage([body], paths, [enemy.ids], most, gait, ground.keep_off)
        return in_words(None if fault == "short" else fault, rule_id, MOVING)

    def leeway() -> Leeway:
        return Leeway([body], lambda planned: planned, [Stride("charge", inches, gait)], enemy.ids)

    options = [Option("move", move, "As planned")]
    choice = yield from Path(
        rule_id, unit.side, "step", options, 1, objection, unit=unit.id, routine=True, about=leeway
    )
    table.apply(table.make_move([body], choice.paths) if isinstance(choice, Drawn) else choice)


def _meet_as_units(ground: Ground, units: tuple[Unit, Unit], rolled: tuple[int, int]) -> Step[bool]:
    """Where model by model fails, as round a corner, the second unit closes as one and the first charges it.

    The second goes halfway, or its whole roll if the first could not then reach it.
    """
    table, (charger, unit) = ground.table, units
    before = [table.pose(body) for body in unit.ids]
    halfway = min(rolled[1], table.gap(charger.ids, unit.ids) / 2)
    for inches in sorted({halfway, rolled[1]}):
        move = plan_walk(ground, unit, table.centre(charger.ids), inches, ground.gait(unit))
        table.apply(move)
        if ground.charge_needs(charger, [unit]) <= rolled[0] and (yield from ground.charge(charger, [unit], rolled[0])):
            ground.report("counter-charge", unit, "rushes", move.longest)
            return True
        for body, pose in zip(unit.ids, before, strict=True):
            table.put(body, pose)
    return False

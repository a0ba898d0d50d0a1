"""The Movement phase."""

from houserule.engine.adding import sum
from houserule.engine.decisions import Drawn, Option, Path, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, Share, rule
from houserule.rules.common import reach
from houserule.rules.common.field import distance
from houserule.rules.common.leeway import Leeway, Stride
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.common.prospecting import goals_of
from houserule.rules.firefight.charges import chargers
from houserule.rules.firefight.ground import Ground, allowance, toll_between
from houserule.rules.firefight.hooks import Battle, Phases
from houserule.rules.firefight.outlook import Outlook
from houserule.rules.firefight.plans import stake_claims
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.subjects import MOVES, Journey
from houserule.rules.firefight.turns import next_unit
from houserule.table.table import Move
from houserule.table.terrain import AREA, DIFFICULT, Point


@rule("movement")
class Movement(Rule):
    """A unit moves up to its Move, halved by difficult ground or suppression. Its models keep within 2" of a mate."""

    difficult: Share = 0.5
    suppressed: Share = 0.5
    spacing: Inches = 2

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(10, self.id, _movers, _move_next))

    def coherency(self, game: Battle, nothing: None, usual: float) -> float:
        return self.spacing

    def move_allowance(self, game: Battle, journey: Journey, usual: float) -> float:
        """A unit that is slowed both ways is halved only once."""
        if journey.kind != "move":
            return usual
        terrain = self.difficult if journey.is_difficult else 1.0
        return usual * min(terrain, self.suppressed if journey.unit.is_suppressed else 1.0)


def _movers(game: Battle) -> list[int]:
    """By default those nearest the enemy go first, out of the way of the rest."""
    state = game.state
    with game.supposing:
        stake_claims(game, state.active)
    enemies = [enemy.ids[0] for enemy in state.fielded(1 - state.active)]
    units = [unit for unit in state.fielded(state.active) if game.ask.may_move(unit, True)]
    return [unit.id for _, unit in state.ground.nearest_first(enemies, units)]


def _move_next(game: Battle, queue: list[int]) -> Step[None]:
    unit = yield from next_unit(game, Movement.id, queue)
    if (yield from game.cue(MOVES, unit)) or not unit.models:
        return
    # A rule may have halted it since the phase began.
    if not game.rules.patch_rules or game.ask.may_move(unit, True):
        yield from take_move(game, unit)


def take_move(game: Battle, unit: Unit, rule_id: str = Movement.id, most: float | None = None) -> Step[None]:
    """With `most` it is a free move of so many inches, whatever the ground."""
    ground = game.state.ground
    table, gait, ids = ground.table, ground.gait, unit.ids
    with game.supposing:
        inches, slowed = allowance(game, Journey(unit, "move")), allowance(game, Journey(unit, "move", True))
        may_charge = bool(chargers(game, unit))
    if most is not None:
        inches = slowed = most
    short = ground.keep_off + (3.0 if unit.is_vehicle else 1.3 + len(ids) / 12)
    nearest = ground.nearest_first(ids, game.state.fielded(1 - unit.side))[:2]
    goals = goals_of(ground, unit, [(enemy, short + 1.5 * enemy.is_vehicle) for _, enemy in nearest])
    places = table.places(ids, inches, gait, goals, AREA, slowed)
    may_file = slowed < inches and not places[0][3] & DIFFICULT
    if may_file and any(place[2] < inches - 1 for place in places[1 : 1 + len(goals)]):
        # The places so far are for the unit as a block. In file it may get past the slow ground at its full pace.
        for place in table.places(ids, inches, ground.filing, goals, 0, inches)[1 : 1 + len(goals)]:
            if min([distance(place[:2], other[:2]) for other in places]) > 1:
                places.append(place)
    points = [place[:2] for place in places]

    def foresight(odds: Odds) -> list[Prospect]:
        ways = [reach.STILL] + [reach.MOVED] * (len(points) - 1)
        outlook = Outlook(game, odds, unit)
        prospects = outlook.at(points, ways, may_charge=may_charge)
        outlook.add_lasting_cover(prospects, [at for at, place in enumerate(places) if place[4] & AREA])
        if slowed >= inches or not nearest:
            return prospects
        return outlook.allowing_for_ground(points, prospects, toll_between(inches, slowed), goals[0][:2])

    def objection(paths: list[list[Pose]]) -> str | None:
        drawn = table.make_move(ids, paths)
        is_slowed = any(length and marks & DIFFICULT for length, marks in zip(drawn.lengths, drawn.marks, strict=True))
        fault = table.check_move(ids, paths, slowed if is_slowed else inches, gait)
        return why_aloft(paths) or in_words(fault, Movement.id, cohering=ground.cohering)

    def planned(point: Point) -> Move:
        if point is points[0]:
            return table.make_move(ids, [[table.pose(body)] for body in ids])
        in_file = may_file and not places[points.index(point)][4] & DIFFICULT
        return _plan(ground, unit, point, inches, slowed, in_file)

    def leeway() -> Leeway:
        rough = [Stride("Over difficult ground", slowed, gait), Stride("Move", inches, ground.filing)]
        return Leeway(ids, planned, [*rough * (slowed < inches), Stride("Move", inches, gait)])

    options = [Option("stay", points[0]), *[Option("move", point) for point in points[1:]]]
    choice = yield from Path(
        rule_id, unit.side, "move", options, len(ids), objection, unit=unit.id, foresight=foresight, about=leeway
    )
    if isinstance(choice, Drawn):
        ground.shift(rule_id, unit, table.make_move(ids, choice.paths), "moves")
    elif choice is not points[0]:
        ground.shift(rule_id, unit, planned(choice), "moves")


def _shortfall(move: Move, point: Point) -> float:
    count = len(move.poses)
    return distance(
        (sum([pose[0] for pose in move.poses]) / count, sum([pose[1] for pose in move.poses]) / count), point
    )


def _plan(ground: Ground, unit: Unit, point: Point, inches: float, slowed: float, in_file: bool) -> Move:
    """Past any difficult ground at full pace, if `in_file` and that gets there, and otherwise as near as it can."""
    table, moves = ground.table, []
    if in_file and not (move := table.plan_move(unit.ids, *point, inches, ground.filing)).crossed & DIFFICULT:
        if _shortfall(move, point) < 1.5:
            return move
        moves.append(move)
    move = table.plan_move(unit.ids, *point, inches, ground.gait)
    if slowed < inches and move.crossed & DIFFICULT and move.longest > slowed:
        move = table.plan_move(unit.ids, *point, slowed, ground.gait)
    return min([*moves, move], key=lambda each: _shortfall(each, point)) if moves else move

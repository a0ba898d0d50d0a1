"""Reserves that come on from a table edge."""

from functools import partial

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Rule, Target, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import Action
from houserule.rules.common.placing import Edge, choose_spot
from houserule.rules.common.prospecting import roughly
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import fighting_range
from houserule.rules.fifth.casualties import heir_of
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.reserves import hold_back
from houserule.rules.fifth.state import CRUISING_SPEED, Unit
from houserule.rules.fifth.subjects import Pace, Trip
from houserule.rules.fifth.tabletop.facing import face_the_enemy
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.movement import count_as_moved
from houserule.rules.fifth.tabletop.outlook import Outlook
from houserule.rules.fifth.tabletop.rough_ground import brave_terrain, come_to_grief, slowed_inches, slowing_of
from houserule.rules.fifth.tabletop.zones import fault_in, formation
from houserule.table.table import Move
from houserule.table.terrain import DIFFICULT, IMPASSABLE, Point


def _ground(edge: Edge) -> Ground:
    assert isinstance(edge.field, Ground)
    return edge.field


def _sprints(game: Battle, unit: Unit) -> list[Pace]:
    return [pace for pace in game.ask.paces(unit, ()) if pace.silent and not pace.needs_road]


def _paces(game: Battle, unit: Unit) -> list[Pace]:
    """A vehicle chooses its speed. Anyone else comes on as far as it can and still act."""
    paces = [pace for pace in game.ask.paces(unit, ()) if not pace.silent and not pace.needs_road]
    return paces if unit.is_hull else paces[-1:]


def _weigh(edge: Edge, unit: Unit, pace: Pace, odds: Odds) -> list[Prospect]:
    points = _entries(edge, pace)
    way = reach.SILENT if pace.silent else reach.HURRIED if pace.band >= CRUISING_SPEED else reach.MOVED
    prospects = Outlook(_ground(edge), odds, unit).at(points, [way] * len(points))
    crowds = [len(_ground(edge).table.within(*point, 3.0)) for point in points]
    return [
        prospect._replace(spends=min(3, crowd) * 0.02 * unit.worth)
        for prospect, crowd in zip(prospects, crowds, strict=True)
    ]


def _entries(edge: Edge, pace: Pace) -> list[Point]:
    return edge.points(max(1.0, pace.inches - 2))


def come_on(edge: Edge, rule_id: str, unit: Unit) -> Step[None]:
    """A move from just off the edge. A squad that finds no room stays in reserve."""
    ground, game, members = _ground(edge), _ground(edge).game, unit.members
    paces = _paces(game, unit) + _sprints(game, unit)

    def foresight(odds: Odds) -> list[Prospect]:
        return [max(_weigh(edge, unit, pace, odds), key=roughly) for pace in paces]

    pace = yield from Choose(
        rule_id, unit.side, "speed", [Option(p.kind, p, p.kind) for p in paces], unit=unit.id, foresight=foresight
    )
    least = max([max(profile.size.length, profile.size.diameter) for profile in unit.groups]) + 0.5
    strip = edge.strip(max(pace.inches, least))._replace(barred=IMPASSABLE | DIFFICULT * pace.shuns_terrain)
    plan = partial(formation, ground, unit, area=strip, facing=edge.facing)
    move = yield from choose_spot(
        ground,
        rule_id,
        unit,
        _entries(edge, pace),
        plan,
        fault_in(ground, unit, strip),
        partial(_weigh, edge, unit, pace),
        strip,
    )
    if not move:
        return
    is_rough = game.ask.is_hampered(unit, False) or any(marks & DIFFICULT for marks in move.end_marks)
    if is_rough and (slowing := slowing_of(game, unit, pace)):
        # A squad must come wholly on, so one that cannot fit in the distance rolled keeps the place that it chose.
        shorter = edge.strip(max(slowed_inches(game, unit, pace, slowing), least))
        move = formation(ground, unit, move.poses[0][:2], shorter, edge.facing) or move
        # A slower speed would not have covered the distance.
        paces = [pace]
    trip = _trip(edge, unit, pace, paces, move)
    tested = brave_terrain(ground, unit, trip.pace, move.ids, move.end_marks)
    ground.settle(rule_id, unit, move, "arrives", 0.0)
    unit.send("field")
    game.state.mark(unit, st.CANNOT_MOVE)
    yield from count_as_moved(game, trip)
    yield from come_to_grief(game, tested)
    if arrived := heir_of(unit, members):
        yield from face_the_enemy(ground, arrived)


def _trip(edge: Edge, unit: Unit, pace: Pace, paces: list[Pace], move: Move) -> Trip:
    """The model that ends furthest on sets the distance, and a vehicle's speed is the least that covers it."""
    size = unit.models[0].profile.size
    furthest = max([edge.gap_to(pose[:2]) for pose in move.poses]) + (size.length or size.diameter) / 2
    inches = min(pace.inches, round(furthest, 3))
    return Trip(unit, next(each for each in paces if each.inches >= inches) if unit.is_hull else pace, inches)


def enter(ground: Ground, unit: Unit, rule_id: str = "reserves") -> Step[None]:
    return come_on(Edge(ground, ground.forwards(unit.side)), rule_id, unit)


def weigh_waiting(game: Battle, odds: Odds, unit: Unit) -> Prospect:
    """Coming on late near the enemy suits a slow squad that fights at close quarters, and no other."""
    is_slow = max([pace.inches for pace in _paces(game, unit)]) <= 6
    suits = is_slow and not unit.passengers and fighting_range(game, odds, unit) <= 24
    return Prospect(later=0.12 * unit.worth if suits else -0.1 * unit.worth, distance=1e6)


@rule("outflank", needs=("reserves", "tabletop"))
class Outflank(Rule):
    """Infiltrators and scouts in reserve may come on from a short edge: the left on 1-2,
    the right on 3-4, else either.
    """

    chooses_on: Target = 5
    """Lower rolls are shared between the left and the right."""

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        riders = unit.passengers if unit.passengers and unit.profile.role == "transport" else unit
        if (unit.shared | riders.shared).isdisjoint((q.INFILTRATE, q.SCOUTS)):
            return usual
        hold = partial(hold_back, game, self.id, unit, self.id)
        return (*usual, Action("outflank", "Outflank", hold, lambda odds: weigh_waiting(game, odds, unit)))

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        return (Action("move-on", "Outflank", partial(self._arrive, game, unit)),) if unit.entry == self.id else usual

    def _arrive(self, game: Battle, unit: Unit) -> Step[None]:
        ground = ground_of(game)
        flanks = [
            Option("flank", Edge(ground, ground.forwards(unit.side) + turn), name)
            for name, turn in (("Left", -90), ("Right", 90))
        ]
        rolled = game.roll(rolls.OUTFLANK, unit, unit.id).total
        allowed = flanks if rolled >= self.chooses_on else [flanks[2 * rolled > self.chooses_on]]

        def foresight(odds: Odds) -> list[Prospect]:
            return [max(_weigh(flank.value, unit, _paces(game, unit)[-1], odds), key=roughly) for flank in allowed]

        edge = yield from Choose(self.id, unit.side, "flank", allowed, unit=unit.id, foresight=foresight)
        yield from come_on(edge, self.id, unit)

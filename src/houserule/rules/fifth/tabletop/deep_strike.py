"""Reserves that drop onto the table, and what can go wrong."""

from collections.abc import Callable, Sequence
from functools import partial

from houserule.engine.adding import sum
from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.prospects import Foresight, Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, DiceCount, Rule, Target, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Did
from houserule.rules.common.leeway import Marker
from houserule.rules.common.placing import why_aloft
from houserule.rules.common.prospecting import landing_points, roughly
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import fighting_range
from houserule.rules.fifth.casualties import destroy
from houserule.rules.fifth.events import DeepStruck
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.reserves import hold_back
from houserule.rules.fifth.state import CRUISING_SPEED, Unit
from houserule.rules.fifth.subjects import Pace
from houserule.rules.fifth.tabletop.arrivals import weigh_waiting
from houserule.rules.fifth.tabletop.facing import face_the_enemy
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.outlook import Outlook
from houserule.rules.fifth.tabletop.rough_ground import brave_terrain, come_to_grief
from houserule.rules.fifth.tabletop.second_looks import look_again
from houserule.rules.fifth.tabletop.sighting import astray
from houserule.table.compass import cosine, sine
from houserule.table.table import Move
from houserule.table.terrain import DANGEROUS, DIFFICULT, Area, Point

DROPPING = Pace("deep-strike", 12, flies=True, band=CRUISING_SPEED)
MISHAP_COST = 0.7
"""Of the squad's worth: a third of mishaps lose it all, and the rest lose it a turn or two."""
MOST_SAMPLED = 12
SCATTERS = tuple(zip(range(0, 360, 45), (5, 9) * 4, strict=True))
"""Degrees and inches that stand for all the ways to stray."""


def whole_table(ground: Ground) -> Area:
    return Area(0, 0, ground.width, ground.depth, ground.keep_off)


def can_land(ground: Ground, unit: Unit, point: Point) -> bool:
    """Whether the first model could stand there."""
    return not ground.table.check_placement(unit.ids[:1], [(*point, 0.0, 0)], whole_table(ground), 2.0)


def landing_spots(ground: Ground, unit: Unit) -> list[Point]:
    """Before and behind each enemy squad, on the objectives, and in the middle of the table."""
    offsets = (14, -9, 7, -6) if could_charge_on_landing(ground.game, unit) else (14, -9)
    points = landing_points(ground, unit.side, ground.game.state.squads(1 - unit.side), offsets)
    return [point for point in points if can_land(ground, unit, point)]


def choose_point(
    rule_id: str,
    unit: Unit,
    points: Sequence[Point],
    is_legal: Callable[[Point], bool],
    foresight: Foresight,
    owner: int,
) -> Step[Point]:
    def objection(paths: list[list[Pose]]) -> str | None:
        return why_aloft(paths) if is_legal(paths[0][0][:2]) else f"{rule_id}: the unit could not land there."

    options = [Option("place", point) for point in points]
    marker = partial(Marker, unit.name)
    choice = yield from Place(
        rule_id, owner, "landing", options, 1, objection, unit=unit.id, foresight=foresight, about=marker
    )
    return choice.paths[0][0][:2] if isinstance(choice, Drawn) else choice


def count_as_dropped(game: Battle, unit: Unit, acts_freely: bool = False) -> None:
    """Unless it acts freely, a squad may then only shoot or run, until the end of its owner's turn."""
    if not acts_freely:
        _mark_as_dropped(game, unit)
    if unit.is_vehicle:
        unit.band, unit.speed = DROPPING.band, DROPPING.inches


def _mark_as_dropped(game: Battle, unit: Unit) -> None:
    until = game.state.own_turn(unit.side)
    for status in (st.MOVED, st.DEEP_STRUCK, st.CANNOT_MOVE):
        unit.statuses.grant(status, until)
    if not game.ask.charges_after_deep_strike(unit, False):
        unit.statuses.grant(st.CANNOT_CHARGE, until)


def could_charge_on_landing(game: Battle, unit: Unit) -> bool:
    before = dict(unit.statuses)
    with game.supposing:
        _mark_as_dropped(game, unit)
        may_charge = game.ask.may_charge(unit, True)
    unit.statuses.load(before)
    return may_charge


def _weigh_dropping(game: Battle, odds: Odds, unit: Unit) -> Prospect:
    """A squad that may charge as it lands, and that is best in melee, is spared the walk under fire."""
    if could_charge_on_landing(game, unit) and fighting_range(game, odds, unit) <= 12:
        return Prospect(later=0.2 * unit.worth, distance=1e6)
    return weigh_waiting(game, odds, unit)


def touch_down(ground: Ground, rule_id: str, unit: Unit, move: Move, acts_freely: bool = False) -> Step[None]:
    game = ground.game
    move = yield from game.ask.form_up(unit, move)
    # Only real terrain is a danger to land in, even for a squad that always moves as if in it.
    marks = [DANGEROUS if met & DIFFICULT else met for met in move.end_marks]
    tested = brave_terrain(ground, unit, DROPPING, move.ids, marks)
    ground.settle(rule_id, unit, move, "deep strikes", 0.0)
    unit.send("field")
    count_as_dropped(game, unit, acts_freely)
    yield from face_the_enemy(ground, unit)
    yield from come_to_grief(game, tested)


class Drop:
    """One squad's coming down."""

    def __init__(self, ground: Ground, unit: Unit) -> None:
        self.ground, self.unit = ground, unit
        self.points = landing_spots(ground, unit)
        self._prospects: list[Prospect] = []

    def prospects(self, odds: Odds) -> list[Prospect]:
        """The chance of a mishap is sampled round the most promising spots. The rest are taken to be bad."""
        if not self._prospects:
            game, unit = self.ground.game, self.unit
            way = reach.HURRIED if unit.is_hull else reach.MOVED
            may_charge = could_charge_on_landing(game, unit)
            seen = Outlook(self.ground, odds, unit).at(self.points, [way] * len(self.points), may_charge=may_charge)
            stays = odds.chance(game.shape(rolls.DEEP_STRIKE, unit))

            def risking(prospect: Prospect, mishap: float) -> Prospect:
                return prospect._replace(spends=mishap * (MISHAP_COST * unit.worth + prospect.deals))

            sampled = look_again(
                seen, lambda at: risking(seen[at], self._mishap_chance(self.points[at], stays)), MOST_SAMPLED
            )
            self._prospects = [each if at in sampled else risking(each, 0.6) for at, each in enumerate(seen)]
        return self._prospects

    def _mishap_chance(self, point: Point, stays: float) -> float:
        (x, y), ask, ahead = point, self.ground.game.ask, self.ground.forwards(self.unit.side)
        strays = [(x + inches * cosine(ahead + turn), y + inches * sine(ahead + turn)) for turn, inches in SCATTERS]
        on_target, *astray = [ask.landing(self.unit, *spot) is None for spot in (point, *strays)]
        return stays * on_target + (1 - stays) * sum(astray) / len(astray)

    def best(self, odds: Odds) -> Prospect:
        return max(self.prospects(odds), key=roughly, default=Prospect())

    def make(self) -> Step[None]:
        ground, unit, game = self.ground, self.unit, self.ground.game
        if not self.points:
            return
        point = yield from choose_point(
            DeepStrike.id, unit, self.points, partial(can_land, ground, unit), self.prospects, unit.side
        )
        if not game.roll(rolls.DEEP_STRIKE, unit, unit.id).passed:
            point = astray(
                ground, unit, point, game.roll(rolls.DEEP_STRIKE_DISTANCE, unit, unit.id).total, DeepStrike.id
            )
        move = game.ask.landing(unit, *point)
        game.emit(DeepStruck(DeepStrike.id, unit.id, move is not None))
        yield from touch_down(ground, DeepStrike.id, unit, move) if move else game.ask.suffer_mishap(unit)


@rule("deep-strike", needs=("reserves", "tabletop"))
class DeepStrike(Rule):
    """From reserve, one model lands, scattering 2D6" two times in three, and the rest ring it.
    They may only shoot or run.
    """

    on_target: Target = 5
    scatter_dice: DiceCount = 2

    def deep_strike_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.needing(self.on_target)

    def deep_strike_distance_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(dice=self.scatter_dice)

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if q.DEEP_STRIKE not in unit.shared:
            return usual
        hold = partial(hold_back, game, self.id, unit, self.id)
        return (*usual, Action("deep-strike", "Deep strike", hold, lambda odds: _weigh_dropping(game, odds, unit)))

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if unit.entry != self.id:
            return usual
        drop = Drop(ground_of(game), unit)
        return (Action("drop", "Deep strike now", drop.make, drop.best),)

    def landing(self, game: Battle, unit: Unit, x: float, y: float) -> Move | None:
        ground = ground_of(game)
        move = ground.table.plan_rings(unit.ids, x, y, ground.forwards(unit.side))
        return None if ground.table.check_placement(move.ids, move.poses, whole_table(ground), 1e3) else move


@rule("mishap", needs="deep-strike")
class Mishap(Rule):
    """Deep strikers that cannot land are destroyed on 1-2, placed by the enemy on 3-4, and delayed on 5-6."""

    destroyed_up_to: Count = 2
    misplaced_up_to: Count = 4

    def suffer_mishap(self, game: Battle, unit: Unit) -> Step[None]:
        ground = ground_of(game)
        result = game.roll(rolls.MISHAP, unit, unit.id).total
        if result <= self.destroyed_up_to:
            destroy(game, self.id, unit)
            return

        def fits(point: Point) -> bool:
            with game.supposing:
                return game.ask.landing(unit, *point) is not None

        corners = [
            ground.seen_by(unit.side, ground.width * x, ground.depth * y) for x in (0.07, 0.5, 0.93) for y in (0.1, 0.9)
        ]
        points = list(filter(fits, corners)) if result <= self.misplaced_up_to else []
        if not points:
            game.emit(Did(self.id, unit.id, "is delayed"))
            return

        def foresight(odds: Odds) -> list[Prospect]:
            """What is bad for the squad is good for the enemy who chooses."""
            seen = Outlook(ground, odds, unit).at(points, [reach.MOVED] * len(points), may_charge=False)
            return [Prospect(each.risks, each.deals, -each.progress, -each.later) for each in seen]

        point = yield from choose_point(self.id, unit, points, fits, foresight, 1 - unit.side)
        move = game.ask.landing(unit, *point)
        assert move
        game.emit(Did(self.id, unit.id, "is misplaced"))
        yield from touch_down(ground, self.id, unit, move)

"""The missions that are won by holding ground."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Annotated

from houserule.engine.adding import sum
from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Between, Count, Inches, Rule, rule
from houserule.engine.splitmix import mix
from houserule.rules.common.field import distance
from houserule.rules.common.leeway import Marker
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import why_aloft
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import cover_worth
from houserule.rules.fifth.events import ObjectivePlaced
from houserule.rules.fifth.hooks import Battle, Scores
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.outlook import scores
from houserule.rules.fifth.tabletop.zones import zone_of
from houserule.table.terrain import Area, Point

GRID = 6
MOST_CANDIDATES = 8


@rule("scoring", needs="tabletop")
class Scoring(Rule):
    """Troops, but not vehicles or swarms, hold an objective within 3" if no enemy unit is as near."""

    within: Inches = 3

    def is_scoring(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or (unit.profile.role == "troops" and can_ever_score(unit))

    def scores(self, game: Battle, mission: str, usual: Scores) -> Scores:
        if game.setup.stated or game.setup.written:
            return usual
        holders = ground_of(game).holders()
        return (float(holders.count(0)), float(holders.count(1))) if holders else usual


def can_ever_score(unit: Unit) -> bool:
    return not unit.is_vehicle and q.SWARM not in unit.own


def _circles(ground: Ground) -> Iterable[tuple[Point, float]]:
    radii = ground.written.radii if ground.written else [ground.game.rules[Scoring].within] * len(ground.objectives)
    return zip(ground.objectives, radii, strict=False)


def holders(ground: Ground) -> list[int | None]:
    return [_holder_of(ground, objective, radius) for objective, radius in _circles(ground)]


def is_on_objective(ground: Ground, unit: Unit) -> bool:
    return any(ground.table.gap_to(unit.ids, *objective) <= radius for objective, radius in _circles(ground))


def _holder_of(ground: Ground, objective: Point, radius: float) -> int | None:
    near = ground.squads_among(ground.table.within(*objective, radius))
    squads = [unit for unit in near if st.FALLING_BACK not in unit.statuses]
    is_held = len({unit.side for unit in squads}) == 1 and any(scores(ground.game, unit) for unit in squads)
    return squads[0].side if is_held else None


def _sites(ground: Ground) -> list[Point]:
    """Where a player who draws no point of their own may put an objective."""
    across, along = range(GRID, int(ground.width), GRID), range(GRID, int(ground.depth), GRID)
    return [(float(x), float(y)) for x in across for y in along] + ground.shelters


def check_objectives(ground: Ground) -> None:
    """Raises HouseruleError if a mission that may be played has nowhere to put its objectives."""
    game = ground.game
    if ground.written:
        if ground.objectives and Scoring not in game.rules:
            raise ground.written.mission.refusal(f"with {Scoring.id!r} switched off, nobody can hold an objective.")
        return
    sites = [site for site in _sites(ground) if ground.is_clear_ground(*site)]

    def is_played(mission: type[Rule]) -> bool:
        return mission in game.rules and game.setup.mission in (None, "", mission.id)

    def refusal(rule_id: str, what: str) -> HouseruleError:
        return HouseruleError(f"the table {ground.table.layout.name!r} has no room for {what}.", place=rule_id)

    seize, capture = game.rules[SeizeGround], game.rules[CaptureAndControl]
    if is_played(SeizeGround) and all(_from_edge(ground, site) < seize.from_edge for site in sites):
        raise refusal(seize.id, f'an objective {seize.from_edge:g}" from its edges')
    for deployment in game.ask.deployments(None, ()) if is_played(CaptureAndControl) else ():
        zones = [deployment.zone(ground, side) for side in (0, 1)]
        ours, theirs = ([at for at in sites if _is_in(zone, at)] for zone in zones)
        if not any(distance(one, other) > capture.apart for one in ours for other in theirs):
            raise refusal(capture.id, f'objectives {capture.apart:g}" apart in the {deployment.name} zones')


def _from_edge(ground: Ground, point: Point) -> float:
    x, y = point
    return min(x, y, ground.width - x, ground.depth - y)


def _is_in(zone: Area, point: Point) -> bool:
    x, y = point
    is_inside = zone.left < x < zone.right and zone.bottom < y < zone.top
    return is_inside and not any(distance(point, hole[:2]) < hole[2] for hole in zone.holes)


def _place_objective(ground: Ground, rule_id: str, side: int, why_not: Callable[[Point], str | None]) -> Step[None]:
    """Candidates come in an order that the seed shuffles, so that battles differ. With no room, there is one fewer."""
    game = ground.game
    sheltered = ground.shelters
    stream = mix(game.setup.seed % 2**64, len(ground.objectives))
    shuffled = sorted(enumerate(_sites(ground)), key=lambda each: mix(stream, each[0]))

    def objection(point: Point) -> str | None:
        return why_not(point) or (None if ground.is_clear_ground(*point) else f"{rule_id}: it must be on open ground.")

    points = list(islice((point for _, point in shuffled if not objection(point)), MOST_CANDIDATES))
    if not points:
        return

    def judge(paths: list[list[Pose]]) -> str | None:
        return why_aloft(paths) or objection(paths[0][0][:2])

    def foresight(odds: Odds) -> list[Prospect]:
        holders = [unit for unit in game.state.armies[side] if scores(game, unit)]
        spared = sum([cover_worth(game, odds, unit) for unit in holders[:1]])
        return [Prospect(risks=-spared * (point in sheltered)) for point in points]

    options = [Option("place", point) for point in points]
    choice = yield from Place(
        rule_id, side, "objective", options, 1, judge, foresight=foresight, about=lambda: Marker("Objective")
    )
    x, y = choice.paths[0][0][:2] if isinstance(choice, Drawn) else choice
    ground.objectives.append((x, y))
    game.emit(ObjectivePlaced(rule_id, side, x, y))


@rule("seize-ground", needs="scoring")
class SeizeGround(Rule):
    """The players place D3+2 objectives in turn, 12" from the edges and each other. Whoever holds most wins."""

    apart: Inches = 12
    from_edge: Inches = 12
    die: Annotated[int, Between(1, 6)] = 3
    """With 1, the number of objectives is fixed."""
    plus: Count = 2

    def missions(self, game: Battle, nothing: None, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, self.id)

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(15, self.id, self._place))

    def _place(self, game: Battle) -> Step[None]:
        if game.state.mission != self.id:
            return
        ground = ground_of(game)

        def why_not(point: Point) -> str | None:
            if _from_edge(ground, point) < self.from_edge:
                return f'{self.id}: it must be {self.from_edge:g}" from the edges.'
            is_near = any(distance(point, other) < self.apart for other in ground.objectives)
            return f'{self.id}: it must be {self.apart:g}" from the others.' if is_near else None

        count = game.roll(rolls.OBJECTIVES.but(sides=self.die, modifier=self.plus), None).total
        first = game.roll_off(rolls.ROLL_OFF)
        for index in range(count):
            yield from _place_objective(ground, self.id, (first + index) % 2, why_not)


@rule("capture-and-control", needs=("scoring", "setup"))
class CaptureAndControl(Rule):
    """Each player places an objective in their own zone, over 24" from the other. Whoever holds most wins."""

    apart: Inches = 24

    def missions(self, game: Battle, nothing: None, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, self.id)

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(22, self.id, self._place))

    def _place(self, game: Battle) -> Step[None]:
        if game.state.mission != self.id:
            return
        ground = ground_of(game)
        for side in (game.state.active, 1 - game.state.active):
            theirs = zone_of(ground, 1 - side)
            others = ground.objectives or [
                site for site in _sites(ground) if _is_in(theirs, site) and ground.is_clear_ground(*site)
            ]
            yield from _place_objective(ground, self.id, side, partial(self._why_not, zone_of(ground, side), others))

    def _why_not(self, zone: Area, others: list[Point], point: Point) -> str | None:
        """`others` is where the other objective is or could go, so the first must leave room for the second."""
        if not _is_in(zone, point):
            return f"{self.id}: it must be in its owner's deployment zone."
        is_near = all(distance(point, other) <= self.apart for other in others)
        return f'{self.id}: it must be over {self.apart:g}" from the other.' if is_near else None

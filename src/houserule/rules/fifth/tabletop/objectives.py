"""The missions that are won by holding ground."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Inches, Rule, rule
from houserule.engine.splitmix import mix
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.events import ObjectivePlaced
from houserule.rules.fifth.hooks import Battle, Scores
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.deployment import cover_points
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.outlook import scores
from houserule.rules.fifth.tabletop.sighting import distance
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
        ground = ground_of(game)
        holders = [holder_of(ground, objective) for objective in ground.objectives]
        return (float(holders.count(0)), float(holders.count(1))) if holders else usual


def can_ever_score(unit: Unit) -> bool:
    return not unit.is_vehicle and q.SWARM not in unit.own


def holder_of(ground: Ground, objective: Point) -> int | None:
    near = ground.squads_among(ground.table.within(*objective, ground.game.rules[Scoring].within))
    squads = [unit for unit in near if st.FALLING_BACK not in unit.statuses]
    is_held = len({unit.side for unit in squads}) == 1 and any(scores(ground.game, unit) for unit in squads)
    return squads[0].side if is_held else None


def _place_objective(ground: Ground, rule_id: str, side: int, why_not: Callable[[Point], str | None]) -> Step[None]:
    """Candidates come in an order that the seed shuffles, so that battles differ. With no room, there is one fewer."""
    game = ground.game
    sheltered = cover_points(ground)
    grid = [
        (float(x), float(y)) for x in range(GRID, int(ground.width), GRID) for y in range(GRID, int(ground.depth), GRID)
    ]
    stream = mix(game.setup.seed % 2**64, len(ground.objectives))
    shuffled = sorted(enumerate(grid + sheltered), key=lambda each: mix(stream, each[0]))

    def objection(point: Point) -> str | None:
        return why_not(point) or (None if ground.is_clear_ground(*point) else f"{rule_id}: it must be on open ground.")

    points = list(islice((point for _, point in shuffled if not objection(point)), MOST_CANDIDATES))
    if not points:
        return

    def judge(paths: list[list[Pose]]) -> str | None:
        return objection(paths[0][0][:2])

    def foresight(_: object) -> list[Prospect]:
        return [Prospect(risks=-float(point in sheltered)) for point in points]

    choice = yield from Place(
        rule_id, side, "objective", [Option("place", point) for point in points], 1, judge, foresight=foresight
    )
    x, y = choice.paths[0][0][:2] if isinstance(choice, Drawn) else choice
    ground.objectives.append((x, y))
    game.emit(ObjectivePlaced(rule_id, side, x, y))


@rule("seize-ground", needs="scoring")
class SeizeGround(Rule):
    """The players place D3+2 objectives in turn, 12" from the edges and each other. Whoever holds most wins."""

    apart: Inches = 12

    def missions(self, game: Battle, nothing: None, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, self.id)

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(15, self.id, self._place))

    def _place(self, game: Battle) -> Step[None]:
        if game.state.mission != self.id:
            return
        ground = ground_of(game)

        def why_not(point: Point) -> str | None:
            x, y = point
            nearest = min(
                x, y, ground.width - x, ground.depth - y, *(distance(point, each) for each in ground.objectives)
            )
            return (
                f'{self.id}: it must be {self.apart:g}" from the edges and the others.'
                if nearest < self.apart
                else None
            )

        count, first = game.roll(rolls.OBJECTIVES, None).total, game.roll_off(rolls.ROLL_OFF)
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
            yield from _place_objective(ground, self.id, side, partial(self._why_not, ground, zone_of(ground, side)))

    def _why_not(self, ground: Ground, zone: Area, point: Point) -> str | None:
        x, y = point
        in_hole = any(distance(point, hole[:2]) < hole[2] for hole in zone.holes)
        if in_hole or not (zone.left < x < zone.right and zone.bottom < y < zone.top):
            return f"{self.id}: it must be in its owner's deployment zone."
        is_near = any(distance(point, other) <= self.apart for other in ground.objectives)
        return f'{self.id}: it must be over {self.apart:g}" from the other.' if is_near else None

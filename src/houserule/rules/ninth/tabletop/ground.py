"""The table of one battle, and what can be measured and seen on it."""

from abc import ABC
from collections.abc import Mapping, Sequence

from houserule.engine.decisions import Pose
from houserule.engine.rules import Count, Inches, Rule, rule
from houserule.rules.common.field import Field, ids_of, layout_of
from houserule.rules.common.mission_map import clear_of
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.space import Sighting, Space
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.tabletop.shelter import ShelterMap
from houserule.rules.ninth.tabletop.terrain import ALWAYS_BARRED
from houserule.rules.ninth.traits import DEFENSIBLE, DENSE, HEAVY, LIGHT, LINE
from houserule.table.table import Move
from houserule.table.terrain import IMPASSABLE, SOLID, VEIL, Area, Body, Gait, Point

WIDTH, DEPTH = 60.0, 44.0
LARGE_ARMY, LARGE_WIDTH = 2000, 90.0
"""An army of more points than that is played on a wider table."""
MARKERS = ((30, 6), (30, 38), (12, 22), (30, 22), (48, 22))
"""On a table of the usual size, and in proportion on another."""
MOVING = "move"
"""The rule that forbids what no move may do."""
_COVER = LIGHT | HEAVY | DEFENSIBLE | LINE
_SLACK = 1e-6
HAIR = 1e-4
"""A model at exactly a range is within it, so one that must be beyond it keeps this much further off."""


@rule("coherency", needs="measure")
class Coherency(Rule):
    """A unit ends its moves as one group, each model within 2" of another, or of two if there are six or more."""

    gap: Inches = 2
    two_mates_from: Count = 6


@rule("engagement", essential=True)
class Engagement(Rule):
    """A model within 1" of an enemy is engaged."""

    range: Inches = 1

    def engagement_range(self, game: Battle, nothing: None, usual: float) -> float:
        return self.range


def _body(model: Model) -> Body:
    size, unit = model.profile.size, model.unit
    is_aloft = q.AIRCRAFT in unit.keywords
    blocks = not q.BIG.isdisjoint(model.profile.keywords) and not is_aloft
    return Body(unit.side, size.diameter / 2, size.height, size.length, size.width, blocks, is_aloft)


class Ground(Field, Space, ABC):
    """Impassable pieces that would bury an objective marker are left off."""

    moving = MOVING

    def __init__(self, game: Battle, units: list[Unit]) -> None:
        self.game = game
        is_large = any(army.points > LARGE_ARMY for army in game.setup.armies)
        layout = layout_of(game, LARGE_WIDTH if is_large else WIDTH, DEPTH)
        markers = [(x * layout.width / WIDTH, y * layout.depth / DEPTH) for x, y in MARKERS]
        layout = layout if game.setup.written else clear_of(layout, markers)
        with game.supposing:
            marks = [
                game.ask.terrain_traits((p.kind, p.height), p.marks & (SOLID | IMPASSABLE)) for p in layout.terrain
            ]
            self.keep_off = game.ask.engagement_range(None, 0.0)
        super().__init__(game, layout, [_body(model) for unit in units for model in unit.roster], marks)
        self.objectives = markers
        self.shelter = ShelterMap(layout.terrain, marks)
        self.shares_seen: tuple[dict[Point, float], dict[Point, float]] = {}, {}
        """What each side's bot has worked out about places to deploy."""
        self._coherency = game.rules[Coherency] if Coherency in game.rules else Coherency(1e3, 10**6)

    def mates(self, unit: Unit) -> int:
        return 2 if len(unit.ids) >= self._coherency.two_mates_from else 1

    def gait(self, unit: Unit, slips: bool = False) -> Gait:
        ask = self.game.ask
        flies, barred = ask.flies(unit, False), ask.barred_terrain(unit, ALWAYS_BARRED)
        return Gait(flies, self.keep_off, barred, self._coherency.gap, mates=self.mates(unit), slips=slips)

    def is_coherent(self, unit: Unit) -> bool:
        return len(unit.ids) < 2 or self.table.is_coherent(unit.ids, self._coherency.gap, self.mates(unit))

    def plan_disembark(self, ids: list[int], hull: Model, within: float, point: Point, mates: int) -> Move:
        return self.table.plan_disembark(ids, hull.id, within, *point, self.keep_off, mates, self._coherency.gap)

    def would_cohere(self, unit: Unit, poses: list[Pose]) -> bool:
        trial = self.table.copy()
        for body, pose in zip(unit.ids, poses, strict=True):
            trial.put(body, pose)
        return trial.is_coherent(unit.ids, self._coherency.gap, self.mates(unit))

    @property
    def spacing(self) -> float:
        """Between the bases of a unit that is set down for its owner."""
        return min(0.6, self._coherency.gap / 2)

    def stragglers(self, unit: Unit) -> list[Model]:
        if self.is_coherent(unit):
            return []
        models = self.game.state.models
        return [
            models[body]
            for body in self.table.stragglers(unit.ids, self._coherency.gap, self._coherency.two_mates_from)
        ]

    def put_back(self, model: Model) -> bool:
        """Where it fell if it can, or else beside a comrade. It engages no enemy that its unit does not."""
        unit, table = model.unit, self.table
        x, y, _, facing = table.pose(model.id)
        area = Area(0, 0, self.width, self.depth, 0.0, barred=self.gait(unit).barred)
        others = [body for each in self.game.state.fielded(1 - unit.side) if each not in unit.foes for body in each.ids]
        mates = min(len(unit.ids), 1 + (len(unit.ids) + 1 >= self._coherency.two_mates_from))
        for aim in ((x, y), table.centre(unit.ids), *(table.pose(body)[:2] for body in unit.ids)):
            if move := table.plan_formation([model.id], *aim, facing, area, 0.1):
                table.apply(move)
                near = sum([gap <= self._coherency.gap for gap in table.gaps(unit.ids, [model.id])])
                if near >= mates and (not others or table.gap([model.id], others) > self.keep_off + HAIR):
                    return True
                table.remove(model.id)
        return False

    def casualty_order(self, unit: Unit, attacker: Unit) -> list[Model]:
        if unit.where != "field":
            return unit.models[::-1]
        source = self.table.pose((attacker.models or attacker.roster)[0].id)[:2]
        models = self.game.state.models
        return [
            models[body] for body in self.table.removal_order(unit.ids, *source, self._coherency.gap, self.mates(unit))
        ]

    def by_distance(self, unit: Unit, others: Sequence[Unit]) -> list[tuple[float, Unit]]:
        return self.nearest_first(unit.transport.ids if unit.transport else unit.ids, others)

    def reach_to(self, unit: Unit, target: Unit) -> float:
        """The range at which a unit engages a target, which is longer across a defence line."""
        if LINE not in [traits & LINE for traits in self.cover(target, unit).values()]:
            return self.keep_off
        return self.game.ask.reach_across_line(target, self.keep_off)

    def reckon(self, unit: Unit, charged: Sequence[Unit] = ()) -> None:
        """Only a charge starts a fight across a defence line."""
        foes = []
        for gap, enemy in self.nearest_first(unit.ids, self.game.state.fielded(1 - unit.side)):
            if gap <= self.keep_off + _SLACK:
                foes.append(enemy)
            elif enemy in unit.foes or enemy in charged:
                foes += [enemy] * (gap <= max(self.reach_to(unit, enemy), self.reach_to(enemy, unit)) + _SLACK)
        self.game.state.engage(unit, foes)

    def _unveiled(self, target: Unit) -> int:
        return 0 if self.game.ask.is_obscured_by_ruins(target, False) else VEIL

    def sees(self, unit: Unit, target: Unit) -> bool:
        return self.table.can_see(unit.ids, target.ids, self._unveiled(target))

    def sighting(self, unit: Unit, target: Unit, firers: list[Model] | None = None) -> Sighting:
        ids = ids_of(firers) if firers else unit.ids
        sees, screened, marks = self.table.lines(ids, target.ids, DENSE, self._unveiled(target))
        return Sighting(self.table.gaps(ids, target.ids), sees, screened, self._cover(target, marks))

    def ranges_in_sight(
        self, unit: Unit, target: Unit, sighting: Sighting, firers: list[Model] | None = None
    ) -> Sequence[float]:
        if len(target.ids) < 2 or target.where != "field":
            return sighting.ranges
        return self.table.gaps_in_sight(ids_of(firers) if firers else unit.ids, target.ids, self._unveiled(target))

    def cover(self, unit: Unit, attacker: Unit) -> Mapping[int, int]:
        if not unit.is_foot:
            return {}
        return self._cover(unit, self.table.lines(attacker.ids[:1], unit.ids, 0, VEIL)[2])

    def _cover(self, unit: Unit, marks: list[int]) -> dict[int, int]:
        if not any(marks) or not self.game.ask.takes_cover(unit, False):
            return {}
        return {body: each & _COVER for body, each in zip(unit.ids, marks, strict=True) if each & _COVER}


def ground_of(game: Battle) -> Ground:
    """For rules that need the table, and so are asked only when there is one."""
    return game.state.space  # type: ignore[return-value]

"""The secondary objectives that score for ground."""

from houserule.engine.rules import Count, Inches, Rule, rule
from houserule.rules.common.field import distance
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.scoring import choosing, score
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.control import holders
from houserule.rules.ninth.tabletop.deployment import zone_depth
from houserule.rules.ninth.tabletop.ground import Ground, ground_of


@rule("supremacy", needs=("secondaries", "control"))
class Supremacy(Rule):
    """At each own turn's end: 2 or 3 for units in three or four quarters; 4 for two in the enemy's zone; or 3 for
    holding over half of the markers.
    """

    three_quarters: Count = 2
    four_quarters: Count = 3
    from_centre: Inches = 6
    linebreaker: Count = 4
    linebreaker_units: Count = 2
    domination: Count = 3

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        def expected(game: Battle, side: int) -> dict[str, float]:
            fast = sum([unit.models[0].profile.brackets[0].move >= 12 for unit in game.state.armies[side]])
            return {
                "domination": 2.2 * self.domination,
                "engage-on-all-fronts": 0.7 * fast * self.three_quarters,
                "linebreaker": 0.2 * fast * self.linebreaker,
            }

        return (*usual, choosing(self.id, 12, expected))

    def after_turn(self, game: Battle, side: int) -> None:
        if game.setup.stated:
            return
        ground, chosen = ground_of(game), game.state.players[side].points
        units = game.state.fielded(side)
        if "domination" in chosen and 2 * holders(ground).count(side) > len(ground.objectives):
            score(game, self.id, side, "domination", self.domination)
        if "engage-on-all-fronts" in chosen:
            quarters = len({self._quarter(ground, unit) for unit in units} - {None})
            score(
                game,
                self.id,
                side,
                "engage-on-all-fronts",
                {3: self.three_quarters, 4: self.four_quarters}.get(quarters, 0),
            )
        if "linebreaker" in chosen:
            line = ground.depth - zone_depth(ground)
            beyond = [
                unit
                for unit in units
                if q.AIRCRAFT not in unit.keywords and all(y - r >= line for _, y, r in _bases(ground, unit))
            ]
            score(game, self.id, side, "linebreaker", self.linebreaker * (len(beyond) >= self.linebreaker_units))

    def _quarter(self, ground: Ground, unit: Unit) -> tuple[bool, bool] | None:
        """The one that a unit is wholly in, clear of the centre."""
        middle = half_x, half_y = ground.width / 2, ground.depth / 2
        bases = _bases(ground, unit)
        is_clear = all(
            min(abs(x - half_x), abs(y - half_y), distance((x, y), middle) - self.from_centre) >= r for x, y, r in bases
        )
        quarters = {(x > half_x, y > half_y) for x, y, _ in bases}
        return quarters.pop() if is_clear and len(quarters) == 1 else None


def _bases(ground: Ground, unit: Unit) -> list[tuple[float, float, float]]:
    """Each model's centre as its own side sees the table, and its radius."""
    return [
        (
            *ground.seen_by(unit.side, *ground.table.pose(m.id)[:2]),
            (m.profile.size.diameter or m.profile.size.length) / 2,
        )
        for m in unit.models
    ]

"""The patch's general changes."""

from houserule.engine.decisions import Limit, Option, Step, Subset
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Count, Rule, rule
from houserule.rules.common.events import Did
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import FLAT_OUT_SPEED, Unit
from houserule.rules.fifth.subjects import Blow, Pace, Trip
from houserule.rules.fifth.tabletop.ground import ground_of
from houserule.rules.fifth.tabletop.movement import count_as_moved
from houserule.rules.fifth.tabletop.objectives import can_ever_score
from houserule.rules.fifth.tabletop.rough_ground import starts_rough, surely_slowed_to
from houserule.rules.fifth.vehicles import can_use_smoke, use_smoke, weigh_smoke


def _telling_paces(game: Battle, unit: Unit) -> list[Pace]:
    """The speeds that make a squad a harder target, and that it could have reached where it stands."""
    with game.supposing:
        paces = [pace for pace in game.ask.paces(unit, ()) if (unit.is_hull or pace.silent) and not pace.needs_road]
        if game.setup.stated or not paces or not starts_rough(ground_of(game), unit):
            return paces
        return [pace._replace(inches=surely_slowed_to(game, unit, pace)) for pace in paces if not pace.shuns_terrain]


def _gives_save(unit: Unit, pace: Pace) -> bool:
    return pace.silent and (not unit.is_hull or (pace.flies and pace.band == FLAT_OUT_SPEED))


@rule("defensive-action", needs="tabletop")
class DefensiveAction(Rule):
    """Before the first turn, the second player may count any units as having moved at speed, and may use smoke.

    That gives what speed gives a target, and costs nothing in the owner's own first turn. Smoke is used up.
    """

    def before_battle(self, game: Battle, nothing: None) -> Step[None]:
        side = 1 - game.state.active
        options: list[Option[tuple[Unit, Pace | None]]] = []
        limits = []
        for unit in game.state.squads(side):
            paces = _telling_paces(game, unit)
            limits.append(Limit(frozenset(range(len(options), len(options) + len(paces))), 1))
            options += [Option("defensive-speed", (unit, pace), f"{unit.name}: {pace.kind}") for pace in paces]
            if can_use_smoke(game, unit):
                options.append(Option("defensive-smoke", (unit, None), f"{unit.name}: smoke"))

        def foresight(odds: Odds) -> list[Prospect]:
            return [self._weigh(game, odds, *option.value) for option in options]

        for unit, pace in (yield from Subset(self.id, side, self.id, options, limits=limits, foresight=foresight)):
            what = f"counts as having moved ({pace.kind.replace('-', ' ')})" if pace else "uses smoke"
            game.emit(Did(self.id, unit.id, what))
            if pace:
                yield from count_as_moved(game, Trip(unit, pace, pace.inches))
            else:
                use_smoke(game, unit)

    def _weigh(self, game: Battle, odds: Odds, unit: Unit, pace: Pace | None) -> Prospect:
        if pace:
            saved = game.state.space.danger(odds, unit) / 3 if _gives_save(unit, pace) else 0.0
            return Prospect(risks=-0.01 * pace.inches - saved)
        smoke = weigh_smoke(game, odds, unit)
        is_wasted = any(_gives_save(unit, each) for each in _telling_paces(game, unit))
        return smoke._replace(risks=0.0) if is_wasted else smoke


@rule("scoring-hq", needs="scoring")
class ScoringHq(Rule):
    """HQ units hold objectives too, unless they are swarms or vehicles."""

    def is_scoring(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or (unit.profile.role == "hq" and can_ever_score(unit))


@rule("massive-trauma", replaces="instant-death")
class MassiveTrauma(Rule):
    """A blow that would kill outright costs two wounds, and none spills to the next model."""

    wounds: Count = 2
    times_toughness: Count = 2
    denies_feel_no_pain: bool = True

    def is_overwhelming(self, game: Battle, blow: Blow, usual: bool) -> bool:
        return usual or blow.strike.strength >= self.times_toughness * blow.victim.toughness

    def wounds_lost(self, game: Battle, blow: Blow, usual: int) -> int:
        return min(max(1, self.wounds), blow.victim.wounds) if blow.overwhelming else usual

    def allows_feel_no_pain(self, game: Battle, blow: Blow, usual: bool) -> bool:
        return usual and not (blow.overwhelming and self.denies_feel_no_pain)

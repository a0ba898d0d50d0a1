"""The stated space, in which someone simply says what the range, the cover and the facing are."""

from typing import NamedTuple

from houserule.engine.decisions import Step
from houserule.rules.common.reach import CLEAR, IN_COVER
from houserule.rules.fifth import rolls
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.markers import scatter
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.space import Aim, Glance, Sighting, Space, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT, Strike


class Stated(NamedTuple):
    """The answers, which hold between any two enemy squads."""

    range: float = 12.0
    cover: int = NO_SAVE
    covered: int | None = None
    """How many of the target's models have that cover, if not all."""
    sees: bool = True
    facing: int = FRONT
    glimpsed: bool = False
    under_marker: int = 1
    """The models under a template, or under a blast that does not scatter. One that scatters hits nobody."""
    through_terrain: bool = False
    """Whether a charge takes a terrain test."""
    coherent: bool = True


class StatedSpace(Space):
    """Every charge reaches, and every model in a melee may strike any unit of its foes."""

    stated = Stated()

    def save(self) -> dict[str, object]:
        return self.stated._asdict()

    def load(self, saved: dict[str, object]) -> None:
        self.stated = Stated(**saved)  # type: ignore[arg-type]

    def gap(self, models: list[Model], others: list[Model]) -> float:
        if not models or not others:
            return float("inf")
        return 0.0 if models[0].unit.side == others[0].unit.side else self.stated.range

    def is_coherent(self, unit: Unit) -> bool:
        return self.stated.coherent

    def stands_in_cover(self, unit: Unit) -> bool:
        return self.stated.cover < NO_SAVE and unit.side != self.game.state.active

    def targets(self, unit: Unit, enemies: list[Unit], reach: float, unseen: bool) -> list[Unit]:
        return enemies if self.stated.range <= reach and (unseen or self.stated.sees) else []

    def glances(self, unit: Unit, targets: list[Unit]) -> list[Glance]:
        stated = self.stated
        return [(stated.range, IN_COVER if stated.cover < NO_SAVE else CLEAR, stated.facing)] * len(targets)

    def sighting(self, unit: Unit, firers: list[Model], target: Unit) -> Sighting:
        stated = self.stated
        covered = len(target.squad) if stated.covered is None else stated.covered
        return Sighting(
            dict.fromkeys(firers, Aim(stated.range, stated.sees, stated.facing, stated.glimpsed)),
            [stated.cover if index < covered else NO_SAVE for index in range(len(target.squad))],
        )

    def blasts(self, strike: Strike, firers: list[tuple[Model, Aim]], blind: bool) -> list[Splash]:
        return self.templates(
            strike, [firer for firer in firers if not scatter(self.game, strike, firer[1].sees, blind)]
        )

    def templates(self, strike: Strike, firers: list[tuple[Model, Aim]]) -> list[Splash]:
        under = min(self.stated.under_marker, len(strike.target.squad))
        return [Splash(strike.target, under, aim.facing) for _, aim in firers]

    def explosion(self, model: Model) -> list[Splash]:
        if self.game.roll(rolls.EXPLOSION, model, model.unit.id).total < self.stated.range:
            return []
        enemies = self.game.state.squads(1 - model.unit.side)
        return [Splash(unit, min(self.stated.under_marker, len(unit.squad))) for unit in enemies]

    def charge_targets(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        return enemies

    def charge(self, unit: Unit, target: Unit) -> Step[tuple[list[Unit], bool]]:
        yield from ()
        return [target], self.stated.through_terrain

    def engaged(self, unit: Unit) -> dict[Model, tuple[Unit, ...]]:
        return dict.fromkeys(unit.squad, tuple(member for foe in unit.foes for member in foe.members))


def state_answers(game: Battle, stated: Stated) -> None:
    """Gives a game with a stated set-up its answers."""
    space = game.state.space
    if not isinstance(space, StatedSpace):
        raise TypeError("this game is not in the stated space")
    space.stated = stated

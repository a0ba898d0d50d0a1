"""How much room a model takes, and who fits side by side."""

from typing import Annotated

from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Count, Rule, Sides, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Profile
from houserule.rules.fifth.state import Model, Unit

Width = Annotated[int, Between(1, 20)]
_MOUNTED = frozenset((q.BEAST, q.BIKE, q.JETBIKE))


@rule("model-width", needs="hive-setup")
class ModelWidth(Rule):
    """Infantry is 1 wide, riders and beasts 2, monsters and light vehicles 3, armour 11 or 12 is 4, and heavier 5."""

    infantry: Width = 1
    mounted: Width = 2
    monstrous: Width = 3
    light_vehicle: Width = 3
    medium_vehicle: Width = 4
    heavy_vehicle: Width = 5
    light_armour: Count = 10
    medium_armour: Count = 12


@rule("too-wide", needs="engagement")
class TooWide(Rule):
    """A model too wide for an engagement cannot join it, and stays put that turn. Caught in a new one, it only defends
    itself and must leave; a vehicle is immobilised instead, and loses D3 weapons.
    """

    weapons_die: Sides = 3

    def weapons_jammed_roll(self, game: Battle, model: Model, usual: Roll) -> Roll:
        return usual.but(sides=self.weapons_die)


def width_of(game: Battle, profile: Profile) -> int:
    if ModelWidth not in game.rules:
        return 1
    widths = game.rules[ModelWidth]
    if profile.armour:
        best = max(profile.armour)
        if best <= widths.light_armour:
            return widths.light_vehicle
        return widths.medium_vehicle if best <= widths.medium_armour else widths.heavy_vehicle
    if q.MONSTROUS in profile.qualities:
        return widths.monstrous
    return widths.infantry if _MOUNTED.isdisjoint(profile.qualities) else widths.mounted


def foremost(unit: Unit) -> list[Model]:
    """A squad in the order in which it steps up by default: characters, and then the rarest models first."""
    if len(unit.groups) == 1:
        return unit.squad
    if not unit.order:
        for models in sorted(unit.groups.values(), key=lambda models: (not models[0].unit.is_character, len(models))):
            unit.order += models
    return unit.order

"""The questions that a game of The Forgotten puts to its rules."""

from collections.abc import Sequence
from typing import TypeAlias

from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, value
from houserule.rules.common.phases import Phase
from houserule.rules.forgotten.state import Model, Pace, Skirmish, Team
from houserule.rules.forgotten.subjects import Attack, Exchange, Intent, Pair, Sighting, Stance, Wielding
from houserule.table.station import Light, Limits

Battle: TypeAlias = Game[Skirmish, "ForgottenHooks"]


class ForgottenHooks(Hooks):
    # Stats and qualities

    @value
    def move(self, model: Model, usual: float) -> float:
        """Its Move, in inches."""
        return usual

    @value
    def shoot(self, attack: Attack, usual: int) -> int:
        """What the attacker's shots need."""
        return usual

    @value
    def cqc(self, model: Model, usual: int) -> int:
        """What it needs at close quarters, and to throw."""
        return usual

    @value
    def physique(self, model: Model, usual: int) -> int:
        """A rating from 1 to 9."""
        return usual

    @value
    def will(self, model: Model, usual: int) -> int:
        """What its shock tests need."""
        return usual

    @value
    def defence(self, attack: Attack, usual: int) -> int:
        """The target's rating, which an Attack is compared with."""
        return usual

    @value
    def quality(self, team: Team, usual: int) -> int:
        """What its quality tests need."""
        return usual

    @value
    def qualities(self, model: Model, usual: frozenset[str]) -> frozenset[str]:
        """Words such as "possessed"."""
        return usual

    @value
    def weapon_qualities(self, wielding: Wielding, usual: frozenset[str]) -> frozenset[str]:
        """Words such as "flashless"."""
        return usual

    @value
    def attack_rating(self, attack: Attack, usual: int) -> int:
        """The weapon's Attack."""
        return usual

    @value
    def rate(self, wielding: Wielding, usual: int) -> int:
        """The weapon's shots."""
        return usual

    @value
    def reach(self, wielding: Wielding, usual: float) -> float:
        """How far off the target of a gun or a grenade may be."""
        return usual

    @value
    def melee_reach(self, wielding: Wielding, usual: float) -> float:
        """The same at close quarters."""
        return usual

    # Sight

    @value
    def vision_arc(self, model: Model, usual: int) -> int:
        """How many degrees it sees."""
        return usual

    @value
    def light_on(self, sighting: Sighting, usual: Light) -> Light:
        """The light in which the target stands."""
        return usual

    @value
    def is_fogged(self, sighting: Sighting, usual: bool) -> bool:
        """Whether steam or fog spoils the view."""
        return usual

    @value
    def detection_range(self, sighting: Sighting, usual: float) -> float:
        """How far off the target can be seen."""
        return usual

    @value
    def senses_within(self, pair: Pair, usual: float) -> float:
        """How far off the target is detected with no need of sight; below 0 for not at all."""
        return usual

    @value
    def flashes(self, wielding: Wielding, usual: bool) -> bool:
        """Whether using the weapon shows the model."""
        return usual

    @value
    def may_shine(self, model: Model, usual: bool) -> bool:
        """Whether the light that it carries has any effect."""
        return usual

    # Actions

    @value
    def may_hold(self, team: Team, usual: bool) -> bool:
        """Whether it may reserve its action."""
        return usual

    @value
    def may_move(self, stance: Stance, usual: bool) -> bool:
        """Whether it may leave its place."""
        return usual

    @value
    def may_attack(self, stance: Stance, usual: bool) -> bool:
        """Whether it may attack in any way."""
        return usual

    @value
    def may_fire(self, stance: Stance, usual: bool) -> bool:
        """Whether it may shoot or throw."""
        return usual

    @value
    def may_fire_at(self, intent: Intent, usual: bool) -> bool:
        """Whether it may shoot or throw that weapon at that target, range and sight apart. Only patches are asked."""
        return usual

    @value
    def must_seek_cover(self, model: Model, usual: bool) -> bool:
        """Whether its move must end in cover, if it can."""
        return usual

    @value
    def paces(self, model: Model, usual: tuple[Pace, ...]) -> tuple[Pace, ...]:
        """The paces at which it may move."""
        return usual

    @value
    def allowance(self, stance: Stance, usual: float) -> float:
        """How far it may move."""
        return usual

    @value
    def limits(self, model: Model, usual: Limits) -> Limits:
        """The climbs, drops and jumps that it may try."""
        return usual

    @value
    def is_out_of_contact(self, model: Model, usual: bool) -> bool:
        """Whether it has lost touch with its team."""
        return usual

    # Attacks

    @value
    def ways(self, wielding: Wielding, usual: tuple[str, ...]) -> tuple[str, ...]:
        """The ways in which it may attack with the weapon."""
        return usual

    @value
    def shots(self, attack: Attack, usual: int) -> int:
        """How many shots that way of attacking has."""
        return usual

    @value
    def has_cover(self, attack: Attack, usual: bool) -> bool:
        """Whether cover counts against a shot."""
        return usual

    @value
    def range_band(self, attack: Attack, usual: int) -> int:
        """The flags CLOSE and LONG."""
        return usual

    @value
    def forces_shock(self, exchange: Exchange, usual: bool) -> bool:
        """Whether the target must take a shock test."""
        return usual

    # The order of play

    @value
    def turn_phases(self, _: None, usual: Sequence[Phase]) -> Sequence[Phase]:
        """The phases of a turn."""
        return usual

    @moment
    def team_named(self, team: Team) -> Step[None]:
        """By either player, before any test."""
        yield from ()

    @moment
    def team_activates(self, team: Team) -> Step[None]:
        """It is about to act or to hold."""
        yield from ()

    @moment
    def model_goes_out(self, model: Model) -> Step[None]:
        """It has left the map."""
        yield from ()

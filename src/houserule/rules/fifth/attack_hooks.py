"""What 5th edition asks of its rules about shots and blows. The other hooks are in hooks.py."""

# mypy: disable-error-code="empty-body"

from typing import TYPE_CHECKING

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.hooks import Hooks, moment, procedure, value
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.profiles import Profile, Weapon
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import (
    Blow,
    Charge,
    Damage,
    Defeat,
    Gunner,
    Outcome,
    Shelter,
    Shot,
    Strike,
    Wreckage,
)

if TYPE_CHECKING:
    from houserule.rules.fifth.space import Aim, Splash


class AttackHooks(Hooks):
    # Shooting

    @value
    def counts_as_moved(self, gunner: Gunner, usual: bool) -> bool:
        """Whether a model fires as one that has moved."""

    @value
    def fire_band(self, unit: Unit, usual: int) -> int:
        """The speed band that a vehicle fires as."""

    @value
    def guns_allowed(self, gunner: Gunner, usual: int) -> int:
        """How many weapons a model may fire."""

    @value
    def firers_allowed(self, unit: Unit, usual: int) -> int:
        """How many of its models may fire, as from a transport."""

    @value
    def bursts(self, shot: Shot, usual: int) -> int:
        """How many times over the weapon fires its shots; 0 if it cannot."""

    @value
    def may_fire(self, shot: Shot, usual: bool) -> bool:
        """Whether this weapon may fire at this target."""

    @value
    def fires_as_if_still(self, shot: Shot, usual: bool) -> bool:
        """Asked of a weapon whose bearer counts as having moved."""

    @value
    def shots(self, shot: Shot, usual: Amount) -> Amount:
        """Of one model, in all its bursts."""

    @value
    def weapon_range(self, shot: Shot, usual: float) -> float:
        """In inches."""

    @value
    def is_free_gun(self, shot: Shot, usual: bool) -> bool:
        """Whether it fires on top of the guns allowed."""

    @value
    def fires_alone(self, shot: Shot, usual: bool) -> bool:
        """Whether the model may fire nothing else."""

    @value
    def bars_assault(self, shot: Shot, usual: bool) -> bool:
        """Whether firing it forbids a charge this turn."""

    @value
    def needs_sight(self, weapon: Weapon, usual: bool) -> bool:
        """Whether the firer must see the target."""

    @value
    def ballistic_skill(self, strike: Strike, usual: int) -> int:
        """That of the firers."""

    @value
    def rerolls_scatter(self, strike: Strike, usual: bool) -> bool:
        """Whether a marker that scatters is rolled for again."""

    @procedure
    def land_markers(self, strike: Strike, firers: "list[tuple[Model, Aim]]", blind: bool) -> "list[Splash]":
        """Whom a blast or template hits, with one marker for each entry of `firers`."""
        space = self.game.state.space
        is_template = q.TEMPLATE in strike.weapon.qualities
        splashes: list[Splash] = space.templates(strike, firers) if is_template else space.blasts(strike, firers, blind)
        return splashes

    @value
    def stated_range(self, nothing: None, usual: float) -> float:
        """For `odds`: the range of a shot, where the rules leave players no say in it."""

    @value
    def stated_markers(self, nothing: None, usual: str) -> str:
        """For `odds`: a sentence on whom blasts and templates are taken to hit."""

    @value
    def marker_hits(self, strike: Strike, usual: float) -> float:
        """For prospects: the hits that one blast or template scores on its target, on average."""

    @value
    def marker_hits_on_firer(self, strike: Strike, usual: float) -> float:
        """For prospects: the same, on the squad that fires it or on that squad's transport."""

    @value
    def is_covered(self, shelter: Shelter, usual: bool) -> bool:
        """Whether enough of a squad is in cover for all of it to count."""

    @value
    def terrain_cover(self, shelter: Shelter, usual: int) -> int:
        """The save that a covered squad has from what covers it."""

    @moment
    def after_shooting(self, outcome: Outcome) -> Step[None]:
        """For each squad that one unit's shooting has hit, and that is still there."""

    # Any attack

    @value
    def strength(self, strike: Strike, usual: int) -> int:
        """That of the attack."""

    @value
    def toughness(self, profile: Profile, usual: int) -> int:
        """That of one kind of model."""

    @value
    def toughness_against(self, strike: Strike, usual: int) -> int:
        """That of the whole target, for the roll to wound."""

    @value
    def weapon_qualities(self, use: Shot | Strike, usual: frozenset[str]) -> frozenset[str]:
        """Those of a weapon as it is used."""

    @value
    def armour(self, strike: Strike, usual: int) -> int:
        """The armour value that it is rolled against."""

    @procedure
    def before_saves(self, wounds: list[tuple[Blow, int]]) -> Step[None]:
        """The target's chance to act between the rolls to wound and its saves."""
        yield from ()

    @value
    def ap(self, blow: Blow, usual: int) -> int:
        """That of the attack, against this victim."""

    @value
    def allows_armour(self, strike: Strike, usual: bool) -> bool:
        """False for an attack that never does, whatever its AP."""

    @value
    def armour_save(self, blow: Blow, usual: int) -> int:
        """Before AP."""

    @value
    def invulnerable_save(self, blow: Blow, usual: int) -> int:
        """The victim's; NO_SAVE for none."""

    @value
    def cover_save(self, strike: Strike, usual: int) -> int:
        """The target's, against this attack; NO_SAVE for none."""

    @value
    def obscured_save(self, unit: Unit, usual: int) -> int:
        """Of a vehicle that a rule, and no terrain, obscures."""

    @value
    def glimpsed_save(self, unit: Unit, usual: int) -> int:
        """Of a vehicle whose facing the firers cannot see."""

    @value
    def is_overwhelming(self, blow: Blow, usual: bool) -> bool:
        """Whether it is of the sort that kills outright."""

    @value
    def allows_feel_no_pain(self, blow: Blow, usual: bool) -> bool:
        """Whether the victim may roll to ignore it."""

    @value
    def wounds_suffered(self, blow: Blow, usual: int) -> int:
        """How many unsaved wounds each one counts as."""

    @value
    def wounds_lost(self, blow: Blow, usual: int) -> int:
        """What one unsaved wound takes off the model."""

    @value
    def damage_result(self, damage: Damage, usual: int) -> int:
        """The result on the damage table that a vehicle is to suffer."""

    @procedure
    def suffer_damage(self, damage: Damage) -> Step[None]:
        """Carries out a result on the damage table."""
        yield from ()

    @procedure
    def empty_transport(self, wreckage: Wreckage) -> Step[None]:
        """Gets the passengers out of a destroyed transport."""
        yield from ()

    @value
    def explosion_inside(self, transport: Model, usual: int) -> int:
        """The Strength of the hit on each passenger."""

    @value
    def lets_passengers_charge(self, transport: Unit, usual: bool) -> bool:
        """Whether those who get out after it has moved may assault."""

    @moment
    def after_bailing_out(self, wreckage: Wreckage) -> Step[None]:
        """The passengers of a destroyed transport are out."""

    @moment
    def after_casualties(self, outcome: Outcome) -> Step[None]:
        """After any attack that did harm, once its casualties are off the field."""

    # Assault

    @moment
    def after_charge(self, charge: Charge) -> Step[None]:
        """A charge has struck home."""

    @moment
    def when_assaulted(self, unit: Unit) -> Step[None]:
        """After all charges, for each squad that they have newly locked."""

    @value
    def melee_weapons(self, strike: Strike, usual: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        """What a model may choose to strike this target with."""

    @value
    def weapon_skill(self, fighter: Gunner, usual: int) -> int:
        """That of a model in melee."""

    @value
    def initiative(self, strike: Strike, usual: int) -> int:
        """The step at which these models strike."""

    @value
    def strikes_last(self, strike: Strike, usual: bool) -> bool:
        """At Initiative 1, whatever its bonuses."""

    @value
    def attacks(self, strike: Strike, usual: int) -> int:
        """Of each model."""

    @value
    def has_two_weapons(self, strike: Strike, usual: bool) -> bool:
        """Whether they have the extra attack for a second weapon."""

    @moment
    def after_standing_firm(self, defeat: Defeat) -> Step[None]:
        """A loser has passed its morale test without a roll."""

    @procedure
    def is_caught(self, unit: Unit, pursuers: list[Unit]) -> bool:
        """Whether a squad that breaks from melee is destroyed."""
        return False

    @value
    def is_always_caught(self, unit: Unit, usual: bool) -> bool:
        """Whether it is destroyed with no roll when it breaks from melee."""

    @moment
    def after_melee(self, units: list[Unit]) -> Step[None]:
        """For the survivors of one combat that have not fled."""

    @moment
    def after_assault(self, nothing: None) -> Step[None]:
        """Every combat of the turn is over."""

    @procedure
    def manifests(self, psyker: Model) -> tuple[bool, bool]:
        """Whether a psychic power works, and whether its user suffers for it."""
        return True, False

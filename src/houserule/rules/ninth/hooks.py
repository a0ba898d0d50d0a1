"""What 9th edition asks of its rules. Rolls are hooks too: see rolls.py."""

# mypy: disable-error-code="empty-body"

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, procedure, value
from houserule.engine.prospects import Odds
from houserule.rules.common.actions import Action
from houserule.rules.common.phases import Phase
from houserule.rules.ninth.profiles import Aura, Bracket, Profile, Weapon
from houserule.rules.ninth.state import BattleState, Model, Unit
from houserule.rules.ninth.subjects import (
    Blow,
    Bout,
    Charge,
    Clash,
    Rout,
    Setback,
    Shot,
    Strike,
    Targeting,
    Victim,
    Wreck,
)

if TYPE_CHECKING:
    from houserule.rules.ninth.space import Space

Actions = tuple[Action, ...]
Phases = tuple[Phase, ...]


class NinthHooks(Hooks):
    # The shape of the game

    @procedure
    def new_space(self, units: list[Unit]) -> "Space":
        """Where the battle is fought: a table, or something in its place."""
        raise NotImplementedError("no rule in force says where the battle is fought")

    @value
    def setup_phases(self, nothing: None, usual: Phases) -> Phases:
        """What happens before the first turn."""

    @value
    def turn_phases(self, nothing: None, usual: Phases) -> Phases:
        """The phases of a turn."""

    @value
    def acting_sides(self, nothing: None, usual: tuple[int, ...]) -> tuple[int, ...]:
        """Whose turn it is."""

    @procedure
    def next_unit(self, rule: str, queue: list[int]) -> Step[Unit | None]:
        """Takes the unit that is to act out of a phase's queue."""

    @moment
    def before_battle(self, nothing: None) -> Step[None]:
        """Everyone is deployed, and the first turn is settled."""

    @moment
    def in_command_phase(self, side: int) -> Step[None]:
        """A side's Command phase."""

    @moment
    def after_turn(self, side: int) -> Step[None]:
        """A side's turn is over, and its statuses have yet to expire."""

    @moment
    def after_round(self, number: int) -> Step[None]:
        """Both sides have had their turns."""

    @value
    def ways_to_deploy(self, unit: Unit, usual: Actions) -> Actions:
        """How a unit may be set up or held back."""

    @value
    def ways_to_arrive(self, unit: Unit, usual: Actions) -> Actions:
        """How a reserve may come on."""

    @value
    def secures_objectives(self, unit: Unit, usual: bool) -> bool:
        """Whether it holds an objective against greater numbers."""

    @value
    def bracket(self, model: Model, usual: Bracket) -> Bracket:
        """A model's stats at the wounds that it has left."""

    @procedure
    def rerolls(self, setback: Setback) -> Step[bool]:
        """Whether a player pays to have a roll again."""
        yield from ()
        return False

    # Movement and terrain

    @value
    def move(self, unit: Unit, usual: float) -> float:
        """The slowest model's Move."""

    @value
    def may_move(self, unit: Unit, usual: bool) -> bool:
        """Whether it may move this turn."""

    @value
    def may_advance(self, unit: Unit, usual: bool) -> bool:
        """Whether it may advance."""

    @value
    def may_fall_back(self, unit: Unit, usual: bool) -> bool:
        """Whether it may leave a melee."""

    @procedure
    def take_move(self, unit: Unit) -> Step[None]:
        """Has a unit's owner choose its move, and makes it."""
        yield from ()

    @procedure
    def offer_exit(self, unit: Unit) -> Step[None]:
        """A unit's chance to get out of its transport."""
        yield from ()

    @moment
    def before_moving(self, unit: Unit) -> Step[None]:
        """Its turn to move has come."""

    @value
    def instead_of_moving(self, unit: Unit, usual: Actions) -> Actions:
        """What it may do in place of a move."""

    @moment
    def after_moving(self, unit: Unit) -> Step[None]:
        """A unit has ended a move, an advance or a fall back."""

    @moment
    def before_falling_back(self, unit: Unit) -> Step[None]:
        """It is about to leave a melee."""

    @value
    def flies(self, unit: Unit, usual: bool) -> bool:
        """Whether it moves over models and terrain."""

    @value
    def terrain_traits(self, piece: tuple[str, float], usual: int) -> int:
        """The marks and traits of a piece of this kind and height."""

    @value
    def barred_terrain(self, unit: Unit, usual: int) -> int:
        """The marks of the terrain that it cannot cross."""

    @value
    def terrain_loss(self, unit: Unit, usual: float) -> float:
        """The inches that a move through difficult ground loses."""

    @value
    def takes_cover(self, unit: Unit, usual: bool) -> bool:
        """Whether it can benefit from cover."""

    @value
    def is_obscured_by_ruins(self, target: Unit, usual: bool) -> bool:
        """Whether obscuring terrain can hide it."""

    @value
    def engagement_range(self, nothing: None, usual: float) -> float:
        """In inches."""

    @value
    def reach_across_line(self, unit: Unit, usual: float) -> float:
        """The range at which a unit behind a defence line is engaged."""

    # Psychic powers

    @value
    def may_cast(self, unit: Unit, usual: bool) -> bool:
        """Whether it may try psychic powers."""

    @procedure
    def denies(self, caster: Unit, total: int) -> Step[bool]:
        """Whether the enemy stops a power that was cast on this total."""
        yield from ()
        return False

    @procedure
    def suffer_perils(self, caster: Unit) -> Step[None]:
        """Carries out the perils of the warp."""
        yield from ()

    # Shooting

    @value
    def may_shoot(self, unit: Unit, usual: bool) -> bool:
        """Whether it may shoot at all this turn."""

    @value
    def shoots_after_advancing(self, shot: Shot, usual: bool) -> bool:
        """With a weapon of any type."""

    @value
    def shoots_after_falling_back(self, unit: Unit, usual: bool) -> bool:
        """Whether it may shoot though it has fallen back."""

    @value
    def shoots_into_melee(self, shot: Shot, usual: bool) -> bool:
        """At a target that is engaged with others."""

    @value
    def shoots_while_engaged(self, shot: Shot, usual: bool) -> bool:
        """As big models do."""

    @value
    def shots_each(self, strike: Strike, usual: Amount) -> Amount:
        """All the shots of one model's weapon, once Rapid Fire has doubled them."""

    @value
    def ballistic_skill(self, strike: Strike, usual: int) -> int:
        """What the shots need to hit."""

    @value
    def may_target(self, targeting: Targeting, usual: bool) -> bool:
        """Whether a unit may shoot at this enemy at all."""

    @value
    def can_fire(self, shot: Shot, usual: bool) -> bool:
        """Whether this weapon may fire at this target."""

    @value
    def needs_sight(self, shot: Shot, usual: bool) -> bool:
        """Whether the firer must see the target."""

    @value
    def bursts(self, shot: Shot, usual: int) -> int:
        """How many times over the weapon fires its shots."""

    @value
    def shots(self, strike: Strike, usual: Amount) -> Amount:
        """Those of one weapon, in one burst."""

    @value
    def least_shots(self, strike: Strike, usual: int) -> int:
        """The fewest that a rolled number of shots can come to."""

    @procedure
    def fire_on_its_way(self, side: int, odds: Odds) -> Mapping[Unit, float]:
        """For prospects: the worth of the shots at each enemy that a side has declared and not yet resolved."""
        return {}

    # Any attack

    @value
    def auras(self, unit: Unit, usual: tuple[Aura, ...]) -> tuple[Aura, ...]:
        """Those that hold for it as it attacks."""

    @value
    def weapon_used(self, shot: Shot, usual: Weapon) -> Weapon:
        """A weapon as it is used. Its range, qualities and what its 6s do may differ from the listed ones."""

    @value
    def strength(self, strike: Strike, usual: int) -> int:
        """That of the attack."""

    @value
    def toughness(self, victim: Victim, usual: int) -> int:
        """That of the model attacked."""

    @value
    def armour_save(self, blow: Blow, usual: int) -> int:
        """Before AP and cover."""

    @value
    def invulnerable_save(self, blow: Blow, usual: int) -> int:
        """The model's own, where `invulnerable` is the better of that and its armour."""

    @value
    def ignores_cover(self, strike: Strike, usual: bool) -> bool:
        """Whether the target has no benefit of cover."""

    @value
    def damage_dealt(self, blow: Blow, usual: int) -> int:
        """Once it has been rolled."""

    @value
    def damage_suffered(self, blow: Blow, usual: int) -> int:
        """Last of all."""

    @value
    def ap(self, blow: Blow, usual: int) -> int:
        """That of the attack, against this victim."""

    @value
    def cover_bonus(self, blow: Blow, usual: int) -> int:
        """What cover adds to the armour save."""

    @value
    def invulnerable(self, blow: Blow, usual: int) -> int:
        """The victim's invulnerable save."""

    @value
    def damage_taken(self, victim: Profile, usual: int) -> int:
        """Of a weapon's damage, and not of mortal wounds."""

    @moment
    def model_slain(self, model: Model) -> Step[None]:
        """A model has been slain."""

    @procedure
    def explode(self, model: Model) -> Step[None]:
        """Rolls for a slain model's explosion, and carries it out."""
        yield from ()

    @procedure
    def plan_bail_out(self, wreck: Wreck) -> Step[Wreck]:
        """Settles how the passengers are to leave a destroyed transport."""
        yield from ()
        return wreck

    @moment
    def before_bailing_out(self, wreck: Wreck) -> Step[None]:
        """The passengers of a destroyed transport are about to get out."""

    # Charges, fights and morale

    @value
    def charge_range(self, unit: Unit, usual: float) -> float:
        """Within which it may declare a charge."""

    @value
    def may_charge_at(self, clash: Clash, usual: bool) -> bool:
        """Whether it may charge this target."""

    @value
    def charges_after_advancing(self, unit: Unit, usual: bool) -> bool:
        """Whether it may charge though it has advanced."""

    @value
    def charges_after_falling_back(self, unit: Unit, usual: bool) -> bool:
        """Whether it may charge though it has fallen back."""

    @value
    def charges_after_arriving(self, unit: Unit, usual: bool) -> bool:
        """Whether it may charge in the turn in which it comes on."""

    @value
    def charges_after_leaping_out(self, unit: Unit, usual: bool) -> bool:
        """Of a wreck, or of a transport that has moved."""

    @value
    def may_fire_overwatch(self, clash: Clash, usual: bool) -> bool:
        """Whether a charged unit may shoot at the charger."""

    @value
    def fights_first(self, unit: Unit, usual: bool) -> bool:
        """Whether it fights with those that charged."""

    @value
    def fights_last(self, unit: Unit, usual: bool) -> bool:
        """Whether it fights after the rest."""

    @value
    def attacks(self, shot: Shot, usual: Amount) -> Amount:
        """One model's, with the weapon that it has chosen."""

    @value
    def weapon_skill(self, strike: Strike, usual: int) -> int:
        """What the blows need to hit."""

    @value
    def leadership(self, unit: Unit, usual: int) -> int:
        """The value that the unit tests on."""

    @value
    def may_charge(self, unit: Unit, usual: bool) -> bool:
        """Whether it may declare a charge."""

    @value
    def may_strike(self, shot: Shot, usual: bool) -> bool:
        """Whether a unit may charge and fight this target at all."""

    @value
    def ways_to_meet_charge(self, charge: Charge, usual: Actions) -> Actions:
        """How the targets of a declared charge may answer it."""

    @value
    def overwatch_is_free(self, unit: Unit, usual: bool) -> bool:
        """Whether it fires Overwatch with no stratagem."""

    @value
    def overwatch_hits_on(self, charge: Charge, usual: int) -> int:
        """For the first of the charge's targets."""

    @value
    def fights_again(self, unit: Unit, usual: bool) -> bool:
        """Whether it fights a second time in the phase."""

    @value
    def fight_rank(self, bout: Bout, usual: int) -> int:
        """Lower ranks fight first."""

    @procedure
    def opens_rank(self, rank: int) -> int:
        """The side that picks first among the units of a rank."""

    @procedure
    def fight(self, bout: Bout) -> Step[None]:
        """One unit's whole fight: it piles in, strikes and consolidates."""

    @value
    def gains_by_cutting_in(self, bout: Bout, usual: bool) -> bool:
        """Whether going out of turn would give a unit anything that waiting would not."""

    @procedure
    def interrupts(self, bouts: list[Bout]) -> Step[Bout | None]:
        """After a fight, whether one of the other side's units that wait goes next."""
        yield from ()
        return None

    @procedure
    def steels_itself(self, unit: Unit) -> Step[bool]:
        """Whether a unit passes its morale test with no roll."""
        yield from ()
        return False

    @procedure
    def test_morale(self, units: list[Unit]) -> Step[list[Rout]]:
        """Has the units test, and gives the flight that has still to be carried out."""
        yield from ()
        return []


Battle: TypeAlias = Game[BattleState, NinthHooks]

"""What 5th edition asks of its rules. Rolls are hooks too: see rolls.py."""

# mypy: disable-error-code="empty-body"

from typing import TYPE_CHECKING, TypeAlias

from houserule.engine.amounts import Amount
from houserule.engine.army import Army
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, procedure, value
from houserule.rules.common.actions import Action
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.profiles import Profile, UnitProfile, Weapon
from houserule.rules.fifth.state import BattleState, Model, Unit
from houserule.rules.fifth.subjects import (
    Blow,
    Charge,
    Damage,
    Defeat,
    Encounter,
    Going,
    Gunner,
    Outcome,
    Pace,
    Shelter,
    Shock,
    Shot,
    Slowing,
    Strike,
    Trip,
    Wreckage,
)

if TYPE_CHECKING:
    from houserule.rules.fifth.space import Aim, Space, Splash
    from houserule.rules.fifth.tabletop.zones import Deployment
    from houserule.table.table import Move

Actions = tuple[Action, ...]
Scores = tuple[float, float]


class FifthHooks(Hooks):
    # Mustering: asked once of each army, before any game.

    @value
    def model_profile(self, unit: UnitProfile, usual: Profile) -> Profile:
        """A model's stats and qualities, asked once of each army."""

    @value
    def weapon_profile(self, model: Profile, usual: Weapon) -> Weapon:
        """A weapon of this model, asked once of each army."""

    @value
    def army_notices(self, army: Army[UnitProfile], usual: tuple[str, ...]) -> tuple[str, ...]:
        """What its owner should know before fielding it under these rules."""

    # The shape of the game

    @procedure
    def new_space(self, units: list[Unit]) -> "Space":
        """Where the battle is fought: a table, or something in its place."""
        raise NotImplementedError("no rule in force says where the battle is fought")

    @value
    def setup_phases(self, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        """What happens before the first turn."""

    @value
    def turn_phases(self, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        """The phases of a turn."""

    @value
    def missions(self, nothing: None, usual: tuple[str, ...]) -> tuple[str, ...]:
        """The names of those that can be played."""

    @value
    def deployments(self, nothing: None, usual: "tuple[Deployment, ...]") -> "tuple[Deployment, ...]":
        """The ways in which the table can be divided."""

    @value
    def ways_to_deploy(self, unit: Unit, usual: Actions) -> Actions:
        """How a unit may be set up or held back."""

    @value
    def ways_to_arrive(self, unit: Unit, usual: Actions) -> Actions:
        """What a reserve may do once it is available."""

    @moment
    def before_battle(self, nothing: None) -> Step[None]:
        """Everyone is deployed, and the order of turns is final."""

    @moment
    def turn_began(self, side: int) -> Step[None]:
        """A player's turn has begun."""

    @value
    def is_night(self, turn: int, usual: bool) -> bool:
        """Whether night fighting holds in this game turn."""

    @value
    def is_scoring(self, unit: Unit, usual: bool) -> bool:
        """Whether it can hold an objective."""

    @value
    def scores(self, mission: str, usual: Scores) -> Scores:
        """Each side's, if the game ended now."""

    @value
    def winner(self, scores: Scores, usual: int | None) -> int | None:
        """The seat that wins with these scores, or None for a draw."""

    # What a squad may do

    @value
    def may_move(self, unit: Unit, usual: bool) -> bool:
        """Whether it may move this turn."""

    @value
    def may_shoot(self, unit: Unit, usual: bool) -> bool:
        """Whether it may shoot at all this turn."""

    @value
    def may_run(self, unit: Unit, usual: bool) -> bool:
        """Whether it may run in place of shooting."""

    @value
    def may_charge(self, unit: Unit, usual: bool) -> bool:
        """Whether it may declare a charge."""

    @value
    def charges_after_running(self, unit: Unit, usual: bool) -> bool:
        """Whether it may charge though it has run."""

    @value
    def charges_after_deep_strike(self, unit: Unit, usual: bool) -> bool:
        """Whether it may charge in the turn in which it lands."""

    @value
    def is_free_to_charge(self, unit: Unit, usual: bool) -> bool:
        """Whether what it has done this turn allows a charge."""

    @value
    def may_charge_at(self, encounter: Encounter, usual: bool) -> bool:
        """Whether it may charge this target."""

    @value
    def shoots_into_melee(self, encounter: Encounter, usual: bool) -> bool:
        """Whether it may shoot at this target, which is locked in melee."""

    @value
    def shoots_from_melee(self, unit: Unit, usual: bool) -> bool:
        """Whether it may shoot while it is locked in melee."""

    @value
    def may_go_to_ground(self, unit: Unit, usual: bool) -> bool:
        """Of its own will."""

    @value
    def leadership(self, unit: Unit, usual: int) -> int:
        """The value that the unit tests on."""

    @value
    def instead_of_moving(self, unit: Unit, usual: Actions) -> Actions:
        """What it may do in place of a move."""

    @value
    def instead_of_shooting(self, unit: Unit, usual: Actions) -> Actions:
        """What it may do in place of shooting."""

    @value
    def instead_of_charging(self, unit: Unit, usual: Actions) -> Actions:
        """What it may do in place of a charge."""

    # Movement

    @procedure
    def take_move(self, unit: Unit) -> Step[None]:
        """A squad's whole part in its Movement phase."""
        yield from ()

    @value
    def paces(self, unit: Unit, usual: tuple[Pace, ...]) -> tuple[Pace, ...]:
        """From the slowest."""

    @value
    def charge_pace(self, unit: Unit, usual: Pace) -> Pace:
        """How far and in what way it charges."""

    @value
    def coherency(self, unit: Unit, usual: float) -> float:
        """The most inches between one of its models and the next."""

    @value
    def is_hampered(self, unit: Unit, usual: bool) -> bool:
        """Whether every move of its counts as through difficult terrain."""

    @value
    def slowing(self, going: Going, usual: Slowing | None) -> Slowing | None:
        """How difficult terrain shortens a move, or None if it does not."""

    @value
    def halts_at_terrain(self, going: Going, usual: bool) -> bool:
        """Whether a slowed move that falls short of the terrain may still go up to its edge."""

    @value
    def terrain_margin(self, nothing: None, usual: float) -> float:
        """How near to terrain a base must be to count as in it."""

    @value
    def tests_terrain(self, going: Going, usual: bool) -> bool:
        """Whether models that have met ground which is dangerous to them take a test."""

    @moment
    def before_moving(self, unit: Unit) -> Step[None]:
        """Its turn to move has come."""

    @moment
    def on_trip(self, trip: Trip) -> Step[None]:
        """A unit has made its move, or counts as having made one."""

    @moment
    def after_moving(self, unit: Unit) -> Step[None]:
        """Whether or not it moved."""

    @procedure
    def landing(self, unit: Unit, x: float, y: float) -> "Move | None":
        """Where deep strikers stand if the first lands at a point, or None for a mishap. It changes nothing."""
        return None

    @procedure
    def form_up(self, unit: Unit, planned: "Move") -> "Step[Move]":
        """Where deep strikers really stand, if a rule lets their owner rearrange them."""
        yield from ()
        return planned

    @procedure
    def suffer_mishap(self, unit: Unit) -> Step[None]:
        """With no such rule, a deep striker that cannot land waits in reserve."""
        yield from ()

    @procedure
    def meet_tank(self, shock: Shock) -> Step[bool | None]:
        """A squad's answer to a tank shock. Says whether it stops the tank, or None if no rule gives it one."""
        yield from ()
        return None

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


Battle: TypeAlias = Game[BattleState, FifthHooks]

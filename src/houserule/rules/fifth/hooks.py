"""What 5th edition asks of its rules. Attacks are in attack_hooks.py. Rolls are hooks too: see rolls.py."""

# mypy: disable-error-code="empty-body"

from typing import TYPE_CHECKING, TypeAlias

from houserule.engine.army import Army
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.hooks import moment, procedure, value
from houserule.rules.common.actions import Action
from houserule.rules.common.phases import Phase
from houserule.rules.fifth.attack_hooks import AttackHooks
from houserule.rules.fifth.profiles import Profile, UnitProfile, Weapon
from houserule.rules.fifth.state import BattleState, Unit
from houserule.rules.fifth.subjects import Encounter, Going, Pace, Shock, Slowing, Trip

if TYPE_CHECKING:
    from houserule.rules.fifth.space import Space
    from houserule.rules.fifth.tabletop.zones import Deployment
    from houserule.table.table import Move

Actions = tuple[Action, ...]
Scores = tuple[float, float]


class FifthHooks(AttackHooks):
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


Battle: TypeAlias = Game[BattleState, FifthHooks]

"""The questions that Firefight puts to its rules. Each roll of `rolls.py` is one too."""

from typing import TypeAlias

from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, value
from houserule.rules.common.phases import Phase
from houserule.rules.firefight.profiles import Stats, Weapon
from houserule.rules.firefight.state import BattleState, Figure, Unit
from houserule.rules.firefight.subjects import Aim, Battery, Journey, NerveTest, Strike, Wielded

Phases = tuple[Phase, ...]
Weapons = tuple[Weapon, ...]


class FirefightHooks(Hooks):
    @value
    def setup_phases(self, nothing: None, usual: Phases) -> Phases:
        """What happens before the first turn."""
        return usual

    @value
    def turn_phases(self, nothing: None, usual: Phases) -> Phases:
        """The phases of a player's turn."""
        return usual

    @moment
    def judge_objectives(self, side: int) -> Step[None]:
        """The game may be ended here, by where a side stands as its turn begins."""
        yield from ()

    @moment
    def try_nerves(self, nothing: None) -> Step[None]:
        """Units answer for the hits and casualties of a phase, which are then forgotten."""
        yield from ()

    @moment
    def judge(self, nothing: None) -> Step[None]:
        """The game may be ended here, after each phase."""
        yield from ()

    @moment
    def after_round(self, turn: int) -> Step[None]:
        """Both players have had this turn."""
        yield from ()

    @value
    def stats(self, figure: Figure, usual: Stats) -> Stats:
        """A model's stats."""
        return usual

    @value
    def qualities(self, figure: Figure, usual: frozenset[str]) -> frozenset[str]:
        """A model's qualities."""
        return usual

    @value
    def weapons(self, figure: Figure, usual: Weapons) -> Weapons:
        """A model's guns, or else its melee weapons, with their stats and qualities."""
        return usual

    @value
    def rate_of_attack(self, wielded: Wielded, usual: float) -> float:
        """Shots or blows for each model. Usually the stationary rate."""
        return usual

    @value
    def shots(self, wielded: Wielded, usual: float) -> float:
        """For each model, once a gun's rate is known."""
        return usual

    @value
    def blows(self, wielded: Wielded, usual: float) -> float:
        """For each model, once a melee weapon's rate is known."""
        return usual

    @value
    def gun_range(self, wielded: Wielded, usual: float) -> float:
        """In inches."""
        return usual

    @value
    def has_cover(self, strike: Strike, usual: bool) -> bool:
        """Whether cover counts against a shot."""
        return usual

    @value
    def piercing(self, strike: Strike, usual: Weapon) -> Weapon:
        """The weapon, with the AP and Massive that it wounds by."""
        return usual

    @value
    def protection(self, strike: Strike, usual: Stats) -> Stats:
        """The target's stats, with the Toughness and Armor that it has against this hit."""
        return usual

    @value
    def charge_range(self, unit: Unit, usual: float) -> float:
        """In inches. Usually its allowance for a charge."""
        return usual

    @value
    def attack_count(self, battery: Battery, usual: int) -> int:
        """The dice that some models throw. Usually each model's rate, rounded up."""
        return usual

    @value
    def move_allowance(self, journey: Journey, usual: float) -> float:
        """In inches. Usually the slowest model's Move."""
        return usual

    @value
    def coherency(self, nothing: None, usual: float) -> float:
        """The widest gap in a unit's chain of models."""
        return usual

    @value
    def firefight_range(self, nothing: None, usual: float) -> float:
        """Fire at a unit this near belongs to the Firefight phase. Negative if there is none."""
        return usual

    @value
    def may_move(self, unit: Unit, usual: bool) -> bool:
        """In the Movement phase."""
        return usual

    @value
    def may_fire(self, figure: Figure, usual: bool) -> bool:
        """Of a model that has neither fired nor lain down in this player turn."""
        return usual

    @value
    def may_fire_at(self, aim: Aim, usual: bool) -> bool:
        """Range and sight apart."""
        return usual

    @value
    def may_fire_into_melee(self, aim: Aim, usual: bool) -> bool:
        """At a unit that is locked in one."""
        return usual

    @value
    def may_fire_pre_assault(self, figure: Figure, usual: bool) -> bool:
        """Of a model that may fire in the Firefight phase."""
        return usual

    @value
    def may_lie_down(self, figure: Figure, usual: bool) -> bool:
        """Of a model that is standing, and has not yet fired."""
        return usual

    @value
    def may_charge(self, figure: Figure, usual: bool) -> bool:
        """Of a model that has a melee weapon, and is not in melee."""
        return usual

    @value
    def tests_nerve(self, test: NerveTest, usual: bool) -> bool:
        """Whether what a unit has suffered calls for a test."""
        return usual

    @value
    def may_be_suppressed(self, unit: Unit, usual: bool) -> bool:
        """By a failed test or a lost melee."""
        return usual

    @value
    def is_broken(self, side: int, usual: bool) -> bool:
        """Usually only a destroyed army is."""
        return usual

    @value
    def may_take_objectives(self, side: int, usual: bool) -> bool:
        """Whether a side wins by taking one of the enemy's."""
        return usual


Battle: TypeAlias = Game[BattleState, FirefightHooks]


def stats_of(game: Battle, figure: Figure) -> Stats:
    return game.ask.stats(figure, figure.profile.stats)

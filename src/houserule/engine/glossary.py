"""The words in which users' own rules speak of a game, and what those words do in it.

A whole game supplies one `Glossary`. Patch files are checked against it, and their reference is written from it. Units
are known by their numbers. A *model* is whatever the game likes, or None where no single model is concerned. Every word
is in lower case with hyphens.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType, NoneType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll

if TYPE_CHECKING:
    from houserule.engine.game import Game

    Battle = Game[Any, Any]

NOBODY = -1
NONE: Mapping[str, Any] = MappingProxyType({})

Span = Literal["phase", "turn", "round", "next-turn", "game"]
"""To the end of this phase, this turn, this round of both sides' turns, its bearer's next turn, or the game."""

Change = Callable[[Any], Any]
"""Gives a changed int, float, Amount, bool, word or frozenset of qualities, of the same type as it was given."""


@dataclass(slots=True)
class Occasion:
    """What a question or an event is about. A condition on a part that is missing does not hold."""

    unit: int = NOBODY
    """Whose roll, stat or action it is: the attacker for a roll to hit, and the target for a save."""
    attacker: int = NOBODY
    target: int = NOBODY
    weapon: Any = None
    model: Any = None
    """The attacker's model or, outside an attack, the unit's."""
    victim: Any = None
    """The target's model."""
    range: float | None = None
    cover: bool | None = None
    """Whether the target has cover from this attack, whatever the rules then make of that."""
    melee: bool | None = None
    side: int = NOBODY
    """Whose it is, where it is no unit's."""

    def about(self, unit: int, model: Any, victim: Any) -> "Occasion":
        """The same occasion, for another unit or other models."""
        attacker, target, weapon = self.attacker, self.target, self.weapon
        return Occasion(unit, attacker, target, weapon, model, victim, self.range, self.cover, self.melee, self.side)

    def for_target(self) -> "Occasion":
        """The same attack, with its target for `unit`."""
        return self.about(self.target, self.model, self.victim)


class Fact(NamedTuple):
    """A number or a truth about a unit in play. `read` takes the game, the unit and a model or None."""

    meaning: str
    read: Callable[["Battle", int, Any], Any]
    is_fleeting: bool = False
    """True if it changes in play and the game's appraisal of attacks does not try it both ways."""


class Stat(NamedTuple):
    """A stat of a model's or a weapon's profile. `read` gives a number (the mean of a roll) or one of `words`."""

    meaning: str
    read: Callable[[Any], Any]
    write: Callable[[Any, Change], Any]
    """Gives the changed profile, within the stat's bounds, or the same one if it has no such stat."""
    also: tuple[str, ...] = ()
    """Its other names."""
    words: tuple[str, ...] = ()
    is_signed: bool = False
    """Whether its values are written with a sign, so that "-1" could be a value as well as a change."""


Alter = Callable[[Any, Change], Any]
"""Applies a change to what a hook is asked about, and gives the hook's answer."""


def directly(usual: Any, change: Change) -> Any:
    return change(usual)


class Lever(NamedTuple):
    """Something that a rule can change in play, through the value hooks that decide it."""

    meaning: str
    hooks: Mapping[str, Alter]
    in_attack: bool = False
    """Whether the occasion of one of the hooks has a weapon or a target."""
    also: tuple[str, ...] = ()


class Moment(NamedTuple):
    """A cue that the game gives."""

    meaning: str
    cue: str
    of_target: bool = False
    """Whether `unit` stands for the target, and not for the one that acts."""
    is_sought: bool = False
    """Whether bots should count an optional rule that waits for it as a reason to bring it about."""


class Affliction(NamedTuple):
    """One of the game's own statuses. `give` takes the game, the rule, the unit and a span, or None for the usual."""

    meaning: str
    give: Callable[["Battle", str, int, Span | None], Step[None] | None]
    lift: Callable[["Battle", str, int], None]
    cost: float = 0.2
    """To bots: the share of a unit's worth that it costs; below 0 if it helps."""
    of_model: "Callable[[Any], Affliction] | None" = None
    """Where single models bear it: the same for one of them."""


class Test(NamedTuple):
    """A test that the game has, such as one on Leadership. `roll` takes the game and a unit, and gives it unshaped."""

    meaning: str
    roll: Callable[["Battle", int], Roll]
    also: tuple[str, ...] = ()
    of_model: Callable[["Battle", Any], Roll] | None = None
    """Where single models take it: the roll of the one that an occasion is about."""


class Harm(NamedTuple):
    """Hits roll to wound and allow saves, wounds allow saves, and mortal wounds allow none."""

    kind: Literal["hits", "wounds", "mortal-wounds"]
    number: int
    stats: Mapping[str, Amount] = NONE
    """Of the weapon stats, by their first names."""
    weapon: Any = None
    """The weapon whose profile they have, in place of `stats`."""
    by: int = NOBODY
    model: Any = None
    """The one model that it falls on, for a game that lets attacks pick models out."""


class Purse(NamedTuple):
    """What sides pay for optional rules with. Each function takes the game and a side, and the last two an amount."""

    names: tuple[str, ...]
    holds: Callable[["Battle", int], int]
    add: Callable[["Battle", int, int], None]
    price: Callable[["Battle", int, int], float]
    """To bots, in army points."""


@dataclass(frozen=True, kw_only=True)
class Deeds:
    """What a rule can have done. Each takes the game, the rule's id and a unit (for `score`, a side), and then as told.

    Each records its own events, and does nothing where it cannot be done. None is for what the game lacks.
    """

    inflict: Callable[["Battle", str, int, Harm], Step[None]] | None = None
    move: Callable[["Battle", str, int, float], Step[None]] | None = None
    """A free move of up to so many inches, which its owner chooses."""
    shoot: Callable[["Battle", str, int, int], Step[None]] | None = None
    """A free attack at this target, or with NOBODY at one that its owner chooses."""
    strike: Callable[["Battle", str, int, int, Any], Step[None]] | None = None
    """The same in melee, by one model (which may be slain) or with None by all."""
    heal: Callable[["Battle", str, int, int], None] | None = None
    """Gives back so many wounds to living models."""
    revive: Callable[["Battle", str, int, Sequence[Any]], None] | None = None
    """Brings these of its fallen models back, beside the living."""
    score: Callable[["Battle", str, int, int], None] | None = None
    """Adds to a side's score in the mission."""


def _has_nothing(_: Any) -> frozenset[str]:
    return frozenset()


@dataclass(frozen=True, kw_only=True)
class Lists:
    """The profiles of an army list, which are frozen dataclasses or named tuples with a `name`."""

    model_type: type = NoneType
    weapon_type: type = NoneType
    model_stats: Mapping[str, Stat] = field(default_factory=dict)
    weapon_stats: Mapping[str, Stat] = field(default_factory=dict)
    model_words: Callable[[Any, Any], frozenset[str]] = lambda unit, model: frozenset()
    """From a unit's profile and a model's: its qualities, keywords, type and role."""
    weapon_words: Callable[[Any], frozenset[str]] = _has_nothing
    """Its qualities and its type."""
    more_model_words: Sequence[str] = ()
    more_weapon_words: Sequence[str] = ()
    """These two are the words above that are not registered qualities."""
    model_qualities: Sequence[str] = ()
    weapon_qualities: Sequence[str] = ()
    """These two sort the game's qualities for menus. One that is in neither may be a model's or a weapon's."""
    requalify: Callable[[Any, Change], Any] | None = None
    """Gives a model's or a weapon's profile with its qualities changed."""


class Glossary:
    """As it stands, it lets a patch shape a game's rolls by the turn, and keep counters."""

    lists = Lists()
    die = 6
    phases: Mapping[str, tuple[str, ...]] = NONE
    """The phases as players call them, each with the names of the game's own phases that make it up."""
    shooting_phase = melee_phase = ""
    """The game's own names for the phases that a stated attack is taken to be in."""
    attack_rolls: frozenset[str] = frozenset()
    """The rolls whose occasions have an attacker, a target and a weapon."""
    roll_groups: Mapping[str, tuple[str, ...]] = NONE
    """What players call one roll and the game has as several, or under another name."""
    numbers: Mapping[str, Fact] = NONE
    """Beyond the stats of its models, such as "models" and "inches-moved"."""
    truths: Mapping[str, Fact] = NONE
    """Beyond its qualities and statuses, such as "stationary", "engaged" and "leader"."""
    stats: Mapping[str, Lever] = NONE
    actions: Mapping[str, Lever] = NONE
    """What can be permitted or forbidden. The change is of a bool."""
    weapon_qualities: Lever | None = None
    """Those of a weapon as it is used. The change is of a frozenset."""
    moments: Mapping[str, Moment] = NONE
    """By what a rule's `when` says, such as "unit shoots"."""
    afflictions: Mapping[str, Affliction] = NONE
    tests: Mapping[str, Test] = NONE
    purse: Purse | None = None
    deeds = Deeds()

    def occasion(self, game: "Battle", subject: Any, asked: str) -> Occasion:
        """From the subject of the hook or the cue `asked`. It is called often, so it must be quick."""
        return Occasion()

    def of_event(self, game: "Battle", event: Any, usual: Occasion) -> Occasion:
        """What an event is about, for a game whose events tell more than their units."""
        return usual

    def phase(self, game: "Battle") -> str:
        """The game's own name for the phase in progress."""
        return ""

    def active(self, game: "Battle") -> int | None:
        """Whose turn it is; None where both sides share it."""
        return None

    def fielded(self, game: "Battle") -> Sequence[int]:
        """The units of both sides that are on the field, leaving out those that act as part of another."""
        return ()

    def acts_as(self, game: "Battle", unit: int) -> int:
        """The unit that it has joined, or itself."""
        return unit

    def gap(self, game: "Battle", unit: int, other: int) -> float:
        """In inches; infinite if either has no place."""
        return float("inf")

    def foes(self, game: "Battle", unit: int) -> Sequence[int]:
        """Those that it is in melee with."""
        return ()

    def has_status(self, game: "Battle", unit: int, model: Any, status: str) -> bool:
        return False

    def profiles(self, game: "Battle", unit: int, model: Any) -> Sequence[Any]:
        """That of the model or, with None, of each kind in the unit, the commonest first.

        A unit has a word if all of them do, and its stats are the first's. A destroyed unit still has some.
        """
        return ()

    def weapons(self, game: "Battle", unit: int) -> Sequence[Any]:
        return ()

    def model(self, game: "Battle", unit: int, number: int) -> Any:
        """The model that an event knows by this number."""
        return None

    def has_fled(self, game: "Battle", unit: int, number: int) -> bool:
        """Whether a model that an event took off the field was not slain, and so sets off no rule."""
        return False

    def fallen(self, game: "Battle", unit: int) -> Sequence[Any]:
        """Its slain models."""
        return ()

    # For bots. All are in army points, and are asked of the real game, in which nothing is recorded meanwhile.

    def worth(self, game: "Battle", unit: int) -> float:
        """Of what is left of it."""
        return 0.0

    def wound_worth(self, game: "Battle", unit: int) -> float:
        return 0.0

    def harm_worth(self, game: "Battle", odds: Odds, unit: int, harm: Harm) -> float:
        """What one of those hits or wounds would take off it."""
        return self.wound_worth(game, unit) / 2

    def stake(self, game: "Battle", odds: Odds, attacker: int, target: int, cue: str) -> float:
        """What an attack would take off its target, by the rules and the statuses as they now stand.

        `cue` says which attack, as the game cues it; the empty one is for the best that the unit could make this turn.
        """
        return 0.0

    def score_worth(self, game: "Battle") -> float:
        """Of one point of the mission's score."""
        return 0.03 * game.setup.armies[0].points

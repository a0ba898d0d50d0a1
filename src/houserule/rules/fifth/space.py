"""Where a battle is fought. Shooting, assault and morale learn all that they know of positions from here."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds
from houserule.engine.scene import Scene
from houserule.rules.common.actions import Action
from houserule.rules.fifth.profiles import Gun
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT, Pace, Strike

if TYPE_CHECKING:
    from houserule.rules.common.mission_field import MissionField
    from houserule.rules.fifth.hooks import Battle


class Aim(NamedTuple):
    """What one firer has before it."""

    range: float
    sees: bool = True
    facing: int = FRONT
    glimpsed: bool = False


class Sighting(NamedTuple):
    """A squad as its firers see it: an aim for each that could fire, and a save for each model of the target."""

    aims: dict[Model, Aim]
    saves: list[int]


Glance = tuple[float, int, int]
"""A rough look at a squad, which is enough for a prospect: the gap, one of `reach`'s three looks, and the facing."""


class Splash(NamedTuple):
    """Hits on a squad from a blast, template or explosion. With no `saves`, cover is judged from the firer."""

    unit: Unit
    hits: int
    facing: int = FRONT
    off_centre: bool = False
    saves: list[int] | None = None


class Space(ABC):
    written: "MissionField | None" = None
    """A user's mission, where one is played on a table."""

    keep_off = 1.0
    """The least gap to an enemy, except in an assault."""

    def __init__(self, game: "Battle") -> None:
        self.game = game

    def save(self) -> Any:
        return None

    def load(self, saved: Any) -> None:  # noqa: B027
        """Takes up what `save` gave."""

    def scene(self) -> Scene:
        return Scene()

    def faults(self) -> list[str]:
        return []

    def check(self) -> None:  # noqa: B027
        """Raises HouseruleError if the armies cannot be set up here. It may leave the game unfit to play."""

    # Who is where

    @abstractmethod
    def gap(self, models: list[Model], others: list[Model]) -> float:
        """The least distance between two lots of models."""

    def distance(self, unit: Unit, other: Unit) -> float:
        """Between two squads on the field, as a house rule measures it."""
        return self.gap(unit.squad, other.squad)

    def is_coherent(self, unit: Unit) -> bool:
        return True

    def casualty_order(self, models: list[Model], attacker: Unit) -> list[Model]:
        """Models of one squad, from the one that its owner would miss least."""
        return models[::-1]

    def remove(self, model: Model) -> None:  # noqa: B027
        """Takes a model off the field, if it is on it."""

    def holders(self) -> list[int | None]:
        """The side that holds each objective."""
        return []

    def set_down(self, rule: str, model: Model) -> bool:
        """Puts a fallen model back beside its squad, and says whether there was room."""
        return True

    def free_move(self, rule: str, unit: Unit, inches: float) -> Step[None]:
        """A move that a rule gives, where the space has distances."""
        yield from ()

    def stands_in_cover(self, unit: Unit) -> bool:
        return False

    def is_on_objective(self, unit: Unit) -> bool:
        return False

    def importance(self, unit: Unit) -> float:
        """What the mission makes a squad worth for standing where it does, in points."""
        return 0.0

    def danger(self, odds: Odds, unit: Unit) -> float:
        """What a squad can expect to lose in the enemy's next turn if it stays where it is, in points."""
        return 0.0

    def haste(self, odds: Odds, unit: Unit) -> float:
        """What the mission would lose if a squad could not move in its next turn, in points."""
        return 0.0

    def front_rank(self, unit: Unit, enemy: Unit) -> list[Model] | None:
        """For prospects: the models likely to attack an enemy, or None if the space leaves room for all."""
        return None

    def enter(self, unit: Unit) -> Step[None]:
        """Brings a reserve on in the usual way."""
        yield from ()
        unit.send("field")

    def extra_move(self, rule: str, unit: Unit, pace: Pace) -> tuple[Action, ...]:
        """A move outside the Movement phase, where the space has such a thing."""
        return ()

    # Shooting

    @abstractmethod
    def targets(self, unit: Unit, enemies: list[Unit], reach: float, unseen: bool) -> list[Unit]:
        """Those of `enemies` within `reach` that a squad can see or, with `unseen`, that it need not."""

    @abstractmethod
    def glances(self, unit: Unit, targets: list[Unit]) -> list[Glance]: ...

    def pick_firers(self, unit: Unit, armed: list[Model], target: Unit) -> Step[list[Model]]:
        """Those of a squad's armed models that there is room for."""
        yield from ()
        return armed

    @abstractmethod
    def sighting(self, unit: Unit, firers: list[Model], target: Unit) -> Sighting: ...

    def bears(self, model: Model, gun: Gun, target: Unit) -> bool:
        """Whether a vehicle's gun can turn to the target."""
        return True

    @abstractmethod
    def blasts(self, strike: Strike, firers: list[tuple[Model, Aim]], blind: bool) -> list[Splash]:
        """Lands one blast for each entry of `firers`. `blind` is a barrage beyond what the night lets it see."""

    @abstractmethod
    def templates(self, strike: Strike, firers: list[tuple[Model, Aim]]) -> list[Splash]: ...

    # Vehicles

    @abstractmethod
    def explosion(self, model: Model) -> list[Splash]:
        """Who is caught when a vehicle explodes."""

    def leave_wreck(self, model: Model, exploded: bool) -> None:  # noqa: B027
        """Leaves a wreck or a crater where a vehicle stands."""

    def ways_to_board(self, unit: Unit, transports: list[Unit]) -> tuple[Action, ...]:
        return ()

    def offer_exit(self, transport: Unit, acts_freely: bool, may_charge: bool) -> Step[bool]:
        """Lets the passengers get out, and says whether they did. The two flags are what they could then do."""
        yield from ()
        return False

    def bail_out(self, passengers: Unit, hull: Model, exploded: bool) -> Step[list[Model]]:
        """Sets down the passengers of a destroyed transport, and gives those for whom there is no room."""
        yield from ()
        return []

    # Assault

    @abstractmethod
    def charge_targets(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        """Those of `enemies` that a charge might reach."""

    def charge_chance(self, odds: Odds, unit: Unit, target: Unit) -> float:
        return 1.0

    @abstractmethod
    def charge(self, unit: Unit, target: Unit) -> Step[tuple[list[Unit], bool]]:
        """Moves the chargers. Gives the squads that they reach, and whether they took a terrain test."""

    def close_in(self, rule: str, unit: Unit, foes: list[Unit], inches: float) -> Step[None]:
        """Moves a squad's models towards contact with its foes."""
        yield from ()

    def in_contact(self, unit: Unit, other: Unit) -> bool:
        return True

    def line_up(self, squads: list[Unit]) -> Step[None]:
        """Settles who faces whom, before a round of one combat."""
        yield from ()

    @abstractmethod
    def engaged(self, unit: Unit) -> dict[Model, tuple[Unit, ...]]:
        """The models of a squad that may strike, each with the units (characters apart) that it may strike."""

    def consolidate(self, unit: Unit) -> Step[None]:
        yield from ()

    def break_off(self, unit: Unit) -> Step[bool]:
        """Takes a squad out of melee by hit and run, if there is a way out."""
        yield from ()
        return True

    # Morale

    def fall_back(self, unit: Unit, from_melee: bool) -> Step[bool]:
        """Moves a fleeing squad, and says whether it is still on the field."""
        yield from ()
        return True

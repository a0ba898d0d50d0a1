"""Everything that changes in a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from houserule.engine.errors import HouseruleError
from houserule.engine.state import UNSAVED, GameState, State, Status, Statuses
from houserule.rules.common.phases import Agenda
from houserule.rules.forgotten.profiles import Profile, Quality, Weapon
from houserule.table.station import Station

Pace = Literal["stationary", "cautious", "normal", "sprint"]
STATIONARY: Pace = "stationary"
CAUTIOUS: Pace = "cautious"
NORMAL: Pace = "normal"
SPRINT: Pace = "sprint"

UP, DOWN, OUT = 0, 1, 2
"""How badly a model is hurt."""

HOLDING = Status("holding")
SHOCKED = Status("shocked")
SHOWN = Status("shown-by-flash")
STATUSES = (HOLDING, SHOCKED, SHOWN)
UNTIL_LIFTED = 1_000_000
"""The clock of statuses is the turn. One with this expiry ends when its rule says so."""


@dataclass(slots=True, eq=False)
class Model(State):
    """One model in a game."""

    id: int = field(metadata=UNSAVED)
    team: "Team" = field(metadata=UNSAVED, repr=False)
    unit: int = field(metadata=UNSAVED)
    member: int = field(metadata=UNSAVED)
    """Its place in its unit."""
    side: int = field(metadata=UNSAVED)
    name: str = field(metadata=UNSAVED)
    profile: Profile = field(metadata=UNSAVED, repr=False)
    weapons: tuple[Weapon, ...] = field(metadata=UNSAVED, repr=False, default=())
    """One of each that it can still use."""
    harm: int = UP
    pace: Pace = STATIONARY
    """Of its latest action."""
    statuses: Statuses = field(default_factory=Statuses)
    thrown: list[str] = field(default_factory=list)
    is_shining: bool = False

    def restored(self) -> None:
        left = [weapon for weapon in self.profile.weapons if weapon.kind != "melee"]
        for name in self.thrown:
            left.remove(next(weapon for weapon in left if weapon.name == name))
        self.weapons = (*dict.fromkeys(left), self.profile.melee)


@dataclass(slots=True, eq=False)
class Team:
    """What is activated together: a listed unit or, where teams are made smaller, a part of one."""

    id: int
    unit: int
    side: int
    name: str
    """Empty for a whole unit."""
    quality: Quality
    models: list[Model] = field(default_factory=list)

    @property
    def standing(self) -> list[Model]:
        return [model for model in self.models if not model.harm]

    @property
    def is_lost(self) -> bool:
        return all([model.harm == OUT for model in self.models])  # noqa: C419


@dataclass(slots=True, eq=False, kw_only=True)
class Skirmish(GameState):
    models: list[Model]
    teams: list[Team] = field(metadata=UNSAVED)
    unit_names: Sequence[str] = field(metadata=UNSAVED)
    board: Station | None
    """None where ranges and cover are simply stated."""
    agenda: Agenda = field(default_factory=Agenda)
    initiative: int = 0
    failures: int = 0
    """Activation tests that have failed in a row."""
    disputes: list[list[int]] = field(default_factory=list)
    """Arcs settled by a roll-off, until either model moves: the watcher, the other, and 1 if it is in the arc."""
    awards: list[int] = field(default_factory=lambda: [0, 0])
    """What a patch's rules have added to each side's score."""
    sides: tuple[list[Model], list[Model]] = field(metadata=UNSAVED, default=([], []))
    """The models that are not out."""

    def restored(self) -> None:
        first, second = ([model for model in self.models if model.side == side and model.harm < OUT] for side in (0, 1))
        self.sides = first, second

    @property
    def station(self) -> Station:
        if self.board is None:
            raise HouseruleError("this game has no map: its ranges and cover are stated.")
        return self.board

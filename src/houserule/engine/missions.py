"""A mission that a user wrote, as every game receives it. Its sides are seats, and an attacker is seat 0."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from houserule.engine.errors import HouseruleError

ATTACKER, DEFENDER = 0, 1
MOST_MISSIONS = 20
"""In a patch, and in one run."""


class Span(NamedTuple):
    """A distance along one side of a table whose size is not yet known: a share of that side, and so many inches."""

    inches: float = 0.0
    share: float = 0.0

    def on(self, side: float) -> float:
        return self.inches + self.share * side

    def from_far_end(self) -> "Span":
        return Span(-self.inches, 1 - self.share)


@dataclass(frozen=True)
class DeploymentZone:
    corners: tuple[Span, Span, Span, Span]
    """The x and y of one corner, and of the opposite one."""
    facing: int | None = None
    """Away from its own edge. None faces the other zone."""
    from_centre: float = 0.0


@dataclass(frozen=True)
class Objective:
    name: str
    x: Span
    y: Span
    worths: tuple[float, float] = (1.0, 1.0)
    """To each seat."""
    owner: int | None = None
    """The seat that it counts for unless the other holds it."""
    radius: float | None = None
    """None leaves it to the game."""
    height: float | None = None

    @property
    def label(self) -> str:
        first, second = self.worths
        return f"{self.name or 'Objective'}, worth {first:g}" + (f" or {second:g}" if second != first else "")


@dataclass(frozen=True)
class Scoring:
    objectives: Literal["end", "each-turn"] = "end"
    from_turn: int = 1
    units_destroyed: float = 0.0
    points_destroyed: float = 0.0
    units_in_enemy_zone: float = 0.0
    sudden_victory: float | Literal["all-objectives", "enemy-objective"] | None = None
    draw_margin: float = 0.0
    draws_go_to: int | None = None


@dataclass(frozen=True)
class Mission:
    name: str
    file: str = ""
    zones: tuple[DeploymentZone, ...] = ()
    """One for each seat, or none to leave them to the game."""
    objectives: tuple[Objective, ...] = ()
    scoring: Scoring = Scoring()
    turns: int | None = None
    """Those that are sure to be played. None leaves the length to the game."""
    most_turns: int | None = None
    goes_on: int = 4
    has_attacker: bool | None = None
    """None if its writer did not say."""
    first: int | None = None

    @property
    def key(self) -> str:
        return mission_key(self.name)

    @property
    def rule_id(self) -> str:
        """Of the rule that stands for it in a patch."""
        return f"mission-{self.key}"

    @property
    def attacker(self) -> int | None:
        return ATTACKER if self.has_attacker else None

    def refusal(self, cause: str, part: str = "") -> HouseruleError:
        return HouseruleError(cause, file=self.file, place=f'mission "{self.name}"' + (part and f" > {part}"))

    def place_of(self, objective: int) -> str:
        name = self.objectives[objective].name
        return f'objective "{name}"' if name else f"objective {objective + 1}"

    def save(self) -> dict[str, Any]:
        return asdict(self)


def mission_key(name: str) -> str:
    """A mission's name, however it is typed."""
    return "-".join("".join(letter if letter.isalnum() else " " for letter in name.casefold()).split())


def load_mission(saved: Mapping[str, Any]) -> Mission:
    zones = [zone | {"corners": tuple(Span(*each) for each in zone["corners"])} for zone in saved["zones"]]
    objectives = [
        each | {"x": Span(*each["x"]), "y": Span(*each["y"]), "worths": tuple(each["worths"])}
        for each in saved["objectives"]
    ]
    parts: dict[str, Any] = {
        "zones": tuple(DeploymentZone(**zone) for zone in zones),
        "objectives": tuple(Objective(**each) for each in objectives),
        "scoring": Scoring(**saved["scoring"]),
    }
    return Mission(**{**saved, **parts})

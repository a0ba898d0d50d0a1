"""What a designer hopes of a rule set, as data that a playtest can judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from houserule.engine.rules import Setting

Direction = Literal["up", "down", "changed", "unchanged", "above", "below", "near"]
OF_A_LEVEL = ("above", "below", "near")
"""The directions that compare a figure with a number, and not with other games."""

ARMY_SCORE = "score:"
STRONGER_ARMY_SCORE = "stronger_army_score"
COMMON_METRICS: Mapping[str, str] = {
    **dict.fromkeys(("first_player_score", "attacker_score", "first_army_score", STRONGER_ARMY_SCORE), "share"),
    **dict.fromkeys(("draws", "first_turn_damage", "points_lost"), "share"),
    **dict.fromkeys(("margin", "lead_changes", "turns"), "count"),
    **dict.fromkeys(("dice_rolled", "roll_steps", "models_moved", "decisions"), "count"),
    "table_minutes": "minutes",
}
"""Those that a claim of any game may name, with their units. It may also name `score:ARMY`."""


def _as_tuples(frozen: object, *names: str) -> None:
    """One word may stand for a list of one."""
    for name in names:
        words = getattr(frozen, name)
        object.__setattr__(frozen, name, (words,) if isinstance(words, str) else tuple(words))


@dataclass(frozen=True, kw_only=True)
class Variant:
    """One side of a claim's comparison: the rules under test or their `base`, with switches, on some `tables`."""

    on: Sequence[str] = ()
    off: Sequence[str] = ()
    settings: Mapping[str, Setting] = field(default_factory=dict)
    """Such as `{"run.bonus": 2}`."""
    base: bool = False
    tables: Sequence[str] = ()
    """In place of the claim's own."""

    def __post_init__(self) -> None:
        _as_tuples(self, "on", "off", "tables")


@dataclass(frozen=True)
class Claim:
    """A hope that a playtest judges. With no `metric`, only people can judge it."""

    id: str
    words: str
    metric: str = ""
    direction: Direction = "up"
    matters: float = 0.0
    """The smallest change, or distance from the level, that matters. 0.03 of a share is three percentage points."""
    level: float | None = None
    is_relative: bool = False
    """Whether `matters` is a share of the figure that is compared with, as 0.05 for "5% shorter"."""
    under: Variant = field(default_factory=Variant)
    against: Variant = field(default_factory=lambda: Variant(base=True))
    """Not used with a level."""
    tables: Sequence[str] = ()
    missions: Sequence[str] = ()
    armies: Sequence[str] = ()
    """One stands for all of its games, and several for their games against one another."""
    bots: Sequence[str] = ()

    def __post_init__(self) -> None:
        _as_tuples(self, "tables", "missions", "armies", "bots")

    @property
    def sides(self) -> tuple[Variant, ...]:
        """Whose games it needs."""
        return () if not self.metric else (self.under,) if self.direction in OF_A_LEVEL else (self.under, self.against)

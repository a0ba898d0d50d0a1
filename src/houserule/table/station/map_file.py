"""The form of a map file. docs/stations.md describes it."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from houserule.table.station.deck import BOTTOM, CEILING
from houserule.table.table_file import Height, Place, Section, Size, known_word, read_inches

MOST_PIECES = 200
MOST_GAPS = 20
MOST_MARKS = 40
SMALLEST_MAP = 12
LARGEST_MAP = 48
GRATING = 0.2

HEIGHTS = {"crate": 0.6, "console": 0.6, "platform": 1.0, "gantry": 3.0}
KINDS = ["bulkhead", *HEIGHTS, "gap", "fog"]
LIGHTS = ["lit", "dim", "dark"]
_USUAL_DEPTH = 4.0

Side = Annotated[float, Field(allow_inf_nan=False, ge=SMALLEST_MAP, le=LARGEST_MAP), BeforeValidator(read_inches)]
Level = Annotated[float, Field(allow_inf_nan=False, ge=-24, le=24), BeforeValidator(read_inches)]
Name = Annotated[str, Field(max_length=100)]


class Area(Section):
    """A rectangle, by two opposite corners."""

    start: Place = Field(alias="from")
    to: Place

    @model_validator(mode="after")
    def _has_an_inside(self) -> Self:
        if min(abs(self.start[0] - self.to[0]), abs(self.start[1] - self.to[1])) < 0.099:
            raise ValueError('`from` and `to` are opposite corners, so they differ by at least 0.1" both ways.')
        return self

    def rectangle(self) -> list[float]:
        xs, ys = (self.start[0], self.to[0]), (self.start[1], self.to[1])
        return [min(xs), min(ys), max(xs), max(ys)]


class Piece(Area):
    kind: str
    name: Name = ""
    height: Height | None = None
    base: Height | None = None
    depth: Annotated[Size, Field(le=24)] | None = None

    @field_validator("kind", mode="before")
    @classmethod
    def _known_kind(cls, kind: object) -> str:
        return known_word("kind", kind, KINDS)

    @model_validator(mode="after")
    def _keys_that_apply(self) -> Self:
        apply = ("height", "base") if self.kind in HEIGHTS else ("depth",) if self.kind == "gap" else ()
        for key in ("height", "base", "depth"):
            if getattr(self, key) is not None and key not in apply:
                hint = f"Give its `{apply[0]}`." if apply else "It reaches from floor to ceiling."
                raise ValueError(f"a {self.kind} has no `{key}`. {hint}")
        return self

    def levels(self) -> tuple[float, float]:
        """Its bottom and its top."""
        if self.kind == "gap":
            return -(self.depth or _USUAL_DEPTH), 0.0
        if self.kind not in HEIGHTS:
            return BOTTOM, CEILING
        top = round((self.base or 0.0) + (HEIGHTS[self.kind] if self.height is None else self.height), 4)
        return round(top - GRATING, 4) if self.kind == "gantry" else self.base or BOTTOM, top


class Ladder(Section):
    at: Place


class Objective(Section):
    at: Place
    height: Level | None = None


class Lamp(Objective):
    radius: Size = 3.0


class MapFile(Section):
    name: Name = ""
    width: Side = 24.0
    depth: Side = 24.0
    light: str = "lit"
    mirror: bool = False
    piece: list[Piece] = Field(default_factory=list)
    ladder: list[Ladder] = Field(default_factory=list)
    lamp: list[Lamp] = Field(default_factory=list)
    objective: list[Objective] = Field(default_factory=list)
    zone: list[Area] = Field(default_factory=list)

    @field_validator("light", mode="before")
    @classmethod
    def _known_light(cls, light: object) -> str:
        return known_word("light", light, LIGHTS)

    @field_validator("piece", "ladder", "lamp", "objective", "zone", mode="before")
    @classmethod
    def _few_enough(cls, entries: object, info: Any) -> object:
        most = MOST_PIECES if info.field_name == "piece" else MOST_MARKS
        if isinstance(entries, list) and len(entries) > most:
            raise ValueError(f"there are {len(entries)} of them, and the limit is {most}.")
        return [entries] if isinstance(entries, dict) else entries

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        # Gaps that cross cut the floor into a number of slabs that grows as their square.
        if (gaps := sum(piece.kind == "gap" for piece in self.piece)) > MOST_GAPS:
            raise ValueError(f"there are {gaps} gaps, and the limit is {MOST_GAPS}.")
        if self.zone and len(self.zone) != (1 if self.mirror else 2):
            raise ValueError("give two `[[zone]]` sections, one for each side, or one with `mirror = true`.")
        for key in ("piece", "ladder", "lamp", "objective", "zone"):
            for number, entry in enumerate(getattr(self, key), 1):
                for x, y in (entry.start, entry.to) if isinstance(entry, Area) else (entry.at,):
                    if not (0 <= x <= self.width and 0 <= y <= self.depth):
                        raise ValueError(
                            f"{key} {number} reaches [{x:g}, {y:g}], which is off the map. "
                            f"That runs from [0, 0] to [{self.width:g}, {self.depth:g}]."
                        )
        return self

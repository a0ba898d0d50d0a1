"""A table that a user wrote. docs/tables.md describes the form."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from houserule.engine.adding import sum
from houserule.engine.errors import unknown
from houserule.engine.files import read_toml, validate
from houserule.table.compass import cosine, sine
from houserule.table.scenery import STYLES, box
from houserule.table.terrain import KINDS, Point

MOST_PIECES = 200
MOST_CORNERS = 40
SMALLEST_TABLE = 12
LARGEST_TABLE = 240
TALLEST = 24
THINNEST = 0.1

_LENGTH = re.compile(r"""(-?(?:\d+\.?\d*|\.\d+))\s*(?:"|''|\u201d|\u2033|in|inch|inches)?""", re.IGNORECASE)


def read_inches(value: object) -> object:
    if isinstance(value, str) and (found := _LENGTH.fullmatch(value.strip())):
        return float(found[1])
    if isinstance(value, str | bool):
        raise ValueError(f"write a number of inches, such as 6 or 2.5, not {str(value)[:60]!r}.")
    return value


def _two(value: object) -> object:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f"write two numbers in square brackets, such as [6, 4], not {str(value)[:60]}.")
    return value


def _few_corners(value: object) -> object:
    if isinstance(value, list) and len(value) > MOST_CORNERS:
        raise ValueError(f"there are {len(value)} corners, and the limit is {MOST_CORNERS}.")
    return value


def _save(value: object) -> object:
    return value.strip().removesuffix("+") if isinstance(value, str) else value


def known_word(what: str, value: object, valid: list[str]) -> str:
    """A word in any case, singular or plural."""
    word = str(value).strip().casefold()
    for spelling in (word, word.removesuffix("s"), word + "s"):
        if spelling in valid:
            return spelling
    raise ValueError(unknown(what, str(value), valid).cause)


Inches = Annotated[float, Field(allow_inf_nan=False, ge=-LARGEST_TABLE, le=LARGEST_TABLE), BeforeValidator(read_inches)]
Size = Annotated[float, Field(allow_inf_nan=False, ge=THINNEST, le=LARGEST_TABLE), BeforeValidator(read_inches)]
Side = Annotated[float, Field(allow_inf_nan=False, ge=SMALLEST_TABLE, le=LARGEST_TABLE), BeforeValidator(read_inches)]
Height = Annotated[float, Field(allow_inf_nan=False, ge=0, le=TALLEST), BeforeValidator(read_inches)]
Place = Annotated[tuple[Inches, Inches], BeforeValidator(_two)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        folded = {key.casefold(): value for key, value in data.items()}
        if len(folded) < len(data):
            raise ValueError("a key is written twice, in different cases.")
        return folded


class Piece(Section):
    """A rectangle (`at` and `size`), a circle (`at` and `diameter`) or a polygon (`corners`)."""

    kind: str
    name: str = ""
    at: Place | None = None
    size: Annotated[tuple[Size, Size], BeforeValidator(_two)] | None = None
    diameter: Size | None = None
    corners: Annotated[list[Place], BeforeValidator(_few_corners)] | None = None
    rotation: Annotated[float, Field(ge=-360, le=360)] = 0
    height: Height | None = None
    cover: Annotated[int, Field(ge=2, le=6), BeforeValidator(_save)] | None = None

    @field_validator("kind", mode="before")
    @classmethod
    def _known_kind(cls, kind: object) -> str:
        return known_word("kind", kind, list(KINDS))

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if sum(shape is not None for shape in (self.size, self.diameter, self.corners)) != 1:
            raise ValueError("give one of `size` (a rectangle), `diameter` (a circle) or `corners` (a polygon).")
        if self.corners is None:
            if self.at is None:
                raise ValueError("`at` is missing. It is the middle of the piece, such as `at = [36, 24]`.")
            return self
        if self.at is not None:
            raise ValueError("`corners` are places on the table, so leave `at` out.")
        # People often close an outline by writing its first corner again.
        self.corners = [corner for place, corner in enumerate(self.corners) if corner != self.corners[place - 1]]
        _check_outline(self.corners)
        return self

    def outline(self) -> list[Point]:
        if self.corners is not None:
            xs, ys = zip(*self.corners, strict=True)
            x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            offsets = [(a - x, b - y) for a, b in self.corners]
        else:
            x, y = self.at or (0.0, 0.0)
            wide, deep = self.size or (0.0, 0.0)
            offsets = box(-wide / 2, -deep / 2, wide / 2, deep / 2)
            if self.diameter is not None:
                radius = self.diameter / 2
                offsets = [(radius * cosine(angle), radius * sine(angle)) for angle in range(0, 360, 30)]
        ux, uy = cosine(round(self.rotation)), sine(round(self.rotation))
        return [(round(x + a * ux - b * uy, 6), round(y + a * uy + b * ux, 6)) for a, b in offsets]


class TableFile(Section):
    name: Annotated[str, Field(max_length=100)] = ""
    style: str | None = None
    symmetric: bool = True
    mirror: bool = False
    width: Side | None = None
    depth: Side | None = None
    piece: list[Piece] = []

    @field_validator("style", mode="before")
    @classmethod
    def _known_style(cls, style: object) -> str:
        return known_word("style", style, list(STYLES))

    @field_validator("piece", mode="before")
    @classmethod
    def _few_enough(cls, pieces: object) -> object:
        if isinstance(pieces, list) and len(pieces) > MOST_PIECES:
            raise ValueError(f"there are {len(pieces)} pieces, and the limit is {MOST_PIECES}.")
        return [pieces] if isinstance(pieces, dict) else pieces

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError(
                'the file is empty. Give a `style`, such as `style = "mixed"`, or some `[[piece]]` sections.'
            )
        if "symmetric" in self.model_fields_set and self.symmetric and not self.style and not self.mirror:
            raise ValueError("`symmetric` is for a `style`. To give your own pieces twins, write `mirror = true`.")
        return self


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the lines ab and cd cross or touch."""
    if any(max(a[k], b[k]) < min(c[k], d[k]) or max(c[k], d[k]) < min(a[k], b[k]) for k in (0, 1)):
        return False
    return _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def _check_outline(corners: list[Point]) -> None:
    count = len(corners)
    for first in range(count):
        for second in range(first + 2, count - (first == 0)):
            if _meet(corners[first], corners[first + 1], corners[second], corners[(second + 1) % count]):
                raise ValueError(
                    f"the outline crosses itself: the side from corner {first + 1} meets the side from corner "
                    f"{second + 1}. List the corners in order round the piece."
                )
    if abs(sum(_turn(corners[0], corners[place - 1], corners[place]) for place in range(count))) < THINNEST * THINNEST:
        raise ValueError("the corners enclose nothing. A piece needs three corners that are not in a line.")


def read_plan(path: str) -> dict[str, Any]:
    table = validate(TableFile, read_toml(path), file=path)
    pieces = [
        {
            "kind": piece.kind,
            "outline": [list(corner) for corner in piece.outline()],
            "height": KINDS[piece.kind].height if piece.height is None else piece.height,
            "cover": piece.cover,
        }
        for piece in table.piece
    ]
    return {
        "name": table.name.strip() or Path(path).stem,
        "file": Path(path).name,
        "pieces": pieces,
        **table.model_dump(include={"style", "symmetric", "mirror", "width", "depth"}),
    }

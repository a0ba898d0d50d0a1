"""The form in which users write missions. docs/missions.md describes it."""

import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from houserule.engine.errors import unknown
from houserule.engine.missions import MOST_MISSIONS, DeploymentZone, Mission, Objective, Scoring, Span, mission_key
from houserule.table.table_file import LARGEST_TABLE, Height, read_inches

MOST_OBJECTIVES = 12
MOST_TURNS = 20
MOST_WORTH = 1000
WIDEST_RADIUS = 24

_NEAR, _MIDDLE, _FAR = Span(), Span(share=0.5), Span(share=1.0)
_SHARE = re.compile(r"(\d{1,3}(?:\.\d{1,9})?)\s*(?:%|/\s*([1-9]\d{0,2}))")
_SEATS = {"attacker": 0, "defender": 1, "a": 0, "b": 1}
_FACINGS = {"south": 90, "north": 270, "west": 0, "east": 180, "long": 90, "short": 0}
_QUARTERS = ("south-west", "south-east", "north-west", "north-east")
_SYNONYMS = {"center": "centre", "middle": "centre", "every-turn": "each-turn", "at-the-end": "end", "at-end": "end"}


def _word(what: str, *valid: str) -> BeforeValidator:
    def read(value: object) -> str:
        word = mission_key(str(value))
        spellings = {each.replace("-", ""): each for each in valid}
        if found := spellings.get(_SYNONYMS.get(word, word).replace("-", "")):
            return found
        raise ValueError(unknown(what, str(value), valid).cause)

    return BeforeValidator(read)


def _span(value: object) -> Span:
    if isinstance(value, str) and (found := _SHARE.fullmatch(value.strip())):
        share = float(found[1]) / float(found[2] or 100)
        if share > 1:
            raise ValueError(f"{value!r} is more than the whole table.")
        return Span(share=share)
    try:
        inches = read_inches(value)
    except ValueError:
        inches = None
    if not isinstance(inches, int | float) or not 0 <= inches <= LARGEST_TABLE:
        raise ValueError(
            f'write inches from 0 to {LARGEST_TABLE}, or a share of the table such as "50%", not {str(value)[:60]!r}.'
        )
    if 0 < inches < 1:
        raise ValueError(f'{inches:g} is under an inch. For a share of the table, write "{100 * inches:g}%".')
    return Span(float(inches))


def _point(value: object) -> tuple[Span, Span]:
    if isinstance(value, str) and _SYNONYMS.get(word := mission_key(value), word) == "centre":
        return _MIDDLE, _MIDDLE
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f'write a place such as [36, 24], ["50%", "25%"] or "centre", not {str(value)[:60]}.')
    return _span(value[0]), _span(value[1])


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"write a number, not {str(value).lower()}.")
    return value.strip().removesuffix("+") if isinstance(value, str) else value


def _sudden(value: Any) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if not 0 < value <= 1e6:
            raise ValueError("the score that wins at once must be over 0, and at most 1,000,000.")
        return float(value)
    return _word("sudden victory", "all-objectives", "enemy-objective").func(value)  # type: ignore[call-arg]


def _several(most: int) -> BeforeValidator:
    def read(value: object) -> object:
        if isinstance(value, list) and len(value) > most:
            raise ValueError(f"there are {len(value)} of them, and the limit is {most}.")
        return [value] if isinstance(value, dict) else value

    return BeforeValidator(read)


Distance = Annotated[Span, PlainValidator(_span)]
Point = Annotated[tuple[Span, Span], PlainValidator(_point)]
Worth = Annotated[float, Field(allow_inf_nan=False, ge=0, le=MOST_WORTH), BeforeValidator(_number)]
Turn = Annotated[int, Field(ge=1, le=MOST_TURNS), BeforeValidator(_number)]
Radius = Annotated[float, Field(allow_inf_nan=False, ge=0.5, le=WIDEST_RADIUS), BeforeValidator(read_inches)]
Name = Annotated[str, Field(max_length=60)]
Side = Annotated[str, _word("side", *_SEATS)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: name.strip("_").replace("_", "-"))
    other_spellings: ClassVar[dict[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _keys_however_typed(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        folded = {cls.other_spellings.get(word := mission_key(key), word): value for key, value in data.items()}
        if len(folded) < len(data):
            raise ValueError("a key is written twice, in different spellings.")
        return folded


class ZoneSection(_Section):
    other_spellings = {"from-center": "from-centre", "edges": "edge", "quarters": "quarter"}

    side: Side | None = None
    edge: Annotated[str, _word("edge", *_FACINGS)] | None = None
    depth: Distance | None = None
    quarter: Annotated[str, _word("quarter", *_QUARTERS)] | None = None
    from_: Point | None = None
    to: Point | None = None
    from_centre: Annotated[float, Field(allow_inf_nan=False, ge=0, le=60), BeforeValidator(read_inches)] = 0

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        shapes = [self.depth, self.quarter, self.from_ or self.to]
        if sum(shape is not None for shape in shapes) != 1 or (self.from_ is None) != (self.to is None):
            raise ValueError("give one of `depth` (from an `edge`), `quarter`, or `from` and `to` (opposite corners).")
        return self

    def zone(self, seat: int) -> DeploymentZone:
        facing = None if self.edge is None else _FACINGS[self.edge]
        if self.depth is not None:
            if self.edge in (None, "long", "short"):
                facing = (90 if facing is None else facing) + 180 * seat
            depth = self.depth
            corners = {
                90: (_NEAR, _NEAR, _FAR, depth),
                270: (_NEAR, depth.from_far_end(), _FAR, _FAR),
                0: (_NEAR, _NEAR, depth, _FAR),
                180: (depth.from_far_end(), _NEAR, _FAR, _FAR),
            }[facing or 0]
        elif self.quarter:
            is_south, is_west = self.quarter.startswith("south"), self.quarter.endswith("west")
            corners = (_NEAR if is_west else _FAR, _NEAR if is_south else _FAR, _MIDDLE, _MIDDLE)
            if self.edge in (None, "long", "short"):
                facing = (0 if is_west else 180) if self.edge == "short" else 90 if is_south else 270
        else:
            assert self.from_ and self.to
            corners = (*self.from_, *self.to)
            facing = None if self.edge in ("long", "short") else facing
        return DeploymentZone(corners, facing, self.from_centre)


def _twin(zone: DeploymentZone) -> DeploymentZone:
    x0, y0, x1, y1 = (span.from_far_end() for span in zone.corners)
    return DeploymentZone(
        (x0, y0, x1, y1), None if zone.facing is None else (zone.facing + 180) % 360, zone.from_centre
    )


class ObjectiveSection(_Section):
    name: Name = ""
    at: Point
    worth: Worth = 1
    owner: Side | None = None
    worth_to_owner: Worth | None = None
    radius: Radius | None = None
    height: Height | None = None

    @model_validator(mode="after")
    def _has_its_owner(self) -> Self:
        if self.worth_to_owner is not None and self.owner is None:
            raise ValueError("`worth-to-owner` needs an `owner`.")
        return self

    def objective(self, radius: float | None) -> Objective:
        owner, worths = _seat(self.owner), [float(self.worth)] * 2
        if owner is not None and self.worth_to_owner is not None:
            worths[owner] = self.worth_to_owner
        name = " ".join(self.name.split())
        return Objective(name, *self.at, (worths[0], worths[1]), owner, self.radius or radius, self.height)


class ScoringSection(_Section):
    objectives: Annotated[Literal["end", "each-turn"], _word("time to score", "end", "each-turn")] = "end"
    from_turn: Turn = 1
    units_destroyed: Worth = 0
    points_destroyed: Worth = 0
    units_in_enemy_zone: Worth = 0
    sudden_victory: Annotated[Any, PlainValidator(_sudden)] = None
    draw_margin: Annotated[float, Field(allow_inf_nan=False, ge=0, le=1e6), BeforeValidator(_number)] = 0
    draws_go_to: Side | None = None


class MissionSection(_Section):
    other_spellings = {
        "zones": "zone",
        "deployment": "zone",
        "objectives": "objective",
        "rounds": "turns",
        "length": "turns",
        "max-turns": "most-turns",
        "first-turn": "first",
    }

    name: Name
    attacker: bool | None = None
    first: Annotated[str, _word("side", *_SEATS, "roll-off")] = "roll-off"
    turns: Turn | None = None
    most_turns: Turn | None = None
    goes_on: Annotated[int, Field(ge=2, le=6), BeforeValidator(_number)] | None = None
    radius: Radius | None = None
    zone: Annotated[list[ZoneSection], _several(2)] = []
    objective: Annotated[list[ObjectiveSection], _several(MOST_OBJECTIVES)] = []
    scoring: ScoringSection = ScoringSection()

    def _names_roles(self) -> bool:
        sides = [self.first, self.scoring.draws_go_to, *(zone.side for zone in self.zone)]
        return not {"attacker", "defender"}.isdisjoint([*sides, *(each.owner for each in self.objective)])

    @model_validator(mode="after")
    def _sides_agree(self) -> Self:
        if not mission_key(self.name):
            raise ValueError("the `name` needs a letter or a digit.")
        if self.attacker is False and self._names_roles():
            raise ValueError('with `attacker = false` there is no attacker or defender. Call the sides "A" and "B".')
        if len(self.zone) == 2 and self.zone[0].side and _seat(self.zone[0].side) == _seat(self.zone[1].side):
            raise ValueError("both zones are for the same side, and each side has one.")
        return self

    @model_validator(mode="after")
    def _can_end(self) -> Self:
        if self.turns is None and (self.most_turns or self.goes_on):
            raise ValueError("a random length needs `turns`, the number that are sure to be played.")
        if self.turns and self.most_turns and self.most_turns < self.turns:
            raise ValueError(f"`turns` is {self.turns}, so `most-turns` cannot be {self.most_turns}.")
        if self.goes_on and not self.most_turns:
            raise ValueError("`goes-on` needs `most-turns`, the turn after which the game always ends.")
        if self.turns and self.scoring.from_turn > (self.most_turns or self.turns):
            raise ValueError(f"`from-turn` is {self.scoring.from_turn}, and the game is over by then.")
        return self

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        scoring = self.scoring
        needs_objectives = "objectives" in scoring.model_fields_set or scoring.sudden_victory == "all-objectives"
        if needs_objectives and not self.objective:
            raise ValueError("the scoring speaks of objectives, and there are none. Add one, with its place as `at`.")
        if scoring.sudden_victory == "enemy-objective" and not any(each.owner for each in self.objective):
            raise ValueError('`sudden-victory = "enemy-objective"` needs an objective with an `owner`.')
        worths = [scoring.units_destroyed, scoring.points_destroyed, scoring.units_in_enemy_zone]
        worths += [each.worth or each.worth_to_owner or 0 for each in self.objective]
        if not any(worths) and not isinstance(scoring.sudden_victory, str):
            raise ValueError("nothing scores. Add an objective, or a `scoring` section with `units-destroyed = 1`.")
        return self

    def _zones(self) -> tuple[DeploymentZone, ...]:
        """A lone zone gives the other side its twin, half a turn about the middle."""
        if not self.zone:
            return ()
        one, *others = self.zone
        seat = _seat(one.side)
        if seat is None:
            seat = int(bool(others) and _seat(others[0].side) == 0)
        zones = one.zone(seat), others[0].zone(1 - seat) if others else _twin(one.zone(seat))
        return zones[::-1] if seat else zones

    def mission(self, file: str) -> Mission:
        scoring: dict[str, Any] = dict(self.scoring) | {"draws_go_to": _seat(self.scoring.draws_go_to)}
        return Mission(
            name=" ".join(self.name.split()),
            file=Path(file).name,
            zones=self._zones(),
            objectives=tuple(each.objective(self.radius) for each in self.objective),
            scoring=Scoring(**scoring),
            turns=self.turns,
            most_turns=self.most_turns or self.turns,
            goes_on=self.goes_on or 4,
            has_attacker=self._names_roles() or self.attacker,
            first=_seat(self.first),
        )


class MissionSections(_Section):
    mission: Annotated[list[MissionSection], _several(MOST_MISSIONS)]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        keys = [mission_key(each.name) for each in self.mission]
        for each, key in zip(self.mission, keys, strict=True):
            if keys.count(key) > 1:
                raise ValueError(f"two missions are called {each.name!r}.")
        return self


def _seat(side: str | None) -> int | None:
    return _SEATS.get(side or "")

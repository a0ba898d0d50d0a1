"""The models and units of a game in progress."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.decisions import Option
from houserule.engine.errors import HouseruleError
from houserule.engine.state import UNSAVED, GameState, State, Status, Statuses
from houserule.rules.common.phases import Agenda
from houserule.rules.common.reach import Threat
from houserule.rules.firefight.profiles import VEHICLE, Profile, UnitProfile
from houserule.rules.firefight.statuses import LYING_DOWN, MOVED, SUPPRESSED, UNTIL_LIFTED

if TYPE_CHECKING:
    from houserule.rules.firefight.ground import Ground

Where = Literal["waiting", "field", "gone"]


class Figure(NamedTuple):
    """A model as the rules judge it, with no position: its kind, and its own and its unit's statuses."""

    unit: "Unit"
    profile: Profile
    statuses: frozenset[Status] = frozenset()

    def having(self, statuses: frozenset[Status]) -> "Figure":
        return Figure(self.unit, self.profile, self.statuses | statuses)


@dataclass(slots=True, eq=False)
class Model(State):
    """One model in a game."""

    id: int = field(metadata=UNSAVED)
    unit: "Unit" = field(metadata=UNSAVED, repr=False)
    profile: Profile = field(metadata=UNSAVED)
    wounds: int
    statuses: Statuses = field(default_factory=Statuses)


@dataclass(slots=True, eq=False)
class Unit(State):
    """Statuses change through `mark`, `lift` and `expire`, which keep what follows from them up to date."""

    id: int = field(metadata=UNSAVED)
    side: int = field(metadata=UNSAVED)
    profile: UnitProfile = field(metadata=UNSAVED)
    where: Where = "waiting"
    roster: list[Model] = field(default_factory=list)
    statuses: Statuses = field(default_factory=Statuses)
    foes: list[int] = field(default_factory=list)
    """The units that it is in melee with."""
    target: int = -1
    """The unit that it has declared fire or a charge at, and not yet dealt with."""
    firers: list[int] = field(default_factory=list)
    hits: int = 0
    casualties: int = 0
    """With `hits`, what it has suffered in this phase."""

    models: list[Model] = field(default_factory=list, metadata=UNSAVED)
    ids: list[int] = field(default_factory=list, metadata=UNSAVED)
    worth: float = field(default=0.0, metadata=UNSAVED)
    """The points of the wounds that it has left."""
    ranks: dict[Profile, int] = field(default_factory=dict, metadata=UNSAVED)
    """Kinds of model in the order in which they fall: the most numerous in its list first."""
    is_down: bool = field(default=False, metadata=UNSAVED)
    """Whether half of its models or more are lying down."""
    sketch: Threat | None = field(default=None, metadata=UNSAVED)
    sketched_in: frozenset[str] = field(default=frozenset(), metadata=UNSAVED)
    """The circumstances that `sketch` holds for."""
    paced_in: tuple[object, str] = field(default=(None, ""), metadata=UNSAVED)
    """The `figures` and the phase that its speeds hold for, under a patch."""
    _figures: dict[Figure, list[int]] | None = field(default=None, metadata=UNSAVED)
    _first_expiry: int = field(default=0, metadata=UNSAVED)
    """No model's status expires before this tick."""

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def option(self) -> "Option[Unit]":
        return Option("unit", self, self.profile.name)

    @property
    def is_vehicle(self) -> bool:
        return VEHICLE in self.roster[0].profile.qualities

    @property
    def is_suppressed(self) -> bool:
        return SUPPRESSED in self.statuses

    @property
    def figures(self) -> dict[Figure, list[int]]:
        """Its models that are alike, by their places in `models`."""
        if self._figures is None:
            self._figures = {}
            shared, last, alike = frozenset(self.statuses), None, []
            for place, model in enumerate(self.models):
                if last is None or model.profile is not last.profile or model.statuses != last.statuses:
                    alike = self._figures.setdefault(Figure(self, model.profile, shared.union(model.statuses)), [])
                alike.append(place)
                last = model
        return self._figures

    @property
    def commonest(self) -> Profile:
        """The kind of model that is next to fall."""
        return next(iter(self.ranks))

    def mark(self, status: Status, until: int, models: Iterable[Model] | None = None) -> None:
        """Gives a status to some models or, with none named, to the unit."""
        for bearer in (self,) if models is None else models:
            bearer.statuses.grant(status, until)
        self._first_expiry = min(self._first_expiry, until)
        self._restate(status, models is None)

    def lift(self, status: Status, models: Iterable[Model] | None = None) -> None:
        for bearer in (self,) if models is None else models:
            bearer.statuses.pop(status, None)
        self._restate(status, models is None)

    def stir(self, tick: int, models: list[Model]) -> None:
        """These models have moved, and are on their feet."""
        self.mark(MOVED, tick, models)
        self.lift(LYING_DOWN, models)

    def expire(self, tick: int) -> None:
        if self.statuses and min(self.statuses.values()) <= tick:
            self.statuses.expire(tick)
            self.sketch = None
            self._figures = None
        if self._first_expiry <= tick:
            for model in self.models:
                model.statuses.expire(tick)
            self._first_expiry = tick + 1 if self._has_timed_statuses() else UNTIL_LIFTED
            self._restate(LYING_DOWN, False)

    def _has_timed_statuses(self) -> bool:
        return any(until < UNTIL_LIFTED for model in self.models for until in model.statuses.values())

    def _restate(self, status: Status, is_of_unit: bool) -> None:
        self._figures = None
        if is_of_unit:
            self.sketch = None
        elif status == LYING_DOWN:
            self.is_down = 2 * sum([LYING_DOWN in model.statuses for model in self.models]) >= len(self.models)

    def restored(self) -> None:
        self.models = [model for model in self.roster if model.wounds]
        self.ids = [model.id for model in self.models]
        self.worth = sum([model.profile.points * model.wounds / model.profile.wounds for model in self.models])
        living = {model.profile for model in self.models}
        if len(living) != len(self.ranks) or not living.issuperset(self.ranks):
            kinds = [kind for kind, _ in Counter(self.profile.models).most_common() if kind in living]
            self.ranks = {kind: rank for rank, kind in enumerate(kinds)}
        self.sketch, self._first_expiry = None, 0
        self._restate(LYING_DOWN, False)


@dataclass(slots=True, eq=False, kw_only=True)
class BattleState(GameState):
    units: list[Unit]
    table: "Ground | None"
    """None where ranges and cover are stated."""
    agenda: Agenda = field(default_factory=Agenda)
    active: int = 0
    tick: int = 0
    """Player turns begun; 0 during the set-up."""
    lost: list[float] = field(default_factory=lambda: [0.0, 0.0])
    """The points of each side's dead models."""
    awards: list[int] = field(default_factory=lambda: [0, 0])
    """What a patch's rules have added to each side's score."""
    _fielded: list[list[Unit]] = field(default_factory=list, metadata=UNSAVED)

    def __post_init__(self) -> None:
        self.restored()

    @property
    def ground(self) -> "Ground":
        if self.table is None:
            raise HouseruleError("this game has no table: only stated attacks can be made in it.")
        return self.table

    def fielded(self, side: int) -> Sequence[Unit]:
        return self._fielded[side]

    def put(self, unit: Unit, where: Where) -> None:
        unit.where = where
        self.restored()

    def restored(self) -> None:
        self._fielded = [[unit for unit in self.units if (unit.side, unit.where) == (side, "field")] for side in (0, 1)]

    def foes_of(self, unit: Unit) -> list[Unit]:
        return [self.units[foe] for foe in unit.foes]

    def disengage(self, unit: Unit) -> None:
        for foe in self.foes_of(unit):
            foe.foes.remove(unit.id)
        unit.foes = []

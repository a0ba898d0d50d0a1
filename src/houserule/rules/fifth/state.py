"""The models, the units and the battle as they stand."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

from houserule.engine.adding import sum
from houserule.engine.decisions import Option
from houserule.engine.state import UNSAVED, GameState, State, Status, Statuses
from houserule.rules.common.groups import by_profile
from houserule.rules.common.phases import Agenda
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.profiles import Profile, UnitProfile

if TYPE_CHECKING:
    from houserule.rules.fifth.muster import Muster
    from houserule.rules.fifth.space import Space

Where = Literal["waiting", "field", "aboard", "reserve", "gone"]
STATIONARY, COMBAT_SPEED, CRUISING_SPEED, FLAT_OUT_SPEED = range(4)


@dataclass(slots=True, eq=False)
class Model(State):
    """One model in a game."""

    id: int = field(metadata=UNSAVED)
    profile: Profile = field(repr=False, metadata=UNSAVED)
    unit: "Unit" = field(repr=False, metadata=UNSAVED)
    wounds: int
    """0 once it is dead. A vehicle has 1 until it is destroyed."""
    immobilised: bool = False
    lost_guns: list[int] = field(default_factory=list)
    spent_guns: list[int] = field(default_factory=list)
    statuses: Statuses = field(default_factory=Statuses)


@dataclass(slots=True, eq=False)
class Unit(State):
    """A unit of the army list. With any characters that have joined it, it is a *squad*, and acts as one."""

    id: int = field(metadata=UNSAVED)
    side: int = field(metadata=UNSAVED)
    index: int = field(metadata=UNSAVED)
    """Its place in its own army."""
    profile: UnitProfile = field(repr=False, metadata=UNSAVED)
    roster: list[Model] = field(default_factory=list, repr=False)
    """Every model that it began with."""
    where: Where = "waiting"
    entry: str = ""
    """How it is to come on, while it is off the field."""
    host_id: int = -1
    transport_id: int = -1
    statuses: Statuses = field(default_factory=Statuses)
    band: int = STATIONARY
    speed: float = 0.0
    """How far a vehicle went in its last Movement phase."""
    stride: float = 0.0
    """The same of any squad. Once its turn is over, it is above 0 if the squad moved in any way."""
    circumstances: list[str] = field(default_factory=list)
    """For bots, in the enemy's turn: what house rules said of it as that turn began."""
    shot_at: list[int] = field(default_factory=list)
    foe_ids: list[int] = field(default_factory=list)
    """The squads that it is in melee with."""
    losses: int = 0
    """Models that its squad has lost in this phase, other than in melee."""

    name: str = field(init=False, metadata=UNSAVED)
    lead: "Unit" = field(init=False, repr=False, metadata=UNSAVED)
    """The unit that it has joined, or itself."""
    characters: "list[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    members: "list[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    """Itself, and then its characters."""
    transport: "Unit | None" = field(init=False, repr=False, metadata=UNSAVED)
    passengers: "Unit | None" = field(init=False, repr=False, metadata=UNSAVED)
    foes: "list[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    is_locked: bool = field(init=False, repr=False, metadata=UNSAVED)
    models: list[Model] = field(init=False, repr=False, metadata=UNSAVED)
    squad: list[Model] = field(init=False, repr=False, metadata=UNSAVED)
    ids: list[int] = field(init=False, repr=False, metadata=UNSAVED)
    groups: dict[Profile, list[Model]] = field(init=False, repr=False, metadata=UNSAVED)
    """The squad's living models, by profile."""
    own: frozenset[str] = field(init=False, repr=False, metadata=UNSAVED)
    """The qualities that all its own models have."""
    shared: frozenset[str] = field(init=False, repr=False, metadata=UNSAVED)
    """The qualities that every model of the squad has."""
    anyone: frozenset[str] = field(init=False, repr=False, metadata=UNSAVED)
    """The qualities that some model of the squad has."""
    is_vehicle: bool = field(init=False, repr=False, metadata=UNSAVED)
    is_hull: bool = field(init=False, repr=False, metadata=UNSAVED)
    """A vehicle that is no walker, and so is never locked in melee."""
    is_big: bool = field(init=False, repr=False, metadata=UNSAVED)
    """Takes cover as a vehicle does."""
    is_character: bool = field(init=False, repr=False, metadata=UNSAVED)
    wound_points: float = field(init=False, repr=False, metadata=UNSAVED)
    option: "Option[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    as_target: "Option[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    sketch: Any = field(init=False, repr=False, metadata=UNSAVED)
    """What prospects have worked out about the squad since it last changed."""
    sketched_from: Any = field(init=False, repr=False, metadata=UNSAVED)
    """The appraisal that the sketch went by."""
    rank_sketch: Any = field(init=False, repr=False, metadata=UNSAVED)
    """The same of its last front rank, after the sketch and the rank that it went by."""
    order: list[Model] = field(init=False, repr=False, metadata=UNSAVED)
    """The squad in the order in which it steps up, once a space has worked that out."""

    def muster(self, first_model: int) -> None:
        models = self.profile.models
        self.roster = [Model(first_model + at, model, self, model.wounds) for at, model in enumerate(models)]
        self.name = self.profile.name
        self.is_character = q.CHARACTER in models[0].qualities
        self.is_big = self.is_vehicle = q.VEHICLE in models[0].qualities
        self.is_hull = self.is_vehicle and q.WALKER not in models[0].qualities
        self.wound_points = self.profile.points / sum([model.wounds for model in models])
        self.option = Option("unit", self, self.name)
        self.as_target = Option("shoot", self, self.name, True)
        self.own = self.shared = self.anyone = frozenset()

    def recount(self) -> None:
        """Brings the lists and qualities up to date after a death, or a character's coming or going."""
        self.models = [model for model in self.roster if model.wounds]
        self.members = [self, *self.characters]
        self.squad = []
        for member in self.members:
            self.squad += member.models
        self.ids = [model.id for model in self.squad]
        self.groups = by_profile(self.squad)
        self.sketch = self.rank_sketch = None
        self.order = []
        if self.models:
            self.shared, self.anyone = _all_and_any(*self.groups)
            self.own = self.shared
            if self.characters:
                self.own = frozenset.intersection(*{model.profile.qualities for model in self.models})
            self.is_big = self.is_vehicle or q.MONSTROUS in self.own

    @property
    def leadership(self) -> int:
        return max([profile.leadership for profile in self.groups if not profile.armour], default=10)

    @property
    def strength_share(self) -> float:
        """The share of the squad's starting models that are alive. Artillery counts its crew."""
        crew = [model for member in self.members for model in member.roster if not model.profile.armour]
        return sum([model.wounds > 0 for model in crew]) / len(crew) if crew else 1.0

    @property
    def worth(self) -> float:
        """The points of what is left of the squad."""
        wounds = 0
        for model in self.models:
            wounds += model.wounds
        own = self.wound_points * wounds
        return own + sum([character.worth for character in self.characters]) if self.characters else own

    def face(self, foes: "list[Unit]") -> None:
        self.foes, self.foe_ids = foes, [foe.id for foe in foes]
        self.is_locked = bool(foes) and not self.is_hull and not all(foe.is_hull for foe in foes)

    def send(self, where: Where) -> None:
        for member in self.members:
            member.where = where


@lru_cache(maxsize=1024)
def _all_and_any(*profiles: Profile) -> tuple[frozenset[str], frozenset[str]]:
    qualities = [profile.qualities for profile in profiles]
    return frozenset.intersection(*qualities), frozenset.union(*qualities)


@dataclass(slots=True, eq=False, kw_only=True)
class BattleState(GameState):
    musters: "tuple[Muster, Muster]" = field(metadata=UNSAVED)
    units: list[Unit]
    space: "Space"
    agenda: Agenda = field(default_factory=Agenda)
    tick: int = 0
    """Counts player turns. It is 0 while the game is set up."""
    active: int = 0
    deployment: str = ""
    awards: list[int] = field(default_factory=lambda: [0, 0])
    """What house rules have added to each side's score."""
    armies: tuple[list[Unit], list[Unit]] = field(init=False, repr=False, metadata=UNSAVED)
    models: list[Model] = field(init=False, repr=False, metadata=UNSAVED)

    def restored(self) -> None:
        units = self.units
        self.armies = ([unit for unit in units if unit.side == 0], [unit for unit in units if unit.side == 1])
        self.models = [model for unit in units for model in unit.roster]
        for unit in units:
            unit.characters, unit.passengers = [], None
            unit.face([units[foe] for foe in unit.foe_ids])
            unit.recount()
        for unit in units:
            unit.lead = units[unit.host_id] if unit.host_id >= 0 else unit
            unit.transport = units[unit.transport_id] if unit.transport_id >= 0 else None
            if unit.transport:
                unit.transport.passengers = unit
            if unit.lead is not unit:
                unit.lead.characters.append(unit)
                unit.lead.recount()

    def squads(self, side: int, where: Where = "field") -> list[Unit]:
        return [unit for unit in self.armies[side] if unit.where == where and unit.lead is unit]

    def own_turn(self, side: int) -> int:
        """The tick of a side's turn: this one if it is theirs, and otherwise the next."""
        return self.tick + (side != self.active)

    def next_turn(self, side: int) -> int:
        """The tick of a side's next turn after this one."""
        return self.tick + (2 if side == self.active else 1)

    def mark(self, unit: Unit, *statuses: Status) -> None:
        """Gives a squad statuses until the end of this player turn."""
        for status in statuses:
            unit.statuses.grant(status, self.tick)

    def join(self, character: Unit, host: Unit) -> None:
        character.host_id, character.lead, character.where = host.id, host, host.where
        host.characters = sorted([*host.characters, character], key=lambda unit: unit.id)
        host.recount()

    def part(self, character: Unit) -> None:
        """A character leaves its squad, and keeps the squad's statuses."""
        host = character.lead
        host.characters.remove(character)
        host.recount()
        character.host_id, character.lead = -1, character
        character.statuses.load(host.statuses)

    def board(self, unit: Unit, transport: Unit) -> None:
        unit.transport_id, unit.transport, transport.passengers = transport.id, transport, unit
        unit.send("aboard")

    def alight(self, unit: Unit) -> None:
        if unit.transport:
            unit.transport.passengers = None
        unit.transport_id, unit.transport = -1, None

    def lock(self, unit: Unit, foe: Unit) -> None:
        for one, other in ((unit, foe), (foe, unit)):
            if other not in one.foes:
                one.face([*one.foes, other])

    def unlock(self, unit: Unit, foes: list[Unit] | None = None) -> None:
        """Ends its melee with these squads, or with all."""
        for foe in unit.foes if foes is None else foes:
            for one, other in ((unit, foe), (foe, unit)):
                one.face([each for each in one.foes if each is not other])

"""The models, the units and the battle as they stand."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from houserule.engine.decisions import Option
from houserule.engine.state import UNSAVED, GameState, State, Status, Statuses
from houserule.rules.common.groups import by_profile
from houserule.rules.common.phases import Agenda
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.profiles import Bracket, Profile, UnitProfile

if TYPE_CHECKING:
    from houserule.rules.ninth.space import Space
    from houserule.rules.ninth.subjects import Strike

Where = Literal["waiting", "field", "aboard", "reserve", "gone"]


@dataclass(slots=True, eq=False)
class Model(State):
    """One model in a game."""

    id: int = field(metadata=UNSAVED)
    profile: Profile = field(repr=False, metadata=UNSAVED)
    unit: "Unit" = field(repr=False, metadata=UNSAVED)
    wounds: int
    """0 once it is dead."""
    spent: list[str] = field(default_factory=list)
    """The names of its one-shot weapons, once for each that it has fired."""
    slain_on: int = -1
    """The tick, or -1 if it lives or has fled."""
    slain_among: list[int] = field(default_factory=list)
    """The units that its own was then engaged with."""


@dataclass(slots=True, eq=False)
class Unit(State):
    """One unit in a game."""

    id: int = field(metadata=UNSAVED)
    side: int = field(metadata=UNSAVED)
    index: int = field(metadata=UNSAVED)
    """Its place in its own army."""
    profile: UnitProfile = field(repr=False, metadata=UNSAVED)
    roster: list[Model] = field(default_factory=list, repr=False)
    """Every model that it began with."""
    where: Where = "waiting"
    entry: str = ""
    """How it is to come on, while it is in reserve."""
    transport_id: int = -1
    statuses: Statuses = field(default_factory=Statuses)
    foe_ids: list[int] = field(default_factory=list)
    """The units that it is engaged with."""
    charged: list[int] = field(default_factory=list)
    """The units that it declared its charge at this turn."""
    losses: int = 0
    """Models that it has lost this turn."""
    picked: int = -1
    """The model that a wound has been allocated to in this phase."""
    casts: list[str] = field(default_factory=list)
    """The powers that it has tried this turn."""
    denials: int = 0
    inches: float = 0.0
    """How far it has moved in its own turn, which is remembered through the enemy's."""
    earlier: list[str] = field(default_factory=list)
    """In the enemy's turn, the statuses that it ended its own with."""

    name: str = field(init=False, repr=False, metadata=UNSAVED)
    transport: "Unit | None" = field(init=False, repr=False, metadata=UNSAVED)
    passengers: "list[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    foes: "list[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    models: list[Model] = field(init=False, repr=False, metadata=UNSAVED)
    ids: list[int] = field(init=False, repr=False, metadata=UNSAVED)
    groups: dict[Profile, list[Model]] = field(init=False, repr=False, metadata=UNSAVED)
    keywords: frozenset[str] = field(init=False, repr=False, metadata=UNSAVED)
    """Those of any of its models, but FLY only if they all have it."""
    qualities: frozenset[str] = field(init=False, repr=False, metadata=UNSAVED)
    """Those that all its models have."""
    is_big: bool = field(init=False, repr=False, metadata=UNSAVED)
    is_foot: bool = field(init=False, repr=False, metadata=UNSAVED)
    most_wounds: int = field(init=False, repr=False, metadata=UNSAVED)
    wound_points: float = field(init=False, repr=False, metadata=UNSAVED)
    option: "Option[Unit]" = field(init=False, repr=False, metadata=UNSAVED)
    sketch: Any = field(init=False, repr=False, metadata=UNSAVED)
    """What prospects have worked out about it since it last changed."""
    sketched_for: Any = field(default=None, repr=False, metadata=UNSAVED)
    """What house rules then said of it."""

    def muster(self, first_model: int) -> None:
        profiles, kinds = self.profile.models, set(self.profile.models)
        self.name = self.profile.name
        self.roster = [Model(first_model + at, model, self, model.wounds) for at, model in enumerate(profiles)]
        self.keywords = frozenset().union(*(kind.keywords for kind in kinds))
        if not all(q.FLY in kind.keywords for kind in kinds):
            self.keywords -= {q.FLY}
        self.qualities = frozenset.intersection(*(kind.qualities for kind in kinds))
        self.is_big, self.is_foot = not q.BIG.isdisjoint(self.keywords), not q.FOOT.isdisjoint(self.keywords)
        self.most_wounds = max([kind.wounds for kind in kinds])
        self.wound_points = self.profile.points / sum([model.wounds for model in profiles])
        self.option = Option("unit", self, self.name)

    def recount(self) -> None:
        self.models = [model for model in self.roster if model.wounds]
        self.ids = [model.id for model in self.models]
        self.groups = by_profile(self.models)
        self.sketch = None

    def face(self, foes: "list[Unit]") -> None:
        self.foes, self.foe_ids = foes, [foe.id for foe in foes]

    @property
    def weight(self) -> int:
        """The wounds that its models have left."""
        return sum([model.wounds for model in self.models])

    @property
    def worth(self) -> float:
        return self.weight * self.wound_points

    @property
    def leadership(self) -> int:
        return max([profile.leadership for profile in self.groups], default=0)

    @property
    def is_pinned(self) -> bool:
        """Engaged with something that holds it, as an aircraft neither does nor is."""
        return (
            bool(self.foes)
            and not all(q.AIRCRAFT in each.keywords for each in self.foes)
            and q.AIRCRAFT not in self.keywords
        )


@dataclass(slots=True, eq=False)
class Player(State):
    command_points: int = 0
    stratagems: list[str] = field(default_factory=list)
    """Used in this phase."""
    stratagems_ever: list[str] = field(default_factory=list)
    smites: int = 0
    """Tried in this phase."""
    powers: list[str] = field(default_factory=list)
    """Tried in this round, Smite apart."""
    points: dict[str, int] = field(default_factory=dict)
    """Victory points, for the primary objective and for each secondary that it has chosen."""
    units_killed: int = 0
    """In this round."""


@dataclass(slots=True, eq=False, kw_only=True)
class BattleState(GameState):
    units: list[Unit]
    space: "Space"
    players: list[Player] = field(default_factory=lambda: [Player(), Player()])
    agenda: Agenda = field(default_factory=Agenda)
    tick: int = 0
    """Counts turns. It is 0 while the game is set up."""
    turns_this_round: int = 0
    active: int = 0
    fallen: list[int] = field(default_factory=list)
    """Dead models that have yet to explode or give up their passengers."""
    fight_rank: int = -1
    """Of the units that are now taking turns to fight."""
    next_to_fight: int = 0
    rounds: int = field(default=0, repr=False, metadata=UNSAVED)
    """Those that are sure to be played."""
    amended: frozenset[str] = field(default=frozenset(), repr=False, metadata=UNSAVED)
    """The hooks that house rules use. Short cuts that hold for the built-in rules are not taken past these."""
    has_odd_attacks: bool = field(default=False, repr=False, metadata=UNSAVED)
    """Whether any of those bears on attacks."""
    declared: "list[Strike]" = field(default_factory=list, repr=False, metadata=UNSAVED)
    """The attacks that a cue in progress is about."""
    advancing: Unit | None = field(default=None, repr=False, metadata=UNSAVED)
    """The unit whose advance is being cued or foreseen."""
    armies: tuple[list[Unit], list[Unit]] = field(init=False, repr=False, metadata=UNSAVED)
    models: list[Model] = field(init=False, repr=False, metadata=UNSAVED)

    def restored(self) -> None:
        units = self.units
        self.armies = ([unit for unit in units if unit.side == 0], [unit for unit in units if unit.side == 1])
        self.models = [model for unit in units for model in unit.roster]
        for unit in units:
            unit.recount()
            unit.face([units[foe] for foe in unit.foe_ids])
            unit.transport = units[unit.transport_id] if unit.transport_id >= 0 else None
            unit.passengers = [each for each in units if each.transport_id == unit.id]

    def fielded(self, side: int, where: Where = "field") -> list[Unit]:
        return [unit for unit in self.armies[side] if unit.where == where]

    def mark(self, unit: Unit, *statuses: Status) -> None:
        for status in statuses:
            unit.statuses.grant(status, self.tick)

    def board(self, unit: Unit, transport: Unit) -> None:
        unit.transport_id, unit.transport, unit.where = transport.id, transport, "aboard"
        transport.passengers = sorted([*transport.passengers, unit], key=lambda each: each.id)

    def alight(self, unit: Unit) -> None:
        if unit.transport:
            unit.transport.passengers = [each for each in unit.transport.passengers if each is not unit]
        unit.transport_id, unit.transport = -1, None

    def engage(self, unit: Unit, foes: list[Unit]) -> None:
        """Makes these, and no others, the units that it is engaged with."""
        for former in unit.foes:
            if former not in foes:
                former.face([each for each in former.foes if each is not unit])
        for foe in foes:
            if unit not in foe.foes:
                foe.face([*foe.foes, unit])
        unit.face(foes)


def bracket_of(model: Model) -> Bracket:
    """The row of its profile that its wounds select."""
    brackets = model.profile.brackets
    return (
        brackets[0]
        if len(brackets) == 1
        else next((b for b in brackets if model.wounds >= b.least_wounds), brackets[-1])
    )

"""What a rule set shows to people who play it: its questions in words, and reach, range, sight and cover.

A guide only reads the game. The plain `Guide` serves any game, and a rule set's own says more.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from houserule.engine.decisions import Assign, Decision, Offer, Option, Path, Pose, Subset
from houserule.engine.events import Damaged, Destroyed, Ended, Standing
from houserule.engine.scene import Point, Scene, Zone

if TYPE_CHECKING:
    from houserule.engine.game import Game

Paths = list[list[Pose]]
"""An answer to a Path or a Place: the poses of each of its models in turn."""

NEXT_UNIT = "next-unit"
"""The topic of a decision that only says which unit acts now."""


class Piece(NamedTuple):
    """One of the models that a move is for."""

    label: str
    radius: float
    pose: Pose | None
    """None while it is off the table."""
    outline: tuple[Point, ...] = ()
    """Of a hull, around the origin and facing along x."""
    turns: bool = False
    """Whether it matters which way it faces."""


class Reach(NamedTuple):
    """A distance from the edge of a model, such as a pace or a weapon's range."""

    label: str
    inches: float


class Mover(Protocol):
    """Turns a drag into paths, for one decision. Only the decision's own check says whether they are legal."""

    def pieces(self) -> Sequence[Piece]:
        """In the order of the answer's paths."""

    def reaches(self) -> Sequence[Reach]:
        """How far they may go, from the shortest."""

    def zones(self) -> Sequence[Zone]:
        """Where they may be set down."""

    def candidate(self, option: int) -> Paths | None:
        """Where one of the decision's options would take them, before any dice. None if it is no move."""

    def towards(self, x: float, y: float, facing: int | None) -> Paths | None:
        """All of them, with their middle as near to a point as the rules let it come. None if they find no room."""

    def route(self, piece: int, x: float, y: float, facing: int | None) -> list[Pose]:
        """One of them, from where it stands to this very point, round what is in its way."""


class Sighting(NamedTuple):
    """An enemy unit, as it is seen from some place."""

    unit: int
    inches: float
    is_seen: bool
    in_range: bool
    cover: str = ""
    """Its cover against fire from there, such as "4+ cover"."""
    note: str = ""


class Outlook(NamedTuple):
    """What a unit has before it, from where it stands or would stand."""

    ranges: tuple[Reach, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    notes: tuple[str, ...] = ()
    """Such as "in cover" or "on an objective"."""


class Card(NamedTuple):
    """How a unit stands."""

    models: int
    wounds: str = ""
    """Such as "3 of 5 wounds", where its models do not tell all."""
    statuses: tuple[str, ...] = ()
    where: str = ""
    """Such as "in reserve", unless it is on the table."""


class Topic(NamedTuple):
    """A kind of decision, in a player's words."""

    title: str
    """Such as "Which models die"."""
    question: str
    """`{unit}` stands for the name of the decision's unit."""


class Guide:
    """Words and pictures for people who play a game on the page. Each method has a plain answer of its own."""

    topics: Mapping[str, Topic] = {NEXT_UNIT: Topic("Which unit goes next", "Which unit goes next?")}
    _labelled: tuple[Decision, dict[int, str]] | None = None

    def __init__(self, game: "Game[Any, Any]") -> None:
        self.game = game

    def scene(self) -> Scene:
        """The rule set's scene, with whatever more a player needs."""
        return self.game.rules.system.scene(self.game)

    def phase(self) -> str:
        """Such as "Deployment" or "Shooting"."""
        agenda = getattr(self.game.state, "agenda", None)
        return spoken(getattr(agenda, "phase", ""))

    def scores(self) -> tuple[float, float] | None:
        """The mission's latest scores, by seat."""
        last = next((each for each in reversed(self.game.events) if isinstance(each, Standing | Ended)), None)
        return last.scores if last else None

    def cards(self) -> list[Card]:
        """For every unit, by its number."""
        left = [unit.model_count for army in self.game.setup.armies for unit in army.units]
        for event in self.game.events:
            if isinstance(event, Damaged):
                left[event.unit] = max(0, left[event.unit] - len(event.slain))
            elif isinstance(event, Destroyed):
                left[event.unit] = 0
        return [Card(models) for models in left]

    def is_routine(self, decision: Decision) -> bool:
        """Whether the bot answers it, unless the player asks to."""
        return decision.routine

    def asks_first(self, decision: Decision) -> bool:
        """Whether a routine decision is put to the player after all, if the bot would not take its default.

        It is for what is offered too often to ask each time, and costs too much to be done unasked.
        """
        return False

    def topic(self, decision: Decision) -> Topic:
        """One that nobody has words for is put with the summary of its rule."""
        rules = self.game.rules
        for topics in (*[each.topics for each in reversed(rules.rule_sets)], self.topics):
            if decision.topic in topics:
                return topics[decision.topic]
        title, entry = spoken(decision.topic), rules.entries.get(decision.rule)
        question = f"{{unit}}: {title}?" if decision.unit >= 0 else f"{title}?"
        return Topic(title, f"{question} {entry.rule.summary}".strip() if entry else question)

    def question(self, decision: Decision) -> str:
        """What the player is asked."""
        unit = self.game.setup.names.units[decision.unit] if decision.unit >= 0 else "The unit"
        return self.topic(decision).question.replace("{unit}", unit)

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        """An option's label, which need not differ from the others'."""
        return option.label or spoken(option.kind)

    def label(self, decision: Offer[Any] | Subset[Any], option: Option[Any]) -> str:
        """Options that would read the same are numbered."""
        if not self._labelled or self._labelled[0] is not decision:
            with self.game.supposing:
                words = [self.words_for(decision, each) for each in decision.options]
            counts, seen, labels = Counter(words), Counter[str](), {}
            for each, label in zip(decision.options, words, strict=True):
                seen[label] += 1
                labels[id(each)] = label if counts[label] == 1 else f"{label} ({seen[label]})"
            self._labelled = decision, labels
        return self._labelled[1][id(option)]

    def is_futile(self, decision: Decision, option: Option[Any]) -> bool:
        """Whether the rules offer it though nothing could come of it. The page leaves it out."""
        return False

    def slot(self, decision: Assign, slot: str) -> str:
        return slot

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        """The unit on the map that stands for an option, such as its target."""
        names = list(self.game.setup.names.units)
        return names.index(option.label) if names.count(option.label) == 1 else None

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        """The outline of a part of the map that stands for an option, such as a table edge or a location."""
        return ()

    def mover(self, decision: Path[Any]) -> Mover | None:
        """None leaves a player to choose among the decision's options."""
        return None

    def outlook(self, unit: int, paths: Paths | None = None) -> Outlook:
        """With `paths`, the unit is that of the decision in hand, and is supposed to have taken them."""
        return Outlook()


def guide_to(game: "Game[Any, Any]") -> Guide:
    make = next((each.guide for each in reversed(game.rules.rule_sets) if each.guide), Guide)
    return make(game)


def spoken(word: str) -> str:
    return word[:1].upper() + word[1:].replace("-", " ")

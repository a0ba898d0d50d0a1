"""What the guides of all games on a field share: movers, labels that differ, and the view from a place."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from houserule.engine.decisions import Decision, Option, Path, Place
from houserule.engine.guide import Guide, Mover, Outlook, Paths, Piece, Reach, Sighting, Topic, spoken
from houserule.engine.scene import Scene
from houserule.rules.common import landmarks
from houserule.rules.common.actions import Action
from houserule.rules.common.field import Field, Squad
from houserule.rules.common.leeway import Leeway, Marker
from houserule.rules.common.movers import MarkerMover, UnitMover
from houserule.rules.common.sizes import Size
from houserule.table.table import Move
from houserule.table.terrain import Point

ON_THE_CARDS = ("Embarked", "In reserve")
"""The lists of a scene that say only what the units' cards do."""


def rings(reaches: Iterable[tuple[str, float]]) -> list[Reach]:
    """One for each distance, with the names of all that reach so far."""
    names: dict[float, dict[str, None]] = {}
    for name, inches in reaches:
        names.setdefault(inches, {})[name] = None
    return [Reach(", ".join(names[inches]), inches) for inches in sorted(names)]


def wounds_left(models: Sequence[Any]) -> str:
    """Nothing where the count of models tells all."""
    left, most = sum([model.wounds for model in models]), sum([model.profile.wounds for model in models])
    return f"{left} of {most} wounds" if most > len(models) and (left < most or len(models) == 1) else ""


class FieldGuide(Guide, ABC):
    """Its game's state has `space`, and `units` and `models` by number. A Path gets a mover if it has a leeway."""

    questions: Mapping[tuple[str, str], str] = {}
    """By topic and rule, where the rule's question is not the topic's usual one."""
    phases: Mapping[str, str] = {}
    gaits: Mapping[str, str] = {}
    """What players call those phases and strides whose own names will not do."""

    @property
    def field(self) -> Field | None:
        """None where the game's distances are stated."""
        space = self.game.state.space
        return space if isinstance(space, Field) else None

    # For each game to say

    @abstractmethod
    def enemies(self, side: int) -> Sequence[Any]:
        """The squads on the table that are against a side."""

    @abstractmethod
    def ranges(self, unit: Any) -> Sequence[Reach]:
        """Of a squad's weapons."""

    @abstractmethod
    def sighting(self, unit: Any, enemy: Any) -> Sighting:
        """From where the squad's bodies stand on the table."""

    def notes(self, unit: Any) -> Sequence[str]:
        return ()

    def squad(self, unit: int) -> Any:
        """What acts as one with a unit."""
        return self.game.state.units[unit]

    def eyes(self, unit: Any) -> list[int]:
        """The bodies that a squad sees from."""
        return list(unit.ids)

    def build(self, body: int) -> tuple[str, Size]:
        """A model's name and size."""
        profile = self.game.state.models[body].profile
        return profile.name, profile.size

    def turns(self, body: int) -> bool:
        return self.build(body)[1].length > 0

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        if isinstance(decision, Place) and option.kind == "place":
            return self.whereabouts(decision.owner, option.value)
        if isinstance(option.value, Move) and option.kind == "move":
            return "Take the suggested move" if option.value.longest else "Stay here"
        return super().words_for(decision, option)

    @contextmanager
    def having_moved(self, unit: Any, paths: Paths) -> Iterator[Sequence[str] | None]:
        """Supposes what else follows from a move, such as a status, and gives any notes on it. Nothing has moved."""
        yield None

    # Words

    def name(self, unit: Squad) -> str:
        return self.game.setup.names.units[unit.id]

    def scene(self) -> Scene:
        scene = super().scene()
        return scene._replace(lists=tuple([each for each in scene.lists if each.title not in ON_THE_CARDS]))

    def phase(self) -> str:
        return self.phases.get(self.game.state.agenda.phase) or super().phase()

    def topic(self, decision: Decision) -> Topic:
        usual = super().topic(decision)
        return usual._replace(question=self.questions.get((decision.topic, decision.rule), usual.question))

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        return option.value.at if isinstance(option.value, Action) else super().subject(decision, option)

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        """A casualty is picked by its base."""
        field = self.field
        if field and option.kind == "casualty" and field.table.is_placed(option.value.id):
            return field.table.outline(option.value.id)
        return ()

    def as_target(self, unit: Any, enemy: Any) -> str:
        """Such as `Termagants (14", 4+ cover)`."""
        if not self.field:
            return self.name(enemy)
        seen = self.sighting(unit, enemy)
        details = [landmarks.inches(seen.inches), "" if seen.is_seen else "out of sight", seen.cover, seen.note]
        return f"{self.name(enemy)} ({', '.join(filter(None, details))})"

    def whereabouts(self, side: int, point: Point) -> str:
        assert self.field
        return landmarks.whereabouts(self.field, point, self._named_enemies(side))

    def way_to(self, unit: Squad, point: Point) -> str:
        assert self.field
        return landmarks.way_to(self.field, self.field.table.centre(unit.ids), point, self._named_enemies(unit.side))

    def _named_enemies(self, side: int) -> list[tuple[str, Squad]]:
        return [(self.name(enemy), enemy) for enemy in self.enemies(side)]

    # Moves

    def mover(self, decision: Path[Any]) -> Mover | None:
        field, leeway = self.field, self.leeway(decision)
        if not field or not leeway:
            return None
        if isinstance(leeway, Marker):
            return MarkerMover(field, decision, leeway)
        strides = [each._replace(label=self.gaits.get(each.label) or spoken(each.label)) for each in leeway.strides]
        pieces = [self._piece(field, body) for body in leeway.ids]
        return UnitMover(field, decision, leeway._replace(strides=strides), pieces)

    def leeway(self, decision: Decision | None) -> Leeway | Marker | None:
        with self.game.supposing:
            return decision.about() if isinstance(decision, Path) and callable(decision.about) else None

    def _piece(self, field: Field, body: int) -> Piece:
        label, size = self.build(body)
        x, y = size.length / 2, size.width / 2
        outline = ((x, y), (-x, y), (-x, -y), (x, -y)) if size.length else ()
        pose = field.table.pose(body) if field.table.is_placed(body) else None
        return Piece(label, (size.length or size.diameter) / 2, pose, outline, self.turns(body))

    def outlook(self, unit: int, paths: Paths | None = None) -> Outlook:
        field, squad = self.field, self.squad(unit)
        if not field or not squad.ids:
            return Outlook()
        with self.game.supposing:
            if not paths:
                return self._outlook(field, squad)
            with self.having_moved(squad, paths) as notes, self._standing(field, squad, paths):
                there = self._outlook(field, squad)
        return there._replace(notes=(*(notes or ()), *there.notes))

    def _outlook(self, field: Field, squad: Any) -> Outlook:
        ranges, eyes = tuple(self.ranges(squad)), self.eyes(squad)
        if not eyes or not all(map(field.table.is_placed, eyes)):
            return Outlook(ranges)
        sightings = [self.sighting(squad, enemy) for enemy in self.enemies(squad.side)]
        return Outlook(ranges, tuple(sorted(sightings, key=lambda each: each.inches)), tuple(self.notes(squad)))

    @contextmanager
    def _standing(self, field: Field, squad: Any, paths: Paths) -> Iterator[None]:
        """On a copy of the table. A squad that is to land on a marker rings it."""
        real, leeway = field.table, self.leeway(self.game.decision)
        table = real.copy()
        if isinstance(leeway, Marker):
            table.apply(table.plan_rings(squad.ids, *paths[0][-1][:2], field.forwards(squad.side)))
        else:
            for body, path in zip(leeway.ids if leeway else squad.ids, paths, strict=False):
                table.put(body, path[-1])
        field.table = table
        try:
            yield
        finally:
            field.table = real

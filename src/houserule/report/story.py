"""A battle as a series of pictures, each with its key."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from houserule.engine.scene import Listing, Scene
from houserule.lab.playtest.results import Battle, Moment
from houserule.report.picture import Swatch, draw, grid_step, has_picture, legend
from houserule.report.squads import squads


class KeyEntry(NamedTuple):
    """A unit in the picture. `fewer` counts the models that have gone since the picture before."""

    number: int
    name: str
    models: int
    fewer: int
    statuses: list[str]


class SideKey(NamedTuple):
    seat: int
    name: str
    units: list[KeyEntry]
    lists: list[Listing]


class Subject(NamedTuple):
    seat: int
    number: int


class Line(NamedTuple):
    """A line of narration, and the unit that it opens with if that is on any of the maps."""

    text: str
    subject: Subject | None


class Plate(NamedTuple):
    """A moment, drawn. `picture` is empty in a game with nothing to draw."""

    moment: Moment
    picture: Markup
    lines: list[Line]
    sides: list[SideKey]
    lists: list[Listing]

    @property
    def tab(self) -> str:
        """A title short enough that a row of them fits a phone."""
        title = self.moment.title.removeprefix("After ")
        return title[:1].upper() + title[1:]


class Story(NamedTuple):
    battle: Battle
    plates: list[Plate]
    legend: list[Swatch]
    scale: str
    """A sentence on the size of the table and its squares; empty with no pictures."""


def tell(battle: Battle) -> Story:
    scenes = [moment.scene for moment in battle.moments]
    seats = {token.unit: token.side for scene in scenes for token in scene.tokens}
    plates = [
        Plate(
            moment,
            draw(moment.scene, before=before, title=f"Map: {moment.title}"),
            [Line(text, _subject(text, battle.names.units, seats)) for text in moment.lines],
            [_key(battle, side, moment.scene, before) for side in range(len(battle.names.sides))],
            _lists(moment.scene, None),
        )
        for moment, before in zip(battle.moments, [Scene(), *scenes], strict=False)
    ]
    scale = next(
        (
            f'The table is {scene.width:g}" by {scene.depth:g}", and each square is {grid_step(scene):g}" across.'
            for scene in scenes
            if has_picture(scene) and battle.table and not scene.is_diagram
        ),
        "",
    )
    return Story(battle, plates, legend(scenes), scale)


def _subject(text: str, names: Sequence[str], seats: Mapping[int, int]) -> Subject | None:
    named = [unit for unit, name in enumerate(names) if text.startswith(f"{name} ")]
    longest = max((len(names[unit]) for unit in named), default=0)
    match [unit for unit in named if len(names[unit]) == longest]:
        case [unit] if unit in seats:
            return Subject(seats[unit], unit + 1)
    return None


def _lists(scene: Scene, side: int | None) -> list[Listing]:
    return [listing for listing in scene.lists if listing.side == side and listing.items]


def _key(battle: Battle, side: int, scene: Scene, before: Scene) -> SideKey:
    had = {squad.unit: len(squad.tokens) for squad in squads(before)}
    names = dict(enumerate(battle.names.units))
    units = [
        KeyEntry(
            squad.number,
            names.get(squad.unit, squad.name),
            len(squad.tokens),
            max(0, had.get(squad.unit, 0) - len(squad.tokens)),
            squad.statuses,
        )
        for squad in squads(scene)
        if squad.side == side
    ]
    return SideKey(side, battle.names.sides[side], units, _lists(scene, side))

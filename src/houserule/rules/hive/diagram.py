"""The hive as a diagram: a band for each location from the top down, and in each engagement a strip for each lane."""

from collections.abc import Iterator

from houserule.engine.adding import sum
from houserule.engine.scene import Caption, Listing, Point, Scene, Shape, Token, Zone
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import SIDE
from houserule.rules.hive.lineup import NO_LIMIT, Lane, Lineup
from houserule.rules.hive.locations import ATTACKER, NOWHERE, Hive
from houserule.rules.hive.victory import DeepVictory
from houserule.rules.hive.widths import foremost

WIDTH, MARGIN = 70.0, 9.0
"""The whole picture, and the part of it on the left that names the locations."""
MIDDLE = (WIDTH + MARGIN) / 2
PITCH = 1.0
"""What a point of width is drawn as."""
HALF = (WIDTH - MARGIN) / 2 - 1
BETWEEN = 3.2
"""The gap after each squad, where its number goes."""
WORDS = 2.2
"""The height of a line of words."""
WIDEST = 8
LOOSE = 3
"""How many abreast a squad stands outside an engagement."""


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, bottom), (right, bottom), (right, top), (left, top)


class _Sheet:
    """What has been drawn so far. `y` falls from 0 as the hive deepens, and all is lifted at the end."""

    def __init__(self, hive: Hive) -> None:
        self.hive, self.y = hive, 0.0
        self.shapes: list[Shape] = []
        self.zones: list[Zone] = []
        self.tokens: list[Token] = []
        self.captions: list[Caption] = []

    def location(self, location: int, squads: tuple[list[Unit], list[Unit]] | None, is_deep: bool) -> None:
        top, lineup = self.y, self.hive.lineup_at(location)
        self.y -= 0.4
        if lineup:
            self._engagement(lineup)
        elif squads:
            abreast = max([LOOSE, *[self.hive.widest(unit) for side in squads for unit in side]])
            self._queue(squads[0] or squads[1], abreast, 180, MARGIN + 1, 2 * HALF)
            self.y -= abreast * PITCH
        self.y = min(self.y - 0.4, top - WORDS - 0.4)
        if lineup and lineup.width < NO_LIMIT:
            self.y = min(self.y, top - 2 * WORDS - 0.4)
            self.captions.append(Caption(MARGIN / 2, top - 0.2 - 1.5 * WORDS, f"{lineup.width} wide"))
        self.captions.append(Caption(MARGIN / 2, top - 0.2 - WORDS / 2, f"{location}{' deep' * is_deep}", True))
        outline = _box(0.2, top, WIDTH - 0.2, self.y)
        self.zones.append(Zone(outline, ATTACKER, "deep location") if is_deep else Zone(outline))
        self.y -= 0.4

    def _engagement(self, lineup: Lineup) -> None:
        abreast, wrecks = min(lineup.width, WIDEST), lineup.meeting.wrecks
        self._strip(MIDDLE - HALF, MIDDLE + HALF, abreast, "corridor")
        for side, lane in lineup.main.items():
            away, start = 2 * side - 1, 0.8
            for _ in range(wrecks.count(side)):
                left, right = sorted((MIDDLE + away * start, MIDDLE + away * (start + 2.5)))
                self.shapes.append(Shape("wreck", _box(left, self.y, right, self.y - min(abreast, 3) * PITCH)))
                start += 2.8
            self._queue(lineup.queues[lane], abreast, 180 * side, MIDDLE + away * start, HALF - start, lineup)
        self.y -= abreast * PITCH
        for lane in lineup.queues:
            if lane is not lineup.main[lane.side]:
                self._passage(lineup, lane, abreast)

    def _passage(self, lineup: Lineup, lane: Lane, abreast: int) -> None:
        """A lane on a flank or at a back is drawn below, on its own side's half, with words for what it opens onto."""
        enemy, away = lineup.onto(lane), 2 * lane.side - 1
        assert enemy
        self.y -= 0.6
        height = max(abreast * PITCH, WORDS)
        left = MIDDLE if lane.side else MIDDLE - HALF
        self._strip(left, left + HALF, abreast, "side passage")
        self._queue(lineup.queues[lane], abreast, 180 * lane.side, MIDDLE + away * 0.8, HALF - 0.8, lineup)
        words = f"{'on the flank of' if lane.approach == SIDE else 'at the back of'} {enemy.name}"
        self.captions.append(Caption(MIDDLE - away * HALF / 2, self.y - abreast * PITCH / 2, words))
        self.y -= height

    def _strip(self, left: float, right: float, abreast: int, label: str) -> None:
        self.shapes.append(Shape("corridor", _box(left, self.y, right, self.y - abreast * PITCH), label))

    def _queue(
        self, squads: list[Unit], abreast: int, facing: int, x: float, most: float, lineup: Lineup | None = None
    ) -> None:
        """Squads one behind another from `x`, squeezed if they would run to more than `most`."""
        files = [list(self._ranks(unit, abreast)) for unit in squads]
        length = sum([sum([deep for _, deep in ranks]) + BETWEEN for ranks in files])
        scale, back = min(1.0, most / length), 1 if facing else -1
        for unit, ranks in zip(squads, files, strict=True):
            turned = self.hive.facings[unit.id] - lineup.lane_of[unit].heading if lineup and unit.is_vehicle else 0
            marks = ["behind-friends"] if lineup and not lineup.room[unit] else []
            for rank, deep in ranks:
                y = self.y - (abreast - sum([wide for _, wide in rank])) * PITCH / 2
                for model, wide in rank:
                    centre = x + back * scale * deep / 2, y - wide * PITCH / 2
                    self._token(model, centre, scale * deep, wide * PITCH, (facing + turned) % 360, marks)
                    y -= wide * PITCH
                x += back * scale * deep
            x += back * scale * BETWEEN

    def _ranks(self, unit: Unit, abreast: int) -> Iterator[tuple[list[tuple[Model, int]], float]]:
        """Each rank's models with their widths, and how deep it is."""
        ranks: list[list[tuple[Model, int]]] = []
        for model in foremost(unit):
            wide = min(self.hive.widths[model.profile], abreast)
            if not ranks or sum([each for _, each in ranks[-1]]) + wide > abreast:
                ranks.append([])
            ranks[-1].append((model, wide))
        for rank in ranks:
            yield rank, PITCH * (5.0 if unit.is_hull else max([wide for _, wide in rank]))

    def _token(self, model: Model, centre: Point, deep: float, wide: float, facing: int, marks: list[str]) -> None:
        unit, (x, y) = model.unit, centre
        statuses = [status for status in (*unit.lead.statuses, *model.statuses) if status not in st.BOOKKEEPING]
        statuses += ["immobilised"] * model.immobilised + ["in-melee"] * unit.lead.is_locked + marks
        outline = _box(x - 0.46 * deep, y + 0.46 * wide, x + 0.46 * deep, y - 0.46 * wide) if unit.is_hull else ()
        token = Token(unit.side, unit.id, unit.name, x, y, 0.45 * min(deep, wide), facing, outline, tuple(statuses))
        self.tokens.append(token._replace(shows_facing=unit.is_vehicle))


def scene(hive: Hive, down_to: int = 0) -> Scene:
    """Its zones are the locations, in order."""
    game, occupants, sheet = hive.game, hive.occupants(), _Sheet(hive)
    depth = game.rules[DeepVictory].depth if DeepVictory in game.rules else None
    for location in range(1, max([depth + 1 if depth else 6, down_to, *occupants]) + 1):
        sheet.location(location, occupants.get(location), depth is not None and location >= depth)

    def lifted(outline: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple([(x, y - sheet.y - 0.2) for x, y in outline])

    outside = [[unit.name for unit in game.state.squads(side) if hive.at[unit.id] == NOWHERE] for side in (0, 1)]
    return Scene(
        WIDTH,
        -sheet.y,
        tuple([shape._replace(outline=lifted(shape.outline)) for shape in sheet.shapes]),
        tuple([zone._replace(outline=lifted(zone.outline)) for zone in sheet.zones]),
        tokens=tuple([each._replace(y=each.y - sheet.y - 0.2, outline=lifted(each.outline)) for each in sheet.tokens]),
        lists=tuple(
            [Listing("Yet to roll a location", tuple(names), side) for side, names in enumerate(outside) if names]
        ),
        captions=tuple([caption._replace(y=caption.y - sheet.y - 0.2) for caption in sheet.captions]),
        is_diagram=True,
    )

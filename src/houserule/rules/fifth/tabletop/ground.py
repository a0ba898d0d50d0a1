"""The table of one battle: its terrain, its models, its objectives, and whose edge is whose."""

from abc import ABC
from functools import lru_cache
from typing import Any

from houserule.rules.common.field import Field, layout_of
from houserule.rules.common.sizes import Size
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.saves import BEST_SAVE, Cover
from houserule.rules.fifth.space import Space
from houserule.rules.fifth.state import Unit
from houserule.table.terrain import BODY, FIRST_FREE_MARK, HULL, Body, Terrain

WIDTH, DEPTH = 72.0, 48.0


@lru_cache(maxsize=256)
def _body(side: int, size: Size) -> Body:
    return Body(side, size.diameter / 2, size.height, size.length, size.width, blocks_sight=size.length > 0)


class Ground(Field, Space, ABC):
    def __init__(self, game: Battle, units: list[Unit]) -> None:
        self.game = game
        self._cover = game.rules[Cover]
        layout = layout_of(game, WIDTH, DEPTH)
        bodies = [_body(unit.side, model.profile.size) for unit in units for model in unit.roster]
        super().__init__(game, layout, bodies, [self.marks_of(piece) for piece in layout.terrain])
        self.corner = 0
        """Of a side's two corners, as it faces the enemy: 0 for the left and 1 for the right."""
        with game.supposing:
            self.margin = game.ask.terrain_margin(None, 0.0)
        self._saves: dict[int, int] = {0: NO_SAVE}

    def save(self) -> dict[str, Any]:
        return super().save() | {"corner": self.corner}

    def load(self, saved: dict[str, Any]) -> None:
        super().load(saved)
        self.corner = saved["corner"]

    # The save that terrain gives rides along with its marks, as one bit for each number.

    def marks_of(self, piece: Terrain) -> int:
        save = piece.cover or self._cover.saves.get(piece.kind, self._cover.usual_cover)
        return piece.marks | (FIRST_FREE_MARK << max(save, BEST_SAVE) if save < NO_SAVE else 0)

    def save_from(self, marks: int) -> int:
        """The best save among the things with these marks."""
        if marks not in self._saves:
            saves = [save for save in range(BEST_SAVE, NO_SAVE) if marks & FIRST_FREE_MARK << save]
            self._saves[marks] = min([*saves, self._cover.usual_cover if marks & (BODY | HULL) else NO_SAVE])
        return self._saves[marks]

    def distance(self, unit: Unit, other: Unit) -> float:
        return self.table.gap(unit.ids, other.ids)

    def eyes(self, unit: Unit) -> list[int]:
        """The bodies that a squad sees and shoots from."""
        return unit.transport.ids if unit.transport else unit.ids

    def squads_among(self, ids: list[int]) -> dict[Unit, list[int]]:
        models = self.game.state.models
        squads: dict[Unit, list[int]] = {}
        for each in ids:
            squads.setdefault(models[each].unit.lead, []).append(each)
        return squads

    def by_distance(self, unit: Unit, others: list[Unit]) -> list[tuple[float, Unit]]:
        return self.nearest_first(unit.transport.ids if unit.transport else unit.ids, others)


def ground_of(game: Battle) -> Ground:
    """For rules that need the table, and so are asked only when there is one."""
    return game.state.space  # type: ignore[return-value]

"""Who holds each objective marker."""

from houserule.engine.rules import Inches, Rule, rule
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import Ground

MARKER_RADIUS = 20 / 25.4


@rule("control", needs="layout", essential=True)
class Control(Rule):
    """The side with most models within 3" of a marker holds it.

    A model counts for one marker, and aircraft and fortifications for none.
    """

    within: Inches = 3


def can_hold(unit: Unit) -> bool:
    return q.AIRCRAFT not in unit.keywords and unit.profile.role != "fortification"


def holding_range(ground: Ground) -> float:
    """From a marker's centre."""
    return ground.game.rules[Control].within + MARKER_RADIUS


def holders(ground: Ground) -> list[int | None]:
    """The side that holds each marker."""
    game, models = ground.game, ground.game.state.models
    counted: set[int] = set()
    sides: list[int | None] = []
    radii = ground.written.radii if ground.written else [holding_range(ground)] * len(ground.objectives)
    for (x, y), radius in zip(ground.objectives, radii, strict=True):
        bodies = [body for body in ground.table.within(x, y, radius) if body not in counted]
        counted.update(bodies)
        units = [models[body].unit for body in bodies if can_hold(models[body].unit)]
        present = [unit.side for unit in units]
        if len(set(present)) > 1:
            securing = {unit.side for unit in dict.fromkeys(units) if game.ask.secures_objectives(unit, False)}
            present = list(securing) if len(securing) == 1 else present
        lead = present.count(1) - present.count(0)
        sides.append(int(lead > 0) if lead else None)
    return sides

"""What the sides fight for."""

from typing import Annotated

from houserule.engine.rules import Between, Rule, Share, rule
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import DOWN
from houserule.table.station import Pose

SEIZE, ELIMINATE = MISSIONS = ("seize", "eliminate")
ATTACKER, DEFENDER = 0, 1


@rule("missions", origin="ours", essential=True)
class Missions(Rule):
    """After eight turns the attacker must outnumber the defender at the objective, or the greater toll wins."""

    turns: Annotated[int, Between(1, 30)] = 8
    objective_radius: Annotated[float, Between(0.5, 24)] = 3.0
    head_start: Annotated[int, Between(0, 5)] = 1
    """The moves that each of the defender's models makes before the first turn."""
    downed_share: Share = 0.5
    """What a model that is down at the end counts for, in `eliminate`."""


def objective(game: Battle) -> Pose | None:
    return game.state.station.objectives[0] if game.state.mission == SEIZE else None


def scores(game: Battle) -> tuple[float, float]:
    """The models that are up at the objective, or the points that each side has taken from the other."""
    state, mission = game.state, game.rules[Missions]
    totals = [0.0, 0.0]
    if prize := objective(game):
        for side, models in enumerate(state.sides):
            gaps = state.station.distances(prize, [model.id for model in models if not model.harm])
            totals[side] = sum(gap <= mission.objective_radius for gap in gaps)
    else:
        for model in state.models:
            if model.harm:
                totals[1 - model.side] += model.profile.points * (mission.downed_share if model.harm == DOWN else 1)
    return totals[0], totals[1]


def winner(game: Battle, standing: tuple[float, float]) -> int | None:
    """A side that is wiped out loses, whatever the score. The defender wins a tie."""
    first, second = game.state.sides
    if bool(first) != bool(second):
        return int(bool(second))
    if standing[0] == standing[1]:
        return None if game.state.attacker is None else DEFENDER
    return int(standing[1] > standing[0])

"""What the sides fight for."""

from typing import Annotated

from houserule.engine.missions import Mission
from houserule.engine.rules import Between, Rule, Share, rule
from houserule.rules.common import mission_scores
from houserule.rules.forgotten import written_missions
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import DOWN, Model
from houserule.rules.forgotten.written_missions import Errand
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


def errand(game: Battle, model: Model) -> Errand | None:
    """Where a model has reason to go, other than at the enemy."""
    if game.setup.written:
        return written_missions.errand(game, model)
    prize = objective(game)
    return Errand(prize, game.rules[Missions].objective_radius) if prize else None


def turns_left(game: Battle) -> int:
    """After this one, and only those that are sure to be played."""
    return max(0, mission_scores.sure_turns(game, game.rules[Missions].turns) - game.state.turn)


def position(game: Battle, mission: Mission) -> mission_scores.Position:
    usual = game.rules[Missions]
    return written_missions.position(game, mission, usual.objective_radius, usual.downed_share)


def stake_claims(game: Battle) -> None:
    if mission := game.setup.written:
        written_missions.stake_claims(game, mission, game.rules[Missions].objective_radius, game.rules[Missions].turns)


def is_over(game: Battle, standing: tuple[float, float]) -> bool:
    """At the end of a turn."""
    turns, mission = game.rules[Missions].turns, game.setup.written
    if not all(game.state.sides):
        return True
    if not mission:
        return game.state.turn >= turns
    is_won = mission_scores.is_won_at_once(game, Missions.id, mission, position(game, mission), standing)
    return is_won or mission_scores.settle_length(game, Missions.id, mission, turns)


def scores(game: Battle) -> tuple[float, float]:
    """The models that are up at the objective, or the points that each side has taken from the other."""
    state, mission = game.state, game.rules[Missions]
    if written := game.setup.written:
        first, second = mission_scores.standing(game, written, position(game, written))
        return first + state.awards[0], second + state.awards[1]
    totals = [0.0, 0.0]
    if prize := objective(game):
        for side, models in enumerate(state.sides):
            gaps = state.station.distances(prize, [model.id for model in models if not model.harm])
            totals[side] = sum(gap <= mission.objective_radius for gap in gaps)
    else:
        for model in state.models:
            if model.harm:
                totals[1 - model.side] += model.profile.points * (mission.downed_share if model.harm == DOWN else 1)
    return totals[0] + state.awards[0], totals[1] + state.awards[1]


def winner(game: Battle, standing: tuple[float, float]) -> int | None:
    """A side that is wiped out loses, whatever the score. The defender wins a tie."""
    first, second = game.state.sides
    if bool(first) != bool(second):
        return int(bool(second))
    if game.setup.written:
        return mission_scores.winner(game, game.setup.written, standing)
    if standing[0] == standing[1]:
        return None if game.state.attacker is None else DEFENDER
    return int(standing[1] > standing[0])

"""The length of a user's mission, its scores and its winner. Each game says who holds what, and what is destroyed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from houserule.engine.game import Game
from houserule.engine.missions import Mission
from houserule.engine.rolls import Roll
from houserule.engine.state import State
from houserule.rules.common.events import Announced

Scores = tuple[float, float]


class Position(NamedTuple):
    """How a battle stands. All but `holders` go by seat."""

    holders: Sequence[int | None]
    """The side whose models hold each objective."""
    units_lost: Sequence[int]
    points_lost: Sequence[float]
    units_in_enemy_zone: Sequence[int]


@dataclass(slots=True, eq=False)
class MissionLog(State):
    banked: list[float] = field(default_factory=lambda: [0.0, 0.0])
    """For objectives that score each turn."""
    is_last_turn: bool = False
    sudden_victor: int | None = None


def announce(game: Game[Any, Any], rule: str, mission: Mission) -> None:
    game.emit(Announced(rule, f"Mission: {mission.name}"))
    if mission.rule_id in game.rules.patch_rules and game.rules.entries[mission.rule_id].in_force:
        game.note(mission.rule_id)


def sure_turns(game: Game[Any, Any], usual: int) -> int:
    """The turns that are sure to be played. `usual` is the game's own number."""
    mission = game.setup.written
    return mission.turns or usual if mission else usual


def most_turns(game: Game[Any, Any], usual: int) -> int:
    mission = game.setup.written
    return mission.most_turns or usual if mission else usual


def settle_length(game: Game[Any, Any], rule: str, mission: Mission, usual: int) -> bool:
    """Whether the turn that has been played is the last. It may roll, so ask once, and then read the log."""
    turn, log = game.state.turn, game.memory(MissionLog)
    log.is_last_turn = turn >= most_turns(game, usual)
    if sure_turns(game, usual) <= turn and not log.is_last_turn:
        roll = Roll("game-length", rule, mission.goes_on)
        log.is_last_turn = not game.throw(game.shape(roll, None) if roll.name in game.rules.rolls else roll).passed
    return log.is_last_turn


def _for_objectives(mission: Mission, position: Position) -> list[float]:
    earned = [0.0, 0.0]
    for objective, holder in zip(mission.objectives, position.holders, strict=True):
        if (side := objective.owner if holder is None else holder) is not None:
            earned[side] += objective.worths[side]
    return earned


def bank(game: Game[Any, Any], mission: Mission, position: Position) -> None:
    """Scores the objectives at the end of a game turn, if the mission does so."""
    if mission.scoring.objectives == "each-turn" and game.state.turn >= mission.scoring.from_turn:
        log = game.memory(MissionLog)
        log.banked = [old + new for old, new in zip(log.banked, _for_objectives(mission, position), strict=True)]


def standing(game: Game[Any, Any], mission: Mission, position: Position) -> Scores:
    """The scores if the game ended now."""
    scoring = mission.scoring
    held = _for_objectives(mission, position) if scoring.objectives == "end" else game.memory(MissionLog).banked
    first, second = (
        held[side]
        + scoring.units_destroyed * position.units_lost[1 - side]
        + scoring.points_destroyed * position.points_lost[1 - side]
        + scoring.units_in_enemy_zone * position.units_in_enemy_zone[side]
        for side in (0, 1)
    )
    return round(float(first), 3), round(float(second), 3)


def is_won_at_once(game: Game[Any, Any], rule: str, mission: Mission, position: Position, scores: Scores) -> bool:
    """Judged at the end of a game turn. If both sides have earned it, the higher score wins, or the game goes on."""
    sudden, holders = mission.scoring.sudden_victory, position.holders
    if sudden is None or game.state.turn < mission.scoring.from_turn:
        return False
    if sudden == "all-objectives":
        victors = [side for side in (0, 1) if all(holder == side for holder in holders)]
    elif sudden == "enemy-objective":
        pairs = [(holder, objective.owner) for holder, objective in zip(holders, mission.objectives, strict=True)]
        victors = [side for side in (0, 1) if (side, 1 - side) in pairs]
    else:
        victors = [side for side in (0, 1) if scores[side] >= sudden]
    if len(victors) == 2:
        victors = [side for side in victors if scores[side] > scores[1 - side]]
    for side in victors:
        game.memory(MissionLog).sudden_victor = side
        game.emit(Announced(rule, "{side} wins a sudden victory", side))
    return bool(victors)


def winner(game: Game[Any, Any], mission: Mission, scores: Scores) -> int | None:
    if (victor := game.memory(MissionLog).sudden_victor) is not None:
        return victor
    lead = round(scores[1] - scores[0], 6)
    return mission.scoring.draws_go_to if abs(lead) <= mission.scoring.draw_margin else int(lead > 0)

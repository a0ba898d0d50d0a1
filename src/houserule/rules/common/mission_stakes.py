"""Rules of thumb for playing to a user's mission: what its parts are worth in army points, and who goes where."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.game import Game
from houserule.engine.missions import Mission

MISSION_WORTH = 0.65
"""Of an army's points, for all that the mission scores."""
SUDDEN_WORTH = 0.25
"""Of an army's points, for an objective whose loss ends the game."""
LIKELY_INTRUDERS = 3
SUPPORT = (0.25, 0.6)
"""What each further unit adds at an objective beside the one before: with no enemy near it, and with one."""
UNTHREATENED = 0.2
"""What guarding its own objective is worth to a side while no enemy is near it."""
WORTH_THE_TROUBLE = 0.1
"""A unit takes no errand that is worth less than this share of its own points."""


class Runner(NamedTuple):
    """A unit that might be sent somewhere."""

    worth: float
    can_hold: bool
    turns_to: Sequence[float]
    """For each objective, and then for each way into the enemy's zone."""


class Stakes:
    def __init__(self, game: Game[Any, Any], mission: Mission, usual_turns: int) -> None:
        """`usual_turns` is the game's own length."""
        turns = mission.turns or usual_turns
        self._game, self.mission, self._turns = game, mission, turns
        scoring, armies = mission.scoring, game.setup.armies
        self._points = points = max(army.points for army in armies)
        scorings = max(1, turns + 1 - scoring.from_turn) if scoring.objectives == "each-turn" else 1
        kills = scoring.units_destroyed * len(game.setup.unit_sides) / 2 + scoring.points_destroyed * points
        ground = scorings * sum([sum(each.worths) / 2 for each in mission.objectives])
        whole = kills + ground + scoring.units_in_enemy_zone * LIKELY_INTRUDERS or 1.0
        self._point = MISSION_WORTH * points / whole
        self.caution = 1 + 0.4 * kills / whole
        """What a unit's risks are multiplied by, since the enemy scores for its death."""

    @property
    def turns_left(self) -> int:
        """After this one, and only those that are sure."""
        turn: int = self._game.state.turn
        return max(0, self._turns - max(1, turn))

    def bounty(self, points: float, units: float = 1) -> float:
        """What the score for destroying so much is worth."""
        scoring = self.mission.scoring
        return self._point * (scoring.units_destroyed * units + scoring.points_destroyed * points)

    def worth(self, side: int, aim: int, is_threatened: bool = True) -> tuple[float, float]:
        """What being at an aim is worth at the end of this turn, and at the end of the game."""
        mission, scoring = self.mission, self.mission.scoring
        if aim >= len(mission.objectives):
            return 0.0, self._point * scoring.units_in_enemy_zone
        objective = mission.objectives[aim]
        scored, sudden = self._point * sum(objective.worths) / 2, 0.0
        if scoring.sudden_victory == "all-objectives":
            sudden = SUDDEN_WORTH * self._points / len(mission.objectives) ** 2
        elif scoring.sudden_victory == "enemy-objective" and objective.owner is not None:
            sudden = SUDDEN_WORTH * self._points
        now, at_end = (scored + sudden, 0.0) if scoring.objectives == "each-turn" else (sudden, scored)
        share = UNTHREATENED if objective.owner == side and not is_threatened else 1.0
        return now * share, at_end * share

    def allot(self, side: int, runners: Sequence[Runner], threatened: Sequence[bool]) -> list[int]:
        """Each runner's aim, or -1. The pair with most to gain is settled first, then the next, and so on.

        A unit that cannot hold an objective goes only to one that the enemy is near, to dispute it.
        """
        left, objectives = self.turns_left + 1, len(self.mission.objectives)
        latest = max(left, (self.mission.most_turns or 0) + 1 - self._game.state.turn)
        gains: dict[tuple[int, int], float] = {}
        for aim, is_threatened in enumerate(threatened):
            now, at_end = self.worth(side, aim, is_threatened)
            for at, runner in enumerate(runners):
                turns = runner.turns_to[aim]
                use = 1.0 if runner.can_hold or aim >= objectives else 0.4 * is_threatened
                if turns <= latest:
                    scorings = max(1, left + 1 - max(1, ceil(turns)))
                    gains[at, aim] = use * (now * scorings + at_end) / (1 + turns / left)
        aims, needed = [-1] * len(runners), [1.0] * len(threatened)
        while gains:
            net = {
                (at, aim): gain * needed[aim] - WORTH_THE_TROUBLE * runners[at].worth
                for (at, aim), gain in gains.items()
            }
            runner_at, aim = best = max(net, key=net.__getitem__)
            if net[best] <= 0:
                break
            aims[runner_at] = aim
            needed[aim] *= SUPPORT[threatened[aim]] if aim < objectives else 0.9
            gains = {pair: gain for pair, gain in gains.items() if pair[0] != runner_at}
        return aims

    def draw(self, side: int, aim: int, is_threatened: bool, turns_away: float) -> tuple[float, float]:
        """What a unit earns by being at its aim now, and what it loses for each turn's march from there."""
        now, at_end = self.worth(side, aim, is_threatened)
        spare = self.turns_left + 0.5 - turns_away
        urgency = 0.04 if spare > 3 else 0.12 if spare > 2 else 0.4 if spare > -1.5 else 0.05
        return now + at_end * (0.6, 0.2, 0.03)[min(2, self.turns_left)], now + at_end * urgency

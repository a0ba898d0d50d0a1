"""Winning by reaching the depths of the hive, and what bots make of that."""

from typing import Annotated, Literal

from houserule.engine.rules import Between, Rule, rule
from houserule.rules.common.mission_scores import most_turns, sure_turns
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle, Scores
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.turns import GameLength
from houserule.rules.fifth.victory import victory_points, winner_on_points
from houserule.rules.hive.events import DepthsHeld
from houserule.rules.hive.locations import ATTACKER, DEFENDER, Hive, Occupants, hive_of

VICTORY_WORTH = 0.6
"""Of an army's points."""
EACH_FURTHER = 0.5
"""What one more way of winning in the depths is worth, beside the one before."""


@rule("deep-victory", needs="hive-setup")
class DeepVictory(Rule):
    """The attacker wins by ending the game at a location of 10 or more with no defender. Otherwise kills decide."""

    depth: Annotated[int, Between(2, 30)] = 10
    scoring: Literal["kill-points", "victory-points"] = "kill-points"
    held: Literal["one-location", "all-deep-locations"] = "one-location"

    def missions(self, game: Battle, nothing: None, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (self.scoring,) if self.scoring == "victory-points" else usual

    def scores(self, game: Battle, mission: str, usual: Scores) -> Scores:
        return victory_points(game) if self.scoring == "victory-points" else usual

    def winner(self, game: Battle, scores: Scores, usual: int | None) -> int | None:
        occupants = {} if game.setup.stated else hive_of(game).occupants()
        if held := held_locations(self, occupants):
            holders = tuple([unit.id for location in held for unit in occupants[location][ATTACKER]])
            game.emit(DepthsHeld(self.id, tuple(held), holders))
            return ATTACKER
        return winner_on_points(game, scores) if self.scoring == "victory-points" else usual


def held_locations(victory: DeepVictory, occupants: Occupants) -> list[int]:
    """Those that would win the game for the attacker."""
    deep = sorted([location for location in occupants if location >= victory.depth])
    held = [location for location in deep if not occupants[location][DEFENDER]]
    return held if victory.held == "one-location" or held == deep else []


def _steady(squads: list[Unit]) -> int:
    count = 0
    for squad in squads:
        count += st.FALLING_BACK not in squad.statuses
    return count


class Depths:
    """A rule of thumb for what one squad adds to its side's chances by being at a deep location."""

    def __init__(self, hive: Hive, unit: Unit, others: Occupants) -> None:
        game, state = hive.game, hive.game.state
        victory, length = game.rules[DeepVictory], game.rules[GameLength]
        self.first = victory.depth
        self._side, self._needs_all = unit.side, victory.held == "all-deep-locations"
        early = max(0, sure_turns(game, length.least_turns) - state.turn)
        self.stake = VICTORY_WORTH * game.setup.armies[unit.side].points * (DeepVictory in game.rules)
        self._worth = self.stake * 0.7**early
        self.is_last_move = state.turn >= most_turns(game, length.most_turns) and state.active != state.first
        self._may_end_now = not early and state.active != state.first
        self._counts: dict[int, tuple[int, int]] = {}
        self._open = self._guarded = 0
        for location, sides in others.items():
            if location >= self.first:
                attackers, defenders = self._counts[location] = _steady(sides[ATTACKER]), _steady(sides[DEFENDER])
                self._open += attackers > 0 and not defenders
                self._guarded += defenders > 0

    def worth_at(self, location: int, clears: float = 0.0) -> float:
        """`clears` is the squad's chance of destroying the enemies that are there."""
        if location < self.first:
            return 0.0
        attackers, defenders = self._counts.get(location, (0, 0))
        if self._side == ATTACKER:
            return self._worth * self._to_attacker(location, attackers, defenders, clears)
        return self._worth * self._to_defender(location, attackers, defenders)

    def _to_attacker(self, location: int, attackers: int, defenders: int, clears: float) -> float:
        if self._needs_all and self._guarded:
            return (0.05 + 0.6 * clears) / self._guarded if defenders else 0.1 * EACH_FURTHER**self._open
        # The deeper it is, the fewer of the defender's rolls can reach it.
        worth = EACH_FURTHER**self._open * (1 + 0.25 * (location - self.first))
        return worth * (0.05 + 0.5 * clears if defenders else 0.1 if attackers else 1.0)

    def _to_defender(self, location: int, attackers: int, defenders: int) -> float:
        if self._needs_all:
            return EACH_FURTHER**self._guarded * (0.2 if defenders else 0.6 if attackers else 1.0)
        if defenders:
            return 0.06 * bool(attackers) / defenders
        if attackers:
            # Those that fewer of its friends' rolls can reach come first.
            return 1 + 0.25 * (location - self.first)
        return 0.0 if self.is_last_move else 0.25 if self._may_end_now else 0.5


def importance(hive: Hive, unit: Unit) -> float:
    """The last squad of its side at a deep location stands between the enemy and the game."""
    location = hive.at[unit.id]
    if location < hive.game.rules[DeepVictory].depth:
        return 0.0
    return 0.3 * Depths(hive, unit, hive.occupants(but=unit)).worth_at(location, clears=1.0)

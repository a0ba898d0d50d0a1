"""The author's two scenarios, and how a game is won."""

from typing import Annotated

from houserule.engine.rules import Between, Inches, Rule, Share, rule
from houserule.rules.common.events import Announced
from houserule.rules.common.mission_scores import is_won_at_once, settle_length, winner
from houserule.rules.firefight.attack import HAIR
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.turns import scores
from houserule.rules.firefight.written_missions import position
from houserule.table.terrain import Point

ASSAULT, MEETING = MISSIONS = "assault", "meeting"
ATTACKER, DEFENDER = 0, 1
TAKEN = "{side} has taken an objective"

Depth = Annotated[float, Between(3, 60)]


def sides_near(game: Battle, objective: Point) -> set[int]:
    reach, table = game.rules[Scenarios].holding_range + HAIR, game.state.ground.table
    return {
        unit.side for unit in game.state.units if unit.where == "field" and table.gap_to(unit.ids, *objective) <= reach
    }


@rule("scenarios", origin="author", essential=True)
class Scenarios(Rule):
    """Assault and Meeting. An attacker wins by starting a turn within 6" of an objective, with no defender that near.

    Otherwise the defender wins, at the start of his tenth turn. In either scenario a broken or destroyed army loses.
    """

    defender_depth: Depth = 18
    attacker_depth: Depth = 12
    meeting_depth: Depth = 12
    objectives_from: Inches = 6
    objectives_to: Inches = 12
    holding_range: Inches = 6
    turns: Annotated[int, Between(1, 30)] = 10
    defender_may_lie_down: bool = True

    def may_take_objectives(self, game: Battle, side: int, usual: bool) -> bool:
        return usual or side == game.state.attacker

    def judge_objectives(self, game: Battle, side: int) -> None:
        state, ground = game.state, game.state.table
        theirs = [ground.objectives[at] for at in ground.objectives_of(1 - side)] if ground else []
        is_there = any(sides_near(game, objective) == {side} for objective in theirs)
        if is_there and game.ask.may_take_objectives(side, False):
            self._win(game, side, TAKEN)
        elif state.mission == ASSAULT and side == DEFENDER and state.turn >= self.turns:
            self._win(game, side, "{side} has held out")

    def judge(self, game: Battle, nothing: None) -> None:
        state = game.state
        broken = [side for side in (0, 1) if game.ask.is_broken(side, not state.fielded(side))]
        for side in broken:
            game.emit(Announced(self.id, "{side} breaks" if state.fielded(side) else "{side} is wiped out", side))
        if broken:
            game.end(self.id, None if len(broken) == 2 else 1 - broken[0], scores(game))

    def after_round(self, game: Battle, turn: int) -> None:
        if mission := game.setup.written:
            standing = scores(game)
            is_won = is_won_at_once(game, self.id, mission, position(game), standing)
            if is_won or settle_length(game, self.id, mission, self.turns):
                game.end(self.id, winner(game, mission, standing), standing)
        elif turn >= self.turns and MeetingVictory not in game.rules:
            game.end(self.id, None, scores(game))

    def _win(self, game: Battle, side: int, words: str) -> None:
        game.emit(Announced(self.id, words, side))
        game.end(self.id, side, scores(game))


@rule("meeting-victory", needs="scenarios")
class MeetingVictory(Rule):
    """Meeting is won by taking an enemy objective as an attacker would or, after the last turn, on points lost."""

    def may_take_objectives(self, game: Battle, side: int, usual: bool) -> bool:
        return usual or game.state.mission == MEETING

    def after_round(self, game: Battle, turn: int) -> None:
        if turn >= game.rules[Scenarios].turns and not game.setup.written:
            first, second = scores(game)
            game.end(self.id, None if first == second else int(second > first), (first, second))


@rule("army-break", needs="scenarios")
class ArmyBreak(Rule):
    """An army breaks at the end of a phase if the models that it has lost are worth half of its points."""

    share: Share = 0.5

    def is_broken(self, game: Battle, side: int, usual: bool) -> bool:
        lost = game.state.lost[side]
        return usual or (lost > 0 and lost + HAIR >= self.share * game.setup.armies[side].points)

"""Ways of winning that count the dead."""

from typing import Literal

from houserule.engine.adding import sum
from houserule.engine.rules import Rule, Share, rule
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle, Scores
from houserule.rules.fifth.state import Unit


def kill_points(game: Battle) -> Scores:
    first, second = (float(sum([unit.where == "gone" for unit in army])) for army in game.state.armies)
    return second, first


@rule("kill-points")
class KillPoints(Rule):
    """Annihilation: a point for each unit destroyed, with characters and transports counted apart."""

    def missions(self, game: Battle, nothing: None, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, self.id)

    def scores(self, game: Battle, mission: str, usual: Scores) -> Scores:
        return kill_points(game) if mission == self.id else usual


def _conceded(unit: Unit, if_hurt: float) -> float:
    if unit.where == "gone" or st.FALLING_BACK in unit.lead.statuses:
        return unit.profile.points
    if unit.is_vehicle:
        shares = [
            1 if not model.wounds else if_hurt * bool(model.immobilised or model.lost_guns) for model in unit.roster
        ]
        return unit.profile.points * sum(shares) / len(shares)
    lone = unit.roster[0] if len(unit.roster) == 1 else None
    left, began = (lone.wounds, lone.profile.wounds) if lone else (len(unit.models), len(unit.roster))
    return unit.profile.points * if_hurt if 2 * left <= began else 0.0


def victory_points(game: Battle) -> Scores:
    if_hurt = game.rules[VictoryPoints].share_if_hurt
    first, second = (float(sum([_conceded(unit, if_hurt) for unit in army])) for army in game.state.armies)
    return second, first


def winner_on_points(game: Battle, scores: Scores) -> int | None:
    lead, limit = scores[1] - scores[0], max(army.points for army in game.setup.armies)
    return int(lead > 0) if lead and abs(lead) >= game.rules[VictoryPoints].least_lead * limit else None


@rule("victory-points", optional=True)
class VictoryPoints(Rule):
    """The cost of units destroyed, or half for those badly hurt, decides the game. A narrow lead is a draw."""

    decides: Literal["every-game", "draws"] = "every-game"
    share_if_hurt: Share = 0.5
    least_lead: Share = 0.1
    """Of the larger army's points."""

    def scores(self, game: Battle, mission: str, usual: Scores) -> Scores:
        return victory_points(game) if self.decides == "every-game" else usual

    def winner(self, game: Battle, scores: Scores, usual: int | None) -> int | None:
        return winner_on_points(game, victory_points(game)) if self.decides == "every-game" or usual is None else usual

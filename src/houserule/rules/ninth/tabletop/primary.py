"""The primary objective: points for markers held."""

from typing import Literal

from houserule.engine.rules import Count, Rule, rule
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.scoring import Points, score
from houserule.rules.ninth.tabletop.control import Control, holders
from houserule.rules.ninth.tabletop.ground import ground_of
from houserule.rules.ninth.turns import Turns


@rule("primary", needs="control")
class Primary(Rule):
    """In each own Command phase from round 2: 5 points each for holding one marker, two, and more than the enemy."""

    points: Count = 5
    cap: Points = 45
    first_round: Count = 2
    last: Literal["command", "turn-end"] = "command"
    """When the second player scores in the last round."""

    def before_battle(self, game: Battle, nothing: None) -> None:
        for player in () if game.setup.written else game.state.players:
            player.points[self.id] = 0

    def _is_late(self, game: Battle, side: int) -> bool:
        state = game.state
        return self.last == "turn-end" and state.turn == game.rules[Turns].rounds and side != state.first

    def in_command_phase(self, game: Battle, side: int) -> None:
        if game.state.turn >= self.first_round and not self._is_late(game, side):
            self._score(game, side)

    def after_turn(self, game: Battle, side: int) -> None:
        if self._is_late(game, side):
            self._score(game, side)

    def _score(self, game: Battle, side: int) -> None:
        held = [] if game.setup.stated else holders(ground_of(game))
        ours = held.count(side)
        game.note(Control.id)
        score(
            game,
            self.id,
            side,
            self.id,
            self.points * ((ours >= 1) + (ours >= 2) + (ours > held.count(1 - side))),
            self.cap,
        )

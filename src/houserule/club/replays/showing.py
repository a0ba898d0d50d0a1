"""What the page is told of a replay."""

from typing import Any

from houserule.club.log import log_of
from houserule.club.replays.reasons import Commentary
from houserule.club.replays.reel import Recording, Reel, why_not_taken_over
from houserule.club.replays.stored import bot_in_words
from houserule.club.views import position_of, programme_of
from houserule.engine.game import Game
from houserule.engine.guide import guide_to
from houserule.engine.saves import saved_text


class Showing:
    def __init__(self, recording: Recording, notice: str = "") -> None:
        self.reel = reel = Reel(recording)
        self.commentary = Commentary(reel)
        # The log is of the game as it was played, whatever today's rules would make of it.
        told: Game[Any, Any] = Game(recording.rules, recording.setup)
        told.events = list(recording.events)
        self.overview = {
            "programme": programme_of(told),
            "players": [bot and bot_in_words(bot) for bot in recording.players],
            "notice": notice or ("" if reel.is_faithful else _what_is_lost(reel)),
            "frames": [
                {"told": each.told, "turn": each.turn, "side": each.side, "phase": each.phase, "unit": each.unit}
                | {"table": reel.has_table(number)}
                for number, each in enumerate(reel.frames)
            ],
            "log": log_of(told),
        }

    def position(self, number: int, ground: str = "") -> dict[str, Any]:
        """`closed` says why the game cannot be taken over there, if it cannot."""
        game = self.reel.game_at(number)
        owner = game.decision and game.decision.owner
        return position_of(guide_to(game), ground) | {"owner": owner, "closed": why_not_taken_over(game)}

    def save(self) -> tuple[str, str]:
        """A name for the file, and its text."""
        game = self.reel.game_at(len(self.reel.frames) - 1)
        return f"{game.rules.name} {game.digest[:6]}.json", saved_text(game, self.reel.recording.players)


def _what_is_lost(reel: Reel) -> str:
    reached = [frame for frame in reel.frames if frame.inputs is not None]
    shown = (
        [f"up to a point in turn {reached[-1].turn}" if reached[-1].turn else "for part of the set-up"]
        if reached
        else []
    )
    shown += ["where the game was saved"] if reel.has_table(len(reel.frames) - 1) else []
    table = f"The table can be shown only {', and '.join(shown)}." if shown else "Its table cannot be shown."
    return f"The rules have changed since this game was saved. Its log is whole, and as it was played. {table}"

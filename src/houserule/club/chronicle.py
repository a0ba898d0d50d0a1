"""A finished game as a tester's file states it, before any review. No seed or link is ever in it."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from importlib.metadata import version
from itertools import islice
from statistics import fmean
from typing import Any

from houserule.bots import new_bot
from houserule.club.bouts import Refereed
from houserule.club.match import ASSISTANT, Match, Seat
from houserule.club.stories import story_of_game, story_of_log
from houserule.engine.events import Ended
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.lab.minutes import table_minutes
from houserule.lab.records import fold
from houserule.lab.testers import games
from houserule.lab.testers.editions import state_rules
from houserule.lab.testers.games import Outcome, PlayedSide, PlayedUnit, ReviewedGame, clipped

STAND_INS = 3
"""A referee sees too little of a game to estimate its length, so the bots play so many with the same armies."""


def game_id(kept_as: str) -> str:
    """What testers' files call a game that the cabinet knows by this name."""
    return sha256(kept_as.encode()).hexdigest()[:32]


def moment(by_the_clock: float) -> datetime:
    return datetime.fromtimestamp(by_the_clock, UTC)


def chronicle_match(name: str, match: Match, played: float) -> ReviewedGame:
    game, setup, state = match.game, match.game.setup, match.game.state
    scores = next((event.scores for event in reversed(game.events) if isinstance(event, Ended)), None)
    return ReviewedGame(
        **_terms(name, played, game.rules, setup, match.seats, game.fired),
        place="browser",
        mission=_name(state.mission or setup.mission or ""),
        table=_name(str(setup.table["name"])) if setup.table else "",
        turns=state.turn,
        first=state.first,
        outcome=Outcome(winner=state.winner, scores=scores),
        estimated_minutes=round(table_minutes(fold(game).record), 1),
        story=tuple(islice(story_of_game(game), games.MOST_PASSAGES)),
    )


def chronicle_bout(bout: Refereed, played: float) -> ReviewedGame:
    """The table and the mission were the players' own affair."""
    story = tuple(islice(story_of_log(bout.log, bout.setup.names), games.MOST_PASSAGES))
    fired = Counter(rule for line in bout.log for rule in line.patch)
    return ReviewedGame(
        **_terms(bout.id, played, bout.rules, bout.setup, (Seat(), Seat()), fired),
        place="table",
        turns=bout.turns,
        first=next((passage.side for passage in story if passage.turn == 1), None),
        outcome=Outcome(winner=bout.winner),
        estimated_minutes=_estimate(bout),
        estimated_from=STAND_INS,
        story=story,
    )


def _estimate(bout: Refereed) -> float | None:
    try:
        return round(fmean(_bots_minutes(bout, seed) for seed in range(STAND_INS)), 1)
    except Exception:  # A fault in a game that nobody asked for must not cost people their review.
        logging.getLogger(__name__).exception("The bots could not play a game for the estimate of table minutes.")
        return None


def _bots_minutes(bout: Refereed, seed: int) -> float:
    game = Game[Any, Any](bout.rules, replace(bout.setup, seed=seed)).begin()
    return table_minutes(fold(game.play([new_bot(ASSISTANT, seed, side) for side in (0, 1)])).record)


def _terms(
    name: str, played: float, rules: Rulebook, setup: Setup, seats: Sequence[Seat], fired: Mapping[str, int]
) -> dict[str, Any]:
    sides = [
        PlayedSide(
            name=_name(side),
            points=army.points,
            units=tuple(
                PlayedUnit(name=_name(unit.name), models=unit.model_count, points=unit.points)
                for unit in army.units[: games.MOST_UNITS]
            ),
            bot=seat.bot,
            choices=seat.answers,
            left_to_bot=seat.left,
        )
        for side, army, seat in zip(setup.names.sides, setup.armies, seats, strict=True)
    ]
    return {
        "id": game_id(name),
        "release": version("houserule"),
        "played": moment(played),
        "rules": state_rules(rules, rules.source.files, fired),
        "sides": sides,
    }


def _name(text: str) -> str:
    return clipped(text, games.LONGEST_NAME)

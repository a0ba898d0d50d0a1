"""A typical battle: the game nearest to the medians, played again with a picture after each turn."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median, pstdev
from typing import Any

from houserule.engine.events import Damaged, Destroyed, Ended, Event, Names, Standing, StatusGained, TurnBegan
from houserule.engine.game import Game
from houserule.lab.commands import play_command
from houserule.lab.ledger import Played
from houserule.lab.plan import Fixture, Steward
from houserule.lab.playtest.results import Battle, Moment
from houserule.lab.records import Record

MOST_LINES = 8

_TRAITS: tuple[Callable[[Record], float], ...] = (
    lambda record: record.margin,
    lambda record: record.turns,
    lambda record: sum(record.losses),
    lambda record: record.dice_rolled,
)


def typical_fixture(games: Sequence[Played]) -> Fixture:
    """Between different armies if there is such a game, since those are easier to follow."""
    columns = [array("d", (trait(game.record) for game in games)) for trait in _TRAITS]
    norms = [(median(column), pstdev(column) or 1.0) for column in columns]

    def oddness(game: Played) -> tuple[bool, float]:
        first, second = game.fixture.armies
        gaps = (abs(trait(game.record) - middle) / scale for trait, (middle, scale) in zip(_TRAITS, norms, strict=True))
        return first == second, sum(gaps)

    return min(games, key=oddness).fixture


def picture_battle(steward: Steward, fixture: Fixture) -> Battle:
    game, players = steward.new_game(fixture), steward.players(fixture)
    names = game.setup.names
    moments: list[Moment] = []
    told = seen = 0
    game.begin().seat(players)
    while True:
        fresh, seen = game.events[seen:], len(game.events)
        standings = [event for event in fresh if isinstance(event, Standing)]
        if not moments and any(isinstance(event, TurnBegan) for event in fresh):
            moments.append(_moment("After deployment", game, [], None))
        if standings or game.decision is None:
            moments = moments or [_scene_at_start(steward, fixture)]
            ending = [event for event in fresh if isinstance(event, Ended)]
            turn = game.state.turn if ending or not standings else standings[-1].turn
            scores = ending[-1].scores if ending else standings[-1].scores if standings else None
            moment = _moment(f"After turn {turn}", game, _highlights(game.events[told:], names), scores)
            # A game may put a last decision between its last standing and its end.
            if moments[-1].title == moment.title:
                earlier = moments.pop()
                moment = Moment(moment.title, moment.scene, earlier.lines + moment.lines, scores)
            moments.append(moment)
            told = seen
        if game.decision is None:
            break
        game.answer(players[game.decision.owner].decide(game.decision))
    if not moments[0].scene.tokens and any(moment.scene.tokens for moment in moments):
        del moments[0]  # Where units come on in their first turn, there is no deployment to show.
    return Battle(
        seed=fixture.seed,
        names=names,
        table="" if fixture.table is None else steward.plan.tables[fixture.table].name,
        mission=game.state.mission or fixture.mission or "",
        first=game.state.first,
        attacker=game.state.attacker,
        winner=game.state.winner,
        moments=tuple(moments),
        command=play_command(steward.plan, fixture),
    )


def _scene_at_start(steward: Steward, fixture: Fixture) -> Moment:
    """For a game that has no turns to mark the end of deployment."""
    return _moment("At the start", steward.new_game(fixture).begin(), [], None)


def _moment(title: str, game: Game[Any, Any], lines: Sequence[str], scores: tuple[float, float] | None) -> Moment:
    return Moment(title, game.rules.system.scene(game), tuple(lines), scores)


def _highlights(events: Sequence[Event], names: Names) -> list[str]:
    """Units destroyed, then the heaviest losses, then statuses while there is room, and last the result."""
    destroyed = {event.unit: event for event in events if isinstance(event, Destroyed)}
    losses: dict[int, Damaged] = {}
    for event in events:
        if isinstance(event, Damaged) and event.unit not in destroyed:
            old = losses.get(event.unit) or Damaged(event.rule, event.unit, -1, 0, (), 0.0)
            total = old.wounds + event.wounds, old.slain + event.slain, old.points + event.points
            losses[event.unit] = Damaged(event.rule, event.unit, -1, *total)
    statuses = [event for event in events if isinstance(event, StatusGained) and event.unit not in destroyed]
    rarity = Counter(event.status for event in statuses)
    notable: list[Event] = [
        *destroyed.values(),
        *sorted(losses.values(), key=lambda loss: -loss.points),
        *sorted(statuses, key=lambda event: rarity[event.status]),
    ]
    lines = list(dict.fromkeys(filter(None, (event.tell(names) for event in notable))))[:MOST_LINES]
    return lines + [event.tell(names) for event in events if isinstance(event, Ended)]

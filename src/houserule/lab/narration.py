"""One game, told from its events."""

from collections.abc import Iterator
from typing import Any

from houserule.engine.events import Applied, Ended, Rolled, Standing, TurnBegan
from houserule.engine.game import Game
from houserule.lab.accounts import GameAccount, Line, Side
from houserule.lab.plan import ArmPlan


def tell_game(game: Game[Any, Any]) -> GameAccount:
    setup, state = game.setup, game.state
    return GameAccount(
        rules=" ".join(ArmPlan(game.rules.name, game.rules.switches).words),
        seed=setup.seed,
        armies=tuple(
            Side(name, army.points, len(army.units), army.model_count)
            for name, army in zip(setup.names.sides, setup.armies, strict=True)
        ),
        table=str(setup.table["name"]) if setup.table else None,
        mission=state.mission or setup.mission,
        is_over=state.is_over,
        winner=state.winner,
        turns=state.turn,
        digest=game.digest,
        fired=dict(sorted(game.fired.items())),
        lines=tuple(_lines(game)),
    )


def _lines(game: Game[Any, Any]) -> Iterator[Line]:
    names = game.setup.names
    applied: set[str] = set()
    for event in game.events:
        if not (text := event.tell(names)):
            continue
        if isinstance(event, Applied):
            # A rule is asked once for each model or weapon, and saying so once is enough.
            if text not in applied:
                applied.add(text)
                yield Line("detail", text)
        elif isinstance(event, Rolled):
            yield Line("detail", text)
        else:
            applied.clear()
            is_result = isinstance(event, Standing | Ended)
            yield Line("turn" if isinstance(event, TurnBegan) else "result" if is_result else "action", text)

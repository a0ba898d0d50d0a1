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
        rules=" ".join(ArmPlan(game.rules.source.typed, game.rules.switches).words),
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
    applied: dict[str, None] = {}
    for event in game.events:
        if isinstance(event, Applied):
            applied[event.rule] = None
        elif text := event.tell(names):
            if isinstance(event, TurnBegan | Standing | Ended):
                yield Line("turn" if isinstance(event, TurnBegan) else "result", text)
            else:
                # A patch's rules are named beside the first thing that they bear on.
                text += f"  ({', '.join(applied)})" if applied else ""
                yield Line("detail" if isinstance(event, Rolled) else "action", text)
            applied.clear()

"""One game, told from its events."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from houserule.engine.events import Applied, Ended, Rolled, Standing, TurnBegan
from houserule.engine.game import Game
from houserule.lab.accounts import GameAccount, Line, Side
from houserule.lab.explanations import Explanation
from houserule.lab.plan import ArmPlan


def tell_game(game: Game[Any, Any], explanations: Sequence[Explanation] | None = None) -> GameAccount:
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
        lines=tuple(_lines(game, explanations or ())),
        explanations=None if explanations is None else tuple(explanations),
    )


def _lines(game: Game[Any, Any], explanations: Sequence[Explanation]) -> Iterator[Line]:
    names = game.setup.names
    applied: dict[str, None] = {}
    waiting = deque(explanations)
    for number, event in enumerate(game.events):
        while waiting and waiting[0].event <= number:
            yield from (Line("thought", text) for text in waiting.popleft().lines)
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

"""One game, told from its events."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from houserule.engine.events import (
    Applied,
    Ended,
    Event,
    Names,
    Rolled,
    Standing,
    TurnBegan,
    digest_of_saved,
    load_event,
)
from houserule.engine.game import Game
from houserule.engine.saves import load_switches
from houserule.lab.accounts import GameAccount, Line, Side
from houserule.lab.explanations import Explanation
from houserule.lab.plan import ArmPlan
from houserule.patches import switch_words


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
        lines=tuple(_lines(game.events, setup.names, explanations or ())),
        explanations=None if explanations is None else tuple(explanations),
    )


def tell_saved(game: Game[Any, Any], content: Mapping[str, Any]) -> GameAccount:
    """As it was played. `game` was restored from `content`, and corrected rules may have played its end otherwise."""
    switches, kept = load_switches(content["switches"]), game.rules.switches
    gone = [word for word in switch_words(switches) if word[:2] != "--" and word not in switch_words(kept)]
    notice = f"These rules no longer have {', '.join(gone)}. The game is told as it was played." if gone else ""
    is_over = bool((content["boundary"]["state"] or {}).get("is_over"))
    return replace(
        tell_game(game),
        rules=" ".join(ArmPlan(game.rules.source.typed, switches).words),
        is_over=is_over,
        winner=game.state.winner if is_over else None,
        digest=digest_of_saved(content["events"]),
        lines=tuple(_lines(list(map(load_event, content["events"])), game.setup.names, ())),
        notice=notice,
    )


def _lines(events: Sequence[Event], names: Names, explanations: Sequence[Explanation]) -> Iterator[Line]:
    applied: dict[str, None] = {}
    waiting = deque(explanations)
    for number, event in enumerate(events):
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

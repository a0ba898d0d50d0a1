"""A game's events as a player reads them, with the dice, and with the patch's rules where they made a difference."""

from typing import Any

from houserule.engine.events import Applied, Damaged, Ended, Event, Rolled, Standing, TurnBegan
from houserule.engine.game import Game


def log_of(game: Game[Any, Any], start: int = 0) -> list[dict[str, Any]]:
    """An entry for each event from `start` that has something to tell. `event` is its number."""
    events, names, sides = game.events, game.setup.names, game.setup.unit_sides
    # A patch's rule is named beside the first thing that it bears on, which may come after `start`.
    first = start = min(start, len(events))
    while first and not events[first - 1].tell(names):
        first -= 1
    entries: list[dict[str, Any]] = []
    applied: dict[str, None] = {}
    for number, event in enumerate(events[first:], first):
        text = event.tell(names)
        if isinstance(event, Applied) or (text and event.rule in game.rules.patch_rules):
            applied[event.rule] = None
        if not text:
            continue
        unit = getattr(event, "unit", -1)
        entry = {"event": number, "kind": _kind(event), "text": text, "rule": event.rule, "patch": list(applied)}
        entry |= {"unit": unit, "side": sides[unit]} if unit >= 0 else {"side": getattr(event, "side", None)}
        if isinstance(target := getattr(event, "target", None), int):
            entry["target"] = target
        if isinstance(event, Damaged):
            entry["slain"] = len(event.slain)
        if isinstance(event, Rolled):
            entry["dice"] = {
                "roll": event.roll.replace("-", " "),
                "sides": game.rules.rolls[event.roll].sides if event.roll in game.rules.rolls else 6,
                **{name: getattr(event, name) for name in ("faces", "count", "needs", "under", "outcome")},
            }
        entries.append(entry)
        applied.clear()
    return entries


def _kind(event: Event) -> str:
    if isinstance(event, Standing | Ended):
        return "result"
    return "turn" if isinstance(event, TurnBegan) else "roll" if isinstance(event, Rolled) else "action"

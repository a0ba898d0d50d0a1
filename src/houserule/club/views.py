"""What the page is told of a game. No seed and no input is ever in it."""

from collections.abc import Collection
from functools import lru_cache
from hashlib import sha256
from typing import Any

from houserule.club.log import log_of
from houserule.club.match import Match
from houserule.club.questions import question_of
from houserule.engine.game import Game
from houserule.engine.guide import Guide
from houserule.engine.rulebook import Rulebook
from houserule.engine.scene import Scene
from houserule.report import picture


def full_title(rules: Rulebook) -> str:
    """Of each rule set that was joined."""
    titles = {each.name: each.title for each in rules.rule_sets}
    return " + ".join(titles.get(name, name) for name in rules.name.split("+"))


def programme_of(game: Game[Any, Any]) -> dict[str, Any]:
    """What stays the same for the whole game."""
    setup, rules = game.setup, game.rules
    listed = [unit for army in setup.armies for unit in army.units]
    return {
        "rules": rules.name,
        "title": full_title(rules),
        "table": setup.table and setup.table["name"],
        "sides": [
            {"name": name, "points": army.points} for name, army in zip(setup.names.sides, setup.armies, strict=True)
        ],
        "units": [
            {"name": name, "side": side, "points": unit.points, "models": unit.model_count, "profile": unit.describe()}
            for name, side, unit in zip(setup.names.units, setup.unit_sides, listed, strict=True)
        ],
        "rulebook": {
            rule_id: {"summary": entry.rule.summary, "rule_set": entry.rule_set, "patch": rule_id in rules.patch_rules}
            for rule_id, entry in rules.entries.items()
            if entry.in_force
        },
    }


def position_of(guide: Guide, ground: str = "") -> dict[str, Any]:
    """The table as it stands. The picture of its ground is left out if `ground` is that picture's key."""
    state, scene = guide.game.state, guide.scene()
    key, svg = _ground(scene._replace(tokens=(), arcs=(), lists=()))
    return {
        "turn": state.turn,
        "phase": guide.phase(),
        "mission": state.mission,
        "scores": guide.scores(),
        "over": state.is_over,
        "winner": state.winner,
        "cards": [card._asdict() for card in guide.cards()],
        "scene": {
            "width": scene.width,
            "depth": scene.depth,
            "diagram": scene.is_diagram,
            "light": scene.light,
            "ground": {"key": key, "svg": None if key == ground else svg},
            **{part: [each._asdict() for each in getattr(scene, part)] for part in ("tokens", "arcs", "lists")},
        },
    }


@lru_cache(maxsize=64)
def _ground(scene: Scene) -> tuple[str, str]:
    svg = str(picture.draw(scene))
    return sha256(svg.encode(errors="replace")).hexdigest()[:16], svg


def view_of(
    match: Match, sides: Collection[int], *, events: int = 0, undos: int = 0, ground: str = ""
) -> dict[str, Any]:
    """For the holder of these sides, whose page has the log of so many `events` from after so many `undos`."""
    game, decision = match.game, match.game.decision
    start = events if undos == match.undos else 0
    if decision is None:
        waiting = "dice" if game.dice_needed else "nobody"
    else:
        waiting = "bot" if match.is_bots_go else "you" if decision.owner in sides else "friend"
    return {
        "step": match.step,
        "undos": match.undos,
        "events": len(game.events),
        "yours": list(sides),
        "seats": [
            {"bot": seat.bot, "asks": seat.asks, "away": match.is_away(side) and seat.away and seat.away[0]}
            for side, seat in enumerate(match.seats)
        ],
        "waiting": waiting,
        "owner": decision and decision.owner,
        "acting": decision.unit if decision and decision.unit >= 0 else None,
        "question": question_of(match.guide, decision) if decision and waiting == "you" else None,
        "other_units": match.other_units(sides) if waiting == "you" else [],
        "may_undo": match.may_undo(sides),
        "log_from": start,
        "log": log_of(game, start),
        **position_of(match.guide, ground),
    }

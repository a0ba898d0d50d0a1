"""Figures that a playtest of 9th edition reads from each game."""

from houserule.engine.events import Damaged, Decided, Standing
from houserule.engine.ruleset import Metric
from houserule.rules.common.events import Charged
from houserule.rules.ninth.hooks import Battle


def _first_round_gap(game: Battle) -> float:
    lost, sides = [0.0, 0.0], game.setup.unit_sides
    for event in game.events:
        if type(event) is Standing:
            break
        if type(event) is Damaged:
            lost[sides[event.unit]] += event.points
    return abs(lost[0] - lost[1])


def _share_of_losses(game: Battle, rule: str) -> float | None:
    damage = [event for event in game.events if type(event) is Damaged]
    total = sum([event.points for event in damage])
    return sum([event.points for event in damage if event.rule == rule]) / total if total else None


METRICS = (
    Metric("first_round_gap", "The gap between the sides' losses in round one", _first_round_gap, "points"),
    Metric(
        "shooting_share",
        "The share of losses that shooting caused",
        lambda game: _share_of_losses(game, "targets"),
        "share",
    ),
    Metric(
        "melee_share", "The share of losses that melee caused", lambda game: _share_of_losses(game, "melee"), "share"
    ),
    Metric(
        "charges", "Charges that struck home", lambda game: sum([type(e) is Charged and e.reached for e in game.events])
    ),
    Metric(
        "fire_declarations",
        "Declarations of fire",
        lambda game: sum([type(e) is Decided and "shoot" in e.taken for e in game.events]),
    ),
)

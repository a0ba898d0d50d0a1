"""Figures that a playtest of 5th edition reads from each game."""

from houserule.engine.adding import sum
from houserule.engine.events import StatusGained
from houserule.engine.ruleset import Metric
from houserule.rules.common.events import Charged
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.events import DeepStruck
from houserule.rules.fifth.hooks import Battle


def times_gained(game: Battle, status: str) -> float:
    """How often any unit has gained this status in the game."""
    return [event.status for event in game.events if type(event) is StatusGained].count(status)


def _mishaps(game: Battle) -> float | None:
    landings = [event.safely for event in game.events if type(event) is DeepStruck]
    return 1 - sum(landings) / len(landings) if landings else None


def _vehicles_lost(game: Battle, transports: bool) -> float | None:
    vehicles = [m for m in game.state.models if m.unit.is_vehicle and (m.profile.hold is not None) == transports]
    return sum([not model.wounds for model in vehicles]) / len(vehicles) if vehicles else None


def _mechanised_score(game: Battle) -> float | None:
    """Of the side with more transports, unless they have as many."""
    sides = [model.unit.side for model in game.state.models if model.profile.hold is not None]
    if sides.count(0) == sides.count(1):
        return None
    return 0.5 if game.state.winner is None else float(game.state.winner == (sides.count(1) > sides.count(0)))


METRICS = (
    Metric(
        "charges", "Charges that struck home", lambda game: sum([e.reached for e in game.events if type(e) is Charged])
    ),
    Metric("units_broken", "Times that a unit broke and fled", lambda game: times_gained(game, st.FALLING_BACK)),
    Metric(
        "gone_to_ground",
        "Times that a unit was pinned or went to ground",
        lambda game: times_gained(game, st.GONE_TO_GROUND),
    ),
    Metric("deep_strike_mishaps", "Deep strikes that went wrong", _mishaps, "share"),
    Metric("transports_lost", "Transports destroyed", lambda game: _vehicles_lost(game, True), "share"),
    Metric("other_vehicles_lost", "Other vehicles destroyed", lambda game: _vehicles_lost(game, False), "share"),
    Metric("mechanised_score", "The score of the side with more transports", _mechanised_score, "share"),
)

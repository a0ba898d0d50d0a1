"""Figures that a playtest reads from each battle in a hive."""

from collections.abc import Callable

from houserule.engine.adding import sum
from houserule.engine.events import Decided, Ended
from houserule.engine.ruleset import Metric
from houserule.rules.common.events import Attacked
from houserule.rules.fifth.hooks import Battle
from houserule.rules.hive.events import DepthsHeld, Encountered, Jammed, Relocated
from houserule.rules.hive.locations import ATTACKER, DEFENDER, Hive, party_of

Measure = Callable[[Battle], float | None]


def _in_a_hive(measure: Measure) -> Measure:
    return lambda game: measure(game) if isinstance(game.state.space, Hive) else None


def _deep_win(game: Battle) -> DepthsHeld | None:
    return next((event for event in game.events[-4:] if type(event) is DepthsHeld), None)


def _fighters(game: Battle) -> set[int]:
    """The units that attacked or were attacked, with the characters that ended the game in them."""
    attacks = [event for event in game.events if type(event) is Attacked and event.unit != event.target]
    fought = {unit for event in attacks for unit in (event.unit, event.target)}
    return fought | {unit.id for unit in game.state.units if unit.lead.id in fought}


def _unfought_win(game: Battle) -> float:
    """A deep location was held by a squad that had never fought."""
    win, fought = _deep_win(game), _fighters(game)
    parties = [party_of(game.state.units[unit]) for unit in win.units] if win else []
    return any(fought.isdisjoint([member.id for member in party]) for party in parties)


def _stolen_win(game: Battle) -> float:
    scores = next(event.scores for event in reversed(game.events) if type(event) is Ended)
    return _deep_win(game) is not None and scores[ATTACKER] < scores[DEFENDER]


def _surprises(game: Battle) -> float | None:
    """Of the engagements, those that the mover could not have avoided, or that its enemy chose for it."""
    encounters = surprises = 0
    was_chosen = False
    for event in game.events:
        if type(event) is Decided and event.topic == "shift":
            was_chosen = "seek-battle" in event.taken and "keep-clear" in event.offered
        elif type(event) is Encountered:
            encounters, surprises, was_chosen = encounters + 1, surprises + (not was_chosen), False
    return surprises / encounters if encounters else None


def _setbacks(game: Battle) -> float | None:
    """Of the attacker's moves and runs from one location, those that ended no deeper."""
    sides, at = game.setup.unit_sides, dict[int, int]()
    moves = setbacks = 0
    for event in game.events:
        if type(event) is Relocated and sides[event.unit] == ATTACKER and event.how != "is too wide to enter":
            if event.unit in at and event.how in ("moves to", "runs to"):
                moves, setbacks = moves + 1, setbacks + (event.location <= at[event.unit])
            at[event.unit] = event.location
    return setbacks / moves if moves else None


def _jammed(game: Battle) -> float | None:
    vehicles = sum([unit.is_vehicle for unit in game.state.units])
    jammed = {event.unit for event in game.events if type(event) is Jammed and event.is_vehicle}
    return len(jammed) / vehicles if vehicles else None


def _deepest(game: Battle) -> float:
    space = game.state.space
    assert isinstance(space, Hive)
    return max([at for at, sides in space.occupants().items() if sides[ATTACKER]], default=0)


METRICS = tuple(
    metric._replace(measure=_in_a_hive(metric.measure))
    for metric in (
        Metric("deep_victories", "Games won in the depths", lambda game: float(bool(_deep_win(game))), "share"),
        Metric("unfought_victories", "Games won in the depths by a unit that never fought", _unfought_win, "share"),
        Metric("stolen_victories", "Games won in the depths by an attacker behind on kills", _stolen_win, "share"),
        Metric("encounters", "Engagements", lambda game: sum([type(e) is Encountered for e in game.events])),
        Metric("forced_encounters", "Engagements that the mover did not choose", _surprises, "share"),
        Metric(
            "units_that_fought", "Units that ever fought", lambda g: len(_fighters(g)) / len(g.state.units), "share"
        ),
        Metric("vehicles_jammed", "Vehicles immobilised by a narrow space", _jammed, "share"),
        Metric("setbacks", "The share of the attacker's moves that got it no deeper", _setbacks, "share"),
        Metric("deepest_attacker", "The attacker's deepest location at the end", _deepest),
    )
)

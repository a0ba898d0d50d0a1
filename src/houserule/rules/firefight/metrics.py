"""Figures that bear on what the author hopes of his rules."""

from collections.abc import Callable, Iterator
from functools import partial

from houserule.engine.adding import sum
from houserule.engine.events import Damaged, Decided, Rolled, StatusGained
from houserule.engine.ruleset import Metric
from houserule.rules.common.events import Announced, Attacked, Charged
from houserule.rules.firefight.events import OpenedFire
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.profiles import UnitProfile
from houserule.rules.firefight.scenarios import TAKEN


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _rolls(game: Battle, *names: str) -> Iterator[Rolled]:
    return (event for event in game.events if type(event) is Rolled and event.roll in names)


def _saw_fighting(game: Battle) -> bool:
    sides = game.setup.unit_sides
    return len({sides[event.unit] for event in game.events if type(event) is Damaged}) == 2


def _needing_six(game: Battle) -> float | None:
    thrown = [(len(roll.faces), roll.needs or 0) for roll in _rolls(game, "hit", "melee-hit", "wound")]
    return _ratio(sum([dice for dice, needs in thrown if needs >= 6]), sum([dice for dice, _ in thrown]))


def _hits_that_wound(game: Battle) -> float | None:
    rolls = list(_rolls(game, "wound"))
    return _ratio(sum([roll.outcome for roll in rolls]), sum([roll.count for roll in rolls]))


def _wounding_with(stats: int, game: Battle) -> float | None:
    """Against units whose models all have so many of Toughness and Armor."""
    units = [unit for army in game.setup.armies for unit in army.units]
    fit = [all(bool(each.stats.toughness) + bool(each.stats.armor) == stats for each in unit.models) for unit in units]
    hits = wounds = 0
    counts = False
    for event in game.events:
        if type(event) is Attacked:
            counts = fit[event.target]
        elif counts and type(event) is Rolled and event.roll == "wound":
            hits, wounds = hits + event.count, wounds + event.outcome
    return _ratio(wounds, hits)


def _standing_shots(game: Battle) -> float | None:
    fire = [event for event in game.events if type(event) is OpenedFire]
    return _ratio(sum([event.standing for event in fire]), sum([event.shots for event in fire]))


def _losses_in(phase: str, game: Battle) -> float | None:
    damage = [event for event in game.events if type(event) is Damaged]
    return _ratio(sum([each.points for each in damage if each.rule == phase]), sum([each.points for each in damage]))


def _is_fighter(unit: UnitProfile) -> bool:
    """Whether a unit hits more often by charging than by standing and firing."""
    blows = shots = 0.0
    for model in unit.models:
        blows += (7 - model.stats.melee) * sum([weapon.rates.moving for weapon in model.melee_weapons])
        shots += (7 - model.stats.shoot) * sum([gun.rates.stationary for gun in model.guns])
    return blows > shots


def _keenness(fighters: bool, game: Battle) -> float | None:
    """Of the times that such a unit could have kept a charge open in the Firefight phase, how often it did."""
    units = game.state.units
    chances = [
        event.taken
        for event in game.events
        if type(event) is Decided
        and "pre-assault" in event.offered
        and _is_fighter(units[event.unit].profile) == fighters
    ]
    return _ratio(sum([taken[0] in ("pre-assault", "hold-fire") for taken in chances]), len(chances))


def _count(kind: type, matters: Callable[..., object] = bool) -> Callable[[Battle], float]:
    return lambda game: len([event for event in game.events if type(event) is kind and matters(event)])


METRICS = (
    Metric("saw_fighting", "The share of games in which both sides were hurt", _saw_fighting, "share"),
    Metric("wound_dice", "Dice rolled to wound", lambda game: sum([len(r.faces) for r in _rolls(game, "wound")])),
    Metric("needing_six", "The share of hit and wound dice that needed a 6", _needing_six, "share"),
    Metric("hits_that_wound", "The share of hits that wounded", _hits_that_wound, "share"),
    Metric(
        "wounding_one_stat",
        "The share of hits that wounded a target with Toughness or Armor alone",
        partial(_wounding_with, 1),
        "share",
    ),
    Metric(
        "wounding_two_stats",
        "The share of hits that wounded a target with both Toughness and Armor",
        partial(_wounding_with, 2),
        "share",
    ),
    Metric("standing_shots", "The share of shots fired by models that had not moved", _standing_shots, "share"),
    Metric("firefight_share", "The share of losses that firefights caused", partial(_losses_in, "firefight"), "share"),
    Metric("melee_share", "The share of losses that melee caused", partial(_losses_in, "melee"), "share"),
    Metric("charges", "Charges that struck home", _count(Charged, lambda charge: charge.reached)),
    Metric(
        "fighters_closing", "How often good fighters gave up full fire to charge", partial(_keenness, True), "share"
    ),
    Metric(
        "shooters_closing", "How often good shooters gave up full fire to charge", partial(_keenness, False), "share"
    ),
    Metric("suppressions", "Units suppressed", _count(StatusGained)),
    Metric(
        "won_by_objective",
        "The share of games won at an objective",
        _count(Announced, lambda e: e.words == TAKEN),
        "share",
    ),
)

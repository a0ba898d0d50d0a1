"""Figures that a playtest of 9th edition reads from each game."""

from statistics import median

from houserule.engine.adding import sum
from houserule.engine.events import Damaged, Decided, Destroyed, Standing
from houserule.engine.ruleset import Metric
from houserule.rules.common.events import Attacked, Charged
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import UnitProfile
from houserule.rules.ninth.qualities import INDIRECT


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


def _indirect_weapons(unit: UnitProfile) -> tuple[str, ...]:
    modes = [mode for model in unit.models for arm in model.arms for mode in arm.modes]
    return tuple({mode.name for mode in modes if INDIRECT in mode.qualities})


def _indirect_share(game: Battle) -> float | None:
    """An attack's losses follow its `Attacked`, which gives the weapon's name first."""
    lobbers = [_indirect_weapons(unit) for army in game.setup.armies for unit in army.units]
    indirect = total = 0.0
    firer = None
    for event in game.events:
        if type(event) is Attacked:
            firer = event.unit if event.weapon.startswith(lobbers[event.unit]) else None
        elif type(event) is Damaged:
            total += event.points
            indirect += event.points * (event.by == firer and event.rule == "targets")
    return indirect / total if total and any(lobbers) else None


def _declarations_saved(game: Battle) -> float | None:
    by_round = [0]
    for event in game.events:
        if type(event) is Decided and "shoot" in event.taken:
            by_round[-1] += 1
        elif type(event) is Standing:
            by_round.append(0)
    first, *later = by_round[: max(1, game.state.turn)]
    return first - sum(later) / len(later) if later else None


def _small_units_swept(game: Battle) -> float | None:
    """A small unit starts with fewer wounds than the middling unit of the two armies."""
    wounds = [sum([model.wounds for model in unit.models]) for army in game.setup.armies for unit in army.units]
    middling = median(wounds)
    small = {unit for unit, count in enumerate(wounds) if count < middling}
    attacked = {event.unit for event in game.events if type(event) is Attacked}
    destroyed = {event.unit for event in game.events if type(event) is Destroyed}
    return len((small & destroyed) - attacked) / len(small) if small else None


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
    Metric(
        "declarations_saved",
        "The drop in declarations of fire from round one to a later round",
        _declarations_saved,
        is_difference=True,
    ),
    Metric("indirect_share", "The share of losses that indirect weapons caused", _indirect_share, "share"),
    Metric(
        "small_units_swept", "The share of small units destroyed before they could attack", _small_units_swept, "share"
    ),
)

"""What difficult and dangerous terrain do to a squad that moves through them."""

from functools import reduce
from operator import or_

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds
from houserule.rules.common.groups import by_profile
from houserule.rules.fifth import rolls
from houserule.rules.fifth.casualties import hazard, suffer
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import IGNORES_ARMOUR, Damage, Going, Pace, Slowing
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.vehicle_damage import IMMOBILISED
from houserule.table.table import Move
from houserule.table.terrain import DANGEROUS, DIFFICULT

PERILOUS_GROUND = hazard("Dangerous terrain", IGNORES_ARMOUR)


def starts_rough(ground: Ground, unit: Unit) -> bool:
    """Whether any move of a squad's is through difficult terrain, wherever it goes."""
    if ground.game.ask.is_hampered(unit, False):
        return True
    return bool(reduce(or_, ground.table.marks_under(unit.ids, ground.margin), 0) & DIFFICULT)


def slowing_of(game: Battle, unit: Unit, pace: Pace) -> Slowing | None:
    return None if pace.ignores_terrain else game.ask.slowing(Going(unit, pace, unit.shared), None)


def slowed_inches(game: Battle, unit: Unit, pace: Pace, slowing: Slowing) -> float:
    return min(pace.inches, slowing.inches * (game.throw(slowing.roll, unit.id).total if slowing.roll else 1))


def surely_slowed_to(game: Battle, unit: Unit, pace: Pace) -> float:
    """What difficult terrain leaves of a pace, where no die decides that."""
    with game.supposing:
        slowing = slowing_of(game, unit, pace)
    return min(pace.inches, slowing.inches) if slowing and not slowing.roll else pace.inches


def falls_short(ground: Ground, unit: Unit, pace: Pace, move: Move) -> bool:
    """Whether difficult terrain is sure to stop a move at this pace before its end."""
    if move.longest <= surely_slowed_to(ground.game, unit, pace) + 1e-6:
        return False
    with ground.game.supposing:
        return starts_rough(ground, unit) or bool(move.crossed & DIFFICULT)


def perilous_to(pace: Pace) -> int:
    return DANGEROUS | (DIFFICULT if pace.finds_difficult_dangerous else 0)


def brave_terrain(
    ground: Ground, unit: Unit, pace: Pace, ids: list[int], marks: list[int]
) -> list[tuple[list[Model], int]] | None:
    """Takes the dangerous terrain tests for bodies that met these marks: like models, and how many of them failed."""
    game, perilous = ground.game, perilous_to(pace)
    if perilous & DIFFICULT and game.ask.is_hampered(unit, False):
        marks = [DIFFICULT] * len(ids)
    if not reduce(or_, marks, 0) & perilous:
        return None
    going = Going(unit, pace, unit.shared)
    if not game.ask.tests_terrain(going, False):
        return None
    at_risk = [game.state.models[body] for body, met in zip(ids, marks, strict=True) if met & perilous]
    lots = [[model] for model in at_risk] if unit.is_vehicle else by_profile(at_risk).values()
    return [(lot, len(lot) - game.roll_many(rolls.DANGEROUS_TERRAIN, going, len(lot), unit.id).passed) for lot in lots]


def peril_of(game: Battle, odds: Odds, unit: Unit, pace: Pace) -> float:
    """The share of its worth that dangerous ground is likely to cost a squad. Not every model crosses it."""
    going = Going(unit, pace, unit.shared)
    if not game.ask.tests_terrain(going, False):
        return 0.0
    fails = 1 - odds.chance(game.shape(rolls.DANGEROUS_TERRAIN, going))
    return fails * (0.45 if unit.is_vehicle else 0.6 / unit.models[0].profile.wounds)


def met_on(move: Move, pace: Pace) -> list[int]:
    if pace.flies:
        return [start | end for start, end in zip(move.start_marks, move.end_marks, strict=True)]
    return move.marks


def come_to_grief(game: Battle, tested: list[tuple[list[Model], int]] | None) -> Step[None]:
    for models, failed in tested or ():
        if failed and models[0].profile.armour:
            for model in models[:failed]:
                yield from game.ask.suffer_damage(Damage(model, IMMOBILISED, model.unit))
        elif failed:
            yield from suffer(game, "dangerous-terrain", models, PERILOUS_GROUND, failed)

"""Which of a squad's models there is room to attack with."""

from collections.abc import Callable

from houserule.engine.decisions import Option, Step, Subset
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common.groups import by_profile
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.hive.encounters import is_barred
from houserule.rules.hive.lineup import Lineup
from houserule.rules.hive.locations import Hive
from houserule.rules.hive.widths import foremost


def room_to_attack(hive: Hive, lineup: Lineup, unit: Unit, enemy: Unit) -> int:
    """0 if it cannot attack at all. Passengers have the width of their transport, if that could attack."""
    body = unit.transport or unit
    if not body.is_vehicle and is_barred(hive, body, lineup):
        return 0
    room = lineup.room_against(body, enemy)
    if not room or (room < lineup.width and not lineup.abreast(body.squad, room)):
        return 0
    return min(room, hive.widest(body)) if unit.transport else room


def in_reach(hive: Hive, unit: Unit, enemies: list[Unit]) -> list[Unit]:
    lineup = hive.lineup_of(unit)
    if not lineup:
        return []
    return [enemy for enemy in enemies if enemy in lineup.room and room_to_attack(hive, lineup, unit, enemy)]


def front_rank(hive: Hive, unit: Unit, enemy: Unit) -> list[Model] | None:
    lineup = hive.lineup_of(unit)
    if not lineup:
        return None
    room = lineup.room_against(unit.transport or unit, enemy.transport or enemy)
    if (unit, room) not in lineup.ranks:
        rank = lineup.abreast(foremost(unit), room) or foremost(unit)[:1]
        lineup.ranks[unit, room] = None if len(rank) == len(unit.squad) else rank
    return lineup.ranks[unit, room]


def name_rank(
    lineup: Lineup, rule_id: str, models: list[Model], room: int, worth: Callable[[Odds, Model], float]
) -> Step[list[Model]]:
    """The owner says which of the models, listed foremost first, stand in the width. Casualties come off the back."""
    usual = lineup.abreast(models, room)
    if len(usual) == len(models) or not usual or len(groups := by_profile(models)) == 1:
        return usual
    unit = models[0].unit.lead
    ranks = [lineup.abreast(group, room) for group in groups.values()]
    most, offered = max(len(usual), *map(len, ranks)), [model for rank in ranks for model in rank]
    chosen = yield from Subset(
        rule_id,
        unit.side,
        "front-rank",
        [Option("step-up", model, model.profile.name) for model in offered],
        [offered.index(model) for model in usual],
        len(usual),
        most,
        unit=unit.id,
        routine=True,
        about=room,
        foresight=lambda odds: [
            each for rank in ranks if rank for each in [Prospect(worth(odds, rank[0]))] * len(rank)
        ],
    )
    # Identical models are interchangeable. Where widths differ, those of the chosen that do not fit drop back.
    stepping_up = [model for profile, some in by_profile(chosen).items() for model in groups[profile][: len(some)]]
    return lineup.abreast(stepping_up, room)

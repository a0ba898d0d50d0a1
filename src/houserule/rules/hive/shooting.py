"""Shooting within an engagement."""

from typing import Annotated

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds
from houserule.engine.rules import Between, Rule, rule
from houserule.rules.common import reach
from houserule.rules.fifth.advice import way_moved
from houserule.rules.fifth.close_appraisal import appraisal_of
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.space import Aim, Glance, Sighting
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.hive.duels import fire_at
from houserule.rules.hive.equipment import DrillsAndBarricades, barricade_save
from houserule.rules.hive.events import TookAim
from houserule.rules.hive.lineup import Lineup
from houserule.rules.hive.locations import NOWHERE, Hive
from houserule.rules.hive.ranks import in_reach, name_rank, room_to_attack
from houserule.rules.hive.restrictions import HiveRestrictions
from houserule.rules.hive.vehicles import HiveFacing, facing_struck
from houserule.rules.hive.widths import foremost

FAR = 1000.0
"""The gap between those who cannot get at each other."""


@rule("point-blank", needs="hive-setup")
class PointBlank(Rule):
    """Within an engagement every shot is at the closest range short of contact, and every gun bears."""

    range: Annotated[float, Between(0.1, 6)] = 1

    def stated_range(self, game: Battle, nothing: None, usual: float) -> float:
        return self.range


def gap(hive: Hive, models: list[Model], others: list[Model]) -> float:
    """Friendly squads count as far apart, so that a character joins one only by choice."""
    if not models or not others:
        return FAR
    unit = models[0].unit.lead
    if others[0].unit.side == unit.side:
        return 0.0 if others[0].unit.lead is unit else FAR
    return hive.game.rules[PointBlank].range if hive.lineup_of(unit) and _is_among(hive, unit, others) else FAR


def distance(hive: Hive, unit: Unit, other: Unit) -> float:
    """All at one location, friends too, are at point-blank range."""
    return hive.game.rules[PointBlank].range if hive.at[unit.id] == hive.at[other.id] != NOWHERE else FAR


def _is_among(hive: Hive, unit: Unit, others: list[Model]) -> bool:
    return hive.at[unit.id] in [hive.at[other.unit.id] for other in others]


def targets(hive: Hive, unit: Unit, enemies: list[Unit], reach: float, unseen: bool) -> list[Unit]:
    return in_reach(hive, unit, enemies) if reach >= hive.game.rules[PointBlank].range else []


def _engagement(hive: Hive, unit: Unit) -> Lineup:
    lineup = hive.lineup_of(unit)
    assert lineup, "only the engaged have targets"
    return lineup


def _wreck_save(hive: Hive, lineup: Lineup, unit: Unit) -> int:
    return (
        min(NO_SAVE, hive.game.rules[HiveRestrictions].wreck_cover) if unit.side in lineup.meeting.wrecks else NO_SAVE
    )


def glances(hive: Hive, unit: Unit, targets: list[Unit]) -> list[Glance]:
    if not targets:
        return []
    lineup, body, seen = _engagement(hive, unit), unit.transport or unit, []
    for target in targets:
        save = min(_wreck_save(hive, lineup, target), barricade_save(hive, lineup, target, body))
        look = reach.IN_COVER if save < NO_SAVE else reach.CLEAR
        seen.append((hive.game.rules[PointBlank].range, look, facing_struck(hive, lineup, target, body)))
    return seen


def pick_firers(hive: Hive, unit: Unit, armed: list[Model], target: Unit) -> Step[list[Model]]:
    game, lineup = hive.game, _engagement(hive, unit)

    def worth(odds: Odds, model: Model) -> float:
        ours = appraisal_of(game, odds, unit)
        return ours.curve(model.profile, ours.first_row[target.index], fire_at(way_moved(unit)))

    models = [model for model in foremost(unit) if model.profile.guns]
    return (yield from name_rank(lineup, "engagement", models, room_to_attack(hive, lineup, unit, target), worth))


def sighting(hive: Hive, unit: Unit, firers: list[Model], target: Unit) -> Sighting:
    game, lineup, body = hive.game, _engagement(hive, unit), unit.transport or unit
    wreck, barricade = _wreck_save(hive, lineup, target), barricade_save(hive, lineup, target, body)
    aim = Aim(game.rules[PointBlank].range, True, facing_struck(hive, lineup, target, body))
    for cause, has_acted in ((PointBlank, True), (HiveFacing, aim.facing), (DrillsAndBarricades, barricade < wreck)):
        if has_acted:
            game.emit(TookAim(cause.id, unit.id, target.id))
    return Sighting(dict.fromkeys(firers, aim), [min(wreck, barricade)] * len(target.squad))


def leave_wreck(hive: Hive, model: Model, exploded: bool) -> None:
    """A vehicle that explodes leaves nothing to hide behind."""
    meeting = hive.meetings.get(hive.at[model.unit.id])
    if meeting and not exploded:
        meeting.wrecks.append(model.unit.side)

"""Our numbers for the equipment that the author only suggests."""

from houserule.engine.rules import Count, Rule, Target, rule
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.state import Unit
from houserule.rules.hive.lineup import Lineup
from houserule.rules.hive.locations import DEFENDER, Hive


@rule("drills-and-barricades", origin="ours", needs="hive-setup", optional=True)
class DrillsAndBarricades(Rule):
    """The attacker may widen one new engagement by 1. A defender that has not moved has 4+ cover from the front."""

    drills: Count = 1
    widens_by: Count = 1
    barricade_cover: Target = 4


def has_drill(hive: Hive) -> bool:
    rules = hive.game.rules
    return DrillsAndBarricades in rules and hive.drills_used < rules[DrillsAndBarricades].drills


def barricade_save(hive: Hive, lineup: Lineup, unit: Unit, firer: Unit) -> int:
    """A defender has a barricade if it has stayed at its location since before its own last turn."""
    game = hive.game
    if DrillsAndBarricades not in game.rules or unit.side != DEFENDER:
        return NO_SAVE
    is_settled = hive.moved_at[unit.id] < game.state.next_turn(DEFENDER) - 2
    is_in_front = lineup.bearing(unit, firer) == lineup.lane_of[unit].heading
    return min(NO_SAVE, game.rules[DrillsAndBarricades].barricade_cover) if is_settled and is_in_front else NO_SAVE

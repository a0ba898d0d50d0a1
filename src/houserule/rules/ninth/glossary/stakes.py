"""For bots: what an attack or a hazard would take off a unit, in the real game as it stands."""

from houserule.engine.adding import sum
from houserule.engine.glossary import NOBODY, Harm
from houserule.engine.prospects import Odds
from houserule.engine.state import Statuses
from houserule.rules.ninth import cues, rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.advice import charge_chance
from houserule.rules.ninth.appraisal import hit_worth
from houserule.rules.ninth.attack import Attack, wield
from houserule.rules.ninth.attack_rules import move_of, stats_of
from houserule.rules.ninth.close_appraisal import melee_worth, shot_worth, strike_worth
from houserule.rules.ninth.glossary.deeds import strike_for
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import NEVER
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Strike


def harm_worth(game: Battle, odds: Odds, unit: Unit, harm: Harm) -> float:
    if not unit.models or harm.kind == "mortal-wounds":
        return unit.wound_points * bool(unit.models)
    strike = strike_for(game, "", unit, harm)
    wounds = odds.chance(Attack(strike).wound_roll(game)) if harm.kind == "wounds" else 1.0
    return hit_worth(game, odds, strike) / (wounds or 1.0)


def _fire(game: Battle, odds: Odds, unit: Unit, target: Unit, gap: float) -> float:
    total = 0.0
    for profile, models in unit.groups.items() if game.ask.may_shoot(unit, True) else ():
        stats, by_hand = stats_of(game, models[0]), [0.0, 0.0]
        for arm in profile.arms if stats.ballistic_skill < NEVER else ():
            strikes = [
                Strike(unit, models[:1], mode, target, 1, stats.ballistic_skill, mode.strength_of(stats), range=gap)
                for mode in arm.modes
                if mode.type not in ("melee", "grenade")
            ]
            by_hand[arm.modes[0].type == "pistol"] += max([shot_worth(game, odds, each) for each in strikes], default=0)
        total += len(models) * max(by_hand)
    return total


def _blows(game: Battle, odds: Odds, unit: Unit, target: Unit) -> float:
    groups = unit.groups.values()
    return sum([len(each) * melee_worth(game, odds, each[0], stats_of(game, each[0]), target) for each in groups])


def _charge(game: Battle, odds: Odds, unit: Unit, target: Unit, gap: float) -> float:
    needs = gap - game.ask.engagement_range(None, 0.0)
    chance = charge_chance(odds, game.shape(rolls.CHARGE, unit), needs)
    return chance and chance * min(target.worth, _blows(game, odds, unit, target))


def _after_advancing(game: Battle, odds: Odds, unit: Unit, enemy: Unit, gap: float) -> float:
    """An advance that is about to be made, straight at an enemy."""
    totals = odds.totals(game.shape(rolls.ADVANCE, unit))
    gap = max(1.0, gap - move_of(game, unit) - sum([total * chance for total, chance in totals.items()]))
    own = unit.statuses
    unit.statuses = Statuses(own | dict.fromkeys((st.MOVED, st.ADVANCED), game.state.tick))
    try:
        dealt = _fire(game, odds, unit, enemy, gap)
        return dealt + (_charge(game, odds, unit, enemy, gap) if game.ask.may_charge(unit, True) else 0.0)
    finally:
        unit.statuses = own


def stake(game: Battle, odds: Odds, attacker: int, target: int, cue: str) -> float:
    state = game.state
    unit = state.units[attacker]
    if unit.where != "field":
        return 0.0
    if target == NOBODY:
        nearest = state.space.by_distance(unit, state.fielded(1 - unit.side))[:3]
        return max([stake(game, odds, attacker, enemy.id, cue) for _, enemy in nearest], default=0.0)
    enemy = state.units[target]
    if declared := [each for each in state.declared if each.attacker is unit and each.target is enemy]:
        return min(enemy.worth, sum([strike_worth(game, odds, wield(game, each)) for each in declared]))
    if enemy.where != "field":
        return 0.0
    gap = state.space.gap(unit.models, enemy.models)
    if cue in (cues.SHOOTS, cues.FIRES):
        dealt = _fire(game, odds, unit, enemy, gap)
    elif cue in (cues.CHARGES, cues.CHARGES_AT):
        dealt = _charge(game, odds, unit, enemy, gap)
    elif cue in (cues.FIGHTS, cues.STRIKES_AT) or enemy in unit.foes:
        dealt = _blows(game, odds, unit, enemy)
    elif unit is state.advancing:
        dealt = _after_advancing(game, odds, unit, enemy, gap)
    else:
        can_move = st.MOVED not in unit.statuses and state.agenda.phase in ("command", "movement")
        gap = max(1.0, gap - move_of(game, unit) * (can_move and game.ask.may_move(unit, True)))
        dealt = _fire(game, odds, unit, enemy, gap)
        dealt += _charge(game, odds, unit, enemy, gap) if game.ask.may_charge(unit, True) else 0.0
    return min(enemy.worth, dealt)

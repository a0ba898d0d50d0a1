"""For bots that weigh an optional house rule: what is at stake, by the rules and the statuses as they now stand."""

from houserule.engine.adding import sum
from houserule.engine.glossary import NOBODY, Harm
from houserule.engine.prospects import Odds
from houserule.rules.common import reach
from houserule.rules.fifth import cues
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import KILL_POINT_WORTH
from houserule.rules.fifth.appraisal import blows_worth, hit_worth, worth_as_target
from houserule.rules.fifth.blows import melee_strike, melee_victims, own_weapons
from houserule.rules.fifth.close_appraisal import fire_worth
from houserule.rules.fifth.glossary.deeds import harm_strike
from houserule.rules.fifth.glossary.occasions import gap
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.shooting import targets_of
from houserule.rules.fifth.shots import USUAL_COVER
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Pace, Strike
from houserule.rules.fifth.tabletop.outlook import OBJECTIVES_WORTH

USUAL_OBJECTIVES = 3


def harm_worth(game: Battle, odds: Odds, unit: int, harm: Harm) -> float:
    squad = game.state.units[unit].lead
    if not squad.models or (squad.is_vehicle and harm.kind != "hits"):
        return 0.0
    if harm.kind == "mortal-wounds":
        return squad.wound_points
    return hit_worth(game, odds, harm_strike(game, "harm", squad, harm._replace(number=1)))


def score_worth(game: Battle) -> float:
    if game.state.mission == "victory-points":
        return 1.0
    share = KILL_POINT_WORTH if game.state.mission == "kill-points" else OBJECTIVES_WORTH / USUAL_OBJECTIVES
    return share * game.setup.armies[0].points


def stake(game: Battle, odds: Odds, attacker: int, target: int, cue: str) -> float:
    unit = game.state.units[attacker].lead
    if (unit.transport or unit).where != "field":
        return 0.0
    enemies = [game.state.units[target].lead] if target != NOBODY else game.state.squads(1 - unit.side)
    stakes = [0.0]
    for enemy in [enemy for enemy in enemies if enemy.where == "field"]:
        if cue in (cues.CHARGES, cues.FIGHTS) or enemy in unit.foes:
            dealt = _blows(game, odds, unit, enemy, cue == cues.CHARGES)
        else:
            dealt = _fire(game, odds, unit, enemy)
            if not cue and _could_charge(game, unit, enemy):
                dealt = max(dealt, _blows(game, odds, unit, enemy, True))
        stakes.append(min(dealt, worth_as_target(enemy)))
    return max(stakes)


def _could_charge(game: Battle, unit: Unit, enemy: Unit) -> bool:
    if unit.where != "field" or not game.ask.may_charge(unit, True):
        return False
    inches = game.ask.charge_pace(unit, Pace("charge", 0)).inches
    if st.MOVED not in unit.statuses and game.state.agenda.phase not in ("shooting", "charges", "combats"):
        inches += max([pace.inches for pace in game.ask.paces(unit, ()) if not pace.silent])
    return gap(game, unit, enemy) <= inches


def _fire(game: Battle, odds: Odds, unit: Unit, enemy: Unit) -> float:
    if not game.ask.may_shoot(unit, True) or enemy not in targets_of(game, unit):
        return 0.0
    distance, look, facing = game.state.space.glances(unit, [enemy])[0]
    cover = NO_SAVE if look == reach.CLEAR else USUAL_COVER
    dealt = sum(
        [
            len(models) * fire_worth(game, odds, unit, models[0], enemy, distance, cover, facing)
            for models in unit.groups.values()
        ]
    )
    return dealt * game.ask.firers_allowed(unit, len(unit.squad)) / len(unit.squad)


def _blows(game: Battle, odds: Odds, unit: Unit, enemy: Unit, charging: bool) -> float:
    if unit.is_hull or not melee_victims(enemy):
        return 0.0
    supposed = charging and st.CHARGED not in unit.statuses
    if supposed:
        game.state.mark(unit, st.CHARGED)
    dealt = 0.0
    for profile, models in unit.groups.items():
        if profile.weapon_skill:
            own = own_weapons(profile)
            weapons = game.ask.melee_weapons(Strike(unit, models, own[0], enemy, melee=True), own)
            dealt += len(models) * max(
                [blows_worth(game, odds, melee_strike(game, unit, models, each, enemy)) for each in weapons]
            )
    if supposed:
        del unit.statuses[st.CHARGED]
    return dealt

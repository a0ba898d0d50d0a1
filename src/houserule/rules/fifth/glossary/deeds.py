"""What a house rule can have done to a unit, or by one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Choose, Step
from houserule.engine.glossary import NOBODY, Deeds, Harm
from houserule.rules.common.awards import award
from houserule.rules.common.events import Did
from houserule.rules.common.groups import by_profile
from houserule.rules.fifth import advice, rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.blows import melee_victims
from houserule.rules.fifth.casualties import carry_out, hazard, heir_of, hurt, remove
from houserule.rules.fifth.combat import strike_at_once
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, NONE, Weapon
from houserule.rules.fifth.shooting import HOLD_FIRE, shoot, targets_of
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import HAZARD, SIDE, Outcome, Situation, Strike
from houserule.rules.fifth.vehicle_damage import is_stuck

USUAL_STRENGTH = Amount(4)
"""Of hits for which a rule gives none."""


def harm_strike(game: Battle, rule: str, squad: Unit, harm: Harm) -> Strike:
    """A rule's hits allow no cover, and strike a vehicle's side. Their Strength and AP are the weapon's means."""
    by = game.state.units[harm.by].lead if harm.by != NOBODY else squad
    models = by.squad or by.roster
    weapon: Weapon = hazard(rule) if harm.kind != "hits" else hazard(rule, strength=1)
    if harm.weapon and harm.kind == "hits":
        weapon = replace(harm.weapon, qualities=harm.weapon.qualities | {HAZARD})
        if weapon.type == "melee" and weapon.strength == NONE:
            weapon = replace(weapon, strength=Amount(models[0].profile.strength + weapon.strength_bonus))
    else:
        strength = harm.stats.get("strength", USUAL_STRENGTH) if harm.kind == "hits" else NONE
        weapon = replace(weapon, strength=strength, ap=harm.weapon.ap if harm.weapon else harm.stats.get("ap", NONE))
    strength_and_ap = min(10, round(weapon.strength.mean)), min(NO_SAVE, round(weapon.ap.mean)) % NO_SAVE
    return Strike(by, models, weapon, squad, harm.number, *strength_and_ap, weapon.range, automatic=True, facing=SIDE)


def _inflict(game: Battle, rule: str, unit: int, harm: Harm) -> Step[None]:
    """Wounds of any kind do nothing to what has armour."""
    squad = game.state.units[unit].lead
    victims = [model for model in squad.squad if harm.kind == "hits" or not model.profile.armour]
    if harm.model:
        victims = [model for model in victims if model is harm.model]
    if squad.where != "field" or not victims or harm.number <= 0:
        return
    strike = harm_strike(game, rule, squad, harm)
    if harm.kind == "mortal-wounds":
        _wound_mortally(game, rule, victims, strike)
        dead = sum([not model.wounds for model in victims])
        yield from game.ask.after_casualties(
            Outcome(Situation(rule, squad, [strike], by_profile(victims)), (harm.number,), (dead,))
        )
        return
    if strike.weapon.strength.dice:
        strike.strength = min(10, game.roll_amount(rolls.WEAPON_STAT, strike.weapon.strength, strike, unit))
    if strike.weapon.ap.dice:
        strike.ap = game.roll_amount(rolls.WEAPON_STAT, strike.weapon.ap, strike, unit)
    yield from carry_out(game, Situation(rule, squad, [strike], by_profile(victims)))


def _wound_mortally(game: Battle, rule: str, victims: list[Model], strike: Strike) -> None:
    """The troopers take them first, the hurt before the whole, and characters last."""
    left, groups = (
        strike.count,
        sorted(by_profile(victims).values(), key=lambda group: (group[0].unit.is_character, -len(group))),
    )
    for group in groups:
        for model in sorted(game.state.space.casualty_order(group, strike.attacker), key=lambda model: model.wounds):
            if left < model.wounds:
                hurt(game, rule, model, left, strike.attacker)
                return
            left -= model.wounds
            remove(game, rule, [model], strike.attacker)


def _move(game: Battle, rule: str, unit: int, inches: float) -> Step[None]:
    squad = game.state.units[unit].lead
    is_held = squad.is_locked or st.GONE_TO_GROUND in squad.statuses or any(map(is_stuck, squad.models))
    if squad.where == "field" and inches > 0 and not is_held and st.FALLING_BACK not in squad.statuses:
        game.note(rule)
        yield from game.state.space.free_move(rule, squad, inches)


def _shoot(game: Battle, rule: str, unit: int, target: int) -> Step[None]:
    """A free attack leaves the unit's own shooting, running and charging as they were."""
    squad = game.state.units[unit].lead
    if (squad.transport or squad).where != "field" or not game.ask.may_shoot(squad, True):
        return
    with game.supposing:
        targets = targets_of(game, squad)
    chosen: Any = None
    if target != NOBODY:
        chosen = game.state.units[target].lead
    elif targets:
        options = [HOLD_FIRE, *[each.as_target for each in targets]]
        chosen = yield from Choose(
            rule,
            squad.side,
            "shoot",
            options,
            unit=squad.id,
            foresight=lambda odds: advice.weigh_targets(game, odds, squad, targets),
        )
    if chosen not in targets:
        return
    members, shot_at = squad.members, squad.shot_at
    fresh = [status for status in (st.SHOT, st.CANNOT_CHARGE) if status not in squad.statuses]
    game.note(rule)
    yield from shoot(game, squad, chosen)
    if shooters := heir_of(squad, members):
        shooters.shot_at = shot_at
        for status in fresh:
            shooters.statuses.pop(status, None)


def _strike(game: Battle, rule: str, unit: int, target: int, model: Model | None) -> Step[None]:
    """With no target named, it strikes the first of those that it is in melee with."""
    squad = game.state.units[unit].lead
    enemies = [game.state.units[target]] if target != NOBODY else squad.foes
    enemy = next((each for each in enemies if each.where == "field" and melee_victims(each)), None)
    if enemy and enemy.side != squad.side and not squad.is_hull and (model or squad.where == "field"):
        game.note(rule)
        for models in [[model]] if model else list(squad.groups.values()):
            yield from strike_at_once(game, rule, squad, models, enemy)


def _heal(game: Battle, rule: str, unit: int, wounds: int) -> None:
    squad, healed = game.state.units[unit].lead, 0
    for model in squad.squad:
        mended = max(0, min(wounds - healed, model.profile.wounds - model.wounds))
        model.wounds += mended
        healed += mended
    if healed:
        for member in squad.members:
            member.sketch = None
        game.emit(Did(rule, squad.id, f"regains {healed} wound{'s' * (healed > 1)}"))


def _revive(game: Battle, rule: str, unit: int, models: Sequence[Model]) -> None:
    """A unit that is wiped out stays so, and a wreck stays a wreck."""
    returned = 0
    for model in models:
        own = model.unit
        if (
            not model.wounds
            and own.where == "field"
            and not model.profile.armour
            and game.state.space.set_down(rule, model)
        ):
            model.wounds = model.profile.wounds
            model.statuses.clear()
            own.recount()
            own.lead.recount()
            own.lead.losses = max(0, own.lead.losses - 1)
            returned += 1
    if returned:
        game.emit(Did(rule, unit, f"regains {returned} model{'s' * (returned > 1)}"))


DEEDS = Deeds(inflict=_inflict, move=_move, shoot=_shoot, strike=_strike, heal=_heal, revive=_revive, score=award)

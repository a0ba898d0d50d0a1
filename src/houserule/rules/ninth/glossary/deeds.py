"""What a triggered rule can have done."""

from collections.abc import Sequence
from functools import lru_cache

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.events import StatusGained
from houserule.engine.glossary import NOBODY, Affliction, Deeds, Harm, Span
from houserule.engine.stages import resolve
from houserule.engine.state import Status
from houserule.rules.common.events import Attacked, Did
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack import Attack
from houserule.rules.ninth.attack_rules import stats_of
from houserule.rules.ninth.casualties import apply, inflict_mortal_wounds, settle_fallen
from houserule.rules.ninth.fights import declare_blows, land
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import ONE, Weapon
from houserule.rules.ninth.scoring import Scored
from houserule.rules.ninth.shooting import find_targets, shoot
from houserule.rules.ninth.space import Sighting
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Strike
from houserule.rules.ninth.tabletop.ground import ground_of
from houserule.rules.ninth.tabletop.walking import Walk

_USUAL_STRENGTH = Amount(4)
_HOUSE_POINTS = "house-rules"


@lru_cache(maxsize=256)
def _hazard(name: str, strength: Amount, ap: Amount, damage: Amount) -> Weapon:
    return Weapon(name, "assault", strength=strength, ap=-abs(ap.plus), damage=damage)


def strike_for(game: Battle, rule: str, unit: Unit, harm: Harm) -> Strike:
    """Harm that nobody deals is the unit's own. It has no cover."""
    by = unit if harm.by == NOBODY else game.state.units[harm.by]
    stats, model = harm.stats, (by.models or by.roster)[0]
    weapon = harm.weapon or _hazard(
        rule, stats.get("strength", _USUAL_STRENGTH), stats.get("ap", Amount()), stats.get("damage", ONE)
    )
    strike = Strike(by, [model], weapon, unit, harm.number, 0, weapon.strength_of(stats_of(game, model)))
    strike.target_size = len(unit.models)
    return strike


def _inflict(game: Battle, rule: str, number: int, harm: Harm) -> Step[None]:
    unit, is_amid_a_volley = game.state.units[number], bool(game.state.fallen)
    if unit.where != "field" or harm.number <= 0:
        return
    strike = strike_for(game, rule, unit, harm)
    if harm.kind == "mortal-wounds":
        yield from inflict_mortal_wounds(game, rule, unit, harm.number, strike.attacker)
    else:
        attack = Attack(strike)
        if harm.kind == "hits":
            game.emit(Attacked(rule, strike.attacker.id, number, strike.weapon.name, harm.number, True))
            start = attack.start(hits=harm.number)
        else:
            game.emit(Did(rule, number, f"must save {harm.number} wound{'s' * (harm.number > 1)}"))
            start = attack.start()._replace(wounds=harm.number)
        progress = yield from resolve(game, attack.stages()[2:], start)
        yield from apply(game, rule, attack, progress, strike.attacker)
    if not is_amid_a_volley:
        yield from settle_fallen(game)


def _move(game: Battle, rule: str, number: int, inches: float) -> Step[None]:
    """A Normal Move, so not for an engaged unit or an aircraft."""
    unit = game.state.units[number]
    is_free = unit.where == "field" and not unit.foes and unit.keywords.isdisjoint((q.AIRCRAFT, q.BUILDING))
    if is_free and inches > 0 and not game.setup.stated:
        game.note(rule)
        yield from Walk(ground_of(game), unit, inches).choose(())


def _shoot(game: Battle, rule: str, number: int, target: int) -> Step[None]:
    def find(game: Battle, unit: Unit, reach: float, blind: bool) -> dict[Unit, Sighting]:
        return {
            each: seen for each, seen in find_targets(game, unit, reach, blind).items() if target in (NOBODY, each.id)
        }

    unit = game.state.units[number]
    if unit.where == "field":
        game.note(rule)
        yield from shoot(game, unit, find)


def _strike(game: Battle, rule: str, number: int, target: int, model: Model | None) -> Step[None]:
    """A slain model reaches those that its unit was engaged with when it fell."""
    state = game.state
    unit, is_slain = state.units[number], model is not None and not model.wounds
    near = unit.foe_ids if not (model and is_slain) else model.slain_among if model.slain_on == state.tick else []
    foes = [state.units[each] for each in near if target in (NOBODY, each) and state.units[each].where == "field"]
    if not foes:
        return
    for strike in (yield from declare_blows(game, unit, foes, model)):
        yield from land(game, rule, strike)
    yield from settle_fallen(game)


def _heal(game: Battle, rule: str, number: int, wounds: int) -> None:
    unit = game.state.units[number]
    for model in unit.models:
        if (healed := min(wounds, model.profile.wounds - model.wounds)) > 0:
            model.wounds, unit.sketch = model.wounds + healed, None
            wounds -= healed
            game.emit(Did(rule, number, f"regains {healed} wound{'s' * (healed > 1)}"))


def _revive(game: Battle, rule: str, number: int, models: Sequence[Model]) -> None:
    """They return unhurt, and no longer count against morale. Those that fled do not, nor any of a unit wiped out."""
    state = game.state
    unit, back = state.units[number], []
    for model in models if unit.where == "field" else ():
        if model.slain_on < 0 or not state.space.put_back(model):
            continue
        unit.losses = max(0, unit.losses - (model.slain_on == state.tick))
        model.wounds, model.slain_on = model.profile.wounds, -1
        state.fallen = [each for each in state.fallen if each != model.id]
        unit.picked = -1 if unit.picked == model.id else unit.picked
        unit.recount()
        back.append(model)
    if back:
        game.emit(Did(rule, number, f"regains {len(back)} model{'s' * (len(back) > 1)}"))
        if not game.setup.stated:
            ground_of(game).report(rule, unit, "")


def _score(game: Battle, rule: str, side: int, points: int) -> None:
    held = game.state.players[side].points
    held[_HOUSE_POINTS] = held.get(_HOUSE_POINTS, 0) + points
    game.emit(Scored(rule, side, rule, points))


DEEDS = Deeds(inflict=_inflict, move=_move, shoot=_shoot, strike=_strike, heal=_heal, revive=_revive, score=_score)


def _last_tick(game: Battle, unit: Unit, span: Span | None) -> int:
    state = game.state
    with game.supposing:
        sides = game.ask.acting_sides(None, (state.active,))
    if span == "round":
        return state.tick + (len(sides) == 1 and not state.turns_this_round)
    if span == "next-turn":
        return state.tick + 1 + (sides == (unit.side,))
    return {"phase": st.THIS_PHASE, "game": 10**6}.get(span or "turn", state.tick)


def _affliction(status: Status, meaning: str, cost: float) -> Affliction:
    def give(game: Battle, rule: str, number: int, span: Span | None) -> None:
        unit = game.state.units[number]
        if unit.models:
            unit.statuses.grant(status, _last_tick(game, unit, span))
            game.emit(StatusGained(rule, number, status))

    def lift(game: Battle, rule: str, number: int) -> None:
        if game.state.units[number].statuses.pop(status, None) is not None:
            game.note(rule)

    return Affliction(meaning, give, lift, cost)


AFFLICTIONS: dict[str, Affliction] = {
    st.SPENT: _affliction(st.SPENT, "It cannot cast, shoot, charge or fight this turn.", 0.25),
    st.CANNOT_CHARGE: _affliction(st.CANNOT_CHARGE, "It cannot charge or intervene this turn.", 0.05),
    st.SET_TO_DEFEND: _affliction(st.SET_TO_DEFEND, "+1 to hit in melee and no Overwatch this turn.", -0.03),
}

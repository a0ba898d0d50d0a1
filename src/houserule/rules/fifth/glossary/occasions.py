"""Who and what each hook's subject is about."""

from math import inf
from typing import Any

from houserule.engine.glossary import NOBODY, Occasion
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.saves import IGNORING_COVER
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Blow, Encounter, Gunner, Shot, Strike

ATTACK_ROLLS = frozenset(
    (
        *("hit", "melee-hit", "wound", "penetration", "save", "feel-no-pain", "damage", "hits-gun", "overheat"),
        *("scatter", "scatter-distance", "weapon-stat", "deviation", "marker-hits"),
    )
)
_OF_THE_TARGET = frozenset(
    (
        *("save_roll", "feel_no_pain_roll", "cover_save", "armour_save", "invulnerable_save", "allows_armour"),
        *("allows_feel_no_pain", "toughness_against", "armour"),
    )
)


def gap(game: Battle, unit: Unit, other: Unit) -> float:
    """Passengers are where their transport is."""
    unit, other = unit.lead.transport or unit.lead, other.lead.transport or other.lead
    if unit.where != "field" or other.where != "field":
        return inf
    return 0.0 if unit is other else game.state.space.distance(unit, other)


def _has_cover(target: Unit, save: int, weapon: Weapon | None) -> bool:
    """Terrain, other units and smoke give cover. A template, or a weapon that ignores cover, meets none."""
    is_hidden = save < NO_SAVE or st.OBSCURED in target.statuses
    return is_hidden and (weapon is None or IGNORING_COVER.isdisjoint(weapon.qualities))


def _of_strike(strike: Strike, asked: str, victim: Model | None = None) -> Occasion:
    target, weapon = strike.target.lead, strike.weapon
    own = (target if asked in _OF_THE_TARGET else strike.attacker).id
    if strike.is_hazard:
        return Occasion(own, NOBODY, target.id, weapon, None, victim, None, False, False)
    if victim is None and strike.target is not target:
        victim = strike.target.roster[0]
    cover = not strike.melee and _has_cover(target, strike.cover, weapon)
    return Occasion(
        own, strike.attacker.id, target.id, weapon, strike.models[0], victim, strike.range, cover, strike.melee
    )


def occasion(game: Battle, subject: Any, asked: str) -> Occasion:
    kind = type(subject)
    if kind is Strike:
        return _of_strike(subject, asked)
    if kind is Unit:
        return Occasion(subject.id)
    if kind is Shot:
        unit, model, weapon, distance, _, target, save = subject
        if target is None:
            return Occasion(unit.id, unit.id, NOBODY, weapon, model, None, distance, None, False)
        return Occasion(
            unit.id, unit.id, target.id, weapon, model, None, distance, _has_cover(target, save, weapon), False
        )
    if kind is Blow:
        victims = subject.strike.target.groups.get(subject.victim)
        return _of_strike(subject.strike, asked, victims[0] if victims else None)
    if kind is Encounter:
        unit, target, melee, save, known = subject
        cover = None if save is None else _has_cover(target, save, None)
        distance = gap(game, unit, target) if known is None else known
        return Occasion(unit.id, unit.id, target.id, None, None, None, distance, cover, melee)
    if kind is Gunner:
        return Occasion(subject.unit.id, model=subject.model)
    if kind is Model:
        return Occasion(subject.unit.lead.id, model=subject)
    if kind is Occasion:
        return subject  # type: ignore[no-any-return]
    unit = getattr(subject, "unit", None)
    return Occasion(unit.id) if unit else Occasion()

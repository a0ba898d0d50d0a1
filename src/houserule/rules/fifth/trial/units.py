"""The units that SPECs describe."""

from dataclasses import replace
from typing import cast

from houserule.armies import schema, spellings
from houserule.engine.amounts import Amount
from houserule.engine.errors import unknown
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Part, Side
from houserule.rules.common import stating
from houserule.rules.common.sizes import Size
from houserule.rules.common.stating import amount, number, roll_or_never
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.words import SPELLINGS
from houserule.rules.fifth.profiles import NO_SAVE, NONE, Armour, Gun, Profile, UnitProfile, Weapon, WeaponType

USUAL_REACH = 24.0
MELTA_REACH = 12.0

_TYPES = ("assault", "pistol", "rapid-fire", "heavy", "ordnance")
_SIZE = Size(1.3, 1.0)
_STAT = number(1, 10)
_WORDS = {word.casefold().replace(" ", "-"): meaning for word, meaning in SPELLINGS.items() if "/" not in word}
_IMPLIED = {
    q.LARGE_BLAST: q.BLAST,
    q.BARRAGE: q.BLAST,
    q.JETBIKE: q.BIKE,
    q.JET_PACK: q.JUMP_INFANTRY,
    q.WALKER: q.VEHICLE,
}


def listed_squad(side: Side) -> list[UnitProfile]:
    """A unit of an army, and the character that is said to be `with` it."""
    assert side.army
    characters = {each.name: each for each in side.army.units if q.CHARACTER in each.models[0].qualities}
    characters.pop(side.unit.name, None)
    typed = side.given("with", stating.title)
    if typed is None:
        return [side.unit]
    if not (name := spellings.match(typed, characters)):
        raise side.refuse(unknown("character", typed, characters).cause)
    if side.unit.models[0].armour:
        raise side.refuse(f"a character cannot join {side.unit.name}.")
    return [side.unit, characters[name]]


def attackers(
    rules: Rulebook, side: Side, melee: bool, distance: float | None
) -> tuple[UnitProfile, dict[str, stating.Handful]]:
    """The unit, and what was said of the number of attacks for each weapon, by its name."""
    models: list[Profile] = []
    handfuls: dict[str, stating.Handful] = {}
    for at, part in enumerate(side.parts, 1):
        words = _qualities(rules, part, q.MELEE_QUALITIES if melee else q.GUN_QUALITIES)
        name = part.given("weapon", stating.title) or f"Weapon {at}"
        kind: WeaponType = "melee" if melee else cast(WeaponType, stating.type_of(side, part, _TYPES))
        one_each = q.GETS_HOT in words or kind in ("rapid-fire", "pistol")
        handful = handfuls[name] = stating.handful(side, part, melee, one_each)
        rolls_to_hit = not handful.sure
        model = _body(side, part, words, matters=q.GETS_HOT in words)
        stating.pass_over(part, *(("BS",) if melee else ("WS", "I", "A")))
        if melee:
            model = _fighter(part, model, name, words, handful.each, tells=rolls_to_hit)
        else:
            if handful.sure and not words.isdisjoint((q.BLAST, q.TEMPLATE)):
                raise side.refuse("a blast or a template makes its own hits. Give shots, and under= for the models.")
            skill = part.stat("BS", _STAT, "4", shared=True, tell=rolls_to_hit and q.TEMPLATE not in words)
            weapon = _gun(side, part, Weapon(name, kind), words, handful, distance)
            model = replace(model, ballistic_skill=skill, guns=(Gun(name, (weapon,)),))
        models += [model] * handful.models
    return _unit(side, "Attackers", models), handfuls


def targets(rules: Rulebook, side: Side, melee: bool) -> UnitProfile:
    models: list[Profile] = []
    for part in side.parts:
        words = _qualities(rules, part, q.MELEE_QUALITIES)
        model = _body(side, part, words, matters=True)
        stating.pass_over(part, "BS")
        attacks = part.given("A", amount(0, 30), shared=True) or NONE
        is_hull = bool(model.armour) and q.WALKER not in model.qualities
        model = _fighter(part, model, "Weapon", words, attacks, tells=melee and not is_hull)
        if model.armour:
            gun = Gun("Gun", (Weapon("Gun", "heavy", USUAL_REACH, strength=Amount(5)),))
            model = replace(model, guns=(gun,) * part.stat("weapons", number(0, 10), "2", shared=True))
        usual = "1" if model.armour or model.wounds > 2 or len(side.parts) > 1 else "10"
        models += [model] * part.stat("models", number(1, stating.MOST_MODELS), usual)
    return _unit(side, "Target", models)


def _unit(side: Side, name: str, models: list[Profile]) -> UnitProfile:
    if len(models) > stating.MOST_MODELS:
        raise side.refuse(f"a unit has at most {stating.MOST_MODELS} models.")
    if len({q.VEHICLE in model.qualities for model in models}) > 1:
        raise side.refuse("a unit cannot have both vehicles and other models.")
    return UnitProfile(name, "troops", 10.0 * len(models), tuple(models))


def _qualities(rules: Rulebook, part: Part, of_weapon: tuple[str, ...]) -> frozenset[str]:
    fitting = {*q.MODEL_QUALITIES, *of_weapon}
    others = {word: meaning for word, meaning in _WORDS.items() if fitting.issuperset(meaning)}
    typed = part.qualities([*sorted(fitting), *stating.patch_qualities(rules), *others])
    words = {quality for word in typed for quality in ((word,) if word in fitting else others.get(word, (word,)))}
    if part.given(q.POISONED, roll_or_never):
        words.add(q.POISONED)
    return frozenset(words | {_IMPLIED[word] for word in words if word in _IMPLIED})


def _own(words: frozenset[str]) -> frozenset[str]:
    """A patch's quality may be a model's or a weapon's, so both are given it."""
    return words.difference(q.GUN_QUALITIES, q.MELEE_QUALITIES)


def _armour(written: str) -> Armour:
    values = [spellings.whole(each, 1, 20) for each in written.split("/")]
    if len(values) not in (1, 3):
        raise ValueError("give one number, or front, side and rear as in 12/11/10.")
    return Armour(*values * (3 // len(values)))


def _body(side: Side, part: Part, words: frozenset[str], matters: bool) -> Profile:
    name, own = f"Model {side.parts.index(part) + 1}", _own(words)
    invulnerable = part.given("invulnerable|inv", roll_or_never) or NO_SAVE
    if armour := part.given("AV", _armour, shared=True):
        if part.given("T", _STAT) or part.given("W", _STAT) or part.given("Sv", str):
            raise side.refuse("a vehicle has AV in place of T, W and Sv.")
        return Profile(name, _SIZE, invulnerable=invulnerable, armour=armour, qualities=own | {q.VEHICLE})
    if not own.isdisjoint((q.VEHICLE, q.ARTILLERY, *q.VEHICLE_QUALITIES)):
        raise side.refuse("a vehicle needs its armour, as in AV=12 or AV=12/11/10.")
    toughness = part.stat("T", _STAT, "4", shared=True, tell=matters)
    wounds = part.stat("W", _STAT, "1", shared=True, tell=matters)
    save, also = part.stat("Sv|save", schema.saves, "-", shared=True, tell=matters)
    return Profile(
        name,
        _SIZE,
        toughness=toughness,
        wounds=wounds,
        leadership=part.stat("Ld", _STAT, "8", shared=True, tell=matters),
        save=save or NO_SAVE,
        invulnerable=min(invulnerable, also or NO_SAVE),
        qualities=own,
    )


def _fighter(part: Part, model: Profile, name: str, words: frozenset[str], attacks: Amount, tells: bool) -> Profile:
    poison = part.given(q.POISONED, roll_or_never) or 4
    weapon = Weapon(name, "melee", qualities=words.difference(q.MODEL_QUALITIES), poison=poison)
    weapons = (weapon,) * (1 + part.has("two-weapons"))
    is_hull = bool(model.armour) and q.WALKER not in model.qualities
    skill = part.stat("WS", number(0, 10), "4", shared=True, tell=tells)
    return replace(
        model,
        weapon_skill=0 if is_hull else skill,
        strength=part.stat("S", _STAT, "4", shared=True, tell=attacks != NONE),
        initiative=part.stat("I", _STAT, "4", shared=True, tell=tells),
        attacks=attacks,
        melee=() if is_hull or attacks == NONE else weapons,
    )


def _gun(
    side: Side, part: Part, gun: Weapon, words: frozenset[str], handful: stating.Handful, distance: float | None
) -> Weapon:
    if {q.TEMPLATE, q.BLAST} <= words:
        raise side.refuse("a weapon uses a template or a blast, not both.")
    usual = max(MELTA_REACH if q.MELTA in words or gun.type == "pistol" else USUAL_REACH, distance or 0)
    reach = part.stat("reach", stating.inches, f"{usual:g}", tell=q.MELTA in words)
    has_none = not words.isdisjoint((q.SNIPER, q.POISONED))
    strength = part.stat("S", _strength, "X" if has_none else "4", tell=handful.sure < 2)
    if strength == NONE and not has_none:
        raise side.refuse("a gun needs a Strength from 1 to 10, unless it is a sniper or poisoned weapon.")
    return replace(
        gun,
        range=0.0 if q.TEMPLATE in words else reach,
        strength=strength,
        ap=part.stat("AP", amount(0, 6), "-"),
        shots=handful.each,
        qualities=words.difference(q.MODEL_QUALITIES),
        poison=part.given(q.POISONED, roll_or_never) or 4,
    )


def _strength(written: str) -> Amount:
    return NONE if written.casefold() == "x" else spellings.amount(written, 0, 10)

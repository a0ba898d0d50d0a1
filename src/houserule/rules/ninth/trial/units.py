"""The units that SPECs describe."""

from dataclasses import replace
from typing import Literal, cast

from houserule.armies import schema, spellings
from houserule.engine.amounts import Amount
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Part, Side
from houserule.rules.common import stating
from houserule.rules.common.sizes import Size
from houserule.rules.common.stating import amount, number, roll_or_never
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.profiles import NEVER, NONE, Arm, Aura, Bracket, Profile, UnitProfile, Weapon, WeaponType

USUAL_REACH = 24.0
SHORT_REACH = 12.0

_TYPES = ("assault", "heavy", "rapid-fire", "pistol", "grenade")
_KINDS = q.FOOT | q.BIG
_MELTAS = (q.MELTA, q.OLD_MELTA)
_STAT = number(1, 30)
_REROLLS: dict[str, Literal["ones", "all"]] = {"ones": "ones", "1": "ones", "all": "all", "failures": "all"}


def attackers(
    rules: Rulebook, side: Side, melee: bool, distance: float | None
) -> tuple[UnitProfile, dict[str, stating.Handful]]:
    """The unit, and what was said of the number of attacks for each weapon, by its name."""
    models: list[Profile] = []
    handfuls: dict[str, stating.Handful] = {}
    for at, part in enumerate(side.parts, 1):
        words = part.qualities([*q.WEAPON_QUALITIES, *stating.patch_qualities(rules)])
        name = part.given("weapon", stating.title) or f"Weapon {at}"
        kind: WeaponType = "melee" if melee else cast(WeaponType, stating.type_of(side, part, _TYPES))
        one_each = q.OVERHEAT in words or kind in ("rapid-fire", "pistol")
        handful = handfuls[name] = stating.handful(side, part, melee, one_each)
        rolls_to_hit = not handful.sure and q.AUTO_HIT not in words
        skill = part.stat("WS" if melee else "BS", roll_or_never, "3+", shared=True, tell=rolls_to_hit)
        weapon = _weapon(part, name, words, handful)
        stating.pass_over(part, "M", *(("BS",) if melee else ("WS", "A")))
        if not melee:
            weapon = _ranged(part, replace(weapon, type=kind, shots=handful.each), distance)
        stats = Bracket(1, 6.0, skill, skill, 4, handful.each if melee else NONE)
        model = _body(side, part, words.difference(q.WEAPON_QUALITIES), matters=False)
        models += [replace(model, brackets=(stats,), arms=(Arm(name, (weapon,)),))] * handful.models
    return _unit(side, "Attackers", models), handfuls


def targets(rules: Rulebook, side: Side) -> UnitProfile:
    models: list[Profile] = []
    for part in side.parts:
        model = _body(side, part, part.qualities(stating.patch_qualities(rules)), matters=True)
        model = replace(model, brackets=(_blows(part),))
        is_alone = model.wounds > 3 or len(side.parts) > 1
        models += [model] * part.stat("models", number(1, stating.MOST_MODELS), "1" if is_alone else "10")
    return _unit(side, "Target", models)


def _blows(part: Part) -> Bracket:
    """A target's own stats, for a rule that has it strike back."""
    stating.pass_over(part, "M", "BS")
    attacks = part.given("A", amount(0, 30), shared=True) or NONE
    skill = part.stat("WS", roll_or_never, "3+", shared=True, tell=False)
    strength = part.stat("S", _STAT, "4", shared=True, tell=False)
    return Bracket(1, 6.0, NEVER if attacks == NONE else skill, NEVER, strength, attacks)


def with_rerolls(side: Side, unit: UnitProfile) -> UnitProfile:
    """A re-roll that is stated is an aura of the unit's own."""
    auras = []
    for roll in ("hit", "wound"):
        name = f"reroll-{roll}s"
        which = side.given(name, stating.one_of("re-roll", _REROLLS)) or ("all" if side.has(name) else None)
        if which:
            auras.append(Aura(roll, _REROLLS[which]))
    if not auras:
        return unit
    led = {model: replace(model, auras=(*model.auras, *auras)) for model in unit.models}
    return replace(unit, models=tuple([led[model] for model in unit.models]))


def _unit(side: Side, name: str, models: list[Profile]) -> UnitProfile:
    if len(models) > stating.MOST_MODELS:
        raise side.refuse(f"a unit has at most {stating.MOST_MODELS} models.")
    return UnitProfile(name, "troops", 10.0 * len(models), tuple(models))


def _body(side: Side, part: Part, words: frozenset[str], matters: bool) -> Profile:
    toughness = part.stat("T", _STAT, "4", shared=True, tell=matters)
    wounds = part.stat("W", number(1, 200), "1", shared=True, tell=matters)
    save, also = part.stat("Sv|save", schema.saves, "-", shared=True, tell=matters)
    invulnerable = min(part.given("invulnerable|inv", roll_or_never) or NEVER, also or NEVER)
    keywords = part.qualities(q.KEYWORDS) | (part.given("keywords", _keywords, shared=True) or frozenset())
    return Profile(
        f"Model {side.parts.index(part) + 1}",
        Size(1.5, 1.0),
        (Bracket(1, 6.0, NEVER, NEVER, 4, NONE),),
        toughness,
        wounds,
        part.given("Ld", number(1, 12), shared=True) or 0,
        save or NEVER,
        keywords | {q.INFANTRY} if keywords.isdisjoint(_KINDS) else keywords,
        words | part.qualities(q.MODEL_QUALITIES),
        invulnerable_ranged=invulnerable,
        invulnerable_melee=invulnerable,
        ignores_wounds=part.given("ignore-wounds|fnp|feel-no-pain", roll_or_never) or NEVER,
    )


def _keywords(written: str) -> frozenset[str]:
    return frozenset([stating.title(word).upper() for word in written.split("/")])


def _ap(written: str) -> int:
    """Players write it with its minus sign or without."""
    return -spellings.whole(written.removeprefix("-"), 0, 10)


def _modifier(written: str) -> int:
    size = spellings.whole(written[1:] if written[0] in "+-" else written, 0, 10)
    return -size if written[0] == "-" else size


def _weapon(part: Part, name: str, words: frozenset[str], handful: stating.Handful) -> Weapon:
    return Weapon(
        name,
        "melee",
        strength=part.stat("S", amount(1, 30), "4", tell=handful.sure < 2),
        ap=part.stat("AP", _ap, "0"),
        damage=part.stat("D|damage", amount(1, 30), "1"),
        qualities=words,
        to_hit=part.given("to-hit", _modifier) or 0,
        extra_hits=part.given("extra-hits", number(0, 5)) or 0,
        mortal_on_six=part.given("mortal-on-six", amount(0, 6)) or Amount(),
        ap_on_six=part.given("ap-on-six", _ap) or 0,
    )


def _ranged(part: Part, weapon: Weapon, distance: float | None) -> Weapon:
    kind = weapon.type
    is_melta = not weapon.qualities.isdisjoint(_MELTAS)
    usual = max(SHORT_REACH if is_melta or kind in ("pistol", "grenade") else USUAL_REACH, distance or 0)
    reach = part.stat("reach", stating.inches, f"{usual:g}", tell=is_melta or kind == "rapid-fire")
    return replace(weapon, range=reach)

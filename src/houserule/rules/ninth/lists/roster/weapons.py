"""A roster's weapon profiles, and the abilities in their last column."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.armies.roster_gear import GRENADE, GUN, MELEE, PISTOL, Gear
from houserule.engine.amounts import Amount
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists.roster.prose import MORTAL_WOUNDS, amount, excerpt, sentences
from houserule.rules.ninth.lists.stats import MOST_SHOTS, MOST_STAT
from houserule.rules.ninth.profiles import NONE, ONE, Arm, Weapon, WeaponType

_TYPES: dict[str, WeaponType] = {
    "assault": "assault",
    "heavy": "heavy",
    "rapidfire": "rapid-fire",
    "pistol": "pistol",
    "grenade": "grenade",
}
# The many ways to say "for any attack with this weapon". One that goes on to set a condition matches no ability.
_PREAMBLE = re.compile(
    r"^(?:each time an attack is made|each time the bearer makes an attack|when resolving"
    r" an attack made|when attacking)"
    r" with? this (?:weapon profile|weapon|profile), (?:on |you must )?"
)
_HALF_RANGE = (
    r"(?:each time an attack made with this weapon(?: profile)? targets (?:a unit|an enemy(?: unit)?) within half range"
    r"|if the target is within half range(?: of this weapon)?"
    r"|when resolving an attack made with this weapon against a unit that is within half range), "
)
_SIX_TO_HIT = r"(?:an|each) unmodified hit roll of 6(?: made for this weapon's attacks)?,? "
_SIX_TO_WOUND = (
    r"(?:(?:an|each) unmodified wound roll of 6|(?:if you roll a|each time you make a|for each) wound roll of 6\+)"
    r"(?: for this weapon)?,? "
)
_EXTRA_ATTACKS = (
    r"(?:each time|when) (?:the bearer|this model) fights, (?:if this weapon profile is selected, )?"
    r"it (?:makes|can make) (\d|one|two|three) additional attacks? with this weapon"
)
_ONE_A_TURN = r"(?:a|this) model can only fire (?:a single|one) .{1,40} (?:per|each) turn"
_CHOOSE_A_MODE = r"(?:.{0,60}, )?(?:select|choose) one (?:or both )?of the profiles below(?: to make [\w ]+ with)?"


def _having(quality: str) -> Callable[[Weapon, re.Match[str]], Weapon]:
    return lambda weapon, _: replace(weapon, qualities=weapon.qualities | {quality})


def _melta(weapon: Weapon, found: re.Match[str]) -> Weapon | None:
    is_two_more = amount(found[1]) == weapon.damage._replace(plus=weapon.damage.plus + 2)
    return _having(q.MELTA)(weapon, found) if is_two_more else None


def _sharper(weapon: Weapon, found: re.Match[str]) -> Weapon | None:
    more = -int(found[1]) - weapon.ap
    return replace(weapon, ap_on_six=more) if more < 0 else None


_ABILITIES: dict[str, Callable[[Weapon, re.Match[str]], Weapon | None]] = {
    r"blast": _having(q.BLAST),
    r"indirect fire|this weapon can (?:target|be fired at) units (?:that are )?not visible to the bearer": _having(
        q.INDIRECT
    ),
    r"(?:that attack|this weapon) automatically hits(?: (?:the|its) target)?": _having(q.AUTO_HIT),
    r"if any unmodified hit rolls of 1 are made for attacks with this weapon(?: profile)?, the bearer is destroyed"
    r" after shooting with this weapon|on a hit roll of 1, the bearer is slain after all of this weapon's shots have"
    r" been resolved": _having(q.OVERHEAT),
    _HALF_RANGE + r"that attack has a damage characteristic of (\d?d[36]\+\d|\d)": _melta,
    _HALF_RANGE + r"roll (?:two dice|one additional d6) when inflicting damage with it and discard"
    r" (?:the lowest result|one of the dice)": _having(q.OLD_MELTA),
    _SIX_TO_HIT + r"automatically (?:wounds the target|hits and results in a wound(?: \(.*\))?)": _having(
        q.SIXES_WOUND
    ),
    r"the bearer can only shoot with (?:this weapon|each [\w -]+ it is equipped with) once per battle"
    r"|(?:each [\w -]+|this weapon) can only be (?:fired|used) once per battle|one (?:use|shot) only": _having(
        q.ONE_SHOT
    ),
    r"subtract 1 from (?:that attack's|the) hit roll": lambda weapon, _: replace(weapon, to_hit=-1),
    r"add 1 to (?:that attack's|the) hit roll": lambda weapon, _: replace(weapon, to_hit=1),
    _EXTRA_ATTACKS: lambda weapon, found: (
        replace(weapon, extra_attacks=amount(found[1]).plus) if weapon.type == "melee" else None
    ),
    r"make ([2-6]) hit rolls (?:for each attack made with this weapon,? )?instead of 1": lambda weapon, found: (
        replace(weapon, hit_rolls=int(found[1])) if weapon.type == "melee" else None
    ),
    _SIX_TO_HIT + r"scores (\d|one|two) additional hits?": lambda weapon, found: replace(
        weapon, extra_hits=amount(found[1]).plus
    ),
    _SIX_TO_WOUND + rf"(?:(?:it )?inflicts|the target(?: unit)? suffers) {MORTAL_WOUNDS}(?: on the target)?"
    r" in addition to (?:any|the|its) \w+ damage": lambda weapon, found: replace(
        weapon, mortal_on_six=amount(found[1])
    ),
    _SIX_TO_WOUND + r"that (?:attack|hit) (?:has an armour penetration characteristic|is resolved with an ap) of"
    r" -(\d)(?: instead(?: of -?\d)?)?": _sharper,
    _SIX_TO_WOUND + r"improves? (?:the armour penetration characteristic of that attack|that attack's armour"
    r" penetration characteristic) by ([1-4])": lambda weapon, found: replace(weapon, ap_on_six=-int(found[1])),
}


class Reading(NamedTuple):
    arm: Arm | None
    """None for a weapon that games cannot use."""
    notes: list[str]
    is_rack: bool = False
    """Its copies are fired one a turn."""


def weapon_kind(listing: Listing) -> str:
    values = listing.values
    if not {"range", "type", "s", "ap", "d"} <= values.keys():
        return ""
    written = values["type"].casefold()
    # A row of dashes heads a weapon's modes, and must not make a sword count as a gun.
    if "melee" in (written, values["range"].casefold()) or spellings.is_blank(values["range"]):
        return MELEE
    return next((kind for kind in (PISTOL, GRENADE) if written.startswith(kind)), GUN)


def read_weapon(gear: Gear) -> Reading:
    modes: list[Weapon] = []
    notes: list[str] = []
    headers = [each for each in gear.listings if _is_header(each) and gear.listings[1:]]
    shared = [sentence for each in headers for sentence in _abilities(each)]
    is_rack = False
    for listing in gear.listings:
        if listing in headers:
            continue
        said = [*shared, *_abilities(listing)]
        left = [sentence for sentence in said if not re.fullmatch(_ONE_A_TURN, sentence)]
        own: list[str] = []
        try:
            for weapon in _modes(listing, own):
                weapon = _with_abilities(weapon, left, own)
                if left != said and q.ONE_SHOT in weapon.qualities:
                    is_rack, weapon = True, replace(weapon, qualities=weapon.qualities - {q.ONE_SHOT})
                    own.append("its stock of missiles, fired one a turn, is played as one weapon that never runs out")
                modes.append(weapon)
        except ValueError as error:
            own = [f"left out of games, since {error}"]
        notes += [f"{listing.name}: {note}" for note in own]
    if not modes and not notes:
        notes.append(f"{gear.name}: left out of games, since it has no profile")
    return Reading(Arm(gear.name, tuple(modes)) if modes else None, notes, is_rack)


def _is_header(listing: Listing) -> bool:
    return all(spellings.is_blank(listing.values[key]) for key in ("s", "ap", "d")) and not re.search(
        r"\d", listing.values["type"]
    )


def _abilities(listing: Listing) -> list[str]:
    said = sentences(listing.values.get("abilities", ""))
    # Named abilities may be listed with commas, as in "Blast, Plague Weapon".
    return [
        part
        for sentence in said
        for part in (sentence.split(", ") if len(sentence.split()) <= 6 else [sentence])
        if not re.fullmatch(_CHOOSE_A_MODE, part)
    ]


def _with_abilities(weapon: Weapon, said: list[str], notes: list[str]) -> Weapon:
    for sentence in said:
        ability = _PREAMBLE.sub("", sentence)
        if capped := re.fullmatch(r"(.+) and no more than \d attacks? can be made with this weapon", ability):
            ability, weapon = capped[1], replace(weapon, qualities=weapon.qualities | {q.EXTRA_ONLY})
        readings = (read(weapon, found) for rule, read in _ABILITIES.items() if (found := re.fullmatch(rule, ability)))
        if changed := next(filter(None, readings), None):
            weapon = changed
        else:
            notes.append(excerpt(ability))
    return weapon


def _modes(listing: Listing, notes: list[str]) -> list[Weapon]:
    """Raises ValueError with the reason why the profile cannot be played."""
    values = listing.values
    if spellings.is_blank(values["d"]) or values["d"] == "0":
        raise ValueError("it does no damage")
    damage = _figure("D", values["d"], MOST_STAT, notes)
    ap = re.fullmatch(r"-?(\d)", values["ap"].replace(" ", ""))
    if not ap and not spellings.is_blank(values["ap"]):
        notes.append(f"AP {excerpt(values['ap'])} is played as 0")
    weapon = Weapon(listing.name, "melee", ap=-int(ap[1]) if ap else 0, damage=damage)
    weapon = _with_strength(weapon, values["s"], notes)
    if weapon_kind(listing) == MELEE:
        if "melee" not in f"{values['range']} {values['type']}".casefold():
            raise ValueError("it has no range")
        return [weapon]
    try:
        least, most = spellings.reach(values["range"])
    except ValueError:
        raise ValueError(f"its range is {excerpt(values['range'])}") from None
    return _with_type(replace(weapon, range=most, least_range=least), values["type"], notes)


def _with_type(weapon: Weapon, written: str, notes: list[str]) -> list[Weapon]:
    word, shots = re.findall(r"^(.*?) ?((?:\b[dD])?[\d*].*)?$", written[:60])[0]
    kind = _TYPES.get(spellings.fold(word))
    if not kind:
        notes.append(f"the type {word or written or '(blank)'} is played as Assault")
    weapon = replace(weapon, type=kind or "assault")
    # As in Dakka 5/3: the first number is for targets within half range.
    near, _, far = shots.partition("/")
    full = replace(weapon, shots=_figure("shots", far or near or "1", MOST_SHOTS, notes))
    if not far or weapon.least_range:
        return [full]
    name = f"{weapon.name[: spellings.MOST_LETTERS - 15]} (half range)"
    return [replace(weapon, name=name, range=weapon.range / 2, shots=_figure("shots", near, MOST_SHOTS, notes)), full]


def _with_strength(weapon: Weapon, written: str, notes: list[str]) -> Weapon:
    text = written.casefold().replace(" ", "").removeprefix("as").removeprefix("user")
    if found := re.fullmatch(r"(?:x([1-5])|([1-5])x)?([+-]\d)?", text):
        return replace(weapon, times=int(found[1] or found[2] or 1), plus=int(found[3] or 0))
    try:
        return replace(weapon, strength=spellings.amount(text, 1, MOST_STAT))
    except ValueError:
        notes.append(f"S {excerpt(written)} is played as the bearer's")
        return replace(weapon, strength=NONE)


def _figure(column: str, written: str, most: int, notes: list[str]) -> Amount:
    try:
        return spellings.amount(written, 1, most)
    except ValueError:
        notes.append(f"{column} {excerpt(written)} is played as 1")
        return ONE

"""One weapon, from its line in a codex."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.engine.amounts import Amount
from houserule.engine.errors import HouseruleError, nearest
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.schema import MOST_SHOTS, MOST_STAT, WeaponForm
from houserule.rules.fifth.lists.words import Vocabulary, core_meaning
from houserule.rules.fifth.profiles import NONE, ONE, Weapon, WeaponType

TYPES: dict[str, WeaponType] = {
    "Assault": "assault",
    "Pistol": "pistol",
    "Rapid Fire": "rapid-fire",
    "Heavy": "heavy",
    "Ordnance": "ordnance",
    "Melee": "melee",
    "Close combat": "melee",
}
PISTOL_RANGE = 12.0

# The rulebook's own melee weapons, which no list needs to define.
CORE_WEAPONS = {
    name: WeaponForm.model_validate({"type": ["Melee", *qualities]})
    for name, qualities in {
        "Close combat weapon": [],
        "Chainsword": [],
        "Power weapon": [q.POWER],
        "Power sword": [q.POWER],
        "Power fist": [q.FIST],
        "Power klaw": [q.FIST],
        "Thunder hammer": [q.HAMMER],
        "Lightning claw": [q.CLAW],
        "Force weapon": [q.FORCE],
        "Poisoned weapon": [q.POISONED],
        "Rending weapon": [q.RENDING],
        "Witchblade": [q.WITCHBLADE],
        "Close combat arm": [q.WALKER_ARM],
        "Dreadnought close combat weapon": [q.WALKER_ARM],
    }.items()
}

_TYPE = re.compile(r"(?:(\d+) ?x )?([a-z][a-z -]*?) ?(\d*d\d+(?: ?[+-] ?\d+)?|\d+)?( barrage| blast)?", re.IGNORECASE)
_POISON = re.compile(r"poison(?:ed)?(?: weapons?| attacks?)? ?\(?(\d)\+?\)?", re.IGNORECASE)


class Firing(NamedTuple):
    """The head of a type line, such as "Heavy 3" or "Ordnance Barrage"."""

    type: WeaponType
    shots: str
    also: str


def firing(word: str) -> Firing | None:
    found = _TYPE.fullmatch(spellings.plain(word)[:60])
    known = found and spellings.match(found[2], TYPES)
    if not found or not known:
        return None
    return Firing(TYPES[known], found[1] or found[3] or "1", (found[4] or "").strip().lower())


def poison(word: str) -> int | None:
    """The roll in "Poisoned (2+)"."""
    found = _POISON.fullmatch(spellings.plain(word))
    return spellings.whole(found[1], 2, 6) if found else None


def make_weapon(name: str, form: WeaponForm, vocabulary: Vocabulary) -> Weapon:
    with at("type"):
        head = _head(form)
        words = [*(word for word in form.type if not firing(word)), *form.rules, *filter(None, [head.also])]
        read = vocabulary.of_melee_weapon if head.type == "melee" else vocabulary.of_gun
        qualities = {quality for word in words for quality in read(q.POISONED if poison(word) else word)}
        wounds_on = min(filter(None, map(poison, words)), default=4)
        shots = spellings.amount(head.shots, 1, MOST_SHOTS)
    if head.type == "melee":
        return _melee_weapon(name, form, qualities, wounds_on)
    with at("range"):
        least, most = _range(form.range, head.type, qualities)
    if not most:
        qualities.add(q.TEMPLATE)
    # Codices leave the size out of "Ordnance 1, Barrage": the rulebook makes it large.
    if head.type == "ordnance" and q.BARRAGE in qualities and q.BLAST not in qualities:
        qualities.add(q.LARGE_BLAST)
    if qualities & {q.LARGE_BLAST, q.BARRAGE}:
        qualities.add(q.BLAST)
    if {q.TEMPLATE, q.BLAST} <= qualities:
        raise HouseruleError("a weapon uses a template or a blast, not both.")
    with at("S"):
        strength = _strength(form.strength, qualities)
    return Weapon(name, head.type, most, least, strength, form.ap or NONE, shots, frozenset(qualities), wounds_on)


def _head(form: WeaponForm) -> Firing:
    heads = [head for head in map(firing, form.type) if head]
    if len(heads) > 1:
        raise HouseruleError("a weapon has one type. For a gun that fires in two ways, write a line for each mode.")
    if heads:
        return heads[0]
    if _has_no_range(form.range) and (form.range or _all_melee((*form.type, *form.rules))):
        return Firing("melee", "1", "")
    hint = f" Did you mean {nearest(form.type[0], TYPES)!r}?" if form.type and not core_meaning(form.type[0]) else ""
    raise HouseruleError(f'start with Assault, Pistol, Rapid Fire, Heavy, Ordnance or Melee, as in "Heavy 3".{hint}')


def _has_no_range(written: str | None) -> bool:
    return spellings.is_blank(written or "") or spellings.fold(written or "") == "melee"


def _all_melee(words: Iterable[str]) -> bool:
    meanings = [(q.POISONED,) if poison(word) else core_meaning(word) for word in words]
    return bool(meanings) and all(meaning and set(meaning) <= set(q.MELEE_QUALITIES) for meaning in meanings)


def _range(written: str | None, kind: WeaponType, qualities: set[str]) -> spellings.Reach:
    if spellings.fold(written or "") in ("template", "flame", "flamer"):
        return spellings.Reach(0.0, 0.0)
    if q.TEMPLATE in qualities:
        if written != "0" and not _has_no_range(written):
            raise HouseruleError('a template weapon has no range in inches. Write range = "Template".')
        return spellings.Reach(0.0, 0.0)
    if written is None and kind == "pistol":
        return spellings.Reach(0.0, PISTOL_RANGE)
    if written is None:
        raise HouseruleError('this is missing. Write inches, or "Template".')
    return spellings.reach(written)


def _strength(written: str | None, qualities: set[str]) -> Amount:
    if written and written.casefold() != "x" and (strength := spellings.amount(written, 0, MOST_STAT)) != NONE:
        return strength
    if not qualities & {q.SNIPER, q.POISONED}:
        raise HouseruleError("a gun needs a Strength from 1 to 10, unless it is a sniper or poisoned weapon.")
    return NONE


def _melee_weapon(name: str, form: WeaponForm, qualities: set[str], wounds_on: int) -> Weapon:
    if not _has_no_range(form.range) or form.ap not in (None, NONE):
        raise HouseruleError('a melee weapon has no range or AP. To ignore armour, add "Power weapon" to its type.')
    written = (form.strength or "").casefold().replace(" ", "").removeprefix("as").removeprefix("user")
    strength, bonus = NONE, 0
    with at("S"):
        if written in ("x2", "2x"):
            if not qualities & {q.FIST, q.HAMMER, q.WALKER_ARM}:
                raise HouseruleError("only a power fist, thunder hammer or close combat arm doubles Strength.")
        elif written.startswith("+"):
            bonus = spellings.whole(written[1:], 0, MOST_STAT)
        else:
            strength = spellings.amount(written, 0, MOST_STAT)
    return Weapon(name, "melee", 0.0, 0.0, strength, NONE, ONE, frozenset(qualities), wounds_on, bonus)

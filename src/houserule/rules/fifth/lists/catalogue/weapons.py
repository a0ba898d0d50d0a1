"""A catalogue's guns and melee weapons, as lines of an army file."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from houserule.armies import spellings
from houserule.armies.battlescribe import Catalogue, Listing
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.catalogue.prose import excerpt, says_no_more, sentences, unconditional
from houserule.rules.fifth.lists.schema import WeaponForm
from houserule.rules.fifth.lists.weapons import CORE_WEAPONS, TYPES, firing, poison
from houserule.rules.fifth.lists.words import Vocabulary

# The first that a text names is the one meant: a fist's text goes on to call it a power weapon.
_MELEE_KINDS = {
    "thunder hammer": q.HAMMER,
    "lightning claws?": q.CLAW,
    "power (?:fist|klaw)": q.FIST,
    "dreadnought close combat weapon": q.WALKER_ARM,
    "force weapon": q.FORCE,
    "witchblade": q.WITCHBLADE,
    "power weapon|^no (?:armour )?saves? (?:may|are|is)": q.POWER,
}
_MELEE_EXTRAS = {"rending": q.RENDING, "two-handed|cannot (?:get|gain) an extra attack": q.TWO_HANDED}


def is_gun(listing: Listing) -> bool:
    return {"range", "ap", "type"} <= listing.values.keys()


def is_melee_weapon(listing: Listing) -> bool:
    return "weapon" in listing.kind.casefold() and not is_gun(listing)


def read_weapons(catalogue: Catalogue, vocabulary: Vocabulary) -> dict[str, WeaponForm]:
    """By name as the catalogue spells it. A gun hides a melee weapon of the same name."""
    psychic = {spellings.fold(each.name) for each in catalogue.listings if _says_psychic(each)} | {
        spellings.fold(listing.name)
        for entry in catalogue.entries
        if entry.parent and entry.parent.kind == "group" and "psychic power" in entry.parent.name.casefold()
        for listing in entry.listings
    }
    namesakes: dict[str, list[Listing]] = {}
    for listing in filter(is_gun, catalogue.listings):
        namesakes.setdefault(spellings.fold(listing.name), []).append(listing)
    forms = {each[0].name: _fullest(each, key in psychic, vocabulary) for key, each in namesakes.items()}
    melee = {spellings.fold(each.name): each for each in reversed(catalogue.listings) if is_melee_weapon(each)}
    others = [each for each in melee.values() if not spellings.match(each.name, CORE_WEAPONS)]
    return forms | {each.name: _melee_weapon(each, others) for key, each in melee.items() if key not in namesakes}


def _says_psychic(listing: Listing) -> bool:
    return "psychic" in listing.kind.casefold() or (is_gun(listing) and "psychic" in listing.prose.casefold())


def _fullest(namesakes: Sequence[Listing], psychic: bool, vocabulary: Vocabulary) -> WeaponForm:
    """Of profiles with one name, the one whose type says most: a word is likelier left out than made up."""

    def line(listing: Listing) -> str:
        values = listing.values
        return f"{values['range']} S{strength_of(listing)} AP{values['ap']} {values['type']}"

    chosen = max(namesakes, key=lambda each: len(spellings.split_list(each.values["type"])))
    others = {spellings.fold(line(each)): line(each) for each in namesakes}
    del others[spellings.fold(line(chosen))]
    notes = [f"a second profile in the catalogue ({excerpt(other)})" for other in others.values()]
    return _gun(chosen, psychic, vocabulary, notes)


def strength_of(listing: Listing) -> str:
    return next((listing.values[key] for key in ("str", "s", "strength") if key in listing.values), "")


def _gun(listing: Listing, psychic: bool, vocabulary: Vocabulary, notes: list[str]) -> WeaponForm:
    head, rules = "", [q.PSYCHIC] * psychic
    for item in spellings.split_list(listing.values["type"]):
        word, _, aside = (item, "", "") if poison(item) else item.partition("(")
        word = word.strip()
        if poison(word) or _is_gun_rule(word, vocabulary):
            rules.append(word)
        elif head or not (head := _head(word, notes)):
            aside = ""
            notes.append(excerpt(item))
        if aside:
            _read_aside(aside.rstrip(")"), rules, notes)
    for column in listing.values.keys() - {"range", "str", "s", "strength", "ap", "type"}:
        _read_aside(listing.values[column], rules, notes)
    if not head:
        sniper = any(spellings.fold(rule) == q.SNIPER for rule in rules)
        head = "Heavy 1" if sniper else "Assault 1"
        if not psychic:
            notes.append(f"no type is given, so it fires as {head if sniper else 'a psychic power'}")
            rules += [] if sniper else [q.PSYCHIC]
    reach = listing.values["range"]
    # A missile that can reach anywhere is listed without a range.
    if spellings.is_blank(reach) and any(spellings.fold(rule) == "oneshot" for rule in rules):
        reach = "Unlimited"
    try:
        ap = spellings.amount(listing.values["ap"].rstrip("*"), 0, 6)
    except ValueError:
        ap = None
        notes.append(f"AP {excerpt(listing.values['ap'])}")
    line = {"range": reach.rstrip("*"), "S": strength_of(listing).rstrip("*"), "type": [head, *rules]}
    return WeaponForm.model_validate(line | {"unmodelled": notes}).model_copy(update={"ap": ap})


def _head(word: str, notes: list[str]) -> str:
    """The word, mended, if it is the type and number of shots."""
    if firing(word):
        return word
    kind, _, shots = word.rpartition(" ")
    for close in get_close_matches((kind or shots).title(), TYPES, n=1, cutoff=0.8):
        if not kind or firing(f"{close} {shots}"):
            return f"{close} {shots}" if kind else close
        notes.append(f"{word} is played as one shot")
        return close
    return ""


def _is_gun_rule(word: str, vocabulary: Vocabulary) -> bool:
    meaning = vocabulary.meaning(word)
    return bool(meaning) and all(each in q.GUN_QUALITIES or each not in q.QUALITIES for each in meaning or ())


def _read_aside(text: str, rules: list[str], notes: list[str]) -> None:
    folded = text.casefold()
    if "once per game" in folded:
        rules.append(q.ONE_SHOT)
    if re.match(r"(no cover saves?|cover saves? (may not|cannot))", folded):
        rules.append(q.IGNORES_COVER)
    elif not says_no_more(folded.replace("psychic shooting attack", ""), ""):
        notes.append(excerpt(text))


def _melee_weapon(listing: Listing, others: Sequence[Listing]) -> WeaponForm:
    if core := spellings.match(listing.name, CORE_WEAPONS):
        return CORE_WEAPONS[core]
    said = sentences(listing.prose) or [""]
    first, rest = unconditional(said[0]), " ".join(said)
    name = listing.name.casefold()
    for other in others:
        # As in "This is a master-crafted relic blade".
        if first.rstrip(".").endswith(f" {other.name.casefold()}") and other is not listing:
            return _melee_weapon(other, ()).model_copy(update={"unmodelled": (excerpt(listing.prose),)})
    rules, strength, understood = [], "", []
    kinds = [
        (found, quality) for kind, quality in _MELEE_KINDS.items() if (found := re.search(kind, f"{first} {name}"))
    ]
    for found, quality in sorted(kinds, key=lambda kind: kind[0].start())[:1]:
        rules.append(quality)
        understood.append(found[0])
    always = " ".join([*map(unconditional, said), name])
    for pattern, quality in _MELEE_EXTRAS.items():
        if extra := re.search(pattern, always):
            rules.append(quality)
            understood.append(extra[0])
    if venom := re.search(r"poisoned(?: \(?([2-6])\+\)?)?", always):
        rules.append(f"{q.POISONED} ({venom[1] or 4}+)")
        understood.append(venom[0])
    if might := re.search(r"(\+\d) (?:to )?(?:\w+ )?strength|(?:resolved at strength |confers s)(10|\d)\b", always):
        strength = might[1] or might[2]
        understood.append(might[0])
    for phrase in understood:
        rest = rest.replace(phrase, "")
    if not understood and "close combat weapon" not in first:
        # Such as talons or a servo-arm: carrying it must not earn the attack for a second weapon.
        rules.append(q.TWO_HANDED)
    notes = [] if listing.prose and says_no_more(rest, listing.name) else [excerpt(listing.prose) or "its rules"]
    return WeaponForm.model_validate({"S": strength, "type": ["Melee", *rules], "unmodelled": notes})

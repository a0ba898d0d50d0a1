"""The common abilities, recognised from their prose. What is not plainly and always so is left as a note."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists.roster.prose import MORTAL_WOUNDS, MOST_PROSE, amount, sentences, simplified
from houserule.rules.ninth.profiles import NEVER, Aura, Explosion

BEARER, UNIT = "the bearer", "the unit"

_WHO = r"(?P<who>[\w' -]{1,60}?)"
_BEARER = re.compile(
    r"(?:this|the) (?:model|bearer|warlord|psyker)|(?:a|each) (?:model|drone) (?:with|equipped with) [\w' -]+"
    r"|models (?:with|equipped with) [\w' -]+"
)
_UNIT = re.compile(r"(?:(?:a|each|every|all) )?(?:models? in )?(?:this|the bearer's|this model's) unit")
_TABLE = re.compile(r"\b(?:roll|d3|d6|prayers?|litany|litanies|table|result)\b", re.IGNORECASE)
# These say who may take it, or repeat the core rules.
_ASIDE = re.compile(r"[\w' -]{1,60} models? only|it must be eligible to fight each time it is selected to do so")
# What follows one of these holds only at times.
_GATE = re.compile(r":|\b(?:select|choose|once per|until|if|while|whilst|one of|following|battle round)\b")
# What comes before one of these does not last, or is not for all.
_LAPSE = re.compile(r"\b(?:no effect|first time|ceases|no longer|loses this|for the re(?:st|mainder) of)\b")

_INVULNERABLE = (
    rf"{_WHO} (?:has|have) an? ([2-6])\+ invulnerabl?e save(?: against (ranged|melee|shooting) (?:attacks|weapons))?"
)
_ARMOUR = rf"add ([12]) to (?:armour saving throws made for|the save rolls of any) {_WHO}"
_IGNORES_WOUNDS = (
    rf"each time {_WHO} would loses? a wound, roll (?:one|a) d6[;:,] on a (?:roll of"
    rf" )?([2-6])\+?,? (?:that|the) wound is"
    r" not lost",
    rf"roll (?:one|a) (?:d6|dice) each time {_WHO} loses a wound[;:,] on a (?:roll of )?([2-6])\+?,? (?:that|the) \w+"
    r" (?:is not lost|does not lose (?:a|that) wound)",
)
_QUALITIES = {
    rf"each time an attack is allocated to {_WHO}, subtract 1 from (?:the damage characteristic of that attack|that"
    r" attack's damage characteristic),? \(?to a minimum of 1\)?": q.REDUCE_DAMAGE,
    rf"{_WHO} (?:has|have|gains?) the objective secured ability(?: \(.*\))?": q.OBJECTIVE_SECURED,
    rf"{_WHO} can (?:be selected to )?fight twice in each fight phase(?:, instead of only once)?": q.FIGHT_TWICE,
    rf"{_WHO} can be selected to fight one additional time in each fight phase": q.FIGHT_TWICE,
    rf"at the end of the fight phase, (?:if {_WHO} is within engagement range of any enemy (?:units|models), it)"
    r" can (?:be selected to )?fight (?:again|one (?:additional|more) time|a second time)": q.FIGHT_TWICE,
    rf"at the start of (?:the|each) fight phase, if {_WHO} is within engagement range of any enemy (?:units|models), it"
    r" can fight first(?: that phase)?": q.FIGHTS_FIRST,
    rf"{_WHO} always fights? first in the fight phase, even if (?:it|they) didn't charge": q.FIGHTS_FIRST,
    rf"units (?:embarked within this transport )?can disembark from {_WHO} (?:even"
    rf" )?after it has (?:moved|made a normal"
    r" move)": q.EXITS_AFTER_MOVE,
}
_AURAS = (
    r"while a friendly (?P<friends>[^()]{1,120}?) unit is within (?P<range>\d\d?)\" of (?:this model|the bearer|this"
    r" unit|this warlord)[,:] +each t?ime (?:a model in that unit makes an?"
    r" (?:(?P<only>ranged|melee) )?attack|an attack"
    r" is made by a model in that unit), (?:you can )?re-roll (?:a (?P<ones>hit|wound) roll of 1|the (?P<all>hit|wound)"
    r" roll)",
    r"(?:you can )?re-roll (?:(?P<ones>hit|wound) rolls of 1|(?:failed"
    r" )?(?P<all>hit|wound) rolls) (?:made )?for (?:attacks"
    r" made by models in )?friendly (?P<friends>[^()]{1,120}?) units (?:whilst their unit"
    r" is )?within (?P<range>\d\d?)\""
    r" of (?:(?!when|that|if|in |whil|against)[\w'-]+ ?){1,4}",
)
_DEEP_STRIKE = re.compile(
    r"during deployment,? (?P<each>if every model in this unit has this ability, (?:then )?)?you can set up"
    r" (?:this|the) (?P<who>model|unit|bearer) [^.]{0,120}instead of (?:setting|placing) [^.]{0,200}[.,] [^.]{0,80}"
    r"movement phases[^.]{0,120}? anywhere on the battlefield (?:that is )?more than 9\" (?:away )?from (?:any )?enemy"
    r" models\.?(?P<rest>.*)"
)
_EXPLODES = re.compile(
    r"(?:if|when|each time) (?:this \w+|a model in this unit) is (?:destroyed|reduced to 0 wounds), roll (?:a|one) d6"
    r"[^.;]*[.;] on an? ([2-6])\+?,? it (?:explodes|crashes)[\w ]*?,? and each unit"
    r" (\([^()]*\) )?within (\d\d?|\d?d[36])\""
    rf" suffers {MORTAL_WOUNDS}\.?(.*)"
)
# These spell out what the base rules do for every AIRCRAFT.
_AIRCRAFT = re.compile(
    r"each time a ranged attack is made against this model, subtract 1 from that attack's hit roll"
    r"|your opponent must subtract 1 from hit rolls for attacks that target this model in the shooting phase"
    r"|when resolving an attack made with a ranged weapon against this model, subtract 1 from the hit roll"
    r"|(?:airborne: )?(?:this model can ?not|you cannot declare a) charge.*can fly.*"
    r"|each time this model (?:moves|makes a normal move)[^.]* pivot it on the spot up to 90.*"
)


@dataclass
class Gift:
    """What an ability gives to the models that `who` means: BEARER, UNIT, or a name."""

    who: str
    what: str
    """In words, for a note."""
    qualities: frozenset[str] = frozenset()
    invulnerable_ranged: int = NEVER
    invulnerable_melee: int = NEVER
    ignores_wounds: int = NEVER
    armour_bonus: int = 0
    casting_bonus: int = 0
    auras: tuple[Aura, ...] = ()
    explosion: Explosion | None = None


@dataclass
class Ability:
    gifts: list[Gift] = field(default_factory=list)
    is_whole: bool = True
    """Whether the gifts are all that it says."""


def read_ability(listing: Listing, keywords: Collection[str], *, is_aircraft: bool) -> Ability:
    """`keywords` are all of the army's, which is how "DARK HOST CORE" is known for two keywords and not three."""
    text, *other_columns = [value for value in listing.values.values() if not spellings.is_blank(value)] or [""]
    ability = _read_whole(listing.name, simplified(text).rstrip("."), is_aircraft)
    if _TABLE.search(listing.kind) or not (ability or text):
        return Ability(is_whole=False)
    ability = ability or _read_sentences(text, keywords)
    ability.is_whole &= not other_columns and len(text) <= MOST_PROSE
    return ability


def _read_whole(name: str, text: str, is_aircraft: bool) -> Ability | None:
    if spellings.fold(name) == "objectivesecured":
        return Ability([Gift(BEARER, "objective secured", frozenset({q.OBJECTIVE_SECURED}))])
    if (is_aircraft and _AIRCRAFT.fullmatch(text)) or text.startswith("instead of a normal save characteristic"):
        return Ability()
    if found := _DEEP_STRIKE.fullmatch(text):
        who = UNIT if found["who"] == "unit" and not found["each"] else BEARER
        return Ability([Gift(who, "deep strike", frozenset({q.DEEP_STRIKE}))], not found["rest"])
    if found := _EXPLODES.fullmatch(text):
        on, excluded, reach, wounds, rest = found.groups()
        explosion = Explosion(int(on), amount(reach).mean, amount(wounds))
        what = f'an explosion that harms all within {explosion.range:g}"'
        return Ability([Gift(BEARER, what, explosion=explosion)], reach.isdigit() and not excluded and not rest)
    return None


def _read_sentences(text: str, keywords: Collection[str]) -> Ability:
    ability = Ability()
    said = [each for each in sentences(text) if not _ASIDE.fullmatch(each)]
    if any(map(_LAPSE.search, said)):
        return Ability(is_whole=False)
    for sentence in said:
        if gift := next(_gifts(sentence.removeprefix("(aura) "), keywords), None):
            ability.gifts.append(gift)
            continue
        ability.is_whole = False
        if _GATE.search(sentence):
            break
    ability.is_whole &= bool(said)
    return ability


def _who(found: re.Match[str]) -> str:
    who = found["who"]
    return UNIT if _UNIT.fullmatch(who) else BEARER if _BEARER.fullmatch(who) else who.removesuffix(" models")


def _gifts(sentence: str, keywords: Collection[str]) -> Iterator[Gift]:
    if found := re.fullmatch(_INVULNERABLE, sentence):
        ranged = NEVER if found[3] == "melee" else int(found[2])
        melee = NEVER if found[3] in ("ranged", "shooting") else int(found[2])
        yield Gift(_who(found), "its invulnerable save", invulnerable_ranged=ranged, invulnerable_melee=melee)
    for pattern in _IGNORES_WOUNDS:
        if found := re.fullmatch(pattern, sentence):
            yield Gift(_who(found), "ignoring wounds", ignores_wounds=int(found[2]))
    if found := re.fullmatch(_ARMOUR, sentence):
        yield Gift(_who(found), "its better armour", armour_bonus=int(found[1]))
    if found := re.fullmatch(rf"add ([1-3]) to psychic tests taken for {_WHO}", sentence):
        yield Gift(_who(found), "its bonus to cast", casting_bonus=int(found[1]))
    for pattern, quality in _QUALITIES.items():
        if found := re.fullmatch(pattern, sentence):
            yield Gift(_who(found), quality.replace("-", " "), frozenset({quality}))
    for pattern in _AURAS:
        if (found := re.fullmatch(pattern, sentence)) and (auras := _auras(found, keywords)):
            yield Gift(BEARER, "its re-rolls", auras=auras)


def _auras(found: re.Match[str], keywords: Collection[str]) -> tuple[Aura, ...]:
    """One for each kind of friend that it names and the army has."""
    roll: Literal["hit", "wound"] = "hit" if (found["ones"] or found["all"]) == "hit" else "wound"
    kinds: dict[str | None, Literal["ranged", "melee"]] = {"ranged": "ranged", "melee": "melee"}
    only = kinds.get(found.groupdict().get("only"))
    friends = [_keywords(each, keywords) for each in re.split(r",? or |,? and |, ", found["friends"])]
    return tuple(
        Aura(roll, "ones" if found["ones"] else "all", float(found["range"]), each, only or "")
        for each in friends
        if each is not None
    )


def _keywords(phrase: str, known: Collection[str]) -> frozenset[str] | None:
    # Rosters seldom fill in a placeholder such as <CHAPTER>, and an army nearly always has just one.
    words = re.sub(r"<[^<>]*>", " ", phrase.upper()).split()
    found = set()
    while words:
        length = next((count for count in range(len(words), 0, -1) if " ".join(words[:count]) in known), 0)
        if not length:
            return None
        found.add(" ".join(words[:length]))
        words = words[length:]
    return frozenset(found)

"""Rules that a catalogue gives only in sentences. What is not plainly and always so is left as a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from houserule.armies.battlescribe import Listing
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.words import core_meaning
from houserule.rules.fifth.profiles import NO_SAVE

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_GRANTABLE = {q.JUMP_INFANTRY, q.JET_PACK, q.BIKE, q.JETBIKE, q.BEAST, *q.GRENADES, *q.SPECIAL_RULES} - {q.CHARACTER}
_CONDITION = re.compile(
    r"\b(if|when|whenever|while|whilst|within|enemy|army|during|once|turn|unless|not|never|loses?|ignores?|against|"
    r"instead|any unit|these units|one of|first time|re-roll)\b"
)
_GRANT = re.compile(
    r"\b(has|have|gains?|confers?|grants?|counts? as|are|benefits? from|way as|rules for|type to|just like)\b"
)
_FILLER = (
    "a an the this these that is are has have with in of to its his her their and as also it all any being "
    "model models bearer wearer unit gains gain confers grants counts count having wearing wears equipped armed "
    "both special rule rules universal ability wargear save saves saving throw respects using normal weapon "
    "close combat melee attacks made by adds whose hits resolved at move same way"
)


@dataclass
class Gift:
    """What a piece of wargear or an ability does for its bearer."""

    qualities: set[str] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)
    """For the bearer's whole unit."""
    save: int = NO_SAVE
    invulnerable: int = NO_SAVE
    save_is_invulnerable: bool = False
    capacity: int = 0
    note: str = ""
    """Empty if all of it is modelled."""


def excerpt(text: str) -> str:
    return text if len(text) <= 90 else text[:90].rpartition(" ")[0] + "..."


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!])\s+", text[:5000].casefold()) if each]


def unconditional(sentence: str) -> str:
    """The part of a sentence before any condition."""
    return _CONDITION.split(re.sub(r"\((?!\d\+\))[^()]*\)", "", sentence))[0]


def says_no_more(rest: str, name: str) -> bool:
    """Whether what is left of a text, with the understood phrases taken out, only joins them up."""
    own = [word[:4] for word in re.findall(r"[a-z]+", name.casefold())]
    return all(word in _FILLER.split() or word[:4] in own for word in re.findall(r"[a-z]{2,}|\d+", rest))


def number_before(noun: str, text: str) -> int | None:
    words = _NUMBERS.split()
    found = re.search(rf"\b(\d{{1,3}}|{'|'.join(words)}) (?:{noun})", text.casefold())
    return None if not found else int(found[1]) if found[1].isdigit() else words.index(found[1])


def read_gift(listing: Listing) -> Gift:
    meaning = core_meaning(listing.name)
    if meaning is not None and set(meaning) <= set(q.MODEL_QUALITIES):
        return Gift(set(meaning))
    gift = Gift()
    rest = " ".join(_read_sentence(sentence, gift) for sentence in sentences(listing.prose))
    if gift == Gift():
        gift.note = listing.name
    elif not says_no_more(rest, listing.name):
        saves = [f"{save}+ {kind}" for save, kind in ((gift.save, "save"), (gift.invulnerable, "invulnerable"))]
        played = [*sorted(gift.qualities | gift.shared), *(each for each in saves if not each.startswith("7"))]
        played += ["its invulnerable save"] * gift.save_is_invulnerable + ["its capacity"] * bool(gift.capacity)
        gift.note = f"{listing.name}, apart from {', '.join(played)}"
    return gift


def _read_sentence(sentence: str, gift: Gift) -> str:
    """Adds what the sentence grants to the gift, and returns what was not understood."""
    plain = unconditional(sentence)
    understood = []
    if found := re.search(r"\b([2-6])\+ invulnerable|invulnerable sav\w+(?: throw)? of ([2-6])\+", plain):
        gift.invulnerable = min(gift.invulnerable, int(found[1] or found[2]))
        understood.append(found[0])
    if found := re.search(r"\b([2-6])\+ armou?r sav\w+|armou?r sav\w+(?: throw)? (?:of|to) ([2-6])\+", plain):
        gift.save = min(gift.save, int(found[1] or found[2]))
        understood.append(found[0])
    if found := re.search(r"(?:saving throw|save) is invulnerable", plain):
        gift.save_is_invulnerable = True
        understood.append(found[0])
    if re.search(r"transport capacity|\bcan (transport|carry)\b", plain):
        gift.capacity = gift.capacity or number_before("models", plain) or 0
    if re.search(r"\bcan be teleported\b", sentence):
        gift.qualities.add(q.DEEP_STRIKE)
    if verb := _GRANT.search(plain):
        whole_unit = re.search(r"\b(his|her|its) (unit|squad)\b", plain)
        for phrase, quality in _rules_named(plain[verb.end() :]):
            (gift.shared if whole_unit else gift.qualities).add(quality)
            understood.append(phrase)
    for phrase in understood:
        sentence = sentence.replace(phrase, "")
    return sentence


def _rules_named(text: str) -> Iterator[tuple[str, str]]:
    if found := re.search(r"(assault and defensive|defensive and assault) grenades", text):
        yield from ((found[0], quality) for quality in (q.ASSAULT_GRENADES, q.DEFENSIVE_GRENADES))
    words = re.findall(r"[a-z-]+", text)
    for start in range(len(words)):
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            phrase = " ".join(words[start:end])
            yield from ((phrase, quality) for quality in core_meaning(phrase) or () if quality in _GRANTABLE)

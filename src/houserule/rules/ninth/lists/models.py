"""One model, from all that its profile, its unit and its own entry say of it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.vocabulary import Wording
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.common.sizes import Size
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists import abilities
from houserule.rules.ninth.lists.armoury import Armoury, Issued
from houserule.rules.ninth.lists.schema import MOST_WEAPONS, ProfileForm
from houserule.rules.ninth.profiles import NEVER, Aura, Bracket, Power, Profile, Psyker

SMALL = Size(1.5, diameter=1.26)
"""32mm across."""
BIG = Size(3.0, diameter=3.94)
"""100mm across."""

_BY_BRACKET = ("move", "weapon_skill", "ballistic_skill", "strength", "attacks")
_STAT_LINE = {*_BY_BRACKET, "toughness", "wounds", "leadership", "save"}
_TESTED = {spellings.singular(keyword): keyword for keyword in q.KEYWORDS}


@dataclass
class _Kit:
    keywords: set[str] = field(default_factory=set)
    denied: set[str] = field(default_factory=set)
    """Keywords that it goes without, even where its other keys imply them."""
    qualities: set[str] = field(default_factory=set)
    numbers: dict[str, Any] = field(default_factory=dict)
    arms: list[Issued] = field(default_factory=list)
    auras: list[Aura] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)


def usual_size(keywords: Set[str]) -> Size:
    return BIG if keywords & q.BIG else SMALL


def usual_thresholds(wounds: int, rows: int) -> list[int]:
    """The least wounds of each bracket: a model drops a row at half of its wounds, and again at a quarter."""
    return [*(wounds // 2**row + 1 for row in range(1, rows)), 1]


def _tested(keywords: Set[str]) -> set[str]:
    """Those that the rules test, as the rules spell them: BEASTS, as datasheets print it, is BEAST."""
    return {_TESTED[word] for word in map(spellings.singular, keywords) if word in _TESTED}


def implied_keywords(keywords: Set[str], *, psyker: bool, transport: bool) -> set[str]:
    implied = {q.INFANTRY: not keywords and not transport, q.PSYKER: psyker, q.TRANSPORT: transport}
    return _tested(keywords) | {keyword for keyword, holds in implied.items() if holds}


def misspelt_keywords(keywords: Set[str]) -> list[str]:
    """Notices: any keyword is allowed, so a slip in one that the rules test would pass in silence."""
    return [
        f"The keyword {keyword} means nothing to the rules. Did you mean {close[0]}?"
        for keyword in sorted(keywords)
        if spellings.singular(keyword) not in _TESTED and (close := get_close_matches(keyword, q.KEYWORDS, 1, 0.85))
    ]


class Outfitter:
    """Makes models from layers of keys. A later layer's stats replace an earlier one's, and lists add up."""

    def __init__(self, armoury: Armoury, wording: Wording, army_keywords: Sequence[str]) -> None:
        self._armoury = armoury
        self._wording = wording
        self._army_keywords = set(map(abilities.keyword, army_keywords))

    def make(self, name: str, layers: Sequence[ProfileForm]) -> tuple[Profile, list[str]]:
        """The model, and what games ignore of it."""
        kit = _Kit()
        written: dict[str, Any] = {}
        for layer in layers:
            written |= {key: getattr(layer, key) for key in layer.model_fields_set}
            self._equip(kit, layer)
        needed = [each.alias or key for key, each in ProfileForm.model_fields.items() if key in _STAT_LINE - {*written}]
        if needed:
            raise HouseruleError(f"{', '.join(needed)} {'is' if len(needed) == 1 else 'are'} missing.")
        psyker = _psyker(written, kit)
        capacity = written.get("capacity", 0)
        implied = implied_keywords(kit.keywords, psyker=bool(psyker), transport=bool(capacity))
        keywords = frozenset((kit.keywords | implied | self._army_keywords) - kit.denied)
        usual = usual_size(keywords)
        model = Profile(
            name,
            Size(written.get("height", usual.height), diameter=written.get("base", usual.diameter)),
            _brackets(written),
            written["toughness"],
            written["wounds"],
            written["leadership"],
            written["save"][0] or NEVER,
            keywords,
            frozenset(kit.qualities),
            tuple(issued.arm for issued in kit.arms),
            auras=tuple(kit.auras),
            psyker=psyker,
            capacity=capacity,
            **kit.numbers,
        )
        notes = [*(layer.unmodelled for layer in layers), *(issued.unmodelled for issued in kit.arms)]
        return model, [note for each in notes for note in each]

    def _equip(self, kit: _Kit, layer: ProfileForm) -> None:
        with at("without"):
            for word in layer.without:
                self._remove(kit, word)
        keywords = set(map(abilities.keyword, layer.keywords))
        kit.keywords |= keywords | _tested(keywords)
        kit.denied -= keywords
        if invulnerable := layer.invulnerable or (layer.save and layer.save[1]):
            kit.numbers |= {"invulnerable_ranged": invulnerable, "invulnerable_melee": invulnerable}
        with at("abilities"):
            for word in layer.abilities:
                numbers, qualities = abilities.of_model(word, self._wording)
                kit.numbers |= numbers
                kit.qualities.update(qualities)
        with at("auras"):
            kit.auras += map(abilities.read_aura, layer.auras)
        with at("powers"):
            kit.powers += [abilities.read_power(each) for each in layer.powers if each.casefold() != "smite"]
        with at("weapons"):
            for word in layer.weapons:
                kit.arms += self._armoury.take(word)
                if len(kit.arms) > MOST_WEAPONS:
                    raise HouseruleError(f"a model carries at most {MOST_WEAPONS} weapons.")

    def _remove(self, kit: _Kit, word: str) -> None:
        carried = [issued.arm.name for issued in kit.arms]
        meaning = set(self._wording.meaning(word) or ())
        keyword = abilities.keyword(word)
        if name := spellings.match(word, carried):
            kit.arms = [issued for issued in kit.arms if issued.arm.name != name]
        elif meaning & kit.qualities:
            kit.qualities -= meaning
        elif keyword in {*kit.keywords, *self._army_keywords, *q.KEYWORDS}:
            kit.denied.add(keyword)
        else:
            had = [*carried, *sorted(kit.qualities), *sorted(kit.keywords)]
            raise unknown("weapon, ability or keyword to go without", word, had)


def _psyker(written: dict[str, Any], kit: _Kit) -> Psyker | None:
    casts, denials = written.get("casts"), written.get("denials")
    if casts == denials == 0 and "cast_bonus" not in written and not kit.powers:
        return None
    if not (casts or denials or "cast_bonus" in written or kit.powers or q.PSYKER in kit.keywords - kit.denied):
        return None
    return Psyker(written.get("casts", 1), written.get("denials", 1), written.get("cast_bonus", 0), tuple(kit.powers))


def _brackets(written: dict[str, Any]) -> tuple[Bracket, ...]:
    lengths = {key: len(written[key]) for key in ("brackets", *_BY_BRACKET) if key in written}
    rows = max(lengths.values())
    for key, length in lengths.items():
        if length != rows and (length > 1 or key == "brackets"):
            place = ProfileForm.model_fields[key].alias or key
            raise HouseruleError(f"the model has {rows} damage brackets, and this gives {length}.", place=place)
    wounds = written["wounds"]
    thresholds = list(written.get("brackets") or usual_thresholds(wounds, rows))
    if thresholds[-1] != 1 or any(more <= fewer for more, fewer in pairwise([wounds + 1, *thresholds])):
        cause = f'the {rows} brackets must run from W {wounds} down to 1 wound left, as "7-12/4-6/1-3" do for W 12.'
        raise HouseruleError(cause, place="brackets")
    columns = [written[key] * (rows // lengths[key]) for key in _BY_BRACKET]
    return tuple(
        Bracket(least, move.most, weapon_skill, ballistic_skill, strength, attacks, move.least)
        for least, move, weapon_skill, ballistic_skill, strength, attacks in zip(thresholds, *columns, strict=True)
    )

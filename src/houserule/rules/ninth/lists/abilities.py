"""Abilities in plain words, read and written."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from houserule.armies import spellings
from houserule.armies.documents import inches
from houserule.armies.vocabulary import Glossary, Wording
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists import stats
from houserule.rules.ninth.profiles import NEVER, NONE, Aura, Explosion, Power, Profile, Weapon

GLOSSARY = Glossary(
    q.QUALITIES,
    {
        "Reduces damage": (q.REDUCE_DAMAGE,),
        "Damage reduction": (q.REDUCE_DAMAGE,),
        "Teleport strike": (q.DEEP_STRIKE,),
        "Fights twice": (q.FIGHT_TWICE,),
        "Fight first": (q.FIGHTS_FIRST,),
        "Fight last": (q.FIGHTS_LAST,),
        "ObSec": (q.OBJECTIVE_SECURED,),
        "Assault vehicle": (q.EXITS_AFTER_MOVE,),
        "Exits after moving": (q.EXITS_AFTER_MOVE,),
        "Indirect fire": (q.INDIRECT,),
        "Hits automatically": (q.AUTO_HIT,),
        "Automatically hits": (q.AUTO_HIT,),
        "Gets hot": (q.OVERHEAT,),
        "Sixes to hit wound automatically": (q.SIXES_WOUND,),
        "One use only": (q.ONE_SHOT,),
    },
)

_AMOUNT = r"(\d*d\d+(?: ?[+-] ?\d+)?|\d+)"
_INCHES = r'(\d+(?:\.\d+)?) ?(?:"|inches)?'
_SIXES = r"(?:sixes|6s)"
_BURST = rf"(?:range )?{_INCHES}[,;] ?{_AMOUNT}(?: mortal wounds?| mw)?"

# For each number of a weapon: how it is read, and how it is written.
_OF_WEAPONS = {
    "to_hit": (r"([+-] ?\d+) to hit", stats.signed, "{:+} to hit"),
    "extra_attacks": (r"\+?(\d+) (?:extra |additional )?attacks?", stats.stat, "{} extra attacks"),
    "hit_rolls": (r"(\d+) hit rolls?(?: (?:per|an|for each) attack)?", stats.stat, "{} hit rolls per attack"),
    "extra_hits": (rf"{_SIXES} to hit (?:add|score) (\d+)(?: extra)? hits?", stats.stat, "Sixes to hit add {} hits"),
    "mortal_on_six": (
        rf"{_SIXES} to wound add {_AMOUNT} mortal wounds?",
        stats.amount,
        "Sixes to wound add {} mortal wounds",
    ),
    "ap_on_six": (rf"{_SIXES} to wound add ap ?(-? ?\d+)", stats.armour_penetration, "Sixes to wound add AP{}"),
}
_PLAIN_WEAPON = Weapon("", "melee")
_WEAPON_EXAMPLES = [form.format(-1 if "AP" in form or "+" in form else 2) for _, _, form in _OF_WEAPONS.values()]

_INVULNERABLE = re.compile(
    r"(?:(\d)\+\+|(\d)\+? inv(?:ulnerable)?(?: save)?|inv(?:ulnerable)?(?: save)? \(?(\d)\+{0,2}\)?)"
    r"(?: \(?(?:against |in |vs\.? )?(ranged|shooting|melee)(?: attacks| weapons)?(?: only)?\)?)?"
)
_IGNORES = re.compile(r"(?:ignores?[ -]wounds?|feel no pain|fnp)(?: on)?(?: a)? \(?(\d)\+?\)?")
_EXPLODES = re.compile(rf"explodes(?: \((?:on )?(\d)\+?[,;] ?{_BURST}\))?")
_MODEL_EXAMPLES = [
    "4+ invulnerable save",
    "5+ invulnerable save against ranged attacks",
    "Ignores wounds on 5+",
    "Explodes",
    "Explodes (5+, range 6, D3 mortal wounds)",
]


def of_weapon(words: Iterable[str], wording: Wording) -> dict[str, Any]:
    """The fields of a Weapon that its abilities set."""
    fields: dict[str, Any] = {}
    qualities: set[str] = set()
    for word in words:
        for field, (pattern, read, _) in _OF_WEAPONS.items():
            if found := re.fullmatch(pattern, spellings.plain(word).casefold()):
                fields[field] = read(found[1])
                break
        else:
            bearer = "a weapon. Put it in the abilities of the model"
            qualities.update(wording.among(word, q.WEAPON_QUALITIES, bearer, _WEAPON_EXAMPLES))
    return fields | {"qualities": frozenset(qualities)}


def weapon_words(weapon: Weapon) -> list[str]:
    numbers = [
        form.format(getattr(weapon, field))
        for field, (_, _, form) in _OF_WEAPONS.items()
        if getattr(weapon, field) != getattr(_PLAIN_WEAPON, field)
    ]
    return [*sorted(weapon.qualities), *(re.sub(r"(?<!\S)(1 \D+)s$", r"\1", words) for words in numbers)]


def of_model(word: str, wording: Wording) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The fields of a Profile that an ability sets, and the qualities that it gives."""
    text = spellings.plain(word).casefold()
    if found := _INVULNERABLE.fullmatch(text):
        against = {None: ("ranged", "melee"), "melee": ("melee",)}.get(found[4], ("ranged",))
        return {f"invulnerable_{kind}": stats.roll(found[1] or found[2] or found[3]) for kind in against}, ()
    if found := _IGNORES.fullmatch(text):
        return {"ignores_wounds": stats.roll(found[1])}, ()
    if found := _EXPLODES.fullmatch(text):
        if not found[1]:
            return {"explosion": Explosion()}, ()
        on = spellings.whole(found[1], 1, 6)
        return {"explosion": Explosion(on, stats.reach(found[2]).most, stats.amount(found[3]))}, ()
    bearer = "a model. Put it in the abilities of one of the model's weapons"
    return {}, wording.among(word, q.MODEL_QUALITIES, bearer, _MODEL_EXAMPLES)


def model_words(model: Profile) -> list[str]:
    ranged, melee = model.invulnerable_ranged, model.invulnerable_melee
    saves = {"": ranged} if ranged == melee else {" against ranged attacks": ranged, " in melee": melee}
    words = [f"{save}+ invulnerable save{when}" for when, save in saves.items() if save < NEVER]
    if model.ignores_wounds < NEVER:
        words.append(f"Ignores wounds on {model.ignores_wounds}+")
    if blast := model.explosion:
        words.append(f"Explodes ({blast.on}+, range {inches(blast.range)}, {blast.mortal_wounds} mortal wounds)")
    return [*words, *sorted(model.qualities)]


_AURA = re.compile(
    r"(?P<who>.*?) ?(?:(?:friends|units) )?(?:within (?P<near>[\d.]+) ?(?:\"|inches)? )?re-?rolls? "
    r"(?:(?P<which>ones|1s|all)(?: rolls)? to (?P<roll>hit|wound)"
    r"|(?:all )?(?P<rolls>hit|wound)(?:s| rolls)(?P<ones> of 1)?)"
    r"(?: within (?P<range>[\d.]+) ?(?:\"|inches)?)?(?: (?:in |when |with )?(?P<only>melee|shooting|ranged))?\.?",
    re.IGNORECASE,
)


def read_aura(written: str) -> Aura:
    """As in "CORE re-roll ones to hit within 6". Several keywords go in square brackets, or have "and" between."""
    found = _AURA.fullmatch(written[:1000])
    if not found:
        raise ValueError(f'expected an aura such as "CORE re-roll ones to hit within 6", not {written[:80]!r}.')
    who = found["who"].strip()
    if who.startswith("[") and who.endswith("]"):
        keywords = re.split(r"\] ?\[", who[1:-1])
    else:
        who = re.sub(r"(?i)^(?:friendly|friends|units)\b ?", "", who)
        keywords = [each.upper() for each in re.split(r"(?i) and ", who) if each]
    roll: Literal["hit", "wound"] = "hit" if (found["roll"] or found["rolls"]).casefold() == "hit" else "wound"
    ones = found["ones"] or (found["which"] or "all").casefold() != "all"
    reach = stats.reach(found["near"] or found["range"] or 6).most
    only = (found["only"] or "").casefold()
    limit: Literal["", "ranged", "melee"] = "melee" if only == "melee" else "ranged" if only else ""
    return Aura(roll, "ones" if ones else "all", reach, frozenset(map(keyword, keywords)), limit)


def aura_words(aura: Aura) -> str:
    who = [f"[{keyword(each)}]" for each in sorted(aura.keywords)] or ["Friends"]
    only = {"": [], "ranged": ["when shooting"], "melee": ["in melee"]}[aura.only]
    return " ".join([*who, f"re-roll {aura.rerolls} to {aura.roll} within {inches(aura.range)}", *only])


def keyword(written: str) -> str:
    return name(written.upper())


def name(written: str) -> str:
    """Any text, as a name that a file can hold."""
    return spellings.one_line(written)[: spellings.MOST_LETTERS].strip() or "Unnamed"


def read_power(written: str) -> Power:
    title, _, numbers = written.rpartition("(")
    found = re.fullmatch(rf"(?:warp )?(?:charge )?(\d+)[,;] ?{_BURST}\)", spellings.plain(numbers).casefold())
    if not found or not title.strip():
        example = "Mind Spike (charge 6, range 18, D3 mortal wounds)"
        raise ValueError(f'expected a power such as "{example}", not {written[:80]!r}. Every psyker knows Smite.')
    mortal_wounds = stats.amount(found[3])
    if mortal_wounds == NONE:
        raise ValueError(f"{title.strip()[:80]!r} does no mortal wounds, so it goes in `unmodelled`.")
    return Power(spellings.title(title), stats.stat(found[1]), stats.reach(found[2]).most, mortal_wounds)


def power_words(power: Power) -> str:
    numbers = f"charge {power.charge}, range {inches(power.range)}, {power.mortal_wounds} mortal wounds"
    return f"{name(power.name)} ({numbers})"

"""From the words that players use to the qualities that the rules know."""

import re
from collections.abc import Collection

from houserule.armies.spellings import singular, split_list
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.fifth import qualities as q

WEAPON_QUALITIES = (*q.GUN_QUALITIES, *q.MELEE_QUALITIES)

# Case, punctuation and plurals are forgiven anyway: these are the other words for a thing.
SPELLINGS: dict[str, tuple[str, ...]] = {
    "Infantry": (),
    "Psyker": (),
    "Transport": (),
    "Jump pack": (q.JUMP_INFANTRY,),
    "Jet pack infantry": (q.JET_PACK,),
    "Biker": (q.BIKE,),
    "Cavalry": (q.BEAST,),
    "Monstrous": (q.MONSTROUS,),
    "Smoke": (q.SMOKE,),
    "Frag grenades": (q.ASSAULT_GRENADES,),
    "Plasma grenades": (q.ASSAULT_GRENADES,),
    "Offensive grenades": (q.ASSAULT_GRENADES,),
    "Photon grenades": (q.DEFENSIVE_GRENADES,),
    "Frag and krak grenades": (q.ASSAULT_GRENADES, q.KRAK_GRENADES),
    "Character": (q.CHARACTER,),
    "IC": (q.CHARACTER,),
    "Acute Senses": (q.NIGHT_VISION,),
    "Night Vision/Acute Senses": (q.NIGHT_VISION,),
    "Deep Striker": (q.DEEP_STRIKE,),
    "FNP": (q.FEEL_NO_PAIN,),
    "Fleet of Foot": (q.FLEET,),
    "Fleet of Claw": (q.FLEET,),
    "Infiltrator": (q.INFILTRATE,),
    "Moves Through Cover": (q.MOVE_THROUGH_COVER,),
    "Turbo-boosters": (q.TURBO_BOOST,),
    "Small Blast": (q.BLAST,),
    "Poison": (q.POISONED,),
    "Poisoned weapon": (q.POISONED,),
    "Psychic power": (q.PSYCHIC,),
    "Psychic shooting attack": (q.PSYCHIC,),
    "One use only": (q.ONE_SHOT,),
    "Combi": (q.ONE_SHOT,),
    "Ignore Cover": (q.IGNORES_COVER,),
    "No cover saves": (q.IGNORES_COVER,),
    "Power": (q.POWER,),
    "Power klaw": (q.FIST,),
    "Force": (q.FORCE,),
    "Dreadnought close combat weapon": (q.WALKER_ARM,),
}
_MEANINGS = {singular(word): meaning for word, meaning in SPELLINGS.items()} | {
    singular(quality): (quality,) for quality in q.QUALITIES
}


def core_meaning(word: str) -> tuple[str, ...] | None:
    """The base game's qualities that a word stands for, or None if it is no word of the base game's."""
    found = re.fullmatch(r"([^()]+)\((.+)\)", word.strip())
    if not found:
        return _MEANINGS.get(singular(word))
    # As in "Vehicle (Fast, Skimmer)".
    meanings = [_MEANINGS.get(singular(part)) for part in (found[1], *split_list(found[2]))]
    return None if None in meanings else tuple(quality for meaning in meanings for quality in meaning or ())


class Vocabulary:
    """The words that a list may use. With no `registered` qualities, as for a saved army, any word is one."""

    def __init__(self, registered: Collection[str] | None) -> None:
        self.literal = registered is None
        self._added = {singular(each): each for each in sorted(registered or ()) if each not in q.QUALITIES}

    def meaning(self, word: str) -> tuple[str, ...] | None:
        if self.literal or word in q.QUALITIES:
            return (word,)
        added = self._added.get(singular(word))
        return (added,) if added else core_meaning(word)

    def of_model(self, word: str) -> tuple[str, ...]:
        return self._among(word, q.MODEL_QUALITIES, "a model. Put it in the type of one of the model's weapons")

    def of_gun(self, word: str) -> tuple[str, ...]:
        return self._among(word, q.GUN_QUALITIES, "a ranged weapon")

    def of_melee_weapon(self, word: str) -> tuple[str, ...]:
        return self._among(word, q.MELEE_QUALITIES, "a melee weapon")

    def _among(self, word: str, fitting: Collection[str], bearer: str) -> tuple[str, ...]:
        meaning = self.meaning(word)
        if meaning is None:
            spellings = [spelling for spelling, means in SPELLINGS.items() if set(means) <= set(fitting)]
            cause = unknown("rule", word, [*fitting, *self._added.values(), *spellings]).cause
            raise HouseruleError(f"{cause} A rule that games should ignore goes in `unmodelled`.")
        if any(quality in q.QUALITIES and quality not in fitting for quality in meaning):
            raise HouseruleError(f"{word!r} is not a rule for {bearer}.")
        return meaning

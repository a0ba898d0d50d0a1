"""From the words that players use to the qualities that the rules know."""

from collections.abc import Collection

from houserule.armies.vocabulary import Glossary, Wording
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
_GLOSSARY = Glossary(q.QUALITIES, SPELLINGS)
core_meaning = _GLOSSARY.meaning


class Vocabulary(Wording):
    def __init__(self, registered: Collection[str] | None) -> None:
        super().__init__(_GLOSSARY, registered)

    def of_model(self, word: str) -> tuple[str, ...]:
        return self.among(word, q.MODEL_QUALITIES, "a model. Put it in the type of one of the model's weapons")

    def of_gun(self, word: str) -> tuple[str, ...]:
        return self.among(word, q.GUN_QUALITIES, "a ranged weapon")

    def of_melee_weapon(self, word: str) -> tuple[str, ...]:
        return self.among(word, q.MELEE_QUALITIES, "a melee weapon")

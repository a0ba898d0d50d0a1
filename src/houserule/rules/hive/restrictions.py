"""What cannot be used inside a hive, and telling an army's owner so."""

import re
from collections.abc import Iterable

from houserule.engine.army import Army
from houserule.engine.rules import Rule, Target, rule
from houserule.rules.common.events import Announced
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Profile, UnitProfile
from houserule.rules.fifth.subjects import Shot, Strike

FROM_THE_SKY = "from-the-sky"
TELEPORTING = "teleporting"
TUNNELLING = "tunnelling"
_AIRBORNE = frozenset((FROM_THE_SKY, q.JUMP_INFANTRY, q.JET_PACK, q.JETBIKE, q.VEHICLE))
_OUTSIZED = re.compile(r"\b(fl[yi]ers?|super[- ]?heav(y|ies))\b", re.IGNORECASE)


def is_from_the_sky(model: Profile) -> bool:
    """Whether that is how it would deep strike. Lists seldom say, so its type does unless a word says otherwise."""
    return not _AIRBORNE.isdisjoint(model.qualities) and model.qualities.isdisjoint((TELEPORTING, TUNNELLING))


@rule("hive-restrictions", needs="hive-setup", removes=("smoke", "barrage"))
class HiveRestrictions(Rule):
    """No cover saves but from wrecks, no smoke or barrages, and no deep strike from the sky."""

    wreck_cover: Target = 4

    def cover_save(self, game: Battle, strike: Strike, usual: int) -> int:
        """Going to ground and stealth still improve the save that a wreck gives."""
        return usual if strike.cover < NO_SAVE else NO_SAVE

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        return 0 if q.BARRAGE in shot.weapon.qualities else usual

    def army_notices(self, game: Battle, army: Army[UnitProfile], usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, *_notices(army.units, army))

    def before_battle(self, game: Battle, nothing: None) -> None:
        for side, army in enumerate(game.setup.armies):
            for notice in _notices(game.state.musters[side].units, army):
                game.emit(Announced(self.id, f"{{side}}: {notice}", side))


def _notices(units: Iterable[UnitProfile], army: Army[UnitProfile]) -> list[str]:
    """Flyers and super-heavies are no types of 5th edition's, so they are known by what the army leaves unmodelled."""
    barrages, droppers = [], []
    for unit in units:
        models = dict.fromkeys(unit.models)
        weapons = [weapon for model in models for gun in model.guns for weapon in gun.modes]
        barrages += [f"{weapon.name} ({unit.name})" for weapon in weapons if q.BARRAGE in weapon.qualities]
        droppers += [unit.name for model in models if q.DEEP_STRIKE in model.qualities and is_from_the_sky(model)]
    outsized = [each.unit or each.what for each in army.unmodelled if _OUTSIZED.search(each.what)]
    return [
        f"{notice}: {', '.join(dict.fromkeys(names))}."
        for notice, names in (
            ("Barrage weapons cannot fire inside a hive", barrages),
            ("Nothing can deep strike into a hive from the sky", droppers),
            ("Flyers and super-heavies are best left out of a hive, where they play as ordinary units", outsized),
        )
        if names
    ]

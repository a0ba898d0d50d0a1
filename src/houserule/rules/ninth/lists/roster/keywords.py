"""Keywords and battlefield roles, which a roster mixes together as categories."""

from collections.abc import Iterable

from houserule.armies import spellings
from houserule.armies.roster_models import Model
from houserule.armies.roster_units import Unit
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists.schema import ROLES
from houserule.rules.ninth.profiles import Role

_ROLES = {spellings.singular(title): role for title, role in ROLES.items()} | {"lordsofwar": ROLES["Lord of War"]}
_NO_KEYWORDS = {*_ROLES, "noforceorgslot", "uncategorised", "configuration", "stratagem"}
_PLURALS = {f"{keyword}S": keyword for keyword in (q.BEAST, q.SWARM)}
_BODIES = q.FOOT | q.BIG | {"DRONE", "BIKER", "CAVALRY"}


def role_of(unit: Unit) -> Role:
    titles = (spellings.singular(each) for selection in unit.selection.walk() for each in selection.categories)
    return next((_ROLES[title] for title in titles if title in _ROLES), "transport" if unit.bought_for else "other")


def keyword(category: str) -> str:
    word = spellings.plain(category).upper().removeprefix("FACTION:").strip()
    return _PLURALS.get(word, word)


def keywords_of(model: Model) -> set[str]:
    own = _keywords([*model.categories, *(each for gear in model.gear for each in gear.categories)])
    inherited = _keywords(model.unit_categories)
    if model.master and own & _BODIES:
        shared = [*model.master.categories, *model.unit_categories]
        return own | _keywords(each for each in shared if each.casefold().startswith("faction"))
    if model.master:
        # An attendant with no keywords of its own is of its master's kind, but is no character.
        inherited |= _keywords(model.master.categories) - {q.CHARACTER, q.PSYKER, q.TRANSPORT}
    return own | (inherited - _BODIES if own & _BODIES else inherited)


def _keywords(categories: Iterable[str]) -> set[str]:
    return {keyword(each) for each in categories if spellings.singular(each) not in _NO_KEYWORDS} - {""}

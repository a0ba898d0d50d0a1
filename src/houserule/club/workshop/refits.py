"""A patch's `[[change]]` sections, which alter weapons and units before the game."""

from typing import Any, Literal

from houserule.club.workshop.blanks import model_qualities, weapon_qualities
from houserule.club.workshop.desk import Asked, Patch, Phrase, capital, one_line, slug, spoken, unused_id
from houserule.club.workshop.forms import Choice, explained
from houserule.club.workshop.manuscript import singular
from houserule.engine.errors import HouseruleError, unknown
from houserule.patches.written.headings import HEADING

_TARGETS = ("weapon", "unit", "model", "army", "armie")


class Refit(Asked):
    """`key` is a stat, `gains` or `loses`."""

    of: Literal["weapon", "unit"]
    which: Phrase
    key: Phrase
    value: Phrase


def refit_menus(patch: Patch) -> dict[str, dict[str, Any]]:
    words, lists = patch.words, patch.words.glossary.lists
    points = Choice("points", "points", "What a list pays for it.")
    menus = {
        "weapon": (explained(lists.weapon_stats), lists.more_weapon_words, weapon_qualities(words)),
        "unit": ([*explained(lists.model_stats), points], lists.more_model_words, model_qualities(words)),
    }
    return {
        of: {"stats": stats, "types": ["all", *types], "qualities": qualities if lists.requalify else []}
        for of, (stats, types, qualities) in menus.items()
    }


def add_refit(patch: Patch, refit: Refit) -> str:
    keys = [*(each.value for each in refit_menus(patch)[refit.of]["stats"]), "gains", "loses"]
    if refit.key not in keys:
        raise unknown("stat", refit.key, keys)
    if not (which := one_line(refit.which)):
        raise HouseruleError(f'say which {refit.of}s change: words from a name, a type, or "all".')
    name = unused_id(slug(f"{which} {refit.key}"), list(patch.rules.entries))
    manuscript = patch.manuscript()
    manuscript.put_section("change", None, {"id": name, refit.of: which, refit.key: one_line(refit.value)})
    return manuscript.text


def refit_sentence(table: dict[str, Any]) -> str:
    def told(value: Any) -> str:
        return " or ".join(map(str, value)) if isinstance(value, list) else str(value)

    unsaid = (*map(singular, HEADING), "summary", "description", *_TARGETS)
    whose = [f"{key} “{told(value)}”" for key, value in table.items() if singular(key) in _TARGETS]
    changes = [f"{spoken(key)} {told(value)}" for key, value in table.items() if singular(key) not in unsaid]
    return f"{capital(' of '.join(whose))}: {', '.join(changes)}."

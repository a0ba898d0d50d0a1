"""From a `[[claim]]` section to a claim."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from houserule.engine.claims import OF_A_LEVEL, Claim, Direction, Variant
from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Rulebook
from houserule.patches.claims import find_metric, is_file_name
from houserule.patches.written.headings import LONGEST_TEXT
from houserule.patches.written.phrases import as_word, one_of
from houserule.patches.written.sections import Section, read_id, read_settings, within

_SWITCHES = ("with", "without", "settings")
_CONDITIONS = ("tables", "missions", "armies", "bots")
KEYS = ("id", "text", "metric", "direction", "matters", "level", "against", *_SWITCHES, *_CONDITIONS)
_OTHER_NAMES = {
    **dict.fromkeys(("words", "description", "summary", "says"), "text"),
    **dict.fromkeys(("smallest", "smallest-change", "by", "at-least"), "matters"),
    "name": "id",
    "army": "armies",
    "set": "settings",
}
_DIRECTIONS = {
    **{word: word for word in get_args(Direction)},
    **dict.fromkeys(("increases", "rises", "higher", "more"), "up"),
    **dict.fromkeys(("decreases", "falls", "lower", "less", "fewer"), "down"),
    **dict.fromkeys(("same", "no-change"), "unchanged"),
    "changes": "changed",
    **dict.fromkeys(("over", "more-than", "greater-than", "higher-than"), "above"),
    **dict.fromkeys(("under", "less-than", "fewer-than", "lower-than"), "below"),
}
# A comma before three digits might be a decimal point or part of a thousand, so it is neither.
_NUMBER = re.compile(r"([-+]?(?:\d{1,7}(?:\.\d+|,(?!\d{3}\b)\d+)?|\.\d+)(?:e-\d\d?)?) ?(%?)")


def read_claim(table: Any, rules: Rulebook, file: str) -> Claim:
    section = Section(table, KEYS, _OTHER_NAMES)
    name = read_id(section, "games-are-shorter")
    claim = Claim(name, " ".join(section.text("text", longest=LONGEST_TEXT).split()) or name.replace("-", " "))
    if not section.text("metric"):
        if given := [key for key in KEYS[3:] if key in section]:
            raise HouseruleError(f'a claim with `{given[0]}` needs a `metric`, such as metric = "table_minutes".')
        return claim
    with within("metric"):
        metric, unit = find_metric(section.text("metric"), rules)
    direction, level = _read_direction(section, unit)
    matters, is_percentage = _read_number(section.raw("matters") if "matters" in section else 0, "matters")
    if "against" in section and direction in OF_A_LEVEL:
        raise HouseruleError(f"`{direction}` compares the figure with a `level`, so there can be no `against`.")
    kind, colon, army = metric.partition(":")
    return replace(
        claim,
        metric=kind + colon + _beside(file, army),
        direction=direction,
        matters=matters,
        level=level,
        is_relative=is_percentage and unit != "share",
        under=_read_switches(section),
        against=_read_against(section.raw("against"), file) if "against" in section else claim.against,
        tables=_names(section, "tables", file),
        missions=_names(section, "missions", file),
        armies=_names(section, "armies", file),
        bots=section.texts("bots"),
    )


def _read_direction(section: Section, unit: str) -> tuple[Any, float | None]:
    """With the level, which may follow it, as in "above 50%"."""
    if not section.text("direction"):
        raise HouseruleError(f"it needs a `direction`, which is one of: {', '.join(get_args(Direction))}.")
    word, typed = re.split(r"\s+(?:(?i:by)\s+)?(?=[-+.\d])|$", section.text("direction"), maxsplit=1)
    with within("direction"):
        direction = _DIRECTIONS.get(as_word(word)) or _DIRECTIONS.get(as_word(word) + "s")
        direction = direction or one_of("direction", word, get_args(Direction))
    if typed and direction not in OF_A_LEVEL:
        cause = f'how much goes in `matters`: direction = "{direction}" and matters = "{typed[:20]}".'
        raise HouseruleError(cause, place="direction")
    if typed and "level" in section:
        raise HouseruleError("the level is given twice, here and in `level`.", place="direction")
    if not typed and "level" not in section:
        return direction, None
    level, is_percentage = _read_number(typed or section.raw("level"), "level")
    if is_percentage and unit != "share":
        raise HouseruleError("this metric is not a share, so its level is a plain number.", place="level")
    return direction, level


def _read_number(value: object, place: str) -> tuple[float, bool]:
    """And whether it was a percentage."""
    found = _NUMBER.fullmatch(" ".join(str(value).split()))
    if not found:
        raise HouseruleError(f'this should be a number, such as 0.5 or "5%", not {str(value)[:60]!r}.', place=place)
    return float(found[1].replace(",", ".")) / (100 if found[2] else 1), bool(found[2])


def _read_switches(section: Section) -> Variant:
    settings = {f"{rule}.{name}": value for rule, name, value in read_settings(section.table("settings"))}
    return Variant(on=section.words("with"), off=section.words("without"), settings=settings)


def _read_against(value: object, file: str) -> Variant:
    if isinstance(value, str) and as_word(value) == "base":
        return Variant(base=True)
    with within("against"):
        if not isinstance(value, Mapping):
            raise HouseruleError('this is "base", or the same rules with switches, such as { without = "my-rule" }.')
        section = Section(value, (*_SWITCHES, "tables", "base"), {"set": "settings"})
        return replace(_read_switches(section), base=section.truth("base"), tables=_names(section, "tables", file))


def _names(section: Section, key: str, file: str) -> list[str]:
    texts = section.texts(key)
    names = [name.strip() for text in texts for name in ([text] if is_file_name(text) else text.split(","))]
    return [_beside(file, name) for name in names if name]


def _beside(file: str, name: str) -> str:
    """A file that a patch names is looked for from the patch's folder."""
    return posixpath.join(posixpath.dirname(file), name.replace("\\", "/")) if is_file_name(name) else name

"""A rule set's columns, and the header row that names them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from houserule.armies.forms import Form, keys_of
from houserule.armies.spellings import fold
from houserule.engine.adding import sum

Part = Literal["army", "unit", "model", "weapon"]

POINTS_EACH = "points each"

# The columns that every game has, beside the keys of its forms.
_OWN: dict[tuple[Part, str], tuple[str, ...]] = {
    ("army", "name"): ("Army", "Army name"),
    ("army", "game"): ("Game",),
    ("army", "notices"): ("Notices",),
    ("unit", "name"): ("Unit", "Units", "Unit name", "Squad"),
    ("unit", "points"): ("Pts", "Cost", "Points cost", "Unit points"),
    ("unit", "role"): ("Slot", "Battlefield role"),
    ("model", "name"): ("Model", "Model name"),
    ("model", "count"): ("Number", "No", "Qty", "Quantity", "Models", "#"),
    ("model", POINTS_EACH): ("Points each", "Points per model", "Pts per model", "Pts/model", "Cost per model", "PPM"),
    ("weapon", "name"): ("Weapon", "Weapon name"),
}
_EITHER_NAME = "name"
_REMARKS = ("note", "notes", "comment", "comments", "remarks")


class Column(NamedTuple):
    title: str
    keys: Mapping[Part, str]
    """The key that it fills for each part that it may speak of: S is both a model's and a weapon's."""

    @property
    def is_remark(self) -> bool:
        return fold(self.title) in _REMARKS


@dataclass(frozen=True)
class Layout:
    """What a rule set says of its spreadsheets. Every key of its three forms is a column."""

    unit: type[Form]
    model: type[Form]
    weapon: type[Form]
    usual: Sequence[str]
    """The keys that a template has, after the names, in order."""
    dashes: Collection[str]
    """The keys for which a dash is a value. Elsewhere it is an empty cell."""
    mounts: Collection[str] = ("weapons",)
    """The keys of a model that list its weapons."""
    ladders: Collection[str] = ()
    """The keys that take three falling numbers, such as 12/11/10, which a spreadsheet takes for a date."""

    @cached_property
    def lists(self) -> frozenset[str]:
        fields = [each for form in (self.model, self.weapon) for each in form.model_fields.items()]
        return frozenset(["notices", *(field.alias or name for name, field in fields if field.default == ())])

    @cached_property
    def titles(self) -> dict[str, dict[Part, str]]:
        """The keys that each title fills, by the title folded."""
        titles: dict[str, dict[Part, str]] = {}
        of_model = {field.alias or name for name, field in self.model.model_fields.items()}
        for word, key in keys_of(self.unit).items():
            if key not in ("name", "model", "profile"):
                titles[word] = {"model" if key in of_model else "unit": key}
        for word, key in keys_of(self.weapon).items():
            if key != "profile" and not word.startswith(_EITHER_NAME):
                titles.setdefault(word, {})["weapon"] = key
                titles[f"weapon{word}"] = {"weapon": key}
        # "Weapons" lists what a model carries. It is not short for "Weapon S".
        titles["weapons"] = {"model": "weapons"}
        for (part, key), words in _OWN.items():
            titles |= {fold(word): {part: key} for word in words}
        return titles | {_EITHER_NAME: {"model": "name", "weapon": "name"}}

    def header(self, cells: Sequence[object]) -> list[Column] | None:
        """The columns, if this row is a header."""
        written = [cell.strip() if isinstance(cell, str) else "" for cell in cells]
        if sum(map(bool, written)) < 3:
            return None
        columns = [Column(title, self._keys(title)) for title in written]
        known = [column.keys for column in columns if column.keys]
        if len(known) < 3 or not any({"name", "weapons"} & {*keys.values()} for keys in known):
            return None
        # A row of data that happens to hold a title or two has numbers as well.
        if any(re.fullmatch(r'\d+[+"]?', title) for title in written):
            return None
        if any(keys.keys() == {"weapon"} for keys in known) and not any(k.get("weapon") == "name" for k in known):
            renamed: dict[Part, str] = {"weapon": "name"}
            columns = [Column(title, renamed if fold(title) == "weapons" else keys) for title, keys in columns]
        return columns

    def _keys(self, title: str) -> Mapping[Part, str]:
        # As in "Range (inches)".
        bare = re.sub(r"[(\[].*", "", title[:60])
        return self.titles.get(fold(title[:60])) or self.titles.get(fold(bare), {})

"""A catalogue's models, as the first layer of keys under those of an army file."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from houserule.armies import spellings
from houserule.armies.battlescribe import RULE, Catalogue, Listing, read_catalogue
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError
from houserule.engine.files import validate
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.armoury import Armoury
from houserule.rules.fifth.lists.catalogue.bearers import Bearers, Outfit, is_armoured, is_model
from houserule.rules.fifth.lists.catalogue.prose import (
    Gift,
    excerpt,
    number_before,
    read_gift,
    sentences,
    unconditional,
)
from houserule.rules.fifth.lists.catalogue.weapons import is_gun, is_melee_weapon, read_weapons
from houserule.rules.fifth.lists.models import MOUNTS
from houserule.rules.fifth.lists.schema import ArmyForm, ProfileForm, Saves, UnitForm, WeaponForm
from houserule.rules.fifth.lists.words import Vocabulary
from houserule.rules.fifth.profiles import NO_SAVE

# From a column to a key. On a vehicle, S is the side armour.
_BODY = {key.casefold(): key for key in ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")} | {"save": "Sv"}
_ARMOURED = {"ws": "WS", "bs": "BS", "str": "S", "i": "I", "a": "A", "f": "front", "s": "side", "r": "rear"}
_ARMOURED_IN_FULL = _ARMOURED | {"s": "S", "front": "front", "side": "side", "rear": "rear"}
_VEHICLES_ONLY = {q.VEHICLE, q.WALKER, *q.VEHICLE_QUALITIES}
_BODIES_ONLY = {*q.UNIT_TYPES, q.CHARACTER} - {q.VEHICLE, q.WALKER, q.ARTILLERY}


class Issued(NamedTuple):
    layers: list[ProfileForm]
    shared: set[str]
    """Qualities that the model gives to its whole unit."""


class Stores:
    """The profiles of a catalogue, or of a roster, and what they make of a model."""

    def __init__(self, catalogue: Catalogue, own: Mapping[str, WeaponForm], vocabulary: Vocabulary) -> None:
        self.notices = catalogue.notices
        self.bearers = Bearers(catalogue)
        wargear = [each for each in catalogue.listings if not (is_model(each) or _is_weapon(each) or _is_hold(each))]
        # Where a profile and a rule share a name, the profile is the one with the numbers.
        wargear.sort(key=lambda each: each.kind == RULE)
        self._wargear = {each.name: each for each in reversed(wargear)}
        self._holds = {each.name: each for each in reversed(catalogue.listings) if _is_hold(each)}
        self.armoury = Armoury(own, read_weapons(catalogue, vocabulary), vocabulary, list(self._wargear))

    def issue(self, name: str | None, unit: UnitForm, layers: Sequence[ProfileForm], mates: Sequence[str]) -> Issued:
        """The file's layers for a model, over what the catalogue says of `name` and of the wargear that they list."""
        layers, bought = self._take_wargear(layers)
        outfit = self.bearers.outfit(name, unit.name, unit.entry, mates) if name else None
        return self.equip(outfit, unit, layers, bought)

    def equip(
        self, outfit: Outfit | None, unit: UnitForm, layers: Sequence[ProfileForm], bought: list[Listing]
    ) -> Issued:
        keys: dict[str, Any] = {"unmodelled": list(outfit.notes) if outfit else []}
        listings = bought
        if outfit:
            keys |= _stat_line(outfit.profile, layers, keys["unmodelled"])
            arms_listed = any(getattr(layer, key) for layer in layers for key in MOUNTS)
            listings = [*outfit.fixed, *([] if arms_listed else outfit.usual), *bought]
        layers, listings = _go_without(layers, listings)
        if outfit:
            listings += self._implied(outfit, keys)
        gifts = [read_gift(each) for each in listings if not (_is_weapon(each) or _is_hold(each))]
        armoured = "front" in keys or any(layer.armour or layer.front for layer in layers)
        keys["rules"] = _qualities(gifts, keys, unit, layers, armoured=armoured)
        keys["unmodelled"] += [gift.note for gift in gifts if gift.note]
        if armoured:
            keys |= _hold([each for each in listings if _is_hold(each)], gifts, keys["unmodelled"])
        keys["weapons"] = self._weapons(listings, layers, keys, armoured=armoured)
        base = validate(ProfileForm, keys)
        shared = {quality for gift in gifts for quality in gift.shared}
        return Issued([base, *layers] if armoured else _with_saves([base, *layers], gifts), shared)

    def _take_wargear(self, layers: Sequence[ProfileForm]) -> tuple[list[ProfileForm], list[Listing]]:
        rest, bought = [], []
        for layer in layers:
            known = {
                word: spellings.match(word, self._wargear) for word in layer.wargear if not self.armoury.find(word)
            }
            bought += [self._wargear[name] for name in known.values() if name]
            rest.append(layer.model_copy(update={"wargear": tuple(w for w in layer.wargear if not known.get(w))}))
        return rest, bought

    def _implied(self, outfit: Outfit, keys: dict[str, Any]) -> list[Listing]:
        """What a catalogue names after a model and does not link to it: its hold, and the armour that it wears."""
        name = outfit.profile.name
        if is_armoured(outfit.profile):
            hold = None if any(map(_is_hold, outfit.fixed)) else spellings.match(name, self._holds)
            return [self._holds[hold]] if hold else []
        save = str(keys.get("Sv", ""))
        suits = [
            self._wargear[suit] for word in name.split() if (suit := spellings.match(f"{word} armour", self._wargear))
        ]
        worn = [suit for suit in suits if save.startswith(str(read_gift(suit).save))]
        if "*" in outfit.profile.prose and not worn:
            keys["unmodelled"].append(f"{name}: the footnote (*) to its profile")
        return worn

    def _weapons(
        self, listings: Sequence[Listing], layers: Sequence[ProfileForm], keys: dict[str, Any], *, armoured: bool
    ) -> list[str]:
        """The catalogue's guns unless the file lists guns, and likewise its melee weapons."""
        written = [word for layer in layers for key in (*MOUNTS, "wargear") for word in getattr(layer, key)]
        found = [self.armoury.find(word) or self.armoury.find(spellings.copies(word)[1]) for word in written]
        replaced = {arms.modes[0].type == "melee" for arms in found if arms}
        artillery = q.ARTILLERY in keys["rules"]
        carried = Counter[str]()
        for name in dict.fromkeys(each.name for each in listings if _is_weapon(each)):
            count = max(
                sum(each.name == name and test(each) for each in listings) for test in (is_gun, is_melee_weapon)
            )
            stem = name.partition("(")[0].strip()
            is_mode = any(each.name != name and each.name.startswith(f"{stem} (") for each in listings)
            try:
                arms = self.armoury.take(stem if is_mode else name)
            except HouseruleError as error:
                keys["unmodelled"].append(f"{name}, which cannot be played as listed: {error.cause}")
                continue
            kind = arms.modes[0].type
            # One entry often holds both a gun and its crew.
            if (kind == "melee") not in replaced and not (artillery and armoured == (kind in ("melee", "pistol"))):
                carried[arms.name] = count
        if carried and armoured and not artillery and "WS" not in keys:
            keys["unmodelled"].append("where its guns are mounted: all fire all round")
        return list(carried.elements())


class Codex(Stores):
    """The catalogue that an army file names."""

    def __init__(self, path: Path, game_system: Path | None, army: ArmyForm, vocabulary: Vocabulary) -> None:
        catalogue = read_catalogue(path, game_system)
        if not any(is_model(each) or is_gun(each) for each in catalogue.listings) or any(
            {"m", "ws"} <= each.values.keys() for each in catalogue.listings
        ):
            game = f" It is for {catalogue.game!r}." if catalogue.game else ""
            raise HouseruleError(f"this catalogue has no 5th edition profiles.{game}", file=str(path))
        super().__init__(catalogue, army.weapons, vocabulary)


def _is_weapon(listing: Listing) -> bool:
    return is_gun(listing) or is_melee_weapon(listing)


def _is_hold(listing: Listing) -> bool:
    return "capacity" in listing.values


def _go_without(layers: Sequence[ProfileForm], listings: list[Listing]) -> tuple[list[ProfileForm], list[Listing]]:
    names = [each.name for each in listings]
    dropped = {word: spellings.match(word, names) for layer in layers for word in layer.without}
    rest = [each.model_copy(update={"without": tuple(w for w in each.without if not dropped[w])}) for each in layers]
    return rest, [each for each in listings if each.name not in dropped.values()]


def _stat_line(profile: Listing, layers: Sequence[ProfileForm], notes: list[str]) -> dict[str, Any]:
    columns = _BODY if not is_armoured(profile) else _ARMOURED_IN_FULL if "side" in profile.values else _ARMOURED
    keys: dict[str, Any] = {}
    for column, written in profile.values.items():
        key, value = columns.get(column), written.replace("*", "")
        if not key:
            notes += [] if spellings.is_blank(written) else [f"{profile.name}: {column} {excerpt(written)}"]
            continue
        if key == "Ld" and value.endswith("+"):
            notes.append(f"{profile.name}: Ld {value} is played as {(value := value.rstrip('+'))}")
        try:
            validate(ProfileForm, {key: value})
            keys[key] = value
        except HouseruleError:
            field = next(name for name, info in ProfileForm.model_fields.items() if key in (name, info.alias))
            if not any(getattr(layer, field) is not None or layer.armour for layer in layers):
                cause = f"the catalogue gives {key} as {excerpt(written)!r}, which cannot be played."
                raise HouseruleError(f"{cause} Write your own `{key}` here.") from None
    return keys


def _qualities(
    gifts: Sequence[Gift], keys: dict[str, Any], unit: UnitForm, layers: Sequence[ProfileForm], *, armoured: bool
) -> list[str]:
    qualities = {quality for gift in gifts for quality in gift.qualities}
    if armoured and "WS" in keys:
        qualities.add(q.WALKER)
    if any(layer.type for layer in layers):
        qualities -= {*q.UNIT_TYPES, q.TANK, q.FAST, q.SKIMMER, q.OPEN_TOPPED}
    if q.CHARACTER in qualities and unit.model_count > 1:
        qualities.remove(q.CHARACTER)
        keys["unmodelled"].append("Independent Character, for a model listed within a squad")
    if armoured and q.ARTILLERY in qualities:
        return [q.ARTILLERY]
    unfit = qualities & (_BODIES_ONLY if armoured else _VEHICLES_ONLY)
    keys["unmodelled"] += sorted(unfit)
    return sorted(qualities - unfit)


def _with_saves(layers: list[ProfileForm], gifts: Sequence[Gift]) -> list[ProfileForm]:
    """Wargear improves the catalogue's saves, or the file's for a model of its own. The file's keys overrule it."""
    base = layers[0]
    stated = base.save or next((layer.save for layer in reversed(layers) if layer.save), None)
    if not stated:
        return layers
    armour = min([stated.armour, *(gift.save for gift in gifts)])
    wards = [armour if gift.save_is_invulnerable else gift.invulnerable for gift in gifts]
    saves = Saves(armour, min([stated.invulnerable, NO_SAVE, *wards]))
    if base.save:
        return [base.model_copy(update={"save": saves}), *layers[1:]]
    own = [layer.invulnerable for layer in layers if layer.invulnerable]
    return [*layers, validate(ProfileForm, {"invulnerable": own[-1]} if own else {}).model_copy(update={"save": saves})]


def _hold(holds: Sequence[Listing], gifts: Sequence[Gift], notes: list[str]) -> dict[str, Any]:
    if not holds:
        return {"capacity": capacity} if (capacity := max((gift.capacity for gift in gifts), default=0)) else {}
    values = holds[0].values
    found = re.match(r"(\d{1,3})(?: models?)?\.? ?(.*)", values["capacity"], re.IGNORECASE)
    capacity = int(found[1]) if found else number_before("models", values["capacity"]) or 0
    if not found or found[2]:
        notes.append(f"transport capacity: {excerpt(found[2] if found else values['capacity'])}")
    keys: dict[str, Any] = {"capacity": capacity}
    for column in ("accesspoints", "firepoints"):
        written = values.get(column, "")
        always = " ".join(map(unconditional, sentences(written)))
        doors = [door for door in ("front", "side", "rear") if door in always]
        points = int(always) if re.fullmatch(r"\d\d?", always) else number_before("model|fire point", always)
        if column == "accesspoints" and doors:
            keys["doors"] = doors
        elif column == "firepoints" and points is not None:
            keys["fire-points"] = points
        elif not spellings.is_blank(written.rstrip(".")):
            notes.append(f"doors or fire points: {excerpt(written)}")
    return keys

"""A roster with the old stat line, of 3rd to 7th edition, read as a 5th edition army."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from houserule.armies import spellings
from houserule.armies.battlescribe import RULE, Catalogue, Listing
from houserule.armies.documents import WHOLE_ARMY
from houserule.armies.forms import at
from houserule.armies.roster import Selection, open_roster
from houserule.armies.roster_gear import Columns
from houserule.armies.roster_models import Model
from houserule.armies.roster_units import Unit, muster
from houserule.engine.army import Unmodelled
from houserule.engine.errors import HouseruleError
from houserule.engine.files import validate
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.catalogue.bearers import Outfit, is_armoured, is_model
from houserule.rules.fifth.lists.catalogue.codex import Stores
from houserule.rules.fifth.lists.document import write_document
from houserule.rules.fifth.lists.models import Outfitter
from houserule.rules.fifth.lists.roster_weapons import carried, is_statted_melee, melee_form, weapon_kind
from houserule.rules.fifth.lists.schema import ROLES, ProfileForm, UnitForm
from houserule.rules.fifth.lists.units import attach, chart_notices, form_up
from houserule.rules.fifth.lists.words import Vocabulary, core_meaning
from houserule.rules.fifth.profiles import Role, UnitProfile

EDITIONS = (0, 3, 4, 5, 6, 7)
"""0 is for the early data files, whose name gave no edition."""

_TYPE_COLUMNS = ("unittype", "type")
_ORDINARY = {"WS": "3", "BS": "3", "S": "3", "T": "4", "W": "1", "I": "3", "A": "1", "Ld": "7", "Sv": "-", "Save": "-"}
_ORDINARY_HULL = {"WS": "3", "BS": "3", "I": "3", "A": "1", "front": "10", "side": "10", "rear": "10"}


def read_roster(path: Path, qualities: Collection[str]) -> dict[str, Any]:
    """The army's document, for `load_army`."""
    roster = open_roster(path)
    if roster.game.edition not in EDITIONS:
        raise roster.game.refusal("these rules are for 5th edition", str(path))
    found = muster(roster, Columns(is_model, weapon_kind), _is_vehicle)
    kits = {model: _kit(model) for unit in found.units for model in unit.models}
    listings = list(dict.fromkeys(each for kit in kits.values() for each in kit))
    vocabulary = Vocabulary(qualities)
    catalogue = Catalogue(roster.name, roster.game.name, [it for it in listings if not is_statted_melee(it)], [], [])
    stores = Stores(catalogue, {it.name: melee_form(it) for it in listings if is_statted_melee(it)}, vocabulary)
    units = []
    unmodelled = [Unmodelled(WHOLE_ARMY, rule) for rule in found.army_rules]
    for unit in found.units:
        with at(f'unit "{unit.name}"'):
            profile, notes = _unit(unit, kits, stores, vocabulary)
        units.append(profile)
        unmodelled += [Unmodelled(unit.name, note) for note in dict.fromkeys(notes)]
    seated = attach(_with_rides(found.units, units))
    notices = [*found.notices, *(chart_notices(seated) if seated else ())]
    if roster.game.edition != 5:
        notices.insert(0, f"This roster is for {roster.game.name}. Its stats and points are played under 5th edition.")
    return write_document(roster.name, seated, unmodelled, notices)


def _is_vehicle(selection: Selection) -> bool:
    """Whether this is a squad's transport. A gun that is listed with its crew is not."""
    said = " ".join(f"{each.kind} {each.prose}" for each in selection.listings).casefold()
    has_hold = "transport" in said or any("capacity" in each.values for each in selection.listings)
    return any(map(is_armoured, selection.listings)) and (has_hold or selection.kind == "unit")


def _kit(model: Model) -> list[Listing]:
    kit: list[Listing] = []
    for gear in model.gear:
        kit += carried(gear) if gear.kind else gear.listings or [Listing(gear.name, RULE, {})]
    return kit


def _unit(
    unit: Unit, kits: dict[Model, list[Listing]], stores: Stores, vocabulary: Vocabulary
) -> tuple[UnitProfile, list[str]]:
    notes = list(unit.notes)
    role = _role(unit, notes)
    form = validate(UnitForm, {"name": unit.name, "role": role, "points": unit.points, "count": len(unit.models)})
    alike = Counter((model.name, model.lines[0], *model.gear) for model in unit.models)
    examples = {(model.name, model.lines[0], *model.gear): model for model in unit.models}
    is_mixed = len({is_armoured(model.lines[0]) for model in unit.models}) > 1
    issued = []
    for model in examples.values():
        line = model.lines[0]
        types = [q.ARTILLERY] if is_mixed and is_armoured(line) else _types(line, notes)
        kit = [*kits[model], *(Listing(each, RULE, {}) for each in types)]
        with at(f'model "{model.name}"'):
            issued.append(stores.equip(Outfit(_playable(line, notes), kit, [], []), form, [], []))
    shared = validate(ProfileForm, {"rules": sorted({quality for each in issued for quality in each.shared})})
    outfitter = Outfitter(stores.armoury, vocabulary)
    entries = []
    for (likeness, model), each in zip(examples.items(), issued, strict=True):
        with at(f'model "{model.name}"'):
            profile, own = outfitter.make(model.name, [shared, *each.layers])
        entries.append((profile, alike[likeness]))
        notes += own
    if role == "transport" and not entries[0][0].hold:
        role = "heavy"
        notes.append("its passengers, since the roster gives no capacity")
    return UnitProfile(unit.name, role, form.points, form_up(entries, role), "", ""), notes


def _role(unit: Unit, notes: list[str]) -> Role:
    if unit.bought_for:
        return "transport"
    for category in unit.selection.categories:
        if known := spellings.match(category, ROLES):
            return ROLES[known]
    notes.append("its place outside the force chart: it is played as Elites")
    return "elites"


def _types(line: Listing, notes: list[str]) -> list[str]:
    """The unit types in "Jump Infantry (Character)" or "Vehicle (Heavy, Tank)"."""
    written = ",".join(line.values.get(column, "") for column in _TYPE_COLUMNS)
    types: list[str] = []
    for word in filter(None, map(str.strip, re.split(r"[,()]", written))):
        meaning = core_meaning(word) or core_meaning(f"{word} infantry")
        # From 6th edition a sergeant is a "Character" too. An independent one has the rule as well.
        if spellings.fold(word) in ("character", "infantry", "transport") or spellings.is_blank(word):
            continue
        if meaning is None:
            notes.append(f"{line.name}: the unit type {word}")
        types += meaning or [q.MONSTROUS] * ("monstrous" in word.casefold())
    return types


def _playable(line: Listing, notes: list[str]) -> Listing:
    """The stat line with an ordinary value for each that cannot be played, since a roster cannot be corrected."""
    values = {column: value for column, value in line.values.items() if column not in _TYPE_COLUMNS}
    for key, ordinary in (_ORDINARY_HULL if is_armoured(line) else _ORDINARY).items():
        written = values.get(key.casefold())
        if written is None:
            continue
        try:
            validate(ProfileForm, {key: written.replace("*", "").removesuffix("+" if key == "Ld" else "")})
        except HouseruleError:
            values[key.casefold()] = ordinary
            notes.append(f"{line.name}: {key} {written[:20] or '(blank)'} is played as {ordinary}")
    return Listing(line.name, line.kind, values)


def _with_rides(found: Sequence[Unit], units: Sequence[UnitProfile]) -> list[UnitProfile]:
    """Each squad starts in the transport that was bought for it, if it fits."""
    rides = {}
    for listed, transport in zip(found, units, strict=True):
        hold = transport.models[0].hold
        if hold and listed.bought_for and len(listed.bought_for.models) <= hold.capacity:
            rides[listed.bought_for.name] = transport.name
    return [
        unit
        if any(model.qualities & {*q.UNIT_TYPES} for model in unit.models)
        else replace(unit, rides_in=rides.get(unit.name, ""))
        for unit in units
    ]

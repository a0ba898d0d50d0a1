"""From an army file, or a saved document, to an army."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from houserule.armies import spellings
from houserule.armies.documents import WHOLE_ARMY
from houserule.armies.forms import at
from houserule.armies.own_rules import with_rules, without_rules
from houserule.armies.roster import is_roster
from houserule.armies.schema import MOST_MODELS_IN_UNIT, check_numbers
from houserule.armies.vocabulary import Wording
from houserule.engine.army import Army, Unmodelled
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import validate
from houserule.rules.ninth.lists.abilities import GLOSSARY
from houserule.rules.ninth.lists.armoury import Armoury
from houserule.rules.ninth.lists.document import write_document
from houserule.rules.ninth.lists.files import FILES
from houserule.rules.ninth.lists.models import Outfitter, misspelt_keywords
from houserule.rules.ninth.lists.rides import seat
from houserule.rules.ninth.lists.schema import GAME, ArmyForm, ModelForm, ProfileForm, UnitForm
from houserule.rules.ninth.profiles import Profile, UnitProfile


def read_file(path: Path, qualities: Collection[str]) -> Army[UnitProfile]:
    if is_roster(path):
        from houserule.rules.ninth.lists.roster import read_roster

        with at(file=str(path)):
            return read_document(read_roster(path))
    with FILES.opened(path) as data:
        form = _checked(data)
        units, unmodelled = _Muster(form, Wording(GLOSSARY, qualities)).units()
        keywords = {keyword for unit in units for model in unit.models for keyword in model.keywords}
        notices = list(dict.fromkeys([*form.notices, *misspelt_keywords(keywords)]))
        # By way of the document, so that a game played from a file and one resumed from a save cannot differ.
        return read_document(with_rules(write_document(form.name or path.stem, units, unmodelled, notices), data))


def read_document(document: Mapping[str, Any]) -> Army[UnitProfile]:
    # A roster may be empty, and is still shown.
    form = _checked(document, may_be_empty=True)
    if not form.name:
        raise HouseruleError("a saved army has a name.")
    units, unmodelled = _Muster(form, Wording(GLOSSARY, None)).units()
    return Army(form.name, GAME, units, document, unmodelled, form.notices)


def _checked(data: object, *, may_be_empty: bool = False) -> ArmyForm:
    FILES.check_game(data)
    form = validate(ArmyForm, without_rules(data))
    if form.units or not may_be_empty:
        check_numbers([unit.model_count for unit in form.units])
    return form


class _Muster:
    def __init__(self, form: ArmyForm, wording: Wording) -> None:
        self._form = form
        self._outfitter = Outfitter(Armoury(form.weapons, wording), wording, form.keywords)

    def units(self) -> tuple[tuple[UnitProfile, ...], tuple[Unmodelled, ...]]:
        made = []
        for entry in self._form.units:
            with at(f'unit "{entry.name}"'):
                made.append(self._unit(entry))
        units, faults = seat([unit for unit, _ in made])
        if faults:
            raise faults[0]
        notes = [Unmodelled(WHOLE_ARMY, note) for note in self._form.unmodelled]
        notes += [Unmodelled(unit.name, note) for unit, (_, own) in zip(units, made, strict=True) for note in own]
        return units, tuple(dict.fromkeys(notes))

    def _unit(self, entry: UnitForm) -> tuple[UnitProfile, list[str]]:
        if entry.model_count > MOST_MODELS_IN_UNIT:
            raise HouseruleError(f"a unit has at most {MOST_MODELS_IN_UNIT} models.")
        if entry.models and entry.count not in (None, entry.model_count):
            raise HouseruleError(
                f"this says {entry.count}, and its models add up to {entry.model_count}.", place="count"
            )
        alike: dict[Hashable, Profile] = {}
        models: list[Profile] = []
        notes: list[str] = []
        for number, line in enumerate(entry.models or [ModelForm()], 1):
            place = f'model "{line.name}"' if line.name else f"model {number}"
            with at(place if entry.models else ""):
                name = line.name or line.profile or (entry.model_count > 1 and entry.profile) or entry.name
                named = line.profile if entry.models else entry.profile
                model, own = self._outfitter.make(name, [*self._profiles(name, named, entry), entry, line])
            model = alike.setdefault(tuple(getattr(model, each.name) for each in fields(model)), model)
            models += [model] * ((line.count if entry.models else entry.count) or 1)
            notes += own
        ride = entry.transport or ""
        return UnitProfile(entry.name, entry.role, entry.points, tuple(models), entry.power_rating, ride), notes

    def _profiles(self, name: str, named: str | None, entry: UnitForm) -> list[ProfileForm]:
        """The line under [profiles] that a model starts from, after any that this starts from in turn."""
        profiles = self._form.profiles
        wanted = named or spellings.match(name, profiles) or entry.profile
        chain: list[str] = []
        while wanted:
            known = spellings.match(wanted, profiles)
            if not known:
                raise unknown("profile", wanted, profiles)
            if known in chain:
                raise HouseruleError(f"the profile {known!r} starts from itself.")
            chain.append(known)
            wanted = profiles[known].profile
        return [profiles[each] for each in reversed(chain)]

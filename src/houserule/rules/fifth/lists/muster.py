"""From an army file, or a saved document, to an army."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.engine.army import Army, Unmodelled
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import read_toml, validate
from houserule.rules.fifth.lists.armoury import Armoury
from houserule.rules.fifth.lists.document import WHOLE_ARMY, write_document
from houserule.rules.fifth.lists.models import Outfitter
from houserule.rules.fifth.lists.schema import MOST_MODELS, MOST_UNITS, ArmyForm, ModelForm, ProfileForm, UnitForm
from houserule.rules.fifth.lists.units import attach, chart_notices, form_up
from houserule.rules.fifth.lists.words import Vocabulary
from houserule.rules.fifth.profiles import UnitProfile

GAME = "fifth"


def read_file(path: Path, qualities: Collection[str]) -> Army[UnitProfile]:
    with at(file=str(path)):
        form = _checked(read_toml(path))
        units, unmodelled = _Muster(form, Vocabulary(qualities)).units()
        notices = dict.fromkeys([*form.notices, *chart_notices(units)])
        name = form.name or spellings.title(path.stem[: spellings.MOST_LETTERS])
        # By way of the document, so that a game played from a file and one resumed from a save cannot differ.
        return read_document(write_document(name, units, unmodelled, list(notices)))


def read_document(document: Mapping[str, Any]) -> Army[UnitProfile]:
    form = _checked(document)
    if form.catalogue or not form.name:
        raise HouseruleError("a saved army has a name, and names no catalogue.")
    units, unmodelled = _Muster(form, Vocabulary(None)).units()
    return Army(form.name, GAME, units, document, unmodelled, form.notices)


def _checked(data: object) -> ArmyForm:
    form = validate(ArmyForm, data)
    if spellings.fold(form.game) not in (GAME, "5", "5e", "5th", "5thedition"):
        raise HouseruleError(f"this army is for {form.game!r}, and these rules are for {GAME!r}.", place="game")
    if not form.units:
        raise HouseruleError("the army has no units. Start each with a line that reads [[unit]].")
    models = sum(sum(model.count or 1 for model in unit.models) or unit.count or 1 for unit in form.units)
    if len(form.units) > MOST_UNITS or models > MOST_MODELS:
        raise HouseruleError(f"an army has at most {MOST_UNITS} units and {MOST_MODELS:,} models.")
    return form


class _Muster:
    def __init__(self, form: ArmyForm, vocabulary: Vocabulary) -> None:
        self._form = form
        self._armoury = Armoury(form.weapons, {}, vocabulary)
        self._outfitter = Outfitter(self._armoury, vocabulary)

    def units(self) -> tuple[tuple[UnitProfile, ...], tuple[Unmodelled, ...]]:
        for name in self._form.weapons:
            self._armoury.take(name)
        made = []
        for form in self._form.units:
            with at(f'unit "{form.name}"'):
                made.append(self._unit(form))
        units = attach([unit for unit, _ in made])
        unmodelled = [Unmodelled(WHOLE_ARMY, what) for what in self._form.unmodelled]
        unmodelled += [
            Unmodelled(unit.name, what) for unit, (_, notes) in zip(units, made, strict=True) for what in notes
        ]
        return units, tuple(dict.fromkeys(unmodelled))

    def _unit(self, unit: UnitForm) -> tuple[UnitProfile, list[str]]:
        if unit.models and unit.count:
            raise HouseruleError("a unit with [[unit.model]] entries has no `count`. Give each entry its own.")
        entries, unmodelled = [], []
        for entry in unit.models or [ModelForm().model_copy(update={"count": unit.count})]:
            squad = unit.models or (unit.count or 1) > 1
            name = entry.name or entry.profile or (squad and unit.profile) or unit.name
            with at(f'model "{name}"' if unit.models else ""):
                layers = [*self._profile(name, unit, entry), unit, entry]
                model, notes = self._outfitter.make(name, layers)
            entries.append((model, entry.count or 1))
            unmodelled += notes
        models = form_up(entries, unit.role)
        return UnitProfile(
            unit.name, unit.role, unit.points, models, unit.transport or "", unit.joins or ""
        ), unmodelled

    def _profile(self, name: str, unit: UnitForm, entry: ModelForm) -> Sequence[ProfileForm]:
        profiles = self._form.profiles
        wanted = entry.profile or (name if entry.name and spellings.match(name, profiles) else unit.profile or name)
        if known := spellings.match(wanted, profiles):
            return [profiles[known]]
        stated = any(layer.toughness or layer.armour or layer.front for layer in (unit, entry))
        if entry.profile or unit.profile or (profiles and not stated):
            raise unknown("profile", wanted, profiles)
        return []

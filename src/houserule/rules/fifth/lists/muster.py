"""From an army file, or a saved document, to an army."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from houserule.armies import spellings
from houserule.armies.documents import WHOLE_ARMY
from houserule.armies.finding import find_beside
from houserule.armies.forms import at
from houserule.armies.own_rules import with_rules, without_rules
from houserule.armies.roster import is_roster
from houserule.armies.schema import check_numbers
from houserule.engine.army import Army, Unmodelled
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import validate
from houserule.rules.fifth.lists.armoury import Armoury
from houserule.rules.fifth.lists.document import write_document
from houserule.rules.fifth.lists.files import FILES
from houserule.rules.fifth.lists.models import Outfitter
from houserule.rules.fifth.lists.roster import read_roster
from houserule.rules.fifth.lists.schema import GAME, ArmyForm, ModelForm, ProfileForm, UnitForm
from houserule.rules.fifth.lists.units import attach, chart_notices, form_up
from houserule.rules.fifth.lists.words import Vocabulary
from houserule.rules.fifth.profiles import UnitProfile

if TYPE_CHECKING:
    from houserule.rules.fifth.lists.catalogue.codex import Codex


class _Source(NamedTuple):
    """Where a model's keys come from: the catalogue's model of this name, if any, and then the file's layers."""

    listed: str | None
    layers: list[ProfileForm]


def read_file(path: Path, qualities: Collection[str]) -> Army[UnitProfile]:
    with at(file=str(path)):
        if path.suffix.casefold() in (".cat", ".catz", ".gst", ".gstz"):
            raise HouseruleError('a catalogue is not an army. Name it in an army file, as in catalogue = "orks.cat".')
        if is_roster(path):
            return read_document(read_roster(path, qualities))
    with FILES.opened(path) as data:
        form = _checked(data)
        vocabulary = Vocabulary(qualities)
        codex = _open_codex(form, path, vocabulary)
        units, unmodelled = _Muster(form, vocabulary, codex).units()
        notices = dict.fromkeys([*form.notices, *(codex.notices if codex else ()), *chart_notices(units)])
        name = form.name or spellings.title(path.stem[: spellings.MOST_LETTERS])
        # By way of the document, so that a game played from a file and one resumed from a save cannot differ.
        return read_document(with_rules(write_document(name, units, unmodelled, list(notices)), data))


def read_document(document: Mapping[str, Any]) -> Army[UnitProfile]:
    form = _checked(document)
    if form.catalogue or not form.name:
        raise HouseruleError("a saved army has a name, and names no catalogue.")
    units, unmodelled = _Muster(form, Vocabulary(None)).units()
    return Army(form.name, GAME, units, document, unmodelled, form.notices)


def _open_codex(form: ArmyForm, path: Path, vocabulary: Vocabulary) -> "Codex | None":
    if not form.catalogue:
        if form.game_system:
            raise HouseruleError("`game-system` goes with a `catalogue`, and this army names none.")
        return None
    from houserule.rules.fifth.lists.catalogue.codex import Codex

    game_system = find_beside(form.game_system, path) if form.game_system else None
    return Codex(find_beside(form.catalogue, path), game_system, form, vocabulary)


def _checked(data: object) -> ArmyForm:
    FILES.check_game(data)
    form = validate(ArmyForm, without_rules(data))
    check_numbers([unit.model_count for unit in form.units])
    return form


class _Muster:
    def __init__(self, form: ArmyForm, vocabulary: Vocabulary, codex: "Codex | None" = None) -> None:
        self._form = form
        self._codex = codex
        self._armoury = codex.armoury if codex else Armoury(form.weapons, {}, vocabulary)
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
        for unit, (_, notes) in zip(units, made, strict=True):
            unmodelled += [Unmodelled(unit.name, what) for what in notes]
        return units, tuple(dict.fromkeys(unmodelled))

    def _unit(self, unit: UnitForm) -> tuple[UnitProfile, list[str]]:
        if unit.models and unit.count:
            raise HouseruleError("a unit with [[unit.model]] entries has no `count`. Give each entry its own.")
        if unit.entry and not self._codex:
            raise HouseruleError("`entry` is a unit's name in a catalogue, and this army names no `catalogue`.")
        entries = unit.models or [ModelForm().model_copy(update={"count": unit.count})]
        stand_in = (unit.model_count > 1 and unit.profile) or unit.name
        names = [entry.name or entry.profile or stand_in for entry in entries]
        places = [f'model "{name}"' if unit.models else "" for name in names]
        sources = []
        for entry, name, place in zip(entries, names, places, strict=True):
            with at(place):
                sources.append(self._source(name, unit, entry))
        layered = [source.layers for source in sources]
        if self._codex:
            mates = [source.listed for source in sources if source.listed]
            issued = []
            for source, place in zip(sources, places, strict=True):
                with at(place):
                    issued.append(self._codex.issue(source.listed, unit, source.layers, mates))
            shared = tuple(sorted({quality for each in issued for quality in each.shared}))
            layered = [[ProfileForm().model_copy(update={"rules": shared}), *each.layers] for each in issued]
        models, unmodelled = [], []
        for entry, name, place, layers in zip(entries, names, places, layered, strict=True):
            with at(place):
                model, notes = self._outfitter.make(name, layers)
            models.append((model, entry.count or 1))
            unmodelled += notes
        formed = form_up(models, unit.role)
        return UnitProfile(
            unit.name, unit.role, unit.points, formed, unit.transport or "", unit.joins or ""
        ), unmodelled

    def _source(self, name: str, unit: UnitForm, entry: ModelForm) -> _Source:
        profiles = dict(self._form.profiles)
        by_name = entry.name and (spellings.match(name, profiles) or self._is_listed(name))
        asked = entry.profile or (None if by_name else unit.profile)
        wanted = asked or name
        layers: list[ProfileForm] = [unit, entry]
        # A profile may start from another, or from the catalogue's of its own name.
        while known := spellings.match(wanted, profiles):
            layers.insert(0, profiles.pop(known))
            asked = layers[0].profile
            wanted = asked or known
        if self._is_listed(wanted):
            return _Source(wanted, layers)
        choices = [*profiles, *(self._codex.bearers.names if self._codex else ())]
        stated = any(layer.toughness or layer.armour or layer.front for layer in layers)
        if asked or (choices and not stated and len(layers) == 2):
            raise unknown("profile", wanted, choices)
        return _Source(None, layers)

    def _is_listed(self, name: str) -> bool:
        return bool(self._codex and self._codex.bearers.named(name))

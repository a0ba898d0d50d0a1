"""An army's weapons, found by name. Each is made once, and shared by all who carry it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.fifth.lists.schema import WeaponForm
from houserule.rules.fifth.lists.weapons import CORE_WEAPONS, make_weapon
from houserule.rules.fifth.lists.words import Vocabulary
from houserule.rules.fifth.profiles import Weapon


class Arms(NamedTuple):
    """What a name in a model's list of weapons stands for: a melee weapon, or a gun's modes."""

    name: str
    modes: tuple[Weapon, ...]
    unmodelled: tuple[str, ...]


class Armoury:
    """The file's own weapons come first, then the catalogue's, then the rulebook's."""

    def __init__(
        self,
        own: Mapping[str, WeaponForm],
        listed: Mapping[str, WeaponForm],
        vocabulary: Vocabulary,
        wargear: Sequence[str] = (),
    ) -> None:
        self.wargear = wargear
        """The names of the catalogue's other wargear."""
        self._own = own
        self._listed = listed
        self._vocabulary = vocabulary
        self._made: dict[str, Arms] = {}
        self._found: dict[str, Arms | None] = {}
        self._names = [*own, *listed, *CORE_WEAPONS]
        self._modes = spellings.modes(self._names)

    @property
    def names(self) -> list[str]:
        return [*self._names, *self._modes]

    def find(self, written: str) -> Arms | None:
        """The weapon of this name, or else the gun whose modes are called "Name (Mode)"."""
        if written not in self._found:
            name = spellings.match(written, self._own) or spellings.match(written, self._names)
            gun = spellings.match(written, self._modes)
            if gun and name not in self._own and (name is None or self._modes[gun][0] in self._own):
                self._found[written] = self._gun(gun, self._modes[gun], ())
            else:
                self._found[written] = self._make(name) if name else None
        return self._found[written]

    def take(self, written: str) -> Arms:
        arms = self.find(written)
        if not arms:
            cause = unknown("weapon", written, self.names).cause
            raise HouseruleError(f"{cause} A weapon of your own needs a line under [weapons].")
        return arms

    def _make(self, name: str) -> Arms:
        if name not in self._made:
            with at(f'weapon "{name}"'):
                proper, form = self._form(name)
                notes = tuple(f"{proper}: {note}" for note in form.unmodelled)
                if not form.modes:
                    self._made[name] = Arms(proper, (make_weapon(proper, form, self._vocabulary),), notes)
                elif form.model_fields_set - {"modes", "unmodelled"}:
                    raise HouseruleError("a gun with `modes` has no stats of its own. Give each mode its own line.")
                else:
                    self._made[name] = self._gun(proper, list(form.modes), notes)
        return self._made[name]

    def _gun(self, name: str, modes: list[str], notes: tuple[str, ...]) -> Arms:
        found = []
        for written in modes:
            mode = spellings.match(written, self._own) or spellings.match(written, self._names)
            if not mode:
                raise unknown("mode", written, self._names)
            if self._form(mode)[1].modes:
                raise HouseruleError(f"{mode!r} has modes of its own, so it cannot be a mode.")
            try:
                found.append(self._make(mode))
            except HouseruleError:
                # A catalogue may list a range band at which the gun does nothing.
                if mode in self._own or name in self._own or (written == modes[-1] and not found):
                    raise
                notes += (f"{mode}, which cannot be played as listed",)
        weapons = tuple(dict.fromkeys(arms.modes[0] for arms in found))
        if any(weapon.type == "melee" for weapon in weapons):
            raise HouseruleError(f"{name!r} has a melee mode. Only guns have modes: list the two weapons separately.")
        return Arms(name, weapons, (*notes, *(note for arms in found for note in arms.unmodelled)))

    def _form(self, name: str) -> tuple[str, WeaponForm]:
        """A weapon's line, with the file's keys over the catalogue's, and its name as the catalogue spells it."""
        if name not in self._own:
            return name, self._listed[name] if name in self._listed else CORE_WEAPONS[name]
        own = self._own[name]
        whole = own.modes or (own.type and own.range and own.strength)
        if own.profile:
            parent = spellings.match(own.profile, [each for each in self._names if each != name])
            if not parent:
                raise unknown("profile", own.profile, self._names)
            if parent in self._own and self._own[parent].profile:
                raise HouseruleError(f"{parent!r} takes its own profile from another weapon. Name that one.")
            base = self._form(parent)[1]
        elif listed := spellings.match(name, self._listed):
            name = name if listed in self._own else listed
            if whole and (own.modes or own.ap is not None):
                return name, own
            base = self._listed[listed]
        elif (core := spellings.match(name, CORE_WEAPONS)) and not own.type and not own.modes:
            base = CORE_WEAPONS[core]
        else:
            return name, own
        changes = {key: getattr(own, key) for key in own.model_fields_set - {"profile"}}
        added = {"rules": base.rules + own.rules, "unmodelled": base.unmodelled + own.unmodelled}
        return name, base.model_copy(update=changes | added)

"""Which of a catalogue's entries a model's name means, and what always comes with it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.battlescribe import RULE, Catalogue, Entry, Listing
from houserule.engine.errors import HouseruleError, unknown


class Bearer(NamedTuple):
    """A stat line, and an entry that has it. Some lines are in no entry."""

    profile: Listing
    entry: Entry | None

    @property
    def unit(self) -> str:
        return list(self.entry.lineage())[-1].name if self.entry else ""


class Outfit(NamedTuple):
    profile: Listing
    fixed: list[Listing]
    usual: list[Listing]
    """The default of each choice that must be made."""
    notes: list[str]


def is_armoured(listing: Listing) -> bool:
    return "bs" in listing.values and ("f" in listing.values or "front" in listing.values)


def is_model(listing: Listing) -> bool:
    return {"ws", "t", "i"} <= listing.values.keys() or is_armoured(listing)


class Bearers:
    def __init__(self, catalogue: Catalogue) -> None:
        self._by_name: dict[str, list[Bearer]] = {}
        self.names: list[str] = []
        borne = [Bearer(each, entry) for entry in catalogue.entries for each in entry.listings if is_model(each)]
        for bearer in borne:
            self._add(bearer.profile.name, bearer)
        in_use = set(self._by_name)
        for listing in filter(is_model, catalogue.listings):
            if spellings.singular(listing.name) not in in_use:
                self._add(listing.name, Bearer(listing, None))
        lines = set(self._by_name)
        for bearer in borne:
            if bearer.entry and spellings.singular(bearer.entry.name) not in lines:
                self._add(bearer.entry.name, bearer)
        self._units = list(dict.fromkeys(bearer.unit for bearer in borne))

    def _add(self, name: str, bearer: Bearer) -> None:
        self.names.append(name)
        self._by_name.setdefault(spellings.singular(name), []).append(bearer)

    def named(self, name: str) -> list[Bearer]:
        return self._by_name.get(spellings.singular(name), [])

    def outfit(self, name: str, unit: str, entry: str | None, companions: Sequence[str]) -> Outfit:
        """What a model has in the entry that suits its unit. If several suit, it has what they all give."""
        bearers = self.named(name)
        if entry:
            known = spellings.match(entry, self._units)
            if not known:
                raise unknown("entry", entry, self._units)
            within = [bearer for bearer in bearers if bearer.unit == known]
            if not within and not any(each.unit == known for other in companions for each in self.named(other)):
                raise HouseruleError(f"the catalogue's {known!r} has no model {name!r}.")
            bearers = within or bearers
        homes = Counter(home for other in companions for home in {bearer.unit for bearer in self.named(other)})

        def fit(bearer: Bearer) -> tuple[int, ...]:
            words = _words(bearer.unit)
            own_name = bearer.entry is not None and spellings.singular(bearer.entry.name) == spellings.singular(name)
            return homes[bearer.unit], len(words) * (words <= _words(unit)), _words(unit) <= words, own_name

        best = max(map(fit, bearers))
        return _common([bearer for bearer in bearers if fit(bearer) == best])


def _words(name: str) -> set[str]:
    return {spellings.singular(word) for word in re.findall(r"\w+", name)}


def _common(bearers: Sequence[Bearer]) -> Outfit:
    profile = bearers[0].profile
    lines = dict.fromkeys(" ".join(each.profile.values.values()) for each in bearers)
    notes = [f"{profile.name}: a second profile in the catalogue ({line})" for line in list(lines)[1:]]
    kits = [list(_fixed(each)) for each in bearers]
    fixed = _in_all(kits)
    if doubtful := sorted({each.name for kit in kits for each in kit} - {each.name for each in fixed}):
        units = ", ".join(dict.fromkeys(each.unit for each in bearers))
        notes.append(
            f"{profile.name}: {', '.join(doubtful)}, which differ between entries. Set `entry` to one of: {units}"
        )
    usual = _in_all([list(_usual(each.entry, set())) if each.entry else [] for each in bearers])
    return Outfit(profile, fixed, usual, notes)


def _in_all(kits: Sequence[Sequence[Listing]]) -> list[Listing]:
    names = [{each.name for each in kit} for kit in kits]
    return [each for each in kits[0] if all(each.name in kit for kit in names)]


def _has_model(entry: Entry) -> bool:
    return any(map(is_model, entry.listings))


def _fixed(bearer: Bearer) -> Iterator[Listing]:
    for entry in bearer.entry.lineage() if bearer.entry else ():
        if entry is bearer.entry:
            yield from _required(entry, set(), own=True)
        elif _has_model(entry):
            # A retinue does not share its master's wargear.
            return
        else:
            yield from _required(entry, set(), own=False)


def _required(entry: Entry, seen: set[Entry], *, own: bool) -> Iterator[Listing]:
    seen.add(entry)
    yield from (each for each in entry.listings if not is_model(each))
    for child in entry.required:
        if _is_equipment(child, seen) and (own or child.kind == "upgrade"):
            yield from _required(child, seen, own=own)


def _usual(entry: Entry, seen: set[Entry]) -> Iterator[Listing]:
    seen.add(entry)
    if entry.default and _is_equipment(entry.default, seen):
        yield from _required(entry.default, set(), own=True)
        yield from _usual(entry.default, seen)
    elif entry.kind == "group" and not entry.required:
        yield Listing(f"{entry.name}: a choice that this list leaves open", RULE, {})
    for child in entry.required:
        if _is_equipment(child, seen):
            yield from _usual(child, seen)


def _is_equipment(entry: Entry, seen: set[Entry]) -> bool:
    """Links may run in circles, or in a chain too long to follow."""
    return entry not in seen and len(seen) < 100 and entry.kind != "unit" and not _has_model(entry)

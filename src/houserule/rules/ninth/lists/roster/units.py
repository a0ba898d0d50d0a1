"""A roster's models, with their gear and abilities, as the profiles of a unit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.armies.roster import Selection
from houserule.armies.roster_gear import Gear, words
from houserule.armies.roster_models import Model, line_name
from houserule.armies.roster_units import Unit
from houserule.armies.schema import MOST_MODELS_IN_UNIT
from houserule.engine.adding import sum
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists.models import usual_size
from houserule.rules.ninth.lists.roster.abilities import BEARER, UNIT, Gift, read_ability
from houserule.rules.ninth.lists.roster.keywords import keyword, keywords_of, role_of
from houserule.rules.ninth.lists.roster.prose import excerpt, sentences
from houserule.rules.ninth.lists.roster.psykers import is_power, is_psyker, read_psyker
from houserule.rules.ninth.lists.roster.stat_lines import is_stat_line, is_track, read_stat_line
from houserule.rules.ninth.lists.roster.weapons import Reading, read_weapon
from houserule.rules.ninth.profiles import NEVER, Arm, Profile, Psyker, UnitProfile


def is_transport(selection: Selection) -> bool:
    return any(map(_is_hold, selection.listings)) and any(map(is_stat_line, selection.listings))


def _is_hold(listing: Listing) -> bool:
    return "capacity" in listing.values


@dataclass(eq=False)
class _Kind:
    """Models that the roster gives the same gear."""

    model: Model
    count: int
    keywords: set[str]
    gifts: list[Gift] = field(default_factory=list)

    @property
    def listings(self) -> list[Listing]:
        return [each for gear in self.model.gear if not gear.kind for each in gear.listings]

    def answers_to(self, name: str) -> bool:
        known = (self.model.name, line_name(self.model.lines[0]))
        return any(words(name) <= words(each) for each in known) or keyword(name) in self.keywords


class Datasheets:
    def __init__(self, units: Sequence[Unit]) -> None:
        self._kinds = {unit: _kinds(unit) for unit in units}
        self._keywords = {each for kinds in self._kinds.values() for kind in kinds for each in kind.keywords}
        # Some catalogues leave their own faction off a datasheet.
        for unit, kinds in self._kinds.items():
            for kind in kinds:
                kind.keywords |= {keyword(unit.force.catalogue.rpartition(" - ")[2])} & self._keywords
        self._keywords.update(q.KEYWORDS)
        self._rides = {unit.bought_for: unit.name for unit in units if unit.bought_for}
        self._weapons: dict[object, Reading] = {}

    def read(self, unit: Unit) -> tuple[UnitProfile, list[str]]:
        """The unit, and what games ignore of it."""
        kinds, notes = self._kinds[unit], list(unit.notes)
        self._hand_out_abilities(kinds, notes)
        psykers = _psykers(kinds, notes)
        profiles = _in_step([self._profile(kind, psykers.get(kind), notes) for kind in kinds], notes)
        models = [each for kind, profile in zip(kinds, profiles, strict=True) for each in [profile] * kind.count]
        if len(models) > 1 and all(model.keywords & {q.CHARACTER, q.VEHICLE} and model.wounds > 3 for model in models):
            notes.append("whether its models may split up: they are played as one unit")
        elif len({bool(model.keywords & q.BIG) for model in models}) > 1:
            notes.append("whether its smaller models may split off: they are played as one unit with the large one")
        power = max(unit.selection.total_power, 0) or None
        points = max(unit.points, 0.0)
        return UnitProfile(unit.name, role_of(unit), points, tuple(models), power, self._rides.get(unit, "")), notes

    def _hand_out_abilities(self, kinds: Sequence[_Kind], notes: list[str]) -> None:
        holders: dict[Gear, list[_Kind]] = {}
        for kind in kinds:
            for gear in dict.fromkeys(kind.model.gear):
                holders.setdefault(gear, []).append(kind)
        for gear, bearers in holders.items():
            if gear.kind:
                continue
            if not gear.listings and not any(keyword(gear.name) in kind.keywords for kind in bearers):
                notes.append(gear.name)
            for listing in gear.listings:
                if not (is_track(listing) or is_psyker(listing) or is_power(listing) or _is_hold(listing)):
                    self._hand_out(listing, bearers, kinds, notes)

    def _hand_out(self, listing: Listing, bearers: Sequence[_Kind], kinds: Sequence[_Kind], notes: list[str]) -> None:
        ability = read_ability(listing, self._keywords, is_aircraft=q.AIRCRAFT in bearers[0].keywords)
        played = []
        for gift in ability.gifts:
            takers = {BEARER: bearers, UNIT: kinds}.get(gift.who) or [it for it in kinds if it.answers_to(gift.who)]
            for kind in takers:
                # Two of one ability do not add up.
                kind.gifts += [gift] * (gift not in kind.gifts)
            played += [gift.what] * bool(takers)
        if not ability.is_whole or len(played) < len(ability.gifts):
            notes.append(listing.name + (f", apart from {' and '.join(dict.fromkeys(played))}" if played else ""))

    def _profile(self, kind: _Kind, psyker: Psyker | None, notes: list[str]) -> Profile:
        model, gifts, own = kind.model, kind.gifts, list[str]()
        line = read_stat_line(model.lines, [each for each in kind.listings if is_track(each)], own)
        notes += [f"{model.name}: {note}" for note in own]
        capacity = _capacity(kind.listings, notes)
        implied = {q.PSYKER: psyker, q.TRANSPORT: capacity}
        keywords = frozenset(kind.keywords | {each for each, holds in implied.items() if holds})
        return Profile(
            model.name,
            usual_size(keywords),
            line.brackets,
            line.toughness,
            line.wounds,
            line.leadership,
            max(1, line.save - sum(gift.armour_bonus for gift in gifts)) if line.save < NEVER else NEVER,
            keywords,
            frozenset(quality for gift in gifts for quality in gift.qualities),
            self._arms(model, notes),
            min([line.invulnerable_ranged, *(gift.invulnerable_ranged for gift in gifts)]),
            min([line.invulnerable_melee, *(gift.invulnerable_melee for gift in gifts)]),
            min([NEVER, *(gift.ignores_wounds for gift in gifts)]),
            tuple(dict.fromkeys(aura for gift in gifts for aura in gift.auras)),
            psyker and psyker._replace(bonus=sum(gift.casting_bonus for gift in gifts)),
            next((gift.explosion for gift in gifts if gift.explosion), None),
            capacity,
        )

    def _arms(self, model: Model, notes: list[str]) -> tuple[Arm, ...]:
        arms: list[Arm] = []
        for gear in model.gear:
            if not gear.kind:
                continue
            likeness = (gear.name, *((each.name, *each.values.items()) for each in gear.listings))
            if likeness not in self._weapons:
                self._weapons[likeness] = read_weapon(gear)
            arm, own, is_rack = self._weapons[likeness]
            notes += own
            if arm and not (is_rack and arm in arms):
                arms.append(arm)
        # In one order, so that models whose gear is listed differently are still alike.
        return tuple(sorted(arms, key=lambda arm: (arm.modes[0].type == "melee", -arm.modes[-1].range, arm.name)))


def _kinds(unit: Unit) -> list[_Kind]:
    kinds: dict[object, _Kind] = {}
    for model in _with_drones_aboard(unit):
        likeness = (model.name, model.lines[0], *model.categories, *model.gear)
        if likeness not in kinds:
            kinds[likeness] = _Kind(model, 0, keywords_of(model))
        kinds[likeness].count += 1
    return list(kinds.values())


def _with_drones_aboard(unit: Unit) -> list[Model]:
    """Small armed models listed under a vehicle ride on it. As models they would lend the tank their Toughness."""
    vehicles = {each.master for each in unit.models if each.master and q.VEHICLE in keywords_of(each.master)}
    aboard = [each for each in unit.models if each.master in vehicles and not keywords_of(each) & (q.BIG | q.FOOT)]
    for name, count in Counter(each.name for each in aboard).items():
        unit.notes.append(f"{count} x {name} as models of their own: the vehicle fires their weapons")
    guns = {each: [gear for it in aboard if it.master is each for gear in it.gear if gear.kind] for each in vehicles}
    return [replace(each, gear=each.gear + guns.get(each, [])) for each in unit.models if each not in aboard]


def _in_step(profiles: list[Profile], notes: list[str]) -> list[Profile]:
    """A model that cannot move, such as a turret, would pin its whole squad to the spot. It is carried along."""
    pace = min(filter(None, (each.brackets[0].move for each in profiles)), default=0.0)
    fixed = [each for each in profiles if pace and not each.brackets[0].move]
    notes += [f"{each.name}: it cannot move, and is played as moving with its unit" for each in fixed]
    return [
        replace(each, brackets=tuple(row._replace(move=pace) for row in each.brackets)) if each in fixed else each
        for each in profiles
    ]


def _psykers(kinds: Sequence[_Kind], notes: list[str]) -> dict[_Kind, Psyker]:
    profiles: dict[_Kind, Listing | None] = {}
    for kind in kinds:
        for listing in filter(is_psyker, kind.listings):
            # A squad may hold the profile of its one sorcerer.
            named = [each for each in kinds if words(listing.name) == words(each.model.name)]
            if kind in named or not any(listing in each.listings for each in named):
                profiles[kind] = listing
    profiles = profiles or {kind: None for kind in kinds if q.PSYKER in kind.keywords}
    powers = [each for kind in kinds for each in kind.listings if is_power(each)]
    if not profiles:
        notes += [f"the psychic power {each.name}" for each in powers]
    return {kind: read_psyker(profile, powers, notes) for kind, profile in profiles.items()}


def _capacity(listings: Sequence[Listing], notes: list[str]) -> int:
    for listing in filter(_is_hold, listings):
        first, *rest = sentences(listing.values["capacity"]) or [""]
        found = re.search(r"(?:^|capacity of |(?:transport|carry) (?:up to )?)(\d{1,3})\b", first)
        if not found:
            notes.append(f"its transport capacity: {excerpt(spellings.plain(listing.values['capacity']))}")
            continue
        notes += ["its limits on who may ride: any INFANTRY may, and each takes one place"] * bool(rest)
        return min(int(found[1]), MOST_MODELS_IN_UNIT)
    return 0

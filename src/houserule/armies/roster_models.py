"""Which of a unit's selections are models, and what each model carries. Knows no game's rules.

A selection's `type` is only a hint: models are found by their stat lines, and by their likeness to their unit's.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.armies.roster import Selection
from houserule.armies.roster_gear import GUN, MELEE, Columns, Gear, Stock, multiple, stock, words, written_on
from houserule.armies.schema import MOST_MODELS_IN_UNIT
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError

MOST_WEAPONS = 60
MOST_GEAR = 200
"""The weapons and wargear listed under one model, or under a unit itself."""

_WOUNDS_LEFT = re.compile(r"[(\[] ?\d+ ?(?:(?:- ?\d+|\+)[^()\[\]]*|w[^()\[\]]*)[)\]]", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"[(\[]\d[)\]]|^\d\. |(?<![\d-])\d$")

Lines = dict[str, list[Listing]]
"""Stat lines by the name that they share. A model with damage brackets has several."""


@dataclass(eq=False)
class Model:
    """One miniature."""

    name: str
    lines: list[Listing]
    categories: list[str]
    """Its own, and not its unit's."""
    unit_categories: list[str] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    """An entry for each copy."""
    master: "Model | None" = None
    """The model that it is listed under, as a drone is."""

    def has(self, *kinds: str) -> bool:
        return any(gear.kind in kinds for gear in self.gear)


def wounds_left(name: str) -> int | None:
    """The lower end of the range in "Tank (4-6 wounds)"."""
    found = _WOUNDS_LEFT.search(spellings.plain(name))
    return min(int(each[:4]) for each in re.findall(r"\d+", found[0])) if found else None


def line_name(line: Listing) -> str:
    """A stat line's name without its damage bracket."""
    name = _WOUNDS_LEFT.sub("", spellings.plain(line.name)).strip()
    return _ROW_NUMBER.sub("", name).strip() or line.name


class Squad:
    """The models of one top-level selection; none if it is only a setting."""

    def __init__(self, selection: Selection, columns: Columns) -> None:
        self._columns = columns
        self._count = 0
        self.notes: list[str] = []
        """What it holds that no model was given."""
        self.notices: list[str] = []
        """Where the file left room for doubt, how it was read."""
        self.models = self._muster(selection, {}) if self._holds_line(selection) else []
        if any(sum(bool(gear.kind) for gear in model.gear) > MOST_WEAPONS for model in self.models):
            raise HouseruleError(f"a model carries at most {MOST_WEAPONS} weapons.")

    def _holds_line(self, selection: Selection) -> bool:
        return bool(selection.number) and (
            any(map(self._columns.is_stat_line, selection.listings)) or any(map(self._holds_line, selection.selections))
        )

    def _is_armed(self, selection: Selection) -> bool:
        return any(self._columns.weapon_kind(each) for inner in selection.walk() for each in inner.listings)

    def _lines(self, selection: Selection) -> Lines:
        lines: Lines = {}
        for line in filter(self._columns.is_stat_line, selection.listings):
            lines.setdefault(line_name(line), []).append(line)
        return lines

    def _muster(self, selection: Selection, offered: Lines) -> list[Model]:
        children = [child for child in selection.selections if child.number]
        own = self._lines(selection)
        lenders = [child for child in children if self._lends_line(child, selection, own)]
        own = self._lines(lenders[-1]) if lenders else own
        members = [
            each for each in children if each not in lenders and self._is_member(each, selection, own or offered)
        ]
        wargear = [child for child in children if child not in members]
        models = [model for member in members for model in self._muster(member, own or offered)]
        taken = {spellings.singular(line_name(model.lines[0])) for model in models}
        spare = {name: lines for name, lines in own.items() if spellings.singular(name) not in taken}
        leading = {name: lines for name, lines in spare.items() if self._is_leader(name, selection, wargear)}
        leaders = []
        if models and not leading:
            self._equip_unit(models, selection, wargear)
        else:
            leaders = self._enlist(selection, leading if models else own or offered, wargear)
            for model, leader in zip([each for each in models if not each.master], cycle(leaders)):
                model.master = leader
        unused = [name for name, lines in spare.items() if not leaders or lines is not leaders[0].lines]
        self.notes += [f"the profile {name}, which no model in the roster has" for name in unused]
        return leaders + models

    def _lends_line(self, child: Selection, parent: Selection, own: Lines) -> bool:
        """Whether this is wargear, such as wings, that holds its bearer's stat line."""
        lines = self._lines(child)
        if not lines or child.kind != "upgrade" or child.number > parent.number or self._is_armed(child):
            return False
        if not own:
            return parent.kind == "model" and sum(map(self._holds_line, parent.selections)) == 1
        return any(
            words(name) <= words(line) and not words(name) <= words(child.name) for name in own for line in lines
        )

    def _is_member(self, child: Selection, parent: Selection, offered: Lines) -> bool:
        """Whether this is a model, or a group of them."""
        if self._holds_line(child):
            return True
        name = words(multiple(child.name)[1])
        if not offered or any(words(each.name) == name for each in child.listings):
            return False
        head = words(re.split(r" w/| with |[(]| - ", multiple(child.name)[1])[0])
        alike = any(words(line) <= name or head <= words(line) for line in offered)
        if child.kind == "model":
            return alike or (parent.kind != "model" and self._is_armed(child))
        if parent.kind == "model":
            return False
        if any(inner.kind == "model" and self._is_member(inner, child, offered) for inner in child.selections):
            return True
        in_step = parent.kind == "unit" and child.number > parent.number
        return (alike or in_step) and any(map(self._is_armed, child.selections))

    def _is_leader(self, line: str, selection: Selection, wargear: Sequence[Selection]) -> bool:
        """Whether a selection that holds models is one too, or only keeps their stat line."""
        named = words(line) <= words(selection.name) or words(selection.name) <= words(line)
        is_character = any(each.casefold() == "character" for each in selection.categories)
        return selection.kind == "model" or (named and (is_character or any(map(self._is_armed, wargear))))

    def _enlist(self, selection: Selection, lines: Lines, wargear: Sequence[Selection]) -> list[Model]:
        times, name = multiple(selection.name)
        count = selection.number * times
        self._count += count
        if self._count > MOST_MODELS_IN_UNIT:
            raise HouseruleError(f"a unit has at most {MOST_MODELS_IN_UNIT} models, not {self._count:,}.")
        # Wargear breaks a tie, as between "Captain" and "Captain (Jump Pack)".
        called, carried = words(name), words(" ".join(each.name for each in wargear))
        line = max(lines, key=lambda it: (len(words(it) & called), -len(words(it) - called - carried), len(it)))
        own = written_on(selection, self._columns)
        bought = self._bought(wargear, count)
        # A weapon's profile may stand on the model as well as on the selection that counts it.
        own = [gear for gear in own if not any(_same_weapon(gear, each.gear) for each in bought)]
        models = [Model(name, lines[line], selection.categories, gear=list(own)) for _ in range(count)]
        _deal(bought, models)
        return models

    def _bought(self, wargear: Sequence[Selection], holders: int) -> list[Stock]:
        bought = [each for child in wargear for each in stock(child, holders, self._columns)]
        if len(bought) > MOST_GEAR:
            raise HouseruleError(f"a model has at most {MOST_GEAR} weapons and pieces of wargear.")
        return bought

    def _equip_unit(self, models: list[Model], selection: Selection, wargear: Sequence[Selection]) -> None:
        for model in models:
            model.unit_categories += selection.categories
        troopers = [model for model in models if not model.master]
        bought = self._bought(wargear, len(troopers))
        carried = [*(each.gear for each in bought), *dict.fromkeys(gear for model in models for gear in model.gear)]
        for gear in written_on(selection, self._columns):
            if not any(_same_weapon(gear, other) for other in carried):
                named = [model for model in troopers if gear.kind and words(gear.name) <= words(model.name)]
                for model in named or troopers:
                    model.gear.append(gear)
        rest = []
        for each in sorted(bought, key=lambda each: each.points > 0):
            takers = _takers(each, troopers, bought)
            for model in takers:
                model.gear.append(each.gear)
            if not takers:
                rest.append(each)
            elif each.gear.kind and len(takers) > 1:
                self.notices.append(f"{each.gear.name} is listed once for the unit, so {len(takers)} models carry it.")
        # From the most numerous kind of model, since a leader's wargear is listed under the leader.
        names = [model.name for model in troopers]
        _deal(rest, sorted(troopers, key=lambda model: -names.count(model.name)))


def _same_weapon(one: Gear, other: Gear) -> bool:
    return bool(one.kind and other.kind) and spellings.singular(one.name) == spellings.singular(other.name)


def _takers(bought: Stock, models: Sequence[Model], beside: Sequence[Stock]) -> list[Model]:
    """Who shares a choice that is made once for a whole unit, such as its rifles; nobody if it is one model's."""
    gear = bought.gear
    if bought.number > 1:
        return []
    if not gear.kind:
        return [] if any("bearer" in each.prose.casefold() for each in gear.listings) else list(models)
    lacking = [model for model in models if not model.has(gear.kind)]
    counted = sum(each.number for each in beside if each.gear.kind == gear.kind)
    unarmed = not any(model.has(GUN, MELEE) for model in lacking)
    is_standard = 2 * len(lacking) > len(models) and 2 * counted <= len(lacking) and (unarmed or not bought.points)
    return lacking if is_standard else []


def _deal(bought: Sequence[Stock], models: Sequence[Model]) -> None:
    """Shares out totals. What does not go round goes to the models with the fewest weapons of its kind."""
    for gear, number, _ in bought:
        each, spare = divmod(number if gear.kind else min(number, len(models)), len(models))
        if each > MOST_WEAPONS:
            raise HouseruleError(f"a model carries at most {MOST_WEAPONS} weapons, not {each:,} of {gear.name!r}.")
        order = sorted(models, key=lambda model: sum(it.kind == gear.kind for it in model.gear)) if spare else models
        for place, model in enumerate(order):
            model.gear += [gear] * (each + (place < spare))

"""From a `[[change]]` section to a rule that rewrites weapons and units before the game."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.glossary import Change, Stat
from houserule.engine.rules import Rule
from houserule.patches.written import headings
from houserule.patches.written.adjustments import Adjustment, read_adjustment
from houserule.patches.written.headings import Heading
from houserule.patches.written.phrases import as_word, is_called, one_of, plain
from houserule.patches.written.rule_sections import Belongs
from houserule.patches.written.sections import Section, within
from houserule.patches.written.standing import Hook
from houserule.patches.written.wording import Battle, Counter, Words

KEYS = (*headings.HEADING, "weapon", "unit", "army", "gains", "loses", "points")
_OTHER_NAMES = {"summary": "text", "description": "text", "grant": "gains", "model": "unit", "armies": "army"}
_EVERY = ("all", "any", "every", "*")

Edit = Callable[[Any], Any]


def read_change(words: Words, table: Any, number: int, prefix: str = "", belongs: Belongs | None = None) -> type[Rule]:
    is_of_weapons = isinstance(table, Mapping) and any(as_word(str(key)).removesuffix("s") == "weapon" for key in table)
    stats = words.weapon_stats if is_of_weapons else words.model_stats
    counters = {name: each for name, each in words.counters.items() if each.per == "unit" and not is_of_weapons}
    keys = [*KEYS, *(name for name in (*stats, *counters) if name not in KEYS)]
    section = Section(table, keys, _OTHER_NAMES)
    if not is_of_weapons and "unit" not in section:
        raise HouseruleError('it needs a `weapon` or a `unit` to change: a name, a word such as "heavy", or "all".')
    usual_id = (
        f"change-{number}-" + section.texts("weapon" if is_of_weapons else "unit")[0]
        if section.items("weapon" if is_of_weapons else "unit")
        else ""
    )
    heading = Heading.read(table, section, usual_id, prefix)

    def parts_of(filled: Mapping[str, Any]) -> dict[str, Hook]:
        refit = _Refit(words, Section(filled, keys, _OTHER_NAMES), stats, counters, belongs)
        return {"fielded_army": refit.fielded_army} | ({"_restart": refit.restart} if refit.starts else {})

    return heading.make(parts_of)


def _read_change(value: object, stat: Stat | None) -> Change:
    if isinstance(value, bool | list | Mapping):
        raise HouseruleError('this should be the new value, or a change such as "+1".')
    if stat and stat.words:
        word = one_of("value", str(value), stat.words)
        return lambda _: word
    text = plain(str(value))
    if stat and stat.is_signed and text.startswith("-"):
        raise HouseruleError(f'this could be the new value or a change. Write "= {text}" or "by {text}".')
    return read_adjustment(text.removeprefix("by "))


def _army_names(words: Words, text: str) -> list[str]:
    """A shipped army also goes by the word that `--army` takes."""
    word, system = text.casefold(), words.system
    return [text, system.read_army(word, words.qualities).name] if system and word in system.armies() else [text]


class _Refit:
    def __init__(
        self,
        words: Words,
        section: Section,
        stats: Mapping[str, Stat],
        counters: Mapping[str, Counter],
        belongs: Belongs | None,
    ) -> None:
        self._words, self._belongs, lists = words, belongs, words.glossary.lists
        self._weapons, self._units = section.texts("weapon"), section.texts("unit")
        self._armies = [name for text in section.texts("army") for name in _army_names(words, text)]
        self._edits: list[Edit] = []
        self.starts: dict[str, Change] = {}
        self._points: Change | None = None
        for key in (key for key in dict.fromkeys((*counters, *stats, "points")) if key in section):
            with within(key):
                change = _read_change(section.raw(key), stats.get(key))
            if key in counters:
                self.starts[key] = change
            elif key in stats:
                self._edits.append(lambda profile, write=stats[key].write, change=change: write(profile, change))  # type: ignore[misc]
            elif self._weapons or not isinstance(change, Adjustment):
                raise HouseruleError("points are a unit's, not a weapon's.", place="points")
            else:
                self._points = change
        gained, lost = (self._qualities(section, key) for key in ("gains", "loses"))
        if gained or lost:
            if not (requalify := lists.requalify):
                raise HouseruleError(f"in {words.game!r} a patch cannot change qualities.")
            self._edits.append(lambda profile: requalify(profile, lambda usual: (usual | gained) - lost))
        if not (self._edits or self.starts or self._points):
            raise HouseruleError(f'this changes nothing. Give it a stat, such as {next(iter(stats), "points")} = "+1".')

    def _qualities(self, section: Section, key: str) -> frozenset[str]:
        with within(key):
            return frozenset(one_of("quality", word, self._words.qualities) for word in section.words(key))

    def _is_meant(self, wanted: list[str], names: list[str], has: frozenset[str], known: list[str]) -> bool:
        """A word of the game's stands for its own, so that "heavy" is the type and not whatever has it in its name."""
        return not wanted or any(
            word in _EVERY
            or (word in has if word in known else word in has or any(is_called(name, text) for name in names))
            for text in wanted
            for word in [as_word(text)]
        )

    def _is_army_meant(self, army: Army[Any]) -> bool:
        is_named = self._is_meant(self._armies, [army.name], frozenset(), [])
        return is_named and (not self._belongs or self._belongs(army))

    def _is_model_meant(self, unit: Any, model: Any) -> bool:
        words = self._words
        known = [*words.qualities, *words.glossary.lists.more_model_words]
        return self._is_meant(self._units, [unit.name, model.name], words.model_words(unit, model), known)

    def _models(self, unit: Any) -> list[Any]:
        found: list[Any] = []
        _rebuilt(unit, self._words.glossary.lists.model_type, lambda model: found.append(model) or model, {})  # type: ignore[func-returns-value]
        return found

    def _is_unit_meant(self, unit: Any) -> bool:
        models = self._models(unit)
        return (
            any(self._is_model_meant(unit, each) for each in models)
            if models
            else self._is_meant(self._units, [unit.name], frozenset(), [])
        )

    def _edit(self, profile: Any) -> Any:
        edited = profile
        for edit in self._edits:
            edited = edit(edited)
        return profile if _is_alike(edited, profile) else edited

    def _edit_weapon(self, weapon: Any) -> Any:
        words = self._words
        known = [*words.qualities, *words.glossary.lists.more_weapon_words]
        return (
            self._edit(weapon)
            if self._is_meant(self._weapons, [weapon.name], words.weapon_words(weapon), known)
            else weapon
        )

    def fielded_army(self, game: Battle, nothing: None, usual: Army[Any]) -> Army[Any]:
        if not self._is_army_meant(usual):
            return usual
        lists, weapons = self._words.glossary.lists, dict[int, Any]()

        def refit(unit: Any) -> Any:
            def edit_model(model: Any) -> Any:
                if not self._is_model_meant(unit, model):
                    return model
                return (
                    _rebuilt(model, lists.weapon_type, self._edit_weapon, weapons)
                    if self._weapons
                    else self._edit(model)
                )

            fitted = _rebuilt(unit, lists.model_type, edit_model, {})
            if self._points and self._is_unit_meant(unit):
                return _repriced(fitted, lists.model_type, max(0.0, self._points(float(unit.points))))
            return fitted

        units = tuple(map(refit, usual.units))
        if self.starts and any(map(self._is_unit_meant, units)):
            return replace(usual, units=units)
        return (
            usual
            if all(new is old for new, old in zip(units, usual.units, strict=True))
            else replace(usual, units=units)
        )

    def restart(self, counter: Counter, unit: Any, army: Army[Any], start: int) -> int:
        """Where a stat or a counter of the patch's own starts, for a unit."""
        change = self.starts.get(counter.name)
        is_meant = change and self._is_army_meant(army) and self._is_unit_meant(unit)
        return change(start) if change and is_meant else start


def _parts(node: Any) -> dict[str, Any]:
    if is_dataclass(node) and not isinstance(node, type):
        return {each.name: getattr(node, each.name) for each in fields(node) if each.init}
    return node._asdict() if hasattr(node, "_asdict") else {}


def _is_alike(one: Any, other: Any) -> bool:
    return one is other or _parts(one) == _parts(other)


def _with(node: Any, changes: dict[str, Any]) -> Any:
    return node._replace(**changes) if hasattr(node, "_replace") else replace(node, **changes)


def _rebuilt(node: Any, kind: type, edit: Edit, done: dict[int, Any]) -> Any:
    """A profile with each of its parts of one kind edited. Parts that were one object still are."""
    if isinstance(node, kind):
        if id(node) not in done:
            done[id(node)] = edit(node)
        return done[id(node)]
    if parts := _parts(node):
        changes = {name: new for name, part in parts.items() if (new := _rebuilt(part, kind, edit, done)) is not part}
        if changes and id(node) not in done:
            done[id(node)] = _with(node, changes)
        return done[id(node)] if changes else node
    if isinstance(node, tuple):
        items = tuple(_rebuilt(item, kind, edit, done) for item in node)
        return node if all(new is old for new, old in zip(items, node, strict=True)) else items
    return node


def _repriced(unit: Any, model_type: type, points: float) -> Any:
    """A game prices its units, its models or both."""
    share = points / unit.points if unit.points else 1.0

    def reprice(node: Any) -> Any:
        return _with(node, {"points": node.points * share}) if "points" in _parts(node) else node

    unit = _rebuilt(unit, model_type, reprice, {})
    return _with(unit, {"points": points}) if "points" in _parts(unit) else unit

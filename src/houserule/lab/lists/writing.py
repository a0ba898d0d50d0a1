"""From some of an army's units to a document, and to a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from houserule.armies.spellings import MOST_LETTERS, fold
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.lists import Copy, ListRules
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import System
from houserule.patches import has_own_rules, read_army


def list_rules_of(system: System, army: Army[Any]) -> ListRules:
    if not (rules := system.list_rules()):
        raise HouseruleError(
            "this game cannot build army lists, since its system has no `list_rules`.", place=army.game
        )
    return rules


def list_document(
    system: System,
    army: Army[Any],
    parties: Sequence[Sequence[int]],
    name: str | None = None,
    prices: Mapping[str, float] | None = None,
) -> dict[str, Any]:
    """An army with a copy of each unit in `parties`, by its number. `prices` are listed ones, by the unit's name.

    A unit rides in or joins the copy in its own party, or else a spare one. With neither it starts by itself.
    """
    rules = list_rules_of(system, army)
    taken = sorted((unit, party) for party, units in enumerate(parties) for unit in units)
    names = dict(zip(taken, _names(army, [unit for unit, _ in taken]), strict=True))
    numbers = {unit.name: number for number, unit in enumerate(army.units)}
    links: dict[tuple[int, int], dict[str, str]] = {each: {} for each in taken}
    for number, unit in enumerate(army.units):
        mine = [party for each, party in taken if each == number]
        for key, target in rules.links(unit).items():
            theirs = [party for each, party in taken if each == numbers[target]]
            spare = zip((p for p in mine if p not in theirs), (p for p in theirs if p not in mine), strict=False)
            for party, other in [*((party, party) for party in mine if party in theirs), *spare]:
                links[number, party][key] = names[numbers[target], other]
    copies = [Copy(each[0], names[each], links[each], (prices or {}).get(army.units[each[0]].name)) for each in taken]
    document = rules.document(army, name or army.name, copies)
    if has_own_rules(document):
        from houserule.patches.written.document import without_absentees

        return without_absentees(document, system.load_army(document))
    return document


def _names(army: Army[Any], units: Sequence[int]) -> list[str]:
    """A copy keeps the words of its name, so that a rule which names the unit holds for it too."""
    used, seen, names = {fold(unit.name) for unit in army.units}, Counter[int](), []
    for unit in units:
        name = army.units[unit].name
        seen[unit] += 1
        if seen[unit] > 1:
            stem = name[: MOST_LETTERS - 10].strip()
            while fold(name := f"{stem} no. {seen[unit]}") in used:
                seen[unit] += 1
            used.add(fold(name))
        names.append(name)
    return names


def save_list(rules: Rulebook, document: Mapping[str, Any], path: Path, source: str) -> None:
    """Writes a TOML army file. `source` is what was typed for the army that it comes from, which is never replaced."""
    if files := rules.system.army_files():
        files.save(rules.system.load_army(document), str(path), source, partial(read_army, rules))
        return
    from houserule.armies.saving import save_army

    save_army(rules.system.load_army(document), path, None, Path(source), partial(read_army, rules))

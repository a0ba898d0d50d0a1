"""The odds of an attack, and of every attack between two armies."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from os import fspath
from pathlib import Path
from typing import Any, TypeVar

from houserule.api.arguments import File, Settings, Several, switches_of, words
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.specs import Spec, read_spec
from houserule.lab.attacks import ArmOdds, AttackAccount, idle_words
from houserule.lab.filing import page_name, writable_folder
from houserule.lab.matchup_tables import commonly_assumed, draw_up_tables
from houserule.lab.matchups import Matchups
from houserule.lab.patch_notes import refuse_other_game
from houserule.lab.plan import ArmPlan, Plan, Source, Steward
from houserule.lab.pool import count_jobs
from houserule.lab.venue import Progress
from houserule.odds import attacks
from houserule.patches import base_of, find_rules, read_army
from houserule.patches.finding import rules_for_mustering
from houserule.patches.shelf import Shelf

R = TypeVar("R", AttackAccount, Matchups)


def attack_odds(
    rules: File,
    attacker: str,
    target: str,
    *,
    against: File | None = None,
    armies: Several = (),
    seed: int = 0,
    out: File | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> AttackAccount:
    """What one attack does. Each side is a SPEC, which may name a unit of `armies` by its name alone.

    Only `rules` takes the switches. `seed` matters only if the odds are sampled. `out` is a folder for a page.
    """
    arms = _Arms(rules, switches_of(with_rules, without_rules, settings), against)
    fielded = [arms.read_army(name) for name in words(armies)]
    specs = [
        _unit_of(typed, among, place) or read_spec(typed, arms.read_army, place)
        for typed, among, place in ((attacker, fielded, "--attacker"), (target, fielded[::-1], "--target"))
    ]
    rulebooks = arms.compose([spec.army for spec in specs if spec.army])
    folder = None if out is None else writable_folder(fspath(out))
    odds = [
        ArmOdds(name, attacks.attack_odds(book, *specs, seed=seed, other_words=idle_words(rulebooks)))
        for name, book in zip(_names(rulebooks), rulebooks, strict=True)
    ]
    return _with_page(AttackAccount(attacker, target, odds[0], odds[1] if odds[1:] else None), rulebooks[0], folder)


def army_odds(
    rules: File,
    armies: Several,
    *,
    against: File | None = None,
    attacker: str = "",
    target: str = "",
    seed: int = 0,
    jobs: int | None = None,
    out: File | None = None,
    progress: Progress | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> Matchups:
    """Every unit of two armies against every unit of the other, under `rules` and under its base or `against`.

    One army meets each shipped army. `attacker` and `target` are circumstances for all shots, such as "range=18".
    """
    switches, shelf, names = switches_of(with_rules, without_rules, settings), Shelf(), words(armies)
    if not 1 <= len(names) <= 2:
        raise HouseruleError(f"give one army or two, not {len(names)}.", place="--army")
    if against is None:
        against = base_of(fspath(rules), shelf) or (rules if any(switches) else None)
    arms = _Arms(rules, switches, against, shelf)
    first, *others = map(arms.read_army, names)
    others = others or [arms.read_army(name) for name in arms.mustering.system.armies()]
    if not others:
        raise HouseruleError(f"{arms.mustering.name} ships no armies. Give two, each with --army.")
    pairs = [(0, at) for at in range(1, len(others) + 1)]
    pairs += [(at, 0) for at, other in enumerate(others, 1) if other.document != first.document]
    steward = arms.steward([first, *others])
    rulebooks, folder = steward.rulebooks, None if out is None else writable_folder(fspath(out))
    tables = draw_up_tables(steward, pairs, (attacker, target), seed, count_jobs(jobs), progress)
    stated = [
        f"Shooting: every {role} has {text}." for role, text in (("attacker", attacker), ("target", target)) if text
    ]
    name, *other_names = _names(rulebooks)
    return _with_page(
        Matchups(name, min(other_names, default=None), tables, (*stated, *commonly_assumed(tables))),
        rulebooks[0],
        folder,
    )


def names_a_unit(rules: File, armies: Several, specs: Sequence[str]) -> bool:
    """Whether some SPEC is a unit, and not just circumstances for all the units of `armies`."""
    arms = _Arms(rules, Switches(), None)
    fielded = [arms.read_army(name) for name in words(armies)]
    return any(":" in typed or _unit_of(typed, fielded, "--army") for typed in specs)


class _Arms:
    """The rules asked for, and any that they are compared with. Armies are read first, since they may bring rules."""

    def __init__(self, rules: File, switches: Switches, against: File | None, shelf: Shelf | None = None) -> None:
        self._shelf = shelf or Shelf()
        self._plans = [(fspath(rules), switches), *([] if against is None else [(fspath(against), Switches())])]
        self.mustering, *others = [rules_for_mustering(*plan, self._shelf) for plan in self._plans]
        for other in others:
            refuse_other_game(self.mustering, other)
        self.read_army = partial(read_army, self.mustering)

    def compose(self, armies: Sequence[Army[Any]]) -> list[Rulebook]:
        return [find_rules(*plan, [army.document for army in armies], self._shelf) for plan in self._plans]

    def steward(self, armies: Sequence[Army[Any]]) -> Steward:
        arms = tuple(ArmPlan(rules.source.typed, rules.switches) for rules in self.compose(armies))
        sources = tuple(Source(army.name, army.name, army.document) for army in armies)
        return Steward(Plan(arms, sources, (), files=self._shelf.files))


def _unit_of(typed: str, armies: Sequence[Army[Any]], place: str) -> Spec | None:
    if ":" in typed:
        return None
    for army in armies:
        try:
            return read_spec(f"army: {typed}", lambda _, army=army: army, place)  # type: ignore[misc]
        except HouseruleError:
            continue
    units = [unit.name for army in armies for unit in army.units]
    name = " ".join(word for word in typed[:200].split() if "=" not in word)
    if get_close_matches(name.casefold(), [unit.casefold() for unit in units], cutoff=0.7):
        raise unknown("unit", name, units, place=place)
    return None


def _names(rulebooks: Sequence[Rulebook]) -> list[str]:
    """The shortest that tell the rule sets apart."""
    spellings = (
        [book.name for book in rulebooks],
        [f"{book.name} {book.rule_sets[-1].version}".strip() for book in rulebooks],
        [book.source.typed for book in rulebooks],
        [book.name + (" (switched)" if any(book.switches) else "") for book in rulebooks],
    )
    return next((names for names in spellings if len(set(names)) == len(names)), spellings[0])


def _with_page(result: R, rules: Rulebook, folder: Path | None) -> R:
    if folder is None:
        return result
    from houserule.report.odds_page import write_odds

    path = folder.absolute() / f"{page_name(f'{rules.name} odds', repr(result.to_json()))}.html"
    write_odds(result, path)
    return replace(result, report=path)

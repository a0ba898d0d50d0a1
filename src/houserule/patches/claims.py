"""Checks claims as they load, whether they are written in TOML or in Python. It never looks at the disk."""

import re
from collections.abc import Iterable, Sequence
from typing import get_args

from houserule.bots import split_name
from houserule.engine.claims import ARMY_SCORE, COMMON_METRICS, OF_A_LEVEL, Claim, Direction, Variant
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.missions import mission_key
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.ruleset import RuleSet
from houserule.patches.missions import missions_in
from houserule.patches.switches import read_switches


def is_file_name(typed: str) -> bool:
    return bool(re.search(r"[/\\]|\.\w{2,5}$", typed))


def switches_of(variant: Variant) -> Switches:
    return read_switches(variant.on, variant.off, variant.settings)


def find_metric(typed: str, rules: Rulebook) -> tuple[str, str]:
    """Its name and its unit. Case, spaces and hyphens are forgiven."""
    kind, colon, army = typed.partition(":")
    if colon and kind.strip().casefold() + colon == ARMY_SCORE:
        _check_names("army", [army.strip()], rules.system.armies())
        return ARMY_SCORE + army.strip(), "share"
    units = {**COMMON_METRICS, **{metric.name: metric.unit for metric in rules.metrics}}
    for name, unit in units.items():
        if metric_key(name) == metric_key(typed):
            return name, unit
    raise unknown("metric", typed, units)


def metric_key(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").replace("_", " ").split())


def check_claims(rule_set: RuleSet) -> None:
    """Raises HouseruleError at the first claim that could never be judged."""
    if not rule_set.claims:
        return
    rules, ids = Rulebook([rule_set]), [claim.id for claim in rule_set.claims]
    for claim in rule_set.claims:
        try:
            if ids.count(claim.id) > 1:
                raise HouseruleError("another claim has this id.")
            if claim.metric:
                _check_numbers(claim, find_metric(claim.metric, rules)[1])
                _check_sides(claim, rule_set)
                _check_conditions(claim, rules)
        except HouseruleError as error:
            raise HouseruleError(error.cause, place=f'claim "{claim.id}"') from None


def _check_numbers(claim: Claim, unit: str) -> None:
    if not isinstance(claim.matters, int | float) or not isinstance(claim.level, int | float | None):
        raise HouseruleError("`matters` and `level` are numbers, such as 0.05.")
    if claim.direction not in get_args(Direction):
        raise unknown("direction", claim.direction, get_args(Direction))
    if claim.direction in OF_A_LEVEL and claim.level is None:
        raise HouseruleError(f"`{claim.direction}` needs a `level` to compare the figure with.")
    if claim.direction not in OF_A_LEVEL and claim.level is not None:
        raise HouseruleError(f"a `level` goes with `above`, `below` or `near`, and not with `{claim.direction}`.")
    if not claim.matters >= 0:
        raise HouseruleError("`matters` is a size, so it cannot be below 0. The direction says which way.")
    if not claim.matters and claim.direction not in ("above", "below"):
        raise HouseruleError("it needs `matters`: the smallest change that you would care about, which is above 0.")
    for name, number in (("matters", 0 if claim.is_relative else claim.matters), ("level", claim.level or 0)):
        if unit == "share" and (abs(number) > 1 or (name == "matters" and number == 1)):
            cause = f"{claim.metric} is a share, which runs from 0 to 1, and `{name}` is {number:g}."
            raise HouseruleError(f"{cause} For {number:g}%, write {number / 100:g}.")


def _check_sides(claim: Claim, rule_set: RuleSet) -> None:
    played = []
    for side in claim.sides:
        if not isinstance(side, Variant):
            raise HouseruleError('`under` and `against` each read like `Variant(off=["my-rule"])`.')
        if side.base and not rule_set.base:
            raise HouseruleError(f"{rule_set.name} has no base. Give the claim a `level`, or switches in `against`.")
        named = [*rule_set.beside, rule_set.base] if side.base and rule_set.base else [rule_set]
        played.append((side.base, side.tables or claim.tables, Rulebook(named, switches_of(side)).standing))
    if played[1:] == played[:1]:
        raise HouseruleError(
            "this compares the rules with themselves. `against` must change a rule, a setting or the table."
        )


def _check_conditions(claim: Claim, rules: Rulebook) -> None:
    system = rules.system
    tables = system.tables(rules) or system.tables(Rulebook(rules.rule_sets[:1]))
    _check_names("table", [*claim.tables, *(table for side in claim.sides for table in side.tables)], tables)
    _check_names("army", claim.armies, system.armies())
    missions = [*system.missions(rules), *(each.mission.key for each in missions_in(rules))]
    _check_names("mission", [each if is_file_name(each) else mission_key(each) for each in claim.missions], missions)
    for bot in claim.bots:
        split_name(bot)


def _check_names(what: str, names: Iterable[str], shipped: Sequence[str]) -> None:
    for name in names:
        if not is_file_name(name) and name.casefold() not in shipped:
            cause = unknown(what, name, shipped).cause
            raise HouseruleError(f"{cause} One of your own is named by its file.")

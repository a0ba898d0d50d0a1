"""What decides a game, apart from its seed. Two games with the same parts and seed are the same game."""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Metric
from houserule.lab.plan import Fixture, Steward

_PACKAGE = Path(__file__).parents[1]
_ROOMS = ("engine", "table", "armies", "rules", "odds", "bots", "kit", "patches", "policies")
_DECIDING = (*_ROOMS, "lab/plan.py", "lab/records.py")

KEY_LETTERS = 8
"""Enough of the rules' key to tell two texts of one patch apart."""


class Part(NamedTuple):
    """The rules, an army, a table or a mission: enough to play with it again, and to read its games."""

    kind: Literal["rules", "army", "table", "mission"]
    name: str
    key: str
    document: Any


class Setting(NamedTuple):
    """Armies and bots go by seat."""

    rules: Part
    armies: tuple[Part, Part]
    bots: tuple[str, str]
    table: Part
    mission: Part


@cache
def product_version() -> str:
    """The release, and a hash of the code that decides games, so that a copy which was edited counts as another."""
    return f"{version('houserule')}+{_hash_of_code(_PACKAGE / part for part in _DECIDING)[:12]}"


class Keys:
    """For one steward's fixtures."""

    def __init__(self, steward: Steward) -> None:
        self._plan = plan = steward.plan
        self._rules = [_rules(steward, arm) for arm in range(len(plan.arms))]
        self._armies = [_part("army", army.name, army.document) for army in plan.armies]
        self._tables = [_part("table", table.name, table.document) for table in plan.tables]

    def setting(self, fixture: Fixture) -> Setting:
        written = self._plan.written(fixture)
        first, second = (self._plan.bots.get(bot, bot) for bot in fixture.bots)
        mission = {"name": fixture.mission, "written": written and written.mission.save() | {"file": ""}}
        return Setting(
            self._rules[fixture.arm],
            (self._armies[fixture.armies[0]], self._armies[fixture.armies[1]]),
            (first, second),
            _part("table", "", None) if fixture.table is None else self._tables[fixture.table],
            _part("mission", fixture.mission or "", mission),
        )


def _part(kind: Literal["army", "table", "mission"], name: str, document: Any) -> Part:
    return Part(kind, name, _hash([kind, document]), document)


def _rules(steward: Steward, arm: int) -> Part:
    """The key goes by the rules as they stand, however the switches were typed, and by the metrics that are read."""
    plan, rules, files = steward.plan, steward.rulebooks[arm], steward.files_of(arm)
    shared = {
        "version": product_version(),
        "rules": plan.arms[arm].rules,
        "armies_with_rules": steward.armies_with_rules,
        "dice": plan.new_dice and plan.new_dice.__qualname__,
        "rule_ids": list(rules.entries),
        "options": list(rules.options),
        "metrics": [metric.name for metric in rules.metrics],
    }
    standing = [(entry.enabled, entry.rule.settings) for entry in rules.entries.values()]
    key = _hash([shared, standing, files, _plugins(rules), *_borrowed(steward, rules)])
    # As in a saved game, Python is never stored.
    stored = {asked: patch._replace(text=None) if patch.is_python else patch for asked, patch in files.items()}
    document = shared | {"switches": plan.arms[arm].switches._asdict(), "files": stored}
    return Part("rules", " ".join(plan.arms[arm].words), key, document)


def _borrowed(steward: Steward, rules: Rulebook) -> Iterator[Any]:
    """What decides each metric that another arm has lent. Python may use anything in its files, so they all count."""
    for metric in rules.metrics:
        if not _has_own(rules, metric):
            lender = next(arm for arm, other in enumerate(steward.rulebooks) if _has_own(other, metric))
            yield metric.wording or [steward.files_of(lender), _plugins(steward.rulebooks[lender])]


def _has_own(rules: Rulebook, metric: Metric) -> bool:
    return any(metric in each.metrics for each in rules.rule_sets)


def _plugins(rules: Rulebook) -> list[str]:
    kinds = [type(rules.system), *(type(entry.rule) for entry in rules.entries.values())]
    packages = {kind.__module__.partition(".")[0] for kind in kinds}
    return [_hash_of_package(name) for name in sorted(packages) if not name.startswith("houserule_patch_")]


@cache
def _hash_of_package(name: str) -> str:
    module = sys.modules.get(name)
    if name == "houserule" or module is None:
        return ""
    places = getattr(module, "__path__", None) or filter(None, [getattr(module, "__file__", None)])
    return _hash_of_code(sorted({Path(place).resolve() for place in places}))


def _hash_of_code(places: Iterable[Path]) -> str:
    """The same on every system, whatever its line endings and its order of names."""
    total = sha256()
    for place in places:
        files = [place] if place.is_file() else [file for file in place.rglob("*") if file.suffix in (".py", ".toml")]
        for file in sorted(files, key=Path.as_posix):
            total.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()


def _hash(content: Any) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()

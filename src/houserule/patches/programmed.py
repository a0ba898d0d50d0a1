"""Patches and whole games written in Python: from a module to its rule set."""

import linecache
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from inspect import getdoc
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from houserule.engine.claims import Claim
from houserule.engine.errors import HouseruleError
from houserule.engine.guide import Guide, Topic
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule
from houserule.engine.ruleset import Metric, RuleSet, System
from houserule.patches.claims import check_claims
from houserule.patches.faults import USERS_PACKAGES, loading
from houserule.patches.switches import read_switches
from houserule.patches.vetting import refuse_rule, vet

T = TypeVar("T")
Find = Callable[[str], RuleSet]

_WORDS = (list, tuple, set, frozenset)
_HEADINGS: Mapping[str, tuple[Any, str]] = {
    "RULE_SET": (RuleSet, "RuleSet(...)"),
    "BASE": (str, '"fifth"'),
    "GAME": (System, "MyGame()"),
    "NAME": (str, '"my-rules"'),
    "VERSION": (str, '"1.2"'),
    "RULES": ((list, tuple), "[FirstRule, SecondRule]"),
    "WITH": (_WORDS, '["an-optional-rule"]'),
    "WITHOUT": (_WORDS, '["pinning"]'),
    "SETTINGS": (Mapping, '{"rapid-fire.close-range": 9}'),
    "QUALITIES": (_WORDS, '["stubborn"]'),
    "STATUSES": (_WORDS, '["dazed"]'),
    "OPTIONS": (Mapping, '{"overwatch": "Overwatch"}'),
    "TOPICS": (Mapping, '{"rally": Topic("Rallying", "Does {unit} rally?")}'),
    "GUIDE": (type, "MyGuide"),
}
"""What a module may say of itself: each name, with its type and an example."""


def run_patch(text: str, file: str, find: Find) -> RuleSet:
    """The rule set of a file that has been read."""
    _remember(text, file)
    return rule_set_of(_run(text, file), Path(file).stem, find)


def _remember(text: str, file: str) -> None:
    """Errors quote the text that ran, whatever has become of the file."""
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file


@cache
def _run(text: str, file: str) -> ModuleType:
    """Once in a process, so that a game's system is the same wherever it is asked for."""
    return run_module(text, file)


def run_module(text: str, file: str) -> ModuleType:
    """Runs a user's Python afresh. Whatever it raises is bad input."""
    _remember(text, file)
    module = ModuleType(f"houserule_patch_{sha256(repr((text, file)).encode()).hexdigest()[:12]}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    USERS_PACKAGES.add(module.__name__)
    with loading(file):
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))
    return module


def rule_set_of(module: ModuleType, usual_name: str, find: Find) -> RuleSet:
    """A module's `RULE_SET`, or one made of its `BASE` or `GAME` and of the rules, rolls, metrics and claims in it."""
    held, file = vars(module), module.__file__ or module.__name__
    for name, (kind, example) in _HEADINGS.items():
        if name in held and not (isinstance(held[name], kind) and _is_well_filled(name, held[name])):
            raise HouseruleError(f"this should read like `{name} = {example}`.", file=file, place=_line(file, name))
    rule_set: RuleSet = held.get("RULE_SET") or _gather(module, file, usual_name, find)
    vet(rule_set)
    try:
        if rule_set.switched_on or rule_set.switched_off or rule_set.settings:
            Rulebook([rule_set])
        check_claims(rule_set)
    except HouseruleError as error:
        raise HouseruleError(error.cause, file=file, place=error.place) from None
    return rule_set


def _is_well_filled(name: str, heading: Any) -> bool:
    if name == "TOPICS":
        return all(isinstance(topic, Topic) and set(map(type, topic)) == {str} for topic in heading.values())
    return name != "GUIDE" or issubclass(heading, Guide)


def _gather(module: ModuleType, file: str, usual_name: str, find: Find) -> RuleSet:
    held = vars(module)
    if ("BASE" in held) == ("GAME" in held):
        cause = (
            'say either what it patches, as in `BASE = "fifth"`, or which whole game it is, as in `GAME = MyGame()`.'
        )
        raise HouseruleError(cause, file=file)
    base, system = _base(held["BASE"], file, find) if "BASE" in held else None, held.get("GAME")
    inherited = base.lineage if base else []
    rolls = {roll.name: roll for roll in reversed(held.values()) if isinstance(roll, Roll)}
    for roll in (roll for each in inherited for roll in each.rolls):
        rolls.pop(roll.name, None)
    name = held.get("NAME", usual_name)
    own = RuleSet(
        name=name,
        title=(getdoc(module) or name).partition("\n")[0].removesuffix("."),
        version=held.get("VERSION", ""),
        origin="author",
        rules=_rules(module, file),
        base=base,
        system=system,
        rolls=list(reversed(rolls.values())),
        switched_on=sorted(map(str, held.get("WITH", ()))),
        switched_off=sorted(map(str, held.get("WITHOUT", ()))),
        statuses=sorted(map(str, held.get("STATUSES", ()))),
        qualities=sorted(map(str, held.get("QUALITIES", ()))),
        metrics=_all_held(Metric, held),
        lends_metrics=True,
        claims=_all_held(Claim, held),
        options=held.get("OPTIONS", {}),
        topics=held.get("TOPICS", {}),
        guide=held.get("GUIDE"),
    )
    with loading(file):
        own = replace(own, settings=read_switches((), (), held.get("SETTINGS", {})).settings)
        return system.completed(own) if system else own


def _all_held(kind: type[T], held: Mapping[str, Any]) -> list[T]:
    """Each has a name of its own, or is in a list that has."""
    things = [each for one in held.values() for each in (one if type(one) in (list, tuple) else [one])]
    return list({id(each): each for each in things if isinstance(each, kind)}.values())


def _base(named: str, file: str, find: Find) -> RuleSet:
    try:
        return find(named)
    except HouseruleError as error:
        if error.place:
            raise
        raise HouseruleError(str(error), file=file, place=_line(file, "BASE")) from None


def _rules(module: ModuleType, file: str) -> Sequence[type[Rule]]:
    held = vars(module)
    for each in held.get("RULES", ()):
        if not _is_rule(each) or not hasattr(each, "id"):
            raise HouseruleError(f"{each!r:.60} is not a rule.", file=file, place=_line(file, "RULES"))
    own = [each for each in held.values() if _is_rule(each) and each.__module__ == module.__name__]
    for each in own:
        if "id" not in vars(each) and not each.__subclasses__():
            raise refuse_rule(each, f'put a line such as `@rule("my-rule")` above `class {each.__name__}`.')
    return list(dict.fromkeys(held.get("RULES") or [each for each in own if "id" in vars(each)]))


def _is_rule(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, Rule)


def _line(file: str, name: str) -> str:
    lines = enumerate(linecache.getlines(file), 1)
    return next((f"line {number}" for number, text in lines if text.partition("=")[0].strip() == name), name)

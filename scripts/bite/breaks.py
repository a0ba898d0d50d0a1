"""The ways in which a rule is broken. Each changes only this process's memory, and cannot be undone."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache, partial
from importlib import import_module
from inspect import unwrap
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import houserule.rules
from houserule.engine.hooks import HookKind, declared_hooks
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, Setting
from houserule.patches import find_rule_set

RULE_SETS = ("biomorph", "hive", "sametime", "firefight", "forgotten")
RULES = Path(houserule.rules.__file__).parent
BY_HAND = tomllib.loads(Path(__file__).with_name("by_hand.toml").read_text(encoding="utf-8"))
FINE_STEP = 0.05
"""For a share or a factor. Any other number moves by 1."""

_SHOWS_OR_ADVISES = re.compile(r"advice|diagram|glossary|guide|outlook|referee|ruleset")


class Break(NamedTuple):
    rule: str
    what: str
    make: Callable[[], None]

    @property
    def name(self) -> str:
        return f"{self.rule}: {self.what}"


def authors_rules(name: str) -> list[type[Rule]]:
    rule_set = find_rule_set(name)
    return [rule for rule in rule_set.rules if (rule.origin or rule_set.origin) == "author"]


def breaks_of(name: str) -> list[Break]:
    """Raises LookupError for a rule that nothing breaks, or a change by hand that no longer fits the code."""
    book, found = Rulebook([find_rule_set(name)]), list[Break]()
    hooks = declared_hooks(book.system.hooks, book.rolls)
    for rule in authors_rules(name):
        ways = [*_of_hooks(rule, hooks), *_of_settings(rule), *_of_standing(name, rule), *_by_hand(name, rule)]
        if not ways:
            raise LookupError(f"nothing breaks {rule.id}. Name a change to its code in by_hand.toml.")
        found += [Break(rule.id, what, make) for what, make in ways]
    return found


Ways = Iterator[tuple[str, Callable[[], None]]]


def _of_hooks(rule: type[Rule], hooks: dict[str, HookKind]) -> Ways:
    for hook, kind in hooks.items():
        if hasattr(rule, hook):
            yield f"{hook} does nothing", partial(_idle, rule, hook, kind)


def _idle(rule: type[Rule], hook: str, kind: HookKind) -> None:
    if kind == "procedure":
        delattr(rule, hook)
    else:
        setattr(rule, hook, lambda self, game, subject, usual=None: usual)


def _of_settings(rule: type[Rule]) -> Ways:
    kinds = get_type_hints(rule, include_extras=True)
    for at, field in enumerate(fields(rule)):
        for value in _neighbours(kinds[field.name], field.default):
            yield f"{field.name.replace('_', '-')} = {str(value).lower()}", partial(_set_default, rule, at, value)


def _neighbours(kind: Any, usual: Any) -> list[Setting]:
    if kind is bool:
        return [not usual]
    if get_origin(kind) is Literal:
        return [word for word in get_args(kind) if word != usual]
    number, (least, most) = get_args(kind)
    step = FINE_STEP if number is float and most <= 5 else 1
    return [round(each, 2) for each in (usual - step, usual + step) if least <= each <= most]


def _set_default(rule: type[Rule], at: int, value: Setting) -> None:
    usual = rule.__init__.__defaults__ or ()
    rule.__init__.__defaults__ = (*usual[:at], value, *usual[at + 1 :])
    setattr(rule, fields(rule)[at].name, value)


def _of_standing(name: str, rule: type[Rule]) -> Ways:
    for how in ("removes", "replaces"):
        displaced = getattr(rule, how)
        for kept in displaced:
            yield f"{kept} stays", partial(setattr, rule, how, tuple(each for each in displaced if each != kept))
    asked_after = re.compile(rf"\b{rule.__name__} (not )?in [\w.]*rules\b")
    if any(asked_after.search(text) for module, text in _sources(name).items() if not _SHOWS_OR_ADVISES.search(module)):
        yield "taken to be off", partial(_overlook, rule)


def _overlook(rule: type[Rule]) -> None:
    is_in_force = Rulebook.__contains__
    Rulebook.__contains__ = lambda book, asked: asked is not rule and is_in_force(book, asked)  # type: ignore[assignment]


@cache
def _sources(name: str) -> dict[str, str]:
    """The text of each module of a rule set."""
    return {
        ".".join(["houserule.rules", *path.relative_to(RULES).with_suffix("").parts]): path.read_text(encoding="utf-8")
        for path in sorted((RULES / name).rglob("*.py"))
    }


def _by_hand(name: str, rule: type[Rule]) -> Ways:
    for what, (old, new) in BY_HAND["changes"].get(rule.id, {}).items():
        places = [
            module
            for module, text in _sources(name).items()
            if not _SHOWS_OR_ADVISES.search(module)
            for _ in range(text.count(old))
        ]
        if len(places) != 1:
            raise LookupError(f"by_hand.toml, {rule.id}: {old!r} is in {name} {len(places)} times, and must be once.")
        yield what, partial(_rewrite, places[0], _sources(name)[places[0]].replace(old, new))


def _rewrite(module_name: str, text: str) -> None:
    """Gives a module's functions the code of this text, so that whoever has imported one has the change too."""
    module = import_module(module_name)
    codes = {code.co_qualname: code for code in _codes_in(compile(text, module_name, "exec"))}
    classes = [each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module_name]
    for holder in (module, *classes):
        for each in vars(holder).values():
            function = unwrap(getattr(each, "fget", None) or getattr(each, "func", each))
            if isinstance(function, FunctionType) and function.__code__.co_filename == module.__file__:
                function.__code__ = codes[function.__code__.co_qualname]


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield each
            yield from _codes_in(each)

"""Checks a user's Python rules as they load, so that a slip is shown at its own line and not deep in a game."""

import inspect
import linecache
import re
import sys
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import wraps
from typing import Any

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.hooks import HookKind, declared_hooks
from houserule.engine.rules import Rule
from houserule.engine.ruleset import RuleSet
from houserule.patches.faults import WrongAnswer

_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_NUMBERS = (int, float)


def refuse_rule(rule: type[Rule], cause: str, line: int = 0) -> HouseruleError:
    """An error at a line of a rule, or at its `class` line."""
    file = getattr(sys.modules[rule.__module__], "__file__", "") or ""
    if not line:
        lines = enumerate(linecache.getlines(file), 1)
        line = next((number for number, text in lines if re.match(rf"\s*class {rule.__name__}\b", text)), 1)
    named = f", in the rule {rule.id!r}" if "id" in vars(rule) else ""
    return HouseruleError(cause, file=file, place=f"line {line}{named}")


def vet(rule_set: RuleSet) -> None:
    """Raises HouseruleError at the first slip. Each value hook is left checking what it gives back."""
    lineage = rule_set.lineage
    if not (system := lineage[0].system):
        return
    rolls = [roll.name for each in lineage for roll in each.rolls]
    hooks = declared_hooks(system.hooks, rolls)
    ids = [rule.id for each in lineage for rule in each.rules]
    for rule in rule_set.rules:
        if rule.__module__.partition(".")[0] == "houserule":
            continue
        _vet_declaration(rule, ids)
        for name, method in inspect.getmembers(rule, inspect.isfunction):
            if name[0] != "_" and not hasattr(Rule, name):
                _vet_hook(rule, name, method, hooks, getattr(system.hooks, name, None))


def _vet_declaration(rule: type[Rule], ids: list[str]) -> None:
    if not _ID.fullmatch(rule.id):
        raise refuse_rule(rule, "an id is in lower case with hyphens, such as 'steady-run'.")
    if ids.count(rule.id) > 1:
        cause = "another rule has this id. To take its place, choose a new id and say "
        raise refuse_rule(rule, f"{cause}`replaces={rule.id!r}`.")
    for other in (*rule.needs, *rule.replaces, *rule.removes):
        if other not in ids:
            raise refuse_rule(rule, unknown("rule", str(other), ids).cause)
    for field in fields(rule):
        if not isinstance(field.default, bool | int | float | str):
            has = "has no value" if field.default is MISSING else "is no number, truth or word"
            raise refuse_rule(rule, f"the setting {field.name!r} {has}. Write it as `{field.name}: int = 1`.")


def _vet_hook(
    rule: type[Rule], name: str, method: Callable[..., Any], hooks: dict[str, HookKind], declared: Any
) -> None:
    line = inspect.unwrap(method).__code__.co_firstlineno
    if name not in hooks:
        cause = unknown("hook", name, hooks).cause
        raise refuse_rule(rule, f"{cause} A method that is no hook has a name that starts with _.", line)
    _, *takes = inspect.signature(declared).parameters if declared else ("self", "subject", "usual")
    try:
        inspect.signature(method).bind("self", "game", *takes)
    except TypeError:
        raise refuse_rule(rule, f"this hook is written `def {name}(self, game, {', '.join(takes)})`.", line) from None
    if hooks[name] != "value":
        return
    if inspect.isgeneratorfunction(method):
        raise refuse_rule(rule, f"{name} gives a value with `return`. It cannot `yield`, roll or decide.", line)
    if not hasattr(method, "__wrapped__"):
        may_be_none = bool(declared) and "None" in str(declared.__annotations__.get("return"))
        setattr(rule, name, _checked(method, may_be_none))


def _checked(method: Callable[..., Any], may_be_none: bool) -> Callable[..., Any]:
    @wraps(method)
    def hook(self: Rule, game: Any, subject: Any, usual: Any) -> Any:
        answer = method(self, game, subject, usual)
        if type(answer) is type(usual) or usual is None or (may_be_none if answer is None else _fits(answer, usual)):
            return answer
        gave = "nothing" if answer is None else f"{answer!r:.60}"
        cause = f"{method.__name__} gave back {gave}. It must return `usual` ({type(usual).__name__}), changed or not"
        raise WrongAnswer(cause, method.__code__.co_filename, method.__code__.co_firstlineno, self.id)

    return hook


def _fits(answer: object, usual: object) -> bool:
    if isinstance(usual, _NUMBERS):
        return isinstance(usual, bool) or isinstance(answer, _NUMBERS)
    return isinstance(answer, type(usual))

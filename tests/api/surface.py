"""The public API as it stands in the code: for each entry of docs/public-api.txt, its items."""

import ast
import inspect
import pkgutil
import re
import sys
from dataclasses import MISSING, fields
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

from typer.main import get_command

import houserule.kit
from houserule.bots import BOTS
from houserule.cli import app
from houserule.engine.events import event_kinds
from houserule.engine.hooks import Hooks, declared_hooks, roll_hook
from houserule.kit.small.pieces import SmallHooks
from houserule.lab.claims.results import Judgement
from houserule.patches import find_rule_set, find_rules
from houserule.types import RunOptions
from scripts.hook_reference import parts_of

KIT = ["houserule.kit", *(f"houserule.kit.{each.name}" for each in pkgutil.iter_modules(houserule.kit.__path__))]
MODULES = ["houserule", "houserule.types", "houserule.zoo", *KIT]
RULE_SETS = sorted(each.parent.name for each in Path(houserule.__file__).parent.glob("rules/*/ruleset.py"))

MACHINERY = {
    "Ablation": "groups",
    "ArmyMatchup": "turned",
    "Dial": "distance",
    "Exploits": "groups",
    "Game": "boundary fork halts own_up react resume seat take_up trace assumed causes",
    "HouseruleError": "without_folder",
    "Line": "indent",
    "Panel": "groups quiet",
    "Revision": "lines_kept lines_gone lines_new",
    "Suspect": "is_shown",
    "Unit": "as_target option paced_in rank_sketch sketch sketched_for sketched_from sketched_in",
    "Weights": "parts scores typed",
}
"""Members that only the product itself has a use for. A method with no docstring is private too."""
TINY = ("keen-", "frenzies", "bands_left")
"""The settings and metrics of the tiny game, in which the sample results are played."""
NESTED = {
    "RuleList": ["rules", "rule_sets"],
    "GameAccount": ["armies"],
    "Playtest": ["metrics", "options"],
    "ArmyAccount": ["units"],
    "Ablation": ["ranking"],
    "Balance": ["matrix", "prices"],
    "Sweep": ["metrics", "settings"],
    "Exploits": ["other_suspects", "tried"],
    "Holdings": ["rules"],
    "Sheet": ["rules"],
}
"""The keys of a result's JSON that hold a list of like objects, or map names to them."""


def surface(results):
    """`results` has one of each kind, by the name of its class."""
    return dict([*_python(), *_hooks(), *_rule_sets(), *_commands(), *_outputs(results)])


@cache
def _definitions(module):
    """From the source, which spells annotations the same under every Python."""
    tree = ast.parse(Path(sys.modules[module].__file__).read_text(encoding="utf-8"))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _hint(node):
    """A field that holds one of some words may gain more of them."""
    return re.sub(r"Literal\[.*?\]", "str", ast.unparse(node)).replace("'", "")


def _node(thing):
    return _definitions(thing.__module__)[thing.__name__]


def _arguments(node, skip=0, typed=True):
    def spelt(argument, default):
        kind = f": {_hint(argument.annotation)}" if typed and argument.annotation else ""
        return argument.arg + kind + (f" = {ast.unparse(default)}" if default else "")

    takes = node.args
    defaults = [None] * (len(takes.args) - len(takes.defaults)) + takes.defaults
    items = [f"{at}. {spelt(*each)}" for at, each in enumerate(list(zip(takes.args, defaults, strict=True))[skip:], 1)]
    items += map(spelt, takes.kwonlyargs, takes.kw_defaults)
    if takes.kwarg and "RunOptions" in ast.unparse(takes.kwarg):
        items += [f"{each.target.id}: {ast.unparse(each.annotation)} = ..." for each in _fields(_node(RunOptions))]
    return items + ([f"-> {_hint(node.returns)}"] if typed else [])


def _fields(node):
    return [each for each in node.body if isinstance(each, ast.AnnAssign)]


def _members(name, kind, typed, public):
    """A public base has an entry of its own, and a private one's members count as the class's."""
    bases = [base for base in kind.__mro__[1:] if base in public]
    own = [each for each in kind.__mro__ if not any(issubclass(base, each) for base in bases)]
    items, methods = {f"({base.__name__})": "" for base in bases[:1]}, {}
    for node in [_node(each) for each in reversed(own) if each.__module__.startswith("houserule")]:
        items |= {each.target.id: f": {_hint(each.annotation)}" * typed for each in _fields(node)}
        for method in [each for each in node.body if isinstance(each, ast.FunctionDef)]:
            if any("property" in ast.unparse(each) for each in method.decorator_list):
                items[method.name] = f": {_hint(method.returns)}" * typed
            elif method.name == "__init__":
                stored = [each for each in ast.walk(method) if isinstance(getattr(each, "ctx", None), ast.Store)]
                items |= {each.attr: "" for each in stored if ast.unparse(each).rpartition(".")[0] == "self"}
            elif ast.get_docstring(method) and not any(hasattr(base, method.name) for base in bases):
                methods[method.name] = _arguments(method, 1, typed)

    def is_public(member):
        return member[0] != "_" and member not in MACHINERY.get(kind.__name__, "").split()

    yield f"class {name}", [each + spelt for each, spelt in items.items() if is_public(each)]
    yield from ((f"def {name}.{each}", arguments) for each, arguments in methods.items() if is_public(each))


def public_things():
    for module in map(import_module, MODULES):
        yield from ((module.__name__, name, getattr(module, name)) for name in module.__all__)


def _python():
    public = [thing for *_, thing in public_things() if inspect.isclass(thing)]
    for module, short, thing in public_things():
        name, typed = f"{module}.{short}", module not in KIT
        if inspect.ismodule(thing):
            yield f"module {name}", [each for each in vars(thing) if each.isupper() and each[0] != "_"]
        elif inspect.isfunction(thing):
            yield f"def {name}", _arguments(_node(thing), typed=typed)
        elif thing is Hooks or not (inspect.isclass(thing) and thing.__module__.startswith("houserule")):
            yield f"name {name}", []
        else:
            yield from _members(name, thing, typed, public)
        if short == "Battle":
            yield from _members(f"{name}.state", get_args(thing)[0], typed, public)
    for part, columns in import_module("houserule.zoo").COLUMNS.items():
        yield f"observation {part}", [f"{at} {column}" for at, column in enumerate(columns)]


def _hooks():
    systems = {name: find_rule_set(name).system for name in RULE_SETS}
    games = {"any": Hooks, "small": SmallHooks} | {name: system.hooks for name, system in systems.items() if system}
    for game, hooks in games.items():
        kinds = declared_hooks(hooks, ())
        for method in [
            each for part in parts_of(hooks) for each in _node(part).body if getattr(each, "name", "") in kinds
        ]:
            yield f"hook {game} {method.name}", [f"({kinds[method.name]})", *_arguments(method, 1)]


def _rule_sets():
    yield "bots", list(BOTS)
    for name in RULE_SETS:
        own, rules = find_rule_set(name), find_rules(name)
        system = rules.system
        yield from ((f"rule {name} {rule.id}", list(rule().settings)) for rule in own.rules)
        words = {
            "rolls": [roll_hook(roll.name) for roll in own.rolls],
            "statuses": own.statuses,
            "qualities": own.qualities,
            "metrics": [metric.name for metric in own.metrics],
            "armies": system.armies(),
            "tables": system.tables(rules),
            "missions": system.missions(rules),
        }
        yield from ((f"{what} {name}", sorted(listed)) for what, listed in words.items())
    # Some kinds are declared only by a module that loads late.
    for file in sorted(Path(houserule.__file__).parent.rglob("*.py")):
        if '\n@event("' in file.read_text(encoding="utf-8"):
            import_module(".".join(file.relative_to(Path(houserule.__file__).parents[1]).with_suffix("").parts))
    for kind, event in sorted(event_kinds().items()):
        if event.__module__.startswith("houserule."):
            yield f"event {kind}", [each.name + " = ..." * (each.default is not MISSING) for each in fields(event)]


def _commands():
    for name, command in sorted(get_command(app).commands.items()):
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        shown = [each for each in arguments if not each.hidden]
        items = [f"{at}. {each.name.upper()}" + " = ..." * (not each.required) for at, each in enumerate(shown, 1)]
        for option in [each for each in command.params if each not in arguments]:
            takes = "" if option.is_flag else " X..." if option.multiple else " X"
            usual = "" if option.is_flag or option.default is None else f" = {option.default}"
            items += [flag + takes + usual for flag in (*option.opts, *option.secondary_opts)]
        yield f"command {name}", items


def _outputs(results):
    for name, result in results.items():
        printed = result.to_json()
        yield f"json {name}", list(printed)
        for key in NESTED.get(name, ()):
            first, *_ = printed[key].values() if isinstance(printed[key], dict) else printed[key]
            yield f"json {name} {key}", list(first)
        for method in [each for each in dir(result) if each.endswith("_frame")]:
            columns = getattr(result, method)().columns
            yield f"frame {name}.{method}", [each for each in columns if not each.startswith(TINY)]
    judged = Judgement(houserule.kit.Claim("hope", "Games are fun."), "undecided", "")
    yield "json Playtest claims", list(judged.to_json())
    yield "json Estimate", list(houserule.Estimate(0, 0, 0).to_json())
    yield "metrics any", [name for name in results["Playtest"].metrics if ":" not in name and not name.startswith(TINY)]

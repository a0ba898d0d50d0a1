"""Writes the reference at the end of docs/python.md, from the code: `make reference`."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from houserule.engine.glossary import Glossary
from houserule.engine.hooks import Hooks, declared_hooks, roll_hook
from houserule.engine.rolls import Roll
from houserule.engine.ruleset import RuleSet
from houserule.kit.small import pieces, system
from houserule.patches import find_rule_set

PAGE = Path(__file__).parents[1] / "docs" / "python.md"
MARK = "<!-- `make reference` writes the rest of this page. -->"

_GROUP_OR_ROLL = re.compile(r'^# (.*)|^\w+ = \w+\("([a-z-]+)",', re.MULTILINE)


def page() -> str:
    guide = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return guide + "\n\n".join([MARK, *_reference()]) + "\n"


def _reference() -> Iterator[str]:
    yield "## Hooks of every game"
    yield _hooks(Hooks)
    yield from _kit(import_module("houserule.kit"))
    folders = sorted(Path(import_module("houserule.rules").__path__[0]).glob("*/ruleset.py"))
    rule_sets = [find_rule_set(module.parent.name) for module in folders]
    for game in rule_sets:
        if game.system:
            yield f"## `{game.name}`"
            yield _hooks(game.system.hooks)
            yield _rolls([each for each in rule_sets if each.lineage[0] is game])
            yield _cues(game.system.glossary())
            yield from _kit(import_module(f"houserule.kit.{game.name}"))
    yield "## Small games"
    yield _hooks(pieces.SmallHooks)
    yield f"Besides the game's own rolls, whose subject is the `Strike`, there is `{roll_hook(system.ROLL_OFF.name)}`."
    yield from _kit(import_module("houserule.kit.small"))


def parts_of(declared: type[Hooks]) -> tuple[type, ...]:
    """The classes that declare a game's own hooks."""
    return declared.__mro__[: declared.__mro__.index(Hooks)] or (Hooks,)


def _hooks(declared: type[Hooks]) -> str:
    kinds = declared_hooks(declared, ())
    rows = [
        (f"`{name}{_signature(method, 1)}`", kinds[name], _summary(method))
        for part in parts_of(declared)
        for name, method in vars(part).items()
        if name in kinds
    ]
    return markdown_table(("hook, after `self, game`", "kind", "meaning"), rows)


def _cues(glossary: Glossary) -> str:
    meanings = {moment.cue: moment.meaning for moment in reversed(glossary.moments.values()) if not moment.of_target}
    rows = [(f'`"{cue}"`', _sentence(meanings[cue])) for cue in sorted(meanings)]
    return markdown_table(("`cue.name`", "meaning"), rows)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def _rolls(rule_sets: Iterable[RuleSet]) -> str:
    rows = []
    for rule_set in rule_sets:
        subjects = _subjects(rule_set)
        for roll in rule_set.rolls:
            patch = f" (in `{rule_set.name}`)" if rule_set.base else ""
            rows.append((f"`{roll_hook(roll.name)}`", subjects[roll.name], _dice(roll), f"`{roll.rule}`{patch}"))
    return markdown_table(("roll's hook", "subject", "dice", "rule"), rows)


def _subjects(rule_set: RuleSet) -> dict[str, str]:
    """In the module that declares some rolls, the comment on each group names its subject."""
    spec = find_spec(f"houserule.rules.{rule_set.name}.ruleset")
    assert spec and spec.origin
    subjects, group = {}, ""
    for module in sorted(Path(spec.origin).parent.glob("*.py"), key=lambda module: module.name == "rolls.py"):
        for comment, name in _GROUP_OR_ROLL.findall(module.read_text(encoding="utf-8")):
            group = comment or group
            subjects[name] = group
    return subjects


def _dice(roll: Roll) -> str:
    dice = f"{roll.dice if roll.dice > 1 else ''}D{roll.sides}{f'{roll.modifier:+}' if roll.modifier else ''}"
    keep = f", the {'best' if roll.keep > 0 else 'worst'} {abs(roll.keep)}" if roll.keep else ""
    return dice + keep + (", low passes" if roll.under else "")


def _kit(module: Any) -> Iterator[str]:
    held = {name: getattr(module, name) for name in module.__all__}
    records = [(f"`{name}`", parts, _summary(each)) for name, each in held.items() if (parts := _parts(each))]
    functions = [
        (f"`{'yield from ' * _is_step(each)}{name}({', '.join(inspect.signature(each).parameters)})`", _summary(each))
        for name, each in held.items()
        if inspect.isfunction(each)
    ]
    rest = [f"`{name}`" for name, each in held.items() if not _parts(each) and not inspect.isfunction(each)]
    yield f"`{module.__name__}` has {', '.join(rest)}, and these:"
    yield markdown_table(("class", "fields", "meaning"), records)
    yield markdown_table(("function", "meaning"), functions)


def _parts(thing: Any) -> str:
    if not isinstance(thing, type):
        return ""
    names = [each.name for each in fields(thing)] if is_dataclass(thing) else list(getattr(thing, "_fields", ()))
    names += [name for name, each in vars(thing).items() if isinstance(each, property)]
    return ", ".join(name for name in names if name[0] != "_")


def _is_step(function: Callable[..., Any]) -> bool:
    return inspect.isgeneratorfunction(function) or "Generator" in str(inspect.signature(function).return_annotation)


def _signature(function: Callable[..., Any], skip: int) -> str:
    """As it is written, since that keeps the short names of types."""
    written = re.search(r"def \w+\((.*?)\) -> (.*?):", inspect.getsource(function), re.DOTALL)
    assert written
    takes = " ".join(written[1].split()).split(", ", skip)[skip].removesuffix(",")
    gives = "" if "usual" in takes or written[2] == "Step[None]" else f" -> {written[2]}"
    return f"({takes}){gives}".replace('"', "")


def _summary(thing: Any) -> str:
    words = " ".join((thing.__doc__ or "").split("\n\n")[0].split())
    # Dataclasses and named tuples with no docstring are given their signature for one.
    return "" if words.startswith(f"{thing.__name__}(") else words


def markdown_table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

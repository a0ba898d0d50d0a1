"""The public API is what docs/public-api.txt says, and docs and examples use nothing else."""

import ast
import inspect
import os
import pkgutil
import re
from importlib import import_module
from typing import get_args, get_type_hints

import pytest

import houserule
from tests.api import promise
from tests.api.surface import MODULES, public_things, surface

ROOT = promise.FILE.parents[1]
BROKEN = """Users' scripts, patches and files rely on docs/public-api.txt, and every later release must keep all of it.
Put these back. To rename something, add the new name and keep the old one.
"""


@pytest.fixture(scope="module")
def now(results):
    return surface(results)


def test_the_promise_is_kept(now):
    promised = promise.read(promise.FILE.read_text(encoding="utf-8"))
    if broken := promise.breaches(promised, now):
        pytest.fail(BROKEN + "\n".join(broken), pytrace=False)
    if os.environ.get("ACCEPT_API"):
        promise.FILE.write_text(promise.written(now), encoding="utf-8", newline="\n")
        promised = promise.read(promise.FILE.read_text(encoding="utf-8"))
    new = [f"{key}: {items}" for key, items in now.items() if key not in promised or set(items) != set(promised[key])]
    if new:
        pytest.fail("These are new. To promise them for good, run `make api`.\n" + "\n".join(new), pytrace=False)


@pytest.mark.parametrize(
    ("key", "items", "is_breach"),
    [
        ("def f", ["1. a", "b = 1", "c = None"], False),
        ("def f", ["1. a", "b = 1", "c"], True),
        ("def f", ["1. a", "b = 2"], True),
        ("def f", ["1. z", "b = 1"], True),
        ("def f", None, True),
        ("def g", ["1. a"], False),
        ("hook h", ["1. a", "2. b = 1"], True),
        ("rule r", ["bonus", "range"], False),
        ("rule r", [], True),
    ],
)
def test_only_additions_that_break_nothing_can_be_accepted(key, items, is_breach):
    promised = promise.read("def f: 1. a;\n    b = 1\nhook h: 1. a\nrule r: bonus\n")
    later = {name: each for name, each in (promised | {key: items}).items() if each is not None}
    assert bool(promise.breaches(promised, later)) == is_breach


def test_everything_public_has_a_docstring():
    def lacks(thing):
        return (thing.__doc__ or f"{thing.__name__}(").startswith(f"{thing.__name__}(")

    things = [thing for *_, thing in public_things() if inspect.isclass(thing) or inspect.isroutine(thing)]
    assert [thing for thing in (*things, *map(import_module, MODULES)) if lacks(thing)] == []


def test_options_are_given_by_name():
    functions = [each for module, _, each in public_things() if "kit" not in module and inspect.isfunction(each)]
    for function in functions:
        _, *others = inspect.signature(function).parameters.values()
        assert all(each.kind == each.KEYWORD_ONLY for each in others if each.default is not each.empty), function


def classes_in(hint):
    if isinstance(hint, type) and hint.__module__.startswith("houserule"):
        yield hint
    for each in hint if isinstance(hint, list) else get_args(hint):
        yield from classes_in(each)


def test_results_and_signatures_have_only_public_types():
    public = {name: thing for module, name, thing in public_things() if module in ("houserule", "houserule.types")}
    late = public | {"TestersGames": object}  # Only a private field has it.
    annotated = [thing for thing in public.values() if inspect.isclass(thing) or inspect.isfunction(thing)]
    annotated += [each.fget for kind in annotated for each in vars(kind).values() if isinstance(each, property)]
    found = {
        kind
        for thing in annotated
        for name, hint in get_type_hints(thing, localns=late).items()
        for kind in classes_in(hint)
        if name[0] != "_"
    }
    assert houserule.Estimate in found
    assert found <= {thing for *_, thing in public_things() if inspect.isclass(thing)}


def test_every_other_room_is_marked_private():
    rooms = [f"houserule.{each.name}" for each in pkgutil.iter_modules(houserule.__path__) if each.name[0] != "_"]
    section = (ROOT / "docs/api.md").read_text(encoding="utf-8").partition("## What is private")[2]
    for room in set(rooms) - set(MODULES):
        source = ROOT.joinpath("src", *room.split("."), "__init__.py").read_text(encoding="utf-8")
        assert source.startswith('"""Private. '), room
        assert f"`{room.partition('.')[2]}`" in section, room


def private_names_in(text):
    """Those that it imports or spells out."""
    names = re.findall(r"(?<![\w/\"-])houserule(?:\.\w+)+", text)
    for line in re.findall(r"^\s*(from houserule\S* import (?:\([^)]*\)|.*))", text, re.MULTILINE):
        [node] = ast.parse(line).body
        names += [f"{node.module}.{alias.name}" for alias in node.names]
    public = {f"{module}.{name}" for module, name, _ in public_things()}
    return [
        name
        for name in names
        if name not in MODULES and not any(name.rsplit(".", cut)[0] in public for cut in range(3))
    ]


def test_a_private_name_is_found():
    text = "from houserule.kit import Rule, Rulebook\nhouserule.play, houserule.lab.store"
    assert private_names_in(text) == ["houserule.lab.store", "houserule.kit.Rulebook"]


def test_docs_and_examples_use_only_public_names():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")]
    found = {file.name: private_names_in(file.read_text(encoding="utf-8")) for file in files}
    assert {name: private for name, private in found.items() if private} == {}

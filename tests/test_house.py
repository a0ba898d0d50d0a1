"""What holds of the source as a whole."""

import ast
import re
from pathlib import Path

import pytest

import houserule
from houserule.patches import find_rule_set, rule_set_names

SOURCE = Path(houserule.__file__).parent
NAMES = rule_set_names()


def branches_on_names(source, names):
    """The lines that compare something with one of the names, match it, or look something up by it."""

    def is_named(node):
        parts = node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]
        return any(isinstance(part, ast.Constant) and part.value in names for part in parts)

    def operands(node):
        match node:
            case ast.Compare():
                return [node.left, *node.comparators]
            case ast.MatchValue():
                return [node.value]
            case ast.Dict():
                return node.keys
            case ast.Call(func=ast.Attribute(attr="startswith" | "endswith" | "get")):
                return node.args
        return []

    return [node.lineno for node in ast.walk(ast.parse(source)) if any(map(is_named, operands(node)))]


@pytest.mark.parametrize(
    "line",
    ['rules.name == "hive"', 'name in ("x", "hive")', '"hive" in name', '{"hive": 1}[name]', 'name.endswith("hive")'],
)
def test_the_search_finds_a_branch(line):
    assert branches_on_names(line, {"hive"}) == [1]


@pytest.mark.slow
def test_no_code_outside_a_rule_sets_folder_branches_on_its_name():
    found = [
        f"{path.relative_to(SOURCE)}:{line}"
        for path in SOURCE.rglob("*.py")
        for line in branches_on_names(
            path.read_text(encoding="utf-8"), set(NAMES) - set(path.relative_to(SOURCE).parts)
        )
    ]
    assert found == []


@pytest.mark.parametrize("name", NAMES)
def test_a_rule_set_is_imported_only_by_its_own_patches(name):
    patches = {other for other in NAMES if name in [each.name for each in find_rule_set(other).lineage]}
    importers = {
        path.relative_to(SOURCE).parts[:2]
        for path in SOURCE.rglob("*.py")
        if f"houserule.rules.{name}" in path.read_text(encoding="utf-8")
    }
    assert importers <= {("rules", patch) for patch in patches} | {("kit", f"{name}.py")}


def test_each_stop_of_the_architectures_tour_is_there():
    stops = re.findall(r"`([\w/]+\.py)`\s+`(\w+)`", (SOURCE.parents[1] / "ARCHITECTURE.md").read_text(encoding="utf-8"))
    assert len(stops) > 12
    for file, name in stops:
        assert re.search(rf"(def|class) {name}\b", (SOURCE / file).read_text(encoding="utf-8")), (file, name)

import ast
import re
from fractions import Fraction
from pathlib import Path

import pytest

import houserule
from houserule.engine import adding

SOURCE = Path(houserule.__file__).parent
DECIDING = ("engine", "table", "armies", "rules", "odds", "bots", "kit", "patches")
IMPORT = "from houserule.engine.adding import sum\n"


@pytest.mark.parametrize("total", [adding.sum, adding._left_to_right])
def test_numbers_are_added_from_left_to_right(total):
    assert total([0.1] * 3 + [1e17, -1e17]) == 0.0
    assert total(iter([Fraction(1, 3)] * 2), 1) == Fraction(5, 3)
    assert total([]) == 0


def may_add_floats(text):
    def is_a_count(node):
        match node:
            case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Constant(value=int()):
                return True
            case ast.Call(func=ast.Name(id="len" | "bool")) | ast.Attribute(attr="wounds" | "model_count"):
                return True
        return False

    calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    sums = (call for call in calls if getattr(call.func, "id", "") == "sum")
    return not all(is_a_count(getattr(call.args[0], "elt", None)) for call in sums)


def test_counting_is_told_from_adding():
    assert not may_add_floats("sum([a < b for a in c]) + sum(len(a) for a in c)")
    assert may_add_floats("sum(xs)")
    assert may_add_floats("sum([pose[0] for pose in poses])")


def lacking_the_import():
    texts = {path: path.read_text(encoding="utf-8") for room in DECIDING for path in (SOURCE / room).rglob("*.py")}
    suspects = (path for path, text in texts.items() if re.search(r"\bsum\(", text) and IMPORT not in text)
    return [path for path in suspects if may_add_floats(texts[path])]


def test_no_game_depends_on_the_rounding_of_the_built_in_sum():
    assert lacking_the_import() == [], f"These need: {IMPORT}"

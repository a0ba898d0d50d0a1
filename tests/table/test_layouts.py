import json
import re
from collections import Counter
from math import dist
from pathlib import Path

import pytest

from houserule.engine.errors import HouseruleError
from houserule.table.layouts import STYLES, lay_out, read_table
from houserule.table.table import Table
from houserule.table.terrain import IMPASSABLE, SOLID, Area
from tests.table.scenes import trooper

SIZES = [(72, 48), (60, 44), (48, 48)]
MANUAL = Path(__file__).parents[2] / "docs" / "tables.md"


def area_of(outline):
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(outline, outline[1:] + outline[:1], strict=True))) / 2


def is_symmetric(layout):
    corners = [(piece.kind, corner) for piece in layout.terrain for corner in piece.outline]
    return all(
        any(kind == other and dist(corner, (layout.width - x, layout.depth - y)) < 1e-6 for other, corner in corners)
        for kind, (x, y) in corners
    )


def read(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return read_table(str(path))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_symmetric_blocks_some_sight_and_leaves_room_to_deploy(style, size):
    width, depth = size
    for seed in range(8):
        layout = lay_out(read_table(style), seed, width, depth)
        assert layout == lay_out(read_table(style), seed, width, depth) != lay_out(read_table(style), seed + 1, *size)
        assert is_symmetric(layout)
        assert all(0 <= x <= width and 0 <= y <= depth for piece in layout.terrain for x, y in piece.outline)
        assert sum(piece.marks & SOLID and piece.height >= 3 for piece in layout.terrain) >= 3
        blocks = [piece for piece in layout.terrain if piece.marks & IMPASSABLE]
        assert all(dist(p, q) > 4 for a in blocks for b in blocks if a is not b for p in a.outline for q in b.outline)
        table = Table(layout, [trooper()] * 100)
        for first in range(0, 100, 10):
            table.apply(table.plan_formation(list(range(first, first + 10)), width / 2, 6, 90, Area(0, 0, width, 12)))
        assert table.faults() == []


@pytest.mark.parametrize(
    ("style", "least", "most"), [("open", 0.08, 0.13), ("mixed", 0.21, 0.29), ("urban", 0.29, 0.45)]
)
def test_each_style_covers_its_share_of_the_table(style, least, most):
    pieces = [piece for seed in range(50) for piece in lay_out(read_table(style), seed, 72, 48).terrain]
    assert least < sum(area_of(piece.outline) for piece in pieces if piece.kind != "road") / (50 * 72 * 48) < most


def test_the_rarer_kinds_come_up_often_enough_to_matter():
    layouts = [lay_out(read_table(style), seed, 72, 48) for style in STYLES for seed in range(40)]
    tables_with = Counter(kind for layout in layouts for kind in {piece.kind for piece in layout.terrain})
    assert all(tables_with[kind] > 20 for kind in ("swamp", "wire", "hedge", "crops", "fortification", "road"))


def test_the_manuals_examples_are_read(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    lopsided, crossroads = (lay_out(json.loads(json.dumps(read(tmp_path, text))), 1, 72, 48) for text in examples)
    assert not is_symmetric(lopsided)
    assert is_symmetric(crossroads)
    assert Counter(piece.kind for piece in crossroads.terrain) == {"building": 1, "wood": 2, "wall": 2, "ruin": 2}


def test_a_file_is_read_as_people_type_it(tmp_path):
    text = 'Width = 48"\n[[piece]]\nKind = \u201cWoods\u201d\nat = ["10 in", 10]\n'
    text += 'size = ["6in", 2]\nrotation = 90\ncover = 5+'
    layout = lay_out(read(tmp_path, text), 0, 72, 44)
    (wood,) = layout.terrain
    assert (layout.name, layout.width, layout.depth) == ("mine", 48, 44)
    assert (wood.kind, wood.height, wood.cover) == ("wood", 4, 5)
    assert set(wood.outline) == {(9, 7), (11, 7), (11, 13), (9, 13)}


def test_a_style_makes_room_for_the_users_own_pieces(tmp_path):
    plan = read(tmp_path, 'style = "Urban"\n[[piece]]\nkind = "swamp"\nat = [36, 24]\nsize = [30, 20]')
    *others, swamp = lay_out(plan, 3, 72, 48).terrain
    assert swamp.kind == "swamp"
    assert others
    assert not any(21 < x < 51 and 14 < y < 34 for piece in others for x, y in piece.outline)


WOOD = '[[piece]]\nkind = "wood"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ('style = "urbn"', "Did you mean 'urban'"),
        ("widht = 60", "Did you mean 'width'"),
        ("width = 4", "width: .*12"),
        ("width = nan", "width: "),
        ('width = "wide"', "number of inches"),
        ("symmetric = true", "mirror = true"),
        ('[[piece]]\nkind = "hege"\nat = [5, 5]\ndiameter = 2', "piece 1 > kind: .*Did you mean 'hedge'"),
        (WOOD + "at = [5, 5]", "give one of `size`"),
        (WOOD + "diameter = 4", "`at` is missing"),
        (WOOD + "at = [5]\ndiameter = 4", "at: write two numbers"),
        (WOOD + "at = [5, 5]\nsize = 4", "size: write two numbers"),
        (WOOD + "at = [5, 5]\nsize = [0, 4]", "piece 1 > size"),
        (WOOD + "at = [5, 5]\ndiameter = 2\ncover = 9", "cover: .*6"),
        (WOOD + "at = [71, 5]\ndiameter = 4", r'mine.toml: piece 1: this wood reaches \(73, 5\), off the 72" by 48"'),
        (WOOD + "corners = [[0, 0], [4, 4], [4, 0], [0, 4]]", "crosses itself"),
        (WOOD + "corners = [[0, 0], [1, 1], [2, 2]]", "enclose nothing"),
        (WOOD + "corners = [[1, 1], [1, 1], [1, 1]]", "enclose nothing"),
        (WOOD + f"corners = {[[n, n * n / 99] for n in range(41)]}", "41 corners, and the limit is 40"),
        ((WOOD + "at = [5, 5]\ndiameter = 2\n") * 201, "the limit is 200"),
    ],
    ids=range(20),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(HouseruleError, match=message):
        lay_out(read(tmp_path, text), 0, 72, 48)


def test_a_misspelt_style_and_a_missing_file_are_told_apart(tmp_path):
    with pytest.raises(HouseruleError, match="Did you mean 'mixed'"):
        read_table("mixd")
    with pytest.raises(HouseruleError, match="no such file"):
        read_table(str(tmp_path / "none.toml"))

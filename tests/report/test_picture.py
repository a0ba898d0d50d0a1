from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from houserule.engine.scene import Arc, Caption, Scene, Shape, Token
from houserule.report.picture import draw, grid_step, legend
from houserule.report.scenery import has_own_look
from houserule.report.squads import place_badges, squads
from houserule.table.terrain import KINDS
from tests.report import samples


def marks(scene, kind, **options):
    return [each for each in ElementTree.fromstring(draw(scene, **options)).iter() if kind in classes(each)]


def classes(element):
    return element.get("class", "").split()


def rank(*xs, y=10):
    return Scene(72, 48, tokens=tuple(Token(0, 0, "Squad", x, y, 0.5) for x in xs))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_terrain_has_a_look_and_a_place_in_the_legend(kind):
    scene = Scene(72, 48, (Shape(kind, samples.box(5, 5, 15, 12)),))
    assert has_own_look(kind)
    assert len(marks(scene, kind)[0]) > 2
    assert [swatch.meaning for swatch in legend([scene])] == [kind]


def test_other_scenery_is_named_on_the_map():
    scene = Scene(72, 48, (Shape("monorail", samples.box(5, 5, 15, 12), "North monorail"),))
    assert ["".join(caption.itertext()) for caption in marks(scene, "caption")] == ["North monorail"]


def test_a_low_wall_shows_inside_a_tall_ruin():
    wall, ruin = Shape("wall", samples.box(5, 5, 9, 6), height=1), Shape("ruin", samples.box(5, 5, 15, 12), height=3)
    assert [classes(piece)[1] for piece in marks(Scene(72, 48, (wall, ruin)), "terrain")] == ["ruin", "wall"]


def test_up_in_the_scene_is_up_in_the_picture():
    (near,), (far,) = marks(rank(5, y=2), "model"), marks(rank(5, y=40), "model")
    assert float(far.get("cy")) < float(near.get("cy"))


def test_a_sector_opens_towards_its_facing():
    (sector,) = marks(Scene(72, 48, arcs=(Arc("vision", 10, 10, 5, facing=90, width=180),)), "reach")
    numbers = [float(each) for each in sector.get("d").strip("Mz").split()]
    assert (min(numbers[::2]), max(numbers[::2]), max(numbers[1::2])) == (5, 15, -10)


def test_a_disc_points_the_way_it_faces_only_where_that_matters():
    north = Token(0, 0, "Scout", 10, 10, 1, facing=90, shows_facing=True)
    [dart] = marks(Scene(24, 24, tokens=(north,)), "front")
    assert dart.get("d").startswith("M10 -10.85 ")
    assert marks(Scene(24, 24, tokens=(north._replace(shows_facing=False),)), "front") == []


def test_heights_and_darkness_are_drawn_and_explained():
    tokens = tuple(Token(0, 0, "Team", 5 + 3 * index, 10, 0.5, z=z) for index, z in enumerate((0, 3, -4)))
    scene = Scene(24, 24, tokens=tokens, light="dark")
    assert ["".join(mark.itertext()) for mark in marks(scene, "height")] == ['+3"', '-4"']
    assert len(marks(scene, "gloom")) == 1
    assert [swatch.meaning for swatch in legend([scene])] == ["a model's height above the floor", "darkness"]
    assert marks(scene._replace(light="lit"), "gloom") == []


def test_the_squares_that_are_told_of_are_those_that_are_drawn():
    scene = Scene(32, 24, (Shape("deck", samples.box(0, 0, 32, 24)),))
    [plates] = marks(scene, "lines")
    assert plates.get("d").startswith(f"M{grid_step(scene)} 0 ")
    assert marks(scene, "grid") == []


def test_a_diagram_has_its_captions_and_no_grid_or_arrows():
    diagram = rank(40, 42)._replace(is_diagram=True, captions=(Caption(5, 5, "<b>Location 3", True),))
    assert ["".join(caption.itertext()) for caption in marks(diagram, "heading")] == ["<b>Location 3"]
    assert marks(diagram, "grid") == marks(diagram, "move", before=rank(10, 12)) == []


def test_a_move_has_an_arrow_and_casualties_have_none():
    before = rank(2, 4, 6, 8, 10, 12)
    assert len(marks(rank(2, 4, 6, y=16), "move", before=before)) == 1
    assert marks(rank(2, 4), "move", before=before) == []


def test_a_units_models_are_joined_by_the_shortest_lines():
    (squad,) = squads(rank(2, 9, 4, 7))
    assert [(start[0], end[0]) for start, end in squad.links] == [(2, 4), (4, 7), (7, 9)]


def test_numbers_stay_on_the_table_and_clear_of_each_other():
    huddle = tuple(Token(n % 2, n, "Hero", 0.5 + n % 3 * 1.2, 0.5 + n // 3 * 1.2, 0.5) for n in range(4))
    for scene in (samples.scene(3), Scene(72, 48, tokens=huddle)):
        spots = place_badges(scene, squads(scene), 1.1).values()
        assert len(spots) == len({token.unit for token in scene.tokens})
        assert all(0.9 < x < 71.1 and 0.9 < y < 47.1 for x, y in spots)
        assert min(dist(*pair) for pair in combinations(spots, 2)) > 2


def test_a_scene_with_no_extent_has_no_picture():
    assert draw(Scene()) == ""

"""Whatever the position, a planner's answer is legal, and is the same from either seat and in either build."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from math import dist
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import houserule
from houserule.table.layouts import STYLES, lay_out, read_table
from houserule.table.table import Table, is_compiled
from houserule.table.terrain import CONTACT, DIFFICULT, IMPASSABLE, Area, Gait, Layout
from tests.table.scenes import WHOLE_TABLE, tank, trooper
from tests.table.skirmish import Skirmish, transcript

bodies = st.one_of(
    st.builds(trooper, radius=st.sampled_from([0.5, 0.5, 0.63, 0.8, 1.2, 2.4])),
    st.builds(tank, length=st.sampled_from([2.0, 4.5, 7.0]), width=st.sampled_from([1.0, 3.0, 4.0])),
)
units = st.one_of(st.lists(bodies, min_size=1, max_size=4), st.integers(1, 20).map(lambda count: [trooper()] * count))
gaits = st.builds(
    Gait,
    flies=st.booleans(),
    keep_off=st.sampled_from([0.0, 1.0, 3.0]),
    barred=st.sampled_from([IMPASSABLE, IMPASSABLE | DIFFICULT]),
    coherency=st.sampled_from([1.0, 2.0, 4.0]),
    stops_at=st.sampled_from([0, DIFFICULT]),
    mates=st.sampled_from([1, 2]),
    slips=st.booleans(),
)
points = st.tuples(st.floats(-5, 77), st.floats(-5, 53))


@pytest.mark.slow
@settings(max_examples=400, deadline=None)
@given(
    st.sampled_from(STYLES), st.integers(0, 999), units, units, points, points, st.floats(0, 24), gaits, st.floats(0, 2)
)
def test_every_plan_passes_its_check(style, seed, unit, enemy, start, goal, allowance, gait, spacing):
    enemy = [replace(body, side=1) for body in enemy]
    table = Table(lay_out(read_table(style), seed, 72, 48), [*unit, *enemy, tank()])
    ours, theirs = list(range(len(unit))), list(range(len(unit), len(unit) + len(enemy)))
    for ids in (ours, [len(unit) + len(enemy)], theirs):
        formation = table.plan_formation(ids, *start, seed, WHOLE_TABLE, spacing, gait.mates)
        assert table.check_placement(ids, formation.poses, WHOLE_TABLE, 2, gait.mates) is None
        table.apply(formation)

    move = table.plan_move(ours, *goal, allowance, gait)
    assert table.check_move(ours, move.paths, allowance, gait) is None
    charge = table.plan_charge(ours, theirs, allowance, gait)
    closing = table.plan_close_in(ours, theirs, allowance, gait)
    engage = table.plan_engage(ours, [theirs], allowance, gait, 1)
    pile_in = table.plan_pile_in(ours, allowance, gait)
    for plan in filter(None, (move, charge, closing, engage, pile_in)):
        after = table.copy()
        after.apply(plan)
        assert after.faults() == []
        assert plan.longest <= allowance + 1e-6
        assert after.is_coherent(ours, gait.coherency, gait.mates) or not table.is_coherent(
            ours, gait.coherency, gait.mates
        )
        if plan is move:
            moved = [id for id, length in zip(ours, move.lengths, strict=True) if length > 0]
            assert after.gap(moved, theirs) >= gait.keep_off
        elif plan is engage:
            assert table.check_engage(ours, plan.paths, [theirs], allowance, gait, 1) is None
        elif plan is pile_in:
            assert table.check_pile_in(ours, plan.paths, allowance, gait) is None
        else:
            assert table.check_contact_move(ours, plan.paths, theirs, allowance, gait) is None
            assert plan is closing or after.gap(ours, theirs) <= CONTACT + 1e-6


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_whole_battles_stay_sound(style):
    for seed in range(8 if is_compiled() else 1):
        skirmish = Skirmish(style, seed, mob=30)
        for _ in range(6):
            skirmish.play_turn()
        assert sum(map(len, skirmish.units)) < len(skirmish.bodies)


@pytest.mark.parametrize("style", STYLES)
def test_the_mirror_image_of_a_position_gets_the_mirror_image_of_its_plans(style):
    ours, theirs = list(range(10)), list(range(10, 20))
    alike = 0
    for seed in range(20):
        ends = []
        for sense in (1, -1):
            table = Table(lay_out(read_table(style), seed, 72, 48), [trooper()] * 10 + [trooper(1)] * 10)
            x = 36 + sense * (2.3 * seed - 22)
            table.apply(table.plan_formation(ours, x, 24 - sense * 13.1, sense * 90, WHOLE_TABLE))
            table.apply(table.plan_formation(theirs, x + sense * 1.7, 24 + sense * 2.9, -sense * 90, WHOLE_TABLE))
            table.apply(table.plan_move(ours, *table.centre(theirs), 6, Gait()))
            table.apply(table.plan_close_in(ours, theirs, 6, Gait()))
            table.apply(table.plan_close_in(theirs, ours, 6, Gait()))
            ends.append([table.pose(id)[:2] for id in ours + theirs])
        alike += all(dist(south, (72 - x, 48 - y)) < 1e-4 for south, (x, y) in zip(*ends, strict=True))
    assert alike >= 18  # Rounding may still break a tie the other way.


def test_two_thousand_models_deploy_move_and_look():
    table = Table(Layout("plain", 144, 96, ()), [trooper(id // 1000) for id in range(2000)])
    mobs = [list(range(first, first + 40)) for first in range(0, 2000, 40)]
    for number, mob in enumerate(mobs):
        zone = Area(0, 0, 144, 46) if number < 25 else Area(0, 50, 144, 96)
        table.apply(table.plan_formation(mob, 72, 48, 90, zone))
    for mob in mobs[::10]:
        move = table.plan_move(mob, 72, 48, 6, Gait())
        assert table.check_move(mob, move.paths, 6, Gait()) is None
        table.apply(move)
    assert table.faults() == []
    assert table.sight(mobs[0], mobs[25])[0] == [True] * 40


@pytest.mark.slow
@pytest.mark.skipif(not is_compiled(), reason="there is no compiled build to compare with")
def test_plain_python_gives_the_same_bits(tmp_path):
    package = Path(houserule.__file__).parent
    for room in ("engine", "table"):
        shutil.copytree(package / room, tmp_path / "houserule" / room, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    (tmp_path / "houserule" / "__init__.py").touch()
    path = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])])
    command = [sys.executable, "-m", "tests.table.skirmish"]
    plain = subprocess.run(command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True, check=True)
    first, *answers = plain.stdout.splitlines()
    assert first == "compiled: False"
    assert answers == transcript().splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("facing", [0, 45])
@pytest.mark.parametrize("point", [(0, 0), (30, 20)])
def test_a_squadron_whose_hulls_each_need_two_neighbours_finds_room_on_an_open_table(point, facing):
    bodies = [tank(length=7.0, width=3.0), trooper(radius=1.2), tank(length=2.0, width=3.0)]
    table = Table(lay_out(read_table("open"), 0, 72, 48), bodies)
    formation = table.plan_formation([0, 1, 2], *point, facing, WHOLE_TABLE, 0, 2)
    assert table.check_placement([0, 1, 2], formation.poses, WHOLE_TABLE, 2, 2) is None

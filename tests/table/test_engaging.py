"""Charges to within reach, piling in, and meeting in the middle."""

import pytest

from houserule.table.layouts import STYLES
from houserule.table.table import is_compiled
from houserule.table.terrain import CONTACT, Body, Gait
from tests.table.scenes import block, piece, scene, trooper
from tests.table.scrum import Scrum

PAIRED = Gait(mates=2)


@pytest.mark.parametrize(("gap", "needed"), [(9.9, 9), (10, 9), (10.1, 10)])
@pytest.mark.parametrize(("columns", "rows", "pitch"), [(1, 1, 2), (5, 6, 2), (10, 2, 3), (2, 5, 1.01)])
def test_a_charge_in_the_open_needs_the_gap_less_the_reach(gap, needed, columns, rows, pitch):
    unit = block(20, 20, columns, rows, pitch=pitch)
    table = scene(*unit, (trooper(1), unit[-1][1] + gap + 1, unit[-1][2]))
    ids, foe = list(range(len(unit))), [len(unit)]
    assert table.engage_length(ids, foe, PAIRED, 1) == round(gap - 1, 1)
    assert table.plan_engage(ids, [foe], needed - 1, PAIRED, 1) is None
    move = table.plan_engage(ids, [foe], needed, PAIRED, 1)
    assert table.check_engage(ids, move.paths, [foe], needed, PAIRED, 1) is None
    table.apply(move)
    assert table.gap(ids, foe) <= 1
    assert table.is_coherent(ids, 2, 2)


def test_a_long_charge_brings_most_of_a_squad_into_the_fight():
    table = scene(*block(20, 20, 2, 5), *block(27, 20, 2, 5, side=1))
    ours, theirs = list(range(10)), list(range(10, 20))
    table.apply(table.plan_engage(ours, [theirs], 9, PAIRED, 1))
    assert sum(gap <= CONTACT for gap in table.gaps(ours, theirs)) >= 7
    assert all(table.fighters(ours, theirs, 1, 0.5))


def test_a_charge_keeps_out_of_reach_of_other_enemies_unless_it_flies():
    table = scene((trooper(), 10, 20), (trooper(1), 15, 20), (trooper(1), 22, 20))
    straight = [[(20, 20, 0, 0)]]
    assert table.check_engage([0], [[(10, 21.5, 0, 0), (20.6, 21.2, 0, 0)]], [[2]], 20, Gait(), 1) == "near-enemy"
    assert table.check_engage([0], straight, [[2]], 10, Gait(flies=True), 1) is None
    assert table.check_engage([0], straight, [[1], [2]], 10, Gait(flies=True), 1) == "short"
    assert table.engage_length([0], [2], Gait(flies=True), 1) == 10
    needed = table.engage_length([0], [2], Gait(), 1)
    assert 10.7 < needed < 11
    assert table.plan_engage([0], [[2]], needed - 0.01, Gait(), 1) is None
    assert table.plan_engage([0], [[2]], needed, Gait(), 1).longest == pytest.approx(needed)


def test_a_target_behind_a_long_building_cannot_be_charged():
    table = scene((trooper(), 10, 24), (trooper(1), 16, 24), terrain=[piece("building", 12, 4, 14, 44)])
    assert table.engage_length([0], [1], Gait(), 1) == 1e9
    assert table.plan_engage([0], [[1]], 12, Gait(), 1) is None


@pytest.mark.parametrize(
    ("count", "apart", "succeeds"), [(1, 3.8, True), (1, 4.2, False), (10, 14, True), (2, 9, False)]
)
def test_a_charge_reaches_every_group_or_fails(count, apart, succeeds):
    unit = block(20, 24, 2, 5) if count == 10 else block(20, 24, 1, count)
    table = scene(*unit, (trooper(1), 27, 24 - apart / 2), (trooper(1), 27, 24 + apart / 2))
    ids, targets = list(range(count)), [[count], [count + 1]]
    move = table.plan_engage(ids, targets, 10, PAIRED, 1)
    assert (move is not None) is succeeds
    assert move is None or table.check_engage(ids, move.paths, targets, 10, PAIRED, 1) is None


def test_a_model_piles_in_on_the_nearest_enemy_unless_it_touches_one():
    table = scene(
        (trooper(), 20, 20), (trooper(1), 23, 20), (trooper(1), 16.5, 20), (Body(1, 1, 1, is_aloft=True), 20, 22)
    )
    faults = [table.check_pile_in([0], [[(x, 20, 0, 0)]], 3, Gait()) for x in (20, 21, 19, 22.5, 16)]
    assert faults == [None, None, "not-nearer", "overlap", "too-far"]
    table.apply(table.plan_pile_in([0], 3, Gait()))
    assert table.gap([0], [1]) <= CONTACT
    assert table.plan_pile_in([0], 3, Gait()).lengths == [0]
    assert table.check_pile_in([0], [[(22, 20, 0, 0)]], 3, Gait()) == "not-nearer"


def test_piling_in_brings_a_second_rank_into_the_fight():
    table = scene(*block(20, 20, 2, 5), *block(23.9, 20, 2, 5, side=1))
    ours, theirs = list(range(10)), list(range(10, 20))
    assert table.fighters(ours, theirs, 1, 0.5) == [False] * 5 + [True] * 5
    table.apply(table.plan_pile_in(ours, 3, PAIRED))
    assert all(table.fighters(ours, theirs, 1, 0.5))


def test_a_model_fights_through_a_mate_only_if_that_mate_is_close_in():
    models = [(trooper(), 20 - x, y) for x, y in ((1.5, 10), (3, 10), (4.1, 10), (1.6, 20), (2.7, 20))]
    table = scene(*models, (trooper(1), 20, 10), (trooper(1), 20, 20))
    assert table.fighters(list(range(5)), [5, 6], 1, 0.5) == [True, True, False, True, False]


def test_two_units_meet_at_the_line_between_them():
    table = scene(*block(20, 24, 1, 5), *block(30, 24, 1, 5, side=1))
    ours, theirs = [2, 1, 3, 0, 4], [7, 6, 8, 5, 9]
    for place in range(5):
        for unit, other in ((ours, theirs), (theirs, ours)):
            move = table.plan_step_to(unit[place], 25, 24, other, unit[:place], 10, Gait(), 1)
            assert move.longest <= 10
            table.apply(move)
    assert table.pose(2)[:2] == pytest.approx((24.5, 24), abs=0.02)
    assert all(abs(table.pose(id)[0] - 25) < 1.5 for id in range(10))
    assert all(table.fighters(ours, theirs, 1, 0.5) + table.fighters(theirs, ours, 1, 0.5))
    assert table.is_coherent(ours, 2)
    assert table.faults() == []


def test_spare_models_go_round_the_flanks_and_a_slow_one_gets_as_far_as_it_can():
    table = scene(*block(21, 24, 2, 3), (trooper(1), 25.5, 24))
    assert table.plan_step_to(4, 25, 24, [6], [], 0.5, Gait(), 1).poses[0][:2] == pytest.approx((22.5, 24))
    order = [4, 3, 5, 1, 0, 2]
    for place, id in enumerate(order):
        table.apply(table.plan_step_to(id, 25, 24, [6], order[:place], 12, Gait(), 1))
    assert max(table.pose(id)[0] for id in order) > 25.6
    assert all(table.fighters(order, [6], 1, 0.5))


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_whole_brawls_stay_sound(style):
    for seed in range(8 if is_compiled() else 1):
        scrum = Scrum(style, seed)
        for _ in range(4):
            scrum.play_turn()
        scrum.disembark()
        assert scrum.charges > 0

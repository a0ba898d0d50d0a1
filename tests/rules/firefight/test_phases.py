"""Moving, firing, lying down and suppression."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.engine.events import StatusGained
from houserule.rules.firefight.statuses import LYING_DOWN
from tests.rules.firefight.platoons import Skirmish, squad, wood

TANK = squad(1, qualities="vehicle", base=1)


def test_a_turn_has_five_phases_and_then_the_other_player_has_his():
    field, phases = Skirmish(), ["movement"]
    while phases[-1]:
        phases.append(field.play(phases[-1]).state.agenda.phase)
    assert phases == ["movement", "shooting", "firefight", "melee", "recovery", ""]
    assert (field.state.turn, field.state.active) == (1, 1)
    assert (field.play("recovery").state.turn, field.state.active) == (2, 0)


@pytest.mark.parametrize(("is_wooded", "is_suppressed", "inches"), [(0, 0, 6), (1, 0, 3), (0, 1, 3), (1, 1, 3)])
def test_a_move_is_halved_by_difficult_ground_or_suppression(is_wooded, is_suppressed, inches):
    def moved(by):
        field = Skirmish(terrain=[wood(20, 17, 50, 19)] * is_wooded)
        if is_suppressed:
            field.suppress(field.ours)
        return field.play("movement", field.shifted(field.ours, by))

    assert moved(inches).gap() == pytest.approx(18 - inches)
    with pytest.raises(IllegalAnswer, match="movement: a model would move further"):
        moved(inches + 0.1)


@pytest.mark.parametrize(("gap", "inches", "count", "why"), [(18, 5, 1, "split"), (6, 5.5, 5, "too near")])
def test_a_move_keeps_the_unit_together_and_off_the_enemy(gap, inches, count, why):
    field = Skirmish(gap=gap)
    with pytest.raises(IllegalAnswer, match=why):
        field.play("movement", field.shifted(field.ours, inches, count))


@pytest.mark.parametrize(("gap", "phases"), [(12, ["firefight"]), (12.1, ["shooting"]), (24, ["shooting"]), (24.1, [])])
def test_the_range_decides_the_phase_in_which_a_unit_fires(gap, phases):
    field = Skirmish(gap=gap)
    assert [each for each in ("shooting", "firefight") if "fire" in field.play(each).offered.get(0, ())] == phases


def test_nobody_fires_through_a_building():
    building = wood(20, 20, 55, 22) | {"kind": "building"}
    assert Skirmish(gap=10, terrain=[building]).play("firefight").offered == {}


def test_cover_and_lying_down_are_each_minus_one_and_a_six_still_hits():
    field = Skirmish(squad(2, "Slow gun", shoot=5), terrain=[wood(20, 30, 50, 40)])
    field.theirs.mark(LYING_DOWN, 99, field.theirs.models[:3])
    field.play("shooting", "fire", hit=[5, 6], nerve=[6])
    assert (field.needed("hit"), len(field.theirs.models)) == ([7], 4)


def test_a_one_misses_whatever_the_modifier():
    field = Skirmish(squad(1, "Slow gun", shoot=2), terrain=[wood(20, 30, 50, 40)], settings=["shooting.cover=2"])
    assert len(field.play("shooting", "fire", hit=[1]).theirs.models) == 5


def test_in_a_firefight_the_dead_fire_back_and_two_broken_armies_draw():
    field = Skirmish(squad(1), squad(1), gap=8).play("firefight", "fire", "fire", hit=[6, 1, 6, 1])
    assert (field.ours.where, field.theirs.where) == ("gone", "gone")
    assert (field.state.is_over, field.state.winner) == (True, None)


def test_a_model_fires_once_in_a_player_turn():
    field = Skirmish(squad(2), [squad(), squad()], gap=18)
    field.stand(field.state.units[2], 33, 6)
    field.play("shooting", "fire", parts=["fire", "hold-fire"], hit=[1, 1])
    assert field.play("firefight", "fire", hit=[1, 1]).attacks(field.ours) == 2


def test_those_who_lie_down_in_a_firefight_are_down_before_the_shots():
    field = Skirmish(squad(1), gap=8).play("firefight", "fire", "lie-down", hit=[4, 4])
    assert (field.needed("hit"), len(field.theirs.models)) == ([5], 5)


def test_a_model_lies_down_in_place_of_firing_and_stays_down_until_it_moves():
    field = Skirmish(gap=8).play("shooting", "lie-down")
    assert 0 not in field.play("firefight").offered
    field.play("recovery").play("firefight", "fire", hit=[1] * 10).play("recovery")
    field.play("movement", field.shifted(field.ours, 1, count=2))
    assert [LYING_DOWN in model.statuses for model in field.ours.models] == [False, False, True, True, True]


def test_a_vehicle_does_not_lie_down():
    assert Skirmish(TANK).play("shooting").offered[0] == ("hold-fire", "fire")


@pytest.mark.parametrize(("die", "is_suppressed"), [(5, True), (6, False)])
def test_one_nerve_test_covers_a_phase_at_minus_one_for_each_casualty(die, is_suppressed):
    field = Skirmish([squad(1), squad(1)], gap=13)
    field.stand(field.state.units[1], 30, 16)
    field.ours, field.theirs = field.state.units[:2]
    field.play("shooting", "fire", "fire", hit=[6, 1, 1, 6], nerve=[die])
    assert (field.needed("nerve"), field.state.units[2].is_suppressed) == ([6], is_suppressed)


def test_a_hit_that_does_not_wound_can_button_a_vehicle():
    field = Skirmish(squad(1, "Slow gun"), TANK | {"armor": 3}).play("shooting", "fire", hit=[4], wound=[3], nerve=[3])
    assert [event.status for event in field.game.events if type(event) is StatusGained] == ["buttoned"]


@pytest.mark.parametrize(("die", "stays"), [(3, True), (4, False)])
def test_a_nerve_test_in_its_own_recovery_phase_lifts_suppression(die, stays):
    field = Skirmish()
    field.suppress(field.ours)
    field.suppress(field.theirs)
    field.play("recovery", recovery=[die])
    assert (field.ours.is_suppressed, field.theirs.is_suppressed) == (stays, True)

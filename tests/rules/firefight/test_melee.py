"""Who may charge, and what comes of it."""

import pytest

from tests.rules.firefight.platoons import Skirmish, squad


def can_charge(field):
    return "charge" in field.play("melee").offered.get(0, ())


@pytest.mark.parametrize(("gap", "may"), [(6, True), (6.2, False)])
def test_a_charge_goes_up_to_the_move(gap, may):
    assert can_charge(Skirmish(gap=gap)) == may


@pytest.mark.parametrize(
    ("phase", "deed", "shots"), [("shooting", "lie-down", 0), ("firefight", "lie-down", 0), ("firefight", "fire", 10)]
)
@pytest.mark.parametrize("off", [[], ["charge-eligibility"]])
def test_models_that_fired_or_lay_down_cannot_charge(phase, deed, shots, off):
    assert can_charge(Skirmish(gap=4, off=off).play(phase, deed, hit=[1] * shots)) == bool(off)


def test_models_that_fired_at_a_distant_enemy_cannot_charge_a_near_one():
    field = Skirmish(squad(1), [squad(), squad()], gap=18)
    field.stand(field.state.units[2], 33, 12)
    assert can_charge(field)
    assert not can_charge(field.play("shooting", "fire", hit=[1, 1]))


def test_models_that_lay_down_in_an_earlier_turn_may_charge():
    assert can_charge(Skirmish(gap=4).play("shooting", "lie-down").play("recovery").play("recovery"))


@pytest.mark.parametrize(("nerve", "may"), [(4, False), (5, True)])
def test_pre_assault_shooters_charge_only_if_the_firefight_leaves_them_unsuppressed(nerve, may):
    field = Skirmish(squad(2), squad(1), gap=4)
    assert can_charge(field.play("firefight", "pre-assault", "fire", hit=[1, 1, 6, 1], nerve=[nerve])) == may


def test_the_rest_of_a_unit_charges_without_the_model_that_fired():
    field = Skirmish(squad(3), squad(3), gap=5)
    field.play("firefight", "fire", parts=["fire", "hold-fire", "pre-assault"], hit=[1] * 3)
    field.play("melee", "charge", melee_hit=[1] * 5)
    gaps = field.state.ground.table.gaps(field.ours.ids, field.theirs.ids)
    assert gaps == pytest.approx([5, 0, 0], abs=0.05)
    assert field.attacks(field.ours) == 2


def test_both_strike_at_once_and_the_side_that_loses_more_falls_back_suppressed():
    field = Skirmish(squad(3), squad(3), gap=4)
    field.play("melee", "charge", melee_hit=[4, 4, 3, 4, 3, 3], nerve=[6])
    assert (field.attacks(field.theirs), len(field.ours.models), len(field.theirs.models)) == (3, 2, 1)
    assert (field.ours.is_suppressed, field.theirs.is_suppressed, field.ours.foes) == (False, True, [])
    assert field.gap() == pytest.approx(6, abs=0.5)


def test_a_tie_holds_both_units_and_is_fought_on_in_the_next_melee_phase():
    field = (
        Skirmish(squad(2, "Axe, Rifle"), squad(2), gap=4).play("melee", "charge", melee_hit=[1] * 6).play("recovery")
    )
    assert [field.play(phase).offered for phase in ("movement", "shooting", "firefight")] == [{}, {}, {}]
    assert field.play("melee", melee_hit=[1] * 4).attacks(field.ours) == 2


def test_nobody_fires_into_a_melee():
    field = Skirmish([squad(2), squad(2)], squad(2), gap=4).play("melee", "charge", melee_hit=[1] * 4)
    assert field.play("shooting").offered[1] == ("hold-fire", "lie-down")


@pytest.mark.parametrize("off", [[], ["charge-eligibility"]])
def test_suppressed_models_cannot_charge(off):
    field = Skirmish(gap=4, off=off)
    field.suppress(field.ours)
    assert can_charge(field) == bool(off)


def test_blows_wound_as_shots_do_and_losses_are_counted_in_wounds():
    field = Skirmish(squad(1, "Axe", wounds=2), squad(1, toughness=2, wounds=2), gap=4)
    field.play("melee", "charge", melee_hit=[4, 4, 1], wound=[2, 3])
    assert (field.needed("wound"), field.theirs.models[0].wounds, field.theirs.is_suppressed) == ([3], 1, True)

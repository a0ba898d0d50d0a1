"""Rates of fire and of attacks, half rates, pre-assault shooting, and the old penalties."""

import pytest

from houserule.rules.firefight.charges import close_with
from tests.rules.firefight.platoons import Skirmish, squad


@pytest.mark.parametrize(
    ("count", "weapon", "moved", "suppressed", "shots"),
    [
        (5, "Slow gun", False, False, 5),
        (5, "Slow gun", True, False, 3),
        (5, "Slow gun", False, True, 3),
        (4, "Slow gun", True, True, 2),
        (1, "Machine gun", False, False, 4),
        (1, "Machine gun", False, True, 2),
        (1, "Stormgun", True, False, 3),
        (1, "Stormgun", True, True, 2),
    ],
)
def test_the_rate_follows_moving_and_suppression_and_the_roll_to_hit_does_not(count, weapon, moved, suppressed, shots):
    field = Skirmish(squad(count, weapon))
    if moved:
        field.have_moved(field.ours)
    if suppressed:
        field.suppress(field.ours)
    field.play("shooting", "fire", hit=[1] * shots)
    assert (field.attacks(field.ours), field.needed("hit")) == (shots, [4])


@pytest.mark.parametrize("is_suppressed", [False, True])
def test_a_machine_gun_that_moved_cannot_fire(is_suppressed):
    field = Skirmish(squad(1, "Machine gun"))
    if is_suppressed:
        field.suppress(field.ours)
    field.have_moved(field.ours)
    assert field.play("shooting").offered[0] == ("hold-fire", "lie-down")


def test_only_the_models_that_moved_fire_at_the_moving_rate():
    field = Skirmish()
    field.play("movement", field.shifted(field.ours, 1, count=2))
    assert field.play("shooting", "fire", hit=[1] * 8).attacks(field.ours) == 2 * 1 + 3 * 2


def test_a_unit_that_moved_in_its_own_turn_is_stationary_in_the_enemys():
    field = Skirmish(gap=10)
    field.have_moved(field.ours)
    field.play("recovery")
    assert field.state.active == 1
    assert field.play("firefight", "fire", hit=[1] * 10).attacks(field.ours) == 10


def test_a_half_rate_is_counted_over_all_models_with_the_weapon_and_apart_for_each_weapon():
    lines = [
        {"name": "Trooper", "count": 3, "weapons": "Slow gun"},
        {"name": "Marksman", "shoot": 3, "weapons": "Slow gun"},
        {"name": "Rifleman", "weapons": "Rifle"},
    ]
    field = Skirmish(squad(model=lines))
    field.have_moved(field.ours)
    assert field.play("shooting", "fire", hit=[1] * 3).attacks(field.ours) == 2 + 1


@pytest.mark.parametrize(("off", "shots"), [("half-rate", 5), ("rate-of-fire", 5), ("lay-down", 3)])
def test_without_either_rule_every_slow_gun_fires_on_the_move(off, shots):
    field = Skirmish(squad(5, "Slow gun"), off=[off])
    field.have_moved(field.ours)
    assert field.play("shooting", "fire", hit=[1] * shots).attacks(field.ours) == shots


def test_a_charger_attacks_at_its_moving_rate_and_a_suppressed_defender_at_its_third():
    field = Skirmish(squad(3, "Axe"), squad(3, "Axe"), gap=4)
    field.suppress(field.theirs)
    field.play("melee", "charge", melee_hit=[1] * 8)
    assert (field.attacks(field.ours), field.attacks(field.theirs)) == (6, 2)


@pytest.mark.parametrize(
    ("weapon", "settings", "shots"),
    [("Stormgun", (), 2), ("Machine gun", ["pre-assault-shooting.rate=suppressed"], 2), ("Rifle", (), 1)],
)
def test_pre_assault_shooting_is_at_the_suppressed_rate_and_minus_one_and_suppresses_nobody(weapon, settings, shots):
    field = Skirmish(squad(1, weapon), gap=5, settings=settings)
    field.play("firefight", "pre-assault", hit=[4] * shots)
    assert (field.attacks(field.ours), field.needed("hit")) == (shots, [5])
    assert not field.ours.is_suppressed
    assert "charge" in field.play("melee").offered[0]


def test_pre_assault_shooting_counts_as_moving_and_is_for_the_active_player():
    field = Skirmish(squad(1, "Machine gun"), gap=5).play("firefight")
    assert field.offered == dict.fromkeys((0, 1), ("hold-fire", "fire", "lie-down"))


@pytest.mark.parametrize(("moved", "suppressed", "needs"), [(0, 0, 4), (5, 0, 5), (0, 1, 5), (5, 1, 6)])
def test_the_old_penalties_keep_the_stationary_rate_and_worsen_the_roll(moved, suppressed, needs):
    field = Skirmish(on=["old-hit-penalties"])
    field.have_moved(field.ours, moved)
    if suppressed:
        field.suppress(field.ours)
    field.play("shooting", "fire", hit=[1] * 10)
    assert (field.attacks(field.ours), field.needed("hit")) == (10, [needs])


@pytest.mark.parametrize(("settings", "needs"), [((), 4), (["old-hit-penalties.charging=-1"], 5)])
def test_under_the_old_penalties_a_charger_strikes_at_its_stationary_rate(settings, needs):
    field = Skirmish(squad(2, "Axe"), squad(1), gap=4, on=["old-hit-penalties"], settings=settings)
    field.play("melee", "charge", melee_hit=[1] * 3)
    assert (field.attacks(field.ours), field.needed("melee-hit")) == (2, [needs, 4])


def test_a_half_rate_is_rounded_up_once_for_a_unit_that_fights_two_foes():
    field = Skirmish(squad(2, "Axe"), [squad(1), squad(1, name="Others")])
    field.suppress(field.ours)
    for foe, x in zip(field.state.fielded(1), (32, 35.5), strict=True):
        field.stand(foe, x, 16)
        close_with(foe, field.ours)
    field.play("melee", melee_hit=[1] * 3)
    assert field.attacks(field.ours) == 1

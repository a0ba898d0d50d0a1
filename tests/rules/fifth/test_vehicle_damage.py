"""Penetrating armour, and the damage table."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.vehicle_damage import EXPLODES, IMMOBILISED, SHAKEN, STUNNED, WEAPON_LOST, WRECKED
from houserule.table.terrain import DANGEROUS, DIFFICULT
from tests.rules.fifth.motor_pool import cannon, chance_that, damage, end_turn, needed, one_hit, results, squad
from tests.rules.fifth.skirmish import Skirmish, gun, unit, vehicle


def duel(weapon, *kit, terrain=None, **stats):
    return Skirmish("fifth", squad("Gun", 1, weapon), unit("Tank", vehicle(*kit, **stats)), terrain)


def destroys(game, inches=0.0):
    stages = one_hit(game, "Gun", "Tank", inches).stages()
    return chance_that(game, stages, lambda end: any(result >= WRECKED for _, result, _ in end.damage))


def test_check_a_rending_s6_hit_on_av14_glances_and_penetrates_one_time_in_eighteen_each():
    game = duel(cannon("rending", S=6, AP=4), AV=(14, 14, 14))
    before_damage = one_hit(game, "Gun", "Tank").stages()[:2]
    for penetrates in (False, True):
        chance = chance_that(game, before_damage, lambda end, p=penetrates: [j.telling for j in end.jolts] == [p])
        assert chance == Fraction(1, 18)


def test_check_an_s9_ap2_hit_destroys_av12():
    assert destroys(duel(cannon())) == Fraction(1, 6)
    assert destroys(duel(cannon(), "open-topped")) == Fraction(5, 18)


def test_check_a_melta_hit_destroys_av14():
    game = duel(cannon("melta", S=8, AP=1, range=12), AV=(14, 14, 14))
    assert (destroys(game, 6), destroys(game, 6.5)) == (Fraction(17, 54), Fraction(1, 36))


@pytest.mark.parametrize(("die", "expected"), [(2, []), (3, ["weapon destroyed"]), (4, ["wrecked"])])
def test_penetration_glances_on_the_armour_and_penetrates_above_it(die, expected):
    game = duel(cannon(), gun())
    game.run(shoot, "Gun", "Tank", hit=[3], penetration=[die], damage=[5] * len(expected))
    assert results(game) == expected


@pytest.mark.parametrize(("x", "y", "armour"), [(30, 10, 12), (42, 10, 12), (48, 10, 11), (10, 30, 11), (30, 45, 10)])
def test_penetration_facings_are_divided_by_the_diagonals(x, y, armour):
    game = duel(cannon(), terrain=[]).place("Tank", 30, 30).place("Gun", x, y)
    game.run(shoot, "Gun", "Tank", hit=[3], penetration=[1], loose=True)
    assert needed(game, "penetration") == [armour - 9]


@pytest.mark.parametrize(
    ("ap", "kit", "die", "result"),
    [
        *((2, (), die, result) for die, result in enumerate(("crew shaken", "crew stunned", "weapon destroyed"), 1)),
        (2, (), 4, "immobilised"),
        (0, (), 1, "crew shaken"),
        (0, (), 5, "immobilised"),
        (1, (), 4, "wrecked"),
        (2, ("open-topped",), 4, "wrecked"),
        (1, ("open-topped",), 6, "explodes"),
    ],
)
def test_vehicle_damage_table_and_its_modifiers(ap, kit, die, result):
    game = duel(cannon(AP=ap), gun(), *kit)
    game.run(shoot, "Gun", "Tank", hit=[3], penetration=[6], damage=[die], loose=True)
    assert results(game) == [result]


@pytest.mark.parametrize(("result", "may_move"), [(SHAKEN, True), (STUNNED, False)])
def test_vehicle_damage_to_the_crew_lasts_through_its_next_turn(result, may_move):
    game = duel(cannon(), gun(), terrain=[]).place("Gun", 30, 10).place("Tank", 30, 30)
    damage(game, "Tank", result, "Gun")
    end_turn(game)
    game.run(shoot, "Tank", "Gun")
    assert (game.events("attacked"), game.game.ask.may_move(game["Tank"], True)) == ([], may_move)
    end_turn(game)
    assert not game["Tank"].models[0].statuses


def test_vehicle_damage_the_attacker_picks_the_weapon_lost():
    game = duel(cannon(), gun("Big", S=8), gun("Small"))
    damage(game, "Tank", WEAPON_LOST, "Gun", answers={"weapon-lost": "Small"})
    assert game.asked[0].owner == 0
    game.run(shoot, "Tank", "Gun", hit=[1])
    assert [event.weapon for event in game.events("attacked")] == ["Big"]


@pytest.mark.parametrize(
    ("result", "expected"),
    [(WEAPON_LOST, ["weapon destroyed", "immobilised"]), (IMMOBILISED, ["immobilised", "weapon destroyed"])],
)
def test_vehicle_damage_that_cannot_apply_becomes_the_other_and_then_a_wreck(result, expected):
    game = duel(cannon(), gun())
    for _ in range(3):
        damage(game, "Tank", result, "Gun")
    assert results(game) == [*expected, "wrecked"]


def test_vehicle_damage_a_wreck_is_difficult_and_dangerous():
    game = duel(cannon(), terrain=[]).place("Tank", 30, 30).place("Gun", 30, 10)
    damage(game, "Tank", WRECKED, "Gun")
    assert [(each.kind, each.marks & (DIFFICULT | DANGEROUS)) for each in game.table.terrain] == [
        ("wreck", DIFFICULT | DANGEROUS)
    ]


def test_vehicle_damage_an_explosion_hits_those_within_a_die_at_strength_three_and_leaves_a_crater():
    game = Skirmish("fifth", squad("Mob", 3, T=3), unit("Tank", vehicle()), [])
    game.place("Tank", 30, 30).place("Mob", 30, 26, step=(0, -1.5))
    damage(game, "Tank", EXPLODES, "Mob", explosion=[3], wound=[4, 3])
    assert (len(game["Mob"].models), [each.kind for each in game.table.terrain]) == (2, ["crater"])

"""The patch's movement and cover."""

from fractions import Fraction

import pytest

from houserule.rules.fifth import rolls
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.shooting import shoot, take_shooting_phase
from tests.rules.fifth.motor_pool import (
    advance,
    cannon,
    has_moved,
    move,
    needed,
    results,
    save_against_a_shot,
    squad,
    straight,
)
from tests.rules.fifth.skirmish import Skirmish, chances, gun, piece, rulebook, unit, vehicle

FOREST = piece("wood", 10, 2, 50, 40)


def in_terrain(mover, terrain=FOREST, **switches):
    game = Skirmish(rulebook("biomorph", **switches), mover, squad("Foe", 1, cannon()), [terrain])
    return game.place("It", 30, 10).place("Foe", 30, 46)


def walker(*kit):
    return squad("It", 1, *kit)


def tank(*kit):
    return unit("It", vehicle(*kit))


@pytest.mark.parametrize(("mover", "wanted", "covered"), [(walker(), 6, 4), (walker("bike"), 12, 8), (tank(), 12, 8)])
def test_no_dangerous_terrain_tests_for_anyone_but_the_ground_is_still_difficult(mover, wanted, covered):
    game = in_terrain(mover, piece("swamp", 10, 2, 50, 40))
    assert advance(game, "It", wanted) == covered
    assert game.game.fired["no-dangerous-terrain"] == 1


def test_no_dangerous_terrain_switched_off_brings_the_tests_back():
    game = in_terrain(tank(), off=["no-dangerous-terrain"])
    advance(game, "It", 6, dangerous_terrain=[1])
    assert results(game) == ["immobilised"]


@pytest.mark.parametrize(
    ("mover", "wanted", "covered"),
    [
        (walker(), 6, 4),
        (walker("bike"), 12, 8),
        (tank("walker"), 6, 4),
        (tank(), 12, 8),
        (tank("fast"), 18, 12),
        (walker("move-through-cover"), 6, 6),
        (walker("monstrous-creature"), 6, 6),
        (walker("bike", "skilled-rider"), 12, 12),
        (walker("jump-infantry"), 6, 6),
        (walker("jump-infantry"), 12, 12),
        (walker("jetbike"), 12, 12),
        (tank("dozer-blade"), 12, 12),
        (tank("skimmer"), 12, 12),
    ],
)
def test_check_flat_difficult_terrain_takes_a_fixed_distance_with_no_roll(mover, wanted, covered):
    assert advance(in_terrain(mover), "It", wanted) == covered


@pytest.mark.parametrize(
    ("wanted", "answers", "covered", "band"), [(4, {}, 4, 1), (5, {}, 5, 2), (6, {"pace": "combat-speed"}, 4, 1)]
)
def test_flat_difficult_terrain_a_vehicle_cruises_to_go_over_four_inches(wanted, answers, covered, band):
    game = in_terrain(tank())
    assert (advance(game, "It", wanted, answers), game["It"].band) == (covered, band)


@pytest.mark.parametrize(("gap", "band"), [(3, 1), (5, 2)])
def test_flat_difficult_terrain_a_tank_shock_takes_the_speed_that_reaches(gap, band):
    game = in_terrain(tank("tank")).place("Foe", 30, 12.5 + gap)
    game.run(move, "It", answers={"move": "tank-shock"}, morale=[1, 1])
    assert game["It"].band == band


@pytest.mark.parametrize(("foe", "kind"), [(squad("Foe", 1), "tank-shock"), (unit("Foe", vehicle()), "ram")])
@pytest.mark.parametrize(("kit", "is_offered"), [((), False), (("dozer-blade",), True)])
def test_flat_difficult_terrain_a_tank_cannot_drive_at_what_is_over_eight_inches_off(foe, kind, kit, is_offered):
    game = Skirmish("biomorph", tank("tank", *kit), foe, [FOREST]).place("It", 30, 10).place("Foe", 30, 23)
    assert [way.kind for way in game.game.ask.instead_of_moving(game["It"], ())] == [kind] * is_offered


def test_flat_difficult_terrain_is_tuned_switched_off_and_idle_in_the_open():
    assert advance(in_terrain(walker(), settings={"flat-difficult-terrain.loss": 3}), "It", 6) == 3
    assert advance(in_terrain(walker(), off=["flat-difficult-terrain"]), "It", 6, difficult_terrain=[1, 5]) == 5
    game = in_terrain(walker(), piece("wood", 1, 1, 5, 5))
    assert advance(game, "It", 6) == 6
    assert not game.game.fired.keys() & game.game.rules.patch_rules


@pytest.mark.parametrize(
    ("kit", "slows_jumps", "reach"),
    [((), False, 4), (("beast",), False, 8), (("jump-infantry",), False, 6), (("jump-infantry",), True, 4)],
)
def test_check_flat_difficult_terrain_shortens_assaults(kit, slows_jumps, reach):
    for gap, reaches in ((reach - 0.1, True), (reach + 0.2, False)):
        game = in_terrain(walker(*kit), settings={"flat-difficult-terrain.slows-jump-assault": slows_jumps})
        game.place("Foe", 30, 11 + gap).run(charge, "It", "Foe")
        assert game["It"].is_locked == reaches


def test_flat_difficult_terrain_a_vehicle_fires_by_its_band_and_is_struck_by_its_distance():
    game = in_terrain(tank("fast", gun(range=48)))
    assert advance(game, "It", 18) == 12
    assert not game.game.ask.may_shoot(game["It"], True)
    game.place("Foe", 30, 26).run(charge, "Foe", "It")
    game.run(fight, "Foe", melee_hit=[1, 1])
    assert needed(game, "melee-hit") == [5]


def test_terrain_contact_reaches_terrain_five_inches_off_and_is_then_in_it():
    game = in_terrain(walker(), piece("wood", 10, 15.5, 50, 17))
    assert advance(game, "It", 6) == pytest.approx(5, abs=0.1)
    assert "terrain-contact" in game.game.fired
    assert advance(game, "It", -6) == -4


@pytest.mark.parametrize(("off", "save"), [([], 4), (["terrain-contact"], None)])
def test_terrain_contact_gives_cover_to_a_base_that_touches(off, save):
    game = in_terrain(walker(), piece("wood", 10, 5, 50, 9.48), off=off)
    assert save_against_a_shot(game, "Foe", "It") == save


def test_terrain_contact_switched_off_leaves_the_unit_short():
    assert advance(in_terrain(walker(), piece("wood", 10, 15.5, 50, 17), off=["terrain-contact"]), "It", 6) == 4


@pytest.mark.parametrize("die", [1, 2, 3])
def test_steady_run_is_d3_plus_two_whatever_the_terrain(die):
    game = in_terrain(walker())
    game.run(take_shooting_phase, "It", answers={"shoot": "run", "move": straight(game, "It", die + 2)}, run=[die])
    assert ([event.outcome for event in game.rolled("run")], game.poses("It")[0][1]) == ([die + 2], 12 + die)


def test_steady_run_makes_further_dice_d3s():
    def run(battle, runner):
        battle.roll(rolls.RUN.but(keep=1), runner)

    totals = chances(
        lambda: in_terrain(walker(), settings={"run.dice": 3}),
        run,
        "It",
        read=lambda game: game.rolled("run")[0].outcome,
    )
    assert totals == {3: Fraction(1, 27), 4: Fraction(7, 27), 5: Fraction(19, 27)}


@pytest.mark.parametrize(("covered", "models", "save"), [(7, 10, None), (8, 10, 4), (3, 4, 4)])
def test_check_cover_three_quarters(covered, models, save):
    def make():
        return Skirmish("biomorph", squad("Gun", 1, cannon()), squad("It", models), cover=4, covered=covered)

    losses = chances(make, shoot, "Gun", "It", read=lambda game: models - len(game["It"].models))
    assert losses[1] == Fraction(2, 3) * Fraction(5, 6) * (Fraction(1, 2) if save else 1)
    game = make()
    assert save_against_a_shot(game, "Gun", "It") == save
    assert ("cover-three-quarters" in game.game.fired) == (save is None)


def save_of(target, rules="biomorph", **stated):
    return save_against_a_shot(Skirmish(rules, squad("Gun", 1, cannon()), target, **stated), "Gun", "It")


def test_cover_three_quarters_leaves_big_targets_needing_half():
    assert save_of(unit("It", [vehicle()] * 2), cover=4, covered=1) == 5
    assert save_of(squad("It", 2, "monstrous-creature"), cover=4, covered=1) == 5
    assert save_of(squad("It", 2), rulebook("biomorph", off=["cover-three-quarters"]), cover=4, covered=1) == 4


@pytest.mark.parametrize("target", [tank(), walker("monstrous-creature")])
@pytest.mark.parametrize(("cover", "save"), [(6, None), (5, 6), (4, 5), (3, 4)])
def test_check_big_target_cover_is_one_worse(target, cover, save):
    assert save_of(target, cover=cover) == save
    assert save_of(target, rulebook("biomorph", off=["big-target-cover"]), cover=cover) == cover


def test_big_target_cover_smoke_and_flat_out_skimmers_give_five():
    game = Skirmish("biomorph", tank("smoke-launchers"), squad("Gun", 1, cannon()))
    game.run(take_shooting_phase, "It", answers={"shoot": "smoke"})
    assert save_against_a_shot(game, "Gun", "It") == 5
    game = Skirmish("biomorph", tank("fast", "skimmer"), squad("Gun", 1, cannon()))
    assert save_against_a_shot(has_moved(game, "It", "flat-out"), "Gun", "It") == 5


def test_hidden_facing_is_hit_with_a_save_of_five():
    game = Skirmish("biomorph", squad("Gun", 1, cannon()), tank(), cover=4, facing=1, glimpsed=True)
    assert (save_against_a_shot(game, "Gun", "It"), needed(game, "penetration")) == (5, [11 - 9])
    assert save_of(tank(), rulebook("biomorph", off=["hidden-facing"]), glimpsed=True) == 3


@pytest.mark.parametrize(("off", "first"), [([], "It"), (["cover-keeps-initiative"], "Foe")])
def test_cover_keeps_initiative(off, first):
    game = Skirmish(rulebook("biomorph", off=off), walker(), squad("Foe", 1, I=3), through_terrain=True)
    game.run(charge, "It", "Foe")
    game.run(fight, "It", melee_hit=[1, 1, 1])
    assert game.events("attacked")[0].unit == game[first].id
    assert ("cover-keeps-initiative" in game.game.fired) == (not off)

"""The patch's numbers at their edges, and its rulings with no setting changed."""

from fractions import Fraction

import pytest

from houserule.rules.fifth import rolls
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.shooting import shoot
from tests.rules.biomorph.test_firepower import HEAVY, after_wounds, chance_of, firefight, suppressed
from tests.rules.biomorph.test_reserves import dropped, locked, waiting
from tests.rules.biomorph.test_terrain import in_terrain, walker
from tests.rules.biomorph.test_vehicles import ambush
from tests.rules.fifth.motor_pool import advance, end_turn, needed, squad
from tests.rules.fifth.skirmish import chances, gun


def test_flat_difficult_terrain_doubles_the_loss_only_from_twelve_inches():
    assert advance(in_terrain(walker("bike"), settings={"bikes.move": 11}), "It", 11) == 9


def test_flat_difficult_terrain_leaves_jump_infantry_their_whole_assault():
    game = in_terrain(walker("jump-infantry"))
    game.place("Foe", 30, 16.9).run(charge, "It", "Foe")
    assert game["It"].is_locked


def test_suppression_needs_a_casualty():
    game = firefight([HEAVY], squad("It", 3, W=2))
    game.run(shoot, "Guns", "It", hit=[6, 1, 1, 1, 1], wound=[6])
    assert not game.rolled("suppression")


def test_suppression_is_always_passed_on_a_double_one():
    assert chance_of("suppressed", lambda: firefight([HEAVY]), 7) == Fraction(35, 36)


def test_suppression_leaves_a_run_of_one_to_three_inches():
    def run(battle, runner):
        battle.roll(rolls.RUN, runner)

    totals = chances(suppressed, run, "It", read=lambda game: game.rolled("run")[0].outcome)
    assert totals == dict.fromkeys((1, 2, 3), Fraction(1, 3))


def test_two_step_pinning_by_an_ordnance_barrage_is_only_at_minus_one_a_wound():
    game = firefight([gun("Shell", "blast", "barrage", type="ordnance")])
    game.run(after_wounds(1), "Guns", "It", suppression=[6, 6], pinning=[1, 2])
    assert needed(game, "pinning") == [7]


def test_hard_lock_lets_a_unit_charge_in_its_own_turn():
    game = locked(waiting())
    end_turn(game)
    end_turn(game)
    assert game.game.ask.may_charge(game["It"], True)


@pytest.mark.parametrize("models", [12, 22])
def test_loose_deep_strike_spreads_out_to_three_inches_and_no_further(models):
    game = dropped(waiting(squad("It", models, "deep-strike")), 30, 20)
    first, *rest = game["It"].ids
    assert 2 < max(game.table.gaps(rest, [first])) <= 3 + 1e-6


@pytest.mark.parametrize(("slows", "inches"), [(False, 6), (True, 4)])
def test_entanglement_slows_terrain_ignorers_only_if_suppression_would(slows, inches):
    game = ambush(mob=squad("Mob", 1, "move-through-cover"), settings={"suppression.slows-terrain-ignorers": slows})
    game.state.mark(game["Mob"], "entangled")
    assert advance(game.place("Mob", 10, 10), "Mob", 6) == inches

"""Entanglement, striking at vehicles, and overruns."""

import pytest

from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.shooting import shoot, take_shooting_phase
from houserule.rules.fifth.vehicle_damage import EXPLODES, IMMOBILISED, WRECKED
from tests.rules.fifth.motor_pool import STANDARD, advance, board, cannon, damage, end_turn, needed, offered, squad
from tests.rules.fifth.skirmish import Skirmish, blade, gun, rulebook, unit, vehicle

OVERRUN = {"overrun": "overrun"}


def ambush(riders=None, mob=None, **switches):
    theirs = [unit("Carrier", vehicle(carries=10)), riders or squad("Riders", 1, gun())]
    game = Skirmish(rulebook("biomorph", **switches), mob or squad("Mob", 1, S=6), theirs, [])
    return board(game.place("Mob", 30, 16).place("Carrier", 30, 20), "Riders", "Carrier")


@pytest.mark.parametrize("kit", [(), ("fearless",), ("stubborn",)])
@pytest.mark.parametrize(("result", "dice"), [(WRECKED, {}), (EXPLODES, {"explosion": [1], "wound": [1]})])
def test_entanglement_hinders_even_the_bravest_through_their_own_turn(kit, result, dice):
    game = ambush(squad("Riders", 1, gun(), *kit))
    damage(game, "Carrier", result, "Mob", pinning=[] if "fearless" in kit else [1, 2], **dice)
    end_turn(game)
    assert advance(game.place("Riders", 40, 20), "Riders", 6) == 4
    game.run(take_shooting_phase, "Riders", answers={"shoot": "run"}, run=[3])
    game.place("Riders", 40, 20).run(shoot, "Riders", "Mob", hit=[3])
    assert (needed(game, "hit"), game.rolled("run")[0].outcome) == ([4], 3)
    end_turn(game)
    assert "entangled" not in game["Riders"].statuses


def test_entanglement_does_not_add_to_suppression_and_leaves_the_pinning_test():
    game = ambush()
    damage(game, "Carrier", WRECKED, "Mob", pinning=[4, 4])
    game.state.mark(game["Riders"], "suppressed")
    game.place("Riders", 40, 20).run(shoot, "Riders", "Mob", hit=[3])
    assert (needed(game, "pinning"), needed(game, "hit")) == ([8], [4])


@pytest.mark.parametrize(("off", "hit_on"), [("suppression", 4), ("entanglement", 3)])
def test_entanglement_is_switched_apart_from_suppression(off, hit_on):
    game = ambush(off=[off])
    damage(game, "Carrier", WRECKED, "Mob", pinning=[1, 2])
    game.place("Riders", 40, 20).run(shoot, "Riders", "Mob", hit=[1])
    assert needed(game, "hit") == [hit_on]


def hit_on(*kit, inches=0, immobilised=False, **switches):
    """None if no roll is made."""
    game = Skirmish(rulebook("biomorph", **switches), squad("Mob", 1), unit("Tank", vehicle(*kit)))
    game["Tank"].speed = inches
    if immobilised:
        damage(game, "Tank", IMMOBILISED, "Mob")
    game.run(charge, "Mob", "Tank")
    game.run(fight, "Mob", loose=True)
    roll = game.rolled("melee-hit")[0]
    return roll.needs if roll.faces else None


@pytest.mark.parametrize("kit", [(), ("skimmer",)])
@pytest.mark.parametrize(("inches", "needs"), [(0, None), (0.5, 3), (6, 3), (6.5, 5), (12, 5), (12.5, 6)])
def test_vehicle_melee_goes_by_distance(kit, inches, needs):
    assert hit_on(*kit, inches=inches) == needs


def test_vehicle_melee_against_walkers_the_immobilised_and_under_switches():
    assert hit_on("walker", inches=6) == 4
    assert hit_on(inches=12, immobilised=True) is None
    assert hit_on(inches=12, settings={"vehicle-melee.cruising-hit-on": 4}) == 4
    assert hit_on(inches=12, off=["vehicle-melee"]) == 6


def wreck_in_melee(game, answers):
    game.run(charge, "Mob", "Carrier")
    blows = sum(model.profile.attacks.plus + 1 for model in game["Mob"].models)
    game.run(fight, "Mob", answers=answers, penetration=[6] + [1] * (blows - 1), damage=[5], pinning=[1, 2])
    return game


def test_overrun_locks_both_with_no_blows_and_no_bonuses_next_round():
    game = ambush(squad("Riders", 1, "counter-attack"), squad("Mob", 1, "furious-charge", S=6))
    wreck_in_melee(game, OVERRUN)
    assert game["Mob"].foes == [game["Riders"]]
    assert game.state.space.in_contact(game["Mob"], game["Riders"])
    end_turn(game)
    game.run(fight, "Riders", melee_hit=[4, 4], wound=[1, 1])
    assert sorted(needed(game, "wound")) == [2, 4]


def test_overrun_may_be_declined_or_switched_off():
    assert not wreck_in_melee(ambush(), {})["Mob"].is_locked
    assert not offered(wreck_in_melee(ambush(off=["overrun"]), {}), "overrun")


def test_overrun_does_not_follow_shooting():
    game = ambush(mob=squad("Mob", 1, cannon()))
    game.run(shoot, "Mob", "Carrier", hit=[6], penetration=[6], damage=[5], pinning=[1, 2])
    assert not offered(game, "overrun")


@pytest.mark.parametrize("is_stronger", [True, False])
def test_overrun_the_standard_bot_engages_gunners_and_not_better_fighters(is_stronger):
    def brawlers(name):
        return squad(name, 3, blade("Claw", "power-weapon"), S=6, A=3, Sv=2, points=150)

    def gunners(name):
        return squad(name, 3, gun(), WS=2, S=6, T=3)

    game = ambush(gunners("Riders"), brawlers("Mob")) if is_stronger else ambush(brawlers("Riders"), gunners("Mob"))
    assert wreck_in_melee(game, {"overrun": STANDARD})["Mob"].is_locked == is_stronger

"""The house rules for 5th edition in examples/: each does what it says, and the standard bot plays to it."""

from fractions import Fraction
from pathlib import Path

import pytest

import houserule
from houserule.bots import new_bot
from houserule.odds.attacks import mean
from houserule.odds.calculator import Calculator
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.fifth.reserves import arrive
from houserule.rules.fifth.shooting import shoot, take_shooting_phase, targets_of
from houserule.rules.fifth.tabletop.deep_strike import count_as_dropped
from tests.rules.fifth.firing_range import alive, attacks
from tests.rules.fifth.skirmish import Skirmish, blade, gun, piece, rulebook, trooper, unit

EXAMPLES = Path(__file__).parents[2] / "examples"
RIFLEMAN = trooper(gun(type="rapid-fire"))
GUNNER = trooper(gun("Heavy bolter", type="heavy", range=36, S=5, shots=3))
SQUAD = [trooper()] * 10


def example(name):
    return "fifth" if name == "fifth" else str(EXAMPLES / f"{name}.toml")


def skirmish(name, ours, theirs=SQUAD, **more):
    """Lists of models become the units "Us" and "Them". With no table there is nowhere to run."""
    sides = [
        side if hasattr(side[0], "models") else unit(title, side) for title, side in (("Us", ours), ("Them", theirs))
    ]
    return Skirmish(rulebook(example(name), off=() if "terrain" in more else ["run"]), *sides, **more)


def slain(name, attacker, target):
    return mean(houserule.attack_odds(example(name), attacker, target).slain)


def standard(*topics):
    return dict.fromkeys(topics, new_bot("standard", 0, 0).decide)


def bot_shoots(game):
    """What the bot does in the Shooting phase of "Us": the unit that it shoots at, or None."""
    game.run(take_shooting_phase, "Us", answers=standard("shoot", "weapons", "move"), loose=True)
    return next((game.state.units[each].name for each in game["Us"].shot_at), None)


# Rapid fire gives a third shot to a unit that stood still


@pytest.mark.parametrize(("inches", "moved", "shots"), [(12, False, 3), (12, True, 2), (13, False, 1)])
def test_steady_aim_gives_a_third_shot_only_at_close_range_and_at_rest(inches, moved, shots):
    game = skirmish("steady-aim", [RIFLEMAN] * 2, range=inches)
    if moved:
        game.state.mark(game["Us"], st.MOVED)
    game.run(shoot, "Us", "Them", hit=[1] * 2 * shots)
    assert attacks(game) == 2 * shots


def test_steady_aim_is_measured_from_each_firer():
    game = skirmish("steady-aim", [RIFLEMAN] * 3, [trooper()], terrain=[])
    game.place("Us", 30, 10, step=(0, -1.5)).place("Them", 30, 21)
    # They are 10", 11.5" and 13" away.
    game.run(shoot, "Us", "Them", hit=[1] * (3 + 3 + 1))


def test_the_bot_counts_on_half_as_much_again_from_standing_still():
    def staying(name):
        game = skirmish(name, [RIFLEMAN] * 4, terrain=[]).place("Us", 30, 10).place("Them", 28, 19)
        game.run(take_movement_phase, "Us")
        stay, *moves = game.asked[0].foresight(Calculator())
        return stay.deals, max(move.deals for move in moves)

    (stay, move), (usual_stay, usual_move) = staying("steady-aim"), staying("fifth")
    assert (stay, move) == pytest.approx((1.5 * usual_stay, usual_move))


# Cover gives -1 to hit instead of a save


def test_cover_is_minus_one_to_hit_and_no_save():
    attacker = "shots=6 BS=4 S=4"
    assert slain("fifth", attacker, "T=4 cover=4+") == 6 * Fraction(4, 6) / 2 / 2
    assert slain("hard-to-see", attacker, "T=4 cover=4+") == 6 * Fraction(3, 6) / 2
    assert slain("hard-to-see", attacker, "T=4") == 6 * Fraction(4, 6) / 2
    assert slain("hard-to-see", f"{attacker} ignores-cover", "T=4 cover=4+") == 6 * Fraction(4, 6) / 2


def test_a_blast_still_meets_a_cover_save():
    assert slain("hard-to-see", "shots=1 S=4 blast", "T=4 cover=4+") == slain(
        "fifth", "shots=1 S=4 blast", "T=4 cover=4+"
    )


@pytest.mark.parametrize(("name", "target"), [("fifth", "In the open"), ("hard-to-see", "In the wood")])
def test_the_bot_shoots_into_a_wood_once_that_costs_it_a_quarter_and_not_half(name, target):
    theirs = [unit("In the wood", SQUAD[:5], points=150), unit("In the open", SQUAD[:5], points=100)]
    game = skirmish(name, [GUNNER], theirs, terrain=[piece("wood", 16, 27, 30, 33)])
    game.place("Us", 32, 10).place("In the wood", 20, 30).place("In the open", 38, 30)
    assert bot_shoots(game) == target


# No shooting beyond 24" in the first turn


@pytest.mark.parametrize(("turn", "inches", "may"), [(1, 24, True), (1, 25, False), (2, 25, True)])
def test_dim_dawn_bars_long_shots_in_the_first_turn(turn, inches, may):
    game = skirmish("dim-dawn", [GUNNER], range=inches)
    game.state.turn = turn
    assert bool(targets_of(game.game, game["Us"])) == may


def test_at_dawn_the_front_of_a_squad_fires_and_the_back_does_not():
    game = skirmish("dim-dawn", [GUNNER] * 2, [trooper()], terrain=[])
    game.place("Us", 30, 10, step=(0, -2)).place("Them", 30, 34)
    game.run(shoot, "Us", "Them", hit=[1] * 3)
    assert game.game.fired["dim-dawn"]


def test_the_bot_counts_on_no_long_shot_at_dawn_and_on_one_a_turn_later():
    game = skirmish("dim-dawn", [GUNNER] * 2, terrain=[]).place("Us", 30, 5).place("Them", 28, 38)
    staying = []
    for game.state.turn in (1, 2):
        game.run(take_movement_phase, "Us")
        staying.append(game.asked[-1].foresight(Calculator())[0].deals)
    # Six shots that hit and wound on 3+, at models of 10 points.
    assert staying == pytest.approx([0, 6 * (2 / 3) ** 2 * 10])


# A unit that loses its leader tests or is pinned


def _shot_down(victim, **test):
    """One wound, which the target gives to one of its models."""
    game = skirmish("leaderless", [trooper(gun())], [trooper(name="Sergeant", Ld=9), *[trooper(Ld=7)] * 5])
    answers = {"allocate": lambda decision: [decision.slots.index(victim)]}
    game.run(shoot, "Us", "Them", hit=[6], wound=[6], answers=answers, **test)
    return st.GONE_TO_GROUND in game["Them"].statuses


def test_those_who_lose_their_sergeant_test_on_their_own_leadership():
    assert _shot_down("Sergeant", leaderless_test=[4, 4])
    assert not _shot_down("Sergeant", leaderless_test=[4, 3])
    assert not _shot_down("Trooper")


def test_the_bot_gives_its_leader_a_wound_last():
    game = skirmish("leaderless", [trooper(gun(shots=5))], [trooper(name="Sergeant", Ld=9), *[trooper(Ld=7)] * 5])
    game.run(shoot, "Us", "Them", hit=[6] * 5, wound=[6] * 5, answers=standard("allocate"))
    assert [model.profile.name for model in game["Them"].models] == ["Sergeant"]


# A fixed 6" run


def test_a_run_is_six_inches_with_no_die():
    game = skirmish("fixed-run", [trooper()], terrain=[]).place("Us", 30, 5).place("Them", 24, 40)
    game.run(take_shooting_phase, "Us", answers={"shoot": "run", "move": new_bot("naive", 0, 0).decide})
    assert game.events("moved")[-1].inches == pytest.approx(6, abs=0.05)


@pytest.mark.parametrize(("inches", "runs"), [(11, True), (14, False)])
def test_the_bot_gives_up_its_shots_for_a_run_only_if_that_is_sure_to_bring_a_charge(inches, runs):
    fleet = trooper("fleet", gun(shots=2), blade("Claws", "power-weapon"), A=3)
    game = skirmish("fixed-run", [fleet] * 4, [trooper(A=0)] * 10, terrain=[])
    game.place("Us", 30, 10).place("Them", 26, 11 + inches)
    bot_shoots(game)
    assert (st.RAN in game["Us"].statuses) == runs
    assert bool(charge_targets(game.game, game["Us"])) == runs


# Deep strikers may charge


@pytest.mark.parametrize(("name", "may"), [("fifth", False), ("drop-assault", True)])
def test_deep_strikers_may_charge(name, may):
    game = skirmish(name, [RIFLEMAN], range=5)
    game.run(count_as_dropped, "Us")
    assert bool(charge_targets(game.game, game["Us"])) == may


def test_deep_strikers_who_rapid_fire_still_cannot_charge():
    game = skirmish("drop-assault", [RIFLEMAN], range=5)
    game.run(count_as_dropped, "Us")
    game.run(shoot, "Us", "Them", hit=[1, 1])
    assert not charge_targets(game.game, game["Us"])


@pytest.mark.parametrize(("name", "is_near"), [("fifth", False), ("drop-assault", True)])
def test_the_bot_drops_within_a_charge_of_its_prey(name, is_near):
    killer = trooper("deep-strike", blade("Claws", "power-weapon"), A=4, Sv=2)
    game = skirmish(name, [killer] * 3, [unit("Them", [RIFLEMAN] * 5, points=200)], terrain=[]).place("Them", 33, 36)
    game["Us"].where, game["Us"].entry = "reserve", "deep-strike"
    game.run(arrive, "Us", answers=standard("arrive", "landing"), deep_strike=[6])
    assert (game.table.gap(game["Us"].ids, game["Them"].ids) <= 6) == is_near


# A Leadership test allows shooting into melee, with misses hitting friends


def _melee(name="into-the-melee", friends=100, enemies=100, firer=GUNNER):
    ours = [unit("Us", firer), unit("Friends", SQUAD, points=friends)]
    game = skirmish(name, ours, [unit("Them", SQUAD, points=enemies)])
    game.state.lock(game["Friends"], game["Them"])
    return game


def test_only_the_house_rule_makes_a_target_of_a_melee():
    assert [bool(targets_of(game.game, game["Us"])) for game in (_melee("fifth"), _melee())] == [False, True]


def test_a_failed_test_loses_the_shots():
    game = _melee()
    game.run(shoot, "Us", "Them", steel_nerve_test=[4, 5])
    assert attacks(game) == 0
    assert st.SHOT in game["Us"].statuses


def test_each_miss_hits_a_friend():
    game = _melee()
    game.run(shoot, "Us", "Them", steel_nerve_test=[4, 4], hit=[3, 2, 1], wound=[3, 3, 2])
    assert (alive(game), alive(game, "Friends")) == (9, 9)


def test_blows_that_miss_do_not_stray():
    game = _melee()
    game.run(fight, "Friends", melee_hit=[1] * 20)
    assert "stray-shots" not in game.game.fired


@pytest.mark.parametrize(("friends", "enemies", "target"), [(50, 300, "Them"), (300, 50, None)])
def test_the_bot_fires_into_a_melee_only_if_the_enemy_has_more_to_lose(friends, enemies, target):
    assert bot_shoots(_melee(friends=friends, enemies=enemies)) == target


# Heavy weapons have three shots a game


def test_a_heavy_weapon_fires_three_times_and_a_rifle_goes_on():
    game = skirmish("low-ammo", [GUNNER, RIFLEMAN], range=20)
    for shots in (3 + 1, 3 + 1, 3 + 1, 1):
        game.run(shoot, "Us", "Them", hit=[1] * shots)
    assert game.game.fired["no-ammo"]


@pytest.mark.parametrize(
    ("name", "points", "fires"), [("fifth", 20, True), ("low-ammo", 20, False), ("low-ammo", 100, True)]
)
def test_the_bot_keeps_its_rounds_for_a_target_that_is_worth_them(name, points, fires):
    # A burst kills 4/3 models, and a round is worth 5 points.
    game = skirmish(name, [GUNNER], [unit("Them", SQUAD, points=points)], range=20)
    bot_shoots(game)
    assert bool(attacks(game)) == fires


def test_the_bot_stops_standing_still_for_an_empty_gun():
    game = skirmish("low-ammo", [GUNNER], terrain=[]).place("Us", 30, 5).place("Them", 28, 30)
    staying = []
    for _ in range(4):
        game.run(take_movement_phase, "Us")
        staying.append(game.asked[-1].foresight(Calculator())[0].deals > 0)
        game.run(shoot, "Us", "Them", hit=[1] * 3 * staying[-1])
    assert staying == [True, True, True, False]


# Every heavy bolter gets one more shot


def test_a_heavy_bolter_has_four_shots_and_other_guns_what_they_had():
    cannon = trooper(gun("Autocannon", type="heavy", shots=2))
    game = skirmish("belt-fed", [GUNNER, cannon])
    game.run(shoot, "Us", "Them", hit=[1] * (4 + 2))


def test_a_shipped_heavy_stubber_kills_a_third_more():
    attack = "elite:Bastion Carrier", "T=3 models=10"
    assert slain("belt-fed", *attack) == slain("fifth", *attack) * Fraction(4, 3)


@pytest.mark.parametrize(("name", "weapon"), [("fifth", "Carbine"), ("belt-fed", "Heavy bolter")])
def test_the_bot_takes_the_heavy_bolter_once_it_is_the_better_gun(name, weapon):
    # Three shots that wound on 2+ do more than three that wound on 3+, and less than four.
    both = trooper(*GUNNER.guns, gun("Carbine", S=6, shots=3))
    game = skirmish(name, [both], range=20)
    bot_shoots(game)
    assert [event.weapon for event in game.events("attacked")] == [weapon]

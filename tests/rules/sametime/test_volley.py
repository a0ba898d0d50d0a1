"""The shared Shooting phase."""

from fractions import Fraction

import pytest

from houserule.rules.ninth.profiles import Bracket, Explosion
from houserule.rules.sametime.volley import DeclaredShots
from tests.rules.ninth.phase_play import asked, attackers, by_unit, engage, lone, offered, phases, squad
from tests.rules.ninth.skirmish import Skirmish, chances, gun, piece, rulebook, tank, trooper, unit

DECLARE, VOLLEY, SHOOT = phases("shooting"), phases("volley"), phases("shooting", "volley")
FIRE = {"shoot": "shoot"}
CANNON = gun("Cannon", S=14, D=12)


def test_declared_fire_is_declared_heaviest_first_before_any_die():
    game = Skirmish("sametime", [lone("A", gun()), squad("B", 3, gun())], lone("X", gun(), W=2))
    game.run(DECLARE, answers=FIRE)
    assert asked(game, "shoot") == ["B", "X", "A"]


@pytest.mark.parametrize(("on", "order"), [([], ["B", "A"]), (["reversed-volley"], ["A", "B"])])
def test_reversed_volley_resolves_the_last_declared_first(on, order):
    game = Skirmish(rulebook("sametime", on=on), [lone("A", gun()), squad("B", 3, gun())], lone("X", W=20))
    game.run(SHOOT, answers=FIRE, hit=[1] * 4)
    assert attackers(game) == order


def test_declared_fire_settles_ties_as_movement_does():
    game = Skirmish("sametime", lone("A", gun()), lone("X", gun()))
    game.run(DECLARE, answers=FIRE, roll_off=[6, 1])
    assert asked(game, "shoot") == ["X", "A"]


def test_declared_fire_keeps_the_range_and_cover_that_it_was_declared_with():
    game = Skirmish(
        "sametime", lone("A", gun(type="rapid-fire"), W=2), lone("X", Sv=4), [piece("crater", 5, 18, 15, 22)]
    )
    game.place("A", 10, 10).place("X", 10, 20).run(DECLARE, answers=FIRE)
    game.place("X", 50, 40).run(VOLLEY, hit=[3, 3], wound=[4, 4], save=[3, 3])
    assert game["X"].weight == 1


def test_declared_fire_cannot_count_on_the_death_of_a_characters_guards():
    ours, theirs = [lone("A", gun(), W=9), lone("B", gun(), W=8)], [squad("Guards", 3), lone("Hero", "CHARACTER")]
    game = Skirmish("sametime", ours, theirs, terrain=[])
    game.place("A", 10, 10).place("B", 12, 10).place("Guards", 10, 20).place("Hero", 14, 22).run(DECLARE, answers=FIRE)
    assert offered(game, "shoot") == ["Hold fire", "Guards"] * 2


def test_declared_fire_is_saved_with_the_game():
    game = Skirmish("sametime", lone("A", gun(type="rapid-fire"), W=2), lone("X"))
    game.run(DECLARE, answers=FIRE)
    game.state.memories["DeclaredShots"] = game.game.memory(DeclaredShots).save()
    game.run(VOLLEY, hit=[1, 3], wound=[4])
    assert game["X"].where == "gone"


def test_declared_fire_switched_off_resolves_each_unit_as_it_shoots():
    game = Skirmish(rulebook("sametime", off=["declared-fire"]), lone("A", gun()), lone("X", gun(), W=1))
    game.run(DECLARE, answers=FIRE, hit=[3], wound=[4])
    assert attackers(game) == ["A"]


def test_simultaneous_volley_check_two_lone_models_can_both_die():
    def make():
        game = Skirmish("sametime", lone("A", gun()), lone("X", gun()))
        game.run(DECLARE, answers=FIRE, roll_off=[1, 2])
        return game

    # Each hits on 3+ and wounds on 4+, so kills one time in three whatever the other does.
    left = chances(make, VOLLEY, read=lambda game: (game["A"].weight, game["X"].weight))
    assert left == {(0, 0): Fraction(1, 9), (0, 1): Fraction(2, 9), (1, 0): Fraction(2, 9), (1, 1): Fraction(4, 9)}


@pytest.mark.parametrize(("off", "hits"), [([], [3, 1]), (["simultaneous-volley"], [3])])
def test_simultaneous_volley_lets_the_dead_shoot_unless_it_is_off(off, hits):
    game = Skirmish(rulebook("sametime", off=off), lone("A", gun(), W=2), lone("X", gun()))
    game.run(SHOOT, answers=FIRE, hit=hits, wound=[4])
    assert game.game.fired.get("simultaneous-volley", 0) == len(hits) - 1


def test_simultaneous_volley_is_fired_at_the_profile_that_was_declared():
    fresh = tank().brackets[0]
    brackets = (fresh._replace(least_wounds=6), Bracket(1, 4, 6, 6, 4, fresh.attacks))
    game = Skirmish("sametime", lone("A", gun(S=14, D=8), W=20), unit("X", tank(gun(), brackets=brackets)))
    game.run(SHOOT, answers=FIRE, hit=[3, 3], wound=[4, 4])
    assert (game["A"].weight, game["X"].weight) == (19, 2)


def test_simultaneous_volley_wastes_shots_at_a_target_that_is_dead():
    game = Skirmish("sametime", [lone("A", gun(), W=4), lone("B", gun(), W=3)], [lone("X"), lone("Y", W=2)])
    game.run(SHOOT, answers={"shoot": "X"}, hit=[3], wound=[4])
    assert attackers(game) == ["A"]


@pytest.mark.parametrize(("first", "left"), [("A: Light", 2), ("B: Heavy", 1)])
def test_simultaneous_volley_resolves_shots_at_one_target_in_their_owners_order(first, left):
    ours = [lone("A", gun("Light"), W=9), lone("B", gun("Heavy", D=2), W=8)]
    game = Skirmish("sametime", ours, squad("X", 2, W=2))
    game.run(SHOOT, answers=FIRE | {"next-shots": first}, hit=[3, 3], wound=[4, 4])
    assert game["X"].weight == left


def test_simultaneous_volley_has_explosions_follow_the_last_shot():
    theirs = [unit("Tank", tank(explosion=Explosion())), lone("X", gun(), W=5)]
    game = Skirmish("sametime", lone("A", CANNON, W=20), theirs)
    game.run(SHOOT, answers=FIRE, hit=[3, 1], wound=[2], explodes=[1])
    assert [event.roll for event in game.events("rolled")] == ["hit", "wound", "hit", "explodes"]


def test_simultaneous_volley_kills_an_overheated_firer_at_its_end():
    game = Skirmish("sametime", lone("A", gun("Plasma", "overheat"), W=2), lone("X", gun()))
    game.run(SHOOT, answers=FIRE, hit=[1, 1])
    assert attackers(game) == ["A", "X"]
    assert game["A"].where == "gone"


@pytest.mark.parametrize(("foe_dies", "shots"), [(False, 1), (True, 2)])
def test_simultaneous_volley_lets_a_dead_tank_shoot_past_its_foe_only_if_that_dies_too(foe_dies, shots):
    theirs = [lone("X", gun(type="pistol", S=14, D=12), W=12), lone("Y")]
    game = engage(Skirmish("sametime", unit("Tank", tank(CANNON, gun())), theirs), "Tank", "X")
    targets = iter(["Tank", "X", "Y"])

    def aim(decision):
        return [option.label for option in decision.options].index(next(targets))

    game.run(SHOOT, answers={"shoot": aim}, hit=[6, 6] + [1] * foe_dies, wound=[6, 6 if foe_dies else 1])
    assert game["Tank"].where == "gone"
    assert attackers(game).count("Tank") == shots


def test_simultaneous_volley_keeps_the_penalty_of_an_engaged_tank_that_has_died():
    """It hits on 3+, so with a Heavy weapon at its foe a 3 misses, and no wound is rolled for."""
    ours = lone("A", gun(type="pistol", S=14, D=12), W=20)
    game = engage(Skirmish("sametime", ours, unit("Tank", tank(gun(type="heavy")))), "A", "Tank")
    game.run(SHOOT, answers=FIRE, hit=[6, 3], wound=[6])
    assert (game["Tank"].where, attackers(game)) == ("gone", ["A", "Tank"])


def ambush(rules="sametime", weapon=None, terrain=None, explosion=None):
    ours = [lone("A", CANNON, gun(), W=20), lone("B", weapon or gun(), W=15)]
    theirs = [unit("Truck", tank(capacity=5, explosion=explosion)), squad("Riders", 2, gun())]
    game = Skirmish(rules, ours, theirs, terrain)
    game.state.board(game["Riders"], game["Truck"])
    return game


def spring(game, **dice):
    def aim(decision):
        is_rifle_of_a = asked(game, "shoot") == ["A", "A"]
        return 0 if is_rifle_of_a else by_unit(game, A="Truck", B="Riders")(decision)

    game.run(SHOOT, answers={"shoot": aim}, **dice)


def test_target_passengers_fires_once_the_transport_has_exploded_and_they_are_out():
    game = ambush(explosion=Explosion())
    spring(game, hit=[3, 3], wound=[2, 4], explodes=[1], bail_out=[2, 2])
    assert [each.roll for each in game.events("rolled")] == ["hit", "wound", "explodes", "bail-out", "hit", "wound"]
    assert game["Riders"].weight == 1


def test_target_passengers_loses_the_shots_if_the_transport_lives():
    game = ambush()
    spring(game, hit=[1])
    assert attackers(game) == ["A"]


@pytest.mark.parametrize("first", ["Truck", "Riders"])
def test_target_passengers_bars_one_unit_from_firing_at_both(first):
    game = ambush()
    game.run(DECLARE, answers={"shoot": first})
    assert offered(game, "shoot")[:5] == ["Hold fire", "Truck", "Riders", "Hold fire", first]


@pytest.mark.parametrize(("reach", "hits"), [(9, 0), (18, 1), (40, 2)])
def test_target_passengers_measures_again_where_they_land(reach, hits):
    game = ambush(weapon=gun(type="rapid-fire", range=reach), terrain=[])
    game.place("A", 25, 10).place("B", 20, 10).place("Truck", 20, 20)
    behind = [[(20, 23.5, 0, 270)], [(21.2, 23.5, 0, 270)]]
    wanted = iter(["Truck", "Hold fire", "Riders"])

    def aim(decision):
        return [option.label for option in decision.options].index(next(wanted))

    game.run(SHOOT, answers={"shoot": aim, "disembark": behind}, hit=[3] + [1] * hits, wound=[2], bail_out=[2, 2])
    assert attackers(game).count("B") == bool(hits)


@pytest.mark.parametrize(("reach", "fires"), [(12, False), (14, True)])
def test_target_passengers_needs_one_and_the_same_of_them_in_range_and_in_sight(reach, fires):
    """From B, the rider behind the building is 11" off, and the one in the open 13.4"."""
    game = ambush(weapon=gun(range=reach), terrain=[piece("building", 22.6, 14, 24, 15)])
    game.place("A", 10, 20).place("B", 23.2, 8).place("Truck", 20, 20)
    beside = [[(23.2, 20, 0, 270)], [(21.4, 22.3, 0, 270)]]
    wanted = iter(["Truck", "Hold fire", "Riders"])

    def aim(decision):
        return [option.label for option in decision.options].index(next(wanted))

    game.run(SHOOT, answers={"shoot": aim, "disembark": beside}, hit=[3] + [1] * fires, wound=[2], bail_out=[2, 2])
    assert ("B" in attackers(game)) == fires


def test_target_passengers_switched_off_leaves_them_safe():
    game = ambush(rulebook("sametime", off=["target-passengers"]))
    game.run(DECLARE)
    assert "Riders" not in offered(game, "shoot")


@pytest.mark.parametrize("doomed", ["Few", "Many"])
def test_crowded_bail_out_lets_the_owner_choose_the_dead_across_units(doomed):
    riders = [unit(name, [trooper(name=name, base=2.5)] * size) for name, size in (("Few", 8), ("Many", 9))]
    game = Skirmish("sametime", lone("A", CANNON, W=30), [unit("Truck", tank(capacity=20)), *riders], terrain=[])
    game.place("A", 20, 5).place("Truck", 20, 20)
    for name in ("Few", "Many"):
        game.state.board(game[name], game["Truck"])

    def pick(decision):
        ranked = sorted(range(len(decision.options)), key=lambda at: decision.options[at].label != doomed)
        return ranked[: decision.least]

    game.run(SHOOT, answers={"shoot": "Truck", "casualties": pick}, hit=[3], wound=[2], loose=True)
    assert game.game.fired["crowded-bail-out"]
    assert game[doomed].where == "gone"
    assert game["Many" if doomed == "Few" else "Few"].where == "field"

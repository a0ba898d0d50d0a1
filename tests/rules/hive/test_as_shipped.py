"""The patch's dice and numbers at their edges, and its rulings with no setting changed."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.morale import fall_back, take_movement_phase
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.space import Aim
from houserule.rules.fifth.subjects import Strike
from houserule.rules.hive import rolls
from tests.odds.asking import exact
from tests.rules.fifth.skirmish import Skirmish, chances, gun, trooper, unit
from tests.rules.hive.corridors import Delve, squad, tank
from tests.rules.hive.test_engagements import HERO
from tests.rules.hive.test_shooting import FOE, SHELL, armed, hits
from tests.rules.hive.test_vehicles import GUNS, armour_facing


@pytest.mark.parametrize(
    ("roll", "settings", "sides"),
    [
        (rolls.LOCATION, {}, 6),
        (rolls.LOCATION, {"location-roll.die": 8}, 8),
        (rolls.WIDTH, {}, 6),
        (rolls.WIDTH, {"engagement.die": 4}, 4),
        (rolls.WEAPONS_JAMMED, {}, 3),
        (rolls.WEAPONS_JAMMED, {"too-wide.weapons-die": 2}, 2),
    ],
)
def test_the_die_of_a_location_roll_an_engagement_and_a_vehicle_that_is_too_wide(roll, settings, sides):
    def rolling(game, ours):
        game.roll(roll, ours.models[0] if roll is rolls.WEAPONS_JAMMED else ours)

    def total(game):
        return game.rolled(roll.name)[0].outcome

    totals = chances(lambda: Delve(tank("Us"), FOE, settings=settings), rolling, "Us", read=total)
    assert totals == dict.fromkeys(range(1, sides + 1), Fraction(1, sides))


def test_hive_restrictions_are_told_to_the_owner_and_at_the_start_of_the_game():
    game = Delve(armed(gun("Mortar", "barrage", "blast")), FOE)
    notices = game.game.ask.army_notices(game.game.setup.armies[0], ())
    assert ["Mortar (Us)" in notice for notice in notices] == [True]
    game.run(lambda battle: battle.ask.before_battle(None))
    assert ["Mortar (Us)" in str(event) for event in game.events("announced")] == [True]


def test_no_location_roll_takes_infantry_out_of_an_engagement():
    game = Delve(squad("Us"), FOE).engage("Us", "Foe", 6)
    game.run(take_movement_phase, "Us")
    assert "move" not in game.kinds("move")


def test_fast_and_slow_gives_its_point_to_any_move_over_six_inches():
    game = Delve(squad("Us", 5, "bike"), FOE, settings={"bikes.move": 7}).put(1, "Us")
    game.move("Us", location=[3])
    assert game.offered() == [1, 2, 3, 4, 5]


def test_fast_and_slow_lets_the_enemy_move_a_slow_unit_by_one():
    game = Delve(squad("Us", 5, "slow-and-purposeful"), FOE).put(1, "Us")
    game.move("Us", to=4, answers={"mislead": "Location 3"}, location=[3])
    assert game.at("Us") == 3


def test_joining_on_a_five_is_on_the_flank():
    game = Delve(tank("Tank"), GUNS).engage("Tank", "Front", 4)
    game.come("Late", 3, joining=[5])
    assert armour_facing(game, "Late") == 11


def test_point_blank_is_one_inch():
    game = Delve(armed(gun(range=1)), FOE).engage("Us", "Foe", 6)
    game.run(shoot, "Us", "Foe", hit=[1])
    assert hits(game) == {"Foe": 1}


def test_point_blank_holds_whatever_range_is_stated():
    odds = exact("hive", "models=1 rapid-fire range=20", "models=1 T=4")
    assert odds.rolls["hit"].tries == 2


def shell(game):
    return Strike(game["Us"], game["Us"].models, SHELL.modes[0], game["Foe"])


def test_hive_blasts_are_rolled_for_with_no_positions_too():
    game = Skirmish("hive", armed(SHELL), FOE, range=1)
    firers = [(game["Us"].models[0], Aim(1))]
    splashes = game.run(
        lambda battle: battle.ask.land_markers(shell(game), firers, False), deviation=[3], marker_hits=[1, 2, 3, 4]
    )
    assert [(each.unit.name, each.hits) for each in splashes] == [("Foe", 3), ("Us", 7)]


def test_hive_blasts_are_expected_to_hit_each_side_fourteen_thirds_times():
    game = Delve(armed(SHELL), FOE)
    ask, strike = game.game.ask, shell(game)
    assert [ask.marker_hits(strike, 1.0), ask.marker_hits_on_firer(strike, 0.0)] == pytest.approx([14 / 3] * 2)


def test_hive_blasts_are_said_to_roll_for_their_hits():
    assert any("roll for their hits" in each for each in exact("hive", "shots=1 blast S=4", "AV=14").assumed)


def test_hive_flight_may_be_shifted_like_any_location_roll():
    game = Delve([squad("Us"), squad("Friends")], FOE).put(6, "Friends").engage("Us", "Foe", 3)
    game.run(fall_back, "Us", answers={"shift": "Location 6"}, location=[5])
    assert (game["Us"].where, game.at("Us")) == ("field", 6)


def test_front_rank_models_are_paired_off_by_each_player_in_turn():
    game = Delve([squad("Us"), unit("Ours", trooper("independent-character", name="Chief"))], [FOE, HERO])
    game.state.join(game["Ours"], game["Us"])
    game.state.join(game["Hero"], game["Foe"])
    game.engage("Us", "Foe", 4).run(charge, "Us", "Foe")
    game.run(fight, "Us", answers={"pair-off": "Trooper against Trooper"}, loose=True)
    assert [decision.owner for decision in game.asked if decision.topic == "pair-off"][:2] == [0, 1]


def test_front_rank_consolidation_may_be_shifted_like_any_location_roll():
    game = Delve(squad("Us", 1, I=5), squad("Foe", 1)).engage("Us", "Foe", 2)
    game.run(charge, "Us", "Foe")
    answers = {"consolidate": "consolidate", "shift": "Location 7"}
    game.run(fight, "Us", answers=answers, melee_hit=[6, 1], wound=[6], location=[6])
    assert game.at("Us") == 7

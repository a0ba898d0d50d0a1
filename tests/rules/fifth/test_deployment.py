"""Setting up a battle, and coming on from reserve."""

from fractions import Fraction

import pytest

from houserule.engine.errors import HouseruleError
from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.reserves import arrive, hold_back
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.turns import may_move
from tests.rules.fifth.manoeuvres import WOOD, afield, ahead, at, offered, phases, refused
from tests.rules.fifth.skirmish import Skirmish, chances, gun, piece, rulebook, setup_of, trooper, unit, vehicle

FOE = unit("Foe", trooper())


def waiting(*ours, deployment="pitched-battle", terrain=(), rules="fifth"):
    game = Skirmish(rules, list(ours) or unit("Squad", trooper()), FOE, list(terrain))
    game.state.deployment = deployment
    return game


def deploy(game, *points, side=0, z=0):
    name = ("first-deploys", "second-deploys")[side]
    game.run(phases(name), answers={"deploy": "deploy", "place": at(*points, z=z)})
    return [pose[:2] for pose in game.poses(("Squad", "Foe")[side])]


def test_setup_rolls_for_mission_and_deployment():
    game = Skirmish("fifth", unit("Squad", trooper()), FOE, [], mission=None)
    game.run(phases("mission"), mission=[2], deployment=[3])
    assert (game.state.mission, game.state.deployment) == ("capture-and-control", "dawn-of-war")


@pytest.mark.parametrize(("choice", "first"), [("go-first", 1), ("go-second", 0)])
def test_setup_lets_the_winner_of_the_roll_off_say_who_takes_an_edge_deploys_and_goes_first(choice, first):
    game = waiting()
    game.run(phases("sides", "first-deploys", "second-deploys"), answers={"first-turn": choice}, roll_off=[3, 3, 2, 5])
    owners = [(each.topic, each.owner) for each in game.asked if each.topic != "deploy"]
    assert owners == [("first-turn", 1), ("edge", first), ("place", first), ("place", 1 - first)]
    assert game.state.first == first


def test_setup_refuses_a_placement_that_is_split_overlapping_impassable_or_aloft():
    def pair():
        return waiting(unit("Squad", [trooper()] * 2), terrain=[piece("rock", 30, 2, 40, 8)])

    for rule, second in (("coherency", (14, 5)), ("movement", (10.5, 5)), ("movement", (35, 5))):
        with refused(rule):
            deploy(pair(), (10, 5), second)
    with refused("tabletop"):
        deploy(pair(), (10, 5), (12, 5), z=3)
    assert deploy(pair(), (10, 5), (12, 5)) == [(10, 5), (12, 5)]


def test_setup_refuses_an_army_that_cannot_deploy():
    rules = rulebook("fifth")
    setup = setup_of(unit("Squad", trooper()), FOE, [piece("rock", 0, 0, 72, 12)])
    with pytest.raises(HouseruleError, match=r"Ours: the army cannot deploy.*pitched-battle.*'Squad'"):
        rules.system.check(rules, setup)


def test_setup_has_a_unit_with_no_room_walk_on_in_a_game_with_no_reserves():
    rules = rulebook("fifth", off=["reserves"], settings={"pitched-battle.from-centre": 23.5})
    game = waiting(rules=rules)
    game.run(phases("first-deploys", "walking-on"))
    assert game["Squad"].where == "field"
    assert "reserves" not in game.game.fired


@pytest.mark.parametrize(("side", "inside", "outside"), [(0, 11.4, 11.6), (1, 36.6, 36.4)])
def test_pitched_battle_keeps_twelve_inches_from_the_centre_line(side, inside, outside):
    with refused("setup"):
        deploy(waiting(), (10, outside), side=side)
    assert deploy(waiting(), (10, inside), side=side) == [(10, inside)]


@pytest.mark.parametrize(
    ("side", "inside", "outside"),
    [(0, (23, 23), (24, 23)), (0, (35, 5), (37, 5)), (0, (5, 23), (5, 25)), (1, (60, 40), (10, 40))],
)
def test_spearhead_uses_opposite_quarters_clear_of_the_centre(side, inside, outside):
    with refused("setup"):
        deploy(waiting(deployment="spearhead"), outside, side=side)
    assert deploy(waiting(deployment="spearhead"), inside, side=side) == [inside]


def test_dawn_of_war_allows_the_whole_half_and_pushes_the_second_player_back():
    game = waiting(deployment="dawn-of-war")
    deploy(game, (10, 23))
    with refused("setup"):
        deploy(game, (10, 41.9), side=1)
    assert deploy(game, (10, 42.1), side=1) == [(10, 42.1)]


def test_dawn_of_war_deploys_one_hq_and_two_troops_and_the_rest_walk_on_in_turn_one():
    roles = ["hq", "hq", "troops", "troops", "troops", "heavy"]
    units = [unit(f"Unit {index}", trooper(), role=role) for index, role in enumerate(roles)]
    game = waiting(*units, deployment="dawn-of-war")
    game.run(phases("first-deploys"))
    assert [each.index for each in game.state.squads(0)] == [0, 2, 3]
    assert offered(game, "ways_to_deploy", "Unit 5") == ["walk-on", "reserve"]
    game.run(phases("walking-on"))
    assert len(game.state.squads(0)) == 6


def test_dawn_of_war_counts_a_dedicated_transport_as_a_unit():
    ride = unit("Ride", vehicle(carries=10), role="transport")
    game = waiting(ride, unit("Riders", trooper(), rides_in="Ride"), unit("Squad", trooper()), deployment="dawn-of-war")
    game.run(phases("loading", "first-deploys"))
    assert [game[name].where for name in ("Ride", "Riders", "Squad")] == ["field", "aboard", "reserve"]


def test_dawn_of_war_alone_has_night_and_only_in_turn_one():
    dawn, day = waiting(deployment="dawn-of-war").game.ask, waiting().game.ask
    assert [dawn.is_night(1, False), dawn.is_night(2, False), day.is_night(1, False)] == [True, False, False]


@pytest.mark.parametrize(("terrain", "gap"), [((), 18), ([piece("building", 0, 34, 30, 36)], 12)])
def test_infiltrate_deploys_last_and_nearer_where_it_is_unseen(terrain, gap):
    def infiltrate(y):
        game = waiting(unit("Squad", trooper("infiltrate")), terrain=terrain)
        answers = {"deploy": lambda each: 0 if each.owner else [o.kind for o in each.options].index("infiltrate")}
        answers["place"] = lambda each: at((10, 40) if each.owner else (10, y))
        game.run(phases("first-deploys", "second-deploys", "infiltrators"), answers=answers)
        return [event.unit for event in game.events("moved")]

    with refused("infiltrate"):
        infiltrate(39.1 - gap)
    assert infiltrate(38.9 - gap) == [1, 0]


def test_infiltrate_on_both_sides_alternates_from_the_winner_of_a_roll_off():
    ours, theirs = ([unit(f"{side}{n}", trooper("infiltrate")) for n in (1, 2)] for side in "AB")
    game = Skirmish("fifth", ours, theirs, [])
    game.run(
        phases("first-deploys", "second-deploys", "infiltrators"), answers={"deploy": "infiltrate"}, roll_off=[1, 6]
    )
    assert [game.state.units[event.unit].name for event in game.events("moved")] == ["B1", "A1", "B2", "A2"]


def test_scouts_make_one_move_that_stays_twelve_inches_from_the_enemy():
    game = afield(trooper("scouts"), foe=(10, 28))
    with refused("scouts"):
        game.run(phases("scouts"), answers={"move": ahead(game, 5.1)})
    game.run(phases("scouts"), answers={"move": ahead(game, 4.9)})
    assert game.poses("Squad")[0][1] == 14.9
    assert {decision.owner for decision in game.asked} == {0}


@pytest.mark.parametrize(("answer", "die", "first"), [("seize", [6], 1), ("seize", [5], 0), ("decline", [], 0)])
def test_seize_the_initiative_on_a_six(answer, die, first):
    game = waiting()
    game.run(phases("seize"), answers={"seize": answer}, seize=die)
    assert (game.asked[0].owner, game.state.first) == (1, first)


def reserved(*models, entry="edge", terrain=(), rules="fifth"):
    game = waiting(unit("Squad", *models), terrain=terrain, rules=rules).place("Foe", 40, 40)
    hold_back(game.game, "reserves", game["Squad"], entry)
    game.state.turn = 2
    return game


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {2: Fraction(1, 2), 3: Fraction(1, 3), 4: Fraction(5, 36), 5: Fraction(1, 36)}),
        ({"reserves.first-roll": 13}, {5: 1}),
        ({"reserves.always-in-turn": 3}, {2: Fraction(1, 2), 3: Fraction(1, 2)}),
    ],
)
def test_reserves_arrive_ever_more_surely(settings, expected):
    rules = rulebook("fifth", settings=settings)

    def until_it_comes(game):
        game.state.turn = 0
        while game.state.squads(0, "reserve"):
            game.state.turn += 1
            yield from phases("reserves")(game)

    def make():
        return reserved(trooper(), rules=rules)

    assert chances(make, until_it_comes, read=lambda game: game.state.turn) == expected


def test_reserves_move_on_from_their_own_edge_and_move_no_further():
    game = reserved(trooper())
    with refused("reserves"):
        game.run(arrive, "Squad", answers={"place": at((10, 5.6))})
    game.run(arrive, "Squad", answers={"place": at((10, 5.5))})
    assert "moved" in game["Squad"].statuses
    assert not may_move(game.game, game["Squad"])


def test_reserves_that_come_on_into_difficult_terrain_go_only_as_far_as_they_roll():
    game = reserved(trooper(base=2.4), terrain=[piece("wood", 0, 0, 30, 12)])
    game.run(arrive, "Squad", answers={"place": at((10, 4.8))}, difficult_terrain=[1, 1])
    assert game.poses("Squad")[0][1] < 2


@pytest.mark.parametrize(("y", "is_covered"), [(22, True), (15, False)])
def test_reserves_may_turbo_boost_on(y, is_covered):
    game = reserved(trooper("bike"))
    game.run(arrive, "Squad", answers={"speed": "turbo-boost", "place": at((10, y))})
    assert ("turbo-boosting" in game["Squad"].statuses) == is_covered
    assert "cannot-shoot" in game["Squad"].statuses


@pytest.mark.parametrize(("y", "band"), [(3, 1), (9, 2), (20, 3)])
def test_reserves_that_are_vehicles_count_the_speed_that_they_really_come_on_at(y, band):
    game = reserved(vehicle("fast", "skimmer"))
    game.run(arrive, "Squad", answers={"speed": lambda each: len(each.options) - 1, "place": at((10, y))})
    assert game["Squad"].band == band


@pytest.mark.parametrize(("kit", "may"), [("infiltrate", True), ("scouts", True), ("", False)])
def test_outflank_is_for_infiltrators_and_scouts(kit, may):
    assert ("outflank" in offered(waiting(unit("Squad", trooper(kit))), "ways_to_deploy")) == may


@pytest.mark.parametrize(("hull", "riders"), [("scouts", ""), ("", "infiltrate")])
def test_outflank_takes_a_dedicated_transport_and_its_unit_together(hull, riders):
    ride = unit("Ride", vehicle(hull, carries=5), role="transport")
    game = waiting(ride, unit("Squad", trooper(riders), rides_in="Ride"))
    game.run(phases("loading"))
    assert "outflank" in offered(game, "ways_to_deploy", "Ride")


@pytest.mark.parametrize("die", range(1, 7))
def test_outflank_comes_from_the_left_the_right_or_either(die):
    game = reserved(trooper("scouts"), entry="outflank")
    game.run(arrive, "Squad", answers={"flank": "Left"}, outflank=[die])
    x = game.poses("Squad")[0][0]
    assert x > 66 if die in (3, 4) else x < 6
    assert any(decision.topic == "flank" for decision in game.asked) == (die > 4)


def drop(game, x=20, y=20, z=0, **dice):
    answers = {"landing": lambda each: 0 if each.owner else at((x, y), z=z)}
    game.run(arrive, "Squad", answers=answers, **dice)
    return game


def strikers(*models, **more):
    return reserved(*(models or [[trooper("deep-strike")] * 5]), entry="deep-strike", **more)


def test_deep_strike_on_target_rings_the_first_model_in_contact():
    game = drop(strikers(), deep_strike=[5])
    first, *rest = game["Squad"].ids
    assert game.table.pose(first)[:2] == (20, 20)
    assert max(game.table.gaps(rest, [first])) <= 0.05


@pytest.mark.parametrize("dice", [[3, 4], [6]])
def test_deep_strike_scatters(dice):
    rules = rulebook("fifth", settings={"deep-strike.scatter-dice": len(dice)})
    game = drop(strikers(rules=rules), deep_strike=[4], deep_strike_distance=dice, direction=[40])
    x, y, *_ = game.poses("Squad")[0]
    assert abs(complex(x - 20, y - 20)) == pytest.approx(sum(dice))


def test_deep_strike_is_aimed_at_a_point_where_a_model_could_stand():
    with refused("deep-strike"):
        drop(strikers(), 40, 39)
    with refused("tabletop"):
        drop(strikers(), z=2)


def test_deep_strike_into_difficult_terrain_is_dangerous():
    game = drop(strikers(terrain=[WOOD]), deep_strike=[6], dangerous_terrain=[1, 2, 3, 4, 5])
    assert len(game["Squad"].models) == 4


def test_deep_strike_in_the_open_is_safe_for_the_slow_and_purposeful():
    game = drop(strikers(trooper("deep-strike", "slow-and-purposeful")), deep_strike=[6])
    assert not game.rolled("dangerous-terrain")


def test_deep_strike_leaves_only_running_or_fire_on_the_move():
    game = drop(
        strikers([trooper("deep-strike", gun()), trooper("deep-strike", gun(type="heavy"))]), 40, 35, deep_strike=[6]
    )
    assert not may_move(game.game, game["Squad"])
    assert offered(game, "instead_of_shooting") == ["run"]
    game.run(shoot, "Squad", "Foe", hit=[1])
    assert charge_targets(game.game, game["Squad"]) == []


def test_deep_strike_counts_as_cruising_for_a_vehicle():
    game = drop(strikers(vehicle("deep-strike", gun())), 40, 30, deep_strike=[6])
    game.run(shoot, "Squad", "Foe")
    assert not game.rolled("hit")


@pytest.mark.parametrize("point", [(0.6, 20), (29.4, 20), (40, 37.9)], ids=["edge", "rock", "enemy"])
def test_mishap_follows_if_any_model_of_the_ring_cannot_stand(point):
    game = strikers([trooper("deep-strike")] * 7, terrain=[piece("rock", 30, 15, 35, 25)])
    assert drop(game, *point, deep_strike=[6], mishap=[1])["Squad"].where == "gone"


def test_mishap_follows_from_landing_on_a_friend():
    game = waiting(unit("Squad", [trooper("deep-strike")] * 7), unit("Friend", trooper()))
    hold_back(game.place("Friend", 21.2, 20).place("Foe", 40, 40).game, "reserves", game["Squad"], "deep-strike")
    assert drop(game, deep_strike=[6], mishap=[1])["Squad"].where == "gone"


@pytest.mark.parametrize(("die", "where"), list(enumerate(["gone", "gone", "field", "field", "reserve", "reserve"], 1)))
def test_mishap_destroys_misplaces_or_delays(die, where):
    game = drop(strikers(), 0.6, 20, deep_strike=[6], mishap=[die])
    assert game["Squad"].where == where
    assert (game.asked[-1].owner == 1) == (where == "field")

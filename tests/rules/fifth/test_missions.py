"""How long a game lasts, and who wins it."""

from fractions import Fraction
from itertools import combinations
from math import dist

import pytest

from houserule.engine.events import TurnBegan
from houserule.rules.fifth import turns
from houserule.rules.fifth.casualties import destroy, remove
from houserule.rules.fifth.reserves import hold_back
from houserule.rules.fifth.statuses import FALLING_BACK, FOR_GOOD
from houserule.rules.fifth.transports import embark
from tests.rules.fifth.manoeuvres import at, phases, refused
from tests.rules.fifth.skirmish import Skirmish, chances, rulebook, trooper, unit, vehicle

FOE = unit("Foe", trooper())


def play_on(game):
    while not game.state.is_over:
        yield from turns.step(game)


def finish(game):
    """Plays the last player turn, in which nobody does anything, and gives the winner and the scores."""
    game.state.turn, game.state.active = 7, 1
    game.run(play_on)
    [end] = game.events("ended")
    return end.winner, tuple(end.scores)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {5: Fraction(1, 3), 6: Fraction(1, 3), 7: Fraction(1, 3)}),
        ({"game-length.least-turns": 2, "game-length.most-turns": 3}, {2: Fraction(1, 3), 3: Fraction(2, 3)}),
    ],
)
def test_game_length_is_rolled_for(settings, expected):
    rules = rulebook("fifth", settings=settings)

    def make():
        return Skirmish(rules, unit("Squad", trooper()), FOE, []).place("Squad", 5, 5).place("Foe", 60, 40)

    assert chances(make, play_on, read=lambda game: game.state.turn) == expected


def test_game_length_ends_with_a_wiped_out_side_losing_whatever_the_score():
    ours = [unit(name, trooper()) for name in ("A", "B", "Squad")]
    game = Skirmish("fifth", ours, FOE, []).place("Squad", 5, 5)
    for name in ("A", "B", "Foe"):
        destroy(game.game, "shooting", game[name])
    game.run(play_on)
    assert (game.state.turn, game.state.winner, tuple(game.events("ended")[0].scores)) == (1, 0, (1, 2))


def holding(*ours, foe=FOE):
    """An objective at (20, 20). "Rear" keeps our side from being wiped out."""
    game = Skirmish("fifth", [*ours, unit("Rear", trooper())], foe, [], mission="seize-ground")
    game.state.space.objectives.append((20.0, 20.0))
    return game.place("Rear", 5, 5).place("Foe", 60, 40)


@pytest.mark.parametrize(
    ("squad", "y", "winner"),
    [
        (unit("Squad", trooper()), 16.6, 0),
        (unit("Squad", trooper()), 16.4, None),
        (unit("Squad", trooper(), role="elites"), 20, None),
        (unit("Squad", trooper("swarm")), 20, None),
        (unit("Squad", vehicle("walker")), 20, None),
    ],
)
def test_scoring_takes_troops_within_three_inches(squad, y, winner):
    assert finish(holding(squad).place("Squad", 20, y))[0] == winner


@pytest.mark.parametrize(("y", "winner"), [(24.9, None), (25.1, 0)])
def test_scoring_is_contested_by_any_enemy_unit(y, winner):
    game = holding(unit("Squad", trooper()), foe=unit("Foe", vehicle(), role="heavy"))
    assert finish(game.place("Squad", 20, 18).place("Foe", 20, y))[0] == winner


def test_scoring_passengers_measure_from_the_hull():
    game = holding(unit("Squad", trooper()), unit("Ride", vehicle(carries=5), role="transport")).place("Ride", 20, 15.1)
    embark(game.game, game["Squad"], game["Ride"])
    assert finish(game) == (0, (1, 0))


def test_scoring_counts_a_unit_that_is_falling_back_at_the_end_as_destroyed():
    game = holding(unit("Squad", trooper())).place("Squad", 20, 20)
    game["Squad"].statuses.grant(FALLING_BACK, FOR_GOOD)
    assert finish(game) == (None, (0, 0))
    assert game["Squad"].where == "gone"


def mission(name, rules="fifth"):
    return Skirmish(rules, unit("Squad", trooper()), FOE, [], mission=name)


@pytest.mark.parametrize("die", [1, 2, 3])
def test_seize_ground_has_the_players_place_objectives_in_turn(die):
    game = mission("seize-ground")
    game.run(phases("seize-ground"), objectives=[die], roll_off=[1, 6])
    objectives = game.state.space.objectives
    assert [decision.owner for decision in game.asked] == [1, 0, 1, 0, 1][: die + 2]
    assert all(12 <= x <= 60 and 12 <= y <= 36 for x, y in objectives)
    assert min(dist(*pair) for pair in combinations(objectives, 2)) >= 12


def place_objectives(game, *points, z=0, **dice):
    left = iter(points)
    game.run(phases(game.state.mission), answers={"objective": lambda _: at(next(left), z=z)}, **dice)
    return game.state.space.objectives


def test_seize_ground_refuses_objectives_near_an_edge_or_each_other():
    rules = rulebook("fifth", settings={"seize-ground.die": 1, "seize-ground.plus": 1})

    def place(*points, z=0):
        return place_objectives(mission("seize-ground", rules), *points, z=z, objectives=[1], roll_off=[6, 1])

    for points in ([(11.9, 20)], [(20, 20), (31.9, 20)]):
        with refused("seize-ground"):
            place(*points)
    with refused("tabletop"):
        place((20, 20), z=1)
    assert place((12, 12), (24, 12)) == [(12, 12), (24, 12)]


def test_seize_ground_is_won_by_holding_the_most():
    game = holding(unit("Squad", trooper())).place("Squad", 20, 20)
    game.state.space.objectives += [(5.0, 5.0), (60.0, 40.0)]
    assert finish(game) == (0, (2, 1))


def test_capture_and_control_has_an_objective_in_each_zone_over_twenty_four_inches_apart():
    def place(*points):
        game = mission("capture-and-control")
        game.state.deployment = "dawn-of-war"
        return place_objectives(game, *points)

    for points in ([(20, 25)], [(20, 20), (20, 44)]):
        with refused("capture-and-control"):
            place(*points)
    assert place((20, 20), (20, 44.1)) == [(20, 20), (20, 44.1)]


def test_capture_and_control_keeps_room_for_the_second_objective():
    game = mission("capture-and-control", rulebook("fifth", settings={"capture-and-control.apart": 65}))
    game.run(phases("capture-and-control"))
    assert dist(*game.state.space.objectives) > 65


def test_kill_points_count_characters_transports_and_reserves_that_never_came():
    ours = [unit("Hero", trooper("independent-character")), unit("Squad", [trooper()] * 2)]
    ours += [unit("Ride", vehicle(carries=5)), unit("Late", trooper()), unit("Rear", [trooper()] * 2)]
    game = Skirmish("fifth", ours, FOE, []).place("Rear", 5, 5).place("Foe", 60, 40)
    game.state.join(game["Hero"], game["Squad"])
    embark(game.game, game["Squad"], game["Ride"])
    hold_back(game.game, "reserves", game["Late"], "edge")
    destroy(game.game, "shooting", game["Ride"])
    remove(game.game, "shooting", game["Rear"].models[:1])
    game["Rear"].losses = 0
    assert finish(game) == (1, (0, 4))


def on_points(*models, rear=100):
    ours = [unit("Squad", *models), unit("Rear", trooper(), points=rear)]
    game = Skirmish(rulebook("fifth", on=["victory-points"]), ours, FOE, [])
    return game.place("Squad", 20, 10).place("Rear", 5, 5).place("Foe", 60, 40)


def lose(game, count):
    remove(game.game, "shooting", game["Squad"].models[:count])
    game["Squad"].losses = 0
    return game


@pytest.mark.parametrize(("dead", "points"), [(1, 0), (2, 50), (4, 100)])
def test_victory_points_for_half_a_unit_or_all_of_it(dead, points):
    assert finish(lose(on_points([trooper()] * 4), dead))[1] == (0, points)


@pytest.mark.parametrize(
    ("model", "harm", "value", "points"),
    [
        (trooper(W=4), "wounds", 3, 0),
        (trooper(W=4), "wounds", 2, 50),
        (vehicle(), "immobilised", True, 50),
        (vehicle(), "lost_guns", [0], 50),
    ],
)
def test_victory_points_for_a_hurt_model(model, harm, value, points):
    game = on_points(model)
    setattr(game["Squad"].models[0], harm, value)
    assert finish(game)[1] == (0, points)


@pytest.mark.parametrize(("rear", "winner"), [(900, 1), (901, None)])
def test_victory_points_draw_on_a_lead_under_a_tenth_of_the_army(rear, winner):
    assert finish(lose(on_points(trooper(), rear=rear), 1))[0] == winner


def test_a_turn_can_begin_with_no_table():
    game = Skirmish("fifth", unit("Squad", trooper()), FOE)
    game.run(turns.step)
    assert [event.side for event in game.game.events if isinstance(event, TurnBegan)] == [0]

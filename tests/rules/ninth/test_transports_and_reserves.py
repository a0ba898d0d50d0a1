"""Getting on and off the table, by transport and from reserve."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.casualties import remove, settle_fallen
from houserule.rules.ninth.charges import charge_targets
from houserule.rules.ninth.profiles import Explosion
from houserule.rules.ninth.shooting import find_targets
from houserule.rules.ninth.tabletop.movement import take_movement_phase
from tests.rules.ninth.drill import drawn, field, kinds, move, phase, spots, squad
from tests.rules.ninth.skirmish import piece, rulebook, tank, trooper, unit


def convoy(size=2, capacity=2, *kit, explosion=None, **more):
    """The truck's base has a radius of 2"."""
    truck = unit("Truck", tank("TRANSPORT", *kit, capacity=capacity, explosion=explosion), role="transport")
    return field([squad(size=size), truck], **more).place("Truck", 20, 10).place("Enemy", 20, 24)


def mounted(*args, **more):
    game = convoy(*args, **more)
    game.state.board(game["Squad"], game["Truck"])
    return game


def is_offered_a_ride(game):
    game.run(take_movement_phase, "Squad")
    return "embark" in kinds(game.asked[-1])


def test_embark_takes_a_unit_off_the_table_and_out_of_the_enemys_sights():
    game = convoy().place("Squad", 28, 10)
    game.run(take_movement_phase, "Squad", answers={"move": "embark"})
    assert game["Squad"].transport is game["Truck"]
    assert list(find_targets(game.game, game["Enemy"], 48, False)) == [game["Truck"]]
    assert not charge_targets(game.game, game["Squad"])


@pytest.mark.parametrize(("last", "where"), [(25.5, "aboard"), (25.6, "field")])
def test_embark_follows_a_drawn_move_that_ends_with_every_model_within_three_inches(last, where):
    game = convoy().place("Squad", 28, 10)
    move(game, (24, 10), (last, 10), answers={"embark": "embark"})
    assert game["Squad"].where == where


def test_embark_may_follow_a_fall_back():
    game = convoy(1).place("Squad", 28, 10).place("Enemy", 29.5, 10)
    move(game, (24, 10), answers={"embark": "embark"})
    assert game["Squad"].where == "aboard"


def test_embark_needs_room_an_unengaged_transport_and_a_way_to_it():
    assert not is_offered_a_ride(convoy(3).place("Squad", 23, 10))
    assert not is_offered_a_ride(convoy().place("Squad", 23, 10).place("Enemy", 17, 10))
    assert not is_offered_a_ride(convoy(terrain=[piece("building", 26, 1, 27, 20)]).place("Squad", 28, 10))


def test_embark_is_barred_to_a_unit_that_has_just_got_out():
    game = mounted()
    game.run(take_movement_phase, "Squad", answers={"disembark": "disembark"})
    assert "embark" not in kinds(game.asked[-1])


@pytest.mark.parametrize(("off", "where"), [((), "aboard"), (("embark",), "waiting"), (("disembark",), "waiting")])
def test_embark_at_the_start_happens_only_if_there_is_a_way_out(off, where):
    game = convoy(rules=rulebook("ninth", off=off))
    if any(each.name == "loading" for each in game.game.ask.setup_phases(None, ())):
        game.run(phase("loading"))
    assert game["Squad"].where == where


def get_out(game, *ends):
    game.run(take_movement_phase, "Squad", answers={"disembark": drawn(*ends)})


def test_disembark_wholly_within_three_inches_counts_as_moving_and_leaves_a_move_and_a_charge():
    game = mounted()
    get_out(game, (20, 14.5), (21.5, 14))
    assert spots(game) == [(20, 14.5), (21.5, 14)]
    assert st.MOVED in game["Squad"].statuses
    assert {"move", "advance"} <= kinds(game.asked[-1])
    assert charge_targets(game.game, game["Squad"]) == [game["Enemy"]]


@pytest.mark.parametrize(
    ("ends", "why"),
    [
        (((20, 5.4), (21.5, 6)), "disembark: .*wholly within 3"),
        (((20, 14), (21.5, 13)), "disembark: .*enemy"),
        (((16, 10), (24, 10)), "coherency: "),
    ],
)
def test_disembark_is_refused_too_far_out_engaged_or_split(ends, why):
    with pytest.raises(IllegalAnswer, match=why):
        get_out(mounted().place("Enemy", 20, 16), *ends)


def test_disembark_keeps_the_coherency_that_is_in_force():
    with pytest.raises(IllegalAnswer, match="coherency: "):
        get_out(mounted(6, 6), (17, 7), (16, 9.5), (17, 12), (19, 14), (22, 13.5), (24, 11.5))
    game = mounted(rules=rulebook("ninth", off=["coherency"]))
    get_out(game, (16, 10), (24, 10))
    assert game["Squad"].where == "field"


def test_disembark_as_planned_keeps_the_coherency_that_is_in_force():
    game = mounted(4, 4, rules=rulebook("ninth", settings={"coherency.gap": 0.25}))
    game.run(take_movement_phase, "Squad", answers={"disembark": "disembark", "move": "stay"})
    assert game["Squad"].where == "field"
    assert "coherency" not in game.game.fired


def test_a_unit_with_room_to_get_out_only_in_two_halves_stays_aboard():
    walls = [piece("building", 10, 2, 30, 9.3), piece("building", 10, 10.7, 30, 18)]
    game = mounted(2, 2, terrain=walls, rules=rulebook("ninth", settings={"disembark.within": 1.3}))
    game.run(take_movement_phase, "Squad", answers={"disembark": "disembark"})
    assert game["Squad"].where == "aboard"


@pytest.mark.parametrize(("kit", "where"), [((), "aboard"), (("exits-after-move",), "field")])
def test_disembark_after_the_transport_moves_takes_a_special_ability_and_costs_the_charge(kit, where):
    game = mounted(2, 2, *kit)
    move(game, (20, 14), name="Truck", answers={"disembark": "disembark"})
    game.run(take_movement_phase, "Squad", answers={"disembark": "disembark", "move": "move"})
    assert game["Squad"].where == where
    assert not charge_targets(game.game, game["Squad"])


def wreck(game, **script):
    remove(game.game, "damage", game["Truck"].models)
    game.run(settle_fallen, **script)


def test_bail_out_spares_passengers_the_explosion_kills_one_for_each_one_and_forbids_a_charge():
    game = mounted(3, 3, explosion=Explosion())
    wreck(game, explodes=[6], bail_out=[1, 2, 6])
    assert len(game["Squad"].models) == 2
    assert all((x - 20) ** 2 + (y - 10) ** 2 <= 4.5**2 + 1e-6 for x, y in spots(game))
    assert not charge_targets(game.game, game["Squad"])


def test_bail_out_kills_those_with_nowhere_to_stand():
    game = mounted(rules=rulebook("ninth", settings={"bail-out.within": 0.5}))
    wreck(game)
    assert game["Squad"].where == "gone"


def test_emergency_disembark_reaches_six_inches_and_kills_on_one_or_two():
    game = mounted(3, 3, cp=1)
    answers = {"emergency-disembark": "emergency-disembark", "disembark": drawn((27.5, 10), (27, 11.5), (27, 8.5))}
    wreck(game, answers=answers, bail_out=[1, 2, 3])
    assert len(game["Squad"].models) == 1
    assert spots(game)[0][0] >= 27
    assert game.state.players[0].command_points == 0


def held(game):
    return [each.name for each in game.state.fielded(0, "reserve")]


def hold_all(decision):
    return len(decision.options) - 1


@pytest.mark.parametrize(("points", "expected"), [((50, 50, 50, 250), "AB"), ((150, 100, 50, 100), "AC")])
def test_reinforcements_are_at_most_half_of_the_units_and_half_of_the_points(points, expected):
    game = field([unit(name, trooper("deep-strike"), points=each) for name, each in zip("ABCD", points, strict=True)])
    game.run(phase("declaring-reserves"), answers={"deploy": hold_all})
    assert held(game) == list(expected)


def waiting(entry, turn, **more):
    game = field(**more).place("Enemy", 30, 20)
    game["Squad"].where, game["Squad"].entry, game.state.turn = "reserve", entry, turn
    return game


def arrive(game, at, by="arrive"):
    game.run(phase("reinforcements"), answers={"arrive": by, "place": drawn(at)})
    return game


@pytest.mark.parametrize(("turn", "where"), [(1, "reserve"), (2, "field"), (3, "field")])
def test_reinforcements_arrive_from_round_two(turn, where):
    assert arrive(waiting("deep-strike", turn), (10, 10))["Squad"].where == where


def test_reinforcements_have_moved_and_may_shoot_and_charge():
    game = arrive(waiting("deep-strike", 2), (30, 9))
    assert st.MOVED in game["Squad"].statuses
    assert game.game.ask.may_shoot(game["Squad"], True)
    assert charge_targets(game.game, game["Squad"]) == [game["Enemy"]]


@pytest.mark.parametrize(("number", "where"), [(2, "reserve"), (3, "gone")])
def test_reinforcements_still_waiting_after_round_three_are_lost(number, where):
    game = waiting("deep-strike", number)
    game.run(lambda g: g.ask.after_round(number))
    assert game["Squad"].where == where


def test_deep_strike_lands_over_nine_inches_off_so_that_the_charge_needs_a_nine():
    with pytest.raises(IllegalAnswer, match=r"deep-strike: .*enemy"):
        arrive(waiting("deep-strike", 2), (30, 30))
    game = arrive(waiting("deep-strike", 2), (30, 30.01))
    assert 8 < game.state.space.charge_needs(game["Squad"], [game["Enemy"]]) <= 9


@pytest.mark.parametrize(("kit", "off"), [((), ()), (("deep-strike",), ("deep-strike",))])
def test_deep_strike_takes_the_ability_and_the_rule(kit, off):
    game = field([squad("Squad", 1, *kit), squad("Other")], rules=rulebook("ninth", off=off))
    game.run(phase("declaring-reserves"), answers={"deploy": hold_all})
    assert not held(game)


@pytest.mark.parametrize(
    ("powers", "cp", "left", "expected"), [((4, 5), 3, 2, "AB"), ((5, None), 3, 1, "AB"), ((5, 5), 1, 0, "A")]
)
def test_strategic_reserves_cost_a_point_and_another_for_each_ten_power_in_all(powers, cp, left, expected):
    army = [unit(name, trooper(), power=power) for name, power in zip("ABCD", (*powers, 99, 99), strict=True)]
    game = field(army, cp=cp)
    game.run(phase("declaring-reserves"), answers={"deploy": hold_all})
    assert (held(game), game.state.players[0].command_points) == (list(expected), left)


@pytest.mark.parametrize(
    ("turn", "edge", "at"), [(2, "own", (10, 5.5)), (2, "left", (5.5, 33.5)), (3, "right", (54.5, 40))]
)
def test_strategic_reserves_arrive_wholly_within_six_inches_of_an_edge(turn, edge, at):
    game = arrive(waiting("strategic-reserves", turn), at, f"Come on by your {edge} edge")
    assert spots(game) == [at]


@pytest.mark.parametrize(
    ("turn", "edge", "at"), [(2, "own", (10, 5.6)), (2, "left", (3, 33.6)), (3, "left", (20, 43)), (3, "own", (50, 5))]
)
def test_strategic_reserves_are_refused_further_in_by_the_enemys_zone_or_edge_or_near_a_foe(turn, edge, at):
    with pytest.raises(IllegalAnswer, match="strategic-reserves: "):
        arrive(waiting("strategic-reserves", turn).place("Enemy", 50, 14), at, f"Come on by your {edge} edge")


def test_strategic_reserves_hard_by_their_own_edge_may_arrive_engaged_and_count_as_charging():
    game = arrive(waiting("strategic-reserves", 2).place("Enemy", 30, 3), (30, 1.5), "Come on hard by your own edge")
    assert game["Squad"].foes == [game["Enemy"]]
    assert st.CHARGED in game["Squad"].statuses

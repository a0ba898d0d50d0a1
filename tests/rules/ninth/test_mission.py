"""The order of play, setting up, and scoring."""

import pytest

from houserule.bots import new_bot
from houserule.engine.errors import HouseruleError, IllegalAnswer
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.ninth import rolls
from houserule.rules.ninth.casualties import remove
from houserule.rules.ninth.tabletop.control import holders
from houserule.rules.ninth.tabletop.deployment import zone_of
from houserule.rules.ninth.tabletop.outlook import stake_claims
from tests.rules.ninth.drill import drawn, field, phase, spots, squad, whole_turn
from tests.rules.ninth.skirmish import gun, piece, rulebook, tank, trooper, unit

HOME, AWAY, WEST, CENTRE, EAST = MARKERS = [(30, 6), (30, 38), (12, 22), (30, 22), (48, 22)]


def idle(**more):
    """Two unarmed models who stay put, on no marker."""
    game = field(unit("Squad", trooper()), unit("Enemy", trooper()), **more)
    return game.place("Squad", 2, 2).place("Enemy", 58, 42)


def play_out(game):
    while not game.state.is_over:
        game.run(whole_turn)


@pytest.mark.parametrize(("settings", "rounds"), [({}, 5), ({"turns.rounds": 2}, 2)])
def test_turns_alternate_for_five_rounds(settings, rounds):
    game = idle(rules=rulebook("ninth", settings=settings))
    play_out(game)
    began = [(event.turn, event.side) for event in game.events("turn-began")]
    assert began == [(number, side) for number in range(1, rounds + 1) for side in (0, 1)]
    assert game.state.winner is None


def test_turns_keep_the_phases_in_order():
    names = [each.name for each in sorted(idle().game.ask.turn_phases(None, ()), key=lambda each: each.order)]
    expected = ["movement", "reinforcements", "psychic", "shooting", "charge", "interventions", "fight", "morale"]
    assert names == [*expected, "stragglers"]


def test_turns_have_both_armies_fight_and_test_morale():
    game = field(unit("Squad", [trooper(Ld=6)] * 2), unit("Enemy", [trooper(Ld=6)] * 2))
    game.place("Squad", 20, 10).place("Enemy", 20, 11.5)
    game.run(whole_turn, hit=[6, 1, 6], wound=[6, 6], morale=[1, 1])
    assert {event.unit for event in game.rolled("morale")} == {0, 1}


def test_roll_off_repeats_ties_and_offers_no_command_re_roll():
    game = field(cp=3)
    assert game.run(lambda g: g.roll_off(rolls.ROLL_OFF), roll_off=[3, 3, 2, 5]) == 1
    assert not game.asked


@pytest.mark.parametrize(("settings", "depth"), [({}, 10), ({"layout.zone-depth": 12}, 12)])
def test_layout_is_sixty_by_forty_four_with_zones_on_the_long_edges_and_five_markers(settings, depth):
    ground = field(rules=rulebook("ninth", settings=settings)).state.space
    assert [zone_of(ground, side)[:4] for side in (0, 1)] == [(0, 0, 60, depth), (0, 44 - depth, 60, 44)]
    assert ground.objectives == MARKERS


@pytest.mark.parametrize(("points", "width"), [(2000, 60), (2001, 90)])
def test_layout_is_wider_for_an_army_of_over_2000_points(points, width):
    ground = field(theirs=unit("Enemy", trooper(), points=points)).state.space
    assert (ground.width, ground.depth, ground.objectives[3]) == (width, 44, (width / 2, 22))


def test_a_battery_is_left_the_marker_that_it_stands_by_and_troops_go_on():
    mortars = unit("Mortars", trooper(gun("Mortar", "indirect", type="heavy")), role="heavy")
    game = field([mortars, squad()]).place("Mortars", 31, 6).place("Squad", 27, 8).place("Enemy", 58, 42)
    stake_claims(game.state.space, 0)
    assert [MARKERS[game.state.space.claims[game[name].id]] for name in ("Mortars", "Squad")] == [HOME, CENTRE]


def test_a_battery_does_not_cross_the_table_for_a_marker():
    mortars = unit("Mortars", trooper(gun("Mortar", "indirect", type="heavy")), role="heavy")
    game = field(mortars).place("Mortars", 2, 2).place("Enemy", 58, 42)
    stake_claims(game.state.space, 0)
    assert game.state.space.claims[game["Mortars"].id] == -1


@pytest.mark.parametrize(
    ("first", "last", "goes"), [(0, "command", True), (1, "command", False), (1, "turn-end", True)]
)
def test_a_marker_is_worth_going_for_in_the_last_turn_only_if_one_is_scored_after_it(first, last, goes):
    game = field(rules=rulebook("ninth", settings={"primary.last": last})).place("Squad", 30, 14).place("Enemy", 58, 42)
    game.state.turn, game.state.first = 5, first
    stake_claims(game.state.space, 0)
    assert (game.state.space.claims[game["Squad"].id] >= 0) == goes


def check(game):
    game.game.rules.system.check(game.game.rules, game.game.setup)


def test_layout_with_no_room_for_an_army_names_the_army_and_the_unit():
    with pytest.raises(HouseruleError, match=r"cannot deploy.*'Squad'") as refusal:
        check(field(unit("Squad", tank()), rules=rulebook("ninth", settings={"layout.zone-depth": 3})))
    assert refusal.value.place == "Ours"


def test_layout_must_have_room_for_passengers_if_they_cannot_embark():
    army = [unit("Squad", trooper(base=2.5), rides_in="Truck"), unit("Truck", tank(base=2, capacity=1))]
    check(field(army, rules=rulebook("ninth", settings={"layout.zone-depth": 2.2})))
    with pytest.raises(HouseruleError, match="cannot deploy"):
        check(field(army, rules=rulebook("ninth", off=["embark"], settings={"layout.zone-depth": 2.2})))


@pytest.mark.parametrize(("role", "order"), [("defend", [1, 0, 1, 0, 0]), ("attack", [0, 1, 0, 1, 0])])
def test_first_turn_has_the_defender_pick_a_zone_and_the_sides_place_units_by_turns(role, order):
    game = field([squad(name) for name in "ABC"], [squad(name) for name in "YZ"])
    game.run(phase("zones"), answers={"role": role, "edge": "South"}, roll_off=[1, 6])
    assert [decision.owner for decision in game.asked] == [1, order[0]]
    game.run(phase("deploying"))
    assert [game.state.units[event.unit].side for event in game.events("moved")] == order
    assert all((spots(game, each.name)[0][1] < 10) == (each.side == order[0]) for each in game.state.units)


def test_first_turn_takes_a_drawn_deployment_only_wholly_within_the_zone():
    def deploy(y):
        game = field()
        game.run(phase("deploying"), answers={"place": lambda d: 0 if d.owner else drawn((20, y))})
        return spots(game)

    assert deploy(9.5) == [(20, 9.5)]
    with pytest.raises(IllegalAnswer, match=r"first-turn: .*outside"):
        deploy(9.6)


def test_first_turn_sets_a_unit_just_beyond_a_zone_that_is_full():
    game = field(terrain=[piece("building", 0, 0, 29, 10), piece("building", 30.1, 0, 60, 10)], ours=squad(base=2))
    game.run(phase("deploying"))
    assert spots(game)[0][1] < 13


@pytest.mark.parametrize(("winner", "first"), [("chooses", 0), ("first", 1)])
def test_first_turn_is_the_choice_of_the_winner_or_goes_to_the_winner(winner, first):
    game = field(rules=rulebook("ninth", settings={"first-turn.winner": winner}))
    game.run(phase("first-turn"), answers={"first-turn": "go-second"}, roll_off=[2, 3])
    assert game.state.first == game.state.active == first


def holder_of_centre(ours, theirs, **more):
    game = field(ours, theirs, **more).place("Squad", 28.5, 20).place("Enemy", 28.5, 24)
    return holders(game.state.space)[MARKERS.index(CENTRE)]


def elites(name, size, *kit, role="elites"):
    return unit(name, [trooper(*kit)] * size, role=role)


@pytest.mark.parametrize(
    ("theirs", "holder"),
    [
        (elites("Enemy", 1), 0),
        (elites("Enemy", 2), None),
        (elites("Enemy", 3), 1),
        (elites("Enemy", 3, "AIRCRAFT"), 0),
        (elites("Enemy", 3, role="fortification"), 0),
    ],
)
def test_control_goes_to_the_most_models_but_never_to_aircraft_or_fortifications(theirs, holder):
    assert holder_of_centre(elites("Squad", 2), theirs) == holder


@pytest.mark.parametrize(("gap", "holder"), [(3, 0), (3.01, None)])
def test_control_is_measured_from_the_edge_of_a_forty_millimetre_marker(gap, holder):
    game = field().place("Squad", 30, 6 + 20 / 25.4 + gap + 0.5)
    assert holders(game.state.space)[0] == holder


def test_control_counts_a_model_for_one_marker():
    game = field(rules=rulebook("ninth", settings={"control.within": 9})).place("Squad", 30, 14)
    assert holders(game.state.space).count(0) == 1


@pytest.mark.parametrize(
    ("ours", "theirs", "off", "holder"),
    [
        (squad(), elites("Enemy", 3), (), 0),
        (elites("Squad", 1, "objective-secured"), elites("Enemy", 3), (), 0),
        (squad(), elites("Enemy", 3), ("objective-secured",), 1),
        (squad(), squad("Enemy", 2), (), 1),
    ],
)
def test_objective_secured_outranks_any_number_without_it(ours, theirs, off, holder):
    assert holder_of_centre(ours, theirs, rules=rulebook("ninth", off=off)) == holder


def test_objective_secured_on_both_sides_leaves_all_models_to_count():
    game = field([squad(), elites("Friends", 2)], squad("Enemy", 2))
    game.place("Squad", 28.5, 20).place("Friends", 30, 20).place("Enemy", 28.5, 24)
    assert holders(game.state.space)[3] == 0


def spread(ours, theirs=(), chosen="primary", **more):
    """A lone unarmed model at each point, with both sides playing for one objective."""
    places = [(f"{side}{at}", point) for side, each in enumerate((ours, theirs)) for at, point in enumerate(each)]
    places += [("0 idle", (30, 1)), ("1 idle", (30, 43))]
    armies = ([unit(name, trooper()) for name, _ in places if name[0] == side] for side in "01")
    game = field(*armies, **more)
    for name, point in places:
        game.place(name, *point)
    for player in game.state.players:
        player.points[chosen] = 0
    return game


def points(game, side=0):
    return sum(game.state.players[side].points.values())


@pytest.mark.parametrize(
    ("turn", "ours", "theirs", "scored"),
    [
        (1, [HOME], [], 0),
        (2, [], [], 0),
        (2, [HOME], [AWAY], 5),
        (2, [HOME], [], 10),
        (2, [HOME, WEST], [AWAY, EAST], 10),
        (5, [HOME, WEST, CENTRE], [AWAY], 15),
    ],
)
def test_primary_gives_five_each_for_one_marker_two_and_more_from_round_two(turn, ours, theirs, scored):
    game = spread(ours, theirs)
    game.state.turn = turn
    game.run(lambda g: g.ask.in_command_phase(0))
    assert (points(game), points(game, 1)) == (scored, 0)


def test_primary_stops_at_forty_five():
    game = spread([HOME, WEST])
    play_out(game)
    assert (points(game), game.state.winner) == (45, 0)


@pytest.mark.parametrize(("last", "side", "early"), [("command", 1, 5), ("turn-end", 1, 0), ("turn-end", 0, 5)])
def test_primary_may_wait_for_the_end_of_the_second_players_last_turn(last, side, early):
    game = spread([HOME], [AWAY], rules=rulebook("ninth", settings={"primary.last": last}))
    game.state.turn = 5
    game.run(lambda g: g.ask.in_command_phase(side))
    assert points(game, side) == early
    game.run(lambda g: g.ask.after_turn(side))
    assert points(game, side) == 5


def test_secondaries_are_one_from_each_of_three_groups():
    game = field()
    for group, name in (("purge", "bring-it-down"), ("no-mercy", "grind-them-down"), ("supremacy", "linebreaker")):
        game.run(phase(group), answers={"secondary": name})
    assert [list(each.points) for each in game.state.players] == [
        ["bring-it-down", "grind-them-down", "linebreaker"]
    ] * 2


def slaughter(chosen, *models):
    game = field(theirs=unit("Enemy", *models)).place("Squad", 2, 2).place("Enemy", 5, 30, step=(2, 0))
    game.state.players[0].points[chosen] = 0
    game.run(lambda g: remove(g, "damage", game["Enemy"].models))
    game.run(lambda g: g.ask.after_round(1))
    return game


def test_secondaries_stop_at_fifteen():
    assert points(slaughter("assassinate", [trooper("CHARACTER")] * 6)) == 15


def test_secondaries_leave_a_side_that_is_wiped_out_its_points_and_its_win():
    game = slaughter("assassinate", trooper("CHARACTER"))
    game.state.players[1].points["primary"] = 5
    play_out(game)
    assert (game.state.turn, game.state.winner) == (5, 1)


@pytest.mark.parametrize(
    ("chosen", "model", "scored"),
    [
        ("assassinate", trooper("CHARACTER"), 3),
        ("assassinate", tank(), 0),
        ("bring-it-down", trooper("CHARACTER"), 0),
        ("bring-it-down", tank(W=10), 2),
        ("bring-it-down", trooper("MONSTER", W=11), 3),
    ],
)
def test_purge_pays_for_characters_or_for_big_models(chosen, model, scored):
    assert points(slaughter(chosen, model)) == scored


@pytest.mark.parametrize(
    ("models", "scored"), [([trooper()] * 19, 1), ([trooper()] * 20, 2), (tank(), 1), (tank(W=9), 0)]
)
def test_no_mercy_pays_for_each_ten_models_with_one_of_ten_wounds_as_ten(models, scored):
    assert points(slaughter("thin-their-ranks", models)) == scored


@pytest.mark.parametrize(("dead", "scored"), [(["10"], 3), (["10", "00"], 0)])
def test_no_mercy_pays_for_each_round_of_killing_more_units(dead, scored):
    game = spread([WEST], [EAST], "grind-them-down")
    for name in dead:
        remove(game.game, "damage", game[name].models)
    play_out(game)
    assert (points(game), points(game, 1)) == (scored, 0)


@pytest.mark.parametrize(
    ("chosen", "ours", "scored"),
    [
        ("engage-on-all-fronts", [(5, 5), (55, 5)], 0),
        ("engage-on-all-fronts", [(5, 5), (55, 5), (5, 40)], 2),
        ("engage-on-all-fronts", [(5, 5), (55, 5), (5, 40), (55, 40)], 3),
        ("engage-on-all-fronts", [(5, 5), (55, 5), (5, 22.4)], 0),
        ("engage-on-all-fronts", [(5, 5), (55, 5), (26, 26)], 0),
        ("linebreaker", [(5, 34.5), (55, 40)], 4),
        ("linebreaker", [(5, 34.4), (55, 40)], 0),
        ("domination", [HOME, WEST], 0),
        ("domination", [HOME, WEST, EAST], 3),
    ],
)
def test_supremacy_pays_at_the_end_of_the_own_turn_for_quarters_the_enemys_zone_or_markers(chosen, ours, scored):
    game = spread(ours, chosen=chosen)
    game.run(lambda g: g.ask.after_turn(1))
    assert points(game) == 0
    game.run(lambda g: g.ask.after_turn(0))
    assert points(game) == scored


@pytest.mark.parametrize(
    "off",
    ["coherency", "disembark", "fall-back", "fly", "reinforcements", "strategic-reserves", "terrain", "secondaries"],
)
def test_a_game_without_a_rule_ends_soundly_with_nobody_left_waiting(off):
    rules = rulebook("ninth", off=[off])
    army = [squad("Squad", 6, "deep-strike"), squad("Jumpers", 2, "FLY"), unit("Truck", tank(capacity=6))]
    armies = field(army, army).game.setup.armies
    game = Game(rules, Setup(armies, 1, rules.system.read_table("mixed"))).begin()
    game.play([new_bot("random", 1, side) for side in (0, 1)])
    assert not rules.system.faults(game)
    assert not [each.name for each in game.state.units if each.where in ("waiting", "reserve")]
    assert off not in game.fired

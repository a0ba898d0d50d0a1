"""Measuring, moving, advancing, falling back and flying."""

from dataclasses import replace

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.charges import charge_targets
from houserule.rules.ninth.profiles import Psyker
from houserule.rules.ninth.psychic import castings
from houserule.rules.ninth.shooting import shoot
from houserule.rules.ninth.tabletop.movement import take_movement_phase
from tests.rules.ninth.drill import drawn, field, kinds, move, phase, spots, squad
from tests.rules.ninth.skirmish import gun, piece, rulebook, tank, trooper, unit


def apart(ours=None, **more):
    return field(ours, **more).place("Squad", 20, 10).place("Enemy", 20, 30)


def locked(ours=None, theirs=None, **more):
    """Half an inch apart, with the enemy to the north."""
    return field(ours, theirs, **more).place("Squad", 20, 10).place("Enemy", 20, 11.5)


def weapons_fired(game):
    game.run(shoot, "Squad", answers={"shoot": "shoot"}, loose=True)
    return {event.weapon for event in game.events("attacked")}


def test_measure_is_from_base_edge_to_base_edge():
    game = field(theirs=unit("Enemy", tank())).place("Squad", 10, 10).place("Enemy", 16, 18)
    assert game.state.space.gap(game["Squad"].models, game["Enemy"].models) == pytest.approx(10 - 0.5 - 2)


@pytest.mark.parametrize(("reach", "gap", "is_engaged"), [(1, 1, True), (1, 1.01, False), (2, 2, True)])
def test_engagement_is_mutual_and_reaches_exactly_its_range(reach, gap, is_engaged):
    game = field(rules=rulebook("ninth", settings={"engagement.range": reach}))
    game.place("Squad", 20, 10).place("Enemy", 20, 11 + gap)
    assert bool(game["Squad"].foes) == bool(game["Enemy"].foes) == is_engaged


@pytest.mark.parametrize(
    ("size", "gap", "settings", "is_coherent"),
    [
        (5, 2, {}, True),
        (5, 2.1, {}, False),
        (6, 2, {}, False),
        (6, 0.5, {}, True),
        (5, 3, {"coherency.gap": 3}, True),
        (6, 2, {"coherency.two-mates-from": 7}, True),
    ],
)
def test_coherency_of_a_line_takes_one_mate_each_or_two_from_six_models(size, gap, settings, is_coherent):
    game = field(squad(size=size), rules=rulebook("ninth", settings=settings)).place("Squad", 9, 9, step=(1 + gap, 0))
    assert game.state.space.is_coherent(game["Squad"]) == is_coherent


def test_coherency_forbids_a_move_into_two_pairs_unless_it_is_switched_off():
    pairs = (18, 10), (19.5, 10), (25, 10), (26.5, 10)
    with pytest.raises(IllegalAnswer, match="coherency: "):
        move(apart(squad(size=4)), *pairs)
    game = apart(squad(size=4), rules=rulebook("ninth", off=["coherency"]))
    move(game, *pairs)
    assert spots(game) == list(pairs)


def test_coherency_that_is_tightened_is_kept_by_a_unit_set_down_for_its_owner():
    game = field(squad(size=10), rules=rulebook("ninth", settings={"coherency.gap": 0.5}))
    game.run(phase("deploying"))
    assert game.state.space.is_coherent(game["Squad"])


def test_move_of_exactly_the_models_move_is_legal_and_staying_is_not_moving():
    game = apart()
    game.run(take_movement_phase, "Squad", answers={"move": "stay"})
    assert st.MOVED not in game["Squad"].statuses
    move(game, (20, 16))
    assert spots(game) == [(20, 16)]
    assert st.MOVED in game["Squad"].statuses


@pytest.mark.parametrize(
    ("end", "why"),
    [
        ((3, 16.1), "further than it may"),
        ((0.4, 10), "leave the table"),
        ((7, 10), "pass through another"),
        ((5, 10), "overlap"),
        ((3, 7), "too near to an enemy"),
    ],
)
def test_move_is_refused_by_name_when_too_long_off_the_table_through_a_model_or_to_an_inch_from_a_foe(end, why):
    game = field([squad(), squad("Friend")]).place("Squad", 3, 10).place("Friend", 5, 10).place("Enemy", 3, 5)
    with pytest.raises(IllegalAnswer, match=f"move: .*{why}"):
        move(game, end)


def test_move_may_not_brush_past_an_enemy():
    game = field().place("Squad", 20, 10).place("Enemy", 21.5, 13)
    with pytest.raises(IllegalAnswer, match=r"move: .*too near"):
        move(game, (20, 16))


def test_advance_adds_one_die_for_the_whole_unit():
    def hurry(to):
        game = apart(squad(size=2))
        replies = iter([advance_if_offered, lambda _: drawn((20, to), (21.5, to))])
        game.run(take_movement_phase, "Squad", answers={"move": lambda d: next(replies)(d)}, advance=[4])
        return game

    assert spots(hurry(20)) == [(20, 20), (21.5, 20)]
    with pytest.raises(IllegalAnswer, match=r"advance: .*further"):
        hurry(20.1)


def advance_if_offered(decision):
    return next((at for at, option in enumerate(decision.options) if option.kind == "advance"), decision.default)


def test_advance_leaves_only_assault_weapons_and_no_charge():
    game = field(unit("Squad", trooper(gun("Carbine"), gun("Cannon", type="heavy"), gun("Bolter", type="rapid-fire"))))
    game.place("Squad", 20, 10).place("Enemy", 20, 22)
    game.run(take_movement_phase, "Squad", answers={"move": advance_if_offered}, advance=[1])
    assert not charge_targets(game.game, game["Squad"])
    assert weapons_fired(game) == {"Carbine"}


@pytest.mark.parametrize(("off", "offered"), [((), {"stay", "fall-back"}), (("fall-back",), {"stay"})])
def test_fall_back_is_the_only_way_to_move_when_engaged(off, offered):
    game = locked(rules=rulebook("ninth", off=off))
    game.run(take_movement_phase, "Squad")
    assert kinds(game.asked[0]) == offered


def test_fall_back_may_cross_the_engagement_range_of_another_enemy():
    game = locked(theirs=[squad("Enemy"), squad("Other")]).place("Other", 21.5, 7)
    move(game, (20, 4))
    assert spots(game) == [(20, 4)]
    assert not game["Squad"].foes
    assert not game["Enemy"].foes


@pytest.mark.parametrize("ends", [((20, 9.6), (21.5, 9)), ((20, 10), (21.5, 8)), ((20, 3.9), (21.5, 4))])
def test_fall_back_is_refused_if_too_long_or_if_any_model_ends_engaged(ends):
    with pytest.raises(IllegalAnswer, match="fall-back: "):
        move(locked(squad(size=2)), *ends)


@pytest.mark.parametrize(("kit", "may_attack"), [((), False), (("TITANIC",), True)])
def test_fall_back_forbids_a_charge_and_unless_titanic_shots_and_powers(kit, may_attack):
    game = locked(squad("Squad", 1, "PSYKER", *kit, psyker=Psyker()))
    move(game, (20, 6))
    assert not charge_targets(game.game, game["Squad"])
    assert bool(castings(game.game, game["Squad"])) == may_attack
    assert bool(weapons_fired(game)) == may_attack


def test_cut_them_down_rolls_for_each_engaging_model_and_each_six_is_a_mortal_wound():
    # The enemy's third model is 1.12" from our second.
    game = locked(squad(size=2), squad("Enemy", 3), cp=1)
    answers = {"cut-them-down": "cut-them-down", "casualties": lambda d: d.default}
    move(game, (20, 6), (21.5, 6), answers=answers, cut_down=[6, 5])
    assert spots(game) in ([(20, 6)], [(21.5, 6)])
    assert game.state.players[1].command_points == 0


def test_cut_them_down_is_not_offered_without_a_command_point():
    game = locked()
    move(game, (20, 6))
    assert [decision.topic for decision in game.asked] == ["move"]


def break_out(game, *ends, **dice):
    replies = iter([lambda d: len(d.options) - 1, lambda _: drawn(*ends) if ends else 0])
    game.run(take_movement_phase, "Squad", answers={"move": lambda d: next(replies)(d)}, **dice)


def test_desperate_breakout_kills_on_ones_goes_through_enemies_and_leaves_even_a_titan_idle():
    game = locked(squad("Squad", 2, "TITANIC"), squad("Enemy", 2), cp=2)
    break_out(game, (20.75, 15), breakout=[1, 2])
    assert spots(game) == [(20.75, 15)]
    assert game.state.players[0].command_points == 0
    assert not charge_targets(game.game, game["Squad"])
    assert not weapons_fired(game)


def test_desperate_breakout_kills_those_who_are_left_engaged():
    game = locked(squad(size=2), cp=2)
    break_out(game, (20, 10), (21.5, 8), breakout=[2, 2])
    assert spots(game) == [(21.5, 8)]


def test_desperate_breakout_does_not_pass_through_buildings():
    def walled():
        return locked(terrain=[piece("building", 10, 7, 30, 8)], cp=2)

    with pytest.raises(IllegalAnswer, match="impassable"):
        break_out(walled(), (20, 5), breakout=[2])
    game = walled()
    break_out(game, breakout=[2])
    assert all(y > 8 for _, y in spots(game))


def test_desperate_breakout_still_moves_a_unit_whose_engaged_models_died():
    game = field(squad(size=2), cp=2).place("Squad", 20, 10, step=(0, -2)).place("Enemy", 20, 11.5)
    replies = iter([lambda d: len(d.options) - 1, lambda _: drawn((20, 3))])
    answers = {
        "move": lambda d: next(replies)(d),
        "casualties": lambda d: [[option.value for option in d.options].index(game["Squad"].roster[0])],
    }
    game.run(take_movement_phase, "Squad", answers=answers, breakout=[1, 2])
    assert spots(game) == [(20, 3)]


def test_desperate_breakout_is_not_offered_for_one_command_point():
    game = locked(cp=1)
    game.run(take_movement_phase, "Squad")
    assert "desperate-breakout" not in kinds(game.asked[0])


def test_fly_passes_over_models_and_terrain():
    def blocked(rules):
        game = field(squad("Squad", 1, "FLY"), terrain=[piece("building", 15, 11, 25, 12)], rules=rules)
        return game.place("Squad", 20, 10).place("Enemy", 20, 13)

    game = blocked("ninth")
    move(game, (20, 16))
    assert spots(game) == [(20, 16)]
    with pytest.raises(IllegalAnswer, match="move: "):
        move(blocked(rulebook("ninth", off=["fly"])), (20, 16))


def test_fly_charges_over_models_but_round_terrain():
    def needs(terrain):
        game = field([squad("Squad", 1, "FLY"), squad("Friend", 5)], terrain=terrain)
        game.place("Squad", 20, 10).place("Friend", 17, 12).place("Enemy", 20, 18)
        return game.state.space.charge_needs(game["Squad"], [game["Enemy"]])

    assert needs([]) == pytest.approx(6, abs=0.05)
    assert needs([piece("building", 14, 13.5, 26, 14.5)]) > 10


def jet(name="Squad"):
    model = tank("AIRCRAFT", "FLY", gun(), M=40)
    return unit(name, replace(model, brackets=(model.brackets[0]._replace(least_move=20),)), role="flyer")


def fly(game, x, y, facing):
    game.run(take_movement_phase, "Squad", answers={"move": drawn((x, y), facing=facing)})


def test_aircraft_pivots_a_right_angle_and_flies_its_least_move():
    game = apart(jet())
    fly(game, 40, 10, 0)
    assert game.poses("Squad") == [(40, 10, 0, 0)]
    assert "stay" not in kinds(game.asked[0])


@pytest.mark.parametrize("end", [(39, 10, 0), (45, 5, 349), (45, 10, 90), (57, 40, 39)])
def test_aircraft_may_not_fly_short_turn_sharply_slide_or_go_too_far(end):
    with pytest.raises(IllegalAnswer, match="aircraft: "):
        fly(apart(jet()), *end)


def test_aircraft_neither_pins_nor_blocks():
    game = field(squad(M=10), jet("Enemy")).place("Squad", 20, 10).place("Enemy", 20, 13)
    move(game, (20, 17))
    assert spots(game) == [(20, 17)]
    assert st.FELL_BACK not in game["Squad"].statuses


def test_aircraft_switched_off_pins_like_any_vehicle():
    game = field(squad(M=10), jet("Enemy"), rules=rulebook("ninth", off=["aircraft"]))
    move(game.place("Squad", 20, 10).place("Enemy", 20, 13), (20, 5))
    assert st.FELL_BACK in game["Squad"].statuses


def test_aircraft_is_at_minus_one_to_be_shot():
    game = apart(theirs=jet("Enemy"))
    game.run(shoot, "Squad", answers={"shoot": "shoot"}, hit=[3])
    assert game.rolled("hit")[0].needs == 4


@pytest.mark.parametrize("kit", [(), ("FLY",)])
def test_aircraft_never_charges_and_is_charged_only_by_what_flies(kit):
    game = field(squad("Squad", 1, *kit), jet("Enemy")).place("Squad", 20, 10).place("Enemy", 20, 16)
    assert bool(charge_targets(game.game, game["Squad"])) == bool(kit)
    assert not charge_targets(game.game, game["Enemy"])


def test_aircraft_that_leaves_is_back_next_turn_over_nine_inches_from_the_enemy():
    game = apart(jet())
    game.run(take_movement_phase, "Squad", answers={"move": "leave-table"})
    game.run(phase("reinforcements"))
    assert game["Squad"].where == "reserve"
    game["Squad"].statuses.expire(game.state.tick)
    game.run(phase("reinforcements"), answers={"place": drawn((31.6, 30))})
    assert spots(game) == [(31.6, 30)]


def test_aircraft_that_has_left_outlasts_round_three_but_not_the_battle():
    game = apart(jet())
    game.run(take_movement_phase, "Squad", answers={"move": "leave-table"})
    game.run(lambda g: g.ask.after_round(4))
    assert game["Squad"].where == "reserve"
    game.state.turn = 5
    game.run(lambda g: g.ask.after_round(5))
    assert game["Squad"].where == "gone"


def test_aircraft_that_leaves_a_game_without_reinforcements_is_lost():
    game = apart(jet(), rules=rulebook("ninth", off=["reinforcements"]))
    game.run(take_movement_phase, "Squad", answers={"move": "leave-table"})
    assert game["Squad"].where == "gone"


def test_aircraft_in_strategic_reserves_comes_on_away_from_the_edges():
    game = field(jet()).place("Enemy", 20, 30)
    game["Squad"].where, game["Squad"].entry, game.state.turn = "reserve", "strategic-reserves", 2
    game.run(phase("reinforcements"), answers={"place": drawn((40, 22))})
    assert spots(game) == [(40, 22)]


def test_advance_is_offered_to_a_unit_that_has_nowhere_far_to_go():
    game = field(squad(M=14)).place("Squad", 30, 32).place("Enemy", 31, 36)
    replies = iter([advance_if_offered, lambda _: drawn((12, 32))])
    game.run(take_movement_phase, "Squad", answers={"move": lambda d: next(replies)(d)}, advance=[4])
    assert spots(game) == [(12, 32)]
    assert st.ADVANCED in game["Squad"].statuses

"""Positions of 9th edition with one plainly right answer, which `standard` must find.

The table is 60" by 44", with markers at (30, 6), (30, 38), (12, 22), (30, 22) and (48, 22). Our edge is at y = 0.
"""

from dataclasses import replace

import pytest

from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.command import price
from houserule.rules.ninth.tabletop.control import holders
from tests.bots.positions.ninth_table import (
    AXE,
    CANNON,
    HEAVY_GUN,
    REST,
    brutes,
    declared,
    deploy,
    guards,
    monster,
    play,
    targets,
)
from tests.rules.ninth.phase_play import gap, lone, squad
from tests.rules.ninth.skirmish import Skirmish, gun, piece, rulebook, tank, trooper, unit


@pytest.fixture(params=["ninth", "sametime"])
def base(request):
    return request.param


# Charges


def test_fighters_charge_gunners_that_are_close(base):
    game = Skirmish(base, brutes(), guards(), terrain=()).place("Brutes", 10, 10).place("Guards", 10, 15)
    assert declared(play(game, "charge")) == ["Guards"]


def test_gunners_do_not_charge_fighters(base):
    game = Skirmish(base, guards(), brutes(), terrain=()).place("Guards", 10, 10).place("Brutes", 10, 15)
    play(game, "charge")
    assert st.TRIED_TO_CHARGE not in game["Guards"].statuses


def test_a_charge_is_declared_at_the_enemy_in_the_open_and_not_at_a_nearer_one_behind_a_building(base):
    game = Skirmish(base, monster(), [guards("Walled"), guards("Open")], terrain=[piece("building", 0, 12, 28, 14)])
    game.place("Monster", 12, 10).place("Walled", 9, 15).place("Open", 21, 3, step=(0, 1.5))
    assert gap(game, "Monster", "Walled") < gap(game, "Monster", "Open")
    assert declared(play(game, "charge")) == ["Open"]


def test_no_charge_is_declared_that_no_roll_could_make(base):
    game = Skirmish(base, monster(), guards(), terrain=[piece("building", 0, 12, 28, 14)])
    game.place("Monster", 8, 10).place("Guards", 5, 15)
    assert declared(play(game, "charge")) == []


def test_a_loaded_transport_does_not_tie_itself_up_in_melee(base):
    carrier = unit("Carrier", tank(WS=6, A=3, S=6, Sv=3, capacity=10), role="transport")
    gunners = squad("Gunners", 5, HEAVY_GUN, T=3, S=3)
    game = Skirmish(base, [carrier, unit("Riders", [trooper(AXE)] * 10, points=250)], gunners, terrain=())
    game.place("Carrier", 10, 10).place("Gunners", 7, 15).state.board(game["Riders"], game["Carrier"])
    assert declared(play(game, "charge")) == []


def test_an_empty_transport_charges_gunners_to_silence_them():
    carrier = unit("Carrier", tank(WS=6, A=3, S=6, Sv=3, capacity=10), role="transport")
    game = Skirmish("ninth", carrier, squad("Gunners", 5, HEAVY_GUN, T=3, S=3), terrain=())
    assert declared(play(game.place("Carrier", 10, 10).place("Gunners", 7, 15), "charge")) == ["Gunners"]


def test_a_howitzer_does_not_charge_troops_that_are_too_close_for_it_to_shoot():
    howitzer = gun("Howitzer", "indirect", type="heavy", range=72, least_range=12, shots=6, S=9, AP=-3, D=2)
    theirs = [squad("Gunners", 5, HEAVY_GUN, T=3, S=3), unit("Tank", tank(Sv=3), points=200)]
    game = Skirmish("ninth", unit("Ours", tank(howitzer, WS=6, A=3, S=6, Sv=3)), theirs, terrain=())
    assert declared(play(game.place("Ours", 10, 10).place("Gunners", 7, 15).place("Tank", 50, 40), "charge")) == []


# Moves


def test_a_monster_goes_round_a_building_that_bars_its_charge(base):
    game = Skirmish(base, monster(), guards(), terrain=[piece("building", 0, 12, 14, 14)])
    game.place("Monster", 5, 10.4).place("Guards", 5, 14.6)
    game.state.turn, game.state.first = 5, 1
    assert play(game, "movement").table.centre(game["Monster"].ids)[0] > 9


def test_heavy_weapons_with_a_target_keep_still_where_riflemen_go_for_the_marker(base):
    ours = [squad("Heavies", 3, HEAVY_GUN), squad("Riflemen", 5, gun()), REST]
    game = Skirmish(base, ours, guards(), terrain=())
    play(game.place("Heavies", 2, 4).place("Riflemen", 45, 14).place("Guards", 2, 34), "movement")
    assert st.MOVED not in game["Heavies"].statuses
    assert holders(game.state.space)[4] == 0


def test_a_gun_tank_does_not_drive_across_the_table_for_a_marker(base):
    ours = [unit("Tank", tank(CANNON), role="heavy-support"), *(guards(f"Holders {at}") for at in range(4)), REST]
    game = Skirmish(base, ours, brutes(), terrain=()).place("Tank", 38, 4).place("Brutes", 27, 38)
    for at, (x, y) in enumerate(((27, 6), (9, 22), (27, 22), (45, 22))):
        game.place(f"Holders {at}", x, y)
    assert play(game, "movement").table.centre(game["Tank"].ids)[1] < 10


def test_gunners_back_away_from_a_horde_that_they_outrange(base):
    theirs = squad("Horde", 10, AXE, A=2)
    game = Skirmish(base, squad("Gunners", 5, gun(range=30)), theirs, terrain=())
    game.place("Gunners", 1, 30).place("Horde", 14, 40)
    game.state.turn, game.state.first = 5, 1
    before = gap(game, "Gunners", "Horde")
    assert gap(play(game, "movement"), "Gunners", "Horde") > before + 3


def test_the_last_turn_is_spent_taking_a_marker_if_domination_still_scores(base):
    game = Skirmish(base, guards("Ours"), lone("Theirs"), terrain=()).place("Ours", 9, 14).place("Theirs", 58, 42)
    game.state.turn, game.state.first, game.state.players[0].points = 5, 1, {"domination": 0}
    assert holders(play(game, "movement").state.space)[2] == 0


def test_gunners_fall_back_from_a_fight_that_they_are_losing(base):
    game = Skirmish(base, guards(), brutes(), terrain=()).place("Guards", 40, 10).place("Brutes", 40, 11.5)
    assert st.FELL_BACK in play(game, "movement")["Guards"].statuses


def test_fighters_leave_their_transport_when_a_charge_is_on(base):
    carrier = unit("Carrier", tank(capacity=10), role="transport")
    game = Skirmish(base, [carrier, brutes()], guards(), terrain=())
    game.place("Carrier", 50, 5).place("Guards", 47, 17).state.board(game["Brutes"], game["Carrier"])
    assert play(game, "movement")["Brutes"].where == "field"
    assert gap(game, "Brutes", "Guards") < 5


def test_fighters_stay_aboard_a_transport_that_can_take_the_marker_itself(base):
    carrier = unit("Carrier", tank(capacity=10), role="transport")
    game = Skirmish(base, [carrier, brutes(), REST], guards(), terrain=())
    game.place("Carrier", 48, 12).place("Guards", 40, 40).state.board(game["Brutes"], game["Carrier"])
    assert play(game, "movement")["Brutes"].where == "aboard"
    assert holders(game.state.space)[4] == 0


def test_the_cheap_squad_guards_the_home_marker_and_the_dear_one_goes_forward(base):
    ours = [unit("Mob", [trooper(AXE)] * 5, points=250), unit("Runts", [trooper()] * 3, points=40), REST]
    game = Skirmish(base, ours, guards(), terrain=()).place("Mob", 27, 8).place("Runts", 35, 2).place("Guards", 27, 38)
    play(game, "movement")
    assert game.table.gap_to(game["Runts"].ids, 30, 6) < 3.7
    assert game.table.centre(game["Mob"].ids)[1] > 13


def test_a_tank_that_is_hemmed_in_by_a_squad_does_not_give_up_its_fire_to_advance(base):
    walls = [piece("building", 0, 0, 9, 16), piece("building", 15, 0, 24, 16)]
    ours = [unit("Tank", tank(gun(range=36), W=12)), squad("Heavies", 4, HEAVY_GUN), REST]
    game = Skirmish(base, ours, guards(), terrain=walls).place("Tank", 12, 3).place("Heavies", 9.75, 5.7)
    play(game.place("Guards", 9, 38), "movement")
    assert st.ADVANCED not in game["Tank"].statuses


def test_an_aircraft_turns_in_so_that_it_need_not_leave_the_table_next_turn(base):
    model = tank("AIRCRAFT", "FLY", gun(range=12, shots=6), M=40)
    plane = unit("Plane", replace(model, brackets=(model.brackets[0]._replace(least_move=20),)), role="flyer")
    game = Skirmish(base, plane, guards(), terrain=()).place("Plane", 30, 22, facing=0).place("Guards", 51, 42)
    for _ in range(2):
        assert play(game, "movement")["Plane"].where == "field"


def test_a_spare_unit_moves_into_a_third_quarter_to_engage_on_all_fronts(base):
    ours = [guards("Left"), guards("Right"), lone("Biker", "BIKER", M=14), REST]
    game = Skirmish(base, ours, lone("Theirs"), terrain=()).place("Left", 2, 4).place("Right", 50, 4)
    game.place("Biker", 8, 16).place("Theirs", 20, 2)
    game.state.turn, game.state.first, game.state.players[0].points = 5, 1, {"engage-on-all-fronts": 0}
    assert play(game, "movement").table.centre(game["Biker"].ids)[1] > 22.5


# Shooting


def test_each_weapon_fires_at_the_target_that_it_is_made_for():
    ours = unit("Ours", tank(CANNON, gun("Stubber", shots=8, S=3)))
    game = Skirmish("ninth", ours, [guards(size=10), unit("Tank", tank(Sv=3, T=8))], terrain=())
    game.place("Ours", 20, 5).place("Guards", 5, 15).place("Tank", 30, 22)
    assert targets(play(game, "shooting")) == {("Cannon", "Tank"), ("Stubber", "Guards")}


# Deployment


@pytest.mark.parametrize("left", [0, 38])
def test_a_tank_deploys_behind_a_ruin_before_any_enemy_gun_is_on_the_table(base, left):
    ours, theirs = (unit(name, tank(CANNON, Sv=3)) for name in ("Ours", "Theirs"))
    game = Skirmish(base, ours, theirs, terrain=[piece("ruin", left, 12, left + 22, 18, height=6)])
    deploy(game).place("Theirs", 30, 36)
    assert not game.state.space.sees(game["Theirs"], game["Ours"])


def test_a_monster_does_not_hide_in_a_yard_that_it_cannot_walk_out_of(base):
    yard = [piece("building", 0, 11, 30, 14), piece("building", 27, 3, 30, 11)]
    game = deploy(Skirmish(base, monster(), unit("Theirs", tank(CANNON, Sv=3)), terrain=yard))
    assert game.table.centre(game["Monster"].ids)[0] > 30


# Command points and optional rules


def test_command_points_are_dearer_with_more_rounds_to_come(base):
    def in_round_three(rounds):
        game = Skirmish(rulebook(base, settings={"turns.rounds": rounds}), guards("Ours"), guards(), cp=6)
        game.state.turn = 3
        return price(game.game, 0, 1)

    assert in_round_three(3) < in_round_three(5) < in_round_three(8)


@pytest.mark.parametrize(("inches", "pays"), [(17, True), (33, False)])
def test_a_command_point_is_paid_to_advance_and_charge_only_if_the_charge_is_on(base, tmp_path, inches, pays):
    patch = tmp_path / "rush.toml"
    patch.write_text(
        f'base = "{base}"\n[[rule]]\nid = "rush"\nwhen = "unit advances"\ncost = "1 CP"\n'
        'do = "permit charging-after-advancing until end of turn"\n'
    )
    game = Skirmish(str(patch), brutes(), guards(), terrain=(), cp=3)
    play(game.place("Brutes", 9, 8).place("Guards", 9, 9 + inches), "movement")
    assert st.ADVANCED in game["Brutes"].statuses
    assert game.state.players[0].command_points == 3 - pays

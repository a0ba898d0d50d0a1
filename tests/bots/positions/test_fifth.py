"""Positions of 5th edition with one plainly right answer, which `standard` must find."""

from math import dist

import pytest

from houserule.bots.players import ODDS, StandardBot
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import cover_worth
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.tabletop.claims import stake_claims
from houserule.rules.fifth.transports import embark
from tests.rules.fifth.manoeuvres import phases
from tests.rules.fifth.skirmish import Skirmish, blade, gun, piece, trooper, unit, vehicle

RIFLE = gun("Rifle", type="rapid-fire", AP=5)
CANNON = gun("Cannon", type="heavy", range=48, S=9, AP=2)
MACHINE_GUN = gun("Machine gun", type="heavy", range=36, S=5, AP=4, shots=3)
AXE = blade("Axe", "power-weapon")
BY_BOT = dict.fromkeys(
    ("move", "shoot", "weapons", "charge", "disembark", "go-to-ground", "place", "facing", "landing"),
    StandardBot().decide,
)


def riflemen(name, count=6, **stats):
    return unit(name, [trooper(RIFLE, **({"T": 3, "S": 3, "I": 3, "Sv": 5} | stats))] * count)


def brutes(name, *kit, count=6):
    return unit(name, [trooper(AXE, *kit, A=3, I=5, Sv=4)] * count, points=200)


def tank(name, *kit, **stats):
    return unit(name, vehicle("tank", *kit, **stats), role="heavy")


class Position(Skirmish):
    """Our turn, with `standard` to play it."""

    def __init__(self, ours, theirs, terrain=(), turn=2, objectives=(), rules="fifth"):
        """Where there are objectives the rest of a full army is off the table, since their worth goes by its size."""
        if objectives:
            ours = [*(ours if isinstance(ours, list) else [ours]), unit("Rest", trooper(), role="elites", points=1000)]
        super().__init__(rules, ours, theirs, list(terrain), "seize-ground" if objectives else "kill-points")
        self.state.turn, self.state.tick = turn, 2 * turn - 1
        self.state.space.objectives = list(objectives)

    def take(self, *names, **dice):
        """Plays these phases."""
        if self.state.space.objectives:
            stake_claims(self.state.space, 0)
        self.run(phases(*names), answers=BY_BOT, loose=True, **dice)
        return self

    def centre(self, name):
        return self.table.centre(self[name].ids)

    def gap(self, name, other):
        return self.table.gap(self[name].ids, self[other].ids)

    def did(self, what):
        """To whom."""
        return [self.state.units[event.other].name for event in self.events("did") if event.what == what]

    def has(self, name, status):
        return status in self[name].statuses

    def aboard(self, name, transport):
        embark(self.game, self[name], self[transport])
        self[name].statuses.clear()
        self[transport].statuses.clear()
        return self


def test_heavy_weapons_with_a_target_stand_and_fire_and_without_one_they_move_up():
    def guns(y):
        game = Position(unit("Guns", [trooper(MACHINE_GUN)] * 4), riflemen("Foe"))
        return game.place("Guns", 10, 4).place("Foe", *y).take("movement", "shooting")

    assert guns((10, 34)).did("shoots at") == ["Foe"]
    assert guns((55, 44)).has("Guns", st.MOVED)


def test_each_gun_takes_the_target_that_it_is_made_for_and_not_the_nearest():
    ours = [unit("Cannon", [trooper(CANNON)] * 3), unit("Guns", [trooper(MACHINE_GUN)] * 3)]
    game = Position(ours, [riflemen("Foe", 12), tank("Tank", CANNON, AV=(12, 12, 10))])
    game.place("Cannon", 10, 5).place("Guns", 40, 5).place("Foe", 8, 25).place("Tank", 42, 25).take("shooting")
    assert {event.weapon: game.state.units[event.target].name for event in game.events("attacked")[:2]} == {
        "Cannon": "Tank",
        "Machine gun": "Foe",
    }


def test_a_gunline_backs_away_from_a_horde_and_still_fires():
    game = Position(unit("Line", [trooper(gun(range=24), T=3, S=3)] * 6), brutes("Horde", count=12))
    game.place("Line", 30, 15).place("Horde", 26, 25).take("movement")
    assert game.gap("Line", "Horde") > 12
    assert game.take("shooting").did("shoots at") == ["Horde"]


def test_a_squad_behind_a_wall_goes_round_it():
    game = Position(
        brutes("Us", count=3), unit("Foe", [trooper(WS=1, S=1)] * 6), [piece("building", 22, 12, 38, 15, 6)]
    )
    game.place("Us", 29, 10).place("Foe", 27, 30)
    for _ in range(4):
        game.take("movement")
    assert game.centre("Us")[1] > 15


def test_light_infantry_under_fire_step_into_a_wood():
    ours = unit("Us", [trooper(gun(range=36, S=3), T=3)] * 3, points=200)
    game = Position(ours, unit("Guns", trooper(MACHINE_GUN, Sv=3)), [piece("wood", 32, 7, 38, 13)])
    game.place("Us", 30, 10, step=(0, 1.2)).place("Guns", 30, 38).take("movement")
    assert game.state.space.stands_in_cover(game["Us"])


@pytest.mark.parametrize(("save", "worth"), [(7, 0.5), (3, 0.0)])
def test_it_deploys_in_cover_for_what_that_adds_to_its_armour(save, worth):
    game = Position(riflemen("Us", Sv=save), riflemen("Foe"))
    assert cover_worth(game.game, ODDS, game["Us"]) == pytest.approx(worth)


def test_it_charges_the_squad_that_it_can_beat_and_not_the_nearer_walker_that_it_cannot_hurt():
    walker = unit("Walker", vehicle("walker", AV=(13, 13, 13), S=10, A=3))
    game = Position(brutes("Us"), [walker, riflemen("Foe")])
    game.place("Us", 30, 10).place("Walker", 29, 13).place("Foe", 36, 15).take("charges")
    assert game["Us"].foes == [game["Foe"]]


def test_riflemen_shoot_brutes_and_do_not_charge_them():
    game = Position(riflemen("Us"), brutes("Foe", count=10)).place("Us", 30, 10).place("Foe", 28, 14)
    game.take("shooting", "charges")
    assert game.did("shoots at") == ["Foe"]
    assert not game.events("charged")


def test_a_squad_with_no_guns_does_not_run_away_its_charge():
    game = Position(brutes("Us"), riflemen("Foe"), turn=4, objectives=[(33, 30)])
    game.place("Us", 30, 10).place("Foe", 30, 15).take("shooting", "charges")
    assert game["Us"].is_locked


def test_a_fleet_squad_runs_to_bring_a_charge_in_reach():
    game = Position(brutes("Us", "fleet"), riflemen("Foe")).place("Us", 30, 10).place("Foe", 30, 20)
    assert game.take("shooting", "charges", run=[5])["Us"].is_locked


def test_a_fleet_squad_shoots_when_no_run_could_bring_a_charge_in_reach():
    game = Position(brutes("Us", "fleet", gun(range=18, S=2)), riflemen("Foe"), turn=7)
    game.place("Us", 30, 10).place("Foe", 30, 23.2).take("shooting")
    assert game.did("shoots at") == ["Foe"]


def test_in_the_last_turn_troops_give_up_their_shots_to_take_an_objective():
    game = Position(unit("Us", [trooper(MACHINE_GUN)] * 3), riflemen("Foe"), turn=7, objectives=[(31, 12)])
    game.place("Us", 30, 20).place("Foe", 30, 45).take("movement", "shooting")
    assert game.state.space.holders() == [0]


def test_in_the_last_turn_a_fast_vehicle_contests_an_objective():
    skimmer = unit("Us", vehicle("fast", "skimmer", MACHINE_GUN), role="fast")
    game = Position(skimmer, riflemen("Foe", 3), turn=7, objectives=[(30, 30)])
    game.place("Us", 30, 10).place("Foe", 29, 33)
    assert game.state.space.holders() == [1]
    assert game.take("movement").state.space.holders() == [None]


def test_troops_do_not_give_up_their_shots_for_an_objective_that_they_can_never_reach():
    game = Position(unit("Us", [trooper(MACHINE_GUN)] * 2), riflemen("Foe", Sv=3), turn=6, objectives=[(68, 44)])
    game.place("Us", 5, 5).place("Foe", 5, 35).take("movement", "shooting")
    assert game.did("shoots at") == ["Foe"]


def test_late_in_the_game_it_shoots_the_squad_that_holds_an_objective():
    game = Position(
        unit("Us", [trooper(MACHINE_GUN)] * 4), [riflemen("Near"), riflemen("Holders")], turn=5, objectives=[(42, 35)]
    )
    game.place("Us", 30, 10).place("Near", 15, 25).place("Holders", 40, 35).take("shooting")
    assert game.did("shoots at") == ["Holders"]


@pytest.mark.parametrize(("objective", "ducks"), [((32, 10), True), ((32, 18), False)], ids=["on it", "a move away"])
def test_troops_go_to_ground_on_an_objective_but_not_short_of_it(objective, ducks):
    guns = unit("Guns", [trooper(MACHINE_GUN)] * 15)
    ours = unit("Us", [trooper(T=3)] * 15)
    game = (
        Position(ours, guns, turn=5, objectives=[objective], terrain=[piece("wood", 20, 8, 46, 12)])
        .place("Us", 22, 10)
        .place("Guns", 30, 35)
    )
    game.state.active = 1
    game.run(shoot, "Guns", "Us", answers=BY_BOT, loose=True, hit=[6] * 45, wound=[6] * 45)
    assert game.has("Us", st.GONE_TO_GROUND) == ducks


def test_a_transport_carries_its_troops_towards_a_far_objective():
    game = Position([riflemen("Us"), tank("Carrier", carries=10)], riflemen("Foe"), turn=3, objectives=[(50, 10)])
    game.place("Carrier", 10, 10, 0).place("Foe", 10, 46).aboard("Us", "Carrier").take("movement")
    assert game["Us"].where == "aboard"
    assert dist(game.centre("Carrier"), (50, 10)) < 29


def test_assault_troops_get_out_and_charge():
    game = Position([brutes("Us"), tank("Carrier", "assault-vehicle", carries=10)], riflemen("Foe"))
    game.place("Carrier", 33, 10).place("Foe", 30, 26).aboard("Us", "Carrier")
    assert game.take("movement", "shooting", "charges")["Us"].is_locked


@pytest.mark.parametrize("is_immobilised", [False, True])
def test_troops_with_far_to_go_board_a_transport_only_if_it_can_move(is_immobilised):
    ours = [riflemen("Us", 3), tank("Carrier", carries=10)]
    game = Position(ours, unit("Guns", [trooper(MACHINE_GUN)] * 6), turn=3, objectives=[(45, 10)])
    game.place("Us", 6, 9, step=(0, 1.2)).place("Carrier", 10, 10, 0).place("Guns", 2, 42)
    game["Carrier"].models[0].immobilised = is_immobilised
    game.take("movement")
    assert bool(game.did("embarks on")) != is_immobilised


def test_a_tank_that_is_hemmed_in_by_friends_stands_and_fires_all_its_guns():
    ours = [tank("Tank", MACHINE_GUN, CANNON), unit("Screen", [trooper()] * 20, role="elites")]
    game = Position(ours, riflemen("Foe"), turn=5, objectives=[(30, 22)])
    game.place("Tank", 30, 3).place("Screen", 16, 5.8).place("Foe", 28, 24)
    game.state.mark(game["Screen"], st.CANNOT_MOVE)
    game.take("movement")
    assert not game.has("Tank", st.MOVED)


@pytest.mark.parametrize("is_screened", [False, True])
def test_a_tank_shocks_troops_off_an_objective_unless_a_friend_is_in_the_way(is_screened):
    ours = [tank("Tank"), unit("Friend", trooper(), role="elites")]
    game = Position(ours, riflemen("Foe", 3, Ld=5), turn=7, objectives=[(30, 19)])
    game.place("Tank", 30, 10).place("Friend", *((30, 13) if is_screened else (5, 5))).place("Foe", 28.5, 18)
    game.state.mark(game["Friend"], st.CANNOT_MOVE)
    assert bool(game.take("movement").did("tank shocks")) != is_screened


def test_troops_take_the_objective_beside_them_and_leave_none_to_friends_who_cannot_reach_it():
    ours = [unit("Best", [trooper(RIFLE)] * 5, points=400), unit("Few", trooper(), points=10)]
    game = Position(ours, riflemen("Foe"), turn=5, objectives=[(10, 10), (66, 44)])
    game.place("Best", 8, 17).place("Few", 40, 5).place("Foe", 60, 30).take("movement", "shooting")
    assert game.state.space.holders()[0] == 0


def test_in_the_last_turn_it_contests_the_objective_that_it_can_reach():
    game = Position(
        unit("Us", [trooper()] * 3, role="elites"),
        [riflemen("Foe", 1), riflemen("Far", 1)],
        turn=7,
        objectives=[(30, 20), (66, 44)],
    )
    game.place("Us", 29, 12).place("Foe", 30, 32).place("Far", 66, 45).take("movement", "shooting")
    assert game.table.gap_to(game["Us"].ids, 30, 20) <= 3


def test_guns_that_a_glance_says_can_see_and_the_rules_say_cannot_do_not_wait():
    """The squad's middle lies in the gap between two buildings, and its models stand behind them."""
    buildings = [piece("building", 22, 11, 29.6, 17, 6), piece("building", 30.4, 11, 38, 17, 6)]
    game = Position(unit("Guns", [trooper(MACHINE_GUN)] * 2), unit("Foe", trooper(T=3)), buildings)
    game.place("Guns", 28.6, 10, step=(2.8, 0)).place("Foe", 30, 36)
    assert not game.table.can_see(game["Guns"].ids, game["Foe"].ids)
    assert game.take("movement").has("Guns", st.MOVED)


def test_it_sends_nobody_to_an_objective_that_its_troops_hold_while_the_enemy_has_another():
    ours = [riflemen("Guard"), unit("Us", [trooper()] * 3, role="elites")]
    game = Position(ours, [riflemen("Raider", 1), riflemen("Holder", 1)], turn=6, objectives=[(20, 20), (41, 20)])
    game.place("Guard", 16, 20).place("Us", 28, 20, step=(0, 1.2)).place("Raider", 20, 28).place("Holder", 42, 21)
    assert game.take("movement").centre("Us")[0] > 32

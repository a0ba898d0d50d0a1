"""Positions in `firefight` with one plainly right answer, which is never the default."""

from pathlib import Path

import pytest

from houserule.bots import new_bot
from houserule.engine.decisions import Place
from houserule.rules.common.field import distance
from houserule.rules.firefight.charges import declare_charge
from houserule.rules.firefight.deployment import SetUp
from houserule.rules.firefight.movement import take_move
from houserule.rules.firefight.orders import Orders
from houserule.rules.firefight.plans import stake_claims
from tests.rules.firefight.platoons import OBJECTIVES, Skirmish, squad, wood

FIGHTERS = {"shoot": 5, "melee": 2, "armor": 3, "nerve": 2}


def chosen(decision):
    answer = new_bot("standard", 0, 0).decide(decision)
    return decision.options[answer]


def move(field, unit=None):
    """The inches east and north that the unit is told to go."""
    unit = unit or field.ours
    field.state.active = unit.side
    stake_claims(field.game, unit.side)
    decision = next(take_move(field.game, unit))
    (x, y), (to_x, to_y) = decision.options[0].value, chosen(decision).value
    return to_x - x, to_y - y


def assault(ours, theirs, *places, **terms):
    field = Skirmish(ours, theirs, mission="assault", **terms)
    for unit, place in zip(field.state.units, places, strict=True):
        field.stand(unit, *place)
    return field


GUARDS = [squad(5, "Axe", armor=4), squad(5, "Axe", armor=4)]


def test_attacking_slow_guns_stand_and_fire_while_fighters_go_in_and_go_themselves_if_nobody_else_will():
    guns, places = squad(4, "Slow gun"), [(21, 20), (14, 22), (21, 39), (45, 39)]
    assert move(assault([guns, squad(5, "Axe", **FIGHTERS)], GUARDS, *places)) == (0, 0)
    assert move(assault([guns, guns], GUARDS, *places))[1] > 3


def test_fighters_go_round_a_long_wood_and_not_down_its_length():
    field = assault(squad(2, "Axe", **FIGHTERS), GUARDS, (23.25, 4), (21, 39), (45, 39), terrain=[wood(21, 12, 27, 32)])
    east, north = move(field)
    assert abs(east) > 3
    assert north > 0


def test_fighters_cross_a_wood_that_they_cannot_go_round():
    field = assault(squad(2, "Axe", **FIGHTERS), GUARDS, (23.25, 10), (21, 39), (45, 39), terrain=[wood(1, 12, 71, 20)])
    assert move(field)[1] > 2


def test_attacking_fighters_do_not_deploy_at_the_back_of_a_forest():
    field = assault(squad(5, "Axe", **FIGHTERS), GUARDS, (0, 0), (21, 39), (45, 39), terrain=[wood(18, 2, 54, 30)])
    field.state.put(field.ours, "waiting")
    decision = next(field.game.rules[SetUp]._deploy(field.game, [field.ours.id]))
    assert isinstance(decision, Place)
    assert not 18 < chosen(decision).value[0] < 54


def test_fighters_file_down_a_lane_between_two_woods_at_their_full_pace():
    woods = [wood(8, 13, 22.5, 30), wood(25.5, 13, 40, 30)]
    field = assault(squad(6, "Axe", **FIGHTERS), GUARDS, (0, 0), (21, 39), (45, 39), terrain=woods)
    table, ids = field.state.ground.table, field.ours.ids
    for place, body in enumerate(ids):
        table.put(body, (22.5 + 1.5 * (place % 3), 10.5 + 1.5 * (place // 3), 0.0, 90))
    stake_claims(field.game, 0)
    step = take_move(field.game, field.ours)
    with pytest.raises(StopIteration):
        step.send(new_bot("standard", 0, 0).decide(next(step)))
    assert table.centre(ids)[1] > 11.25 + 4


TRIALS = Path(__file__).parents[3] / "benchmarks" / "trials"
WORTHLESS_COVER, DEADLY_MELEE = (TRIALS / f"firefight-{name}.toml" for name in ("worthless-cover", "deadly-melee"))


@pytest.mark.parametrize(("rules", "closes"), [("firefight", False), (DEADLY_MELEE, True)])
def test_riflemen_give_up_their_standing_fire_to_charge_only_if_a_charge_is_deadly(rules, closes):
    field = Skirmish(squad(5, armor=3, melee=5), squad(5, armor=3, melee=5), gap=9, rules=rules)
    field.state.ground.objectives = []
    step = take_move(field.game, field.ours)
    with pytest.raises(StopIteration):
        step.send(new_bot("standard", 0, 0).decide(next(step)))
    assert (field.gap() <= 6) == closes


@pytest.mark.parametrize(("rules", "takes_cover"), [("firefight", True), (WORTHLESS_COVER, False)])
def test_a_guard_gives_up_some_fire_to_step_into_cover_only_if_cover_is_worth_having(rules, takes_cover):
    guards, places = [squad(5), squad(5)], [(21, 18), (21, 38), (45, 39)]
    field = assault(squad(5, "Stormgun"), guards, *places, terrain=[wood(20, 39.5, 28, 43.5)], rules=rules)
    assert (move(field, field.theirs) != (0, 0)) == takes_cover


@pytest.mark.parametrize(("lost", "sallies"), [(0, False), (60, True)])
def test_spare_defenders_go_for_the_guns_once_they_are_being_shot_to_pieces(lost, sallies):
    fighters = [squad(5, "Axe", **FIGHTERS)] * 3
    field = assault(squad(3, "Slow gun", melee=6), fighters, (22, 9), (21, 30.5), (21, 40), (45, 40))
    field.state.lost[1] = lost
    assert (move(field, field.theirs)[1] < -3) == sallies


def test_in_a_meeting_fighters_deploy_at_the_front_and_leave_guard_duty_to_guns():
    field = Skirmish([squad(5, "Axe", **FIGHTERS)], GUARDS, gap=22)
    field.state.ground.objectives[2:] = [(8.0, 6.0), (64.0, 6.0)]
    field.state.put(field.ours, "waiting")
    x, y = chosen(next(field.game.rules[SetUp]._deploy(field.game, [field.ours.id]))).value
    assert 15 < x < 57
    assert y > 9


def test_an_attacker_who_is_too_late_for_the_objectives_still_goes_to_find_the_enemy():
    field = assault(squad(5), [squad(5, "Stormgun", armor=5)] * 2, (21, 8), (21, 39), (45, 39))
    field.state.turn = 8
    assert move(field)[1] > 3


def test_an_attacker_braves_the_guns_when_time_is_short():
    field = assault(squad(5, "Axe"), [squad(3, "Machine gun")] * 2, (21, 17), (21, 41), (45, 41))
    field.state.turn = 7
    assert move(field)[1] > 5


def test_a_machine_gun_that_is_out_of_range_moves_up():
    assert move(Skirmish(squad(2, "Heavy machine gun"), squad(5, "Axe"), gap=31))[1] > 1


def test_riflemen_with_no_line_of_fire_do_not_wait_behind_a_building():
    building = wood(28, 20, 44, 24) | {"kind": "building"}
    assert move(Skirmish(gap=14, terrain=[building])) != (0, 0)


def test_a_gunline_gives_ground_to_a_horde():
    field = Skirmish(squad(5, "Stormgun", melee=6), squad(10, "Axe", melee=2, points=200), gap=10)
    assert move(field)[1] < -1


def test_a_defender_steps_up_to_an_objective_that_would_fall_next_turn():
    field = assault(squad(2), squad(2, "Machine gun"), (23, 35), (33, 43))
    east, north = move(field, field.theirs)
    assert distance((33 + east, 43 + north), OBJECTIVES[0]) <= 6.5


def test_fighters_charge_the_gunners_and_not_the_champions():
    enemies = [squad(5, "Axe", name="Champions", melee=2, armor=5), squad(5, name="Gunners", melee=6)]
    field = Skirmish(squad(5, "Axe", melee=3), enemies, gap=2)
    field.stand(field.state.units[2], 33, 12)
    field.state.agenda.phase = "melee"
    assert chosen(next(declare_charge(field.game, field.ours, 3.0))).label == "Gunners"


@pytest.mark.parametrize(("gun", "target"), [("Rifle", "Soft"), ("Lance", "Hard")])
def test_a_gun_is_fired_at_what_it_is_made_for(gun, target):
    field = Skirmish(squad(5, gun), [squad(name="Hard", armor=5, points=200), squad(name="Soft")], gap=16)
    field.stand(field.state.units[2], 26, 34)
    assert chosen(next(Orders(field.game, field.ours, "shooting").give())).label == target

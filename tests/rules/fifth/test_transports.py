"""Getting in and out, firing from inside, and the loss of the transport."""

import pytest

from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.shooting import shoot, take_shooting_phase
from houserule.rules.fifth.transports import has_room
from houserule.rules.fifth.vehicle_damage import EXPLODES, SHAKEN, STUNNED, WRECKED
from tests.rules.fifth.motor_pool import advance, board, cannon, damage, has_moved, move, offered, squad
from tests.rules.fifth.skirmish import Skirmish, gun, piece, unit, vehicle

OUT = {"disembark": "disembark"}
WALLED_DOORS = [piece("rock", 20, 5, 28.4, 12), piece("rock", 31.6, 5, 40, 12), piece("rock", 20, 1, 40, 7.9)]


def convoy(*kit, terrain=None, weapon=None, aboard=True):
    ours = [unit("Carrier", vehicle(*kit, carries=5, fire_points=2)), squad("Riders", 3, weapon or gun())]
    game = Skirmish("fifth", ours, squad("Foe", 1, cannon()), terrain)
    if terrain is not None:
        game.place("Carrier", 30, 10).place("Foe", 30, 40)
    return board(game, "Riders", "Carrier") if aboard else game


def freedoms(game):
    """Whether the riders may still move, shoot and charge."""
    riders, ask = game["Riders"], game.game.ask
    return "cannot-move" not in riders.statuses, ask.may_shoot(riders, True), ask.may_charge(riders, True)


def shots(game):
    game.run(take_shooting_phase, "Riders", answers={"shoot": lambda d: len(d.options) - 1}, loose=True)
    return sum(event.count for event in game.events("attacked"))


def test_transports_carry_one_unit_of_infantry_with_its_characters_up_to_capacity():
    others = [squad("Five", 5), squad("Four", 4), squad("Bikers", 2, "bike"), squad("Hero", 1, "independent-character")]
    game = Skirmish("fifth", [unit("Carrier", vehicle(carries=5)), *others], squad("Foe", 1))
    assert [has_room(game["Carrier"], game[name]) for name in ("Five", "Bikers")] == [True, False]
    game.state.join(game["Hero"], game["Five"])
    assert [has_room(game["Carrier"], game[name]) for name in ("Five", "Four")] == [False, True]
    assert not has_room(board(game, "Four", "Carrier")["Carrier"], game["Bikers"])


@pytest.mark.parametrize(("y", "can_board"), [(4, True), (22, False)])
def test_transports_are_boarded_by_a_move_that_ends_near_a_door(y, can_board):
    game = convoy(terrain=[], aboard=False).place("Riders", 28.5, y)
    game.run(move, "Riders")
    assert ("embark" in offered(game, "move")) == can_board


def test_transports_are_not_boarded_and_left_in_one_turn_nor_go_flat_out_after():
    game = convoy("fast", terrain=[], aboard=False).place("Riders", 28.5, 4)
    game.run(move, "Riders", answers={"move": "embark"})
    advance(game, "Carrier", 6, OUT)
    assert game["Riders"].where == "aboard"
    assert "flat-out" not in offered(game, "move")


def test_transports_left_before_moving_leave_the_unit_free_and_by_a_door():
    game = convoy(terrain=[])
    game.run(move, "Carrier", answers=OUT | {"move": "stay"})
    assert freedoms(game) == (True, True, True)
    assert "moved" in game["Riders"].statuses
    assert max(game.table.gaps(game["Riders"].ids, game["Carrier"].ids)) <= 2
    assert "embark" not in {action.kind for action in game.game.ask.instead_of_moving(game["Riders"], ())}


@pytest.mark.parametrize(("kit", "may_charge"), [((), False), (("open-topped",), True), (("assault-vehicle",), True)])
def test_transports_left_after_moving_allow_no_charge_unless_open_topped(kit, may_charge):
    game, answers = convoy(*kit, terrain=[]), iter([0, 1])
    advance(game, "Carrier", 12, {"disembark": lambda _: next(answers)})
    assert freedoms(game) == (False, True, may_charge)


def test_transports_are_not_left_after_going_flat_out():
    game = convoy("fast", terrain=[])
    advance(game, "Carrier", 18)
    assert [decision.topic for decision in game.asked] == ["disembark", "move"]


@pytest.mark.parametrize(("kit", "is_free"), [((), False), (("open-topped",), True)])
def test_transports_with_blocked_doors_are_left_with_no_actions_unless_open_topped(kit, is_free):
    game = convoy(*kit, terrain=WALLED_DOORS)
    game.run(move, "Carrier", answers=OUT | {"move": "stay"})
    assert (game["Riders"].where, freedoms(game)) == ("field", (is_free,) * 3)


@pytest.mark.parametrize(
    ("pace", "kind", "expected"),
    [
        (None, "heavy", 2),
        ("combat-speed", "heavy", 0),
        ("combat-speed", "assault", 2),
        ("cruising-speed", "assault", 0),
    ],
)
def test_transports_let_one_fire_from_each_fire_point_as_they_have_moved(pace, kind, expected):
    game = convoy(weapon=gun(type=kind))
    assert shots(has_moved(game, "Carrier", pace) if pace else game) == expected


@pytest.mark.parametrize("result", [SHAKEN, STUNNED])
def test_transports_that_are_shaken_or_stunned_let_nobody_fire(result):
    game = convoy()
    damage(game, "Carrier", result, "Foe")
    assert shots(game) == 0


def test_smoke_and_the_passengers_fire_exclude_each_other():
    game = convoy("smoke-launchers")
    game.run(take_shooting_phase, "Carrier", answers={"shoot": "smoke"})
    assert shots(game) == 0
    game = convoy("smoke-launchers")
    assert shots(game) == 2
    assert game.game.ask.instead_of_shooting(game["Carrier"], ()) == ()


def test_open_topped_lets_everyone_fire():
    assert shots(convoy("open-topped")) == 3


@pytest.mark.parametrize(("dice", "is_pinned"), [([4, 4], False), ([4, 5], True)])
def test_transport_destroyed_as_a_wreck_sets_down_its_passengers_to_test_for_pinning(dice, is_pinned):
    game = convoy(terrain=[])
    damage(game, "Carrier", WRECKED, "Foe", pinning=dice)
    assert (game["Riders"].where, len(game["Riders"].models)) == ("field", 3)
    assert ("gone-to-ground" in game["Riders"].statuses) == is_pinned


def test_transport_destroyed_with_no_way_out_kills_its_passengers():
    game = convoy(terrain=[*WALLED_DOORS, piece("rock", 20, 12.1, 40, 20)])
    damage(game, "Carrier", WRECKED, "Foe")
    assert game["Riders"].where == "gone"


@pytest.mark.parametrize(("kit", "left"), [((), 1), (("open-topped",), 2)])
def test_transport_destroyed_by_explosion_hits_each_passenger_at_s4_or_open_topped_s3(kit, left):
    game = convoy(*kit, terrain=[])
    damage(game, "Carrier", EXPLODES, "Foe", explosion=[1], wound=[3, 4, 5], pinning=[1, 2])
    assert len(game["Riders"].models) == left
    assert all(abs(x - 30) < 2 and abs(y - 10) < 2.5 for x, y, *_ in game.poses("Riders"))


def test_transport_destroyed_by_a_unit_lets_it_charge_the_passengers():
    game = convoy()
    game.run(shoot, "Foe", "Carrier", hit=[6], penetration=[6], damage=[5], pinning=[1, 2])
    assert charge_targets(game.game, game["Foe"]) == [game["Riders"]]

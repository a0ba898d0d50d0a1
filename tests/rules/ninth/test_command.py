"""Command points and the command re-roll."""

import pytest

from houserule.rules.ninth import rolls
from houserule.rules.ninth.command import roll_with_second_chance
from houserule.rules.ninth.profiles import Aura, Psyker
from houserule.rules.ninth.psychic import cast_once
from houserule.rules.ninth.shooting import shoot
from houserule.rules.ninth.turns import begin_phase
from tests.rules.ninth.skirmish import Skirmish, gun, rulebook, tank, trooper, unit
from tests.rules.ninth.volleys import REROLL, duel, topics, wounds

FLAMER = gun("Flamer", "auto-hit")


def points(skirmish):
    return [player.command_points for player in skirmish.state.players]


@pytest.mark.parametrize(("size", "cp"), [(500, 3), (501, 6), (1000, 6), (2000, 12), (3000, 18)])
def test_command_points_start_by_the_size_of_the_game_and_grow_in_ones_own_command_phase(size, cp):
    skirmish = Skirmish("ninth", unit("Ours", trooper(), points=size), unit("Theirs", trooper(), points=size - 20))
    (phase,) = [phase for phase in skirmish.game.ask.setup_phases(None, ()) if phase.name == "command-points"]
    skirmish.run(phase[2])
    skirmish.run(lambda game: game.ask.in_command_phase(0))
    assert points(skirmish) == [cp + 1, cp]


def test_command_points_buy_each_stratagem_once_a_phase():
    skirmish = duel(trooper(gun(shots=2)), trooper(), cp=3)
    skirmish.run(shoot, "Firers", answers=REROLL, hit=[1, 1, 3], wound=[1])
    assert points(skirmish) == [2, 3]
    skirmish.run(begin_phase)
    skirmish.run(shoot, "Firers", answers=REROLL, hit=[1, 1, 1])
    assert points(skirmish) == [1, 3]


@pytest.mark.parametrize(
    ("weapon", "dice", "left", "cp"),
    [
        (gun(), {"hit": [2, 3], "wound": [5], "save": [1, 1]}, 9, [0, 0]),
        (FLAMER, {"wound": [4, 5], "save": [1, 3]}, 10, [0, 0]),
        (gun("Flamer", "auto-hit", shots="D6"), {"shots": [1, 2], "wound": [1, 1]}, 10, [0, 1]),
        (gun("Flamer", "auto-hit", D="D6", AP=-4), {"wound": [5], "damage": [2, 1]}, 9, [0, 1]),
    ],
)
def test_command_re_roll_takes_one_roll_of_an_attack_again_and_the_second_stands(weapon, dice, left, cp):
    skirmish = duel(trooper(weapon), tank(Sv=3), cp=1)
    skirmish.run(shoot, "Firers", answers=REROLL, **dice)
    assert (wounds(skirmish), points(skirmish)) == ([left], cp)


def test_command_re_roll_takes_both_dice_to_cast_or_deny():
    skirmish = duel(trooper(psyker=Psyker()), trooper(psyker=Psyker()), cp=1)
    skirmish.run(cast_once, "Firers", answers=REROLL | {"cast": "cast"}, cast=[1, 3, 3, 3], deny=[5, 1, 3, 4])
    assert (wounds(skirmish), points(skirmish)) == ([1], [0, 0])


@pytest.mark.parametrize(("roll", "dice", "total"), [(rolls.ADVANCE, [1, 4], 4), (rolls.CHARGE, [6, 1, 2, 3], 5)])
def test_command_re_roll_takes_an_advance_or_a_whole_charge_again(roll, dice, total):
    def roll_it(game, firers):
        return roll_with_second_chance(game, roll, firers, lambda total: True, lambda odds, roll, total: 1.0)

    assert duel(trooper(), trooper(), cp=1).run(roll_it, "Firers", answers=REROLL, **{roll.name: dice}).total == total


@pytest.mark.parametrize(("rerolls", "to_hit", "dice"), [("all", 0, [2, 2]), ("ones", 0, [1, 2]), ("ones", -1, [1, 3])])
def test_command_re_roll_is_not_for_a_die_that_has_been_re_rolled(rerolls, to_hit, dice):
    skirmish = duel(trooper(gun(to_hit=to_hit), Aura("hit", rerolls)), trooper(), cp=1)
    skirmish.run(shoot, "Firers", answers=REROLL, hit=dice)
    assert topics(skirmish) == ["shoot"]


def test_command_re_roll_saves_a_firer_from_a_first_1_but_not_from_a_second():
    plasma = gun("Plasma", "overheat", shots=2)
    for kit, dice, left in (((), [1, 2, 2], [1]), ((Aura("hit"),), [1, 2, 1, 2], [])):
        skirmish = duel(trooper(plasma, *kit), trooper(), cp=1)
        skirmish.run(shoot, "Firers", answers=REROLL, hit=dice)
        assert wounds(skirmish, "Firers") == left


@pytest.mark.parametrize(
    ("switches", "cp", "dice"),
    [
        ({"settings": {"command-re-roll.cost": 0}}, 0, [1, 1]),
        ({"settings": {"command-re-roll.cost": 2}}, 1, [1]),
        ({"off": ["command-re-roll"]}, 1, [1]),
        ({"off": ["command-points"]}, 1, [1]),
    ],
)
def test_command_re_roll_heeds_its_cost_and_can_be_switched_off(switches, cp, dice):
    skirmish = duel(trooper(gun()), trooper(), rulebook("ninth", **switches), cp=cp)
    skirmish.run(shoot, "Firers", answers=REROLL, hit=dice)
    assert ("command-re-roll" in topics(skirmish)) == (len(dice) == 2)

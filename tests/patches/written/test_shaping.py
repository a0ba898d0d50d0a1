from fractions import Fraction as F

import pytest

from houserule.engine.rolls import Roll, naturals
from houserule.rules.ninth import rolls
from houserule.rules.ninth.shooting import shoot
from tests.patches.written.patching import chance, duel, mean, one_rule, patched
from tests.rules.ninth.skirmish import gun


def shaped(effect, roll, when=""):
    game = duel(one_rule(do=effect, **({"when": when} if when else {})))
    return game.game.shape(roll, game["Guards"])


@pytest.mark.parametrize(
    ("effect", "passes"),
    [
        ("+1 to breakout rolls", F(4, 6)),
        ("\u22122 to the breakout roll", F(1, 6)),
        ("re-roll failed breakout rolls", F(3, 4)),
        ("reroll 1s for breakout", F(1, 2) + F(1, 12)),
        ("re-roll breakout rolls of 1", F(1, 2) + F(1, 12)),
        ("re-roll successful breakout tests", F(1, 4)),
        (["re-roll failed breakout rolls", "re-roll ones for breakout"], F(3, 4)),
        ("breakout rolls are 2D6 keep the best", F(3, 4)),
        ("breakout rolls are 2D6, keep the worst", F(1, 4)),
        ("breakout rolls use D8", F(5, 8)),
        ("breakout rolls need 6+", F(1, 6)),
        ("breakout rolls are 4", 1),
        ("breakout rolls are 3", 0),
        ("breakout rolls pass automatically", 1),
        ("breakout rolls always fail", 0),
        (["-3 to breakout", "a natural 6 always passes on breakout rolls"], F(1, 6)),
        (["+3 to breakout", "1s always fail on breakout rolls"], F(5, 6)),
    ],
)
def test_a_test_on_a_four_is_reshaped(effect, passes):
    assert chance(shaped(effect, rolls.BREAKOUT.needing(4))) == passes


def test_the_best_dice_are_the_lowest_where_low_is_good():
    roll = rolls.BREAKOUT.but(needs=3, under=True)
    assert chance(shaped("breakout rolls are 2D6 keep best 1", roll)) == F(3, 4)
    assert chance(shaped("breakout rolls are 2D6 keep highest 1", roll)) == F(1, 4)


@pytest.mark.parametrize(
    ("effect", "average"),
    [("fixed at 6", 6), ("+2", 9), ("roll D6+6", F(19, 2)), ("roll 3D6 and keep the best two", F(1827, 216))],
)
def test_an_amount_is_reshaped(effect, average):
    assert mean(shaped(effect, rolls.CHARGE, when="charge roll")) == average


def test_dice_take_the_place_of_a_flat_amount():
    assert mean(shaped("charge rolls are D3", rolls.CHARGE.but(dice=0, modifier=2))) == 2


@pytest.mark.parametrize(
    ("effect", "shots"), [("shots +1", 15), ("+2 shots", 20), ("shots x2", 20), ("shots = 1", 5), ("shots halved", 5)]
)
def test_a_stat_is_changed_as_it_is_used(effect, shots):
    game = duel(one_rule(do=effect), gun(shots=2))
    game.run(shoot, "Guards", answers={"shoot": "shoot"}, hit=[1] * shots)
    assert game.game.fired["mine"]


def test_an_effect_against_a_unit_is_on_those_who_attack_it():
    needs = []
    for name in ("Guards", "Raiders"):
        game = duel(one_rule(unit="Raiders", do="-1 to hit rolls against it"))
        game.run(shoot, name, answers={"shoot": "shoot"}, hit=[1] * 5)
        needs.append(game.rolled("hit")[0].needs)
    assert needs == [4, 3]


def test_a_rules_own_numbers_are_settings():
    text = """
        [[rule]]
        id = "keen"
        text = "Charges are {bonus} longer."
        do = "+{bonus} to charge rolls"
        settings = { bonus = 1 }
    """
    for settings, average in (((), 8), ((("keen", "bonus", "-2"),), 5)):
        game = duel(rules := patched(text, settings=settings))
        assert mean(game.game.shape(rolls.CHARGE, game["Guards"])) == average
        assert rules.entries["keen"].rule.summary == f"Charges are {average - 7} longer."


def test_naturals_leave_out_the_dice_that_were_rolled_again():
    assert naturals(Roll("hit", "", 4, reroll="failures"), (1, 6, 3, 1, 5), 3) == [6, 1, 5]
    assert naturals(Roll("test", "", 7, dice=2, reroll="failures"), (1, 2, 6, 6, 4, 4), 2) == [12, 8]

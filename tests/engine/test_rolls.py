import pytest

from houserule.engine.dice import ScriptedDice
from houserule.engine.rolls import Roll

TEST = Roll("test", "rule", needs=4)
AMOUNT = Roll("test", "rule")


def throw(roll, *faces):
    dice = ScriptedDice(test=faces)
    result = dice.throw(roll, -1)
    assert dice.unused == {}
    return result


def tally(roll, count, *faces):
    dice = ScriptedDice(test=faces)
    result = dice.tally(roll, count, -1)
    assert dice.unused == {}
    return result


@pytest.mark.parametrize(
    ("changes", "faces", "passed"),
    [
        ({}, [4], True),
        ({}, [3], False),
        ({"under": True}, [4], True),
        ({"under": True}, [5], False),
        ({"modifier": 1}, [3], True),
        ({"modifier": 3, "cap": 1}, [2], False),
        ({"modifier": -3, "cap": 1}, [5], True),
        ({"modifier": 5, "always_fails": (1,)}, [1], False),
        ({"modifier": -5, "always_passes": (6,)}, [6], True),
        ({"reroll": "failures"}, [3, 4], True),
        ({"reroll": "failures"}, [3, 1], False),
        ({"reroll": "failures"}, [4], True),
        ({"reroll": "ones"}, [1, 6], True),
        ({"reroll": "ones"}, [2], False),
        ({"reroll": "passes"}, [6, 3], False),
        ({"reroll": "failures", "reroll_needs": 6}, [1, 5], False),
        ({"certain": True}, [], True),
        ({"certain": False}, [], False),
    ],
)
def test_one_die_is_judged_alike_alone_and_in_a_handful(changes, faces, passed):
    roll = TEST.but(**changes)
    assert throw(roll, *faces).passed is passed
    assert tally(roll, 1, *faces).passed == passed


@pytest.mark.parametrize(("keep", "total"), [(0, 10), (2, 9), (1, 6), (-2, 4), (-1, 1)])
def test_a_pool_keeps_its_highest_or_lowest(keep, total):
    assert throw(AMOUNT.but(dice=3, keep=keep), 3, 6, 1).total == total


def test_a_pool_is_rerolled_whole_and_every_face_is_shown():
    result = throw(TEST.but(dice=2, needs=7, under=True, reroll="failures"), 6, 5, 3, 4)
    assert (result.passed, result.total, result.faces) == (True, 7, (6, 5, 3, 4))


def test_each_kept_bonus_face_adds_a_die():
    assert throw(AMOUNT.but(dice=2, bonus=(6, 3), modifier=4), 6, 6, 1, 3).total == 6 + 6 + 1 + 3 + 4


def test_triggers_read_the_natural_after_rerolls_and_before_modifiers():
    roll = TEST.but(reroll="ones").plus(1).triggering(6, "rend").triggering(1, "jam")
    result = tally(roll, 4, 1, 5, 6, 1, 6, 2)
    assert (result.passed, result.triggers) == (3, ("rend", "rend"))


def test_a_tie_is_a_total_of_exactly_what_is_needed():
    roll = TEST.but(on_tie="glance", modifier=1)
    assert [throw(roll, face).triggers for face in (2, 3, 4)] == [(), ("glance",), ()]


def test_a_handful_of_pools_takes_each_in_turn():
    assert tally(TEST.but(dice=2, needs=7), 3, 3, 4, 1, 5, 6, 6).passed == 2

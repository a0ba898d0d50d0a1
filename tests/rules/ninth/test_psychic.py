"""Casting, denying, perils and Smite."""

import pytest

from houserule.engine.amounts import Amount
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.profiles import Power, Psyker
from houserule.rules.ninth.psychic import cast_all, cast_once, castings, psykers
from tests.rules.ninth.skirmish import Skirmish, piece, rulebook, trooper, unit
from tests.rules.ninth.volleys import topics, wounds

CAST = {"cast": "cast"}
BOLT = Power("Bolt", 7, 24, Amount(2))


def coven(psyker=None, denier=None, rules="ninth", W=4, **stated):
    caster = trooper(W=W, psyker=psyker or Psyker())
    ours = [unit("Seer", caster), unit("Witch", caster)]
    return Skirmish(rules, ours, unit("Targets", trooper(W=10, psyker=denier)), **stated)


def powers(skirmish, name="Seer"):
    return [(each.power.name, each.power.charge) for each in skirmish.run(castings, name)]


@pytest.mark.parametrize(("bonus", "dice", "left"), [(0, [3, 4], 8), (0, [3, 3], 10), (1, [3, 3], 8)])
def test_cast_needs_the_warp_charge_on_two_dice_with_bonuses(bonus, dice, left):
    skirmish = coven(Psyker(bonus=bonus, powers=(BOLT,)))
    skirmish.run(cast_once, "Seer", answers={"cast": "Bolt on Targets"}, cast=dice)
    assert wounds(skirmish) == [left]


def test_cast_is_once_a_turn_by_default():
    skirmish = coven(Psyker(powers=(BOLT,)))
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[1, 2])
    assert powers(skirmish) == []


def test_cast_tries_a_power_once_for_the_army_and_smite_once_for_each_psyker():
    skirmish = coven(Psyker(casts=3, powers=(BOLT,)))
    queue = skirmish.run(psykers)
    skirmish.run(cast_all, queue, answers=CAST, cast=[1, 2, 1, 2])
    assert (skirmish["Seer"].casts, queue) == (["Smite", "Bolt"], [skirmish["Witch"].id])
    assert powers(skirmish, "Witch") == [("Smite", 6)]


def test_cast_is_allowed_in_melee_and_after_an_advance_but_not_after_falling_back():
    skirmish = coven()
    skirmish.state.engage(skirmish["Seer"], [skirmish["Targets"]])
    skirmish.state.mark(skirmish["Seer"], st.ADVANCED)
    skirmish.state.mark(skirmish["Witch"], st.FELL_BACK)
    assert (powers(skirmish), powers(skirmish, "Witch")) == ([("Smite", 5)], [])


@pytest.mark.parametrize(("dice", "left"), [({"deny": [4, 4]}, 10), ({"deny": [3, 4], "mortal_wounds": [2]}, 8)])
def test_deny_must_beat_the_total_with_its_bonus(dice, left):
    skirmish = coven(Psyker(bonus=1), Psyker())
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[3, 3], **dice)
    assert wounds(skirmish) == [left]


def test_deny_is_not_spent_on_a_failure_and_is_once_a_turn_by_default():
    skirmish = coven(Psyker(casts=2, powers=(BOLT,)), Psyker())
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[1, 2])
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[3, 4], deny=[6, 6])
    skirmish.run(cast_once, "Witch", answers=CAST, cast=[3, 4], mortal_wounds=[1])
    assert wounds(skirmish) == [9]


@pytest.mark.parametrize(("gap", "dice"), [(24, {"deny": [1, 2]}), (24.1, {})])
def test_deny_reaches_24_inches(gap, dice):
    skirmish = coven(Psyker(powers=(BOLT._replace(range=30),)), Psyker(), range=gap)
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[3, 4], **dice)
    assert ("deny" in topics(skirmish)) == bool(dice)


@pytest.mark.parametrize(("cast", "amounts", "left"), [([1, 1], [2], 10), ([6, 6], [2, 5], 5)])
def test_perils_hurt_the_psyker_on_a_natural_double_1_or_6_and_the_power_stands(cast, amounts, left):
    skirmish = coven(Psyker(bonus=1))
    skirmish.run(cast_once, "Seer", answers=CAST, cast=cast, mortal_wounds=amounts)
    assert (wounds(skirmish, "Seer"), wounds(skirmish)) == ([2], [left])


def test_perils_that_kill_stop_the_power_and_hurt_units_within_6_inches():
    skirmish = coven(W=3, terrain=[]).place("Seer", 10, 10).place("Witch", 16.9, 10).place("Targets", 10, 17.1)
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[6, 6], mortal_wounds=[3, 2])
    assert [wounds(skirmish, name) for name in ("Seer", "Witch", "Targets")] == [[], [1], [10]]


def test_perils_and_deny_switched_off_leave_the_power_alone():
    skirmish = coven(denier=Psyker(), rules=rulebook("ninth", off=["perils", "deny"]))
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[6, 6], mortal_wounds=[6])
    assert (wounds(skirmish, "Seer"), wounds(skirmish)) == ([4], [4])


def test_perils_can_be_escaped_by_a_command_re_roll_of_both_dice():
    skirmish = coven(cp=1)
    answers = CAST | {"command-re-roll": "command-re-roll"}
    skirmish.run(cast_once, "Seer", answers=answers, cast=[6, 6, 2, 3], mortal_wounds=[1])
    assert (wounds(skirmish, "Seer"), wounds(skirmish)) == ([4], [9])


def test_smite_is_harder_for_each_try_in_the_phase_even_a_failed_one():
    skirmish = coven()
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[2, 2])
    assert powers(skirmish, "Witch") == [("Smite", 6)]
    skirmish.run(psykers)
    assert powers(skirmish, "Witch") == [("Smite", 5)]


@pytest.mark.parametrize(
    ("bonus", "settings", "most"), [(0, {}, 3), (1, {}, 6), (0, {"smite.die": 4}, 4), (1, {"smite.great-die": 8}, 8)]
)
def test_smite_does_d3_or_d6_on_a_total_of_11(bonus, settings, most):
    skirmish = coven(Psyker(bonus=bonus), rules=rulebook("ninth", settings=settings))
    skirmish.run(cast_once, "Seer", answers=CAST, cast=[5, 5], mortal_wounds=[most])
    assert wounds(skirmish) == [10 - most]


@pytest.mark.parametrize(
    ("terrain", "y", "struck"),
    [
        ([], 28.9, ["Near"]),
        ([piece("building", 12, 5, 14, 15)], 28.9, ["Far"]),
        ([piece("building", 12, 5, 14, 15)], 29.1, []),
    ],
)
def test_smite_strikes_the_nearest_visible_enemy_within_18_inches(terrain, y, struck):
    theirs = [unit("Far", trooper()), unit("Near", trooper())]
    skirmish = Skirmish("ninth", unit("Seer", trooper(psyker=Psyker())), theirs, terrain)
    skirmish.place("Seer", 10, 10).place("Near", 18, 10).place("Far", 10, y)
    assert [each.target.name for each in skirmish.run(castings, "Seer")] == struck


def test_smite_leaves_the_caster_to_choose_between_the_equally_near():
    skirmish = Skirmish("ninth", unit("Seer", trooper(psyker=Psyker())), [unit("A", trooper()), unit("B", trooper())])
    assert [each.target.name for each in skirmish.run(castings, "Seer")] == ["A", "B"]


def test_smite_switched_off_leaves_other_powers():
    assert powers(coven(Psyker(powers=(BOLT,)), rules=rulebook("ninth", off=["smite"]))) == [("Bolt", 7)]

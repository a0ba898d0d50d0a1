from pathlib import Path

import pytest

import houserule
from houserule.bots import new_bot
from houserule.odds.calculator import Calculator
from houserule.rules.fifth import statuses
from houserule.rules.fifth.advice import weigh_charge
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.shooting import shoot
from tests.rules.fifth.skirmish import Skirmish, gun, trooper, unit

OVERWATCH = str(Path(__file__).parents[2] / "examples" / "overwatch.py")


def facing(weapon=None, *, rules=OVERWATCH, gap=4, BS=4, chargers=3):
    """Two squads of ours, each within a charge of two of theirs who have guns."""
    ours = [unit(name, [trooper()] * chargers, points=10 * chargers) for name in ("Mob", "Horde")]
    skirmish = Skirmish(rules, ours, unit("Guard", [trooper(weapon or gun(), BS=BS)] * 2), terrain=[])
    return skirmish.place("Guard", 30, 24).place("Mob", 30, 23 - gap).place("Horde", 30, 25 + gap)


@pytest.mark.parametrize("skill", [2, 4, 7])
def test_a_charged_squad_first_shoots_and_hits_only_on_a_six(skill):
    skirmish = facing(BS=skill)
    skirmish.run(charge, "Mob", "Guard", hit=[5, 6], wound=[4])
    assert (len(skirmish["Mob"].models), skirmish["Mob"].is_locked) == (2, True)
    assert skirmish["Mob"].losses == 0


def test_the_base_has_none():
    skirmish = facing(rules="fifth")
    skirmish.run(charge, "Mob", "Guard")
    assert len(skirmish["Mob"].models) == 3


def test_chargers_who_are_shot_down_never_arrive_and_the_next_meet_no_fire():
    skirmish = facing(chargers=2)
    skirmish.run(charge, "Mob", "Guard", hit=[6, 6], wound=[4, 4])
    assert not skirmish["Guard"].is_locked
    skirmish.run(charge, "Horde", "Guard")
    assert skirmish["Guard"].foes == [skirmish["Horde"]]


@pytest.mark.parametrize("quality", ["blast", "template"])
def test_markers_do_not_fire(quality):
    skirmish = facing(gun("Launcher", quality))
    skirmish.run(charge, "Mob", "Guard")
    assert len(skirmish["Mob"].models) == 3


def test_a_squad_that_has_gone_to_ground_does_not_fire():
    skirmish = facing()
    skirmish.state.mark(skirmish["Guard"], statuses.GONE_TO_GROUND)
    skirmish.run(charge, "Mob", "Guard")
    assert not skirmish.events("attacked")


def test_other_shooting_is_as_it_was():
    skirmish = facing()
    skirmish.run(shoot, "Guard", "Mob", hit=[3, 2], wound=[1])
    assert skirmish.rolled("hit")[0].needs == 3


def test_the_bot_fires_weapons_that_would_forbid_it_a_charge():
    skirmish = facing(gun(type="rapid-fire"))
    answers = {"weapons": new_bot("standard", 0, 1).decide}
    skirmish.run(charge, "Mob", "Guard", answers=answers, hit=[1, 2, 3, 4])


def test_the_bot_counts_the_overwatch_against_a_charge():
    def risk(rules):
        skirmish = facing(gun(shots=3), rules=rules)
        return weigh_charge(skirmish.game, Calculator(), skirmish["Mob"], skirmish["Guard"]).risks

    # Six shots hit on a 6, and wound on a 4+ models of 10 points that have no save.
    assert (risk(OVERWATCH), risk("fifth")) == (pytest.approx(6 / 6 / 2 * 10), 0)


@pytest.mark.slow
def test_whole_games_have_volleys():
    result = houserule.playtest(OVERWATCH, armies=["horde", "gunline"], tables="open", games=4, jobs=1)
    assert not result.failures
    assert result.metrics["overwatch_volleys"].rules.value > 0

"""The odds that a player sees over a target."""

from math import comb, inf

import pytest

from houserule.club.chances import chances_of
from houserule.engine.dice import SeededDice
from houserule.engine.game import Game
from houserule.engine.guide import guide_to
from tests.rules.fifth import skirmish as fifth
from tests.rules.ninth import skirmish as ninth


def facing_off(rules, ours, theirs, topic="shoot", gap=10):
    """A bare table, at our first choice on the topic. Our line of models stands `gap` inches from theirs."""
    game = Game(fifth.rulebook(*rules), fifth.setup_of(ours, theirs, mission=None)).begin()
    while not (game.state.turn and game.decision.topic == topic and game.decision.owner == 0):
        if game.state.turn:
            for side, unit in enumerate(game.state.units):
                for index, body in enumerate(unit.ids):
                    game.state.space.table.put(body, (20 + 1.5 * index, 15 + side * (gap + 1), 0.0, 90))
        game.boundary  # noqa: B018
        game.answer(game.decision.default)
    return game


def mean(odds):
    return sum(models * chance for models, chance in odds["slain"])


def riflemen(game, *qualities, **weapon):
    return game.unit("Riflemen", [game.trooper(game.gun("Rifle", *qualities, range=72, **weapon))] * 6)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "game"), [("fifth", fifth), ("ninth", ninth), ("sametime", ninth)])
def test_six_shots_that_hit_on_3_and_wound_on_4_kill_two(rules, game):
    battle = facing_off([rules], riflemen(game), game.unit("Mob", [game.trooper()] * 10))
    odds = chances_of(battle, 1, inf)
    assert mean(odds) == pytest.approx(2, abs=0.1)
    for slain, chance in odds["slain"]:
        assert chance == pytest.approx(comb(6, slain) * 2 ** (6 - slain) / 3**6, abs=0.05)
    assert odds["words"][0].endswith("of 10, on average")


def test_a_save_of_3_leaves_a_third_of_that():
    battle = facing_off(["fifth"], riflemen(fifth), fifth.unit("Mob", [fifth.trooper(Sv=3)] * 10))
    assert mean(chances_of(battle, 1, inf)) == pytest.approx(2 / 3, abs=0.07)


def test_the_odds_do_not_depend_on_the_games_dice_and_leave_them_alone():
    battle = facing_off(["fifth"], riflemen(fifth), fifth.unit("Mob", [fifth.trooper()] * 10))
    twin, other = battle.copy(), battle.copy()
    other.dice = SeededDice(99)
    assert chances_of(battle, 1, 0) == chances_of(other, 1, 0)
    battle.answer(1)
    twin.answer(1)
    assert battle.digest == twin.digest


def test_holding_fire_has_no_odds():
    battle = facing_off(["fifth"], riflemen(fifth), fifth.unit("Mob", [fifth.trooper()] * 10))
    assert chances_of(battle, 0) == {"words": [], "slain": [], "trials": 0}


def test_a_charge_that_needs_a_7_reaches_21_times_in_36():
    battle = facing_off(["ninth"], riflemen(ninth), ninth.unit("Mob", [ninth.trooper()] * 10), "charge", gap=7.5)
    assert chances_of(battle, 1, inf)["words"] == ["The charge reaches: about 60%"]


def test_a_tank_whose_gun_points_the_other_way_is_told_so():
    tank = fifth.unit("Tank", fifth.vehicle(fifth.gun("Tail gun", range=72, arc=45, bearing=180)))
    battle = facing_off(["fifth"], tank, fifth.unit("Mob", [fifth.trooper()] * 3))
    assert chances_of(battle, 1, 0)["words"] == ["As it stands, it has nothing that can harm this target"]
    guide = guide_to(battle)
    assert [guide.is_futile(battle.decision, option) for option in battle.decision.options] == [False, True]
    assert guide.is_routine(battle.decision)


def test_one_whose_gun_bears_is_asked_for_its_target():
    tank = fifth.unit("Tank", fifth.vehicle(fifth.gun("Bow gun", range=72, arc=45)))
    battle = facing_off(["fifth"], tank, fifth.unit("Mob", [fifth.trooper()] * 3))
    assert not guide_to(battle).is_routine(battle.decision)

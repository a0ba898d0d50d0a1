"""Assault, Meeting, and an army's breaking."""

from dataclasses import replace

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.engine.game import Game
from houserule.rules.firefight.statuses import LYING_DOWN
from tests.rules.firefight.platoons import Skirmish, new_game, squad


def until(game, topic):
    """Answers with the last option until a decision is on this topic."""
    while game.decision.topic != topic:
        game.answer(len(game.decision.options) - 1)
    return game.decision


@pytest.mark.parametrize(("mission", "depths"), [("assault", (12, 18)), ("meeting", (12, 12))])
def test_each_side_deploys_within_its_depth(mission, depths):
    game = new_game([squad(1)], [squad(1)], mission=mission).begin()
    for _ in range(2):
        side = until(game, "place").owner
        front, past = (48 - inches if side else inches for inches in (depths[side] - 0.5, depths[side] - 0.4))
        with pytest.raises(IllegalAnswer, match="outside the area"):
            game.answer([[(36, past, 0, 90)]])
        game.answer([[(36, front, 0, 90)]])
    assert len(game.state.ground.objectives) == (2 if mission == "assault" else 4)


def test_the_defender_places_objectives_six_to_twelve_inches_from_his_edge_and_apart():
    game = new_game([squad()], [squad()], mission="assault").begin()
    game.answer([[(20, 42, 0, 0)]])
    for x, y, why in ((50, 42.1, '6" to 12"'), (50, 35.9, '6" to 12"'), (40, 40, '24" apart')):
        with pytest.raises(IllegalAnswer, match=why):
            game.answer([[(x, y, 0, 0)]])
    game.answer([[(50, 36, 0, 0)]])
    assert game.state.ground.objectives == [(20, 42), (50, 36)]


def test_the_defender_may_start_lying_down_and_the_attacker_goes_first():
    game = new_game([squad(1)], [squad(1)], mission="assault").begin()
    assert (until(game, "move").owner, game.state.attacker, game.state.first) == (0, 0, 0)
    assert [set(unit.models[0].statuses) for unit in game.state.units] == [set(), {LYING_DOWN}]


@pytest.mark.parametrize("mission", ["assault", "meeting"])
@pytest.mark.parametrize(("ours", "theirs", "wins"), [(6, 6.1, True), (6.1, 7, False), (1, 6, False)])
def test_an_objective_is_taken_by_starting_a_turn_within_six_inches_unopposed(mission, ours, theirs, wins):
    field = Skirmish(squad(1), squad(1), mission=mission)
    field.stand(field.ours, 24, 40 - ours - 0.5)
    field.stand(field.theirs, 24, 40 + theirs + 0.5)
    assert not field.play("recovery").play("start").state.is_over
    assert field.play("recovery").play("start").state.winner == (0 if wins else None)


def test_the_defender_wins_at_the_start_of_his_tenth_turn():
    field = Skirmish(mission="assault")
    field.state.turn = 9
    for _ in range(2):
        assert not field.play("recovery").play("start").state.is_over
    field.play("recovery").play("start")
    assert (field.state.turn, field.state.active, field.state.winner) == (10, 1, 1)


@pytest.mark.parametrize(("hit", "off", "winner"), [(6, [], 0), (1, [], None), (6, ["meeting-victory"], None)])
def test_meeting_is_decided_on_losses_after_ten_turns(hit, off, winner):
    field = Skirmish(squad(1, "Slow gun"), off=off)
    field.state.turn = 10
    field.play("shooting", "fire", hit=[hit], nerve=[6] * (hit == 6))
    assert not field.play("recovery").state.is_over
    assert (field.play("recovery").state.is_over, field.state.winner) == (True, winner)


@pytest.mark.parametrize(("slain", "winner"), [(2, None), (3, 0)])
def test_an_army_breaks_at_half_of_its_points(slain, winner):
    field = Skirmish(squad(slain, "Slow gun"), squad(6), off=[])
    assert field.play("shooting", "fire", hit=[6] * slain, nerve=[1]).state.winner == winner


def test_a_unit_with_nowhere_to_keep_its_distance_is_still_deployed():
    usual = new_game([squad()] * 4, [squad()] * 4, settings={"battlefield.keep-off": 6, "scenarios.objectives-to": 6})
    game = Game(usual.rules, replace(usual.setup, table={"name": "tiny", "width": 12, "depth": 12}))
    game.rules.system.check(game.rules, game.setup)
    game.begin()
    while not game.state.turn:
        game.answer(game.decision.default)
    assert [unit.where for unit in game.state.units] == ["field"] * 8
    assert game.rules.system.faults(game) == []

"""Positions in `forgotten` with one plainly right answer, which is never the default."""

from math import dist
from pathlib import Path

import pytest

from houserule.bots import new_bot
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.forgotten.actions import Forethought, act_together
from houserule.rules.forgotten.activation import activate
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import DOWN
from houserule.table.station import BASE_RADIUS, sketch
from tests.rules.forgotten.drill import EAST, GRENADE, KNIFE, RIFLE, WEST, Drill, armies, piece, rulebook, team, trooper

BOT = new_bot("standard", 0, 0)
GUNNER = trooper(Weapon("Gun", "gun", 5, 24, 2))


def choice(drill, step, topic):
    """Its first answer on a topic. Every die shows a 10 for activation and a 1 for anything else."""
    drill.game.dice.faces = lambda roll, unit, sides, count: [10 if roll == "activation" else 1] * count
    decision = next(step)
    while decision.topic != topic:
        decision = step.send(BOT.decide(decision))
    return decision.options[BOT.decide(decision)]


def move(drill):
    """The place that our first model makes for, and its pace."""
    option = choice(drill, act_together(drill.game, drill.models[:1], False), "move")
    return Forethought(drill.game, drill.models[0], False, []).plan.moves[option.value]


def test_a_model_steps_away_from_friends_when_a_grenade_threatens_and_not_otherwise():
    def gap(*kit):
        ours, at = [team("One", GUNNER), team("Two", GUNNER, GUNNER)], [(10, 12), (10, 13), (10, 11)]
        drill = Drill(ours, trooper(*kit, cqc=3), [*[(x, y, EAST) for x, y in at], (16, 12, WEST)])
        return min(dist(move(drill)[0].pose[:2], friend) for friend in at[1:])

    assert gap(KNIFE, GRENADE._replace(attack=10)) > GRENADE.blast + BASE_RADIUS > gap(KNIFE)


def test_in_the_first_turn_a_model_does_not_sprint_into_the_open_before_guns():
    at = [(4, 12, EAST), (34, 11, WEST), (34, 13, WEST)]
    drill = Drill(trooper(), team("Guards", GUNNER, GUNNER), at, mission="seize", objective=[{"at": [20, 12]}])
    place, pace = move(drill)
    assert (pace != "sprint", place.pose[0] > 4) == (True, True)


def test_in_the_last_turn_it_does_sprint_at_guns_for_the_objective():
    at = [(9, 12, EAST), (28, 11, WEST), (28, 13, WEST)]
    drill = Drill(GUNNER, team("Guards", GUNNER, GUNNER), at, mission="seize", objective=[{"at": [20, 12]}])
    drill.state.turn = 8
    assert dist(move(drill)[0].pose[:2], (20, 12)) <= 3 + 2 * BASE_RADIUS


def deployed(*teams, **plan):
    """Where our teams' first models are set down."""
    zones = [{"from": [0, 0], "to": [4, 24]}, {"from": [44, 0], "to": [48, 24]}]
    setup = Setup(armies(list(teams), trooper()), 0, sketch(width=48, depth=24, zone=zones, **plan), "seize")
    game = Game(rulebook(), setup).begin()
    for _ in teams:
        game.answer(BOT.decide(game.decision))
    return [game.state.station.pose(each.models[0].id)[:2] for each in game.state.teams[: len(teams)]]


def test_a_team_deploys_by_the_only_door():
    [(_, y)] = deployed(team("One"), piece=[piece("bulkhead", 6, 0, 7, 20)], objective=[{"at": [24, 12]}])
    assert y > 18


def test_two_teams_do_not_deploy_in_one_heap():
    assert dist(*deployed(team("One"), team("Two"), objective=[{"at": [24, 12]}])) > 4


def test_a_model_goes_round_a_wall_for_the_objective():
    plan = {"piece": [piece("bulkhead", 12, 0, 13, 18)], "objective": [{"at": [18, 8]}]}
    drill = Drill(trooper(), trooper(), [(10, 8, EAST), (46, 2, WEST)], mission="seize", **plan)
    assert move(drill)[0].pose[1] > 13


def test_a_guard_holds_for_an_enemy_who_must_come_round_the_corner():
    plan = {"piece": [piece("bulkhead", 14, 0, 15, 21)], "objective": [{"at": [8, 8]}]}
    drill = Drill(trooper(), trooper(), [(8, 8, 45), (17, 12, WEST)], mission="seize", **plan)
    assert choice(drill, activate(drill.game, drill.queue), "order").kind == "hold"


@pytest.mark.parametrize(("leader", "order"), [(0, "hold"), (1, "act")])
def test_the_side_that_is_ahead_lies_in_wait_and_the_one_that_is_behind_goes_hunting(leader, order):
    walls = [piece("bulkhead", 14, 0, 15, 21)]
    drill = Drill(trooper(), trooper(), [(8, 8, EAST), (17, 12, WEST)], mission="eliminate", piece=walls)
    drill.state.awards[leader] = 20
    assert choice(drill, activate(drill.game, drill.queue), "order").kind == order


def test_a_holder_interrupts_an_enemy_in_the_open():
    drill = Drill(trooper(), trooper(), [(10, 12, EAST), (16, 12, WEST)])
    drill.hold(1)
    assert choice(drill, act_together(drill.game, drill.models[:1], False), "reaction").kind == "interrupt"


def attack(drill):
    step = act_together(drill.game, drill.models[:1], False)
    next(step)
    decision = step.send(0)
    return decision.options[BOT.decide(decision)].value


def test_a_grenade_is_thrown_at_a_huddle_but_not_at_one_with_friends_in_it():
    huddle, thrower = [(17, 12, WEST), (17, 13, WEST), (17, 11, WEST)], team("One", trooper(RIFLE, GRENADE))
    three = team("Three", trooper(), trooper(), trooper())
    assert attack(Drill(thrower, three, [(10, 12, EAST), *huddle])).way == "grenade"
    mixed = Drill([thrower, team("Two", trooper(), trooper())], trooper(), [(10, 12, EAST), *huddle[::-1]])
    assert attack(mixed).way != "grenade"


def test_a_model_shoots_the_enemy_who_is_up_before_a_nearer_one_who_is_down():
    drill = Drill(GUNNER, team("Pair", trooper(), trooper()), [(10, 12, EAST), (14, 12, WEST), (15, 14, WEST)])
    drill.models[1].harm = DOWN
    assert attack(drill).target is drill.models[2]


def test_claws_close_in_rather_than_stand_under_fire():
    drill = Drill(trooper(KNIFE, cqc=3), GUNNER, [(10, 12, EAST), (18, 12, WEST)])
    assert move(drill)[0].nearest_enemy <= 1


DEADLY_MELEE = Path(__file__).parents[3] / "benchmarks" / "trials" / "forgotten-deadly-melee.toml"


@pytest.mark.parametrize(("rules", "closes"), [("forgotten", False), (DEADLY_MELEE, True)])
def test_a_rifleman_with_a_blunt_knife_closes_in_only_if_that_is_made_deadly(rules, closes):
    ours = trooper(RIFLE, KNIFE._replace(attack=2), cqc=3)
    drill = Drill(ours, trooper(cqc=9), [(10, 12, EAST), (15, 12, WEST)], rules=rules)
    assert (move(drill)[0].nearest_enemy <= 1) == closes

"""Whole games: missions, switches, pictures and what the standard bot makes of a position."""

from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from houserule.bots import new_bot
from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.forgotten import turns
from houserule.rules.forgotten.actions import act_together
from houserule.rules.forgotten.activation import activate
from houserule.rules.forgotten.events import ModelAttacked
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.ruleset import RULE_SET, RULES
from houserule.rules.forgotten.state import DOWN, HOLDING, OUT
from houserule.table.station import sketch
from tests.rules.forgotten.drill import EAST, WEST, Drill, armies, duel, piece, rulebook, team, trooper

SYSTEM = RULE_SET.system
FORCES = [SYSTEM.read_army(name, RULE_SET.qualities) for name in SYSTEM.armies()]
AUTHORS = """activation last-side held-action coherence vision-arc visibility stealth light-sources spirit-vision paces
climbing dropping jumping shooting cover aimed-fire blind-fire grenades shock"""


def play(rules, seed):
    maps = SYSTEM.tables(rules)
    forces = FORCES[seed % 4], FORCES[(seed + 1) % 4]
    setup = Setup(forces, seed, SYSTEM.read_table(maps[seed % len(maps)]), SYSTEM.missions(rules)[seed % 2])
    game, bots = Game(rules, setup).begin(), [new_bot(name, seed, 0) for name in ("standard", "random")]
    while game.decision:
        assert SYSTEM.faults(game) == []
        game.answer(bots[game.decision.owner].decide(game.decision))
    return game


def test_only_the_authors_rules_are_called_his():
    assert {rule for rule, entry in rulebook().entries.items() if entry.origin == "author"} == set(AUTHORS.split())


@pytest.mark.slow(but="paces")
@pytest.mark.parametrize("rule", [rule for rule in RULES if not rule.essential], ids=lambda rule: rule.id)
def test_a_game_can_be_played_without(rule):
    game = play(rulebook(off=[rule.id]), RULES.index(rule))
    assert game.state.is_over
    assert rule.id not in game.fired


@pytest.mark.slow(but="missions-least")
@pytest.mark.parametrize("end", [0, -1], ids=["least", "most"])
@pytest.mark.parametrize("rule", [rule for rule in RULES if rule().settings], ids=lambda rule: rule.id)
def test_a_game_can_be_played_with_extreme_settings(rule, end):
    def values(kind):
        return (False, True) if kind is bool else get_args(kind) if get_origin(kind) is Literal else get_args(kind)[1]

    kinds = get_type_hints(rule, include_extras=True)
    settings = {f"{rule.id}.{name}": values(kinds[name.replace("-", "_")])[end] for name in rule().settings}
    assert play(rulebook(settings=settings), RULES.index(rule)).state.is_over


def finish(drill, turn=8):
    drill.state.turn, drill.queue[:] = turn, []
    drill.play(turns.step(drill.game))
    return drill.state.is_over, drill.state.winner


def contest(*xs, mission="seize"):
    pair = team("Pair", trooper(), trooper())
    return Drill(pair, pair, [(x, 12, EAST) for x in xs], mission=mission, objective=[{"at": [20, 12]}])


def test_the_attacker_must_outnumber_the_defender_at_the_objective_after_turn_8():
    assert finish(contest(17, 19, 21, 30), turn=7) == (False, None)
    assert finish(contest(17, 19, 21, 30)) == (True, 0)
    assert finish(contest(16, 19, 21, 30)) == (True, 1)
    assert contest(17, 19, 21, 30).state.attacker == 0


def test_the_downed_hold_nothing_and_count_half_in_the_toll():
    for mission, scores in (("seize", (1, 1)), ("eliminate", (0, 5))):
        drill = contest(17, 19, 21, 30, mission=mission)
        drill.models[0].harm = DOWN
        assert (finish(drill), drill.game.events[-1].scores) == ((True, 1), scores)
    assert finish(contest(17, 19, 21, 30, mission="eliminate")) == (True, None)


def test_a_side_that_is_wiped_out_loses_at_once():
    drill = duel(10)
    drill.activate("act", "stay", "fire", activation=[5], hit=[9], damage=[9])
    assert (drill.models[1].harm, drill.queue) == (OUT, [])
    assert finish(drill, turn=1) == (True, 0)


def test_the_higher_roll_has_the_initiative():
    drill = duel(10)
    drill.state.agenda.phase, drill.state.agenda.queue = "", None
    drill.play(turns.step(drill.game), initiative=[4, 4, 2, 3])
    assert (drill.state.turn, drill.state.initiative) == (2, 1)


def test_a_force_too_large_for_its_zone_and_a_map_with_nothing_to_seize_are_refused():
    zones = [{"from": [0, 0], "to": [2, 2]}, {"from": [20, 20], "to": [22, 22]}]
    with pytest.raises(HouseruleError, match="holds 4"):
        SYSTEM.check(rulebook(), Setup((FORCES[0], FORCES[1]), 0, sketch(zone=zones), "eliminate"))
    with pytest.raises(HouseruleError, match="no objective"):
        SYSTEM.check(rulebook(), Setup(armies(trooper(), trooper()), 0, {**sketch(), "objectives": []}, "seize"))


def test_the_scene_shows_arcs_light_and_height():
    plan = {"piece": [piece("gantry", 0, 0, 4, 4, height=3)], "lamp": [{"at": [9, 9], "radius": 2}], "light": "dark"}
    scene = SYSTEM.scene(Drill(trooper(), trooper(), [(2, 2, 45, 3), (20, 2, WEST)], **plan).game)
    assert (scene.light, [token.z for token in scene.tokens]) == ("dark", [3, 0])
    assert [shape.kind for shape in scene.shapes].count("light") == 1
    assert [(arc.kind, arc.facing, arc.width) for arc in scene.arcs] == [
        ("vision", 45, 180),
        ("vision", WEST, 180),
    ]


def let_the_bot(drill, step):
    """Every die shows a 10 for activation and a 1 for anything else. Gives the attacks that it made."""
    game, bot, answer = drill.game, new_bot("standard", 0, 0), None
    game.dice.faces = lambda roll, unit, sides, count: [10 if roll == "activation" else 1] * count
    try:
        while True:
            game.is_live = True
            decision = step.send(answer)
            game.is_live = False
            answer = bot.decide(decision)
    except StopIteration:
        return [event.way for event in game.events if isinstance(event, ModelAttacked)]


def test_the_bot_turns_to_face_a_threat_and_shoots_it():
    drill = Drill(trooper(), trooper(), [(10, 12, WEST), (16, 12, WEST)])
    assert let_the_bot(drill, act_together(drill.game, drill.models[:1], False))
    assert drill.detects(0, 1)


@pytest.mark.parametrize(("cqc", "shoot", "charges"), [(2, 9, True), (9, 3, False)])
def test_the_bot_weighs_shooting_against_close_quarters(cqc, shoot, charges):
    fighter = trooper(Weapon("Gun", "gun", 5, 24, 2), Weapon("Claws", "melee", 8), cqc=cqc, shoot=shoot)
    drill = duel(5, fighter)
    assert let_the_bot(drill, act_together(drill.game, drill.models[:1], False)) == [
        "close-quarters" if charges else "fire"
    ]


def test_the_bot_holds_the_objective_against_an_enemy_who_must_come_round_a_corner():
    plan = {"piece": [piece("bulkhead", 14, 0, 15, 21)], "objective": [{"at": [8, 8]}]}
    drill = Drill(trooper(), trooper(), [(8, 8, 45), (17, 12, WEST)], mission="seize", **plan)
    let_the_bot(drill, activate(drill.game, drill.queue))
    assert HOLDING in drill.models[0].statuses

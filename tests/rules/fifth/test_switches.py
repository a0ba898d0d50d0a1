"""Whatever a user may switch off or set, a game is played to its end or refused before it starts."""

from contextlib import suppress
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from houserule.bots import new_bot
from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.rules.fifth.ruleset import RULES
from tests.rules.fifth.skirmish import gun, piece, rulebook, setup_of, trooper, unit, vehicle

ARMY = [
    unit("Hero", trooper("independent-character", "bike", gun(), W=2), role="hq"),
    unit("Squad", [trooper("infiltrate", gun(range=48))] * 3, rides_in="Ride"),
    unit("Ride", vehicle("tank", "scouts", gun("Shell", "blast", range=48, S=8), carries=5), role="transport"),
    unit("Jumpers", [trooper("jump-infantry", gun())] * 2, role="fast"),
]
TERRAIN = [piece("wood", 10, 5, 25, 20), piece("swamp", 40, 25, 60, 40), piece("rock", 33, 20, 38, 26)]
TOPICS = ("unit_types", "reserves", "victory", "turns", "zones", "deployment", "objectives", "arrivals", "deep_strike")
OURS = [rule for rule in RULES if rule.__module__.endswith((*TOPICS, "movement", "walking"))]


def extremes(rule, end):
    """All of a rule's settings at their least (0) or their most (-1)."""
    kinds = get_type_hints(rule, include_extras=True)

    def values(kind):
        return (False, True) if kind is bool else get_args(kind) if get_origin(kind) is Literal else get_args(kind)[1]

    return {f"{rule.id}.{name}": values(kinds[name.replace("-", "_")])[end] for name in rule().settings}


def play(rules, seed):
    game = Game(rules, setup_of(ARMY, ARMY, TERRAIN, seed=seed)).begin()
    return game.play([new_bot(name, seed, seat) for seat, name in enumerate(("standard", "random"))])


@pytest.mark.slow(but="jetbikes")
@pytest.mark.parametrize("rule", [rule for rule in OURS if not rule.essential], ids=lambda rule: rule.id)
def test_a_game_can_be_played_without(rule):
    game = play(rulebook("fifth", off=[rule.id]), OURS.index(rule))
    assert game.state.is_over
    assert not game.rules.system.faults(game)
    assert rule.id not in game.fired


@pytest.mark.slow(but="pitched-battle-most")
@pytest.mark.parametrize("end", [0, -1], ids=["least", "most"])
@pytest.mark.parametrize("rule", [rule for rule in OURS if rule().settings], ids=lambda rule: rule.id)
def test_a_game_with_extreme_settings_is_played_out_or_refused(rule, end):
    rules, is_playable = rulebook("fifth", on=[rule.id], settings=extremes(rule, end)), False
    with suppress(HouseruleError):
        rules.system.check(rules, setup_of(ARMY, ARMY, TERRAIN))
        is_playable = True
    assert is_playable == (
        end == 0 or rule.id not in ("pitched-battle", "spearhead", "seize-ground", "capture-and-control")
    )
    if is_playable:
        game = play(rules, OURS.index(rule))
        assert game.state.is_over
        assert not rules.system.faults(game)


@pytest.mark.parametrize(
    ("switches", "cause"),
    [
        ({"off": ["scoring", "kill-points"]}, "every mission is switched off"),
        ({"off": ["pitched-battle", "spearhead", "dawn-of-war"]}, "every deployment is switched off"),
        ({"settings": {"game-length.most-turns": 4}}, "least-turns is 5, so most-turns cannot be 4"),
        ({"settings": {"seize-ground.from-edge": 25}}, "seize-ground: .* no room for an objective"),
        ({"settings": {"capture-and-control.apart": 90}}, "capture-and-control: .* no room for objectives"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(switches, cause):
    rules = rulebook("fifth", **switches)
    with pytest.raises(HouseruleError, match=cause):
        rules.system.check(rules, setup_of(ARMY, ARMY))

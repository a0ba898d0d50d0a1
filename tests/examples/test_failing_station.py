"""The example patch for The Forgotten, and what else a patch can do in that game."""

from pathlib import Path

import pytest

from houserule.bots import new_bot
from houserule.odds.calculator import Calculator
from houserule.rules.forgotten.actions import act_together
from houserule.rules.forgotten.appraisal import matchups
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import DOWN, OUT, SHOCKED, SPRINT, UP
from houserule.rules.forgotten.subjects import Stance
from houserule.rules.forgotten.targeting import aims, choose_attack
from tests.rules.forgotten.drill import BASES, EAST, KNIFE, WEST, Drill, duel, team, trooper

FAILING_STATION = Path(__file__).parents[2] / "examples" / "failing-station.toml"
RIVET_GUN = Weapon("Rivet gun", "gun", 5, 18, 1)


def failing(inches, *sides, **terms):
    return duel(inches, *sides, rules=FAILING_STATION, **terms)


@pytest.fixture
def patch(tmp_path):
    def write(rule):
        (tmp_path / "mine.toml").write_text(f'name = "Mine"\nbase = "forgotten"\n[[rule]]\nid = "mine"\n{rule}\n')
        return tmp_path / "mine.toml"

    return write


def against_two(inches, rules, ours=None, **stats):
    """The nearer of the two is second in its team, and the other has the better Will."""
    x, theirs = 2 + BASES + inches, team("Them", trooper(name="Far", will=2), trooper(KNIFE, name="Near", **stats))
    return Drill(ours or trooper(), theirs, [(2, 12, EAST), (x + 3, 12, WEST), (x, 12, WEST)], rules=rules)


def ways(drill, pace="stationary"):
    return {aim.way for aim in aims(drill.game, Stance(drill.models[0], pace))}


@pytest.mark.parametrize(("inches", "reaches"), [(16, True), (17, False)])
def test_a_scrap_rifle_reaches_16_inches(inches, reaches):
    assert bool(ways(failing(inches, trooper(Weapon("Scrap rifle", "gun", 5, 24))))) == reaches


@pytest.mark.parametrize(("pace", "needs"), [("normal", 5), (SPRINT, 7)])
def test_a_sprinter_is_harder_to_hit(pace, needs):
    drill = failing(10)
    drill.models[1].pace = pace
    drill.act(0, "stay", "fire", hit=[1])
    assert drill.needed("hit") == [needs]


def test_at_point_blank_attack_7_beats_defence_5():
    near, far = failing(3), failing(4)
    near.act(0, "stay", "fire", too_close_test=[10], hit=[10], damage=[1])
    far.act(0, "stay", "fire", hit=[10], damage=[1])
    assert (near.needed("damage"), far.needed("damage")) == ([4], [6])


@pytest.mark.parametrize(("quality", "may"), [("skilled", True), ("regular", False)])
def test_only_the_skilled_fire_at_a_sprint(quality, may):
    assert ("fire" in ways(failing(10, team("Us", quality=quality)), SPRINT)) == may


def test_only_the_model_that_is_shot_at_tests_and_on_its_own_will():
    drill = against_two(2, FAILING_STATION)
    drill.act(0, "stay", ("fire", "Near"), too_close_test=[4], hit=[1])
    assert drill.needed("too-close-test") == [5]
    assert [SHOCKED in model.statuses for model in drill.models] == [False, False, True]


def test_a_burst_hose_downs_its_firer_alone_and_the_shot_is_lost():
    ours = team("Us", trooper(RIVET_GUN), trooper(name="Mate"))
    drill = Drill(ours, trooper(), [(2, 12, EAST), (2, 14, EAST), (12, 12, WEST)], rules=FAILING_STATION)
    drill.act(0, "stay", "fire", burst_hose_test=[1], damage=[6])
    assert [model.harm for model in drill.models] == [DOWN, UP, UP]


def bots_attack(drill):
    stance = Stance(drill.models[0])
    decision = next(choose_attack(drill.game, stance, aims(drill.game, stance), False))
    return decision.options[new_bot("standard", 0, 0).decide(decision)].kind


def test_the_bot_does_not_risk_a_burst_hose_for_a_poor_shot():
    """At best the shot does damage 3 times in 100, and the hose does 5 times in 100."""
    sides = trooper(RIVET_GUN, shoot=9), trooper(defence=10)._replace(points=12)
    assert bots_attack(duel(16, *sides)) != "hold-fire"
    assert bots_attack(failing(16, *sides)) == "hold-fire"


@pytest.mark.parametrize(("rules", "sprints"), [("forgotten", False), (FAILING_STATION, True)])
def test_the_bot_counts_on_firing_after_a_sprint_if_it_may(rules, sprints):
    drill = duel(12, team("Us", quality="skilled"), rules=rules)
    decision = next(act_together(drill.game, [drill.models[0]], False))
    deals = [
        each.deals
        for each, option in zip(decision.prospects(Calculator()), decision.options, strict=True)
        if option.kind == SPRINT
    ]
    assert (max(deals) > 0) == sprints


def test_the_bot_sees_a_ban_to_the_inch_and_sees_it_lift(patch):
    drill = duel(10, rules=patch('if = ["turn = 1", "range > 9"]\ndo = "forbid shooting"'))
    assert ways(drill) == set()

    def threatens(inches):
        """After a normal move of 6"."""
        return matchups(drill.game, Calculator())[0][1].threat[inches + 6, False] > 0

    assert (threatens(9), threatens(10)) == (True, False)
    drill.state.turn = 2
    assert threatens(10)


def test_a_longer_range_is_not_a_longer_arm(patch):
    assert ways(duel(3, trooper(KNIFE), rules=patch('do = "range +6"'))) == set()


def test_a_model_strikes_back_as_it_falls_at_close_quarters_and_not_when_shot(patch):
    rules = patch('when = "model slain"\nif = "in melee"\ndo = "model strikes back"')
    stabbed, shot = (against_two(0.5, rules, trooper(RIVET_GUN, KNIFE)) for _ in range(2))
    stabbed.act(0, "stay", "close-quarters", strike=[10, 10], parry=[1, 1], damage=[10, 6], shock=[10])
    shot.act(0, "stay", ("fire", "Near"), hit=[10], damage=[10], shock=[10])
    assert [[model.harm for model in each.models] for each in (stabbed, shot)] == [[DOWN, UP, OUT], [UP, UP, OUT]]


def test_a_model_that_returns_shakes_nobody(patch):
    drill = against_two(8, patch('when = "model slain"\ntest = "8+"\npass = "model returns"'))
    drill.act(0, "stay", ("fire", "Near"), hit=[10], damage=[10], mine_test=[8])
    assert drill.models[2].harm == UP
    assert drill.station.distance(1, 2) < 1


@pytest.mark.parametrize(("whom", "shocked"), [("model", [False, True]), ("unit", [True, True])])
def test_a_status_falls_on_one_model_or_on_its_team(patch, whom, shocked):
    drill = against_two(8, patch(f'when = "model is shot at"\ndo = "{whom} becomes shocked"'))
    drill.act(0, "stay", ("fire", "Near"), hit=[1])
    assert [SHOCKED in model.statuses for model in drill.models[1:]] == shocked


def test_an_event_knows_its_model(patch):
    drill = against_two(8, patch('when = "unit becomes down"\ndo = "model takes 1 wound"'))
    drill.act(0, "stay", ("fire", "Near"), hit=[10], damage=[6], shock=[10])
    assert [model.harm for model in drill.models] == [UP, UP, OUT]


@pytest.mark.parametrize(("action", "kind"), [("sprinting", SPRINT), ("aiming", "aim-to-hit")])
def test_a_ban_that_takes_an_option_away_has_fired(patch, action, kind):
    usual, banned = duel(10), duel(10, rules=patch(f'do = "forbid {action}"'))
    for drill in (usual, banned):
        drill.act(0, "stay", "hold-fire")
    assert [any(kind in each.offered() for each in drill.decisions) for drill in (usual, banned)] == [True, False]
    assert banned.game.fired["mine"]

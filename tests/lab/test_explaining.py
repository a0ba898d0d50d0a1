import json
import re
from math import dist
from statistics import fmean

import pytest

import houserule
from houserule.engine.decisions import Option, Path
from houserule.engine.events import Moved
from houserule.engine.scene import Arc, Scene, Shape, Token
from houserule.lab.exhibition import play_one
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.lab.whereabouts import describe_place
from houserule.patches import rule_set_names
from tests.tiny_game import new_game


def test_the_scores_shown_are_those_that_the_rules_give():
    game = houserule.play("tiny", armies=["knights", "knights"], explain=True)
    first = game.explanations[0]
    # Five Lancers slay 5 * 3/8 Squires of 5 points, or 5 * 1/8 Lancers of 12.
    assert [(each.score, each.taken) for each in first.options] == [(9.375, True), (7.5, False), (0, False)]
    assert re.search(r"\| >    \+9\.4  strike.*\[damage now \+9\.4\]", game.narration)
    assert json.loads(json.dumps(game.to_json()))["explanations"][0]["options"][0]["parts"] == {"damage now": 9.375}


def test_only_a_bot_that_weighs_explains_itself():
    game = houserule.play("tiny", bots=["random", "cautious"], explain=True)
    assert {each.side for each in game.explanations} == {1}
    assert "explanations" not in houserule.play("tiny").to_json()


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", [name for name in rule_set_names() if not name.startswith("tiny")])
def test_explaining_changes_nothing_and_tells_options_apart(rules):
    plain, explained = houserule.play(rules, seed=1), houserule.play(rules, seed=1, explain=True)
    assert (explained.digest, explained.fired) == (plain.digest, plain.fired)
    assert tuple(line for line in explained.lines if line.kind != "thought") == plain.lines
    assert len(explained.explanations) > 10
    for explanation in explained.explanations:
        assert len({option.label for option in explanation.options}) == len(explanation.options)
        for option in explanation.options:
            assert sum(part.score for part in option.parts) == pytest.approx(option.score, abs=1e-6)


def test_a_place_is_told_by_its_way_and_its_landmarks():
    game = new_game()
    scene = Scene(
        40,
        40,
        (Shape("wood", ((12, 12), (20, 12), (20, 20), (12, 20))),),
        arcs=(Arc("objective", 14, 15, 3),),
        tokens=(Token(0, 0, "", 9, 10, 1), Token(0, 0, "", 11, 10, 1), Token(1, 2, "", 13, 25, 1)),
    )
    options = [Option("move", point) for point in ((13.0, 14.0), (1.0, 10.0))]
    decision = Path("rule", 0, "move", options, 2, lambda _: None, unit=0)
    assert [describe_place(game, scene, decision, option) for option in (0, 1)] == [
        '5.0" north-east to (13, 14), in the wood, on an objective, 10" from Mob',
        f'9.0" west to (1, 10), {dist((1, 10), (13, 25)) - 1:.0f}" from Mob',
    ]


def test_troops_are_said_to_disembark_where_they_do():
    programme = draw_up(Terms((ArmPlan("fifth"),)))
    for [fixture, *_] in programme.fixtures(swapping_seats("standard"), 6):
        game = play_one(programme.steward, fixture, notes := [])
        if note := next((each for each in notes if each.options[0].label.startswith("disembark")), None):
            break
    said = map(int, re.search(r"\((\d+), (\d+)\)", note.options[0].label).groups())
    poses = next(event.poses for event in game.events[note.event :] if isinstance(event, Moved))
    assert dist(list(said), [fmean(pose[axis] for pose in poses) for axis in (0, 1)]) < 1

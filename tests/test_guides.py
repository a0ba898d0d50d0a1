"""What every rule set's guide must do, over a game in which some of the moves are dragged."""

import json
from pathlib import Path
from random import Random

import pytest

from houserule.bots import new_bot
from houserule.club.questions import outlook_of, question_of, try_move
from houserule.engine import decisions
from houserule.engine.guide import guide_to
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule

EXAMPLES = Path(__file__).parents[1] / "examples"
GUIDED = [
    "fifth",
    "biomorph",
    "ninth",
    "sametime",
    "forgotten",
    "firefight",
    "hive",
    "biomorph+hive",
    str(EXAMPLES / "rivets.py"),
    str(EXAMPLES / "failing-station.toml"),
]
ASKED_OF_EACH_TOPIC = 12


def new_game(name, round_=0):
    programme = draw_up(Terms((ArmPlan(name),)))
    [fixture] = Schedule(programme.rota, lambda pairing, _: [(pairing, ("random", "random"))], 0, round_ + 1)[round_]
    return programme.steward.new_game(fixture).begin()


def check_words(guide, decision):
    asked = question_of(guide, decision)
    json.dumps(asked)
    assert decision.topic in guide.topics or decision.rule in guide.game.rules.patch_rules
    assert asked["words"][-1] in "?." and "{" not in asked["words"]
    labels = [option["label"] for option in asked.get("options", ())]
    assert all(labels)
    # Models that are alike may be picked from a list under one name.
    assert len(set(labels)) == len(labels) or isinstance(decision, decisions.Subset), labels


def drag(guide, decision, random):
    """Tries an option and a drag, and gives the drag's paths if they are legal."""
    scene, in_force = guide.scene(), {rule for rule, entry in guide.game.rules.entries.items() if entry.in_force}
    mover = guide.mover(decision)
    assert len(mover.pieces()) == decision.models
    option = random.randrange(len(decision.options))
    # An advance is shown with a roll that has yet to be made.
    if (paths := try_move(guide, decision, option=option)["paths"]) and decision.options[option].kind != "advance":
        decision.check(paths)
    point = random.uniform(-2, scene.width + 2), random.uniform(-2, scene.depth + 2)
    if (pose := mover.pieces()[0].pose) and random.random() < 0.7:
        point = pose[0] + random.uniform(-7, 7), pose[1] + random.uniform(-7, 7)
    whole = try_move(guide, decision, to=point, facing=random.choice([None, 45]))
    one = whole["paths"] and try_move(guide, decision, to=point, piece=0, paths=whole["paths"])
    for tried in filter(None, (whole, one)):
        json.dumps(tried)
        assert not tried["objection"] or tried["objection"].partition(":")[0] in in_force, tried["objection"]
    return None if whole["objection"] else whole["paths"]


def play_guided(game, most=ASKED_OF_EACH_TOPIC):
    """Gives how many drags were tried, and how many were legal."""
    random, guide, asked, drags = Random(0), guide_to(game), {}, []
    bots = [new_bot("standard", 0, side) for side in (0, 1)]
    while decision := game.decision:
        answer, moment = None, (decision.topic, decision.rule, game.state.turn > 2)
        asked[moment] = asked.get(moment, 0) + 1
        if asked[moment] <= most:
            check_words(guide, decision)
            assert guide.phase() and len(guide.cards()) == len(game.setup.unit_sides)
            guide.is_routine(decision)
            json.dumps([guide.scene(), guide.scores(), outlook_of(guide.outlook(random.randrange(len(guide.cards()))))])
            if isinstance(decision, decisions.Path):
                drags.append(answer := drag(guide, decision, random))
        game.answer(answer or bots[decision.owner].decide(decision))
    assert guide.scene() and guide.cards() and guide.scores()
    return len(drags), sum(map(bool, drags))


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("name", GUIDED, ids=lambda name: Path(name).name)
def test_a_guide_has_words_and_moves_for_every_decision_and_changes_nothing(name):
    game, unguided = new_game(name), new_game(name)
    tried, legal = play_guided(game)
    assert legal >= 0.8 * tried
    for answer in game.inputs:
        unguided.answer(answer)
    assert (game.digest, game.state.save()) == (unguided.digest, unguided.state.save())

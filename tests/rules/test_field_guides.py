"""Whole games on a field, played through the guide as a person would play them."""

import json
from random import Random

import pytest

from houserule.bots import new_bot
from houserule.club.questions import question_of, try_move
from houserule.engine.decisions import Path
from houserule.engine.game import Game
from houserule.engine.guide import guide_to
from houserule.engine.ruleset import Setup
from houserule.patches import find_rules

GAMES = [("fifth", 0, 1), ("biomorph", 2, 3), ("ninth", 0, 1), ("sametime", 2, 3)]


def new_game(name, first, second, seed=1):
    rules = find_rules(name)
    qualities = [word for each in rules.rule_sets for word in each.qualities]
    shipped = rules.system.armies()
    armies = tuple(rules.system.read_army(shipped[at % len(shipped)], qualities) for at in (first, second))
    return Game(rules, Setup(armies, seed)).begin()


def names_a_rule(game, objection):
    entry = game.rules.entries.get(objection.partition(": ")[0])
    return entry is not None and entry.in_force


def drag(game, guide, decision, random):
    """Tries an option, a drag and a nudge. Gives the drag's paths, if they are legal."""
    mover = guide.mover(decision)
    assert mover, (decision.rule, decision.topic)
    assert len(mover.pieces()) == decision.models
    planned = mover.candidate(random.randrange(len(decision.options)))
    assert planned is None or not (why := decision.objection(planned)) or names_a_rule(game, why)
    x, y, *_ = planned[0][-1] if planned else mover.pieces()[0].pose or (30, 20)
    dragged = try_move(guide, decision, to=(x + random.uniform(-3, 3), y + random.uniform(-3, 3)))
    assert dragged["objection"] is None or names_a_rule(game, dragged["objection"])
    if dragged["objection"]:
        return None
    x, y, *_ = dragged["paths"][0][-1]
    nudged = try_move(guide, decision, to=(x + 0.4, y), piece=0, paths=dragged["paths"])
    assert nudged["objection"] is None or names_a_rule(game, nudged["objection"]), nudged["objection"]
    return dragged["paths"]


def play_as_a_person(game, seed=0, heard=lambda *_: None):
    """Gives whether each drag was legal."""
    guide, random, drags = guide_to(game), Random(seed), []
    bots = [new_bot("standard", game.setup.seed, side) for side in (0, 1)]
    game.seat(bots)
    while decision := game.decision:
        before = game.state.save()
        asked = question_of(guide, decision)
        labels = [option["label"] for option in asked.get("options", ())]
        assert decision.topic in guide.topics
        assert "{" not in asked["words"]
        assert all(labels)
        assert len(set(labels)) == len(labels)
        json.dumps([asked, guide.is_routine(decision), guide.cards(), guide.scores(), guide.phase(), guide.scene()])
        paths = None
        if isinstance(decision, Path):
            paths = drag(game, guide, decision, random)
            drags.append(paths is not None)
        elif decision.unit >= 0:
            json.dumps(guide.outlook(decision.unit))
        assert game.state.save() == before
        heard(guide, decision, asked, paths)
        game.answer(paths if paths and random.random() < 0.25 else bots[decision.owner].decide(decision))
    return drags


@pytest.mark.parametrize(("name", "first", "second"), GAMES)
def test_a_whole_game_has_words_and_movers_and_the_guide_changes_nothing(name, first, second):
    game = new_game(name, first, second)
    drags = play_as_a_person(game)
    assert sum(drags) > 0.9 * len(drags)
    unguided = new_game(name, first, second)
    for answer in game.inputs:
        unguided.answer(answer)
    assert unguided.digest == game.digest

"""Setting up, and who wins."""

import pytest

from houserule.engine.dice import ScriptedDice, SeededDice
from houserule.engine.game import Game
from houserule.rules.fifth.casualties import destroy
from houserule.rules.hive.metrics import METRICS
from tests.rules.fifth.skirmish import rulebook, setup_of, trooper, unit
from tests.rules.hive.corridors import Delve, squad

OURS, THEIRS = [squad("A"), squad("B")], [squad("X"), squad("Y")]


def test_the_higher_die_chooses_who_goes_first_and_seat_zero_attacks():
    game = Game(rulebook("hive"), setup_of(OURS, THEIRS), ScriptedDice(SeededDice(0), roll_off=[3, 3, 2, 5])).begin()
    assert (game.decision.owner, game.decision.topic) == (1, "first-turn")
    game.answer([option.kind for option in game.decision.options].index("go-second"))
    assert (game.state.first, game.state.attacker) == (0, 0)


def winner(places, scores=(0, 1), **settings):
    game = Delve(OURS, THEIRS, settings={f"deep-victory.{name}": value for name, value in settings.items()})
    for name, location in places.items():
        game.come(name, location, loose=True)
    return game.game.ask.winner(scores, 1)


@pytest.mark.parametrize(
    ("places", "one_location", "all_deep"),
    [
        ({"A": 9}, 1, 1),
        ({"A": 10, "X": 9}, 0, 0),
        ({"A": 10, "X": 10}, 1, 1),
        ({"A": 10, "X": 11}, 0, 1),
        ({"A": 10, "X": 10, "B": 12}, 0, 1),
        ({"X": 10}, 1, 1),
    ],
)
def test_the_attacker_wins_by_holding_the_depths(places, one_location, all_deep):
    assert (winner(places), winner(places, held="all-deep-locations")) == (one_location, all_deep)


@pytest.mark.parametrize(("scoring", "scores"), [("kill-points", (1, 0)), ("victory-points", (250, 0))])
def test_otherwise_kills_decide(scoring, scores):
    theirs = [unit("X", trooper(), points=250), squad("Y")]
    game = Delve(OURS, theirs, mission=scoring, settings={"deep-victory.scoring": scoring})
    game.run(lambda battle: destroy(battle, "shooting", game["X"]))
    assert game.game.ask.missions(None, ()) == (scoring,)
    assert game.game.ask.scores(scoring, (0, 0)) == scores


def test_the_metrics_of_a_win_by_a_unit_that_never_fought():
    game = Delve(OURS, THEIRS).put(11, "A").engage("B", "X", 2)
    game.run(lambda battle: battle.end("game-length", battle.ask.winner((0, 1), 1), (0, 1)))
    measured = {metric.name: metric.measure(game.game) for metric in METRICS}
    assert [measured[f"{kind}_victories"] for kind in ("deep", "unfought", "stolen")] == [1, 1, 1]
    assert (measured["encounters"], measured["units_that_fought"], measured["deepest_attacker"]) == (1, 0, 11)

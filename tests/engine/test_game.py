from dataclasses import dataclass

import pytest

from houserule.engine import game as game_module
from houserule.engine.dice import ScriptedDice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.events import Damaged, Decided, Rolled, Standing
from houserule.engine.game import Stalled
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet
from houserule.engine.state import State
from tests.tiny_game import INITIATIVE, KEEN, TINY, new_game


def striking(game, decisions=1000):
    """Every band strikes the first enemy band."""
    for _ in range(decisions):
        if game.decision:
            game.answer(1)
    return game


def test_a_round_is_recorded_as_events_that_name_their_rules():
    game = new_game(dice=ScriptedDice(strike=[6, 8, 5, 1, 7])).begin()
    for answer in (1, 0, 0, 0, 0):
        game.answer(answer)
    assert game.events[0] == Decided("strikes", 0, "order", 0, ("rest", "strike"), ("strike",))
    assert game.events[5:] == [
        Rolled("strikes", 0, "strike", 5, 6, False, (6, 8, 5, 1, 7), 3),
        Damaged("strikes", 2, 0, 3, (7, 8, 9), 12),
        Standing("rounds", 1, (12, 0)),
    ]
    assert game.fired == {"strikes": 2, "rounds": 1}


def test_a_roll_off_repeats_its_ties():
    assert new_game(dice=ScriptedDice(initiative=[4, 4, 2, 7])).roll_off(INITIATIVE) == 1


def test_an_illegal_answer_changes_nothing():
    game = new_game().begin()
    with pytest.raises(IllegalAnswer):
        game.answer(99)
    assert striking(game).digest == striking(new_game().begin()).digest
    with pytest.raises(IllegalAnswer, match="the game is over"):
        game.answer(0)


def test_the_seed_decides_the_game():
    assert len({striking(new_game(seed=seed % 5).begin()).digest for seed in range(10)}) == 5


def test_a_copy_at_any_decision_is_a_twin_that_shares_nothing():
    whole = striking(new_game(KEEN).begin())
    game = new_game(KEEN).begin()
    while game.decision:
        twin = striking(game.copy().copy())
        assert (twin.events, twin.fired, twin.inputs) == (whole.events, whole.fired, whole.inputs)
        game.answer(1)
    assert game.events == game.copy().events == whole.events


def test_reseeding_changes_only_the_dice_to_come_and_is_copied():
    game = striking(new_game().begin(), 7)
    past = list(game.events)
    twin = game.copy()
    twin.reseed(99)
    at_once, later = twin.copy(), striking(twin, 6).copy()
    assert striking(twin).events[: len(past)] == past
    assert twin.digest == striking(at_once).digest == striking(later).digest != striking(game).digest


@dataclass(slots=True, eq=False)
class Toll(State):
    rung: int = 0


@rule("bell")
class Bell(Rule):
    """Remembers the rounds."""

    def round_ends(self, game, turn):
        game.memory(Toll).rung += 1


def test_a_rules_memory_is_copied():
    game = new_game(RuleSet(name="bell", title="", origin="ours", base=TINY, rules=[Bell])).begin()
    while game.decision:
        game = game.copy()
        game.answer(0)
    assert game.memory(Toll).rung == 4


def test_a_game_that_goes_on_too_long_has_stalled(monkeypatch):
    monkeypatch.setattr(game_module, "MOST_STEPS", 10)
    with pytest.raises(Stalled):
        striking(new_game().begin())

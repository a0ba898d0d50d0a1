"""A turn in which each of eight bands chooses between two shots, whose prospects may tell lies."""

import pytest

from houserule.bots import new_bot
from houserule.engine.decisions import Choose, Option
from houserule.engine.events import Damaged
from houserule.engine.game import Game
from houserule.engine.lookout import Lookout
from houserule.engine.prospects import Prospect
from houserule.engine.rolls import Roll
from tests.tiny_game import TINY, new_game

BANDS = 8
POINTS = 100.0
PROSPECTS = [Prospect(deals=30), Prospect(deals=28)]


def volley(monkeypatch, needs, times=1):
    """`needs` has a pair for each band. A hit with one of twelve dice slays 5 points. Gives each band's reasons."""

    def step(game):
        game.begin_turn("rounds", 0)
        for band, pair in enumerate(needs):
            for _ in range(times):
                options = [Option("strike", need, label) for need, label in zip(pair, ("Near", "Far"), strict=True)]
                need = yield from Choose("strikes", 0, "order", options, unit=band, foresight=lambda _: PROSPECTS)
                hits = game.tally(Roll("strike", "strikes").needing(need), 12, band).passed
                game.emit(Damaged("strikes", BANDS + band, band, hits, (), 5.0 * hits / times))
        game.begin_turn("rounds", 1)
        game.begin_turn("rounds", 0)
        game.end("rounds", None, (0, 0))

    monkeypatch.setattr(type(TINY.system), "step", lambda _, game: step(game))
    usual = new_game()
    game, bot = Game(usual.rules, usual.setup).begin(), new_bot("strong", 0, 0)
    lookout = Lookout(game)
    lookout.unit_sides, lookout.unit_points = [0] * BANDS + [1] * BANDS, [POINTS] * 2 * BANDS
    bot.borrow(lookout)
    reasons = []
    while game.decision:
        reasons.append(bot.reason(game.decision))
        assert bot.decide(game.decision) == reasons[-1].answer
        game.answer(reasons[-1].answer)
    return reasons


def test_one_rehearsal_tells_each_band_which_of_its_shots_is_really_better(monkeypatch):
    needs = [(6, 2), (2, 6), (4, 4), (5, 2), (3, 5), (6, 3), (2, 2), (2, 5)]
    reasons = volley(monkeypatch, needs)
    assert [each.answer for each in reasons] == [int(far < near) for near, far in needs]
    assert all("rehearsals of the turn" in each.measure for each in reasons)
    for weighed in (each.weighed[1] for each in reasons):
        assert weighed.score == pytest.approx(sum(part.score for part in weighed.parts))


def test_a_choice_that_recurs_within_a_turn_is_not_judged_by_rehearsal(monkeypatch):
    assert not any("rehearsals" in each.measure for each in volley(monkeypatch, [(6, 2)] * BANDS, times=2))

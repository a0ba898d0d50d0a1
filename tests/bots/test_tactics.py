import pytest

import houserule
from houserule.bots import new_bot, spelt_out
from houserule.engine.decisions import Choose, Option, Subset
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Decided, TurnBegan
from houserule.engine.prospects import Prospect
from tests.tiny_game import FIELD, TINY, installed, new_game

OPTIONS = [Option("stay", 0), Option("charge", 1, attacks=True), Option("charge", 2, attacks=True), Option("run", 3)]
PROSPECTS = [Prospect(deals=1), Prospect(deals=5), Prospect(deals=9), Prospect(deals=-2)]


@pytest.mark.parametrize(
    ("habits", "one", "some"),
    [
        ("never=charge", 0, [0]),
        ("never=attack,never=stay", 3, []),
        ("always=run", 3, [3, 2, 1, 0]),
        ("always=charge,never=stay", 2, [2, 1]),
        ("never=attack,never=stay,never=run", 2, []),
    ],
)
def test_habits_come_before_worth(habits, one, some):
    bot = new_bot(f"standard:{habits}", 0, 0)
    choice = Choose("rule", 0, "topic", OPTIONS, foresight=lambda _: PROSPECTS)
    assert bot.decide(choice) == bot.reason(choice).answer == one
    assert bot.decide(Subset("rule", 0, "topic", OPTIONS, foresight=lambda _: PROSPECTS)) == some


def test_habits_hold_where_the_rules_give_no_advice():
    assert new_bot("standard:always=run", 0, 0).decide(Choose("rule", 0, "topic", OPTIONS)) == 3
    assert new_bot("standard:never=run", 0, 0).decide(Subset("rule", 0, "topic", OPTIONS, usual=[1, 3])) == [1]


@pytest.mark.parametrize("seed", range(3))
def test_a_plan_that_changes_nothing_plays_as_standard(seed):
    def digest(bot):
        return new_game(seed=seed).begin().play([new_bot(bot, seed, seat) for seat in (0, 1)]).digest

    assert digest("standard:from-turn=2") == digest("standard")


@pytest.mark.parametrize("rules", [TINY, FIELD])
def test_the_plan_changes_on_its_turn(rules):
    game = new_game(rules, off=("fog",) if rules is FIELD else ()).begin()
    game.play([new_bot("standard:never=attack,from-turn=3", 0, 0), new_bot("standard:never=attack", 0, 1)])
    orders = [event.taken for event in game.events if isinstance(event, Decided) and event.side == 0]
    assert orders == [("rest",)] * 4 + [("strike",)] * 4  # Two bands, for two rounds of each.
    assert any(isinstance(event, TurnBegan) for event in game.events) == (rules is FIELD)


def test_a_plan_spelt_out_is_the_same_plan():
    typed = "cautious:Never=Charge, risks=2,5; from-turn=4,always=run"
    assert new_bot(spelt_out(typed), 0, 0).stages == new_bot(typed, 0, 0).stages
    assert [stage.weights.risks for stage in new_bot(typed, 0, 0).stages] == [2.5, 1.4]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("from_turn=3", "Did you mean 'from-turn'"),
        ("from-turn=1", "from 2 to 99"),
        ("from-turn=4,from-turn=4", "from 5 to 99"),
        ("from-turn=last", "not 'last'"),
        ("never", "never=charge"),
        ("never=rest,always=rest", "both always and never"),
        ("never=strke", "Did you mean 'strike'"),
    ],
)
def test_a_mistake_in_a_plan_is_explained(words, message):
    with installed(), pytest.raises(HouseruleError, match=message):
        houserule.play("tiny", bots=[f"standard:{words}", "standard"])

import pytest

from houserule.bots import new_bot
from houserule.engine.decisions import Choose, Limit, Option, Subset
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Prospect
from tests.tiny_game import KEEN, TINY, new_game


def decide(bot, *prospects, shape=Choose, attacks=(), **terms):
    options = [Option("kind", index, attacks=index in attacks) for index in range(len(prospects))]
    return new_bot(bot, 0, 0).decide(shape("rule", 0, "topic", options, foresight=lambda _: prospects, **terms))


def test_standard_beats_random_at_a_game_with_no_table_no_turns_and_no_d6():
    wins = 0
    for seed in range(200):
        bots = ["standard", "random"] if seed % 2 else ["random", "standard"]
        game = new_game(seed=seed, armies=("monks", "monks")).begin()
        game.play([new_bot(name, seed, seat) for seat, name in enumerate(bots)])
        wins += game.state.winner == bots.index("standard")
    # Equal players would win 100 at most, with a standard deviation of 7.
    assert wins > 140


def test_standard_picks_its_target_by_the_rules_in_force():
    def target_of_lancers(rule_set, **switches):
        game = new_game(rule_set, armies=("knights", "knights"), **switches).begin()
        return game.decision.options[new_bot("standard", 0, 0).decide(game.decision)].value[1]

    # A strike is worth 12 * 1/8 at Lancers and 5 * 3/8 at Squires. With +1, it is 12 * 2/8 and 5 * 4/8.
    assert (target_of_lancers(TINY), target_of_lancers(KEEN, off=("frenzy",))) == (3, 2)


def test_thinking_leaves_no_trace_in_the_game():
    game = new_game(KEEN).begin()
    before = list(game.events), dict(game.fired), game.dice.save()
    new_bot("standard", 0, 0).decide(game.decision)
    assert (game.events, game.fired, game.dice.save()) == before


def test_standard_weighs_gains_by_their_chance_and_pays_costs_either_way():
    assert decide("standard", Prospect(deals=10, chance=0.4), Prospect(progress=5)) == 1
    assert decide("standard", Prospect(deals=100, chance=0.1, spends=11), Prospect()) == 1
    assert decide("standard", Prospect(deals=5, risks=20), Prospect(deals=1)) == 1


def test_standard_takes_the_best_subset_within_the_limits():
    prospects = Prospect(deals=1), Prospect(deals=3), Prospect(deals=2), Prospect(spends=1)
    assert sorted(decide("standard", *prospects, shape=Subset, limits=[Limit(frozenset({1, 2}), 1)])) == [0, 1]
    assert decide("standard", Prospect(spends=2), Prospect(spends=1), shape=Subset, least=1) == [1]


def test_naive_attacks_the_nearest_or_else_closes_in():
    prospects = Prospect(distance=1), Prospect(deals=99, distance=9), Prospect(distance=5)
    assert (decide("naive", *prospects, attacks=(1, 2)), decide("naive", *prospects)) == (2, 0)


@pytest.mark.parametrize("bot", ["standard", "naive"])
def test_with_no_prospects_a_bot_takes_the_default(bot):
    options = [Option("kind", 0), Option("kind", 1)]
    assert new_bot(bot, 0, 0).decide(Subset("rule", 0, "topic", options, usual=[1])) == [1]


def test_random_depends_on_its_seed_and_seat():
    decision = Choose("rule", 0, "topic", [Option("kind", index) for index in range(1000)])
    answers = [new_bot("random", *place).decide(decision) for place in ((0, 0), (0, 1), (1, 0), (0, 0))]
    assert answers[0] == answers[3]
    assert len(set(answers)) == 3


def test_a_misspelt_bot_is_named():
    with pytest.raises(HouseruleError, match="Did you mean 'standard'"):
        new_bot("standrad", 0, 0)

import pytest

import houserule
from houserule.bots import BOTS, new_bot
from houserule.bots.contest import Rival, winner
from houserule.bots.fortunes import Fortunes
from houserule.bots.outings import Outings
from houserule.bots.players import StandardBot
from houserule.engine.decisions import Choose, Option
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Damaged, Destroyed, Ended, Standing, TurnBegan
from houserule.engine.game import Game
from houserule.engine.lookout import EvenDice, Lookout
from houserule.engine.prospects import Prospect
from houserule.engine.rolls import Roll
from houserule.engine.saves import load_game, save_game
from houserule.engine.state import GameState
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.patches import find_rules, rule_set_names
from houserule.rules.forgotten.events import WentOut
from tests.tiny_game import TINY, installed, new_game


def first_fixture(rules, *bots):
    programme = draw_up(Terms((ArmPlan(rules),)))
    [[fixture]] = Schedule(programme.rota, lambda pairing, _: [(pairing, bots)], 0, 1)
    return programme.steward, fixture


def seated(name, game):
    bot = new_bot(name, game.setup.seed, game.decision.owner)
    game.seat([bot])
    return bot


def close_call(rules):
    """A game of `standard`, at the first decision at which `strong` looks ahead."""
    steward, fixture = first_fixture(rules, "standard", "standard")
    game = steward.new_game(fixture).begin()
    bot, standard = seated("strong:0.5", game), new_bot("standard", 0, 0)
    while bot.decide(game.decision) is not None and not bot.steps:
        game.answer(standard.decide(game.decision))
    return game


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", rule_set_names())
def test_no_bots_choice_changes_when_only_the_dice_to_come_do(rules):
    game = close_call(rules)
    twins = [game.copy(), game.copy()]
    twins[1].reseed(71)
    for name in BOTS:
        bots = [seated(name, twin) for twin in twins]
        # Reasons hold every score, so they would show a glimpse of the dice that happened not to change the choice.
        thoughts = [getattr(bot, "reason", bot.decide)(twin.decision) for bot, twin in zip(bots, twins, strict=True)]
        assert thoughts[0] == thoughts[1], name
    assert len({twin.play([new_bot("standard", 0, 0)] * 2).digest for twin in twins}) == 2


@pytest.mark.slow
def test_looking_ahead_leaves_no_trace_in_the_game():
    game = close_call("fifth")
    steward, fixture = first_fixture("fifth", "standard", "standard")
    assert game.play(steward.players(fixture)).events == steward.play(fixture).events


def test_futures_of_one_number_share_their_dice_and_none_has_the_games():
    def played(game):
        while game.decision:
            game.answer(len(game.decision.options) - 1)
        return repr(game.events)

    game = new_game().begin()
    first, again, second = (played(Lookout(game).future(number)) for number in (0, 0, 1))
    assert first == again
    assert len({first, second, played(game)}) == 3


def test_other_bots_games_keep_no_boundaries(monkeypatch):
    monkeypatch.setattr(GameState, "save", lambda _: pytest.fail("the state was saved"))
    assert new_game().begin().play([new_bot("standard", 0, 0), new_bot("naive", 0, 1)]).state.is_over


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["firefight", "hive"])
def test_a_game_saved_as_a_turn_of_strongs_begins_goes_on_alike(tmp_path, rules):
    steward, fixture = first_fixture(rules, "strong:0.5", "standard")
    original = steward.play(fixture)
    game, answers = steward.new_game(fixture).begin(), iter(original.inputs)
    while not any(isinstance(event, TurnBegan) and (event.turn, event.side) == (3, 0) for event in game.events):
        game.answer(next(answers))
    save_game(game, tmp_path / "game.json")
    players = steward.players(fixture)
    assert load_game(tmp_path / "game.json", find_rules).play(players).events == original.events
    assert players[0].steps


@pytest.mark.slow
def test_games_of_strong_do_not_depend_on_jobs():
    with installed():
        alone, shared, usual = (
            houserule.playtest("tiny", bot=bot, games=24, jobs=jobs)
            for bot, jobs in (("strong", 1), ("strong", 2), ("standard", 1))
        )
    assert alone.armies != usual.armies
    assert alone.failures == ()
    assert (alone.to_json(), alone.armies, alone._battle) == (shared.to_json(), shared.armies, shared._battle)


def wager(monkeypatch, *needs):
    """One choice among shots that look alike but for their numbers. Each wins on a D6 that reaches its `needs`."""

    def step(game):
        game.begin_turn("rounds", 0)
        options = [Option("strike", need) for need in needs]
        prospects = [Prospect(deals=40 - index) for index in range(len(needs))]
        need = yield from Choose("strikes", 0, "order", options, foresight=lambda _: prospects)
        is_won = game.throw(Roll("strike", "strikes").needing(need)).passed
        game.end("rounds", 0 if is_won else 1, (0, 0))

    game = new_game()
    monkeypatch.setattr(type(TINY.system), "step", lambda _, game: step(game))
    return Game(game.rules, game.setup).begin()


@pytest.mark.parametrize(("needs", "choice"), [((7, 1), 1), ((1, 7), 0), ((4, 4), 0), ((3, 5), 0)])
def test_strong_leaves_the_usual_choice_only_for_one_that_plays_out_better(monkeypatch, needs, choice):
    game = wager(monkeypatch, *needs)
    bot = seated("strong", game)
    assert new_bot("standard", 0, 0).decide(game.decision) == 0
    reasons = bot.reason(game.decision)
    assert bot.decide(game.decision) == reasons.answer == choice
    assert len(reasons.weighed) == 2
    assert max(reasons.weighed, key=lambda each: each.score).option == choice
    assert all(each.score == pytest.approx(sum(part.score for part in each.parts)) for each in reasons.weighed)


def test_one_lucky_future_is_no_proof():
    assert not Rival(1, 0.0, 0.02, 0.7, [0.5]).is_proven
    assert not Rival(1, 0.0, 0.02, 0.7, [0.5, -0.4]).is_proven
    assert Rival(1, 0.0, 0.02, 0.7, [0.1, 0.1]).is_proven
    assert not Rival(1, 0.05, 0.02, 0.7, [0.1, 0.1]).is_proven


def test_a_contest_stops_once_it_is_settled():
    game = close_call("firefight")
    lookout = Lookout(game)
    fortunes = Fortunes(game.decision.owner, lookout.unit_sides, lookout.unit_points)
    fortunes.read(game.events)
    itself = Rival(0, 0.01, 0.02, 0.7)
    assert winner(Outings(lookout, fortunes, StandardBot()), 0, [itself], 10**6) == 0
    # After one future its doubt is 0.02 * sqrt(1/2 * 3/4), of which 0.7 is less than its handicap.
    assert itself.gains == [0.0]


@pytest.mark.slow
def test_more_effort_buys_more_steps():
    game = close_call("fifth")
    bots = [seated(name, game) for name in ("strong:0.5", "strong:2")]
    for bot in bots:
        bot.decide(game.decision)
    assert 0 < 2 * bots[0].steps < bots[1].steps


def test_even_dice_spread_a_handful_and_leave_each_die_fair():
    hit = Roll("hit", "strikes").needing(5)
    assert {EvenDice(seed).tally(hit, 6, 0).passed for seed in range(50)} == {2}
    passes = [EvenDice(seed).tally(hit, 4, 0).passed for seed in range(900)]
    assert set(passes) == {1, 2}
    assert sum(passes) / 900 == pytest.approx(4 / 3, abs=0.05)
    assert {EvenDice(seed).throw(hit.but(dice=2), 0).total for seed in range(300)} == set(range(2, 13))


def chance(*events, side=0, **reading):
    fortunes = Fortunes(side, [0, 0, 1], [40, 60, 100])
    fortunes.read(events, **reading)
    return fortunes.chance


def test_fortunes_follow_losses_standings_and_the_result():
    hurt, gone = Damaged("r", 2, 0, 1, (), 30.0), Destroyed("r", 2)
    assert 0.5 == chance() < chance(hurt) < chance(hurt, gone) == chance(gone) < 1
    assert chance(hurt) + chance(hurt, side=1) == pytest.approx(1)
    assert 0.5 < chance(Standing("r", 1, (2, 1))) < chance(Standing("r", 5, (2, 1)))
    assert chance(gone, Ended("r", 1, (0, 1))) < chance(Ended("r", None, (0, 0))) < chance(Ended("r", 0, (1, 0)))


def test_a_unit_is_credited_with_what_it_finishes_off_and_no_more():
    fortunes = Fortunes(0, [0, 0, 1], [40, 60, 100])
    blows = [Damaged("r", 2, 0, 1, (), 30.0), Damaged("r", 2, 1, 1, (), 20.0), Destroyed("r", 2)]
    fortunes.read([Damaged("r", 0, 2, 1, (), 10.0), Damaged("r", 0, 1, 1, (), 5.0), *blows])
    assert [fortunes.exchange(unit) for unit in range(3)] == [30 - 15, 70, 10 - 100]


def test_nothing_past_the_horizon_counts():
    turns, hurt = [TurnBegan("r", 1, 1), TurnBegan("r", 2, 0)], Damaged("r", 2, 0, 1, (), 30.0)
    assert chance(*turns, hurt, to_horizon=True) == 0.5 < chance(turns[0], hurt, turns[1], to_horizon=True)


@pytest.mark.parametrize("given", ["0", "-1", "lots", "nan", "inf", "17"])
def test_a_bad_effort_is_refused(given):
    with pytest.raises(HouseruleError, match=f"a number from 0.25 to 16, not '{given}'"):
        new_bot(f"strong:{given}", 0, 0)


def test_a_games_own_kind_of_loss_counts():
    assert chance(WentOut("r", 2, 0, 1, (0,), 30.0, "Trooper", False)) == chance(Damaged("r", 2, 0, 1, (), 30.0)) > 0.5


def test_standings_count_by_how_much_of_the_game_is_over():
    long = Fortunes(0, [0, 1], [100, 100], 10)
    long.read([Standing("r", 6, (2, 1))])
    assert long.chance == chance(Standing("r", 3, (2, 1)))

"""Defensive action, scoring, massive trauma, and the patch as a whole."""

from fractions import Fraction

import pytest

from houserule.bots import new_bot
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.biomorph.ruleset import RULE_SET
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.turns import programme
from tests.rules.fifth.motor_pool import STANDARD, cannon, chance_that, end_turn, needed, one_hit, squad
from tests.rules.fifth.skirmish import Skirmish, blade, gun, piece, rulebook, trooper, unit, vehicle

PATCH = [rule.id for rule in RULE_SET.rules]


def played(rules, seed, bot):
    system = rules.system
    qualities = [each for rule_set in rules.rule_sets for each in rule_set.qualities]
    names = system.armies()
    armies = tuple(system.read_army(names[(seed + seat) % len(names)], qualities) for seat in (0, 1))
    return Game(rules, Setup(armies, seed)).begin().play([new_bot(bot, seed, seat) for seat in (0, 1)])


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "bot"), [(1, "random"), (2, "naive"), (3, "standard")])
def test_with_every_rule_off_a_game_is_fifth_event_for_event(seed, bot):
    assert played(rulebook("biomorph", off=PATCH), seed, bot).events == played(rulebook("fifth"), seed, bot).events


@pytest.mark.slow(but="overrun")
@pytest.mark.parametrize("rule", RULE_SET.rules, ids=PATCH)
def test_a_rule_switched_off_restores_what_it_displaced_and_never_fires(rule):
    rules = rulebook("biomorph", off=[rule.id])
    assert all(rules.entries[each].in_force for each in (*rule.replaces, *rule.removes))
    assert all(rules.entries[each].in_force for each in played(rules, PATCH.index(rule.id), "random").fired)


def ambush(theirs, weapon=None, terrain=(), y=30):
    """They have the second turn, and it is just before the first."""
    game = Skirmish("biomorph", squad("Gun", 3, weapon or cannon()), theirs, list(terrain))
    game.state.turn = game.state.tick = 0
    return game.place("Gun", 30, 10).place(theirs.name, 30, y)


def take_action(game, answer):
    game.run(lambda battle: battle.ask.before_battle(None), answers={"defensive-action": answer})
    end_turn(game)
    return game


def test_defensive_action_is_for_the_second_player_at_one_speed_a_unit():
    game = take_action(ambush(unit("Tank", vehicle("fast"))), [])
    (decision,) = game.asked
    assert (decision.owner, len(decision.options), decision.fill([0, 1, 2], 3)) == (1, 3, [0])
    assert "defensive-action" not in game.game.fired


@pytest.mark.parametrize(("pace", "hit_on"), [("combat-speed", 3), ("cruising-speed", 5), ("flat-out", 6)])
def test_defensive_action_makes_a_vehicle_harder_to_strike(pace, hit_on):
    game = take_action(ambush(unit("Tank", vehicle("fast")), y=15), f"Tank: {pace}")
    game.run(charge, "Gun", "Tank")
    game.run(fight, "Gun", loose=True)
    assert needed(game, "melee-hit") == [hit_on]


@pytest.mark.parametrize(
    ("target", "answer", "save"),
    [
        (unit("It", vehicle("fast", "skimmer", gun())), "It: flat-out", 5),
        (unit("It", vehicle("smoke-launchers", gun())), "It: smoke", 5),
        (squad("It", 3, "bike", gun()), "It: turbo-boost", 3),
    ],
)
def test_defensive_action_gives_a_save_in_the_first_turn_and_costs_nothing_in_its_own(target, answer, save):
    game = take_action(ambush(target), answer)
    game.run(
        shoot, "Gun", "It", hit=[6, 1, 1], save=[6], **{"penetration" if answer != "It: turbo-boost" else "wound": [6]}
    )
    assert needed(game, "save") == [save]
    end_turn(game)
    assert set(game["It"].statuses) == ({"smoke-spent"} if "smoke" in answer else set())
    assert game["It"].band == 0


def test_defensive_action_allows_no_turbo_boost_in_terrain():
    assert take_action(ambush(squad("It", 3, "bike"), terrain=[piece("wood", 25, 25, 40, 35)]), []).asked == []


def test_defensive_action_in_terrain_flat_out_is_twelve_inches():
    game = ambush(unit("Tank", vehicle("fast")), terrain=[piece("wood", 25, 25, 40, 35)])
    assert take_action(game, "Tank: flat-out")["Tank"].speed == 12


def test_defensive_action_a_transport_that_starts_loaded_may_go_flat_out():
    theirs = [unit("Ride", vehicle("fast", "skimmer", carries=5)), unit("Riders", trooper(), rides_in="Ride")]
    game = Skirmish("biomorph", squad("Gun", 1), theirs, [])
    game.state.turn = game.state.tick = 0
    game.run(next(phase for phase, _ in programme(game.game, True).values() if phase.name == "loading").begin)
    take_action(game.place("Gun", 30, 10).place("Ride", 30, 30), "Ride: flat-out")
    assert (game["Riders"].where, "obscured" in game["Ride"].statuses) == ("aboard", True)


@pytest.mark.parametrize(("weapon", "smokes"), [(cannon(), True), (gun(S=3), False)])
def test_defensive_action_the_standard_bot_takes_speed_and_uses_smoke_only_in_danger(weapon, smokes):
    game = take_action(ambush(unit("Tank", vehicle("smoke-launchers")), weapon), STANDARD)
    assert (game["Tank"].speed, "smoke-spent" in game["Tank"].statuses) == (12, smokes)


def test_defensive_action_the_standard_bot_wastes_no_smoke_on_a_flat_out_skimmer():
    game = take_action(ambush(unit("Tank", vehicle("smoke-launchers", "fast", "skimmer"))), STANDARD)
    assert set(game["Tank"].statuses) == {"obscured", "flat-out"}


@pytest.mark.parametrize(
    ("rules", "holder", "holds"),
    [
        ("biomorph", squad("It", 1, role="hq"), True),
        ("biomorph", squad("It", 1, "monstrous-creature", role="hq"), True),
        ("biomorph", squad("It", 1, "swarm", role="hq"), False),
        ("biomorph", unit("It", vehicle("walker"), role="hq"), False),
        ("biomorph", squad("It", 1, role="elites"), False),
        ("fifth", squad("It", 1, role="hq"), False),
    ],
)
def test_scoring_hq_holds_objectives_unless_a_swarm_or_vehicle(rules, holder, holds):
    game = Skirmish(rules, holder, squad("Foe", 1), []).place("It", 30, 10)
    game.state.space.objectives = [(30, 12)]
    assert (game.state.space.holders() == [0]) == holds


def wounds_left(*kit, S=8, W=3, count=1, settings=None, **dice):
    game = Skirmish(rulebook("biomorph", settings=settings), squad("Gun", 1, gun(S=S)), squad("It", count, *kit, W=W))
    game.run(shoot, "Gun", "It", hit=[6], wound=[6], **dice)
    return sorted(model.wounds for model in game["It"].roster), "massive-trauma" in game.game.fired


@pytest.mark.parametrize(("strength", "left"), [(8, 1), (7, 2)])
def test_check_massive_trauma_on_t4_w3(strength, left):
    game = Skirmish("biomorph", squad("Gun", 1, gun(S=strength)), squad("It", 1, W=3))
    after_a_wound = one_hit(game, "Gun", "It").stages()
    assert chance_that(game, after_a_wound, lambda end: end.left == ((0, (left,)),)) == Fraction(5, 6)
    assert wounds_left(S=strength) == ([left], strength == 8)


def test_massive_trauma_does_not_spill_and_counts_only_where_instant_death_would_differ():
    assert wounds_left(W=1, count=2) == ([0, 1], False)
    assert wounds_left(W=2, count=2) == ([0, 2], False)


def test_massive_trauma_costs_an_eternal_warrior_one_wound():
    assert wounds_left("eternal-warrior")[0] == [2]


def test_massive_trauma_settings():
    assert wounds_left("feel-no-pain")[0] == [1]
    allowed = {"massive-trauma.denies-feel-no-pain": False}
    assert wounds_left("feel-no-pain", settings=allowed, feel_no_pain=[4])[0] == [3]
    assert wounds_left(W=5, settings={"massive-trauma.wounds": 3})[0] == [2]


def test_massive_trauma_replaces_the_instant_death_of_a_force_weapon():
    game = Skirmish(
        "biomorph", squad("Seer", 1, blade("Staff", "force-weapon"), I=5), squad("It", 1, "fearless", W=5, A=0)
    )
    game.run(charge, "Seer", "It")
    game.run(fight, "Seer", answers={"force-weapon": "Slay"}, melee_hit=[6, 1], wound=[6], psychic=[2, 3])
    assert [event.wounds for event in game.events("combat-decided")] == [(0, 2)]

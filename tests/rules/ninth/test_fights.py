"""The Fight phase. It is the turn of "Ours", whose units have names that begin with A or B."""

import pytest

from houserule.engine.dice import ScriptedDice
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.fights import declare_blows
from tests.rules.ninth.phase_play import attackers, engage, gap, has_charged, lone, offered, phases, squad
from tests.rules.ninth.skirmish import Skirmish, blade, rulebook

FIGHT = phases("fight")
CUT_IN = {"counter-offensive": "counter-offensive"}


def brawl(cp=(0, 0), rules="ninth", **kits):
    """A is engaged with X and B with Y."""
    a, b, x, y = (lone(name, *kits.get(name, ())) for name in "ABXY")
    game = Skirmish(rules, [a, b], [x, y])
    for player, points in zip(game.state.players, cp, strict=True):
        player.command_points = points
    return engage(engage(game, "A", "X"), "B", "Y")


def order(game, answers=None):
    """Every blow misses."""
    game.play(ScriptedDice(hit=[1] * 9), FIGHT, answers=answers)
    return "".join(attackers(game))


def test_fight_order_alternates_from_the_side_whose_turn_it_is_not():
    assert order(brawl()) == "XAYB"


def test_fight_order_has_chargers_go_first():
    assert order(has_charged(has_charged(brawl(), "A", "X"), "B", "Y")) == "ABXY"


def test_fight_order_alternates_chargers_with_those_that_fight_first():
    game = has_charged(has_charged(brawl(Y=["fights-first"]), "A", "X"), "B", "Y")
    assert order(game) == "AYBX"


def test_fight_order_ends_with_those_that_fight_last_from_the_active_side():
    assert order(brawl(A=["fights-last"], X=["fights-last"])) == "YBAX"


def test_fight_order_has_first_and_last_cancel():
    assert order(brawl(A=["fights-first", "fights-last"])) == "XAYB"
    assert order(has_charged(brawl(A=["fights-last"]), "A", "X")) == "XAYB"


def test_fight_order_leaves_out_the_unengaged_and_the_dead():
    game = engage(Skirmish("ninth", [lone("A"), lone("B")], lone("X")), "A", "X")
    game.run(FIGHT, hit=[3], wound=[4])
    assert attackers(game) == ["X"]


def on_table(rules="ninth", **a):
    game = Skirmish(rules, lone("A", **a), [lone("X", WS=7), lone("Y", WS=7)], terrain=[])
    return game.place("A", 10, 10).place("X", 10, 11.9)


def test_pile_in_closes_before_the_blows_and_consolidates_three_inches_after():
    game = has_charged(on_table().place("Y", 10, 17), "A", "X")
    game.run(FIGHT, hit=[3], wound=[4])
    assert game.poses("A")[0][1] == pytest.approx(10 + 0.9 + 3, abs=0.1)


def test_pile_in_distance_is_a_setting():
    game = has_charged(on_table(rulebook("ninth", settings={"pile-in.inches": 1})).place("Y", 10, 17), "A", "X")
    game.run(FIGHT, hit=[3], wound=[4])
    assert game.poses("A")[0][1] == pytest.approx(10 + 0.9 + 1, abs=0.1)


def test_pile_in_leaves_touching_models_where_they_are():
    game = on_table().place("X", 10, 11)
    game.run(FIGHT, hit=[1])
    assert (game.poses("A")[0][:2], game.poses("X")[0][:2]) == ((10, 10), (10, 11))


def test_pile_in_can_be_switched_off():
    game = on_table(rulebook("ninth", off=["pile-in"]))
    game.run(FIGHT, hit=[1])
    assert gap(game, "A", "X") == pytest.approx(0.9)


def test_pile_in_by_a_charger_whose_target_is_dead_draws_in_a_unit_that_it_may_not_strike():
    game = Skirmish("ninth", lone("A"), [lone("X"), lone("Y")], terrain=[]).place("A", 10, 10).place("Y", 10, 14)
    game.state.mark(game["A"], st.CHARGED)
    game["A"].charged = [game["X"].id]
    game.run(FIGHT, hit=[1])
    assert attackers(game) == ["Y"]


@pytest.mark.parametrize(
    ("front", "spacing", "attacks"),
    [(0.4, 0.4, 4), (0.4, 0.7, 2), (0.9, 0.4, 2)],
    ids=["two ranks and not a third", "second rank too far back", "front rank over half an inch away"],
)
def test_melee_is_fought_by_the_engaged_and_those_close_behind_the_closest(front, spacing, attacks):
    game = Skirmish("ninth", squad("A", 3, A=2), lone("X"), terrain=[])
    game.place("X", 10, 20).place("A", 10, 19 - front, step=(0, -1 - spacing))
    assert sum(strike.count for strike in game.run(declare_blows, "A")) == attacks


def test_melee_with_no_weapon_is_at_the_models_strength():
    game = engage(Skirmish("ninth", lone("A", S=5, A=3), lone("X")), "A", "X")
    (strike,) = game.run(declare_blows, "A")
    assert (strike.count, strike.strength, strike.weapon.ap, strike.weapon.damage.mean) == (3, 5, 0, 1)


def test_melee_attacks_use_one_weapon_and_extra_attacks_their_own():
    kit = blade("Chainsword", extra_attacks=1), blade("Fist", times=2)
    game = engage(Skirmish("ninth", lone("A", *kit, A=3), lone("X")), "A", "X")
    strikes = game.run(declare_blows, "A", answers={"strike": "Fist at X"})
    assert [(each.weapon.name, each.count, each.strength) for each in strikes] == [("Fist", 3, 8), ("Chainsword", 1, 4)]


def test_melee_rolls_for_a_random_strength():
    game = has_charged(Skirmish("ninth", lone("A", blade(S="2D6")), lone("X")), "A", "X")
    game.run(FIGHT, stat=[4, 4], hit=[3], wound=[2])
    assert game["X"].where == "gone"


def test_melee_lets_a_charger_strike_only_its_targets_and_interveners():
    game = has_charged(Skirmish("ninth", lone("A"), [lone("X"), lone("Y"), lone("Hero")]), "A", "X")
    engage(game, "A", "Y", "Hero").state.mark(game["Hero"], st.INTERVENED)
    game.run(declare_blows, "A")
    assert offered(game, "strike") == ["Close combat weapon at X", "Close combat weapon at Hero"]


def test_melee_blows_declared_at_a_unit_that_dies_are_lost():
    kit = blade("Fist", times=2), blade("Chainsword", extra_attacks=1)
    game = has_charged(Skirmish("ninth", lone("A", *kit), [lone("X"), lone("Y", WS=7)]), "A", "X", "Y")
    game.run(FIGHT, hit=[3], wound=[2])
    assert [game[name].weight for name in "XY"] == [0, 1]


def test_counter_offensive_has_a_unit_fight_between_two_chargers_for_two_points():
    game = has_charged(has_charged(brawl(cp=(0, 5)), "A", "X"), "B", "Y")
    assert order(game, {"counter-offensive": "Y"}) == "AYBX"
    assert game.state.players[1].command_points == 3


def test_counter_offensive_needs_both_points():
    game = has_charged(has_charged(brawl(cp=(0, 1)), "A", "X"), "B", "Y")
    assert order(game, CUT_IN) == "ABXY"


def test_counter_offensive_is_not_for_a_unit_that_fights_last():
    game = has_charged(has_charged(brawl(cp=(0, 2), Y=["fights-last"]), "A", "X"), "B", "Y")
    order(game)
    assert offered(game, "counter-offensive") == ["No", "X"]


def test_counter_offensive_is_not_offered_to_a_unit_that_could_go_next_anyway():
    game = brawl(cp=(2, 2))
    assert order(game, CUT_IN) == "XAYB"
    assert offered(game, "counter-offensive") == []


def test_counter_offensive_stops_the_other_side_ending_one_step_and_opening_the_next():
    assert order(brawl(X=["fights-first"])) == "XYAB"
    assert order(brawl(cp=(2, 0), X=["fights-first"]), CUT_IN) == "XAYB"


def test_fight_twice_comes_at_the_end_of_the_phase():
    game = has_charged(brawl(A=["fight-twice"], B=["fights-last"]), "A", "X")
    assert order(game) == "AXYBA"


def test_fight_twice_can_be_switched_off():
    assert order(brawl(rules=rulebook("ninth", off=["fight-twice"]), A=["fight-twice"])) == "XAYB"


@pytest.mark.parametrize("charged", [False, True])
def test_fight_twice_with_no_foe_left_is_only_for_a_charger(charged):
    game = Skirmish("ninth", lone("A", "fight-twice"), lone("X", WS=7))
    (has_charged if charged else engage)(game, "A", "X").run(FIGHT, hit=[3], wound=[4])
    assert (st.FOUGHT_TWICE in game["A"].statuses) == charged

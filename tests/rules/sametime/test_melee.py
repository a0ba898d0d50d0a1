"""Charges that meet, and the fights and morale tests that follow. Bases are 1" across."""

from fractions import Fraction
from math import dist

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.charges import charge
from tests.rules.ninth.phase_play import (
    asked,
    attackers,
    by_unit,
    engage,
    gap,
    has_charged,
    lone,
    offered,
    phases,
    squad,
)
from tests.rules.ninth.skirmish import Skirmish, chances, gun, piece, rulebook

CHARGES, FIGHT = phases("charge"), phases("fight")
BACK = {"meet-charge": "counter-charge"}


def rush(game, charger, *targets):
    return charge(game, charger, list(targets))


def test_charge_order_is_heaviest_first_among_those_within_twelve_inches():
    game = Skirmish("sametime", [lone("A"), lone("B", W=3), lone("Far", W=9)], lone("X", W=2), terrain=[])
    game.place("A", 10, 10).place("B", 13, 10).place("Far", 50, 10).place("X", 10, 20).run(CHARGES)
    assert asked(game, "charge") == ["B", "X", "A"]


@pytest.mark.parametrize(("wounds", "order"), [(2, ["A", "Y"]), (9, ["A"])])
def test_charge_order_lets_in_a_unit_that_a_charge_brings_in_range_unless_its_weight_has_gone_by(wounds, order):
    game = Skirmish("sametime", lone("A", W=5), [lone("X"), lone("Y", W=wounds)], terrain=[])
    game.place("A", 10, 10).place("X", 10, 20).place("Y", 10, 28)
    game.run(CHARGES, answers={"charge": by_unit(game, A="X")}, charge=[6, 6])
    assert asked(game, "charge") == order


def test_charge_order_has_characters_of_both_sides_intervene_heaviest_first():
    game = Skirmish("sametime", lone("A", "CHARACTER"), lone("X", "CHARACTER", W=2), range=3)
    game.run(phases("interventions"))
    assert asked(game, "heroic-intervention") == ["X", "A"]


def test_charge_order_switched_off_has_one_army_declare_and_then_the_other():
    game = Skirmish(rulebook("sametime", off=["charge-order"]), lone("A"), lone("X", W=2))
    game.run(CHARGES)
    assert asked(game, "charge") == ["A", "X"]


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "chance"), [("stand", Fraction(1, 12)), ("counter-charge", Fraction(545, 648))])
def test_counter_charge_check_two_units_twelve_inches_apart(answer, chance):
    def make():
        return Skirmish("sametime", lone("A"), lone("X"), range=12)

    assert (
        chances(make, rush, "A", "X", read=lambda s: bool(s["A"].foes), answers={"meet-charge": answer})[True] == chance
    )


def apart(inches, rules="sametime", sizes=(1, 1), terrain=(), cp=0):
    game = Skirmish(rules, squad("A", sizes[0]), [squad("X", sizes[1], gun()), lone("Y")], terrain=terrain, cp=cp)
    return game.place("A", 20, 10).place("X", 20, 11 + inches)


def test_counter_charge_that_just_reaches_has_both_count_as_charging():
    game = apart(12)
    game.run(rush, "A", "X", answers=BACK, charge=[2, 3, 3, 3], roll_off=[1, 2])
    assert game["A"].foes == [game["X"]]
    assert all(st.CHARGED in game[name].statuses for name in "AX")


def test_counter_charge_that_fails_moves_neither_and_is_the_units_one_try():
    game = apart(12)
    game.run(rush, "A", "X", answers=BACK, charge=[2, 3, 3, 2])
    game.run(CHARGES)
    assert gap(game, "A", "X") == 12
    assert asked(game, "charge") == []


def test_counter_charge_is_in_place_of_overwatch():
    game = apart(6, cp=1)
    game.run(rush, "A", "X", answers={"meet-charge": "overwatch", "shoot": "shoot"}, hit=[1], charge=[6, 6])
    assert offered(game, "meet-charge") == ["Stand", "Overwatch: X", "Counter-charge: X"]
    assert st.CHARGED not in game["X"].statuses


@pytest.mark.parametrize("status", [st.ADVANCED, st.FELL_BACK, st.TRIED_TO_CHARGE, st.SET_TO_DEFEND])
def test_counter_charge_is_only_for_a_unit_that_could_charge(status):
    game = apart(6)
    game.state.mark(game["X"], status)
    game.run(rush, "A", "X", charge=[1, 1])
    assert offered(game, "meet-charge") == []


def test_counter_charge_switched_off_leaves_only_overwatch():
    game = apart(6, rulebook("sametime", off=["counter-charge"]), cp=1)
    game.run(rush, "A", "X", charge=[6, 6])
    assert offered(game, "meet-charge") == ["Stand", "Overwatch: X"]


def test_counter_charge_rolls_are_both_seen_before_either_is_bought_again():
    game = Skirmish("sametime", lone("A"), lone("X"), range=12, cp=1)
    answers = BACK | {"command-re-roll": "command-re-roll"}
    game.run(rush, "A", "X", answers=answers, charge=[3, 3, 1, 1, 4, 5])
    assert game["A"].foes
    assert [player.command_points for player in game.state.players] == [0, 1]


def test_counter_charge_may_make_overwatch_free_for_every_target():
    rules = rulebook("sametime", settings={"counter-charge.overwatch": "free"})
    game = Skirmish(rules, lone("A"), [lone("X", gun()), lone("Y", gun())])
    game.run(rush, "A", "X", "Y", answers={"meet-charge": "overwatch", "shoot": "shoot"}, hit=[1, 1], charge=[1, 1])
    assert attackers(game) == ["X", "Y"]
    assert game.state.players[1].command_points == 0


def test_counter_charge_leaves_no_overwatch_to_a_unit_that_fell_back_this_round():
    game = apart(6, cp=1)
    game.state.mark(game["X"], st.FELL_BACK)
    game.run(rush, "A", "X", charge=[6, 6])
    assert offered(game, "meet-charge") == []


@pytest.mark.parametrize(("dice", "line"), [([6, 6, 4, 4], 5), ([1, 1, 6, 6], 2), ([6, 6, 1, 2], 7)])
@pytest.mark.parametrize("roll_off", [[1, 2], [2, 1]])
def test_meet_in_the_middle_or_as_near_as_the_shorter_roll_reaches(dice, line, roll_off):
    game = apart(10)
    game.run(rush, "A", "X", answers=BACK, charge=dice, roll_off=roll_off)
    assert game.poses("A")[0][1] - 10 == pytest.approx(line, abs=0.1)
    assert gap(game, "A", "X") < 0.1


@pytest.mark.parametrize(("roll_off", "order"), [([1, 2], "AXAXAA"), ([2, 1], "XAXAAA")])
def test_meet_in_the_middle_moves_a_model_each_in_turn_from_the_loser(roll_off, order):
    game = apart(8, sizes=(4, 2))
    game.run(rush, "A", "X", answers=BACK, charge=[6, 6, 6, 6], roll_off=roll_off)
    assert "".join(asked(game, "step")) == order


def test_meet_in_the_middle_keeps_every_model_within_its_own_sides_roll():
    game = apart(9, sizes=(5, 5))
    before = {name: game.poses(name) for name in "AX"}
    game.run(rush, "A", "X", answers=BACK, charge=[1, 2, 3, 4], roll_off=[1, 2])
    for name, roll in (("A", 3), ("X", 7)):
        assert (
            max(dist(old[:2], new[:2]) for old, new in zip(before[name], game.poses(name), strict=True)) < roll + 1e-6
        )
    assert game["A"].foes


def test_meet_in_the_middle_lets_spare_models_wrap_round_the_flanks():
    game = apart(4, sizes=(5, 1))
    game.run(rush, "A", "X", answers=BACK, charge=[6, 6, 6, 6], roll_off=[2, 1])
    assert sum(each < 0.1 for each in game.table.gaps(game["A"].ids, game["X"].ids)) >= 3


def test_meet_in_the_middle_takes_two_inches_off_the_side_that_crosses_a_crater():
    game = apart(10, terrain=[piece("crater", 5, 11, 35, 13)])
    game.run(rush, "A", "X", answers=BACK, charge=[2, 3, 6, 6], roll_off=[1, 2])
    assert game.poses("A")[0][1] - 10 == pytest.approx(3, abs=0.1)
    assert game["A"].foes


@pytest.mark.parametrize(("x", "y", "why"), [(20, 17, "further"), (22.3, 12, "too near")])
def test_meet_in_the_middle_refuses_a_step_too_long_or_into_another_enemy(x, y, why):
    game = apart(10).place("Y", 24, 12)
    answers = BACK | {"step": [[(x, y, 0, 90)]]}
    with pytest.raises(IllegalAnswer, match=why):
        game.run(rush, "A", "X", answers=answers, charge=[3, 3, 3, 3], roll_off=[1, 2])


def test_meet_in_the_middle_takes_a_players_own_steps():
    game = apart(8, sizes=(3, 3))
    ends = {"A": iter([(x, 14, 0, 90) for x in (20, 21.5, 23)]), "X": iter([(x, 15.5, 0, 270) for x in (20, 21.5, 23)])}
    answers = BACK | {"step": lambda decision: [[next(ends[game.state.units[decision.unit].name])]]}
    game.run(rush, "A", "X", answers=answers, charge=[3, 3, 3, 3], roll_off=[1, 2])
    assert gap(game, "A", "X") == pytest.approx(0.5)


def test_meet_in_the_middle_brings_whole_units_together_if_their_steps_do_not():
    game = apart(10)
    answers = BACK | {"step": lambda decision: [[game.table.pose(game.state.units[decision.unit].ids[0])]]}
    game.run(rush, "A", "X", answers=answers, charge=[4, 4, 4, 4], roll_off=[1, 2])
    assert 21 - game.poses("X")[0][1] == pytest.approx(5, abs=0.1)
    assert game["A"].foes


def test_meet_in_the_middle_switched_off_has_the_charger_go_all_the_way():
    game = apart(10, rulebook("sametime", off=["meet-in-the-middle"]))
    game.run(rush, "A", "X", answers=BACK, charge=[4, 4, 6, 6])
    assert game.poses("A")[0][1] - 10 == pytest.approx(8, abs=0.1)


def clash(rules="sametime", ours=(), theirs=(), cp=0, W=1):
    """A and X have charged each other. B and Y are yet to be engaged."""
    a, x = lone("A", *ours, W=W), lone("X", *theirs, W=W)
    game = Skirmish(rules, [lone("B", W=9), a], [lone("Y", W=9), x], cp=cp)
    return has_charged(has_charged(game, "A", "X"), "X", "A")


@pytest.mark.parametrize("roll_off", [[1, 2], [2, 1]])
def test_simultaneous_fight_lets_both_chargers_die(roll_off):
    game = clash()
    game.run(FIGHT, roll_off=roll_off, hit=[3, 3], wound=[4, 4])
    assert [game[name].where for name in "AX"] == ["gone", "gone"]


@pytest.mark.parametrize(
    ("ours", "theirs", "first"),
    [(["fights-first"], [], "A"), ([], ["fights-first"], "X"), (["fights-last"], [], "X"), ([], ["fights-last"], "A")],
)
def test_simultaneous_fight_gives_way_to_fighting_first_or_last(ours, theirs, first):
    game = clash(ours=ours, theirs=theirs)
    game.run(FIGHT, hit=[3], wound=[4])
    assert attackers(game) == [first]


@pytest.mark.parametrize("both", ["fights-first", "fights-last"])
def test_simultaneous_fight_stands_if_both_have_the_same_ability(both):
    game = clash(ours=[both], theirs=[both])
    game.run(FIGHT, roll_off=[1, 2], hit=[3, 3], wound=[4, 4])
    assert attackers(game) == ["X", "A"]


def test_simultaneous_fight_gives_no_blows_to_a_unit_that_may_not_fight():
    game = clash()
    game.state.mark(game["X"], st.SPENT)
    game.run(FIGHT, hit=[1])
    assert attackers(game) == ["A"]


def test_simultaneous_fight_gives_way_to_a_counter_offensive():
    game = has_charged(clash(), "B", "Y")
    game.state.players[1].command_points = 2
    game.run(FIGHT, answers={"next-unit": "B", "counter-offensive": "X"}, roll_off=[2, 1], hit=[1, 3, 1], wound=[4])
    assert attackers(game) == ["B", "X", "Y"]


@pytest.mark.parametrize("active", [0, 1])
def test_simultaneous_fight_leaves_a_one_sided_charge_as_it_was(active):
    game = has_charged(Skirmish("sametime", lone("A"), lone("X")), "X", "A")
    game.state.active = active
    game.run(FIGHT, hit=[3], wound=[4])
    assert attackers(game) == ["X"]
    assert "simultaneous-fight" not in game.game.fired


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize(("roll_off", "order"), [([2, 1, 1, 2], "AYXB"), ([1, 2, 2, 1], "YABX")])
def test_simultaneous_fight_has_a_roll_off_for_chargers_and_another_for_the_rest(active, roll_off, order):
    game = Skirmish("sametime", [lone("A"), lone("B")], [lone("X"), lone("Y")])
    has_charged(has_charged(game, "A", "X"), "Y", "B").state.active = active
    game.run(FIGHT, roll_off=roll_off, hit=[1] * 4)
    assert "".join(attackers(game)) == order


def test_simultaneous_fight_switched_off_has_one_charger_strike_first():
    game = clash(rulebook("sametime", off=["simultaneous-fight"]))
    game.run(FIGHT, hit=[3], wound=[4])
    assert attackers(game) == ["A"]


def frenzy(rules="sametime", kit=()):
    return Skirmish(rules, [lone("A", "fight-twice"), lone("B", *kit)], [lone("X"), lone("Y")])


@pytest.mark.parametrize(("off", "order"), [([], "ABAXY"), (["fight-twice-last"], "ABXYA")])
def test_fight_twice_last_follows_every_chargers_first_fight(off, order):
    game = has_charged(has_charged(frenzy(rulebook("sametime", off=off)), "A", "X"), "B", "Y")
    game.run(FIGHT, hit=[1] * 5)
    assert "".join(attackers(game)) == order


def test_fight_twice_last_waits_for_a_charger_that_fights_last():
    game = has_charged(has_charged(frenzy(kit=["fights-last"]), "A", "X"), "B", "Y")
    game.run(FIGHT, roll_off=[1, 2], hit=[1] * 5)
    assert "".join(attackers(game)) == "AXBYA"


def test_fight_twice_last_gives_a_unit_that_did_not_charge_no_two_goes_running():
    game = engage(frenzy(), "A", "X")
    game.run(FIGHT, roll_off=[2, 1], hit=[1] * 3)
    assert "".join(attackers(game)) == "AXA"


@pytest.mark.parametrize(
    ("off", "events"), [([], ["test", "test", "flee", "flee"]), (["shared-morale"], ["test", "flee", "test", "flee"])]
)
def test_shared_morale_has_both_sides_test_before_anyone_flees(off, events):
    game = Skirmish(rulebook("sametime", off=off), squad("A", 3), squad("X", 3))
    game["A"].losses = game["X"].losses = 4
    game.run(phases("morale"), morale=[4, 4], attrition=[6] * 4)
    told = [each for each in game.game.events if each.kind == "damaged" or each in game.rolled("morale")]
    assert ["flee" if each.kind == "damaged" else "test" for each in told] == events
    assert (game["A"].weight, game["X"].weight) == (2, 2)

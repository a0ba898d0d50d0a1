"""Charges, Overwatch and heroic interventions. Bases are 1" across, so centres 9" apart leave a gap of 8"."""

from fractions import Fraction

import pytest

from houserule.bots import new_bot
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack import Attack
from houserule.rules.ninth.charges import Overwatch, charge, charge_targets
from houserule.rules.ninth.shooting import declare_fire, find_targets
from tests.odds.endings import exact_outcomes
from tests.rules.ninth.phase_play import asked, engage, gap, lone, offered, phases, squad
from tests.rules.ninth.skirmish import Skirmish, blade, chances, gun, piece, rulebook, tank, unit


def charging(*targets):
    def play(game, charger):
        return charge(game, charger, [each for each in game.state.units if each.name in targets])

    return play


def facing(inches, terrain=(), kit=(), rules="ninth"):
    game = Skirmish(rules, lone("Boy", *kit), [lone("Guard"), lone("Other")], terrain=terrain)
    return game.place("Boy", 20, 10).place("Guard", 20, 11 + inches)


@pytest.mark.parametrize(("inches", "may"), [(12, True), (12.1, False)])
def test_charge_is_declared_within_twelve_inches_seen_or_not(inches, may):
    game = Skirmish("ninth", lone("Boy"), lone("Guard"), range=inches, sees=False)
    assert bool(charge_targets(game.game, game["Boy"])) == may


def test_charge_range_is_a_setting():
    game = Skirmish(rulebook("ninth", settings={"charge.within": 15}), lone("Boy"), lone("Guard"), range=15)
    assert charge_targets(game.game, game["Boy"]) == [game["Guard"]]


@pytest.mark.parametrize("status", [st.ADVANCED, st.FELL_BACK, st.TRIED_TO_CHARGE])
def test_charge_is_barred_after_an_advance_a_fall_back_or_a_try(status):
    game = facing(5)
    game.state.mark(game["Boy"], status)
    assert charge_targets(game.game, game["Boy"]) == []


def test_charge_is_barred_to_an_engaged_unit():
    game = facing(1).place("Other", 25, 10)
    assert charge_targets(game.game, game["Boy"]) == []


def test_charge_of_eight_inches_needs_a_seven():
    game = facing(8)
    game.run(phases("charge"), answers={"charge": "Guard"}, charge=[3, 4])
    assert game["Boy"].foes == [game["Guard"]]
    assert st.CHARGED in game["Boy"].statuses


def test_charge_that_falls_short_stays_put_and_has_no_second_try():
    game = facing(8)
    game.run(phases("charge", "charge"), answers={"charge": "Guard"}, charge=[3, 3])
    assert gap(game, "Boy", "Guard") == 8
    assert asked(game, "charge") == ["Boy"]


@pytest.mark.parametrize(("dice", "foes"), [([3, 4], 0), ([6, 6], 2)])
def test_charge_must_engage_every_target(dice, foes):
    game = Skirmish("ninth", squad("Boyz", 4), [lone("Near"), lone("Far")], terrain=[])
    game.place("Boyz", 20, 10).place("Near", 19, 18).place("Far", 22.5, 20.5)
    game.run(charging("Near", "Far"), "Boyz", charge=dice)
    assert len(game["Boyz"].foes) == foes


def test_charge_that_strings_two_models_between_two_targets_may_be_drawn():
    game = Skirmish("ninth", squad("Boyz", 2), [lone("Near"), lone("Far")], terrain=[])
    game.place("Boyz", 20, 10).place("Near", 19, 18).place("Far", 22.5, 20.5)
    drawn = [[(20.3, 17, 0, 90)], [(21.6, 19, 0, 90)]]
    game.run(charging("Near", "Far"), "Boyz", answers={"move": drawn}, charge=[6, 6])
    assert len(game["Boyz"].foes) == 2


def test_charge_keeps_clear_of_a_unit_that_it_has_not_named():
    game = facing(5).place("Other", 21.2, 15.5)
    game.run(charging("Guard"), "Boy", charge=[6, 6])
    assert game["Boy"].foes == [game["Guard"]]
    assert gap(game, "Boy", "Other") > 1


@pytest.mark.parametrize(("kit", "dice", "reached"), [((), [4, 4], False), ((), [4, 5], True), (["FLY"], [3, 4], True)])
def test_charge_through_a_crater_loses_two_inches_unless_it_flies(kit, dice, reached):
    game = facing(8, [piece("crater", 5, 13, 35, 16)], kit)
    game.run(charging("Guard"), "Boy", charge=dice)
    assert bool(game["Boy"].foes) == reached


@pytest.mark.parametrize(("cp", "chance"), [(0, Fraction(5, 18)), (1, Fraction(155, 324))])
def test_check_9_a_charge_that_needs_nine(cp, chance):
    def make():
        return Skirmish("ninth", lone("Boy"), lone("Guard"), range=10, cp=cp)

    answers = {"command-re-roll": "command-re-roll"}
    assert chances(make, charging("Guard"), "Boy", read=lambda s: bool(s["Boy"].foes), answers=answers)[True] == chance


def under_the_guns(*kit, cp=1, rules="ninth", weapon=None, **stated):
    guards = [lone(name, weapon or gun(shots=2), BS=2) for name in ("Guard", "Other")]
    return Skirmish(rules, [lone("Boy", *kit), squad("Mob", 3)], guards, cp=cp, **({"range": 6} | stated))


FIRE = {"meet-charge": "overwatch", "shoot": "shoot"}


def test_overwatch_costs_a_point_hits_only_on_sixes_and_comes_before_the_roll():
    game = under_the_guns()
    game.run(charging("Guard"), "Boy", answers=FIRE, hit=[5, 6], wound=[4])
    assert game["Boy"].where == "gone"
    assert game.state.players[1].command_points == 0


def test_overwatch_ignores_modifiers_to_hit():
    game = under_the_guns(weapon=gun(shots=2, to_hit=1))
    game.run(charging("Guard"), "Boy", answers=FIRE, hit=[5, 5], charge=[6, 6])
    assert game["Boy"].foes


def test_overwatch_roll_to_hit_is_a_setting():
    game = under_the_guns(rules=rulebook("ninth", settings={"overwatch.hits_on": 5}))
    game.run(charging("Guard"), "Boy", answers=FIRE, hit=[4, 5], wound=[4])
    assert game["Boy"].where == "gone"


def test_overwatch_is_for_one_target_once_a_phase():
    game = under_the_guns(cp=5)
    game.run(charging("Guard", "Other"), "Boy", answers=FIRE, hit=[1, 1], charge=[1, 1])
    game.run(charging("Other"), "Mob", answers=FIRE, charge=[1, 1])
    assert asked(game, "meet-charge") == ["Guard"]


def test_overwatch_is_not_for_an_engaged_unit():
    game = engage(under_the_guns(), "Mob", "Guard")
    game.run(charging("Guard"), "Boy", charge=[1, 1])
    assert offered(game, "meet-charge") == []


@pytest.mark.parametrize("how", [{"cp": 0}, {"sees": False}, {"weapon": gun(range=5)}])
def test_overwatch_is_not_offered_without_the_point_the_sight_or_the_range(how):
    game = under_the_guns(**how)
    game.run(charging("Guard"), "Boy", charge=[6, 6])
    assert offered(game, "meet-charge") == []


def test_overwatch_reaches_a_character_among_its_friends():
    game = engage(under_the_guns("CHARACTER"), "Mob", "Other")
    game.run(charging("Guard"), "Boy", answers=FIRE, hit=[6, 1], wound=[6])
    assert game["Boy"].where == "gone"


def test_overwatch_by_one_target_leaves_another_free_to_set_to_defend():
    guards = [lone("Guard", gun()), lone("Other")]
    game = Skirmish("ninth", lone("Boy"), guards, terrain=[piece("wood", 15, 15, 25, 20)], cp=1)
    game.place("Boy", 20, 10).place("Guard", 19, 16).place("Other", 21, 16)
    answers = {"meet-charge": 1, "shoot": "shoot"}
    game.run(charging("Guard", "Other"), "Boy", answers=answers, hit=[1], charge=[1, 1])
    assert [st.SET_TO_DEFEND in game[name].statuses for name in ("Guard", "Other")] == [False, True]


def test_check_11_twenty_shots_of_overwatch():
    game = Skirmish("ninth", lone("Guard", gun(shots=20)), squad("Boyz", 20, Sv=6))
    (strike,) = game.run(declare_fire, "Guard", find_targets, game.game.rules[Overwatch].hits_on, answers=FIRE)
    attack = Attack(strike)
    outcomes = exact_outcomes(game.game, attack.stages(), attack.start())
    assert sum(sum(end.slain) * chance for end, chance in outcomes.items()) == Fraction(25, 18)


INTERVENE = {"heroic-intervention": "heroic-intervention"}


def hero_at(inches, *kit, y=10, rules="ninth"):
    game = Skirmish(rules, lone("Boy"), lone("Hero", *kit, W=4), terrain=[])
    return game.place("Boy", 30, y).place("Hero", 30, y + 1 + inches)


@pytest.mark.parametrize("y", [10, 18], ids=["in the open", "from an objective"])
def test_heroic_intervention_closes_three_inches_and_is_no_charge(y):
    game = hero_at(3, "CHARACTER", y=y)
    game.run(phases("interventions"), answers=INTERVENE)
    assert game["Hero"].foes == [game["Boy"]]
    assert st.CHARGED not in game["Hero"].statuses


@pytest.mark.parametrize(("inches", "kit"), [(3.1, ["CHARACTER"]), (0.5, ["CHARACTER"]), (2, [])])
def test_heroic_intervention_is_for_unengaged_characters_within_three_inches(inches, kit):
    game = hero_at(inches, *kit)
    game.run(phases("interventions"), answers=INTERVENE)
    assert gap(game, "Boy", "Hero") == pytest.approx(inches)


def test_heroic_intervention_is_not_for_the_side_whose_turn_it_is():
    game = hero_at(2, "CHARACTER")
    game.state.active = 1
    game.run(phases("interventions"), answers=INTERVENE)
    assert not game["Hero"].foes


def test_heroic_intervention_distance_is_a_setting():
    game = hero_at(6, "CHARACTER", rules=rulebook("ninth", settings={"heroic-intervention.inches": 6}))
    game.run(phases("interventions"), answers=INTERVENE)
    assert game["Hero"].foes


@pytest.mark.parametrize(("weapon", "goes_in"), [(blade(S=3), False), (blade(S=14, AP=-4, D=3), True)])
def test_standard_has_a_character_intervene_against_a_tank_only_if_it_can_hurt_it(weapon, goes_in):
    game = Skirmish("ninth", unit("Tank", tank(gun(shots=4), Sv=3)), lone("Hero", "CHARACTER", weapon, W=4, A=3), [])
    game.place("Tank", 30, 22).place("Hero", 30, 26.5)
    game.run(phases("interventions"), answers={"heroic-intervention": new_bot("standard", 0, 1).decide})
    assert bool(game["Hero"].foes) == goes_in

"""The initiative, forcing, the last side and coherence."""

from fractions import Fraction

import pytest

from houserule.odds.enumeration import distribution
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.state import DOWN, HOLDING, OUT, UP
from houserule.rules.forgotten.stats import quality_test
from tests.rules.forgotten.drill import EAST, WEST, Drill, piece, team, trooper

WALL = [piece("bulkhead", 20, 0, 21, 24)]
PAIR = team("Pair", trooper(), trooper())


def two_a_side(**more):
    at = [(2, 8, EAST), (2, 16, EAST), (40, 8, WEST), (40, 16, WEST)]
    return Drill([team("Able"), team("Baker")], [team("Xray"), team("Yoke")], at, **more)


@pytest.mark.parametrize(("quality", "tenths"), [("skilled", 7), ("regular", 6), ("green", 5)])
def test_activation_passes_so_often(quality, tenths):
    drill = Drill(team("Us", quality=quality), trooper(), [(2, 2, EAST), (9, 9, WEST)])
    test = quality_test(drill.game, rolls.ACTIVATION, drill.state.teams[0])
    assert distribution(lambda dice: dice.throw(test, 0).passed)[True] == Fraction(tenths, 10)


def test_a_failure_passes_the_initiative_and_the_team_can_be_named_again():
    drill = two_a_side()
    drill.activate(("name", "Able"), activation=[4])
    assert (drill.state.initiative, drill.queue) == (1, [0, 1, 2, 3])
    drill.activate(("name", "Xray"), activation=[1])
    drill.activate(("name", "Able"), "act", "stay", activation=[5])
    assert drill.queue == [1, 2, 3]


@pytest.mark.parametrize(("off", "more"), [((), 1), (("last-side",), 50)])
def test_a_turn_ends_though_no_team_ever_passes(off, more):
    drill = two_a_side(off=off)
    for _ in range(50):
        drill.activate("name", activation=[1])
    assert drill.queue == [0, 1]
    for _ in range(more):
        drill.activate("name", activation=[1])
    assert drill.queue == []
    assert all(HOLDING in model.statuses for model in drill.models)


@pytest.mark.parametrize(("after", "side"), [("alternate", 1), ("keep", 0)])
def test_who_has_the_initiative_after_a_success(after, side):
    drill = two_a_side(settings={"activation.after-success": after})
    drill.activate(("name", "Able"), "hold", activation=[5])
    assert drill.state.initiative == side
    assert HOLDING in drill.models[0].statuses


@pytest.mark.parametrize(("spends", "left"), [(False, [0, 1, 2]), (True, [1, 2])])
def test_a_forced_team_acts_under_its_owner_with_no_test(spends, left):
    drill = two_a_side(settings={"activation.forcing-spends-team": spends})
    drill.activate(("name", "Able"), ("force", "Yoke"), "hold", activation=[5])
    assert (drill.decisions[-1].owner, drill.offered()) == (1, {"act", "hold"})
    assert drill.queue == left


def test_a_forced_team_may_be_denied_the_choice_to_hold():
    drill = two_a_side(settings={"activation.forced-may-hold": False})
    drill.activate(("name", "Able"), ("force", "Yoke"), "stay", activation=[5])
    assert [(each.owner, "hold" in each.offered()) for each in drill.decisions if each.topic == "order"] == [(0, True)]
    assert drill.decisions[-1].owner == 1


def test_a_team_that_is_out_of_sight_cannot_be_forced():
    drill = two_a_side(piece=WALL)
    drill.activate(("name", "Able"), "hold", activation=[5])
    assert drill.offered() == {"act", "hold"}


@pytest.mark.parametrize(("face", "harm"), [(5, DOWN), (6, UP)])
def test_a_downed_member_only_tries_to_get_up_and_the_rest_act(face, harm):
    drill = Drill(PAIR, trooper(), [(2, 8, EAST), (2, 10, EAST), (40, 8, WEST)], piece=WALL)
    drill.models[0].harm = DOWN
    drill.activate("act", [(5, 10)], activation=[5], get_up=[face])
    assert (drill.models[0].harm, drill.where(0), drill.where(1)) == (harm, (2, 8, 0), (5, 10, 0))


@pytest.mark.parametrize(("most", "sizes"), [(4, [4]), (3, [2, 2]), (2, [2, 2]), (1, [1, 1, 1, 1])])
def test_teams_can_be_made_smaller(most, sizes):
    at = [(2, 2 + 6 * place, EAST) for place in range(4)] + [(40, 8, WEST)]
    drill = Drill(team("Four", *[trooper()] * 4), trooper(), at, settings={"activation.team-size": most})
    assert [len(each.models) for each in drill.state.teams[:-1]] == sizes
    assert drill.game.ask.is_out_of_contact(drill.models[0], False) == (most > 1)


def test_the_last_side_tests_on_and_its_first_failure_leaves_the_rest_holding():
    at = [(2, 4, EAST), (2, 12, EAST), (2, 20, EAST), (40, 8, WEST)]
    drill = Drill([team("Able"), team("Baker"), team("Cain")], trooper(), at)
    drill.queue.remove(3)
    drill.activate(("name", "Able"), "act", "stay", activation=[5])
    drill.activate(("name", "Baker"), activation=[4])
    assert [HOLDING in model.statuses for model in drill.models] == [False, True, True, False]
    assert drill.queue == []


def test_without_that_rule_the_last_side_tries_again():
    drill = two_a_side(off=["last-side"])
    drill.queue[:] = [0, 1]
    drill.activate(("name", "Able"), activation=[4])
    assert drill.queue == [0, 1]


def strayed(**more):
    return Drill(PAIR, trooper(), [(10, 2, EAST), (10, 7, EAST), (40, 2, WEST)], **more)


@pytest.mark.parametrize(("face", "x", "holds"), [(4, 10, True), (5, 13, False)])
def test_a_model_out_of_contact_tests_to_advance(face, x, holds):
    drill = strayed(piece=WALL)
    drill.act(0, [(13, 2)], coherence=[face])
    assert (drill.where(0)[0], HOLDING in drill.models[0].statuses) == (x, holds)


def test_it_falls_back_with_no_test_unless_that_takes_it_out_of_cover():
    drill = strayed(piece=WALL)
    drill.act(0, [(7, 2)])
    drill = strayed(piece=[*WALL, piece("crate", 10.6, 1, 11.6, 3)])
    drill.act(0, [(7, 2)], coherence=[4])
    assert drill.where(0) == (10, 2, 0)


@pytest.mark.parametrize(("contact", "apart"), [("any-mate", [0, 0, 0]), ("every-mate", [1, 0, 1])])
def test_contact_along_a_chain(contact, apart):
    at = [(2, 2, EAST), (2, 6.7, EAST), (2, 11.4, EAST), (40, 2, WEST)]
    drill = Drill(team("Three", *[trooper()] * 3), trooper(), at, settings={"coherence.contact": contact})
    assert [drill.game.ask.is_out_of_contact(model, False) for model in drill.models[:3]] == apart


def test_a_last_survivor_is_out_of_contact():
    drill = Drill(PAIR, trooper(), [(2, 2, EAST), (2, 3, EAST), (40, 2, WEST)])
    drill.models[1].harm = OUT
    assert drill.game.ask.is_out_of_contact(drill.models[0], False)


@pytest.mark.parametrize(("face", "more", "harms"), [(5, (), [UP, DOWN]), (4, ("fire",), [DOWN, UP])])
def test_failing_the_test_to_pick_a_target_it_attacks_the_nearest(face, more, harms):
    enemies = team("Them", trooper(name="Near"), trooper(name="Far"))
    drill = Drill(PAIR, enemies, [(10, 2, EAST), (10, 9, EAST), (18, 2, WEST), (20, 4, WEST)])
    drill.act(0, "stay", ("fire", "Far"), *more, coherence=[face], hit=[9], damage=[6])
    assert [model.harm for model in drill.models[2:]] == harms


@pytest.mark.parametrize(("mate_at", "needs"), [(14, 5), (22, 6)])
def test_a_patchs_will_test_is_at_minus_one_out_of_contact_too(tmp_path, mate_at, needs):
    patch = tmp_path / "dread.toml"
    rule = "id = 'dread'\nwhen = 'unit activates'\ntest = 'will'\nfail = 'unit becomes shocked'"
    patch.write_text(f"base = 'forgotten'\n[[rule]]\n{rule}")
    at = [(2, 12, EAST), (2, mate_at, EAST), (40, 12, WEST)]
    drill = Drill(team("Pair", trooper(), trooper()), trooper(), at, rules=patch)
    drill.activate("hold", activation=[5], dread_test=[9])
    assert drill.needed("dread-test") == [needs]

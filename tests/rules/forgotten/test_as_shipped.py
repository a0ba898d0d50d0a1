"""The author's numbers at their edges, and the rulings with no setting changed."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.forgotten.events import ModelAttacked
from houserule.rules.forgotten.state import DOWN
from tests.rules.forgotten.drill import (
    BASES,
    EAST,
    GRENADE,
    KNIFE,
    WEST,
    Drill,
    crate_before,
    duel,
    piece,
    team,
    trooper,
)
from tests.rules.forgotten.test_activation import two_a_side
from tests.rules.forgotten.test_fighting import PAIR, gunner
from tests.rules.forgotten.test_holds import DASH, ambush, story
from tests.rules.forgotten.test_movement import ledge


def test_activation_alternates_after_a_success():
    drill = two_a_side()
    drill.activate(("name", "Able"), "hold", activation=[5])
    assert drill.state.initiative == 1


def test_activation_leaves_a_team_that_has_forced_an_enemy_to_be_named_again():
    drill = two_a_side()
    drill.activate(("name", "Able"), ("force", "Yoke"), "hold", activation=[5])
    assert drill.queue == [0, 1, 2]


def test_activation_is_by_teams_of_up_to_four():
    at = [(2, 2 + 2 * place, EAST) for place in range(4)] + [(40, 8, WEST)]
    drill = Drill(team("Four", *[trooper()] * 4), trooper(), at)
    assert [len(each.models) for each in drill.state.teams] == [4, 1]


def test_activation_cannot_force_a_team_that_the_dark_hides():
    drill = two_a_side(light="dark")
    drill.activate(("name", "Able"), "hold", activation=[5])
    assert drill.offered() == {"act", "hold"}


def test_held_action_that_fails_its_test_comes_after_the_move_and_before_the_movers_shot():
    drill = ambush()
    drill.act(0, DASH, "interrupt", "stay", "fire", "fire", reaction=[4], hit=[1, 1])
    assert [unit for kind, unit in story(drill) if kind is ModelAttacked] == [1, 0]


def test_held_action_is_not_offered_against_a_held_shot():
    drill = duel(10)
    drill.hold(1)
    drill.act(0, "stay", "fire", held=True, hit=[1])
    assert [decision.owner for decision in drill.decisions] == [0, 0]


def test_coherence_needs_only_one_mate_within_four_inches():
    at = [(2, 2, EAST), (2, 6.7, EAST), (2, 11.4, EAST), (40, 2, WEST)]
    drill = Drill(team("Three", *[trooper()] * 3), trooper(), at)
    assert not drill.game.ask.is_out_of_contact(drill.models[0], False)


def test_vision_arc_gives_an_unseen_thrower_plus_one():
    drill = duel(7, trooper(GRENADE, cqc=7), facing=EAST)
    drill.act(0, "stay", "grenade", throw=[6], damage=[1])
    assert drill.needed("throw") == [7 - 1]


def test_vision_arc_gives_an_unseen_attacker_the_better_of_equal_dice_at_close_quarters():
    drill = duel(0.9, trooper(KNIFE, cqc=6), facing=EAST)
    drill.act(0, "stay", "close-quarters", strike=[6], parry=[6], damage=[6])
    assert drill.models[1].harm == DOWN


def test_light_sources_cancel_the_steam_that_they_stand_in():
    assert duel(20, piece=[piece("fog", 21, 10, 25, 14)], lamp=[{"at": [22, 12], "radius": 3}]).detects(0, 1)


def test_climbing_more_than_an_inch_needs_a_ladder():
    with pytest.raises(IllegalAnswer, match=r"^climbing: "):
        ledge(1.5).act(0, [(12, 12, 1.5)])


def test_climbing_on_a_two_fails_and_does_not_slip():
    drill = ledge(1)
    drill.act(0, [(12, 12, 1)], climb=[2])
    assert drill.where(0)[2] == 1


@pytest.mark.parametrize(("rate", "apart", "targets"), [(3, 2.9, 2), (3, 3.1, 1), (4, 3.9, 2), (4, 4.1, 1)])
def test_blind_fire_reaches_three_inches_or_at_rate_four_four(rate, apart, targets):
    at = [(2, 12, EAST), (12.8, 12, WEST), (12.8, 12 + apart + BASES, WEST)]
    drill = Drill(gunner(rate), PAIR, at, piece=crate_before(10))
    drill.act(0, "stay", ("blind-fire", "First"), hit=[1] * rate)
    assert len(drill.needed("hit")) == targets

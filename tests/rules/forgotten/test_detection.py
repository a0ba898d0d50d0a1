"""Arcs, light, stealth and spirit vision."""

import pytest

from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import CAUTIOUS, NORMAL, SHOWN, STATIONARY
from tests.rules.forgotten.drill import EAST, NORTH, WEST, Drill, crate_before, duel, piece, trooper

NUDGE = 0.05


def is_seen_to(inches, pace=STATIONARY, cover=False, **more):
    """Whether a target is detected just inside this range, and not just outside it."""
    seen = []
    for off in (inches - NUDGE, inches + NUDGE):
        drill = duel(off, **({"piece": crate_before(off)} if cover else {}), **more)
        drill.models[1].pace = pace
        seen.append(drill.detects(0, 1))
    return seen == [True, False]


@pytest.mark.parametrize(("facing", "sees"), [(0, True), (89, True), (91, False), (180, False), (271, True)])
def test_a_model_sees_half_way_round(facing, sees):
    assert Drill(trooper(), trooper(), [(2, 12, facing), (9, 12, WEST)]).detects(0, 1) == sees


def test_what_is_behind_a_model_cannot_be_attacked_until_it_turns():
    drill = Drill(trooper(), trooper(), [(2, 12, WEST), (12, 12, WEST)])
    drill.act(0, "stay")
    drill.act(0, [(2, 12, 0, EAST)], "fire", hit=[1])
    assert drill.needed("hit") == [6 - 1]


@pytest.mark.parametrize(("facing", "needs"), [(WEST, 5), (EAST, 4)])
def test_an_unseen_attacker_has_plus_one_and_only_once(facing, needs):
    drill = duel(10, facing=facing)
    drill.act(0, "stay", "fire", hit=[1])
    assert drill.needed("hit") == [needs]


@pytest.mark.parametrize(("faces", "needs"), [([3, 8], 5), ([8, 3], 4)])
def test_exactly_on_the_line_the_higher_roll_decides_and_the_verdict_stands(faces, needs):
    drill = duel(10, facing=NORTH)
    drill.act(0, "stay", "fire", arc=faces, hit=[1])
    assert drill.needed("hit") == [needs]
    assert drill.detects(1, 0) == (needs == 5)


def test_sight_has_no_limit_in_the_light():
    assert duel(44).detects(0, 1)


@pytest.mark.parametrize(("light", "inches"), [("dim", 12), ("dark", 6)])
def test_sight_in_poor_light(light, inches):
    assert is_seen_to(inches, light=light)


def test_fog_between_is_low_visibility():
    assert is_seen_to(12, piece=[piece("fog", 6, 10, 8, 14)])


@pytest.mark.parametrize("pace", [STATIONARY, CAUTIOUS])
@pytest.mark.parametrize(("light", "inches"), [("lit", 18), ("dim", 6), ("dark", 3)])
def test_a_stealthy_target_is_detected_at(light, inches, pace):
    assert is_seen_to(inches, pace, cover=True, light=light)


def test_stealth_needs_a_slow_pace_and_cover():
    assert is_seen_to(12, NORMAL, cover=True, light="dim")
    assert is_seen_to(12, CAUTIOUS, light="dim", settings={"stealth.stationary-needs-cover": False})
    assert is_seen_to(6, STATIONARY, light="dim", settings={"stealth.stationary-needs-cover": False})


def test_it_is_the_light_on_the_target_that_counts():
    drill = duel(20, light="dark", lamp=[{"at": [22, 12], "radius": 3}])
    assert (drill.detects(0, 1), drill.detects(1, 0)) == (True, False)


@pytest.mark.parametrize("clears", [True, False])
def test_a_lamp_in_the_steam(clears):
    plan = {"piece": [piece("fog", 21, 10, 25, 14)], "lamp": [{"at": [22, 12], "radius": 3}]}
    assert duel(20, settings={"light-sources.clears-fog": clears}, **plan).detects(0, 1) == clears


def test_a_carried_light_shows_what_is_in_its_radius_and_its_bearer():
    drill = duel(7, trooper(light=9), light="dark")
    drill.act(0, "stay", "decline")
    drill.act(0, "stay", "light-on", "hold-fire")
    assert (drill.detects(0, 1), drill.detects(1, 0)) == (True, True)


@pytest.mark.parametrize(("qualities", "shows"), [((), True), (("flashless",), False)])
def test_a_shot_shows_the_firer_until_its_next_activation(qualities, shows):
    gun = Weapon("Gun", "gun", 5, 24, qualities=frozenset(qualities))
    drill = duel(10, trooper(gun), light="dark", lamp=[{"at": [13, 12], "radius": 2}])
    drill.act(0, "stay", "fire", hit=[1])
    assert drill.needed("hit") == [6 - 1 - 1]
    assert drill.detects(1, 0) == shows
    drill.activate("hold", activation=[5])
    assert SHOWN not in drill.models[0].statuses
    assert not drill.detects(1, 0)


def test_spirit_vision_reaches_12_in_the_dark_but_not_to_a_drone():
    assert is_seen_to(12, cover=True, light="dark", ours=trooper("possessed"))
    assert is_seen_to(6, light="dark", ours=trooper("possessed"), theirs=trooper("drone"))


def test_the_possessed_sense_through_a_wall_but_cannot_shoot_through_it():
    drill = duel(10, trooper("possessed"), piece=[piece("bulkhead", 6, 0, 7, 24)])
    drill.act(0, "stay")
    assert drill.detects(0, 1)


@pytest.mark.parametrize(("attacker", "needs"), [(trooper(), 5), (trooper("drone"), 4)])
def test_the_possessed_are_not_taken_unawares_by_the_living(attacker, needs):
    drill = duel(10, attacker, trooper("possessed"), facing=EAST)
    drill.act(0, "stay", "fire", hit=[1])
    assert drill.needed("hit") == [needs]

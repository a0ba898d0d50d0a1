"""Shooting, grenades, close quarters, damage and nerve."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import DOWN, OUT, SHOCKED, UNTIL_LIFTED, UP
from tests.rules.forgotten.drill import (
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

PAIR = team("Pair", trooper(name="First"), trooper(name="Second"))


def gunner(rate=1, attack=5, reach=24):
    return trooper(Weapon("Gun", "gun", attack, reach, rate))


@pytest.mark.parametrize(("inches", "needs"), [(5.9, 4), (6.1, 5), (11.9, 5), (12.1, 6), (23.9, 6)])
def test_a_stationary_shot_by_range(inches, needs):
    drill = duel(inches)
    drill.act(0, "stay", "fire", hit=[1])
    assert drill.needed("hit") == [needs]


def test_nothing_can_be_shot_beyond_the_weapons_range():
    drill = duel(24.1)
    drill.act(0, "stay")
    assert [decision.topic for decision in drill.decisions] == ["move"]


@pytest.mark.parametrize(("gap", "facing", "needs"), [(0.9, WEST, 7), (1.1, WEST, 5), (0.9, EAST, 4)])
def test_cover_counts_within_1_and_not_from_behind(gap, facing, needs):
    drill = duel(10, facing=facing, piece=crate_before(10, gap))
    drill.act(0, "stay", "fire", hit=[1])
    assert drill.needed("hit") == [needs]


@pytest.mark.parametrize(("way", "hit", "damage"), [("aim-to-hit", 4, 6), ("aim-to-harm", 5, 5)])
def test_aimed_fire_is_one_shot(way, hit, damage):
    drill = duel(10, gunner(rate=3))
    drill.act(0, "stay", way, hit=[9], damage=[1])
    assert (drill.needed("hit"), drill.needed("damage")) == ([hit], [damage])


@pytest.mark.parametrize(("rate", "needs"), [(3, [8]), (4, [8, 6])])
def test_blind_fire_is_shared_within_3_or_at_rate_4_within_4(rate, needs):
    drill = Drill(gunner(rate), PAIR, [(2, 12, EAST), (12.8, 12, WEST), (12.8, 16.3, WEST)], piece=crate_before(10))
    drill.act(0, "stay", ("blind-fire", "First"), hit=[1] * rate)
    assert drill.needed("hit") == needs


@pytest.mark.parametrize(("rate", "covered"), [(2, True), (3, False)])
def test_blind_fire_needs_rate_3_and_a_target_that_is_not_fully_visible(rate, covered):
    drill = duel(10, gunner(rate), piece=crate_before(10) if covered else [])
    drill.act(0, "stay", "hold-fire")
    assert "blind-fire" not in drill.offered()


@pytest.mark.parametrize(("spotter_faces", "answers"), [(EAST, ["hold-fire"]), (WEST, [])])
def test_blind_fire_into_the_dark_needs_a_friend_to_have_detected_the_target(spotter_faces, answers):
    at = [(2, 12, EAST), (10, 14, spotter_faces), (13, 12, WEST)]
    drill = Drill([team("Gun", gunner(3)), team("Eyes")], trooper(), at, light="dark")
    drill.act(0, "stay", *answers)
    assert drill.offered() - {"hold-fire"} == {"blind-fire"} if answers else drill.decisions[-1].topic == "move"


def test_a_grenade_goes_twice_physique():
    duel(8.1, trooper(GRENADE, physique=4)).act(0, "stay")
    drill = duel(7.9, trooper(GRENADE, physique=4, cqc=7))
    drill.act(0, "stay", "grenade", throw=[7], damage=[6])
    assert (drill.needed("throw"), drill.models[1].harm) == ([7], DOWN)


def test_a_grenade_hits_everyone_in_its_blast_at_once_and_is_used_up():
    drill = Drill(trooper(GRENADE), PAIR, [(2, 12, EAST), (10, 12, WEST), (10, 14, WEST)])
    drill.act(0, "stay", "grenade", throw=[6], damage=[9, 6])
    assert [model.harm for model in drill.models] == [UP, OUT, DOWN]
    drill.act(0, "stay")


@pytest.mark.parametrize(("pips", "damage"), [(4, [1]), (5, [])])
def test_a_miss_scatters_half_a_d10(pips, damage):
    drill = duel(8, trooper(GRENADE))
    drill.act(0, "stay", "grenade", throw=[5], scatter=[pips], scatter_bearing=[10], damage=damage)
    assert len(drill.needed("damage")) == len(damage)


@pytest.mark.parametrize(("attack", "needs"), [(12, 2), (11, 4), (7, 4), (6, 6), (5, 8), (4, 8), (3, 10), (1, 10)])
def test_damage_against_defence_6(attack, needs):
    drill = duel(10, gunner(attack=attack), trooper(defence=6))
    drill.act(0, "stay", "fire", hit=[9], damage=[1])
    assert drill.needed("damage") == [needs]


@pytest.mark.parametrize(
    ("before", "faces", "after"), [(UP, [5], UP), (UP, [8], DOWN), (UP, [9], OUT), (UP, [6, 6], OUT), (DOWN, [6], OUT)]
)
def test_a_success_downs_and_by_3_or_when_down_puts_out(before, faces, after):
    drill = duel(10, gunner(len(faces)))
    drill.models[1].harm = before
    drill.act(0, "stay", "fire", hit=[9] * len(faces), damage=faces)
    assert drill.models[1].harm == after


@pytest.mark.parametrize(
    ("hits", "damage", "tests"),
    [([4, 4], [], 1), ([4, 3], [], 0), ([5, 5], [1, 1], 1), ([4, 5], [1], 1), ([5, 1], [1], 0)],
)
def test_two_near_misses_or_harmless_hits_force_a_shock_test(hits, damage, tests):
    drill = duel(10, gunner(2))
    drill.act(0, "stay", "fire", hit=hits, damage=damage, shock=[4] * tests)
    assert (SHOCKED in drill.models[1].statuses) == bool(tests)


def test_one_harmless_hit_can_be_made_enough():
    drill = duel(10, settings={"shock.one-hit-is-enough": True})
    drill.act(0, "stay", "fire", hit=[5], damage=[1], shock=[5])
    assert SHOCKED not in drill.models[1].statuses


@pytest.mark.parametrize(("mates", "needs"), [(1, [6]), (2, [5, 5])])
def test_team_mates_test_when_one_goes_out_and_a_last_survivor_is_at_minus_one(mates, needs):
    at = [(2, 12, EAST), *((12, 12 + place, WEST) for place in range(mates + 1))]
    drill = Drill(trooper(), team("Them", *[trooper()] * (mates + 1)), at)
    drill.act(0, "stay", "fire", hit=[9], damage=[9], shock=[5] * mates)
    assert drill.needed("shock") == needs


def test_a_shocked_model_can_only_seek_cover_and_then_recovers():
    drill = duel(10, piece=[piece("crate", 3, 14, 4, 17)])
    drill.models[0].statuses.grant(SHOCKED, UNTIL_LIFTED)
    with pytest.raises(IllegalAnswer, match=r"^will: "):
        drill.act(0, "stay")
    drill.act(0, [(2.5, 15.5)])
    assert SHOCKED not in drill.models[0].statuses


@pytest.mark.parametrize(
    ("strike", "parry", "damage", "harms"), [(5, 6, [6], [UP, DOWN]), (4, 6, [], [UP, UP]), (3, 6, [8], [DOWN, UP])]
)
def test_at_close_quarters_the_better_margin_rolls_for_damage(strike, parry, damage, harms):
    drill = duel(0.9, trooper(KNIFE, cqc=4), trooper(cqc=6))
    drill.act(0, "stay", "close-quarters", strike=[strike], parry=[parry], damage=damage)
    assert [model.harm for model in drill.models] == harms
    assert drill.needed("damage") == damage


def test_close_quarters_reach_an_inch():
    drill = duel(1.1, trooper(KNIFE))
    drill.act(0, "stay")
    assert [decision.topic for decision in drill.decisions] == ["move"]

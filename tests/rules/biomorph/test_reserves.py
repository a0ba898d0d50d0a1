"""Hard lock, and loose deep strikes."""

from math import dist

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth.reserves import arrive, hold_back
from tests.rules.fifth.motor_pool import STANDARD, cannon, end_turn, squad
from tests.rules.fifth.skirmish import Skirmish, blade, gun, piece, rulebook, unit, vehicle


def at(x, y):
    return [[[x, y, 0, 90]]]


def waiting(dropper=None, foe=None, terrain=(), **switches):
    ours = [dropper or squad("It", 5, "deep-strike", gun()), squad("Friend", 1)]
    game = Skirmish(rulebook("biomorph", **switches), ours, foe or squad("Foe", 5, gun()), list(terrain))
    game.place("Friend", 3, 3).place("Foe", 30, 40)
    game.state.turn, game.state.tick = 2, 3
    game.run(lambda battle: hold_back(battle, "deep-strike", game["It"], "deep-strike"))
    return game


def locked(game, x=30, y=20):
    game.run(arrive, "It", answers={"arrive": "hard-lock", "landing": at(x, y)})
    return game


def test_hard_lock_waits_and_arrives_as_the_enemys_turn_begins_within_six_inches_with_no_dice():
    game = locked(waiting())
    assert game["It"].where == "reserve"
    end_turn(game, {"landing": at(35.9, 20)})
    assert (game.state.active, game["It"].where, game.poses("It")[0][:2]) == (1, "field", (35.9, 20))
    assert not game.events("rolled")


def test_hard_lock_allows_no_landing_further_off():
    with pytest.raises(IllegalAnswer, match="hard-lock"):
        end_turn(locked(waiting()), {"landing": at(36.5, 20)})


@pytest.mark.parametrize("marker", [(30, 38.5), (12, 22), (-1, 20)], ids=["near-enemy", "impassable", "off-table"])
def test_hard_lock_marker_needs_legal_landing_ground(marker):
    with pytest.raises(IllegalAnswer, match="hard-lock"):
        locked(waiting(terrain=[piece("rock", 10, 20, 14, 24)]), *marker)


def test_hard_lock_is_only_for_deep_strikers():
    game = waiting()
    game["It"].entry = "edge"
    assert [action.kind for action in game.game.ask.ways_to_arrive(game["It"], ())] == ["move-on"]


def test_hard_lock_with_no_room_at_the_marker_lands_at_the_nearest_safe_place():
    game = locked(waiting(foe=squad("Foe", 49)))
    for index, body in enumerate(game["Foe"].ids):
        game.table.put(body, (24 + 2 * (index % 7), 14 + 2 * (index // 7), 0.0, 0))
    end_turn(game)
    assert 6 < min(dist(pose[:2], (30, 20)) for pose in game.poses("It")) < 10
    assert game.table.gap(game["It"].ids, game["Foe"].ids) >= 1


@pytest.mark.parametrize("acts_freely", [True, False])
def test_hard_lock_acts_freely_in_its_own_turn(acts_freely):
    settings = {"hard-lock.acts-freely": acts_freely}
    troops = locked(waiting(settings=settings))
    tank = locked(waiting(unit("It", vehicle("deep-strike")), settings=settings))
    for game in (troops, troops, tank, tank):
        end_turn(game)
    assert troops.game.ask.may_charge(troops["It"], True) == acts_freely
    assert ("cannot-move" not in troops["It"].statuses) == acts_freely
    assert tank["It"].band == (0 if acts_freely else 2)


def standard_choice(game):
    game.run(arrive, "It", answers={"arrive": STANDARD}, loose=True)
    return "hard-lock" if "hard-lock" in game.game.fired else "drop"


def test_hard_lock_the_standard_bot_takes_it_with_nothing_to_shoot():
    brawlers = squad("It", 5, "deep-strike", blade("Claw", "power-weapon"), A=3, Sv=2, points=200)
    assert standard_choice(waiting(brawlers)) == "hard-lock"


def test_hard_lock_the_standard_bot_drops_at_once_to_shoot_a_tank():
    hunters = squad("It", 3, "deep-strike", cannon(AP=1, range=24))
    assert standard_choice(waiting(hunters, unit("Foe", vehicle(cannon()), points=250))) == "drop"


def test_hard_lock_the_standard_bot_does_not_wait_in_the_last_player_turn():
    game = waiting(squad("It", 5, "deep-strike", blade()))
    game.state.turn, game.state.first = 7, 1
    assert standard_choice(game) == "drop"


def dropped(game, x, y, **dice):
    game.run(arrive, "It", answers={"arrive": "drop", "landing": at(x, y)}, deep_strike=[5], **dice)
    return game


def test_loose_deep_strike_spreads_round_an_obstacle_within_three_inches_of_the_first_model():
    game = dropped(waiting(), 33, 37.5)
    first, *rest = game["It"].ids
    assert game.poses("It")[0][:2] == (33, 37.5)
    assert max(game.table.gaps(rest, [first])) <= 3
    assert dropped(waiting(off=["loose-deep-strike"]), 33, 37.5, mishap=[1])["It"].where == "gone"


def test_loose_deep_strike_puts_the_overflow_as_near_as_it_can():
    game = dropped(waiting(squad("It", 30, "deep-strike")), 71.4, 0.6)
    first, *rest = game["It"].ids
    assert 3 < max(game.table.gaps(rest, [first])) < 8
    assert not game.state.space.faults()


def test_loose_deep_strike_still_has_a_mishap_if_the_first_model_cannot_land():
    game = waiting(terrain=[piece("rock", 1, 14, 71, 30), piece("rock", 1, 1, 2, 2)])
    game.run(
        arrive,
        "It",
        answers={"arrive": "drop", "landing": at(30, 13)},
        deep_strike=[1],
        deep_strike_distance=[2, 2],
        direction=[90],
        mishap=[1],
    )
    assert game["It"].where == "gone"


def formed(*spots):
    """Bases are 1" across, so centres 4" apart leave a gap of 3"."""
    game, paths = waiting(squad("It", 2, "deep-strike")), [[[x, y, 0, 90]] for x, y in spots]
    game.run(arrive, "It", answers={"arrive": "drop", "landing": at(30, 20), "form-up": paths}, deep_strike=[5])
    return [pose[:2] for pose in game.poses("It")]


def test_loose_deep_strike_leaves_the_formation_to_the_owner():
    assert formed((30, 20), (26, 20)) == [(30, 20), (26, 20)]


@pytest.mark.parametrize(
    ("spots", "why"),
    [([(30, 20), (25.5, 20)], 'within 3"'), ([(31, 20), (28, 20)], "stays"), ([(30, 20), (30.5, 20)], "overlap")],
)
def test_loose_deep_strike_refuses_a_formation(spots, why):
    with pytest.raises(IllegalAnswer, match=why):
        formed(*spots)


@pytest.mark.parametrize(("terrain", "band"), [([], 1), ([piece("wood", 1, 0, 71, 20)], 2)])
def test_flat_difficult_terrain_a_vehicle_that_comes_on_five_inches_through_it_is_cruising(terrain, band):
    game = waiting(unit("It", vehicle()), terrain=terrain)
    game["It"].entry = "edge"
    game.run(arrive, "It", answers={"speed": "cruising-speed", "place": at(30, 3)})
    assert (game["It"].speed, game["It"].band) == (5, band)

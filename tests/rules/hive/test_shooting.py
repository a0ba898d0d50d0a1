"""Point-blank fire, blasts, cover and what may not be used."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.space import Aim
from houserule.rules.fifth.subjects import Damage, Strike
from houserule.rules.fifth.vehicle_damage import EXPLODES, WRECKED
from tests.rules.fifth.skirmish import Skirmish, chances, gun, trooper, unit, vehicle
from tests.rules.hive.corridors import Delve, squad, tank

FOE = squad("Foe")
SHELL = gun("Shell", "blast")


def armed(weapon, count=1):
    return unit("Us", [trooper(weapon)] * count)


def hits(game):
    return {game.state.units[event.target].name: event.count for event in game.events("attacked")}


def suffer(game, name, result, **dice):
    game.run(lambda battle: battle.ask.suffer_damage(Damage(game[name].models[0], result, game["Us"])), **dice)


def test_rapid_fire_and_melta_have_their_close_range():
    game = Delve(armed(gun("Melta", "melta", type="rapid-fire", range=12, S=1)), tank("Foe")).engage("Us", "Foe", 6)
    game.run(shoot, "Us", "Foe", hit=[6, 1], penetration=[3, 3])
    assert game.attacks("Us") == 2


def test_a_gun_with_a_least_range_cannot_fire():
    game = Delve(armed(gun(least_range=12)), FOE).engage("Us", "Foe", 6)
    game.run(shoot, "Us", "Foe")
    assert not hits(game)


@pytest.mark.parametrize(
    ("face", "struck"),
    [
        (1, {"Us": 3}),
        (2, {"Us": 3}),
        (3, {"Foe": 3, "Us": 7}),
        (4, {"Foe": 3, "Us": 7}),
        (5, {"Foe": 3}),
        (6, {"Foe": 3}),
    ],
)
def test_whom_a_blast_hits(face, struck):
    game = Delve(armed(SHELL), FOE).engage("Us", "Foe", 6)
    dice = [1, 2, 3, 4][: 2 * len(struck)]
    game.run(shoot, "Us", "Foe", deviation=[face], marker_hits=dice, wound=[1] * sum(struck.values()))
    assert hits(game) == struck


@pytest.mark.parametrize(
    ("weapon", "dice", "count"),
    [
        (gun("Shell", "blast", "large-blast"), {"deviation": [6], "marker_hits": [1, 2, 3, 4]}, 10),
        (gun("Flamer", "template", range=0), {"marker_hits": [4, 5]}, 9),
        (gun("Shells", "blast", "twin-linked"), {"deviation": [4, 5], "marker_hits": [1, 1]}, 2),
    ],
)
def test_large_blasts_templates_and_twin_linked_blasts(weapon, dice, count):
    game = Delve(armed(weapon), FOE).engage("Us", "Foe", 6)
    game.run(shoot, "Us", "Foe", wound=[1] * count, **dice)
    assert hits(game) == {"Foe": count}


def test_hits_may_be_capped_at_the_size_of_the_unit_and_a_vehicle_takes_one():
    game = Delve(tank("Us", SHELL), FOE, settings={"hive-blasts.cap-at-unit-size": True}).engage("Us", "Foe", 6)
    game.run(shoot, "Us", "Foe", deviation=[3], marker_hits=[6, 6], wound=[1] * 5)
    assert hits(game) == {"Foe": 5, "Us": 1}


def test_a_vehicle_may_be_set_to_take_every_hit():
    game = Delve(armed(SHELL), tank("Foe"), settings={"hive-blasts.one-hit-on-vehicles": False}).engage("Us", "Foe", 6)
    game.run(shoot, "Us", "Foe", deviation=[6], marker_hits=[3, 4])
    strike = Strike(game["Us"], game["Us"].models, SHELL.modes[0], game["Foe"])
    assert (hits(game), game.game.ask.marker_hits(strike, 0)) == ({"Foe": 7}, pytest.approx(14 / 3))


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["Us", "Foe"])
def test_a_small_blast_averages_fourteen_thirds_on_each_with_no_positions(victim):
    landed = []

    def land(game, ours, theirs):
        strike = Strike(ours, ours.models, SHELL.modes[0], theirs)
        landed[:] = game.ask.land_markers(strike, [(ours.models[0], Aim(1))], False)

    def read(_):
        return sum(splash.hits for splash in landed if splash.unit.name == victim)

    counts = chances(lambda: Skirmish("hive", armed(SHELL), FOE, range=1), land, "Us", "Foe", read=read)
    assert sum(count * chance for count, chance in counts.items()) == Fraction(14, 3)


@pytest.mark.slow
def test_exact_odds_of_a_template_with_no_positions():
    """It takes all of 2D6 hits to fail a 4+ to wound: the square of (1/2 + ... + 1/64) / 6."""
    flamer = armed(gun("Flamer", "template", range=0))
    alive = chances(
        lambda: Skirmish("hive", flamer, squad("Foe", 1, "fearless", "monstrous-creature"), range=1),
        shoot,
        "Us",
        "Foe",
        read=lambda game: len(game["Foe"].models),
    )
    assert alive[1] == Fraction(63, 64 * 6) ** 2


def test_an_explosion_catches_those_on_every_side_and_leaves_no_cover():
    game = Delve(squad("Us"), [tank("Tank"), FOE, squad("Far")]).engage("Us", ["Tank", "Foe", "Far"], 4)
    suffer(game, "Tank", EXPLODES, explosion_hits=[1, 1, 2, 2], wound=[1] * 6)
    assert hits(game) == {"Us": 2, "Foe": 4}
    assert game.hive.sighting(game["Us"], [], game["Foe"]).saves == [7] * 5


def test_a_wreck_covers_only_the_side_that_it_stood_on():
    game = Delve(squad("Us", 1), [tank("Tank"), squad("Foe", 1)]).engage("Us", ["Tank", "Foe"], 4)
    suffer(game, "Tank", WRECKED)
    game.run(shoot, "Us", "Foe", hit=[6], wound=[6], save=[4])
    game.run(shoot, "Foe", "Us", hit=[6], wound=[6])
    assert (game.rolled("save")[0].needs, game["Foe"].where, game["Us"].where) == (4, "field", "gone")


@pytest.mark.parametrize(("off", "saves", "left"), [([], [], 4), (["hive-restrictions"], [6], 5)])
def test_going_to_ground_in_the_open_gives_no_save(off, saves, left):
    game = Delve(squad("Us", 1), FOE, off=off).engage("Us", "Foe", 4)
    game.run(shoot, "Us", "Foe", answers={"go-to-ground": "go-to-ground"}, hit=[6], wound=[6], save=saves)
    assert len(game["Foe"].models) == left


@pytest.mark.parametrize(("off", "may"), [([], False), (["hive-restrictions"], True)])
def test_no_barrage_and_no_smoke(off, may):
    mortar = tank("Us", gun("Mortar", "barrage", "blast"), "smoke-launchers")
    game = Delve(mortar, FOE, off=off).engage("Us", "Foe", 6)
    assert [way.kind for way in game.game.ask.instead_of_shooting(game["Us"], ())] == ["smoke"] * may
    game.run(shoot, "Us", "Foe", loose=may)
    assert bool(hits(game)) == may


@pytest.mark.parametrize(
    ("model", "may"),
    [
        (trooper("deep-strike"), True),
        (trooper("jump-infantry"), False),
        (trooper("jump-infantry", "teleporting"), True),
        (trooper("deep-strike", "from-the-sky"), False),
        (vehicle("deep-strike"), False),
        (vehicle("deep-strike", "tunnelling"), True),
    ],
)
def test_nothing_deep_strikes_from_the_sky(model, may):
    for off, is_offered in (([], may), (["hive-restrictions"], True)):
        game = Delve(unit("Us", model), FOE, off=off)
        assert ("deep-strike" in [way.kind for way in game.game.ask.ways_to_deploy(game["Us"], ())]) == is_offered


@pytest.mark.parametrize(("moved_at", "joining", "save"), [(2, None, 4), (4, None, 7), (2, 4, 7)])
def test_a_barricade_covers_a_defender_that_has_not_moved_from_the_front(moved_at, joining, save):
    game = Delve([squad("Us"), squad("Late")], FOE, turn=3, on=["drills-and-barricades"]).engage("Us", "Foe", 3)
    game.hive.moved_at[game["Foe"].id] = moved_at
    if joining:
        game.come("Late", 3, joining=[joining])
    assert game.hive.sighting(game["Late" if joining else "Us"], [], game["Foe"]).saves == [save] * 5
    assert game.hive.sighting(game["Foe"], [], game["Us"]).saves == [7] * 5

"""Which selections are models, and what each carries. The first tests are faults known from other importers."""

from functools import partial

import pytest

from houserule.engine.amounts import Amount
from tests.armies.rosters import (
    ability,
    gun,
    model,
    notes,
    profile,
    read_ninth,
    stats,
    troopers,
    unit,
    upgrade,
    weapon,
)

SWORD = "Melee|Melee|+1|-2|1"
PISTOL = '12"|Pistol 1|4|0|1'
GRENADE = '6"|Grenade 1|6|-1|D3'
TANK = '10" 6+ 3+ 7 8 12 3 8 3+'


@pytest.fixture
def read(tmp_path):
    return partial(read_ninth, tmp_path)


def loadouts(squad):
    return [sorted(arm.name for arm in each.arms) for each in squad.models]


def test_identical_models_are_not_collapsed_into_one(read):
    (squad,) = read(unit("Ogres", *[troopers("Ogre", 1, gun("Club", SWORD))] * 3)).units
    assert loadouts(squad) == [["Club"]] * 3
    assert len(set(squad.models)) == 1


def test_the_unit_is_not_counted_as_a_further_model(read):
    rank = model("Warden w/ carbine", gun("Carbine", number=4), number=4)
    (squad,) = read(unit("Wardens", stats("Warden"), troopers("Reeve", 1), rank, gun("Bomb", GRENADE))).units
    assert [each.name for each in squad.models] == ["Reeve", *["Warden w/ carbine"] * 4]


def test_wargear_is_not_counted_as_models(read):
    gear = [
        unit("Glaive", weapon("Glaive", SWORD), number=2),
        model("Warden pistol", weapon("Warden pistol", PISTOL), number=2),
        model("Lantern", ability("Lantern light", "It glows."), number=2),
    ]
    (squad,) = read(unit("Wardens", troopers("Warden", 2, *gear))).units
    assert loadouts(squad) == [["Glaive", "Warden pistol"]] * 2


def test_not_only_the_leader_is_read(read):
    rank = upgrade("Levy", stats("Levy"), gun("Musket", number=9), number=9)
    assert read(unit("Levies", troopers("Reeve", 1), rank)).model_count == 10


def test_no_character_is_lost(read):
    witch = upgrade("Witch", stats("Witch"), gun("Wand", PISTOL), points=60)
    priest = unit("Priest", stats("Priest"), troopers("Acolyte", 2), gun("Mace", SWORD), categories=["Character"])
    army = read(witch, upgrade("Captains", troopers("Captain", 1), troopers("Scout Captain", 1)), priest)
    assert [each.model_count for each in army.units] == [1, 2, 3]
    assert loadouts(army.units[2]) == [["Mace"], [], []]
    assert ["CHARACTER" in each.keywords for each in army.units[2].models] == [True, False, False]


def test_a_squads_main_gun_is_not_lost(read):
    rank = troopers("Warden", 4, gun("Pistol", PISTOL, number=4))
    army = read(unit("Wardens", troopers("Reeve", 1, gun("Pistol", PISTOL)), rank, gun("Rifle")))
    assert loadouts(army.units[0]) == [["Pistol", "Rifle"]] * 5
    assert "so 5 models carry it" in army.notices[0]


@pytest.mark.parametrize(
    "pair",
    [
        [gun("Cannon", number=2)],
        [gun("Cannon"), gun("Cannon")],
        [upgrade("2x Cannon", weapon("Cannon"))],
        [upgrade("Two cannons", weapon("Cannon"))],
        [upgrade("Two cannons", weapon("Cannon"), number=2)],
        [upgrade("Two cannons", gun("Cannon", number=2))],
        [upgrade("Two cannons", gun("Cannon"))],
        [weapon("Cannon"), gun("Cannon", number=2)],
    ],
)
def test_two_copies_of_a_gun_are_not_read_as_one(read, pair):
    assert read(troopers("Tank", 1, *pair)).units[0].weapon_counts == {"Cannon": 2}


def test_two_same_named_tanks_are_not_merged(read):
    army = read(troopers("Tank", 1, gun("Cannon"), points=100), troopers("Tank", 1, gun("Mortar"), points=120))
    assert [(each.name, each.points, each.weapon_counts) for each in army.units] == [
        ("Tank", 100, {"Cannon": 1}),
        ("Tank 2", 120, {"Mortar": 1}),
    ]


def test_not_every_model_is_given_the_whole_squads_guns(read):
    rank, gunner = troopers("Warden", 3, gun("Rifle", number=3)), troopers("Gunner", 1, gun("Cannon"))
    (squad,) = read(unit("Wardens", weapon("Rifle"), weapon("Cannon"), rank, gunner, gun("Torch", points=5))).units
    assert loadouts(squad) == [["Rifle", "Torch"], ["Rifle"], ["Rifle"], ["Cannon"]]


def test_upgrades_are_not_costed_twice(read):
    rank = troopers("Warden", 5, gun("Rifle", number=5, points=10), points=50)
    assert read(unit("Wardens", rank, upgrade("Banner", points=7), points=3)).points == 10 + 50 + 7 + 3


def test_d6_plus_1_is_not_read_as_d7(read):
    (tank,) = read(troopers("Tank", 1, gun("Cannon", '36"|Heavy D6+1|8|-2|D6 + 1'))).units
    (cannon,) = tank.models[0].arms[0].modes
    assert cannon.shots == cannon.damage == Amount(plus=1, dice=1, sides=6)


def test_a_number_is_already_the_total(read):
    (squad,) = read(unit("Drones", troopers("Drone", 4, gun("Carbine", number=8)))).units
    assert loadouts(squad) == [["Carbine", "Carbine"]] * 4


def test_guns_that_do_not_go_round_go_to_different_models(read):
    (squad,) = read(unit("Wardens", troopers("Warden", 3, gun("Rifle", number=2), gun("Torch")))).units
    assert loadouts(squad) == [["Rifle"], ["Rifle"], ["Torch"]]


def test_a_weapon_on_the_unit_itself_is_everyones(read):
    (squad,) = read(unit("Levies", weapon("Bomb", GRENADE), troopers("Levy", 3))).units
    assert squad.weapon_counts == {"Bomb": 3}


def test_upgrades_without_profiles_take_their_units_likest_line(read):
    lines = stats("Marsh Rider"), stats("Rider Reeve", '6" 3+ 3+ 4 4 2 3 8 3+')
    riders = upgrade("Marsh Rider w/Lance", gun("Lance", SWORD, number=2), number=2)
    (squad,) = read(unit("Riders", *lines, upgrade("Rider Reeve", gun("Lance", SWORD)), riders)).units
    assert [each.leadership for each in squad.models] == [8, 7, 7]


def test_settings_are_not_units_and_wrappers_are(read):
    wrapper = upgrade("Bound Servants", unit("Thralls", troopers("Thrall", 2, points=40), categories=["Elites"]))
    army = read(unit("Gametype", upgrade("Matched")), wrapper)
    assert [(each.name, each.role, each.model_count) for each in army.units] == [("Bound Servants", "elites", 2)]
    assert notes(army) == ["Gametype: Matched"]


def test_two_leaders_with_attendants_in_one_wrapper_both_count(read):
    priest = unit("Priest", stats("Priest"), troopers("Acolyte", 2), gun("Mace", SWORD))
    assert read(upgrade("Conclave", priest, priest)).model_count == 6


def test_wargear_that_holds_its_bearers_line_is_no_model(read):
    wings = upgrade("Wings", stats("Prince (Wings)", '12" 3+ 3+ 4 4 2 2 7 3+'), categories=["Fly"])
    (prince,) = read(troopers("Prince", 1, wings)).units[0].models
    assert (prince.brackets[0].move, "FLY" in prince.keywords) == (12, True)


def test_a_count_in_a_models_name_counts(read):
    drones = model("2x Drone", stats("Drone"), gun("Carbine", number=4))
    assert loadouts(read(unit("Scouts", drones)).units[0]) == [["Carbine", "Carbine"]] * 2


def test_a_vehicle_fires_the_guns_of_its_drones(read):
    drones = model("2x Drone", stats("Drone"), gun("Carbine", number=4), categories=["Drone"])
    army = read(model("Skiff", stats("Skiff", TANK), drones, categories=["Vehicle"]))
    assert loadouts(army.units[0]) == [["Carbine"] * 4]
    assert "2 x Drone" in notes(army)[0]


def test_a_turret_does_not_pin_its_squad(read):
    army = read(unit("Wardens", troopers("Warden", 2), model("Turret", stats("Turret", "- - 4+ 3 3 1 0 4 4+"))))
    assert [each.brackets[0].move for each in army.units[0].models] == [6, 6, 6]
    assert "cannot move" in notes(army)[0]


def test_a_transport_listed_under_its_squad_is_a_unit_that_carries_it(read):
    hold = profile("Transport", "Cart", {"Capacity": "This model has a transport capacity of 6 INFANTRY models."})
    cart = model("Cart", stats("Cart", TANK), hold, points=70, categories=["Vehicle"])
    squad, cart = read(unit("Wardens", troopers("Warden", 5, points=50), cart, categories=["Infantry"])).units
    assert (squad.points, squad.rides_in, cart.points, cart.models[0].capacity) == (50, "Cart", 70, 6)


def test_detachments_nest_and_their_rules_are_listed_once(read):
    rules = [{"name": "Oaths", "description": "They swear."}]
    inner = {"selections": [troopers("Scout", 1, ability("Oaths", "They swear."))], "rules": rules}
    army = read(troopers("Reeve", 1), forces=[inner], rules=rules)
    assert [each.name for each in army.units] == ["Reeve", "Scout"]
    assert army.unmodelled == (("The whole army", "Oaths"),)


def test_a_custom_name_is_not_the_units_name(read):
    assert read(troopers("Reeve", 1) | {"customName": "Remember to shoot"}).units[0].name == "Reeve"


def test_points_of_no_unit_stay_in_the_total(read):
    army = read(troopers("Reeve", 1, points=50), upgrade("Orbital Map", points=15), model("Ghost", points=20))
    assert army.points == 85
    assert army.notices == (
        "Ghost has no stat line in this roster, so it is left out of games.",
        "35 points belong to no unit. They are counted with Reeve.",
    )


def test_a_selection_of_none_gives_nothing(read):
    (squad,) = read(unit("Wardens", troopers("Warden", 2, gun("Rifle", number=0)), troopers("Gunner", 0))).units
    assert loadouts(squad) == [[], []]


def test_a_profile_that_no_model_has_is_listed(read):
    assert "the profile Hound" in notes(read(unit("Wardens", stats("Hound"), troopers("Warden", 2))))[0]

"""Which weapons become suppressing or pinning."""

from pathlib import Path

import pytest

from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists import read_army
from houserule.rules.fifth.profiles import Gun
from houserule.rules.fifth.shooting import shoot
from tests.rules.fifth.motor_pool import squad
from tests.rules.fifth.skirmish import Skirmish, blade, gun, rulebook

ROOT = Path(__file__).parents[3]
RULES = rulebook("biomorph")

SUPPRESSING = """Assault Cannon, Heavy Bolter, Deathwind Launcher, Hellfire Shell, Psilencer, Gatling Psilencer,
Heavy Psycannon, Mindstrike Missiles, Heavy Stubber, Hellfury Missiles, Hot-Shot Lasgun, Hot-Shot Laspistol,
Multiple Rocket Pod, Punisher Gatling Cannon, Griffon Heavy Mortar, Burst Cannon, Ion Cannon, Spore Mine Explosion,
Spore Mine Cysts, Spore Mine Launcher, Terror from the Deep, Synaptic Disintegrator, Gauss Cannon, Big Shoota, Deffgun,
Snazzguns, Da Rippa, Dakkacannon, Scatter Laser, Shuriken Cannon, Reaper Launcher, Tempest Launcher, Lasblaster,
Swooping Hawk Grenade Pack, Hawk's Talon, Shadow Weaver, The Maugetar, Disintegrator Cannon, Void Mine,
Casket of Flensing, Dark Gate, Orb of Despair, Sonic Blaster, Blastmaster, Havoc Launcher, Deathscreamer, Warpfire,
TWIN-LINKED HEAVY BOLTERS, Pintle-mounted heavy stubber, Heavy Bolter Sponsons, Deathwind missile launcher,
Dakkakannon, Surface Detonation, Thunderfire Cannon (Surface Detonation)"""
PINNING = """Sniper Rifle, Whirlwind Multiple Missile Launcher (Vengeance Missiles), Exitus Rifle, Mortar, Rail Rifle,
Barbed Strangler, Stranglethorn Cannon, Strangleweb, Lobba, Sunrifle, Ranger Long Rifle, Shrieker Cannon, Baleblast,
Hexrifle"""
NEITHER = """Boltgun, Psycannon, Hellfire Rounds, Thunderfire Cannon (Airburst), Exitus Pistol, Shoota, Dakkaguns,
Lasgun, Shuriken Catapult, Smite"""


def fielded(*kit, rules=RULES):
    """What each mode of each of a model's guns has of the two qualities."""
    profile = Skirmish(rules, squad("It", 1, *kit), squad("Foe", 1))["It"].models[0].profile
    return [sorted(mode.qualities & {"suppressing", "pinning"}) for each in profile.guns for mode in each.modes]


@pytest.mark.parametrize(
    ("listed", "gains"),
    [(SUPPRESSING, ["suppressing"]), (PINNING, ["pinning"]), (NEITHER, [])],
    ids=["suppressing", "pinning", "neither"],
)
def test_suppressing_weapons_name_by_name(listed, gains):
    names = [name.strip() for name in listed.split(",")]
    assert dict(zip(names, fielded(*map(gun, names)), strict=True)) == dict.fromkeys(names, gains)


def test_suppressing_weapons_include_four_psychic_powers():
    powers = [gun(name, "psychic") for name in ("Smite", "Fury of the Wolf Spirits", "Frazzle", "Doombolt", "Zzap")]
    assert fielded(*powers) == [["suppressing"]] * 4 + [[]]


def test_suppressing_weapons_a_listed_gun_gains_in_every_mode_and_a_listed_mode_alone():
    def with_modes(name, *modes):
        return Gun(name, tuple(gun(mode).modes[0] for mode in modes))

    assert fielded(with_modes("Thunderfire Cannon", "Surface Detonation", "Airburst")) == [["suppressing"], []]
    assert fielded(with_modes("Blastmaster", "Single", "Varied"), gun()) == [["suppressing"], ["suppressing"], []]
    assert fielded(with_modes("Whirlwind Multiple Missile Launcher", "Vengeance", "Castellan")) == [["pinning"]] * 2


def test_suppressing_weapons_in_a_fire_frenzy_are_all_the_guns():
    assert fielded("fire-frenzy", gun(), blade()) == [["suppressing"]]


def test_suppressing_weapons_barrages_still_pin():
    assert fielded(gun("Griffon Heavy Mortar", "barrage"), gun("Shell", "barrage")) == [
        ["pinning", "suppressing"],
        ["pinning"],
    ]


def test_suppressing_weapons_switched_off_leaves_only_what_a_list_says():
    off = rulebook("biomorph", off=["suppressing-weapons"])
    assert fielded(gun("Heavy Bolter"), gun("Own", "suppressing"), rules=off) == [[], ["suppressing"]]


def test_suppressing_weapons_counts_as_fired_when_such_a_gun_is():
    game = Skirmish(RULES, squad("It", 1, gun("Heavy Bolter")), squad("Foe", 1))
    assert "suppressing-weapons" not in game.game.fired
    game.run(shoot, "It", "Foe", hit=[1])
    assert game.game.fired["suppressing-weapons"] == 1


@pytest.mark.skipif(
    not (ROOT.parent / "shared/rosters/fifth").is_dir(), reason="needs the real catalogues in ../shared/rosters/fifth"
)
@pytest.mark.parametrize(
    ("army", "expected"),
    [
        ("space-marines", {"Heavy Bolter", "Assault Cannon", "Surface Detonation", "Smite"}),
        ("orks", {"Big Shoota", "Deffguns", "Frazzle"}),
    ],
)
def test_suppressing_weapons_in_the_real_catalogues(army, expected):
    units = read_army(str(ROOT / f"tests/armies/real/{army}.toml"), q.QUALITIES).units
    models = Skirmish(RULES, list(units), squad("Foe", 1)).state.models
    modes = [mode for model in models for each in model.profile.guns for mode in each.modes]
    assert {mode.name for mode in modes if "suppressing" in mode.qualities} == expected

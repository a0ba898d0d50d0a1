"""Rosters in the old layout, with the 5th edition stat line."""

import pytest

from houserule.rules.fifth.lists import read_army
from tests.armies.rosters import SEVENTH, as_xml, notes


def profile(kind, name, columns, line):
    pairs = zip(columns.split(","), line.split("|"), strict=True)
    return {"name": name, "type": kind, "characteristics": [{"name": key, "value": value} for key, value in pairs]}


def body(name, line="Infantry|4|4|4|4|1|4|1|8|3+"):
    return profile("Unit", name, "Unit Type,WS,BS,S,T,W,I,A,Ld,Save", line)


def weapon(name, line):
    return profile("Weapon", name, "Range,Strength,AP,Type", line)


def entry(kind, name, profiles, *selections, number=1, points=0):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "points": points,
        "profiles": profiles,
        "selections": [*selections],
    }


@pytest.fixture
def read(tmp_path):
    def read(selection, role="Troops"):
        force = {"categories": [{"name": role, "selections": [selection]}]}
        (tmp_path / "old.ros").write_bytes(as_xml({"name": "Old", "gameSystemName": SEVENTH, "forces": [force]}))
        return read_army(str(tmp_path / "old.ros"), ())

    return read


def test_the_old_layout_loads_with_a_notice_of_its_edition(read):
    rifle = entry("upgrade", "Rifle", [weapon("Rifle", '24"|4|5|Rapid Fire, Humming')], number=5, points=5)
    army = read(entry("unit", "Wardens", [], entry("upgrade", "Warden", [body("Warden")], rifle, number=5, points=70)))
    (squad,) = army.units
    assert (squad.role, squad.points, squad.model_count, squad.weapon_counts) == ("troops", 75, 5, {"Rifle": 5})
    assert SEVENTH in army.notices[0]
    assert notes(army) == ["Rifle: Humming"]


def test_a_unit_nested_in_a_model_keeps_both(read):
    court = entry("unit", "Court", [], entry("model", "Squire", [body("Squire")], number=2, points=40))
    (king,) = read(entry("model", "King", [body("King", "Jump (Character)|5|4|4|4|3|4|3|9|2+")], court), "HQ").units
    assert [(each.wounds, "jump-infantry" in each.qualities) for each in king.models] == [(3, 1), (1, 0), (1, 0)]


def test_a_squads_transport_is_a_unit_of_its_own(read):
    hull = profile("Vehicle", "Cart", "BS,Front,Side,Rear,HP,Type", "4|11|11|10|3|Vehicle (Tank, Transport)")
    cart = entry("model", "Cart", [hull, profile("Transport", "Cart", "Capacity", "10")], points=35)
    squad, cart = read(entry("unit", "Wardens", [], entry("model", "Warden", [body("Warden")], number=5), cart)).units
    assert (squad.rides_in, cart.role, cart.points, cart.models[0].armour) == ("Cart", "transport", 35, (11, 11, 10))


def test_later_editions_weapons_become_the_nearest_of_fifths(read):
    staff = [weapon("Staff", '12"|5|3|Assault 3'), weapon("Staff (Melee)", "-|+ 2|2|Melee, Two-handed")]
    launcher = [weapon("Launcher - Shot", '48"|4|6|Salvo 2/4'), weapon("Launcher - Shell", '48"|8|3|Heavy 1')]
    arms = entry("upgrade", "Staff", staff), entry("upgrade", "Launcher", launcher)
    (king,) = read(entry("model", "King", [body("King")], *arms)).units[0].models
    assert {gun.name: sorted(mode.shots.plus for mode in gun.modes) for gun in king.guns} == {
        "Staff": [3],
        "Launcher": [1, 4],
    }
    assert [(each.strength_bonus, each.qualities) for each in king.melee] == [(2, {"power-weapon", "two-handed"})]


def test_a_blank_stat_is_played_with_a_note(read):
    army = read(entry("upgrade", "Seer", [body("Seer", "Infantry|4|4|4||1|4|1|8|3+")]))
    assert (army.units[0].models[0].toughness, notes(army)) == (4, ["Seer: T (blank) is played as 4"])


def test_an_unreadable_armour_value_is_played_with_a_note(read):
    army = read(entry("model", "Cart", [profile("Vehicle", "Cart", "BS,Front,Side,Rear", "4|12|11|?")]))
    assert (army.units[0].models[0].armour, notes(army)) == ((12, 11, 10), ["Cart: rear ? is played as 10"])

"""Each trap of real catalogues, in a small one of our own."""

import re
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from houserule.engine.amounts import Amount
from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists import load_army, read_army

COLUMNS = {
    "Unit": "WS BS S T W I A Ld Sv",
    "Vehicle": "BS F S R",
    "Walker Vehicle": "WS BS STR F S R I A",
    "Weapons": "Range Str. AP Type Notes",
    "Transport": "Capacity Access-Points Fire-Points",
}


def profile(kind, name, line):
    columns = zip(COLUMNS.get(kind, "Description").split(), line.split("|"), strict=False)
    values = "".join(f'<characteristic name="{key}">{escape(value)}</characteristic>' for key, value in columns)
    return f'<profile id="{name}" name="{name}" typeName="{kind}"><characteristics>{values}</characteristics></profile>'


def entry(kind, name, links="", *children, least=0, default=""):
    tag = "selectionEntryGroup" if kind == "group" else "selectionEntry"
    choice = f'defaultSelectionEntryId="e-{default}"' if default else ""
    infos = "".join(f'<infoLink targetId="{link}"/>' for link in links.split(", ") if link)
    return (
        f'<{tag} id="e-{name}" name="{name}" type="{kind}" {choice}><infoLinks>{infos}</infoLinks>'
        f'<constraints><constraint type="min" value="{least}"/></constraints>'
        f"<selectionEntries>{''.join(children)}</selectionEntries></{tag}>"
    )


SHARED = [
    profile("Weapons", "Carbine", '18"|4|5|Assault 2'),
    profile("Weapons", "Breacher", '24"|10|2|Ordnance 1, Large Blast'),
    *(profile("Abilities", name, "As the rulebook.") for name in ("Frag Grenades", "Scouts", "Jump Infantry", "Tank")),
]
PROFILES = [
    profile("Unit", "Delver", "4|3|3|4|1|3|1|8|4+"),
    profile("Unit", "Surgeon", "4|3|3|4|1|3|1|8|4+"),
    profile("Unit", "Vault Delver", "4|3|3|4|1|3|2(3)|9|2+*"),
    profile("Unit", "Thane", "5|4|4|4(5)|3|4|D6|9+|3+ (5+ Invulnerable)"),
    profile("Unit", "Wisp", "-|-|X|1|1|1|-|1|2+*"),
    profile("Unit", "Twin", "1|1|1|1|1|1|1|5|-"),
    profile("Unit", "Twin", "2|2|2|2|2|2|2|5|-"),
    profile("Vehicle", "Cart", "3|13|11|10"),
    profile("Walker Vehicle", "Golem", "4|3|6|12|11|10|2|2"),
    profile("Transport", "Cart", "8 models. Mules count twice.|One at the front, one each side.|Two models may fire."),
    profile("Weapons", "Breacher", '24"|10|2|Ordnance 1'),
    profile("Weapons", "Bombard", '36"|8|3|Orgnance 1, Large Blast'),
    profile("Weapons", "Quake", "Unlimited|9|3|Ordnance 1, Barrage (Only once per game, when still)"),
    profile("Weapons", "Hex", '24"|6|3|Blast, Pinning|Psychic Shooting Attack'),
    profile("Weapons", "Dart", "n/a|8|3|Heavy 1, One-Shot"),
    profile("Weapons", "Net", "Template|2*|-|Assault X, Sticky (slows, badly)|Wounds against Strength."),
    profile("Weapons", "Ray (Near)", 'up to 18"|6|-|Heavy 1'),
    profile("Weapons", "Ray (Mid)", '18" - 42"|8|4|Heavy 1'),
    profile("Weapons", "Ray (Far)", 'Over 42"|Miss!|n/a|n/a'),
    profile("Melee Weapons", "Pick", "A pick is a normal close combat weapon."),
    profile("Melee Weapons", "Crusher", "This counts as a power fist."),
    profile("Melee Weapons", "Rune Axe", "A two-handed power weapon that adds +1 to its Strength. It glows."),
    profile("Melee Weapons", "Old Axe", "This is a very old rune axe."),
    profile("Melee Weapons", "Spurs", "When he charges, these count as a power weapon."),
    profile("Wargear", "Vault Armour", "The wearer has a 2+ armour save and a 4+ invulnerable save."),
    profile("Wargear", "Charm", "The bearer has a 6+ invulnerable save."),
    profile("Wargear", "Salves", "A model with salves confers Feel No Pain to his unit."),
    profile("Abilities", "Clan Pride", "If there are ten or more models, they have the Fearless special rule."),
    profile("Abilities", "Banner", 'All units within 6" have a 5+ invulnerable save.'),
]
ENTRIES = [
    entry(
        "unit",
        "Delver Shift",
        "Frag Grenades, Clan Pride, Banner",
        entry("model", "Delver", "Delver, Carbine, Pick", entry("upgrade", "Charm", "Charm")),
        entry("model", "Medic", "Surgeon, Salves"),
    ),
    entry("unit", "Sky Shift", "Frag Grenades, Jump Infantry", entry("model", "Delver", "Delver, Pick")),
    entry(
        "unit",
        "Cart",
        "Cart, Tank",
        entry("group", "Gun", "", entry("upgrade", "Bombard", "Bombard"), least=1, default="Bombard"),
        entry("upgrade", "Lamps", "Scouts", least=1),
    ),
]
# The hold has the vehicle's name, and so the same id here: the vehicle comes first and wins.
CATALOGUE = (
    '<catalogue xmlns="urn:catalogue" name="Guild" gameSystemId="five">'
    f"<sharedProfiles>{''.join(PROFILES)}</sharedProfiles>"
    f"<sharedSelectionEntries>{''.join(ENTRIES)}</sharedSelectionEntries></catalogue>"
)
SYSTEM = (
    '<gameSystem xmlns="urn:system" id="five" name="Five">'
    f"<sharedProfiles>{''.join(SHARED)}</sharedProfiles></gameSystem>"
)


@pytest.fixture
def read(tmp_path):
    (tmp_path / "guild.cat").write_text(CATALOGUE)
    (tmp_path / "another.gst").write_text('<gameSystem id="nine"/>')
    (tmp_path / "rules.gst").write_text(SYSTEM)

    def read(name, keys="", top='catalogue = "guild.cat"'):
        text = f'{top}\n[[unit]]\nname = "{name}"\nrole = "HQ"\npoints = 1\n{keys}'
        (tmp_path / "army.toml").write_text(text)
        return read_army(str(tmp_path / "army.toml"), q.QUALITIES)

    return read


def first(army):
    return army.units[0].models[0]


def notes(army):
    return "\n".join(each.what for each in army.unmodelled)


def test_a_model_comes_with_what_its_entry_and_its_unit_always_have(read):
    army = read("2nd Delver Shift", 'model = [{ name = "delver", count = 5 }]')
    delver = first(army)
    assert (delver.weapon_skill, delver.toughness, delver.save, delver.invulnerable) == (4, 4, 4, 7)
    assert (delver.qualities, army.units[0].weapon_counts) == ({q.ASSAULT_GRENADES}, {"Carbine": 5, "Pick": 5})
    assert notes(army) == "Clan Pride\nBanner"
    assert load_army(army.document).unmodelled == army.unmodelled
    assert "guild" not in str(army.document)


def test_a_model_of_several_entries_has_only_what_they_share_until_one_is_named(read):
    army = read("Lads", 'profile = "Delver"')
    assert (first(army).qualities, first(army).guns) == ({q.ASSAULT_GRENADES}, ())
    assert re.search("Jump Infantry.*Set `entry` to one of: Delver Shift, Sky Shift", notes(army))
    assert q.JUMP_INFANTRY in first(read("Delver", 'entry = "sky shift"')).qualities


def test_the_files_keys_overrule_the_catalogues(read):
    top = 'catalogue = "guild.cat"\n[weapons]\nhex = { S = 9 }'
    keys = 'entry = "Delver Shift"\nWS = 7\nweapons = ["HEX"]\nwargear = ["charm"]\nwithout = ["Frag grenades"]'
    delver = first(read("Delver", keys, top))
    (hex_,) = delver.guns[0].modes
    assert (delver.weapon_skill, delver.invulnerable, delver.qualities) == (7, 6, set())
    assert (len(delver.guns), delver.melee[0].name, hex_.name, hex_.strength, hex_.ap) == (
        1,
        "Pick",
        "Hex",
        Amount(9),
        Amount(3),
    )


def test_a_gift_to_the_bearers_unit_reaches_all_of_it(read):
    army = read("Shift", 'model = [{ name = "Delver" }, { name = "Medic" }]')
    assert [q.FEEL_NO_PAIN in model.qualities for model in army.units[0].models] == [True, True]


def test_on_a_vehicle_s_is_side_armour(read):
    cart, golem = first(read("Cart")), first(read("Golem"))
    assert (cart.armour, cart.strength, cart.qualities) == ((13, 11, 10), 0, {q.VEHICLE, q.TANK, q.SCOUTS})
    assert (golem.armour, golem.strength, golem.qualities) == ((12, 11, 10), 6, {q.VEHICLE, q.WALKER})


def test_a_transport_has_its_hold_and_its_usual_gun(read):
    army = read("Cart")
    assert (first(army).hold, first(army).guns[0].name) == ((8, 2, (0, 90, 270)), "Bombard")
    assert "Mules count twice" in notes(army)
    assert "where its guns are mounted" in notes(army)


def test_odd_stats(read):
    thane, vault = first(read("Thane")), first(read("Vault Delver"))
    assert (thane.toughness, thane.qualities, thane.attacks) == (4, {q.BIKE}, Amount(0, 1, 6))
    assert (thane.leadership, thane.save, thane.invulnerable) == (9, 3, 5)
    assert (vault.attacks, vault.save, vault.invulnerable) == (Amount(2), 2, 4)


def test_a_stat_that_cannot_be_played_must_be_overruled(read):
    with pytest.raises(HouseruleError, match="gives S as 'X'"):
        read("Wisp")
    assert "footnote" in notes(read("Wisp", "S = 3"))


def test_profiles_of_one_name_that_differ_are_reported(read):
    army = read("Twin", 'weapons = ["Breacher"]')
    assert (first(army).wounds, first(army).guns[0].modes[0].qualities) == (1, {q.BLAST, q.LARGE_BLAST})
    assert notes(army).count("a second profile") == 2


@pytest.mark.parametrize(
    ("name", "line", "note"),
    [
        ("Bombard", ("ordnance", 36, "8", {q.BLAST, q.LARGE_BLAST}), ""),
        ("Quake", ("ordnance", 240, "9", {q.BLAST, q.LARGE_BLAST, q.BARRAGE, q.ONE_SHOT}), "when still"),
        ("Hex", ("assault", 24, "6", {q.BLAST, q.PINNING, q.PSYCHIC}), ""),
        ("Dart", ("heavy", 240, "8", {q.ONE_SHOT}), ""),
        ("Net", ("assault", 0, "2", {q.TEMPLATE}), "one shot\nNet: Sticky (slows, badly)\nNet: Wounds against"),
        ("Ray", ("heavy", 18, "6", set()), "Ray (Far), which cannot be played"),
    ],
)
def test_odd_guns(read, name, line, note):
    army = read("Golem", f'weapons = ["{name}"]')
    gun = first(army).guns[0].modes[0]
    assert (gun.type, gun.range, str(gun.strength), gun.qualities) == line
    assert note in notes(army) if note else not notes(army)


@pytest.mark.parametrize(
    ("name", "qualities", "bonus", "noted"),
    [
        ("Pick", set(), 0, False),
        ("Crusher", {q.FIST}, 0, False),
        ("Rune Axe", {q.POWER, q.TWO_HANDED}, 1, True),
        ("Old Axe", {q.POWER, q.TWO_HANDED}, 1, True),
        ("Spurs", {q.TWO_HANDED}, 0, True),
    ],
)
def test_melee_weapons_are_read_from_their_prose(read, name, qualities, bonus, noted):
    army = read("Golem", f'weapons = ["{name}"]')
    (weapon,) = first(army).melee
    assert (weapon.name, weapon.qualities, weapon.strength_bonus, bool(notes(army))) == (name, qualities, bonus, noted)


@pytest.mark.parametrize(
    ("name", "keys", "nearest"),
    [
        ("Golum", "", "Golem"),
        ("Golem", 'weapons = ["Carbin"]', "Carbine"),
        ("Golem", 'wargear = ["Chrm"]', "Charm"),
        ("Delver", 'entry = "Ski Shift"', "Sky Shift"),
    ],
)
def test_a_misspelt_name_gets_the_nearest(read, name, keys, nearest):
    with pytest.raises(HouseruleError, match=f"army.toml.*Did you mean '{nearest}'"):
        read(name, keys)


def test_zipped_files_and_a_named_game_system(read, tmp_path):
    (tmp_path / "far").mkdir()
    for name, text in (("guild.catz", CATALOGUE), ("far/rules.gstz", SYSTEM)):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("inner", text)
    (tmp_path / "rules.gst").unlink()
    with pytest.raises(HouseruleError, match=r"guild\.catz: its game system"):
        read("Golem", top='catalogue = "guild.catz"')
    with pytest.raises(HouseruleError, match="not the game system"):
        read("Golem", top='catalogue = "guild.catz"\ngame-system = "another.gst"')
    army = read("Golem", 'weapons = ["Carbine"]', 'catalogue = "guild.catz"\ngame-system = "far/rules.gstz"')
    assert first(army).guns[0].modes[0].range == 18


def test_another_editions_catalogue_is_refused(read, tmp_path):
    (tmp_path / "guild.cat").write_text(CATALOGUE.replace('name="I"', 'name="M"'))
    with pytest.raises(HouseruleError, match=r"no 5th edition profiles\. It is for 'Five'"):
        read("Golem")


def test_the_manuals_example_loads(read, tmp_path):
    manual = (Path(__file__).parents[3] / "docs/armies.md").read_text(encoding="utf-8")
    (example,) = [each for each in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL) if "catalogue =" in each]
    (tmp_path / "army.toml").write_text(example)
    assert read_army(str(tmp_path / "army.toml"), q.QUALITIES).model_count == 7

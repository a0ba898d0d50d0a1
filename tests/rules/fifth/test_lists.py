import json
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from houserule.engine.amounts import Amount
from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists import SHIPPED, load_army, read_army

ROOT = Path(__file__).parents[3]
REGISTERED = (*q.QUALITIES, "suppressing")
START = """
[profiles]
Guard = { WS = 3, BS = 4, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 7, Sv = "5+" }
Truck = { BS = 3, armour = "11/10/10", capacity = 6 }
[weapons]
Rifle = { range = 24, S = 3, AP = "-", type = "Rapid Fire" }
"""


def unit(name="Guard", role="Troops", points=50, **keys):
    lines = [f"{key} = {value if key == 'model' else json.dumps(value)}" for key, value in keys.items()]
    return "\n".join(["\n[[unit]]", f'name = "{name}"', f'role = "{role}"', f"points = {points}", *lines, ""])


@pytest.fixture
def read(tmp_path):
    def read(*parts, start=START):
        (tmp_path / "mine.toml").write_text(start + "".join(parts), encoding="utf-8")
        return read_army(str(tmp_path / "mine.toml"), REGISTERED)

    return read


@pytest.fixture
def model(read):
    return lambda lines="", **keys: read(lines, unit(**keys)).units[0].models[0]


def weapons_of(model):
    return [*(mode for gun in model.guns for mode in gun.modes), *model.melee]


def facts(army):
    return army.name, army.game, [asdict(each) for each in army.units], army.unmodelled, army.notices, army.document


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_army_is_legal_and_survives_saving(name):
    army = read_army(name, q.QUALITIES)
    assert (army.points, army.notices, army.unmodelled) == (1500, (), ())
    assert sum(each.role == "troops" and q.SWARM not in each.models[0].qualities for each in army.units) >= 3
    guns = [weapon for each in army.units for model in each.models for weapon in weapons_of(model)]
    assert sum(gun.strength.mean >= 8 for gun in guns) >= 4
    assert facts(load_army(json.loads(json.dumps(army.document)))) == facts(army)


def test_the_shipped_armies_give_every_rule_something_to_act_on():
    units = [each for name in SHIPPED for each in read_army(name, q.QUALITIES).units]
    models = [model for each in units for model in each.models]
    weapons = [weapon for model in models for weapon in weapons_of(model)]
    assert {quality for bearer in (*models, *weapons) for quality in bearer.qualities} == set(q.QUALITIES)
    assert {weapon.type for weapon in weapons} == {"assault", "pistol", "rapid-fire", "heavy", "ordnance", "melee"}
    assert {gun.arc for model in models for gun in model.guns} == {45, 180, 360}
    assert any(each.model_count > 1 and q.VEHICLE in each.models[0].qualities for each in units)
    assert any(each.role == "hq" and q.CHARACTER not in each.models[0].qualities for each in units)
    assert any(weapon.type == "ordnance" and weapon.least_range for weapon in weapons)
    assert any(model.ballistic_skill > 5 for model in models)
    assert any(model.hold and model.hold.fire_points for model in models)
    assert (len(units) / 4, len(models) / 4) == (pytest.approx(10, abs=1), pytest.approx(50, abs=5))


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, houserule.rules.fifth.lists; print({'pydantic', 'defusedxml'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_the_manuals_whole_armies_load(read):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/armies.md").read_text(encoding="utf-8"), re.DOTALL)
    first, *additions = [example for example in examples if "catalogue =" not in example]
    assert read(first, start="").notices == ()
    assert len(additions) >= 2
    for addition in additions:
        assert read(first, addition, start="").points > read(first, start="").points


def test_the_manual_lists_every_quality():
    manual = re.sub(r"[^a-z]", "", (ROOT / "docs/armies.md").read_text(encoding="utf-8").casefold())
    assert [quality for quality in q.QUALITIES if quality.replace("-", "") not in manual] == []


def test_a_document_of_the_first_format_still_loads():
    line = {"WS": 3, "BS": 4, "S": 3, "T": 3, "W": 1, "I": 3, "A": "D3", "Ld": 7, "Sv": "5+", "invulnerable": "6+"}
    kit = {"base": 1.0, "height": 1.3, "rules": ["from-a-lost-patch"], "weapons": ["Dart"]}
    army = load_army(
        {
            "format": 1,
            "game": "fifth",
            "name": "Old",
            "notices": ["A notice."],
            "weapons": {"Dart": {"range": "6-12", "S": "X", "AP": "-", "type": "heavy 2", "rules": ["poisoned (3+)"]}},
            "unit": [
                {
                    "name": "U",
                    "role": "hq",
                    "points": 9.5,
                    "unmodelled": ["Luck"],
                    "model": [{"count": 2, **line, **kit}],
                }
            ],
        }
    )
    model = army.units[0].models[1]
    dart = model.guns[0].modes[0]
    assert (army.notices, army.unmodelled, army.points) == (("A notice.",), (("U", "Luck"),), 9.5)
    assert (model.qualities, model.attacks, model.invulnerable) == ({"from-a-lost-patch"}, Amount(0, 1, 3), 6)
    assert (dart.least_range, dart.range, dart.shots, dart.poison) == (6, 12, Amount(2), 3)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 2}, "newer version"), ({"game": "ninth"}, "is for 'ninth'"), ({"catalogue": "a.cat"}, "no catalogue")],
)
def test_a_document_that_cannot_be_rebuilt_is_refused(read, change, cause):
    with pytest.raises(HouseruleError, match=cause):
        load_army({**read(unit()).document, **change})


def test_keys_and_names_are_read_in_any_case(model):
    guard = model(name="GUARD", ws=5, LD="9", sv=3, Weapon="rifles", Special_Rules="feel no pain, Scout")
    assert (guard.weapon_skill, guard.wounds, guard.leadership, guard.save) == (5, 1, 9, 3)
    assert (guard.guns[0].name, guard.qualities) == ("Rifle", {q.FEEL_NO_PAIN, q.SCOUTS})


@pytest.mark.parametrize(
    ("keys", "qualities"),
    [
        ({"rules": ["Acute Senses", "Frag grenades"]}, {q.NIGHT_VISION, q.ASSAULT_GRENADES}),
        ({"rules": ["Hit & Run", "Suppressing"]}, {q.HIT_AND_RUN, "suppressing"}),
        ({"type": "Cavalry"}, {q.BEAST}),
        ({"type": "Jump Infantry (Jet Pack)"}, {q.JET_PACK}),
        ({"T": "3(4)"}, {q.BIKE}),
        ({"T": "3(4)", "type": "Jetbikes"}, {q.JETBIKE}),
        ({"type": "Infantry", "wargear": ["Melta bomb"]}, {q.MELTA_BOMBS}),
        ({"name": "Truck", "type": "Vehicle (Fast, Open Topped)"}, {q.VEHICLE, q.FAST, q.OPEN_TOPPED}),
    ],
)
def test_players_words_give_their_qualities_and_no_more(model, keys, qualities):
    assert model(**keys).qualities == qualities


@pytest.mark.parametrize(
    ("written", "saves"),
    [("-", (7, 7)), ("2+/5++", (2, 5)), ("2+ (5+ Invulnerable)", (2, 5)), ("5+ Invulnerable", (7, 5)), ("4++", (7, 4))],
)
def test_saves(model, written, saves):
    guard = model(Sv=written)
    assert (guard.save, guard.invulnerable) == saves


@pytest.mark.parametrize(
    ("line", "kind", "shots", "qualities"),
    [
        ("Heavy 3, Twin Linked", "heavy", "3", {q.TWIN_LINKED}),
        ("rapid-fire, Gets Hot!", "rapid-fire", "1", {q.GETS_HOT}),
        ("3x Rapid Fire", "rapid-fire", "3", set()),
        ("Pistol, suppressing", "pistol", "1", {"suppressing"}),
        ("Assault D6+1", "assault", "D6+1", set()),
        ("Heavy1, Large Blast", "heavy", "1", {q.LARGE_BLAST, q.BLAST}),
        ("Heavy 1, Barrage", "heavy", "1", {q.BARRAGE, q.BLAST}),
        ("Ordnance Barrage", "ordnance", "1", {q.BARRAGE, q.BLAST, q.LARGE_BLAST}),
        ("Ordnance 1, Barrage, Blast", "ordnance", "1", {q.BARRAGE, q.BLAST}),
        ("Heavy 1, Sniper", "heavy", "1", {q.SNIPER}),
    ],
)
def test_type_lines(model, line, kind, shots, qualities):
    gun = model(f'Gun = {{ range = 24, S = 5, AP = 4, type = "{line}" }}', weapons=["Gun"]).guns[0].modes[0]
    assert (gun.type, str(gun.shots), gun.qualities) == (kind, shots, qualities)


def test_a_template_has_no_range(model):
    gun = model('Jet = { range = "Template", S = 4, type = "Assault 1" }', weapons=["Jet"]).guns[0].modes[0]
    assert (gun.range, gun.ap, gun.qualities) == (0, Amount(0), {q.TEMPLATE})


def test_melee_weapons(model):
    lines = 'Maul = { S = "+2", type = "Melee, Poisoned (2+)" }\nGlaive = { S = 6, type = "Power weapon" }'
    maul, glaive, fist, *claws = model(lines, weapons=["Maul", "Glaive", "power fist", "Lightning claws"]).melee
    assert (maul.strength_bonus, maul.poison, glaive.strength, glaive.qualities) == (2, 2, Amount(6), {q.POWER})
    assert (fist.qualities, len(claws)) == ({q.FIST}, 2)


def test_modes_make_one_gun_and_copies_make_several(model):
    lines = """
    "Tube (Frag)" = { range = 48, S = 4, AP = 6, type = "Heavy 1, Blast" }
    "Tube (Krak)" = { profile = "Tube (Frag)", S = 8, type = "Heavy 1" }
    Combi = { modes = ["Rifle", "Tube (Krak)"] }
    """
    guns = model(lines, weapons=["2x Tube", "Combi"]).guns
    assert [[str(mode.strength) for mode in gun.modes] for gun in guns] == [["4", "8"], ["4", "8"], ["3", "8"]]


def test_mounts_give_arcs(model):
    truck = model(name="Truck", turret="Rifle", hull="Rifle", sponsons="Rifle", doors="front and sides")
    assert [(gun.arc, gun.bearing) for gun in truck.guns] == [(360, 0), (45, 0), (180, 90), (180, 270)]
    assert truck.hold == (6, 0, (0, 90, 270))


def test_sizes(model):
    assert model().size == (1.3, 1.0, 0, 0)
    assert model(base="50.8mm", height=2).size == (2, 2, 0, 0)
    assert model(name="Truck").size == (2, 0, 4.5, 3)
    assert model(name="Truck", base="6 x 4 x 3").size == (3, 0, 6, 4)


def test_identical_models_share_a_profile_however_they_are_written(read):
    entries = """[
        { name = "Guard", count = 2, weapons = ["Rifle", "Chainsword"] },
        { name = "Guard", Ld = 8 },
        { name = "Bugler", profile = "Guard", weapons = ["chainsword", "rifle"] },
    ]"""
    models = read(unit(model=entries)).units[0].models
    assert [models.count(each) for each in dict.fromkeys(models)] == [3, 1]


def test_only_the_guns_of_a_battery_are_artillery(read):
    entries = '[{ name = "Gun", armour = 10, weapons = "Rifle" }, { name = "Guard" }]'
    gun, crew = read(unit(type="Artillery", model=entries)).units[0].models
    assert (gun.qualities, gun.armour, gun.ballistic_skill, crew.qualities) == ({q.ARTILLERY}, (10, 10, 10), 4, set())


def test_namesakes_are_numbered_and_take_their_transports_in_order(read):
    army = read(unit(count=5, transport="truck") * 2, unit("Truck", "Transport") * 2)
    assert [(each.name, each.rides_in) for each in army.units[:2]] == [("Guard", "Truck"), ("Guard 2", "Truck 2")]


def test_breaking_the_force_chart_is_only_a_notice(read):
    assert read(unit(unmodelled=["Orders, twice a turn"])).notices == (
        "The force chart allows 1 to 2 HQ units, and this army has 0.",
        "The force chart allows 2 to 6 Troops units, and this army has 1.",
    )


def test_what_a_player_marks_unmodelled_is_listed(read):
    army = read('Odd = { type = "Melee", unmodelled = "Screams" }', unit(weapons="Odd", unmodelled=["Orders, twice"]))
    assert army.unmodelled == (("Guard", "Orders, twice"), ("Guard", "Odd: Screams"))


TRUCK = unit("Truck", "Transport")
HERO = {"profile": "Guard", "rules": "Independent Character"}
MISTAKES = {
    "the army has no units": "",
    "unit \"Guard\": unknown key 'wepons'. Did you mean 'weapons'": unit(wepons=["Rifle"]),
    "rules: unknown rule 'Fearles!x'. Did you mean 'fearless'": unit(rules=["Fearles!x"]),
    "unknown weapon 'Rilfe'. Did you mean 'Rifle'": unit(weapons=["Rilfe"]),
    "unknown profile 'Gaurd'. Did you mean 'Guard'": unit("Gaurd"),
    "unknown role 'Trops'. Did you mean 'Troops'": unit(role="Trops"),
    "'Rending' is not a rule for a model": unit(rules=["Rending"]),
    "'fast' is for vehicles": unit(type="Fast"),
    "moves in one way": unit(type="Bike, Jump Infantry"),
    "model \"Ace\" > WS: expected a whole number from 0 to 10, not '11'": unit(model='[{ name = "Ace", WS = 11 }]'),
    "T: expected a whole number from 1 to 10": unit(T=0),
    "Sv: expected a roll": unit(Sv="1+"),
    "`WS` and `ws` mean the same": unit(WS=3, ws=4),
    "WS, BS, S, W, I, A, Ld, Sv are missing": unit("Blob", T=4),
    "count: expected a whole number from 1 to 200": unit(count=1_000_000),
    "at most 200 models": unit(model='[{ name = "Guard", count = 200 }, { name = "Guard" }]'),
    "2,000 models": unit(count=200) * 11,
    "points from 0 to 100,000, not 'nan'": unit(points="nan"),
    "points from 0 to 100,000, not 'inf'": unit(points="inf"),
    "points from 0 to 100,000, not '-5'": unit(points=-5),
    "vehicles cannot share a unit": unit(model='[{ name = "Guard" }, { name = "Truck" }]'),
    "artillery needs crew": unit("Gun", type="Artillery", armour=10),
    "independent character is a unit of one": unit(count=2, **HERO),
    "a transport is a unit of one": unit("Truck", count=2),
    "only a vehicle has a hull": unit(hull="Rifle"),
    "with WS or A is a walker": unit("Truck", WS=3),
    "a vehicle with a `capacity`": unit(role="Transport"),
    "unknown transport 'Truk'. Did you mean 'Truck'": unit(transport="Truk") + TRUCK,
    "is a transport 'Truck'": unit(transport="Truck"),
    "carries 6 models, and 'Guard' has 7": unit(count=7, transport="Truck") + TRUCK,
    "'Guard' with 'Hero' has 7": unit(count=6, transport="Truck") + TRUCK + unit("Hero", joins="Guard", **HERO),
    "only infantry ride": unit(type="Bikes", transport="Truck") + TRUCK,
    "already carries 'Guard'": unit(transport="Truck") * 2 + TRUCK,
    "'Truck' cannot be joined": unit(joins="Truck", **HERO) + TRUCK,
    "Independent Character. joins": unit(joins="Guard 2") + unit(count=5),
    "weapon \"G\" > type: .*Did you mean 'Heavy'": 'G = { range = 9, S = 3, type = "Hevy 2" }' + unit(),
    'weapon "G" > S: a gun needs a Strength': 'G = { range = 9, type = "Heavy 2" }' + unit(),
    "a template or a blast": 'G = { range = "Template", S = 3, type = "Heavy 1, Blast" }' + unit(),
    "from 1 to 50": 'G = { range = 9, S = 3, type = "Heavy 999" }' + unit(),
    "cannot be a mode": 'G = { modes = ["G"] }' + unit(),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_named_with_its_file_and_place(read, cause):
    with pytest.raises(HouseruleError, match=cause) as error:
        read(MISTAKES[cause])
    assert error.value.file.endswith("mine.toml")

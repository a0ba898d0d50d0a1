import json
import re
import subprocess
import sys
from dataclasses import astuple, fields, replace
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from houserule.engine.amounts import Amount
from houserule.engine.army import Unmodelled
from houserule.engine.errors import HouseruleError
from houserule.rules.common.sizes import Size
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists import SHIPPED, army_files, load_army, read_army
from houserule.rules.ninth.lists.document import write_document
from houserule.rules.ninth.profiles import (
    NEVER,
    Arm,
    Aura,
    Bracket,
    Explosion,
    Power,
    Profile,
    Psyker,
    UnitProfile,
    Weapon,
)

MANUAL = (Path(__file__).parents[3] / "docs/armies-ninth.md").read_text(encoding="utf-8")
D3, D6 = Amount(0, 1, 3), Amount(0, 1, 6)
TROOPER = 'M = 6, WS = "3+", BS = 4, S = 4, T = 4, W = 12, A = 1, Ld = 7, Sv = "4+"'


@pytest.fixture
def read(tmp_path):
    def read(unit="", gun='range = 24, type = "Assault 1", S = 4', top="", qualities=q.QUALITIES):
        path = tmp_path / "mine.toml"
        path.write_text(
            f"{top}\n[weapons]\nGun = {{ {gun} }}\n[profiles]\nTrooper = {{ {TROOPER} }}\n"
            f'[[unit]]\nname = "Squad"\nrole = "Troops"\npoints = 50\nprofile = "Trooper"\nweapons = ["Gun"]\n{unit}'
        )
        return read_army(str(path), qualities)

    return read


def model_of(army):
    return army.units[0].models[0]


def gun_of(army):
    return model_of(army).arms[0].modes[0]


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, houserule.rules.ninth.lists; print({'pydantic', 'openpyxl', 'defusedxml'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_army_has_1500_points_three_troops_and_a_stable_document(name):
    army = read_army(name, q.QUALITIES)
    assert (army.game, army.points, army.unmodelled, army.notices) == ("ninth", 1500, (), ())
    assert sum(unit.role == "troops" for unit in army.units) >= 3
    again = load_army(json.loads(json.dumps(army.document)))
    assert write_document(again.name, again.units, (), ()) == army.document


def test_the_shipped_armies_use_everything_that_the_rules_know():
    units = [unit for name in SHIPPED for unit in read_army(name, q.QUALITIES).units]
    models = {model for unit in units for model in unit.models}
    weapons = {weapon for model in models for arm in model.arms for weapon in arm.modes}
    assert {quality for each in (*models, *weapons) for quality in each.qualities} == set(q.QUALITIES)
    assert set(q.KEYWORDS) - {keyword for model in models for keyword in model.keywords} == {q.BUILDING}
    assert {weapon.type for weapon in weapons} == {"assault", "heavy", "rapid-fire", "pistol", "grenade", "melee"}
    for kind, things in ((Weapon, weapons), (Profile, models)):
        unused = [f.name for f in fields(kind) if all(getattr(thing, f.name) == f.default for thing in things)]
        assert unused == []
    assert {aura.only for model in models for aura in model.auras} == {"", "ranged", "melee"}
    assert any(model.psyker and model.psyker.bonus and model.psyker.powers for model in models)
    assert any(q.TITANIC in model.keywords and model.wounds >= 18 for model in models)
    assert any(model.brackets[0].least_move for model in models)
    assert any(unit.rides_in for unit in units)


def test_the_manuals_army(tmp_path):
    (tmp_path / "a.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    army = read_army(str(tmp_path / "a.toml"), q.QUALITIES)
    seer, squad, carrier = army.units
    assert (army.name, army.points, army.model_count) == ("Border Patrol", 290, 12)
    assert army.unmodelled == (("Rifle Squad", "Booby traps"),)
    assert seer.models[0].psyker == Psyker(1, 1, 0, (Power("Mind Spike", 6, 18, D3),))
    assert seer.models[0].auras == (Aura("hit", "ones", 6, frozenset({"CORE"})),)
    assert (squad.weapon_counts, squad.rides_in, len(set(squad.models))) == ({"Rifle": 9, "Launcher": 1}, "Carrier", 2)
    assert [mode.shots for mode in squad.models[-1].arms[0].modes] == [D6, Amount(1)]
    hull = carrier.models[0]
    assert hull.brackets == (
        Bracket(6, 12, 6, 3, 6, Amount(3)),
        Bracket(3, 6, 6, 4, 6, D3),
        Bracket(1, 3, 6, 5, 6, Amount(1)),
    )
    assert (hull.keywords, hull.explosion) == ({"VEHICLE", "TRANSPORT"}, Explosion(6, 6, D3))
    assert (hull.size, seer.models[0].size) == (Size(3, round(100 / 25.4, 2)), Size(1.5, round(32 / 25.4, 2)))


@pytest.mark.parametrize(
    ("bearer", "words"),
    [
        (bearer, words)
        for bearer, cell in re.findall(r"^\| (model|weapon|aura) \|(.*?)\|", MANUAL, re.MULTILINE)
        for words in re.findall("`(.*?)`", cell)
    ],
)
def test_every_ability_in_the_manual_does_something(read, bearer, words):
    if bearer == "weapon":
        army = read(gun=f'range = 24, type = "Assault 1, {words}", S = 4')
    else:
        army = read(f'{"auras" if bearer == "aura" else "abilities"} = ["{words}"]')
    assert astuple(model_of(army)) != astuple(model_of(read()))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('"User"', (Amount(0), 1, 0)),
        ('"+1"', (Amount(0), 1, 1)),
        ('"x2"', (Amount(0), 2, 0)),
        ('"user x2 -1"', (Amount(0), 2, -1)),
        ("7", (Amount(7), 1, 0)),
        ('"2d6"', (Amount(0, 2, 6), 1, 0)),
    ],
)
def test_strength(read, written, expected):
    weapon = gun_of(read(gun=f'range = "Melee", S = {written}'))
    assert (weapon.type, weapon.strength, weapon.times, weapon.plus) == ("melee", *expected)


def test_d6_plus_1_is_not_d7_and_an_ap_needs_no_sign(read):
    weapon = gun_of(read(gun='range = "6-36", type = "heavy d6 + 1", S = 4, AP = 2, D = "D6+1"'))
    assert (weapon.least_range, weapon.range, weapon.ap) == (6, 36, -2)
    assert weapon.shots == weapon.damage == Amount(1, 1, 6)


@pytest.mark.parametrize(
    ("keys", "thresholds"),
    [
        ('M = "9/6/3"', [7, 4, 1]),
        ('M = "9/6/3"\nW = 11', [6, 3, 1]),
        ("M = [9, 6]", [7, 1]),
        ('M = "9 | 6 | 3"\nbrackets = "9-12+/5-8/1-4"', [9, 5, 1]),
    ],
)
def test_brackets_fall_at_half_and_a_quarter_unless_stated(read, keys, thresholds):
    assert [row.least_wounds for row in model_of(read(keys)).brackets] == thresholds


@pytest.mark.parametrize(
    ("keys", "saves"),
    [
        ('Sv = "3+/4++"', (3, 4, 4)),
        ('Sv = "-"\ninvulnerable = 5', (NEVER, 5, 5)),
        ('abilities = ["5++", "4+ invulnerable save in melee"]', (4, 5, 4)),
        ('abilities = "Invulnerable save 5+ (ranged only)"', (4, 5, NEVER)),
    ],
)
def test_saves(read, keys, saves):
    model = model_of(read(keys))
    assert (model.save, model.invulnerable_ranged, model.invulnerable_melee) == saves


def test_keywords_are_kept_implied_and_done_without(read):
    assert model_of(read(top='keywords = "Sky Guard"')).keywords == {"SKY GUARD", "INFANTRY"}
    assert model_of(read('keywords = "Monster"\ncasts = 2')).keywords == {"MONSTER", "PSYKER"}
    assert model_of(read('keywords = "psyker"')).psyker == Psyker(1, 1)
    assert model_of(read('keywords = "core, beast"\n[[unit.model]]\nwithout = "Core"')).keywords == {"BEAST"}


def test_a_keyword_in_the_plural_counts_and_a_misspelt_one_is_noticed(read):
    army = read('keywords = "Beasts, Vehicel, Charakter, Titan Legion"')
    assert model_of(army).keywords & set(q.KEYWORDS) == {"BEAST"}
    assert [notice.split()[-1] for notice in army.notices] == ["CHARACTER?", "VEHICLE?"]


def test_a_patch_adds_abilities(read):
    army = read('abilities = "Stone skin"', qualities=["stone-skin"])
    assert model_of(load_army(army.document)).qualities == {"stone-skin"}


TRUCK = '\n[[unit]]\nname = "Truck"\nrole = "transport"\npoints = 1\nprofile = "Trooper"\ncapacity = 6\n'


def test_squads_fill_transports_of_one_name_in_order(read):
    second = '[[unit]]\nname = "B"\nrole = "Troops"\npoints = 1\nprofile = "Trooper"\ncount = 5\ntransport = "truck"'
    army = read(f'count = 5\ntransport = "Truck"\n{second}{TRUCK}{TRUCK}')
    assert [unit.rides_in for unit in army.units] == ["Truck", "Truck 2", "", ""]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"unit": 'abilities = ["Deep strik"]'}, "unit \"Squad\" > abilities: unknown rule 'Deep strik'. Did you"),
        ({"unit": 'abilities = ["Blast"]'}, "not a rule for a model"),
        ({"unit": 'auras = ["Everyone is brave"]'}, "expected an aura such as"),
        ({"unit": 'powers = ["Zap"]'}, "expected a power such as"),
        ({"unit": 'M = "9/6/3"\nA = "2/1"'}, "A: the model has 3 damage brackets, and this gives 2"),
        ({"unit": 'M = "9/6/3"\nbrackets = "1/4/7"'}, "must run from W 12 down to 1"),
        ({"unit": "count = 1000000"}, "from 1 to 200"),
        ({"unit": f'count = 7\ntransport = "Truck"{TRUCK}'}, "'Truck' carries 6 models, not 7"),
        ({"unit": f'keywords = "Beast"\ntransport = "Truck"{TRUCK}'}, "only INFANTRY ride"),
        ({"unit": f'transport = "Trukk"{TRUCK}'}, "Did you mean 'Truck'"),
        ({"gun": 'range = 24, type = "Hevy 1", S = 4'}, "Did you mean 'Heavy'"),
        ({"gun": 'type = "Heavy 1", S = 4'}, "needs a range"),
        ({"gun": 'modes = ["Gun"]'}, "cannot be a mode"),
        ({"top": 'game = "fifth"'}, "is for 'fifth', and these rules are for 'ninth'"),
    ],
)
def test_a_mistake_is_named(read, change, message):
    with pytest.raises(HouseruleError, match=r"mine\.toml.*" + re.escape(message)):
        read(**change)


NAMES = st.sampled_from(
    ["Gun", "gun", "Guns", "Gun 2", "Gun (A)", "2x Gun", "-", "=1+1", "'@x", 'A, "B"; (C', "\u6226", "007", "12-48"]
)
KEYWORDS = st.frozensets(
    st.sampled_from([*q.KEYWORDS, "BEASTS", "<CHAPTER>", "A, B", "[X]", "SAW AND AXE"]), max_size=3
)
AMOUNTS = st.sampled_from([Amount(1), Amount(2), D3, Amount(3, 2, 6)])
ROLLS = st.integers(2, NEVER)
INCHES = st.sampled_from([0.0, 6.0, 7.5, 360.0])


def _some(words):
    return st.frozensets(st.sampled_from(words), max_size=2)


def _few(things, least=0):
    return st.lists(things, min_size=least, max_size=3).map(tuple)


_ANY_WEAPON = {
    "ap": st.integers(-6, 0),
    "damage": AMOUNTS | st.just(Amount(0)),
    "qualities": _some(q.WEAPON_QUALITIES),
    "to_hit": st.integers(-1, 1),
    "extra_attacks": st.integers(0, 2),
    "hit_rolls": st.integers(1, 2),
    "extra_hits": st.integers(0, 2),
    "mortal_on_six": AMOUNTS | st.just(Amount(0)),
    "ap_on_six": st.integers(-3, 0),
}
WEAPONS = (
    st.builds(Weapon, NAMES, st.just("heavy"), INCHES, shots=AMOUNTS, strength=AMOUNTS, **_ANY_WEAPON)
    | st.builds(Weapon, NAMES, st.just("melee"), times=st.integers(1, 3), plus=st.integers(-1, 2), **_ANY_WEAPON)
    | st.builds(Weapon, NAMES, st.just("melee"), strength=AMOUNTS)
)
ROWS = st.builds(Bracket, st.just(1), INCHES, ROLLS, ROLLS, st.integers(0, 9), AMOUNTS, st.just(0.0))
POWERS = _few(st.builds(Power, NAMES, st.integers(2, 12), INCHES, AMOUNTS))
MODELS = st.builds(
    Profile,
    NAMES,
    st.builds(Size, st.floats(0.5, 12), st.floats(0.5, 12), st.just(0.0), st.just(0.0)),
    _few(ROWS, 1).map(lambda rows: tuple(row._replace(least_wounds=len(rows) - n) for n, row in enumerate(rows))),
    st.integers(1, 10),
    st.integers(3, 120),
    st.integers(0, 11),
    ROLLS,
    KEYWORDS,
    _some(q.MODEL_QUALITIES),
    _few(st.builds(Arm, NAMES, _few(WEAPONS, 1))),
    ROLLS,
    ROLLS,
    ROLLS,
    _few(st.builds(Aura, range=INCHES, keywords=KEYWORDS, rerolls=..., only=...)),
    st.none() | st.builds(Psyker, st.integers(0, 2), st.integers(0, 2), st.integers(-1, 1), POWERS),
    st.none() | st.builds(Explosion, st.integers(1, 6), INCHES, AMOUNTS),
    st.integers(0, 2),
)


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(NAMES, _few(MODELS, 1), st.sampled_from([0.0, 12.5]), st.sampled_from([None, 0.0, 4.0]))
def test_any_unit_survives_its_document_and_every_kind_of_file(tmp_path_factory, name, models, points, power):
    unit = UnitProfile(name, "other", points, (*models, models[0]), power)
    notes = (Unmodelled(name, "Waits, then (sometimes) strikes"),)
    army = load_army(json.loads(json.dumps(write_document(name, [unit], notes, ["One, two"]))))
    assert (astuple(army.units[0]), army.unmodelled) == (astuple(unit), notes)
    assert army.units[0].models[0] is army.units[0].models[-1]
    for ending in ("toml", "csv", "xlsx"):
        path = str(tmp_path_factory.mktemp("saved") / f"army.{ending}")
        army_files().save(army, path, "elite", lambda draft: read_army(draft, ()))
        assert read_army(path, ()).document == army.document


def test_a_document_mends_names_and_drops_a_ride_that_does_not_fit(read):
    squad = replace(read().units[0], name="Odd\n" + "x" * 200)
    army = load_army(write_document("", [squad, replace(squad, rides_in="Nothing")], [], []))
    assert [unit.name for unit in army.units] == ["Odd " + "x" * 116, "Odd " + "x" * 111 + " 2"]
    assert army.units[1].rides_in == ""
    assert "It starts on foot" in army.notices[0]

"""Containers, editions and limits."""

import pytest

from houserule.armies.roster import game_of, is_roster, open_roster
from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import lists as fifth
from houserule.rules.ninth import lists as ninth
from houserule.rules.ninth.lists.roster import read_roster
from tests.armies.rosters import (
    NINTH,
    ability,
    as_json,
    as_xml,
    gun,
    model,
    roster,
    troopers,
    unit,
    upgrade,
    zipped,
)

WARDENS = unit(
    "Wärdens",
    ability("Charms", "Models in this unit have a 5+ invulnerable save."),
    troopers("Warden", 5, gun("Carbine", number=5), points=90.0),
    power=4,
    categories=["Troops", "Infantry"],
)
TREE = roster(WARDENS)


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="army.rosz"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ros", as_xml(TREE)),
        ("a.rosz", zipped(as_xml(TREE))),
        ("not-zipped.rosz", as_xml(TREE)),
        ("zipped.ros", zipped(as_xml(TREE))),
        ("A.ROS", as_xml(TREE).decode().encode("utf-16")),
        ("new-recruit.json", as_json(TREE)),
        ("notepad.json", b"\xef\xbb\xbf" + as_json(TREE).replace(b"\n", b"\r\n")),
        ("a.rosz.zip", zipped(as_xml(TREE))),
        ("a.txt", as_json(TREE)),
        ("a.xml", as_xml(TREE)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_container_gives_the_same_army(saved, name, content):
    path = saved(content, name)
    assert is_roster(path)
    assert game_of(path) == (NINTH,)
    army = ninth.load_army(read_roster(path))
    (wardens,) = army.units
    assert (army.name, wardens.name, wardens.role, wardens.points) == ("Marsh Watch", "Wärdens", "troops", 90)
    assert (wardens.power, wardens.model_count, wardens.weapon_counts) == (4, 5, {"Carbine": 5})
    assert wardens.models[0].invulnerable_melee == 5


def test_an_army_file_is_no_roster(saved):
    assert not is_roster(saved(b'name = "<roster"', "army.toml"))


@pytest.mark.parametrize(
    "game",
    ["Warhammer 40,000 8th Edition", "Warhammer 40,000 10th Edition", "Warhammer 40,000: Kill Team (2018)", "Moon War"],
)
@pytest.mark.parametrize("rules", [fifth, ninth])
def test_other_games_are_refused_by_name_though_the_id_is_ninths(saved, rules, game):
    path = saved(as_xml(roster(WARDENS, game=game) | {"gameSystemId": "28ec-711c-d87f-3aeb"}))
    with pytest.raises(HouseruleError) as refusal:
        rules.read_army(str(path), ())
    assert f"this roster is for {game}," in str(refusal.value)


@pytest.mark.parametrize(("rules", "game"), [(fifth, NINTH), (ninth, "Warhammer 40,000 5e")])
def test_a_roster_for_the_other_rule_set_is_refused_by_name(saved, rules, game):
    with pytest.raises(HouseruleError, match=f"is for {game},"):
        rules.read_army(str(saved(as_xml(roster(WARDENS, game=game)))), ())


def nested(depth):
    inner = upgrade("Doll")
    for _ in range(depth):
        inner = upgrade("Doll", inner)
    return roster(inner)


ENTITIES = b'<!DOCTYPE roster [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
REFUSALS = {
    "truncated XML": (lambda: as_xml(TREE)[:700], "not a whole XML file"),
    "truncated zip": (lambda: zipped(as_xml(TREE))[:300], "zip is damaged"),
    "truncated JSON": (lambda: as_json(TREE)[:700], "not a whole JSON file"),
    "empty file": (lambda: b"", "is empty"),
    "printed summary": (lambda: b"++ Patrol Detachment ++", "printed summary"),
    "zip bomb": (lambda: zipped(b" " * 21_000_000), "unzips to over the limit of 20 MB"),
    "entities": (lambda: ENTITIES, "entities"),
    "deep XML": (lambda: b"<roster>" + b"<a>" * 100_000, "limit of 100 deep"),
    "deep JSON": (lambda: b'{"roster":' + b"[" * 200_000, "limit of 100 deep"),
    "deep selections": (lambda: as_json(nested(60)), "limit of 100 deep"),
    "wide JSON": (lambda: b"[" + b"[]," * 400_000 + b"[]]", "300,000 elements"),
    "other JSON": (lambda: b"[1, 2]", "not a roster"),
    "JSON of the wrong shape": (lambda: as_json(roster() | {"forces": [3]}), "list of objects"),
    "a catalogue": (lambda: b"<catalogue/>", "a catalogue, not a roster"),
    "a million models": (lambda: as_xml(roster(unit("Mob", troopers("Imp", 10**6)))), "at most 200 models"),
    "a million guns": (lambda: as_xml(roster(troopers("Imp", 1, gun("Sling", number=10**6)))), "at most 60 weapons"),
    "endless wargear": (lambda: as_xml(roster(troopers("Imp", 1, *[upgrade("Hat")] * 201))), "at most 200 weapons"),
    "too many models": (lambda: as_xml(roster(*[troopers("Imp", 200)] * 11)), "2,000 models"),
    "too many selections": (lambda: as_json(roster(*[{}] * 10_001)), "10,000 selections"),
    "a negative number": (lambda: as_xml(roster(model("Imp", number=-1))), '"Imp": its number is -1'),
    "a cost in words": (lambda: as_xml(roster(model("Imp", points="NaN"))), '"Imp": its cost is'),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals_name_the_file_and_the_cause(saved, case):
    content, cause = REFUSALS[case]
    path = saved(content())
    with pytest.raises(HouseruleError, match=cause) as refusal:
        read_roster(path)
    assert refusal.value.file == str(path)


def test_a_roster_that_was_never_named_takes_its_files_name(saved):
    assert open_roster(saved(as_xml(TREE | {"name": "New Roster"}), "Bog Lords.ros")).name == "Bog Lords"


def test_an_empty_roster_has_no_units(saved):
    assert not read_roster(saved(as_xml(roster(upgrade("Battle Size", upgrade("Small")))))).get("unit")

"""Stores, armies, patches, missions, tables and weights of format version 1."""

import csv
from hashlib import sha256
from pathlib import Path

import pytest

import houserule
from houserule.bots.weights import STYLES, read_weights

FIFTH = [("Captain", 1, 60), ("Rifle Squad", 9, 70), ("Pickets", 5, 45), ("Carrier", 1, 55)]
NINTH = [("Captain", 1, 80), ("Rifle Squad", 10, 120), ("Carrier", 1, 80)]
ARMIES = {
    **{f"fifth.{ending}": (FIFTH, {"Rifle": 8, "Launcher": 1}) for ending in ("toml", "csv", "xlsx")},
    **{f"ninth.{ending}": (NINTH, {"Rifle": 9, "Launcher": 1}) for ending in ("toml", "csv", "xlsx")},
    "firefight.toml": (
        [("Rifle Squad", 8, 100), ("Armored Car", 1, 90)],
        {"Carbine": 7, "Bayonet": 7, "Rocket tube": 1},
    ),
    "forgotten.toml": ([("Alpha", 3, 46)], {"Rifle": 3, "Knife": 1, "Grenade": 2}),
}
PATCHES = {
    "low-ammo.toml": {"use-ammo", "no-ammo"},
    "steady-aim.toml": {"steady-aim"},
    "starter.toml": {"found-the-range"},
    "overwatch.py": {"overwatch"},
    "alternating.py": {"shared-round", "activations"},
    "rivets.py": {"reach", "steady", "scrap-heap"},
}


def test_no_frozen_file_has_changed():
    folder = Path(__file__).with_name("version-1")
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("[!.]*.*") if file.suffix != ".pyc"}
    whole = b"".join(name.encode() + files[name].read_bytes() for name in sorted(files))
    assert sha256(whole).hexdigest()[:16] == "416186e7b95b2e13", "See tests/frozen/README.md."


def test_a_store_gives_its_rows():
    houserule.results("store-version-1.sqlite", csv="games.csv")
    with open("games.csv", encoding="utf-8-sig", newline="") as file:
        rows = [
            [row[key] for key in ("rules", "army_0", "result", "turns", "dice_rolled")] for row in csv.DictReader(file)
        ]
    assert rows == [
        ["dust.toml", "Colonists", "Colonists", "4", "317"],
        ["dust.toml", "Brutes", "Colonists", "5", "247"],
        ["firefight", "Colonists", "Brutes", "6", "253"],
        ["firefight", "Brutes", "Brutes", "4", "222"],
    ]


@pytest.mark.parametrize("file", ARMIES)
def test_an_army_is_read(file):
    army, (units, weapons) = houserule.army(f"armies/{file}"), ARMIES[file]
    assert army.rules == Path(file).stem
    assert [(unit.name, unit.models, unit.points) for unit in army.units] == units
    assert max(army.units, key=lambda unit: unit.models).weapons == weapons


@pytest.mark.parametrize("file", PATCHES)
def test_a_patch_is_read_and_played(file):
    rules = f"patches/{file}"
    assert PATCHES[file] <= {rule.id for rule in houserule.list_rules(rules).rules if rule.enabled and not rule.dormant}
    armies = {"starter.toml": "ninth", "alternating.py": "ninth", "rivets.py": ""}.get(file, "fifth")
    game = houserule.play(rules, armies=[f"armies/{armies}.toml"] * 2 if armies else (), bots="random")
    assert game.is_over


def test_a_table_a_mission_and_weights_are_played_with():
    assert read_weights("weights.toml", STYLES["standard"])[:6] == (1.0, 0.677, 0.703, 0.599, 0.991, 0.871)
    terms = {"table": "crossroads.toml", "mission": "hold-the-line.toml", "bots": "weights.toml"}
    game = houserule.play("fifth", armies=["armies/fifth.toml"] * 2, **terms)
    assert (game.table, game.mission, game.is_over) == ("Crossroads", "Hold the line", True)

"""Whole files, as users write them and get them wrong."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import houserule
from houserule import HouseruleError
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.patches import base_of, find_rule_set, find_rules, read_army
from houserule.patches.written.conditions import CONDITIONS
from houserule.patches.written.deeds import DEEDS
from houserule.patches.written.quantities import QUANTITIES
from houserule.patches.written.shaping import SHAPERS
from houserule.patches.written.triggers import TRIGGERS
from scripts import patch_reference
from tests.patches.written.patching import one_rule, patched

RULE_SETS = ["fifth", "biomorph", "hive", "biomorph+hive", "ninth", "sametime", "firefight", "forgotten"]
OWN = """
statuses = ["inspired"]
counters = { ammo = { per = "weapon" }, favour = { per = "side" }, doom = { per = "game" }, heat = 0 }
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fielded(rules, name="elite"):
    army = read_army(rules, name)
    return army, Game(rules, Setup((army, army), stated=True)).setup.armies[0]


def weapons(army):
    return {mode.name: mode for unit in army.units for model in unit.models for gun in model.guns for mode in gun.modes}


def test_a_change_touches_the_weapons_that_it_names_and_no_others():
    before, after = map(
        weapons, fielded(patched('[[change]]\nweapon = "heavy"\nshots = +1\ngains = "pinning"', "fifth"))
    )
    assert {weapon.type for weapon in before.values()} > {"heavy"}
    for name, weapon in before.items():
        is_heavy = weapon.type == "heavy"
        assert after[name].shots.plus == weapon.shots.plus + is_heavy
        assert after[name].qualities == weapon.qualities | ({"pinning"} if is_heavy else set())


@pytest.mark.parametrize(
    ("armies", "shares"),
    [
        ('"mire tide"', [2, 1]),
        ('"Wardens"', [1, 2]),
        ('"Horde"', [2, 1]),
        ('["tide", "elite"]', [2, 2]),
        ('"Orks"', [1, 1]),
    ],
)
def test_a_change_holds_only_in_the_armies_that_it_names(armies, shares):
    """The horde is the Mire Tide, and the elite are the Iron Wardens."""
    rules = patched(f'[[change]]\narmy = {armies}\nunit = "all"\npoints = "x2"', "fifth")
    assert [
        after.points / before.points for before, after in (fielded(rules, "horde"), fielded(rules, "elite"))
    ] == shares


def test_a_change_to_a_unit_keeps_its_models_alike_and_can_reprice_it():
    listed = read_army(find_rules("fifth"), "horde").units[2]
    before, after = fielded(patched(f'[[change]]\nunit = "{listed.name}"\nT = "+1"\npoints = "x0.5"', "fifth"), "horde")
    changed = after.units[2]
    assert [model.toughness for model in changed.models] == [model.toughness + 1 for model in listed.models]
    assert len(set(changed.models)) == len(set(listed.models))
    assert (after.points, after.units[0]) == (before.points - listed.points / 2, before.units[0])


def test_a_change_that_meets_nothing_never_fires():
    Path("mine.toml").write_text(
        'base = "firefight"\n[[change]]\nid = "a"\nweapon = "rifle"\nrange = 30\n'
        '[[change]]\nid = "b"\nweapon = "lance"\nrange = 30'
    )
    fired = houserule.play("mine.toml", armies=["colonists", "brutes"]).to_json()["fired"]
    assert ("a" in fired, "b" in fired) == (True, False)


def test_a_patch_switches_sets_and_borrows():
    rules = patched(
        """
        without = "pinning, go-to-ground"
        borrow = ["biomorph/massive-trauma"]
        [settings]
        game-length.least-turns = 4
        "massive-trauma.wounds" = 3
        """,
        "fifth",
        on=("pinning",),
    )
    entries = rules.entries
    assert (entries["pinning"].in_force, entries["go-to-ground"].in_force) == (True, False)
    assert entries["instant-death"].dormant == "replaced by massive-trauma"
    assert (entries["game-length"].rule.least_turns, entries["massive-trauma"].rule.wounds) == (4, 3)
    assert "suppression" not in entries


def test_switching_off_a_replacement_restores_what_it_replaced():
    assert patched('without = ["massive-trauma"]', "biomorph").entries["instant-death"].in_force


@pytest.mark.slow
def test_all_that_biomorph_has_can_be_borrowed_and_is_then_biomorph():
    borrowed = [f"biomorph/{rule.id}" for rule in find_rule_set("biomorph").rules if not rule.optional]
    Path("mine.toml").write_text(f'base = "fifth"\nborrow = {borrowed}')
    assert houserule.play("mine.toml", seed=4).digest == houserule.play("biomorph", seed=4).digest


@pytest.mark.slow
@pytest.mark.parametrize("base", RULE_SETS)
def test_a_new_patch_runs_as_it_is_and_with_its_examples(base):
    path = houserule.new_patch("My rules", base=base).file
    assert base_of(str(path)) == base
    assert houserule.play(str(path), seed=1).to_json()["fired"]["found-the-range"]
    path.write_text(re.sub(r"(?m)^# (?=\[|[\w.-]+ = )", "", path.read_text()))
    assert {"dawn-mist", "shaken-by-losses"} <= find_rules(str(path)).entries.keys()
    assert houserule.play(str(path), seed=1).is_over
    with pytest.raises(HouseruleError, match="exists"):
        houserule.new_patch("My rules", base=base)


CLEAN = """base = "fifth"
[[rule]]
id = "mist"
if = ["turn = 1", "range > 24"]
do = "forbid shooting"
[[rule]]
id = "crowded"
if = "unit is within 6 of an enemy"
do = "-1 to hit rolls"
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [
        b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        re.sub(r'"([^"]*)"', "\u201c\\1\u201d", CLEAN).encode(),
        re.sub(r'"([^"]*)"', "\u201c\\1\u201d", CLEAN.replace("-1", "\u20131"))
        .replace("24", "24\u201d")
        .encode("cp1252"),
        CLEAN.replace("24", '24"').replace(" 6 ", ' 6" ').encode(),
        CLEAN.replace('"forbid shooting"', "forbid shooting").replace('"fifth"', "fifth").encode(),
        CLEAN.replace("[[rule]]", "[[Rules]]").replace("do =", "Do =").replace("range >", "The range is over").encode(),
        f"```toml\n{CLEAN}```\n".encode(),
    ],
)
def test_a_patch_as_people_type_it_plays_as_the_clean_one(typed, clean_digest):
    Path("typed.toml").write_bytes(typed)
    assert houserule.play("typed.toml", seed=2, bots="naive").digest == clean_digest


@pytest.fixture(scope="module")
def clean_digest(tmp_path_factory):
    (path := tmp_path_factory.mktemp("clean") / "clean.toml").write_text(CLEAN)
    game = houserule.play(str(path), seed=2, bots="naive")
    assert {"mist", "crowded"} <= game.to_json()["fired"].keys()
    return game.digest


def test_an_accent_is_one_letter_however_it_is_stored():
    assert patched('name = "Re\u0300gles"').name == "r\u00e8gles"


def test_a_base_may_be_a_file_with_backslashes_in_its_path():
    Path("new things").mkdir()
    Path("new things/tweaks.toml").write_text(CLEAN)
    Path("mine.toml").write_text('base = "new things\\tweaks.toml"\nwithout = "mist"')
    entries = find_rules("mine.toml").entries
    assert (entries["mist"].in_force, entries["crowded"].in_force) == (False, True)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"do": "+1 to hti rolls"}, "unknown roll 'hti'. Did you mean 'hit'"),
        ({"do": "shoots +1"}, "Did you mean 'shots'"),
        ({"do": "forbid shoting"}, "Did you mean 'shooting'"),
        ({"do": "+1"}, "does not say which roll"),
        ({"do": "+1 to hit", "if_": "weapon is hevy"}, "Did you mean 'heavy'"),
        ({"do": "+1 to hit", "if_": "attacker is stationery"}, "Did you mean 'stationary'"),
        ({"do": "+1 to hit", "if_": "rang > 12"}, "Did you mean 'range'"),
        ({"do": "+1 to hit", "if_": "target tougness > 4"}, "Did you mean 'toughness'"),
        ({"do": "+1 to charge rolls", "if_": "weapon is heavy"}, "no attack is being made"),
        ({"do": "unit takes 1 mortal wound"}, "needs a `when`"),
        ({"do": "+1 to hit", "cost": "1 CP"}, "needs a `when`"),
        ({"when": "unit shots", "do": "nothing"}, "nearest that is: `unit shoots`"),
        ({"when": "start of shoting phase", "do": "nothing"}, "Did you mean 'shooting'"),
        ({"when": "unit shoots", "do": "unit becomes inspird"}, "For a new one, put statuses"),
        ({"when": "unit shoots", "do": "target takes 2 hits"}, "needs a Strength"),
        ({"when": "unit shoots", "test": "4+"}, "goes with a `pass` or a `fail`"),
        ({"when": "unit shoots", "test": "20D6 40+", "pass_": "nothing"}, "at most 6D6"),
        ({"when": "end of turn", "do": "call it off"}, "about to happen"),
        ({"when": "unit shoots", "do": "nothing", "limit": "once per phaze"}, "Did you mean 'phase'"),
        ({"wen": "unit shoots"}, "unknown key 'wen'. Did you mean 'when'"),
        ({"do": "__import__('os').mkdir('made')"}, "not understood"),
        ({"do": "x" * 201}, "over the limit"),
        ({"do": "+1 to hit", "replaces": "hitt"}, "Did you mean 'hit'"),
    ],
)
def test_a_mistake_is_named_with_its_file_its_rule_and_the_nearest_word(keys, message):
    with pytest.raises(HouseruleError, match=re.escape(message)) as caught:
        one_rule(**keys)
    assert re.match(r"mine\.toml: .*mine", str(caught.value))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('without = ["turns"]', "cannot do without"),
        ('borrow = "biomorph/massive-trauma"', "played with the rules of 'fifth', not 'ninth'"),
        ("[settings]\nturns.round = 3", "Did you mean 'rounds'"),
        ('[[change]]\nweapon = "all"\nAP = -1', 'Write "= -1" or "by -1"'),
        ('[[change]]\nweapon = "all"\nshot = true', "should be the new value"),
        ('[[change]]\nunit = "all"\ntougness = 3', "Did you mean 'toughness'"),
        (
            '[[rule]]\nid = "a"\nwhen = "end of turn"\nroll = "D6"\ntable = { "1-3" = "nothing", 3 = "nothing" }',
            "already has a row",
        ),
        ('[[rule]]\nid = "a"\nwhen = "end of turn"\nroll = "D6"\ntable = { 7 = "nothing" }', "gives 1 to 6"),
        ('[[rule]]\nid = "a"\ndo = "+1 to hit"\n[[rule]]\nid = "A"\ndo = "+1 to hit"', "already has a rule 'a'"),
        ('[[rule]]\nid = "a"\nif = turn = 1', "line 4"),
        ("format = 2", "newer houserule"),
    ],
)
def test_a_mistake_in_the_rest_of_a_patch_is_named(text, message):
    with pytest.raises(HouseruleError, match=re.escape(message)):
        patched(text)


def test_a_misspelt_mission_is_refused_and_a_users_own_is_not():
    with pytest.raises(HouseruleError, match="Did you mean 'kill-points'"):
        one_rule("fifth", if_="mission is kil points", do="+1 to hit")
    assert "mine" in one_rule("fifth", if_="mission is the last stand", do="+1 to hit").entries


def test_loops_within_loops_are_limited():
    inner = '{ for-each = "enemy", do = "nothing" }'
    rule = '[[rule]]\nid = "a"\nwhen = "end of turn"\nfor-each = "unit"\ndo = '
    assert "a" in patched(rule + inner).entries
    with pytest.raises(HouseruleError, match="at most 2 may lie within"):
        patched(rule + f'{{ for-each = "friend", do = {inner} }}')


def reads_in_some_game(**keys):
    for base in ("ninth", "fifth"):
        try:
            return one_rule(base, OWN, **keys)
        except HouseruleError as error:
            last = error
    raise last


@pytest.mark.slow
def test_every_example_of_the_reference_can_be_written():
    rules = [{"when": "unit shoots", "if_": text, "do": "nothing"} for text in CONDITIONS.examples]
    rules += [
        {"when": "unit shoots", "if_": f"{text} > enemies within 1", "do": "nothing"} for text in QUANTITIES.examples
    ]
    rules += [{"when": "hit roll", "do": text} for text in SHAPERS.examples]
    rules += [{"when": "model slain" if "model" in text else "unit shoots", "do": text} for text in DEEDS.examples]
    rules += [
        {"when": text, "do": "+1 to hit" if re.search("(roll|test)$", text) else "nothing"}
        for text in TRIGGERS.examples
    ]
    for keys in rules:
        assert reads_in_some_game(**keys).entries["mine"].in_force


def test_the_reference_is_current():
    assert patch_reference.PAGE.read_text(encoding="utf-8") == patch_reference.page()


WORDS = sorted(
    {word for book in (CONDITIONS, DEEDS, SHAPERS, TRIGGERS) for text in book.examples for word in text.split()}
)
PHRASES = st.lists(st.sampled_from([*WORDS, "or", "and", "not", "0", "D1", "{x}"]), min_size=1, max_size=6).map(
    " ".join
)


@pytest.mark.slow
@settings(max_examples=300, deadline=None, derandomize=True)
@given(key=st.sampled_from(["when", "if_", "do", "test", "for_each", "cost", "limit"]), text=PHRASES)
def test_any_phrase_is_read_or_refused_clearly(key, text):
    keys = {"when": "unit shoots", "do": "nothing", "test": "4+", "pass_": "nothing"} | {key: text.replace("'", "")}
    try:
        assert "mine" in one_rule("ninth", OWN, **keys).entries
    except HouseruleError as error:
        assert 'rule "mine"' in str(error)

"""Stat lines, weapons and abilities of 9th edition rosters."""

from functools import partial

import pytest

from houserule.engine.amounts import Amount
from houserule.rules.ninth.profiles import NEVER, Aura, Explosion, Power, Psyker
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

D3, D6 = Amount(0, 1, 3), Amount(0, 1, 6)
SWORD = "Melee|Melee|User|0|1"
CANNON = '24"|Heavy 1|8|-1|D6'
EACH = "Each time an attack is made with this weapon, "
STARRED = stats("Tank", "* 6+ * 7 8 12 * 8 3+")
ROWS = [("7-12+", '10"', "3+", "3"), ("4-6", '7"', "4+", "D3"), ("1-3", '4"', "5+", "1")]


@pytest.fixture
def read(tmp_path):
    return partial(read_ninth, tmp_path)


@pytest.fixture
def hero(read):
    def hero(*content, line='6" 3+ 3+ 4 4 2 2 7 3+', categories=("Faction: Marsh Watch", "Core")):
        army = read(model("Old Reeve", stats("Old Reeve", line), *content, categories=categories))
        return army.units[0].models[0], notes(army)

    return hero


def table(kind, columns, rows):
    names = ["Remaining W", *columns]
    return [profile(kind, f"Tank {at}", dict(zip(names, row, strict=True))) for at, row in enumerate(rows)]


def lines(*names):
    written = ['10" 6+ 3+ 7 8 12 3 8 3+', '7" 6+ 4+ 7 8 N/A D3 8 3+', '4" 6+ 5+ 7 8 N/A 1 8 3+']
    return [stats(name, line) for name, line in zip(names, written, strict=True)][::-1]


UNNAMED = ["Characteristic 1", "Characteristic 2", "Characteristic 3"]
BRACKETS = {
    "three profiles": lines("Tank [1] (7+ wounds)", "Tank [2] (4-6 wounds)", "Tank [3] (1-3 wounds)"),
    "numbered in front": lines("1. Tank (7-12+ Wounds Remaining)", "2. Tank (4-6 Wounds)", "3. Tank (1-3 Wounds)"),
    "no ranges": lines("Tank 1", "Tank 2", "Tank 3"),
    "stat damage": [STARRED, upgrade("Damage", *table("Stat Damage", ["Movement", "BS", "Attacks"], ROWS))],
    "track with a header": [
        STARRED,
        *table("Wound Track", UNNAMED, [("-", "A", "BS", "M"), *((w, a, bs, m) for w, m, bs, a in ROWS)]),
    ],
    "track without one": [STARRED, *table("Wound Track", UNNAMED, ROWS)],
}


@pytest.mark.parametrize("form", BRACKETS)
def test_every_form_of_damage_brackets(read, form):
    army = read(model("Tank", *BRACKETS[form]))
    (tank,) = army.units[0].models
    assert [(row.least_wounds, row.move, row.ballistic_skill, row.attacks) for row in tank.brackets] == [
        (7, 10, 3, Amount(3)),
        (4, 7, 4, D3),
        (1, 4, 5, Amount(1)),
    ]
    assert (tank.wounds, notes(army)) == (12, [])


def test_stars_without_a_table_are_played_with_a_note(read):
    army = read(model("Tank", STARRED))
    assert army.units[0].models[0].brackets[0].move == 6
    assert notes(army) == ['Tank: M * is played as 6"', "Tank: BS * is played as 4", "Tank: A * is played as 1"]


@pytest.mark.parametrize(
    ("written", "least", "most"), [("24", 0, 24), ('20-45"', 20, 45), ('20"-65"', 20, 65), ("-", 0, 0)]
)
def test_moves(hero, written, least, most):
    (row,) = hero(line=f"{written} - 7+ 4 4 2 0 7 7+")[0].brackets
    assert (row.least_move, row.move, row.weapon_skill, row.ballistic_skill) == (least, most, NEVER, NEVER)


def test_a_daemons_saves_are_melee_then_ranged(hero):
    daemon, _ = hero(line='6" 3+ 3+ 4 4 2 2 7 5+/4+')
    assert (daemon.save, daemon.invulnerable_melee, daemon.invulnerable_ranged) == (NEVER, 5, 4)


@pytest.mark.parametrize(("written", "strength"), [("User", 4), (" User", 4), ("+1", 5), ("x2", 8), ("6", 6), ("-", 4)])
def test_weapon_strength(hero, written, strength):
    reeve, _ = hero(gun("Axe", f"Melee|Melee|{written}|-|2D3"))
    (axe,) = reeve.arms[0].modes
    assert (axe.strength_of(reeve.brackets[0]), axe.ap, axe.damage) == (strength, 0, Amount(0, 2, 3))


@pytest.mark.parametrize(
    ("written", "modes", "is_noted"),
    [
        ("Rapid fire 2", [("rapid-fire", 24, Amount(2))], False),
        ("Heavy 2D3", [("heavy", 24, Amount(0, 2, 3))], False),
        ("Grenade D6", [("grenade", 24, D6)], False),
        ("Dakka 5/3", [("assault", 12, Amount(5)), ("assault", 24, Amount(3))], True),
        ("HunTR 3", [("assault", 24, Amount(3))], True),
        ("Heavy *", [("heavy", 24, Amount(1))], True),
    ],
)
def test_weapon_types(hero, written, modes, is_noted):
    reeve, said = hero(gun("Gun", f'24"|{written}|4|0|1'))
    assert [(mode.type, mode.range, mode.shots) for mode in reeve.arms[0].modes] == modes
    assert bool(said) == is_noted


@pytest.mark.parametrize("damage", ["-", ""])
def test_a_weapon_without_damage_is_left_out_with_a_note(hero, damage):
    reeve, said = hero(gun("Flare", f'36"|Heavy 1|-|-|{damage}'))
    assert (reeve.arms, said) == ((), ["Flare: left out of games, since it does no damage"])


def test_modes_are_one_weapon_and_a_pair_of_grenades_is_two(hero):
    header = weapon("Scythe", "-|-|-|-|-", EACH + "select one of the profiles below to make that attack with.")
    scythe = upgrade("Scythe", weapon("Scythe - Reap", SWORD), header, weapon("Scythe - Hook", SWORD))
    bombs = upgrade("Smoke & fire bombs", *(weapon(name, '6"|Grenade 1|3|0|1') for name in ("Smoke bomb", "Fire bomb")))
    reeve, said = hero(scythe, bombs, upgrade("Launcher", weapon("Shell"), weapon("Shot")))
    assert {arm.name: len(arm.modes) for arm in reeve.arms} == {
        "Scythe": 2,
        "Launcher": 2,
        "Smoke bomb": 1,
        "Fire bomb": 1,
    }
    assert said == []


HALF = (
    "Each time an attack made with this weapon targets a unit within half range, that attack"
    " has a Damage characteristic of "
)
OVERHEAT = (
    "If any unmodified hit rolls of 1 are made for attacks with this weapon, the bearer is"
    " destroyed after shooting with this weapon."
)
EXTRA = "Each time the bearer fights, it makes 2 additional attacks with this weapon."
MORTAL = "an unmodified wound roll of 6 inflicts D3 mortal wounds in addition to any normal damage."
SHARP = "on an unmodified wound roll of 6, that attack has an Armour Penetration characteristic of -4."


@pytest.mark.parametrize(
    ("line", "text", "field", "value"),
    [
        (CANNON, "Blast. This weapon can target units not visible to the bearer.", "qualities", {"blast", "indirect"}),
        (CANNON, EACH + "that attack automatically hits the target.", "qualities", {"auto-hit"}),
        (CANNON, OVERHEAT, "qualities", {"overheat"}),
        (CANNON, HALF + "D6+2.", "qualities", {"melta"}),
        (CANNON, "This weapon can only be fired once per battle.", "qualities", {"one-shot"}),
        (CANNON, EACH + "an unmodified hit roll of 6 automatically wounds the target.", "qualities", {"sixes-wound"}),
        (CANNON, EACH + "an unmodified hit roll of 6 scores 2 additional hits.", "extra_hits", 2),
        (CANNON, EACH + MORTAL, "mortal_on_six", D3),
        (CANNON, EACH + SHARP, "ap_on_six", -3),
        (SWORD, EACH + "subtract 1 from that attack's hit roll.", "to_hit", -1),
        (SWORD, EACH + "make 3 hit rolls instead of 1.", "hit_rolls", 3),
        (SWORD, EXTRA, "extra_attacks", 2),
    ],
)
def test_weapon_abilities(hero, line, text, field, value):
    reeve, said = hero(gun("Arm", line, text))
    assert (getattr(reeve.arms[0].modes[0], field), said) == (value, [])


@pytest.mark.parametrize("text", [HALF + "D6+4.", EACH + "if the target is a BEAST, " + MORTAL, "Venom (4+)"])
def test_other_weapon_abilities_are_listed_and_not_guessed(hero, text):
    reeve, said = hero(gun("Arm", CANNON, text))
    assert (reeve.arms[0].modes[0].describe(), len(said)) == ('Arm: 24" heavy 1 S8 AP-1 D=D6', 1)


def test_missiles_fired_one_a_turn_are_not_all_fired_at_once(hero):
    text = "A model can only fire a single rocket per turn. Each rocket can only be fired once per battle."
    reeve, said = hero(gun("Rocket", CANNON, text, number=4))
    assert [arm.modes[0].qualities for arm in reeve.arms] == [set()]
    assert "fired one a turn" in said[0]


AURA = 'While a friendly {} unit is within 6" of this model, each time a model in that unit makes {}.'
TUNNEL = (
    "During deployment, you can set up this model in a tunnel instead of placing it. If you do, in one of your"
    ' Movement phases it can emerge anywhere on the battlefield that is more than 9" from any enemy models.'
)
BURST = (
    'When this model is destroyed, roll one D6. On a 5+ it explodes, and each unit within 3" suffers D6 mortal wounds.'
)
TOUGH = (
    "Each time an attack is allocated to this model, {}subtract 1 from the Damage characteristic of that attack"
    " (to a minimum of 1)."
)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("This model has a 4+ invulnerable save.", {"invulnerable_ranged": 4, "invulnerable_melee": 4}),
        ("OLD REEVE has a 3+ invulnerable save.", {"invulnerable_ranged": 3}),
        ("This model has a 5+ invulnerable save against ranged attacks.", {"invulnerable_melee": NEVER}),
        ("This model has a 5+ invulnerable save against melee attacks.", {"invulnerable_ranged": NEVER}),
        ("Add 1 to armour saving throws made for the bearer.", {"save": 2}),
        ("Each time this model would lose a wound, roll a D6: on a 5+, that wound is not lost.", {"ignores_wounds": 5}),
        (TOUGH.format(""), {"qualities": {"reduce-damage"}}),
        (TUNNEL, {"qualities": {"deep-strike"}}),
        ("This unit can fight twice in each Fight phase.", {"qualities": {"fight-twice"}}),
        ("This unit has the Objective Secured ability.", {"qualities": {"objective-secured"}}),
        (BURST, {"explosion": Explosion(5, 3, D6)}),
        (
            AURA.format("MARSH WATCH CORE", "an attack, re-roll a hit roll of 1"),
            {"auras": (Aura("hit", "ones", 6, frozenset({"MARSH WATCH", "CORE"})),)},
        ),
        (
            AURA.format("<ORDER> CORE or BEAST", "a melee attack, you can re-roll the wound roll"),
            {"auras": tuple(Aura("wound", "all", 6, frozenset({each}), "melee") for each in ("CORE", "BEAST"))},
        ),
    ],
)
def test_common_abilities(hero, text, fields):
    reeve, said = hero(ability("Knack", text))
    assert ({field: getattr(reeve, field) for field in fields}, said) == (fields, [])


@pytest.mark.parametrize(
    "text",
    [
        "Once per battle, this model has a 3+ invulnerable save.",
        "This model has a 4+ invulnerable save against psychic attacks.",
        "This model has a 2+ invulnerable save. The first time it is failed, it has no effect.",
        "Choose one of these. - This model runs. - This model has a 3+ invulnerable save.",
        'While a friendly unit is within 6" of this model, models in that unit have a 5+ invulnerable save.',
        "HOUNDS have a 4+ invulnerable save.",
        TOUGH.format("unless it is a melee attack, "),
        AURA.format("CORE", "an attack against a BEAST, re-roll a hit roll of 1"),
        "",
    ],
)
def test_conditional_abilities_are_listed_and_not_guessed(hero, text):
    reeve, said = hero(ability("Knack", text))
    assert (reeve.describe(), said) == (hero()[0].describe(), ["Knack"])


def test_a_result_on_a_table_is_not_always_on(hero):
    reeve, said = hero(profile("D3 Roll", "1 - Scales", {"Effect": "This model has a 4+ invulnerable save."}))
    assert (reeve.invulnerable_melee, said) == (NEVER, ["1 - Scales"])


def test_the_rest_of_a_half_played_ability_is_listed(hero):
    reeve, said = hero(ability("Cloak", "This model has a 5+ invulnerable save. It can swim."))
    assert (reeve.invulnerable_melee, said) == (5, ["Cloak, apart from its invulnerable save"])


@pytest.mark.parametrize(("who", "saves"), [("The bearer has", [4, 7, 7]), ("Models in this unit have", [4, 4, 4])])
def test_a_save_covers_its_bearer_or_the_unit(read, who, saves):
    shield = upgrade("Shield", ability("Shield", f"{who} a 4+ invulnerable save."))
    (squad,) = read(unit("Wardens", troopers("Reeve", 1, shield), troopers("Warden", 2))).units
    assert [each.invulnerable_ranged for each in squad.models] == saves


def test_a_psyker_and_its_plain_powers(read):
    bolt = (
        'If manifested, select one enemy unit within 12" of and visible to this PSYKER. That unit'
        " suffers D3 mortal wounds."
    )
    powers = [
        profile("Psychic Power", name, {"Warp Charge": "6", "Range": '12"', "Details": details})
        for name, details in {"Bolt": bolt, "Storm": bolt + " So do its neighbours.", "Smite": "As usual."}.items()
    ]
    psyker = profile("Psyker", "Seer", {"Cast": "2", "Deny": "1", "Powers Known": "2", "Other": "-"})
    army = read(unit("Coven", psyker, troopers("Seer", 1, upgrade("Lore", *powers)), troopers("Guard", 1)))
    assert [each.psyker for each in army.units[0].models] == [Psyker(2, 1, 0, (Power("Bolt", 6, 12, D3),)), None]
    assert notes(army) == ["the psychic power Storm"]


def test_keywords_come_from_unit_model_and_wargear_and_leave_out_the_role(read):
    rank = troopers("Warden", 1, categories=["Beasts"])
    (squad,) = read(
        unit("Wardens", rank, upgrade("Wings", categories=["Fly"]), categories=["Faction: Fen", "Flyer"])
    ).units
    assert (squad.role, squad.models[0].keywords) == ("flyer", {"FEN", "BEAST", "FLY"})

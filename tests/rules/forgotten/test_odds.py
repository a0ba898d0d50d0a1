"""`odds` for The Forgotten, against arithmetic, icepool and games really played."""

import random
from collections import Counter
from fractions import Fraction as F

import icepool
import pytest

import houserule
from houserule.engine.dice import SeededDice
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import DOWN, OUT, SHOCKED
from tests.rules.forgotten import drill


def odds(attacker, target="", **switches):
    result = houserule.attack_odds("forgotten", attacker, target, **switches).rules.odds
    assert result.is_exact
    return result


def fates(result):
    return {what: result.outcomes[what] for what in ("down", "destroyed", "shocked")}


def test_a_fall_of_6_inches_is_two_attacks_and_one_of_4_is_one():
    two, one, none = (odds(f"fall={inches}", "Defence=9") for inches in (6, 4, 2))
    assert fates(one) == {"down": F(3, 10), "destroyed": F(2, 10), "shocked": 0}
    assert fates(two) == {"down": 2 * F(3, 10) * F(1, 2), "destroyed": 1 - F(8, 10) ** 2 + F(3, 10) ** 2, "shocked": 0}
    assert none.slain == {0: 1}


@pytest.mark.parametrize(
    ("attacker", "target", "tenths"),
    [
        ("", "", 6),
        ("cautious", "", 5),
        ("moved", "", 4),
        ("range=6", "", 7),
        ("range=13", "", 5),
        ("held", "", 5),
        ("unseen", "", 7),
        ("", "cover", 4),
        ("from-behind", "cover", 6),
        ("aim-to-hit", "", 7),
        ("rate=3 blind-fire", "", 5),
    ],
)
def test_what_modifies_a_shot_that_needs_6(attacker, target, tenths):
    tries, passes = odds(f"Shoot=6+ {attacker}", target).rolls["hit"]
    assert passes / tries == F(tenths, 10)


@pytest.mark.parametrize("attacker", ["sprint", "moved aim-to-hit", "rate=2 blind-fire", "grenade Physique=3 range=7"])
def test_an_attack_that_the_rules_forbid_does_nothing_and_says_so(attacker):
    result = odds(attacker)
    assert result.slain == {0: 1}
    assert any("No model" in line for line in result.assumed)


def test_aimed_fire_is_one_shot_and_a_downed_model_goes_out_on_any_damage():
    assert odds("rate=3 aim-to-harm").slain[1] == F(6, 10) * F(3, 10)
    assert odds("", "down").slain[1] == F(6, 10) * F(5, 10)


def test_a_loss_shakes_a_team_mate():
    assert odds("Attack=5", "models=2 Defence=5 Will=5+").outcomes["shocked"] == F(6, 10) * F(2, 10) * F(5, 10)


def test_a_grenade_and_close_quarters():
    assert odds("grenade CQC=6+ blast=2").slain[1] == (F(1, 2) + F(1, 2) * F(4, 10)) * F(2, 10)
    fight = odds("melee CQC=6+ Attack=10", "CQC=6+ Attack=5")
    assert (fight.slain[1], fight.counts["attackers slain"][1]) == (F(45, 100) * F(6, 10), F(45, 100) * F(2, 10))


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_icepool(seed):
    pick = random.Random(seed).randint
    shots, shoot, attack, defence, will = pick(1, 4), pick(3, 9), pick(2, 9), pick(2, 9), pick(3, 9)
    ratio = F(attack, defence)
    needs = 2 if ratio >= 2 else 4 if ratio > 1 else 6 if ratio == 1 else 8 if ratio > F(1, 2) else 10
    scare, nothing = icepool.Vector((0, 1)), icepool.Vector((0, 0))
    hit = icepool.d10.map(lambda face: icepool.Vector((1 + (face >= needs + 3), 0)) if face >= needs else scare)
    shot = icepool.d10.map(lambda face: hit if face >= shoot else scare if face == shoot - 1 else nothing)

    def fate(harm, scares):
        if harm:
            return "down" if harm == 1 else "destroyed"
        return icepool.d10.map(lambda face: "shocked" if scares > 1 and face < will else "")

    expected = (shots @ shot).map(fate, star=True)
    result = odds(f"shots={shots} Shoot={shoot}+ Attack={attack} cautious", f"Defence={defence} Will={will}+")
    assert fates(result) == {what: F(expected.quantity(what), expected.denominator()) for what in fates(result)}


class Thrown(SeededDice):
    unused = {}  # noqa: RUF012


@pytest.mark.slow
def test_it_agrees_with_play_on_a_deck(monkeypatch):
    games, seen = 500, Counter()
    for seed in range(games):
        monkeypatch.setattr(drill, "ScriptedDice", lambda seed=seed: Thrown(seed))
        fight = drill.duel(10, drill.trooper(Weapon("Gun", "gun", 4, 24, 3)))
        fight.act(0, "stay", "fire")
        target = fight.models[1]
        seen.update(
            {"down": target.harm == DOWN, "destroyed": target.harm == OUT, "shocked": SHOCKED in target.statuses}
        )
    for what, chance in fates(odds("shots=3 Attack=4 range=10")).items():
        assert abs(seen[what] / games - chance) < 4 * (chance * (1 - chance) / games) ** 0.5


@pytest.mark.parametrize(
    ("rule", "share"),
    [
        ('if = "range > 11"\ndo = "forbid shooting"', 0),
        ('when = "unit shoots"\ntest = "4+"\nfail = "call it off"', 7 / 10),
    ],
)
def test_a_written_rule_may_forbid_a_shot_or_call_it_off(tmp_path, rule, share):
    (tmp_path / "mine.toml").write_text(f'name = "Mine"\nbase = "forgotten"\n[[rule]]\nid = "mine"\n{rule}\n')
    slain = houserule.attack_odds(tmp_path / "mine.toml", "Attack=10", "down").slain
    assert slain.get(1, 0) == pytest.approx(share * 6 / 10 * 9 / 10, abs=0.03)

"""`odds` for Firefight, against the author's examples, icepool and games really played."""

import random
from collections import Counter
from fractions import Fraction as F

import icepool
import pytest

import houserule
from houserule.engine.dice import SeededDice
from houserule.engine.errors import HouseruleError
from tests.rules.firefight import platoons
from tests.rules.firefight.platoons import Skirmish, squad


def odds(attacker, target="models=20", **switches):
    result = houserule.attack_odds("firefight", attacker, target, **switches).rules.odds
    assert result.is_exact
    return result


def chances(die):
    return {outcome: F(weight, die.denominator()) for outcome, weight in die.items() if weight}


@pytest.mark.parametrize(
    ("attacker", "shots"),
    [
        ("models=5 rate=1/.5/.5", 5),
        ("models=5 rate=1/.5/.5 moved", 3),
        ("models=5 rate=1/.5/.5 suppressed", 3),
        ("rate=4/0/2 suppressed", 2),
        ("rate=4/0/2 suppressed moved", 0),
        ("models=2 rate=4/3/2 pre-assault", 4),
        ("models=5 rate=2/1/1 reach=12 range=13", 0),
    ],
)
def test_rates_of_fire(attacker, shots):
    assert max(odds(attacker).slain) == shots


@pytest.mark.parametrize(
    ("weapon", "target", "switches", "wounds"),
    [
        ("", "Toughness=2", {}, F(4, 6)),
        ("", "Toughness=1", {"with_rules": "old-wounding", "settings": "old-wounding.convert-stats=false"}, F(4, 6)),
        ("", "Toughness=2", {"with_rules": "old-wounding"}, F(4, 6)),
        ("AP=3", "Toughness=2 Armor=1", {}, F(4, 6)),
        ("Massive=2 AP=1", "Toughness=2 Armor=1", {}, 1),
        ("", "T=3 Armour=3", {}, 0),
        ("", "T=3 Armour=3", {"settings": "wounding.six-always-wounds=true"}, F(1, 6)),
    ],
)
def test_wounding(weapon, target, switches, wounds):
    assert odds(f"shots=1 Shoot=4+ {weapon}", target, **switches).slain.get(1, 0) == F(1, 2) * wounds


def test_a_six_hits_whatever_the_modifiers():
    assert odds("shots=1 Shoot=5+ pre-assault", "cover lying-down").slain[1] == F(1, 6)


def test_a_hit_that_does_no_harm_still_forces_a_test_and_a_casualty_makes_it_harder():
    suppressed = odds("shots=1 Shoot=4+", "models=2 T=2 Nerve=4+").outcomes["suppressed"]
    assert suppressed == F(1, 2) * (F(2, 6) * F(3, 6) + F(4, 6) * F(4, 6))


def test_every_shot_is_accounted_for():
    result = odds("shots=6 Shoot=3+; shots=2 AP=2", "models=1 W=2 Armor=2")
    assert result.lost["missed"] == F(8, 3)
    assert sum(result.lost.values()) + sum(wounds * chance for wounds, chance in result.wounds.items()) == 8


def test_in_melee_both_strike_at_once_and_the_loser_falls_back_suppressed():
    result = odds("models=1 W=2 Melee=3+ rate=1/1/1", "models=1 W=2 Melee=5+")
    assert result.outcomes["falls-back"] == F(4, 6) * F(4, 6)
    assert result.outcomes["attacker-falls-back"] == F(2, 6) * F(2, 6)
    assert result.outcomes["suppressed"] == F(4, 6) * (F(4, 6) + F(2, 6) * F(1, 2))
    both_die = odds("models=1 Melee=3+ rate=1/1/1", "models=1 Melee=5+")
    assert (both_die.slain[1], both_die.counts["attackers slain"][1]) == (F(4, 6), F(2, 6))


def test_a_patch_may_count_the_hits(tmp_path):
    (tmp_path / "steady.py").write_text(
        "from houserule.engine.rules import Rule, rule\n"
        'BASE = "firefight"\n'
        '@rule("steady")\n'
        "class Steady(Rule):\n"
        '    """It takes two hits to force a test."""\n'
        "    def tests_nerve(self, game, test, usual):\n"
        "        return usual and test.hits > 1\n"
    )
    result = houserule.attack_odds(tmp_path / "steady.py", "shots=2 Shoot=4+", "T=6 Nerve=4+")
    assert result.outcomes["suppressed"] == F(1, 4) * F(1, 2)


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_icepool(seed):
    pick = random.Random(seed).randint
    shots, shoot, ap, massive, cover = pick(1, 14), pick(2, 6), pick(0, 2), pick(0, 2), pick(0, 1)
    models, wounds, toughness, armor, nerve = pick(1, 8), pick(1, 3), pick(0, 3), pick(0, 3), pick(2, 6)
    level = max(0, toughness - massive) + max(0, armor - ap)
    hits = shots @ icepool.d6.map(lambda face: int(face == 6 or face - cover >= shoot))

    def slain(hits):
        return (hits @ (icepool.d6 > level)).map(lambda dealt: min(models, dealt // wounds))

    def is_suppressed(hits):
        return slain(hits).map(lambda dead: icepool.d6 - dead < nerve if hits and dead < models else False)

    result = odds(
        f"shots={shots} Shoot={shoot}+ AP={ap} Massive={massive}",
        f"models={models} W={wounds} T={toughness} Armor={armor} Nerve={nerve}+ {'cover' * cover}",
    )
    assert result.slain == chances(hits.map(slain))
    assert result.outcomes["suppressed"] == chances(hits.map(is_suppressed)).get(True, 0)


class Thrown(SeededDice):
    unused = ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("phase", "order", "gap", "stated"), [("shooting", "fire", 18, "rate=2/1/1"), ("melee", "charge", 2, "melee")]
)
def test_it_agrees_with_play_on_a_table(monkeypatch, phase, order, gap, stated):
    games, seen = 400, Counter()
    for seed in range(games):
        monkeypatch.setattr(platoons, "ScriptedDice", lambda seed=seed: Thrown(seed))
        theirs = Skirmish(squad(3), squad(4, toughness=2), gap=gap).play(phase, ours=order).theirs
        seen.update([4 - len(theirs.models), *["suppressed"] * bool(theirs.models and theirs.is_suppressed)])
    result = odds(f"models=3 {stated}", "models=4 T=2")
    for what, chance in {**result.slain, "suppressed": result.outcomes["suppressed"]}.items():
        assert abs(seen[what] / games - chance) < 4 * (chance * (1 - chance) / games) ** 0.5 + 1 / games


def written(tmp_path, rule):
    (tmp_path / "mine.toml").write_text(f'name = "Mine"\nbase = "firefight"\n[[rule]]\nid = "mine"\n{rule}\n')
    return tmp_path / "mine.toml"


def test_a_written_rule_may_forbid_a_shot_by_its_range(tmp_path):
    mine = written(tmp_path, 'if = "range > 18"\ndo = "forbid shooting"')
    near, far = (houserule.attack_odds(mine, f"shots=1 range={inches}", "T=0").slain for inches in (18, 19))
    assert (near[1], far) == (F(1, 2), {0: 1})


@pytest.mark.parametrize(
    ("when", "attacker"), [("unit shoots", "shots=1"), ("weapon fires", "shots=1"), ("unit fights", "attacks=1")]
)
def test_a_written_rule_may_call_an_attack_off(tmp_path, when, attacker):
    mine = written(tmp_path, f'when = "{when}"\ntest = "4+"\nfail = "call it off"')
    assert houserule.attack_odds(mine, attacker, "models=1").slain[1] == pytest.approx(1 / 4, abs=0.03)


@pytest.mark.parametrize(
    ("do", "toughness", "wounds"),
    [("-1 to wound", 0, F(5, 6)), ("+1 to wound", 6, F(1, 6)), ("wound rolls need 4+", 0, F(1, 2))],
)
def test_a_patchs_modifier_counts_before_a_wound_is_taken_as_certain_or_hopeless(tmp_path, do, toughness, wounds):
    patch = tmp_path / "mine.toml"
    patch.write_text(f"base = 'firefight'\n[[rule]]\nid = 'mine'\ndo = '{do}'")
    assert houserule.attack_odds(patch, "shots=1 Shoot=4+", f"T={toughness}").rules.odds.slain[1] == wounds / 2


def test_a_suppressed_attacker_in_melee_has_not_charged():
    assert max(odds("melee models=1 rate=3/1/2 suppressed", "models=3").slain) == 2
    with pytest.raises(HouseruleError, match="cannot charge"):
        odds("melee suppressed charging")

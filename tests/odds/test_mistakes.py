"""Mistakes that other calculators have made."""

from fractions import Fraction as F
from itertools import pairwise, product

import pytest

from houserule.odds.attacks import mean
from tests.odds.asking import exact, wounds


@pytest.mark.parametrize(("rules", "attacker", "save"), [("ninth", "AP=-1", 6), ("ninth", "", 7), ("fifth", "", 7)])
def test_a_save_of_7_does_not_pass_on_a_6(rules, attacker, save):
    assert exact(rules, f"wounds=4 {attacker}", f"models=4 Sv={save}+").slain == {4: 1}


def test_a_rerolled_6_still_sets_off_its_effect():
    """Half of the dice are thrown again, so a 6 shows one time in four."""
    assert exact("ninth", "shots=1 BS=4+ extra-hits=2 reroll-hits", "").rolls["wound"].tries == F(3, 4) + 2 * F(1, 4)
    assert wounds("ninth", "hits=1 S=4 mortal-on-six=1 reroll-wounds", "T=4") == F(3, 4) + F(1, 4)
    assert wounds("fifth", "hits=1 S=4 poisoned=4+ rending melee", "T=4 Sv=2+") == F(1, 4) + F(1, 2) / 6


def test_excess_damage_is_not_carried_to_the_next_model():
    odds = exact("ninth", "wounds=2 D=6", "models=10 W=2")
    assert (odds.slain, odds.wounds, odds.lost["excess damage"]) == ({2: 1}, {4: 1}, 8)
    assert exact("ninth", "wounds=4 D=2", "models=10 W=3").slain == {2: 1}
    assert exact("fifth", "wounds=1 S=10", "models=5 T=4 W=3").slain == {1: 1}


@pytest.mark.parametrize(
    ("attacker", "target", "hits"),
    [
        ("to-hit=-1", "", F(1, 2)),
        ("heavy moved", "", F(1, 2)),
        ("heavy moved", "cover=dense", F(1, 2)),
        ("to-hit=-1 reroll-hits", "", F(3, 4)),
        ("to-hit=+1 heavy moved", "", F(2, 3)),
    ],
)
def test_a_modifier_to_hit_is_applied_once(attacker, target, hits):
    assert exact("ninth", f"shots=1 BS=3+ {attacker}", target).rolls["hit"].passes == hits


def test_cover_is_applied_once_and_never_to_an_invulnerable_save():
    assert exact("ninth", "wounds=1 AP=-1 cover=light", "Sv=4+ light-cover").lost["saved"] == F(1, 2)
    assert exact("ninth", "wounds=1 AP=-4", "Sv=4+ invulnerable=5+ cover").lost["saved"] == F(1, 3)


@pytest.mark.parametrize(
    ("rules", "attacker"),
    [
        ("ninth", "shots=4 S=5 AP=-2 D=D3"),
        ("ninth", "shots=4 S=5 AP=0 D=2 ap-on-six=-3 mortal-on-six=1"),
        ("fifth", "shots=4 S=6 AP=4 rending"),
    ],
)
def test_a_better_save_never_raises_the_damage(rules, attacker):
    saves = (2, 4, 6, 7)
    lost = {
        (armour, ward): mean(exact(rules, attacker, f"models=3 W=2 Sv={armour}+ invulnerable={ward}+").wounds)
        for armour, ward in product(saves, saves)
    }
    for fixed, (better, worse) in product(saves, pairwise(saves)):
        assert lost[better, fixed] <= lost[worse, fixed]
        assert lost[fixed, better] <= lost[fixed, worse]
    assert lost[2, 2] < lost[7, 7]

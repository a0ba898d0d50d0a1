"""Attacks whose odds have been worked out by hand, asked for as a player would."""

from fractions import Fraction as F

import pytest

from houserule.odds.attacks import mean
from tests.odds.asking import binomial, exact, two_dice_at_most, wounds

MARINES = "models=20 T=4 Sv=3+"


@pytest.mark.parametrize(
    ("attacker", "target", "lost"),
    [
        ("shots=20 BS=4 S=4", MARINES, F(20, 9)),
        ("shots=1 BS=4 S=6 AP=4 rending", MARINES, F(7, 27)),
        ("shots=1 BS=4 sniper", MARINES, F(5, 27)),
        ("hits=1 S=4", f"{MARINES} feel-no-pain", F(1, 12)),
        ("hits=1 S=7 AP=2", f"{MARINES} feel-no-pain", F(5, 6)),
        ("models=10 WS=4 S=4 A=1 two-weapons charging", "models=30 WS=3 T=3 Sv=5+", F(80, 9)),
        ("attacks=30 WS=4 S=4 charging", "models=30 WS=3 T=3 Sv=5+", F(80, 9)),
    ],
)
def test_fifth_unsaved_wounds(attacker, target, lost):
    assert wounds("fifth", attacker, target) == lost


@pytest.mark.parametrize(("attacker", "hits"), [("BS=3 twin-linked", F(3, 4)), ("BS=6", F(31, 36))])
def test_fifth_hits_with_a_reroll(attacker, hits):
    assert exact("fifth", f"shots=1 {attacker}", MARINES).rolls["hit"] == (1, hits)


@pytest.mark.parametrize(
    ("attacker", "target", "destroyed"),
    [
        ("shots=1 BS=4 S=8 AP=3", "T=4 W=3 Sv=3+ invulnerable=4+", F(5, 18)),
        ("shots=1 BS=4 S=7 AP=3", "T=4 W=3 Sv=3+/4++", 0),
        ("hits=1 S=9 AP=2", "AV=12", F(1, 6)),
        ("hits=1 S=9 AP=2", "AV=12 open-topped", F(5, 18)),
        ("hits=1 S=9 AP=2 facing=side", "AV=14/12/10", F(1, 6)),
        ("shots=2 BS=4 S=9 AP=2", "AV=12 open-topped", 1 - (1 - F(2, 3) * F(5, 18)) ** 2),
        ("hits=1 S=8 AP=1 melta range=6", "AV=14", F(17, 54)),
        ("hits=1 S=8 AP=1 melta half-range", "AV=14", F(17, 54)),
        ("hits=1 S=8 AP=1 melta range=7", "AV=14", F(1, 36)),
    ],
)
def test_fifth_kills(attacker, target, destroyed):
    odds = exact("fifth", attacker, target)
    assert odds.outcomes["destroyed"] == odds.slain.get(1, 0) == destroyed


def test_fifth_a_rending_hit_on_the_heaviest_armour_glances_or_penetrates_one_time_in_18():
    odds = exact("fifth", "hits=1 S=6 AP=4 rending", "AV=14")
    assert odds.lost["stopped by armour"] == 1 - F(2, 18)
    # Only a penetrating hit can explode it, with a 6. A glance immobilises with a 6, and the other with a 4.
    assert odds.outcomes["explodes"] == F(1, 18) / 6
    assert odds.outcomes["immobilised"] == F(2, 18) / 6


def test_fifth_a_vehicle_with_nothing_left_to_lose_is_wrecked():
    """Of two hits that must penetrate, either may destroy it, or both may be a 3 or a 4."""
    assert exact("fifth", "hits=2 S=10 AP=2", "AV=10 weapons=0").outcomes["destroyed"] == 1 - F(2, 3) ** 2 + F(1, 9)


def test_fifth_morale_after_a_quarter_is_lost():
    assert exact("fifth", "wounds=2", "models=8 Ld=8").outcomes["falls back"] == 1 - F(13, 18)
    assert exact("fifth", "wounds=2", "models=9 Ld=8").outcomes["falls back"] == 0


@pytest.mark.parametrize(
    ("margin", "holds", "initiative", "caught"), [(3, F(5, 18), 4, F(7, 12)), (8, F(1, 36), 2, F(5, 6))]
)
def test_fifth_a_lost_combat_and_the_sweeping_advance(margin, holds, initiative, caught):
    odds = exact("fifth", f"wounds={margin} I=4 melee", f"models=10 Ld=8 I={initiative}")
    assert odds.slain == {margin: 1}
    assert odds.outcomes["destroyed"] == (1 - holds) * caught
    assert odds.outcomes["falls back"] == (1 - holds) * (1 - caught)


def test_fifth_a_quicker_target_strikes_first():
    """It kills one time in four, and otherwise takes a blow that does the same."""
    odds = exact("fifth", "A=1 I=3", "models=1 A=1 I=4")
    assert odds.slain[1] == F(3, 4) * F(1, 4)
    assert odds.lost["missed"] == F(3, 4) * F(1, 2)


def test_fifth_a_blast_stays_four_times_in_nine():
    odds = exact("fifth", "shots=1 BS=4 S=4 blast under=5", "models=10 T=4")
    assert odds.lost["markers astray"] == F(5, 9)
    assert mean(odds.slain) == F(4, 9) * 5 / 2


def test_fifth_a_target_two_feet_away_is_seen_at_night():
    assert exact("fifth", "shots=1 range=24 night", MARINES).rolls["hit"].tries == F(5, 12)


@pytest.mark.parametrize(
    ("rules", "stated", "shots"),
    [
        ("fifth", "range=12", 20),
        ("fifth", "range=13", 10),
        ("fifth", "range=13 moved", 0),
        ("biomorph", "range=13 moved", 10),
        ("hive", "", 20),
        ("ninth", "range=12", 20),
        ("ninth", "range=13", 10),
    ],
)
def test_rapid_fire(rules, stated, shots):
    assert exact(rules, f"models=10 rapid-fire {stated}", MARINES).rolls.get("hit", [0])[0] == shots


@pytest.mark.parametrize(("target", "holds"), [("", F(1, 12)), ("stubborn", F(13, 18))])
def test_biomorph_five_suppressing_wounds_and_another(target, holds):
    odds = exact("biomorph", "wounds=5 suppressing; wounds=1", f"models=10 Ld=8 {target}")
    assert odds.outcomes["suppressed"] == 1 - holds


def test_biomorph_three_sniper_wounds():
    fresh, entangled = (exact("biomorph", "wounds=3 sniper", f"models=10 Ld=8 {each}") for each in ("", "entangled"))
    assert (fresh.outcomes["suppressed"], fresh.outcomes["pinned"]) == (F(13, 18), F(169, 324))
    assert entangled.outcomes["pinned"] == F(13, 18)


def test_biomorph_a_volley_suppresses_at_minus_one_a_wound():
    odds = exact("biomorph", "shots=9 BS=4 S=5 AP=4 suppressing twin-linked", "models=10 T=3 W=1 Sv=5+ Ld=8 cover=4+")
    slain = binomial(9, F(8, 9) * F(5, 6) * F(1, 2))
    assert odds.slain == slain
    fails = {dead: 1 - two_dice_at_most(max(2, 8 - dead)) for dead in range(1, 10)}
    assert odds.outcomes["suppressed"] == sum(slain[dead] * fails[dead] for dead in fails)
    assert odds.lost == {"missed": 1, "failed to wound": F(4, 3), "saved": F(10, 3), "ignored": 0, "overkill": 0}


@pytest.mark.parametrize(("cover", "saves"), [(6, 0), (5, F(1, 6)), (4, F(1, 3))])
def test_biomorph_a_vehicle_in_cover(cover, saves):
    assert exact("biomorph", "hits=1 S=10", f"AV=10 cover={cover}+").lost["saved"] == saves


@pytest.mark.parametrize(("covered", "models", "saves"), [(7, 10, 0), (8, 10, F(1, 2)), (3, 4, F(1, 2))])
def test_biomorph_three_quarters_must_be_covered(covered, models, saves):
    assert exact("biomorph", "wounds=1", f"models={models} cover=4+ covered={covered}").lost["saved"] == saves


@pytest.mark.parametrize(("strength", "lost"), [(8, 2), (7, 1)])
def test_biomorph_massive_trauma(strength, lost):
    assert exact("biomorph", f"wounds=1 S={strength}", "T=4 W=3").wounds == {lost: 1}


@pytest.mark.parametrize("rules", ["hive", "biomorph+hive"])
def test_hive_a_small_blast_hits_both_sides_alike(rules):
    odds = exact(rules, "shots=1 blast S=4", "models=20 T=4")
    assert odds.rolls["wound"].tries == odds.lost["hit the firers"] == F(14, 3)
    assert mean(odds.slain) == F(7, 3)


@pytest.fixture(params=["ninth", "sametime"])
def ninth(request):
    return request.param


@pytest.mark.parametrize(
    ("attacker", "target", "lost"),
    [
        ("shots=20 BS=3+ S=4 AP=0", MARINES, F(20, 9)),
        ("shots=20 BS=3+ S=4 AP=0", f"{MARINES} cover=light", F(10, 9)),
        ("shots=1 BS=3+ S=9 AP=-3 D=D6", "T=8 W=12 Sv=3+ invulnerable=5+", F(28, 27)),
        ("shots=20 S=4 AP=0 overwatch", "models=20 T=4 Sv=6+", F(25, 18)),
        ("shots=1 BS=3+ S=4", "T=3 Sv=6+", F(10, 27)),
        ("shots=10 BS=4+ S=3", "T=3 Sv=5+", F(5, 3)),
        ("models=5 A=2 WS=3+ S=4 AP=-1 charging", MARINES, F(5, 3)),
    ],
)
def test_ninth_wounds_lost(ninth, attacker, target, lost):
    assert wounds(ninth, attacker, target) == lost


@pytest.mark.parametrize(
    ("attacker", "hits"),
    [
        ("BS=3+ to-hit=-2 reroll-hits=ones", F(7, 12)),
        ("BS=6+ to-hit=-1", F(1, 6)),
        ("BS=3+ extra-hits=1", F(5, 6)),
        ("BS=3+ extra-hits=1 reroll-hits=ones", F(35, 36)),
    ],
)
def test_ninth_hits(ninth, attacker, hits):
    assert exact(ninth, f"shots=1 {attacker}", MARINES).rolls["wound"].tries == hits


def test_ninth_three_wounds_of_d3_damage(ninth):
    assert exact(ninth, "wounds=3 D=D3", "models=3 W=2").slain == {1: F(1, 9), 2: F(16, 27), 3: F(8, 27)}


@pytest.mark.parametrize(("damages", "dead"), [((1, 2, 1), 1), ((1, 1, 2), 2)])
def test_ninth_weapons_fire_in_the_order_given(ninth, damages, dead):
    assert exact(ninth, "; ".join(f"wounds=1 D={each}" for each in damages), "models=3 W=2").slain == {dead: 1}


@pytest.mark.parametrize(("damage", "wounds", "dies"), [(2, 1, F(8, 9)), (2, 2, F(4, 9)), (3, 2, F(20, 27))])
def test_ninth_ignoring_wounds(ninth, damage, wounds, dies):
    assert exact(ninth, f"wounds=1 D={damage}", f"models=1 W={wounds} ignore-wounds=5+").slain[1] == dies


@pytest.mark.parametrize(
    ("shots", "models", "fired"),
    [("D6", 5, F(7, 2)), ("D6", 6, 4), ("D6", 11, 6), ("2D6", 6, F(253, 36)), ("8D6", 5, 28)],
)
def test_ninth_blast_shots(ninth, shots, models, fired):
    assert exact(ninth, f"shots={shots} blast", f"models={models}").rolls["hit"].tries == fired


@pytest.mark.parametrize(("losses", "fails", "fled"), [(4, F(1, 2), F(11, 12)), (5, F(2, 3), F(14, 9))])
def test_ninth_morale(ninth, losses, fails, fled):
    odds = exact(ninth, f"wounds={losses}", "models=10 Ld=7")
    assert (odds.slain, odds.outcomes["fails morale"], mean(odds.counts["fled"])) == ({losses: 1}, fails, fled)


def test_ninth_each_firer_overheats_by_itself(ninth):
    assert exact(ninth, "shots=4 overheat", MARINES).counts["attackers slain"] == binomial(4, F(1, 6))


def test_ninth_where_the_attacks_are_lost():
    odds = exact("ninth", "shots=9 BS=3+ S=4 D=3", "models=20 T=4 W=2 Sv=3+")
    assert odds.lost == {"missed": 3, "failed to wound": 3, "saved": 2, "ignored": 0, "excess damage": 1, "overkill": 0}


@pytest.mark.parametrize("rules", ["fifth", "ninth"])
def test_wounds_with_nobody_left_to_take_them(rules):
    odds = exact(rules, "wounds=3", "models=1 Sv=4+")
    assert (odds.lost["saved"], odds.lost["overkill"]) == (F(3, 2), F(3, 2) - F(7, 8))


def test_the_commonest_models_of_a_mixed_unit_are_hit_first():
    assert exact("ninth", "wounds=3", "models=1 W=3; models=2 W=1").slain == {2: 1}
    # In 5th edition each model is given one before any is given two.
    assert exact("fifth", "wounds=3", "models=1 Sv=2+; models=2 Sv=-").slain == {2: F(5, 6), 3: F(1, 6)}

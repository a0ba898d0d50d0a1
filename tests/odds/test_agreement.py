"""Seeded random attacks, against icepool's arithmetic and against real play."""

from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from icepool import d6

from benchmarks.odds import slain_by_icepool
from houserule.engine.dice import SeededDice
from houserule.engine.specs import Side, Spec
from houserule.odds.attacks import MOST_PATHS, mean
from houserule.odds.exact import Reckoner
from houserule.patches import find_rules
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.shooting import shoot
from houserule.rules.ninth.shooting import shoot as shoot_in_ninth
from tests.odds.asking import ask, exact, is_near
from tests.rules.fifth import skirmish as fifth
from tests.rules.ninth import skirmish as ninth
from tests.rules.ninth.volleys import FIRE

SAMPLES = 400
DAMAGES = {"1": icepool.Die([1]), "2": icepool.Die([2]), "D3": icepool.d(3), "D6": d6, "D3+3": icepool.d(3) + 3}


def ninth_test(needs, modifier, rerolls):
    def passes(face):
        return face == 6 or (face > 1 and face + max(-1, min(1, modifier)) >= needs)

    again = {"": [], "ones": [1], "all": [face for face in range(1, 7) if not passes(face)]}[rerolls]
    return d6.reroll(again, depth=1).map(passes)


@pytest.mark.parametrize("seed", range(40))
def test_ninth_agrees_with_icepool(seed):
    pick = Random(seed).choice
    shots, skill, modifier = pick(range(1, 25)), pick(range(2, 7)), pick((-2, -1, 0, 0, 1))
    strength, toughness, ap, damage = pick(range(2, 11)), pick(range(2, 9)), pick(range(5)), pick(list(DAMAGES))
    models, wounds, save, ward, ignore = pick(range(1, 9)), pick((1, 2, 3, 5)), *(pick(range(n, 8)) for n in (2, 4, 5))
    to_hit, to_wound = (pick(("", "ones", "all")) for _ in range(2))

    ratio = Fraction(strength, toughness)
    needs = 2 if ratio >= 2 else 3 if ratio > 1 else 4 if ratio == 1 else 6 if ratio <= 0.5 else 5
    through = ninth_test(skill, modifier, to_hit) & ninth_test(needs, 0, to_wound) & (d6 < min(save + ap, ward))
    one_shot = through.if_else(DAMAGES[damage] @ (d6 < ignore), 0)

    rerolls = " ".join(f"reroll-{roll}={which}" for roll, which in (("hits", to_hit), ("wounds", to_wound)) if which)
    odds = exact(
        "ninth",
        f"shots={shots} BS={skill}+ to-hit={modifier} S={strength} AP=-{ap} D={damage} {rerolls}",
        f"models={models} T={toughness} W={wounds} Sv={save}+ invulnerable={ward}+ ignore-wounds={ignore}+",
    )
    assert odds.slain == slain_by_icepool(shots, one_shot, models, wounds)


@pytest.mark.parametrize("seed", range(40))
def test_fifth_agrees_with_icepool(seed):
    pick = Random(seed).choice
    shots, skill, strength, ap = pick(range(1, 16)), pick(range(1, 6)), pick(range(3, 11)), pick(range(1, 7))
    models, toughness, wounds = pick(range(1, 9)), pick(range(3, 7)), pick((1, 2, 3))
    save, cover, is_twin, is_numb = pick(range(2, 8)), pick(range(3, 8)), pick((0, 1)), pick((0, 1))

    hit = (d6 >= 7 - skill).reroll([False], depth=is_twin)
    wound = d6 >= (7 if toughness - strength > 3 else max(2, min(6, 4 + toughness - strength)))
    kills_outright = strength >= 2 * toughness
    felt = d6 < (4 if is_numb and ap > 2 and not kills_outright else 7)
    through = hit & wound & (d6 < min(cover, save if ap > save else 7)) & felt

    odds = exact(
        "fifth",
        f"shots={shots} BS={skill} S={strength} AP={ap} {'twin-linked' * is_twin}",
        f"models={models} T={toughness} W={wounds} Sv={save}+ cover={cover}+ {'feel-no-pain' * is_numb}",
    )
    assert odds.slain == slain_by_icepool(shots, through.if_else(wounds if kills_outright else 1, 0), models, wounds)


def ninth_case(seed):
    pick = Random(seed).choice
    extras = ("", "extra-hits=1", "sixes-wound", "ap-on-six=-2", "mortal-on-six=D3", "overheat", "melta range=6")
    weapons = [
        f"shots={pick((2, 3, 'D3'))} S={pick((4, 8))} AP={pick((0, -2))} D={pick((1, 2, 'D3'))} {pick(extras)}"
        for _ in range(pick((1, 2)))
    ]
    kinds = [f"models={pick((1, 2, 3))} W={pick((1, 2, 3))} Sv={pick((3, 5))}+ fnp={pick((5, 7))}+" for _ in range(2)]
    return "; ".join(weapons), "Ld=5 " + "; ".join(kinds[: pick((1, 2))])


def fifth_case(seed):
    pick = Random(seed).choice
    if pick((0, 0, 1)):
        ours = f"models=3 A=1 I={pick((3, 4, 5))} {pick(('charging', 'power-fist', 'rending'))}"
        return ours, f"models=4 A=1 Sv=4+ {pick(('', 'fearless', 'counter-attack'))}"
    extras = ("", "rending", "pinning", "gets-hot", "blast", "template", "ordnance", "twin-linked")
    weapons = [f"shots={pick((1, 2))} S={pick((5, 8))} AP={pick((2, 5))} {pick(extras)}" for _ in range(pick((1, 2)))]
    return "; ".join(weapons), pick(("models=4 Sv=4+", "models=3 Sv=3+; models=1 W=2", "AV=11", "models=2 AV=10"))


def vehicle_case(seed):
    pick = Random(seed).choice
    return f"hits=2 S={pick((6, 8))} AP={pick((1, 4))}; hits=1 S=9", f"models={pick((1, 2))} AV=11 cover=4+ weapons=1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "case"),
    [*(("ninth", ninth_case(seed)) for seed in range(30)), *(("fifth", vehicle_case(seed)) for seed in range(3))],
)
def test_one_attack_at_a_time_has_the_odds_of_the_rules_own_order(rules, case):
    rules = find_rules(rules)

    def endings(**changes):
        trial = rules.system.trial(rules, Side(Spec(case[0]), "attacker"), Side(Spec(case[1]), "target"))
        vars(trial).update(changes)
        weights, whole, _ = Reckoner(trial, MOST_PATHS).endings()
        return {ending: Fraction(weight, whole) for ending, weight in weights.items()}

    assert endings() == endings(restage=lambda stages: stages)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "case"),
    [
        *((("ninth", "sametime")[seed % 2], ninth_case(seed)) for seed in range(8)),
        *((("fifth", "biomorph", "hive")[seed % 3], fifth_case(seed)) for seed in range(12)),
        ("ninth", ("elite: Third Wardens melee", "horde: Reed Mob")),
        ("biomorph", ("elite: Second Wardens", "horde: Bog Ogres")),
    ],
)
def test_sampled_play_agrees(rules, case):
    odds, played = exact(rules, *case), ask(rules, *case, most_paths=0, samples=SAMPLES)
    assert played.samples == SAMPLES
    for figure in ("slain", "wounds", "outcomes"):
        chances, shares = getattr(odds, figure), getattr(played, figure)
        assert shares.keys() <= chances.keys()
        assert all(is_near(shares.get(key, 0), chance, SAMPLES) for key, chance in chances.items())
    for place, lost in odds.lost.items():
        assert played.lost[place] == pytest.approx(lost, rel=0.2, abs=0.2)


def slain_in_play(make, procedure, *units, answers=None):
    slain = Counter()
    for seed in range(SAMPLES):
        skirmish = make()
        skirmish.play(SeededDice(seed), procedure, *units, answers=answers)
        events = [event for event in skirmish.events("damaged") if event.unit and event.rule != "sweeping-advance"]
        slain[sum(len(event.slain) for event in events)] += 1
    return slain


def agrees(odds, slain):
    assert mean(odds.slain) > 0.5
    return all(is_near(slain[count] / SAMPLES, odds.slain.get(count, 0), SAMPLES) for count in {*slain, *odds.slain})


def test_a_shooting_attack_of_ninth_played_with_no_part_of_odds():
    rules, rifle, plasma = find_rules("ninth"), ninth.gun(shots=2), ninth.gun("Plasma", "overheat", S=8, AP=-3, D="D3")
    ours = ninth.unit("Firers", [ninth.trooper(rifle)] * 4, [ninth.trooper(plasma)] * 3)
    theirs = ninth.unit("Targets", [ninth.trooper(W=2, Sv=4)] * 3, ninth.trooper(W=3, Sv=2))
    slain = slain_in_play(lambda: ninth.Skirmish(rules, ours, theirs), shoot_in_ninth, "Firers", answers=FIRE)
    assert agrees(exact(rules, "shots=8; shots=3 S=8 AP=-3 D=D3 overheat", "models=3 W=2 Sv=4+; W=3 Sv=2+"), slain)


def test_shots_and_blows_of_fifth_played_with_no_part_of_odds():
    rules = find_rules("biomorph")
    ours = fifth.unit("Us", [fifth.trooper(fifth.gun("Cannon", "rending", S=6, shots=2), A=2)] * 4)
    theirs = fifth.unit("Them", [fifth.trooper(Sv=5, I=5)] * 4, fifth.trooper(Sv=2, I=5))
    target = "models=4 Sv=5+ A=1 I=5; Sv=2+"

    def locked():
        skirmish = fifth.Skirmish(rules, ours, theirs)
        skirmish.state.lock(skirmish["Us"], skirmish["Them"])
        return skirmish

    shot = slain_in_play(lambda: fifth.Skirmish(rules, ours, theirs), shoot, "Us", "Them")
    assert agrees(exact(rules, "shots=8 S=6 rending", target), shot)
    assert agrees(exact(rules, "models=4 A=2", target), slain_in_play(locked, fight, "Us"))

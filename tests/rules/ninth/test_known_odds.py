"""Answers worked by hand or published, against the rules' own code under enumerated dice."""

from fractions import Fraction

import pytest

from houserule.rules.ninth.casualties import remove
from houserule.rules.ninth.morale import morale_phase
from houserule.rules.ninth.profiles import Aura, Psyker
from houserule.rules.ninth.psychic import cast_once
from houserule.rules.ninth.shooting import shoot
from houserule.rules.ninth.traits import LIGHT
from tests.rules.ninth.skirmish import chances, gun, tank, trooper
from tests.rules.ninth.volleys import FIRE, duel, mean, odds, slain

ONES = Aura("hit")
FROM_THE_SAVES = slice(3, None)


def hits(model):
    return mean(odds(duel(model, trooper()), lambda progress: progress.hits, slice(2)))


def unsaved(count, damage, targets):
    """The chance of each number of dead from so many wounds, on models with no save."""
    return odds(duel(trooper(gun(D=damage)), targets), slain, FROM_THE_SAVES, wounds=count)


@pytest.mark.parametrize(("traits", "dead"), [(0, Fraction(20, 9)), (LIGHT, Fraction(10, 9))])
def test_check_1_twenty_rifle_shots_at_power_armour(traits, dead):
    assert mean(odds(duel([trooper(gun())] * 20, [trooper(Sv=3)] * 20, traits=traits), slain)) == dead


def test_check_2_modifiers_are_capped_and_a_6_always_hits():
    assert hits(trooper(gun(to_hit=-2), ONES)) == Fraction(7, 12)
    assert hits(trooper(gun(to_hit=-1), BS=6)) == Fraction(1, 6)


def test_check_3_a_heavy_laser_at_a_shielded_tank():
    skirmish = duel(trooper(gun(S=9, AP=-3, D="D6")), tank(T=8, Sv=3, inv=5))
    assert mean(odds(skirmish, lambda progress: progress.hurt)) == Fraction(28, 27)


def test_check_4_three_wounds_of_d3_damage_on_two_wound_models():
    dead = unsaved(3, "D3", [trooper(W=2)] * 3)
    assert dead == {1: Fraction(1, 9), 2: Fraction(16, 27), 3: Fraction(8, 27)}
    assert mean(dead) == Fraction(59, 27)


@pytest.mark.parametrize(("damages", "dead"), [((1, 2, 1), 1), ((1, 1, 2), 2)])
def test_check_5_the_order_of_damage_matters(damages, dead):
    guns = [gun(f"Gun {at}", "auto-hit", D=damage) for at, damage in enumerate(damages)]
    skirmish = duel(trooper(*guns), [trooper(W=2)] * 3)
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4] * 3)
    assert skirmish["Targets"].losses == dead


@pytest.mark.parametrize(
    ("damage", "wounds", "dies"), [(2, 1, Fraction(8, 9)), (2, 2, Fraction(4, 9)), (3, 2, Fraction(20, 27))]
)
def test_check_6_ignoring_wounds_on_a_5(damage, wounds, dies):
    assert unsaved(1, damage, trooper(W=wounds, ignores_wounds=5))[1] == dies


@pytest.mark.parametrize(
    ("shots", "models", "fired"),
    [("D6", 5, Fraction(7, 2)), ("D6", 6, 4), ("D6", 10, 4), ("D6", 11, 6), ("2D6", 6, Fraction(253, 36))],
)
def test_check_7_blast_shots(shots, models, fired):
    skirmish = duel(trooper(gun("Mortar", "blast", shots=shots)), [trooper()] * models)
    assert mean(odds(skirmish, lambda progress: progress.attacks, slice(1))) == fired


@pytest.mark.parametrize(
    ("earlier", "denier", "works", "dealt"),
    [
        (0, None, Fraction(5, 6), Fraction(43, 24)),
        (1, None, Fraction(13, 18), Fraction(113, 72)),
        (0, Psyker(), Fraction(29, 54), Fraction(517, 432)),
    ],
)
def test_check_8_smite(earlier, denier, works, dealt):
    skirmish = duel(trooper(W=4, psyker=Psyker()), trooper(W=10, psyker=denier))

    def make():
        """Nobody can die, so one battle is healed and used again, which is quicker than making hundreds."""
        skirmish.state.players[0].smites = earlier
        for each in skirmish.state.units:
            each.casts, each.denials, each.models[0].wounds = [], 0, each.most_wounds
        return skirmish

    lost = chances(make, cast_once, "Firers", read=lambda s: 10 - s["Targets"].weight, answers={"cast": "cast"})
    assert (1 - lost[0], mean(lost)) == (works, dealt)


@pytest.mark.parametrize(
    ("losses", "fails", "fled"), [(4, Fraction(1, 2), Fraction(11, 12)), (5, Fraction(2, 3), Fraction(14, 9))]
)
def test_check_10_morale_of_ten_models(losses, fails, fled):
    def make():
        skirmish = duel(trooper(), [trooper(Ld=7)] * 10)
        remove(skirmish.game, "damage", skirmish["Targets"].models[:losses])
        return skirmish

    gone = chances(make, morale_phase, read=lambda skirmish: 10 - losses - len(skirmish["Targets"].models))
    assert (1 - gone[0], mean(gone)) == (fails, fled)


def test_check_12_sixes_that_add_a_hit():
    assert hits(trooper(gun(extra_hits=1))) == Fraction(5, 6)
    assert hits(trooper(gun(extra_hits=1), ONES)) == Fraction(35, 36)


def test_published_chance_of_a_rifle_shot_at_light_infantry():
    assert odds(duel(trooper(gun()), trooper(T=3, Sv=6)), slain)[1] == Fraction(10, 27)


def test_published_ten_weak_shots_at_conscripts():
    dead = odds(duel([trooper(gun(S=3), BS=4)] * 10, [trooper(T=3, Sv=5)] * 10), slain)
    assert mean(dead) == Fraction(5, 3)
    assert round(float(1 - dead[0] - dead[1]), 3) == 0.515


def test_published_chances_to_hit_when_re_rolling_1s():
    assert [round(100 * hits(trooper(gun(), ONES, BS=skill))) for skill in range(2, 7)] == [97, 78, 58, 39, 19]

"""Profiles, the attack sequence and the abilities that change it."""

import subprocess
import sys
from fractions import Fraction

import pytest

from houserule.engine.amounts import Amount
from houserule.rules.ninth.casualties import inflict_mortal_wounds, remove, settle_fallen
from houserule.rules.ninth.fights import declare_blows
from houserule.rules.ninth.profiles import Aura, Bracket, Explosion
from houserule.rules.ninth.shooting import shoot
from houserule.rules.ninth.traits import DENSE, LIGHT
from houserule.rules.ninth.turns import begin_phase
from tests.rules.ninth.skirmish import Skirmish, blade, gun, rulebook, tank, trooper, unit
from tests.rules.ninth.volleys import FIRE, declared, duel, mean, odds, slain, topics, wounds

ONES = Aura("hit")
TO_HIT = slice(2)


def flamer(name="Flamer", **stats):
    return gun(name, "auto-hit", **stats)


def hits(skirmish):
    return mean(odds(skirmish, lambda progress: progress.hits, TO_HIT))


def mortal_wounds(game, target, count):
    return inflict_mortal_wounds(game, "smite", target, count, game.state.units[0])


def blows(skirmish):
    skirmish.state.engage(skirmish["Firers"], [skirmish["Targets"]])
    return skirmish.run(declare_blows, "Firers")


@pytest.mark.parametrize(
    ("stats", "strength"), [({}, 4), ({"S": 7}, 7), ({"plus": 1}, 5), ({"times": 2, "plus": 1}, 9)]
)
def test_profiles_multiply_the_users_strength_before_adding(stats, strength):
    (strike,) = declared(duel(trooper(gun(**({"S": 0} | stats))), trooper()))
    assert strike.strength == strength


def test_profiles_roll_for_shots_strength_and_damage():
    skirmish = duel(trooper(gun(shots="D3", S="2D6", D="D3+1")), trooper(W=9))
    skirmish.run(shoot, "Firers", answers=FIRE, stat=[4, 4], shots=[2], hit=[3, 3], wound=[2, 1], damage=[3])
    assert wounds(skirmish) == [5]


def test_profiles_multiply_random_attacks_by_the_hit_rolls_for_each():
    assert hits(duel(trooper(flamer(shots="D3", hit_rolls=2)), trooper())) == 4


def test_keywords_of_any_model_are_the_units_even_if_unknown_but_all_must_fly():
    squad = duel([trooper("FLY", "MIRE CULT"), trooper("CORE")], trooper())["Firers"]
    assert squad.keywords == {"INFANTRY", "MIRE CULT", "CORE"}


@pytest.mark.parametrize(
    ("keyword", "is_foot"),
    [("INFANTRY", True), ("BEAST", True), ("SWARM", True), ("VEHICLE", False), ("MONSTER", False)],
)
def test_keywords_sort_units_into_foot_and_big(keyword, is_foot):
    squad = duel(trooper(keyword), trooper())["Firers"]
    assert (squad.is_foot, squad.is_big) == (is_foot, not is_foot)


@pytest.mark.parametrize(
    ("left", "off", "skill"), [(6, (), 3), (5, (), 4), (3, (), 4), (2, (), 5), (2, ["brackets"], 3)]
)
def test_brackets_are_chosen_by_the_wounds_left(left, off, skill):
    rows = tuple(Bracket(least, 10, 6, bs, 6, Amount(3)) for least, bs in ((6, 3), (3, 4), (1, 5)))
    skirmish = duel(tank(gun(), brackets=rows), trooper(), rulebook("ninth", off=off))
    skirmish["Firers"].models[0].wounds = left
    assert declared(skirmish)[0].skill == skill


def test_re_rolls_are_made_once_for_each_die():
    skirmish = duel(trooper(gun(), ONES), trooper())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[1, 1])
    assert wounds(skirmish) == [1]


def test_re_rolls_come_before_modifiers_so_a_2_at_minus_one_is_no_1():
    skirmish = duel(trooper(gun(to_hit=-1), ONES), trooper())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[2])
    assert wounds(skirmish) == [1]


@pytest.mark.parametrize(("skill", "modifier", "faces"), [(3, 0, 4), (2, 1, 5), (6, -1, 1), (3, -3, 3), (5, 3, 3)])
def test_hit_always_fails_on_1_always_succeeds_on_6_and_is_modified_by_1_at_most(skill, modifier, faces):
    assert hits(duel(trooper(gun(to_hit=modifier), BS=skill), trooper())) == Fraction(faces, 6)


def test_hit_modifiers_are_summed_before_the_cap():
    assert hits(duel(trooper(gun(to_hit=2)), trooper(), traits=DENSE)) == Fraction(5, 6)


def test_hit_modifier_of_a_weapon_adds_to_that_for_an_aircraft():
    assert hits(duel(trooper(gun(to_hit=1)), tank("AIRCRAFT", "FLY"))) == Fraction(4, 6)


def test_hit_cap_is_a_setting():
    rules = rulebook("ninth", settings={"hit.cap": 2})
    assert hits(duel(trooper(gun()), tank("AIRCRAFT", "FLY"), rules)) == Fraction(3, 6)
    assert hits(duel(trooper(gun(to_hit=-3)), trooper(), rules)) == Fraction(2, 6)


@pytest.mark.parametrize(
    ("strength", "toughness", "needs"), [(8, 4, 2), (7, 4, 3), (5, 4, 3), (4, 4, 4), (4, 7, 5), (4, 8, 6), (1, 10, 6)]
)
def test_wound_compares_strength_with_toughness(strength, toughness, needs):
    assert mean(odds(duel(trooper(flamer(S=strength)), trooper(T=toughness)), slain)) == Fraction(7 - needs, 6)


def test_wound_uses_the_toughness_of_most_models():
    assert mean(odds(duel(trooper(flamer()), [trooper(T=8), *[trooper(T=3)] * 2]), slain)) == Fraction(4, 6)


def test_allocate_takes_the_cheapest_first_unless_the_defender_says_otherwise():
    for answers, left in (({}, ["Sergeant", "Trooper"]), ({"allocate": "Sergeant"}, ["Trooper", "Trooper"])):
        skirmish = duel(trooper(flamer()), [trooper(name="Sergeant"), *[trooper()] * 2])
        skirmish.run(shoot, "Firers", answers=FIRE | answers, wound=[4])
        assert [model.profile.name for model in skirmish["Targets"].models] == left


def test_allocate_must_go_to_a_hurt_model_and_is_free_again_once_it_dies():
    skirmish = duel(trooper(flamer(shots=2)), [*[trooper(name="Gunner", W=2)] * 2, *[trooper(W=2)] * 3])
    skirmish["Targets"].models[0].wounds = 1
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4, 4])
    assert sorted(model.wounds for model in skirmish["Targets"].roster[2:]) == [1, 2, 2]
    assert [model.wounds for model in skirmish["Targets"].roster[:2]] == [0, 2]


def test_allocate_never_shows_its_owner_two_hurt_models():
    skirmish = duel(trooper(flamer(shots=4)), [*[trooper(name="Gunner", W=2)] * 3, *[trooper(W=2)] * 4])
    skirmish["Targets"].models[0].wounds = 1
    groups, hurt = iter(["Gunner", "Trooper"]), []

    def allocate(decision):
        return [option.label for option in decision.options].index(next(groups))

    def pick(decision):
        hurt.append(wounds(skirmish).count(1))
        return decision.default

    skirmish.run(shoot, "Firers", answers=FIRE | {"allocate": allocate, "casualties": pick}, wound=[4] * 4)
    assert hurt == [1]
    assert wounds(skirmish) == [1, 2, 2, 2, 2]


def test_allocate_stays_with_a_model_that_has_saved_until_the_phase_ends():
    skirmish = duel(trooper(flamer()), [trooper(name="Shield", Sv=2), *[trooper()] * 2])
    skirmish.run(shoot, "Firers", answers=FIRE | {"allocate": "Shield"}, wound=[4], save=[2])
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4], save=[2])
    assert topics(skirmish).count("allocate") == 1
    skirmish.run(begin_phase)
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4])
    assert wounds(skirmish) == [1, 1]


def saves(target, ap=0, rules="ninth", **stated):
    """The faces of the die that save."""
    return 6 - 12 * mean(odds(duel(trooper(flamer(AP=ap)), target, rules, **stated), slain))


@pytest.mark.parametrize(
    ("save", "ap", "traits", "faces"), [(3, 0, 0, 4), (3, -2, 0, 2), (3, -2, LIGHT, 3), (2, 0, LIGHT, 5), (4, -3, 0, 0)]
)
def test_save_takes_ap_and_cover_fails_on_1_and_may_be_beyond_a_6(save, ap, traits, faces):
    assert saves(trooper(Sv=save), ap, traits=traits) == faces


def test_invulnerable_is_used_when_better_and_ignores_ap_and_cover():
    assert saves(trooper(Sv=3, inv=5)) == 4
    assert saves(trooper(Sv=3, inv=5), -4) == saves(trooper(inv=5), -4, traits=LIGHT) == 2
    assert saves(trooper(inv=5), rules=rulebook("ninth", off=["invulnerable"])) == 0


def test_invulnerable_against_blows_alone_does_not_stop_shots():
    assert saves(trooper(invulnerable_melee=4)) == 0


@pytest.mark.parametrize(("damage", "left"), [([1, 2, 1], [1, 2]), ([1, 1, 2], [2]), ([3, 3, 1], [1])])
def test_damage_is_taken_one_attack_at_a_time_and_the_excess_is_lost(damage, left):
    skirmish = duel(trooper(flamer(shots=3, D="D3")), [trooper(W=2)] * 3)
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4] * 3, damage=damage)
    assert wounds(skirmish) == left


def test_damage_that_is_fixed_does_not_spill_either():
    skirmish = duel(trooper(flamer(shots=3, D=2)), [trooper(W=3)] * 3)
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4] * 3)
    assert wounds(skirmish) == [1, 3]


def test_mortal_wounds_allow_no_save_and_spill_over():
    skirmish = duel(trooper(), [trooper(W=2, Sv=2, inv=2)] * 3)
    skirmish.run(mortal_wounds, "Targets", 3)
    assert wounds(skirmish) == [1, 2]


def test_mortal_wounds_follow_the_normal_damage_even_if_that_is_saved():
    for save, left in ((1, [1]), (6, [1, 2])):
        skirmish = duel(trooper(flamer(D=2, mortal_on_six=Amount(1))), [trooper(W=2, Sv=3)] * 2)
        skirmish.run(shoot, "Firers", answers=FIRE, wound=[6], save=[save])
        assert wounds(skirmish) == left


def test_ignore_wounds_rolls_for_each_wound_mortal_ones_too():
    skirmish = duel(trooper(flamer(D=3)), trooper(W=5, ignores_wounds=5))
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[4], ignore=[5, 4, 6])
    skirmish.run(mortal_wounds, "Targets", 2, ignore=[1, 5])
    assert wounds(skirmish) == [3]


def led(*auras, keyword="CORE", gap=6.0):
    ours = [unit("Firers", trooper(gun(), blade(), keyword)), *(unit(f"Lord {a}", trooper(a)) for a in auras)]
    return Skirmish("ninth", ours, unit("Targets", trooper()), between_friends=gap)


def test_aura_reaches_friends_in_range_with_its_keywords():
    aura = Aura("hit", keywords=frozenset({"CORE"}))
    assert hits(led(aura)) == Fraction(7, 9)
    assert hits(led(aura, gap=6.1)) == hits(led(aura, keyword="OTHER")) == Fraction(2, 3)


def test_aura_re_rolls_all_misses_and_does_not_stack():
    assert hits(led(Aura("hit", "all"))) == hits(led(Aura("hit", "all"), ONES)) == Fraction(8, 9)


def test_aura_may_be_for_wounds_or_for_melee_alone():
    assert mean(odds(led(Aura("wound")), slain)) == Fraction(2, 3) * Fraction(7, 12)
    assert hits(led(Aura("hit", only="melee"))) == Fraction(2, 3)
    assert blows(led(ONES))[0].auras == (ONES,)


def test_aura_needs_only_one_model_of_the_unit_in_range():
    ours = [unit("Firers", [trooper(gun())] * 5), unit("Lord", trooper(ONES))]
    skirmish = Skirmish("ninth", ours, unit("Targets", trooper()), terrain=[])
    skirmish.place("Firers", 10, 10).place("Lord", 3.1, 10).place("Targets", 12, 20)
    assert hits(skirmish) == 5 * Fraction(7, 9)


def test_exploding_sixes_add_hits_that_set_off_nothing_more():
    skirmish = duel(trooper(gun(shots=2, extra_hits=2, to_hit=1)), [trooper()] * 5)
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[6, 5], wound=[4] * 4)
    assert wounds(skirmish) == [1]


def test_exploding_sixes_wound_at_once_with_no_roll():
    skirmish = duel(trooper(gun("Gauss", "sixes-wound", shots=2, mortal_on_six=Amount(1))), tank())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[6, 5], wound=[1])
    assert wounds(skirmish) == [9]


def test_exploding_sixes_improve_the_ap_of_that_wound_alone():
    skirmish = duel(trooper(flamer(shots=2, ap_on_six=-3)), [trooper(Sv=3)] * 2)
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[6, 5], save=[3, 5])
    assert wounds(skirmish) == [1]


def test_auto_hit_makes_no_roll_even_in_overwatch():
    skirmish = duel(trooper(flamer()), trooper())
    skirmish.run(lambda game, firers: shoot(game, firers, overwatch=6), "Firers", answers=FIRE, wound=[4])
    assert wounds(skirmish) == []


def test_overheat_kills_the_firer_on_a_natural_1_after_all_its_shots():
    skirmish = duel(trooper(gun("Plasma", "overheat", to_hit=1), gun(), W=3), trooper())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[1, 3], wound=[4])
    assert wounds(skirmish, "Firers") == wounds(skirmish) == []


@pytest.mark.parametrize(("kit", "dice"), [((), [2]), ((ONES,), [1, 2])])
def test_overheat_spares_a_modified_or_re_rolled_1(kit, dice):
    skirmish = duel(trooper(gun("Plasma", "overheat", to_hit=-1), *kit), trooper())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=dice)
    assert wounds(skirmish, "Firers") == [1]


@pytest.mark.parametrize(("dice", "left"), [([1, 1, 2, 2], [1]), ([1, 2, 2, 1], [])])
def test_overheat_kills_only_the_model_that_rolled_the_1s(dice, left):
    skirmish = duel([trooper(gun("Plasma", "overheat", type="rapid-fire"))] * 2, trooper())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=dice)
    assert wounds(skirmish, "Firers") == left


@pytest.mark.parametrize(
    ("quality", "gap", "bonus", "dice", "left"),
    [
        ("melta", 6, 2, [3], 5),
        ("melta", 6.1, 2, [3], 7),
        ("melta", 6, 4, [3], 3),
        ("melta", 6, -5, [3], 10),
        ("old-melta", 6, 2, [2, 5], 5),
        ("old-melta", 7, 2, [2], 8),
    ],
)
def test_melta_does_more_within_half_range(quality, gap, bonus, dice, left):
    rules = rulebook("ninth", settings={"melta.bonus": bonus})
    skirmish = duel(trooper(gun("Melta", quality, range=12, D="D6")), tank(), rules, range=gap)
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[3], wound=[5], damage=dice)
    assert wounds(skirmish) == [left]


def test_reduce_damage_takes_1_from_each_attack_down_to_1_and_nothing_from_mortal_wounds():
    skirmish = duel(trooper(flamer(D=3), flamer("Torch")), tank("reduce-damage"))
    skirmish.run(shoot, "Firers", answers=FIRE, wound=[5, 5])
    skirmish.run(mortal_wounds, "Targets", 3)
    assert wounds(skirmish) == [4]


def wrecked(rules="ninth"):
    bomb = tank(W=2, explosion=Explosion())
    ours = [unit("Near", trooper(W=5)), unit("Far", trooper(W=5))]
    skirmish = Skirmish(rules, ours, [unit("First", bomb), unit("Second", bomb)], terrain=[])
    skirmish.place("First", 20, 20).place("Near", 11.6, 20).place("Second", 29, 20).place("Far", 37, 20)
    remove(skirmish.game, "damage", skirmish["First"].models)
    return skirmish


def test_explodes_only_on_a_6():
    skirmish = wrecked()
    skirmish.run(settle_fallen, explodes=[5])
    assert (wounds(skirmish, "Near"), wounds(skirmish, "Second")) == ([5], [2])


def test_explodes_on_friend_and_foe_within_6_inches_and_may_chain():
    skirmish = wrecked()
    skirmish.run(settle_fallen, explodes=[6, 6], mortal_wounds=[1, 2, 3])
    assert [wounds(skirmish, name) for name in ("Near", "Second", "Far")] == [[4], [], [2]]


def test_explodes_switched_off_rolls_nothing():
    skirmish = wrecked(rulebook("ninth", off=["explodes"]))
    skirmish.run(settle_fallen)
    assert not skirmish.state.fallen


@pytest.mark.parametrize(
    ("rule", "weapon", "ours", "theirs"),
    [
        ("aura", gun(), (ONES,), {}),
        ("exploding-sixes", gun("Gauss", "sixes-wound", extra_hits=1, ap_on_six=-1, mortal_on_six=Amount(1)), (), {}),
        ("auto-hit", flamer(), (), {}),
        ("overheat", gun("Plasma", "overheat"), (), {}),
        ("melta", gun("Melta", "melta"), (), {}),
        ("ignore-wounds", gun(), (), {"ignores_wounds": 5}),
    ],
)
def test_an_ability_that_is_switched_off_leaves_a_plain_attack(rule, weapon, ours, theirs):
    skirmish = duel(trooper(weapon, *ours), trooper(W=9, Sv=4, **theirs), rulebook("ninth", off=[rule]))
    chances = odds(skirmish, lambda progress: (progress.hurt, progress.overheats))
    assert chances == {(1, 0): Fraction(1, 6), (0, 0): Fraction(5, 6)}


def test_the_rules_of_combat_import_nothing_from_the_table():
    modules = ", ".join(f"houserule.rules.ninth.{name}" for name in ("shooting", "psychic", "fights", "morale"))
    code = f"import sys, {modules}; print([name for name in sys.modules if name.startswith('houserule.table')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"

"""Who may shoot at whom, and the types of weapon."""

from fractions import Fraction

import pytest

from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.shooting import shoot
from tests.rules.ninth.skirmish import Skirmish, gun, piece, rulebook, tank, trooper, unit
from tests.rules.ninth.volleys import FIRE, at, declared, duel, mean, odds, offered, slain, wounds

PISTOL, GRENADE = gun("Pistol", type="pistol"), gun("Frag", type="grenade")
MORTAR = gun("Mortar", "indirect")
WALL = piece("building", 5, 14, 25, 16)


def faces(skirmish):
    """Of the die, that hit."""
    return 6 * mean(odds(skirmish, lambda progress: progress.hits, slice(2)))


def shots(skirmish, answers=FIRE):
    return [(strike.weapon.name, strike.count) for strike in declared(skirmish, answers=answers)]


def marked(skirmish, *statuses):
    skirmish.state.mark(skirmish["Firers"], *statuses)
    return skirmish


def melee(firers, rules="ninth"):
    """The firers are engaged with "Targets", and not with "Others"."""
    skirmish = Skirmish(rules, unit("Firers", firers), [unit("Targets", trooper()), unit("Others", trooper())])
    skirmish.state.engage(skirmish["Firers"], [skirmish["Targets"]])
    return skirmish


def test_targets_are_all_declared_first_so_shots_at_the_dead_are_lost():
    skirmish = duel(trooper(gun(), gun("Carbine")), trooper())
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[3], wound=[4])
    assert len(skirmish.asked) == 2


def test_targets_are_resolved_one_by_one_whatever_the_order_of_declaration():
    theirs = [unit("Targets", trooper()), unit("Others", trooper())]
    skirmish, picks = Skirmish("ninth", unit("Firers", trooper(gun("A"), gun("B"), gun("C"))), theirs), iter([1, 2, 1])
    strikes = declared(skirmish, answers={"shoot": lambda decision: next(picks)})
    assert [strike.weapon.name for strike in strikes] == ["A", "C", "B"]


@pytest.mark.parametrize(("stated", "may"), [({"range": 24}, True), ({"range": 24.1}, False), ({"sees": False}, False)])
def test_targets_must_be_in_range_and_sight(stated, may):
    assert bool(offered(duel(trooper(gun()), trooper(), **stated))) == may


def test_targets_in_range_at_declaration_stay_so_when_the_nearest_model_dies():
    skirmish = duel(trooper(gun(range=10), gun("Carbine", range=10)), [trooper()] * 2, terrain=[])
    skirmish.place("Firers", 10, 10).place("Targets", 10, 20.5, step=(0, 2))
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[3, 3], wound=[4, 4])
    assert wounds(skirmish) == []


def test_targets_out_of_one_models_range_leave_it_free_to_fire_at_another():
    theirs = [unit("Targets", trooper()), unit("Others", trooper())]
    skirmish = Skirmish("ninth", unit("Firers", [trooper(gun(range=10))] * 3), theirs, terrain=[])
    skirmish.place("Firers", 20, 10, step=(2, 0)).place("Targets", 12, 10).place("Others", 30, 10)
    strikes = declared(skirmish, answers=at("Targets", "Others"))
    assert [(strike.target.name, strike.count) for strike in strikes] == [("Targets", 2), ("Others", 1)]


@pytest.mark.parametrize(
    ("between", "terrain", "seen"), [(trooper(), [], True), (tank(), [], False), (trooper(), [WALL], False)]
)
def test_targets_are_hidden_by_solids_and_big_models_but_not_by_small_ones(between, terrain, seen):
    skirmish = Skirmish(
        "ninth", [unit("Firers", trooper(gun())), unit("Between", between)], unit("Targets", trooper()), terrain
    )
    skirmish.place("Firers", 10, 10).place("Between", 10, 20).place("Targets", 10, 30)
    assert bool(offered(skirmish)) == seen


def test_targets_cannot_be_picked_from_a_melee_or_in_one():
    assert not offered(melee(trooper(gun())))
    skirmish = Skirmish(
        "ninth", [unit("Firers", trooper(gun(), PISTOL)), unit("Friends", trooper())], unit("Targets", trooper())
    )
    skirmish.state.engage(skirmish["Friends"], [skirmish["Targets"]])
    assert not offered(skirmish)


def test_targets_of_a_one_shot_weapon_are_picked_once_a_game():
    skirmish = duel(trooper(gun("Missile", "one-shot")), trooper())
    assert [shots(skirmish), shots(skirmish)] == [[("Missile", 1)], []]


def test_assault_weapons_alone_fire_after_an_advance_at_minus_1():
    skirmish = duel(trooper(gun(), gun("Bolter", type="rapid-fire"), PISTOL), trooper())
    assert shots(marked(skirmish, st.MOVED, st.ADVANCED)) == [("Rifle", 1)]
    assert faces(skirmish) == 3
    assert faces(marked(duel(trooper(gun()), trooper()), st.MOVED)) == 4


def test_assault_switched_off_leaves_nothing_to_fire_after_an_advance():
    assert not offered(marked(duel(trooper(gun()), trooper(), rulebook("ninth", off=["assault"])), st.ADVANCED))


@pytest.mark.parametrize(
    ("keyword", "statuses", "hitting"),
    [("INFANTRY", [], 4), ("INFANTRY", [st.MOVED], 3), ("VEHICLE", [st.MOVED], 4), ("BIKER", [st.MOVED], 4)],
)
def test_heavy_weapons_are_at_minus_1_for_infantry_that_moved(keyword, statuses, hitting):
    assert faces(marked(duel(trooper(gun(type="heavy"), keyword), trooper()), *statuses)) == hitting


def test_rapid_fire_doubles_the_shots_of_each_model_within_half_range():
    skirmish = duel([trooper(gun(type="rapid-fire"))] * 3, trooper(), terrain=[])
    skirmish.place("Firers", 10, 10, step=(0, -1.5)).place("Targets", 10, 22.9)
    assert shots(skirmish) == [("Rifle", 4)]


def test_pistol_is_fired_instead_of_other_weapons():
    assert shots(duel([trooper(gun(), PISTOL), trooper(PISTOL, PISTOL)], trooper())) == [("Rifle", 1), ("Pistol", 2)]


def test_pistol_fires_when_engaged_but_only_at_a_unit_that_engages_it():
    skirmish = melee(trooper(gun(), PISTOL))
    assert (offered(skirmish), shots(skirmish)) == ({"Targets"}, [("Pistol", 1)])


@pytest.mark.parametrize("firer", [trooper(PISTOL), tank(gun(type="heavy"))])
def test_pistol_and_big_guns_do_not_excuse_an_advance(firer):
    assert not offered(marked(melee(firer), st.ADVANCED))


@pytest.mark.parametrize("throwers", [1, 2])
def test_grenade_is_thrown_by_one_model_instead_of_its_other_weapons(throwers):
    rules = rulebook("ninth", settings={"grenade.throwers": throwers})
    skirmish = duel([trooper(gun(), PISTOL, GRENADE, gun("Krak", type="grenade"))] * 3, trooper(), rules)
    assert shots(skirmish) == [("Frag", throwers), ("Rifle", 3 - throwers)]


def test_grenade_is_not_left_to_the_model_with_the_special_weapon():
    skirmish = duel([*[trooper(gun(), GRENADE)] * 2, trooper(gun("Cannon"), GRENADE)], trooper())
    assert shots(skirmish) == [("Frag", 1), ("Rifle", 1), ("Cannon", 1)]


def test_big_guns_fire_into_their_own_melee_and_heavy_ones_at_minus_1():
    assert (faces(melee(tank(gun()))), faces(melee(tank(gun(type="heavy"))))) == (4, 3)
    assert not offered(melee(tank(gun()), rulebook("ninth", off=["big-guns"])))


@pytest.mark.parametrize(("dice", "left"), [({"hit": [2]}, [1]), ({"hit": [3, 3], "wound": [4, 4]}, [])])
def test_big_guns_fire_at_others_only_once_the_melee_is_cleared_and_then_at_no_penalty(dice, left):
    skirmish, picks = melee(tank(gun("Cannon", type="heavy"), gun())), iter([2, 1])
    skirmish.run(shoot, "Firers", answers={"shoot": lambda decision: next(picks)}, **dice)
    assert wounds(skirmish, "Others") == left


def test_blast_has_its_least_shots_for_each_weapon_and_not_each_die():
    skirmish = duel([trooper(gun("Mortar", "blast", shots="2D3"))] * 2, [trooper()] * 6)
    skirmish.run(shoot, "Firers", answers=FIRE, shots=[1, 1, 1, 3], hit=[1] * 7)
    assert skirmish.rolled("hit")[0].count == 7


def test_blast_counts_the_models_that_there_were_at_declaration():
    skirmish = duel(trooper(gun(), gun("Mortar", "blast", shots="D6")), [trooper()] * 11)
    skirmish.run(shoot, "Firers", answers=FIRE, hit=[3] + [1] * 6, wound=[4])
    assert skirmish.rolled("hit")[1].count == 6


def test_blast_is_never_fired_at_a_unit_that_engages_the_firer():
    assert offered(melee(tank(gun("Cannon", "blast", shots="D6")))) == {"Others"}


def escorted(shield, lord=None, gap=3.0, shield_y=22.0, weapon=None, terrain=(), rules="ninth"):
    """A lord 20" up the table from the firers, with the shield off to one side and, by default, nearer to them."""
    theirs = [unit("Lord", lord or trooper("CHARACTER", W=9)), unit("Shield", shield)]
    skirmish = Skirmish(rules, unit("Firers", trooper(weapon or gun())), theirs, list(terrain))
    apart = gap + 0.5 + skirmish["Shield"].models[0].profile.size.diameter / 2 - 0.01
    rise = shield_y - 24
    across = (apart**2 - rise**2) ** 0.5
    return skirmish.place("Firers", 10, 4).place("Lord", 10, 24).place("Shield", 10 + across, shield_y)


@pytest.mark.parametrize(
    ("shield", "protects"),
    [
        ([trooper()] * 3, True),
        ([trooper()] * 2, False),
        (tank(W=6), True),
        (tank("CHARACTER", W=10), True),
        (tank("CHARACTER", W=9), False),
        ([trooper("CHARACTER")] * 3, False),
    ],
)
def test_look_out_sir_needs_a_big_model_or_a_unit_of_three(shield, protects):
    assert ("Lord" not in offered(escorted(shield))) == protects


@pytest.mark.parametrize(
    "exposed",
    [
        {"gap": 3.1},
        {"shield_y": 26},
        {"lord": trooper("CHARACTER", W=10)},
        {"rules": rulebook("ninth", off=["look-out-sir"])},
    ],
)
def test_look_out_sir_does_not_protect_the_distant_the_nearest_or_the_large(exposed):
    assert "Lord" in offered(escorted([trooper()] * 3, **exposed))


def behind(screen, terrain=()):
    """A shielded lord that only the screen is nearer than."""
    theirs = [unit("Lord", trooper("CHARACTER")), unit("Shield", [trooper()] * 3), unit("Screen", screen)]
    skirmish = Skirmish("ninth", [unit("Firers", trooper(gun())), unit("Friends", trooper())], theirs, list(terrain))
    return skirmish.place("Firers", 30, 10).place("Lord", 30, 30).place("Shield", 30, 32).place("Screen", 22, 18)


def test_look_out_sir_ignores_a_nearer_small_character():
    assert "Lord" in offered(behind(trooper("CHARACTER")))


def test_look_out_sir_counts_a_nearer_unit_that_is_hidden_or_engaged():
    assert offered(behind(trooper(), [piece("building", 20, 12, 28, 16)])) == {"Shield"}
    assert offered(behind(trooper()).place("Friends", 20.5, 18)) == {"Shield"}


def test_look_out_sir_does_not_protect_a_character_that_is_as_near_as_any():
    theirs = [unit("Shield", [trooper()] * 3), unit("Lord", trooper("CHARACTER"))]
    assert offered(Skirmish("ninth", unit("Firers", trooper(gun())), theirs)) == {"Shield", "Lord"}


def test_indirect_weapons_alone_need_no_sight():
    assert shots(duel(trooper(gun(), MORTAR), trooper(), sees=False)) == [("Mortar", 1)]
    assert not offered(duel(trooper(MORTAR), trooper(), rulebook("ninth", off=["indirect"]), sees=False))


@pytest.mark.parametrize(("shield_y", "may"), [(22, False), (26, True)])
def test_indirect_fire_at_a_hidden_character_still_needs_it_to_be_nearest(shield_y, may):
    assert ("Lord" in offered(escorted([trooper()] * 3, shield_y=shield_y, weapon=MORTAR, terrain=[WALL]))) == may


@pytest.mark.parametrize(
    ("penalty", "sees", "hits", "fails"), [("none", False, 4, 3), ("2022", True, 4, 3), ("2022", False, 3, 2)]
)
def test_indirect_penalty_of_2022_worsens_skill_and_betters_saves_when_unseen(penalty, sees, hits, fails):
    skirmish = duel(
        trooper(MORTAR), trooper(Sv=4), rulebook("ninth", settings={"indirect.penalty": penalty}), sees=sees
    )
    assert mean(odds(skirmish, slain)) == Fraction(hits, 6) * Fraction(1, 2) * Fraction(fails, 6)

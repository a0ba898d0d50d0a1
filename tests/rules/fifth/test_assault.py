"""Charges, blows, and what follows a round of combat."""

import pytest

from houserule.engine.dice import ScriptedDice
from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import _react as react
from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.turns import may_move
from tests.rules.fifth.firing_range import alive, attacks, charged, facing, fire, needed, on_table, wounds
from tests.rules.fifth.skirmish import Skirmish, blade, gun, piece, trooper, unit, vehicle

PISTOL = gun("Pistol", type="pistol", range=12)
SWORD, FIST, CLAW = blade("Sword", "power-weapon"), blade("Fist", "power-fist"), blade("Claw", "lightning-claw")
HAMMER, FORCE = blade("Hammer", "thunder-hammer"), blade("Staff", "force-weapon")


def dummy(*kit, **stats):
    """A model that never strikes back."""
    return trooper(*kit, **({"A": 0} | stats))


def locked(ours, theirs, **more):
    """A combat from an earlier turn."""
    game = facing(ours, theirs, **more)
    game.state.lock(game["Us"], game["Them"])
    return game


def fought(game, **script):
    game.run(fight, "Us", **script)
    return game


def whiffed(game):
    """The attacks of each side, in the order in which they strike, when all of them miss."""
    game.play(ScriptedDice(melee_hit=[1] * 20), fight, "Us")
    return [(game.state.units[event.unit].name, event.count) for event in game.events("attacked")]


def draw(*spots):
    return {"move": [[(x, y, 0, 90)] for x, y in spots]}


def gap(game, one="Us", other="Them"):
    return game.table.gap(game[one].ids, game[other].ids)


def test_charge_reaches_six_inches_or_nobody_moves():
    assert charged(on_table(trooper(), trooper(), gap=5.9))["Us"].is_locked
    game = on_table(trooper(), trooper(), gap=6.1)
    assert charge_targets(game.game, game["Us"]) == []
    assert charged(game).poses("Us")[0][:2] == (30, 10)


def test_charge_is_only_at_the_unit_that_was_shot():
    game = Skirmish("fifth", unit("Us", trooper(gun())), [unit("Them", trooper()), unit("Others", trooper())])
    assert len(charge_targets(game.game, game["Us"])) == 2
    assert charge_targets(fire(game, hit=[1]).game, game["Us"]) == [game["Them"]]


def test_charge_brings_as_many_into_contact_as_it_can():
    game = charged(on_table([trooper()] * 3, [trooper()] * 3, gap=3))
    assert all(game.table.gap([body], game["Them"].ids) < 0.1 for body in game["Us"].ids)


@pytest.mark.parametrize(("dice", "reaches"), [([1, 4], True), ([3, 3], False)])
def test_charge_into_terrain_takes_the_test(dice, reaches):
    game = on_table(trooper(), trooper(), gap=3.5, terrain=[piece("wood", 25, 12, 35, 20)])
    assert charged(game, difficult_terrain=dice)["Us"].is_locked == reaches
    assert (game.poses("Us")[0][:2] == (30, 10)) != reaches


def test_charge_as_drawn_may_reach_a_second_unit():
    game = Skirmish("fifth", unit("Us", [trooper()] * 2), [unit("Them", trooper()), unit("Others", trooper())], [])
    game.place("Us", 30, 10).place("Them", 30, 14).place("Others", 32.5, 14)
    charged(game, answers=draw((30, 13), (32.5, 13)))
    assert game["Us"].foes == [game["Them"], game["Others"]]


@pytest.mark.parametrize(
    ("spots", "why"),
    [
        ([(30, 11.5), (31.5, 11.5)], "must reach the target"),
        ([(30, 13), (31.5, 20)], "further than it may"),
        ([(30, 13), (34, 8)], "coherency"),
        ([(30, 13), (31.5, 11.5)], "must reach contact"),
    ],
)
def test_charge_as_drawn_is_refused_with_a_reason(spots, why):
    with pytest.raises(IllegalAnswer, match=why):
        charged(on_table([trooper()] * 2, [trooper()] * 2, gap=3), answers=draw(*spots))


def test_fleet_may_charge_after_running_if_all_have_it():
    for models, may in (([trooper("fleet")] * 2, True), ([trooper("fleet"), trooper()], False)):
        game = facing(models)
        game.state.mark(game["Us"], st.RAN)
        assert bool(charge_targets(game.game, game["Us"])) == may


def first_to_strike(game):
    return whiffed(game)[0][0]


def test_assault_through_cover_strikes_last_without_grenades():
    assert first_to_strike(charged(facing(trooper(I=6), trooper(I=2), through_terrain=True))) == "Them"
    game = facing(trooper("assault-grenades", I=6), trooper(I=2), through_terrain=True)
    assert first_to_strike(charged(game)) == "Us"


def test_assault_through_cover_counts_a_test_taken_on_the_table():
    game = on_table(trooper(I=6), trooper(I=2), gap=3, terrain=[piece("wood", 25, 12, 35, 20)])
    assert first_to_strike(charged(game, difficult_terrain=[6, 6])) == "Them"


def test_assault_through_cover_is_harmless_against_the_prone():
    game = facing(trooper(I=6), trooper(I=2), through_terrain=True)
    game.state.mark(game["Them"], st.GONE_TO_GROUND)
    assert first_to_strike(charged(game)) == "Us"


def piled_on(ours, theirs, earlier_turn=True, **stated):
    """We charge a unit that our friends are fighting."""
    game = Skirmish("fifth", [unit("Us", ours), unit("Friends", dummy())], unit("Them", theirs), **stated)
    if earlier_turn:
        game.state.lock(game["Friends"], game["Them"])
    else:
        game.run(charge, "Friends", "Them")
    return charged(game)


def test_assault_through_cover_is_harmless_against_those_locked_since_an_earlier_turn():
    assert first_to_strike(piled_on(trooper(I=6), trooper(I=2), through_terrain=True)) == "Us"
    assert first_to_strike(piled_on(trooper(I=6), trooper(I=2), False, through_terrain=True)) == "Them"


def strung_out(**more):
    """One charger has reached the head of a column of three, which stands in a wood."""
    game = facing(trooper(), [trooper()] * 3, terrain=[piece("wood", 25, 15, 35, 25)], **more)
    return charged(game.place("Us", 30, 10).place("Them", 30, 14, step=(0, 2.5)))


def test_defenders_react_towards_contact_with_no_terrain_test():
    game = strung_out()
    game.run(react)
    assert game.table.gap(game["Them"].ids[1:2], game["Us"].ids) < 0.1
    assert game.poses("Them")[2][1] < 15


def test_defenders_react_no_further_than_the_setting():
    game = strung_out(settings={"defenders-react.inches": 1})
    game.run(react)
    assert game.poses("Them")[2][1] == pytest.approx(18, abs=0.2)


def test_melee_locks_both_sides():
    game = charged(facing(trooper(), trooper()))
    for name in ("Us", "Them"):
        assert not may_move(game.game, game[name])
        assert not game.game.ask.may_shoot(game[name], True)


@pytest.mark.parametrize(("support", "fighters"), [(2, 2), (1.25, 1), (4.5, 3)])
def test_melee_engages_those_near_a_unit_mate_in_contact(support, fighters):
    game = strung_out(settings={"melee.support-range": support})
    assert len(game.state.space.engaged(game["Them"])) == fighters


def test_melee_kills_before_slower_models_strike_but_not_before_equals():
    game = fought(locked(trooper(I=5), trooper()), melee_hit=[4], wound=[4])
    assert (alive(game, "Us"), alive(game)) == (1, 0)
    game = fought(locked(trooper(), trooper()), melee_hit=[4, 4], wound=[4, 4])
    assert (alive(game, "Us"), alive(game)) == (0, 0)


@pytest.mark.parametrize(
    ("kit", "count"),
    [
        ((), 2),
        ((PISTOL,), 2),
        ((blade(), PISTOL), 3),
        ((blade(), blade(), PISTOL), 3),
        ((SWORD, PISTOL), 3),
        ((blade("Axe", "two-handed"), PISTOL), 2),
        ((FIST, PISTOL), 2),
        ((HAMMER, blade()), 2),
        ((CLAW, PISTOL), 2),
        ((CLAW, CLAW), 3),
        ((FIST, FIST), 3),
        ((SWORD, FIST), 2),
    ],
)
def test_melee_and_power_weapons_give_an_attack_for_two_weapons_and_one_for_charging(kit, count):
    assert whiffed(locked(trooper(*kit, A=2), dummy())) == [("Us", count)]
    assert whiffed(charged(facing(trooper(*kit, A=2), dummy()))) == [("Us", count + 1)]


def test_melee_rolls_random_attacks_for_each_model():
    game = fought(locked([trooper(A="D6")] * 2, dummy()), weapon_stat=[1, 4], melee_hit=[1] * 5)
    assert attacks(game) == 5


def test_melee_allows_armour_but_no_cover():
    assert needed(fought(locked(trooper(), dummy(Sv=6), cover=2), melee_hit=[4], wound=[4], save=[6]), "save") == [6]


def test_melee_makes_a_model_strike_the_unit_that_it_touches():
    game = Skirmish("fifth", unit("Us", [trooper()] * 2), [unit("Them", dummy()), unit("Others", dummy())], [])
    game.place("Us", 30, 10).place("Them", 30, 14).place("Others", 32.5, 14)
    charged(game, answers=draw((30, 13), (32.5, 13)))
    assert list(game.state.space.engaged(game["Us"]).values()) == [(game["Them"],), (game["Others"],)]


def test_melee_lets_the_player_choose_between_special_weapons():
    game = locked(trooper(SWORD, FIST), dummy())
    assert needed(fought(game, answers={"strike": "Fist at Them"}, melee_hit=[4], wound=[1]), "wound") == [2]


@pytest.mark.parametrize(("own", "theirs", "needs"), [(5, 4, 3), (4, 4, 4), (2, 4, 4), (2, 5, 5)])
def test_melee_to_hit_compares_weapon_skill(own, theirs, needs):
    assert needed(fought(locked(trooper(WS=own), dummy(WS=theirs)), melee_hit=[1]), "melee-hit") == [needs]


def test_melee_to_hit_faces_the_commonest_skill_and_has_settings():
    game = locked(trooper(), [dummy(WS=9), *[dummy(WS=3)] * 2], settings={"melee-to-hit.better": 2})
    assert needed(fought(game, melee_hit=[1]), "melee-hit") == [2]


@pytest.mark.parametrize("weapon", [SWORD, FIST, CLAW, HAMMER, FORCE])
def test_power_weapons_allow_only_invulnerable_saves(weapon):
    game = locked(trooper(weapon), dummy("feel-no-pain", T=5, Sv=2, inv=5))
    assert alive(fought(game, melee_hit=[4], wound=[6], save=[4])) == 0


@pytest.mark.parametrize("weapon", [FIST, HAMMER])
def test_power_weapons_fists_and_hammers_double_strength_and_strike_last(weapon):
    game = fought(locked(trooper(weapon, I=9), trooper(I=2, W=3)), melee_hit=[1, 4], wound=[2])
    assert game.events("attacked")[0].unit == game["Them"].id
    assert alive(game) == 0


def test_power_weapons_hammer_slows_a_survivor_through_the_next_turn():
    game = fought(locked(trooper(HAMMER), dummy(T=6, W=3)), melee_hit=[4], wound=[2], morale=[1, 1])
    statuses = game["Them"].models[0].statuses
    statuses.expire(1)
    assert st.DAZED in statuses
    statuses.expire(2)
    assert st.DAZED not in statuses


def test_power_weapons_leave_the_dazed_striking_last():
    game = locked(trooper(I=9), trooper(I=2))
    game["Us"].models[0].statuses.grant(st.DAZED, 2)
    assert first_to_strike(game) == "Them"


@pytest.mark.parametrize("weapon", [HAMMER, FORCE])
def test_power_weapons_do_nothing_more_to_a_model_that_they_did_not_wound(weapon):
    game = locked(trooper(weapon), [dummy(name="Chief", W=3), *[dummy()] * 3])
    chief = game["Them"].models[0]
    chief.wounds = 2
    fought(game, answers={"force-weapon": "force-weapon"}, melee_hit=[4], wound=[4], morale=[1, 1])
    assert (chief.wounds, list(chief.statuses)) == (2, [])


def test_power_weapons_hammer_shakes_a_vehicle_as_well():
    game = charged(facing(trooper(HAMMER, A=0), vehicle(gun())))
    fought(game, penetration=[6], damage=[4])
    assert game["Them"].models[0].immobilised
    assert st.SHAKEN in game["Them"].models[0].statuses


def test_power_weapons_claws_reroll_wounds():
    assert alive(fought(locked(trooper(CLAW), dummy()), melee_hit=[4], wound=[3, 4])) == 0


def test_power_weapons_force_slays_on_a_psychic_test():
    script = {"answers": {"force-weapon": "force-weapon"}, "melee_hit": [4], "wound": [4]}
    assert wounds(fought(locked(trooper(FORCE), dummy(W=4)), psychic=[4, 4], **script)) == []
    assert wounds(fought(locked(trooper(FORCE), dummy(W=4)), psychic=[4, 5], morale=[1, 1], **script)) == [3]
    assert wounds(fought(locked(trooper(FORCE), dummy("eternal-warrior", W=4)), morale=[1, 1], **script)) == [3]


def test_power_weapons_witchblade_wounds_on_two_with_saves_and_is_strength_nine_on_armour():
    seer = trooper(blade("Blade", "witchblade"), "furious-charge", S=3)
    assert alive(fought(locked(seer, dummy(T=9, Sv=3)), melee_hit=[4], wound=[2], save=[3])) == 1
    game = fought(charged(facing(seer, vehicle(AV=(14, 14, 14)))), penetration=[1, 1])
    assert needed(game, "penetration") == [5]


def test_poisoned_blows_reroll_if_strength_is_at_least_toughness():
    poisoner = trooper(blade("Sting", "poisoned"))
    assert alive(fought(locked(poisoner, dummy(T=4)), melee_hit=[4], wound=[3, 4])) == 0
    assert needed(fought(locked(poisoner, dummy(T=5)), melee_hit=[4], wound=[3]), "wound") == [4]


def test_grenades_defensive_deny_the_charge_bonus_unless_locked_or_prone():
    thrower = dummy("defensive-grenades")
    assert whiffed(charged(facing(trooper(), thrower))) == [("Us", 1)]
    assert whiffed(piled_on(trooper(), thrower)) == [("Us", 2)]
    game = facing(trooper(), thrower)
    game.state.mark(game["Them"], st.GONE_TO_GROUND)
    assert whiffed(charged(game)) == [("Us", 2)]


@pytest.mark.parametrize(
    ("kind", "name", "strength", "dice"),
    [
        ("assault-grenades", "Grenade", 4, 1),
        ("defensive-grenades", "Grenade", 4, 1),
        ("krak-grenades", "Krak grenade", 6, 1),
        ("melta-bombs", "Melta bomb", 8, 2),
    ],
)
def test_grenades_make_one_attack_on_a_vehicle(kind, name, strength, dice):
    rear = strength + 6
    game = charged(facing(trooper(kind, "furious-charge", A=3), vehicle(AV=(14, 14, rear))))
    fought(game, answers={"strike": f"{name} at Them"}, penetration=[1] * dice)
    assert needed(game, "penetration") == [6]


def beaten_by_two(theirs, morale, **script):
    return fought(locked(trooper(A=2, I=4), theirs), melee_hit=[4, 4], wound=[4, 4], morale=morale, **script)


def test_combat_resolution_tests_the_loser_at_minus_the_margin():
    assert beaten_by_two([dummy()] * 9, [3, 3])["Them"].is_locked
    assert "falling-back" in beaten_by_two([dummy()] * 9, [3, 4], sweep=[6, 1])["Them"].statuses


def test_combat_resolution_tests_nobody_after_a_draw():
    game = fought(locked([trooper()] * 2, [trooper()] * 2), melee_hit=[4, 1] * 2, wound=[4, 4])
    assert game["Us"].is_locked


def test_combat_resolution_counts_wounds_left_on_instant_death_and_no_overkill_and_tests_each_loser():
    theirs = [unit("Them", dummy(W=3)), unit("Others", dummy()), unit("More", dummy())]
    game = Skirmish("fifth", unit("Us", trooper(FIST, A=3)), theirs)
    for foe in ("Them", "Others", "More"):
        game.state.lock(game["Us"], game[foe])
    game["Them"].models[0].wounds = 2
    fought(game, melee_hit=[4] * 3, wound=[4] * 3, morale=[1] * 4)
    assert needed(game, "morale") == [6, 6]


def test_no_retreat_wounds_the_fearless_by_the_margin_with_saves():
    game = locked(trooper(SWORD, "monstrous-creature", A=2), [dummy("fearless", Sv=3)] * 9)
    assert alive(fought(game, melee_hit=[4, 4], wound=[4, 4], save=[3, 2])) == 6


def test_stubborn_ignores_the_margin_and_takes_no_further_wounds():
    game = beaten_by_two([dummy("stubborn")] * 9, [4, 4])
    assert game["Them"].is_locked
    assert alive(game) == 7


@pytest.mark.parametrize(("ours", "left"), [(2, 0), (1, 7)])
def test_sweeping_advance_catches_on_a_tie(ours, left):
    assert alive(beaten_by_two([dummy(I=3)] * 9, [6, 6], sweep=[3, ours])) == left


def test_sweeping_advance_is_not_made_by_a_unit_still_locked():
    game = Skirmish("fifth", unit("Us", trooper()), [unit("Them", [dummy()] * 3), unit("Others", dummy())])
    for foe in ("Them", "Others"):
        game.state.lock(game["Us"], game[foe])
    fought(game, melee_hit=[4], wound=[4], morale=[6, 6, 1, 1])
    assert "falling-back" in game["Them"].statuses
    assert game["Us"].foes == [game["Others"]]


def test_sweeping_advance_is_not_made_by_an_immobilised_walker():
    game = locked(vehicle("walker"), [dummy()] * 3)
    game["Us"].models[0].immobilised = True
    assert alive(fought(game, melee_hit=[4], wound=[4], morale=[6, 6])) == 2


def drawn_round(game, **script):
    return fought(game, melee_hit=[1] * 4, **script)


def test_pile_in_closes_up_a_combat_that_goes_on():
    game = drawn_round(strung_out())
    assert len(game.state.space.engaged(game["Them"])) == 3


def test_pile_in_moves_the_active_side_first():
    game = facing(trooper(), [dummy()] * 2, terrain=[]).place("Us", 30, 10).place("Them", 30, 14, step=(0, 2.5))
    charged(game)
    nearest = {"casualties": lambda asked: [[each.value.id for each in asked.options].index(game["Them"].ids[0])]}
    fought(game, answers=nearest, melee_hit=[4, 1], wound=[4], morale=[1, 1])
    assert game.poses("Them")[0][:2] == (30, 16.5)
    assert gap(game) < 0.1


def beside_a_line():
    """Our one model touches the first of their two, and the other stands 2.5" along from it."""
    game = on_table(trooper(), [trooper()] * 2, gap=3, step=2.5)
    return charged(game, answers=draw((30, 13)))


def test_pile_in_may_be_drawn():
    assert drawn_round(beside_a_line(), answers=draw((30, 14), (31, 13))).poses("Them")[1][:2] == (31, 13)


@pytest.mark.parametrize(
    ("spots", "why"),
    [
        ([(30, 14), (32.5, 14)], "must reach contact"),
        ([(30, 15.5), (31, 13)], "already in contact"),
        ([(30, 14), (32.5, 24)], "further than it may"),
    ],
)
def test_pile_in_as_drawn_is_refused_with_a_reason(spots, why):
    with pytest.raises(IllegalAnswer, match=why):
        drawn_round(beside_a_line(), answers=draw(*spots))


def victors(spot, die=3):
    theirs = [unit("Them", dummy()), unit("Others", dummy())]
    game = Skirmish("fifth", unit("Us", trooper()), theirs, [piece("wood", 25, 15, 35, 25)])
    game.place("Us", 30, 10).place("Them", 30, 14).place("Others", 34, 13)
    charged(game, answers=draw((30, 13)))
    return fought(game, answers=draw(spot), melee_hit=[4, 1], wound=[4], consolidate=[die])


def test_consolidation_moves_a_die_and_ignores_terrain():
    assert victors((30, 16)).poses("Us")[0][:2] == (30, 16)
    with pytest.raises(IllegalAnswer, match="further"):
        victors((30, 16), die=2)


def test_consolidation_keeps_out_of_contact():
    with pytest.raises(IllegalAnswer, match="too near"):
        victors((33, 13))


@pytest.mark.parametrize(("dice", "count"), [([4, 4], 2), ([4, 5], 1)])
def test_counter_attack_gives_an_attack_on_a_leadership_test(dice, count):
    game = charged(facing(trooper(I=1), trooper("counter-attack")))
    game.run(react, counter_attack=dice)
    assert whiffed(game)[0] == ("Them", count)


def test_counter_attack_is_not_for_those_already_locked():
    game = piled_on(trooper(I=1), trooper("counter-attack"))
    game.run(react)
    assert whiffed(game)[0] == ("Them", 1)


def test_furious_charge_adds_strength_and_initiative_only_on_the_charge():
    game = fought(charged(facing(trooper("furious-charge"), trooper())), melee_hit=[4, 1], wound=[3])
    assert (alive(game), attacks(game, "Them")) == (0, 0)
    assert needed(fought(locked(trooper("furious-charge"), dummy()), melee_hit=[4], wound=[3]), "wound") == [4]


def test_furious_charge_adds_after_a_fist_has_doubled():
    game = fought(charged(facing(trooper("furious-charge", FIST), dummy(T=9))), melee_hit=[4, 1], wound=[1])
    assert needed(game, "wound") == [4]


def test_preferred_enemy_rerolls_misses_but_not_against_a_hull():
    assert alive(fought(locked(trooper("preferred-enemy"), dummy()), melee_hit=[1, 4], wound=[4])) == 0
    game = charged(facing(trooper("preferred-enemy"), vehicle()))
    game["Them"].speed = 6
    assert fought(game, melee_hit=[1, 1]).rolled("melee-hit")[0].outcome == 0


def end_of_assault(game):
    return game.ask.after_assault(None)


@pytest.mark.parametrize(("initiative", "die", "leaves"), [(4, 4, True), (4, 5, False), (7, 6, False)])
def test_hit_and_run_takes_an_initiative_test(initiative, die, leaves):
    game = locked(trooper("hit-and-run", I=initiative), trooper())
    game.run(end_of_assault, answers={"hit-and-run": "hit-and-run"}, hit_and_run=[die])
    assert game["Us"].is_locked != leaves


def test_hit_and_run_goes_three_dice_and_the_enemy_consolidates():
    game = charged(on_table(trooper("hit-and-run"), trooper(), gap=3), answers=draw((30, 13)))
    answers = {"hit-and-run": "hit-and-run", "move": lambda asked: 0 if asked.owner else [[(30, 22, 0, 90)]]}
    game.run(end_of_assault, answers=answers, hit_and_run=[1], break_off=[3, 3, 3], consolidate=[1])
    assert game.poses("Us")[0][:2] == (30, 22)
    assert not game["Them"].is_locked

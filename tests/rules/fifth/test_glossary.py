"""Each word of the glossary, in a house rule of one line."""

from dataclasses import replace
from fractions import Fraction

import pytest

import houserule
from houserule.engine.glossary import Harm
from houserule.odds.attacks import mean
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.glossary import FifthGlossary
from houserule.rules.fifth.glossary.facts import leader_of
from houserule.rules.fifth.morale import fall_back, take_movement_phase
from houserule.rules.fifth.shooting import shoot, targets_of
from tests.rules.fifth.firing_range import alive, attacks, needed, wounds
from tests.rules.fifth.skirmish import Skirmish, gun, rulebook, trooper, unit, vehicle

GLOSSARY = FifthGlossary()
RIFLEMAN = trooper(gun(type="rapid-fire"))
SHOTS, BLOWS, TARGET = "shots=6 BS=4 S=4 range=12", "models=6 A=1 WS=4 S=4 I=4", "T=4 Sv=4+ models=20"


@pytest.fixture
def patch(tmp_path):
    def write(*lines, base="fifth", table="rule"):
        path = tmp_path / "house.toml"
        heading = ['name = "House"', 'version = "1"', f'base = "{base}"', f"[[{table}]]", 'id = "house"']
        path.write_text("\n".join([*heading, *lines]))
        return str(path)

    return write


def facing(rules, ours, theirs=None, **space):
    return Skirmish(rulebook(rules), unit("Us", ours), unit("Them", theirs or [trooper()] * 10), **space)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "attacker", "sixths"),
    [
        ("ballistic-skill +1", SHOTS, (5, 3, 3)),
        ("strength +1", SHOTS, (4, 4, 3)),
        ("toughness +1", SHOTS, (4, 2, 3)),
        ("ap = 4", SHOTS, (4, 3, 6)),
        ("ap -1", SHOTS, (4, 3, 3)),
        ("armour-save -1", SHOTS, (4, 3, 2)),
        ("invulnerable-save = 2", SHOTS, (4, 3, 1)),
        ("cover-save = 3", SHOTS, (4, 3, 2)),
        ("forbid armour-saves", SHOTS, (4, 3, 6)),
        ("shots x2", SHOTS, (8, 3, 3)),
        ("range = 11", SHOTS, (0, 0, 0)),
        ("weapon gains sniper", f"{SHOTS} AP=4", (4, 3, 6)),
        ("attacks +1", BLOWS, (2 * 3, 3, 3)),
        ("weapon gains power-weapon", BLOWS, (3, 3, 6)),
    ],
)
def test_a_stat_changes_the_chances_to_hit_to_wound_and_to_fail_a_save(patch, effect, attacker, sixths):
    hit, wound, unsaved = (Fraction(each, 6) for each in sixths)
    odds = houserule.attack_odds(patch(f'do = "{effect}"'), attacker, TARGET)
    assert mean(odds.slain) == 6 * hit * wound * unsaved


def test_weapon_skill_counts_both_ways(patch):
    game = facing(patch('units = "Us"', 'do = "ws +1"'), trooper(I=5), [trooper()])
    game.state.lock(game["Us"], game["Them"])
    game.run(fight, "Us", melee_hit=[1, 1])
    assert needed(game, "melee-hit") == [3, 4]


def test_a_longer_range_finds_a_further_target(patch):
    game = facing(patch('do = "range +6"'), RIFLEMAN, range=30)
    assert targets_of(game.game, game["Us"])
    game.run(shoot, "Us", "Them", hit=[1])


def test_a_quality_at_close_range_is_only_for_those_who_are_that_close(patch):
    rules = patch('if = "range <= 11"', 'do = "weapon gains twin-linked"')
    game = facing(rules, [trooper(gun())] * 2, [trooper()], terrain=[])
    game.place("Us", 30, 10, step=(0, -1.5)).place("Them", 30, 21)
    game.run(shoot, "Us", "Them", hit=[1, 1, 1])


def test_heavy_weapons_may_be_let_fire_on_the_move(patch):
    rules = patch('if = "weapon is heavy"', 'do = "permit firing-on-the-move"')
    game = facing(rules, [trooper(gun("Cannon", type="heavy", shots=2)), RIFLEMAN], range=20)
    game.state.mark(game["Us"], st.MOVED)
    game.run(shoot, "Us", "Them", hit=[1, 1])


@pytest.mark.parametrize(
    ("status", "may"), [(st.RAN, True), (st.CANNOT_CHARGE, True), (st.GONE_TO_GROUND, False), (st.FALLING_BACK, False)]
)
def test_permitting_a_charge_lifts_the_bars_of_what_a_unit_has_done(patch, status, may):
    game = facing(patch('do = "permit charging"'), trooper())
    game.state.mark(game["Us"], status)
    assert bool(charge_targets(game.game, game["Us"])) == may


def test_a_tank_is_never_let_charge(patch):
    game = facing(patch('do = "permit charging"'), vehicle("tank"))
    assert not charge_targets(game.game, game["Us"])


def test_permitting_shooting_does_not_free_a_unit_in_melee(patch):
    for effect, may in (("shooting", False), ("shooting-while-engaged", True)):
        game = facing(patch(f'do = "permit {effect}"'), RIFLEMAN)
        game.state.lock(game["Us"], game["Them"])
        assert bool(targets_of(game.game, game["Us"])) == may


def test_a_move_is_as_long_as_the_rule_says(patch):
    game = facing(patch('do = "move +2"'), trooper(), terrain=[]).place("Us", 30, 5).place("Them", 24, 40)
    game.run(take_movement_phase, "Us", answers={"move": 1})
    assert game["Us"].stride == pytest.approx(8, abs=0.05)


def test_overwatch_that_kills_the_chargers_stops_the_charge(patch):
    game = facing(patch('when = "unit is charged"', 'do = "unit shoots at attacker"'), trooper(), [RIFLEMAN], range=5)
    game.run(charge, "Us", "Them", hit=[6, 1], wound=[6])
    assert (alive(game, "Us"), game["Them"].is_locked, dict(game["Them"].statuses)) == (0, False, {})


def test_a_slain_model_strikes_back_before_the_combat_is_decided(patch):
    rules = patch('when = "model slain"', 'if = "in melee"', 'do = "model strikes at attacker"')
    game = facing(rules, [trooper(I=5)] * 2, [trooper()])
    game.state.lock(game["Us"], game["Them"])
    game.run(fight, "Us", melee_hit=[6, 1, 6], wound=[6, 6], loose=True)
    assert game.events("combat-decided")[0].wounds == (1, 1)


def test_blows_that_are_called_off_are_not_struck(patch):
    game = facing(patch('units = "Us"', 'when = "unit fights"', 'do = "call it off"'), trooper(), [trooper()])
    game.state.lock(game["Us"], game["Them"])
    game.run(fight, "Us", melee_hit=[1])
    assert (attacks(game), attacks(game, "Them")) == (0, 1)


def test_mortal_wounds_allow_no_save_and_spill_over():
    game = facing("fifth", trooper(), [trooper(W=2, Sv=2, inv=2)] * 3)
    game.run(lambda battle: GLOSSARY.deeds.inflict(battle, "house", 1, Harm("mortal-wounds", 3)))
    assert wounds(game) == [1, 2]
    game.run(lambda battle: GLOSSARY.deeds.heal(battle, "house", 1, 5))
    assert wounds(game) == [2, 2]


def test_a_fallen_model_returns_beside_its_squad():
    game = facing("fifth", trooper(), [trooper()] * 3, terrain=[]).place("Us", 30, 10).place("Them", 30, 30)
    game.run(lambda battle: GLOSSARY.deeds.inflict(battle, "house", 1, Harm("wounds", 2)))
    game.run(lambda battle: GLOSSARY.deeds.revive(battle, "house", 1, GLOSSARY.fallen(battle, 1)))
    assert alive(game) == 3
    assert game.state.space.is_coherent(game["Them"])
    assert game.game.rules.system.faults(game.game) == []


def test_a_unit_that_moved_is_not_stationary_in_the_enemy_turn():
    game = facing("fifth", trooper(), terrain=[]).place("Us", 30, 5).place("Them", 24, 40)
    game.run(take_movement_phase, "Us", answers={"move": 1})
    game["Us"].statuses.clear()
    game.state.active = 1
    assert [GLOSSARY.truths["stationary"].read(game.game, each, None) for each in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("odd_one", "leads"),
    [
        (trooper(Ld=9), True),
        (trooper(A=2), True),
        (trooper(gun()), False),
        (trooper(gun(type="heavy"), A=2, W=2), False),
    ],
)
def test_the_leader_is_the_one_who_outranks_the_rest(odd_one, leads):
    assert (leader_of(unit("Squad", [trooper()] * 4, odd_one)) is odd_one) == leads


def test_a_change_keeps_a_stat_within_its_bounds(patch):
    rules = rulebook(patch('unit = "infantry"', 'toughness = "+9"', 'save = "-9"', table="change"))
    model = Skirmish(rules, unit("Us", trooper()), unit("Them", vehicle()))["Us"].models[0].profile
    assert (model.toughness, model.save) == (10, 2)


def test_a_patch_of_biomorph_can_suppress(patch):
    game = facing(patch('when = "unit shoots"', 'do = "unit becomes suppressed"', base="biomorph"), RIFLEMAN, range=20)
    game.run(shoot, "Us", "Them", hit=[1])
    assert needed(game, "hit") == [4]


def test_those_who_flee_the_field_are_not_slain(patch):
    game = facing(patch('when = "model slain"', 'do = "score 1"'), trooper(), terrain=[]).place("Us", 30, 2)
    game.run(fall_back, "Us", fall_back=[3, 3])
    game.run(lambda battle: battle.react())
    assert (game["Us"].where, "house" in game.game.fired) == ("gone", False)


def test_a_harmless_rule_leaves_the_shots_of_a_mixed_squad_as_they_were(patch):
    def shots(rules):
        squad = [RIFLEMAN] * 6 + [trooper(gun("Cannon", type="heavy", range=14, shots=3))] * 2
        game = facing(rules, squad, [trooper()], terrain=[]).place("Us", 30, 15, step=(0, -1.2)).place("Them", 30, 23)
        game.run(shoot, "Us", "Them", loose=True)
        return attacks(game)

    # Five rifles are within 12", one is beyond, and the cannon are 14.2" and 15.4" away.
    assert shots(patch('if = "range > 30"', 'do = "shots +1"')) == shots("fifth") == 5 * 2 + 1


def test_guns_are_lost_with_a_crew_that_is_mortally_wounded():
    field_gun = replace(vehicle(gun()), qualities=frozenset(["artillery"]))
    game = facing("fifth", trooper(), [field_gun, trooper(), trooper()])
    game.run(lambda battle: GLOSSARY.deeds.inflict(battle, "house", 1, Harm("mortal-wounds", 2)))
    assert game["Them"].where == "gone"

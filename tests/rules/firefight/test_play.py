"""The standard bot's choices, and whole games under every switch."""

import pytest

import houserule
from houserule.bots import new_bot
from houserule.patches import find_rules
from houserule.rules.firefight.movement import take_move
from houserule.rules.firefight.orders import Orders
from houserule.rules.firefight.plans import stake_claims
from tests.rules.firefight.platoons import Skirmish, squad

ENTRIES = find_rules("firefight").entries
FIGHTERS = {"shoot": 5, "melee": 2, "armor": 3, "nerve": 2}


def chosen(step):
    decision = next(step)
    return decision.options[new_bot("standard", 0, 0).decide(decision)]


def order(field, kind):
    return chosen(Orders(field.game, field.ours, kind).give()).kind


def test_good_shooters_fire_and_good_fighters_fire_only_on_their_way_in():
    enemy = squad(6, "Slow gun", shoot=6, melee=5, wounds=3)
    assert order(Skirmish(squad(3, shoot=3, melee=6), enemy, gap=4), "firefight") == "fire"
    assert order(Skirmish(squad(5, "Rifle, Axe", **FIGHTERS), enemy, gap=4), "firefight") == "pre-assault"


def test_fighters_fire_in_full_where_that_costs_them_no_charge():
    enemy = squad(6, "Slow gun", shoot=6, melee=5, wounds=3)
    field = Skirmish(squad(5, "Rifle, Axe", **FIGHTERS), enemy, gap=4, off=["charge-eligibility"])
    assert order(field, "firefight") == "fire"


@pytest.mark.parametrize(("armor", "deed"), [(0, "fire"), (5, "lie-down")])
def test_a_unit_lies_down_when_its_fire_would_do_little(armor, deed):
    assert order(Skirmish(squad(5, "Slow gun"), squad(2, armor=armor, points=40)), "shooting") == deed


def test_a_machine_gun_with_a_target_stands_still():
    field = Skirmish(squad(2, "Machine gun"), squad(8, "Axe"), gap=25)
    assert chosen(take_move(field.game, field.ours)).kind == "stay"


def test_a_defender_hurries_to_an_objective_that_is_about_to_fall():
    field = Skirmish(squad(2, "Axe"), squad(2, "Machine gun"), mission="assault")
    field.stand(field.ours, 19, 40)
    field.stand(field.theirs, 33, 44)
    field.state.active = 1
    stake_claims(field.game, 1)
    x, y = chosen(take_move(field.game, field.theirs)).value
    assert (x - 24) ** 2 + (y - 40) ** 2 <= 6**2


def test_an_attacker_snatches_an_unguarded_objective_though_his_army_is_at_the_other():
    field = Skirmish([squad(2, points=20), squad(points=400)], squad(2, "Axe", points=20), mission="assault")
    field.stand(field.ours, 47, 29)
    field.stand(field.state.units[1], 20, 30)
    field.stand(field.theirs, 23, 42)
    stake_claims(field.game, 0)
    x, y = chosen(take_move(field.game, field.ours)).value
    assert (x - 48) ** 2 + (y - 40) ** 2 <= 6.5**2


def test_a_defender_does_not_sally_out_at_an_enemy_who_must_come_to_him():
    field = Skirmish(squad(7), [squad(5, "Axe", **FIGHTERS), squad(2)], mission="assault")
    field.stand(field.ours, 20, 15)
    field.stand(field.theirs, 21, 31)
    field.stand(field.state.units[2], 23, 41)
    field.state.active, field.state.ground.claims[field.theirs.id] = 1, 0
    x, y = chosen(take_move(field.game, field.theirs)).value
    assert (x - 24) ** 2 + (y - 40) ** 2 <= 10**2


def test_an_attacker_who_is_too_late_for_the_objectives_stands_and_fires():
    field = Skirmish(squad(2), squad(8, "Axe", **FIGHTERS | {"armor": 0}), gap=9, mission="assault")
    field.state.turn = 10
    stake_claims(field.game, 0)
    assert chosen(take_move(field.game, field.ours)).kind == "stay"


@pytest.mark.slow(but="meeting-movement")
@pytest.mark.parametrize("name", [name for name, entry in ENTRIES.items() if not entry.rule.essential])
@pytest.mark.parametrize("mission", ["assault", "meeting"])
def test_a_game_plays_with_any_rule_switched(name, mission):
    is_on = ENTRIES[name].enabled
    switch = {"without_rules" if is_on else "with_rules": name}
    game = houserule.play("firefight", armies=["brutes", "colonists"], mission=mission, **switch)
    assert game.is_over
    assert (name in game.fired) != is_on

"""Widths, joining, and who has room to attack."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.casualties import destroy, remove
from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.fifth.shooting import shoot
from houserule.rules.hive.encounters import come_to
from tests.rules.fifth.skirmish import chances, gun, trooper, unit, vehicle
from tests.rules.hive.corridors import Delve, squad, tank

FOE = squad("Foe")
HERO = unit("Hero", trooper("independent-character", name="Hero", A=3, W=3), role="hq")


@pytest.mark.parametrize(
    ("model", "width"),
    [
        (trooper(), 1),
        (trooper("jump-infantry"), 1),
        *[(trooper(kind), 2) for kind in ("beast", "bike", "jetbike")],
        (trooper("monstrous-creature"), 3),
        (vehicle(AV=(10, 10, 10)), 3),
        (vehicle(AV=(10, 11, 10)), 4),
        (vehicle("walker", AV=(12, 12, 10)), 4),
        (vehicle(AV=(13, 11, 10)), 5),
    ],
)
def test_model_widths(model, width):
    game = Delve(unit("Us", model), FOE)
    assert game.hive.widest(game["Us"]) == width


@pytest.mark.parametrize(("kit", "width", "shots"), [((), 3, 3), ((), 6, 5), (("bike",), 5, 2)])
def test_the_width_is_the_most_that_can_shoot(kit, width, shots):
    game = Delve(squad("Us", 5, *kit), FOE).engage("Us", "Foe", width)
    game.run(shoot, "Us", "Foe", hit=[1] * shots)
    assert game.attacks("Us") == shots


def test_the_owner_says_who_shoots():
    ours = unit("Us", trooper(gun("Melta", S=8), name="Gunner"), [trooper(gun())] * 4)
    game = Delve(ours, FOE).engage("Us", "Foe", 2)
    game.run(shoot, "Us", "Foe", answers={"front-rank": "Trooper"}, hit=[1, 1])
    assert [event.weapon for event in game.events("attacked")] == ["Rifle"]


def test_with_no_engagement_rule_everyone_shoots():
    game = Delve(squad("Us", 9), FOE, off=["engagement"]).put(3, "Foe")
    game.come("Us", 3)
    game.run(shoot, "Us", "Foe", hit=[1] * 9)
    assert game.attacks("Us") == 9


def test_a_later_engagement_rolls_its_width_anew():
    game = Delve(squad("Us"), [FOE, squad("More")]).engage("Us", "Foe", 1)
    game.run(lambda battle: destroy(battle, "shooting", game["Foe"]))
    game.come("More", 3, width=[5])
    assert game.hive.lineup_at(3).width == 5


def test_armour_fourteen_fits_a_third_of_engagements():
    jammed = chances(
        lambda: Delve(tank("Us", AV=(14, 14, 14)), FOE).put(3, "Foe"),
        lambda game, ours: come_to(game.state.space, "location-roll", ours, 3, "moves to"),
        "Us",
        read=lambda game: game["Us"].models[0].immobilised,
    )
    assert jammed[False] == Fraction(1, 3)


def test_a_jammed_vehicle_loses_random_weapons_and_fires_the_rest():
    game = Delve(tank("Us", gun("A"), gun("B"), gun("C")), FOE)
    game.engage("Us", "Foe", 3, weapons_jammed=[2], which_weapon=[3, 1])
    game.run(shoot, "Us", "Foe", hit=[1])
    assert game["Us"].models[0].immobilised
    assert [event.weapon for event in game.events("attacked")] == ["B"]


def test_a_model_too_wide_to_join_does_not_move():
    game = Delve([squad("Us"), tank("Tank")], FOE).put(1, "Tank").engage("Us", "Foe", 3)
    game.move("Tank", location=[3])
    assert game.at("Tank") == 1
    assert "moved" not in game["Tank"].statuses


def test_nor_does_it_run_that_turn():
    game = Delve([squad("Us"), squad("Monster", 1, "monstrous-creature")], FOE, turn=2).put(1, "Monster")
    assert game.game.ask.instead_of_shooting(game["Monster"], ())
    game.engage("Us", "Foe", 2).move("Monster", location=[3])
    assert not game.game.ask.instead_of_shooting(game["Monster"], ())


def test_a_monster_caught_in_a_narrow_space_cannot_attack_and_must_leave():
    game = Delve(squad("Us", 1, "monstrous-creature"), FOE).engage("Us", "Foe", 2)
    assert (game.targets("Us"), charge_targets(game.game, game["Us"]), game.targets("Foe")) == ([], [], ["Us"])
    game.run(take_movement_phase, "Us", location=[6])
    assert game.at("Us") == 6


def test_it_defends_itself_and_stays_if_it_is_assaulted():
    game = Delve(squad("Us", 1, "monstrous-creature", A=4), FOE).engage("Us", "Foe", 2)
    game.run(charge, "Foe", "Us")
    game.run(fight, "Foe", melee_hit=[1] * 8)
    game.run(take_movement_phase, "Us")
    assert (game.attacks("Us"), game.attacks("Foe"), game.at("Us")) == (4, 4, 3)


def test_a_unit_behind_a_friend_waits_for_a_gap():
    game = Delve([squad("Us", 4), squad("Late")], FOE).engage("Us", "Foe", 4)
    game.come("Late", 3, joining=[3])
    assert (game.targets("Late"), charge_targets(game.game, game["Late"]), game.targets("Foe")) == ([], [], ["Us"])
    game.run(lambda battle: remove(battle, "shooting", game["Us"].models[:3]))
    game.run(shoot, "Late", "Foe", hit=[1] * 3)
    assert game.targets("Foe") == ["Us", "Late"]


@pytest.mark.parametrize("rolled", [4, 5, 6])
def test_a_flanker_gets_at_a_random_enemy_with_the_whole_width(rolled):
    game = Delve([squad("Us"), squad("Late")], [FOE, squad("Rear")]).engage("Us", ["Foe", "Rear"], 2)
    game.come("Late", 3, joining=[rolled], which_unit=[2])
    assert [game.targets(name) for name in ("Late", "Rear", "Foe", "Us")] == [["Rear"], ["Late"], ["Us"], ["Foe"]]
    game.run(shoot, "Late", "Rear", hit=[1, 1])


def test_a_squad_has_two_flanks_and_a_third_comer_queues():
    late = ["Left", "Right", "Third"]
    game = Delve([squad(name) for name in ("Us", *late)], FOE).engage("Us", "Foe", 2)
    for name in late:
        game.come(name, 3, joining=[4])
    assert game.targets("Foe") == ["Us", "Left", "Right"]


def test_those_who_were_there_choose_who_stands_in_front():
    game = Delve(squad("Us"), [FOE, squad("Guard")]).engage(
        "Us", ["Foe", "Guard"], 2, answers={"stand-in-front": "Guard"}
    )
    assert (game.last("stand-in-front").owner, game.targets("Us")) == (1, ["Guard"])


def test_only_the_front_ranks_fight_and_casualties_come_off_the_back():
    game = Delve(squad("Us", 10, I=5), squad("Foe", 10)).engage("Us", "Foe", 3)
    game.run(charge, "Us", "Foe")
    game.run(fight, "Us", melee_hit=[6, 6, 1, 1, 1, 1, 1, 1, 1], wound=[6, 6], morale=[1, 1])
    assert (game.attacks("Us"), game.attacks("Foe"), len(game["Foe"].models)) == (6, 3, 8)


def test_a_squad_attacked_from_two_ways_has_a_rank_for_each():
    game = Delve([squad("Us"), squad("Late")], squad("Foe", 10)).engage("Us", "Foe", 2)
    game.come("Late", 3, joining=[4])
    game.run(charge, "Us", "Foe")
    game.run(charge, "Late", "Foe")
    game.run(fight, "Us", melee_hit=[1] * 12)
    assert [game.attacks(name) for name in ("Us", "Late", "Foe")] == [4, 4, 4]


@pytest.mark.parametrize("models", [1, 2, 3])
def test_a_squad_too_few_for_two_ranks_may_turn_to_its_flank_within_the_width(models):
    game = Delve([squad("Us", 1), squad("Late")], squad("Foe", models)).engage("Us", "Foe", 2)
    game.come("Late", 3, joining=[4])
    game.run(charge, "Us", "Foe")
    game.run(charge, "Late", "Foe")

    def the_flank(decision):
        return next(at for at, option in enumerate(decision.options) if game["Late"] in [m.unit for m in option.value])

    game.run(fight, "Us", answers={"pair-off": the_flank}, melee_hit=[1] * (6 + models))
    assert sum(event.count for event in game.events("attacked") if event.target == game["Late"].id) == min(models, 2)


def test_the_assaulter_pairs_off_first_and_a_paired_model_strikes_its_opposite():
    game = Delve([unit("Us", trooper(name="Champion", A=2), [trooper()] * 4)], [FOE, HERO])
    game.state.join(game["Hero"], game["Foe"])
    game.engage("Us", "Foe", 2).run(charge, "Us", "Foe")

    def pick(decision):
        labels = [option.label for option in decision.options]
        return labels.index("Champion against Hero") if decision.owner == 0 else 0

    game.run(fight, "Us", answers={"pair-off": pick}, melee_hit=[1] * 9)
    assert [decision.owner for decision in game.asked if decision.topic == "pair-off"] == [0]
    struck = {game.state.units[event.target].name: event.count for event in game.events("attacked") if event.unit == 0}
    assert struck == {"Hero": 3, "Foe": 2}


@pytest.mark.parametrize(("answer", "dice", "location"), [("consolidate", {"location": [6]}, 6), ("decline", {}, 3)])
def test_consolidation_is_an_optional_location_roll(answer, dice, location):
    game = Delve(squad("Us", 1, I=5), squad("Foe", 1)).engage("Us", "Foe", 2)
    game.run(charge, "Us", "Foe")
    game.run(fight, "Us", answers={"consolidate": answer}, melee_hit=[6, 1], wound=[6], **dice)
    assert game.at("Us") == location


@pytest.mark.parametrize(("may_shift", "deepest"), [(True, 7), (False, 6)])
def test_hit_and_run_is_a_location_roll(may_shift, deepest):
    game = Delve(squad("Us", 5, "hit-and-run"), FOE, settings={"front-rank.may-shift": may_shift})
    game.engage("Us", "Foe", 2)
    game.run(charge, "Us", "Foe")
    answers = {"hit-and-run": "hit-and-run", "shift": "Location 7"}
    game.run(lambda battle: battle.ask.after_assault(None), answers=answers, hit_and_run=[1], location=[6])
    assert (game.at("Us"), game["Foe"].is_locked) == (deepest, False)


@pytest.mark.parametrize(("drills", "widths"), [(1, [4, 3]), (2, [4, 4])])
def test_a_drill_widens_one_engagement_before_anyone_is_jammed(drills, widths):
    switches = {"on": ["drills-and-barricades"], "settings": {"drills-and-barricades.drills": drills}}
    game = Delve([tank("Tank"), squad("Us")], [FOE, squad("More")], **switches)
    game.engage("Tank", "Foe", 3, answers={"drill": "drill"})
    game.engage("Us", "More", 3, location=5, answers={"drill": "drill"})
    assert [game.hive.lineup_at(location).width for location in (3, 5)] == widths
    assert not game["Tank"].models[0].immobilised

"""The shared round, and who moves and casts when."""

import pytest

from houserule.bots import new_bot
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth import turns
from houserule.rules.ninth.profiles import Psyker
from houserule.rules.sametime.ruleset import RULE_SET
from tests.rules.ninth.phase_play import asked, attackers, by_unit, has_charged, lone, phases, squad
from tests.rules.ninth.skirmish import Skirmish, rulebook, tank, trooper, unit

MOVE = phases("movement")


def lined_up(ours, theirs, rules="sametime"):
    game = Skirmish(rules, ours, theirs, terrain=[])
    for side, army in enumerate((ours, theirs)):
        for at, each in enumerate(army):
            game.place(each.name, 5, (3 + 5 * at, 41 - 5 * at)[side])
    return game


def whole_round(game):
    turn = game.state.turn
    while game.state.turn == turn:
        yield from turns.step(game)


def test_shared_round_is_one_turn_in_which_both_gain_a_point_and_score():
    game = Skirmish("sametime", lone("A", W=2), lone("X"), terrain=[]).place("A", 30, 6).place("X", 30, 38)
    game.state.turn = 2
    for player in game.state.players:
        player.points["primary"] = 0
    game.run(whole_round)
    assert [(each.command_points, each.points["primary"]) for each in game.state.players] == [(1, 5), (1, 5)]
    assert [event.side for event in game.game.events if hasattr(event, "turn") and hasattr(event, "side")] == [None]
    assert asked(game, "move") == ["A", "X"]


def test_shared_round_brings_reinforcements_after_all_moves_heaviest_first():
    game = Skirmish("sametime", [lone("A"), lone("B", W=5)], lone("X", W=9), terrain=[]).place("A", 30, 6)
    game.state.turn = 2
    for name in "BX":
        game[name].where, game[name].entry = "reserve", "deep-strike"
    game.run(whole_round, loose=True)
    acted = [game.state.units[each.unit].name for each in game.asked if each.topic in ("move", "arrive")]
    assert acted == ["A", "X", "B"]


@pytest.mark.parametrize(("fights", "roll_offs", "order"), [(1, [], "AX"), (2, [1, 6], "AXXA")])
def test_shared_round_has_one_fight_phase_or_a_second_in_which_nobody_has_charged(fights, roll_offs, order):
    rules = rulebook("sametime", settings={"shared-round.fight-phases": fights})
    game = has_charged(Skirmish(rules, lone("A", W=2), lone("X")), "A", "X")
    game.run(whole_round, hit=[1] * len(order), roll_off=roll_offs)
    assert "".join(attackers(game)) == order


def test_shared_round_switched_off_takes_the_whole_patch_with_it():
    rules = rulebook("sametime", off=["shared-round"])
    assert not any(rule in rules for rule in RULE_SET.rules)


@pytest.mark.slow(but="shared-round")
@pytest.mark.parametrize("seed", range(len(RULE_SET.rules)), ids=[rule.id for rule in RULE_SET.rules])
def test_a_game_goes_on_without_any_one_rule(seed):
    off = RULE_SET.rules[seed].id
    rules = rulebook("sametime", off=[off])
    system, qualities = rules.system, [word for each in rules.rule_sets for word in each.qualities]
    names = system.armies()
    armies = tuple(system.read_army(names[at % len(names)], qualities) for at in (seed, seed // len(names)))
    game = Game(rules, Setup(armies, seed, system.read_table(system.tables(rules)[0]))).begin()
    game.play([new_bot("standard", seed, side) for side in (0, 1)])
    assert game.state.is_over
    assert system.faults(game) == []
    assert off not in game.fired


def the_authors_example(rules):
    ours = [squad("Scouts", 10), squad("Boyz", 30), lone("Knight", W=24, Ld=9)]
    theirs = [squad("Veterans", 10, W=2, Ld=8), unit("Led", trooper(W=2, Ld=9), [trooper()] * 29)]
    game = lined_up(ours, theirs, rules)
    game.run(MOVE)
    return asked(game, "move")


def test_weight_order_check_the_authors_five_units():
    assert the_authors_example("sametime") == ["Led", "Boyz", "Knight", "Veterans", "Scouts"]


def test_weight_order_may_take_off_leadership():
    rules = rulebook("sametime", settings={"weight-order.weight": "wounds-minus-leadership"})
    assert the_authors_example(rules) == ["Boyz", "Led", "Knight", "Veterans", "Scouts"]


def test_weight_order_goes_by_the_wounds_that_are_left_as_each_phase_starts():
    game = lined_up([lone("A", W=9), lone("B", W=5)], [lone("X", W=3)])

    def hurt(decision):
        game["B"].models[0].wounds = 1
        return 0

    game.run(MOVE, answers={"move": hurt})
    game.state.tick += 1
    game.run(MOVE)
    assert "".join(asked(game, "move")) == "ABX" + "AXB"


def test_weight_order_switched_off_has_one_army_move_and_then_the_other():
    game = lined_up([lone("A")], [lone("X", W=9)], rulebook("sametime", off=["weight-order"]))
    game.run(MOVE)
    assert asked(game, "move") == ["A", "X"]


def test_weight_order_has_not_fired_with_nothing_to_order():
    game = lined_up([lone("A")], [])
    game.run(MOVE)
    assert "weight-order" not in game.game.fired


def test_weight_ties_in_one_army_are_its_owners_choice():
    game = lined_up([lone("A", W=2), lone("B", W=2)], [lone("X")])
    game.run(MOVE, answers={"next-unit": "B"})
    assert asked(game, "move") == ["B", "A", "X"]


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize(("dice", "sides"), [([2, 5], [0, 1, 0, 1, 0]), ([3, 3, 5, 2], [1, 0, 1, 0, 0])])
def test_weight_ties_alternate_from_the_loser_of_one_roll_off(active, dice, sides):
    game = lined_up([lone(name) for name in "ABC"], [lone(name) for name in "XY"])
    game.state.active = active
    game.run(MOVE, roll_off=dice)
    assert [game[name].side for name in asked(game, "move")] == sides


def test_weight_ties_are_rolled_for_afresh_at_each_weight():
    game = lined_up([lone("A", W=2), lone("B")], [lone("X", W=2), lone("Y")])
    game.run(MOVE, roll_off=[1, 6, 6, 1])
    assert "".join(asked(game, "move")) == "AXYB"


def convoy(rules="sametime", wounds=10, kit=()):
    ours = [unit("Truck", tank(*kit, W=wounds, capacity=10)), squad("Few", 2), squad("Many", 5)]
    game = Skirmish(rules, ours, lone("X", W=7), terrain=[]).place("Truck", 20, 10).place("X", 20, 40)
    for name in ("Few", "Many"):
        game.state.board(game[name], game["Truck"])
    return game


def goes(game):
    names = {"disembark": "{} gets out", "move": "{}"}
    return [names[each.topic].format(game.state.units[each.unit].name) for each in game.asked if each.topic in names]


def test_disembark_order_has_passengers_out_before_the_transport_moves_and_moving_at_their_own_weight():
    game = convoy()
    game.run(MOVE, answers={"disembark": "disembark"})
    assert goes(game) == ["Many gets out", "Few gets out", "Truck", "X", "Many", "Few"]


def test_disembark_order_asks_a_passenger_heavier_than_its_transport_at_its_own_weight():
    game = convoy(wounds=4)
    game.run(MOVE, answers={"disembark": "disembark"})
    assert goes(game) == ["X", "Many gets out", "Many", "Few gets out", "Truck", "Few"]


def test_disembark_order_asks_only_once_and_has_not_fired_if_all_stay():
    game = convoy()
    game.run(MOVE)
    assert goes(game) == ["Many gets out", "Few gets out", "Truck", "X"]
    assert "disembark-order" not in game.game.fired


def test_disembark_order_leaves_a_rule_for_getting_out_afterwards():
    game = convoy(kit=["exits-after-move"])
    answers = {"move": by_unit(game, Truck="move"), "disembark": lambda _: int(st.MOVED in game["Truck"].statuses)}
    game.run(MOVE, answers=answers)
    assert [game[name].where for name in ("Few", "Many")] == ["field", "field"]


def test_disembark_order_has_those_who_get_out_afterwards_do_so_heaviest_first():
    game = convoy(kit=["exits-after-move"])
    answers = {"move": by_unit(game, Truck="move"), "disembark": lambda _: int(st.MOVED in game["Truck"].statuses)}
    game.run(MOVE, answers=answers)
    assert goes(game)[2:5] == ["Truck", "Many gets out", "Few gets out"]


def test_weight_ties_cannot_be_dodged_by_naming_passengers_who_stayed_aboard():
    ours = [unit("Truck", tank(capacity=10)), squad("Riders", 2), lone("A", W=2)]
    game = Skirmish("sametime", ours, lone("X", W=2), terrain=[])
    game.place("Truck", 20, 10).place("A", 30, 10).place("X", 20, 40).state.board(game["Riders"], game["Truck"])
    game.run(MOVE, roll_off=[1, 6])
    assert asked(game, "move") == ["Truck", "A", "X"]


def test_disembark_order_switched_off_traps_those_whose_transport_moves_first():
    game = convoy(rulebook("sametime", off=["disembark-order"]))
    game.run(MOVE, answers={"move": by_unit(game, Truck="move"), "disembark": "disembark"})
    assert game["Many"].where == "aboard"


def seer(name, bonus=0):
    return lone(name, "PSYKER", W=9, psyker=Psyker(denials=0, bonus=bonus))


def casters(game, casts, answers=None, **dice):
    game.run(phases("psychic"), answers={"cast": "cast"} | (answers or {}), cast=[1, 2] * casts, **dice)
    return "".join(asked(game, "cast"))


def test_psychic_roll_off_gives_the_winner_one_power_and_is_made_again():
    game = Skirmish("sametime", [seer("A"), seer("B")], [seer("X"), seer("Y")])
    assert casters(game, 4, roll_off=[2, 5, 4, 4, 6, 1, 1, 2]) == "XAYB"


def test_psychic_roll_off_adds_the_named_psykers_bonus():
    def game():
        return Skirmish("sametime", [seer("A"), seer("B", bonus=1)], seer("X"))

    assert casters(game(), 3, roll_off=[3, 3, 1, 2]) == "BXA"
    assert casters(game(), 3, {"next-unit": "A"}, roll_off=[3, 3, 1, 2]) == "XAB"


def test_psychic_roll_off_adds_a_bonus_that_a_patch_gives(tmp_path):
    patch = tmp_path / "mine.toml"
    patch.write_text("base = 'ninth'\n[[rule]]\nid = 'adept'\nif = 'unit is named X'\ndo = '+2 to cast'")
    assert casters(Skirmish(f"sametime+{patch}", seer("A"), seer("X")), 2, roll_off=[4, 3], mortal_wounds=[1]) == "XA"


def test_psychic_roll_off_is_not_made_unless_both_sides_can_cast():
    assert casters(Skirmish("sametime", lone("A"), seer("X")), 1) == "X"
    game = Skirmish("sametime", seer("A"), seer("X"))
    game.state.mark(game["A"], st.FELL_BACK)
    assert casters(game, 1) == "X"


def test_psychic_roll_off_can_cost_the_loser_its_life_before_it_casts():
    game = Skirmish("sametime", lone("A", psyker=Psyker(denials=0)), seer("X"))
    game.run(phases("psychic"), answers={"cast": "cast"}, roll_off=[1, 2], cast=[3, 4], mortal_wounds=[1])
    assert asked(game, "cast") == ["X"]

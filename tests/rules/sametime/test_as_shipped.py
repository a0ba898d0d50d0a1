"""The rulings with no setting changed, and what they leave to the players."""

from houserule.odds.calculator import Calculator
from tests.rules.ninth.phase_play import attackers, has_charged, lone
from tests.rules.ninth.skirmish import Skirmish, gun, tank, trooper, unit
from tests.rules.sametime.test_order import whole_round
from tests.rules.sametime.test_volley import CANNON, DECLARE, FIRE, SHOOT


def test_shared_round_has_no_first_player():
    game = Skirmish("sametime", lone("A"), lone("X"))
    game.run(lambda battle: battle.ask.before_battle(None))
    assert game.state.first is None


def test_shared_round_has_one_fight_phase():
    game = has_charged(Skirmish("sametime", lone("A", W=2), lone("X")), "A", "X")
    game.run(whole_round, hit=[1, 1])
    assert attackers(game) == ["A", "X"]


def test_declared_fire_is_known_to_the_side_that_declared_it():
    game = Skirmish("sametime", lone("A", gun(), W=2), lone("X"))
    game.run(DECLARE, answers=FIRE)
    coming = [game.game.ask.fire_on_its_way(side, Calculator()) for side in (0, 1)]
    assert [[target.name for target in each] for each in coming] == [["X"], []]


def test_crowded_bail_out_offers_the_owner_the_models_of_every_unit_inside():
    riders = [unit(name, [trooper(name=name, base=2.5)] * size) for name, size in (("Few", 8), ("Many", 9))]
    game = Skirmish("sametime", lone("A", CANNON, W=30), [unit("Truck", tank(capacity=20)), *riders], terrain=[])
    game.place("A", 20, 5).place("Truck", 20, 20)
    for name in ("Few", "Many"):
        game.state.board(game[name], game["Truck"])
    game.run(SHOOT, answers={"shoot": "Truck"}, hit=[3], wound=[2], loose=True)
    choices = [(each.owner, {one.label for one in each.options}) for each in game.asked if each.topic == "casualties"]
    assert choices[:1] == [(1, {"Few", "Many"})]

"""Location rolls: moving, running, fleeing, and coming in from reserve."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.morale import fall_back, take_movement_phase
from houserule.rules.fifth.reserves import arrive
from houserule.rules.fifth.shooting import take_shooting_phase
from tests.rules.fifth.skirmish import chances, trooper, unit
from tests.rules.hive.corridors import Delve, squad, tank

FOE = squad("Foe")


def deepest(decision):
    return max(range(len(decision.options)), key=lambda index: decision.options[index].value)


def test_a_natural_five_in_turn_three_reaches_two_to_eight():
    game = Delve(squad("Us"), FOE, turn=3).put(12, "Us")
    game.move("Us", to=2, location=[5])
    assert game.offered() == [2, 3, 4, 5, 6, 7, 8]
    assert game.at("Us") == 2


def test_six_turns_with_no_bonus_span_one_to_twelve():
    game = Delve(squad("Us"), FOE, turn=6).put(1, "Us")
    game.move("Us", location=[6])
    assert game.offered() == list(range(1, 13))


@pytest.mark.parametrize(
    ("kit", "turn", "sixths"),
    [((), 3, 0), ((), 4, 1), ((), 5, 2), ((), 6, 3), ((), 7, 4), (("fleet",), 3, 1), (("fleet",), 6, 4)],
)
def test_the_chance_that_one_roll_reaches_ten(kit, turn, sixths):
    reached = chances(
        lambda: Delve(squad("Us", 5, *kit), FOE, turn=turn).put(1, "Us"),
        take_movement_phase,
        "Us",
        read=lambda game: game.at("Us") >= 10,
        answers={"move": "move", "shift": deepest},
    )
    assert reached.get(True, 0) == Fraction(sixths, 6)


def test_a_unit_must_roll_in_its_first_turn_and_counts_as_moving():
    game = Delve(squad("Us"), FOE)
    game["Us"].send("field")
    game.move("Us", location=[4])
    assert (game.at("Us"), game.kinds("move")) == (4, [])
    assert "moved" in game["Us"].statuses


@pytest.mark.parametrize(
    ("may_leave", "ours", "leaves"), [(False, squad("Us"), False), (True, squad("Us"), True), (False, tank("Us"), True)]
)
def test_who_may_leave_an_engagement(may_leave, ours, leaves):
    game = Delve(ours, FOE, settings={"location-roll.may-leave": may_leave}).engage("Us", "Foe", 6)
    game.run(take_movement_phase, "Us")
    assert ("move" in game.kinds("move")) == leaves


@pytest.mark.parametrize(
    ("ours", "most"),
    [
        (squad("Us"), 4),
        (squad("Us", 5, "jump-infantry"), 5),
        (squad("Us", 5, "jet-pack"), 4),
        (squad("Us", 5, "fleet", "bike"), 5),
        (squad("Us", 5, "scouts"), 4),
        (tank("Us"), 5),
    ],
)
def test_speed_is_worth_one_more_point(ours, most):
    game = Delve(ours, FOE).put(1, "Us")
    game.move("Us", location=[3])
    assert game.offered()[-1] == most


@pytest.mark.parametrize("kit", [("infiltrate",), ("scouts",), ("scouts", "fleet")])
def test_deploying_scouts_shift_one_more_and_reroll_an_enemy_location_once(kit):
    game = Delve(squad("Us", 5, *kit), FOE).put(5, "Foe")
    game["Us"].send("field")
    game.move("Us", to=5, location=[3, 4], width=[2])
    assert game.offered() == [2, 3, 4, 5, 6]
    assert game.at("Us") == 5


def test_the_enemy_has_the_last_word_on_a_slow_unit():
    game = Delve(squad("Us", 5, "slow-and-purposeful"), FOE).put(1, "Us")
    game.move("Us", to=4, answers={"mislead": "Location 5"}, location=[3])
    assert (game.last("mislead").owner, game.offered("mislead"), game.at("Us")) == (1, [3, 4, 5], 5)


@pytest.mark.parametrize(
    ("name", "off", "span"),
    [("Us", [], range(2, 9)), ("Foe", [], range(1, 10)), ("Foe", ["hive-reserves"], range(2, 9))],
)
def test_the_defenders_reserves_shift_one_more(name, off, span):
    game = Delve(squad("Us"), FOE, turn=3, off=off)
    game[name].send("reserve")
    game.run(arrive, name, location=[5])
    assert game.offered() == list(span)
    assert (game[name].where, game.at(name)) == ("field", 5)
    assert ("hive-reserves" in game.game.fired) == (not off)


def striking():
    game = Delve(squad("Us", 5, "deep-strike"), FOE, turn=2)
    game["Us"].send("reserve")
    game["Us"].entry = "deep-strike"
    return game


def reroll(decision):
    return len(decision.options) - 1


def test_a_deep_striker_may_reroll_and_cannot_then_charge():
    game = striking()
    game.run(arrive, "Us", answers={"shift": reroll}, location=[1, 6])
    assert game.at("Us") == 8
    assert "cannot-charge" in game["Us"].statuses
    assert [event.rule for event in game.events("deep-struck")] == ["hive-deep-strike"]


@pytest.mark.parametrize(("off", "may"), [([], True), (["hive-deep-strike"], False)])
def test_a_unit_may_be_kept_back_to_deep_strike(off, may):
    game = Delve(squad("Us", 5, "deep-strike"), FOE, off=off)
    assert ("deep-strike" in [way.kind for way in game.game.ask.ways_to_deploy(game["Us"], ())]) == may


@pytest.mark.slow
def test_a_reroll_is_a_mishap_one_time_in_six():
    safely = chances(
        striking, arrive, "Us", read=lambda game: game.events("deep-struck")[0].safely, answers={"shift": reroll}
    )
    assert safely[False] == Fraction(1, 6)


@pytest.mark.parametrize(("mishap", "where"), [(2, "gone"), (3, "field"), (4, "field"), (5, "reserve")])
def test_the_mishap_table(mishap, where):
    game = striking()
    game.run(arrive, "Us", answers={"shift": reroll}, location=[4, 4], mishap=[mishap])
    assert game["Us"].where == where
    if where == "field":
        assert (game.last("misplace").owner, game.offered("misplace")) == (1, list(range(1, 9)))


def test_a_run_is_another_location_roll():
    game = Delve(squad("Us"), FOE, turn=2).put(1, "Us")
    game.run(take_shooting_phase, "Us", answers={"shoot": "run", "shift": "Location 7"}, location=[5])
    assert game.at("Us") == 7
    assert not game.game.ask.may_charge(game["Us"], True)
    assert "hive-run" in game.game.fired


def test_nobody_runs_without_the_hives_own_run():
    game = Delve(squad("Us"), FOE, turn=2, off=["hive-run"]).put(1, "Us")
    assert game.game.ask.instead_of_shooting(game["Us"], ()) == ()


def test_nobody_runs_in_the_opening_turn_or_out_of_an_engagement():
    for game in (Delve(squad("Us"), FOE).put(1, "Us"), Delve(squad("Us"), FOE, turn=2).engage("Us", "Foe", 3)):
        assert game.game.ask.instead_of_shooting(game["Us"], ()) == ()


@pytest.mark.parametrize(("to", "where"), [(5, "field"), (6, "gone")])
def test_a_broken_unit_is_lost_unless_somebody_is_there(to, where):
    game = Delve([squad("Us"), squad("Friends")], FOE).put(5, "Friends").engage("Us", "Foe", 3, location=4)
    game.run(fall_back, "Us", answers={"shift": f"Location {to}"}, location=[5])
    assert game.offered() == [5, 6]
    assert game["Us"].where == where


def test_flight_with_no_shift_takes_the_die_as_it_falls():
    game = Delve([squad("Us", 5, "fleet"), squad("Friends")], FOE, settings={"hive-flight.may-shift": False})
    game.put(5, "Friends").engage("Us", "Foe", 3).run(fall_back, "Us", location=[4])
    assert game["Us"].where == "gone"


@pytest.mark.parametrize("rules", ["hive", "biomorph+hive", "hive+biomorph"])
def test_a_unit_rallies_only_outside_an_engagement_and_may_then_move(rules):
    game = Delve([squad("Us"), squad("Friends")], FOE, rules=rules).put(5, "Friends").engage("Us", "Foe", 3)
    game["Us"].statuses.grant("falling-back", 99)
    game.move("Us", location=[5])
    assert "falling-back" in game["Us"].statuses
    game.move("Us", location=[2], **({"regroup": [1, 2]} if rules == "hive" else {}))
    assert "falling-back" not in game["Us"].statuses
    assert game.at("Us") == 2


def test_a_fast_unit_that_has_just_rallied_keeps_its_extra_point():
    game = Delve(squad("Us", 5, "jump-infantry"), FOE).put(1, "Us")
    game["Us"].statuses.grant("falling-back", 99)
    game.move("Us", regroup=[1, 2], location=[4])
    assert game.offered() == [2, 3, 4, 5, 6]


def test_a_character_joins_a_unit_at_its_location_only_by_choice():
    game = (
        Delve([unit("Hero", trooper("independent-character"), role="hq"), squad("Us")], FOE).put(2, "Us").put(1, "Hero")
    )
    game.move("Hero", location=[2])
    assert not game["Us"].characters
    game.move("Hero", answers={"move": "join"})
    assert game["Us"].characters == [game["Hero"]]


def test_an_evasive_attacker_keeps_clear_while_it_can():
    game = Delve(squad("Us"), FOE, on=["evasive-attacker"]).put(1, "Us").put(4, "Foe")
    game.move("Us", location=[4])
    assert game.offered() == [3, 5]

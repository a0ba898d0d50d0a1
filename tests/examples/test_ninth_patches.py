"""The patches of `ninth` in examples/, each alone and on top of `sametime`."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from houserule.bots import new_bot
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.rules.ninth.charges import charge, consider_charge
from houserule.rules.ninth.fights import fight_together
from houserule.rules.ninth.subjects import Bout
from houserule.rules.ninth.tabletop.movement import take_movement_phase
from tests.rules.ninth.phase_play import attackers, engage, lone, phases, squad
from tests.rules.ninth.skirmish import Skirmish, blade, chances, gun, tank, trooper, unit

EXAMPLES = Path(__file__).parents[2] / "examples"
STANDARD = new_bot("standard", 0, 0).decide
AT_THE_FIRST = {"shoot": "shoot"}


@pytest.fixture(params=["ninth", "sametime"])
def base(request):
    return request.param


def patch(base, name):
    return f"{base}+{EXAMPLES / name}.toml"


def shooting(base):
    return phases("shooting", "volley") if base == "sametime" else phases("shooting")


def fight(game, fighter):
    game.state.agenda.phase = "fight"
    return fight_together(game, [Bout(fighter)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("fierce-charges", "fierce-charge"),
        ("last-gasp", "last-gasp"),
        ("death-world", "hazards"),
        ("undying", "get-back-up"),
        ("focused-fire", "focused-fire"),
    ],
)
def test_it_plays_a_whole_game_and_fires(base, name, rule):
    programme = draw_up(Terms((ArmPlan(patch(base, name)),), seed=1))
    seeds = Schedule(programme.rota, lambda pairing, _: [(pairing, ("standard", "standard"))], 1, 3)
    # An optional rule need not be worth its price in every battle.
    games = (programme.steward.play(fixture) for [fixture] in seeds)
    game = next((each for each in games if each.fired.get(rule)), None)
    assert game
    assert game.rules.system.faults(game) == []


# Fierce charges


def test_a_nine_inch_charge_succeeds_as_often_as_the_best_two_of_three_dice_make_nine(base):
    def make():
        return Skirmish(patch(base, "fierce-charges"), lone("Ours"), lone("Theirs"), range=10)

    odds = chances(
        make, lambda game, us, them: charge(game, us, [them]), "Ours", "Theirs", read=lambda s: bool(s["Ours"].foes)
    )
    made = sum(sum(sorted(dice)[1:]) >= 9 for dice in product(range(1, 7), repeat=3))
    assert odds[True] == Fraction(made, 216) == Fraction(113, 216)


def test_the_bot_tries_a_long_charge_that_it_would_not_on_two_dice(base):
    def tries(rules):
        prey = unit("Theirs", [trooper(WS=7)] * 10, points=30)
        game = Skirmish(rules, lone("Ours", blade(), A=3), prey, range=12)
        game.run(consider_charge, "Ours", answers={"charge": STANDARD}, loose=True)
        return bool(game.rolled("charge"))

    assert (tries(base), tries(patch(base, "fierce-charges"))) == (False, True)


# Last gasp


def test_of_two_models_slain_in_melee_the_one_that_rolls_a_six_strikes_back(base):
    game = Skirmish(patch(base, "last-gasp"), lone("Ours", A=2), squad("Theirs", 2))
    engage(game, "Ours", "Theirs")
    game.run(fight, "Ours", hit=[3, 3, 3], wound=[4, 4, 4], **{"last-gasp-test": [5, 6]})
    assert attackers(game) == ["Ours", "Theirs"]
    assert game["Ours"].where == game["Theirs"].where == "gone"


def test_a_model_that_is_shot_does_not_strike_back(base):
    game = Skirmish(patch(base, "last-gasp"), lone("Ours", gun()), squad("Theirs", 2))
    game.run(shooting(base), answers=AT_THE_FIRST, hit=[3], wound=[4], loose=True)
    assert len(game["Theirs"].models) == 1
    assert "last-gasp" not in game.game.fired


def test_the_bot_does_not_charge_cheap_models_whose_dying_blows_would_cost_it_more(base):
    def charges(rules):
        killer = unit("Ours", trooper(blade(S=10), WS=2, A=30, W=10, Sv=2), points=300)
        game = Skirmish(rules, killer, unit("Theirs", [trooper(blade(S=8), A=1)] * 10, points=17), range=2)
        game.run(consider_charge, "Ours", answers={"charge": STANDARD}, loose=True)
        return bool(game.rolled("charge"))

    assert (charges(base), charges(patch(base, "last-gasp"))) == (True, False)


# Death world


def new_turn(game):
    game.begin_turn("turns", 0)
    yield from game.react()


def death_world(base, **stated):
    return Skirmish(patch(base, "death-world"), squad("Ours", 3, gun()), squad("Theirs", 3), **stated)


def test_fog_comes_on_six_to_eight_and_stops_long_shots_until_the_next_turn(base):
    game = death_world(base, range=20)
    game.run(new_turn, **{"hazards-table": [1, 2, 4]})
    game.run(shooting(base), answers=AT_THE_FIRST, loose=True)
    assert (attackers(game), game.game.fired["fog"]) == ([], 1)
    game.run(new_turn, **{"hazards-table": [3, 3, 4]})
    game.run(shooting(base), answers=AT_THE_FIRST, loose=True)
    assert attackers(game) == ["Ours"]


def test_the_ground_opens_under_one_unit_on_three_to_five(base):
    game = death_world(base)
    game.run(new_turn, **{"hazards-table": [1, 1, 2], "hazards-pick": [2], "hazards-amount": [2]})
    assert (len(game["Ours"].models), len(game["Theirs"].models)) == (3, 1)


def test_acid_rain_hits_each_unit_in_the_open(base):
    game = death_world(base)
    game.run(new_turn, wound=[4, 3, 4], **{"hazards-table": [6, 6, 5], "hazards-amount": [1, 2]})
    assert (len(game["Ours"].models), len(game["Theirs"].models)) == (2, 2)


def test_in_fog_the_bot_gives_up_its_heavy_weapons_aim_to_get_within_eighteen_inches(base):
    def gap_after(dice):
        gunner = lone("Ours", gun(type="heavy", range=36, shots=6, S=8))
        game = Skirmish(patch(base, "death-world"), gunner, unit("Theirs", tank(M=0, WS=7), points=900), [])
        game.place("Ours", 30, 6).place("Theirs", 30, 30)
        game.run(new_turn, **{"hazards-table": dice})
        game.run(take_movement_phase, "Ours", answers={"move": STANDARD}, loose=True)
        return game.table.gap(game["Ours"].ids, game["Theirs"].ids)

    assert gap_after([3, 3, 4]) == pytest.approx(21.5)
    assert gap_after([1, 2, 4]) <= 18


# Undying


def test_a_third_of_the_slain_return(base):
    def make():
        return Skirmish(patch(base, "undying"), lone("Ours", gun()), squad("Theirs", 2))

    odds = chances(make, shooting(base), read=lambda s: len(s["Theirs"].models), answers=AT_THE_FIRST)
    assert odds[1] == Fraction(2, 3) * Fraction(1, 2) * Fraction(2, 3)


def test_a_model_returns_to_the_table_in_coherency_and_is_no_loss_for_morale(base):
    game = Skirmish(patch(base, "undying"), lone("Ours", gun(shots=3)), squad("Theirs", 8), [])
    game.place("Ours", 30, 10).place("Theirs", 26, 25, step=(1.2, 0))
    game.run(
        shooting(base), answers=AT_THE_FIRST, hit=[3] * 3, wound=[4] * 3, loose=True, **{"get-back-up-test": [5, 4, 6]}
    )
    theirs = game["Theirs"]
    assert (len(theirs.models), theirs.losses) == (7, 1)
    assert game.state.space.is_coherent(theirs)
    assert game.state.space.faults() == []


def test_models_that_flee_do_not_return(base):
    game = Skirmish(patch(base, "undying"), lone("Ours"), squad("Theirs", 3))
    game["Theirs"].losses = 5
    game.run(phases("morale"), morale=[6], attrition=[6, 6])
    assert len(game["Theirs"].models) == 2


def test_the_bot_shoots_beasts_that_stay_dead_before_slightly_dearer_infantry(base):
    def target(rules):
        theirs = [unit("Men", [trooper()] * 10, points=110), unit("Hounds", [trooper("BEAST")] * 10, points=100)]
        game = Skirmish(rules, lone("Ours", gun(shots=6)), theirs)
        game.run(shooting(base), answers={"shoot": STANDARD}, loose=True)
        return game.state.units[game.events("attacked")[0].target].name

    assert (target(base), target(patch(base, "undying"))) == ("Men", "Hounds")


# Focused fire


def volley(base, shots, strength=4, cp=3, answer=STANDARD):
    ours = [unit(name, trooper(gun(shots=shots, S=strength)), points=250) for name in ("Ours", "More")]
    game = Skirmish(patch(base, "focused-fire"), ours, unit("Theirs", tank(W=100), points=1000), cp=cp)
    game.run(shooting(base), answers=AT_THE_FIRST | {"focused-fire": answer}, loose=True)
    return [roll.needs for roll in game.rolled("wound")], game.state.players[0].command_points


def test_the_bot_pays_for_a_big_volley_and_only_once_in_the_phase(base):
    assert volley(base, 40) == ([4, 5], 2)


def test_the_bot_keeps_its_point_for_a_small_volley_or_one_that_already_wounds_on_twos(base):
    assert volley(base, 4)[1] == 3
    assert volley(base, 40, strength=14) == ([2, 2], 3)


def test_it_cannot_be_used_with_no_command_points(base):
    assert volley(base, 40, cp=0, answer="focused-fire") == ([5, 5], 0)

import pytest

from houserule.bots import new_bot
from houserule.patches.written import tokens
from houserule.patches.written.wording import Words
from houserule.rules.ninth.shooting import shoot
from tests.patches.written.patching import duel, one_rule, patched
from tests.rules.ninth.phase_play import phases
from tests.rules.ninth.skirmish import Skirmish, gun, trooper, unit

FIRE = {"shoot": "shoot"}


def volley(game, name="Guards", answers=FIRE, **dice):
    def fire_and_react(battle, firers):
        yield from shoot(battle, firers)
        yield from battle.react()

    game.run(fire_and_react, name, answers=answers, **dice)


def sizes(game):
    return len(game["Guards"].models), len(game["Raiders"].models)


@pytest.mark.parametrize(("dice", "guards"), [("failure", 2), ("success", 3), ("natural 1", 4), ("6", 5)])
def test_a_rule_acts_for_each_die_of_a_roll(dice, guards):
    game = duel(one_rule(when="after hit rolls", for_each=dice, do="attacker takes 1 mortal wound"))
    volley(game, hit=[1, 2, 2, 3, 5], wound=[1, 1])
    assert sizes(game) == (guards, 5)


def test_a_slain_model_has_its_test_and_what_follows():
    game = duel(one_rule(when="a model is slain", test="5+", pass_="model returns", fail="attacker scores 2 points"))
    volley(game, hit=[6, 6, 6, 1, 1], wound=[6, 6, 6], mine_test=[5, 4, 6])
    assert sizes(game) == (5, 4)
    assert sum(game.state.players[0].points.values()) == 2


def test_a_rule_is_not_set_off_by_its_own_doing_but_another_is():
    rules = patched("""
        [counters]
        toll = { per = "game" }
        [[rule]]
        id = "spite"
        when = "model slain"
        do = "unit takes 1 mortal wound"
        [[rule]]
        id = "bell"
        when = "model slain"
        do = "toll +1"
    """)
    volley(game := duel(rules), hit=[6, 1, 1, 1, 1], wound=[6])
    assert sizes(game) == (5, 3)
    assert game.events("announced")[-1].words == "Now: toll 2"


@pytest.mark.parametrize(
    ("test", "faces", "passes"),
    [
        ("2D6 8+", [4, 4], True),
        ("8+ on 2D6", [3, 4], False),
        ("Ld", [3, 4], True),
        ("Leadership test", [4, 4], False),
        ("D6 < unit models", [5], False),
        ("D6 <= unit models", [5], True),
    ],
)
def test_a_failed_test_can_call_an_attack_off(test, faces, passes):
    game = duel(one_rule(when="unit shoots", test=test, fail="call it off"))
    volley(game, mine_test=faces, **({"hit": [1] * 5} if passes else {}))
    assert bool(game.rolled("hit")) == passes


@pytest.mark.parametrize(("faces", "left"), [([1, 1], (3, 3)), ([2, 3], (5, 5)), ([6, 6], (4, 5))])
def test_a_table_has_rows_and_gaps_and_further_tests(faces, left):
    rules = patched("""
        [[rule]]
        id = "storm"
        when = "start of the shooting phase"
        roll = "2D6"
        [rule.table]
        "3 or less" = "each unit takes 2 mortal wounds"
        "10+" = { for-each = "unit", if = "unit is active", test = "4+", fail = "unit takes 1 mortal wound" }
    """)
    game = duel(rules)
    game.run(phases("shooting"), storm_table=faces, **({"storm_test": [3]} if sum(faces) > 9 else {}))
    assert sizes(game) == left


@pytest.mark.parametrize(
    ("when", "left"),
    [
        ("end of shooting phase", (4, 4)),
        ("end of own shooting phase", (4, 5)),
        ("end of the enemy's shooting phase", (5, 4)),
        ("end of fight phase", (5, 5)),
    ],
)
def test_a_time_is_for_each_unit_whose_it_is(when, left):
    game = duel(one_rule(when=when, do="unit takes 1 mortal wound"))
    game.run(phases("shooting"))
    assert sizes(game) == left


def test_the_nearest_and_a_random_unit_are_one_each():
    theirs = [unit(name, [trooper()] * 2) for name in ("Near", "Far")]
    rules = one_rule(
        when="end of own shooting phase",
        do=["the nearest enemy takes 1 mortal wound", "a random enemy takes 2 mortal wounds"],
    )
    game = Skirmish(rules, unit("Guards", trooper()), theirs, terrain=[])
    game.place("Guards", 10, 10).place("Far", 10, 30).place("Near", 10, 20)
    game.run(phases("shooting"), mine_pick=[2])
    assert (len(game["Near"].models), len(game["Far"].models)) == (1, 0)


def test_a_counter_for_each_weapon_runs_out():
    rules = patched("""
        [counters]
        ammo = { start = 2, per = "weapon" }
        [[rule]]
        id = "spend"
        when = "weapon fires"
        do = "weapon ammo -1"
        [[rule]]
        id = "empty"
        if = "weapon ammo = 0"
        do = "forbid shooting"
    """)
    game = duel(rules)
    for name, fires in (("Guards", True), ("Guards", True), ("Guards", False), ("Raiders", True)):
        volley(game, name, answers={"shoot": lambda decision: 1}, **({"hit": [1] * 5} if fires else {}))
    assert len(game.rolled("hit")) == 3


@pytest.mark.parametrize(
    ("span", "lasts"),
    [("phase", 1), ("turn", 2), ("round", 3), ("next-turn", 4), ("game", 5)],
)
def test_a_status_lasts_its_time(span, lasts):
    game = duel(rules := one_rule(do="+1 to hit"))
    words, state, held = Words(rules.rule_sets), game.state, []
    state.agenda.phase = "shooting"
    tokens.give(words, game.game, 0, 0, "inspired", span)
    for state.turn, state.active, state.agenda.phase in (
        (1, 0, "shooting"),
        (1, 0, "fight"),
        (1, 1, "shooting"),
        (2, 0, "shooting"),
        (2, 1, "command"),
    ):
        held.append(tokens.holds(words, game.game, 0, "inspired"))
    assert held == [True] * lasts + [False] * (5 - lasts)


def test_a_limit_holds_until_its_time_is_up():
    game = duel(one_rule(when="unit shoots", limit="twice per round", do="target takes 1 mortal wound"))
    for game.state.turn in (1, 1, 1, 2):
        volley(game, hit=[1] * 5)
    assert sizes(game) == (5, 2)


STRATAGEM = {"when": "unit shoots", "cost": "1 CP", "do": "+1 to wound rolls"}


def test_an_optional_rule_is_paid_for_once_a_phase_and_lasts_the_phase():
    game = duel(one_rule(**STRATAGEM), cp=3)
    answers = {"shoot": "shoot", "mine": "mine"}
    for game.state.agenda.phase, uses in (("shooting", True), ("shooting", True), ("charge", False)):
        volley(game, answers=answers if uses else FIRE, hit=[3, 3, 3, 3, 3], wound=[1] * 5)
    assert [event.needs for event in game.rolled("wound")] == [3, 3, 4]
    assert game.state.players[0].command_points == 2


def test_a_rule_that_cannot_be_paid_for_is_not_offered():
    volley(game := duel(one_rule(**STRATAGEM), cp=0), hit=[1] * 5)
    assert "mine" not in [decision.topic for decision in game.asked]


@pytest.mark.parametrize(
    ("effect", "uses"),
    [
        ("+1 to wound rolls", True),
        ("-1 to wound rolls", False),
        ("+1 to charge rolls", False),
        ("target takes 1 mortal wound", True),
        ("unit takes 1 mortal wound", False),
    ],
)
def test_a_bot_uses_an_optional_rule_only_if_it_helps(effect, uses):
    game = duel(one_rule(**STRATAGEM | {"do": effect}), gun(), cp=3)
    volley(game, answers={"shoot": "shoot", "mine": new_bot("standard", 0, 0).decide}, loose=True)
    assert (game.state.players[0].command_points == 2) == uses

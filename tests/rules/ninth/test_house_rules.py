"""Common house rules and abilities, written in TOML, do to 9th edition what they say."""

from fractions import Fraction as F
from pathlib import Path

import pytest

from houserule.bots import new_bot
from houserule.engine.amounts import Amount
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.patches import find_rules
from houserule.rules.ninth import lists
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.charges import charge, charge_targets
from houserule.rules.ninth.fights import fight_together
from houserule.rules.ninth.profiles import BARE_HANDS
from houserule.rules.ninth.subjects import Bout, Shot
from houserule.rules.ninth.tabletop.movement import take_movement_phase
from houserule.rules.ninth.traits import DENSE, LIGHT
from tests.rules.ninth.drill import whole_turn
from tests.rules.ninth.phase_play import attackers, engage, has_charged, lone, phases, squad
from tests.rules.ninth.skirmish import Skirmish, chances, gun, tank, trooper, unit

STANDARD = new_bot("standard", 0, 0).decide


@pytest.fixture(params=["ninth", "sametime"])
def ruled(request, tmp_path):
    """Makes a skirmish under a patch. Each rule is given as its lines, parted by semicolons."""

    def make(rules, ours, theirs, terrain=None, top="", **stated):
        path = tmp_path / "mine.toml"
        each = [rules] if isinstance(rules, str) else rules
        body = "".join(f"[[rule]]\nid = 'r{at}'\n{text.replace('; ', chr(10))}\n" for at, text in enumerate(each))
        path.write_text(f"base = 'ninth'\n{top}\n{body}")
        return Skirmish(find_rules(f"{request.param}+{path}"), ours, theirs, terrain, **stated)

    return make


def shooting(game):
    return phases("shooting", *["volley"] * ("declared-fire" in game.rules.entries))(game)


def shoot(game, **dice):
    """Gives the shots fired."""
    before = len(game.events("attacked"))
    game.run(shooting, answers={"shoot": "shoot"}, loose=True, **dice)
    return sum(event.count for event in game.events("attacked")[before:] if not event.automatic)


def needs(game, roll):
    return [each.needs for each in game.rolled(roll)]


def fight(game, fighter):
    return fight_together(game, [Bout(fighter)])


def bot_moves(game, name="Ours"):
    game.run(take_movement_phase, name, answers={"move": STANDARD}, loose=True)
    return [event.how for event in game.events("moved")]


def target_dummy(**stats):
    return unit("Theirs", tank(M=0, WS=7, T=4, **({"W": 100} | stats)), points=3000)


THIRD_SHOT = "if = ['weapon is rapid-fire', 'attacker is stationary', 'range <= 12']; do = 'shots +1'"
BOLTER = gun(type="rapid-fire")


@pytest.mark.parametrize(("moved", "gap", "shots"), [(False, 12, 3), (True, 12, 2), (False, 13, 1)])
def test_a_third_shot_for_standing_still(ruled, moved, gap, shots):
    game = ruled(THIRD_SHOT, squad("Ours", 5, BOLTER), target_dummy(), range=gap)
    game.state.mark(game["Ours"], *[st.MOVED] * moved)
    assert shoot(game) == 5 * shots


def test_range_is_measured_from_each_firer(ruled):
    game = ruled("if = 'range <= 9'; do = '+1 to hit rolls'", squad("Ours", 3, gun()), lone("Theirs", W=9), [])
    game.place("Ours", 30, 9, step=(0, 1.5)).place("Theirs", 30, 20)
    shoot(game)
    assert sorted((roll.needs, roll.count) for roll in game.rolled("hit")) == [(2, 2), (3, 1)]


COVER = "if = 'target is in cover'; do = ['-1 to hit rolls', 'forbid cover-saves']"


@pytest.mark.parametrize(("traits", "to_hit"), [(LIGHT, 4), (0, 3)])
def test_cover_as_minus_one_to_hit(ruled, traits, to_hit):
    game = ruled(COVER, lone("Ours", gun()), lone("Theirs", Sv=4), traits=traits)
    shoot(game, hit=[6], wound=[6])
    assert (needs(game, "hit"), needs(game, "save")) == ([to_hit], [4])


@pytest.mark.parametrize(("turn", "gap", "shots"), [(1, 25, 0), (1, 24, 1), (2, 25, 1)])
def test_no_long_shots_in_the_first_round(ruled, turn, gap, shots):
    dawn = "if = ['turn = 1', 'range > 24']; do = 'forbid shooting'"
    game = ruled(dawn, lone("Ours", gun(range=48)), target_dummy(), range=gap)
    game.state.turn = turn
    assert shoot(game) == shots
    assert ("r0" in game.game.fired) == (not shots)


def test_a_fixed_advance_rolls_no_die_and_the_bot_counts_on_all_of_it(ruled):
    game = ruled("do = 'advance rolls are 6'", lone("Ours", A=5), target_dummy(), [])
    game.place("Ours", 30, 2).place("Theirs", 30, 40)
    assert bot_moves(game) == ["advances"]
    assert game.events("moved")[0].inches == pytest.approx(12, abs=0.05)
    assert not any(roll.faces for roll in game.rolled("advance"))


INTO_MELEE = [
    "do = 'permit shooting-into-melee'",
    "when = 'unit shoots'; if = 'target is engaged'; test = 'Ld'; fail = 'call it off'",
    "when = 'after hit rolls'; if = ['shooting', 'target is engaged']; for-each = 'failure'; "
    "do = 'a random foe of the target takes 1 hit from the weapon'",
]


def melee(ruled):
    game = ruled(INTO_MELEE, [lone("Ours", gun(shots=3)), squad("Friends", 5)], squad("Theirs", 5))
    return engage(game, "Friends", "Theirs")


def test_shots_into_melee_need_a_test_and_the_misses_hit_friends(ruled):
    assert shoot(melee(ruled), **{"r1-test": [4, 4]}) == 0
    game = melee(ruled)
    assert shoot(game, hit=[1, 2, 3], wound=[4, 4, 4], **{"r1-test": [3, 4]}) == 3
    assert (len(game["Friends"].models), len(game["Theirs"].models)) == (3, 4)


@pytest.mark.parametrize(("friends_cost", "fires"), [(10, True), (500, False)])
def test_the_bot_shoots_into_melee_only_past_cheap_friends(ruled, friends_cost, fires):
    ours = [lone("Ours", gun(shots=3)), unit("Friends", [trooper()] * 5, points=friends_cost)]
    game = engage(ruled(INTO_MELEE, ours, squad("Theirs", 5)), "Friends", "Theirs")
    game.run(shooting, answers={"shoot": STANDARD}, loose=True)
    assert bool(game.rolled("r1-test")) == fires


def test_three_shots_a_game(ruled):
    rules = [
        "when = 'weapon fires'; if = 'weapon is heavy'; do = 'weapon ammo -1'",
        "if = ['weapon is heavy', 'weapon ammo = 0']; do = 'forbid shooting'",
    ]
    ours = lone("Ours", gun("Cannon", type="heavy", shots=10), gun())
    game = ruled(rules, ours, target_dummy(), top="[counters]\nammo = { start = 3, per = 'weapon' }")
    assert [shoot(game) for _ in range(4)] == [11, 11, 11, 1]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["a character friend", "a friend named Captain", "a keyword captain friend"])
@pytest.mark.parametrize(("gap", "hits"), [(6, F(2, 3) + F(1, 6) * F(2, 3)), (7, F(2, 3))])
def test_an_aura_of_rerolls(ruled, source, gap, hits):
    aura = f"if = ['unit has keyword core', 'unit is within 6 of {source}']; do = 're-roll 1s to hit'"
    ours = [lone("Ours", gun(), "CORE"), lone("Captain", "CHARACTER", "CAPTAIN")]
    odds = chances(
        lambda: ruled(aura, ours, lone("Theirs", W=3), between_friends=gap),
        shooting,
        read=lambda game: bool(game.rolled("wound")),
        answers={"shoot": "shoot"},
    )
    assert odds[True] == hits


@pytest.mark.parametrize(("charged", "attacks"), [(True, 6), (False, 3)])
def test_one_more_attack_on_the_charge(ruled, charged, attacks):
    game = ruled("if = 'unit has charged'; do = '+1 attack'", squad("Ours", 3), target_dummy())
    (has_charged if charged else engage)(game, "Ours", "Theirs")
    game.run(fight, "Ours", loose=True)
    assert game.events("attacked")[0].count == attacks


def test_ignoring_cover(ruled):
    game = ruled(
        "units = 'Ours'; do = 'permit ignoring-cover'", lone("Ours", gun()), lone("Theirs", Sv=4), traits=LIGHT | DENSE
    )
    shoot(game, hit=[6], wound=[6])
    assert (needs(game, "hit"), needs(game, "save")) == ([3], [4])


@pytest.mark.parametrize("effect", ["damage-taken -1", "damage -1 against the unit"])
@pytest.mark.parametrize(("damage", "dice", "lost"), [(3, [], 2), (1, [], 1), ("D6", [1], 1), ("D6", [5], 4)])
def test_one_less_damage_but_at_least_one(ruled, effect, damage, dice, lost):
    game = ruled(f"units = 'Theirs'; do = '{effect}'", lone("Ours", gun(D=damage)), target_dummy())
    shoot(game, hit=[6], wound=[6], damage=dice)
    assert game["Theirs"].weight == 100 - lost


def test_fighting_first(ruled):
    game = engage(
        ruled("units = 'Ours'; do = 'permit fighting-first'", lone("Ours", W=5), lone("Theirs", W=5)), "Ours", "Theirs"
    )
    game.run(phases("fight"), loose=True)
    assert attackers(game) == ["Ours", "Theirs"]
    assert game.game.fired["r0"]


@pytest.mark.parametrize("effect", ["extra-hits +1", "+1 extra hit"])
def test_an_extra_hit_on_a_six(ruled, effect):
    game = ruled(f"do = '{effect}'", lone("Ours", gun(shots=3)), target_dummy())
    shoot(game, hit=[6, 5, 1])
    assert game.rolled("wound")[0].count == 3


@pytest.mark.parametrize(
    ("effect", "roll", "wanted"),
    [
        ("invulnerable-save = 5", "save", 5),
        ("+2 to saves", "save", 5),
        ("ignore-wounds = 6", "ignore", 6),
        ("toughness +1", "wound", 5),
        ("strength x2", "wound", 2),
        ("ballistic-skill = 5", "hit", 5),
    ],
)
def test_a_stat_changes_what_a_roll_needs(ruled, effect, roll, wanted):
    game = ruled(f"do = '{effect}'", lone("Ours", gun(AP=-1)), lone("Theirs", Sv=6))
    shoot(game, hit=[6], wound=[6])
    assert needs(game, roll) == [wanted]


def test_a_longer_range_moves_half_range_too(ruled):
    assert [
        shoot(ruled("do = 'range +6'", lone("Ours", BOLTER), target_dummy(), range=gap)) for gap in (15, 30, 31)
    ] == [2, 1, 0]


def test_permitting_shooting_lifts_the_bar_of_advancing_but_not_that_of_melee(ruled):
    game = ruled("do = 'permit shooting'", [lone("Ours", BOLTER), lone("Friends")], target_dummy(), range=20)
    game.state.mark(game["Ours"], st.MOVED, st.ADVANCED)
    assert shoot(game) == 1
    assert shoot(engage(game, "Friends", "Theirs")) == 0


def test_permitting_charges_lifts_the_bar_of_advancing_but_gives_no_second_try(ruled):
    game = ruled("do = 'permit charging'", lone("Ours"), lone("Theirs"), range=6)
    game.state.mark(game["Ours"], st.MOVED, st.ADVANCED)
    assert charge_targets(game.game, game["Ours"]) == [game["Theirs"]]
    game.state.mark(game["Ours"], st.TRIED_TO_CHARGE)
    assert charge_targets(game.game, game["Ours"]) == []


def test_the_bot_advances_to_charge_only_if_it_may(ruled):
    def way(effect):
        game = ruled(f"do = '{effect}'", lone("Ours", A=20), target_dummy(), [])
        return bot_moves(game.place("Ours", 30, 10).place("Theirs", 30, 27.5))

    assert (way("permit flying"), way("permit charging-after-advancing")) == (["moves"], ["advances"])


def test_a_failed_charge_is_rerolled_once(ruled):
    game = ruled("do = 're-roll failed charge rolls'", lone("Ours"), lone("Theirs"), range=9)
    game.run(lambda game, us, them: charge(game, us, [them]), "Ours", "Theirs", charge=[1, 2, 4, 4])
    assert game["Ours"].foes


def test_in_the_enemys_turn_a_unit_has_moved_if_it_did_in_its_own(tmp_path):
    (path := tmp_path / "jink.toml").write_text(
        "base = 'ninth'\n[[rule]]\nid = 'jink'\nif = 'target has moved'\ndo = '-1 to hit'"
    )
    game = Skirmish(find_rules(str(path)), lone("Ours", W=9), lone("Theirs", gun()))
    game.state.mark(game["Ours"], st.MOVED)
    for _ in range(4):
        game.run(whole_turn, answers={"shoot": "shoot"}, loose=True)
    assert needs(game, "hit") == [4, 3]


def test_an_armys_own_rules_help_it_and_not_its_twin(tmp_path):
    listed = (Path(lists.__file__).parent / "shipped" / "elite.toml").read_text()
    (path := tmp_path / "mine.toml").write_text(
        f"{listed}\n[[rule]]\nid = 'shock'\nif = 'unit has charged'\ndo = '+1 attack'"
    )
    plain = find_rules("ninth")
    armies = tuple(plain.system.read_army(name, plain.rule_sets[0].qualities) for name in (str(path), "elite"))
    game = Game(find_rules("ninth", armies=[army.document for army in armies]), Setup(armies, stated=True))
    ours, theirs = (army[0] for army in game.state.armies)
    for each in (ours, theirs):
        game.state.mark(each, st.CHARGED)
    shots = Shot(ours, BARE_HANDS, theirs), Shot(theirs, BARE_HANDS, ours)
    assert [game.ask.attacks(shot, Amount(2)) for shot in shots] == [Amount(3), Amount(2)]

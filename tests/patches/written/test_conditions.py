import pytest

from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.shooting import shoot
from houserule.rules.ninth.traits import LIGHT
from tests.patches.written.patching import duel, one_rule
from tests.rules.ninth.skirmish import gun

RIFLE = gun("Heavy Bolt Rifle", type="rapid-fire", range=24, S=5)


def holds(condition, moved=False, **stated):
    """In turn 1, for five Guards of Toughness 4 who fire at five Raiders 13" away."""
    rules = one_rule(if_=condition, do="+1 to hit", top="statuses = ['inspired']\n[stats]\ngrit = 7")
    game = duel(rules, RIFLE, **({"range": 13} | stated))
    if moved:
        game.state.mark(game["Guards"], st.MOVED)
    game.run(shoot, "Guards", answers={"shoot": "shoot"}, loose=True)
    return {2: True, 3: False}[game.rolled("hit")[0].needs]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("turn = 1", "turn = 2"),
        ("it is the first turn", "turn 2"),
        ("turn is at most 1", "turn is 2 or later"),
        ('range > 12"', "range > 13 inches"),
        ("range is at least 13", "range is under 13"),
        ("range > half the weapon's range", "range <= half the weapon's range"),
        ("the weapon's S > the target's T", "twice the target's toughness <= weapon strength"),
        ("weapon is rapid fire", "weapon is heavy"),
        ("weapon is heavy or rapid-fire", "weapon is heavy or pistol"),
        ("weapon is not heavy", "not weapon is rapid-fire"),
        ("weapon is named bolt rifles", "weapon is named bolter"),
        ("attacker is named guard", "target is called Guards"),
        ("target has keyword infantry", "target has keyword psyker"),
        ("attacker is infantry", "attacker isn't infantry"),
        ("attacker is stationary", "attacker has moved"),
        ("attacker did not move", "attacker moved"),
        ("target is not in cover", "target is in cover"),
        ("shooting", "in melee"),
        ("phase is shooting", "during the fight phase"),
        ("unit is active", "target is active"),
        ("unit is first player", "unit is attacking"),
        ("unit is not inspired", "unit is inspired"),
        ("unit grit = 7", "unit's grit != 7"),
        ("target models = five", "target models < 5"),
        ('an enemy within 13"', 'an enemy within 12"'),
        ('no enemies within 12"', 'no enemy within 13"'),
        ("enemies within 20 = 1", "friends within 20 >= 1"),
        ('unit is within 6" of a friend named Guards', 'unit is within 6" of a friend'),
        ('target is within 13" of an infantry enemy', 'target is within 13" of a vehicle enemy'),
        ("turn = 1 and range > 12", "turn = 1 and range > 20"),
        ("turn = 3 or range > 12", "turn = 3 or range > 20"),
        ("CP = 0", "CP > 0"),
        (["turn = 1", "shooting"], ["turn = 1", "in melee"]),
    ],
)
def test_a_condition_holds_just_when_it_should(true, false):
    assert (holds(true), holds(false)) == (True, False)


def test_conditions_follow_the_game():
    assert holds("attacker has moved", moved=True)
    assert holds("target is in cover", traits=LIGHT)


def test_a_condition_on_what_is_not_there_holds_neither_way():
    """Whether a unit may shoot at all is asked with no weapon in hand."""
    game = duel(one_rule(if_="weapon is not heavy", do="forbid shooting"), gun(type="heavy"))
    game.run(shoot, "Guards", answers={"shoot": "shoot"}, hit=[1] * 5)
    assert len(game.rolled("hit")) == 1

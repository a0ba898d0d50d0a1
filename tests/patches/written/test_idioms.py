"""House rules in the words that come to a player first."""

import pytest

from houserule.engine.errors import HouseruleError
from houserule.patches.written.idioms import as_effects, as_when
from houserule.patches.written.phrases import plain
from houserule.patches.written.triggers import read_trigger
from houserule.patches.written.wording import Frame, Words
from houserule.rules.ninth.shooting import shoot
from tests.patches.written.patching import duel, one_rule
from tests.patches.written.test_conditions import holds
from tests.patches.written.test_triggered import sizes, volley


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("range is more than half range", "target is within half range"),
        ("target is within 13 inches", 'target is within 12"'),
        ('target is more than 12" away', 'target is not within 13"'),
        ("attacker didn't move this turn", "attacker charged this turn"),
        ("weapon is not heavy or pistol", "weapon is not heavy or rapid fire"),
        ("attacker is infantry and stationary", "attacker is infantry and not stationary"),
        ("attacker is vehicle or shooting", "attacker is vehicle or in melee"),
        ("unit has fewer than 6 models", "unit has 6 or more models"),
        ("target is within 13 of an enemy infantry unit", "target is within 13 of an enemy vehicle"),
        ("unit is within 6 of a friendly infantry unit", "unit is within 6 of a friendly character"),
        ("weapon is a rapid fire weapon", "target is a vehicle unit"),
    ],
)
def test_a_condition_holds_as_it_was_meant(true, false):
    assert (holds(true), holds(false)) == (True, False)


@pytest.mark.parametrize(
    ("effect", "needs"),
    [
        ("add 1 to hit rolls", (2, 4)),
        ("subtract 1 from wound rolls", (3, 5)),
        ("+1 to hit and wound rolls", (2, 3)),
        ("unit gets -1 to hit and +1 strength", (4, 3)),
        ("hits on 5+", (5, 4)),
        ("wounds on 2+", (3, 2)),
        ("double strength", (3, 2)),
        ("target is -1 to hit", (4, 4)),
    ],
)
def test_an_effect_changes_what_the_dice_need(effect, needs):
    game = duel(one_rule(do=effect))
    game.run(shoot, "Guards", answers={"shoot": "shoot"}, hit=[6] * 5, wound=[1] * 5)
    assert (game.rolled("hit")[0].needs, game.rolled("wound")[0].needs) == needs


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("unit cannot charge", ["forbid charging"]),
        ("may charge", ["permit charging"]),
        ("reroll misses", ["re-roll failed hit rolls"]),
        ("heal 1 wound", ["unit heal 1 wound"]),
        ("+1 S and +1 I for the turn", ["+1 s for turn", "+1 i for turn"]),
        ("roll 3D6 and keep the best two", ["roll 3d6 and keep best 2"]),
        ("unit may shoot again", ["unit may shoot again"]),
        ("each enemy within 3 takes 1 wound", ["each enemy within 3 takes 1 wound"]),
    ],
)
def test_an_effect_is_put_in_the_phrasebooks_words(said, meant):
    assert as_effects(plain(said)) == meant


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("at the start of turn 3", ("start of each round", "turn = 3", "")),
        ("a unit fails a morale test", ("after morale test", "", "failure")),
        ("the leader is slain", ("model slain", "model is leader", "")),
        ("when a vehicle is destroyed", ("unit is destroyed", "unit is vehicle", "")),
    ],
)
def test_a_when_may_say_more_than_its_trigger(said, meant):
    assert as_when(plain(said)) == meant


@pytest.mark.parametrize(("when", "guards"), [("infantry shoots", 4), ("a vehicle shoots", 5)])
def test_a_when_keeps_to_the_kind_of_unit_that_it_names(when, guards):
    game = duel(one_rule(when=when, do="take 1 mortal wound"))
    volley(game, hit=[1] * guards)
    assert sizes(game) == (guards, 5)


@pytest.mark.parametrize(("saves", "needs"), [(["5+"], 5), (["4+", "6+"], 4)])
def test_a_granted_save_never_takes_the_place_of_a_better_one(saves, needs):
    game = duel(one_rule(do=[f"{save} invulnerable save" for save in saves]))
    volley(game, hit=[6] * 5, wound=[6, 1, 1, 1, 1], save=[6])
    assert game.rolled("save")[0].needs == needs


def test_what_is_given_as_a_round_begins_lasts_for_the_round():
    assert read_trigger(Frame(Words(one_rule(do="+1 to hit").rule_sets), "mine"), "start of round").lasts == "round"


def test_a_timed_effect_on_the_targets_stat_falls_on_the_target():
    game = duel(one_rule(when="unit shoots", do="target toughness -1"))
    volley(game, hit=[6] * 5, wound=[1] * 5)
    assert game.rolled("wound")[0].needs == 3


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"do": "+1 to armour saves"}, "`armour saves -1` to improve it"),
        ({"do": "+1 BS"}, "`bs -1` to improve it"),
        ({"do": "attacker toughness +1"}, "leave out `attacker`"),
        ({"do": "unit gains fearless"}, "[[change]]"),
        ({"do": "improve AP by 1"}, "which way the number goes"),
        ({"do": "re-roll charges"}, "which dice"),
        ({"do": "+1 to hit until the end of the turn"}, "needs a `when`"),
        ({"if_": "unit models < half the unit's models", "do": "+1 to hit"}, "with itself"),
        ({"if_": "weapon is bolter", "do": "+1 to hit"}, "`weapon is named bolter`"),
        ({"when": "unit is shot at", "do": "-1 to hit"}, "`against it`"),
        ({"when": "unit is destroyed", "do": "unit regains 1 model"}, "destroyed by then"),
        ({"when": "end of each round", "do": "+1 to hit"}, "how long it lasts"),
        ({"when": "unit destroys an enemy", "do": "score 1 point"}, "`attacker`"),
        ({"when": "unit shoots", "do": "target takes a morale test"}, 'test = "Ld"'),
    ],
)
def test_what_would_mean_something_else_or_never_act_is_refused_with_the_right_words(keys, advice):
    with pytest.raises(HouseruleError) as error:
        one_rule(**keys)
    assert advice in error.value.cause

import pytest

import houserule
from houserule import HouseruleError
from houserule.cli.sweep import _rejoined
from houserule.engine.rulebook import Switches
from houserule.lab.sweep.dials import read_dials
from houserule.lab.sweep.goals import read_target
from houserule.patches import find_rules

BIOMORPH = find_rules("biomorph")


def dial(typed):
    return read_dials([typed], BIOMORPH, lambda *_: True)[0]


@pytest.mark.parametrize(
    "typed",
    [
        "1..4",
        "1-4",
        "1 - 4",
        "1 to 4",
        "1:4",
        "1...4",
        "1\u20134",
        "4..1",
        "from 1 to 4",
        "1+..4+",
        "1,2,3,4",
        "4 3 2 1",
    ],
)
def test_a_range_may_be_typed_in_many_ways(typed):
    assert dial(f"massive-trauma.wounds={typed}").values == (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ('rapid-fire.close-range=6"-18" step 3"', (6, 9, 12, 15, 18)),
        ("rapid-fire.close-range=6in to 18 inches, in steps of 6", (6, 12, 18)),
        ("Rapid_Fire.Close_Range=6:18:6", (6, 12, 18)),
        ("rapid-fire.close-range=6..24", (6, 9, 12, 15, 18, 21, 24)),
        ("rapid-fire.close-range=5..15 by 5", (5, 10, 12, 15)),
        ("rapid-fire.close-range=6,18", (6, 18)),
        ("rapid-fire.close-range=9", (9, 12)),
        ("rapid-fire.close-range", (6, 9, 12, 15, 18)),
        ("cover-three-quarters=25-75% by 25", (0.25, 0.5, 0.75)),
        ("cover-three-quarters=.1-.3 by .1", (0.1, 0.2, 0.3)),
        ("cover-three-quarters", (0, 0.25, 0.5, 0.75, 1)),
        ("vehicle-damage.glance=-3--1", (-3, -2, -1)),
        ("vehicle-damage.glance=-3 -1", (-3, -1)),
        ("vehicle-damage.glance=-1..+1", (-1, 0, 1)),
        ("vehicle-damage.glance", (-4, -3, -2, -1, 0)),
        ("feel-no-pain.ignores-on=3+/4+/5+", (3, 4, 5)),
        ("feel-no-pain.ignores-on", (2, 3, 4, 5, 6)),
        ("run.dice", (1, 2, 3, 4, 5)),
        ("hard-lock.acts-freely", (False, True)),
        ("hard-lock.acts-freely=yes or no", (True, False)),
    ],
)
def test_the_values_that_are_tried(typed, values):
    assert dial(typed).values == values


def test_a_goal_may_lie_between_the_steps_of_a_range_but_keeps_to_a_list_or_to_whole_steps():
    assert dial("rapid-fire.close-range=6..18 step 6").is_open
    assert not dial("rapid-fire.close-range=6,12,18").is_open
    assert not dial("steady-run.die=4..12 step 2").is_open


@pytest.mark.parametrize(
    ("vary", "more", "message"),
    [
        ([], {}, "name one setting or two"),
        (["rounds", "keen-edge", "rounds"], {}, "name one setting or two"),
        (["rounds", "rounds.most=1..3"], {}, "named twice"),
        ("rounds.mots", {}, "Did you mean 'rounds.most'"),
        ("keen-egde.bonus", {}, "Did you mean 'keen-edge.bonus'"),
        ("bonus=1..3", {}, "Did you mean 'keen-edge.bonus'"),
        ("frenzy", {}, "has no settings"),
        ("rounds=1..21", {}, "from 0 to 20, not '21'"),
        ("rounds=1..3 step 0.5", {}, "whole number"),
        ("rounds=1..3 step 0", {}, "cannot be 0"),
        ("rounds=1..3 step 0.000001", {}, "2,000,001 values"),
        ("rounds=few..many", {}, "is not a range"),
        ("rounds=4", {}, "it is 4 now"),
        (["rounds=1..8 by 1", "keen-edge=0..7 by 1"], {}, "64 cells"),
        ("keen-edge", {"without_rules": "keen-edge"}, "--with keen-edge"),
        ("rounds", {"metrics": "turn"}, "Did you mean 'turns'"),
        ("rounds", {"goal": "first_player=0.5"}, "Did you mean 'first_player_score'"),
        ("rounds", {"goal": "draws"}, "metric=value"),
        ("rounds", {"goal": "draws=150%"}, "a share from 0 to 1"),
        ("rounds", {"goal": "turns=nan"}, "must be a number"),
        ("rounds", {"bot": "standrad"}, "Did you mean 'standard'"),
    ],
)
def test_mistakes_are_refused_before_any_game(vary, more, message):
    with pytest.raises(HouseruleError, match=message):
        houserule.sweep("tiny-keen", vary, progress=pytest.fail, **more)


def test_a_share_may_be_typed_in_hundredths():
    assert [read_target(typed, "share") for typed in ("0.5", "50%", "50", "1", "1%")] == [0.5, 0.5, 0.5, 1, 0.01]


def test_a_range_that_the_shell_split_is_joined_again():
    assert _rejoined(["a.b=1"], ["to", "9", "step", "2"]) == ["a.b=1 to 9 step 2"]
    assert _rejoined(["a.b=1", "c.d=2+"], ["to", "4", "to", "5+"]) == ["a.b=1 to 4", "c.d=2+ to 5+"]
    assert _rejoined(["a.b=1..4", "c.d=2"], ["to", "5"]) == ["a.b=1..4", "c.d=2 to 5"]
    assert _rejoined(["a.b"], ["1..4"]) == ["a.b=1..4"]
    for vary, strays in (([], ["a.b=1..4"]), (["a.b=1", "c.d=2"], ["to", "4"]), (["a.b=1..3"], ["c.d=1..2"])):
        with pytest.raises(HouseruleError, match="belongs to no option"):
            _rejoined(vary, strays)


def test_a_summary_that_may_quote_an_old_number_says_so():
    changed = find_rules("biomorph", Switches(settings=(("massive-trauma", "wounds", "3"),)))
    [swept] = read_dials(["massive-trauma.wounds"], changed, lambda *_: True)
    assert swept.summary == f"As first written: {dial('massive-trauma.wounds').summary}"

"""Both systems of wounding, casualties, and the exact odds of a stated attack."""

from fractions import Fraction

import pytest

from houserule.rules.firefight.attack import Harm, declare, stages
from houserule.rules.firefight.subjects import Situation
from tests.odds.endings import exact_outcomes
from tests.rules.firefight.platoons import Skirmish, new_game, squad

OLD = {"on": ["old-wounding"]}
OLD_AS_LISTED = OLD | {"settings": ["old-wounding.convert-stats=false"]}


def odds(ours, theirs, situation=Situation(), **terms):  # noqa: B008
    game = new_game([ours], [theirs], stated=True, **terms)
    unit, target = game.state.units
    firers = [(figure, [situation.range] * len(places)) for figure, places in unit.figures.items()]
    return exact_outcomes(game, stages(game, declare(game, unit, target, situation, firers)), Harm())


def chance(outcomes, matters):
    return sum(share for harm, share in outcomes.items() if matters(harm))


@pytest.mark.parametrize(
    ("weapon", "toughness", "armor", "terms", "needs"),
    [
        ("Slow gun", 2, 0, {}, 3),
        ("Slow gun", 1, 0, OLD_AS_LISTED, 3),
        ("Slow gun", 2, 0, OLD, 3),
        ("Lance", 2, 1, {}, 3),
        ("Cannon", 1, 3, {}, 3),
        ("Slow gun", 0, 0, OLD, 2),
        ("Slow gun", 2, 2, {}, 5),
        ("Slow gun", 2, 2, OLD, 4),
        ("Slow gun", 3, 3, {"settings": ["wounding.six-always-wounds=true"]}, 6),
    ],
)
def test_the_roll_that_wounds(weapon, toughness, armor, terms, needs):
    field = Skirmish(squad(2, weapon), squad(toughness=toughness, armor=armor), **terms)
    field.play("shooting", "fire", hit=[6, 6], wound=[needs - 1, needs], nerve=[6])
    assert (field.needed("wound"), len(field.theirs.models)) == ([needs], 4)


@pytest.mark.parametrize(("weapon", "toughness", "armor", "left"), [("Cannon", 2, 1, 3), ("Slow gun", 3, 3, 5)])
def test_no_die_is_rolled_at_a_modifier_of_nought_or_of_six(weapon, toughness, armor, left):
    field = Skirmish(squad(2, weapon), squad(toughness=toughness, armor=armor))
    assert len(field.play("shooting", "fire", hit=[6, 6], nerve=[6]).theirs.models) == left


def test_a_hurt_model_takes_the_next_wound():
    field = Skirmish(squad(3, "Slow gun"), squad(3, wounds=2))
    field.play("shooting", "fire", hit=[6, 6, 6], nerve=[6])
    assert sorted(model.wounds for model in field.theirs.roster) == [0, 1, 2]


def test_the_rank_and_file_fall_first_and_each_model_is_wounded_on_its_own_stats():
    lines = [{"name": "Leader", "armor": 4}, {"name": "Trooper", "count": 2, "armor": 1}]
    field = Skirmish(squad(4, "Slow gun"), squad(3, model=lines))
    field.play("shooting", "fire", hit=[6] * 4, wound=[2, 1, 2, 4], nerve=[6])
    assert field.needed("wound") == [2, 2, 5]
    assert [model.profile.name for model in field.theirs.models] == ["Leader"]


def test_the_exact_odds_of_a_rifle_against_toughness_two():
    """Each of two shots misses 1/2, only hits 1/6 and kills 1/3. Nerve 4+ fails 1/2, and 1/6 more for each death."""
    outcomes = odds(squad(1), squad(toughness=2))
    assert [chance(outcomes, lambda harm, n=n: harm.slain == n) for n in range(3)] == [
        Fraction(n, 9) for n in (4, 4, 1)
    ]
    only_hit = Fraction(4, 9) - Fraction(1, 4)
    suppressed = only_hit / 2 + Fraction(4, 9) * Fraction(2, 3) + Fraction(1, 9) * Fraction(5, 6)
    assert chance(outcomes, lambda harm: harm.is_suppressed) == suppressed


def test_a_stated_situation_gives_range_cover_and_lying_down():
    hidden = Situation("shooting", 20, in_cover=True, lying_down=True)
    assert chance(odds(squad(1, "Slow gun"), squad(), hidden), lambda harm: harm.slain) == Fraction(1, 6)
    assert odds(squad(1, "Slow gun"), squad(), Situation(range=25)) == {Harm(): 1}


def test_a_unit_that_is_wiped_out_loses_no_more_than_it_has_and_tests_nothing():
    outcomes = odds(squad(1), squad(1))
    assert chance(outcomes, lambda harm: (harm.wounds, harm.slain, harm.is_suppressed) == (1, 1, False)) == Fraction(
        3, 4
    )

"""The author's numbers at their edges, and the rulings with no setting changed."""

from tests.rules.firefight.platoons import Skirmish, squad


def test_pre_assault_shooting_is_offered_to_the_active_player_alone():
    offered = Skirmish(squad(1), squad(1), gap=5).play("firefight").offered
    assert ["pre-assault" in offered[unit] for unit in (0, 1)] == [True, False]


def test_old_wounding_cannot_wound_where_it_would_need_a_seven():
    """Toughness 4 and Armor 3 were 3 and 2, which makes 2+ five harder."""
    field = Skirmish(squad(2, "Slow gun"), squad(toughness=4, armor=3), on=["old-wounding"])
    assert len(field.play("shooting", "fire", hit=[6, 6], nerve=[6]).theirs.models) == 5

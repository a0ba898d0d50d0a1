import pytest

from houserule.engine.events import Damaged, Decided, Destroyed, Ended, Moved, Rolled, Standing, TurnBegan
from houserule.lab.minutes import table_minutes
from houserule.lab.records import fold
from tests.tiny_game import KEEN, new_game

# Both armies have 100 points. Units 0 and 1 (60 and 40) are in seat 0, and 2, 3 and 4 (40, 40 and 20) in seat 1.


def record_of(*events, first=None):
    game = new_game(KEEN)
    game.events, game.state.first = list(events), first
    return fold(game).record


def damage(unit, by, points):
    return Damaged("rule", unit, by, 1, (), points)


def test_losses_go_by_turn_and_by_who_went_first():
    record = record_of(
        TurnBegan("rule", 1, 1),
        damage(0, 2, 12),
        damage(2, 2, 4),
        TurnBegan("rule", 1, 0),
        damage(1, -1, 5),
        damage(3, 0, 10),
        Standing("rule", 1, (0, 0)),
        TurnBegan("rule", 2, 1),
        damage(1, 0, 5),
        damage(4, 1, 5),
        Destroyed("rule", 4),
        first=1,
    )
    assert list(record.losses) == pytest.approx([0.14, 0.17, 0.20, 0.05])
    assert record.first_turn_damage == pytest.approx(0.12)
    assert list(record.dealt) == [10, 5, 12, 0, 0]
    assert list(record.survived) == pytest.approx([48 / 60, 30 / 40, 36 / 40, 30 / 40, 0])


def test_with_no_turns_the_standings_divide_the_game_and_seat_0_counts_as_first():
    record = record_of(damage(2, 0, 8), damage(0, 2, 12), Standing("rule", 1, (8, 12)), damage(2, 0, 400))
    assert list(record.losses) == pytest.approx([0.12, 0.08, 0, 0.32])
    assert (record.first, record.first_turn_damage) == (0, None)


def test_the_lead_changes_only_when_it_passes_to_the_other_side():
    scores = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 3), (3, 3)]
    record = record_of(*(Standing("rule", n, s) for n, s in enumerate(scores, 1)), Ended("rule", 0, (7, 3)))
    assert (record.lead_changes, record.margin) == (2, 4)


def test_work_at_the_table_is_counted():
    record = record_of(
        Rolled("rule", 0, "strike", 3, 4, False, (1, 2, 3, 4), 1),
        Rolled("rule", 0, "strike", 3, 4, False, (), 3),
        Moved("rule", 0, "moves", 6, (0, 1, 2), ()),
        Decided("rule", 0, "order", 0, ("rest", "strike"), ("strike",)),
        Decided("rule", 0, "order", 0, ("rest", "strike"), ("strike",)),
        Decided("rule", 0, "order", 0, ("rest", "frenzy", "unlisted"), ("frenzy",)),
    )
    assert (record.dice_rolled, record.roll_steps, record.models_moved, record.decisions) == (4, 1, 3, 3)
    assert (list(record.offered), list(record.taken)) == ([3, 2, 1], [0, 2, 1])
    assert record.metrics == (5, 1)
    assert table_minutes(record) == pytest.approx((8 + 4 * 1 + 3 * 5 + 3 * 5) / 60)

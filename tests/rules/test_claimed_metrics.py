"""The metrics that the designs' claims rest on, read from short records whose figures can be worked out by eye."""

from types import SimpleNamespace as Thing

import pytest

from houserule.engine.events import Damaged, Decided, Destroyed, Rolled, Standing
from houserule.engine.ruleset import Setup
from houserule.patches import find_rules, read_army
from houserule.rules.common.events import Attacked
from houserule.rules.forgotten.events import Activated, ModelAttacked
from houserule.rules.hive.events import Relocated
from houserule.rules.hive.metrics import _setbacks


def record(rules, *armies, **state):
    """Gives a way to read a metric from some events, and the units by number."""
    book = find_rules(rules)
    setup = Setup(tuple(read_army(book, name) for name in armies))
    metrics = {metric.name: metric.measure for metric in book.metrics}
    units = [unit for army in setup.armies for unit in army.units]
    return lambda name, *events: metrics[name](Thing(events=events, setup=setup, state=Thing(**state))), units


@pytest.mark.parametrize(
    ("sides", "winner", "score"), [((0, 1, 1), 1, 1), ((0,), 1, 0), ((0,), None, 0.5), ((0, 1), 0, None)]
)
def test_the_side_with_more_transports(sides, winner, score):
    models = [Thing(unit=Thing(side=side), profile=Thing(hold=10)) for side in sides]
    read, _ = record("fifth", "elite", "horde", models=models, winner=winner)
    assert read("mechanised_score") == score


def test_only_the_attackers_own_moves_can_be_setbacks():
    steps = [(0, "deploys at", 4), (0, "moves to", 6), (1, "deploys at", 5), (1, "moves to", 1), (0, "flees to", 2)]
    steps += [(0, "is too wide to enter", 9), (0, "moves to", 3), (0, "runs to", 3)]
    game = Thing(events=[Relocated("", *step) for step in steps], setup=Thing(unit_sides=[0, 1]))
    assert _setbacks(game) == pytest.approx(1 / 3)


def test_indirect_fire_is_known_by_its_weapon():
    read, units = record("ninth", "gunline", "horde")
    firer, target = next(at for at, unit in enumerate(units) if "Mortar" in unit.weapon_counts), len(units) - 1
    events = [
        event
        for weapon, points in (("Mortar (D6 shots each)", 10), ("Rifle", 30))
        for event in (
            Attacked("targets", firer, target, weapon, 1, False),
            Damaged("targets", target, firer, 1, (), points),
        )
    ]
    assert read("indirect_share", *events) == 0.25


def test_declarations_are_counted_by_the_round():
    read, _ = record("ninth", "gunline", "horde", turn=3)
    shot, end = Decided("", 0, "target", 0, ("shoot",), ("shoot",)), Standing("", 1, (0, 0))
    assert read("declarations_saved", *[shot] * 5, end, *[shot] * 3, end, shot, end) == 5 - (3 + 1) / 2


def test_a_small_unit_is_swept_only_if_it_never_attacked():
    read, units = record("ninth", "gunline", "horde")
    least, *_, most = sorted(range(len(units)), key=lambda at: sum(model.wounds for model in units[at].models))
    assert read("small_units_swept", Destroyed("", least)) > 0
    assert read("small_units_swept", Destroyed("", most)) == 0
    assert read("small_units_swept", Attacked("", least, most, "", 1, False), Destroyed("", least)) == 0


def test_wounding_goes_by_the_targets_stats():
    read, units = record("firefight", "colonists", "brutes")
    names = [unit.name for unit in units]
    events = [
        event
        for name, wounds in (("Red Pack", 3), ("Ironhides", 1))
        for event in (Attacked("", 0, names.index(name), "", 4, False), Rolled("", 0, "wound", 4, 3, False, (), wounds))
    ]
    assert (read("wounding_one_stat", *events), read("wounding_two_stats", *events)) == (0.75, 0.25)


def test_short_handed_teams_are_compared_once_fighting_has_begun():
    read, _ = record("forgotten", "marines", "militia")
    whole, short = (Activated("", 0, "", 0, False, 4 - down, down, True) for down in (0, 1))
    shot = ModelAttacked("", 0, "", "", 5, "", "", (), False)
    assert read("short_handed_gap", whole, whole, shot, whole, shot, short, short, shot) == 1 - 0.5

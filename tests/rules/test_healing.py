"""`unit regains 3 wounds` means three in all, in any game that has wounds."""

import pytest

from houserule.patches import find_rules
from tests.rules.fifth import skirmish as fifth
from tests.rules.firefight import platoons
from tests.rules.ninth import skirmish as ninth


def brutes(name):
    if name == "firefight":
        return platoons.Skirmish(platoons.squad(2, wounds=3)).game
    game = {"fifth": fifth, "ninth": ninth}[name]
    return game.Skirmish(name, game.unit("Brutes", [game.trooper(W=3)] * 2), game.unit("Foe", game.trooper())).game


@pytest.mark.parametrize("name", ["fifth", "ninth", "firefight"])
def test_wounds_that_are_regained_are_shared_among_the_hurt(name):
    game = brutes(name)
    models = game.state.units[0].models
    for model in models:
        model.wounds = 1
    find_rules(name).system.glossary().deeds.heal(game, "mend", 0, 3)
    assert sorted(model.wounds for model in models) == [2, 3]

"""Positions of 9th edition in which `standard` takes cover, but only while the rules make it worth having."""

import pytest

from benchmarks.habits import PATCHES
from houserule.rules.ninth.tabletop.control import holders
from tests.bots.positions.ninth_table import (
    REST,
    deploy,
    play,
)
from tests.rules.ninth.phase_play import squad
from tests.rules.ninth.skirmish import Skirmish, gun, piece

pytestmark = [
    pytest.mark.parametrize("base", ["ninth", "sametime"]),
    pytest.mark.parametrize("is_worthless", [False, True]),
]


def under_fire(base, is_worthless, size, *terrain):
    rules = f"{base}+{PATCHES / 'ninth-worthless-cover.toml'}" if is_worthless else base
    ours, theirs = squad("Ours", size, gun(range=48), Sv=3, W=2), squad("Theirs", 10, gun(range=48, shots=2))
    return Skirmish(rules, [ours, REST], theirs, terrain=terrain)


def is_in_cover(game):
    return 2 * len(game.state.space.cover(game["Ours"], game["Theirs"])) > len(game["Ours"].ids)


@pytest.mark.parametrize(
    "cover",
    [piece("crater", 1, 7, 11, 13), piece("wood", 1, 6, 11, 13), piece("barricade", 0, 9, 12, 9.5)],
    ids=lambda each: each["kind"],
)
def test_a_squad_under_fire_steps_into_cover(base, is_worthless, cover):
    game = under_fire(base, is_worthless, 3, cover).place("Ours", 4, 4).place("Theirs", 1, 34)
    game.state.turn, game.state.first = 5, 1
    assert is_in_cover(play(game, "movement")) != is_worthless


def test_a_squad_holds_its_marker_from_the_edge_of_a_crater(base, is_worthless):
    game = under_fire(base, is_worthless, 5, piece("crater", 33, 1, 45, 11))
    play(game.place("Ours", 27.5, 6).place("Theirs", 23, 40), "movement")
    assert holders(game.state.space)[0] == 0
    assert is_in_cover(game) != is_worthless


def test_a_squad_deploys_in_a_crater_and_never_for_the_sake_of_crops(base, is_worthless):
    game = under_fire(base, is_worthless, 5, piece("crater", 14, 1, 22, 9), piece("crops", 38, 1, 46, 9))
    game["Rest of the army"].where = "reserve"
    assert is_in_cover(deploy(game)) != is_worthless
    assert not 39 < game.table.centre(game["Ours"].ids)[0] < 45

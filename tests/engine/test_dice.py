import runpy
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from scipy.stats import chisquare

from houserule.engine import splitmix
from houserule.engine.dice import ScriptedDice, SeededDice, TypedDice, load_dice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.events import Rolled
from tests.tiny_game import new_game

PLAIN = SimpleNamespace(**runpy.run_path(str(Path(splitmix.__file__).with_name("splitmix.py"))))

# The first outputs of the reference generator, splitmix64.c, from the state 1234567.
PUBLISHED = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821]


@pytest.mark.parametrize("build", [splitmix, PLAIN], ids=["installed", "plain"])
def test_the_hash_is_splitmix64(build):
    assert [build.mix(1234567, index) for index in range(5)] == PUBLISHED


def test_plain_python_throws_the_same_faces():
    assert not PLAIN.is_compiled()
    for stream in (0, 2**63, 2**64 - 1):
        assert PLAIN.faces(stream, 2**55 + 3, 2, 100, 50) == splitmix.faces(stream, 2**55 + 3, 2, 100, 50)


@pytest.mark.parametrize("sides", [3, 6, 8, 10])
def test_faces_are_uniform(sides):
    counts = Counter(SeededDice(1).faces("hit", 0, sides, 30_000))
    assert sorted(counts) == list(range(1, sides + 1))
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize(
    "pair",
    [
        lambda n: SeededDice(2 * n).faces("hit", 0, 6, 1) + SeededDice(2 * n + 1).faces("hit", 0, 6, 1),
        lambda n: SeededDice(n, 1).faces("hit", 0, 6, 1) + SeededDice(n, 2).faces("hit", 0, 6, 1),
        lambda n: SeededDice(n).faces("hit", 0, 6, 1) + SeededDice(n).faces("hit", 1, 6, 1),
        lambda n: SeededDice(n).faces("hit", 0, 6, 1) + SeededDice(n).faces("wound", 0, 6, 1),
        lambda n: (dice := SeededDice(n)).faces("hit", 0, 6, 1) + dice.faces("hit", 0, 6, 1),
        lambda n: SeededDice(n).faces("hit", 0, 6, 2),
    ],
    ids=["seeds", "turns", "units", "rolls", "occurrences", "dice"],
)
def test_neighbouring_dice_are_independent(pair):
    counts = Counter(tuple(pair(n)) for n in range(3600))
    assert len(counts) == 36
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_an_extra_roll_or_die_shifts_no_other():
    usual, patched = SeededDice(5), SeededDice(5)
    patched.faces("pinning", 0, 6, 2)
    patched.faces("hit", 1, 6, 2)
    assert patched.faces("hit", 0, 6, 21)[:20] == usual.faces("hit", 0, 6, 20)
    patched.faces("hit", 0, 6, 1)
    usual.begin_turn()
    patched.begin_turn()
    assert patched.faces("hit", 0, 6, 20) == usual.faces("hit", 0, 6, 20)


def test_saved_dice_go_on_alike():
    dice = SeededDice(-3)
    dice.begin_turn()
    first = dice.faces("hit", 0, 6, 20)
    assert load_dice(dice.save()).faces("hit", 0, 6, 20) == dice.faces("hit", 0, 6, 20) != first


def test_a_script_refuses_to_run_out_or_to_show_an_impossible_face():
    with pytest.raises(LookupError, match="has 1 left"):
        ScriptedDice(hit=[1]).faces("hit", 0, 6, 2)
    with pytest.raises(ValueError, match="D6"):
        ScriptedDice(armour_save=[7]).faces("armour-save", 0, 6, 1)


def test_typing_in_a_seeded_games_dice_gives_that_game():
    seeded = new_game(seed=4).begin()
    while seeded.decision:
        seeded.answer(1)
    handfuls = [list(event.faces) for event in seeded.events if isinstance(event, Rolled)]
    typed = new_game(dice=TypedDice()).begin()
    while not typed.state.is_over:
        typed = typed.copy()
        if typed.dice_needed:
            typed.enter_dice(handfuls.pop(0))
        else:
            typed.answer(1)
    assert (typed.events, typed.fired, handfuls) == (seeded.events, seeded.fired, [])


def test_wrong_typed_dice_are_refused_and_asked_for_again():
    game = new_game(dice=TypedDice()).begin()
    with pytest.raises(IllegalAnswer, match="not waiting for dice"):
        game.enter_dice([1])
    while game.decision:
        game.answer(1)
    for faces in ([1, 2], [1, 2, 3, 4, 9], [1, 2, 3, 4, 0], [1, 2, 3, 4, 5.0]):
        with pytest.raises(IllegalAnswer, match="5 numbers from 1 to 8"):
            game.enter_dice(faces)
    with pytest.raises(IllegalAnswer, match="waiting for dice"):
        game.answer(0)
    game.enter_dice([1, 2, 3, 4, 8])
    assert game.dice_needed.count == 8

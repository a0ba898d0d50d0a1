import json

import pytest

from houserule.engine.errors import HouseruleError
from houserule.engine.events import Rolled
from houserule.engine.rulebook import Rulebook
from houserule.engine.saves import load_game, save_game
from tests.tiny_game import KEEN, TINY, new_game


def find_keen(name, switches, *_):
    return Rulebook([KEEN], switches)


def answering(game, answers):
    for answer in answers:
        game.answer(answer)
    return game


def finished(game):
    while game.decision:
        game.answer(1)
    return game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "game.json"


@pytest.fixture
def game(path):
    game = answering(new_game(KEEN, settings=(("keen-edge", "bonus", "0"),), on=("omens",)).begin(), [1] * 7)
    save_game(game, path)
    return game


def test_a_loaded_game_has_its_switches_and_goes_on_alike(game, path):
    loaded = load_game(path, find_keen)
    assert loaded.rules.switches == game.rules.switches
    assert finished(loaded).events == finished(game).events


def test_a_game_keeps_its_past_and_resumes_after_a_rule_is_corrected(game, path):
    def corrected(name, switches, *_):
        return Rulebook([KEEN], switches._replace(settings=(("keen-edge", "bonus", 5),)))

    past = len(game.events)
    loaded = finished(load_game(path, corrected))
    assert loaded.events[:past] == game.events
    # Guards are from 6 to 8.
    assert {event.needs for event in loaded.events[past:] if isinstance(event, Rolled)} <= {1, 2, 3}
    assert loaded.state.is_over


def test_a_finished_game_replays_as_played_under_other_rules(game, path):
    save_game(finished(game), path)
    assert load_game(path, lambda *_: Rulebook([TINY])).digest == game.digest


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short or damaged"),
        (lambda text: "", "cut short or damaged"),
        (lambda text: "[" * 100_000, "cut short or damaged"),
        (lambda text: "[1, 2]", "not a saved game"),
        (lambda text: text.replace('"seed": 0', '"seed": 1'), "does not match its checksum"),
        (lambda text: json.dumps(json.loads(text) | {"game": None}), "does not match its checksum"),
        (lambda text: json.dumps(json.loads(text) | {"version": 2}), "format version 2.*newer houserule"),
    ],
)
def test_a_spoilt_file_is_named_with_the_cause(game, path, spoil, message):
    path.write_text(spoil(path.read_text()))
    with pytest.raises(HouseruleError, match=message) as error:
        load_game(path, find_keen)
    assert error.value.file == str(path)


@pytest.mark.parametrize("target", [".", "", "new folder", "new folder/game.json/inside.json"])
def test_a_place_that_cannot_be_written_is_an_error_and_leaves_no_litter(game, path, tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(HouseruleError, match="cannot be written"):
        save_game(game, target)
    assert sorted(tmp_path.rglob("*")) == [path.parent, path]

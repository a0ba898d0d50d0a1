"""Saved games of format version 1 replay as they were played, and resume, whatever has been corrected since."""

import json
from pathlib import Path

import pytest

import houserule
from houserule.club.replays.reel import Reel
from houserule.club.replays.saved import recording_of
from houserule.engine.events import Ended
from houserule.engine.saves import load_game, restore_game
from houserule.patches import find_rules
from houserule.rules.biomorph.ruleset import RULE_SET as BIOMORPH
from tests.frozen.correcting import corrected

FINISHED = {
    # armies, winner, turns, events, digest
    "fifth": ("Meridian Line", "Mire Tide", None, 5, 911, "d5a5edabf3e0"),
    "biomorph": ("Iron Wardens", "Glasswind Corsairs", 1, 5, 1123, "29bd67ce1238"),
    "hive": ("Meridian Line", "Mire Tide", 1, 5, 878, "af7e00a6744f"),
    "ninth": ("Ninth Redoubt", "Glass Corsairs", 1, 5, 1133, "de712a8975c6"),
    "sametime": ("Mire Tide", "Glass Corsairs", 0, 5, 1185, "fe3b078d770b"),
    "firefight": ("Colonists", "Brutes", 0, 6, 433, "ff388e2ea149"),
    "forgotten": ("Dock Militia", "Void Commandos", 0, 8, 688, "68ef22ec879e"),
    "patched": ("Glasswind Corsairs", "Mire Tide", 1, 6, 1148, "44f2d0cd76b3"),
}
PART_WAY = {
    # turn, digest
    "fifth": (3, "0b93f593acdc"),
    "biomorph": (2, "d8bbc65ea261"),
    "hive": (3, "393d122cf7aa"),
    "ninth": (3, "8d221e2f0713"),
    "sametime": (3, "19c11f2bdc45"),
    "firefight": (5, "aa2a6c418aea"),
    "forgotten": (4, "8aace4fa9518"),
    "patched": (4, "da33a5ace617"),
    "switched": (4, "e5ffbfc5667d"),
}


def content_of(file):
    return json.loads(Path(file).read_text(encoding="utf-8"))["game"]


def has_its_past(game, content):
    """A later release may give an event more fields."""
    past = content["events"][: content["boundary"]["events"]]
    now = json.loads(json.dumps([event.save() for event in game.events[: len(past)]]))
    return all(was.items() <= event.items() for was, event in zip(past, now, strict=True))


def played_out(game):
    while decision := game.decision:
        game.answer(decision.default)
    return isinstance(game.events[-1], Ended)


@pytest.mark.parametrize("name", FINISHED)
def test_a_finished_game_replays(name):
    first, second, winner, turns, events, digest = FINISHED[name]
    told = houserule.replay(file := f"games/{name}.json")
    assert [side.name for side in told.armies] == [first, second]
    assert (told.is_over, told.winner, told.turns, told.digest[:12]) == (True, winner, turns, digest)
    assert told.lines[-1].text == ("The game is a draw" if winner is None else f"{(first, second)[winner]} wins")
    game = load_game(file, find_rules)
    assert len(game.events) == events
    assert has_its_past(game, content_of(file))


@pytest.mark.parametrize("name", PART_WAY)
def test_a_game_saved_part_way_replays_and_plays_to_an_end(name):
    told = houserule.replay(file := f"games/{name}-part-way.json")
    assert (told.is_over, told.winner, told.digest[:12]) == (False, None, PART_WAY[name][1])
    game = load_game(file, find_rules)
    assert game.boundary.state["turn"] >= PART_WAY[name][0]
    assert has_its_past(game, content_of(file))
    assert played_out(game)


def test_a_game_brings_its_patch_and_mission():
    game = load_game("games/patched.json", find_rules)
    assert not Path(game.rules.source.typed).exists()
    assert game.rules.entries["no-ammo"].in_force
    assert game.setup.mission == "Hold the line"


def test_the_page_reaches_the_end_of_a_saved_game():
    reel = Reel(recording_of(content_of("games/firefight.json"), {}))
    assert reel.game_at(len(reel.frames) - 1).state.winner == 0


def test_a_game_is_told_as_it_was_played_when_its_last_roll_would_now_go_otherwise():
    before = houserule.replay(file := "games/fifth-part-way.json")
    with corrected(dice=3):
        game = load_game(file, find_rules)
        assert game.digest != before.digest
        assert houserule.replay(file).narration == before.narration
        assert played_out(game)


@pytest.mark.parametrize(
    "gone",
    [
        {"on": ["no-such-rule"]},
        {"off": ["no-such-rule"]},
        {"off": ["turns"]},
        {"settings": [["no-such-rule", "wounds", "3"]]},
        {"settings": [["massive-trauma", "no-such-setting", "3"]]},
        {"settings": [["massive-trauma", "wounds", "9999"]]},
    ],
    ids=str,
)
def test_a_switch_that_the_rules_no_longer_have_is_left_out(gone):
    content = content_of("games/switched-part-way.json")
    content["switches"] = {key: gone.get(key, []) + kept for key, kept in content["switches"].items()}
    game = restore_game(content, find_rules, {}, "")
    assert game.rules.switches == ((), ("go-to-ground",), (("massive-trauma", "wounds", "3"),))
    assert has_its_past(game, content)


def test_a_replay_names_a_switched_rule_that_has_been_renamed(monkeypatch):
    [trauma] = [rule for rule in BIOMORPH.rules if rule.id == "massive-trauma"]
    monkeypatch.setattr(trauma, "id", "grievous-wounds")
    told = houserule.replay("games/switched-part-way.json")
    assert told.rules == "biomorph --without go-to-ground --set massive-trauma.wounds=3"
    assert told.notice.startswith("These rules no longer have massive-trauma.wounds=3.")
    assert told.digest[:12] == PART_WAY["switched"][1]


def test_damage_after_the_last_boundary_is_refused():
    content = content_of("games/firefight-part-way.json")
    content["events"].append({"kind": "destroyed", "rule": "wounds", "unit": 999})
    with pytest.raises(houserule.HouseruleError, match="damaged"):
        restore_game(content, find_rules, {}, "")

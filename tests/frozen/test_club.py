"""The server's file of format version 1: people's games go on from where they stood."""

import shutil
from contextlib import closing
from random import Random

import pytest

from houserule.club.house import Club
from tests.frozen.correcting import corrected
from tests.frozen.tapping import tap

REFEREED = {
    # lines of the log, and the last of them
    "biomorph": (17, "melee hit (4+): 3 of 5 [3 6 4 6 3]"),
    "hive": (35, "Bastion Carrier is too wide for the space, and is immobilised, losing Heavy stubber"),
    "sametime": (23, "Adamant Host rolls 4"),
    "firefight": (12, "Mining Crawler loses 1 wound"),
    "forgotten": (27, "activation (5+): yes [5]"),
}


@pytest.fixture
def club(tmp_path):
    shutil.copy("games.sqlite", tmp_path)
    with closing(Club(tmp_path)) as club:
        yield club


def test_it_lists_its_games_and_keeps_its_key(club):
    [match] = club.matches.listed()
    assert (match["rules"], match["turn"], match["over"], match["bots"]) == ("biomorph", 2, False, [None, "standard"])
    assert match["links"] == [{"token": "seat", "sides": [0]}]
    assert {each["token"]: each["rules"] for each in club.bouts.listed()} == {name: name for name in REFEREED}
    assert club.key == "host"


def test_a_match_goes_on_and_is_kept(club, tmp_path):
    name = club.matches.link("seat").match
    with club.matches.using(name, 44) as match:
        names = match.game.setup.names
        assert "After turn 1: Iron Wardens 0, Glasswind Corsairs 0" in [each.tell(names) for each in match.game.events]
        match.answer([0], match.decision_for([0]).default)
        digest = match.game.digest
    with closing(Club(tmp_path)) as restarted, restarted.matches.using(name, 45) as match:
        assert match.game.digest == digest
        while decision := match.game.decision:
            match.game.answer(decision.default)
        assert match.game.state.is_over


@pytest.mark.parametrize("name", REFEREED)
def test_a_refereed_game_has_its_log_and_goes_on(club, name):
    lines, last = REFEREED[name]
    kept, random = club.bouts.get(name), Random(0)
    assert kept.bout.log()[lines - 1].text == last
    assert club.bouts.undo(name, kept.step).step == kept.step + 1
    assert any(len(tap(club, name, random).log()) > lines + 1 for _ in range(60))


def test_a_refereed_game_asks_again_for_dice_that_no_longer_fit_their_roll(club):
    """The last dice were five to hit, and one was a 6."""
    with corrected(sides=4):
        bout = club.bouts.get("biomorph").bout
        assert {"dice": [3, 6, 4, 6, 3]} not in bout.referee.game.inputs
        assert "has been corrected" in bout.log()[-1].text
        log = [line.text for line in tap(club, "biomorph", Random(0)).log()]
    assert sum("has been corrected" in text for text in log) == 1

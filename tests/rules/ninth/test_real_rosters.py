"""Players' own rosters play whole games."""

import json
from pathlib import Path

import pytest

import houserule

ROSTERS = Path(__file__).parents[4] / "shared" / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text()) if ROSTERS.is_dir() else []
PLAYABLE = [each["file"] for each in EXPECTED if each["file"].startswith("ninth/") and each["units"]]


@pytest.mark.slow
@pytest.mark.skipif(not PLAYABLE, reason="the real rosters in ../shared are not here")
@pytest.mark.parametrize("file", PLAYABLE or [None])
@pytest.mark.parametrize(("rules", "table"), [("ninth", "urban"), ("sametime", "mixed")])
def test_a_real_roster_plays_a_whole_game(file, rules, table):
    game = houserule.play(rules, armies=[ROSTERS / file, "horde"], table=table)
    assert game.is_over
    assert game.turns == 5
    assert game.fired["wound"]

"""The tutorial from end to end, and the patches of the manual."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import houserule
from houserule.cli import app
from tests.manual.pages import PAGES, blocks, quoted

TUTORIAL = "docs/tutorial.md"
pytestmark = pytest.mark.slow


def test_the_tutorial_shows_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = {}
    for words in (each.words for each in quoted("houserule") if each.page == TUTORIAL):
        fewer = ["--games", "4", "--jobs", "1"] if words[0] == "playtest" else []
        result = CliRunner().invoke(app, [*words, *fewer], catch_exceptions=False)
        assert result.exit_code == 0, words
        printed[words[0]] = result.output
        if words[0] == "new":
            Path("steady-hands.toml").write_text(blocks(TUTORIAL, "toml")[0])
    assert "steady-aim" in printed["rules"]
    assert "(steady-aim)" in printed["play"]
    assert "permit charging" in printed["words"]
    # One shot in six slays, of 30 shots or of 20. Only ten models can die, which takes 0.01 off the first.
    assert all(mean in text for mean in ("4.99", "3.33") for text in (printed["odds"], PAGES[TUTORIAL]))
    assert "undecided" in printed["playtest"]
    assert [len(list(Path(folder).iterdir())) for folder in ("houserule-out", "handouts")] == [2, 2]


@pytest.mark.parametrize("text", blocks("docs/patches.md", "toml"), ids=lambda text: text[:20])
def test_each_patch_of_the_manual_plays(text, tmp_path):
    (path := tmp_path / "example.toml").write_text(text if "base =" in text else f'base = "fifth"\n{text}')
    game = houserule.play(str(path), seed=1)
    assert game.is_over
    assert houserule.list_rules(str(path)).rules != houserule.list_rules("fifth").rules

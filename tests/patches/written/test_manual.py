"""The tutorial and the manual of patches, as a reader would follow them."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import houserule
from houserule.cli.commands import app

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, languages):
    return re.findall(rf"```({languages})\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.slow
def test_the_tutorial_leads_to_a_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = {}
    for language, text in blocks("tutorial.md", "sh|toml"):
        if language == "toml":
            Path("steady-hands.toml").write_text(text)
        for line in text.splitlines() if language == "sh" else ():
            words = shlex.split(line.replace("--games 400", "--games 4 --jobs 1"))[1:]
            result = CliRunner().invoke(app, words, catch_exceptions=False)
            assert result.exit_code == 0, line
            printed[words[0]] = result.output
    assert "steady-aim" in printed["rules"]
    assert "steady-aim" in printed["play"]
    assert "permit charging" in printed["words"]
    assert [len(list(Path(folder).iterdir())) for folder in ("houserule-out", "handouts")] == [2, 2]


@pytest.mark.slow
@pytest.mark.parametrize("text", [text for _, text in blocks("patches.md", "toml")], ids=lambda text: text[:20])
def test_each_example_of_the_manual_plays(text, tmp_path):
    (path := tmp_path / "example.toml").write_text(text if "base =" in text else f'base = "fifth"\n{text}')
    game = houserule.play(str(path), seed=1)
    assert game.is_over
    assert houserule.list_rules(str(path)).rules != houserule.list_rules("fifth").rules

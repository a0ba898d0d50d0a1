"""Runs every `houserule` command that the manual quotes, each in a folder of its own."""

import re
from pathlib import Path

import pytest
import uvicorn
from typer.main import get_command
from typer.testing import CliRunner

from houserule.cli import app
from houserule.patches import find_rule_set, rule_set_names
from tests.manual.pages import PAGES, commands_in, quoted
from tests.manual.readers_files import furnish, small_army

ONLY_PARSED = {
    "playtest my-rules.toml --games 20000 --cluster tcp://10.0.0.5:8786": "that cluster is the reader's",
    "serve --host 0.0.0.0": "it would open a port to the whole network",
}
STANDS_FOR = {
    "RULES": "firefight",
    "BOT": "naive",
    "NAME": "my-rules",
    "rules NAME": "firefight",
    "army FILE": "mine.toml",
    "replay FILE": "saved.json",
    "STORE": "houserule-out",
    "OUT": "mine.csv",
    "N": "1",
    "ID.name=RANGE": "firefight.range=6,12",
    "--attacker SPEC": "shots=2 Shoot=4+",
    "--target SPEC": "models=2",
}
"""What is typed for a word in capitals, or for one that follows a certain word."""
FEWEST_GAMES = {
    "playtest": "--games 2",
    "duel": "--games 2",
    "ablate": "--games 2",
    "sweep": "--games 2",
    "exploit": "--games 200",
    "balance": "--games 2 --price-games 4 --check-games 4",
    "tune": "--games 200 --check-games 4",
}
PAGES_GAME = {"docs/armies-ninth.md": "ninth", "docs/firefight.md": "firefight"}
COMMANDS = get_command(app).commands


def is_only_named(words):
    """Such as "`houserule odds` works out", or "a file from `houserule play --save`"."""
    name, *rest = words
    needs_more = name in COMMANDS and (name == "army" or any(each.required for each in COMMANDS[name].params))
    return needs_more and "--help" not in rest and all(word.startswith("--") for word in rest)


def filled_in(words):
    words = [word.strip("[]") for word in words]
    pairs = zip(["", *words], words, strict=False)
    return [STANDS_FOR.get(f"{before} {word}") or STANDS_FOR.get(word, word) for before, word in pairs]


def game_for(words, page):
    named = [part for word in words for part in word.split("+") if part in rule_set_names()]
    return find_rule_set(named[0]).lineage[0].name if named else PAGES_GAME.get(page, "fifth")


def cut_short(words, game):
    """Adds the fewest games, and small armies if a run names none. Of two values for an option, the later counts."""
    name = words[0]
    if name == "serve":
        return [*words, "--no-open", "--port", "0"]
    if name not in FEWEST_GAMES:
        return [*words, "--jobs", "1"] if name == "odds" else words
    more = ["--games", "2"] if "--no-prices" in words else FEWEST_GAMES[name].split()
    for army in () if "--army" in words else ("ours.toml", "theirs.toml"):
        small_army(army, game)
        more += ["--army", army]
    return [*words, *more, "--jobs", "1"]


def plays_games(words):
    if "--help" in words:
        return False
    return words[0] in (*FEWEST_GAMES, "play", "replay", "results") or (words[0] == "odds" and "--army" in words)


QUOTED = quoted("houserule")
WHOLE = [each for each in QUOTED if not is_only_named(each.words)]
# One that stands on several pages, for one game, is run once.
RUN = {
    (*filled_in(each.words), PAGES_GAME.get(each.page)): each
    for each in WHOLE
    if " ".join(each.words) not in ONLY_PARSED
}


def test_a_command_is_found_wherever_it_stands():
    text = "Try `houserule rules\nhive`, as `houserule` can.\n```\n$ houserule a \\\n b\nTo repeat: houserule c\n```\n"
    assert commands_in(text, "houserule") == ["houserule a b", "houserule c", "houserule rules hive"]


def test_every_command_has_an_example_and_no_excuse_is_left_over():
    assert {each.words[0] for each in RUN.values()} >= set(COMMANDS)
    assert {" ".join(each.words) for each in WHOLE} >= set(ONLY_PARSED)


@pytest.mark.parametrize("page", [page for page in PAGES if any(each.page == page for each in QUOTED)])
def test_the_command_line_parses_every_command(page):
    for name, *rest in (filled_in(each.words) for each in QUOTED if each.page == page):
        if is_only_named([name, *rest]):
            assert set(rest) <= {option for each in COMMANDS[name].params for option in each.opts}
        elif not name.startswith("--") and "--help" not in rest:
            COMMANDS[name].make_context(name, rest)


async def stop_once_started(server):
    assert server.started


@pytest.mark.parametrize(
    "command",
    [pytest.param(each, marks=[pytest.mark.slow] * plays_games(each.words), id=str(each)) for each in RUN.values()],
)
def test_it_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(uvicorn.Server, "main_loop", stop_once_started)
    words = filled_in(command.words)
    game = game_for(words, command.page)
    furnish(words, game)
    result = CliRunner().invoke(app, cut_short(words, game), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert result.stdout.strip()
    # A run goes on past a game that fails, and exits with 0.
    assert not re.search(r"crashed\s+or\s+(stalled|never)", result.output), result.output
    for file in re.findall(r"^(?:Report|Saved): (.+)", result.stdout, re.MULTILINE):
        assert Path(file.strip()).stat().st_size

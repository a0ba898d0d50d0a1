"""What a newcomer types, or pastes, in place of what the manual says."""

import pytest

from houserule.cli import app
from houserule.cli.slips import as_meant
from houserule.engine.errors import nearest

OPEN, CLOSE, DASH = "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}", "\N{EN DASH}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("rules biomorph # what's in --it?", "rules|biomorph"),
        ("help", "--help"),
        ("help odds", "odds|--help"),
        (f"playtest x {DASH}games 20 -seed=3", "playtest|x|--games|20|--seed=3"),
        ("balance x --games 2,000 --price-games 10,000", "balance|x|--games|2000|--price-games|10000"),
        ("playtest x --precision 2.5%", "playtest|x|--precision|0.025"),
        (
            f"odds x --target {OPEN}T=3 range=6{CLOSE} cover{CLOSE} --json",
            f"odds|x|--target|T=3 range=6{CLOSE} cover|--json",
        ),
        (f"duel {OPEN}a b{CLOSE} {OPEN}c{CLOSE} d", "duel|a b|c|d"),
        ("sweep x --vary 'a.b=6..18 step 3'", "sweep|x|--vary|a.b=6..18 step 3"),
    ],
)
def test_a_slip_is_read_as_it_was_meant(typed, meant):
    assert as_meant(typed.split(), app) == meant.split("|")


@pytest.mark.parametrize(
    "typed",
    [
        "play x --mission patch.toml#last-stand --out -notes -h",
        "playtest 'tis.toml --army orks'",
        "ablate x --rounds 100,200,300 --games 1,5",
        "sweep x --vary a.b -2..0 --goal 50%",
        "new help",
        "new '",
    ],
)
def test_what_may_be_meant_as_it_stands_is_left(typed):
    assert as_meant(typed.split(), app) == typed.split()


def test_stray_words_are_told_what_they_lack(run):
    assert "'BS=4 S=9' belongs to no option" in run("odds fifth --attacker shots=2 BS=4 S=9", 2).err


def test_help_cuts_no_command_short(run):
    listed = run("help").out.partition("Commands:")[2]
    assert "judge its claims." in " ".join(listed.split())
    assert "..." not in listed


@pytest.mark.parametrize("game", ["fifth", "firefight"])
def test_a_patch_given_as_an_army_is_called_a_patch(run, tmp_path, game):
    (patch := tmp_path / "mine.toml").write_text(f'version = "1"\nbase = "{game}"')
    assert "this is a patch, not an army" in run(f'play {game} --army "{patch}"', 2).err


@pytest.mark.parametrize(("typed", "meant"), [("5th", "fifth"), ("9TH", "ninth")])
def test_an_edition_in_figures_suggests_that_edition(typed, meant):
    assert nearest(typed, ["fifth", "ninth"]) == meant

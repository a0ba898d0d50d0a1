"""Windows' ways, as far as they can be had on any system."""

import errno
import io
import os
import shlex
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import houserule
from houserule.cli import commands, main
from houserule.engine import speed
from houserule.lab.commands import command_line

LINES = [
    "--version",
    "rules tiny-keen",
    "new 'règle 1' --base firefight",
    "words firefight",
    "sheet 'règle 1' --out 'fiches é'",
    "odds fifth --attacker 'shots=40 BS=4 S=5 AP=4' --target 'models=30 T=3 W=1 Sv=5+'",
    "army monks --rules tiny",
    "play tiny --save 'partie é.json'",
    "replay 'partie é.json'",
    "playtest tiny-keen --games 2 --jobs 1",
    "duel tiny standard random --games 2 --jobs 1",
    "results --csv 'résultats é.csv'",
    "ablate tiny-keen --games 12 --jobs 1",
    "sweep tiny-keen --vary keen-edge.bonus=0..1 --games 4 --jobs 1",
]


@pytest.fixture(autouse=True)
def _in_an_awkward_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë's règles").mkdir()
    monkeypatch.chdir(folder)


@pytest.mark.slow
@pytest.mark.parametrize("console", ["cp1252", "cp437", "ascii"])
def test_commands_print_nothing_that_an_old_console_lacks(console, monkeypatch):
    for line in LINES:
        screen = io.TextIOWrapper(io.BytesIO(), encoding=console, write_through=True)
        monkeypatch.setattr(sys, "stdout", screen)
        monkeypatch.setattr(sys, "stderr", screen)
        monkeypatch.setattr(sys, "argv", ["houserule", *shlex.split(line)])
        with pytest.raises(SystemExit) as end:
            main()
        printed = screen.buffer.getvalue().decode(console)
        assert end.value.code == 0, printed
        assert printed
        if console != "ascii":
            assert "?" not in printed, line


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\armées\mine.toml", r"C:\armées\mine.toml"),
        ("R&D.toml", '"R&D.toml"'),
        ("score>=50%", '"score>=50%"'),
        ("range=6,12", '"range=6,12"'),
        ("my lists\\", '"my lists\\\\"'),
        ('12" & more', '"12"" & more"'),
        ("", '""'),
    ],
)
def test_a_printed_command_is_quoted_for_windows(word, typed, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(word) == f"houserule {typed}"


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch):
    def write(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open("screen", "w", encoding="ascii") as screen, monkeypatch.context() as patch:
        patch.setattr(type(commands.app), "__call__", write)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", screen)
        with pytest.raises(SystemExit, match="1"):
            main()


def test_a_new_patch_finds_its_base_on_another_drive(monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    base = houserule.new_patch("first", base="firefight").file
    monkeypatch.setattr(os.path, "relpath", across_drives)
    second = houserule.new_patch("second", base=str(base), out="elsewhere").file
    assert Path(base).absolute().as_posix() in second.read_text(encoding="utf-8")


@pytest.mark.parametrize("is_compiled", [True, False])
def test_a_slow_copy_says_so_with_its_version_and_before_a_run(run, monkeypatch, is_compiled):
    monkeypatch.setattr(speed, "is_compiled", lambda: is_compiled)
    said = run("--version").out
    assert said.startswith(f"houserule {version('houserule')}, ")
    assert ("no C compiler" in said) != is_compiled
    assert run("playtest tiny --games 2 --jobs 1").err.startswith("houserule is not compiled") != is_compiled

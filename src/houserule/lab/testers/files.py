"""Reading and writing testers' files. Nothing in one is ever run, or taken as a path."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from houserule.armies.finding import files_in
from houserule.engine import saves
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_bytes, read_json, validate
from houserule.lab.testers.games import ReviewedGame

FORMAT = "houserule-tester-game"
VERSION = 1
"""Raised only for a change that older releases would misread. Every earlier version must still open."""
MOST_BYTES = 5_000_000
MOST_FILES = 2000
"""In one folder."""


class Gathered(NamedTuple):
    games: list[ReviewedGame]
    """Each once, from the latest."""
    unread: list[HouseruleError]
    """For the files in folders that were passed over."""


def file_text(game: ReviewedGame) -> str:
    """It is ASCII, which survives any mail program."""
    text = json.dumps({"format": FORMAT, "version": VERSION, **game.model_dump(mode="json")}, indent=1) + "\n"
    if len(text) > MOST_BYTES:
        raise HouseruleError(f"this game's file would be over the limit of {MOST_BYTES / 1e6:g} MB.")
    return text


def parse_game(content: bytes, file: str) -> ReviewedGame:
    if len(content) > MOST_BYTES:
        raise HouseruleError(f"the file is over the limit of {MOST_BYTES / 1e6:g} MB.", file=file)
    saved = read_json(content, file, "a tester's file")
    kind = saved.get("format") if isinstance(saved, dict) else None
    if kind != FORMAT:
        what = "a saved game, which has no review" if kind == saves.FORMAT else "not a tester's file"
        raise HouseruleError(f'this is {what}. A finished game offers one, as "File for the designer".', file=file)
    if (version := str(saved.get("version"))) not in map(str, range(1, VERSION + 1)):
        cause = f"the file has format version {version[:20]}, and this release reads up to version {VERSION}."
        raise HouseruleError(f"{cause} A newer houserule may open it.", file=file)
    return validate(ReviewedGame, saved, file=file)


def read_game(path: str | Path) -> ReviewedGame:
    return parse_game(read_bytes(path, MOST_BYTES), str(path))


def files_of(folder: Path) -> list[Path]:
    """Notepad may have added an ending of its own."""
    names = [name for name in files_in(folder) if name.casefold().endswith((".json", ".json.txt")) and name[0] != "."]
    if len(names) > MOST_FILES:
        raise HouseruleError(f"this folder has over {MOST_FILES:,} JSON files, which is the limit.", file=str(folder))
    return [folder / name for name in names]


def gather(paths: Iterable[str | Path]) -> Gathered:
    """A file that is named must be a tester's. A folder may hold others too."""
    found: list[ReviewedGame] = []
    unread: list[HouseruleError] = []
    for path in paths:
        if not os.path.isdir(folder := os.path.expanduser(path)):
            found.append(read_game(path))
            continue
        for file in files_of(Path(folder)):
            try:
                found.append(read_game(file))
            except HouseruleError as error:
                unread.append(error)
    games: dict[str, ReviewedGame] = {}
    for game in found:
        games[game.id] = games.get(game.id, game).merged(game)
    return Gathered(sorted(games.values(), key=lambda game: (game.played, game.id), reverse=True), unread)

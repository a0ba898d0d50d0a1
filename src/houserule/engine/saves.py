"""Saved games: JSON with a format version and a checksum.

A save holds its events and its last boundary as well as its inputs. So it replays as it was played, and resumes,
even after a rule has been corrected. It holds its TOML patches whole, and of a Python patch only the name.
"""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from houserule.engine.errors import HouseruleError
from houserule.engine.events import Event, load_event
from houserule.engine.files import MOST_TOML_BYTES, decode, read_bytes, read_json
from houserule.engine.game import Boundary, Game
from houserule.engine.missions import load_mission
from houserule.engine.rulebook import BadSwitch, Rulebook, Switches
from houserule.engine.ruleset import Setup
from houserule.engine.sources import PatchFile, PatchFiles

FORMAT = "houserule-game"
VERSION = 1
MOST_BYTES = 50_000_000

FindRules = Callable[[str, Switches, Sequence[Mapping[str, Any]], PatchFiles], Rulebook]
"""Takes the rules as they are typed, the switches, the armies' documents and the only files that it may use."""


def terms_of(game: Game[Any, Any]) -> dict[str, Any]:
    """The part of a save that is settled before the game begins."""
    setup = game.setup
    return {
        "rules": game.rules.source.typed,
        "files": _without_code(game.rules.source.files, {}),
        "switches": game.rules.switches._asdict(),
        "armies": [army.document for army in setup.armies],
        "seed": setup.seed,
        "table": setup.table,
        "mission": setup.mission,
        "written": setup.written and setup.written.save(),
        "stated": setup.stated,
    }


def saved_text(game: Game[Any, Any], players: Sequence[str | None] = ()) -> str:
    """`players` are each seat's bot, spelt out, or None for a person. A replay asks those bots for their reasons."""
    content = terms_of(game) | {
        "players": list(players),
        "inputs": game.inputs,
        "events": [event.save() for event in game.events],
        "boundary": game.boundary._asdict(),
    }
    return json.dumps({"format": FORMAT, "version": VERSION, "checksum": _checksum(content), "game": content})


def save_game(game: Game[Any, Any], path: str | Path, players: Sequence[str | None] = ()) -> None:
    """Writes the game whole or not at all: a file already there survives a failure."""
    text = saved_text(game, players)
    target = Path(path).expanduser()
    # The finished file is renamed into place, which would destroy a device or a pipe.
    if os.path.exists(target) and not os.path.isfile(target):
        raise HouseruleError("cannot be written (it is a folder, or otherwise no ordinary file).", file=str(path))
    partial = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(text, encoding="utf-8")
        partial.replace(target)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise HouseruleError(f"cannot be written ({error.strerror}).", file=str(path)) from None


def load_game(path: str | Path, find_rules: FindRules, trusted: Iterable[str] = ()) -> Game[Any, Any]:
    """The game at the decision where it was saved, or at an earlier one if the rules now forbid a saved answer.

    `trusted` are the Python files that the user allows to run. Each stands for the game's patch of the same file name.
    """
    content = read_save(read_bytes(path, MOST_BYTES), str(path))
    return restore_game(content, find_rules, read_trusted(trusted), str(path))


def restore_game(
    content: Mapping[str, Any], find_rules: FindRules, code: Mapping[str, str], file: str
) -> Game[Any, Any]:
    """As `load_game`, from what `read_save` and `read_trusted` give. Errors name `file`."""
    try:
        game: Game[Any, Any] = Game(*load_terms(content, find_rules, code))
        events = list(map(load_event, content["events"]))
        game.take_up(Boundary(**content["boundary"]), events, content["inputs"])
        _check_telling(game, events)
    except HouseruleError as error:
        place = ": ".join(filter(None, (error.file, error.place)))
        raise HouseruleError(error.cause, file=file, place=place) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise HouseruleError(f"the saved game is damaged ({error!r}).", file=file) from None
    return game


def _check_telling(game: Game[Any, Any], events: Sequence[Event]) -> None:
    """Resuming takes the past on trust, so damage there would show only when the game was narrated."""
    setup, state, names = game.setup, game.state, game.setup.names
    texts = [state.mission, setup.mission, setup.table and setup.table["name"]]
    texts += [text for event in events for text in (event.rule, event.tell(names))]
    if not all(isinstance(text, str | None) for text in texts):
        raise TypeError("a name is not text")
    if any(type(count) is not int for count in (setup.seed, state.turn, *game.fired.values())):
        raise TypeError("the seed, the turn or a count is not a whole number")
    if state.is_over not in (False, True) or state.winner not in (None, 0, 1) or isinstance(state.winner, float):
        raise ValueError("it does not say how the game stands")


def load_terms(content: Mapping[str, Any], find_rules: FindRules, code: Mapping[str, str]) -> tuple[Rulebook, Setup]:
    """The rules and the set-up that gave `terms_of`, without any switch that the rules no longer have."""
    files = load_files(content.get("files", {}), code)
    try:
        rules = find_rules(content["rules"], load_switches(content["switches"]), content["armies"], files)
    except BadSwitch as error:
        rules = find_rules(content["rules"], error.usable, content["armies"], files)
    first, second = map(rules.system.load_army, content["armies"])
    written = load_mission(content["written"]) if content.get("written") else None
    return rules, Setup(
        (first, second), content["seed"], content["table"], content["mission"], content["stated"], written
    )


def read_trusted(files: Iterable[str]) -> dict[str, str]:
    """Their code, for `load_files`."""
    return {_file_name(file): decode(read_bytes(file, MOST_TOML_BYTES), file) for file in files}


def load_files(saved: Mapping[str, Any], trusted: Mapping[str, str]) -> PatchFiles:
    return _without_code({asked: PatchFile(*patch) for asked, patch in saved.items()}, trusted)


def load_switches(saved: Mapping[str, Any]) -> Switches:
    settings = tuple((rule, name, value) for rule, name, value in saved["settings"])
    return Switches(tuple(saved["on"]), tuple(saved["off"]), settings)


def _without_code(files: PatchFiles, trusted: Mapping[str, str]) -> PatchFiles:
    """Python is taken out on the way in as well as on the way out, since anyone can write a save."""
    return {
        asked: patch._replace(text=trusted.get(_file_name(patch.file))) if patch.is_python else patch
        for asked, patch in files.items()
    }


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].casefold()


def read_save(saved_bytes: bytes, file: str) -> Any:
    """The content of a save, once its format and its checksum are known to be right."""
    saved = read_json(saved_bytes, file, "a saved game")
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise HouseruleError("this is not a saved game. `houserule play --save` writes those.", file=file)
    if saved.get("version") != VERSION:
        cause = f"the saved game has format version {saved.get('version')!r}, and this release reads version {VERSION}."
        raise HouseruleError(f"{cause} A newer houserule may open it.", file=file)
    if saved.get("checksum") != _checksum(saved.get("game")):
        raise HouseruleError("the saved game is damaged: its content does not match its checksum.", file=file)
    return saved["game"]


def _checksum(content: object) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()

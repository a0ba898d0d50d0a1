"""Reading an army for the rules in force, and knowing one that is meant for other rules."""

from typing import Any

from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_toml
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import System
from houserule.patches.finding import known_qualities
from houserule.patches.installed import sound_rule_sets


def read_army(rules: Rulebook, name_or_path: str) -> Army[Any]:
    """A shipped army or a user's file. One that belongs to another game is refused as such, whatever else is wrong."""
    try:
        return rules.system.read_army(name_or_path, known_qualities(rules))
    except HouseruleError as error:
        if error.file.casefold().endswith((".toml", ".txt")) and _is_patch(error.file):
            cause = "this is a patch, not an army. Give it in place of the rule set's name."
            raise HouseruleError(cause, file=error.file) from None
        if _claims(rules.system, name_or_path) or not (owner := game_of(name_or_path)):
            raise
    game = rules.rule_sets[0].name
    played = f"these rules are for {game!r}" if rules.name == game else f"{rules.name} plays the armies of {game!r}"
    shipped = f" Its own armies are: {', '.join(names)}." if (names := rules.system.armies()) else ""
    raise HouseruleError(f"this army is for {owner!r}, and {played}.{shipped}", file=name_or_path)


def game_of(name_or_path: str) -> str | None:
    """The first whole game that knows an army for its own."""
    games = sound_rule_sets()
    return next((game.name for game in games if game.system and _claims(game.system, name_or_path)), None)


def _is_patch(file: str) -> bool:
    try:
        keys = {key.casefold() for key in read_toml(file)}
    except HouseruleError:
        return False
    return "base" in keys and not keys & {"unit", "units"}


def _claims(system: System, name_or_path: str) -> bool:
    files = system.army_files()
    return name_or_path.strip().casefold() in system.armies() or bool(files and files.recognises(name_or_path))

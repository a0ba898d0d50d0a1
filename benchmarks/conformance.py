"""What every game must do: end, break no invariant on the way, and go on alike when it is copied or saved."""

from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from houserule.engine.events import load_event
from houserule.engine.game import Boundary, Game, Player
from houserule.engine.saves import load_game, read_save, save_game
from houserule.patches import find_rules

AnyGame = Game[Any, Any]

LEAD = 4
"""Boundaries cost more than play does, so they are kept only for this many decisions before a fork."""


class Nonconforming(AssertionError):
    """What is wrong with a game."""


def play_checked(
    game: AnyGame, players: Sequence[Player], forks: Collection[int], file: Path, stretch: int | None = None
) -> int:
    """Begins a game and plays it out. Gives how many twins were compared with it.

    At each decision whose number is in `forks` it is copied, and saved to `file` and loaded. Those two twins are given
    its answers to the end. With a `stretch` the check is a quick one: they are given only so many, and the loaded game
    takes over the rules and the set-up, which cost more to read than a small game does to play.
    """
    game.begin().seat(players)
    load = _loaded if stretch is None else _resumed
    twins: list[tuple[int, str, AnyGame]] = []
    compared = 0
    for index in count():
        if faults := game.rules.system.faults(game):
            raise Nonconforming(f"{faults[0]}, at decision {index}")
        if index in forks:
            save_game(game, file)
            twins += [(index, "copy", game.copy()), (index, "loaded game", load(game, file))]
        while twins and (game.decision is None or index - twins[0][0] == stretch):
            since, kind, twin = twins.pop(0)
            twin._keeps_boundaries = False
            for answer in game.inputs[since:]:
                twin.answer(answer)
            _compare(game, twin, f"the {kind} from decision {since}")
            compared += 1
        if game.decision is None:
            break
        game._keeps_boundaries = any(0 < fork - index <= LEAD for fork in forks)
        game.answer(players[game.decision.owner].decide(game.decision))
    if not game.state.is_over:
        raise Nonconforming("the game asks nothing more, and is not over")
    return compared


def check_replay(game: AnyGame) -> None:
    """The same answers, with no bot's thinking between them, must give the same game."""
    replay: AnyGame = Game(game.rules, game.setup).begin()
    for answer in game.inputs:
        replay.answer(answer)
    _compare(game, replay, "the replay")


def _loaded(game: AnyGame, file: Path) -> AnyGame:
    return load_game(file, find_rules, [patch.file for patch in game.rules.source.files.values() if patch.is_python])


def _resumed(game: AnyGame, file: Path) -> AnyGame:
    saved = read_save(file.read_bytes(), file.name)
    twin: AnyGame = Game(game.rules, game.setup)
    twin.resume(Boundary(**saved["boundary"]), list(map(load_event, saved["events"])), saved["inputs"])
    return twin


def _compare(game: AnyGame, twin: AnyGame, name: str) -> None:
    for part, own, other in (
        ("events", game.events, twin.events),
        ("fired", game.fired, twin.fired),
        ("state", game.state.save(), twin.state.save()),
    ):
        if own != other:
            raise Nonconforming(f"{name} differs in {part}{_difference(own, other)}")


def _difference(own: Any, other: Any) -> str:
    """The way to the first place where they differ, and what each has there."""
    if isinstance(own, list) and isinstance(other, list):
        own, other = dict(enumerate(own)), dict(enumerate(other))
    if not (isinstance(own, dict) and isinstance(other, dict)):
        return f": {other!r}, where the game has {own!r}"
    key = next(key for key in (*own, *other) if (key in own, own.get(key)) != (key in other, other.get(key)))
    return f"[{key}]{_difference(own.get(key), other.get(key))}"

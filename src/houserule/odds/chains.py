"""The distribution at the end of a chain of stages, with equal states merged between one stage and the next."""

from collections.abc import Hashable, Iterable
from types import GeneratorType
from typing import Any, TypeVar

from houserule.engine.decisions import by_default
from houserule.engine.game import Game
from houserule.engine.stages import Repeat, Stage
from houserule.odds.enumeration import EnumeratedDice

P = TypeVar("P", bound=Hashable)


def run_chain(
    game: Game[Any, Any], stages: Iterable[Stage[P]], chances: dict[P, Any], dice: EnumeratedDice
) -> dict[P, Any]:
    real_dice, game.dice = game.dice, dice
    try:
        with game.supposing:
            for stage in stages:
                if not isinstance(stage, Repeat):
                    chances = _advance(game, stage, chances, {}, dice)
                    continue
                while going := {progress: chance for progress, chance in chances.items() if stage.pending(progress)}:
                    done = {progress: chance for progress, chance in chances.items() if progress not in going}
                    chances = _advance(game, stage.stage, going, done, dice)
    finally:
        game.dice = real_dice
    return chances


def _advance(
    game: Game[Any, Any], stage: Stage[P], chances: dict[P, Any], merged: dict[P, Any], dice: EnumeratedDice
) -> dict[P, Any]:
    for progress, chance in chances.items():
        for _ in dice.paths():
            outcome: Any = stage(game, progress)
            if type(outcome) is GeneratorType:
                outcome = by_default(outcome)
            merged[outcome] = merged.get(outcome, 0) + chance * dice.chance
    return merged

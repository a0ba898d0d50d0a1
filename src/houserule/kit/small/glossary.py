"""The words in which a TOML patch speaks of a small game. They follow from its stats."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from houserule.engine.glossary import Change, Fact, Glossary, Lever, Lists, Moment, Occasion, Stat, directly
from houserule.engine.prospects import Odds
from houserule.kit.small.advice import worth
from houserule.kit.small.deeds import ATTACKS
from houserule.kit.small.pieces import Battle, Squad, Strike, Unit
from houserule.kit.small.stats import MOST


def _stat(name: str) -> Stat:
    def write(squad: Squad, change: Change) -> Squad:
        return replace(squad, stats=squad.stats._replace(**{name: max(0, min(MOST, change(read(squad))))}))

    def read(squad: Squad) -> Any:
        return getattr(squad.stats, name)

    return Stat("One of the game's own stats.", read, write)


def _requalify(squad: Squad, change: Change) -> Squad:
    return replace(squad, qualities=tuple(sorted(change(frozenset(squad.qualities)))))


class SmallGlossary(Glossary):
    def __init__(self, stats: Sequence[str], rolls: Sequence[str]) -> None:
        """`rolls` are those of the game's attack."""
        self.attack_rolls = frozenset(rolls)
        self.lists = Lists(
            model_type=Squad,
            model_stats={name.replace("_", "-").casefold(): _stat(name) for name in stats},
            model_words=lambda _, squad: frozenset(squad.qualities),
            requalify=_requalify,
        )
        self.numbers = {"models": Fact("Its living models.", lambda game, unit, _: game.state.units[unit].models)}
        self.truths = {
            "moved": Fact("It moved in its latest turn.", lambda game, unit, _: game.state.units[unit].moved),
            "stationary": Fact("It did not.", lambda game, unit, _: not game.state.units[unit].moved),
        }
        self.stats = {
            "move": Lever("The inches that it may move.", {"speed": directly}),
            "damage": Lever("The wounds that a whole attack comes to.", {"wounds_dealt": directly}, in_attack=True),
        }
        self.actions = {"attacking": Lever("Making an attack.", {"may_attack": directly}, in_attack=True)}
        self.moments = {
            "unit attacks": Moment("It has picked a target.", ATTACKS),
            "unit is attacked": Moment("It has been picked as a target.", ATTACKS, of_target=True),
        }

    def occasion(self, game: Battle, subject: Any, asked: str) -> Occasion:
        if isinstance(subject, Strike):
            attacker, target, distance = subject
            return Occasion(attacker.id, attacker.id, target.id, range=distance)
        return Occasion(subject.id) if isinstance(subject, Unit) else Occasion()

    def active(self, game: Battle) -> int | None:
        return game.state.active

    def fielded(self, game: Battle) -> Sequence[int]:
        return [unit.id for unit in game.state.units if unit.wounds]

    def gap(self, game: Battle, unit: int, other: int) -> float:
        return abs(game.state.units[unit].at - game.state.units[other].at)

    def profiles(self, game: Battle, unit: int, model: Any) -> Sequence[Any]:
        return [game.state.units[unit].squad]

    def worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].wounds * self.wound_worth(game, unit)

    def wound_worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].wound_points

    def stake(self, game: Battle, odds: Odds, attacker: int, target: int, cue: str) -> float:
        units = game.state.units
        return worth(game, odds, Strike(units[attacker], units[target], self.gap(game, attacker, target)))

"""Command points, and spending them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.guide import spoken
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Result, Roll
from houserule.engine.rules import Count, Rule, rule
from houserule.rules.common.actions import NOTHING
from houserule.rules.common.events import Announced
from houserule.rules.common.phases import Phase
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Setback

POINT_WORTH = 0.009
"""A command point, as a share of an army's points, when there are just enough to last."""


@dataclass(frozen=True)
class Stratagem(Rule):
    """A rule that costs command points, and that each side may use once a phase."""

    once_a_game: ClassVar[bool] = False
    cost: Count = 1


def can_use(game: Battle, side: int, stratagem: Stratagem) -> bool:
    """Whether the side can pay for it, and has not used it up."""
    player = game.state.players[side]
    used = player.stratagems_ever if stratagem.once_a_game else player.stratagems
    return player.command_points >= stratagem.cost and stratagem.id not in used


def use(game: Battle, side: int, stratagem: Stratagem, cost: int | None = None) -> None:
    """Pays for a stratagem, and tells of it."""
    player = game.state.players[side]
    player.command_points -= stratagem.cost if cost is None else cost
    player.stratagems.append(stratagem.id)
    if stratagem.once_a_game:
        player.stratagems_ever.append(stratagem.id)
    name = game.rules.options.get(stratagem.id) or spoken(stratagem.id)
    words = f"{{side}} uses {name}, and has {player.command_points} CP left"
    game.emit(Announced(stratagem.id, words, side))


def price(game: Battle, side: int, cost: int) -> float:
    """What command points are worth to a side, which is less the more that it has for each round to come."""
    state = game.state
    for_each_round = state.players[side].command_points / max(0.5, state.rounds + 0.5 - state.turn)
    return cost * POINT_WORTH * game.setup.armies[side].points * 3.5 / (0.5 + max(1.0, for_each_round))


def offer(
    game: Battle, stratagem: Stratagem, unit: Unit, foresee: Callable[[Odds], Prospect], about: object = None
) -> Step[bool]:
    """Asks a unit's owner whether to use a stratagem for it, and pays."""
    if not can_use(game, unit.side, stratagem):
        return False

    def foresight(odds: Odds) -> tuple[Prospect, Prospect]:
        prospect = foresee(odds)
        return NOTHING, Prospect(
            *prospect[:5], prospect.spends + price(game, unit.side, stratagem.cost), 1.0, prospect.chance
        )

    options = (_DECLINE, Option(stratagem.id, True, stratagem.id))
    uses = yield from Choose(
        stratagem.id, unit.side, stratagem.id, options, unit=unit.id, foresight=foresight, about=about
    )
    if uses:
        use(game, unit.side, stratagem)
    return uses


_DECLINE = Option("decline", False, "No")


@rule("command-points")
class CommandPoints(Rule):
    """Each side starts with 3, 6, 12 or 18 by the size of the game, and gains one in each of its Command phases."""

    to_500_points: Count = 3
    to_1000_points: Count = 6
    to_2000_points: Count = 12
    over_2000_points: Count = 18
    each_turn: Count = 1

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(5, self.id, self._start))

    def _start(self, game: Battle) -> None:
        points = max(army.points for army in game.setup.armies)
        sizes = ((500, self.to_500_points), (1000, self.to_1000_points), (2000, self.to_2000_points))
        for player in game.state.players:
            player.command_points = next((count for most, count in sizes if points <= most), self.over_2000_points)

    def in_command_phase(self, game: Battle, side: int) -> None:
        game.state.players[side].command_points += self.each_turn
        game.note(self.id)


@rule("command-re-roll", needs="command-points")
class CommandReRoll(Stratagem):
    """Re-roll one roll to hit, wound, save, advance, charge, cast or deny, or for damage or the number of shots."""

    def rerolls(self, game: Battle, setback: Setback) -> Step[bool]:
        return offer(game, self, setback.unit, lambda odds: Prospect(setback.gain(odds)), setback)


def can_reroll(game: Battle, unit: Unit) -> bool:
    """A quick test, made before a setback is worked out."""
    player = game.state.players[unit.side]
    if CommandReRoll.id in player.stratagems:
        return False
    return player.command_points > 0 or not game.rules[CommandReRoll].cost


def roll_with_second_chance(
    game: Battle, roll: Roll, unit: Unit, is_poor: Callable[[int], bool], gain: Callable[[Odds, Roll, int], float]
) -> Step[Result]:
    """An amount that a player may pay to roll again, whole. `gain` is the worth of that after a poor total."""
    roll = game.shape(roll, unit)
    result = game.throw(roll, unit.id)
    if roll.reroll == "failures" and is_poor(result.total):
        return game.throw(roll, unit.id)
    may = roll.reroll == "nothing" and is_poor(result.total) and can_reroll(game, unit)
    if may and (yield from game.ask.rerolls(Setback(unit, roll, lambda odds: gain(odds, roll, result.total)))):
        return game.throw(roll, unit.id)
    return result


def chance_of(odds: Odds, roll: Roll, least: float) -> float:
    return sum([chance for total, chance in odds.totals(roll).items() if total >= least])

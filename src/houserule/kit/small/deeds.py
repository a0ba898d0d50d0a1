"""What the turn of a small game can have a unit do. Each is a step: call it with `yield from`."""

from typing import Annotated

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.events import Damaged, Destroyed, Moved
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Between, Rule, rule
from houserule.kit.small.advice import CONTACT, weigh_moves, worth
from houserule.kit.small.pieces import Battle, Strike, Unit, wounds_of
from houserule.rules.common.events import Did

WASTED = "wasted"
ATTACKS = "attacks"
"""The cue of an attack, whose subject is the Strike."""


@rule("turns", essential=True)
class Turns(Rule):
    """The sides roll off, and take turns. The higher score wins after the last round, or when a side is wiped out."""

    rounds: Annotated[int, Between(1, 20)] = 5


@rule("movement", essential=True)
class Movement(Rule):
    """A unit holds, advances by all or half of its move, or withdraws. It stays on the field, and passes no enemy."""


@rule("attacks", essential=True)
class Attacks(Rule):
    """A unit attacks one enemy. Wounds finish one model before they harm the next."""


def move(game: Battle, unit: Unit, inches: float) -> Step[None]:
    """Its owner may move it by up to so many inches."""
    enemies = game.state.living(1 - unit.side)
    if not unit.wounds or not enemies:
        return
    speed, forward = max(0.0, game.ask.speed(unit, inches)), 1 - 2 * unit.side
    ahead = max(0.0, min(abs(enemy.at - unit.at) for enemy in enemies) - CONTACT)
    behind = game.state.length - unit.at if unit.side else unit.at
    steps = dict.fromkeys([0.0, min(speed, ahead), min(speed / 2, ahead), -min(speed, behind)])
    options = [
        Option("hold" if not step else "advance" if step > 0 else "withdraw", step, f'{step:+g}"') for step in steps
    ]
    places = [unit.at + forward * step for step in steps]

    def foresight(odds: Odds) -> list[Prospect]:
        return weigh_moves(game, odds, unit, places, speed, game.rules[Turns].rounds - game.state.turn)

    if step := (yield from Choose(Movement.id, unit.side, "move", options, unit=unit.id, foresight=foresight)):
        unit.at, unit.moved = unit.at + forward * step, True
        how = "advances" if step > 0 else "withdraws"
        game.emit(Moved(Movement.id, unit.id, how, abs(step), tuple(range(unit.models)), ()))


def attack(game: Battle, unit: Unit) -> Step[None]:
    """Its owner may have it attack any one enemy that the rules allow."""
    enemies = game.state.living(1 - unit.side) if unit.wounds else []
    strikes = [Strike(unit, enemy, abs(enemy.at - unit.at)) for enemy in enemies]
    strikes = [strike for strike in strikes if game.ask.may_attack(strike, True)]

    def foresight(odds: Odds) -> list[Prospect]:
        return [Prospect(), *(Prospect(worth(game, odds, strike), distance=strike.range) for strike in strikes)]

    options: list[Option[Strike | None]] = [Option("hold-fire", None, "Do not attack")]
    options += [Option("attack", strike, strike.target.squad.name, True) for strike in strikes]
    if strike := (yield from Choose(Attacks.id, unit.side, "attack", options, unit=unit.id, foresight=foresight)):
        yield from strike_home(game, strike)


def strike_home(game: Battle, strike: Strike) -> Step[None]:
    """Makes an attack, with no choice of target."""
    attacker, target, _ = strike
    if (yield from game.cue(ATTACKS, strike)):
        return
    game.emit(Did(Attacks.id, attacker.id, "attacks", target.id))
    dealt = wounds_of(game, strike)
    wounds, models = min(dealt, target.wounds), target.models
    game.dice.count(WASTED, dealt - wounds)
    if wounds:
        target.wounds -= wounds
        slain = tuple(range(target.models, models))
        game.emit(Damaged(Attacks.id, target.id, attacker.id, wounds, slain, wounds * target.wound_points))
        if not target.wounds:
            game.emit(Destroyed(Attacks.id, target.id))
    yield from game.ask.after_attack(strike)
    yield from game.react()

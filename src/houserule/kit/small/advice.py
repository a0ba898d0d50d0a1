"""What a small game tells bots. It all follows from the game's own attack, run under enumerated dice."""

from collections.abc import Sequence

from houserule.engine.adding import sum
from houserule.engine.dice import Dice
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Result, Roll, Tally
from houserule.kit.small.pieces import Battle, Strike, Unit, scores, wounds_of

CONTACT = 1.0
"""No unit comes nearer to an enemy."""
MOST_MOVES_AHEAD = 6
PATIENCE = 0.7
"""What an attack is worth for each further move that it waits."""
HASTE = 0.3
"""Only the last score counts. This is what a place that scores is worth for each round that is still to come."""


class _Recorder(Dice):
    """Middling dice, which keep the rolls that they are asked for."""

    def __init__(self) -> None:
        self.rolls: list[tuple[Roll, int, int]] = []

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        return [(sides + 1) // 2] * count

    def throw(self, roll: Roll, unit: int) -> Result:
        self.rolls.append((roll, 1, unit))
        return super().throw(roll, unit)

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        self.rolls.append((roll, count, unit))
        return Tally((count + 1) // 2)


def rehearse(game: Battle, strike: Strike) -> tuple[int, list[tuple[Roll, int, int]]]:
    """The wounds of an attack in which half of all tests pass, and each of its rolls, with how many and whose."""
    real, recorder = game.dice, _Recorder()
    game.dice = recorder
    try:
        with game.supposing:
            return wounds_of(game, strike), recorder.rolls
    finally:
        game.dice = real


def worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """The points that an attack takes off its target, on average."""
    attacker, target, distance = strike
    if not game.ask.may_attack(strike, True):
        return 0.0
    wounds, rolls = rehearse(game, strike)
    # The rehearsal shows whatever else the rules go by, such as the turn.
    numbers = wounds, *[(roll, count) for roll, count, _ in rolls]
    key = attacker.squad, attacker.models, attacker.moved, target.squad, target.models, target.moved, distance, numbers
    if (chances := game.rules.cache.get(key)) is None:
        chances = game.rules.cache[key] = odds.outcomes(game, [lambda game, _: wounds_of(game, strike)], 0)
    return target.wound_points * sum([min(dealt, target.wounds) * chance for dealt, chance in chances.items()])


def weigh_moves(
    game: Battle, odds: Odds, unit: Unit, places: Sequence[float], speed: float, rounds_left: int
) -> list[Prospect]:
    """The first place is where it stands."""
    at, moved = unit.at, unit.moved
    try:
        prospects = []
        for place in places:
            unit.at, unit.moved = place, moved or place != at
            prospects.append(_weigh_place(game, odds, unit, speed, rounds_left))
        return prospects
    finally:
        unit.at, unit.moved = at, moved


def _weigh_place(game: Battle, odds: Odds, unit: Unit, speed: float, rounds_left: int) -> Prospect:
    """The enemy is taken to be as fast, and to share its attacks among all of this side."""
    gaps = {enemy: abs(enemy.at - unit.at) for enemy in game.state.living(1 - unit.side)}

    def best_after(moves: int) -> float:
        return max(worth(game, odds, Strike(unit, foe, max(CONTACT, gap - moves * speed))) for foe, gap in gaps.items())

    deals = best_after(0)
    waits = () if deals else range(1, MOST_MOVES_AHEAD)
    later = next((gain * PATIENCE ** (moves - 1) for moves in waits if (gain := best_after(moves))), deals)
    risks = sum(worth(game, odds, Strike(foe, unit, max(CONTACT, gap - speed))) for foe, gap in gaps.items())
    risks *= bool(rounds_left) or unit.side == game.state.first
    standing = scores(game)
    return Prospect(
        deals=deals,
        later=later if rounds_left else 0.0,
        risks=min(risks / len(game.state.living(unit.side)), unit.wounds * unit.wound_points),
        progress=(standing[unit.side] - standing[1 - unit.side]) * HASTE**rounds_left,
        distance=min(gaps.values()),
    )

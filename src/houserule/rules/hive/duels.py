"""Prospects for a fight between two squads in a space of some width.

What each model does in a turn comes from the appraisal, and so from the rules in force. How the turns add up, and what
a kill is worth, are rules of thumb.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import kits_of, threat
from houserule.rules.fifth.appraisal import Appraisal, appraisal
from houserule.rules.fifth.profiles import Profile
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.turns import GameLength
from houserule.rules.hive.locations import Hive
from houserule.rules.hive.widths import TooWide

KILL_WORTH = 0.07
"""Of an army's points, for each kill point."""
JAM_COSTS = 0.4
"""The share of a vehicle that being immobilised and losing weapons is worth."""
MOST_TURNS = 3
Kits = tuple[tuple[Profile, float, int], ...]
"""Each kind of model, how many there are, and how wide each is."""


@dataclass(frozen=True, eq=False, slots=True)
class Fighter:
    """A squad as it now stands. Equal ones are one object, so that their duels are worked out once."""

    appraisal: Appraisal
    kits: Kits
    widest: int
    row: int
    worth: float
    charges: bool
    is_vehicle: bool
    is_hull: bool


_fighter = lru_cache(maxsize=8192)(Fighter)


def fighter_of(hive: Hive, odds: Odds, unit: Unit) -> tuple[Fighter, float]:
    """A squad, and the prize for destroying it."""
    sketch, known = unit.sketch or threat(hive.game, odds, unit), hive.sketches.get(unit)
    if not known or known[0] is not sketch:
        kits = tuple([(profile, count, hive.widths[profile]) for profile, count in kits_of(unit, unit.groups)])
        numbers = sketch.row, max(1.0, sketch.worth), sketch.longest_charge > 0, unit.is_vehicle, unit.is_hull
        fighter = _fighter(appraisal(hive.game, odds, unit.side), kits, max([kit[2] for kit in kits]), *numbers)
        known = hive.sketches[unit] = sketch, fighter, prize(hive, unit)
    return known[1], known[2]


def fire_at(way: int) -> int:
    """The place in a curve of a clear shot at the closest range."""
    return (3 * way + reach.CLEAR) * reach.BANDS


@lru_cache(maxsize=8192)
def _best_first(ours: Appraisal, kits: Kits, row: int) -> list[list[tuple[float, float, int]]]:
    """What each kind of model does: firing on the move and at rest, charging, and in a later round of melee."""
    return [
        sorted([(ours.curve(profile, row, place), count, wide) for profile, count, wide in kits], reverse=True)
        for place in (fire_at(reach.MOVED), fire_at(reach.STILL), reach.CHARGING, reach.STANDING)
    ]


@lru_cache(maxsize=32768)
def _harm(ours: Appraisal, kits: Kits, row: int, width: int) -> tuple[float, ...]:
    """The same, of the best models that fit."""
    harms = []
    for ranked in _best_first(ours, kits, row):
        harm, room = 0.0, float(width)
        for each, count, wide in ranked:
            fitting = min(count, room // min(wide, width))
            harm, room = harm + each * fitting, room - fitting * wide
            if room <= 0:
                break
        harms.append(harm)
    return tuple(harms)


def _turns_of(unit: Fighter, enemy: Fighter, width: int, jams: bool) -> tuple[float, float, float, float, bool]:
    """Its harm, and whether it can charge, after what a jam takes from it."""
    moving, still, charging, standing = _harm(unit.appraisal, unit.kits, enemy.row, width)
    if jams and unit.widest > width:
        left = 0.3 * unit.is_vehicle
        return left * moving, left * still, 0.0, standing, False
    return moving, still, charging, standing, unit.charges


def _duel(first: Fighter, second: Fighter, width: int, turns: int, jams: bool, shoots: bool) -> tuple[float, float]:
    """The shares of `second` and of `first` that are lost, when `first` has just moved in and acts first."""
    moving, fire, charge, blows, charges = _turns_of(first, second, width, jams)
    _, their_fire, _, their_blows, they_charge = _turns_of(second, first, width, jams)
    # A melee has two rounds to a game turn, and whichever side it suits better will start one.
    edge = (2 * blows - fire) / second.worth - (2 * their_blows - their_fire) / first.worth
    opening, back = shoots * moving, 0.0
    if first.is_hull or second.is_hull:
        opening = max(opening, shoots * charges * charge)
        fire, their_fire = max(fire, charges * charge), max(their_fire, they_charge * their_blows)
    elif charges if edge > 0 else they_charge:
        if edge > 0 and shoots:
            opening, back = 0.5 * moving + charge, their_blows
        fire, their_fire = 2 * blows, 2 * their_blows
    ours, theirs = 1 - back / first.worth, 1 - opening / second.worth
    for turn in range(turns):
        # The ranks behind step up, so a squad's attacks fall more slowly than its numbers.
        ours -= their_fire * sqrt(max(0.0, theirs)) / first.worth
        if turn < turns - 1:
            theirs -= fire * sqrt(max(0.0, ours)) / second.worth
    if jams:
        theirs -= JAM_COSTS * (second.is_vehicle and second.widest > width)
        ours -= JAM_COSTS * (first.is_vehicle and first.widest > width)
    return min(1.0, 1 - theirs), min(1.0, 1 - ours)


@lru_cache(maxsize=32768)
def _duels(
    first: Fighter, second: Fighter, widths: tuple[tuple[int, float], ...], turns: int, jams: bool, shoots: bool
) -> tuple[float, float]:
    """Over the chance of each width. Losses pay in full only when they finish a squad."""
    dealt = taken = 0.0
    for width, chance in widths:
        theirs, ours = _duel(first, second, width, turns, jams, shoots)
        dealt, taken = dealt + chance * theirs * (1 + theirs) / 2, taken + chance * ours * (1 + ours) / 2
    return dealt, taken


def prize(hive: Hive, unit: Unit) -> float:
    """What it is worth to destroy a squad."""
    if hive.game.state.mission != "kill-points":
        return 1.2 * unit.worth
    return KILL_WORTH * hive.game.setup.armies[unit.side].points * len(unit.members) + 0.3 * unit.worth


class Fights:
    """Weighs the fights that one squad might have."""

    def __init__(self, hive: Hive, odds: Odds, unit: Unit, shoots: bool = True) -> None:
        game = hive.game
        self._hive, self._odds, self._shoots = hive, odds, shoots
        self._turns = max(1, min(MOST_TURNS, game.rules[GameLength].least_turns + 2 - game.state.turn))
        self._jams = TooWide in game.rules
        self._own = [(*fighter_of(hive, odds, unit), 0.6 if unit.passengers else 1.0)]
        if unit.passengers:
            self._own.append((*fighter_of(hive, odds, unit.passengers), 0.7))

    def against(self, enemy: Unit, widths: tuple[tuple[int, float], ...], strikes_first: bool = True) -> Prospect:
        """`widths` gives the chance of each. The prospect's `chance` is that of finishing the enemy."""
        hive = self._hive
        theirs, worth = fighter_of(hive, self._odds, enemy)
        if st.FALLING_BACK in enemy.statuses:
            return Prospect(0.4 * worth, chance=0.8)
        deals = risks = finishes = 0.0
        for ours, stake, part in self._own:
            if strikes_first:
                dealt, taken = _duels(ours, theirs, widths, self._turns, self._jams, self._shoots)
            else:
                taken, dealt = _duels(theirs, ours, widths, self._turns, self._jams, True)
            deals, risks = deals + part * dealt * worth, risks + part * taken * stake
            finishes = max(finishes, dealt * dealt)
        if enemy.passengers:
            risks += 0.3 * min(self._own[0][1], enemy.passengers.worth)
            finishes *= 0.3
        return Prospect(min(deals, worth), risks, chance=finishes)


def weigh_fight(hive: Hive, odds: Odds, unit: Unit, enemy: Unit, width: int, strikes_first: bool) -> Prospect:
    return Fights(hive, odds, unit).against(enemy, ((width, 1.0),), strikes_first)._replace(chance=1.0)

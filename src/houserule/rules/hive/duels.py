"""Prospects for a fight between two squads in a space of some width.

What each model does in a turn comes from the appraisal, and so from the rules in force. How the turns add up, and what
a kill is worth, are rules of thumb.
"""

from functools import lru_cache, partial

from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.mission_stakes import Stakes
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import kits_of, threat
from houserule.rules.fifth.appraisal import Appraisal
from houserule.rules.fifth.close_appraisal import appraisal_of
from houserule.rules.fifth.profiles import Profile
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.turns import sure_turns
from houserule.rules.hive.attrition import Arms, Fighter, Ranked, duels
from houserule.rules.hive.locations import Hive
from houserule.rules.hive.widths import TooWide

KILL_WORTH = 0.07
"""Of an army's points, for each kill point."""
MOST_TURNS = 3
Kits = tuple[tuple[Profile, float, int], ...]
"""Each kind of model, how many there are, and how wide each is."""


def fighter_of(hive: Hive, odds: Odds, unit: Unit) -> tuple[Fighter, float]:
    """A squad, and the prize for destroying it."""
    sketch, known = threat(hive.game, odds, unit), hive.sketches.get(unit)
    if not known or known[0] is not sketch:
        kits = tuple([(profile, count, hive.widths[profile]) for profile, count in kits_of(unit, unit.groups)])
        numbers = sketch.row, max(1.0, sketch.worth), sketch.longest_charge > 0, unit.is_vehicle, unit.is_hull
        fighter = Fighter(_arms(appraisal_of(hive.game, odds, unit), kits), hive.widest(unit), *numbers)
        known = hive.sketches[unit] = sketch, fighter, prize(hive, unit)
    return known[1], known[2]


def fire_at(way: int) -> int:
    """The place in a curve of a clear shot at the closest range."""
    return (3 * way + reach.CLEAR) * reach.BANDS


_PLACES = fire_at(reach.MOVED), fire_at(reach.STILL), reach.CHARGING, reach.STANDING


def _best_first(ours: Appraisal, kits: Kits, row: int) -> list[Ranked]:
    """What each kind of model does: firing on the move and at rest, charging, and in a later round of melee."""
    ranks: list[Ranked] = [[], [], [], []]
    for profile, count, wide in kits:
        start = ours.start_of(profile, row)
        for ranked, place in zip(ranks, _PLACES, strict=True):
            ranked.append((ours.curves[start + place], count, wide))
    for ranked in ranks:
        ranked.sort(reverse=True)
    return ranks


@lru_cache(maxsize=2048)
def _arms(ours: Appraisal, kits: Kits) -> Arms:
    return Arms(partial(_best_first, ours, kits))


def prize(hive: Hive, unit: Unit) -> float:
    """What it is worth to destroy a squad."""
    if mission := hive.game.setup.written:
        stakes = Stakes(hive.game, mission, sure_turns(hive.game))
        return stakes.bounty(unit.worth, len(unit.members)) + 0.4 * unit.worth
    if hive.game.state.mission != "kill-points":
        return 1.2 * unit.worth
    return KILL_WORTH * hive.game.setup.armies[unit.side].points * len(unit.members) + 0.3 * unit.worth


class Fights:
    """Weighs the fights that one squad might have."""

    def __init__(self, hive: Hive, odds: Odds, unit: Unit, shoots: bool = True) -> None:
        game = hive.game
        self._hive, self._odds, self._shoots = hive, odds, shoots
        self._turns = max(1, min(MOST_TURNS, sure_turns(game) + 2 - game.state.turn))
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
                dealt, taken = duels(ours, theirs, widths, self._turns, self._jams, self._shoots)
            else:
                taken, dealt = duels(theirs, ours, widths, self._turns, self._jams, True)
            deals, risks = deals + part * dealt * worth, risks + part * taken * stake
            if dealt * dealt > finishes:
                finishes = dealt * dealt
        if enemy.passengers:
            risks += 0.3 * min(self._own[0][1], enemy.passengers.worth)
            finishes *= 0.3
        return Prospect(deals if deals < worth else worth, risks, 0.0, 0.0, 0.0, 0.0, 0.0, finishes)


def weigh_fight(hive: Hive, odds: Odds, unit: Unit, enemy: Unit, width: int, strikes_first: bool) -> Prospect:
    return Fights(hive, odds, unit).against(enemy, ((width, 1.0),), strikes_first)._replace(chance=1.0)

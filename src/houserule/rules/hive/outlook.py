"""Prospects for being at one location or another: the fight that waits there, and its depth."""

from functools import cache

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import threat
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.hive import rolls
from houserule.rules.hive.duels import Fights, prize
from houserule.rules.hive.encounters import Engagement, Joining, is_barred
from houserule.rules.hive.lineup import NO_LIMIT, Lineup
from houserule.rules.hive.locations import NOWHERE, Hive
from houserule.rules.hive.victory import Depths

FREEDOM = 0.04
"""Of what the depths are worth: the rolls for them that a squad gives up by tying itself down in an engagement."""
COMPANY = 0.02
"""Of a squad's worth: friends at its location share the enemy's attention. Vehicles would share a jam too."""
HUNTED = 0.5
"""The chance that an enemy who could come upon a squad, and would gain by it, does so."""
EARLY_FIGHT = 0.7
"""The chance that a squad which deploys is in a fight before it would have come from reserve."""
LATENESS = 0.05
"""Of a squad's worth: in reserve it draws no fire from its friends, and may come too late."""


def net(prospect: Prospect) -> float:
    """For guessing which location a player would take. The bot still weighs the options themselves."""
    return prospect.deals + prospect.progress - 0.6 * prospect.risks


@cache
def _nothing_at(distance: int) -> Prospect:
    return Prospect(distance=distance)


def _new_widths(game: Battle, odds: Odds, unit: Unit) -> tuple[tuple[int, float], ...]:
    """The chance of each width of a new engagement."""
    if Engagement not in game.rules:
        return ((NO_LIMIT, 1.0),)
    totals = odds.totals(game.shape(rolls.WIDTH, unit))
    return tuple([(width if width > 1 else 1, chance) for width, chance in totals.items()])


def weigh_waiting(hive: Hive, unit: Unit, odds: Odds) -> Prospect:
    """In reserve a squad misses the early fights, when small shifts leave it little say in whom it meets."""
    fights, widths = Fights(hive, odds, unit), _new_widths(hive.game, odds, unit)
    enemies = [enemy for enemy in hive.game.state.armies[1 - unit.side] if enemy.lead is enemy and not enemy.transport]
    missed = [fights.against(enemy, widths, first) for enemy in enemies for first in (True, False)]
    share = EARLY_FIGHT / max(1, len(missed))
    deals, risks = sum([fight.deals for fight in missed]), sum([fight.risks for fight in missed])
    return Prospect(-share * deals, -share * risks, spends=LATENESS * unit.worth, distance=1e6)


class Outlook:
    """One squad's view of the locations. Without `shoots`, it would get there too late to attack this turn."""

    def __init__(self, hive: Hive, odds: Odds, unit: Unit, shoots: bool = True) -> None:
        self._hive, self._odds, self._unit, self._shoots = hive, odds, unit, shoots
        self._others = hive.occupants(but=unit)
        self._depths = Depths(hive, unit, self._others)
        self._seen: dict[int, Prospect] = {}
        self._fights: Fights | None = None
        self._widths: tuple[tuple[int, float], ...] = ()
        self._quiet_below = NOWHERE if st.FALLING_BACK in unit.statuses else self._depths.first
        """Most locations are empty and shallower than this, and bring nothing."""

    def here(self) -> Prospect:
        return self.at(self._hive.at[self._unit.id])

    def at(self, location: int) -> Prospect:
        if NOWHERE < location < self._quiet_below and location not in self._others:
            return _nothing_at(self._quiet_below - location)
        seen = self._seen.get(location)
        if seen is None:
            seen = self._seen[location] = self._weigh(location)
        return seen

    def is_empty(self, location: int) -> bool:
        return location not in self._others

    def loss_if_found(self) -> float:
        """What the squad would lose, less what it would deal, in a first turn with the worst enemy that is free."""
        game, odds, side = self._hive.game, self._odds, self._unit.side
        own, worst = threat(game, odds, self._unit), 0.0
        for sides in self._others.values():
            for enemy in () if sides[side] else sides[1 - side]:
                theirs = threat(game, odds, enemy)
                taken = theirs.fire(own.row, reach.MOVED, reach.CLEAR, 0.0) + theirs.blows(own, True)
                dealt = own.fire(theirs.row, reach.STILL, reach.CLEAR, 0.0) + own.blows(theirs, False)
                worst = max(worst, min(taken, own.worth) - dealt)
        return HUNTED * worst

    def up_to(self, deepest: int) -> list[float]:
        """The `net` of each location, by its number."""
        nets = [0.0] * (deepest + 1)
        for location in range(NOWHERE + 1, deepest + 1):
            if location >= self._quiet_below or location in self._others:
                nets[location] = net(self.at(location))
        return nets

    def _weigh(self, location: int) -> Prospect:
        hive, unit, depths = self._hive, self._unit, self._depths
        distance = depths.first - location if location < depths.first else 0.0
        if location == NOWHERE:
            return Prospect(progress=-0.1 * unit.worth, distance=distance)
        sides = self._others.get(location)
        if not sides and self._quiet_below:
            return Prospect(0.0, 0.0, depths.worth_at(location), 0.0, 0.0, 0.0, distance)
        friends, enemies = (sides[unit.side], sides[1 - unit.side]) if sides else ([], [])
        lineup = hive.lineup_at(location) if enemies else None
        if lineup and location != hive.at[unit.id] and is_barred(hive, unit, lineup):
            return self.here()
        if st.FALLING_BACK in unit.statuses:
            lost = (0.6 if friends else 0.9) if enemies else 0.0 if friends else 1.0
            return Prospect(progress=0.2 * depths.worth_at(location) * (1 - lost) - lost * prize(hive, unit))
        if not enemies:
            company = COMPANY * unit.worth if friends and not unit.is_vehicle else 0.0
            return Prospect(0.0, 0.0, depths.worth_at(location) + company, 0.0, 0.0, 0.0, distance)
        fight = self._fight(enemies, lineup)
        progress = depths.worth_at(location, fight.chance / len(enemies) ** 2)
        if location < depths.first and not depths.is_last_move:
            progress -= FREEDOM * depths.stake
        return Prospect(fight.deals, fight.risks, progress, 0.0, 0.0, 0.0, distance)

    def _fight(self, enemies: list[Unit], lineup: Lineup | None) -> Prospect:
        unit, game = self._unit, self._hive.game
        fights = self._fights = self._fights or Fights(self._hive, self._odds, unit, self._shoots)
        if not lineup:
            widths = self._widths = self._widths or _new_widths(game, self._odds, unit)
            if len(enemies) == 1:
                return fights.against(enemies[0], widths)
            # The enemy chooses who stands in front, and the rest take its place in turn.
            worst = min([fights.against(enemy, widths) for enemy in enemies], key=net)
            return Prospect(worst.deals, worst.risks * (0.75 + 0.25 * len(enemies)), chance=worst.chance)
        if unit in lineup.room:
            enemies, acts = lineup.facing_it(unit), 1.0
        else:
            acts = 1 - min(6, game.rules[Joining].behind_friend_up_to) / 6 if Joining in game.rules else 0.2
        deals = risks = clears = 0.0
        for enemy in enemies:
            fight, share = fights.against(enemy, ((lineup.width, 1.0),)), acts / len(enemies)
            deals, risks, clears = deals + share * fight.deals, risks + share * fight.risks, clears + fight.chance
        is_helped = unit not in lineup.room or len(lineup.squads(unit.side)) > 1
        return Prospect(deals, risks * (0.6 if is_helped else 1.0), chance=acts * clears / max(1, len(enemies)))

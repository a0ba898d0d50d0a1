"""A location roll: the die, its owner's shift, and the enemy's last word on a slow unit."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Between, Count, Inches, Rule, rule
from houserule.rules.common.events import Did
from houserule.rules.common.prospecting import RESTLESSNESS
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.special_rules import SlowAndPurposeful
from houserule.rules.fifth.state import Unit
from houserule.rules.hive import rolls
from houserule.rules.hive.encounters import come_to
from houserule.rules.hive.locations import ATTACKER, Hive
from houserule.rules.hive.outlook import Outlook

LOWEST = 1
AGAIN = 0
"""In place of a location: the die is rolled again."""


@rule("fast-and-slow", needs="location-roll")
class FastAndSlow(Rule):
    """Fleet or fast units shift one more. So do deploying infiltrators and scouts, who roll again if they meet the
    enemy. The opponent has the last word, by one point, on where a slow and purposeful unit goes.
    """

    extra_shift: Count = 1
    faster_than: Inches = 6
    enemy_shift: Annotated[int, Between(0, 6)] = 1


@rule("evasive-attacker", origin="ours", needs="location-roll", optional=True)
class EvasiveAttacker(Rule):
    """To test a loophole: the attacker never shifts into a defender's location while it has any other choice."""


@lru_cache(maxsize=4096)
def _within(rolled: int, shift: int, avoided: frozenset[int]) -> tuple[int, ...]:
    """The locations that a roll can be shifted to."""
    span = range(max(LOWEST, rolled - shift), max(LOWEST, rolled + shift) + 1)
    return tuple([location for location in span if location not in avoided] or span)


@lru_cache(maxsize=4096)
def _offer(rolled: int, shift: int, avoided: frozenset[int]) -> tuple[int, ...]:
    """The same, with the least shift first."""
    return tuple(sorted(_within(rolled, shift, avoided), key=lambda location: abs(location - rolled)))


@lru_cache(maxsize=256)
def _option(location: int, is_held: bool) -> Option[int]:
    return Option("seek-battle" if is_held else "keep-clear", location, f"Location {location}", is_held)


class Journey:
    """One squad's location roll, which it may shift by `shift` before any bonus of its own."""

    def __init__(self, hive: Hive, rule_id: str, unit: Unit, how: str, shift: int | None, shoots: bool = True) -> None:
        """With no `shift`, the die stands as it falls."""
        self.hive, self.rule, self.unit, self.how = hive, rule_id, unit, how
        self._plain = self.shift = shift or 0
        self._shoots, self._is_wary = shoots, False
        self._outlook: Outlook | None = None
        self._shunned = hive.at[unit.id] if hive.lineup_of(unit) else 0
        """The engagement that it is leaving."""
        game = hive.game
        if shift is not None and FastAndSlow in game.rules:
            speeds = game.rules[FastAndSlow]
            with game.supposing:
                is_fleet = game.ask.charges_after_running(unit, False)
                if is_fleet or any(pace.inches > speeds.faster_than for pace in game.ask.paces(unit, ())):
                    self.shift += speeds.extra_shift

    def scout_ahead(self) -> None:
        """For a squad that is deploying. Its extra point is not added to that for speed."""
        rules = self.hive.game.rules
        if FastAndSlow in rules and not self.unit.shared.isdisjoint((q.INFILTRATE, q.SCOUTS)):
            self.shift, self._is_wary = self._plain + rules[FastAndSlow].extra_shift, True

    def outlook(self, odds: Odds) -> Outlook:
        self._outlook = self._outlook or Outlook(self.hive, odds, self.unit, self._shoots)
        return self._outlook

    def _enemy_held(self) -> set[int]:
        at, enemies = self.hive.at, self.hive.game.state.armies[1 - self.unit.side]
        return {at[enemy.id] for enemy in enemies if enemy.where == "field" and enemy.lead is enemy}

    def _avoided(self) -> frozenset[int]:
        is_evasive = self.unit.side == ATTACKER and EvasiveAttacker in self.hive.game.rules
        return frozenset((self._shunned, *self._enemy_held()) if is_evasive else (self._shunned,))

    def expected(self, odds: Odds, but: int | None = None) -> Prospect:
        """Of the roll before it is made, if its owner makes the best of each total. The total `but` brings nothing."""
        outlook, avoided = self.outlook(odds), self._avoided()
        totals = odds.totals(self.hive.game.shape(rolls.LOCATION, self.unit))
        net_at = outlook.up_to(max(LOWEST, max(totals) + self.shift)).__getitem__
        deals = risks = progress = distance = 0.0
        for total, chance in totals.items():
            if total != but:
                best = outlook.at(max(_within(total, self.shift, avoided), key=net_at))
                deals, risks = deals + chance * best.deals, risks + chance * best.risks
                progress, distance = progress + chance * best.progress, distance + chance * best.distance
        return Prospect(deals, risks, progress, distance=distance)

    def over_staying(self, odds: Odds) -> Prospect:
        """Its distance is under 0 unless the squad is engaged or deep already, so that a naive player presses on."""
        here = self.outlook(odds).here()
        onwards = -1.0 if here.distance and not self._shunned else 1e6
        deals, risks, progress = self.expected(odds)[:3]
        return Prospect(deals - here.deals, risks - here.risks, progress - here.progress, 0, 0, RESTLESSNESS, onwards)

    def roll(self) -> int:
        return self.hive.game.roll(rolls.LOCATION, self.unit, self.unit.id).total

    def choose(self, rolled: int, again: Callable[[Odds], Prospect] | None = None) -> Step[int]:
        """The location that the owner shifts the roll to, which by default is the roll itself."""
        game, unit, held = self.hive.game, self.unit, self._enemy_held()
        locations = _offer(rolled, self.shift, self._avoided())
        if EvasiveAttacker in game.rules and len(locations) < len(
            _within(rolled, self.shift, frozenset([self._shunned]))
        ):
            game.note(EvasiveAttacker.id)
        options = [_option(at, at in held) for at in locations]

        def foresight(odds: Odds) -> list[Prospect]:
            outlook = self.outlook(odds)
            anew = self.expected(odds) if self._is_wary else None
            prospects = [anew if anew and at in held else outlook.at(at) for at in locations]
            if len(empty := [at for at in locations if outlook.is_empty(at)]) > 1 and (loss := outlook.loss_if_found()):
                # An enemy's chance of getting there is judged by the squad's own die and shift.
                totals = odds.totals(game.shape(rolls.LOCATION, unit)).items()
                found = [sum([chance for total, chance in totals if abs(total - at) <= self._plain]) for at in empty]
                safest = min(found)
                for at, chance in zip(empty, found, strict=True):
                    seen = prospects[index := locations.index(at)]
                    prospects[index] = Prospect(seen.deals, seen.risks + loss * (chance - safest), *seen[2:])
            return [*prospects, again(odds)] if again else prospects

        if again:
            options.append(Option("re-roll", AGAIN, "Roll again"))
        location = yield from Choose(
            "location-roll", unit.side, "shift", options, unit=unit.id, foresight=foresight, about=(rolled, self.shift)
        )
        if location != AGAIN and abs(location - rolled) > self._plain and self.shift > self._plain:
            game.note(FastAndSlow.id)
        if self._is_wary and location in held:
            self._is_wary = False
            game.emit(Did(FastAndSlow.id, unit.id, f"finds the enemy at location {location}, and rolls again"))
            location = yield from self.choose(self.roll())
        return location

    def enemy_picks(self, rule_id: str, topic: str, locations: list[int]) -> Step[int]:
        def foresight(odds: Odds) -> list[Prospect]:
            """What is bad for the squad is good for the enemy who chooses."""
            seen = map(self.outlook(odds).at, locations)
            return [Prospect(each.risks, each.deals, -each.progress, distance=-each.distance) for each in seen]

        options = [Option(topic, at, f"Location {at}") for at in locations]
        return (yield from Choose(rule_id, 1 - self.unit.side, topic, options, unit=self.unit.id, foresight=foresight))

    def go(self, location: int) -> Step[bool]:
        """Says whether the squad got there, or to wherever the enemy misled it."""
        game, unit = self.hive.game, self.unit
        if q.SLOW_AND_PURPOSEFUL in unit.anyone and FastAndSlow in game.rules and SlowAndPurposeful in game.rules:
            most = game.rules[FastAndSlow].enemy_shift
            near = [location + step for step in sorted(range(-most, most + 1), key=abs) if location + step >= LOWEST]
            meant, location = location, (yield from self.enemy_picks(FastAndSlow.id, "mislead", near))
            if location != meant:
                game.emit(Did(FastAndSlow.id, unit.id, f"makes for location {meant}, and is led astray"))
        return (yield from come_to(self.hive, self.rule, unit, location, self.how))

    def make(self) -> Step[bool]:
        return (yield from self.go((yield from self.choose(self.roll()))))

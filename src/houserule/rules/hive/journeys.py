"""A location roll: the die, its owner's shift, and the enemy's last word on a slow unit."""

from collections.abc import Callable
from typing import Annotated

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Between, Count, Inches, Rule, rule
from houserule.rules.common.events import Did
from houserule.rules.common.prospecting import RESTLESSNESS, gain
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
    """Fleet or fast units shift one more, as do deploying infiltrators and scouts, who re-roll entry to an enemy's
    location. The enemy may shift a slow and purposeful unit by one, last.
    """

    extra_shift: Count = 1
    faster_than: Inches = 6
    enemy_shift: Annotated[int, Between(0, 6)] = 1


@rule("evasive-attacker", origin="ours", needs="location-roll", optional=True)
class EvasiveAttacker(Rule):
    """To test a loophole: the attacker never shifts into a defender's location while it has any other choice."""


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
        return {self.hive.at[enemy.id] for enemy in self.hive.game.state.squads(1 - self.unit.side)}

    def _avoided(self) -> set[int]:
        is_evasive = self.unit.side == ATTACKER and EvasiveAttacker in self.hive.game.rules
        return {self._shunned, *self._enemy_held()} if is_evasive else {self._shunned}

    def _within(self, rolled: int, avoided: set[int]) -> list[int]:
        span = range(max(LOWEST, rolled - self.shift), max(LOWEST, rolled + self.shift) + 1)
        return [location for location in span if location not in avoided] or list(span)

    def _bests(self, odds: Odds) -> dict[int, tuple[float, Prospect]]:
        """For each total, its chance and the best that its owner could make of it."""
        outlook, avoided = self.outlook(odds), self._avoided()
        totals = odds.totals(self.hive.game.shape(rolls.LOCATION, self.unit))
        nets = outlook.up_to(max(LOWEST, max(totals) + self.shift))
        return {
            total: (chance, outlook.at(max(self._within(total, avoided), key=nets.__getitem__)))
            for total, chance in totals.items()
        }

    def expected(self, odds: Odds, but: int | None = None) -> Prospect:
        """Of the roll before it is made. The total `but` brings nothing."""
        deals = risks = progress = distance = 0.0
        for total, (chance, best) in self._bests(odds).items():
            if total != but:
                deals, risks = deals + chance * best.deals, risks + chance * best.risks
                progress, distance = progress + chance * best.progress, distance + chance * best.distance
        return Prospect(deals, risks, progress, distance=distance)

    def over_staying(self, odds: Odds) -> Prospect:
        """Its distance is under 0 unless the squad is engaged or deep already, so that a naive player presses on."""
        here = self.outlook(odds).here()
        onwards = -1.0 if here.distance and not self._shunned else 1e6
        return gain(self.expected(odds), here)._replace(spends=RESTLESSNESS, distance=onwards)

    def roll(self) -> int:
        return self.hive.game.roll(rolls.LOCATION, self.unit, self.unit.id).total

    def choose(self, rolled: int, again: Callable[[Odds], Prospect] | None = None) -> Step[int]:
        """The location that the owner shifts the roll to, which by default is the roll itself."""
        game, unit, held = self.hive.game, self.unit, self._enemy_held()
        locations = sorted(self._within(rolled, self._avoided()), key=lambda location: abs(location - rolled))
        if EvasiveAttacker in game.rules and len(locations) < len(self._within(rolled, {self._shunned})):
            game.note(EvasiveAttacker.id)
        options = [
            Option("seek-battle" if at in held else "keep-clear", at, f"Location {at}", at in held) for at in locations
        ]

        def foresight(odds: Odds) -> list[Prospect]:
            outlook = self.outlook(odds)
            anew = self.expected(odds) if self._is_wary else None
            prospects = [anew if anew and at in held else outlook.at(at) for at in locations]
            return [*prospects, again(odds)] if again else prospects

        if again:
            options.append(Option("re-roll", AGAIN, "Roll again"))
        location = yield from Choose("location-roll", unit.side, "shift", options, unit=unit.id, foresight=foresight)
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

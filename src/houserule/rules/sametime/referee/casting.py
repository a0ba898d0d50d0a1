"""Calling psykers, with a roll-off before each power while both sides can cast."""

from houserule.engine.screens import Button, Listing, Panel, Part, Pick, Prompt, Row
from houserule.rules.ninth.psychic import castings, psyker_of
from houserule.rules.ninth.state import Unit
from houserule.rules.sametime.psychic import PsychicRollOff, casting_bonus, roll_off
from houserule.rules.sametime.referee.calling import Calling, Page
from houserule.rules.sametime.referee.roster import counted


class Casting(Calling):
    title = "Psychic"

    def open(self) -> None:
        self.at.queue, self.at.is_begun = self.candidates(), True

    def stays(self, unit: Unit) -> bool:
        with self.game.supposing:
            return bool(castings(self.game, unit))

    def _sides(self) -> list[list[Unit]]:
        able = sorted(filter(self.stays, self.units(self.at.queue)), key=lambda unit: -casting_bonus(self.game, unit))
        return [[unit for unit in able if unit.side == side] for side in (0, 1)]

    def call(self, waiting: list[int]) -> list[int]:
        return [] if PsychicRollOff in self.game.rules and all(self._sides()) else super().call(waiting)

    def _named(self) -> list[Unit]:
        named = self.at.kept.values()
        return [next((unit for unit in side if unit.id in named), side[0]) for side in self._sides()]

    def _terms(self, unit: Unit) -> str:
        psyker, bonus = psyker_of(unit), casting_bonus(self.game, unit)
        left = psyker.casts - len(unit.casts) if psyker else 0
        return f"{counted(left, 'power')} left to try" + f", {bonus:+} to its rolls" * bool(bonus)

    def page(self) -> Page:
        if self.at.due:
            return super().page()
        notes = ["The higher roll tries one power. First pass any psyker that has nothing to cast at."]
        parts: list[Part] = [Prompt("The psykers roll off", notes)]
        sides = self._sides()
        for side, named in zip(sides, self._named(), strict=True):
            if len(side) > 1:
                label, choices = self.game.setup.names.sides[named.side], [(each.id, self.name(each)) for each in side]
                parts.append(Panel("", [Pick(f"{label} names", "psyker", named.id, choices, (named.side,))]))
        rows = [
            Row(self.name(unit), self._terms(unit), unit.side, [Button("Passes", "pass", (unit.id,))])
            for unit in sides[0] + sides[1]
        ]
        buttons = [Button("Nobody casts", "next", (self.phase.name,)), Button("Roll off", "roll-off", (), True)]
        return [*parts, Listing("Able to cast", rows)], buttons

    def go_page(self, unit: Unit) -> Page:
        notes = [f"It has {self._terms(unit)}. Enter any mortal wounds under Units."]
        buttons = [Button("Casts no more", "pass", (unit.id,)), Button("Tried a power", "cast", (unit.id,), True)]
        return [Prompt(f"{self.name(unit)} tries a power", notes, unit.side)], buttons

    def on_psyker(self, side: int, number: int) -> None:
        self.at.kept[str(side)] = number

    def on_roll_off(self) -> None:
        self.at.due = [roll_off(self.game, self._named()).id]

    def on_cast(self, _: int) -> None:
        # Which power it was is the players' affair: most are not in any list that the rules read.
        self.unit.casts.append("")
        self.did(self.unit, "tries a power")
        self.at.due = []

    def on_pass(self, number: int) -> None:
        self.did(self.state.units[number], "casts no more")
        self.finish(self.state.units[number])

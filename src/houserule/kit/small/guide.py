"""What a small game shows to people who play it. It all follows from the game's own hooks."""

from dataclasses import replace
from typing import Any

from houserule.engine.decisions import Decision, Option
from houserule.engine.guide import Card, Guide, Outlook, Paths, Sighting, Topic
from houserule.engine.scene import Point
from houserule.kit.small.deeds import Movement
from houserule.kit.small.pieces import Battle, Strike, Unit, scores


class SmallGuide(Guide):
    """The guide of every small game. A subclass may say more."""

    game: Battle
    topics = {  # noqa: RUF012 (never changed)
        **Guide.topics,
        "move": Topic("Moving", "How far will {unit} move?"),
        "attack": Topic("Attacking", "Whom will {unit} attack?"),
    }

    def phase(self) -> str:
        state = self.game.state
        return f"{self.game.setup.names.sides[state.active]} to play"

    def scores(self) -> tuple[float, float]:
        with self.game.supposing:
            return scores(self.game)

    def cards(self) -> list[Card]:
        return [
            Card(
                unit.models,
                f"{unit.wounds} of {unit.models * unit.squad.wounds} wounds" * (unit.squad.wounds > 1),
                ("moved",) * unit.moved,
            )
            if unit.wounds
            else Card(0, where="destroyed")
            for unit in self.game.state.units
        ]

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        names, value = self.game.setup.names.units, option.value
        if isinstance(value, Strike):
            return f'Attack {names[value.target.id]} ({value.range:g}")'
        if decision.rule != Movement.id:
            return super().words_for(decision, option)
        unit = self.game.state.units[decision.unit]
        there = replace(unit, at=unit.at + (1 - 2 * unit.side) * value, moved=unit.moved or bool(value))
        targets = ", ".join(names[each.unit] for each in self._sightings(there) if each.in_range)
        words = f'{option.kind.capitalize()} {abs(value):g}"' if value else "Stay here"
        return f"{words} (can attack {targets})" if targets else words

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        unit = option.value.target if isinstance(option.value, Strike) else option.value
        return unit.id if isinstance(unit, Unit) else super().subject(decision, option)

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        """Where a move would leave the unit's front rank."""
        if decision.rule != Movement.id:
            return ()
        tokens = [token for token in self.scene().tokens if token.unit == decision.unit]
        x, edge = tokens[0].x + (1 - 2 * decision.owner) * option.value, 1.4 * tokens[0].radius
        low, top = min(token.y for token in tokens) - edge, max(token.y for token in tokens) + edge
        return (x - edge, low), (x + edge, low), (x + edge, top), (x - edge, top)

    def outlook(self, unit: int, paths: Paths | None = None) -> Outlook:
        """It draws no rings, since only the distance along the lane counts."""
        own = self.game.state.units[unit]
        with self.game.supposing:
            return Outlook(sightings=self._sightings(own)) if own.wounds else Outlook()

    def _sightings(self, unit: Unit) -> tuple[Sighting, ...]:
        strikes = [Strike(unit, enemy, abs(enemy.at - unit.at)) for enemy in self.game.state.living(1 - unit.side)]
        return tuple(
            Sighting(strike.target.id, strike.range, True, self.game.ask.may_attack(strike, True))
            for strike in sorted(strikes, key=lambda strike: strike.range)
        )

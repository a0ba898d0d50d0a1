"""Calling units to move, to get out of transports and to arrive."""

from houserule.engine.referee import dice_of_roll
from houserule.engine.screens import Button, Prompt
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack_rules import move_of
from houserule.rules.ninth.reinforcements import Reinforcements
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.walking import Advance, FallBack
from houserule.rules.sametime.order import DisembarkOrder, WeightOrder, has_a_move, undecided_riders, weights
from houserule.rules.sametime.referee.calling import Calling, Page

_MOVES = {
    "stays": (),
    "moves": (st.MOVED,),
    "advances": (st.MOVED, st.ADVANCED),
    "falls back": (st.MOVED, st.FELL_BACK),
}


def _is_late(rider: Unit) -> bool:
    return bool(rider.transport and st.MOVED in rider.transport.statuses)


class Movement(Calling):
    title, ready_text, ordered_by = "Movement", "Both armies move", WeightOrder

    def stays(self, unit: Unit) -> bool:
        return has_a_move(unit)

    def _rider(self, unit: Unit) -> Unit | None:
        """Whoever must say whether it gets out, before this unit can move."""
        if unit.transport:
            return unit
        riders = self.units(undecided_riders(unit)) if DisembarkOrder in self.game.rules else []
        return max(riders, key=lambda each: weights(self.game).of_units[each.id], default=None)

    def go_page(self, unit: Unit) -> Page:
        game, about = self.game, (unit.id,)
        if (rider := self._rider(unit)) and rider.transport:
            notes = ["It must do so before its transport moves, and then moves in its own turn in the order."]
            if _is_late(rider):
                notes = ["Its transport lets it do so after moving. It cannot then move or charge."]
            prompt = Prompt(f"Does {self.name(rider)} get out of {self.name(rider.transport)}?", notes, rider.side)
            return [prompt], [
                Button("Stays aboard", "ride", (rider.id,)),
                Button("Gets out", "alight", (rider.id,), True),
            ]
        terms = f'Move {move_of(game, unit):g}".'
        if unit.is_pinned:
            prompt = Prompt(
                f"{self.name(unit)} moves", [f"It is engaged, so it stays or falls back. {terms}"], unit.side
            )
            leaves = [Button("Fell back", "move", (*about, "falls back"))] * (FallBack in game.rules)
            return [prompt], [*leaves, Button("Stayed", "move", (*about, "stays"), True)]
        buttons = [Button("Stayed", "move", (*about, "stays")), Button("Moved", "move", (*about, "moves"), True)]
        if Advance in game.rules:
            terms += f" An advance adds {dice_of_roll(game.shape(rolls.ADVANCE, unit))}."
            buttons.insert(1, Button("Advanced", "move", (*about, "advances")))
        return [Prompt(f"{self.name(unit)} moves", [terms], unit.side)], buttons

    def on_move(self, _: int, how: str) -> None:
        unit = self.unit
        self.state.mark(unit, *_MOVES[how])
        if _MOVES[how]:
            self.state.engage(unit, [])
        self.did(unit, how)
        self.finish(unit)

    def on_ride(self, number: int) -> None:
        rider = self.state.units[number]
        self.state.mark(rider, st.STAYED_ABOARD)
        self.did(rider, "stays aboard", rider.transport)
        if _is_late(rider):
            self.finish(rider)

    def on_alight(self, number: int) -> None:
        rider = self.state.units[number]
        self.did(rider, "gets out of", rider.transport)
        self.state.mark(rider, st.MOVED, st.BOARDED, *[st.CANNOT_CHARGE, st.STAYED_PUT] * _is_late(rider))
        self.state.alight(rider)
        rider.where = "field"


class Arrivals(Calling):
    title, ready_text, ordered_by = "Reinforcements", "Reserves may arrive", WeightOrder

    def stays(self, unit: Unit) -> bool:
        return unit.where == "reserve"

    def go_page(self, unit: Unit) -> Page:
        terms = self.game.rules[Reinforcements]
        notes = [f'Set it up more than {terms.from_enemy:g}" from the enemy.']
        notes += ["It is lost if it does not come in this round."] * (self.state.turn >= terms.last_round)
        buttons = [Button("Waits", "wait", (unit.id,)), Button("Arrives", "arrive", (unit.id,), True)]
        return [Prompt(f"Does {self.name(unit)} arrive?", notes, unit.side)], buttons

    def on_wait(self, _: int) -> None:
        self.did(self.unit, "waits in reserve")
        self.finish(self.unit)

    def on_arrive(self, _: int) -> None:
        unit = self.unit
        unit.where = "field"
        self.state.mark(unit, st.MOVED, st.ARRIVED)
        self.did(unit, "arrives")
        self.finish(unit)

"""Holding units back, and rolling for their arrival."""

from houserule.engine.decisions import Step
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Rule, Target, rule
from houserule.rules.common.actions import Action, choose_action
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import cues, rolls
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.turns import Turn, next_squad

FROM_EDGE = "edge"


def hold_back(game: Battle, rule_id: str, unit: Unit, entry: str) -> None:
    unit.send("reserve")
    unit.entry = entry
    game.emit(
        Did(rule_id, unit.id, "waits in reserve" + ("" if entry == FROM_EDGE else f" ({entry.replace('-', ' ')})"))
    )


@rule("reserves")
class Reserves(Rule):
    """Any unit may wait off the table. It arrives in turn 2 on 4+, a point easier each turn, and always in turn 5."""

    first_turn: Turn = 2
    first_roll: Target = 4
    always_in_turn: Turn = 5

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        late = Prospect(spends=0.3 * unit.worth, distance=1e6)
        return (
            *usual,
            Action("reserve", "Keep in reserve", lambda: hold_back(game, self.id, unit, FROM_EDGE), lambda _: late),
        )

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        return (Action("move-on", "Move on", lambda: game.state.space.enter(unit)),)

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(10, "reserves", self._roll, self._activate))

    def _roll(self, game: Battle) -> list[int]:
        state = game.state
        if state.turn < min(self.first_turn, self.always_in_turn):
            return []
        needs = self.first_roll - (state.turn - self.first_turn)
        is_due = needs <= 1 or state.turn >= self.always_in_turn
        roll = rolls.RESERVES.but(needs=needs, certain=is_due or None)
        return [unit.id for unit in state.squads(state.active, "reserve") if game.roll(roll, unit, unit.id).passed]

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from next_squad(game, self.id, queue)):
            yield from arrive(game, unit)


def arrive(game: Battle, unit: Unit) -> Step[None]:
    with game.supposing:
        actions = game.ask.ways_to_arrive(unit, ())
    yield from choose_action(Reserves.id, unit.side, "arrive", unit.id, actions)
    if unit.where == "field":
        yield from game.cue(cues.ARRIVES, unit)

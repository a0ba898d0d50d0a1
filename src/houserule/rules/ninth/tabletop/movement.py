"""The Movement phase on a table: who moves, and in what order."""

from houserule.engine.decisions import Step
from houserule.engine.rules import Rule, rule
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import ground_of
from houserule.rules.ninth.tabletop.outlook import stake_claims
from houserule.rules.ninth.tabletop.walking import MOVE, Walk
from houserule.rules.ninth.turns import acting_sides, begin_phase


def movers(game: Battle) -> list[int]:
    """By default passengers go first, then those nearest the enemy, and characters last, to keep up with the rest."""
    begin_phase(game)
    state, queue = game.state, []
    for side in acting_sides(game):
        units = state.fielded(side)
        if not game.setup.stated:
            ground = ground_of(game)
            with game.supposing:
                stake_claims(ground, side)
            enemies = [enemy.ids[0] for enemy in state.fielded(1 - side)]
            units.sort(key=lambda unit: (q.CHARACTER in unit.keywords, ground.table.gap(unit.ids[:1], enemies)))
        riders = [rider for unit in units for rider in unit.passengers]
        riders.sort(key=lambda rider: q.CHARACTER in rider.keywords)
        queue += [unit.id for unit in riders + units]
    return queue


def take_movement_phase(game: Battle, unit: Unit) -> Step[None]:
    yield from game.ask.before_moving(unit)
    if unit.where == "aboard":
        yield from game.ask.offer_exit(unit)
    if unit.where == "field" and st.STAYED_PUT not in unit.statuses and not game.setup.stated:
        yield from game.ask.take_move(unit)


@rule(MOVE, needs="measure", essential=True)
class Moving(Rule):
    """A unit stays, or moves up to its Move, not through models, off the table or into engagement."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(20, "movement", movers, self._activate))

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from game.ask.next_unit(self.id, queue)):
            yield from take_movement_phase(game, unit)

    def take_move(self, game: Battle, unit: Unit) -> Step[None]:
        return walk(game, unit)


def walk(game: Battle, unit: Unit) -> Step[None]:
    with game.supposing:
        actions = game.ask.instead_of_moving(unit, ())
    yield from Walk(ground_of(game), unit).choose(actions)
    if unit.passengers and unit.where == "field" and q.EXITS_AFTER_MOVE in unit.qualities and st.MOVED in unit.statuses:
        # Any order would do here, and `sametime` asks for this one.
        for rider in sorted(unit.passengers, key=lambda each: -each.weight):
            yield from game.ask.offer_exit(rider)


@rule("fly")
class Fly(Rule):
    """Moves pass over models and terrain, and charges over models."""

    def flies(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or q.FLY in unit.keywords

"""The hive, as the space that the rules of shooting, assault and morale ask, and setting up a battle in it."""

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Rule, rule
from houserule.rules.common.actions import Action, choose_action
from houserule.rules.common.events import Announced
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import rolls
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.space import Space
from houserule.rules.fifth.state import Unit
from houserule.rules.hive import arrivals, blasts, diagram, melee, movement, ranks, shooting, vehicles, victory
from houserule.rules.hive.locations import ATTACKER, Hive

_INDISPENSABLE = (
    (movement.LocationRoll, "nothing would take a unit anywhere"),
    (shooting.PointBlank, "nothing would give the range of a shot"),
    (blasts.HiveBlasts, "nothing would say whom a blast or a template hits"),
)


class HiveSpace(Hive):
    scene = diagram.scene
    gap = shooting.gap
    distance = shooting.distance
    importance = victory.importance
    front_rank = ranks.front_rank
    enter = arrivals.enter
    targets = shooting.targets
    glances = shooting.glances
    pick_firers = shooting.pick_firers
    sighting = shooting.sighting
    leave_wreck = shooting.leave_wreck
    explosion = blasts.explosion
    templates = blasts.markers
    blasts = blasts.markers
    ways_to_board = vehicles.ways_to_board
    offer_exit = vehicles.offer_exit
    bail_out = vehicles.bail_out
    charge_targets = ranks.in_reach
    charge = melee.charge
    in_contact = melee.in_contact
    line_up = melee.line_up
    engaged = melee.engaged
    consolidate = melee.consolidate
    break_off = melee.break_off
    fall_back = movement.fall_back

    def check(self) -> None:
        if (mission := self.game.setup.written) and mission.has_attacker is False:
            raise mission.refusal("a hive always has an attacker. Leave `attacker` out.", "attacker")
        for needed, why in _INDISPENSABLE:
            if needed not in self.game.rules:
                cause = f"a battle in a hive cannot do without {needed.id!r}: {why}. "
                raise HouseruleError(
                    f"{cause}Switch off {HiveSetup.id!r} to play on a table.", place=self.game.rules.name
                )


@rule("hive-setup", removes="tabletop")
class HiveSetup(Rule):
    """There is no table. One side attacks and the other defends, and the higher D6 chooses who goes first."""

    def new_space(self, game: Battle, units: list[Unit]) -> Space:
        return HiveSpace(game, units)

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(20, "sides", self._take_sides), Phase(30, "deploying", self._to_deploy, self._deploy))

    def _take_sides(self, game: Battle) -> Step[None]:
        state = game.state
        with game.supposing:
            state.mission = state.mission or game.ask.missions(None, ())[0]
        state.attacker = ATTACKER
        game.emit(Announced(self.id, "{side} attacks the hive", ATTACKER))
        if game.setup.written and (first := game.setup.written.first) is not None:
            state.first = state.active = first
            game.emit(Announced(self.id, "{side} goes first", first))
            return
        winner = game.roll_off(rolls.ROLL_OFF.but(rule=self.id))
        turns = [Option("go-first", winner, "Go first"), Option("go-second", 1 - winner, "Go second")]
        # Whoever goes second has the first chance to attack, and the last word on the depths.
        prospects = Prospect(), Prospect(progress=1.0)
        state.first = state.active = yield from Choose(
            self.id, winner, "first-turn", turns, foresight=lambda _: prospects
        )
        game.emit(Announced(self.id, "{side} goes first", state.active))

    def _to_deploy(self, game: Battle) -> list[int]:
        state = game.state
        return [unit.id for side in (state.active, 1 - state.active) for unit in state.squads(side, "waiting")]

    def _deploy(self, game: Battle, queue: list[int]) -> Step[None]:
        """A unit that is not held back rolls its first location in its own first turn."""
        unit = game.state.units[queue.pop(0)]
        with game.supposing:
            actions = game.ask.ways_to_deploy(unit, (Action("deploy", "Deploy", lambda: unit.send("field")),))
        yield from choose_action(self.id, unit.side, "deploy", unit.id, actions)

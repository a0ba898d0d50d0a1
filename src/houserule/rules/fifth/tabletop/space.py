"""The table, as the space that the rules of shooting, assault and morale ask."""

from houserule.engine.rules import Rule, rule
from houserule.engine.scene import Arc, Scene, Token, Zone
from houserule.rules.common.leeway import outline_of
from houserule.rules.common.mission_field import MissionField
from houserule.rules.common.mission_stakes import Stakes
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.space import Space
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.tabletop import (
    arrivals,
    boarding,
    claims,
    closing,
    deployment,
    movement,
    objectives,
    outlook,
    sighting,
    walking,
)
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.zones import zone_of
from houserule.rules.fifth.turns import sure_turns


class TableSpace(Ground):
    is_coherent = walking.is_coherent
    casualty_order = closing.casualty_order
    importance = outlook.importance
    danger = outlook.danger
    haste = outlook.haste
    holders = objectives.holders
    enter = arrivals.enter
    extra_move = movement.extra_move
    free_move = movement.free_move
    set_down = movement.set_down
    stands_in_cover = sighting.stands_in_cover
    is_on_objective = objectives.is_on_objective

    targets = sighting.targets
    glances = sighting.glances
    bears = sighting.bears
    blasts = sighting.blasts
    templates = sighting.templates
    explosion = sighting.explosion
    leave_wreck = sighting.leave_wreck
    sighting = sighting.sighting

    ways_to_board = boarding.ways_to_board
    offer_exit = boarding.offer_exit
    bail_out = boarding.bail_out

    charge_targets = closing.charge_targets
    charge_chance = closing.charge_chance
    charge = closing.charge
    close_in = closing.close_in
    in_contact = closing.in_contact
    engaged = closing.engaged
    consolidate = closing.consolidate
    break_off = closing.break_off
    fall_back = closing.fall_back

    def __init__(self, game: Battle, units: list[Unit]) -> None:
        super().__init__(game, units)
        self.keep_off = game.rules[movement.Movement].from_enemy
        if mission := game.setup.written:
            stakes = Stakes(game, mission, sure_turns(game))
            self.written = MissionField(self, stakes, game.rules[objectives.Scoring].within)

    def check(self) -> None:
        deployment.check_deployment(self)
        objectives.check_objectives(self)

    def faults(self) -> list[str]:
        return self.misplaced(self.game.state.models)

    def scene(self) -> Scene:
        state, reach = self.game.state, self.game.rules[objectives.Scoring].within
        zones = (
            [Zone(outline_of(zone_of(self, side)), side, "Deployment") for side in (0, 1)]
            if state.first is not None and not self.written
            else []
        )
        with self.game.supposing:
            holders = self.holders()
        scene = Scene(
            self.width,
            self.depth,
            self.shapes(),
            tuple(zones),
            tuple(
                Arc("objective", x, y, reach, side=side) for (x, y), side in zip(self.objectives, holders, strict=True)
            ),
            tuple(self._token(model) for model in state.models if self.table.is_placed(model.id)),
        )
        return self.written.drawn_on(scene, holders) if self.written else scene

    def _token(self, model: Model) -> Token:
        unit = model.unit
        statuses = [status for status in (*unit.lead.statuses, *model.statuses) if status not in st.BOOKKEEPING]
        statuses += ["immobilised"] * model.immobilised + ["in-melee"] * unit.lead.is_locked
        return self.token(unit, model.id, model.profile.size, statuses)


@rule("tabletop", origin="ours", essential=True)
class Tabletop(Rule):
    """The battle is fought on a table with one floor. Bases are round and hulls are boxes, measured edge to edge."""

    def new_space(self, game: Battle, units: list[Unit]) -> Space:
        return TableSpace(game, units)

    def turn_began(self, game: Battle, side: int) -> None:
        game.note(self.id)
        if not game.setup.stated and ground_of(game).aims:
            with game.supposing:
                claims.stake_claims(ground_of(game), side)

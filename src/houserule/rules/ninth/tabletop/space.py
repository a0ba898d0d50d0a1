"""The table, as the space that the rules of attacks, powers, charges and morale ask."""

from houserule.engine.rules import Rule, rule
from houserule.engine.scene import Arc, Scene, Zone
from houserule.rules.common.mission_field import MissionField
from houserule.rules.common.mission_stakes import Stakes
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.space import Space
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop import boarding, closing, control, deployment, outlook
from houserule.rules.ninth.tabletop.ground import Ground
from houserule.rules.ninth.turns import Turns


class TableSpace(Ground):
    importance = outlook.importance
    check = deployment.check_deployment
    room_around = boarding.room_around
    bail_out = boarding.bail_out
    charge_needs = closing.charge_needs
    planned_charge = closing.planned_charge
    charge = closing.charge
    pile_in = closing.pile_in
    fighters = closing.fighters
    holders = control.holders

    def __init__(self, game: Battle, units: list[Unit]) -> None:
        super().__init__(game, units)
        if mission := game.setup.written:
            stakes = Stakes(game, mission, game.rules[Turns].rounds)
            self.written = MissionField(self, stakes, game.rules[control.Control].within, control.MARKER_RADIUS)

    def faults(self) -> list[str]:
        return self.misplaced(self.game.state.models)

    def scene(self) -> Scene:
        state = self.game.state
        areas = [deployment.zone_of(self, side) for side in (0, 1)]
        zones = [
            Zone(((a.left, a.bottom), (a.right, a.bottom), (a.right, a.top), (a.left, a.top)), side, "Deployment")
            for side, a in enumerate(areas)
        ]
        reach = control.holding_range(self)
        with self.game.supposing:
            holders = self.holders()
        arcs = [Arc("objective", x, y, reach, side=side) for (x, y), side in zip(self.objectives, holders, strict=True)]
        tokens = [
            self.token(model.unit, model.id, model.profile.size, ["in-melee"] * bool(model.unit.foes))
            for model in state.models
            if self.table.is_placed(model.id)
        ]
        scene = Scene(self.width, self.depth, self.shapes(), tuple(zones), tuple(arcs), tuple(tokens))
        return self.written.drawn_on(scene, holders) if self.written else scene


@rule("measure", essential=True)
class Measure(Rule):
    """Models are upright cylinders on a table with one floor, and are measured from base edge to base edge."""

    def new_space(self, game: Battle, units: list[Unit]) -> Space:
        return TableSpace(game, units)

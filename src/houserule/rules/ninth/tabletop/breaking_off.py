"""The stratagems for and against a unit that falls back."""

from houserule.engine.decisions import Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Count, Target, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import NEVER_WORTH_IT, Action
from houserule.rules.common.field import towards
from houserule.rules.common.leeway import Stride
from houserule.rules.common.placing import confirm
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack_rules import move_of
from houserule.rules.ninth.casualties import inflict_mortal_wounds, lose_models, remove, settle_fallen
from houserule.rules.ninth.command import Stratagem, can_use, offer, price, use
from houserule.rules.ninth.hooks import Actions, Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import Ground, ground_of
from houserule.rules.ninth.tabletop.outlook import Outlook
from houserule.rules.ninth.tabletop.strides import plan_walk, why_not
from houserule.rules.ninth.tabletop.walking import Walk
from houserule.table.table import Move
from houserule.table.terrain import Point


@rule("cut-them-down", needs=("command-points", "fall-back"))
class CutThemDown(Stratagem):
    """When an enemy falls back, each model that engages it rolls a die, and each 6 is a mortal wound."""

    wounds_on: Target = 6

    def before_falling_back(self, game: Battle, unit: Unit) -> Step[None]:
        ground, foe = ground_of(game), unit.foes[0]
        count = sum([gap <= ground.keep_off for each in unit.foes for gap in ground.table.gaps(each.ids, unit.ids)])
        roll = rolls.CUT_DOWN.needing(self.wounds_on)
        if (
            yield from offer(
                game, self, foe, lambda odds: Prospect(min(unit.weight, count * odds.chance(roll)) * unit.wound_points)
            )
        ):
            yield from inflict_mortal_wounds(game, self.id, unit, game.roll_many(roll, foe, count, foe.id).passed, foe)
            yield from settle_fallen(game)


@rule("desperate-breakout", needs=("command-points", "fall-back"))
class DesperateBreakout(Stratagem):
    """Each model rolls a die and dies on a 1. The rest fall back through models, and do nothing else this turn."""

    cost: Count = 2
    survives_on: Target = 2

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if not unit.is_pinned or not can_use(game, unit.side, self) or game.ask.flies(unit, False):
            return usual
        if not game.ask.may_move(unit, True) or not game.ask.may_fall_back(unit, True):
            return usual
        ground = ground_of(game)

        def foresee(odds: Odds) -> Prospect:
            """It is for a unit that has no other way out."""
            if len(Walk(ground, unit).spots()) > 1:
                return NEVER_WORTH_IT
            outlook = Outlook(ground, odds, unit)
            prospect = outlook.at([self._way_out(ground, unit)], [reach.SILENT], may_charge=False)[0]
            return prospect._replace(spends=unit.worth / 6 + price(game, unit.side, self.cost), distance=1e6)

        return (*usual, Action(self.id, "Desperate breakout", lambda: self._break_out(ground, unit), foresee))

    def _way_out(self, ground: Ground, unit: Unit) -> Point:
        table = ground.table
        foes = [body for foe in unit.foes for body in foe.ids]
        return towards(table.centre(unit.ids), table.centre(foes), -move_of(ground.game, unit))

    def _break_out(self, ground: Ground, unit: Unit) -> Step[None]:
        game, size, goal = ground.game, len(unit.models), self._way_out(ground, unit)
        use(game, unit.side, self)
        lived = game.roll_many(rolls.BREAKOUT.needing(self.survives_on), unit, size, unit.id).passed
        yield from lose_models(game, self.id, unit, size - lived)
        if unit.foes:
            yield from game.ask.before_falling_back(unit)
        if unit.models:
            ground.settle(self.id, unit, (yield from self._push_through(ground, unit, goal)), "breaks out")
            gaps = ground.table.gaps(unit.ids, [body for foe in unit.foes for body in foe.ids])
            remove(
                game, self.id, [model for model, gap in zip(unit.models, gaps, strict=True) if gap <= ground.keep_off]
            )
            game.state.engage(unit, [])
        game.state.mark(unit, st.MOVED, st.FELL_BACK, st.SPENT)
        yield from settle_fallen(game)

    def _push_through(self, ground: Ground, unit: Unit, goal: Point) -> Step[Move]:
        """The way must be legal on a table with no enemies, and its end on the real one."""
        inches, gait = move_of(ground.game, unit), ground.gait(unit, slips=True)
        flight, cleared = gait._replace(flies=True), ground.table.copy()
        for enemy in ground.game.state.fielded(1 - unit.side):
            for body in enemy.ids:
                cleared.remove(body)

        def objection(paths: list[list[Pose]]) -> str | None:
            on_the_way = why_not(ground, self.id, unit, paths, inches, gait, cleared)
            return on_the_way or why_not(ground, self.id, unit, paths, inches, flight)

        plans = plan_walk(ground, unit, goal, inches, flight), plan_walk(ground, unit, goal, inches, gait, cleared)
        with ground.game.supposing:
            legal = [move for move in plans if not objection(move.paths)]
        move = legal[0] if legal else plan_walk(ground, unit, goal, inches, gait)
        return confirm(ground, self.id, unit, move, objection, Stride(self.id, inches, flight))

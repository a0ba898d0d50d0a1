"""Getting into and out of transports on the table."""

from collections.abc import Sequence
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, Target, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import Action, choose_action
from houserule.rules.common.field import ids_of, towards
from houserule.rules.common.leeway import Leeway
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.common.prospecting import gain, roughly
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack_rules import move_of
from houserule.rules.ninth.command import Stratagem, offer
from houserule.rules.ninth.hooks import Actions, Battle, Phases
from houserule.rules.ninth.reinforcements import embark, has_room, start_embarked
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Wreck
from houserule.rules.ninth.tabletop.control import holding_range
from houserule.rules.ninth.tabletop.ground import HAIR, MOVING, Ground, ground_of
from houserule.rules.ninth.tabletop.outlook import Outlook
from houserule.rules.ninth.tabletop.strides import plan_walk
from houserule.table.table import Move, Table
from houserule.table.terrain import Point


@rule("embark", needs="disembark")
class Embark(Rule):
    """INFANTRY that all end a move within 3" of an unengaged transport with room may get in, unless just out."""

    within: Inches = 3

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(22, "loading", start_embarked))

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        """Walking up and getting in are offered as one choice."""
        ground = ground_of(game)
        reached = [each for each in _open_to(game, unit) if self._can_reach(ground, unit, each)]
        return (*usual, *[self._boarding(ground, unit, each) for each in reached]) if reached else usual

    def after_moving(self, game: Battle, unit: Unit) -> Step[None]:
        ground = ground_of(game)
        if beside := [each for each in _open_to(game, unit) if self._walk(ground.table, unit, each) <= 0]:
            stay = Action("stay-out", "Stay outside", lambda: None, lambda odds: Outlook(ground, odds, unit).here())
            boardings = [self._boarding(ground, unit, each) for each in beside]
            yield from choose_action(self.id, unit.side, self.id, unit.id, (stay, *boardings))

    def _walk(self, table: Table, unit: Unit, transport: Unit) -> float:
        """How much too far off the furthest model is."""
        return max(table.gaps(unit.ids, transport.ids)) - self.within - HAIR

    def _can_reach(self, ground: Ground, unit: Unit, transport: Unit) -> bool:
        walk, inches = self._walk(ground.table, unit, transport), move_of(ground.game, unit)
        if not 0 < walk <= inches:
            return walk <= 0
        trial = ground.table.copy()
        trial.apply(plan_walk(ground, unit, trial.centre(transport.ids), inches, ground.gait(unit)))
        return self._walk(trial, unit, transport) <= 0

    def _boarding(self, ground: Ground, unit: Unit, transport: Unit) -> Action:
        def foresee(odds: Odds) -> Prospect:
            """Safety, and a lift if the objective is far off, at the price of its attacks and any ground it holds."""
            here = Outlook(ground, odds, unit).here()
            lift = 0.7 if ground.claims[unit.id] >= 0 else 1.0
            return Prospect(
                0.0, 0.3 * here.risks, lift * min(0.0, here.progress), 0.8 * here.later, 0.0, 0.05 * unit.worth, 1e6
            )

        return Action(
            self.id,
            f"Embark on {transport.name}",
            lambda: embark(ground.game, unit, transport),
            foresee,
            at=transport.id,
        )


def _open_to(game: Battle, unit: Unit) -> list[Unit]:
    """The transports that would take a unit, were it near enough."""
    if unit.is_big or unit.is_pinned or st.BOARDED in unit.statuses or st.SPENT in unit.statuses:
        return []
    return [each for each in game.state.fielded(unit.side) if each.is_big and not each.foes and has_room(each, unit)]


def _enemy_of(ground: Ground, hull: Model) -> Point:
    """The nearest enemy, or failing that the middle of the table."""
    nearest = ground.nearest_first([hull.id], ground.game.state.fielded(1 - hull.unit.side))
    return ground.table.centre(nearest[0][1].ids) if nearest else (ground.width / 2, ground.depth / 2)


def _can_take(ground: Ground, transport: Unit, marker: Point) -> bool:
    """Whether it can be on a marker this turn by itself, so that fighters need not stand in the open to hold it."""
    left = 0.0 if transport.foes or st.MOVED in transport.statuses else move_of(ground.game, transport)
    return ground.table.gap_to(transport.ids, *marker) <= holding_range(ground) + left


def _plan(ground: Ground, ids: list[int], hull: Model, within: float, mates: int) -> Move:
    return ground.plan_disembark(ids, hull, within, _enemy_of(ground, hull), mates)


def _step_out(
    ground: Ground,
    rule_id: str,
    unit: Unit,
    hull: Model,
    within: float,
    options: list[Option[Any]],
    foresight: Any = None,
) -> Step[Move | None]:
    def objection(paths: list[list[Pose]]) -> str | None:
        poses = [path[0] for path in paths]
        fault = ground.table.check_disembark(unit.ids, poses, hull.id, within, ground.keep_off + HAIR)
        if fault == "too-far":
            return f'{rule_id}: each model must be wholly within {within:g}" of the transport.'
        if fault in (None, "coherency"):
            # The table judges coherency here by its own numbers, and not by the rule's.
            fault = None if ground.would_cohere(unit, poses) else "coherency"
        return why_aloft(paths) or in_words(fault, rule_id, MOVING)

    def planned(gets_out: bool) -> Move | None:
        return _plan(ground, unit.ids, hull, within, ground.mates(unit)) if gets_out else None

    def place(point: Point) -> Move:
        return ground.plan_disembark(unit.ids, hull, within, point, ground.mates(unit))

    choice = yield from Place(
        rule_id,
        unit.side,
        "disembark",
        options,
        len(unit.ids),
        objection,
        unit=unit.id,
        foresight=foresight,
        routine=not foresight,
        about=lambda: Leeway(unit.ids, planned, place=place),
    )
    if isinstance(choice, Drawn):
        return ground.table.make_move(unit.ids, choice.paths)
    return planned(choice)


def may_get_out(unit: Unit, transport: Unit) -> bool:
    """Once its transport has moved it needs a rule for that, and until then it is asked only once."""
    if transport.where != "field" or st.BOARDED in unit.statuses:
        return False
    if st.MOVED in transport.statuses:
        return q.EXITS_AFTER_MOVE in transport.qualities
    return st.STAYED_ABOARD not in unit.statuses


@rule("disembark", needs="move")
class Disembark(Rule):
    """Before its transport moves, a unit may get out wholly within 3" of it. It then acts as usual, and has moved."""

    within: Inches = 3

    def offer_exit(self, game: Battle, unit: Unit) -> Step[None]:
        transport, ground, state = unit.transport, ground_of(game), game.state
        assert transport
        if not may_get_out(unit, transport):
            return
        hull, is_late = transport.models[0], st.MOVED in transport.statuses

        def foresight(odds: Odds) -> Sequence[Prospect]:
            centre = ground.table.centre(transport.ids)
            stride = 3.5 + (0 if is_late else move_of(game, unit))
            claim = ground.claims[unit.id]
            spots = [
                towards(centre, _enemy_of(ground, hull), stride),
                *([towards(centre, ground.aims[claim], stride)] if claim >= 0 else []),
            ]
            outlook = Outlook(ground, odds, unit)
            inside, *outside = outlook.at([centre, *spots], [reach.MOVED] * (1 + len(spots)), may_charge=not is_late)
            best = max(outside, key=roughly)
            change = gain(best, Prospect(risks=0.3 * inside.risks))
            lift = 0.0 if is_late or transport.foes else 0.5 * min(0.0, best.progress) - 0.1 * inside.later
            is_ferried = claim >= 0 and _can_take(ground, transport, ground.aims[claim])
            if q.CHARACTER in unit.keywords:
                is_garrison = all(q.CHARACTER in rider.keywords for rider in transport.passengers)
            else:
                is_garrison = not is_ferried or outlook.own.fighting_range() >= 12
            return Prospect(distance=12), change._replace(
                progress=max(0.0, best.progress) * is_garrison + lift, later=0.0, spends=0.05 * unit.worth
            )

        options: list[Option[Any]] = [Option("stay-aboard", False, "Stay aboard"), Option(self.id, True, "Disembark")]
        move = yield from _step_out(ground, self.id, unit, hull, self.within, options, foresight)
        if not move or len(move.ids) < len(unit.ids):
            state.mark(unit, st.STAYED_ABOARD)
            return
        ground.settle(self.id, unit, move, "disembarks", 0.0)
        state.alight(unit)
        unit.where = "field"
        state.mark(unit, st.MOVED, st.BOARDED, *[st.CANNOT_CHARGE, st.STAYED_PUT] * is_late)


def room_around(ground: Ground, wreck: Wreck, models: list[Model]) -> int:
    return len(_plan(ground, ids_of(models), wreck.model, wreck.reach, 1).ids)


def bail_out(ground: Ground, unit: Unit, wreck: Wreck) -> Step[list[Model]]:
    move = yield from _step_out(
        ground, "bail-out", unit, wreck.model, wreck.reach, [Option("bail-out", True, "As planned")]
    )
    assert move is not None
    ground.settle("bail-out", unit, move, "bails out", 0.0)
    return [model for model in unit.models if not ground.table.is_placed(model.id)]


@rule("emergency-disembark", needs=("command-points", "embark"))
class EmergencyDisembark(Stratagem):
    """Passengers of a destroyed transport may get out within 6" of it, and die on a 1 or 2."""

    within: Inches = 6
    survives_on: Target = 3

    def plan_bail_out(self, game: Battle, wreck: Wreck) -> Step[Wreck]:
        riders, wider = wreck.model.unit.passengers, Wreck(wreck.model, self.within, self.survives_on)
        models = [model for unit in riders for model in unit.models]

        def foresee(odds: Odds) -> Prospect:
            usual, urgent = (
                game.state.space.room_around(each, models) * (7 - each.survives_on) / 6 for each in (wreck, wider)
            )
            return Prospect(progress=(urgent - usual) * sum([unit.worth for unit in riders]) / len(models))

        return wider if (yield from offer(game, self, riders[0], foresee)) else wreck

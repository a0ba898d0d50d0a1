"""One model's action: a move, and then an attack."""

from functools import cache

from houserule.engine.decisions import Drawn, Option, Path, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common.actions import whether
from houserule.rules.common.house_rules import is_patched, weighing_up
from houserule.rules.forgotten import targeting
from houserule.rules.forgotten.advice import weigh_light
from houserule.rules.forgotten.coherence import Coherence, dares
from houserule.rules.forgotten.events import tell
from houserule.rules.forgotten.holds import HeldAction, Watch, hold
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.move_advice import weigh_moves
from houserule.rules.forgotten.paces import HAIR, MovePlan
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.sight import LightSwitches, shine
from houserule.rules.forgotten.state import NORMAL, SHOCKED, STATIONARY, Model, Pace
from houserule.rules.forgotten.subjects import MOVES, Stance
from houserule.rules.forgotten.travel import Journey
from houserule.table.station import Pose

_LABELS = {
    "stay": "Stay",
    "goal": "Advance",
    "cover": "Into cover",
    "dark": "Into the dark",
    "high": "To higher ground",
    "contact": "To close quarters",
    "away": "Away",
    "mates": "With the team",
}


@cache
def _option(number: int, pace: Pace, why: str) -> Option[int]:
    return Option(pace, number, _LABELS[why])


class Forethought:
    """A model's moves, and their prospects once a bot has asked for them. Stale when anything else has moved."""

    def __init__(
        self,
        game: Battle,
        model: Model,
        held: bool,
        mates: list[Model],
        may_attack: bool = True,
        most: float | None = None,
    ) -> None:
        self._game, self._may_attack = game, may_attack
        self.plan = MovePlan(game, model, held, mates, most)
        self._prospects: list[Prospect] = []

    def prospects(self, odds: Odds) -> list[Prospect]:
        self._prospects = self._prospects or weigh_moves(self._game, odds, self.plan, self._may_attack)
        return self._prospects


def act_together(game: Battle, models: list[Model], held: bool = True, first: Forethought | None = None) -> Step[None]:
    """Each model acts in turn. Who is out of contact is judged before any of them moves."""
    able = [model for model in models if not model.harm]
    apart = [game.ask.is_out_of_contact(model, False) for model in able]
    for place, (model, is_apart) in enumerate(zip(able, apart, strict=True)):
        if not model.harm and game.state.sides[1 - model.side]:
            settled = [mate for mate in model.team.models if not mate.harm and mate not in able[place:]]
            yield from _act(game, model, held, is_apart, settled, None if place else first)


def _act(
    game: Battle, model: Model, held: bool, is_apart: bool, settled: list[Model], thought: Forethought | None
) -> Step[None]:
    watch = Watch(game, model, held, act_together)
    if watch.holders:
        yield from watch.offer()
    told = len(game.events)
    is_halted = _goes_on(game, model) and (yield from game.cue(MOVES, Stance(model, model.pace, held)))
    if _goes_on(game, model):
        was_shocked = SHOCKED in model.statuses
        if thought is None or watch.reactions or is_halted or len(game.events) > told:
            settled = [mate for mate in settled if not mate.harm]
            thought = Forethought(game, model, held, settled, most=0.0 if is_halted else None)
        if (yield from move(game, thought, watch, is_apart)):
            yield from _after_move(game, Stance(model, model.pace, held), watch, is_apart)
            if was_shocked:
                model.statuses.pop(SHOCKED, None)
    yield from watch.catch_up()


def _goes_on(game: Battle, model: Model) -> bool:
    return not model.harm and bool(game.state.sides[1 - model.side])


def _after_move(game: Battle, stance: Stance, watch: Watch, is_apart: bool) -> Step[None]:
    model = stance.model
    yield from game.react()
    if model.profile.light and not model.harm:
        yield from _switch_light(game, model)
    if stance.pace != STATIONARY:
        if game.rules[HeldAction].late_after == "move":
            yield from watch.catch_up()
        watch.renew()
    # The move is over, so a holder that tries now is interrupting the attack, and if it fails acts after that.
    if watch.holders:
        yield from watch.offer()
    if not _goes_on(game, model) or not (offered := targeting.aims(game, stance)):
        return
    if aim := (yield from targeting.choose_attack(game, stance, offered, is_apart)):
        yield from targeting.carry_out(game, stance, aim)
        # Its flash may have shown it to holders who could not see it before.
        watch.forget_fallen()
        if watch.holders:
            yield from watch.offer()


def move(game: Battle, thought: Forethought, watch: Watch, is_apart: bool) -> Step[bool]:
    """Has the player choose a move, and makes it. False if the model holds instead."""
    plan, station = thought.plan, game.state.station
    model = plan.model
    # A bot may have had the plan made, so only here do the rules that bind it count as fired.
    game.ask.must_seek_cover(model, False)
    if plan.most is None and is_patched(game.rules, "paces", "may_move"):
        ask = game.ask
        weighing_up(
            game, lambda: [ask.may_move(Stance(model, each, plan.held), True) for each in ask.paces(model, (NORMAL,))]
        )
    options = [_option(number, pace, place.why) for number, (place, pace) in enumerate(plan.moves)]
    chosen = yield from Path(
        "activation",
        model.side,
        "move",
        options,
        1,
        plan.objection,
        unit=model.unit,
        foresight=thought.prospects,
        about=plan,
    )
    if isinstance(chosen, Drawn):
        [path] = chosen.paths
        is_level = all(leg.kind in ("walk", "ladder") for leg in station.legs(path))
        inches, pace = station.length(path), plan.pace_along(path)
    else:
        place, pace = plan.moves[chosen]
        path, inches, is_level = place.path, place.length, not (place.climb or place.drop or place.jump)
    if is_apart and inches > HAIR and (venture := _venture(game, model, path[-1])) and not dares(game, model, venture):
        tell(game, Coherence.id, model, "holds instead")
        hold(game, model)
        return False
    model.pace = pace
    # Asked again, in earnest, so that the rules which set it count as fired.
    stance = Stance(model, pace, plan.held)
    allowance = game.ask.allowance(stance, game.ask.move(model, model.profile.move)) if inches > HAIR else 0.0
    if plan.most is not None:
        allowance = plan.most
    yield from Journey(game, model, path, allowance, plan.limits).go(watch, inches, is_level)
    return True


def _venture(game: Battle, model: Model, end: Pose) -> str:
    """What a model that is out of contact would have to test for, to get there."""
    station, within = game.state.station, game.rules[Cover].within
    start = station.pose(model.id)
    enemies = [enemy.id for enemy in game.state.sides[1 - model.side]]
    if min(station.distances(end, enemies)) < min(station.distances(start, enemies)) - HAIR:
        return "advance"
    return "leave cover" if station.cover_near(start) <= within < station.cover_near(end) else ""


def _switch_light(game: Battle, model: Model) -> Step[None]:
    if LightSwitches not in game.rules or not game.ask.may_shine(model, False):
        return

    def foresee(odds: Odds) -> Prospect:
        on = weigh_light(game, odds, model)
        return Prospect(-on.deals, -on.risks, spends=-on.spends) if model.is_shining else on

    way = "off" if model.is_shining else "on"
    asking = whether(LightSwitches.id, model.side, model.unit, f"light-{way}", f"Light {way}", foresee, about=model)
    if (yield from asking):
        shine(game, model, not model.is_shining)
        tell(game, LightSwitches.id, model, f"switches its light {way}")

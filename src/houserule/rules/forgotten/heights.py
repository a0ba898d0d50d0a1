"""Climbing, dropping, jumping and falling."""

from functools import lru_cache
from math import ceil
from typing import Annotated, Literal

from houserule.engine.decisions import Step
from houserule.engine.rules import Between, Inches, Rule, Share, rule
from houserule.rules.forgotten import attack, rolls
from houserule.rules.forgotten.events import tell
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import UNARMED
from houserule.rules.forgotten.sight import put
from houserule.rules.forgotten.state import Model
from houserule.rules.forgotten.stats import physique_test
from houserule.rules.forgotten.subjects import FALL, Attack, Situation
from houserule.table.station import FAR, Leg, Limits, Pose

_LEVEL = Limits(climb=0.0, drop=0.0, jump=0.0, free_drop=0.0, free_jump=0.0)
_SLIP = "slip"
_HAIR = 1e-6
RECKLESS = Limits(climb=FAR, drop=FAR, jump=FAR)
"""For asking only whether a path is blocked."""

Outcome = Literal["goes-on", "slowed", "balks", "ends"]
"""A model that balks stops short of the leg. One whose move ends has already been put where it lies."""


@lru_cache(maxsize=256)
def _but(limits: Limits, **changes: float) -> Limits:
    return limits._replace(**changes)


@rule("climbing")
class Climbing(Rule):
    """Up to 1" needs no ladder, on a Physique test: a pass halves the move, a failure ends it on top, a 1 falls."""

    most: Annotated[float, Between(0, 12)] = 1.0
    move_left: Share = 0.5
    slips_on: Annotated[int, Between(0, 10)] = 1
    """And on any lower face."""

    def limits(self, game: Battle, model: Model, usual: Limits) -> Limits:
        return _but(usual, climb=self.most, climb_pace=self.move_left)


@rule("dropping")
class Dropping(Rule):
    """A 2" drop is free, and 4" is safe on a Physique test. A fall is a 1:1 attack for each 2" beyond the first 2"."""

    free: Inches = 2.0
    safe: Inches = 4.0
    inches_per_attack: Annotated[float, Between(0.5, 12)] = 2.0

    def limits(self, game: Battle, model: Model, usual: Limits) -> Limits:
        return _but(usual, drop=max(self.free, self.safe), free_drop=self.free)


@rule("jumping")
class Jumping(Rule):
    """A 1" gap is free, and up to 2" takes a Physique test."""

    free: Annotated[float, Between(0, 6)] = 1.0
    most: Annotated[float, Between(0, 6)] = 2.0
    on_failure: Literal["fall", "stop"] = "fall"

    def limits(self, game: Battle, model: Model, usual: Limits) -> Limits:
        return _but(usual, jump=max(self.free, self.most), free_jump=self.free)


def limits_of(game: Battle, model: Model) -> Limits:
    """What routes are planned with. These rules count as fired only when a model really meets a height."""
    with game.supposing:
        return game.ask.limits(model, _LEVEL)


def fall_attack(game: Battle, model: Model, inches: float) -> Attack | None:
    """Part of a step counts as a whole one."""
    dropping = game.rules[Dropping]
    attacks = ceil((inches - dropping.free) / dropping.inches_per_attack - _HAIR) if Dropping in game.rules else 0
    return Attack(model, model, UNARMED, FALL, attacks, Situation(0.0)) if attacks > 0 else None


def _ends_at(game: Battle, model: Model, pose: Pose) -> Outcome:
    put(game, model, game.state.station.settle(model.id, pose))
    return "ends"


def _fall(game: Battle, model: Model, rule: str, inches: float, landing: Pose) -> Step[Outcome]:
    _ends_at(game, model, landing)
    tell(game, rule, model, f'falls {inches:g}"')
    if blow := fall_attack(game, model, inches):
        yield from attack.make(game, blow)
    return "ends"


def cross(game: Battle, model: Model, leg: Leg, limits: Limits) -> Step[Outcome]:
    """Takes a model over one climb, drop or jump."""
    size = round(leg.size, 2)
    if leg.kind == "climb":
        tell(game, Climbing.id, model, f'climbs {size:g}"')
        roll = physique_test(game, rolls.CLIMB, model)
        for face in range(1, game.rules[Climbing].slips_on + 1):
            roll = roll.triggering(face, _SLIP)
        result = game.throw(roll, model.unit)
        if _SLIP in result.triggers:
            return (yield from _fall(game, model, Climbing.id, leg.fall, leg.landing))
        return "slowed" if result.passed else _ends_at(game, model, leg.end)
    if leg.kind == "drop":
        tell(game, Dropping.id, model, f'drops {size:g}"')
        if size <= limits.free_drop:
            return "goes-on"
        if size <= limits.drop and game.throw(physique_test(game, rolls.DROP, model), model.unit).passed:
            return "goes-on"
        return (yield from _fall(game, model, Dropping.id, size, leg.end))
    tell(game, Jumping.id, model, f'jumps a {size:g}" gap')
    if size <= limits.free_jump or game.throw(physique_test(game, rolls.JUMP, model), model.unit).passed:
        return "goes-on"
    if game.rules[Jumping].on_failure == "stop":
        tell(game, Jumping.id, model, "pulls up at the edge")
        return "balks"
    return (yield from _fall(game, model, Jumping.id, leg.fall, leg.landing))

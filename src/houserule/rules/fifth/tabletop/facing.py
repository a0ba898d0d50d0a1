"""Which way a vehicle faces once it has moved."""

from houserule.engine.decisions import Choose, Option, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.fifth import advice
from houserule.rules.fifth.arcs import can_work_its_guns, has_fixed_guns, share_that_bears
from houserule.rules.fifth.shooting import targets_of
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import SIDE
from houserule.rules.fifth.tabletop.ground import Ground

RULE = "movement"
FLANK_SHOTS = 0.5
"""The chance that the nearest enemy makes use of a flank."""
FLANK_COST = 0.03
"""Of a vehicle's worth, for the other enemies that may come to see one."""


def face_the_enemy(ground: Ground, unit: Unit) -> Step[None]:
    """Pivots are free, so a vehicle ends its move with its front to the nearest enemy, unless its owner says not to.

    It may also face any target on which its guns would not then all bear.
    """
    if not unit.is_vehicle or unit.models[0].immobilised or unit.foes:
        return
    for gap, nearest in ground.by_distance(unit, ground.game.state.squads(1 - unit.side))[:1]:
        before = _poses(ground, unit)
        turned = _turn_to(ground, unit, nearest)
        shares = _shares_that_bear(ground, unit, nearest)
        if turned == before and not shares:
            return
        _stand(ground, unit, before)
        facing = yield from _choice(ground, unit, nearest, gap, shares)
        if facing is nearest:
            _stand(ground, unit, turned)
        elif facing:
            turned = _turn_to(ground, unit, facing)
        if facing and turned != before:
            ground.report(RULE, unit, "")


def _shares_that_bear(ground: Ground, unit: Unit, nearest: Unit) -> dict[Unit, float]:
    """Of a vehicle's fire on each target, as it faces the nearest enemy. Empty if a pivot could add nothing."""
    game = ground.game
    if not has_fixed_guns(unit):
        return {}
    with game.supposing:
        if not can_work_its_guns(game, unit, nearest):
            return {}
        targets = targets_of(game, unit)
    shares = {each: share_that_bears(game, unit, each, ground.distance(unit, each)) for each in targets}
    return shares if min(shares.values(), default=1.0) < 1 else {}


def _choice(ground: Ground, unit: Unit, nearest: Unit, gap: float, shares: dict[Unit, float]) -> Choose[Unit | None]:
    others = [target for target, share in shares.items() if share < 1 and target is not nearest]
    options: list[Option[Unit | None]] = [
        Option("pivot", nearest, "Face the nearest enemy"),
        Option("keep-facing", None, "Keep this facing"),
    ]
    for target in others:
        options.append(Option("face", target, f"Face {target.name}"))

    def foresight(odds: Odds) -> list[Prospect]:
        """To face another is taken to show a flank to the nearest."""
        game = ground.game
        _, *aimed = advice.weigh_targets(game, odds, unit, list(shares), may_pivot=True)
        whole = dict(zip(shares, aimed, strict=True))
        best = max(shares, key=lambda target: shares[target] * (whole[target].deals + whole[target].progress))
        row, enemy = advice.threat(game, odds, unit).row, advice.threat(game, odds, nearest)
        front, flank = (enemy.fire(each, reach.STILL, reach.CLEAR, gap) for each in (row, row + SIDE))
        bared = FLANK_SHOTS * max(0.0, flank - front) + FLANK_COST * unit.worth
        return [
            Prospect(shares[best] * whole[best].deals, 0.0, shares[best] * whole[best].progress),
            Prospect(),
            *[Prospect(whole[target].deals, bared, whole[target].progress) for target in others],
        ]

    return Choose(
        RULE, unit.side, "facing", options, unit=unit.id, routine=True, foresight=foresight if others else None
    )


def _poses(ground: Ground, unit: Unit) -> list[Pose]:
    return [ground.table.pose(body) for body in unit.ids]


def _turn_to(ground: Ground, unit: Unit, enemy: Unit) -> list[Pose]:
    ground.table.turn_to(unit.ids, *ground.table.centre(enemy.ids))
    return _poses(ground, unit)


def _stand(ground: Ground, unit: Unit, poses: list[Pose]) -> None:
    for body, pose in zip(unit.ids, poses, strict=True):
        ground.table.put(body, pose)

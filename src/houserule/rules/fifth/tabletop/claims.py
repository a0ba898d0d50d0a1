"""A rule of thumb for which squad goes for which objective."""

from houserule.rules.common.mission_field import Marcher
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.tabletop.outlook import scores, turns_to_come

NO_CLAIM = -1
THREATENS = 9.0
"""Inches from an objective at which the enemy's troops are about to hold it."""
CROWDING = 5.0
"""Inches added to the way to an objective for each friend that is bound there already."""
TIED_DOWN = 8.0
"""Inches added for a squad that cannot set off this turn."""


def stake_claims(ground: Ground, side: int) -> None:
    game = ground.game
    squads = [unit for unit in game.state.squads(side) if st.FALLING_BACK not in unit.statuses]
    if ground.written:
        marchers = [Marcher(unit, unit.worth, scores(game, unit), _pace(game, unit)) for unit in squads]
        ground.written.stake_claims(side, marchers, [body for unit in game.state.squads(1 - side) for body in unit.ids])
        claims = {unit: ground.claims[unit.id] for unit in squads}
    else:
        claims = _share_out(ground, side, squads)
    for unit, claim in claims.items():
        for member in (*unit.members, *(unit.passengers.members if unit.passengers else ())):
            ground.claims[member.id] = claim


def _share_out(ground: Ground, side: int, squads: list[Unit]) -> dict[Unit, int]:
    """Each objective goes to the nearest free scoring squad that can get there, with the cheap ones choosing first.

    The rest go for those that the enemy is about to hold, and for one that they can still reach if there is any.
    None goes where friendly troops stand already, since a second squad would add nothing.
    """
    game, table, ahead = ground.game, ground.table, max(0, turns_to_come(ground.game))
    gaps = {unit: [table.gap_to(unit.ids, x, y) for x, y in ground.objectives] for unit in squads}
    in_reach = {}
    for unit in squads:
        furthest = 3 + _pace(game, unit) * (ahead + 1.5)
        in_reach[unit] = [at for at, gap in enumerate(gaps[unit]) if gap <= furthest]
    scorers = [unit for unit in squads if scores(game, unit)]
    pairs = [
        (gaps[unit][objective] + _reluctance(unit, ahead), at, objective)
        for at, unit in enumerate(scorers)
        for objective in in_reach[unit]
    ]
    claims: dict[Unit, int] = {}
    for _, at, objective in sorted(pairs):
        if scorers[at] not in claims and objective not in claims.values():
            claims[scorers[at]] = objective
    enemies = [body for unit in game.state.squads(1 - side) if scores(game, unit) for body in unit.ids]
    near = THREATENS if ahead else 1.5 * THREATENS
    taken = {claim for unit, claim in claims.items() if gaps[unit][claim] <= 3}
    wanting = [at for at in range(len(ground.objectives)) if at not in taken]
    threatened = [at for at in wanting if table.gap_to(enemies, *ground.objectives[at]) < near]
    for unit in squads:
        if unit in claims:
            continue
        wanted = [at for at in in_reach[unit] if at in threatened]
        if not wanted and unit in scorers:
            wanted = [at for at in in_reach[unit] if at not in taken]
        wanted = wanted or threatened or (wanting if unit in scorers else [])
        bound = list(claims.values())
        ways = [(gaps[unit][at] + CROWDING * bound.count(at), at) for at in wanted]
        claims[unit] = min(ways)[1] if ways else NO_CLAIM
    return claims


def _reluctance(unit: Unit, ahead: int) -> float:
    """In inches. While there is time, the best troops and those with a transport are left for further objectives."""
    too_good = (unit.worth + unit.passengers.worth) / 10 + 12 if unit.passengers else unit.worth / 10
    return too_good * (1.0 if ahead > 1 else 0.3) + TIED_DOWN * unit.is_locked


def _pace(game: Battle, unit: Unit) -> float:
    """With half of a run, for those who can."""
    if unit.models[0].immobilised:
        return 8.0 if unit.passengers else 0.5
    return max([pace.inches for pace in game.ask.paces(unit, ())] + [0.5]) + 2.0 * (not unit.is_hull)

"""The three deployments, and setting squads down in an area."""

from collections.abc import Callable
from typing import NamedTuple

from houserule.engine.decisions import Pose
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Count, Inches, Rule, rule
from houserule.rules.common.actions import Action
from houserule.rules.common.field import ids_of
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.reserves import hold_back
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.tabletop.walking import coherency_of
from houserule.table.table import Move
from houserule.table.terrain import Area, Point

FIRST_TURN = "first-turn"


class Deployment(NamedTuple):
    name: str
    zone: Callable[[Ground, int], Area]


def zone_of(ground: Ground, side: int) -> Area:
    game = ground.game
    if ground.written:
        return ground.written.zone(side)
    with game.supposing:
        return next(each for each in game.ask.deployments(None, ()) if each.name == game.state.deployment).zone(
            ground, side
        )


def formation(ground: Ground, unit: Unit, point: Point, area: Area, facing: int | None = None) -> Move | None:
    """Characters stand in the middle."""
    ids = ids_of(unit.squad[::-1]) if unit.characters else unit.ids
    return ground.table.plan_formation(ids, *point, ground.forwards(unit.side) if facing is None else facing, area)


def fault_in(ground: Ground, unit: Unit, area: Area) -> Callable[[list[Pose]], str | None]:
    return lambda poses: ground.table.check_placement(unit.ids, poses, area, coherency_of(ground.game, unit))


@rule("pitched-battle", needs="setup")
class PitchedBattle(Rule):
    """Each side deploys in its own half, over 12" from the centre line."""

    from_centre: Inches = 12

    def deployments(self, game: Battle, nothing: None, usual: tuple[Deployment, ...]) -> tuple[Deployment, ...]:
        return (*usual, Deployment(self.id, self._zone))

    def _zone(self, ground: Ground, side: int) -> Area:
        return ground.own_area(side, 0, ground.width, max(0.0, ground.depth / 2 - self.from_centre))


@rule("spearhead", needs="setup")
class Spearhead(Rule):
    """The sides deploy in opposite quarters, over 12" from the centre."""

    from_centre: Inches = 12

    def deployments(self, game: Battle, nothing: None, usual: tuple[Deployment, ...]) -> tuple[Deployment, ...]:
        return (*usual, Deployment(self.id, self._zone))

    def _zone(self, ground: Ground, side: int) -> Area:
        half = ground.width / 2
        quarter = ground.own_area(side, half * ground.corner, half * (ground.corner + 1), ground.depth / 2)
        return quarter._replace(holes=((half, ground.depth / 2, self.from_centre),))


@rule("dawn-of-war", needs="setup")
class DawnOfWar(Rule):
    """One HQ and two Troops deploy in their own half, 18" from the enemy. The rest walk on in turn 1,
    which is night.
    """

    hq: Count = 1
    troops: Count = 2
    from_enemy: Inches = 18
    night_turns: Count = 1

    def deployments(self, game: Battle, nothing: None, usual: tuple[Deployment, ...]) -> tuple[Deployment, ...]:
        return (*usual, Deployment(self.id, self._zone))

    def _zone(self, ground: Ground, side: int) -> Area:
        half = ground.own_area(side, 0, ground.width, ground.depth / 2)
        return half._replace(keep_off=max(half.keep_off, self.from_enemy))

    def is_night(self, game: Battle, turn: int, usual: bool) -> bool:
        return usual or (turn <= self.night_turns and game.state.deployment == self.id)

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if game.state.deployment != self.id:
            return usual
        army = game.state.armies[unit.side]
        out = [each for each in army if each.lead is each and (each.where == "field" or each.entry == "infiltrate")]
        roles = [_role(army, each) for squad in (*out, unit) for each in _with_passengers(squad)]
        has_room = (
            roles.count("hq") <= self.hq and roles.count("troops") <= self.troops and {"hq", "troops"} >= set(roles)
        )
        later = Prospect(spends=1, distance=1e5)
        walk_on = Action(
            "walk-on", "Walk on in turn 1", lambda: hold_back(game, self.id, unit, FIRST_TURN), lambda _: later
        )
        return (
            (*usual, walk_on)
            if has_room
            else (walk_on, *(each for each in usual if each.kind not in ("deploy", "infiltrate")))
        )


def _with_passengers(squad: Unit) -> list[Unit]:
    return squad.members + (squad.passengers.members if squad.passengers else [])


def _role(army: list[Unit], unit: Unit) -> str:
    """A dedicated transport counts as one more unit of its owner's kind."""
    owners = [each for each in army if each.profile.rides_in == unit.name]
    return (owners[0] if owners and unit.profile.role == "transport" else unit).profile.role

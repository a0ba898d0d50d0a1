"""Reinforcements coming onto the table."""

from functools import partial
from typing import Annotated

from houserule.engine.adding import sum
from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Between, Inches, Rule, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Announced
from houserule.rules.common.placing import Edge, choose_spot
from houserule.rules.common.prospecting import landing_points, roughly
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.advice import threat
from houserule.rules.ninth.charges import count_as_charging
from houserule.rules.ninth.command import price
from houserule.rules.ninth.hooks import Actions, Battle
from houserule.rules.ninth.reinforcements import Reinforcements, held_with, hold_back
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.deployment import fault_in, formation, zone_depth
from houserule.rules.ninth.tabletop.ground import Ground, ground_of
from houserule.rules.ninth.tabletop.outlook import Outlook
from houserule.table.terrain import Area, Point


def _arriving(ground: Ground, rule_id: str, unit: Unit, label: str, area: Area, points: list[Point]) -> Action:
    """Offers those of the points that are about far enough from the enemy. The table finds the nearest room."""
    table, game = ground.table, ground.game
    enemies = [body for enemy in game.state.fielded(1 - unit.side) for body in enemy.ids]
    inside = [(x, y) for x, y in points if area.left <= x <= area.right and area.bottom <= y <= area.top]
    points = [
        at for at in inside if table.gap_to(enemies, *at) > area.keep_off and ground.is_clear_ground(*at)
    ] or points[:1]

    def foresight(odds: Odds) -> list[Prospect]:
        return Outlook(ground, odds, unit).at(points, [reach.MOVED] * len(points))

    def arrive() -> Step[None]:
        plan = partial(formation, ground, unit, area=area)
        if move := (
            yield from choose_spot(ground, rule_id, unit, points, plan, fault_in(ground, unit, area), foresight, area)
        ):
            ground.settle(rule_id, unit, move, "arrives", 0.0)
            unit.where = "field"
            ground.reckon(unit)
            if unit.foes:
                count_as_charging(game, unit, unit.foes)

    def foresee(odds: Odds) -> Prospect:
        has_room = formation(ground, unit, points[0], area)
        return max(foresight(odds), key=roughly) if has_room else Prospect(spends=1e5, distance=1e7)

    return Action("arrive", label, arrive, foresee)


def dropping(ground: Ground, rule_id: str, unit: Unit) -> Action:
    """Anywhere far enough from the enemy."""
    clear = ground.game.rules[Reinforcements].from_enemy
    offsets = (clear + 3.5, -clear - 3.5)
    points = landing_points(ground, unit.side, ground.game.state.fielded(1 - unit.side), offsets)
    return _arriving(ground, rule_id, unit, "Arrive", Area(0, 0, ground.width, ground.depth, clear), points)


def _weigh_waiting(game: Battle, unit: Unit, share: float, cost: int, odds: Odds) -> Prospect:
    """Coming on late near the enemy suits a slow unit that fights at close quarters, and no other."""
    own = threat(game, odds, unit)
    suits = own.speed < 10 and own.fighting_range() <= 24 and not own.scores and q.CHARACTER not in unit.keywords
    return Prospect(later=unit.worth * (share if suits else -0.1), spends=price(game, unit.side, cost), distance=1e6)


@rule("deep-strike", needs=("reinforcements", "measure"))
class DeepStrike(Rule):
    """The unit may arrive anywhere over 9" from the enemy."""

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if q.DEEP_STRIKE not in unit.qualities:
            return usual
        hold = partial(hold_back, game, self.id, unit, self.id)
        return (*usual, Action(self.id, "Deep strike", hold, partial(_weigh_waiting, game, unit, 0.12, 0)))

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        return (dropping(ground_of(game), self.id, unit),) if unit.entry == self.id else usual


@rule("strategic-reserves", needs=("reinforcements", "measure", "command-points"))
class StrategicReserves(Rule):
    """For 1 CP, and 1 for each 10 Power, units may come on by an edge: not the enemy's, nor their zone in round 2."""

    power_a_point: Annotated[int, Between(1, 100)] = 10
    points_a_power: Annotated[int, Between(1, 100)] = 20
    """For a list that gives no Power."""
    within: Inches = 6
    at_home_within: Inches = 1

    def _cost(self, units: list[Unit]) -> int:
        power = sum(
            [
                unit.profile.points / self.points_a_power if unit.profile.power is None else unit.profile.power
                for unit in units
            ]
        )
        return 1 + int(power // self.power_a_point) if units else 0

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        held = held_with(game, unit, self.id)
        cost = self._cost(held) - self._cost(held[: -1 - len(unit.passengers)])
        player = game.state.players[unit.side]

        def hold() -> None:
            player.command_points -= cost
            game.emit(Announced(self.id, f"{{side}} pays {cost} CP for strategic reserves", unit.side))
            hold_back(game, self.id, unit, self.id)

        action = Action(
            self.id, f"Keep in strategic reserve ({cost} CP)", hold, partial(_weigh_waiting, game, unit, 0.02, cost)
        )
        return (*usual, action) if cost <= player.command_points and q.BUILDING not in unit.keywords else usual

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if unit.entry != self.id:
            return usual
        ground, settings = ground_of(game), game.rules[Reinforcements]
        ahead = ground.forwards(unit.side)
        breadth = max([profile.size.diameter or profile.size.length for profile in unit.groups])
        is_early = game.state.turn <= settings.first_round
        allowed = ground.own_area(unit.side, 0, ground.width, ground.depth - zone_depth(ground) * is_early)
        if ground.written:
            allowed = (
                ground.written.short_of_enemy_zone(unit.side) if is_early else Area(0, 0, ground.width, ground.depth)
            )
        actions = []
        for name, turn in (("own", 0), ("left", -90), ("right", 90)):
            edge = Edge(ground, ahead + turn)
            strip = edge.strip(max(self.within, breadth + 0.1))
            area = strip._replace(
                left=max(strip.left, allowed.left),
                right=min(strip.right, allowed.right),
                bottom=max(strip.bottom, allowed.bottom),
                top=min(strip.top, allowed.top),
                keep_off=settings.from_enemy,
            )
            if area.left < area.right and area.bottom < area.top:
                actions.append(
                    _arriving(ground, self.id, unit, f"Come on by your {name} edge", area, edge.points(self.within / 2))
                )
        home = Edge(ground, ahead)
        hugging = home.strip(self.at_home_within + breadth)._replace(keep_off=0.0)
        return (
            *actions,
            _arriving(
                ground,
                self.id,
                unit,
                "Come on hard by your own edge",
                hugging,
                home.points(breadth / 2),
            ),
        )

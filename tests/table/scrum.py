"""A brawl with no rules among ruins, with two mates needed, in which every plan must pass its own check."""

from random import Random

from houserule.table.layouts import lay_out, read_table
from houserule.table.table import Move, Table
from houserule.table.terrain import AREA, CLIMB, FIRST_FREE_MARK, IMPASSABLE, SOLID, VEIL, Area, Body, Gait, Terrain

SMALL, BIG = 0.63, 1.97
WALL, DENSE = FIRST_FREE_MARK, FIRST_FREE_MARK << 1


def marks_of(piece: Terrain) -> int:
    if piece.kind == "wall" and piece.height > 1:
        return SOLID | WALL
    return piece.marks | {"ruin": VEIL, "wood": DENSE}.get(piece.kind, CLIMB if piece.marks & SOLID else 0)


def ruined_table(style: str, seed: int, bodies: list[Body]) -> Table:
    layout = lay_out(read_table(style), seed, 60, 44)
    return Table(layout, bodies, [marks_of(piece) for piece in layout.terrain])


class Scrum:
    def __init__(self, style: str, seed: int, mob: int = 30) -> None:
        self.chance = Random(seed)
        self.bodies: list[Body] = []
        self.units: list[list[int]] = []
        for count, radius in ((1, BIG), (mob, SMALL), (10, SMALL), (5, SMALL), (6, 0.8), (1, SMALL), (1, 2.0)):
            for side in (0, 1):
                self.units.append(list(range(len(self.bodies), len(self.bodies) + count)))
                self.bodies += [Body(side, radius, 1.5, blocks_sight=radius > 1, is_aloft=radius == 2.0)] * count
        self.table = ruined_table(style, seed, self.bodies)
        self.answers: list[object] = []
        self.charges = 0
        for unit in self.units:
            is_north = self.bodies[unit[0]].side == 1
            zone = Area(0, 26, 60, 44) if is_north else Area(0, 0, 60, 18)
            mates = self.gait(unit).mates
            move = self.table.plan_formation(unit, self.chance.uniform(10, 50), 22, 90, zone, 1.0, mates)
            assert move is not None
            assert self.table.check_placement(unit, move.poses, zone, 2.0, mates) is None
            self.apply(move)

    def apply(self, move: Move) -> None:
        self.answers.append([move.paths, move.lengths])
        self.table.apply(move)

    def gait(self, unit: list[int]) -> Gait:
        body = self.bodies[unit[0]]
        return Gait(
            flies=body.is_aloft or self.chance.random() < 0.1,
            barred=IMPASSABLE | (WALL if body.blocks_sight else 0),
            mates=2 if len(unit) > 5 else 1,
        )

    def play_turn(self) -> None:
        table = self.table
        for unit in self.units:
            enemies = [other for other in self.units if unit and other and not self.are_friends(unit, other)]
            if not enemies:
                continue
            enemies.sort(key=lambda other: table.gap(unit, other))
            is_engaged = table.gap(unit, enemies[0]) <= 1
            if not is_engaged or self.chance.random() < 0.3:
                self.move(unit, enemies, is_engaged)
            if not is_engaged and self.chance.random() < 0.15:
                self.meet(unit, enemies[0])
            elif not is_engaged:
                self.charge(unit, enemies[: self.chance.choice([1, 1, 2])])
            if table.gap(unit, enemies[0]) <= 1:
                self.fight(unit, enemies[0])
            assert table.faults() == []

    def are_friends(self, unit: list[int], other: list[int]) -> bool:
        return self.bodies[unit[0]].side == self.bodies[other[0]].side

    def move(self, unit: list[int], enemies: list[list[int]], slips: bool) -> None:
        table, gait = self.table, self.gait(unit)._replace(slips=slips)
        allowance = self.chance.choice([5, 6.0, 12])
        places = table.places(unit, allowance, gait, [(*table.centre(enemies[0]), 4.0)], AREA | SOLID, allowance)
        points = [place[:2] for place in places]
        x, y = self.chance.choice(points) if slips else table.centre(enemies[0])
        move = table.plan_move(unit, x, y, allowance, gait)
        assert table.check_move(unit, move.paths, allowance, gait) is None
        self.apply(move)
        self.answers += [places, [list(column) for column in table.survey(unit, points, enemies)]]
        self.answers += [table.lines(unit, enemies[-1], DENSE), table.can_see(unit, enemies[-1], VEIL)]

    def charge(self, unit: list[int], targets: list[list[int]]) -> None:
        table, gait = self.table, self.gait(unit)
        roll = self.chance.randint(2, 12)
        needed = table.engage_length(unit, targets[0], gait, 1.0)
        move = table.plan_engage(unit, targets, roll, gait, 1.0)
        self.answers.append(needed)
        if move is not None:
            assert len(targets) > 1 or needed <= roll
            assert table.check_engage(unit, move.paths, targets, roll, gait, 1.0) is None
            self.apply(move)
            self.charges += 1

    def meet(self, unit: list[int], target: list[int]) -> None:
        table, gait = self.table, self.gait(unit)
        (ax, ay), (bx, by) = table.centre(unit), table.centre(target)
        for place, id in enumerate(unit):
            move = table.plan_step_to(id, (ax + bx) / 2, (ay + by) / 2, target, unit[:place], 7, gait, 1.0)
            assert table.check_engage([id], move.paths, [target], 7, gait, 1.0) in (None, "short")
            self.apply(move)

    def fight(self, unit: list[int], target: list[int]) -> None:
        table, gait = self.table, self.gait(unit)
        move = table.plan_pile_in(unit, 3.0, gait)
        assert table.check_pile_in(unit, move.paths, 3.0, gait) is None
        self.apply(move)
        self.answers.append(table.fighters(unit, target, 1.0, 0.5))
        self.kill(target, table.removal_order(target, *table.centre(unit), 2.0, 2)[: self.chance.randrange(3)])
        self.kill(target, table.stragglers(target, 2.0, 6))
        assert table.is_coherent(target, 2.0, 2 if len(target) > 5 else 1)

    def kill(self, unit: list[int], ids: list[int]) -> None:
        self.answers.append(ids)
        for id in ids:
            self.table.remove(id)
            unit.remove(id)

    def disembark(self) -> None:
        table, squad = self.table.copy(), list(range(2, 10))
        for id in squad:
            table.remove(id)
        out = table.plan_disembark(squad, 0, 3.0, 30, 22, 1.0, 2)
        assert table.check_disembark(out.ids, out.poses, 0, 3.0, 1.0) is None
        self.answers.append(out.poses)

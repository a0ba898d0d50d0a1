"""A battle with no rules: units deploy, close, shoot, charge and die, and every plan must pass its own check.

Run as a script, it prints all that the table answered, so that two builds can be compared.
"""

import json
import sys
from random import Random

from houserule.table.layouts import lay_out, read_table
from houserule.table.table import Move, Table, is_compiled
from houserule.table.terrain import AREA, DIFFICULT, IMPASSABLE, KINDS, SOLID, Area, Body, Gait, Terrain
from tests.table.scenes import WHOLE_TABLE, tank, trooper
from tests.table.scrum import Scrum


def army(side: int, mob: int) -> list[list[Body]]:
    return [
        [tank(side)],
        [tank(side, 3.5, 2.5), tank(side, 3.5, 2.5)],
        [trooper(side)] * mob,
        [trooper(side)] * (mob // 2),
        [trooper(side, 1.2, 2.5), *[trooper(side, 0.8, 1.6)] * 2, *[trooper(side)] * 4],
        [trooper(side)] * 5,
        [trooper(side, 0.8)] * 3,
        [trooper(side, 1.2, 3.0)],
    ]


class Skirmish:
    def __init__(self, style: str, seed: int, mob: int = 20, table_type: type[Table] = Table) -> None:
        self.chance = Random(seed)
        self.bodies: list[Body] = []
        self.units: list[list[int]] = []
        for pair in zip(army(0, mob), army(1, mob), strict=True):
            for unit in pair:
                self.units.append(list(range(len(self.bodies), len(self.bodies) + len(unit))))
                self.bodies += unit
        self.table = table_type(lay_out(read_table(style), seed, 72, 48), self.bodies)
        self.answers: list[object] = []
        for unit in self.units:
            is_north = self.bodies[unit[0]].side == 1
            zone = Area(0, 36, 72, 48) if is_north else Area(0, 0, 72, 12)
            x = self.chance.uniform(10, 62)
            move = self.table.plan_formation(unit, x, 39 if is_north else 9, 270 if is_north else 90, zone)
            assert move is not None
            assert self.table.check_placement(unit, move.poses, zone, 2.0) is None
            self.apply(move)

    def apply(self, move: Move) -> None:
        self.answers.append([move.paths, move.lengths, move.marks, move.start_marks, move.end_marks, move.by_road])
        self.table.apply(move)

    def play_turn(self) -> None:
        for unit in self.units:
            side = self.bodies[unit[0]].side if unit else None
            enemies = [other for other in self.units if other and self.bodies[other[0]].side != side]
            if unit and enemies:
                gaps = self.table.group_gaps(unit, enemies)
                target = enemies[gaps.index(min(gaps))]
                if min(gaps) > 0.05 or self.chance.random() < 0.3:
                    self.move(unit, target, enemies)
                    self.shoot(unit, target)
                self.assault(unit, target)
                assert self.table.faults() == []

    def gait(self, unit: list[int]) -> Gait:
        roll = self.chance.random()
        return Gait(
            flies=roll < 0.1,
            barred=IMPASSABLE | (DIFFICULT if 0.1 < roll < 0.15 else 0),
            stops_at=DIFFICULT if 0.15 < roll < 0.25 else 0,
            coherency=4.0 if self.bodies[unit[0]].length else 2.0,
        )

    def move(self, unit: list[int], target: list[int], enemies: list[list[int]]) -> None:
        table, gait = self.table, self.gait(unit)
        allowance = self.chance.choice([2, 6, 6.0, 6.0, 12])
        x, y = table.centre(target)
        places = table.places(unit, allowance, gait, [(x, y, 2.0), (36, 24, 0)], AREA | SOLID, allowance * 0.7)
        points = [place[:2] for place in places]
        self.answers.append([places, [list(column) for column in table.survey(unit, points, enemies)]])
        if self.chance.random() < 0.4:
            x, y = self.chance.choice(points)
        move = table.plan_move(unit, x, y, allowance, gait)
        assert table.check_move(unit, move.paths, allowance, gait) is None
        self.apply(move)

    def shoot(self, unit: list[int], target: list[int]) -> None:
        table = self.table
        x, y = table.centre(target)
        table.turn_to(unit, x, y)
        self.answers += [
            table.can_see(unit, target),
            table.sight(unit, target, self.chance.choice([0.0, 0.05])),
            table.big_sight(unit[0], target[0], unit + target),
            table.best_blast(unit[0], target, 1.5, 0, 36, True),
            table.best_template(unit[0], target, 8.25, 2.5),
        ]

    def assault(self, unit: list[int], target: list[int]) -> None:
        table, gait = self.table, self.gait(unit)
        charge = table.plan_charge(unit, target, 6.0, gait)
        if charge is None:
            return
        assert table.check_contact_move(unit, charge.paths, target, 6.0, gait) is None
        self.apply(charge)
        assert table.gap(unit, target) <= 0.05
        self.close_in(target, unit)
        for id in table.removal_order(target, *table.centre(unit), 2.0)[: self.chance.randrange(3)]:
            table.remove(id)
            target.remove(id)
        if target:
            self.close_in(unit, target)

    def close_in(self, unit: list[int], target: list[int]) -> None:
        gait = self.gait(unit)
        move = self.table.plan_close_in(unit, target, 6.0, gait)
        assert self.table.check_contact_move(unit, move.paths, target, 6.0, gait) is None
        self.apply(move)
        self.answers.append(self.table.engaged(unit, target, 2.0))

    def ask_the_rest(self) -> None:
        """Makes every call that a turn does not."""
        table = self.table.copy()
        hull, squad, others = 0, self.units[10], self.units[5]
        x, y, _, facing = table.pose(hull)
        self.answers += [
            [table.gaps(squad, others), table.gap_to(squad, 3, 4), table.gaps_to(squad, 3, 4)],
            [table.nearest_pair(squad, others), table.within(x, y, 12), table.near(hull, 9), table.covers(hull, x, y)],
            [table.marks_under(others, 0.05), table.is_coherent(others, 2), table.outline(hull), table.outline(9)],
            [
                table.sight_from(36, 24, others, 0.05),
                table.facing_from(hull, 1, 2),
                table.in_arc(hull, -90, 45, others),
            ],
            [table.route_length(1, 1, 70, 47), table.route_lengths([(5, 40), (60, 3)], 36, 24)],
            [table.sweep(hull, -200, 18), table.door_points(hull, [45, 180])],
        ]
        self.answers.append(table.plan_move([hull], 36, 24, 99, Gait()).paths)
        for id in squad:
            table.remove(id)
        out = table.plan_exit(squad, hull, [90, 180, 270], 2.0, 36, 24, 1.0)
        assert table.check_exit(out.ids, out.poses, hull, [90, 180, 270], 2.0, 1.0) is None
        cluster = table.plan_cluster(squad, 3, 24, 0, 2.0, WHOLE_TABLE)
        self.answers += [out.poses, cluster and cluster.poses, table.plan_rings(squad, 20, 20, 45).poses]
        table.put(hull, (*table.centre(others), 0, facing))
        self.answers.append(table.make_way(hull, 1.0))
        table.add_terrain(Terrain("wreck", table.outline(hull), *KINDS["wreck"]), SOLID)
        table.load(json.loads(json.dumps(table.save())))
        self.answers.append(table.save())


def transcript() -> str:
    answers = []
    for seed, style in enumerate(["mixed", "urban"]):
        skirmish = Skirmish(style, seed, mob=8)
        for _ in range(3):
            skirmish.play_turn()
        skirmish.ask_the_rest()
        scrum = Scrum(style, seed, mob=12)
        for _ in range(2):
            scrum.play_turn()
        scrum.disembark()
        answers += skirmish.answers + scrum.answers
    return "\n".join(json.dumps(answer) for answer in answers)


if __name__ == "__main__":
    sys.stdout.write(f"compiled: {is_compiled()}\n{transcript()}")

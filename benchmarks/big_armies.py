"""Times the shipped armies against armies of ten of each unit, on a table of ten times the area.

Each pair's first games count, with the bots' slow first look at it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from benchmarks.arguments import run_for_each
from benchmarks.batches import verdict
from benchmarks.rivals import seconds_a_game
from houserule.lab.plan import ArmPlan, Referee, Source
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats

TIMES = 10
MOST_COST = 40
_NAMING_UNITS = ("name", "joins", "transport")


def multiplied(army: Mapping[str, Any]) -> dict[str, Any]:
    """Each copy of a unit joins, or rides in, the same copy of another."""
    copies = [
        unit | {key: f"{unit[key]} no. {copy}" for key in _NAMING_UNITS if unit.get(key)}
        for copy in range(1, TIMES + 1)
        for unit in army["unit"]
    ]
    return {**army, "unit": copies}


def big_armies(name: str, games: int, seed: int, _jobs: int | None) -> bool:
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    usual, plan = programme.referee, programme.referee.plan
    if any("style" not in table.document for table in plan.tables):
        print(f"{name}: not measured, since a map cannot be made {TIMES} times as large")
        return True
    fixtures = [fixture for each in programme.fixtures(swapping_seats("standard"), games) for fixture in each]
    scene, stretch = usual.rulebooks[0].system.scene(usual.new_game(fixtures[0])), TIMES**0.5

    def stretched(table: Source) -> Source:
        size = {"width": round(scene.width * stretch), "depth": round(scene.depth * stretch)}
        return table._replace(document={**table.document, **size})

    armies = tuple(army._replace(document=multiplied(army.document)) for army in plan.armies)
    big = Referee(replace(plan, armies=armies, tables=tuple(map(stretched, plan.tables))))
    small, large = seconds_a_game([usual, big], [(fixture, fixture) for fixture in fixtures])
    passed = large <= MOST_COST * small
    print(
        f"{name}: over {games:,} games, {small:.3f} CPU-seconds each, and {large:.2f} with {TIMES} times the armies\n"
        f"  {large / small:.0f} times as much (at most {MOST_COST}): {verdict(passed)}"
    )
    return passed


if __name__ == "__main__":
    run_for_each(big_armies, __doc__, games=40)

"""Times the shipped armies against armies of ten of each unit, on a table of ten times the area.

Each pair's first games count, with the bots' slow first look at it.
"""

from dataclasses import replace

from benchmarks.arguments import run_for_each
from benchmarks.batches import verdict
from benchmarks.rivals import seconds_a_game
from houserule.lab.lists import list_document
from houserule.lab.plan import ArmPlan, Source, Steward
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats

TIMES = 10
MOST_COST = 40


def big_armies(name: str, games: int, seed: int, _jobs: int | None) -> bool:
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    usual, plan = programme.steward, programme.steward.plan
    if any("style" not in table.document for table in plan.tables):
        print(f"{name}: not measured, since a map cannot be made {TIMES} times as large")
        return True
    fixtures = [fixture for each in programme.fixtures(swapping_seats("standard"), games) for fixture in each]
    scene, stretch = usual.rulebooks[0].system.scene(usual.new_game(fixtures[0])), TIMES**0.5

    def stretched(table: Source) -> Source:
        size = {"width": round(scene.width * stretch), "depth": round(scene.depth * stretch)}
        return table._replace(document={**table.document, **size})

    armies = tuple(
        source._replace(document=list_document(usual.rulebooks[0].system, army, [range(len(army.units))] * TIMES))
        for source, army in zip(plan.armies, usual.armies, strict=True)
    )
    big = Steward(replace(plan, armies=armies, tables=tuple(map(stretched, plan.tables))))
    small, large = seconds_a_game([usual, big], [(fixture, fixture) for fixture in fixtures])
    passed = large <= MOST_COST * small
    print(
        f"{name}: over {games:,} games, {small:.3f} CPU-seconds each, and {large:.2f} with {TIMES} times the armies\n"
        f"  {large / small:.0f} times as much (at most {MOST_COST}): {verdict(passed)}"
    )
    return passed


if __name__ == "__main__":
    run_for_each(big_armies, __doc__, games=40)

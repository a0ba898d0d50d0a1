"""Times each rule set with and without the five TOML rules in benchmarks/patches that are written for its game."""

from pathlib import Path

from benchmarks.arguments import run_for_each
from benchmarks.batches import verdict
from benchmarks.rivals import seconds_a_game
from houserule.engine.rulebook import Switches
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.patches import find_rules

MOST_COST = 0.15
PATCHES = Path(__file__).parent / "patches"


def patch_cost(name: str, games: int, seed: int, _jobs: int | None) -> bool:
    patch = PATCHES / f"{find_rules(name, Switches()).rule_sets[0].name}.toml"
    programme = draw_up(Terms((ArmPlan(name), ArmPlan(f"{name}+{patch}")), seed=seed))
    fixtures = [fixture for each in programme.fixtures(swapping_seats("standard"), games) for fixture in each]
    arms = [[fixture for fixture in fixtures if fixture.arm == arm] for arm in (0, 1)]
    rows, stewards = list(zip(*arms, strict=True)), [programme.steward] * 2
    early, late = (seconds_a_game(stewards, half) for half in (rows[: games // 2], rows[games // 2 :]))
    plain, patched = ((first + second) / 2 for first, second in zip(early, late, strict=True))
    cost = patched / plain - 1
    print(
        f"{name}: over {games:,} games, {1000 * plain:.1f} CPU-ms each, and {1000 * patched:.1f} with {patch.name}\n"
        f"  {cost:+.0%} (under {MOST_COST:.0%}): {verdict(cost < MOST_COST)}; "
        f"{late[1] / late[0] - 1:+.0%} in the second half, when bots have sized most units up"
    )
    return cost < MOST_COST


if __name__ == "__main__":
    run_for_each(patch_cost, __doc__, games=500)

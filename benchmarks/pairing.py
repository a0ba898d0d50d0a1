"""How many times the games an experiment would need if its arms did not share their seeds."""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from benchmarks.populations import BASE, CHANGES, Population, played
from houserule import HouseruleError
from houserule.lab.plan import ArmPlan
from houserule.lab.statistics import pairing_gain

SHOWN = ("first_player_score", "first_army_score", "points_lost", "dice_rolled")
REDRAWS = 400


def show_gains(title: str, population: Population) -> None:
    random, seeds = np.random.default_rng(0), np.arange(population.seeds)
    changed, usual = np.nan_to_num(population.figures["dice_rolled"].arms)
    print(
        f"{title}: {population.games:,} games each; {(changed == usual).all(1).mean():.0%} of seeds roll as many dice"
    )
    for name in SHOWN:
        figure = population.figures[name]
        draws = [seeds, *(population.draw(random, population.seeds) for _ in range(REDRAWS))]
        gain, *again = (pairing_gain(figure.sample(0, drawn), figure.sample(1, drawn)) for drawn in draws)
        low, high = np.quantile(again, [0.025, 0.975], method="nearest")
        # A whole cycle later, a seed has the same armies, table and mission, and other dice.
        later = (np.roll(seeds, shift) for shift in range(population.cycle, population.seeds, population.cycle))
        set_ups = np.median([pairing_gain(figure.sample(0, seeds), figure.sample(1, other)) for other in later])
        print(f"  {name}: {gain:.1f} times ({low:.1f} to {high:.1f}); the same set-ups alone give {set_ups:.1f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="a patch and its base (default: two changes to firefight)")
    parser.add_argument("--games", type=int, default=500, help="for each arm (default: %(default)s)")
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    parser.add_argument("--store", type=Path, help="a file that keeps the games for next time")
    given = parser.parse_args()
    if len(given.rules) not in (0, 2):
        parser.error("name two rule sets, or none")
    pairs = [tuple(map(ArmPlan, given.rules))] if given.rules else [(arm, BASE) for arm in CHANGES]
    try:
        for arms in pairs:
            show_gains(" ".join(arms[0].words), played(arms, given.games, given.jobs, given.store))
    except HouseruleError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()

"""Halves the price of one of two identical units in firefight, and checks that `balance` prices it back.

By symmetry its fair price is whatever its twin is found to be worth.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import houserule
from benchmarks.batches import verdict
from houserule.lab.balance.sentences import worth_words
from houserule.lab.lists import Catalogue, save_list
from houserule.patches import find_rules, read_army

GAME, ARMY, OPPONENT = "firefight", "colonists", "brutes"
TWIN, PLANTED = "First Section", "Second Section"
MOST_ERROR = 0.15


def prices(games: int, seed: int, jobs: int | None) -> bool:
    rules = find_rules(GAME)
    book = Catalogue.under(rules, read_army(rules, ARMY))
    units = {unit.name: unit for unit in book.army.units}
    assert units[TWIN].describe() == units[PLANTED].describe()
    with TemporaryDirectory() as folder:
        file = Path(folder, "planted.toml")
        save_list(rules, book.document(book.as_written, prices={PLANTED: units[TWIN].points / 2}), file, ARMY)
        result = houserule.balance(
            GAME, armies=[str(file), OPPONENT], games=2, price_games=games, check_games=games // 6, seed=seed, jobs=jobs
        )
    found = {price.unit: price for price in result.pricing.prices} if result.pricing else {}
    for price in found.values():
        print(f"{price.unit}: costs {price.points:g}, is worth {worth_words(price.worth)}, {price.advice}")
    print(*result.price_sentences, f"{len(result.failures)} games failed.", sep="\n")
    if not found or not (fair := found[TWIN].worth):
        return False
    error = found[PLANTED].suggested / fair.value - 1
    passed = abs(error) <= MOST_ERROR and not result.failures
    print(f"{PLANTED} is priced {error:+.1%} from its twin's worth (at most {MOST_ERROR:.0%}): {verdict(passed)}")
    return passed


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2400, help="to find the prices (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    given = parser.parse_args()
    sys.exit(0 if prices(given.games, given.seed, given.jobs) else 1)

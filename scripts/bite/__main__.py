"""Breaks each of the authors' rules in memory, in many small ways. Fails unless a test of a ruling catches every one."""

import gc
import re
import sys
from argparse import ArgumentParser
from pathlib import Path

import pytest

from scripts.bite.breaks import BY_HAND, Break, breaks_of
from scripts.bite.trials import Watcher, first_to_fail, rehearse

RULE_SETS = ("biomorph", "hive", "sametime", "firefight", "forgotten")
TESTS = Path(__file__).parents[2] / "tests" / "rules"
NO_RULING = re.compile(
    r"test_(advice|forces|games|guide|lists|play|playtest|whole_games)\.py"
    r"|::.*(_bot_|a_game_|agrees_with|_fired$|_fired_when|has_not_fired|never_fires|metrics)"
)
"""Tests of bots, pages, files, bookkeeping and whole games, which may fail at any change."""


class Biter:
    """A plugin that takes the place of pytest's own run."""

    def __init__(self, name: str, breaks: list[Break], is_verbose: bool) -> None:
        self.name, self.breaks, self.is_verbose = name, breaks, is_verbose
        self.is_well = False

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            gc.freeze()
            self.is_well = self._bite([test for test in session.items if not NO_RULING.search(test.nodeid)])
        return True

    def _bite(self, rulings: list[pytest.Item]) -> bool:
        rehearsed = dict(zip(rulings, rehearse(rulings), strict=True))
        if failing := [test.nodeid for test, went in rehearsed.items() if went.outcome in ("failed", "crashed")]:
            print(f"{self.name}: FAILED with nothing broken:", *failing, sep="\n  ")
            return False
        tests = {test: went for test, went in rehearsed.items() if went.outcome == "passed"}
        caught = harmless = 0
        for each in self.breaks:
            catcher, why = first_to_fail(each, tests), BY_HAND["harmless"].get(each.name)
            caught += bool(catcher)
            harmless += bool(why and not catcher)
            if not (catcher or why):
                print(f"  SURVIVED: {each.name}", flush=True)
            elif self.is_verbose:
                print(f"  {each.name}: {catcher or why}", flush=True)
        print(
            f"{self.name}: {len({each.rule for each in self.breaks})} rules, {len(self.breaks)} breaks, "
            f"{caught} caught, {harmless} harmless, by {len(tests)} of {len(rulings)} tests",
            flush=True,
        )
        return caught + harmless == len(self.breaks)


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rule_set", choices=RULE_SETS)
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the breaks whose names match")
    parser.add_argument("--verbose", action="store_true", help="say which test caught each break")
    given = parser.parse_args()
    try:
        breaks = [each for each in breaks_of(given.rule_set) if re.search(given.only, each.name)]
    except (LookupError, re.error) as error:
        parser.error(str(error))
    if not breaks:
        parser.error(f"no break of {given.rule_set} matches {given.only!r}.")
    biter = Biter(given.rule_set, breaks, given.verbose)
    options = ["-qq", "-s", "--tb=line", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist"]
    pytest.main([str(TESTS / given.rule_set), *options], plugins=[biter, Watcher()])
    return biter.is_well


if __name__ == "__main__":
    sys.exit(0 if main() else 1)

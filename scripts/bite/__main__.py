"""Breaks each of the authors' rules in memory, in many small ways. Fails unless a test of a ruling catches each."""

import re
import sys
from argparse import ArgumentParser
from pathlib import Path

import pytest

from scripts.bite.breaks import BY_HAND, RULE_SETS, Break, breaks_of
from scripts.bite.trials import Watcher, first_to_fail, rehearse

TESTS = Path(__file__).resolve().parents[2] / "tests" / "rules"
NO_RULING = re.compile(
    r"test_(advice|forces|games|guide|lists|play|playtest|whole_games)\.py"
    r"|::.*(_bot_|a_game_|agrees_with|_as_fired|has_not_fired|never_fires|metrics)"
)
"""Tests of bots, pages, files, bookkeeping and whole games, which may fail at any change."""


class Biter:
    """A plugin that takes the place of pytest's own run."""

    def __init__(self, breaks: dict[str, list[Break]], is_verbose: bool) -> None:
        self.breaks, self.is_verbose = breaks, is_verbose
        self.is_well = False

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            rulings = [test for test in session.items if not NO_RULING.search(test.nodeid)]
            verdicts = [
                self._bite(name, breaks, [test for test in rulings if test.path.is_relative_to(TESTS / name)])
                for name, breaks in self.breaks.items()
            ]
            self.is_well = all(verdicts)
        return True

    def _bite(self, name: str, breaks: list[Break], rulings: list[pytest.Item]) -> bool:
        rehearsed = dict(zip(rulings, rehearse(rulings), strict=True))
        if failing := [test.nodeid for test, went in rehearsed.items() if went.outcome in ("failed", "crashed")]:
            print(f"{name}: FAILED with nothing broken:", *failing, sep="\n  ", flush=True)
            return False
        tests = {test: went for test, went in rehearsed.items() if went.outcome == "passed"}
        caught = excused = 0
        for each in breaks:
            catcher, excuse = first_to_fail(each, tests), BY_HAND["excused"].get(each.name)
            caught += bool(catcher)
            excused += bool(excuse and not catcher)
            if not (catcher or excuse):
                print(f"  SURVIVED: {each.name}", flush=True)
            elif self.is_verbose:
                print(f"  {each.name}: {catcher or excuse}", flush=True)
        print(
            f"{name}: {len({each.rule for each in breaks})} rules, {len(breaks)} breaks, "
            f"{caught} caught, {excused} excused, with {len(tests)} of {len(rulings)} tests",
            flush=True,
        )
        return caught + excused == len(breaks)


def main() -> bool:
    parser = ArgumentParser(prog="python -m scripts.bite", description=__doc__)
    parser.add_argument("rules", nargs="*", help=f"rule sets (default: {', '.join(RULE_SETS)})")
    parser.add_argument("--only", default="", metavar="TEXT", nargs="+", help="only breaks with this in their names")
    parser.add_argument("--verbose", action="store_true", help="say which test caught each break")
    given = parser.parse_args()
    if unknown := [name for name in given.rules if name not in RULE_SETS]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(RULE_SETS)}.")
    breaks = {}
    try:
        for name in given.rules or RULE_SETS:
            if wanted := [each for each in breaks_of(name) if any(text in each.name for text in given.only or [""])]:
                breaks[name] = wanted
    except LookupError as error:
        parser.error(str(error))
    if not breaks:
        parser.error("no break has such a name.")
    biter = Biter(breaks, given.verbose)
    options = ["-qq", "-s", "--tb=line", "--assert=plain", "-p", "no:cacheprovider"]
    pytest.main([*(str(TESTS / name) for name in breaks), *options], plugins=[biter, Watcher()])
    return biter.is_well


if __name__ == "__main__":
    sys.exit(0 if main() else 1)

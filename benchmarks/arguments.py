"""The command line that every benchmark has."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import NoReturn

from houserule import HouseruleError
from houserule.patches import rule_set_names

Check = Callable[[str, int, int, int | None], bool]
"""Takes a rule set's name, the games, the seed and the jobs. Prints what it finds, and says whether all is well."""


def run_for_each(check: Check, description: str | None, games: int) -> NoReturn:
    """Exits with 1 unless every rule set passes."""
    parser = ArgumentParser(description=description)
    parser.add_argument("rules", nargs="*", help="rule sets (default: all)")
    parser.add_argument("--games", type=int, default=games, help="for each rule set (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    given = parser.parse_args()
    try:
        passes = [check(name, given.games, given.seed, given.jobs) for name in given.rules or rule_set_names()]
    except HouseruleError as error:
        parser.error(str(error))
    sys.exit(0 if passes and all(passes) else 1)

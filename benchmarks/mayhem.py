"""Plays random combinations of rules, switches, settings, armies and tables through the conformance check."""

import gc
import json
import signal
import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Literal, NamedTuple, get_args

from benchmarks.conformance import AnyGame, check_replay, play_checked
from benchmarks.medleys import RULE_SETS, draw_game, draw_medley, rule_set_of
from houserule import HouseruleError
from houserule.bots import new_bot
from houserule.engine.game import Game
from houserule.engine.shortcuts import quicken_all
from houserule.patches import switch_words
from houserule.patches.installed import sound_rule_sets

GAMES_A_MEDLEY = 20
STRETCH = 15
"""The decisions for which twins are followed. In a medley's first game they are followed to the end."""
USUAL_DECISIONS = 11
"""For each unit, in a game."""
MOST_SECONDS = 20

Verdict = Literal["passed", "refused", "failed"]


class Outcome(NamedTuple):
    number: int
    verdict: Verdict
    why: str = ""


_medley = lru_cache(maxsize=1)(draw_medley)


def play(number: int, file: Path) -> Outcome:
    """The game of this number, which is saved in `file` on the way. Raises whatever is wrong with it."""
    try:
        medley = _medley(number // GAMES_A_MEDLEY)
        setup, bots = draw_game(medley, number)
    except HouseruleError as error:
        return Outcome(number, "refused", str(error))
    random, is_whole = Random(number), number % GAMES_A_MEDLEY == 0
    length = USUAL_DECISIONS * len(setup.unit_sides)
    while True:
        game: AnyGame = Game(medley.rules, setup)
        players = [new_bot(bot, number, seat) for seat, bot in enumerate(bots)]
        if play_checked(game, players, [random.randrange(length)], file, None if is_whole else STRETCH):
            break
        length = len(game.inputs) or 1  # It ended before its fork.
    if is_whole or set(bots) != {"random"}:
        check_replay(game)
    return Outcome(number, "passed")


def attempt(number: int, file: Path) -> Outcome:
    try:
        with _time_limit():
            return play(number, file)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        return Outcome(number, "failed", f"{type(error).__name__} in {where.name}: {error}"[:400])


@contextmanager
def _time_limit() -> Iterator[None]:
    """For a loop in which the game never takes a step. Windows has no such timer."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*_: object) -> None:
        raise TimeoutError(f"it has taken {MOST_SECONDS} CPU-seconds")

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def describe(number: int) -> str:
    with suppress(HouseruleError):
        medley = _medley(number // GAMES_A_MEDLEY)
        setup, bots = draw_game(medley, number)
        return "\n".join(
            [
                " ".join([medley.rules.source.typed, *switch_words(medley.rules.switches)]),
                *(f"{army.name}: {', '.join(unit.name for unit in army.units)}" for army in setup.armies),
                f"table {setup.table and {key: setup.table[key] for key in list(setup.table)[:5]}}"[:200],
                f"mission {setup.mission}, bots {' and '.join(bots)}",
            ]
        )
    return rule_set_of(number // GAMES_A_MEDLEY)


def run(games: int, first: int, record: Path, file: Path) -> list[Outcome]:
    """Plays on until `record` holds so many games that were not refused. A game that failed there is played again."""
    lines = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    known = {outcome.number: outcome for outcome in (Outcome(*json.loads(line)) for line in lines)}
    played, numbers = 0, count(first)
    with record.open("a", encoding="utf-8", buffering=1) as output:
        while played < games:
            number = next(numbers)
            if number not in known or known[number].verdict == "failed":
                known[number] = attempt(number, file)
                print(json.dumps(known[number]), file=output)
                if known[number].verdict == "failed":
                    print(f"FAILED: --game {number}: {known[number].why}", flush=True)
            played += known[number].verdict != "refused"
    return list(known.values())


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000, help="not counting refusals (default: %(default)s)")
    parser.add_argument("--first", type=int, default=0, help="the number to begin at")
    parser.add_argument("--record", type=Path, help="a file of outcomes, from which a run that was stopped goes on")
    parser.add_argument("--game", type=int, help="describe and play only the game of this number")
    given = parser.parse_args()
    gc.set_threshold(100_000)
    sound_rule_sets()
    quicken_all()
    with TemporaryDirectory() as folder:
        file = Path(folder, "game.json")
        if given.game is not None:
            print(describe(given.game), flush=True)
            print(*play(given.game, file)[1:])
            return True
        outcomes = run(given.games, given.first, given.record or Path(folder, "record"), file)
    tally = Counter((rule_set_of(each.number // GAMES_A_MEDLEY), each.verdict) for each in outcomes)
    for name in RULE_SETS:
        print(f"{name}:", ", ".join(f"{tally[name, verdict]:,} {verdict}" for verdict in get_args(Verdict)))
    print(f"{process_time():,.0f} CPU-seconds")
    return all(each.verdict != "failed" for each in outcomes)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)

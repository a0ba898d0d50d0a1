"""Works out the tables of two armies' attacks, a row at a time, on as many cores as are allowed."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.engine.specs import Spec
from houserule.lab.attacks import idle_words
from houserule.lab.matchups import KINDS, Kind, Matchup, MatchupTable, match_up
from houserule.lab.plan import Plan, Steward
from houserule.lab.pool import deaf_to_interrupts, without_main
from houserule.lab.venue import Progress
from houserule.patches.faults import describe_crash, is_users_fault

MOST_ATTACKS = 10_000
_ATTACKS_TO_A_WORKER = 50
"""Fewer take less time than it needs to start."""

Row = tuple[Matchup, ...]


class _Task(NamedTuple):
    """One unit against all of an army. Armies are numbered as in the plan."""

    kind: Kind
    army: int
    enemy: int
    unit: int
    circumstances: tuple[str, str]
    seed: int


def draw_up_tables(
    steward: Steward,
    pairs: Sequence[tuple[int, int]],
    circumstances: tuple[str, str],
    seed: int,
    jobs: int,
    progress: Progress | None,
) -> tuple[MatchupTable, ...]:
    """`circumstances` are the attacker's and the target's, for every shot."""
    armies = steward.armies
    tasks = [
        _Task(kind, army, enemy, unit, circumstances if kind == "shooting" else ("melee", ""), seed)
        for kind in KINDS
        for army, enemy in pairs
        for unit in range(len(armies[army].units))
    ]
    total, done = sum(len(armies[task.enemy].units) for task in tasks), 0
    if total > MOST_ATTACKS:
        raise HouseruleError(f"these armies make {total:,} attacks, and the most is {MOST_ATTACKS:,}.", place="--army")
    tables: dict[tuple[Kind, int, int], list[Row]] = {}
    for task, row in zip(tasks, _rows(steward, tasks, min(jobs, total // _ATTACKS_TO_A_WORKER)), strict=True):
        tables.setdefault(task[:3], []).append(row)
        done += len(row)
        if progress:
            progress(done, total)
    return tuple(
        MatchupTable(armies[army].name, armies[enemy].name, kind, tuple(rows))
        for (kind, army, enemy), rows in tables.items()
    )


def commonly_assumed(tables: Sequence[MatchupTable]) -> list[str]:
    """What a tenth or more of the shots, or of the melees, take for granted."""
    common: dict[Kind, list[str]] = {}
    for kind in KINDS:
        made = [cell for table in tables if table.kind == kind for row in table.rows for cell in row if cell.figures]
        counts = Counter(line for cell in made for line in cell.assumed)
        common[kind] = [line for line, count in counts.items() if 10 * count > len(made)]
    both = [line for line in common["shooting"] if line in common["melee"]]
    return both + [f"{kind.capitalize()}: {line}" for kind in KINDS for line in common[kind] if line not in both]


def _row(steward: Steward, task: _Task) -> Row:
    army, enemy, (ours, theirs) = steward.armies[task.army], steward.armies[task.enemy], task.circumstances
    attacker, idle = Spec(ours, army, army.units[task.unit]), idle_words(steward.rulebooks)
    return tuple(
        match_up(steward.rulebooks, attacker, Spec(theirs, enemy, unit), task.seed, idle) for unit in enemy.units
    )


def _rows(steward: Steward, tasks: Sequence[_Task], jobs: int) -> Iterator[Row]:
    if jobs < 2:
        yield from (_row(steward, task) for task in tasks)
        return
    with without_main(), deaf_to_interrupts():
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _brief, (steward.plan,))
        rows = pool.map(_row_in_worker, tasks)
    try:
        yield from rows
    except BrokenExecutor:
        raise HouseruleError("a worker process died. Try --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_briefed: list[Steward] = []


def _brief(plan: Plan) -> None:
    sys.stdout = sys.stderr
    _briefed.append(Steward(plan))


def _row_in_worker(task: _Task) -> Row:
    try:
        return _row(_briefed[0], task)
    except Exception as error:
        # The line of a user's patch is in the traceback, which does not survive the journey.
        if isinstance(error, HouseruleError) or not is_users_fault(error):
            raise
        raise HouseruleError(f"{describe_crash(error)}.") from None

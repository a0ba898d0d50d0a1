"""Where the time of a batch goes, found by sampling the stack of one process. Needs Linux."""

import ast
import gc
import signal
import sys
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType

import houserule
from houserule.engine.shortcuts import quicken_all
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.records import fold
from houserule.lab.schedule import swapping_seats

PARTS = ("geometry", "rules", "prospects", "engine", "warm-up")

_PACKAGE = f"{Path(houserule.__file__).parent}/"
_INTERVAL = 0.004


@cache
def _geometry_names() -> frozenset[str]:
    modules = [module for name, module in sys.modules.items() if name.startswith("houserule.table.")]
    members = [member for module in modules for member in vars(module).values()]
    members += [inner for member in members if isinstance(member, type) for inner in vars(member).values()]
    own = [member for member in members if str(getattr(member, "__module__", "")).startswith("houserule.table.")]
    return frozenset(member.__name__ for member in own if callable(member))


@cache
def _callees(file: str) -> dict[tuple[int | None, int | None], str]:
    """The name in each call, by where the call ends."""
    calls = [node for node in ast.walk(ast.parse(Path(file).read_bytes())) if isinstance(node, ast.Call)]
    return {(c.end_lineno, c.end_col_offset): getattr(c.func, "attr", getattr(c.func, "id", "")) for c in calls}


@cache
def _calls_geometry(code: CodeType, instruction: int) -> bool:
    """Compiled code has no frames, so a sample taken in it shows the Python call that led there."""
    _, line, _, column = next(islice(code.co_positions(), max(0, instruction) // 2, None))
    return _callees(code.co_filename).get((line, column)) in _geometry_names()


def _part(stack: list[tuple[CodeType, int]]) -> str:
    """The stack is of the package's own frames, innermost first."""
    files = [code.co_filename.removeprefix(_PACKAGE) for code, _ in stack]
    if "rules/common/appraisals.py" in files[1:] or any(code.co_name == "__missing__" for code, _ in stack):
        return "warm-up"
    if not stack:
        return "engine"
    if files[0].startswith("table/") or _calls_geometry(*stack[0]):
        return "geometry"
    if any(file.startswith("bots/") for file in files):
        return "prospects"
    return "engine" if files[0].startswith(("engine/", "lab/")) else "rules"


def split(name: str, games: int, seed: int) -> dict[str, float]:
    """The share of each part. Warm-up is the appraisal of each pair of armies, so its share falls with more games."""
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    fixtures = [fixture for each in programme.fixtures(swapping_seats("standard"), games) for fixture in each]
    stacks: list[list[tuple[CodeType, int]]] = []

    def sample(_: int, frame: FrameType | None) -> None:
        stacks.append([])
        while frame:
            if frame.f_code.co_filename.startswith(_PACKAGE):
                stacks[-1].append((frame.f_code, frame.f_lasti))
            frame = frame.f_back

    quicken_all()
    gc.disable()  # As in a worker, each game is cleared away at its end.
    usual = signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL, _INTERVAL)
    try:
        for fixture in fixtures:
            fold(programme.steward.play(fixture))
            gc.collect(0)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
        gc.enable()
    _geometry_names.cache_clear()
    counts = Counter(map(_part, stacks))
    return {part: counts[part] / max(1, len(stacks)) for part in PARTS}

"""Feeds every reader spoilt input. Fails on a traceback, a hang, an unclear error or a useless result."""

import faulthandler
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.fuzz.readers import READERS
from benchmarks.fuzz.trying import PATIENCE, Reader, attempt

LEAST_ACCEPTED = 0.05
"""Of 100 inputs or more. With fewer accepted, little but the first check is being tested."""
STUCK = 600
"""Seconds. The watchdog cannot stop a compiled loop, so then the run ends with its traceback."""


def fuzz(reader: Reader, seed: int, inputs: int, patience: float) -> bool:
    accepted, faults, began = 0, Counter[str](), time.process_time()
    with TemporaryDirectory(prefix="fuzz-") as folder:
        for number in range(inputs):
            faulthandler.dump_traceback_later(STUCK, exit=True)
            verdict = attempt(reader, reader.spoilt(seed, number), Path(folder), patience)
            accepted += verdict.is_accepted
            if verdict.fault:
                faults[verdict.fault] += 1
                if faults[verdict.fault] == 1:
                    print(f"  FAILED: {verdict.fault}\n    {verdict.detail.strip().splitlines()[-1][:200]!a}")
                    print(f"    python -m benchmarks.fuzz {reader.name} --seed {seed} --repeat {number}", flush=True)
    print(
        f"{reader.name}: {inputs:,} inputs in {time.process_time() - began:.0f} CPU-seconds, "
        f"{accepted / inputs:.0%} accepted, {faults.total()} failed",
        flush=True,
    )
    if is_shallow := inputs >= 100 and accepted < LEAST_ACCEPTED * inputs:
        print("  FAILED: too few were accepted to test more than the first check")
    return not faults and not is_shallow


def repeat(reader: Reader, seed: int, number: int, patience: float) -> bool:
    sample, folder = reader.spoilt(seed, number), mkdtemp(prefix="fuzz-")
    print(f"{', '.join(sample.files)} in {folder}, under {sample.rules}", flush=True)
    verdict = attempt(reader, sample, Path(folder), patience)
    print(verdict.fault or ("accepted" if verdict.is_accepted else "refused"))
    print(verdict.detail.encode(errors="backslashreplace").decode())
    return not verdict.fault


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help=f"any of {', '.join(READERS)} (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of inputs")
    parser.add_argument("--repeat", type=int, metavar="N", help="try only this input, and keep its files")
    parser.add_argument("--patience", type=float, default=PATIENCE, help="the CPU-seconds that count as a hang")
    given = parser.parse_args()
    if strange := set(given.readers) - set(READERS):
        parser.error(f"there is no reader {min(strange)!r}.")
    passes = [
        fuzz(reader, given.seed, max(1, round(reader.inputs * given.scale)), given.patience)
        if given.repeat is None
        else repeat(reader, given.seed, given.repeat, given.patience)
        for reader in map(READERS.__getitem__, given.readers or READERS)
    ]
    sys.exit(0 if all(passes) else 1)


if __name__ == "__main__":
    main()

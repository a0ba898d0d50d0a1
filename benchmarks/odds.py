"""Times exact odds for a volley of 9th edition, beside icepool's answer to the same case."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from time import process_time

import icepool

from houserule.engine.specs import Spec
from houserule.odds import enumeration, faces
from houserule.odds.attacks import attack_odds
from houserule.patches import find_rules

MOST_TIMES_ICEPOOL = 5
MOST_SECONDS_WITH_REROLLS = 0.2
MOST_SECONDS_FOR_200 = 2.0
RUNS = 15

GUNS = "BS=3+ S=6 AP=-2 D=D3"
TARGET = "models=10 T=4 W=2 Sv=3+"
REROLLS, IGNORES = " reroll-hits=ones reroll-wounds", " ignore-wounds=5+"


def slain_by_icepool(shots: int, damage: icepool.Die[int], models: int, wounds: int) -> dict[int, Fraction]:
    """`damage` is what one shot takes off, which is 0 unless it gets through."""

    def shoot(left: int, lost: int) -> int:
        return left and left - min(lost, (left - 1) % wounds + 1)

    left = icepool.map(shoot, icepool.Die([models * wounds]), damage, repeat=shots)
    slain = left.map(lambda left: (models * wounds - left) // wounds)
    return {count: Fraction(weight, slain.denominator()) for count, weight in slain.items() if weight}


def _icepool() -> dict[int, Fraction]:
    d6 = icepool.d6
    return slain_by_icepool(40, ((d6 >= 3) & (d6 >= 3) & (d6 < 5)).if_else(icepool.d(3), 0), 10, 2)


def _seconds(work: Callable[[], object]) -> float:
    """The median CPU time, with no roll remembered from the run before."""
    times = []
    for _ in range(RUNS):
        for remembered in (enumeration.results, faces.falls_of, faces.handful_of, faces.passing):
            remembered.cache_clear()
        before = process_time()
        work()
        times.append(process_time() - before)
    return sorted(times)[RUNS // 2]


def main() -> bool:
    rules = find_rules("ninth")

    def ours(attacker: str, target: str = TARGET) -> dict[int, Fraction]:
        odds = attack_odds(rules, Spec(attacker), Spec(target))
        if not odds.is_exact:
            raise SystemExit(f"{attacker} was sampled: FAILED")
        return dict(odds.slain)

    if ours(f"shots=40 {GUNS}") != _icepool():
        raise SystemExit("The odds are not icepool's: FAILED")
    theirs = _seconds(_icepool)
    print(f"icepool, 40 shots: {theirs * 1000:.1f} ms")
    cases = (
        ("40 shots", f"shots=40 {GUNS}", TARGET, MOST_TIMES_ICEPOOL * theirs),
        ("with re-rolls and ignored wounds", f"shots=40 {GUNS}{REROLLS}", TARGET + IGNORES, MOST_SECONDS_WITH_REROLLS),
        ("200 shots, with both", f"shots=200 {GUNS}{REROLLS}", TARGET + IGNORES, MOST_SECONDS_FOR_200),
    )
    passed = True
    for name, attacker, target, most in cases:
        seconds = _seconds(partial(ours, attacker, target))
        passed &= seconds <= most
        print(f"{name}: {seconds * 1000:.1f} ms (at most {most * 1000:.1f}): {'ok' if seconds <= most else 'FAILED'}")
    return passed


if __name__ == "__main__":
    raise SystemExit(not main())

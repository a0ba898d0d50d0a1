"""Plays every army, table and mission. Fails if a game does, or if a patch has a rule in force that never fires."""

from random import Random

from benchmarks.arguments import run_for_each
from houserule.lab.ledger import run
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Pairing, Seating
from houserule.report.terminal_progress import showing_progress

BOT_WEIGHTS = {"standard": 6, "random": 2, "naive": 2}
"""The weaker bots reach corners of the rules that `standard` keeps out of."""


def _any_seating(pairing: Pairing, index: int) -> list[Seating]:
    random = Random(index)
    first, second = random.sample(pairing, 2)
    one, other = random.choices(list(BOT_WEIGHTS), list(BOT_WEIGHTS.values()), k=2)
    return [((first, second), (one, other))]


def soak(name: str, games: int, seed: int, jobs: int | None) -> bool:
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    with showing_progress() as progress:
        ledger = run(programme.referee.plan, programme.fixtures(_any_seating, games), jobs, progress)
    [rules], [arm] = programme.referee.rulebooks, ledger.arms
    idle = [rule for rule, entry in rules.entries.items() if entry.in_force and not arm.fired[rule]]
    of_patch = [rule for rule in idle if rule in rules.patch_rules]
    print(f"{name}: {ledger.games:,} games in {ledger.seconds:.0f} s, {len(ledger.failures)} failed")
    for failure in ledger.failures:
        print(f"  FAILED: {failure.error}\n    {failure.command}")
    if of_patch:
        print(f"  FAILED: rules of the patch that never fired: {', '.join(of_patch)}")
    if of_base := [rule for rule in idle if rule not in of_patch]:
        print(f"  base rules that never fired: {', '.join(of_base)}")
    if ledger.interrupted:
        raise SystemExit("Stopped early.")
    return not (ledger.failures or of_patch)


if __name__ == "__main__":
    run_for_each(soak, __doc__, games=5000)

"""Plays every army, table and mission. Fails if a game does, or if one of the rule set's own rules never fires."""

from random import Random

from benchmarks.arguments import run_for_each
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Pairing, Seating
from houserule.lab.venue import run
from houserule.report.terminal_progress import showing_progress

MOST_SHOWN = 5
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
        ledger = run(programme.steward, programme.fixtures(_any_seating, games), jobs, progress)
    [rules], [arm] = programme.steward.rulebooks, ledger.arms
    idle = [rule for rule, entry in rules.entries.items() if entry.in_force and not arm.fired[rule]]
    own = [rule for rule in idle if rules.entries[rule].rule_set in name.split("+")]
    print(f"{name}: {ledger.games:,} games in {ledger.seconds:.0f} s, {len(ledger.failures)} failed")
    for failure in ledger.failures[:MOST_SHOWN]:
        print(f"  FAILED: {failure.error}\n    {failure.command}")
    if own:
        print(f"  FAILED: rules that never fired: {', '.join(own)}")
    if of_base := [rule for rule in idle if rule not in own]:
        print(f"  inherited rules that never fired: {', '.join(of_base)}")
    if ledger.interrupted:
        raise SystemExit("Stopped early.")
    return not (ledger.failures or own)


if __name__ == "__main__":
    run_for_each(soak, __doc__, games=5000)

"""What a reader should know before trusting a verdict."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from houserule.engine.speed import why_slow
from houserule.lab.figures import counted
from houserule.lab.ledger import Ledger
from houserule.lab.playtest.breakdowns import unmodelled_share
from houserule.lab.programme import Programme
from houserule.lab.results import Caution

POINTS_TOLERANCE = 0.02
"""Players rarely spend a limit to the last point."""
FEW_GAMES = 100
MOST_NAMED = 12
LONGEST_NAME = 60


def about_run(programme: Programme, ledger: Ledger, planned: int) -> Iterator[Caution]:
    counted_games = len(ledger.arms[0].games)
    each = " for each rule set" if len(ledger.arms) > 1 else ""
    if ledger.interrupted:
        yield Caution("interrupted", f"The run was stopped after {counted_games:,} of {planned:,} games{each}.")
    if ledger.failures:
        first = ledger.failures[0]
        yield Caution(
            "failed",
            f"{counted(len(ledger.failures), 'game')} crashed or stalled. Every game with the same seed is left out, "
            f"which may bias the figures. The first had seed {first.seed}: {first.error}.",
        )
    if 0 < counted_games < FEW_GAMES:
        yield Caution("few-games", f"With {counted(counted_games, 'game')}{each}, only very large effects can show.")
    turnless = [arm.games[0].record.first_turn_damage is None for arm in ledger.arms if arm.games]
    if any(turnless) and not all(turnless):
        yield Caution(
            "no-first-player",
            f"Nobody goes first in {programme.steward.rulebooks[turnless.index(True)].name}. Its figures for the first "
            "and second player are those of the two seats, which the rules treat alike.",
        )
    yield from about_armies(programme)
    if why := why_slow():
        yield Caution("slow", why)


def about_armies(programme: Programme) -> Iterator[Caution]:
    armies, names = programme.steward.armies, [source.name for source in programme.steward.plan.armies]
    unequal = {
        army
        for first, second in programme.rota.pairings
        for army in (first, second)
        if abs(armies[first].points - armies[second].points) > POINTS_TOLERANCE * armies[army].points
    }
    if unequal:
        points = "; ".join(f"{names[army]}: {armies[army].points:,g}" for army in sorted(unequal))
        yield Caution("points", f"The armies have unequal points ({points}), so who wins says little about balance.")
    for name, army in zip(names, armies, strict=True):
        if army.unmodelled:
            counts = Counter(each.what for each in sorted(army.unmodelled, key=lambda each: not each.unit))
            commonest = [shorten(what, LONGEST_NAME, placeholder="...") for what, _ in counts.most_common()]
            yield Caution(
                "unmodelled",
                f"Games ignore some of what {name} has, in units worth {unmodelled_share(army):.0%} of its points: "
                f"{some(commonest, MOST_NAMED // 2)}. The army command lists it all.",
            )
        fielded = [rules.system.army_in_force(rules, army) for rules in programme.steward.rulebooks]
        notices = dict.fromkeys(notice for each in fielded for notice in each.notices)
        yield from (Caution("notice", f"{name}: {notice}") for notice in notices)


def some(words: Sequence[str], most: int = MOST_NAMED) -> str:
    more = len(words) - most
    return ", ".join(words[:most]) + (f" and {more} more" if more > 0 else "")

"""Sweeps of a setting."""

from collections.abc import Iterable, Mapping
from typing import Unpack

from houserule.api.arguments import File, Several, words
from houserule.api.reports import report_folder, with_report
from houserule.api.runs import Run, RunOptions
from houserule.engine.rules import Setting
from houserule.lab.stopping import read_length
from houserule.lab.sweep.dials import spelt
from houserule.lab.sweep.experiment import Question, Sweeper
from houserule.lab.sweep.results import Sweep
from houserule.report.sweep_page import write_sweep

Vary = str | Iterable[str] | Mapping[str, Setting | Iterable[Setting]]
"""As `["ID.name=1..4"]`, `{"ID.name": "1..4"}` or `{"ID.name": [1, 2, 4]}`."""


def sweep(
    rules: File,
    vary: Vary,
    *,
    metrics: Several = (),
    goal: str | None = None,
    bot: str = "standard",
    games: int | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    out: File | None = None,
    **options: Unpack[RunOptions],
) -> Sweep:
    """Plays `games` (200 by default) at each value of one setting, or each pair of values of two, on the same seeds.

    With a `goal`, such as "first_player_score=0.5", it finds the values that meet it and checks them on fresh seeds.
    The HTML report is written into the folder `out`, if one is given. On Ctrl-C the games played so far are reported.
    The other keywords, such as `armies`, `seed` and `settings`, are in `houserule.types.RunOptions`.
    """
    run = Run(rules, options)
    length = read_length(games, precision, minutes, usual=200)
    sweeper = Sweeper(run.terms, run.shelf, Question(_typed(vary), words(metrics), goal, bot))
    folder = report_folder(out)
    with run.venue(out) as venue:
        result = sweeper.run(venue, length)
    return with_report(result, folder, " ".join(["sweep", *(dial.key for dial in result.dials)]), write_sweep)


def _typed(vary: Vary) -> tuple[str, ...]:
    if not isinstance(vary, Mapping):
        return words(vary)
    return tuple(
        f"{key}={spelt(values) if isinstance(values, str | int | float) else ','.join(map(spelt, values))}"
        for key, values in vary.items()
    )

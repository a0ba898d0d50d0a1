"""Which rule did it, and which rulings matter."""

from collections.abc import Sequence
from typing import Unpack

from houserule.api.arguments import File, Several, word, words
from houserule.api.reports import report_folder, with_report
from houserule.api.runs import Run, RunOptions
from houserule.engine.errors import HouseruleError
from houserule.lab.ablate.run import Question, choose_study, read_rounds, run_ablation, usual_games
from houserule.lab.ablate.verdicts import Ablation
from houserule.lab.stopping import read_length
from houserule.report.ablate_page import write_ablation


def ablate(
    rules: File,
    *,
    against: File | None = None,
    rulings: bool = False,
    only: Several = (),
    metric: str | None = None,
    bot: str = "standard",
    games: int | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    rounds: str | Sequence[int] | None = None,
    out: File | None = None,
    **options: Unpack[RunOptions],
) -> Ablation:
    """What each change that `rules` makes to its base, or to `against`, does by itself, and what its removal does.

    With `rulings`, what the other answer to each ruling does. The games go to the changes that seem to move the scores,
    or `metric`. There are `games` for each version of the rules on average, or as many as `minutes` allow.
    With `precision`, it plays until every change in the scores is known so closely.
    The HTML report is written into the folder `out`, if one is given. On Ctrl-C the games played so far are reported.
    The other keywords, such as `armies`, `seed` and `settings`, are in `houserule.types.RunOptions`.
    """
    run, against = Run(rules, options), word(against)
    if rounds is not None and (games is not None or minutes is not None):
        raise HouseruleError("this sets the length of the run, so leave out --games and --minutes.", place="--rounds")
    question = Question(against, rulings, words(only), metric, bot, None if rounds is None else read_rounds(rounds))
    programme = run.beside_base(against)
    study = choose_study(programme, question)
    length = read_length(games, precision, minutes, usual=usual_games(study))
    folder = report_folder(out)
    with run.venue(out) as venue:
        result = run_ablation(study, programme, run.shelf, venue, question, length)
    return with_report(result, folder, f"ablate {programme.steward.rulebooks[0].name}", write_ablation)

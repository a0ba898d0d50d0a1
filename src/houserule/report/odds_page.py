"""Odds as a page. The words are in templates/odds.html and templates/matchups.html."""

from collections.abc import Sequence
from pathlib import Path

from houserule.lab.attacks import AttackAccount
from houserule.lab.matchups import Matchups
from houserule.lab.results import Comparison, Estimate, Unit
from houserule.report import odds_figures
from houserule.report.frame import write_page
from houserule.report.odds_figures import Row


def write_odds(result: AttackAccount | Matchups, path: Path) -> None:
    if isinstance(result, Matchups):
        write_page("matchups.html", path, matchups=result, odds=odds_figures)
    else:
        arms = [arm.name for arm in result.arms]
        write_page("odds.html", path, account=result, arms=arms, odds=odds_figures, charted=_charted)


def _charted(rows: Sequence[Row], unit: Unit) -> list[Comparison]:
    estimates = [[Estimate(*[float(value)] * 3) for value in row.values] for row in rows]
    return [
        Comparison(row.label, unit, each[0], each[1] if each[1:] else None)
        for row, each in zip(rows, estimates, strict=True)
    ]

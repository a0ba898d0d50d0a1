"""The odds of one attack under one rule set, or under two side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from houserule.engine.rulebook import Rulebook
from houserule.lab.notebook import Result
from houserule.odds.attacks import AttackOdds, Chances, mean
from houserule.patches.finding import known_qualities


class ArmOdds(NamedTuple):
    """An attack's odds under the rules of this name."""

    name: str
    odds: AttackOdds


@dataclass(frozen=True, repr=False)
class AttackAccount(Result):
    """`slain` and `outcomes` are those under the rules asked for. The rest is in `rules.odds` and `against.odds`."""

    attacker: str
    target: str
    rules: ArmOdds
    against: ArmOdds | None = None
    report: Path | None = None

    @property
    def arms(self) -> list[ArmOdds]:
        return [arm for arm in (self.rules, self.against) if arm]

    @property
    def slain(self) -> Chances:
        return self.rules.odds.slain

    @property
    def outcomes(self) -> Mapping[str, Fraction]:
        return self.rules.odds.outcomes

    def to_json(self) -> dict[str, Any]:
        return {
            "attacker": self.attacker,
            "target": self.target,
            **_arm_json(self.rules),
            "against": _arm_json(self.against) if self.against else None,
            "report": str(self.report) if self.report else None,
        }


def idle_words(rulebooks: Sequence[Rulebook]) -> set[str]:
    """The qualities and statuses of kindred patches, so that one SPEC serves a patch and its base."""
    game = rulebooks[0].rule_sets[0]
    statuses = {
        status for rules in rulebooks for each in rules.rule_sets for status in (*each.statuses, *each.tokens())
    }
    return statuses.union(*map(known_qualities, rulebooks)).difference(game.qualities, game.statuses)


def _ratio(fraction: Fraction) -> str:
    """By way of Decimal, since `str` refuses a whole number of thousands of digits."""
    return f"{Decimal(fraction.numerator):f}/{Decimal(fraction.denominator):f}"


def _ratios(fractions: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(key): _ratio(fraction) for key, fraction in fractions.items()}


def _arm_json(arm: ArmOdds) -> dict[str, Any]:
    odds = arm.odds
    return {
        "rules": arm.name,
        "exact": odds.is_exact,
        "samples": odds.samples,
        "why_sampled": odds.why_sampled or None,
        "mean_slain": float(mean(odds.slain)),
        "mean_wounds": float(mean(odds.wounds)),
        "slain": _ratios(odds.slain),
        "wounds": _ratios(odds.wounds),
        "outcomes": _ratios(odds.outcomes),
        "counts": {name: _ratios(chances) for name, chances in odds.counts.items()},
        "lost": _ratios(odds.lost),
        "rolls": {name: _ratios(rolls._asdict()) for name, rolls in odds.rolls.items()},
        "assumed": list(odds.assumed),
    }

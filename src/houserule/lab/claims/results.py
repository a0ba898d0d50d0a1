"""What a playtest made of each claim: plain data, for the terminal, the report and the JSON."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from houserule.engine.claims import Claim
from houserule.lab.results import Estimate, Unit

Ruling = Literal["supported", "refuted", "undecided"]
Reason = Literal["people", "not-played", "no-figure", "more-games", "bots-differ"]


class Evidence(NamedTuple):
    """What one bot's games say of a claim."""

    bot: str
    verdict: Ruling
    estimate: Estimate
    """Of the change, or of the figure itself where there is a level. It is corrected for the number of claims."""
    matters: float
    """In the figure's own unit."""
    rules: Estimate
    against: Estimate | None

    def to_json(self) -> dict[str, Any]:
        estimates = {"estimate": self.estimate, "rules": self.rules, "against": self.against}
        return self._asdict() | {name: each and each.to_json() for name, each in estimates.items()}


@dataclass(frozen=True)
class Judgement:
    """What a playtest made of one claim."""

    claim: Claim
    verdict: Ruling
    text: str
    """Whole sentences that give the grounds."""
    reason: Reason | None = None
    """Why it is undecided."""
    unit: Unit = "count"
    evidence: tuple[Evidence, ...] = ()
    """By bot."""
    more_games: int | None = None
    """What to add to `--games`, for a likely verdict."""
    command: str = ""
    """What would likely settle it."""

    def to_json(self) -> dict[str, Any]:
        claim, first = self.claim, self.evidence[0].to_json() if self.evidence else {}
        return {
            "id": claim.id,
            "verdict": self.verdict,
            "words": claim.words,
            "text": self.text,
            "reason": self.reason,
            "metric": claim.metric or None,
            "direction": claim.direction if claim.metric else None,
            "level": claim.level,
            **{key: first.get(key) for key in ("matters", "estimate", "rules", "against")},
            "bots": [each.to_json() for each in self.evidence],
            "more_games": self.more_games,
            "command": self.command or None,
        }

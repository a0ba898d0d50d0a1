"""What an ablation found: plain data, which the terminal, the page and the JSON all show. Any text may be a user's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from houserule.lab.ablate.study import Kind
from houserule.lab.figures import within_sentence
from houserule.lab.results import Estimate, ReportedRun, Unit

Outcome = Literal["matters", "suspect", "side-effects", "no-change-found", "untested"]


class Measure(NamedTuple):
    """A metric of an ablation. The games go to the rules that seem to move those in focus."""

    label: str
    unit: Unit
    is_focus: bool


class RuleEffect(NamedTuple):
    """What one part does to one metric. No interval is corrected for the number of comparisons."""

    alone: Estimate | None
    """The change on adding it to the base or, for a ruling, on taking the other answer."""
    removal: Estimate | None
    """The change on taking it out of the whole."""
    overall: Estimate | None
    """What having it does: the mean of `alone` and the opposite of `removal`, or the one of them that there is."""
    in_mixes: Estimate | None
    changed: bool
    could_see: float | None
    """The smallest true change that four runs in five would have found. None if none would have been."""

    def to_json(self) -> dict[str, Any]:
        return {name: each.to_json() if isinstance(each, Estimate) else each for name, each in self._asdict().items()}


@dataclass(frozen=True)
class RuleVerdict:
    """What one rule or ruling does. Its `effects` go by metric."""

    id: str
    outcome: Outcome
    text: str
    rules: tuple[str, ...] = ()
    summary: str = ""
    needs: tuple[str, ...] = ()
    """It was added to these, and compared with them."""
    needed_by: tuple[str, ...] = ()
    """These went when it was removed."""
    games: int = 0
    """Those that its figures rest on, each with a twin."""
    differing: int = 0
    in_final: bool = False
    effects: Mapping[str, RuleEffect] | None = None

    def to_json(self) -> dict[str, Any]:
        plain = {name: list(each) if isinstance(each, tuple) else each for name, each in vars(self).items()}
        return plain | {"effects": {name: effect.to_json() for name, effect in (self.effects or {}).items()}}


@dataclass(frozen=True, kw_only=True, repr=False)
class Ablation(ReportedRun):
    """What `ablate` found: a verdict on each rule or ruling that was tried."""

    kind: Kind
    rules: str
    title: str
    base: str | None
    headline: str
    verdicts: tuple[RuleVerdict, ...]
    """Ranked: by outcome, and then by the size of the change."""
    metrics: Mapping[str, Measure]
    rounds: tuple[int, ...]
    """The games of each arm in the survey, the mixes and the final."""
    seconds: float

    @property
    def findings(self) -> list[str]:
        return [verdict.id for verdict in self.verdicts if verdict.outcome == "matters"]

    @property
    def groups(self) -> list[tuple[Outcome, str, list[RuleVerdict]]]:
        """Each outcome that any part had, with its heading."""
        focus = [measure.label for measure in self.metrics.values() if measure.is_focus]
        what = "who wins" if len(focus) != 1 else within_sentence(focus[0])
        is_rulings = self.kind == "rulings"
        headings: dict[Outcome, str] = {
            "matters": f"Settle these: they change {what}" if is_rulings else f"These change {what}",
            "suspect": "Suspected, but not confirmed",
            "side-effects": f"{'Worth settling: they' if is_rulings else 'These'} change the game in other ways",
            "no-change-found": "No difference, as far as these games can tell" if is_rulings else "No change found",
            "untested": "Not tested",
        }
        found = {outcome: [each for each in self.verdicts if each.outcome == outcome] for outcome in headings}
        return [(outcome, headings[outcome], verdicts) for outcome, verdicts in found.items() if verdicts]

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "rules": self.rules,
            "base": self.base,
            "headline": self.headline,
            "findings": self.findings,
            "ranking": [verdict.to_json() for verdict in self.verdicts],
            "metrics": {name: measure._asdict() for name, measure in self.metrics.items()},
            "rounds": dict(zip(("survey", "mixes", "final"), self.rounds, strict=True)),
            "seconds": self.seconds,
            **super().to_json(),
        }

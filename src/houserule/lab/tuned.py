"""What tuning gives back, what may be said of it, and the file that keeps it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.bots.weights import Weights
from houserule.lab.figures import counted, with_interval
from houserule.lab.notebook import Result
from houserule.lab.results import Caution, Estimate, Failure

Verdict = Literal["better", "worse", "unclear", "unchecked"]

_HEADLINES: dict[Verdict, str] = {
    "better": "The tuned weights play better than the usual ones.",
    "worse": "The tuned weights play worse than the usual ones.",
    "unclear": "The tuned weights were not shown to be better than the usual ones, or worse.",
    "unchecked": "The tuned weights have not been checked, and may be worse than the usual ones.",
}


class TuningCheck(NamedTuple):
    """The tuned weights against the usual ones, on seeds that the search did not play."""

    armies: tuple[str, ...]
    is_unseen: bool
    """The search did not play these armies either."""
    games: int
    score: Estimate | None

    @property
    def verdict(self) -> Verdict:
        if self.score is None:
            return "unchecked"
        return "better" if self.score.low > 0.5 else "worse" if self.score.high < 0.5 else "unclear"

    @property
    def sentence(self) -> str:
        which = "armies that tuning did not see" if self.is_unseen else "the armies that they were tuned on"
        return (
            f"With {which} ({', '.join(self.armies)}), they scored {with_interval(self.score, 'share')} "
            f"against the usual weights in {counted(self.games, 'fresh game')}."
        )

    def to_json(self) -> dict[str, Any]:
        score = self.score.to_json() if self.score else None
        return {"armies": list(self.armies), "unseen": self.is_unseen, "games": self.games, "score": score}


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """What `tune` found. Its `bot` names the tuned bot, and its `verdict` says whether that plays better."""

    rules: str
    start: Weights
    weights: Weights
    rounds: int
    games: int
    """Of the search and of the checks."""
    checks: tuple[TuningCheck, ...]
    """The verdict rests on the first alone, which has the unseen armies if there are any."""
    interrupted: bool
    failures: tuple[Failure, ...]
    command: str
    file: Path | None = None

    @property
    def bot(self) -> str:
        """The tuned bot's name, which needs no file."""
        return f"standard:{self.weights.typed}"

    @property
    def verdict(self) -> Verdict:
        return self.checks[0].verdict if self.checks else "unchecked"

    @property
    def sentences(self) -> list[str]:
        """The verdict, and then what it rests on."""
        return [_HEADLINES[self.verdict], *(check.sentence for check in self.checks if check.score)]

    @property
    def cautions(self) -> list[Caution]:
        cautions = []
        if self.interrupted:
            stage = "during the check" if self.checks else f"after {counted(self.rounds, 'round')} of the search"
            cautions.append(Caution("interrupted", f"The run was stopped {stage}."))
        if self.failures:
            text = f"{counted(len(self.failures), 'game')} crashed or stalled, and all with the same seeds are left out"
            cautions.append(Caution("failed", f"{text}. The first: {self.failures[0].error}."))
        if self.checks and not self.checks[0].is_unseen:
            cautions.append(Caution("notice", "No army was left over for the check, so it speaks only for these."))
        if self.verdict != "better" and any(check.verdict == "better" for check in self.checks):
            text = "They did better with the armies that they were tuned on, and may suit only those."
            cautions.append(Caution("notice", text))
        return cautions

    @property
    def text(self) -> str:
        """A file for `--bot`."""
        notes = [f"Weights for the standard bot, from: {self.command}", *self.sentences]
        comments = ["# " + "".join(c if c.isprintable() else " " for c in note) for note in notes]
        weights = [f"{name} = {weight!r}" for name, weight in self.weights._asdict().items()]
        return "\n".join([*comments, "", "[weights]", *weights, ""])

    def to_json(self) -> dict[str, Any]:
        score = self.checks[0].score if self.checks else None
        return {
            "rules": self.rules,
            "start": self.start._asdict(),
            "weights": self.weights._asdict(),
            "bot": self.bot,
            "file": str(self.file) if self.file else None,
            "verdict": self.verdict,
            "score": score.to_json() if score else None,
            "checks": [check.to_json() for check in self.checks],
            "sentences": self.sentences,
            "rounds": self.rounds,
            "games": self.games,
            "failed": len(self.failures),
            "failures": [failure._asdict() for failure in self.failures],
            "interrupted": self.interrupted,
            "cautions": [caution._asdict() for caution in self.cautions],
            "command": self.command,
        }

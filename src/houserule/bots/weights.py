"""What a bot cares about: the usual weights, the styles, and weights that a user types or keeps in a file."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from houserule.bots import scoring
from houserule.bots.reasons import Part
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import read_toml
from houserule.engine.prospects import Prospect

HEAVIEST = 1000


class Weights(NamedTuple):
    """What a point of each part of a prospect is worth."""

    deals: float = 1.0
    risks: float = 0.6
    progress: float = 1.0
    later: float = 0.7
    statuses: float = 1.0
    spends: float = 1.0

    def scores(self, prospects: Sequence[Prospect]) -> list[float]:
        return scoring.scores(prospects, *self)

    def parts(self, prospect: Prospect) -> tuple[Part, ...]:
        """What makes up a prospect's score."""
        parts = (
            Part("damage now", prospect.chance * self.deals * prospect.deals),
            Part("damage later", prospect.chance * self.later * prospect.later),
            Part("mission", prospect.chance * self.progress * prospect.progress),
            Part("hindering the enemy", prospect.chance * self.statuses * prospect.statuses),
            Part("danger" if prospect.risks > 0 else "danger avoided", -self.risks * prospect.risks),
            Part("cost", -self.spends * prospect.spends),
        )
        return tuple(part for part in parts if part.score)

    @property
    def typed(self) -> str:
        """As they are typed after a bot's name, to the last bit."""
        return ",".join(f"{name}={repr(weight).removesuffix('.0')}" for name, weight in self._asdict().items())


STYLES = {
    "standard": Weights(),
    "aggressive": Weights(risks=0.15, progress=0.6, later=0.9),
    "cautious": Weights(risks=1.4, later=0.6),
    "objective-minded": Weights(progress=3.0),
}


def read_weights(given: str, usual: Weights) -> Weights:
    """`usual`, changed by words such as `risks=0.3,later=1`, or by the file of that name."""
    if not given:
        return usual
    if "=" not in given or given.casefold().endswith(".toml"):
        if not re.search(r"[./\\]", given) and given.casefold() in Weights._fields:
            raise HouseruleError(f"give {given} a number, as in {given}=0.5.", place="--bot")
        document = read_toml(given)
        listed = {key.casefold(): value for key, value in document.items()}.get("weights", document)
        if not isinstance(listed, dict) or not listed:
            raise HouseruleError("there are no weights here. A line reads `risks = 0.5`.", file=given)
        return _changed(usual, listed.items(), given, "")
    return _changed(usual, terms_of(given), "", "--bot")


def terms_of(given: str) -> list[tuple[str, str]]:
    """Each name and its value. A comma before a digit is a decimal comma."""
    terms = re.split(r"[;\s]+|,(?!\d)", "=".join(map(str.strip, given.split("="))))
    return [term.partition("=")[::2] for term in terms if term]


def _changed(usual: Weights, changes: Iterable[tuple[str, object]], file: str, place: str) -> Weights:
    weights: dict[str, float] = {}
    for typed, value in changes:
        name = typed.casefold()
        if name not in Weights._fields:
            raise unknown("weight", typed, Weights._fields, file=file, place=place)
        if name in weights:
            raise HouseruleError(f"{name} is given twice.", file=file, place=place)
        try:
            weights[name] = float(str(value).replace(",", "."))
        except ValueError:
            weights[name] = -1
        if not 0 <= weights[name] <= HEAVIEST:
            cause = f"{name} must be a number from 0 to {HEAVIEST}, not {str(value)[:60]!r}."
            raise HouseruleError(cause, file=file, place=place)
    return usual._replace(**weights)

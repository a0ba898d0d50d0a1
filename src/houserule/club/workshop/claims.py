"""A patch's claims, from menus and as sentences."""

from functools import lru_cache
from typing import Any

from pydantic import Field

from houserule.club.workshop.desk import Asked, Patch, Phrase, one_line, slug, spoken, unused_id
from houserule.engine.claims import ARMY_SCORE, COMMON_METRICS, OF_A_LEVEL, STRONGER_ARMY_SCORE, Claim, Direction
from houserule.engine.errors import HouseruleError, unknown
from houserule.lab.claims.wording import FOR_PEOPLE
from houserule.lab.ledger import Ledger
from houserule.lab.metrics import gauges_of
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.patches import find_rules, read_army
from houserule.patches.written.headings import LONGEST_TEXT

_LABELS = {
    "attacker_score": "The attacker's score",
    "first_army_score": "The score of the first army chosen",
    STRONGER_ARMY_SCORE: "The stronger army's score",
}
"""Those that a playtest words only once it has games."""
_HOPES = {
    "up": "rises, by {} or more",
    "down": "falls, by {} or more",
    "changed": "changes, by {} or more",
    "unchanged": "changes by less than {}",
}


class ClaimDraft(Asked):
    """The numbers of a share are percentages. `near` is from `level` to `upper`. With no metric, people judge it."""

    text: str = Field("", max_length=LONGEST_TEXT)
    metric: Phrase = ""
    direction: Direction = "up"
    matters: float = Field(0, ge=0, le=1e6)
    is_relative: bool = False
    level: float = Field(0, ge=-1e6, le=1e6)
    upper: float = Field(0, ge=-1e6, le=1e6)


@lru_cache(maxsize=32)
def _common_metrics(game: str) -> dict[str, tuple[str, str]]:
    rules = find_rules(game)
    armies = rules.system.armies()
    gauges = gauges_of(draw_up(Terms((ArmPlan(game),))), Ledger([], (), 0, False, 0.0)) if armies else {}
    labels = {name: gauge.label for name, gauge in gauges.items()} | _LABELS
    scores = {ARMY_SCORE + name: (f"The score of {read_army(rules, name).name}", "share") for name in armies}
    return {name: (labels.get(name, spoken(name)), unit) for name, unit in COMMON_METRICS.items()} | scores


def metrics_of(patch: Patch) -> dict[str, tuple[str, str]]:
    """Each one's label and unit."""
    own = {metric.name: (metric.label, str(metric.unit)) for metric in patch.rules.metrics}
    return _common_metrics(patch.words.game) | own


def add_claim(patch: Patch, draft: ClaimDraft) -> str:
    metrics, text = metrics_of(patch), one_line(draft.text)
    keys: dict[str, Any] = {}
    if draft.metric:
        if draft.metric not in metrics:
            raise unknown("metric", draft.metric, metrics)
        keys = {"metric": draft.metric, **_measure(draft, metrics[draft.metric][1] == "share")}
    elif not text:
        raise HouseruleError("say what you hope for, or choose something to measure.")
    taken = [claim.id for claim in patch.rules.rule_sets[-1].claims]
    name = unused_id(slug(text or f"{draft.metric} {draft.direction}") or "claim", taken)
    manuscript = patch.manuscript()
    manuscript.put_section("claim", None, {"id": name, "text": text or None, **keys})
    if not text:
        claims = Patch(patch.name, manuscript.text).rules.rule_sets[-1].claims
        manuscript.put_section("claim", len(claims) - 1, {"text": _measured(claims[-1], metrics)})
    return manuscript.text


def _measure(draft: ClaimDraft, is_share: bool) -> dict[str, Any]:
    def written(number: float, is_percentage: bool = is_share) -> str | float:
        return f"{number:.10g}%" if is_percentage else int(number) if number == int(number) else round(number, 8)

    if draft.direction == "near":
        if draft.upper <= draft.level:
            raise HouseruleError("the second number of a range must be above the first.")
        middle, half = (draft.level + draft.upper) / 2, (draft.upper - draft.level) / 2
        return {"direction": "near", "level": written(middle), "matters": written(half)}
    if draft.direction in OF_A_LEVEL:
        return {"direction": draft.direction, "level": written(draft.level)}
    if not draft.matters:
        raise HouseruleError("give the smallest change that you would care about, which is above 0.")
    return {"direction": draft.direction, "matters": written(draft.matters, is_share or draft.is_relative)}


def claims_of(patch: Patch) -> list[dict[str, str]]:
    metrics = metrics_of(patch)
    return [
        {"text": claim.words, "measure": _measured(claim, metrics), "terms": _terms(claim)}
        for claim in patch.rules.rule_sets[-1].claims
    ]


def _measured(claim: Claim, metrics: dict[str, tuple[str, str]]) -> str:
    if not claim.metric:
        return FOR_PEOPLE
    label, unit = metrics.get(claim.metric, (spoken(claim.metric), "share"))
    after = {"minutes": " minutes", "inches": '"', "points": " points"}.get(unit, "")

    def figure(number: float) -> str:
        return f"{100 * number:g}%" if unit == "share" else f"{number:g}{after}"

    if claim.level is None:
        size = f"{100 * claim.matters:g} percentage points" if unit == "share" else figure(claim.matters)
        return f"{label} {_HOPES[claim.direction].format(f'{100 * claim.matters:g}%' if claim.is_relative else size)}."
    if claim.direction == "near":
        half = claim.matters * (abs(claim.level) if claim.is_relative else 1)
        return f"{label} is between {figure(claim.level - half)} and {figure(claim.level + half)}."
    return f"{label} is {claim.direction} {figure(claim.level)}."


def _terms(claim: Claim) -> str:
    """What a claim in a file may add, and the menus do not."""
    usual, only = Claim("", ""), [*claim.armies, *claim.tables, *claim.missions, *claim.bots]
    terms = [f"Only games with: {', '.join(only)}."] * bool(only)
    terms += ["It has switches of its own, in the file."] * (
        (claim.under, claim.against) != (usual.under, usual.against)
    )
    return " ".join(terms)

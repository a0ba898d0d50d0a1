"""The grounds of a verdict, in sentences for a hobbyist."""

from collections.abc import Sequence

from houserule.engine.claims import Claim
from houserule.lab.claims.results import Evidence
from houserule.lab.figures import figure, interval, listed, number
from houserule.lab.findings import size_of
from houserule.lab.results import Unit

FOR_PEOPLE = "Only people can judge this. Try it at the table."


def tell_setting(claim: Claim) -> str:
    """Its conditions, to follow a metric's label."""
    parts = [
        (f"on {listed(claim.tables)} tables", claim.tables),
        (f"in {listed(claim.missions)}", claim.missions),
        (f"{'between' if claim.armies[1:] else 'in games with'} {listed(claim.armies)}", claim.armies),
    ]
    return "".join(f", {words}" for words, names in parts if names) + ("," if any(names for _, names in parts) else "")


def tell_evidence(claim: Claim, label: str, unit: Unit, sides: Sequence[str], evidence: Sequence[Evidence]) -> str:
    """`sides` say whose games each figure is from, such as "under fifth". One is empty for the rules under test."""
    subject = label + tell_setting(claim)
    if len(evidence) == 1:
        [only] = evidence
        return f"{subject} {_figures(only, unit, sides)}. {_grounds(claim, only, unit)}"
    each = [f"With {one.bot} it {_figures(one, unit, sides)}: {one.verdict}." for one in evidence]
    if len({one.verdict for one in evidence}) == 1:
        each.append(_grounds(claim, evidence[0], unit))
    return " ".join([f"{subject.removesuffix(',')}.", *each])


def _figures(evidence: Evidence, unit: Unit, sides: Sequence[str]) -> str:
    estimate = evidence.estimate
    now = f"came to {figure(evidence.rules.value, unit)} {sides[0]}".strip()
    if evidence.against is None:
        return f"{now} (probably {interval(estimate, unit)})"
    before = f"{figure(evidence.against.value, unit)} {sides[1] or 'as the rules stand'}"
    value, low, high = (number(end, unit, signed=True) for end in estimate)
    change = f"{value} percentage points" if unit == "share" else figure(estimate.value, unit, signed=True)
    return f"{now}, against {before} ({change}, probably {low} to {high})"


def _grounds(claim: Claim, evidence: Evidence, unit: Unit) -> str:
    size, level = size_of(evidence.matters, unit), figure(claim.level or 0, unit)
    low, high = (end - (claim.level or 0) for end in evidence.estimate[1:])
    margin = f"at least {size} " if evidence.matters else ""
    hoped = {
        "up": f"a rise of {size} or more",
        "down": f"a fall of {size} or more",
        "changed": f"a change of {size} or more",
        "unchanged": f"a change of under {size}",
        "above": f"a figure {margin}above {level}",
        "below": f"a figure {margin}below {level}",
        "near": f"a figure within {size} of {level}",
    }[claim.direction]
    if evidence.verdict != "refuted":
        return f"The claim is of {hoped}."
    as_hoped, opposite = (low > 0, high < 0) if claim.direction in ("up", "above") else (high < 0, low > 0)
    if claim.direction in ("up", "down") and (as_hoped or opposite):
        return f"{'It went the other way' if opposite else 'The change is real, but small'}, which rules out {hoped}."
    return f"That rules out {hoped}."

"""What `balance` found, in a hobbyist's words."""

from collections.abc import Iterator
from statistics import median

from houserule.lab.balance.market import CLOSE_ENOUGH
from houserule.lab.balance.results import ArmyMatchup, Matrix, Price, PriceCheck, Pricing
from houserule.lab.cautions import some
from houserule.lab.figures import counted, figure, number, with_interval
from houserule.lab.results import Estimate


def points(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.2g}"


def worth_words(worth: Estimate | None) -> str:
    """Such as "88 (79 to 98)", or a dash."""
    return f"{points(worth.value)} ({points(worth.low)} to {points(worth.high)})" if worth else "-"


def tell_matrix(matrix: Matrix, base: str | None) -> Iterator[str]:
    played = [each for each in (*matrix.overall, *matrix.matchups) if each.score.rules]
    if not played:
        yield "No game between two different armies ended." if matrix.matchups else "One army makes no matrix."
        return
    for each in played:
        if each.score.changed and each.score.difference and each.score.rules and each.score.base:
            gainer = each.turned() if each.opponent and each.score.difference.value < 0 else each
            yield _change(gainer, base or "")
    for each in played:
        if each.uneven and each.score.rules:
            winner = each.turned() if each.opponent and each.score.rules.value < 0.5 else each
            yield f"{winner.score.label} is uneven: a score of {with_interval(winner.score.rules, 'share')}."
    gaps = [max(-gap.low, gap.high) for each in played if (gap := each.score.difference) and not each.score.changed]
    if gaps:
        other = " other" if len(gaps) < len(played) else ""
        missed = number(max(gaps), "share")
        yield f"No{other} change from {base} was found. One of up to {missed} percentage points could have been missed."
    leads = [max(0.5 - own.low, own.high - 0.5) for each in played if (own := each.score.rules) and not each.uneven]
    if leads:
        other = " other" if len(leads) < len(played) else ""
        most = figure(0.5 + max(leads), "share")
        yield f"No{other} match was shown to be uneven, though an army could score as much as {most} in one."


def _change(matchup: ArmyMatchup, base: str) -> str:
    score = matchup.score
    before, after = (figure(each.value, "share") if each else "-" for each in (score.base, score.rules))
    change = with_interval(score.difference, "share", signed=True).replace("%", "")
    return f"{score.label} went from {before} under {base} to {after}: {change} percentage points."


def tell_prices(pricing: Pricing, bot: str) -> Iterator[str]:
    changed = sorted((each for each in pricing.prices if each.is_changed), key=_size_of_change, reverse=True)
    for each in changed:
        ignored = " That is without what games ignore of it." if each.unmodelled else ""
        yield (
            f"{each.unit} ({each.army}) is too {'cheap' if each.advice == 'raise' else 'dear'} at {each.points:,g} "
            f"points: it plays like {worth_words(each.worth)}.{ignored}"
        )
    if fair := [each.unit for each in pricing.prices if each.advice == "fair"]:
        yield f"Priced within {CLOSE_ENOUGH:.0%} of their worth: {some(fair)}."
    if doubts := [
        each.worth.high / each.worth.value - 1 for each in pricing.prices if each.advice == "unknown" and each.worth
    ]:
        over = median(doubts)
        yield (
            f"For {counted(len(doubts), 'unit')} the price is not known well enough to change: a typical worth could "
            f"be {over / (1 + over):.0%} lower than it seems, or {over:.0%} higher. More --price-games would tell."
        )
    if pricing.check:
        yield _tell_check(pricing.check)
    elif changed:
        yield "The new prices have not been checked."
    scale = (
        f"as measured against {some(pricing.yardsticks)}"
        if pricing.yardsticks
        else "on a scale that keeps the total cost of these armies"
    )
    yield (
        f"A worth is what the unit did in the hands of the {bot} bot, in lists of all sorts, {scale}. "
        "A player who knows its tricks may get more from it."
    )


def _size_of_change(price: Price) -> float:
    return max(price.suggested / price.points, price.points / price.suggested)


def _tell_check(check: PriceCheck) -> str:
    new, verdict = (
        check.score.rules,
        {
            "nearer": "The new prices are nearer to even.",
            "further": "The new prices are further from even, so do not trust them.",
            "undecided": "That is too close to tell the prices apart. Raise --check-games.",
        }[check.outcome],
    )
    if new and check.outcome == "nearer" and not new.low <= 0.5 <= new.high:
        verdict += " They go too far." if new.value < 0.5 else " They do not go all the way."
    return (
        f"In {counted(check.games, 'fresh game')}, lists that the old prices favour scored "
        f"{with_interval(check.score.base, 'share')} at those, and {with_interval(new, 'share')} at the new. {verdict}"
    )

"""The whole of `balance`: the matrix, the prices and their check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.lab import cautions
from houserule.lab.balance.bouts import Ring
from houserule.lab.balance.market import Market
from houserule.lab.balance.matrix import play_matrix, read_matrix
from houserule.lab.balance.pricing import MOST_PRICE_GAMES, check_prices, find_worths
from houserule.lab.balance.results import Balance, Price, Pricing
from houserule.lab.balance.sentences import tell_matrix, tell_prices
from houserule.lab.balance.tariffs import tariff_for, write_patch
from houserule.lab.commands import balance_command
from houserule.lab.figures import counted, within_sentence
from houserule.lab.ledger import Ledger
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Programme
from houserule.lab.results import Caution
from houserule.lab.stopping import Length
from houserule.lab.venue import Venue

USUAL_PRICE_GAMES, USUAL_CHECK_GAMES = 2400, 600
MATRIX_ENDS, PRICING_ENDS = 0.2, 0.8
"""The shares of `--minutes` that have passed by then."""


class Effort(NamedTuple):
    """Games."""

    pricing: int
    check: int


def read_effort(price_games: int | None, check_games: int | None, minutes: float | None) -> Effort:
    for option, games, least in (("--price-games", price_games, 1), ("--check-games", check_games, 0)):
        if games is not None and not least <= games <= MOST_PRICE_GAMES:
            raise HouseruleError(f"must be from {least} to {MOST_PRICE_GAMES:,}, not {games}.", place=option)
    usual = (
        Effort(USUAL_PRICE_GAMES, USUAL_CHECK_GAMES) if minutes is None else Effort(MOST_PRICE_GAMES, MOST_PRICE_GAMES)
    )
    return Effort(price_games or usual.pricing, usual.check if check_games is None else check_games)


def run_balance(
    programme: Programme,
    venue: Venue,
    *,
    against: str | None,
    bot: str,
    length: Length,
    effort: Effort | None,
    folder: Path | None,
) -> Balance:
    """For a programme `without_mirrors`. With no `effort`, the matrix alone. `folder` gets the patch of prices."""
    began = monotonic()
    plan, ring = programme.steward.plan, Ring(programme, venue, bot, folder)
    market = _open_market(programme) if effort else None
    ends = [None if length.minutes is None else began + 60 * length.minutes * share for share in (PRICING_ENDS, 1)]
    if effort and length.minutes:
        length = length._replace(minutes=MATRIX_ENDS * length.minutes)
    venue.to_come = sum(effort) if effort and not length.minutes else 0
    stopped = play_matrix(programme, venue, bot, length)
    pricing, noted = None, list[Caution]()
    if effort and market and not venue.interrupted:
        try:
            pricing, reached, noted = _price(ring, market, effort, ends)
            effort = effort if venue.interrupted and not length.minutes else reached
        except KeyboardInterrupt:
            venue.interrupted = True
    if venue.interrupted and not stopped.ledger.interrupted:
        noted.append(Caution("interrupted", "The run was stopped before the prices were found and checked."))
    ledger = replace(stopped.ledger, failures=(*stopped.ledger.failures, *ring.failures))
    rules, *others = (" ".join(arm.words) for arm in plan.arms)
    base, matrix = others[0] if others else None, read_matrix(programme, ledger)
    extent = [
        *(["--against", against] if against else []),
        *("--games", str(stopped.games)),
        *(["--price-games", str(effort.pricing), "--check-games", str(effort.check)] if effort else ["--no-prices"]),
    ]
    return Balance(
        rules=rules,
        title=programme.steward.rulebooks[0].title,
        base=base,
        bot=bot,
        seed=programme.terms.seed,
        games=ledger.games + ring.games,
        interrupted=venue.interrupted,
        command=balance_command(
            programme.terms, programme.terms.arms[0], bot, [*extent, "--seed", str(programme.terms.seed)]
        ),
        matrix=matrix,
        matrix_sentences=tuple(tell_matrix(matrix, base)),
        pricing=pricing,
        price_sentences=tuple(tell_prices(pricing, bot)) if pricing else (),
        cautions=(*stopped.cautions, *noted, *_about_matrix(programme, ledger, stopped.games)),
        failures=ledger.failures,
    )


def _about_matrix(programme: Programme, ledger: Ledger, planned: int) -> Iterator[Caution]:
    """A playtest's cautions, whose counts of games are the matrix's alone."""
    for caution in cautions.about_run(programme, ledger, planned):
        if caution.kind in ("few-games", "interrupted"):
            yield caution._replace(text=f"Army against army: {within_sentence(caution.text)}")
        elif caution.kind != "no-first-player":
            yield caution


def _open_market(programme: Programme) -> Market:
    """Whatever stands in the way of prices is found before any game."""
    switches = programme.steward.plan.arms[0].switches
    try:
        if any("/" in word.partition("=")[0] for word in ArmPlan("", switches).words):
            raise HouseruleError("a switch cannot reach an army's own rule in other lists. Change the army's file.")
        return Market(programme)
    except HouseruleError as error:
        raise HouseruleError(f"{error.cause} --no-prices gives the matrix alone.", place=error.place) from None


def _price(
    ring: Ring, market: Market, effort: Effort, ends: Sequence[float | None]
) -> tuple[Pricing | None, Effort, list[Caution]]:
    """Also the effort that gives the same prices again."""
    programme = ring.programme
    appraisal = find_worths(ring, market, effort.pricing, ends[0])
    if not appraisal.games:
        return None, effort, []
    prices = market.advise(appraisal.worths)
    wanted = {place: price.suggested for place, price in prices.items()}
    tariff = tariff_for(programme, market.usual, wanted, ring.folder or Path())
    is_filed = bool(tariff.patch and ring.folder)
    if tariff.patch and is_filed:
        write_patch(tariff.patch)
    check, checked = None, min(effort.check, USUAL_CHECK_GAMES)
    if tariff.patch and not ring.venue.interrupted:
        check, checked = check_prices(ring, market, tariff, effort.check, ends[1])
    pricing = Pricing(
        prices=tuple(prices.values()),
        games=appraisal.games,
        yardsticks=tuple(programme.steward.plan.armies[army].name for army in market.yardsticks),
        patch=tariff.patch.text if tariff.patch else None,
        file=Path(tariff.patch.file) if tariff.patch and is_filed else None,
        try_it=balance_command(programme.terms, tariff.arm, ring.bot, []) if is_filed else None,
        check=check,
    )
    left_out = [
        each for place, each in prices.items() if not isclose(tariff.prices[place], each.suggested, abs_tol=1e-3)
    ]
    return pricing, Effort(appraisal.reached, checked), list(_about_prices(pricing, left_out))


def _about_prices(pricing: Pricing, left_out: Sequence[Price]) -> Iterator[Caution]:
    if left_out:
        units = cautions.some([f"{each.unit} ({each.army})" for each in left_out])
        yield Caution(
            "notice",
            f"The patch and the check leave out {units}, which no [[change]] can reprice alone. "
            "If another unit or army has the same name, rename one. Otherwise write the new price in the army's file.",
        )
    if flagged := [each.unit for each in pricing.prices if each.unmodelled]:
        yield Caution(
            "unmodelled",
            f"Games ignore some abilities of {counted(len(flagged), 'unit')}, marked *: {cautions.some(flagged)}. "
            "The worth of such a unit leaves those out, so do not cut its price on these figures alone.",
        )

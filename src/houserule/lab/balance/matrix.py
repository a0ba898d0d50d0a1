"""Each army's score against each other one, as they are written."""

from dataclasses import replace
from functools import partial

from houserule.lab import statistics
from houserule.lab.balance.results import ArmyMatchup, Matrix
from houserule.lab.ledger import Ledger, Played
from houserule.lab.metrics import Gauge, contrast_arms, sample_all
from houserule.lab.programme import Programme
from houserule.lab.schedule import swapping_seats
from houserule.lab.statistics import OUTCOME
from houserule.lab.stopping import Length, Stopped, play_until, widest
from houserule.lab.venue import Venue


def without_mirrors(programme: Programme) -> Programme:
    """An army against itself says nothing of balance. It is kept only if there is no other."""
    pairings = list(dict.fromkeys(pair for pair in programme.rota.pairings if pair[0] != pair[1])) or [(0, 0)]
    return programme._replace(rota=programme.rota._replace(pairings=pairings))


def play_matrix(programme: Programme, venue: Venue, bot: str, length: Length) -> Stopped:
    def doubt(so_far: Ledger) -> float:
        scores = [each.score.difference or each.score.rules for each in read_matrix(programme, so_far).matchups]
        return widest(scores) if all(scores) else 1.0

    return play_until(venue, programme.steward, partial(programme.fixtures, swapping_seats(bot)), length, doubt)


def read_matrix(programme: Programme, ledger: Ledger) -> Matrix:
    """Changes from the base and uneven scores are corrected together, as one family."""
    names = [army.name for army in programme.steward.plan.armies]
    pairs = sorted({(min(pair), max(pair)) for pair in programme.rota.pairings if pair[0] != pair[1]})
    busy = [army for army in range(len(names)) if sum(army in pair for pair in pairs) > 1]
    meetings: list[tuple[int, int | None]] = [*pairs, *((army, None) for army in busy)]
    labels = [f"{names[army]} against {'the others' if foe is None else names[foe]}" for army, foe in meetings]
    own, theirs = (
        [
            Gauge(label, "share", OUTCOME, partial(_score, *meeting, is_own))
            for label, meeting in zip(labels, meetings, strict=True)
        ]
        for is_own in (True, False)
    )
    scores, p_values = [], {}
    for number, (arms, others) in enumerate(zip(sample_all(ledger, own), sample_all(ledger, theirs), strict=True)):
        score, p_value = contrast_arms(own[number], arms)
        scores.append(score)
        if p_value is not None:
            p_values[number, "changed"] = p_value
        if lead := statistics.difference(arms[0], others[0]):
            p_values[number, "uneven"] = lead.p_value
    found = statistics.holm(p_values)
    matchups = tuple(
        ArmyMatchup(
            names[army],
            None if foe is None else names[foe],
            replace(scores[number], changed=(number, "changed") in found),
            (number, "uneven") in found,
        )
        for number, (army, foe) in enumerate(meetings)
    )
    return Matrix(tuple(names), matchups[: len(pairs)], matchups[len(pairs) :])


def _score(army: int, foe: int | None, is_own: bool, game: Played) -> list[float]:
    armies = game.fixture.armies
    if army not in armies or foe not in (None, *armies):
        return []
    return [game.record.score(armies.index(army) if is_own else 1 - armies.index(army))]

"""Ablations of made-up rules whose true effects are known. They run the real race, and play no games."""

from typing import NamedTuple

import numpy as np

from houserule.lab.ablate.race import race
from houserule.lab.ablate.readings import Readings
from houserule.lab.ablate.study import Part, Study
from houserule.lab.plan import ArmPlan
from houserule.lab.schedule import round_robin
from houserule.lab.statistics import AMOUNT, OUTCOME, Reading

FIRST, ARMY = "first_player_score", "score:0"
FOCUS = [FIRST, "attacker_score", *(f"score:{army}" for army in range(4))]
DRAWS = 0.15
SHARED_LUCK = 0.2
"""The share of games whose result no change of the dice can turn."""


class Truth(NamedTuple):
    """Rule 0 adds `effect` to `metric`. Every rule gives other dice in a share of the games, and does nothing else."""

    disturbs: tuple[float, ...]
    effect: float = 0.0
    metric: str = FIRST
    only_alone: bool = False
    """Whether rule 1 cancels it."""

    @property
    def study(self):
        parts = {str(rule): Part(str(rule), (str(rule),)) for rule in range(len(self.disturbs))}
        return Study("patch", ArmPlan("made-up"), parts, tuple(parts))


def run(truth, total, seed, focus=FOCUS):
    """The standings, after `total` games."""
    random, left = np.random.default_rng(seed), [total]

    def play(_, arms, share):
        games = round(left[0] * share / len(arms))
        left[0] -= games * len(arms)
        return _round(truth, arms, games, random, focus)

    return race(truth.study, play, focus, ["dice_rolled"], seed)


def named(standings):
    return {name for name, standing in standings.items() if any(metric in FOCUS for metric, _ in standing.changed)}


def _round(truth, arms, games, random, focus):
    pairings = round_robin(range(4), mirrors=True)
    seatings = ((seed, each) for seed in range(games) for each in {pairings[seed % 10], pairings[seed % 10][::-1]})
    seeds, armies = map(np.array, zip(*(next(seatings) for _ in range(games)), strict=True))
    rules = len(truth.disturbs)
    shifts = random.random((games, rules)) * (random.random((games, rules)) < truth.disturbs)
    luck, is_settled, first = random.random(games), random.random(games) < SHARED_LUCK, random.integers(2, size=games)
    seat = (armies == 0) @ [1, -1] if truth.metric == ARMY else 1 - 2 * first
    played = {}
    for arm in arms:
        dice = (luck + shifts @ [str(rule) in arm for rule in range(rules)]) % 1
        effect = truth.effect * ("0" in arm and not (truth.only_alone and "1" in arm))
        edge = 0.5 + 0.03 * (armies @ [1, -1]) + effect * seat - np.where(is_settled, luck, dice)
        score = np.where(abs(edge) < DRAWS / 2, 0.5, edge > 0)
        everywhere = np.full(games, True)
        read = {FIRST: (everywhere, abs(first - score)), "attacker_score": (seeds % 3 == 0, score)}
        for army in range(4):
            read[f"score:{army}"] = (armies == army).sum(axis=1) == 1, abs((armies[:, 1] == army) - score)
        values = {name: (OUTCOME, _readings(seeds, *read[name])) for name in focus}
        values["dice_rolled"] = AMOUNT, _readings(seeds, everywhere, 300 - 100 * np.log(1 - dice))
        courses = {}
        for seed, course in zip(seeds.tolist(), (dice + score).tolist(), strict=True):
            courses.setdefault(seed, []).append(course)
        played[arm] = Readings(courses, values, arm)
    return played


def _readings(seeds, has_one, values):
    return list(map(Reading, seeds[has_one].tolist(), values[has_one].tolist()))

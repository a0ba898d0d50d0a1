"""Plays the rounds of an ablation, a few arms at a time, within the games or the minutes allowed, or to a precision."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError
from houserule.lab.ablate.race import MIXES, SURVEY
from houserule.lab.ablate.readings import Readings, Round
from houserule.lab.ablate.study import Arm, Study
from houserule.lab.ledger import Ledger
from houserule.lab.metrics import gauges_of
from houserule.lab.missions import choose_missions
from houserule.lab.plan import Fixture, Steward
from houserule.lab.programme import Programme, draw_up
from houserule.lab.results import Failure
from houserule.lab.schedule import Schedule, swapping_seats
from houserule.lab.statistics import Reading
from houserule.lab.stopping import FIRST_LOOK, Length, next_look, play_until
from houserule.lab.venue import Seeds, Venue
from houserule.patches import Shelf, find_rules

MOST_AT_ONCE = 12
"""Arms. Workers keep what bots know of each, and give it up when the next few begin."""
MOST_IN_ROUND = 300_000
"""Games in each arm. It is also the gap between the seeds of one round and the next."""
FEWEST_IN_ROUND = 2


class Sittings:
    def __init__(
        self,
        study: Study,
        home: Programme,
        shelf: Shelf,
        venue: Venue,
        bot: str,
        length: Length,
        rounds: Sequence[int] | None,
        doubt: Callable[[Round], float],
    ) -> None:
        """`length.games` is the mean for each of the survey's arms. Given `rounds`, it is not used.

        `doubt` is the `widest` of the effects that a survey is to know to `length.precision`.
        """
        self.rounds = [0, 0, 0]
        """The games of each arm, in each round."""
        self.games = 0
        self.failures: list[Failure] = []
        self.refused: dict[Arm, str] = {}
        """Arms whose rules cannot be put together or set up, and why."""
        self.is_out_of_time = False
        self._study, self._home, self._shelf, self._venue, self._given = study, home, shelf, venue, rounds
        self._seatings, self._deadline = swapping_seats(bot), length.deadline
        self._precision, self._doubt = length.precision, doubt
        self._games_left = length.games * len(study.arms(study.on_trial))
        self._direct = self._draw_up(study.arms(study.on_trial))

    def play(self, number: int, arms: Sequence[Arm], share: float) -> Round:
        if number == SURVEY and self._precision:
            return self._survey_until_known(arms, share, self._precision)
        return self._play(number, arms, share)

    def _survey_until_known(self, arms: Sequence[Arm], share: float, precision: float) -> Round:
        """Each look sizes the whole run, so the later rounds keep their shares."""
        most, games, played = self._games_left, FIRST_LOOK, dict[Arm, Readings]()
        while True:
            self._games_left = min(most, ceil(games * len(arms) / share))
            is_last = self._games_left == most or games >= MOST_IN_ROUND
            earlier, self.games = self.games, 0
            played |= self._play(SURVEY, arms, share)
            # A look has the games of those before it, unless it was cut short.
            self.games, self.failures = max(earlier, self.games), list(dict.fromkeys(self.failures))
            if is_last or self._venue.interrupted or (doubt := self._doubt(played)) <= precision:
                return played
            games = next_look(self.rounds[SURVEY], doubt, precision)

    def _play(self, number: int, arms: Sequence[Arm], share: float) -> Round:
        if self._venue.interrupted or self._is_late():
            return {}
        programme, places = self._draw_up(arms) if number == MIXES else self._direct
        arms = [arm for arm in arms if arm in places]
        games = self._given[number] if self._given else round(self._games_left * share / max(1, len(arms)))
        games = min(MOST_IN_ROUND, max(FEWEST_IN_ROUND, games))
        sittings, played = ceil(len(arms) / MOST_AT_ONCE), dict[Arm, Readings]()
        for place in range(sittings):
            some = arms[place * len(arms) // sittings : (place + 1) * len(arms) // sittings]
            sitting = _Sitting(programme, [places[arm] for arm in some], number, self)
            if self._deadline is not None and not place:
                games = self._pace(sitting, games, share * len(some) / len(arms))
            self._games_left -= games * len(some)
            self._venue.to_come = 0 if self._deadline else self._to_come(arms, some, games)
            # The first sitting has been timed, and only has its last seed to finish.
            ledger = self._venue.play(sitting.steward, sitting.seeds(games), until=self._deadline if place else None)
            self.games += ledger.games
            self.failures += ledger.failures
            played |= {arm: each for arm, each in zip(some, sitting.read(ledger), strict=True) if each.games}
            if self._venue.interrupted or (place + 1 < sittings and self._is_late()):
                break
        self.rounds[number] = games
        return played

    def schedule(self, programme: Programme, games: int) -> Schedule:
        return Schedule(programme.rota, self._seatings, programme.terms.seed, games)

    def _is_late(self) -> bool:
        self.is_out_of_time |= self._deadline is not None and time.monotonic() > self._deadline
        return self.is_out_of_time

    def _to_come(self, arms: Sequence[Arm], some: Sequence[Arm], games: int) -> int:
        in_round = games * (len(arms) - 1 - arms.index(some[-1]))
        return in_round if self._given else max(in_round, self._games_left)

    def _pace(self, sitting: "_Sitting", most: int, share: float) -> int:
        """A round's first sitting plays for its share of the time, and the others then play as many games."""
        assert self._deadline is not None
        self._venue.to_come = 0
        length = Length(most, minutes=max(1e-6, share * (self._deadline - time.monotonic()) / 60))
        return max(FEWEST_IN_ROUND, play_until(self._venue, sitting.steward, sitting.seeds, length, lambda _: 0).games)

    def _draw_up(self, arms: Sequence[Arm]) -> tuple[Programme, dict[Arm, int]]:
        """With the place in the plan of each arm that can be played. The first is the rules as they were named."""
        documents, missions = [army.document for army in self._home.steward.plan.armies], self._home.terms.missions
        sound = {self._study.home: self._study.plan(self._study.home)}
        for arm in arms:
            try:
                rules = find_rules(*self._study.plan(arm), documents, self._shelf)
                if missions:
                    choose_missions([self._home.steward.rulebooks[0], rules], missions)
            except HouseruleError as error:
                self.refused[arm] = str(error)
            else:
                sound[arm] = self._study.plan(arm)
        programme = draw_up(replace(self._home.terms, arms=tuple(sound.values())), self._shelf)
        # Checking every set-up of an arm would cost as much as several games. One that fails later is a failed game.
        for arm, fixture in zip(sound, self.schedule(programme, 1)[0], strict=True):
            try:
                programme.check([fixture])
            except HouseruleError as error:
                self.refused[arm] = str(error)
        return programme, {arm: place for place, arm in enumerate(sound) if arm not in self.refused}


class _Sitting:
    """Some of a programme's arms, as a plan of their own."""

    def __init__(self, programme: Programme, places: Sequence[int], number: int, sittings: Sittings) -> None:
        whole = programme.steward.plan
        arms, missions = tuple(whole.arms[each] for each in places), tuple(whole.missions[each] for each in places)
        self.steward = Steward(replace(whole, arms=arms, missions=missions), programme.steward)
        self._programme, self._places, self._number, self._sittings = programme, places, number, sittings

    def seeds(self, games: int) -> Seeds:
        """Each arm's games of a seed stand apart, so that an arm which crashes costs the others nothing."""
        return [
            [self._moved(fixture, arm) for fixture in fixtures if fixture.arm == place]
            for fixtures in self._sittings.schedule(self._programme, games)
            for arm, place in enumerate(self._places)
        ]

    def _moved(self, fixture: Fixture, arm: int) -> Fixture:
        return fixture._replace(arm=arm, seed=(fixture.seed + self._number * MOST_IN_ROUND) % SEEDS)

    def read(self, ledger: Ledger) -> list[Readings]:
        gauges, arms = gauges_of(self._programme._replace(steward=self.steward), ledger), []
        for arm in ledger.arms:
            games: dict[int, list[int]] = {}
            values: dict[str, list[Reading]] = {name: [] for name in gauges}
            for game in arm.games:
                seed, record = game.sample // len(self._places), game.record
                course = (record.margin, record.dice_rolled, record.models_moved, record.decisions, *record.dealt)
                games.setdefault(seed, []).append(hash((record.score(0), *course)))
                for name, gauge in gauges.items():
                    values[name] += (Reading(seed, value) for value in gauge.read(game))
            arms.append(Readings(games, {name: (gauges[name].scale, values[name]) for name in gauges}, set(arm.fired)))
        return arms

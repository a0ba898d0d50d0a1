"""A rule set as a PettingZoo environment. Only `houserule.zoo` imports this, since PettingZoo is an extra."""

from collections.abc import Mapping
from dataclasses import replace
from math import isfinite
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError, IllegalAnswer, unknown
from houserule.lab.narration import tell_game
from houserule.lab.plan import Fixture
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Pairing, Schedule, Seating
from houserule.policies.layout import BOUND, SIZE, Observation
from houserule.policies.observing import Observer
from houserule.policies.picks import ROWS, Menu, Picking, picks
from houserule.policies.player import refusal, row_of

PLAYERS = ("player_0", "player_1")
LEARNER = "learner_0"
RENDER_MODES = ("ansi", "human")


class Environment(AECEnv[str, Observation, Any]):
    def __init__(
        self,
        terms: Terms,
        opponent: str | None,
        seat: int | None,
        prospects: bool,
        bookkeeping: bool,
        attrition: float,
        render_mode: str | None,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise unknown("render_mode", str(render_mode), RENDER_MODES)
        if seat is not None and (seat not in (0, 1) or opponent is None):
            raise HouseruleError("this is 0 or 1, and needs an opponent for the other seat.", place="seat")
        if not isinstance(attrition, int | float) or not isfinite(attrition):
            raise HouseruleError(f"must be a number, not {attrition!r:.60}.", place="attrition")
        self.metadata = {"name": "houserule_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = list(PLAYERS) if opponent is None else [LEARNER]
        self.action_spaces = {agent: spaces.Discrete(ROWS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._opponent, self._seat = opponent, seat
        self._prospects, self._keeps_books, self._attrition = prospects, bookkeeping, attrition
        self._next_seed = _checked(terms.seed)
        # One rotation for all seeds, so that a seed means the same game in every environment with these terms.
        self._programme = draw_up(replace(terms, seed=0))
        bot = "standard" if opponent is None else opponent

        def seatings(pairing: Pairing, _: int) -> list[Seating]:
            return [(pairing, (bot, bot))]

        rota = self._programme.rota
        self._rotation = Schedule(rota, seatings, 0, Schedule(rota, seatings, 0, 1).cycle)
        self._playable: set[Fixture] = set()
        self._fixture(self._next_seed)

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """With no seed, the next of a series that the last one given began."""
        seed = self._next_seed if seed is None else _checked(seed)
        chance = Random(f"reset {seed}")
        self._next_seed, seat = chance.randrange(SEEDS), chance.randrange(2) if self._seat is None else self._seat
        fixture, steward = self._fixture(seed), self._programme.steward
        self._seats = {LEARNER: seat} if self._opponent else {agent: at for at, agent in enumerate(PLAYERS)}
        self._game = steward.new_game(fixture).begin()
        self._bots = {1 - seat: steward.player(fixture, 1 - seat)} if self._opponent else {}
        self._game.seat(list(self._bots.values()))
        self._observer = Observer(self._game, self._prospects)
        self._picking: Picking | None = None
        self._menu: Menu | None = None
        self._paid = 0.0
        self._events_told = self._lines_told = 0
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0]
        self._play_on(None)
        if self._menu:
            # PettingZoo has every agent begin at zero, so losses before the first step are paid with that step.
            self._paid, self.rewards = 0.0, dict.fromkeys(self.agents, 0.0)
            self._cumulative_rewards = dict(self.rewards)

    def step(self, action: Any) -> None:
        """An action that the mask forbids is an error, and changes nothing."""
        if not self._menu or not self._game.decision:
            self._was_dead_step(action)
            return
        if (row := row_of(action, self._menu)) is None:
            raise IllegalAnswer(f"{self.agent_selection} answered {refusal(action, self._menu, self._game.decision)}.")
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._play_on(row)

    def observe(self, agent: str) -> Observation:
        return self._observer.observe(self._seats[agent], self._menu if agent == self.agent_selection else None)

    def render(self) -> str | None:
        """The narration so far. In the mode "human", what is new is printed instead."""
        if self.render_mode == "human" and self._events_told == len(self._game.events):
            return None
        account = tell_game(self._game)
        lines = [line.indent + line.text for line in account.lines]
        if self.render_mode != "human":
            return "\n".join([account.heading, *lines])
        for line in [account.heading] * (not self._events_told) + lines[self._lines_told :]:
            print(line)
        self._events_told, self._lines_told = len(self._game.events), len(lines)
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _fixture(self, seed: int) -> Fixture:
        [fixture] = self._rotation[seed % len(self._rotation)]
        if fixture not in self._playable:
            self._programme.check([fixture])
            self._playable.add(fixture)
        return fixture._replace(seed=seed)

    def _play_on(self, row: int | None) -> None:
        """Up to an agent's next menu, or the end."""
        game, self._menu = self._game, None
        while not self._menu and (decision := game.decision):
            if bot := self._bots.get(decision.owner):
                game.answer(bot.decide(decision))
            elif decision.routine and not self._keeps_books:
                game.answer(decision.default)
            else:
                self._picking = self._picking or picks(decision)
                try:
                    self._menu = next(self._picking) if row is None else self._picking.send(row)
                except StopIteration as end:
                    self._picking = row = None
                    game.answer(end.value)
        self._settle()
        if self.render_mode == "human":
            self.render()

    def _settle(self) -> None:
        decision, winner = self._game.decision, self._game.state.winner
        won = 0.0 if decision or winner is None else 1.0 - 2 * winner
        earned = won + (self._attrition and self._attrition * (self._observer.left(0) - self._observer.left(1)))
        due, self._paid = earned - self._paid, earned
        self.rewards = {agent: due * (1 - 2 * seat) + 0.0 for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, decision is None)
        self.infos = {agent: {} for agent in self.agents}
        for agent, seat in self._seats.items():
            if decision is None:
                self.infos[agent] = {"score": (1 + won * (1 - 2 * seat)) / 2}
            elif self._menu and seat == decision.owner:
                self.agent_selection, self.infos[agent] = agent, self._observer.info(self._menu)


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(-BOUND, BOUND, (SIZE,), np.float32), action_mask=spaces.Box(0, 1, (ROWS,), np.int8)
    )


def _checked(seed: Any) -> int:
    if not hasattr(seed, "__index__") or not 0 <= index(seed) < SEEDS:
        raise HouseruleError(f"must be a whole number from 0 to {SEEDS - 1}.", place="seed")
    return index(seed)

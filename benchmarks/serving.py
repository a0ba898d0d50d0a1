"""How quickly the server answers, with many games being played through it and a playtest running."""

import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx2

from benchmarks.batches import verdict
from houserule.patches import rule_set_names

MOST_SECONDS = 0.1
THOUGHT = ("advance", "leave", "odds")
"""Requests in which a bot thinks or odds are worked out. They are made, and are not held to the limit."""


@contextmanager
def served(folder: str | Path) -> Iterator[httpx2.Client]:
    """The host's client of `houserule serve`, which is killed at the end."""
    command = [sys.executable, "-m", "houserule", "serve", "--no-open", "--port", "0", "--out", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, key = re.search(r"(http://127\.0\.0\.1:\d+)(/\S+)", server.stdout.readline()).groups()
            with httpx2.Client(base_url=address, timeout=120, trust_env=False) as client:
                client.get(key)
                yield client
        finally:
            server.kill()


class Player:
    """Plays a game against a bot, with pauses as short as a quick player's."""

    def __init__(self, host: httpx2.Client, rules: str, number: int, times: dict[str, list[float]]) -> None:
        self.host, self.times, self.random = host, times, Random(number)
        armies = [army["name"] for army in host.get("/api/choices", params={"rules": rules}).json()["armies"]]
        links = host.post("/api/matches", json={"rules": rules, "armies": self.random.sample(armies, 2)}).json()
        self.base = f"/api/seat/{links['links'][0]['token']}"
        self.view = host.get(self.base).json()
        # Games are spread over their first turns, so that their records are not all short.
        while not self.view["over"] and self.view["turn"] < number % 4:
            self.act(*("advance", {"hurry": True}) if self.view["waiting"] == "bot" else ("leave", {"span": "turn"}))
        self.act("come-back", {})

    def ask(self, what: str, method: str, **content: Any) -> Any:
        began = time.perf_counter()
        response = self.host.request(method, f"{self.base}/{what}", **content)
        self.times[what].append(time.perf_counter() - began)
        return response.raise_for_status().json()

    def act(self, what: str, more: dict[str, Any]) -> None:
        seen = {name: self.view[name] for name in ("step", "events", "undos")}
        self.view = self.ask(what, "POST", json=seen | {"ground": self.view["scene"]["ground"]["key"]} | more)

    def play(self, until: float) -> None:
        while time.monotonic() < until and not self.view["over"]:
            time.sleep(self.random.uniform(0.5, 2.5))
            if self.view["waiting"] == "bot":
                self.act("advance", {})
            elif self.view["may_undo"] and self.random.random() < 0.1:
                self.act("undo", {})
            else:
                self.answer(self.view["question"])

    def answer(self, question: dict[str, Any]) -> None:
        step, scene = self.view["step"], self.view["scene"]
        answer = self.random.randrange(len(question["options"])) if question["shape"] == "choose" else None
        if answer is not None and question["options"][answer]["attacks"] and self.random.random() < 0.3:
            self.ask("odds", "GET", params={"step": step, "option": answer})
        for _ in range(3 if "mover" in question else 0):
            to = [self.random.uniform(0, scene["width"]), self.random.uniform(0, scene["depth"])]
            tried = self.ask("try", "POST", json={"step": step, "to": to})
            answer = tried["paths"] if not tried["objection"] else answer
        self.act("answer", {"answer": question["default"] if answer is None else answer})


def describe(what: str, seconds: list[float]) -> str:
    ordered = sorted(1000 * each for each in seconds)
    median, high = (ordered[int(share * len(ordered))] for share in (0.5, 0.99))
    return (
        f"  {what:8} {len(ordered):6,} times: median {median:.0f} ms, 99% within {high:.0f}, slowest {ordered[-1]:.0f}"
    )


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=90)
    given = parser.parse_args()
    times: dict[str, list[float]] = defaultdict(list)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, served(folder) as host:
        names = islice(cycle(rule_set_names()), given.games)
        players = [Player(host, name, number, times) for number, name in enumerate(names)]
        number = host.post("/api/runs", json={"kind": "playtest", "rules": "biomorph", "games": 100_000}).json()["id"]
        times.clear()
        until = time.monotonic() + given.seconds
        with ThreadPoolExecutor(len(players)) as pool:
            list(pool.map(lambda player: player.play(until), players))
        [run] = host.get("/api/runs").json()
        host.post(f"/api/runs/{number}/stop")
        while host.get("/api/runs").json()[0]["state"] == "stopping":
            time.sleep(0.2)
    actions = [each for what, seconds in times.items() if what not in THOUGHT for each in seconds]
    slow = sum(each >= MOST_SECONDS for each in actions)
    passed = run["state"] == "running" and run["done"] > 0 and not slow
    print(f"{len(players)} games for {given.seconds:g} s, while a playtest played {run['done']:,}")
    print(*(describe(what, seconds) for what, seconds in sorted(times.items())), describe("actions", actions), sep="\n")
    print(f"  {slow} of {len(actions):,} actions took {1000 * MOST_SECONDS:g} ms or more: {verdict(passed)}")
    return passed


if __name__ == "__main__":
    sys.exit(not main())

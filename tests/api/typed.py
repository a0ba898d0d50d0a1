"""A user's script, which `make lint` checks under strict mypy. Each ignore marks a mistake that mypy must find."""

from pathlib import Path
from typing import assert_type

from pandas import DataFrame

import houserule
from houserule import Estimate, Playtest, zoo
from houserule.kit import Modifier, Roll, Rule, rule
from houserule.kit.fifth import Battle, Strike, statuses
from houserule.types import Comparison, RunOptions


@rule("steady-aim")
class SteadyAim(Rule):
    """A unit that has not moved shoots at +1 to hit."""

    bonus: Modifier = 1

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual if statuses.MOVED in strike.attacker.statuses else usual.plus(self.bonus)


def changes(result: Playtest) -> list[Comparison]:
    return [result.metrics[name] for name in result.changed]


def experiment(patch: Path) -> None:
    options: RunOptions = {"armies": ["elite", Path("mine.toml")], "settings": {"steady-aim.bonus": 2}}
    result = houserule.playtest(patch, games=100, **options)
    assert_type(changes(result)[0].difference, Estimate | None)
    assert_type(result.games_frame(), DataFrame)
    assert_type(houserule.duel(patch, "standard", "naive", seed=1).to_frame(), DataFrame)
    assert_type(houserule.sweep(patch, {"steady-aim.bonus": [1, 2]}), houserule.Sweep)
    assert_type(houserule.sheet(patch), houserule.Sheet)
    assert_type(houserule.sheet(patch, against="fifth"), houserule.PatchNotes)
    assert_type(houserule.replay("results.sqlite", game=1).as_stored, bool)
    assert_type(houserule.play(patch).winner, int | None)
    zoo.env(patch, opponent="random").reset()


def mistakes() -> None:
    houserule.playtset("fifth")  # type: ignore[attr-defined]
    houserule.playtest("fifth", army="elite")  # type: ignore[call-arg]
    houserule.playtest("fifth", seed="one")  # type: ignore[arg-type]

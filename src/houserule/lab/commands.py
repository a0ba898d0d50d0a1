"""The command lines that repeat a run or a game."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence

from houserule.lab.plan import ArmPlan, Fixture, Plan
from houserule.lab.programme import Terms

USUAL_BOT = "standard"


def play_command(plan: Plan, fixture: Fixture) -> str:
    bots, written = dict.fromkeys(fixture.bots), plan.written(fixture)
    return command_line(
        "play",
        *plan.arms[fixture.arm].words,
        *_repeated("--army", [plan.armies[army].typed for army in fixture.armies]),
        *_repeated("--table", [] if fixture.table is None else [plan.tables[fixture.table].typed]),
        *_repeated("--mission", [] if fixture.mission is None else [written.typed if written else fixture.mission]),
        *_repeated("--bot", [] if list(bots) == [USUAL_BOT] else bots),
        "--seed",
        str(fixture.seed),
    )


def playtest_command(terms: Terms, against: str | None, bots: Sequence[str], games: int) -> str:
    return command_line(
        "playtest",
        *terms.arms[0].words,
        *_repeated("--against", [against] if against else []),
        *_repeated("--bot", [] if list(bots) == [USUAL_BOT] else bots),
        *_run_words(terms, games),
    )


def with_testers(command: str, paths: Sequence[str]) -> str:
    return command + command_line(*_repeated("--testers", paths)).removeprefix(command_line())


def duel_command(terms: Terms, bots: tuple[str, str], games: int) -> str:
    rules, *switches = terms.arms[0].words
    return command_line("duel", rules, *bots, *switches, *_run_words(terms, games))


def tune_command(terms: Terms, bot: str, games: int, check_games: int) -> str:
    words = *terms.arms[0].words, *_bot_words(bot), *_run_words(terms, games)
    return command_line("tune", *words, "--check-games", str(check_games))


def sweep_command(
    terms: Terms, vary: Sequence[str], metrics: Sequence[str], goal: str | None, bot: str, games: int
) -> str:
    return command_line(
        "sweep",
        *terms.arms[0].words,
        *_repeated("--vary", vary),
        *_repeated("--metric", metrics),
        *_repeated("--goal", [goal] if goal else []),
        *_bot_words(bot),
        *_run_words(terms, games),
    )


def exploit_command(
    terms: Terms, against: str | None, bots: Sequence[str], only: str | None, games: int, precision: float | None
) -> str:
    given = {"--against": against, "--only": only, "--precision": precision}
    options = [word for option, value in given.items() if value for word in (option, str(value))]
    return command_line("exploit", *terms.arms[0].words, *options, *_repeated("--bot", bots), *_run_words(terms, games))


def ablate_command(
    terms: Terms,
    against: str | None,
    only: Sequence[str],
    metric: str | None,
    bot: str,
    rulings: bool,
    size: Sequence[str],
) -> str:
    return command_line(
        "ablate",
        *terms.arms[0].words,
        *["--rulings"] * rulings,
        *_repeated("--against", [against] if against else []),
        *_repeated("--only", only),
        *_repeated("--metric", [metric] if metric else []),
        *_bot_words(bot),
        *_set_up_words(terms),
        *size,
        *("--seed", str(terms.seed)),
    )


def balance_command(terms: Terms, arm: ArmPlan, bot: str, more: Sequence[str]) -> str:
    return command_line("balance", *arm.words, *_set_up_words(terms), *_bot_words(bot), *more)


def _bot_words(bot: str) -> list[str]:
    return [] if bot == USUAL_BOT else ["--bot", bot]


def _run_words(terms: Terms, games: int) -> list[str]:
    return [*_set_up_words(terms), "--games", str(games), "--seed", str(terms.seed)]


def _set_up_words(terms: Terms) -> list[str]:
    return [
        *_repeated("--army", terms.armies),
        *_repeated("--table", terms.tables),
        *_repeated("--mission", terms.missions),
    ]


def _repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def command_line(*words: str) -> str:
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, ["houserule", *words]))


def _for_windows(word: str) -> str:
    """`subprocess.list2cmdline` quotes only spaces, and a shell would act on the `&` of `R&D` or the `>` of a goal."""
    if re.fullmatch(r"[\w+=:./\\%-]+", word):
        return word
    # Backslashes count double before a quote. Of the two ways to write a quote, only doubling keeps cmd.exe in step.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'

"""Private. Players, by name. What follows a colon is the bot's argument, as in `standard:risks=0.3`."""

import re
from collections.abc import Callable, Collection
from functools import partial

from houserule.bots.players import NaiveBot, RandomBot, StandardBot
from houserule.bots.strong import StrongBot, read_effort
from houserule.bots.tactics import ATTACK, TacticalBot, has_tactics, read_tactics
from houserule.bots.weights import STYLES, Weights, read_weights
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.game import Player

Maker = Callable[[int, str], Player]
"""Makes a bot from a seed of its own and its argument, which is empty if there is none."""


def _styled(usual: Weights, _: int, argument: str) -> Player:
    if argument and has_tactics(argument):
        return TacticalBot(read_tactics(argument, usual))
    return StandardBot(read_weights(argument, usual))


def _plain(make: Callable[[int], Player], seed: int, argument: str) -> Player:
    if argument:
        raise HouseruleError(f"this bot takes nothing after its name, and was given {argument[:60]!r}.", place="--bot")
    return make(seed)


BOTS: dict[str, Maker] = {
    **{style: partial(_styled, weights) for style, weights in STYLES.items()},
    "strong": lambda _, argument: StrongBot(read_effort(argument)),
    "naive": partial(_plain, lambda _: NaiveBot()),
    "random": partial(_plain, RandomBot),
}


POLICY_FILE = re.compile(r"(?P<file>.+\.py)(?:\s*:\s*(?P<name>\w+))?", re.IGNORECASE)


def is_policy(name: str) -> bool:
    """Whether it stands for a user's Python, as typed or as stored. Nothing in this room runs that."""
    typed = re.sub(r"@[0-9a-f]+$", "", name.strip())
    return bool(POLICY_FILE.fullmatch(typed)) or (typed.startswith("<") and typed.endswith(">"))


def split_name(name: str) -> tuple[str, str]:
    """A bot's kind and its argument. A file of weights alone stands for `standard` with them."""
    kind, _, argument = (part.strip() for part in name.partition(":"))
    if kind.casefold() in BOTS:
        return kind.casefold(), argument
    if is_policy(name):
        raise HouseruleError(f"{name[:100]!r} is Python, which plays only when given to `play`, `duel` or `playtest`.")
    if not name.casefold().endswith(".toml") or (argument and len(kind) > 1):  # One letter is a Windows drive.
        raise unknown("bot", kind, BOTS)
    return "standard", name


def new_bot(name: str, seed: int, seat: int) -> Player:
    """A bot for one seat of the game with this seed."""
    kind, argument = split_name(name)
    return BOTS[kind](2 * seed + seat, argument)


def spelt_out(name: str) -> str:
    """A name for the same bot that needs no file. Raises HouseruleError if there is no such bot."""
    if is_policy(name):
        return name
    kind, argument = split_name(name)
    if kind in STYLES and has_tactics(argument):
        return "standard:" + ",".join(stage.typed for stage in read_tactics(argument, STYLES[kind]))
    if argument and kind in STYLES:
        return f"standard:{read_weights(argument, STYLES[kind]).typed}"
    new_bot(name, 0, 0)
    return f"{kind}:{argument}" if argument else kind


def check_habits(name: str, options: Collection[str]) -> None:
    """Raises HouseruleError if the bot always or never takes a kind of option that is not among these."""
    bot = new_bot(name, 0, 0)
    for stage in bot.stages if isinstance(bot, TacticalBot) else ():
        for kind in sorted({*stage.never, *stage.always} - {ATTACK, *options}):
            raise unknown("option", kind, [ATTACK, *options], place="--bot")

"""Setting up a game from what was chosen on the page."""

from secrets import randbits
from typing import Any

from pydantic import BaseModel, ConfigDict

from houserule.bots import BOTS
from houserule.club.library import Library
from houserule.engine.dice import Dice
from houserule.engine.errors import unknown
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.lab.missions import choose_missions
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.patches import find_rules, read_army


class Challenge(BaseModel):
    """All are the library's names. A table or a mission that is not given is picked by lot."""

    model_config = ConfigDict(extra="forbid")

    rules: str
    armies: tuple[str, str]
    table: str | None = None
    mission: str | None = None


def choices(library: Library, name: str) -> dict[str, Any]:
    """What a game under these rules can be played with."""
    rules = find_rules(library.typed(name))
    armies = []
    for army, typed in library.armies(rules).items():
        read = read_army(rules, typed)
        armies.append({"name": army, "title": read.name, "points": read.points, "units": len(read.units)})
    return {
        "title": rules.title,
        "armies": armies,
        "tables": list(rules.system.tables(rules)),
        "missions": missions_of(rules),
        "bots": list(BOTS),
    }


def missions_of(rules: Rulebook) -> list[str]:
    return list(choose_missions([rules], ())[0])


def listed(what: str, name: str | None, known: list[str]) -> tuple[str, ...]:
    """The name alone, or nothing if there is none. Any other word might be read as a path, and is refused."""
    if name is not None and name not in known:
        raise unknown(what, name, known)
    return () if name is None else (name,)


def new_game(library: Library, challenge: Challenge, dice: Dice | None = None) -> Game[Any, Any]:
    """It has begun, with a seed that nobody knows."""
    typed, seed = library.typed(challenge.rules), randbits(64)
    rules = find_rules(typed)
    terms = Terms(
        (ArmPlan(typed),),
        tuple(library.army(rules, name) for name in challenge.armies),
        listed("table", challenge.table, list(rules.system.tables(rules))),
        listed("mission", challenge.mission, missions_of(rules)),
        seed,
    )
    programme = draw_up(terms)
    [[first]] = Schedule(programme.rota, lambda pairing, _: [(pairing, ("standard", "standard"))], seed, 1)
    fixture = first._replace(seed=seed)
    programme.check([fixture])
    return Game[Any, Any](programme.referee.rulebooks[0], programme.referee.setup(fixture), dice).begin()

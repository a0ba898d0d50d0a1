"""Setting up a game from what was chosen on the page."""

from secrets import randbits
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from houserule.bots import BOTS
from houserule.club.library import Library
from houserule.club.match import Match, Seat
from houserule.club.matches import Matches
from houserule.engine.dice import Dice
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.events import Decided
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.lab.missions import choose_missions
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.patches import Shelf, find_rules, read_army, rule_set_names


class Challenge(BaseModel):
    """All are the library's names. A table or a mission that is not given is picked by lot."""

    model_config = ConfigDict(extra="forbid")

    rules: str
    armies: tuple[str, str]
    table: str | None = None
    mission: str | None = None


class Company(BaseModel):
    """Who plays."""

    model_config = ConfigDict(extra="forbid")

    opponent: Literal["bot", "hot-seat", "friend"] = "bot"
    bot: str = "standard"
    side: Literal[0, 1] = 0
    """The host's. Where a mission has an attacker, that is side 0."""


def offers(library: Library) -> list[dict[str, Any]]:
    """Each rule set and patch, with whole games before their patches. One that cannot be read has a `fault`."""
    installed = rule_set_names()
    found = [_offer(name, typed) | {"own": name not in installed} for name, typed in library.rule_sets().items()]
    return sorted(found, key=lambda each: (each["own"], each["lineage"]))


def _offer(name: str, typed: str) -> dict[str, Any]:
    try:
        named = Shelf().rule_sets(typed)
    except HouseruleError as error:
        return {"name": name, "title": name, "blurb": "", "lineage": [], "fault": error.cause}
    last, lineage = named[-1], dict.fromkeys(each for one in named for each in one.lineage)
    bases = " with ".join(each.title for each in (*last.beside, last.base) if each)
    return {
        "name": name,
        "title": last.title,
        "blurb": last.blurb or (f"A patch of {bases}." if bases else "A game of your own."),
        "lineage": [each.name for each in lineage],
        "referee": any(each.referee for each in lineage),
        "referees_ground": any(each.referees_ground for each in lineage),
    }


def choices(library: Library, name: str) -> dict[str, Any]:
    """What a game under these rules can be played with."""
    rules = find_rules(library.typed(name))
    armies = []
    for army, typed in library.armies(rules).items():
        try:
            read = read_army(rules, typed)
        except HouseruleError:
            continue  # A list that was dropped in for other rules need not fit these.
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
    return Game[Any, Any](programme.steward.rulebooks[0], programme.steward.setup(fixture), dice).begin()


def sit_down(matches: Matches, game: Game[Any, Any], company: Company) -> dict[str, Any]:
    """Keeps the game as a new match, and gives its id and its links. The first link is the host's."""
    listed("bot", company.bot, list(BOTS))
    own, other = company.side, 1 - company.side
    # In a game that is taken over, the choices so far were not these people's.
    made = [event.side for event in game.events if isinstance(event, Decided)]
    seats = [Seat(left=made.count(side)) for side in (0, 1)]
    seats[other].bot = company.bot if company.opponent == "bot" else None
    holders: dict[str, list[tuple[int, ...]]] = {"bot": [(own,)], "hot-seat": [(0, 1)], "friend": [(own,), (other,)]}
    links = matches.add(Match(game, seats), holders[company.opponent])
    return {"id": links[0].match, "links": [{"token": link.token, "sides": link.sides} for link in links]}

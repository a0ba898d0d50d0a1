"""The host's first page: rule sets and armies to choose from, new games, and those that are kept."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from houserule.bots import BOTS
from houserule.club.fixtures import Challenge, choices, listed, new_game
from houserule.club.match import Match, Seat
from houserule.engine.saves import saved_text
from houserule.patches import find_rules
from houserule.web.replies import TheClub, Upload, download, page, reply

router = APIRouter()


class NewMatch(Challenge):
    opponent: Literal["bot", "hot-seat", "friend"] = "bot"
    bot: str = "standard"
    side: Literal[0, 1] = 0
    """The host's. Where a mission has an attacker, that is side 0."""


@router.get("/")
def front_page() -> Response:
    return page("lobby")


@router.get("/api/library")
def library(club: TheClub, request: Request) -> Response:
    return reply({"rules": list(club.library.rule_sets()), "addresses": request.app.state.addresses})


@router.get("/api/choices")
def choices_under(club: TheClub, rules: str) -> Response:
    return reply(choices(club.library, rules))


@router.post("/api/uploads/patch")
def add_patch(club: TheClub, name: str, content: Upload) -> Response:
    return reply({"name": club.library.add_patch(name, content)})


@router.post("/api/uploads/army")
def add_army(club: TheClub, rules: str, name: str, content: Upload) -> Response:
    return reply({"name": club.library.add_army(find_rules(club.library.typed(rules)), name, content)})


@router.get("/api/matches")
def matches(club: TheClub) -> Response:
    return reply(club.matches.listed())


@router.post("/api/matches")
def new_match(club: TheClub, asked: NewMatch) -> Response:
    """The first link is the host's."""
    listed("bot", asked.bot, list(BOTS))
    seats = [Seat(), Seat()]
    seats[1 - asked.side].bot = asked.bot if asked.opponent == "bot" else None
    holders: dict[str, list[tuple[int, ...]]] = {
        "bot": [(asked.side,)],
        "hot-seat": [(0, 1)],
        "friend": [(asked.side,), (1 - asked.side,)],
    }
    links = club.matches.add(Match(new_game(club.library, asked), seats), holders[asked.opponent])
    return reply({"id": links[0].match, "links": [{"token": link.token, "sides": link.sides} for link in links]})


@router.delete("/api/matches/{name}")
def remove_match(club: TheClub, name: str) -> Response:
    club.matches.remove(name)
    return reply({})


@router.get("/api/matches/{name}/save")
def save_match(club: TheClub, name: str) -> Response:
    with club.matches.using(name) as match:
        return download(f"{match.game.rules.name} {name[:6]}.json", saved_text(match.game))

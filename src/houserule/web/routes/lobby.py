"""The host's first page: rule sets and armies to choose from, new games, and those that are kept."""

from fastapi import APIRouter, Request, Response

from houserule.bots import BOTS
from houserule.club.fixtures import Challenge, Company, choices, new_game, offers, sit_down
from houserule.patches import find_rules
from houserule.web.replies import TheClub, Upload, download, page, reply

router = APIRouter()


class NewMatch(Challenge, Company):
    """What is played, and by whom."""


@router.get("/")
def front_page() -> Response:
    return page("lobby")


@router.get("/api/library")
def library(club: TheClub, request: Request) -> Response:
    return reply(
        {"rules": list(club.library.rule_sets()), "addresses": request.app.state.addresses, "bots": list(BOTS)}
    )


@router.get("/api/offers")
def rules_on_offer(club: TheClub) -> Response:
    return reply(offers(club.library))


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
    return reply(sit_down(club.matches, new_game(club.library, asked), asked))


@router.delete("/api/matches/{name}")
def remove_match(club: TheClub, name: str) -> Response:
    club.matches.remove(name)
    return reply({})


@router.get("/api/matches/{name}/save")
def save_match(club: TheClub, name: str) -> Response:
    with club.matches.using(name) as match:
        return download(f"{match.game.rules.name} {name[:6]}.json", match.hand_out())

"""The designer's page of people's games: those reviewed here, and those that testers have sent."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from houserule.lab.testers.games import ReviewedGame
from houserule.lab.testers.results import Group
from houserule.lab.testers.summary import by_rule_set
from houserule.web.replies import TheClub, Upload, page, reply
from houserule.web.routes.reviews import file_of, posts_of

router = APIRouter()


@router.get("/testers")
def testers_page() -> Response:
    return page("testers")


@router.get("/api/testers")
def listed(club: TheClub) -> Response:
    games, unread = club.testers.gathered()
    rule_sets = [
        {
            "title": each.title,
            "games": each.games,
            "groups": list(map(_group, each.groups)),
            "topics": [topic._asdict() | {"notes": [note._asdict() for note in topic.notes]} for topic in each.topics],
        }
        for each in by_rule_set(games)
    ]
    return reply({"rule_sets": rule_sets, "unread": [error.without_folder() for error in unread]})


def _group(group: Group) -> dict[str, Any]:
    return {
        "setting": group.setting,
        "count": group.count,
        "other_version": group.other_version,
        "figures": [{"label": each.label, "text": each.text, "games": each.games} for each in group.figures],
        "games": list(map(_game, group.games)),
    }


def _game(game: ReviewedGame) -> dict[str, Any]:
    return {
        "id": game.id,
        "played": game.played.isoformat(),
        "sides": [side.name for side in game.sides],
        "result": game.result,
        "timing": game.timing,
        "mostly_left": game.is_mostly_left,
        "ratings": [{"author": game.author(each), "rating": each.rating} for each in game.reviews if each.rating],
    }


@router.post("/api/uploads/tester")
def add_game(club: TheClub, name: Annotated[str, Query(max_length=300)], content: Upload) -> Response:
    return reply({"was": club.testers.add(name, content)})


@router.get("/api/testers/{name}/posts")
def posts(club: TheClub, name: str) -> Response:
    return reply(posts_of(club.testers.game(name)))


@router.get("/api/testers/{name}/file")
def file(club: TheClub, name: str) -> Response:
    return file_of(club.testers.game(name))


@router.delete("/api/testers/{name}")
def remove_game(club: TheClub, name: str) -> Response:
    club.testers.remove(name)
    return reply({})

"""A finished game's reviews, its battle report and its file, for whoever holds a link to it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import ConfigDict

from houserule.club.library import plain_name
from houserule.club.testers import Finished
from houserule.lab.minutes import MODEL
from houserule.lab.testers import games
from houserule.lab.testers.files import file_text
from houserule.lab.testers.games import Opinion, ReviewedGame
from houserule.report.forum import battle_report
from houserule.web.replies import TheClub, download, reply

router = APIRouter()

_LIMITS = {
    "name": games.LONGEST_SIGNATURE,
    "note": games.LONGEST_NOTE,
    "rule_note": games.LONGEST_RULE_NOTE,
    "rule_notes": games.MOST_RULE_NOTES,
    "minutes": games.MOST_MINUTES,
}


class Form(Opinion):
    model_config = ConfigDict(extra="forbid")


def _finished(club: TheClub, door: Literal["seat", "referee"], token: str) -> Finished:
    return club.testers.at_seat(token) if door == "seat" else club.testers.at_table(token)


TheGame = Annotated[Finished, Depends(_finished)]


def posts_of(game: ReviewedGame) -> dict[str, str]:
    return {"name": _file_name(game), **{markup: battle_report(game, markup) for markup in ("markdown", "bbcode")}}


def file_of(game: ReviewedGame) -> Response:
    return download(f"{_file_name(game)}.json", file_text(game))


def _file_name(game: ReviewedGame) -> str:
    """Without its ending."""
    return plain_name(f"{game.rules.name[:50]} {game.played:%Y-%m-%d} {game.id[:6]}.json").removesuffix(".json")


@router.get("/api/{door}/{token}/review")
def review(finished: TheGame) -> Response:
    game = finished.game
    return reply(
        {
            "place": game.place,
            "sides": [side.name for side in game.sides],
            "yours": finished.sides,
            "shared": len(game.people) > 1,
            "rules": [rule.model_dump(exclude={"digest"}) for rule in game.rules.rules],
            "reviews": [each.model_dump() for each in game.reviews if each.side in finished.sides],
            "clock": min(games.MOST_MINUTES, max(1, round(finished.seconds / 60))),
            "estimate": game.estimate,
            "estimate_model": MODEL,
            "limits": _LIMITS,
            "posts": posts_of(game),
        }
    )


@router.post("/api/{door}/{token}/review")
def write_review(club: TheClub, finished: TheGame, form: Form) -> Response:
    return review(club.testers.review(finished, Opinion(**dict(form))))


@router.get("/api/{door}/{token}/review/file")
def review_file(finished: TheGame) -> Response:
    return file_of(finished.game)

"""What the holder of a seat's link can see and do. Each action names the step that it was chosen at."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from houserule.club.chances import chances_of
from houserule.club.errors import Missing
from houserule.club.house import Club
from houserule.club.match import Match, Span
from houserule.club.questions import outlook_of, titles_of, try_move
from houserule.club.views import programme_of, view_of
from houserule.engine.decisions import MOST_POSES
from houserule.web.replies import TheClub, page, reply

router = APIRouter()

Inches = Annotated[float, Field(ge=-1000, le=1000)]


class Seen(BaseModel):
    """What the page has already, which is left out of the answer."""

    model_config = ConfigDict(extra="forbid")

    events: int = Field(0, ge=0)
    undos: int = 0
    ground: str = ""


class Action(Seen):
    step: int


class Answer(Action):
    answer: Any


class Leave(Action):
    span: Span


class Pick(Action):
    unit: int


class Advance(Action):
    hurry: bool = False


class Asks(Action):
    asks: dict[Annotated[str, Field(max_length=200)], bool] = Field(max_length=200)


class Drag(BaseModel):
    step: int
    option: int | None = None
    to: tuple[Inches, Inches] | None = None
    facing: int | None = Field(None, ge=0, lt=360)
    piece: int | None = None
    paths: list[Annotated[list[tuple[Inches, Inches, Inches, int]], Field(max_length=MOST_POSES)]] | None = None


@router.get("/seat/{token}")
def table_page(club: TheClub, token: str) -> Response:
    return page("table")


@router.get("/api/seat/{token}/programme")
def programme(club: TheClub, token: str, request: Request) -> Response:
    link = club.matches.link(token)
    with club.matches.using(link.match) as match:
        topics = titles_of(match.guide)
        return reply(programme_of(match.game) | {"topics": topics, "host": request.state.is_host, "id": link.match})


@router.get("/api/seat/{token}/step")
def step(club: TheClub, token: str) -> Response:
    """Cheap enough to ask every second."""
    return reply(club.matches.step(club.matches.link(token).match))


@router.get("/api/seat/{token}")
def view(club: TheClub, token: str, seen: Annotated[Seen, Query()]) -> Response:
    return act(club, token, seen, lambda match, sides: None)


def act(club: Club, token: str, asked: Seen, deed: Callable[[Match, tuple[int, ...]], None]) -> Response:
    """Does the deed at the step that was named, and gives the view after it."""
    link = club.matches.link(token)
    with club.matches.using(link.match, asked.step if isinstance(asked, Action) else None) as match:
        deed(match, link.sides)
        return reply(view_of(match, link.sides, events=asked.events, undos=asked.undos, ground=asked.ground))


@router.post("/api/seat/{token}/answer")
def answer(club: TheClub, token: str, asked: Answer) -> Response:
    return act(club, token, asked, lambda match, sides: match.answer(sides, asked.answer))


@router.post("/api/seat/{token}/leave")
def leave_to_bot(club: TheClub, token: str, asked: Leave) -> Response:
    return act(club, token, asked, lambda match, sides: match.leave_to_bot(sides, asked.span))


@router.post("/api/seat/{token}/come-back")
def come_back(club: TheClub, token: str, asked: Action) -> Response:
    return act(club, token, asked, Match.come_back)


@router.post("/api/seat/{token}/asks")
def set_asks(club: TheClub, token: str, asked: Asks) -> Response:
    return act(club, token, asked, lambda match, sides: match.set_asks(sides, asked.asks))


@router.post("/api/seat/{token}/pick")
def pick_unit(club: TheClub, token: str, asked: Pick) -> Response:
    return act(club, token, asked, lambda match, sides: match.pick_unit(sides, asked.unit))


@router.post("/api/seat/{token}/undo")
def undo(club: TheClub, token: str, asked: Action) -> Response:
    return act(club, token, asked, Match.undo)


@router.post("/api/seat/{token}/advance")
def advance(club: TheClub, token: str, asked: Advance) -> Response:
    return act(club, token, asked, lambda match, _: match.advance(asked.hurry))


@router.post("/api/seat/{token}/try")
def try_out(club: TheClub, token: str, drag: Drag) -> Response:
    link = club.matches.link(token)
    with club.matches.using(link.match, drag.step) as match:
        return reply(try_move(match.guide, match.decision_for(link.sides), **drag.model_dump(exclude={"step"})))


@router.get("/api/seat/{token}/odds")
def odds(club: TheClub, token: str, step: int, option: int) -> Response:
    """Worked out on a copy, so that the player's next move need not wait."""
    link = club.matches.link(token)
    with club.matches.using(link.match, step) as match:
        match.decision_for(link.sides)
        game = match.game.copy()
    return reply(chances_of(game, option, pause=club.matches.give_way))


@router.get("/api/seat/{token}/outlook")
def outlook(club: TheClub, token: str, unit: int) -> Response:
    with club.matches.using(club.matches.link(token).match) as match:
        if not 0 <= unit < len(match.game.setup.unit_sides):
            raise Missing("there is no such unit.")
        return reply(outlook_of(match.guide.outlook(unit)))

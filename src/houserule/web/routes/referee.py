"""The referee: the host's list of games at real tables, and what the holder of one's link can see and do."""

from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from houserule.club.bout_views import bout_view
from houserule.club.errors import Missing
from houserule.club.fixtures import Challenge
from houserule.engine.screens import Action
from houserule.web.replies import STATIC, TheClub, page, reply

router = APIRouter()

MOST_DICE = 2000
Word = Annotated[str, Field(max_length=300)]


class NewBout(Challenge):
    rolls: bool = False


class AtStep(BaseModel):
    model_config = ConfigDict(extra="forbid")

    step: int


class Deed(AtStep):
    name: Word
    about: list[StrictInt | Word] = Field([], max_length=10)
    values: dict[Word, StrictBool | StrictInt | Word] = Field({}, max_length=200)


class Handful(AtStep):
    faces: list[StrictInt] | None = Field(None, max_length=MOST_DICE)
    """None has them rolled."""


class Rolling(AtStep):
    rolls: bool


class Verdict(AtStep):
    winner: Literal[0, 1] | None


@router.get("/referee")
def host_page() -> Response:
    return page("referee")


@router.get("/api/bouts")
def bouts(club: TheClub) -> Response:
    return reply(club.bouts.listed())


@router.post("/api/bouts")
def new_bout(club: TheClub, asked: NewBout) -> Response:
    return reply({"token": club.bouts.add(asked, asked.rolls)})


@router.delete("/api/bouts/{name}")
def remove_bout(club: TheClub, name: str) -> Response:
    club.bouts.remove(name)
    return reply({})


@router.get("/api/bouts/{token}/code.svg")
def code(club: TheClub, token: str, request: Request, address: Annotated[int, Query(ge=0)] = 0) -> Response:
    """A QR code of the link, on one of the addresses that other devices can reach."""
    club.bouts.step(token)
    if address >= len(addresses := request.app.state.addresses):
        raise Missing("no phone can reach this server. Start it with --host 0.0.0.0.")
    drawn = segno.make_qr(f"{addresses[address]}/referee/{token}", error="m").svg_inline(omitsize=True, light="#fff")
    return Response(drawn.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml")


@router.get("/referee/{token}")
def phone_page(token: str) -> Response:
    return FileResponse(STATIC / "referee" / "phone.html")


@router.get("/api/referee/{token}")
def view(club: TheClub, token: str) -> Response:
    return reply(bout_view(club.bouts.get(token)))


@router.get("/api/referee/{token}/step")
def step(club: TheClub, token: str) -> Response:
    """Cheap enough to ask every second."""
    return reply(club.bouts.step(token))


@router.post("/api/referee/{token}/act")
def act(club: TheClub, token: str, asked: Deed) -> Response:
    action = Action(asked.name, tuple(asked.about), asked.values)
    return reply(bout_view(club.bouts.change(token, asked.step, lambda bout: bout.act(action))))


@router.post("/api/referee/{token}/dice")
def throw(club: TheClub, token: str, asked: Handful) -> Response:
    return reply(bout_view(club.bouts.change(token, asked.step, lambda bout: bout.throw(asked.faces))))


@router.post("/api/referee/{token}/rolling")
def set_rolling(club: TheClub, token: str, asked: Rolling) -> Response:
    return reply(bout_view(club.bouts.change(token, asked.step, lambda bout: bout.set_rolls(asked.rolls))))


@router.post("/api/referee/{token}/end")
def end(club: TheClub, token: str, asked: Verdict) -> Response:
    return reply(bout_view(club.bouts.change(token, asked.step, lambda bout: bout.end(asked.winner))))


@router.post("/api/referee/{token}/undo")
def undo(club: TheClub, token: str, asked: AtStep) -> Response:
    return reply(bout_view(club.bouts.undo(token, asked.step)))

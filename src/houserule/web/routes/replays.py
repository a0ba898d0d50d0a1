"""The host's replays: finding a game, its frames and reasons, and taking it over."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from houserule.club.fixtures import Company, sit_down
from houserule.club.replays.screen import Kind
from houserule.club.replays.stored import Sift, games_in, runs_in
from houserule.web.replies import TheClub, Upload, download, page, reply

router = APIRouter()


class Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Kind
    name: str = Field(max_length=300, pattern=r"^[^\x00]*$")


@router.get("/replays")
def replays_page() -> Response:
    return page("replays")


@router.get("/api/saves")
def saves(club: TheClub) -> Response:
    return reply({"uploads": club.screen.uploads(), "exploits": club.screen.exploits()})


@router.post("/api/uploads/save")
def add_save(club: TheClub, name: str, content: Upload) -> Response:
    return reply({"name": club.screen.add_upload(name, content)})


@router.delete("/api/saves/{name}")
def remove_save(club: TheClub, name: str) -> Response:
    club.screen.remove_upload(name)
    return reply({})


@router.get("/api/stored")
def stored_runs(club: TheClub) -> Response:
    return reply(runs_in(club.folder))


@router.get("/api/stored/games")
def stored_games(club: TheClub, sift: Annotated[Sift, Query()]) -> Response:
    return reply(games_in(club.folder, sift))


@router.post("/api/replays")
def open_replay(club: TheClub, wanted: Wanted) -> Response:
    key = club.screen.open(wanted.kind, wanted.name)
    return reply(club.screen.showing(key).overview | {"key": key})


@router.get("/api/replays/{key}/save")
def save(club: TheClub, key: str) -> Response:
    return download(*club.screen.showing(key).save())


@router.get("/api/replays/{key}/{frame}/position")
def position(club: TheClub, key: str, frame: int, ground: str = "") -> Response:
    return reply(club.screen.showing(key).position(frame, ground))


@router.get("/api/replays/{key}/{frame}/reasons")
def reasons(club: TheClub, key: str, frame: int) -> Response:
    return reply(club.screen.showing(key).commentary.on(frame))


@router.post("/api/replays/{key}/{frame}/take-over")
def take_over(club: TheClub, key: str, frame: int, company: Company) -> Response:
    return reply(sit_down(club.matches, club.screen.showing(key).reel.taken_over(frame), company))

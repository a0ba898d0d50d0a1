"""The routes and the pages' files, behind the door."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles

from houserule import report
from houserule.club.house import Club
from houserule.engine.errors import HouseruleError
from houserule.web.door import Door
from houserule.web.replies import STATIC, refuse
from houserule.web.routes import lobby, referee, replays, reviews, runs, seats, testers, workshop

ROUTES = (
    lobby,
    replays,
    runs,
    seats,
    workshop,
    referee,
    reviews,
    testers,
)


def make_app(club: Club, names: Collection[str] = (), addresses: Collection[str] = ()) -> FastAPI:
    """It answers to `names`, beside localhost and any number. `addresses` are those that other devices can reach."""
    # Windows takes these from its registry, where .js is often plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/html", ".html")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None, redirect_slashes=False)
    app.state.club, app.state.addresses = club, list(addresses)
    for kind in (HouseruleError, RequestValidationError, Exception):
        app.add_exception_handler(kind, refuse)
    for module in ROUTES:
        app.include_router(module.router)
    app.get("/static/map.css")(_map_style)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Door, key=club.key, names=names)
    return app


def _map_style() -> Response:
    """The table looks as it does in reports."""
    return FileResponse(Path(report.__file__).parent / "templates" / "map.css")

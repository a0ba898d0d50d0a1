"""What routes share: the club, pages, JSON, downloads and errors."""

import json
import logging
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response

from houserule.club.errors import Forbidden, Missing, Stale
from houserule.club.house import Club
from houserule.engine.errors import HouseruleError
from houserule.patches.faults import describe_crash, is_users_fault

STATIC = Path(__file__).parent / "static"
_STATUSES = {Forbidden: 403, Missing: 404, Stale: 409}


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


async def _upload(request: Request) -> bytes:
    return await request.body()


TheClub = Annotated[Club, Depends(_club)]
Upload = Annotated[bytes, Depends(_upload)]
"""A file's content, sent as the whole of a request."""


def page(name: str) -> Response:
    return FileResponse(STATIC / name / "index.html")


def reply(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content, separators=(",", ":"), allow_nan=False), status, media_type="application/json")


def download(name: str, text: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, errors='replace', safe='')}"
    content = text.encode(errors="replace")
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


async def refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HouseruleError):
        return reply({"error": error.without_folder()}, _STATUSES.get(type(error), 400))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return reply({"error": f"{'.'.join(map(str, first['loc'][1:]))[:200] or 'the request'}: {first['msg']}."}, 400)
    if is_users_fault(error):
        return reply({"error": f"{describe_crash(error)}. Nothing was changed."}, 400)
    logging.getLogger(__name__).error("A request failed.")
    return reply({"error": "houserule has a fault here, and nothing was changed. Its terminal has the details."}, 500)

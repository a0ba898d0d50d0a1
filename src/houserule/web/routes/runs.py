"""The workshop's runs, and past reports."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from houserule.club.runs.orders import Order, menus_for
from houserule.club.runs.reports import find_exhibit, find_report, reports_in
from houserule.web.replies import TheClub, reply

router = APIRouter()

_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


@router.get("/api/runs/menus")
def menus(club: TheClub, rules: str) -> Response:
    return reply(menus_for(club.library, rules))


@router.get("/api/runs")
def runs(club: TheClub) -> Response:
    return reply(club.bench.listed())


@router.post("/api/runs")
def start(club: TheClub, order: Order) -> Response:
    return reply(club.bench.account(club.bench.start(order)))


@router.post("/api/runs/{number}/stop")
def stop(club: TheClub, number: int) -> Response:
    club.bench.stop(number)
    return reply({})


@router.get("/api/reports")
def reports(club: TheClub) -> Response:
    return reply(reports_in(club.folder))


@router.get("/reports/{name}")
def report(club: TheClub, name: str) -> Response:
    return FileResponse(find_report(club.folder, name), headers={"Content-Security-Policy": _REPORT_POLICY})


@router.get("/reports/exploits/{name}")
def exhibit(club: TheClub, name: str) -> Response:
    return FileResponse(find_exhibit(club.folder, name), media_type="application/octet-stream", filename=name)

"""A club with its server, and Chromium to look at it."""

import shutil
import socket
import threading
from contextlib import closing, contextmanager

import pytest
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

from houserule.club.house import Club
from houserule.web.app import make_app

CHROMIUM = shutil.which("chromium")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESK = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def club(tmp_path):
    with closing(Club(tmp_path / "out")) as club:
        yield club


@pytest.fixture
def guest(club):
    """A client with no key."""
    return TestClient(make_app(club), base_url="http://127.0.0.1")


@pytest.fixture
def host(club):
    client = TestClient(make_app(club), base_url="http://127.0.0.1")
    client.get(f"/?key={club.key}", follow_redirects=False)
    return client


@pytest.fixture
def address(club):
    """Of a real server."""
    with socket.create_server(("127.0.0.1", 0)) as door:
        door.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(make_app(club), log_level="warning", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([door],))
        thread.start()
        yield f"http://127.0.0.1:{door.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("chromium is not on PATH")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)) as it,
    ):
        yield it


@pytest.fixture
def visit(browser, address, club):
    """`with visit("/workshop") as page:` fails on a console error, or on a request to any other server.

    Chromium logs each refused request as an error, so a test that provokes some names their statuses in `refusals`.
    """

    @contextmanager
    def visit(path, *, phone=False, as_host=True, refusals=()):
        errors = []
        with browser.new_context(**PHONE if phone else DESK, base_url=address, reduced_motion="reduce") as context:
            if as_host:
                context.request.get(f"/?key={club.key}", max_redirects=0)
            page = context.new_page()
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("request", lambda it: it.url.startswith((address, "blob:", "data:")) or errors.append(it.url))
            page.goto(path)
            yield page
        assert [each for each in errors if not any(f"status of {status}" in each for status in refusals)] == []

    return visit

"""Who may reach what."""

import pytest

from houserule.web.app import ROUTES
from houserule.web.door import FOR_GUESTS, MOST_REQUEST_BYTES, MOST_UPLOAD_BYTES
from tests.web.seating import sit_down

ADDRESSES = [(method, route.path) for module in ROUTES for route in module.router.routes for method in route.methods]
OPEN = [(method, path) for method, path in ADDRESSES if path.startswith(FOR_GUESTS)]


def filled(path):
    return "/".join("1" if part.startswith("{") else part for part in path.split("/"))


def test_a_guest_reaches_none_of_the_hosts_addresses(guest):
    closed = [each for each in ADDRESSES if each not in OPEN]
    assert {("POST", "/api/runs"), ("POST", "/api/uploads/patch"), ("GET", "/api/matches")} <= set(closed)
    assert [each for each in closed if guest.request(each[0], filled(each[1])).status_code != 403] == []


def test_every_address_that_is_open_to_guests_needs_a_link(guest):
    assert all("{token}" in path for _, path in OPEN)
    answers = {each: guest.request(each[0], filled(each[1])).status_code for each in OPEN if "/api/" in each[1]}
    assert set(answers.values()) <= {400, 404}


@pytest.mark.parametrize("path", ["/static/../api/matches", "/static/%2e%2e/door.py", "/api/seat/%2e%2e/matches"])
def test_dots_lead_nowhere(guest, path):
    assert guest.get(path).status_code in (403, 404)


def test_a_seats_token_is_not_the_hosts_key(host, guest):
    _, theirs = sit_down(host, opponent="friend")
    guest.get(f"/?key={theirs.token}")
    assert guest.get("/api/matches").status_code == 403


def test_the_key_leaves_the_address_bar_for_a_cookie_that_scripts_cannot_read(guest, club):
    response = guest.get(f"/workshop?key={club.key}", follow_redirects=False)
    assert response.headers["location"] == "/workshop"
    assert "httponly" in response.headers["set-cookie"].lower()
    assert guest.get("/api/matches").json() == []


@pytest.mark.parametrize("name", ["games.example", "localhost.example", "127.0.0.1.example", "", "127.0.0.1:80@x"])
def test_another_sites_name_for_this_machine_is_refused(host, name):
    assert host.get("/api/matches", headers={"Host": name}).status_code == 421


@pytest.mark.parametrize("name", ["localhost:8040", "LOCALHOST", "127.0.0.1:8040", "[::1]:8040"])
def test_this_machines_own_names_are_not(host, name):
    assert host.get("/static/common/dom.js", headers={"Host": name}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://games.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_sites_page_cannot_start_a_game_even_with_the_hosts_cookie(host, headers):
    asked = {"rules": "firefight", "armies": ["brutes", "colonists"]}
    assert host.post("/api/matches", json=asked, headers=headers).status_code == 403
    assert host.get("/api/matches").json() == []
    assert host.post("/api/matches", json=asked, headers={"Origin": "http://127.0.0.1"}).status_code == 200


@pytest.mark.parametrize(
    ("path", "most"), [("/api/matches", MOST_REQUEST_BYTES), ("/api/uploads/patch?name=a.toml", MOST_UPLOAD_BYTES)]
)
def test_a_request_over_its_limit_is_refused_unread(host, path, most):
    response = host.post(path, headers={"Content-Length": str(most + 1)})
    assert response.status_code == 413
    assert f"{most // 10**6} MB" in response.json()["error"]


def test_so_is_one_that_does_not_say_its_length(host):
    assert host.post("/api/uploads/patch?name=a.toml", content=iter([b"a", b"b"])).status_code == 411


def test_pages_run_only_their_own_scripts(guest):
    assert "default-src 'self'" in guest.get("/static/common/dom.js").headers["content-security-policy"]


@pytest.mark.parametrize("field", ["rules", "armies", "table", "mission", "bot"])
@pytest.mark.parametrize(("address", "more"), [("/api/matches", {}), ("/api/runs", {"kind": "playtest"})])
def test_no_name_is_taken_for_a_path(host, tmp_path, field, address, more):
    file = tmp_path / "mine.toml"
    file.write_text('base = "firefight"\n')
    named = [str(file), "brutes"] if field == "armies" else str(file)
    response = host.post(address, json={"rules": "firefight", "armies": ["brutes", "brutes"], field: named} | more)
    assert response.status_code == 400
    assert response.json()["error"].startswith("unknown ")


def test_an_uploads_name_cannot_leave_the_library(host, club):
    sent = host.post("/api/uploads/patch", params={"name": "../../mine.toml"}, content=b'base = "firefight"\n')
    assert sent.json() == {"name": "mine.toml"}
    assert list(club.folder.parent.rglob("mine.toml")) == [club.library.folder / "patches" / "mine.toml"]


def test_python_is_not_taken_as_a_patch_nor_as_a_patchs_base(host, tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    for name, text in {"mine.py": script.read_text(), "mine.toml": f"base = '{script}'\n"}.items():
        assert host.post("/api/uploads/patch", params={"name": name}, content=text).status_code == 400
    assert not (tmp_path / "ran").exists()

"""Refereed games: their links, steps, dice and keeping."""

from contextlib import closing
from random import Random
from xml.etree import ElementTree

import pytest
import segno
from fastapi.testclient import TestClient

from houserule.club import bouts
from houserule.club.house import Club
from houserule.web.app import make_app
from tests.web.tableside import Phone, patched, within

INITIATIVE = "Roll for the initiative"


@pytest.fixture
def phone(host, guest):
    return Phone(guest, Phone.start(host, "forgotten", "commandos", "militia").token)


def test_rules_with_no_referee_say_so(host):
    refusal = host.post("/api/bouts", json={"rules": "ninth", "armies": ["elite", "horde"]})
    assert refusal.status_code == 400
    assert "has no referee" in refusal.json()["error"]


def test_a_second_tap_or_a_second_phone_at_the_same_step_does_nothing(phone, guest):
    other = Phone(guest, phone.token)
    phone.tap(INITIATIVE).roll(4)
    for path, content in ("act", {"name": "turn"}), ("dice", {"faces": [9]}), ("undo", {}), ("end", {"winner": 0}):
        assert other.ask(path, **content).status_code == 409
    assert Phone(guest, phone.token).view == phone.view


@pytest.mark.parametrize(
    "action",
    [
        {"name": "result", "about": [0]},
        {"name": "model", "about": [99], "values": {"value": "out"}},
        {"name": "model", "about": [0], "values": {"value": "asleep"}},
        {"name": "model", "about": [0]},
        {"name": "turn", "values": {"value": 1}},
    ],
)
def test_only_what_the_screen_offers_can_be_done(phone, action):
    assert phone.ask("act", **action).status_code == 400
    assert phone.client.get(phone.base).json() == phone.view


@pytest.mark.slow
@pytest.mark.parametrize("faces", [[], [0], [11], [3, 3], [True], [2.5]])
def test_dice_must_be_those_that_were_asked_for(phone, faces):
    assert phone.tap(INITIATIVE).ask("dice", faces=faces).status_code == 400


def test_undo_takes_back_a_die_a_tap_and_an_ending(phone):
    screens = [phone.screen, phone.tap(INITIATIVE).screen, phone.roll(4).screen, phone.roll(9).screen]
    assert phone.do("end", winner=None).ask("act", name="name", about=[3]).json() == {"error": "the game is over."}
    assert [phone.do("undo").screen for _ in screens] == screens[::-1]
    assert (phone.log, phone.view["may_undo"], phone.ask("undo").status_code) == ([], False, 400)


def test_undo_has_a_limit(phone, monkeypatch):
    monkeypatch.setattr(bouts, "MOST_UNDOS", 2)
    assert not phone.tap(INITIATIVE).roll(4, 9).do("undo").do("undo").view["may_undo"]


def test_dice_are_rolled_for_players_who_ask(phone):
    assert phone.tap(INITIATIVE).do("dice", faces=None).prompt == "Initiative: Dock Militia"
    assert phone.do("rolling", rolls=True).prompt.endswith("name a team")
    assert phone.use(next(iter(phone.buttons.values()))).screen["throw"] is None


def test_a_guest_has_one_game_and_nothing_of_the_hosts(phone, host, guest, club):
    name = host.get("/api/bouts").json()[0]["id"]
    for path in ("/referee", "/api/bouts", f"/api/bouts/{phone.token}/code.svg"):
        assert guest.get(path).status_code == 403
    assert {guest.post("/api/bouts", json={}).status_code, guest.delete(f"/api/bouts/{name}").status_code} == {403}
    assert guest.get(f"/api/referee/{name}").status_code == 404
    assert str(club.bouts.record(phone.token).setup.seed) not in guest.get(phone.base).text
    host.delete(f"/api/bouts/{name}")
    assert guest.get(phone.base).status_code == 404


def test_a_game_outlives_the_server_and_its_patchs_file_in_the_middle_of_a_roll_off(club, host):
    rules = patched(club, "forgotten", "[settings]\nactivation.green = 9")
    before = Phone.start(host, rules, "commandos", "militia").tap(INITIATIVE).roll(4)
    club.library.files("patches")[rules].unlink()
    with closing(Club(club.folder)) as again:
        after = Phone(TestClient(make_app(again), base_url="http://127.0.0.1"), before.token)
        assert after.view == before.view
        assert after.roll(5).buttons["Riggers"]["note"] == "needs 9+"


def test_the_record_has_the_winner_the_turns_and_the_time_from_the_first_tap_without_breaks(phone, club, monkeypatch):
    class Clock:
        time = iter([4e9, 4e9 + 100, 4e9 + 130, 4e9 + 90_000]).__next__

    monkeypatch.setattr(bouts, "time", Clock)
    phone.tap(INITIATIVE).roll(4, 9).do("end", winner=1)
    record = club.bouts.record(phone.token)
    assert (record.is_over, record.winner, record.turns, record.seconds) == (True, 1, 1, 100 + 30 + 30 * 60)
    assert record.log[-1].text == "Dock Militia wins"


def test_the_qr_code_has_the_link_at_an_address_that_a_phone_can_reach(phone, host, club):
    assert "--host" in host.get(f"/api/bouts/{phone.token}/code.svg").json()["error"]
    host.app.state.addresses = ["http://first.invalid", "http://second.invalid:8040"]
    drawn = ElementTree.fromstring(host.get(f"/api/bouts/{phone.token}/code.svg?address=1").text)
    assert drawn.tag == "{http://www.w3.org/2000/svg}svg"
    wanted = segno.make_qr(f"http://second.invalid:8040/referee/{phone.token}", error="m").svg_inline()
    assert drawn[-1].get("d") == ElementTree.fromstring(wanted)[-1].get("d")


def tap_at_random(phone, random, taps):
    for _ in range(taps):
        screen = phone.screen
        if phone.view["over"]:
            return
        if throw := screen["throw"]:
            phone.do("dice", faces=[random.randint(1, throw["sides"]) for _ in range(throw["count"])])
            continue
        onward = within([screen["parts"], screen["buttons"]], "Button")
        assert onward, f"there is no way on from {phone.prompt}"
        near = within(screen["parts"], "Counter", "Toggle", "Pick")
        control = random.choice(
            random.choice([onward] * 6 + [near or onward] * 3 + [within(screen, "Counter", "Pick")])
        )
        values = {
            "Button": lambda _: {},
            "Counter": lambda it: {"value": random.randint(0, it["most"])},
            "Toggle": lambda it: {"value": not it["value"]},
            "Pick": lambda it: {"value": random.choice(it["choices"])[0]},
        }[control["kind"]](control)
        answer = phone.ask("act", name=control["name"], about=control["about"], values=values)
        if answer.status_code == 200:
            phone.view = answer.json()
        else:
            assert "both a transport and those inside" in answer.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "patch", "armies"),
    [
        ("sametime", "", ("raiders", "horde")),
        ("sametime", 'without = ["shared-round"]', ("elite", "gunline")),
        ("forgotten", "[settings]\nactivation.team-size = 2", ("possessed", "marines")),
    ],
)
def test_no_run_of_taps_leads_to_a_fault_or_a_dead_end(club, host, rules, patch, armies):
    phone = Phone.start(host, patched(club, rules, patch), *armies)
    tap_at_random(phone, Random(1), 150)
    assert club.bouts.record(phone.token).turns >= 1

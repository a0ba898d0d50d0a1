"""Setting up a game, and the games that are kept."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.web.seating import sit_down

PATCH = 'name = "<b>Long</b> fire"\nbase = "firefight"\n[settings]\n"firefight.range" = 18\n'


def test_a_patch_that_cannot_be_read_is_offered_with_its_fault(host, club):
    host.post("/api/uploads/patch?name=long.toml", content=PATCH).raise_for_status()
    (club.library.folder / "patches" / "broken.toml").write_text('base = "nothing"')
    offers = {offer["name"]: offer for offer in host.get("/api/offers").json()}
    assert "nothing" in offers.pop("broken.toml")["fault"]
    assert offers["long.toml"]["blurb"].startswith("A patch of Firefight")
    assert all(offer["blurb"] and "fault" not in offer for offer in offers.values())


def test_one_click_starts_a_game(visit, host):
    with visit("/") as page:
        page.route(
            "**/seat/*", lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=data:,>")
        )
        page.get_by_role("button", name="Start the game").click()
        page.wait_for_url("**/seat/*")
        [match] = host.get("/api/matches").json()
        assert page.url.endswith(match["links"][0]["token"])
        assert match["bots"] == [None, "standard"]


@pytest.mark.slow
def test_joined_rules_are_played_against_a_friend_from_a_phone(visit, host):
    with visit("/?rules=biomorph+hive", phone=True) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        expect(page.get_by_role("checkbox", name="Hive interior")).to_be_checked()
        page.get_by_label("A friend").tap()
        page.get_by_role("radio", name="Meridian Line").tap()
        page.get_by_role("button", name="Start the game").tap()
        page.get_by_role("button", name="Copy").tap()
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("Copied.*--host 0.0.0.0"), timeout=30_000)
        [match] = host.get("/api/matches").json()
        assert (match["rules"], [link["sides"] for link in match["links"]]) == ("biomorph+hive", [[1], [0]])
        assert page.evaluate("navigator.clipboard.readText()").endswith(f"/seat/{match['links'][1]['token']}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
def test_a_patch_and_a_list_are_added_and_a_game_is_removed(visit, host, tmp_path):
    sit_down(host)
    (tmp_path / "long fire.toml").write_text(PATCH, encoding="utf-16")
    shipped = files("houserule.rules.firefight") / "lists" / "shipped" / "brutes.toml"
    (tmp_path / "mine.toml").write_text(shipped.read_text().replace('"Brutes"', '"Strays"', 1))
    with visit("/") as page:
        page.locator("input[type=file]").first.set_input_files(tmp_path / "long fire.toml")
        expect(page.locator(".start")).to_contain_text("<b>Long</b> fire", timeout=30_000)
        page.locator("input[type=file]").last.set_input_files(tmp_path / "mine.toml")
        expect(page.locator(".start")).to_contain_text("v Strays", timeout=30_000)
        page.goto("/?rules=long+fire.toml")
        expect(page.get_by_role("radio", name="long fire.toml")).to_be_checked(timeout=30_000)

        for button, left in (("Keep it", 1), ("Remove it", 0)):
            page.get_by_role("button", name="Remove", exact=True).click()
            page.get_by_role("button", name=button).click()
            expect(page.locator("li.game")).to_have_count(left, timeout=30_000)
            assert len(host.get("/api/matches").json()) == left

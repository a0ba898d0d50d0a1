"""The replays, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import houserule

PATIENCE = 30_000


def at_frame(page, number):
    expect(page.locator("main")).to_have_attribute("data-frame", str(number), timeout=PATIENCE)


@pytest.mark.slow
def test_a_save_is_opened_scrubbed_by_keyboard_and_taken_over(visit, host, club, tmp_path):
    houserule.play("firefight", seed=2, save=tmp_path / "game.json")
    with visit("/replays", refusals=[404]) as page:
        page.route(
            "**/seat/*", lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=data:,>")
        )
        page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
        at_frame(page, 0)
        overview = club.screen.showing(host.get("/api/saves").json()["uploads"][0]["id"]).overview
        frames, lines = overview["frames"], page.locator(".log > li")
        page.keyboard.press("End")
        at_frame(page, len(frames) - 1)
        expect(lines).to_have_count(len(overview["log"]))
        expect(page.get_by_role("button", name="Take over")).to_be_disabled()

        second = [frame["turn"] for frame in frames].index(2)
        page.locator(".round", has_text="Turn 2").click(position={"x": 8, "y": 6})
        at_frame(page, second)
        club.screen._open.clear()  # As after a restart.
        page.keyboard.press("ArrowRight")
        at_frame(page, second + 1)
        expect(lines).to_have_count(frames[second + 1]["told"])
        page.wait_for_url(f"**#{second + 1}")
        page.reload()
        at_frame(page, second + 1)

        page.get_by_role("button", name="Take over").click()
        page.get_by_label("Hot-seat").check()
        page.get_by_role("button", name="Play on").click()
        page.wait_for_url("**/seat/*")
        [match] = host.get("/api/matches").json()
        assert (match["turn"], match["links"][0]["sides"]) == (2, [0, 1])


@pytest.mark.slow
def test_a_playtests_game_is_found_and_played_on_a_phone(visit, club):
    houserule.playtest("firefight", games=6, jobs=1, store=club.folder / "results.sqlite")
    with visit("/replays", phone=True) as page:
        expect(page.locator("li.game")).to_have_count(6, timeout=PATIENCE)
        page.get_by_label("Result").select_option(label="Brutes won")
        expect(page.locator("li.game", has_not_text="Brutes won")).to_have_count(0, timeout=PATIENCE)
        page.get_by_role("link", name="Replay", exact=True).first.tap()
        page.get_by_role("button", name="Play", exact=True).tap()
        expect(page.locator(".reasons")).to_contain_text(re.compile("Compared with|next to nothing"), timeout=PATIENCE)
        page.get_by_role("button", name="Pause").tap()
        slider = page.get_by_role("slider")
        box = slider.bounding_box()
        slider.tap(position={"x": box["width"] - 1, "y": box["height"] / 2})
        expect(page.locator(".moment")).to_have_text("Brutes won", timeout=PATIENCE)
        assert page.evaluate("document.documentElement.scrollWidth") == 390

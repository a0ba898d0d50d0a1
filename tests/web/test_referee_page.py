"""The referee's pages in Chromium, at the size of a phone and by touch."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.tableside import Phone, army, squad

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def patience():
    expect.set_options(timeout=30_000)


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{name}( needs .*)?$")).first.tap()
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def says(page, words):
    expect(page.locator(".prompt h2, .pad h2")).to_have_text(words)
    assert page.locator("main").evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.slow
def test_a_round_of_sametime(visit, club, host):
    red, blue = army(club, "Red", squad("<b>Guard", 10)), army(club, "Blue", squad("Raiders", 10))
    token = Phone.start(host, "sametime", red, blue).token
    with visit(f"/referee/{token}", phone=True, as_host=False) as page:
        tap(page, "Start round 1", "Go on", "Begin", "2", "5")
        says(page, "<b>Guard moves")
        page.get_by_role("button", name="Moved").dblclick()
        says(page, "Raiders moves")
        tap(page, "Advanced", "Undo", "Stayed", "Begin", "6", "1", "<b>Guard", "Raiders")
        says(page, "Fire at <b>Guard")
        for _ in range(3):
            page.get_by_role("button", name="Wounds: less").tap()
        tap(page, "Resolved", "Resolved")
        page.get_by_role("listitem").filter(has_text="7 wounds").get_by_role("checkbox").tap()
        tap(page, "Begin", "Raiders", "Charges back", "Roll it here", "3", "4", "Roll for us", "Reached", "1", "2")
        says(page, "<b>Guard moves the first model")
        tap(page, "Done", "Begin", "1", "2")
        says(page, "Raiders and <b>Guard strike together")
        page.get_by_role("region", name="<b>Guard").get_by_role("spinbutton").fill("4")
        page.keyboard.press("Tab")
        # A 6 and 6 losses fail. One flees, and the other three stay on a 3, being under half strength.
        tap(page, "Fought", "Begin", "Roll it here", "6", "2", "3", "The last is a 3", "Enter")
        expect(page.get_by_role("region", name="<b>Guard")).to_contain_text("It loses 2 models")
        tap(page, "Go on")
        page.reload()
        expect(page.locator("h1")).to_have_text("Round 2 of 5: Command")


@pytest.mark.slow
def test_a_turn_of_forgotten_with_a_second_phone_and_its_ending(visit, host):
    other = Phone.start(host, "forgotten", "commandos", "militia")
    with visit(f"/referee/{other.token}", phone=True, as_host=False) as page:
        tap(page, "Roll for the initiative", "10", "3", "Kestrel", "4", "Hold", "Riggers", "6", "Act", "Kestrel", "7")
        says(page, "Kestrel takes its held action")
        page.get_by_role("group", name="Foreman").get_by_role("button", name="Out").tap()
        expect(page.get_by_role("region", name="Riggers")).to_contain_text("3 of 4 up")
        Phone(host, other.token).tap("Done", "Done")
        says(page, "Void Commandos: name a team")
        tap(page, "Shrike", "9", "Act", "Done", "Loaders", "1", "Merlin", "5", "Act", "Done", "Loaders")
        page.keyboard.press("2")
        says(page, "Turn 1 is over")
        tap(page, "Menu", "Dock Militia won")
        says(page, "Dock Militia won")
        expect(page.get_by_role("region", name="Review").get_by_role("button").first).to_be_visible()


@pytest.mark.slow
def test_the_host_drops_in_a_patch_and_gets_a_link(visit):
    with visit("/referee?rules=ninth") as page:
        expect(page.get_by_role("status")).to_contain_text("has no referee, sorry")
        page.locator("input[type=file]").first.set_input_files(EXAMPLES / "failing-station.toml")
        page.get_by_role("button", name="Start refereeing").click()
        expect(page.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
        page.get_by_role("link", name="Open it here").click()
        expect(page.get_by_role("region", name="Your house rules")).to_contain_text("A sprinting model is hard to hit.")

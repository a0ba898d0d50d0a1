"""The referees that roll dice, on a phone and by touch."""

import pytest
from playwright.sync_api import expect

from houserule.club.fixtures import Challenge
from houserule.patches import find_rules

SQUAD = """game = "fifth"
name = "{name}"
[weapons]
"Rifle" = {{ range = 24, S = 4, AP = 5, type = "Rapid Fire" }}
[profiles]
"Trooper" = {{ WS = 3, BS = 4, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 10, Sv = "5+" }}
[[unit]]
name = "{name} Squad"
role = "Troops"
points = 30
profile = "Trooper"
count = 3
weapons = ["Rifle"]
"""


@pytest.fixture(autouse=True)
def patience():
    expect.set_options(timeout=30_000)


def settle(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def tap(page, label, row=None):
    within = page.locator("li", has=page.locator("b", has_text=row)) if row else page
    within.get_by_role("button", name=label).first.tap()
    settle(page)


def roll(page, what, *faces):
    expect(page.locator(".pad")).to_contain_text(what)
    for face in faces:
        page.locator(".faces button").nth(face - 1).tap()
    if len(faces) > 2:
        tap(page, "Enter")
    settle(page)


def enter(page, label, number):
    page.get_by_role("spinbutton", name=label).fill(str(number))


def link(club, rules, *armies):
    return f"/referee/{club.bouts.add(Challenge(rules=rules, armies=armies))}"


@pytest.mark.slow
def test_heavy_stubbers_suppress_a_squad_under_biomorph(club, visit):
    with visit(link(club, "biomorph", "horde", "gunline"), phone=True, as_host=False, refusals=[400]) as page:
        tap(page, "Begin")
        while "Setting up" in page.locator("h1").inner_text():
            page.locator("main button.deed").first.tap()
            settle(page)
        tap(page, "On to Shooting")
        tap(page, "Shoot", "Scattergun Mob")
        tap(page, "Shoot at", "Second Fusiliers")
        enter(page, "Range", 40)
        enter(page, "Heavy stubber): can fire", 1)
        tap(page, "Shoot")
        expect(page.get_by_text('has nothing that it can fire at 40"')).to_be_visible()
        expect(page.get_by_role("spinbutton", name="Heavy stubber): can fire")).to_have_value("1")
        enter(page, "Range", 30)
        tap(page, "Shoot")
        roll(page, "to hit", 6, 6, 1)
        page.reload()
        roll(page, "Needs 2+", 6, 6)
        tap(page, "Stay standing")
        roll(page, "suppression test", 6, 6)
        tap(page, "Units")
        expect(page.get_by_role("region", name="Second Fusiliers")).to_contain_text("suppressed")
        page.get_by_role("region", name="Second Fusiliers").get_by_role("button", name="Correct").tap()
        page.get_by_role("checkbox", name="Suppressed").tap()
        settle(page)
        tap(page, "Correct")
        tap(page, "Log")
        expect(page.locator(".lines li").last).to_contain_text("corrected by hand. Suppressed: no")
        expect(page.locator("li", has_text="Second Fusiliers: suppressed").locator(".patch")).to_have_text(
            "suppression"
        )


@pytest.mark.slow
def test_trappers_suppress_a_pack_in_firefight(club, visit):
    with visit(link(club, "firefight", "colonists", "brutes"), phone=True, as_host=False) as page:
        tap(page, "Begin")
        tap(page, "On to Shooting")
        tap(page, "Fire", "Trappers")
        tap(page, "Fire at", "Red Pack")
        page.get_by_role("checkbox", name="in cover").tap()
        page.locator(".form").get_by_role("button", name="Fire", exact=True).tap()
        settle(page)
        roll(page, "Needs 4+", 4, 1, 1, 3, 3)
        roll(page, "to wound", 1)
        tap(page, "On to the Firefight")
        roll(page, "Red Pack: Nerve test", 1)
        expect(page.locator("li", has=page.locator("b", has_text="Red Pack"))).to_contain_text("suppressed")


@pytest.mark.slow
def test_a_small_game_of_hive_is_played_to_its_end(club, visit):
    armies = [
        club.library.add_army(find_rules("hive"), f"{n}.toml", SQUAD.format(name=n).encode()) for n in ("Red", "Blue")
    ]
    with visit(link(club, "hive", *armies), phone=True, as_host=False) as page:
        roll(page, "Red: roll-off", 6)
        roll(page, "Blue: roll-off", 1)
        for label in ("Go first", "Start in the hive", "Start in the hive"):
            tap(page, label)
        roll(page, "Red Squad: location roll", 3)
        tap(page, "Location 3")
        roll(page, "Blue Squad: location roll", 4)
        tap(page, "Location 3: engage Red Squad")
        roll(page, "width", 3)
        tap(page, "Shoot at Red Squad")
        expect(page.get_by_text("Location 3: engaged, 3 wide").last).to_be_in_viewport()
        roll(page, "Blue Squad: to hit", 3, 4, 5, 6, 1, 2)
        roll(page, "to wound", 3, 4, 5, 1)
        tap(page, "Stay standing")
        while page.locator("h1").inner_text() != "The game is over":
            page.locator("main button.deed").first.tap()
            settle(page)
        expect(page.get_by_role("heading", name="Blue won")).to_be_visible()

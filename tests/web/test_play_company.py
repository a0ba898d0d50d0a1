"""The play page with a second player, a second tab, a lost server, and names that look like markup."""

import pytest
from playwright.sync_api import expect

from houserule.patches import find_rules
from tests.web.hands import PATIENCE, Hands, asked, seated

expect.set_options(timeout=PATIENCE)

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"
ARMY = f"""
game = "firefight"
name = "{MARKUP} army"
weapons = {{ "{MARKUP} gun" = {{ range = 60, rate = "2/1/1" }} }}

[[unit]]
name = "{MARKUP} unit"
points = 100
move = 6
shoot = "4+"
melee = "5+"
nerve = "3+"
armor = 3
model = [{{ name = "{MARKUP} model", count = 3, weapons = ["{MARKUP} gun"] }}]
"""


def answers(club, link):
    with club.matches.using(link.match) as match:
        return [seat.answers for seat in match.seats]


@pytest.mark.slow
def test_hot_seat_says_whose_go_it_is(visit, club):
    [link] = seated(club, "firefight", asked("move"), opponent="hot-seat")
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        expect(page.locator(".whose > span")).to_have_text("Colonists to play")
        while hands.view["owner"] == 0:
            hands.leave("this turn")
        expect(page.locator(".whose > span")).to_have_text("Brutes to play")


@pytest.mark.slow
def test_a_friend_waits_sees_the_move_and_has_a_go(visit, club):
    ours, theirs = seated(club, "firefight", asked("place"), opponent="friend")
    # Each page may move the bots on when the other is slow to, and one is then stale.
    with (
        visit(f"/seat/{ours.token}", refusals=[409]) as page,
        visit(f"/seat/{theirs.token}", as_host=False, refusals=[409]) as other,
    ):
        host, friend = Hands(page), Hands(other)
        expect(other.locator(".prompt h2")).to_have_text("Waiting for Colonists")
        expect(other.locator(".option")).to_have_count(0)
        host.button("Bot plays on").click()
        host.button("For the rest of the game").click()
        friend.wait()
        expect(page.locator(".prompt h2")).to_have_text("Waiting for Brutes")
        expect(other.locator(".piece")).to_have_count(len(friend.view["scene"]["tokens"]))
        friend.leave("the game")
        other.locator(".review textarea").first.wait_for()
        expect(other.get_by_role("link")).to_have_count(0)
        expect(page.get_by_role("link", name="Save the game")).to_be_visible()


@pytest.mark.slow
def test_a_double_click_and_a_stale_tab_play_nothing_twice(visit, club):
    [link] = seated(club, "firefight", asked("move"))
    with visit(f"/seat/{link.token}", refusals=[409]) as page:
        hands = Hands(page)
        old = page.context.new_page()
        step = hands.step
        old.route("**/step", lambda route: route.fulfill(body=str(step)))
        old.goto(page.url)
        stale = Hands(old)

        hands.play(page.locator(".option").first.dblclick)
        assert answers(club, link) == [1, 0]
        # The second half of a double click, which comes when the next question is already there.
        page.locator(".option").first.dispatch_event("click", {"detail": 2})
        page.locator(".unit-card").first.click()
        page.locator(".outlook li").first.wait_for()
        assert answers(club, link) == [1, 0]

        stale.press(old.locator(".option").first)
        assert answers(club, link) == [1, 0]
        assert stale.step == hands.step
        expect(old.locator(".objection, .notice")).to_have_count(0)


@pytest.mark.slow
def test_a_reload_and_a_lost_server_lose_nothing(visit, club):
    [link] = seated(club, "firefight", asked("move"))
    with visit(f"/seat/{link.token}") as first:
        # The browser logs each failed request as an error, so this has a tab of its own.
        page = first.context.new_page()
        page.goto(first.url)
        first.close()
        hands = Hands(page)
        hands.press(page.locator(".option").nth(1))
        shown = [page.inner_text(part) for part in (".log", ".prompt", ".rosters")]
        page.reload()
        hands.wait()
        assert [page.inner_text(part) for part in (".log", ".prompt", ".rosters")] == shown

        page.route("**/api/**", lambda route: route.abort("connectionrefused"))
        page.locator(".option").first.click()
        expect(page.locator(".cut-off")).to_be_visible()
        page.unroute("**/api/**")
        expect(page.locator(".cut-off")).to_be_hidden()
        assert answers(club, link) == [1, 0]
        hands.press(page.locator(".option").first)
        assert answers(club, link) == [2, 0]


@pytest.mark.slow
def test_a_link_that_leads_nowhere_says_so(visit):
    with visit("/seat/nothing", refusals=[404]) as page:
        expect(page.get_by_role("alert")).to_contain_text("This link leads to no game")


@pytest.mark.slow
def test_names_stay_text(visit, club):
    army = club.library.add_army(find_rules("firefight"), "markup.toml", ARMY.encode())
    [link] = seated(club, "firefight", asked("move"), armies=(army, army))
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        hands.button("Model by model").click()
        page.keyboard.press("ArrowUp")
        hands.ghosts()
        page.locator(".unit-card").last.click()
        for part in (".scoreboard", ".prompt h2", ".rosters", ".log", ".inspector .profile", ".outlook", ".badge"):
            expect(page.locator(part).first).to_contain_text(MARKUP)
        assert MARKUP in page.title()
        expect(page.locator("img")).to_have_count(0)
        hands.leave("the game")
        expect(page.locator(".final")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)

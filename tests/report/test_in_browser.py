"""The report as Chromium shows it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from houserule.report.page import write_report
from tests.report import samples

CHROMIUM = shutil.which("chromium")
HOSTILE = "\"'></svg></title></style><script>alert(1)</script><img src=x onerror=alert(2)>"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    # With the page's own policy in force, a stray request or script would be blocked and so go unseen.
    with browser.new_context(viewport={"width": 375, "height": 700}, bypass_csp=True, offline=True) as context:
        yield context.new_page()


@pytest.fixture
def show(page, tmp_path):
    def show(playtest):
        write_report(playtest, tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")

    return show


@pytest.mark.slow
def test_it_asks_for_nothing_and_users_words_stay_text(page, show, tmp_path):
    requests, dialogs = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    show(samples.playtest(word=lambda text: text + HOSTILE))
    assert requests == [(tmp_path / "report.html").as_uri()]
    assert dialogs == []
    assert page.locator("script, img, [onerror]").count() == 0
    assert page.locator(".roster li").first.inner_text().endswith("Captain" + HOSTILE)
    assert page.locator(".map .badge title").first.text_content() == "Captain" + HOSTILE
    assert page.locator(".map .caption text").first.text_content() == "Duck pond" + HOSTILE


@pytest.mark.slow
@pytest.mark.parametrize("word", [str, lambda text: text + "W" * 60], ids=["plain", "long names"])
def test_it_fits_a_phone(page, show, word):
    show(samples.playtest(word=word))
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    smallest = """Math.min(...[...document.querySelectorAll('.chart text, .series text, .badge text')]
        .filter(text => text.getClientRects().length)
        .map(text => [parseFloat(getComputedStyle(text).fontSize), text.getScreenCTM()])
        .map(([size, scale]) => size * Math.hypot(scale.a, scale.b)))"""
    assert page.evaluate(smallest) >= 10


@pytest.mark.slow
def test_tabs_pick_one_picture_and_print_shows_them_all(page, show):
    show(samples.playtest())
    shown = page.locator(".plate:visible h3")
    assert shown.all_inner_texts() == ["After deployment"]
    page.get_by_text("Turn 2", exact=True).last.click()
    assert shown.all_inner_texts() == ["After turn 2"]
    page.keyboard.press("ArrowRight")
    assert shown.all_inner_texts() == ["After turn 3"]
    page.emulate_media(media="print")
    assert shown.count() == 4


@pytest.mark.slow
def test_every_link_leads_to_a_section(page, show):
    for playtest in (samples.playtest(), samples.with_no_games()):
        show(playtest)
        links = page.locator("a").evaluate_all("links => links.map(link => link.hash.slice(1))")
        assert ["findings", *links] == page.locator("section").evaluate_all("all => all.map(each => each.id)")

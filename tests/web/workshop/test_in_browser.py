"""The workshop through its own controls."""

import re

import pytest
from playwright.sync_api import expect

import houserule
from houserule.patches import find_rules

expect.set_options(timeout=120_000)


def choose(within, **labels):
    for name, label in labels.items():
        within.get_by_role("combobox", name=name.replace("_", " "), exact=True).select_option(label=label)


def go_to(page, tab):
    page.get_by_role("tab", name=tab).click()


@pytest.mark.slow
def test_from_nothing_to_a_report(visit, tmp_path):
    houserule.army_template(army := tmp_path / "mine.toml", rules="firefight")
    with visit("/workshop") as page:
        page.set_default_timeout(120_000)
        page.get_by_role("radio", name="Firefight").check()
        page.get_by_label("Its name").fill("Steady <b>hands</b>")
        page.get_by_role("button", name="Start").click()

        choose(page, Attacker="Stats that I type", Target="Stats that I type")
        page.get_by_label("Attacker's models").fill("4")
        means = page.locator(".mean b")
        # Four shots hit on 4+, and every hit on Toughness 0 slays.
        expect(means).to_have_text(["2.00", "2.00"])

        choose(page, More_about_the_attacker="AP")
        expect(page.get_by_label("Attacker's AP")).to_be_focused()

        page.get_by_role("button", name="Add a rule").click()
        page.get_by_label("The rule's name").fill("Steady aim")
        page.get_by_role("button", name="Add a condition").click()
        condition = page.get_by_role("group", name="Condition")
        choose(condition, Who="the target", Condition="Type it myself…")
        condition.get_by_role("textbox").fill("attacker is stationery")
        expect(condition.get_by_role("alert")).to_contain_text("Did you mean 'stationary'?")
        choose(condition, Condition="A unit's state", Who="the attacker")
        sentence = page.locator(".read-back")
        expect(sentence).to_have_text("If the attacker is stationary: +1 to hit rolls.")
        page.reload()
        expect(sentence).to_have_text("If the attacker is stationary: +1 to hit rolls.")
        expect(means).to_have_text(["2.00", "2.67"])
        page.get_by_role("button", name="Save the rule").click()
        expect(page.get_by_text("the rule that you are writing")).to_be_hidden()
        expect(means).to_have_text(["2.00", "2.67"])

        page.get_by_role("button", name="Edit Steady aim").click()
        expect(sentence).to_contain_text("+1 to hit")
        choose(page.get_by_role("group", name="When"), When="When something happens")
        expect(sentence).to_contain_text("+1 to hit rolls for the unit until the end of the phase.")
        page.get_by_role("button", name="Cancel").click()
        page.get_by_role("switch", name="Steady aim").first.uncheck()
        expect(means).to_have_text(["2.00", "2.00"])
        page.get_by_role("button", name="Undo").click()
        expect(means).to_have_text(["2.00", "2.67"])

        go_to(page, "Switches")
        page.get_by_label("Search the rules").fill("old wounding")
        page.get_by_role("switch", name="Old wounding").check()
        expect(page.get_by_role("button", name="Old wounding: switched on")).to_be_visible()

        go_to(page, "File")
        text = page.get_by_label("The patch file")
        expect(text).to_have_value(re.compile("old-wounding"))
        text.fill(f"# Mine.\n{text.input_value()}")
        page.get_by_role("button", name="Save the text").click()

        go_to(page, "Armies")
        page.get_by_label("Drop in army lists").set_input_files(army)
        expect(page.locator(".army").first).to_contain_text("As your patch fields it")

        go_to(page, "Claims")
        choose(page, What_to_measure="Dice rolled", I_hope_that_it="goes up")
        page.get_by_role("button", name="Add the claim").click()
        expect(page.get_by_text("Dice rolled rises, by 5% or more.").first).to_be_visible()

        go_to(page, "Playtest")
        page.get_by_label("Games under each set of rules").fill("2")
        page.get_by_role("button", name="Run the playtest").click()
        card = page.locator(".runs-card[data-state=finished]")
        expect(card).to_contain_text("Dice rolled rises")
        report = page.request.get(card.get_by_role("link").first.get_attribute("href")).text()
        assert "steady-aim" in report and "Steady &lt;b&gt;hands" in report

        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        rules = find_rules(str(file))
        assert rules.entries["old-wounding"].in_force and file.read_text().startswith("# Mine.\n")
        assert rules.entries["steady-aim"].rule.wording == ("if: attacker is stationary", "do: +1 to hit rolls")
        expect(page.get_by_role("link", name="Play it")).to_have_attribute("href", f"/?rules={file.name}")


@pytest.mark.slow
def test_on_a_phone_a_stale_page_catches_up_and_nothing_overflows(visit, begin):
    draft = begin("firefight")
    draft.edit("rule", draft={"name": "Keen", "parts": {"when": ["unit shoots"], "do": ["unit becomes suppressed"]}})
    with visit(f"/workshop?patch={draft.name}", phone=True, refusals=[409]) as page:
        page.set_default_timeout(120_000)
        page.get_by_role("button", name="Edit Keen").tap()
        expect(page.locator(".read-back")).to_have_text("When a unit shoots: the unit becomes suppressed.")
        newer = draft.view["rules"][0]["draft"] | {"text": "Newer work."}
        draft.edit("rule", draft=newer)
        page.get_by_role("button", name="Save the rule").tap()
        expect(page.get_by_text("will be saved as a new one")).to_be_visible()
        assert draft.client.get(draft.address).json() == draft.view
        for tab in page.get_by_role("tab").all():
            tab.tap()
            assert page.evaluate("document.documentElement.scrollWidth") == 390

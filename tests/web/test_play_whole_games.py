"""A whole game of each rule set, through the page's own controls."""

import pytest
from playwright.sync_api import expect

from tests.web.hands import Hands, seated

DRAGS = {"choose", "dragged place", "dragged path"}
GAMES = {
    "fifth": (("allocate", "casualties"), DRAGS | {"subset", "assign"}),
    "biomorph": (("allocate", "casualties"), DRAGS | {"subset", "assign"}),
    "hive": (("allocate",), {"choose", "subset", "assign"}),
    "ninth": (("casualties",), DRAGS | {"subset"}),
    "sametime": (("casualties",), DRAGS | {"subset"}),
    "firefight": (("parts",), DRAGS | {"assign"}),
    "forgotten": ((), DRAGS),
}
"""The routine choices to ask for, and the ways of answering that a game must then come to."""


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES)
def test_a_whole_game(visit, club, rules):
    topics, wanted = GAMES[rules]
    [link] = seated(club, rules)
    with visit(f"/seat/{link.token}") as page:
        hands, made, answered = Hands(page), [], set()
        hands.wait()
        hands.ask_me(*topics)
        while (question := (view := hands.view)["question"]) and not wanted <= set(made):
            if question["topic"] in answered:
                hands.leave("Always")
                continue
            made.append(hands.answer(view))
            if made[-1] in wanted:
                answered.add(question["topic"])
        assert wanted <= set(made)
        view = hands.leave("the game") if question else view
        result = {0: "Victory", 1: "Defeat", None: "A draw"}[view["winner"]]
        expect(page.locator(".ending > h2")).to_have_text(result)
        expect(page.locator(".log .entry")).to_have_count(len(view["log"]))
        expect(page.locator(".piece")).to_have_count(len(view["scene"]["tokens"]))
        expect(page.locator(".log .patched")).to_have_count(sum(len(entry["patch"]) for entry in view["log"]))
        page.locator(".review textarea").first.wait_for()
        expect(page.get_by_role("link", name="Watch the replay")).to_have_attribute(
            "href", f"/replays?match={link.match}"
        )
    with club.matches.using(link.match) as match:
        assert match.game.state.is_over
        assert match.seats[0].answers == len(made)

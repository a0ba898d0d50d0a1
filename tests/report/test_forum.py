"""Battle reports for forums."""

import re

import pytest
from markdown_it import MarkdownIt

from houserule.report.forum import LONGEST_POST, battle_report
from tests.lab.reviewed import made_up, sides

MARKUP = "[/quote][url=x]a[/url] *b* <img src=x>\n# c\n- [d](e)"


def test_it_tells_the_whole_game():
    assert battle_report(made_up(), "markdown").split("\n\n") == [
        "# Battle report: Reds against Blues",
        "- **Rules:** Long run 1.0, on example\n- **Mission:** kill points\n- **Table:** open\n"
        "- **Played:** at a table, on 3 February 2020",
        "## The armies",
        "**Reds** (100 points), played by Example A: 5 Riflemen.",
        "**Blues** (90 points), played by a person: Walker.",
        "## The battle",
        "**Turn 1, Blues.** Walker charged Riflemen. Walker destroyed Riflemen. Score: Reds 0, Blues 1.",
        "## Where the patch made a difference",
        '- **Long run:** A run is 6". It counted 2 times, in turn 1. For instance: Walker, run: 6.',
        "## The result",
        "**Blues won, 1 to 0.** It lasted 1 turn.",
        "It took 60 min. The estimate, from bots' games with these armies, is 40 min.",
        "## What the players thought",
        "**Example A (Reds)** gave it 2 out of 5.",
        "> An example note, made up for a test.",
        "- **Long run:** An example note on a rule.",
        "**The player of Blues** gave it 5 out of 5.\n",
    ]


def test_a_rule_that_never_came_up_is_named_where_the_whole_game_was_seen():
    assert "[*][b]Never came up:[/b] Long charge." in battle_report(made_up(place="browser"), "bbcode")


def test_users_words_add_no_markup():
    def tags(words):
        review = {"side": 0, "name": words, "note": words, "rule_notes": {"cover": words}}
        game = made_up(sides=sides(name=words), mission=words, reviews=[review])
        html = MarkdownIt().render(battle_report(game, "markdown"))
        return re.findall(r"</?(?!p>)\w+", html), re.findall(r"\[.*?\]", battle_report(game, "bbcode")), html

    assert tags(MARKUP)[:2] == tags("plain")[:2]
    assert "[/quote][url=x]a[/url] *b* &lt;img src=x&gt;" in tags(MARKUP)[2]


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@pytest.mark.parametrize(("turns", "last_told"), [(12, True), (100, False)])
def test_a_long_game_fits_in_a_post_and_keeps_its_result(markup, turns, last_told):
    lines = [{"text": f"Deed {rank}{' and more' * 20}.", "rank": rank} for rank in range(12)]
    story = [{"turn": turn + 1, "side": 0, "lines": lines} for turn in range(turns)]
    post = battle_report(made_up(story=story), markup)
    assert len(post) <= LONGEST_POST
    assert all(words in post for words in ("Deed 0", "Blues won", "An example note on a rule."))
    assert (f"Turn {turns}," in post, "is left out" in post) == (last_told, not last_told)

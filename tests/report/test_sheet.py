"""Quick references and patch notes."""

from html import unescape

import pytest
from markdown_it import MarkdownIt

import houserule
from houserule.patches import rule_set_names
from houserule.report.markdown_text import escaped

HOSTILE = "<script>alert(1)</script> *bold* _so_ [link](http://a.example) ![x](y) `code` ~~gone~~ &amp; a|b \\ #"
PATCH = '''
from houserule.engine.rules import Modifier, Rule, rule

BASE = "fifth"

@rule("long-legs", needs="run")
class LongLegs(Rule):
    """{summary}"""

    bonus: Modifier = {bonus}

    def run_roll(self, game, unit, usual):
        return usual.plus({sign}self.bonus)
'''


def patch(path, summary="A run is longer.", bonus=1, sign="", above=""):
    path.write_text(above + PATCH.format(summary=summary, bonus=bonus, sign=sign), encoding="utf-8")
    return path


def rulings(sheet):
    return {ruling["id"]: ruling for ruling in sheet.to_json()["rules"]}


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", [*rule_set_names(), "biomorph+hive"])
def test_every_rule_in_force_is_under_one_heading_with_its_summary(rules):
    listed = [rule for rule in houserule.list_rules(rules).rules if rule.enabled and not rule.dormant]
    sheet = houserule.sheet(rules)
    assert sorted(ruling.id for ruling in sheet.in_force) == sorted(rule.id for rule in listed)
    assert not {"Rules", "House rules"} & set(sheet.chapters)
    for page in (rendered(sheet.text), houserule.sheet(rules, format="html").text):
        text = unescape(page)
        assert [rule.id for rule in listed if rule.summary not in text] == []


def test_a_whole_game_has_nothing_highlighted():
    assert {ruling["change"] for ruling in rulings(houserule.sheet("firefight")).values()} == {None}


def test_each_kind_of_change_is_marked():
    sheet = houserule.sheet("biomorph", with_rules="victory-points", without_rules="run", settings={"cover.wire": 5})
    expected = {
        "massive-trauma": "added",
        "instant-death": "replaced",
        "gets-hot": "removed",
        "run": "switched-off",
        "steady-run": "dormant",
        "victory-points": "switched-on",
        "cover": "settings",
        "saves": None,
    }
    assert {rule: rulings(sheet)[rule]["change"] for rule in expected} == expected
    assert "Replaces **Instant death**" in sheet.text
    assert "**steady-run**: dormant: needs run" in sheet.text


def test_a_summary_that_a_setting_or_a_patch_overrules_says_so():
    text = houserule.sheet("biomorph", settings={"steady-run.bonus": 3}).text
    run, steady = text.index("**Run**"), text.index('A run is D3+2"')
    assert "See also **Steady run**" in text[run:steady]
    assert "**bonus = 3** (usually 2)" in text[steady:].splitlines()[1]


def test_a_replacement_stands_where_the_old_rule_stood():
    before, after = ([each.id for each in houserule.sheet(name).chapters["Morale"]] for name in ("fifth", "biomorph"))
    assert after == ["easy-rally" if rule == "regroup" else rule for rule in before]


def test_notes_run_from_the_old_rules_to_the_new():
    forth, back = houserule.sheet("biomorph", against="fifth"), houserule.sheet("fifth", against="biomorph")
    assert {ruling.id: reason for ruling, reason in forth.removed}["pinning"] == "replaced by two-step-pinning"
    assert {ruling.id for ruling in forth.added} == {ruling.id for ruling, _ in back.removed} > {"suppression"}
    assert forth.changed == ()


def test_switches_touch_only_the_new_rules():
    [change] = houserule.sheet("ninth", against="ninth", settings={"hit.cap": 2}).to_json()["changed"]
    assert (change["id"], change["settings"]) == ("hit", [{"name": "cap", "was": 1, "now": 2}])
    assert "The same rules are in force" in houserule.sheet("ninth", against="ninth").text


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"bonus": 2}, "bonus is now **2** (was 1)"),
        ({"summary": "A run is far longer."}, "**Now:** A run is far longer."),
        ({"sign": "-"}, "Its Python code has changed"),
        ({"above": "# Moved down the file.\n\n"}, "The same rules are in force"),
    ],
)
def test_notes_between_two_versions_of_a_python_patch(tmp_path, change, said):
    assert said in houserule.sheet(patch(tmp_path / "new.py", **change), against=patch(tmp_path / "old.py")).text


@pytest.mark.parametrize("words", [HOSTILE, "1. first", "2) second", "- item", "+ item", "---", "===", "> so", "# Big"])
def test_markdown_shows_words_as_they_were_written(words):
    inside = rendered(f"- {escaped(words)}").removeprefix("<ul>\n<li>").removesuffix("</li>\n</ul>\n")
    assert "<" not in inside
    assert unescape(inside) == words


@pytest.mark.parametrize("against", [None, "fifth"])
def test_users_words_stay_text(tmp_path, against):
    mine = patch(tmp_path / "mine.py", summary=HOSTILE.replace("\\", "\\\\"))
    markdown, html = (houserule.sheet(mine, against=against, format=each).text for each in ("markdown", "html"))
    for page in (rendered(markdown), html):
        assert "<script" not in page
        assert HOSTILE in unescape(page)


def test_out_is_a_folder_or_a_file(tmp_path):
    assert [file.suffix for file in houserule.sheet("firefight", out=tmp_path / "all").files] == [".md", ".html"]
    assert [file.suffix for file in houserule.sheet("firefight", out=tmp_path, format="HTML").files] == [".html"]
    houserule.sheet("firefight", out=tmp_path / "new" / "mine.html")
    assert (tmp_path / "new" / "mine.html").read_text(encoding="utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "htlm"}, "Did you mean 'html'"),
        ({"against": "ninth"}, "two versions of one game"),
        ({"format": "html", "out": "mine.md"}, "should end in .html"),
        ({"out": "mine.pdf"}, "print that from a browser"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.sheet("fifth", **options)


WRITTEN = """
name = "Steady <b>hands</b>"
version = "{version}"
base = "fifth"
without = ["{without}"]

[[rule]]
id = "steady-aim"
if = "range <= {inches}"
do = "shots +1"
"""


def test_two_versions_of_a_written_patch(tmp_path):
    old, new = tmp_path / "old.toml", tmp_path / "new.toml"
    old.write_text(WRITTEN.format(version="1.0", without="pinning", inches=12))
    new.write_text(WRITTEN.format(version="1.1", without="gets-hot", inches=18))
    sheet, notes = houserule.sheet(new), houserule.sheet(new, against=old)
    assert "steady-aim" in [ruling.id for ruling in sheet.chapters["House rules"]]
    assert sheet.text.count("shots +1") == 1
    assert rulings(sheet)["gets-hot"]["change"] == "switched-off"
    assert [version[1:] for version in notes.versions] == [("1.0", "1.1")]
    assert "pinning" in [ruling.id for ruling in notes.added]
    assert "gets-hot" in [ruling.id for ruling, _ in notes.removed]
    [change] = notes.changed
    assert (change.lines_gone, change.lines_new) == (["if: range <= 12"], ["if: range <= 18"])
    assert "<b>hands" not in rendered(notes.text) + houserule.sheet(new, format="html").text

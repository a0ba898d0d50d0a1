from pathlib import Path

import pytest

from houserule.engine.files import parse_toml
from houserule.patches import find_rules

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.toml"))
KEEN = {"name": "Keen eyes", "parts": {"if": ['range <= 12"'], "do": ["+1 to hit rolls"]}}

COMMENTED = '''\
# Our club's rules.
Name = "Club"
base = "fifth"   # not ninth

[settings]
game-length.least-turns = 4  # we close early

# First.
[[Rules]]
id = "one"
text = """Not a heading:
[[rule]]
# nor a comment"""
units = ["Veterans"]
then = "shots +1"   # generous

# Hopes.
[[claim]]
id = "fun"

# ---- The weather ----

# Second.
[[Rules]]
id = "two"
when = "start of each round"
roll = "D6"

[Rules.table]
"1" = "nothing"  # calm

# Third.
[[Rules]]
name = "Third time"
do = "+{bonus} to wound rolls"
settings = { bonus = 1 }
# The end.
'''


@pytest.mark.slow
def test_the_download_gives_the_same_rules_on_the_command_line(begin, host, tmp_path):
    draft = begin("biomorph", "hive", title='Tom\'s "best" <b>/rules')
    draft.edit("switch", rule="go-to-ground", on=False)
    draft.edit("setting", rule="massive-trauma", setting="wounds", value="3")
    draft.edit("rule", draft=KEEN)
    draft.edit("change", draft={"of": "weapon", "which": "heavy", "key": "shots", "value": "+1"})
    draft.edit("claim", draft={"metric": "table_minutes", "direction": "down", "matters": 5, "is_relative": True})
    (file := tmp_path / "downloaded.toml").write_bytes(host.get(f"{draft.address}/file").content)
    rules = find_rules(str(file))
    assert rules.title == 'Tom\'s "best" <b>/rules'
    assert [each.name for each in rules.rule_sets[:3]] == ["fifth", "biomorph", "hive"]
    assert not rules.entries["go-to-ground"].enabled and rules.entries["massive-trauma"].rule.wounds == 3
    assert rules.entries["keen-eyes"].rule.wording == ('if: range <= 12"', "do: +1 to hit rolls")
    assert rules.entries["heavy-shots"].rule.wording == ("weapon: heavy", "shots: +1")
    [claim] = rules.rule_sets[-1].claims
    assert (claim.words, claim.matters, claim.is_relative) == ("Time at the table falls, by 5% or more.", 0.05, True)
    shown = {rule["id"]: rule["on"] for chapter in draft.view["chapters"] for rule in chapter["rules"]}
    assert shown == {rule_id: entry.enabled for rule_id, entry in rules.entries.items()}


def test_what_is_put_back_as_the_base_has_it_leaves_the_file(begin):
    draft = begin("biomorph")
    empty = draft.view["text"]
    draft.edit("switch", rule="massive-trauma", on=False)
    assert [draft.rule(each)["change"] for each in ("massive-trauma", "instant-death")] == [
        "switched off",
        "back in force",
    ]
    draft.edit("switch", rule="massive-trauma", on=True)
    assert draft.rule("instant-death")["dormant"] == "Replaced by “Massive trauma”"
    draft.edit("setting", rule="massive-trauma", setting="wounds", value="3")
    [setting] = [each for each in draft.rule("massive-trauma")["settings"] if each["name"] == "wounds"]
    assert (setting["value"], setting["usual"], setting["kind"]) == (3, 2, "whole")
    assert draft.edit("setting", rule="massive-trauma", setting="wounds", value=" 2 ")["text"] == empty


@pytest.mark.slow
def test_edits_touch_nothing_else_in_a_file(drop_in):
    draft, text = drop_in(COMMENTED), COMMENTED
    assert draft.view["rules"][0]["more"] == ["only for Veterans"]
    first = draft.view["rules"][0]["draft"]
    steps = [
        ("rule", {"draft": first}, "", ""),
        ("rule", {"draft": first | {"parts": {"do": ["shots +2"]}}}, "shots +1", "shots +2"),
        ("setting", {"rule": "game-length", "setting": "least-turns", "value": "3"}, "turns = 4", "turns = 3"),
        ("switch", {"rule": "run", "on": False}, "ninth\n", 'ninth\nwithout = ["run"]\n'),
        ("title", {"title": "Pub", "version": ""}, '"Club"', '"Pub"'),
        ("remove", {"kind": "rule", "index": 1}, text[text.index("\n# Second") : text.index("\n# Third")], ""),
    ]
    for deed, content, old, new in steps:
        text = text.replace(old, new)
        assert draft.edit(deed, **content)["text"] == text


def test_a_rule_keeps_its_id_when_renamed_and_takes_its_switches_when_removed(drop_in):
    draft = drop_in(COMMENTED)
    draft.edit("setting", rule="third-time", setting="bonus", value="2")
    draft.edit("switch", rule="third-time", on=False)
    draft.edit("rule", draft=draft.view["rules"][2]["draft"] | {"name": "Lucky"})
    assert (draft.view["rules"][2]["name"], draft.view["rules"][2]["id"]) == ("Lucky", "third-time")
    assert "third" not in draft.edit("remove", kind="rule", index=2)["text"].casefold()


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        "settings = { game-length.least-turns = 4 }",
        "settings.game-length.least_turns = 4",
        '[Settings]\n"game-length.least-turns" = 4',
        "[settings.game-length]\nleast-turns = 4",
    ],
)
def test_settings_are_found_however_they_are_written(drop_in, settings):
    draft = drop_in(f'base = "biomorph"\n{settings}')
    draft.edit("setting", rule="massive-trauma", setting="wounds", value="3")
    for turns in (3, 5):
        draft.edit("setting", rule="game-length", setting="least-turns", value=str(turns))
        values = {
            each["name"]: each["value"]
            for it in ("game-length", "massive-trauma")
            for each in draft.rule(it)["settings"]
        }
        assert (values["least-turns"], values["wounds"]) == (turns, 3)
    assert "least" not in draft.view["text"]


@pytest.mark.slow(but="belt-fed")
@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_is_as_it_was_once_a_rule_has_come_and_gone(drop_in, file):
    draft = drop_in(file.read_bytes())
    for rule in draft.view["rules"]:
        assert draft.ask("try", **rule["draft"]).json()["fault"] is None
    count = len(draft.view["rules"])
    assert draft.edit("rule", draft=KEEN)["rules"][count]["id"] == "keen-eyes"
    assert draft.edit("remove", kind="rule", index=count)["text"] == file.read_text(encoding="utf-8")


def test_a_file_as_a_word_processor_saves_it_can_be_edited(drop_in):
    text = "base = “fifth”\r\n[rule]\r\nid = a\r\ndo = shots +1\r\n[[change]]\r\nweapon = heavy\r\nshots = +1 # more"
    draft = drop_in(text.encode("utf-16"), "notes.toml.txt")
    keys = parse_toml(draft.edit("rule", draft=KEEN)["text"], "")
    assert [each["id"] for each in keys["rule"]] == ["a", "keen-eyes"]
    assert keys["change"] == [{"weapon": "heavy", "shots": "+1"}]


def test_a_stale_tab_changes_nothing(begin):
    one, other = begin("fifth"), begin("fifth")
    assert one.name == other.name
    one.edit("rule", draft=KEEN)
    for deed, content in (("rule", {"draft": KEEN}), ("text", {"text": 'base = "ninth"'})):
        assert other.ask(deed, revision=other.view["revision"], **content).status_code == 409
    assert begin("fifth").name != one.name
    assert one.client.get(one.address).json() == one.view


def test_an_edit_that_would_not_load_is_refused_with_its_cause(begin):
    draft = begin("biomorph")
    assert "from" in draft.refusal("setting", rule="massive-trauma", setting="wounds", value="900")
    assert "line 2" in draft.refusal("text", text='base = "fifth"\n[[\n')
    assert "no such claim" in draft.refusal("remove", kind="claim", index=-1)
    assert "must be above" in draft.refusal(
        "claim", draft={"metric": "draws", "direction": "near", "level": 9, "upper": 3}
    )


def test_a_file_that_was_spoilt_on_the_disk_can_be_mended(begin, club, host):
    draft = begin("fifth")
    club.library.file("patches", draft.name).write_text('base = "fith"')
    draft.view = host.get(draft.address).json()
    assert "Did you mean 'fifth'?" in draft.view["fault"]
    assert draft.edit("text", text='base = "fifth"')["fault"] is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "kept", "said"),
    [
        ({"metric": "draws", "direction": "down", "matters": 3}, ("down", 0.03, None), "falls, by 3 percentage points"),
        ({"metric": "turns", "direction": "unchanged", "matters": 0.5}, ("unchanged", 0.5, None), "less than 0.5"),
        ({"metric": "score:horde", "direction": "near", "level": 45, "upper": 55}, ("near", 0.05, 0.5), "45% and 55%"),
        ({"metric": "table_minutes", "direction": "below", "level": 90}, ("below", 0, 90), "below 90 minutes"),
        ({"text": "More fun."}, ("up", 0, None), "Only people"),
    ],
)
def test_claims_from_the_menus(begin, club, asked, kept, said):
    draft = begin("fifth")
    [shown] = draft.edit("claim", draft=asked)["claims"]
    [claim] = club.desk.open(draft.name).rules.rule_sets[-1].claims
    assert (claim.direction, claim.matters, claim.level) == kept and said in shown["measure"]
    assert draft.edit("remove", kind="claim", index=0)["claims"] == []

"""Testers' files, what they add up to, and their place in a playtest."""

import json
import re

import pytest

import houserule
from houserule.engine.errors import HouseruleError
from houserule.lab.testers.editions import state_rules
from houserule.lab.testers.files import MOST_BYTES, file_text, gather, parse_game, read_game
from houserule.lab.testers.summary import by_rule_set
from houserule.patches import find_rules, read_switches
from houserule.report.terminal import show
from tests.lab.reviewed import SAMPLE, made_up, sample, sides, written

PATCH = 'name = "Long run"\nbase = "fifth"\n[[rule]]\nid = "long-run"\ndo = "run rolls are 6"\n'


def stated(rules, *settings):
    rules = find_rules(str(rules), read_switches((), (), settings))
    return state_rules(rules, rules.source.files, {})


def figures(group):
    return {figure.key: (figure.games, pytest.approx(figure.people.value)) for figure in group.figures}


def test_a_file_of_the_first_version_opens_and_loses_nothing():
    again = json.loads(file_text(read_game(SAMPLE)))
    assert {key: again[key] for key in sample()} == sample()


def test_what_a_later_release_adds_is_passed_over():
    assert made_up(weather="fog", sides=sides(banner="blue")) == read_game(SAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_however_it_was_saved(encoding):
    text = SAMPLE.read_text().replace("Reds", "Rouges é").replace("\n", " \r\n")
    assert parse_game(text.encode(encoding), "sent.json").sides[0].name == "Rouges é"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "A newer houserule"),
        ({"format": "houserule-game"}, "a saved game"),
        ({"id": "../../games"}, "id: "),
        ({"played": "last week"}, "played: "),
        ({"estimated_minutes": float("nan")}, "estimated_minutes: "),
        ({"reviews": [{"side": 0, "rating": 6}]}, "rating: "),
        ({"reviews": [{"side": 0, "rating": True}]}, "should be a number"),
        ({"reviews": [{"side": 0, "minutes": -5}]}, "minutes: "),
        ({"reviews": [{"side": 0, "note": "x" * 4001}]}, "note: "),
        ({"reviews": [{"side": 0}, {"side": 0}]}, "one review"),
        ({"sides": sides(bot="standard")}, "a bot's side none"),
        ({"padding": "x" * MOST_BYTES}, "over the limit of 5 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(changes, cause):
    with pytest.raises(HouseruleError, match=f"^sent.json: .*{cause}"):
        made_up(**changes)


@pytest.mark.parametrize("content", [b"", b"[]", b"[" * 100_000, SAMPLE.read_bytes()[:900]], ids=len)
def test_what_is_no_testers_file_is_refused(content):
    with pytest.raises(HouseruleError, match="not a tester's file"):
        parse_game(content, "sent.json")


@pytest.mark.parametrize("order", [1, -1])
def test_copies_of_a_game_count_once_with_each_sides_later_review(tmp_path, order):
    amended = sample(reviews=[{"side": 0, "revision": 2, "rating": 3}, {"side": 1, "revision": 1, "rating": 1}])
    [game] = gather([SAMPLE, written(tmp_path / "amended.json", amended)][::order] * 2).games
    assert [review.rating for review in game.reviews] == [3, 5]


def test_a_stray_file_is_passed_over_in_a_folder_and_refused_by_name(tmp_path):
    written(tmp_path / "GAME.JSON", sample())
    stray = written(tmp_path / "roster.json", {"units": []})
    games, [unread] = gather([tmp_path])
    assert (len(games), unread.file) == (1, str(stray))
    with pytest.raises(HouseruleError, match=r"roster\.json"):
        gather([stray])


def test_only_what_changes_play_makes_another_version(tmp_path):
    def edition(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return stated(tmp_path / name).edition

    first = edition("a.toml", PATCH)
    reworded = "# A comment.\nversion = '2'\n" + PATCH.replace("Long run", "Sprint") + 'text = "Run far."\n'
    assert edition("b.toml", reworded.replace("\n", "\r\n")) == first
    assert edition("c.toml", PATCH.replace("6", "5")) != first
    assert stated("biomorph", "massive-trauma.wounds=3").differences(stated("biomorph")) == ["massive-trauma"]


def test_places_opponents_and_versions_are_never_averaged_together():
    def against(number, bot):
        return made_up(number, place="browser", sides=sides(bot=bot), reviews=[])

    older = sample()["rules"] | {"version": "0.9", "rules": sample()["rules"]["rules"][1:]}
    games = [made_up(1), made_up(2, place="browser"), against(3, "standard"), against(4, "random"), made_up(5)]
    [testimony] = by_rule_set([*games, made_up(6, rules=older)])
    assert [(group.setting, len(group.games), group.other_version) for group in testimony.groups] == [
        ("At a table, people against people", 2, ""),
        ("In the browser, people against people", 1, ""),
        ("In the browser, against the random bot", 1, ""),
        ("In the browser, against the standard bot", 1, ""),
        ("At a table, people against people", 1, "Another version of the rules (0.9), which differs in long-run."),
    ]
    assert figures(testimony.groups[3]) == {"person_score": (1, 0.0)}
    [general, on_rule] = testimony.topics
    assert (general.rule, on_rule.rule) == (None, "long-run")
    assert [note.marks for note in on_rule.notes] == [(), (), (), ("another version of the rules",)]


def test_figures_are_by_game_and_leave_out_what_the_bot_mostly_played():
    drawn = made_up(
        2, outcome={"winner": None}, estimated_minutes=60, reviews=[{"side": 0, "rating": 1, "minutes": 30}]
    )
    untimed = made_up(3, first=0, estimated_minutes=500, reviews=[])
    [testimony] = by_rule_set([made_up(1), drawn, untimed, made_up(4, sides=sides(left_to_bot=11))])
    [group] = testimony.groups
    assert (len(group.games), group.mostly_left) == (4, 1)
    assert figures(group) == {
        "rating": (2, (3.5 + 1) / 2),
        "minutes": (2, (60 + 30) / 2),
        "table_minutes": (2, (40 + 60) / 2),
        "first_player_score": (3, (1 + 0.5 + 0) / 3),
        "score:Reds": (3, 0.5 / 3),
        "score:Blues": (3, 2.5 / 3),
    }


@pytest.mark.parametrize("games", [1, 3, 5])
def test_a_few_wins_in_a_row_prove_nothing(games):
    """An even game gives five in a row, for one side or the other, one time in 16."""
    [testimony] = by_rule_set([made_up(number) for number in range(games)])
    [score] = [figure.people for figure in testimony.groups[0].figures if figure.key == "first_player_score"]
    assert score.low < 0.5 < score.value == score.high == 1


@pytest.mark.slow
def test_a_playtest_shows_testers_games_and_none_of_its_own_figures_moves(tmp_path, capsys):
    patch, sent = tmp_path / "long-run.toml", tmp_path / "sent"
    sent.mkdir()
    patch.write_text(PATCH.replace("6", "5"))
    older = stated(patch)
    patch.write_text(PATCH)
    review = {"side": 0, "name": "<i>Example</i>", "note": "<script>An example</script>"}
    for number, rules in enumerate([stated(patch), older, stated("fifth"), stated("hive")]):
        written(sent / f"{number}.json", sample(number, rules=rules.model_dump(), reviews=[review]))
    alone, beside = (
        houserule.playtest(str(patch), games=2, jobs=1, out=tmp_path / "out", testers=testers) for testers in ((), sent)
    )
    found, own = beside.to_json(), ("testers", "command", "report", "reused")
    assert alone.to_json()["testers"] is None
    assert found | dict.fromkeys(own) == alone.to_json() | dict.fromkeys(own)
    assert "--testers" in beside.command
    patched, base = found["testers"]["rule_sets"]
    assert (found["testers"]["games"], found["testers"]["elsewhere"], base["rules"]) == (3, 1, "fifth")
    current, other = (group["figures"]["first_player_score"]["bots"] for group in patched["groups"])
    assert (current, other) == (found["metrics"]["first_player_score"]["rules"], None)
    assert "differs in long-run" in patched["groups"][1]["other_version"]

    def sections(playtest):
        return dict(re.findall(r'<section id="(\w+)">(.*?)</section>', playtest.report.read_text("utf-8"), re.DOTALL))

    section = sections(beside)["testers"]
    assert "&lt;script&gt;An example" in section
    assert "<i>" not in section
    assert sections(beside) | {"repeat": ""} == sections(alone) | {"repeat": "", "testers": section}
    show(beside)
    assert "Left out: 1 game under other rule sets." in capsys.readouterr().out

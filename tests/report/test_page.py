import re
from dataclasses import replace
from html import unescape

import pytest

import houserule
from houserule.engine.errors import HouseruleError
from houserule.report.page import write_report
from tests import tiny_game
from tests.report import samples


@pytest.fixture
def read(tmp_path):
    """The words of a playtest's report, or of one of its sections."""

    def read(playtest, section=None):
        write_report(playtest, tmp_path / "out" / "report.html")
        page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
        part = f'<section id="{section}">(.*?)</section>' if section else "<body>(.*)</body>"
        return " ".join(unescape(re.sub("<[^>]*>", " ", re.search(part, page, re.DOTALL)[1])).split())

    return read


def test_warnings_come_before_findings_and_lesser_cautions_after(read):
    words = read(samples.playtest())
    order = (
        "overrun never fired",
        "One game crashed",
        "houserule play patch --seed 77",
        "200 points more",
        "14 minutes shorter",
        "8% could have been missed",
        "Bots played these games",
        "Some wargear is ignored",
        "A score counts a win",
    )
    assert sorted(order, key=words.index) == list(order)


def test_a_figure_stands_beside_the_bases_with_intervals_and_the_difference(read):
    words = read(samples.playtest(), "length")
    assert "patch: 148 min (145 to 151) core: 162 min (159 to 165) Changed by -14.0 min (-17.0 to -11.0)" in words
    assert "Difference -86.0" in words
    assert "Each roll takes 15 seconds." in words


def test_every_unchanged_figure_says_what_could_have_been_missed(read):
    assert "Could have missed The winning margin 1.40 1.20 0.40" in read(samples.playtest(), "findings")


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "games"), [("tiny", 1), ("tiny-keen", 2), ("tiny-field-keen", 40)])
def test_games_really_played_are_reported_in_full(read, rules, games):
    with tiny_game.installed():
        playtest = houserule.playtest(rules, games=games, jobs=1)
    words = read(playtest)
    said = [each.text for each in (*playtest.cautions, *(each for each in playtest.findings if each.metric))]
    assert [text for text in (*said, playtest.command, playtest._battle.command) if text not in words] == []
    assert not re.search(r"\b(nan|inf|None)\b", words)


def test_a_rule_sets_own_metrics_are_shown_unless_no_game_gave_them(read):
    words = read(samples.playtest(), "own")
    assert "Deep strikes that went wrong" in words
    assert "no game gave" not in words


def test_each_rule_says_how_often_it_fired_or_why_it_could_not(read):
    words = read(samples.playtest(), "rules")
    assert re.search("on trial overrun set, by the author .*? Never fired suppression .*? 75% of games 1,204 t", words)
    assert re.search("instant-death .*? Dormant: replaced by massive-trauma", words)
    assert re.search("night-fight .*? Switched off", words)


def test_options_say_how_often_they_were_offered_and_taken(read):
    words = read(samples.playtest(), "options")
    assert "Go to ground patch: 20.0% (180 of 900)" in words
    assert "Overrun the passengers patch: never offered core: not in these rules" in words


def test_what_was_not_modelled_is_listed_with_its_share_of_points(read):
    assert "units worth 12.0% of its points Captain Iron halo" in read(samples.playtest(), "units")


def test_the_key_to_a_picture_gives_losses_statuses_and_reserves(read):
    words = read(samples.playtest(), "battle")
    assert "3 Heavy squad \u00d79 (\u22121) suppressed" in words
    assert "In reserve: Drop troops" in words
    assert 'The table is 72" by 48"' in words


def test_a_line_of_narration_carries_its_units_number_unless_two_share_the_name(read):
    playtest = samples.playtest()
    names = playtest._battle.names._replace(units=[*samples.UNITS, "Scouts elite", "Captain", *"WXYZ"])
    moment = replace(playtest._battle.moments[0], lines=("Scouts elite flee", "Scouts hide", "Captain falls"))
    battle = replace(playtest._battle, names=names, moments=(moment,))
    assert "7 Scouts elite flee 4 Scouts hide Captain falls" in read(replace(playtest, _battle=battle), "battle")


def test_with_no_base_nothing_is_compared(read):
    words = read(samples.playtest(paired=False))
    assert "patch on its own" in words
    assert not re.search("[Dd]ifference|no figure|None", words)


def test_a_game_with_no_table_is_told_in_words(read):
    words = read(samples.with_no_table())
    assert "Hand: Ace" in words
    assert "Green Tide wins" in words
    assert not re.search("The table is|by mission|by table|each turn|First turn", words)


def test_a_run_stopped_at_once_shows_no_empty_charts(read):
    words = read(samples.with_no_games())
    assert "Stopped before any game had ended." in words
    assert "houserule playtest patch --games 200" in words
    assert not re.search("Who wins|Losses|typical battle|no figure|Never fired|never fired", words)


def test_a_name_that_is_not_valid_text_does_not_lose_the_report(read):
    assert "army-?.toml" in read(replace(samples.with_no_table(), command="army-\udce9.toml"))


def test_a_place_that_cannot_be_written_gets_a_clear_error(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(HouseruleError, match="the report cannot be written"):
        write_report(samples.with_no_games(), tmp_path / "taken" / "report.html")

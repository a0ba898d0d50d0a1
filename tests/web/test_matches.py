"""Matches, as the holders of their links meet them."""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from benchmarks.serving import served
from houserule import HouseruleError
from houserule.bots import new_bot
from houserule.club import fixtures, matches
from houserule.club.house import Club
from houserule.engine.events import Rolled
from tests.web.seating import Chair, sit_down

SEED = 12345678901234567890


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr(fixtures, "randbits", lambda bits: SEED)


@contextmanager
def match_of(club, chair):
    with club.matches.using(club.matches.link(chair.token).match) as match:
        yield match


def to_move_and_other(chairs):
    return chairs if chairs[0].wait()["waiting"] == "you" else chairs[::-1]


def test_links_are_long_and_all_different(host):
    tokens = [chair.token for _ in range(3) for chair in sit_down(host, opponent="friend")]
    assert len(set(tokens)) == 6
    assert all(re.fullmatch(r"[\w-]{32}", token) for token in tokens)


def test_a_link_cannot_act_for_the_other_side_nor_see_its_choices(host, guest):
    mover, other = to_move_and_other(sit_down(host, guest, opponent="friend"))
    before = mover.view
    assert (other.view["waiting"], other.view["question"]) == ("friend", None)
    assert other.ask("answer", answer=before["question"]["default"]).status_code == 403
    assert other.ask("leave", span="game").status_code == 403
    assert other.ask("try", option=0).status_code == 403
    assert guest.get(f"{other.base}/odds", params={"step": before["step"], "option": 0}).status_code == 403
    assert other.ask("undo").status_code == 400
    other.do("advance", hurry=True)
    assert mover.view | {"step": 0} == before | {"step": 0}


def test_nothing_that_a_seat_is_told_holds_the_seed_or_the_other_link(host, guest, club):
    mover, other = to_move_and_other(sit_down(host, guest, opponent="friend"))
    with match_of(club, mover) as match:
        assert match.game.setup.seed == SEED
    told = json.dumps([mover.view, guest.get(f"{mover.base}/programme").json(), mover.do("leave", span="choice")])
    assert not [each for each in (str(SEED), other.token, club.key) if each in told]


def test_a_double_click_plays_one_move(host, club):
    [chair] = sit_down(host, opponent="hot-seat")
    view = chair.wait()
    with ThreadPoolExecutor(6) as clicks:
        answers = clicks.map(
            lambda _: chair.ask("answer", step=view["step"], answer=view["question"]["default"]), range(6)
        )
        assert sorted(each.status_code for each in answers) == [200, 409, 409, 409, 409, 409]
    with match_of(club, chair) as match:
        assert sum(seat.answers for seat in match.seats) == 1


def test_a_tab_from_before_an_undo_is_stale_too(host):
    [chair] = sit_down(host, opponent="hot-seat")
    old = chair.wait()
    chair.do("answer", answer=old["question"]["default"])
    assert chair.do("undo")["question"] == old["question"]
    assert chair.ask("answer", step=old["step"], answer=old["question"]["default"]).status_code == 409


@pytest.mark.slow
def test_undo_goes_back_to_the_last_die_and_no_further(host, club):
    [chair] = sit_down(host, opponent="hot-seat")

    def dice_rolled():
        with match_of(club, chair) as match:
            return sum(len(event.faces) for event in match.game.events if isinstance(event, Rolled))

    undone = barred = 0
    while min(undone, barred) < 2:
        before, dice = chair.wait(), dice_rolled()
        chair.do("leave", span="choice")
        if dice_rolled() > dice:
            assert chair.ask("undo").status_code == 400
            barred += 1
        else:
            after = chair.do("undo")
            assert [after[part] for part in ("question", "scene", "log")] == [
                before[part] for part in ("question", "scene", "log")
            ]
            chair.do("leave", span="choice")
            undone += 1


@pytest.mark.slow
@pytest.mark.parametrize("answer", [None, -1, 10**9, "0", True, [[["a"]]], {"reseed": 1}, {"dice": [6]}])
def test_a_wrong_answer_changes_nothing(host, answer):
    [chair] = sit_down(host)
    before = chair.wait()
    assert chair.ask("answer", answer=answer).status_code == 400
    assert chair.view == before


@pytest.mark.slow
def test_a_match_that_has_left_memory_plays_on_as_one_that_has_not(host, monkeypatch):
    [kept] = sit_down(host, opponent="hot-seat")
    expected = kept.play(14)
    monkeypatch.setattr(matches, "MOST_IN_MEMORY", 1)
    [dropped] = sit_down(host, opponent="hot-seat")
    for _ in range(14):
        dropped.play(1)
        assert kept.view["step"] == expected["step"]
    assert [dropped.view[part] for part in ("scene", "log")] == [expected[part] for part in ("scene", "log")]


def test_a_game_outlives_a_killed_server(tmp_path):
    with served(tmp_path) as host:
        [chair] = sit_down(host)
        before = chair.play(6)
    with served(tmp_path) as host:
        chair = Chair(host, chair.token)
        parts = ("step", "question", "scene", "log", "cards")
        assert [chair.view[part] for part in parts] == [before[part] for part in parts]
        assert chair.play(2)["step"] > before["step"]
        assert len(host.get("/api/matches").json()) == 1


@pytest.mark.parametrize(
    ("script", "words"),
    [("CREATE TABLE pets (name)", "some other database"), ("PRAGMA user_version = 99", "format version 99")],
)
def test_a_file_that_is_not_ours_is_left_alone(tmp_path, script, words):
    file = tmp_path / "games.sqlite"
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)
    before = file.read_bytes()
    with pytest.raises(HouseruleError, match=words):
        Club(tmp_path)
    assert file.read_bytes() == before


def test_a_re_roll_of_an_attack_is_asked_only_when_the_bot_would_pay_and_is_never_bought_unasked(host, club):
    [chair] = sit_down(host, rules="ninth", armies=["elite", "gunline"])
    with match_of(club, chair) as match:
        side, asked, passed_over = next(at for at, seat in enumerate(match.seats) if not seat.bot), 0, 0
        while not (asked and passed_over):
            decision = match.game.decision
            if decision.owner == side and decision.topic == "command-re-roll" and match.guide.is_routine(decision):
                is_asked, points = not match.is_bots_go, match.game.state.players[side].command_points
                match.leave_to_bot([side], "choice")
                assert (match.game.state.players[side].command_points < points) == is_asked
                asked, passed_over = asked + is_asked, passed_over + (not is_asked)
            else:
                match.game.answer(new_bot("standard", 0, decision.owner).decide(decision))

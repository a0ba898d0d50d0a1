"""Replays, through the addresses that their page uses."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from hashlib import sha256

import pytest

import houserule
from houserule.bots import new_bot
from houserule.bots.reasons import Part, Weighed
from houserule.club.house import Club
from houserule.club.replays import reel, screen
from houserule.club.replays.reasons import compare
from houserule.club.replays.reel import Recording
from houserule.club.replays.showing import Showing
from houserule.club.views import position_of
from houserule.engine.guide import guide_to
from houserule.engine.saves import MOST_BYTES, read_save, restore_game, saved_text
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.patches import find_rules
from tests.web.seating import Chair, sit_down

RULE_SETS = ("fifth", "biomorph", "hive", "ninth", "sametime", "firefight", "forgotten")


def bots(name):
    return [new_bot(name, 1, side) for side in (0, 1)]


def begun(rules):
    programme = draw_up(Terms((ArmPlan(rules),), seed=3))
    [[fixture]] = Schedule(programme.rota, lambda pairing, _: [(pairing, ("standard", "standard"))], 3, 1)
    return programme.steward.new_game(fixture).begin()


@cache
def played(rules="firefight", bot="standard"):
    return begun(rules).play(bots(bot))


def forged(change, game=None):
    """A save that has been edited, and given the checksum to match."""
    saved = json.loads(saved_text(game or played(), ["standard", "standard"]))
    change(saved["game"])
    return json.dumps(saved | {"checksum": sha256(json.dumps(saved["game"], sort_keys=True).encode()).hexdigest()})


def send(host, content):
    return host.post("/api/uploads/save", params={"name": "game.json"}, content=content)


class Watched:
    def __init__(self, host, kind, name):
        self.host = host
        vars(self).update(host.post("/api/replays", json={"kind": kind, "name": str(name)}).raise_for_status().json())
        self.last = len(self.frames) - 1

    def at(self, frame, what="position"):
        return self.host.get(f"/api/replays/{self.key}/{frame}/{what}").raise_for_status().json()

    def notes(self):
        commentary = self.host.app.state.club.screen.showing(self.key).commentary
        return [note for frame in range(self.last + 1) for note in commentary.on(frame)]

    def take_over(self, frame, **company):
        return self.host.post(f"/api/replays/{self.key}/{frame}/take-over", json=company)


def watch(host, content):
    return Watched(host, "upload", send(host, content).raise_for_status().json()["name"])


def as_shown(game):
    return json.loads(json.dumps(position_of(guide_to(game))))


def game_of(club, match):
    with club.matches.using(match) as held:
        return held.game.copy()


def next_dice(game):
    return game.copy().dice.faces("hit", 0, 6, 40)


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_replay_ends_as_its_game_did_and_can_be_taken_over_half_way(host, club, rules):
    game = played(rules)
    replay = watch(host, saved_text(game, ["standard", "standard"]))
    assert not replay.notice
    assert as_shown(game).items() <= replay.at(replay.last).items()
    assert replay.frames[-1]["told"] == len(replay.log)

    middle = replay.last // 2
    assert all(note["own"] for frame in range(middle, middle + 8) for note in replay.at(frame, "reasons"))
    match = replay.take_over(middle, opponent="hot-seat").json()
    view = Chair(host, match["links"][0]["token"]).view
    assert view["scene"] == replay.at(middle)["scene"]
    assert view["log"] == replay.log[: replay.frames[middle]["told"]]
    assert game_of(club, match["id"]).play(bots("naive")).state.is_over


def test_every_frame_is_the_game_as_it_stood():
    whole = played()
    showing, game = (
        Showing(Recording(whole.rules, whole.setup, whole.inputs, whole.events, [None] * 2)),
        begun("firefight"),
    )
    assert len(showing.reel.frames) > 20
    for number, frame in enumerate(showing.reel.frames):
        for given in whole.inputs[len(game.inputs) : frame.inputs]:
            game.answer(given)
        assert position_of(guide_to(game)).items() <= showing.position(number).items()


def test_each_taking_over_has_its_own_dice_which_outlast_the_server(host, club):
    replay = watch(host, saved_text(played()))
    matches = [replay.take_over(20, side=1).json() for _ in range(2)]
    dice = [next_dice(game_of(club, match["id"])) for match in matches]
    assert len({*map(tuple, dice), tuple(next_dice(club.screen.showing(replay.key).reel.game_at(20)))}) == 3
    with closing(Club(club.folder)) as again:
        assert next_dice(game_of(again, matches[0]["id"])) == dice[0]
    assert [link["sides"] for link in matches[0]["links"]] == [[1]]


def test_a_game_cannot_be_taken_over_at_its_end_nor_past_it(host):
    replay = watch(host, saved_text(played()))
    assert [replay.take_over(frame).status_code for frame in (replay.last, replay.last + 1, -2)] == [400, 404, 404]
    assert host.get("/api/matches").json() == []


@pytest.mark.slow(but="replay")
@pytest.mark.parametrize("way", ["download", "replay", "take over"])
def test_no_save_of_an_unfinished_match_foretells_its_dice_even_after_an_undo(host, club, way):
    [chair] = sit_down(host, opponent="hot-seat")
    [match] = [each["id"] for each in host.get("/api/matches").json()]
    while not chair.play(1)["may_undo"]:
        pass
    address = f"/api/matches/{match}/save"
    if way != "download":
        replay = Watched(host, "match", match)
        address = f"/api/replays/{replay.key}/save"
    if way == "take over":
        address = f"/api/matches/{replay.take_over(replay.last).json()['id']}/save"
    seed = read_save(host.get(address).content, "")["seed"]
    assert game_of(club, match).dice.save()["seed"] != seed
    chair.do("undo")
    with closing(Club(club.folder)) as again:
        assert game_of(again, match).dice.save()["seed"] != seed
    chair.play(12)
    assert not Watched(host, "match", match).notice


def test_the_download_of_an_unfinished_match_opens_where_it_stood(host):
    [chair] = sit_down(host)
    view = chair.play(8)
    save = host.get(f"/api/matches/{host.get('/api/matches').json()[0]['id']}/save").content
    assert as_shown(restore_game(read_save(save, ""), find_rules, {}, "")).items() <= view.items()


# Reasons


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["cautious", "strong:0.25", "standard:risks=3,from-turn=3,always=attack"])
def test_a_bot_that_is_asked_again_chooses_as_it_did(host, tmp_path, bot):
    houserule.play("firefight", bots=[bot, "aggressive"], seed=2, save=tmp_path / "game.json")
    notes = watch(host, (tmp_path / "game.json").read_bytes()).notes()
    assert {note["side"] for note in notes} == {0, 1}
    assert all(note["own"] and not note["would"] for note in notes)


@pytest.mark.slow
def test_anothers_choices_get_an_opinion_and_not_a_bots_reasons(host):
    notes = watch(host, saved_text(played(bot="random"), ["random", None])).notes()
    assert not any(note["own"] for note in notes)
    assert {bool(note["would"]) for note in notes} == {True, False}


def test_a_reason_names_what_tipped_the_choice():
    hide = Weighed(0, 5, (Part("danger avoided", 4), Part("mission", 1)))
    fire = Weighed(1, 1, (Part("danger", -2), Part("damage now", 3)))
    assert compare(hide, fire, "Fire") == (
        "Compared with “Fire”, it is safer and does more for the mission, though it does less damage now."
    )
    assert "next to nothing" in compare(hide, hide._replace(option=1), "Wait")


# Rules that have been corrected


def test_a_save_under_rules_that_have_changed_keeps_its_log_and_its_ending(host):
    game = played()
    original = watch(host, saved_text(game))
    changed = forged(lambda saved: saved["switches"]["settings"].append(["firefight", "range", 2]))
    replay = watch(host, changed)
    assert "rules have changed" in replay.notice
    assert replay.log == original.log
    assert replay.at(0) == original.at(0)
    assert replay.at(replay.last)["scene"] == as_shown(game)["scene"]
    lost = [frame["table"] for frame in replay.frames].index(False)
    assert replay.at(lost, "reasons") == []
    assert replay.take_over(lost).status_code == 400
    assert replay.take_over(lost - 1).status_code == 200


def test_an_unfinished_one_goes_on_from_where_it_was_saved(host, club):
    game = begun("firefight")
    for given in played().inputs[:-10]:
        game.answer(given)
    replay = watch(host, forged(lambda saved: saved["inputs"].__setitem__(3, 9999), game))
    match = replay.take_over(replay.last).json()["id"]
    assert replay.notice
    assert game_of(club, match).digest == game.digest


def test_one_whose_state_can_no_longer_be_read_still_has_its_log(host):
    replay = watch(host, forged(lambda saved: saved.update(seed=4) or saved["boundary"]["state"].update(units=7)))
    assert not replay.frames[-1]["table"]
    assert replay.frames[-1]["told"] == len(replay.log) > 100


# Uploads


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "not a saved game"),
        (lambda: b"\xff\xfe\x00", "game.json"),
        (lambda: "[" * 100_000, "not a saved game"),
        (lambda: saved_text(played())[:5000], "cut short"),
        (lambda: saved_text(played()).replace('"turn": 2', '"turn": 3'), "checksum"),
        (lambda: saved_text(played()).replace('"version": 1', '"version": 2', 1), "newer houserule"),
        (lambda: forged(lambda saved: saved.pop("armies")), "damaged"),
        (lambda: forged(lambda saved: saved.update(events=[{"kind": "no such"}])), "damaged"),
        (lambda: forged(lambda saved: saved.update(mission=float("nan"))), "damaged"),
        (lambda: forged(lambda saved: saved["table"].update(width=1e9)), "240"),
        (lambda: forged(lambda saved: saved.update(inputs=[0] * (reel.MOST_INPUTS + 1))), "too long"),
    ],
)
def test_a_damaged_upload_is_refused_and_not_kept(host, content, words):
    refusal = send(host, content())
    assert refusal.status_code == 400
    assert words in refusal.json()["error"]
    assert host.get("/api/saves").json()["uploads"] == []


def test_an_oversized_upload_is_refused_unread(host):
    headers = {"content-length": str(MOST_BYTES + 1)}
    assert host.post("/api/uploads/save?name=a.json", content=b"{}", headers=headers).status_code == 413


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_rewritten_opens(host, encoding):
    text = json.dumps(json.loads(saved_text(played())), indent=1).replace("\n", "\r\n")
    assert watch(host, text.encode(encoding)).log[-1]["kind"] == "result"


def test_python_runs_only_if_its_file_was_named_on_the_command_line(host, tmp_path):
    code = f'BASE = "firefight"\nopen({str(tmp_path / "ran")!r}, "w").close()\n'
    (patch := tmp_path / "mine.py").write_text(code)
    save = forged(lambda saved: saved.update(rules=str(patch), files={str(patch): [str(patch), code]}))
    assert "houserule serve mine.py" in send(host, save).json()["error"]
    assert not (tmp_path / "ran").exists()
    with closing(Club(tmp_path / "other", [str(patch)])) as club:
        assert club.screen.showing(club.screen.add_upload("a.json", save.encode())).reel.is_faithful


def test_a_save_cannot_name_a_file_of_the_servers(host, tmp_path):
    (patch := tmp_path / "mine.toml").write_text('base = "firefight"')
    assert send(host, forged(lambda saved: saved.update(rules=str(patch)))).status_code == 400
    for name in ("a=1.toml", "weights"):
        (weights := tmp_path / name).write_text("risks = 9")
        named = [f"standard:{weights}", str(weights)]
        assert watch(host, forged(lambda saved, named=named: saved.update(players=named))).players == [None, None]


def test_only_a_few_replays_stay_open_and_an_upload_opens_again(host, monkeypatch):
    monkeypatch.setattr(screen, "MOST_OPEN", 1)
    monkeypatch.setattr(screen, "MOST_UPLOADS", 2)
    first, second, third = (watch(host, saved_text(played()) + " " * spaces) for spaces in range(3))
    assert host.get(f"/api/replays/{second.key}/0/position").status_code == 404
    assert Watched(host, "upload", second.key).log == first.log
    assert [each["id"] for each in host.get("/api/saves").json()["uploads"]] == [third.key, second.key]


def test_a_searchs_games_are_listed_and_no_other_file_is_opened(host, club):
    (folder := club.folder / "exploits").mkdir()
    for file in (folder / "game.json", club.folder / "outside.json"):
        file.write_text(saved_text(played()))
    (folder / "broken.json").write_text("{")
    [listed] = host.get("/api/saves").json()["exploits"]
    assert (listed["sides"], listed["winner"]) == (list(played().setup.names.sides), played().state.winner)
    assert Watched(host, "exploit", listed["id"]).last > 20
    assert host.post("/api/replays", json={"kind": "exploit", "name": "../outside.json"}).status_code == 404


# The store


@pytest.mark.slow
def test_a_playtests_games_are_sifted_and_replayed(host, club):
    assert host.get("/api/stored").json() == []
    houserule.playtest("firefight", games=12, jobs=1, store=club.folder / "results.sqlite")
    [run] = host.get("/api/stored").json()

    def sift(**asked):
        return host.get("/api/stored/games", params={"run": run["key"], **asked}).json()["games"]

    games = sift()
    assert len(games) == run["games"] == 12
    won = [game for game in games if game["winner"] is not None and game["sides"][game["winner"]] == "Brutes"]
    assert 0 < len(won) < 12
    assert sift(winner="Brutes") == won
    assert sift(draws=True) == [game for game in games if game["winner"] is None]
    assert sift(army="Brutes", against="Colonists") == [game for game in games if len(set(game["sides"])) == 2]
    assert sift(army="Brutes", against="Brutes") == [game for game in games if set(game["sides"]) == {"Brutes"}]
    widest = max(game["margin"] for game in games)
    assert sift(margin=widest) == [game for game in games if game["margin"] == widest]
    assert sift(order="widest") == sorted(games, key=lambda game: -game["margin"])
    assert sift(skip=10) == games[10:]
    assert sift(army="' OR 1 --") == []

    replay = Watched(host, "game", won[0]["game"])
    assert (replay.notice, replay.at(replay.last)["winner"]) == ("", won[0]["winner"])
    assert all(note["own"] for note in replay.notes())
    with closing(sqlite3.connect(club.folder / "results.sqlite")) as store, store:
        store.execute("UPDATE games SET turns = 99")
    other = next(game for game in games if game != won[0])
    assert "NOT the game that was stored" in Watched(host, "game", other["game"]).notice
    for name in ("13", "x", "9" * 30):
        assert host.post("/api/replays", json={"kind": "game", "name": name}).status_code in (400, 404)

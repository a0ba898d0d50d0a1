"""Reviewing a finished game, and the designer's list of testers' games."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from houserule.club import fixtures
from houserule.club.house import Club
from houserule.club.stories import story_of_game, story_of_log
from houserule.engine.events import Applied, Damaged, Destroyed, Names, Rolled, Standing, TurnBegan
from houserule.engine.referee import Line
from houserule.lab.testers.files import parse_game
from tests.lab.reviewed import SAMPLE, sample, written
from tests.web.seating import sit_down

EXAMPLE = {"rating": 4, "minutes": 35, "name": "Example A", "note": "An example note."}


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    monkeypatch.setattr(fixtures, "randbits", lambda bits: 1234567890123456789)


def finish(*chairs):
    """Each leaves the rest of the game to the bot."""
    while not chairs[0].wait()["over"]:
        next(chair for chair in chairs if chair.view["waiting"] == "you").do("leave", span="game")
    return chairs


def write(chair, side, **review):
    return chair.client.post(f"{chair.base}/review", json={"side": side} | EXAMPLE | review)


def send(host, content):
    return host.post("/api/uploads/tester", params={"name": "sent.json"}, content=json.dumps(content)).json()


def listed(host):
    rule_sets = host.get("/api/testers").json()["rule_sets"]
    return [game for each in rule_sets for group in each["groups"] for game in group["games"]]


def test_each_seat_keeps_and_amends_its_own_review_alone(host, guest, club):
    first, second = sit_down(host, guest, opponent="friend")
    assert "once it is over" in write(first, 0).json()["error"]
    finish(first, second)
    assert listed(host) == []
    assert [write(first, 0).status_code, write(second, 1, rating=2).status_code] == [200, 200]
    assert write(second, 0, revision=1, rating=1).status_code == 403
    assert write(first, 0, rating=1).status_code == 409
    assert "unknown rule" in write(first, 0, revision=1, rule_notes={"no-such": "x"}).json()["error"]
    assert "rating" in write(first, 0, revision=1, rating=9).json()["error"]
    write(first, 0, revision=1, rating=5).raise_for_status()
    with closing(Club(club.folder)) as restarted:
        reviews = restarted.testers.at_seat(first.token).game.reviews
    assert [(each.rating, each.minutes) for each in reviews] == [(5, 35), (2, 35)]
    [game] = listed(host)
    assert ([each["rating"] for each in game["ratings"]], game["mostly_left"]) == ([5, 2], True)
    assert guest.get("/api/testers").status_code == 403


@pytest.mark.slow
def test_a_testers_file_has_the_game_and_no_secret(host, guest, club):
    [chair] = finish(*sit_down(host, guest, rules="biomorph", armies=["elite", "gunline"]))
    rules = guest.get(f"{chair.base}/review").json()["rules"]
    order = [(not rule["patch"], not rule["fired"]) for rule in rules]
    assert order == sorted(order)
    assert write(chair, 1).status_code == 403
    write(chair, 0, rule_notes={"steady-run": "An example.", "run": " "}).raise_for_status()
    file = guest.get(f"{chair.base}/review/file")
    game, view = parse_game(file.content, "sent.json"), chair.view
    assert (game.outcome.winner, game.turns, game.bot) == (view["winner"], view["turn"], "standard")
    assert game.reviews[0].rule_notes == {"steady-run": "An example."}
    with club.matches.using(club.matches.link(chair.token).match) as match:
        assert not any(secret in file.text for secret in (str(match.game.setup.seed), chair.token, club.key))
    assert send(host, file.json()) == {"was": "known"}


def test_routine_and_undone_choices_are_not_counted_as_left_to_the_bot(host, club):
    [chair] = sit_down(host)
    chair.play(3)
    with club.matches.using(club.matches.link(chair.token).match) as match:
        assert [seat.left for seat in match.seats] == [0, 0]
        match.leave_to_bot((0,), "choice")
        assert [seat.left for seat in match.seats] == [1, 0]
        match.undo((0,))
        assert [seat.left for seat in match.seats] == [0, 0]


def test_a_game_that_is_taken_over_at_its_end_counts_as_the_bots(host, club):
    [chair] = finish(*sit_down(host))
    with club.matches.using(club.matches.link(chair.token).match) as match:
        [link] = fixtures.sit_down(club.matches, match.game.copy(), fixtures.Company())["links"]
    assert club.testers.at_seat(link["token"]).game.is_mostly_left


@pytest.mark.slow
def test_a_refereed_game_takes_both_reviews_and_keeps_them_when_its_ending_is_corrected(host, guest, club):
    asked = {"rules": "forgotten", "armies": ["commandos", "marines"]}
    table = SimpleNamespace(client=guest, base=f"/api/referee/{host.post('/api/bouts', json=asked).json()['token']}")
    assert "once it is over" in write(table, 0).json()["error"]
    guest.post(f"{table.base}/end", json={"step": 0, "winner": 0}).raise_for_status()
    assert [write(table, side).status_code for side in (0, 1)] == [200, 200]
    mistaken = guest.get(f"{table.base}/review/file").json()
    guest.post(f"{table.base}/undo", json={"step": 1}).raise_for_status()
    guest.post(f"{table.base}/end", json={"step": 2, "winner": 1}).raise_for_status()
    assert "from bots' games" in guest.get(f"{table.base}/review").json()["estimate"]
    assert send(host, mistaken) == {"was": "known"}
    [game] = club.testers.gathered().games
    assert (game.place, game.outcome.winner, len(game.reviews)) == ("table", 1, 2)


def test_importing_counts_a_game_once_and_keeps_the_later_review(host, club):
    amended = sample(reviews=[{"side": 0, "revision": 2, "rating": 3}])
    sent = [send(host, each)["was"] for each in (sample(), sample(), amended, sample())]
    assert sent == ["new", "known", "amended", "known"]
    assert send(host, sample(version=7))["error"].startswith("sent.json: the file has format version 7")
    written(club.testers.folder / "copied by hand.json", sample())
    [game] = listed(host)
    assert [each["rating"] for each in game["ratings"]] == [3, 5]
    assert "gave it 3 out of 5" in host.get(f"/api/testers/{game['id']}/posts").json()["bbcode"]
    host.delete(f"/api/testers/{game['id']}").raise_for_status()
    assert (listed(host), list(club.testers.folder.iterdir())) == ([], [])
    assert host.get(f"/api/testers/{game['id']}/file").status_code == 404


def test_a_turn_is_told_by_its_losses_and_by_what_the_patch_did():
    setup = SimpleNamespace(
        names=Names(("Reds", "Blues"), ("Riflemen", "Gun", "Mob", "Walker")), unit_sides=[0, 0, 1, 1]
    )
    events = [
        TurnBegan("turn", 1, 0),
        Applied("long-run"),
        Rolled("run", 0, "run", 1, None, False, (), 6),
        Damaged("fire", 2, 0, 2, (0, 1), 20.0),
        Damaged("fire", 3, 1, 3, (0,), 90.0),
        Destroyed("fire", 3),
        Damaged("blast", 2, 3, 1, (2,), 10.0),
        TurnBegan("turn", 1, 1),
        Standing("mission", 1, (1.0, 0.0)),
    ]
    rules = SimpleNamespace(patch_rules={"long-run"}, rolls={})
    first, second = story_of_game(SimpleNamespace(events=events, setup=setup, rules=rules))
    assert [(line.text, line.rank) for line in first.lines] == [
        ("Mob lost 3 models to Riflemen and Walker (of the same side).", 1),
        ("Gun destroyed Walker.", 0),
    ]
    assert [(deed.rule, deed.times, deed.example) for deed in first.patch] == [("long-run", 1, "Riflemen, run: 6")]
    assert (second.side, second.lines[0].text, second.scores) == (1, "Nobody was lost.", (1, 0))


def test_a_referees_log_is_told_without_its_dice_and_bookkeeping():
    texts = [
        "Mob moves",
        "Gun loses 1 wound, and has 2 left",
        "charge: 5 [2 3]",
        "Gun loses 2 wounds",
        "Gun: destroyed",
    ]
    [passage] = story_of_log(
        [Line("Turn 2: Blues", 1, True), *map(Line, texts)], Names(("Reds", "Blues"), ("Gun", "Mob"))
    )
    told = [(line.text, line.rank) for line in passage.lines]
    assert (passage.turn, passage.side, told) == (2, 1, [("Gun lost 3 wounds.", 1), ("Gun: destroyed.", 0)])


@pytest.mark.slow
def test_a_review_goes_from_a_phone_to_the_designers_page(host, club, visit, tmp_path):
    [chair] = finish(*sit_down(host, opponent="hot-seat"))
    with visit("/testers", phone=True) as page:
        page.get_by_text("No games yet").wait_for()
        # The clipboard is absent on plain http from another device.
        page.evaluate(
            """async (base) => {
                Object.defineProperty(navigator, "clipboard", { value: undefined });
                document.body.replaceChildren((await import("/static/testers/review.js")).reviewPanel(base));
            }""",
            chair.base,
        )
        form = page.get_by_role("form", name="Review by Brutes")
        form.get_by_label("4 of 5").tap()
        form.get_by_label("What worked").fill("<b>An example</b> note.")
        form.get_by_role("button", name="Add note").tap()
        page.keyboard.type("An example note on a rule.")
        form.get_by_label("Minutes it took").fill("35")
        form.get_by_role("button", name="Save review").tap()
        page.get_by_text("Saved.").wait_for()
        page.get_by_role("button", name="Colonists").tap()
        page.get_by_role("form", name="Review by Colonists").get_by_label("2 of 5").tap()
        with page.expect_download() as download:
            page.get_by_role("button", name="File for the designer").tap()
        download.value.save_as(file := tmp_path / "sent.json")
        game = parse_game(file.read_bytes(), file.name)
        assert [(each.rating, len(each.rule_notes)) for each in game.reviews] == [(4, 1), (2, 0)]
        page.get_by_text("Battle report for a forum").tap()
        page.get_by_role("button", name="BBCode").tap()
        page.get_by_role("button", name="Copy").tap()
        page.get_by_text("Copied.").wait_for()
        assert "[quote]<b>An example</b> note.[/quote]" in page.get_by_label("Battle report").input_value()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        club.testers.remove(game.id)
        page.reload()
        page.locator("input[type=file]").set_input_files([file, SAMPLE])
        page.get_by_text("Imported: 2 new.").wait_for()
        page.get_by_text("<b>An example</b> note.").wait_for()
        page.get_by_role("button", name="Remove Reds against Blues").tap()
        page.get_by_role("dialog").get_by_role("button", name="Remove").tap()
        page.get_by_role("region", name="Long run").wait_for(state="detached")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

"""The workshop's runs."""

import time

import pytest

import houserule
from tests.lab.reviewed import sample, written


def until(host, holds):
    """The latest run, once that holds of it."""
    deadline = time.monotonic() + 300
    while not holds(run := host.get("/api/runs").json()[0]):
        assert time.monotonic() < deadline, run
        time.sleep(0.05)
    return run


def has_ended(run):
    return run["state"] not in ("running", "stopping")


def start(host, **order):
    return host.post("/api/runs", json={"kind": "playtest", "rules": "firefight"} | order)


@pytest.mark.slow
def test_a_playtest_gives_the_figures_of_the_command_and_a_report(host, tmp_path):
    assert start(host, games=4, seed=3).json()["state"] == "running"
    run = until(host, has_ended)
    same = houserule.playtest("firefight", games=4, seed=3, all_claims=True, jobs=1, out=tmp_path / "other").to_json()
    assert (run["state"], run["done"], run["sentences"]) == ("finished", same["games"], same["sentences"][:4])
    assert [each["name"] for each in host.get("/api/reports").json()] == [run["report"]]
    assert (
        "script-src" not in host.get(f"/reports/{run['report']}").raise_for_status().headers["content-security-policy"]
    )


@pytest.mark.slow
def test_a_playtest_shows_the_clubs_testers(host, club):
    rules = sample()["rules"] | {"lineage": ["firefight"]}
    written(club.testers.folder / "sent.json", sample(rules=rules))
    start(host, games=2)
    assert "An example note on a rule." in host.get(f"/reports/{until(host, has_ended)['report']}").text


@pytest.mark.slow
def test_a_run_shows_progress_keeps_others_waiting_and_can_be_stopped(host):
    number = start(host, games=100_000).json()["id"]
    assert until(host, lambda run: run["done"] > 8)["total"] >= 100_000
    assert "another run" in start(host, games=2).json()["error"]
    host.post(f"/api/runs/{number}/stop").raise_for_status()
    run = until(host, has_ended)
    assert run["state"] == "stopped"
    assert 8 < run["done"] < 100_000
    assert host.get(f"/reports/{run['report']}").status_code == 200


@pytest.mark.slow
def test_a_run_that_cannot_be_made_says_why(host):
    start(host, kind="sweep", vary=["firefight.rnge=6..12"], games=2)
    run = until(host, has_ended)
    assert run["state"] == "failed"
    assert "range" in run["error"]


@pytest.mark.parametrize("name", ["games.sqlite", "notes.html", "..%2Fsecret.html", "exploits/..%2Fgames.sqlite"])
def test_only_reports_are_served_from_the_folder(host, club, name):
    (club.folder / "notes.html").write_text("<title>Shopping</title>")
    (club.folder.parent / "secret.html").write_text("<title>A · houserule</title>", encoding="utf-8")
    assert host.get(f"/reports/{name}").status_code == 404


def test_the_menus_offer_a_patchs_own_settings_first(host):
    menus = host.get("/api/runs/menus", params={"rules": "biomorph"}).json()
    names = [setting["name"] for setting in menus["settings"]]
    assert names.index("massive-trauma.wounds") < names.index("night-fighting.inches-per-pip")
    assert "first_player_score" in [metric["name"] for metric in menus["metrics"]]

"""Runs that are killed, share a store, fill the disk or are given a bad file."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

import houserule
from houserule.lab import store

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, limits and /proc")

STORE = Path("shared.sqlite")
RUN = f"playtest tiny-keen --army knights --army rabble --store {STORE}"
TERMS = {"armies": ["knights", "rabble"], "jobs": 1}
DAWDLING = """
import time
from houserule.lab.store import Store
add = Store.add
Store.add = lambda *game: (add(*game), time.sleep(0.05))
"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start():
    """The command, writing after each game so that the tests need not wait."""
    started = []

    def start(line, first=""):
        script = f"{first}\nfrom houserule.lab import store\nstore.SECONDS_BETWEEN_WRITES = 0\n"
        # The tiny game's key has a hash of the folders where Python finds it, and pytest lists those in its own way.
        script += f"import tests\ntests.__path__ = {list(sys.modules['tests'].__path__)}\n"
        script += "from houserule.cli import main\nmain()"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, "-c", script, *line.split()], start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        if group(process):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.fixture(scope="module")
def unbroken(_tiny_games):
    return figures(houserule.playtest("tiny-keen", games=80, **TERMS).to_json())


def figures(found):
    return json.loads(json.dumps(found | {"report": None, "reused": None}))


def group(process):
    """The living processes in the group that it began."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group, *_ = stat.read_text().rpartition(")")[2].split()
            if int(its_group) == process.pid and state != "Z":
                found.append(stat.parent.name)
    return found


def stored():
    try:
        return houserule.results(STORE).games
    except houserule.HouseruleError:
        return 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.slow
def test_a_run_that_is_killed_and_resumed_finds_what_an_unbroken_one_does(start, unbroken):
    process = start(f"{RUN} --games 80 --jobs 2", DAWDLING)
    wait_until(lambda: stored() >= 10)
    assert len(group(process)) >= 3, "the run and two workers"
    process.kill()
    wait_until(lambda: not group(process))
    kept = stored()
    resumed = houserule.playtest("tiny-keen", games=80, store=STORE, **TERMS)
    assert 10 <= kept == resumed.reused < 160
    assert figures(resumed.to_json()) == unbroken


@pytest.mark.slow
def test_a_worker_in_a_game_that_never_ends_does_not_outlive_a_killed_run(start):
    process = start(f"duel faulty naive random --set fault.how=hang --jobs 1 --store {STORE}")
    wait_until(lambda: stored() == 2)
    process.kill()
    wait_until(lambda: not group(process))


def test_a_write_that_was_cut_short_is_undone():
    houserule.playtest("tiny-keen", games=20, store=STORE, **TERMS)
    script = f"""
import os, sqlite3
connection = sqlite3.connect("{STORE}")
connection.execute("PRAGMA cache_size = 1")
connection.execute("UPDATE games SET losses = zeroblob(9999)")
os.kill(os.getpid(), 9)"""
    before = STORE.read_bytes()
    subprocess.run([sys.executable, "-c", script])
    assert STORE.read_bytes() != before
    assert stored() == 40
    assert STORE.read_bytes() == before


@pytest.mark.slow
def test_two_runs_share_a_store_at_once(start, unbroken):
    runs = [start(f"{RUN} --games 80 --jobs 1 --json") for _ in range(2)]
    assert [figures(json.loads(process.communicate()[0])) for process in runs] == [unbroken, unbroken]
    assert stored() == 160


@pytest.mark.slow
def test_a_disk_that_fills_gives_a_clear_error_and_loses_nothing(start, unbroken):
    houserule.playtest("tiny-keen", games=20, store=STORE, **TERMS)
    most = STORE.stat().st_size + 4096
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({most}, {most}))"
    process = start(f"{RUN} --games 80 --jobs 1", f"import sys; sys.dont_write_bytecode = True; {limit}")
    errors = process.communicate()[1]
    assert process.returncode == 2
    assert f"Error: {STORE}: the disk" in errors
    assert "full" in errors and "already stored are safe" in errors and "Traceback" not in errors
    kept = stored()
    resumed = houserule.playtest("tiny-keen", games=80, store=STORE, **TERMS)
    assert 40 < kept == resumed.reused < 160
    assert figures(resumed.to_json()) == unbroken


def execute(statement):
    with closing(sqlite3.connect(STORE)) as connection, connection:
        connection.execute(statement)


def overwrite(place, content):
    with STORE.open("r+b") as file:
        file.seek(place)
        file.write(content)


def make_read_only():
    STORE.chmod(0o444)
    if os.access(STORE, os.W_OK):  # Root may write to anything, but SQLite heeds this byte of its header.
        overwrite(18, b"\3")


@pytest.fixture(scope="module")
def sound(_tiny_games, tmp_path_factory):
    file = tmp_path_factory.mktemp("sound") / STORE
    houserule.playtest("tiny-keen", games=20, store=file, **TERMS)
    return file.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "message", "is_readable"),
    [
        (lambda: STORE.write_text("x"), "not a store", False),
        (lambda: STORE.write_text("My army list\n" * 100), "not a store", False),
        (lambda: execute("PRAGMA application_id = 7"), "another program's database", False),
        (lambda: (STORE.unlink(), execute("CREATE TABLE recipes (name)")), "another program's database", False),
        (lambda: execute(f"PRAGMA user_version = {store.VERSION + 1}"), "A newer houserule may open it", False),
        (lambda: os.truncate(STORE, STORE.stat().st_size - 4096), "damaged", False),
        (lambda: overwrite(STORE.stat().st_size - 4096, b"\xff" * 4096), "damaged", False),
        (make_read_only, "read-only", True),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_was(run, sound, spoil, message, is_readable):
    STORE.write_bytes(sound)
    spoil()
    before = STORE.read_bytes()
    errors = run(f"{RUN} --seed 1", status=2).err
    assert errors.startswith(f"Error: {STORE}: ") and message in errors
    assert is_readable != (message in run(f"results {STORE} --csv games.csv", status=0 if is_readable else 2).err)
    assert STORE.read_bytes() == before


def test_a_store_that_stays_locked_is_given_up(run, sound, monkeypatch):
    STORE.write_bytes(sound)
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    with closing(sqlite3.connect(STORE)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "kept this file locked" in run(RUN, status=2).err


def test_a_folder_is_no_store_and_no_name_is_special(run):
    assert "this is a folder" in run("duel tiny naive random --store .", status=2).err
    names = [":memory:", "file:50%25 off?mode=ro#\u00e9"]
    for name in names:
        store.Store(Path(name)).close()
    assert sorted(os.listdir()) == names

"""The run in hand, and those before it."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread, Timer
from typing import Any

from houserule.club.cabinet import Cabinet
from houserule.club.errors import Missing
from houserule.club.library import Library
from houserule.club.runs.orders import Order, arguments_of
from houserule.engine.errors import HouseruleError
from houserule.lab.filing import writable_folder

MOST_LISTED = 20
GRACE = 60.0
"""Seconds in which a run that is told to stop may write its report."""


class Bench:
    """One run at a time, since each uses every core."""

    def __init__(self, cabinet: Cabinet, library: Library, folder: Path, testers: Path) -> None:
        cabinet.prepare("CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY AUTOINCREMENT, account TEXT)")
        self._cabinet, self._library, self._folder = cabinet, library, folder
        self._testers = testers
        self._lock = Lock()
        self._in_hand: dict[str, Any] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._listener: Thread | None = None

    def start(self, order: Order) -> int:
        arguments = arguments_of(order, self._library) | {"out": str(self._folder)}
        if order.kind == "playtest":
            arguments["testers"] = str(writable_folder(self._testers))
        with self._lock:
            if self._process:
                raise HouseruleError("another run is still going. Wait for it, or stop it.")
            # It is kept as stopped, which is the truth should the server be killed.
            account = {"order": order.model_dump(), "began": time.time(), "state": "stopped", "done": 0}
            with self._cabinet.opened() as db:
                number = db.execute("INSERT INTO runs (account) VALUES (?)", (json.dumps(account),)).lastrowid
            self._in_hand = account | {"id": number, "state": "running"}
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "houserule.club.runs.runner"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
            assert number and self._process.stdin
            with suppress(OSError):
                self._process.stdin.write(json.dumps({"kind": order.kind, "arguments": arguments}).encode() + b"\n")
                self._process.stdin.flush()
            self._listener = Thread(target=self._listen, args=(self._process,), daemon=True)
            self._listener.start()
            return number

    def stop(self, number: int) -> None:
        """The games so far are reported, and are not played again by the next run that needs them."""
        with self._lock:
            if self._process and self._in_hand["id"] == number:
                self._in_hand["state"] = "stopping"
                _hang_up(self._process)
                deadline = Timer(GRACE, self._process.kill)
                deadline.daemon = True
                deadline.start()
        self.account(number)

    def account(self, number: int) -> dict[str, Any]:
        if found := [each for each in self.listed() if each["id"] == number]:
            return found[0]
        raise Missing("there is no such run.")

    def listed(self) -> list[dict[str, Any]]:
        """From the latest. `state` is running, stopping, stopped, failed or finished."""
        with self._lock, self._cabinet.opened() as db:
            rows = db.execute("SELECT id, account FROM runs ORDER BY id DESC LIMIT ?", (MOST_LISTED,)).fetchall()
            in_hand = self._in_hand | {"seconds": time.time() - self._in_hand["began"]} if self._in_hand else {}
        return [in_hand if number == in_hand.get("id") else json.loads(kept) | {"id": number} for number, kept in rows]

    def close(self) -> None:
        if number := self._in_hand.get("id"):
            self.stop(number)
        if self._listener:
            self._listener.join()

    def _listen(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        with process.stdout:
            for line in process.stdout:
                # A worker of a Python patch may print here too.
                with self._lock, suppress(ValueError, TypeError):
                    self._in_hand |= json.loads(line)
        process.wait()
        with self._lock:
            _hang_up(process)
            account = self._in_hand
            account["seconds"] = time.time() - account["began"]
            if account["state"] == "running":
                account |= {"state": "failed", "error": f"its process ended early (exit code {process.returncode})."}
            elif account["state"] == "stopping":
                account["state"] = "stopped"
            self._process = None
            # If the disk is full, the account stays in hand and is still shown.
            with suppress(HouseruleError):
                with self._cabinet.opened() as db:
                    db.execute("UPDATE runs SET account = ? WHERE id = ?", (json.dumps(account), account["id"]))
                self._in_hand = {}


def _hang_up(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()

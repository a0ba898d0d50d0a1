"""A real Dask cluster that never leaves 127.0.0.1, for the benchmark and the tests.

Left to its defaults Dask listens on every interface, and finds its own address by aiming a socket at a public one.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

HOST = "127.0.0.1"
SECONDS_TO_START = 60

# Every process of the cluster loads this first. It stops any socket that would stray, and leaves a note of it.
_GUARD = f"""
import sys

def guard(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        if arguments[1][0] != {HOST!r}:
            with open(__file__ + ".strays", "a") as strays:
                print(event, arguments[1], file=strays)
            raise RuntimeError(f"{{event}} {{arguments[1]}} is not on the loopback")

sys.addaudithook(guard)
"""


class Loopback:
    """Its processes run in an empty folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.address = ""
        self.processes: dict[str, psutil.Popen] = {}
        (folder / "guard").mkdir()
        (folder / "guard" / "sitecustomize.py").write_text(_GUARD)

    @property
    def strays(self) -> list[str]:
        notes = self.folder / "guard" / "sitecustomize.py.strays"
        return notes.read_text().splitlines() if notes.exists() else []

    def environment(self, path: str | None = None) -> dict[str, str]:
        """For a guarded process. `path` takes the place of PYTHONPATH."""
        folders = [str(self.folder / "guard"), os.environ.get("PYTHONPATH") if path is None else path]
        temporary = {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        return os.environ | temporary | {"PYTHONPATH": os.pathsep.join(filter(None, folders))}

    def start_scheduler(self, path: str | None = None) -> None:
        file = self.folder / "scheduler.json"
        self._start("scheduler", ["scheduler", "--port", "0", "--scheduler-file", str(file)], path)
        self.await_log("scheduler", "Scheduler at:")
        while not self.address:
            with suppress(OSError, ValueError):
                self.address = json.loads(file.read_text())["address"]
            time.sleep(0.02)

    def start_worker(self, name: str, *options: str, path: str | None = None) -> None:
        self._start(name, ["worker", self.address, "--name", name, *options], path)

    def await_workers(self, *names: str) -> None:
        for name in names:
            self.await_log(name, "Registered to:")

    def await_log(self, name: str, words: str) -> None:
        until = time.monotonic() + SECONDS_TO_START
        while words not in (log := (self.folder / f"{name}.log").read_text()):
            if time.monotonic() > until or self.processes[name].poll() is not None:
                raise RuntimeError(f"{name} did not start:\n{log}")
            time.sleep(0.05)

    def hands(self, name: str) -> list[psutil.Process]:
        """A worker's living game processes."""
        found = []
        for child in self.processes[name].children(recursive=True):
            with suppress(psutil.Error):
                found += [child] if "houserule.lab.cluster.hand" in child.cmdline() else []
        return found

    def kill(self, name: str) -> None:
        """With all that it has started."""
        process = self.processes.pop(name)
        with suppress(psutil.NoSuchProcess):
            for each in [process, *process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()

    def _start(self, name: str, words: list[str], path: str | None) -> None:
        on_loopback = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = psutil.Popen(
                [sys.executable, "-m", "dask", *words, *on_loopback],
                cwd=self.folder,
                env=self.environment(path),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )


@contextmanager
def loopback() -> Iterator[Loopback]:
    with TemporaryDirectory() as folder:
        cluster = Loopback(Path(folder))
        try:
            yield cluster
        finally:
            for name in reversed(list(cluster.processes)):
                cluster.kill(name)
        if cluster.strays:
            raise RuntimeError(f"sockets were aimed beyond {HOST}: {cluster.strays}")

"""The line to a Dask scheduler. No call here waits for long, whatever has become of the cluster."""

import asyncio
import logging
import operator
import pkgutil
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit
from weakref import WeakSet

from houserule.engine.errors import HouseruleError
from houserule.lab.cluster import foreman
from houserule.lab.keys import product_version

SECONDS_TO_CONNECT = 10.0
USUAL_PORT = 8786

_T = TypeVar("_T")
_SECONDS_TO_PART = 3.0
_CARRY_OUT = f"{foreman.__name__}:{foreman.carry_out.__name__}"
_LOGS = ("distributed", "distributed.client")


class Member(NamedTuple):
    """A Dask worker, as the scheduler sees it."""

    address: str
    name: str
    threads: int
    last_seen: float

    def __str__(self) -> str:
        return self.address if self.name == self.address else f"{self.name!r} ({self.address})"


class Errand(NamedTuple):
    """An order on its way."""

    answer: Future[bytes | str | Exception | None]
    """What the foreman returned or raised. None if Dask lost the order."""
    task: Any


def read_address(typed: str) -> str:
    """Only a scheduler that is already running. Given no address Dask would start one, open to the network."""
    with suppress(ValueError):
        parts = urlsplit(typed.strip() if "://" in typed else f"tcp://{typed.strip()}")
        host, is_bare = parts.hostname, not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("tcp", "tls") and host and is_bare and parts.port != 0 and len(host.split()) == 1:
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{parts.port or USUAL_PORT}"
    cause = f"{typed[:100]!r} is no scheduler's address. `dask scheduler` prints its own, such as tcp://10.0.0.5:8786."
    raise HouseruleError(cause, place="--cluster")


def require_dask() -> None:
    try:
        import distributed  # noqa: F401
    except ImportError:
        cause = "this needs Dask. In houserule's folder, install it with: pip install '.[cluster]'"
        raise HouseruleError(cause, place="--cluster") from None


class Link:
    """The client runs on a loop of our own. Dask's blocking calls have no limit of time, even as they connect."""

    def __init__(self, address: str) -> None:
        # Dask logs a traceback for each trouble that the crew puts in words.
        self._levels = {log: log.level for log in map(logging.getLogger, _LOGS)}
        for log in self._levels:
            log.setLevel(logging.CRITICAL + 1)
        self._client: Any = None
        self._tasks: WeakSet[Any] = WeakSet()
        self._loop, self._is_over = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run_loop, daemon=True)
        self._thread.start()
        try:
            self._start(self._connect(address)).result()
        except BaseException as error:
            self.close("", [])
            if not isinstance(error, Exception):
                raise
            cause = f"no Dask scheduler answered at {address} within {SECONDS_TO_CONNECT:g} s."
            if not isinstance(error, OSError):
                cause = f"what answers at {address} is no Dask scheduler that can be used ({error!r:.200})."
            raise HouseruleError(f"{cause} Use the address that `dask scheduler` prints.", place="--cluster") from None

    @property
    def is_open(self) -> bool:
        return bool(self._client.status == "running")

    def call_roll(self) -> Future[list[Member]]:
        """The workers that take tasks. One that is retiring, or has paused for want of memory, does not."""

        async def call() -> list[Member]:
            workers = (await self._client.scheduler.identity(n_workers=-1))["workers"]
            return [
                Member(address, str(worker["name"]), worker["nthreads"], worker["last_seen"])
                for address, worker in workers.items()
                if worker["status"] == "running"
            ]

        return self._start(call())

    def send(self, worker: str, key: str, order: bytes) -> Errand:
        """Dask would answer a `key` that it has met from its cache. A task tied to a worker is never stolen.

        The foreman is called by name, since the scheduler unpickles each task, and need not have houserule.
        """
        from dask.task_spec import Task

        carry_out = Task(None, pkgutil.resolve_name, _CARRY_OUT)
        task = self._client.submit(operator.call, carry_out, product_version(), order, key=key, workers=[worker])
        self._tasks.add(task)
        return Errand(self._start(_answer_of(task)), task)

    def recall(self, errand: Errand) -> None:
        self._start(_briefly(lambda: self._client.cancel([errand.task])))

    def close(self, run: str, workers: list[str]) -> None:
        """Drops the run's tasks, and ends its game processes."""
        try:
            self._start(self._part(run, workers)).result()
        finally:
            self._loop.call_soon_threadsafe(self._is_over.set)
            self._thread.join(_SECONDS_TO_PART)
            for log, level in self._levels.items():
                log.setLevel(level)

    async def _connect(self, address: str) -> None:
        from distributed import Client

        self._client = Client(  # type: ignore[no-untyped-call]
            address, timeout=SECONDS_TO_CONNECT, set_as_default=False, name="houserule", asynchronous=True
        )
        await asyncio.wait_for(self._client, SECONDS_TO_CONNECT)

    async def _part(self, run: str, workers: list[str]) -> None:
        if workers and self.is_open:
            await _briefly(lambda: self._client.cancel(list(self._tasks)))
            await _briefly(lambda: self._client.run(foreman.dismiss, run, workers=workers, on_error="ignore"))
        if self._client:
            await _briefly(self._client.close)
            self._client.status = "closed"  # Or it would try again as it is freed.

    def _run_loop(self) -> None:
        # What a broken line leaves unfinished is of no interest.
        self._loop.set_exception_handler(lambda *_: None)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._is_over.wait())

    def _start(self, work: Coroutine[Any, Any, _T]) -> Future[_T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)


async def _answer_of(task: Any) -> bytes | str | Exception | None:
    from distributed import KilledWorker

    try:
        answer: bytes | str = await task
    except Exception as error:
        return error if task.status == "error" and not isinstance(error, KilledWorker) else None
    return answer


async def _briefly(call: Callable[[], Any]) -> None:
    with suppress(Exception):
        await asyncio.wait_for(call(), _SECONDS_TO_PART)

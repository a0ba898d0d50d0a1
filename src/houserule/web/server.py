"""Starting the server, and opening its page."""

import gc
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_address
from os import fspath
from threading import Thread

from houserule.api.arguments import File, Several, words
from houserule.engine.errors import HouseruleError

USUAL_PORT = 8040
PORTS_TRIED = 20


def serve(
    rules: Several = (),
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = True,
    out: File = "houserule-out",
) -> None:
    """Serves the table, the workshop and the referee until Ctrl-C. It prints the host's link.

    `rules` are patch files to offer beside the installed rule sets. Games, uploads and reports are kept in `out`.
    With no `port`, it takes the first free one from 8040.
    """
    import uvicorn

    from houserule.club.house import Club
    from houserule.web.app import make_app

    with closing(_listen(host, port)) as door, closing(Club(fspath(out), words(rules))) as club:
        bound, port = door.getsockname()[:2]
        address = ip_address(bound)
        here = (
            "127.0.0.1"
            if address.is_unspecified and address.version == 4
            else "::1"
            if address.is_unspecified
            else bound
        )
        others = [] if address.is_loopback else _own_addresses() if address.is_unspecified else [bound]
        machine = [socket.gethostname(), f"{socket.gethostname().partition('.')[0]}.local"] if others else []
        app = make_app(club, [host, *machine], [_url(each, port) for each in others])
        link = f"{_url(here, port)}/?key={club.key}"
        print(f"houserule is at {link}\nKeep that link to yourself: it opens the workshop. Ctrl-C stops the server.")
        if others:
            print(f"Other devices on your network can use the links of seats and referees, at {_url(others[0], port)}")
        else:
            print("Only this machine can reach it. For a friend or a phone, add --host 0.0.0.0")
        print(end="", flush=True)
        if open_browser:
            Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            proxy_headers=False,
            ws="none",
            timeout_keep_alive=120,
            timeout_graceful_shutdown=2,
        )
        with suppress(KeyboardInterrupt), _prompt():
            uvicorn.Server(config).run([door])


@contextmanager
def _prompt() -> Iterator[None]:
    """Keeps a move from waiting on a bot that thinks in another thread, or on sweeps of all games for garbage."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(0.0005)
    gc.set_threshold(5000, 10, 100)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def _listen(host: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise HouseruleError(f"must be from 0 to 65535, not {port}.", place="--port")
    if not host.strip():
        raise HouseruleError("give an address, such as 127.0.0.1 for this machine alone.", place="--host")
    reason = ""
    for each in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else (port,):
        try:
            door = socket.create_server((host, each), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, UnicodeError) as error:
            reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        else:
            # Its connections inherit this. Without it, an answer's body waits some 40 ms behind its headers.
            door.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return door
    raise HouseruleError(f"cannot listen on {host}, port {each} ({reason}). Try another --port or --host.")


def _own_addresses() -> list[str]:
    """From this machine's own list of adapters, with those of home networks first."""
    import ifaddr

    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [each for each in found if not ip_address(each).is_loopback and not ip_address(each).is_link_local]
    return sorted(usable, key=lambda each: not each.startswith("192.168."))


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

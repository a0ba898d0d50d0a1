"""Uses the houserule that this Python has installed, as a stranger would, and exits with 1 if anything fails.

It needs only the standard library, so that it runs in a clean environment. It prints each rule set's digests as JSON.
"""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from argparse import ArgumentParser
from hashlib import sha256
from importlib.metadata import distribution
from itertools import cycle
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]
HOUSERULE = Path(sysconfig.get_path("scripts"), "houserule")
AWKWARD = "Zo\u00eb's r\u00e8gles & \u6226 "
CONSOLES = cycle(["cp1252", "cp437", "ascii"])
SLOW = "not compiled, because no C compiler"

PAGES = ["/", "/replays", "/workshop", "/referee", "/testers", "/static/table/index.html", "/static/referee/phone.html"]
NAMED_FILE = re.compile(r"""["'(]((?:/static|\.\.?)/[\w./-]+\.\w+)["')]""")
KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

FEW = ["--army", "ma liste.xlsx", "--army", "ma liste.xlsx", "--jobs", "2"]
COMMANDS = [
    ["--help"],
    ["rules", "biomorph"],
    ["words", "firefight"],
    ["new", "r\u00e8gle 1", "--base", "hive"],
    ["army", "--template", "ma liste.xlsx", "--rules", "hive"],
    ["army", "ma liste.xlsx", "--save", "arm\u00e9e.csv"],
    ["play", "r\u00e8gle 1.toml", "--army", "arm\u00e9e.csv", "--save", "partie \u00e9.json"],
    ["replay", "partie \u00e9.json"],
    ["odds", "fifth", "--attacker", "shots=9 BS=4 S=5 AP=4", "--target", "models=10 T=3 W=1 Sv=5+ Ld=8"],
    ["odds", "hive", *FEW, "--out", "c\u00f4tes"],
    ["sheet", "r\u00e8gle 1.toml", "--against", "hive", "--out", "fiches \u00e9"],
    ["playtest", "r\u00e8gle 1.toml", "--games", "2", *FEW],
    ["duel", "hive", "standard", "random", "--games", "2", *FEW],
    ["ablate", "r\u00e8gle 1.toml", "--games", "20", *FEW],
    ["sweep", "biomorph+hive", "--vary", "massive-trauma.wounds=2..3", "--games", "4", *FEW],
    ["results", "--csv", "r\u00e9sultats.csv"],
    ["replay", "houserule-out/results.sqlite", "--game", "1"],
    ["balance", "hive", "--games", "2", "--price-games", "8", "--check-games", "4", *FEW],
    ["exploit", "hive", "--games", "200", *FEW],
    ["tune", "hive", "--games", "200", "--check-games", "4", *FEW],
]


def insist(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"Failed: {otherwise}")


def start(folder: str, console: str, *words: str) -> "subprocess.Popen[str]":
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.Popen(
        [HOUSERULE, *words],
        cwd=folder,
        env=settings | {"PYTHONIOENCODING": console},
        encoding=console,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def run(folder: str, *words: str) -> tuple[str, str]:
    process = start(folder, console := next(CONSOLES), *words)
    out, errors = process.communicate()
    insist(out and process.returncode == 0 and "Traceback" not in errors, f"{words}, in {console}:\n{out}{errors}")
    return out, errors


def check_files() -> None:
    import houserule

    insist(CHECKOUT / "src" not in Path(houserule.__file__).resolve().parents, "this is the checkout, not an install.")
    shipped = {file.name for file in distribution("houserule").files or ()}
    insist({"LICENSE", "NOTICE.md"} <= shipped, "the licence or the notice is missing.")


def play_every_rule_set(folder: str, is_compiled: bool) -> dict[str, list[str]]:
    """For each, the digest of a game that must match its stored playthrough, and a hash of a playtest's figures."""
    import houserule

    digests = {}
    for name in sorted(path.parent.name for path in CHECKOUT.glob("src/houserule/rules/*/ruleset.py")):
        game = houserule.play(name, seed=1)
        stored = (CHECKOUT / "tests" / "playthroughs" / f"{name}.txt").read_text(encoding="utf-8")
        insist(game.narration.splitlines() == stored.splitlines(), f"{name} plays another game than the stored one.")
        out, errors = run(folder, "playtest", name, "--games", "2", "--jobs", "2", "--json")
        result = json.loads(out)
        insist(result["games"] and not result["failed"], f"the playtest of {name} lost games:\n{out}")
        report = Path(folder, result["report"]).read_text(encoding="utf-8")
        insist((SLOW in errors) == (SLOW in report) != is_compiled, f"the playtest of {name} misstates its speed.")
        figures = json.dumps([result["fired"], result["metrics"]["dice_rolled"]["rules"]["value"]], sort_keys=True)
        digests[name] = [game.to_json()["digest"], sha256(figures.encode()).hexdigest()]
    insist(digests, "there is no rule set in the checkout.")
    return digests


def fetch_every_page(folder: str) -> int:
    """With every file that a page names, and every file that those name."""
    with start(folder, "ascii", "serve", "--no-open", "--port", "0") as server:
        try:
            assert server.stdout and server.stderr
            if not (first := server.stdout.readline()):
                insist(False, f"the server did not start:\n{server.stderr.read()}")
            link, browser = first.split()[-1], build_opener(ProxyHandler({}), HTTPCookieProcessor())
            browser.open(link, timeout=300).close()
            addresses = [urljoin(link, page) for page in PAGES]
            for address in addresses:
                with browser.open(address, timeout=300) as answer:
                    kind, text = answer.headers.get_content_type(), answer.read().decode()
                insist(text and kind == KINDS.get(Path(address).suffix, "text/html"), f"{address} came as {kind}.")
                addresses += {urljoin(address, named) for named in NAMED_FILE.findall(text)} - set(addresses)
            with browser.open(urljoin(link, "/api/offers"), timeout=300) as answer:
                insist("biomorph" in answer.read().decode(), "the front page offers no rule sets.")
        finally:
            server.terminate()
    static = CHECKOUT / "src" / "houserule" / "web" / "static"
    files = (file.relative_to(static).as_posix() for file in static.rglob("*") if file.suffix in KINDS)
    unnamed = [file for file in files if urljoin(link, f"/static/{file}") not in addresses]
    insist(not unnamed, f"no page led to {unnamed}. Is one missing from PAGES?")
    return len(addresses)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--expect", choices=["compiled", "plain"], required=True)
    parser.add_argument("--commands", action="store_true", help="also run the other commands, on users' files")
    asked = parser.parse_args()
    check_files()
    # Windows may still hold the files of a server that has just been ended.
    with tempfile.TemporaryDirectory(prefix=AWKWARD, ignore_cleanup_errors=True) as folder:
        version, _ = run(folder, "--version")
        insist((SLOW in version) == (asked.expect == "plain"), f"it should be {asked.expect}, and says:\n{version}")
        digests = play_every_rule_set(folder, asked.expect == "compiled")
        fetched = fetch_every_page(folder)
        for words in COMMANDS if asked.commands else ():
            run(folder, *words)
    print(f"{version.splitlines()[0]}, {asked.expect}: {len(digests)} rule sets, {fetched} files", file=sys.stderr)
    print(json.dumps(digests))


if __name__ == "__main__":
    main()

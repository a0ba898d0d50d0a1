"""The patches and armies that the page can name. A name is looked up in a list, and is never made into a path."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Literal
from unicodedata import normalize

from houserule.armies.finding import confined, files_in
from houserule.bots import split_name
from houserule.club.errors import Missing
from houserule.engine.army import Army
from houserule.engine.claims import Claim
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import MOST_TOML_BYTES, decode
from houserule.engine.rulebook import Rulebook
from houserule.engine.sources import PatchFile
from houserule.lab.claims.conditions import scoring_army
from houserule.lab.filing import writable_folder
from houserule.patches import find_rules, game_of, read_army, rule_set_names
from houserule.patches.claims import is_file_name
from houserule.patches.finding import known_qualities

Kind = Literal["patches", "armies"]

MOST_FILES = 500
"""Of each kind."""
CATALOGUES = (".cat", ".catz", ".gst", ".gstz")
"""Kept among the armies, which may name them."""
ARMIES = (".toml", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".ros", ".rosz", ".json")


class Library:
    """`offered` are rules that were named on the command line. Only those can be Python."""

    def __init__(self, folder: Path, offered: Sequence[str] = ()) -> None:
        self.folder = folder
        self.offered: dict[str, str] = {}
        self.trusted: list[str] = []
        """The Python files that kept and uploaded games may run."""
        self._read: dict[tuple[object, ...], Army[Any]] = {}
        for typed in offered:
            rules = find_rules(typed)
            self.offered[rules.name] = typed
            self.trusted += [patch.file for patch in rules.source.files.values() if patch.is_python]

    def files(self, kind: Kind) -> dict[str, Path]:
        endings = (".toml",) if kind == "patches" else ARMIES + CATALOGUES
        names = (name for name in files_in(self.folder / kind) if name.endswith(endings) and not name.startswith("."))
        return {name: self.folder / kind / name for name in names}

    def file(self, kind: Kind, name: str) -> Path:
        if name not in (files := self.files(kind)):
            raise Missing(f"{name[:100]!r} is not among the {kind} that are kept here.")
        return files[name]

    def remove(self, kind: Kind, name: str) -> None:
        try:
            self.file(kind, name).unlink(missing_ok=True)
        except OSError as error:
            raise HouseruleError(f"cannot be removed ({error.strerror}).", file=name) from None

    def rule_sets(self) -> dict[str, str]:
        """Each name that the page may use, and the RULES that it stands for."""
        patches = {name: path.as_posix() for name, path in self.files("patches").items()}
        return {name: name for name in rule_set_names()} | self.offered | patches

    def typed(self, name: str) -> str:
        """The RULES for a name, or for several joined by `+`."""
        known = self.rule_sets()
        parts = [name] if name in known else name.split("+")
        for part in parts:
            if part not in known:
                raise unknown("rule set", part, known)
        return "+".join(known[part] for part in parts)

    def armies(self, rules: Rulebook) -> dict[str, str]:
        """The names of the shipped and uploaded armies of a game, each with what `--army` would be given."""
        armies = {name: name for name in rules.system.armies()}
        for name in self.uploads(rules):
            with suppress(HouseruleError):
                armies[name] = self.army(rules, name)
        return armies

    def uploads(self, rules: Rulebook) -> list[str]:
        """The uploaded armies that are for no other game. These rules may still be unable to read some."""
        game, files = rules.rule_sets[0].name, self.files("armies").items()
        return [name for name, path in files if name.endswith(ARMIES) and _game_of(*_stamp(path)) in (game, None)]

    def army(self, rules: Rulebook, name: str) -> str:
        """What `--army` would be given. An upload is read first, so whoever reads it next meets no other folder."""
        if name in rules.system.armies():
            return name
        self.read_army(rules, name)
        return str(self.file("armies", name))

    def read_army(self, rules: Rulebook, name: str) -> Army[Any]:
        files, is_shipped = self.files("armies"), name in rules.system.armies()
        if not is_shipped and not (name in files and name.endswith(ARMIES)):
            raise unknown("army", name, self.armies(rules))
        # An army may be made from any catalogue beside it.
        sources = [path for each, path in files.items() if each == name or each.endswith(CATALOGUES)]
        stamps = () if is_shipped else tuple(map(_stamp, sources))
        key = rules.rule_sets[0].name, known_qualities(rules), name, stamps
        if not (army := self._read.get(key)):
            if len(self._read) > MOST_FILES:
                self._read.clear()
            with confined():
                army = self._read[key] = read_army(rules, name if is_shipped else str(files[name]))
        return army

    def add_patch(self, name: str, content: bytes, *, replaces: bool = False) -> str:
        """Gives the name that it is kept under. It must be TOML, and stand on installed rule sets alone."""
        if name.casefold().endswith(".py"):
            raise HouseruleError("the page takes no Python. Name that file after `houserule serve`.", file=name)
        if not (replaces and name in self.files("patches")):
            name = plain_name(name).removesuffix(".txt").removesuffix(".toml") + ".toml"
        if len(content) > MOST_TOML_BYTES:
            raise HouseruleError(f"the file is over the limit of {MOST_TOML_BYTES / 1e6:g} MB.", file=name)
        sealed_rules(name, decode(content, name))
        return self._keep("patches", name, content, replaces).name

    def add_army(self, rules: Rulebook, name: str, content: bytes) -> str:
        """Gives the name that it is kept under. A catalogue is kept for the armies that follow it."""
        name = plain_name(name)
        if not name.endswith(ARMIES + CATALOGUES):
            raise HouseruleError(f"an army's file ends in one of: {', '.join(ARMIES + CATALOGUES)}.", file=name)
        known = self.files("armies")
        path = self._keep("armies", name, content, replaces=False)
        try:
            if name.endswith(ARMIES):
                army = self.read_army(rules, path.name)
                find_rules(rules.source.typed, armies=[army.document], files=rules.source.files)
        except BaseException:
            if path.name not in known:
                path.unlink()
            raise
        return path.name

    def _keep(self, kind: Kind, name: str, content: bytes, replaces: bool) -> Path:
        """Another file of that name is left as it is, unless this `replaces` it."""
        folder, known = writable_folder(self.folder / kind), self.files(kind)
        stem, ending = Path(name).stem, Path(name).suffix
        paths = (folder / (name if copy == 1 else f"{stem} ({copy}){ending}") for copy in count(1))
        path = next(each for each in paths if replaces or not each.exists() or each.read_bytes() == content)
        if path.name not in known and len(known) >= MOST_FILES:
            raise HouseruleError(f"there are {MOST_FILES} {kind} already, which is the limit. Remove some.", file=name)
        try:
            with tempfile.TemporaryDirectory(dir=folder) as drafts:
                (draft := Path(drafts) / "draft").write_bytes(content)
                draft.replace(path)
        except OSError as error:
            raise HouseruleError(f"cannot be kept ({error.strerror}).", file=name) from None
        return path


def _stamp(path: Path) -> tuple[Path, int, int]:
    """It changes when the file does."""
    status = path.stat()
    return path, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=MOST_FILES)
def _game_of(path: Path, *version: int) -> str | None:
    return game_of(str(path))


@lru_cache(maxsize=16)
def sealed_rules(name: str, text: str) -> Rulebook:
    """The rules of a TOML patch that may read no file, now or when its claims are judged. `name` ends in .toml."""
    rules = find_rules(name, files={name: PatchFile(name, text)})
    for claim in rules.rule_sets[-1].claims:
        for named in _files_named(claim):
            cause = f"{named[:100]!r} is a file, and a patch on this page can name none. Use the command line for that."
            raise HouseruleError(cause, file=name, place=f'claim "{claim.id}"')
    return rules


def _files_named(claim: Claim) -> list[str]:
    tables = [table for side in (claim, claim.under, claim.against) for table in side.tables]
    names = [*claim.armies, scoring_army(claim), *tables, *claim.missions]
    files = [name for name in names if is_file_name(name) or ".toml" in name.casefold() or name.startswith("~")]
    return files + [bot for bot in claim.bots if not _is_spelt_out(*split_name(bot))]


def _is_spelt_out(kind: str, argument: str) -> bool:
    """A bot's argument is its effort, its weights as in `risks=2`, or else a file."""
    return not argument or kind == "strong" or ("=" in argument and not argument.casefold().endswith(".toml"))


def plain_name(name: str) -> str:
    """A file's name that is safe on any system, with its ending in lower case."""
    last = normalize("NFC", name[-300:]).replace("\\", "/").rpartition("/")[2]
    stem, dot, ending = last.rpartition(".") if "." in last else (last, "", "")
    stem = re.sub(r"[^\w ().,'-]+", "-", stem)[:80].strip(" .-") or "unnamed"
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE):  # Devices, on Windows.
        stem = f"my {stem}"
    return stem + dot + re.sub(r"\W", "", ending.casefold())[:8]

"""The patches and armies that the page can name. A name is looked up in a list, and is never made into a path."""

import re
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Literal
from unicodedata import normalize

from houserule.armies.finding import confined, files_in
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import MOST_TOML_BYTES, decode
from houserule.engine.rulebook import Rulebook
from houserule.engine.sources import PatchFile
from houserule.lab.filing import writable_folder
from houserule.patches import find_rules, game_of, read_army, rule_set_names

Kind = Literal["patches", "armies"]

MOST_FILES = 500
"""Of each kind."""
CATALOGUES = (".cat", ".catz", ".gst", ".gstz")
"""Kept among the armies, which may name them."""
ARMIES = (".toml", ".txt", ".csv", ".tsv", ".xlsx", ".ros", ".rosz", ".json")


class Library:
    """`offered` are rules that were named on the command line. Only those can be Python."""

    def __init__(self, folder: Path, offered: Sequence[str] = ()) -> None:
        self.folder = folder
        self.offered: dict[str, str] = {}
        self.trusted: list[str] = []
        """The Python files that kept and uploaded games may run."""
        for typed in offered:
            rules = find_rules(typed)
            self.offered[rules.name] = typed
            self.trusted += [patch.file for patch in rules.source.files.values() if patch.is_python]

    def files(self, kind: Kind) -> dict[str, Path]:
        return {name: self.folder / kind / name for name in files_in(self.folder / kind) if not name.startswith(".")}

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
        game, uploads = rules.rule_sets[0].name, self.files("armies").items()
        own = {
            name: str(path) for name, path in uploads if path.suffix in ARMIES and game_of(str(path)) in (game, None)
        }
        return {name: name for name in rules.system.armies()} | own

    def army(self, rules: Rulebook, name: str) -> str:
        if name in rules.system.armies():
            return name
        if name not in (uploads := self.files("armies")):
            raise unknown("army", name, self.armies(rules))
        return str(uploads[name])

    def add_patch(self, name: str, content: bytes, *, replaces: bool = False) -> str:
        """Gives the name that it is kept under. It must be TOML, and stand on installed rule sets alone."""
        if name.casefold().endswith(".py"):
            raise HouseruleError("the page takes no Python. Name that file after `houserule serve`.", file=name)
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
                with confined():
                    read_army(rules, str(path))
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


def sealed_rules(name: str, text: str) -> Rulebook:
    """The rules of a TOML patch that may read no file. `name` ends in .toml."""
    return find_rules(name, files={name: PatchFile(name, text)})


def plain_name(name: str) -> str:
    """A file's name that is safe on any system, with its ending in lower case."""
    last = normalize("NFC", name[-300:]).replace("\\", "/").rpartition("/")[2]
    stem, dot, ending = last.rpartition(".") if "." in last else (last, "", "")
    stem = re.sub(r"[^\w ().,'-]+", "-", stem)[:80].strip(" .-") or "unnamed"
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE):  # Devices, on Windows.
        stem = f"my {stem}"
    return stem + dot + re.sub(r"\W", "", ending.casefold())[:8]

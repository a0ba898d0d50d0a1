"""The patch files of one run. Each is read once, so that editing it meanwhile changes nothing."""

import os
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from houserule.armies.finding import files_in, no_such_file
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import MOST_TOML_BYTES, decode, parse_toml, read_bytes
from houserule.engine.ruleset import RuleSet
from houserule.engine.sources import PatchFile, PatchFiles
from houserule.patches.installed import installed_rule_set, is_installed, rule_set_names

MOST_DEPTH = 20
"""Patch files that stand one on another."""
MOST_JOINED = 40

# Windows hides the ending of a file's name, and Notepad adds one of its own.
_ENDINGS = ("", ".toml", ".txt", ".toml.txt")


class Shelf:
    """Finds rule sets by name or path. Given `files`, it has those and no others, and never looks at the disk."""

    def __init__(self, files: PatchFiles | None = None) -> None:
        self.files = dict(files or {})
        self._is_sealed = files is not None
        self._by_real_path: dict[str, PatchFile] = {}
        self._loaded: dict[str, RuleSet] = {}
        self._loading: list[PatchFile] = []

    def rule_sets(self, joined: str) -> list[RuleSet]:
        """Those of `a+b`. Where a `+` may be part of a file's name, the longest name of a file wins."""
        parts, found = joined.split("+"), []
        if len(parts) > MOST_JOINED:
            raise HouseruleError(f"no more than {MOST_JOINED} rule sets can be joined.")
        while parts:
            spans = range(len(parts), 1, -1)
            span = next((span for span in spans if self._file(_path("+".join(parts[:span]), ""))), 1)
            found.append(self.rule_set("+".join(parts[:span])))
            del parts[:span]
        return found

    def rule_set(self, name_or_path: str, folder: str = "") -> RuleSet:
        """An installed rule set, or else a file, relative to `folder`."""
        if is_installed(name_or_path):
            return installed_rule_set(name_or_path)
        path = _path(name_or_path, folder)
        if patch := self._file(path):
            return self._load(patch)
        if self._is_sealed or not any(mark in name_or_path for mark in "./\\"):
            nearby = [] if self._is_sealed else files_in(Path(folder))
            nearby = [name.removesuffix(".toml") for name in nearby if name.endswith((".toml", ".py"))]
            patches = get_close_matches(name_or_path[:100], nearby)
            raise unknown("rule set", name_or_path, [*rule_set_names(), *patches])
        missing = no_such_file(Path(path))
        # The mistake is in the patch that names it, whose reader adds its own file and the key.
        raise HouseruleError(str(missing)) if self._loading else missing

    def typed(self, rule_set: RuleSet) -> str:
        """What asks for a rule set on a command line."""
        return next((file for file, loaded in self._loaded.items() if loaded is rule_set), rule_set.name)

    def _file(self, path: str) -> PatchFile | None:
        if path not in self.files and not self._is_sealed and (file := _on_disk(path)):
            real = os.path.realpath(file)
            if real not in self._by_real_path:
                self._by_real_path[real] = PatchFile(file, decode(read_bytes(file, MOST_TOML_BYTES), file))
            patch = self._by_real_path[real]
            self.files[path] = self.files[patch.file] = patch
        return self.files.get(path)

    def _load(self, patch: PatchFile) -> RuleSet:
        if patch.file not in self._loaded:
            self._check_chain(patch)
            self._loading.append(patch)
            try:
                self._loaded[patch.file] = self._read(patch)
            finally:
                self._loading.pop()
        return self._loaded[patch.file]

    def _check_chain(self, patch: PatchFile) -> None:
        chain = [each.file for each in self._loading]
        if patch.file in chain:
            circle = " > ".join([*chain[chain.index(patch.file) :], patch.file])
            raise HouseruleError(f"a patch cannot stand on itself, and these go round in a circle: {circle}.")
        if len(chain) >= MOST_DEPTH:
            raise HouseruleError(f"no more than {MOST_DEPTH} patch files can stand one on another.")
        if patch.is_python and chain and not self._loading[-1].is_python:
            raise HouseruleError(
                f"{patch.file} is Python, and a TOML patch runs no code. If you trust that file, "
                f"name it first: {patch.file}+{chain[0]}"
            )

    def _read(self, patch: PatchFile) -> RuleSet:
        if patch.text is None:
            raise HouseruleError(
                f"this game was played under the Python patch {patch.file}, and a saved game runs no code by itself. "
                "If you have that file and trust it, name it with --trust."
            )
        find = partial(self.rule_set, folder=os.path.dirname(patch.file))
        if patch.is_python:
            from houserule.patches.programmed import run_patch

            return run_patch(patch.text, patch.file, find)
        from houserule.patches.written import read_patch

        return read_patch(parse_toml(patch.text, patch.file), patch.file, find)


def _path(typed: str, folder: str) -> str:
    """With forward slashes on any system, so that a game saved on one finds its patches on another."""
    path = typed.strip().strip("\"'").replace("\\", "/")
    return path if not folder or path.startswith(("/", "~")) or path[1:3] == ":/" else f"{folder}/{path}"


def _on_disk(path: str) -> str | None:
    """The file's name as it is spelt on the disk. Case is forgiven, and so is the way that an accent is encoded."""
    from unicodedata import normalize

    folder, slash, name = path.rpartition("/")
    for ending in _ENDINGS:
        if os.path.isfile(os.path.expanduser(path + ending)):
            return path + ending
    names = {normalize("NFC", each).casefold(): each for each in files_in(Path(os.path.expanduser(folder + slash)))}
    spellings = (names.get(normalize("NFC", name + ending).casefold()) for ending in _ENDINGS)
    return next((folder + slash + spelling for spelling in spellings if spelling), None)

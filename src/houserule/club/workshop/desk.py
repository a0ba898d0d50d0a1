"""The patches in hand. Each is a file in the library, which an edit replaces only if it still loads."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from threading import Lock
from typing import Annotated, Any

import tomlkit
from pydantic import BaseModel, ConfigDict, Field

from houserule.club.errors import Stale
from houserule.club.fixtures import listed
from houserule.club.library import Library, sealed_rules
from houserule.club.workshop.manuscript import Manuscript, singular
from houserule.engine.errors import HouseruleError
from houserule.engine.files import MOST_TOML_BYTES, decode, parse_toml, read_bytes
from houserule.engine.rulebook import Rulebook
from houserule.patches import rule_set_names
from houserule.patches.written.phrases import LONGEST_PHRASE
from houserule.patches.written.wording import Words

Phrase = Annotated[str, Field(max_length=LONGEST_PHRASE)]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Patch:
    """One version of a file. If it was spoilt on the disk, whatever reads its text raises HouseruleError."""

    name: str
    text: str

    @property
    def revision(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:20]

    @cached_property
    def rules(self) -> Rulebook:
        return sealed_rules(self.name, self.text)

    @cached_property
    def base(self) -> Rulebook:
        own = self.rules.rule_sets[-1]
        assert own.base
        return Rulebook([*own.beside, own.base])

    @cached_property
    def words(self) -> Words:
        return Words(self.rules.rule_sets)

    @cached_property
    def keys(self) -> dict[str, Any]:
        """Those at the top of the file, each in the singular."""
        return {singular(key): value for key, value in parse_toml(self.text, self.name).items()}

    def sections(self, kind: str) -> list[dict[str, Any]]:
        found = self.keys.get(kind, [])
        return found if isinstance(found, list) else [found]

    def section(self, kind: str, index: int) -> dict[str, Any]:
        if not 0 <= index < len(sections := self.sections(kind)):
            raise HouseruleError(f"the patch has no such {kind}.")
        return sections[index]

    def manuscript(self) -> Manuscript:
        return Manuscript(self.text, self.name)


class Desk:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._lock = Lock()

    def begin(self, title: str, bases: Sequence[str]) -> str:
        """Gives the new file's name."""
        if not (title := one_line(title)):
            raise HouseruleError("give the patch a name.")
        base = "+".join(name for each in bases for name in listed("rule set", each, rule_set_names()))
        text = tomlkit.dumps({"name": title, "base": base})
        with self._lock:
            return self.library.add_patch(f"{slug(title) or 'patch'}.toml", text.encode())

    def open(self, name: str) -> Patch:
        return Patch(name, decode(read_bytes(self.library.file("patches", name), MOST_TOML_BYTES), name))

    def edit(self, name: str, revision: str, rewrite: Callable[[Patch], str]) -> Patch:
        """`revision` is that of the text which the edit was made on."""
        with self._lock:
            patch = self.open(name)
            if patch.revision != revision:
                raise Stale("this patch was changed somewhere else since this page was drawn, so nothing was done.")
            self.library.add_patch(name, rewrite(patch).encode(), replaces=True)
            return self.open(name)


def one_line(text: str) -> str:
    return " ".join(text.split())


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold().replace("'", ""))[:8])[:60].strip("-")


def unused_id(name: str, taken: Sequence[str]) -> str:
    return next(
        each for copy in range(1, len(taken) + 2) if (each := f"{name}-{copy}" if copy > 1 else name) not in taken
    )


def spoken(word: str) -> str:
    return re.sub(r"\b(?:ap|cp|cqc|hq)\b", lambda short: short[0].upper(), re.sub("[-_]", " ", word))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]

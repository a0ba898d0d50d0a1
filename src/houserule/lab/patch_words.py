"""What `new` and `words` give back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from houserule.lab.notebook import Result
from houserule.patches.written.reference import WordTopic


@dataclass(frozen=True, repr=False)
class NewPatch(Result):
    """A patch that was written, and the rules that it stands on."""

    file: Path
    base: str

    def to_json(self) -> dict[str, Any]:
        return {"file": str(self.file), "base": self.base}


@dataclass(frozen=True, repr=False)
class WordList(Result):
    """Everything that a TOML rule can say under some rules."""

    rules: str
    topics: tuple[WordTopic, ...]

    def to_json(self) -> dict[str, Any]:
        topics = {title: [entry._asdict() for entry in entries] for title, entries in self.topics}
        return {"rules": self.rules, "topics": topics}

"""A patch's text, changed one key or section at a time. All else stays as its author wrote it.

tomlkit edits each section alone. Over a whole file it would gather sections of one kind, and it takes the comment above
a heading for the end of the section before.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import tomlkit

from houserule.engine.errors import HouseruleError
from houserule.engine.files import mended_toml
from houserule.engine.rules import Setting
from houserule.patches.written.phrases import as_word

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'''.*?'{3,5}|" + r'"(?:\\.|[^"\\])*"|' + r"'[^']*'"
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|(?P<opens>^[ \t]*\[)|[\[\]]", re.DOTALL | re.MULTILINE)
_SETTINGS = ("setting", "set")


def singular(key: str) -> str:
    return as_word(key).removesuffix("s")


@dataclass
class _Block:
    """A section, or the keys at the top."""

    lead: str
    """The comments and blank lines above it."""
    body: str

    @property
    def path(self) -> list[str]:
        """The keys of its heading."""
        heading = self.body.lstrip().partition("\n")[0]
        node, path = tomllib.loads(heading) if heading.startswith("[") else {}, []
        while isinstance(node, dict) and node:
            [(key, node)] = node.items()
            path.append(key)
        return path

    @contextmanager
    def opened(self) -> Iterator[Any]:
        """Its own table."""
        table: Any = (document := tomlkit.parse(self.body))
        for key in self.path:
            table = table[key]
        yield table[-1] if isinstance(table, list) else table
        self.body = document.as_string().rstrip("\n") + "\n"


def _blocks(text: str) -> Iterator[_Block]:
    starts, depth = [], 0
    for token in _TOKEN.finditer(text):
        if token["opens"] and not depth:
            starts.append(token.start())
        depth += 1 if token["opens"] else {"[": 1, "]": -1}.get(token[0], 0)
    lead = ""
    for start, end in pairwise([0, *starts, len(text)]):
        lines = text[start:end].splitlines(keepends=True)
        last = len(lines)
        # A string of several lines may end on one that looks like a comment.
        while last and re.fullmatch(r"\s*(?:#(?!.*(?:'''|\"\"\")).*)?\s*", lines[last - 1]):
            last -= 1
        yield _Block(lead, "".join(lines[:last]))
        lead = "".join(lines[last:])
    yield _Block(lead, "")


def _item(value: Any) -> Any:
    """Inch marks read better in single quotes."""
    if isinstance(value, list):
        return tomlkit.item([_item(each) for each in value])
    is_literal = isinstance(value, str) and '"' in value and "'" not in value and value.isprintable()
    return tomlkit.string(value, literal=True) if is_literal else value


def _put(table: MutableMapping[str, Any], changes: Mapping[str, Any], meaning: Callable[[str], str]) -> None:
    """None takes a key out. `meaning` gives the usual name of a key as it was typed."""
    typed = {meaning(key): key for key in table}
    for key, value in changes.items():
        if value is not None:
            table[typed.get(key, key)] = _item(value)
        elif key in typed:
            del table[typed[key]]


def _leaves(table: Any, path: str) -> Iterator[tuple[Any, str, str]]:
    for key, value in list(table.items()):
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{path}.{key}")
        else:
            yield table, key, f"{path}.{key}".lstrip(".")


class Manuscript:
    def __init__(self, text: str, file: str) -> None:
        self._blocks = list(_blocks(mended_toml(text, file).rstrip("\n") + "\n"))

    @property
    def text(self) -> str:
        return "".join(block.lead + block.body for block in self._blocks)

    def put_at_top(self, changes: Mapping[str, Any]) -> None:
        with self._blocks[0].opened() as table:
            _put(table, changes, as_word)

    def put_setting(self, rule: str, name: str, value: Setting | None) -> None:
        """Where it stands already, however it is written. None takes it out."""
        wanted, is_there = f"{rule}.{name}", False
        blocks = [
            self._blocks[0],
            *(each for each in self._blocks if each.path and singular(each.path[0]) in _SETTINGS),
        ]
        for block in blocks:
            with block.opened() as table:
                for holder, key, path in list(_leaves(table, ".".join(block.path))):
                    section, _, rest = path.partition(".")
                    if singular(section) in _SETTINGS and as_word(rest) == wanted:
                        is_there = True
                        _put(holder, {key: value}, str)
        if not is_there and value is not None:
            self._add_setting(wanted, value, blocks[1:])
        bare = [each for each in blocks[1:] if not each.lead.strip() and re.fullmatch(r"\[\w+\]\n", each.body)]
        self._blocks = [each for each in self._blocks if each not in bare]

    def _add_setting(self, key: str, value: Setting, blocks: list[_Block]) -> None:
        with self._blocks[0].opened() as top:
            for typed in top:
                if singular(typed) in _SETTINGS:
                    top[typed][key] = value
                    return
        if not (home := next((each for each in blocks if len(each.path) == 1), None)):
            self._blocks.insert(1, home := _Block("\n", f"[{blocks[0].path[0] if blocks else 'settings'}]\n"))
        with home.opened() as table:
            table[key] = value

    def put_section(
        self, kind: str, index: int | None, changes: Mapping[str, Any], meaning: Callable[[str], str] = as_word
    ) -> None:
        """Changes one `[[kind]]`, or with no `index` adds one after the others."""
        sections = self._sections(kind)
        if index is None:
            heading = sections[0][0].path[0] if sections else kind
            for first, *_ in sections:
                first.body = re.sub(r"^(\s*)\[([^\[\]]+)\]", r"\1[[\2]]", first.body)
            after = max([at for at, each in enumerate(self._blocks) if each.path[:1] == [heading]], default=-2)
            self._blocks.insert(after + 1, block := _Block("\n", f"[[{tomlkit.key(heading).as_string()}]]\n"))
        else:
            block = sections[index][0]
        with block.opened() as table:
            _put(table, changes, meaning)

    def remove_section(self, kind: str, index: int) -> None:
        """The comment that touches its heading goes with it. Any that stand apart stay."""
        first, *others = self._sections(kind)[index]
        apart = first.lead.rpartition("\n\n")[0]
        first.lead, first.body = apart and apart + "\n", ""
        for block in others:
            block.lead = block.body = ""

    def _sections(self, kind: str) -> list[list[_Block]]:
        """Each with the sections that lie within it."""
        if kind in map(singular, tomllib.loads(self._blocks[0].body)):
            raise HouseruleError(f"this file has its {kind}s in braces. Change them in the file's text.")
        sections: list[list[_Block]] = []
        for block in self._blocks:
            if (path := block.path) and singular(path[0]) == kind:
                if len(path) == 1 or not sections:
                    sections.append([])
                sections[-1].append(block)
        return sections

"""The manual's pages, and the code in them."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
_SPAN = re.compile(r"`([^`]+)`")


class Quoted(NamedTuple):
    page: str
    line: str

    @property
    def words(self):
        """Those after the program's name."""
        return shlex.split(re.sub(r"\s+# .*", "", self.line))[1:]

    def __str__(self):
        return f"{Path(self.page).stem}: {' '.join(self.words)}"


def blocks(page, *languages):
    return [text for language, text in _BLOCK.findall(PAGES[page]) if language in languages]


def without_blocks(text):
    return _BLOCK.sub("", text)


def prose(text):
    return _SPAN.sub("", without_blocks(text))


def commands_in(text, program):
    """Each line of a block, and each span of code, that runs the program. So does what follows "To repeat:"."""
    lines = [line for _, block in _BLOCK.findall(text) for line in block.replace("\\\n", "").splitlines()]
    code = [" ".join(each.split()) for each in (*lines, *_SPAN.findall(without_blocks(text)))]
    start = re.compile(rf"(?:^|[:$&|] |bin/)({program} .*)")
    return [found[1] for each in code if (found := start.search(each))]


def quoted(program):
    return [Quoted(page, line) for page, text in PAGES.items() for line in dict.fromkeys(commands_in(text, program))]

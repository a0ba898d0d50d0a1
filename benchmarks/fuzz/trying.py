"""One input, from its seed to a verdict."""

import re
import signal
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from traceback import extract_tb, format_exception
from typing import Any, NamedTuple

from benchmarks.fuzz.formats import spoil, take_stock
from benchmarks.fuzz.oddities import Stock
from houserule import HouseruleError

ROOT = Path(__file__).parents[2]
PATIENCE = 10.0
"""The CPU-seconds that reading an input may take, and as many for using it."""
LONGEST_MESSAGE = 4100

_PYTHONS_WORDS = re.compile(
    r"[a-z]Error\b|Traceback|invalid literal|could not convert|cannot convert|int_max_str|object (?:at 0x|has no)"
)


class Sample(NamedTuple):
    """The first file is read, and may name the others."""

    rules: str
    files: dict[str, bytes]


@dataclass
class Reader:
    name: str
    find_samples: Callable[[], Sequence[Sample]]
    read: Callable[[str, str], Any]
    """Takes the rules and a file's name. It may raise HouseruleError, and nothing else."""
    use: Callable[[Any], object]
    """Takes what was read, and may raise nothing at all."""
    inputs: int
    """How many the long form tries."""
    pages: Sequence[str] = ()
    """Those of the manual whose words and examples are mixed into the samples."""
    is_written_by_hand: bool = True
    """If not, "damaged" is cause enough, with Python's own words for the detail."""

    @cached_property
    def samples(self) -> list[Sample]:
        return list(self.find_samples())

    @cached_property
    def stock(self) -> Stock:
        stock = Stock()
        for sample in self.samples:
            for name, content in sample.files.items():
                take_stock(name, content, stock)
                stock.add(name)
        for page in self.pages:
            text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
            stock.add(re.findall(r"(?<!`)`([^`\n/~]+)`", text))
            for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
                with suppress(tomllib.TOMLDecodeError):
                    stock.add(tomllib.loads(example))
        return stock

    def spoilt(self, seed: int, number: int) -> Sample:
        random = Random(f"{self.name} {seed} {number}")
        rules, files = random.choice(self.samples)
        name = random.choice(list(files))
        return Sample(rules, files | {name: spoil(name, files[name], self.stock, random)})


class Verdict(NamedTuple):
    is_accepted: bool
    fault: str = ""
    """The same for inputs that go wrong in the same place."""
    detail: str = ""


class Hang(BaseException):
    """No `except Exception` in the product can take this for bad input."""


def attempt(reader: Reader, sample: Sample, folder: Path, patience: float = PATIENCE) -> Verdict:
    """The files are left in `folder`."""
    for name, content in sample.files.items():
        (folder / name).write_bytes(content)
    is_accepted = False
    try:
        with chdir(folder):
            try:
                with _watchdog(patience):
                    result = reader.read(sample.rules, next(iter(sample.files)))
            except HouseruleError as error:
                if flaw := _flaw(error, reader):
                    return Verdict(False, f"{flaw}, from {_where(error)}", str(error)[:LONGEST_MESSAGE])
                return Verdict(False, detail=str(error))
            is_accepted = True
            with _watchdog(patience):
                reader.use(result)
    except (Exception, Hang) as error:
        fault = f"{'accepted, and then ' if is_accepted else ''}{type(error).__name__} in {_where(error)}"
        return Verdict(is_accepted, fault, "".join(line[:400] for line in format_exception(error, limit=-8)))
    return Verdict(True)


def _flaw(error: HouseruleError, reader: Reader) -> str:
    if len(str(error)) > LONGEST_MESSAGE:
        return "a message too long to read"
    if len(error.cause.split()) < 2:
        return "a message with no cause"
    return "a message in Python's words" if reader.is_written_by_hand and _PYTHONS_WORDS.search(str(error)) else ""


def _where(error: BaseException) -> str:
    frames = extract_tb(error.__traceback__)
    frame = ([each for each in frames if "houserule" in Path(each.filename).parts[-6:]] or frames)[-1]
    return f"{'/'.join(Path(frame.filename).parts[-2:])}: {frame.name}"


@contextmanager
def _watchdog(seconds: float) -> Iterator[None]:
    """It counts this process's own time, so a busy machine does not set it off. Windows has no such timer."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def bark(*_: object) -> None:
        raise Hang(f"still at work after {seconds:g} CPU-seconds")

    earlier = signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)

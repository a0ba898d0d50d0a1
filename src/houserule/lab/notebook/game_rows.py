"""A result's own copy of its games, which outlasts the store."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

Cell = str | float | None

_AT_ONCE = 500


class GameRows:
    """They are kept compressed, at some 50 bytes a game, since a run may have a million."""

    def __init__(self, columns: Sequence[str] = (), rows: Iterable[list[Cell]] = ()) -> None:
        self.columns = columns
        self._packed: list[bytes] = []
        left = iter(rows)
        while some := list(islice(left, _AT_ONCE)):
            self._packed.append(zlib.compress(json.dumps(some).encode(), 1))

    def __iter__(self) -> Iterator[list[Cell]]:
        for some in self._packed:
            yield from json.loads(zlib.decompress(some))

"""How much room a model takes up."""

from typing import NamedTuple


class Size(NamedTuple):
    """In inches: a round base of `diameter`, or a hull of `length` and `width`."""

    height: float
    diameter: float = 0.0
    length: float = 0.0
    width: float = 0.0

    @property
    def footprint(self) -> float:
        return self.length * self.width + self.diameter * self.diameter

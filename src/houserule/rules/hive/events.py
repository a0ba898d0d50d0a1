"""What happens in a hive, beyond what happens in 5th edition."""

from houserule.engine.events import Event, Names, event


@event("relocated")
class Relocated(Event):
    """`how` is a verb with its preposition, such as "runs to"."""

    unit: int
    how: str
    location: int

    def tell(self, names: Names) -> str:
        return f"{names.units[self.unit]} {self.how} location {self.location}"


@event("encountered")
class Encountered(Event):
    """`unit` has come upon the enemy, with `other` in front. A `width` of 0 is no limit."""

    unit: int
    other: int
    location: int
    width: int

    def tell(self, names: Names) -> str:
        space = f" in a space {self.width} wide" if self.width else ""
        return f"{names.units[self.unit]} meets {names.units[self.other]}{space}"


@event("jammed")
class Jammed(Event):
    """A unit is caught in a space too narrow for it. Of a vehicle, `weapons` are those that it cannot use again."""

    unit: int
    is_vehicle: bool
    weapons: tuple[str, ...]

    def tell(self, names: Names) -> str:
        if not self.is_vehicle:
            return f"{names.units[self.unit]} is too wide for the space, and can only defend itself"
        lost = f", losing {', '.join(self.weapons)}" if self.weapons else ""
        return f"{names.units[self.unit]} is too wide for the space, and is immobilised{lost}"


@event("took-aim")
class TookAim(Event):
    """Its rule has settled the range, the facing or the cover between two units. It is too common to narrate."""

    unit: int
    target: int


@event("depths-held")
class DepthsHeld(Event):
    """The attacker's `units` hold these deep locations as the game ends."""

    locations: tuple[int, ...]
    units: tuple[int, ...]

    def tell(self, names: Names) -> str:
        where = ("location " if len(self.locations) == 1 else "locations ") + ", ".join(map(str, self.locations))
        return f"{names.sides[0]} holds {where}, deep in the hive"

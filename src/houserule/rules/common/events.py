"""What happens in any game of units that shoot and charge."""

from houserule.engine.events import Event, Names, event


@event("announced")
class Announced(Event):
    """A step of the set-up or the turn. `{side}` in `words` stands for the side's name."""

    words: str
    side: int = 0

    def tell(self, names: Names) -> str:
        return self.words.replace("{side}", names.sides[self.side])


@event("did")
class Did(Event):
    """Something that no other event tells of. `what` is a verb phrase, and `other` is its object."""

    unit: int
    what: str
    other: int = -1

    def tell(self, names: Names) -> str:
        return f"{names.units[self.unit]} {self.what}" + (f" {names.units[self.other]}" if self.other >= 0 else "")


@event("attacked")
class Attacked(Event):
    """`count` attacks with one weapon, or `count` automatic hits."""

    unit: int
    target: int
    weapon: str
    count: int
    automatic: bool

    def tell(self, names: Names) -> str:
        what = ("hit" if self.automatic else "attack") + ("" if self.count == 1 else "s")
        source = "" if self.unit == self.target else f" from {names.units[self.unit]}"
        return f"{self.weapon}{source}: {self.count} {what} on {names.units[self.target]}"


@event("charged")
class Charged(Event):
    """A unit charged, and either reached its target or fell short."""

    unit: int
    target: int
    reached: bool

    def tell(self, names: Names) -> str:
        verb = "charges" if self.reached else "falls short of"
        return f"{names.units[self.unit]} {verb} {names.units[self.target]}"
